"""Deciding whether a column is sensitive, from its name, its comment, its table and its values."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from itertools import islice, pairwise
from typing import Literal

from tieout.catalog.sensitive.names import (
    Terms,
    contains,
    ending,
    ends_in,
    is_identifier,
    names_a_thing,
    split_name,
    without_qualifiers,
    word_list,
)
from tieout.catalog.sensitive.people import are_firms, are_people, include_people, may_be_person
from tieout.catalog.sensitive.values import formats_in
from tieout.engines.schema import ColumnInfo, TableInfo
from tieout.language.identifiers import headline
from tieout.project.kinds import NUMERIC, TEMPORAL

Sensitivity = Literal[
    "credential", "identity", "contact", "personal", "birth_date", "pay", "name", "staff_name", "embedded", "unread"
]
Protection = Literal["hidden", "full", "partial"]

PROTECTIONS: Mapping[Sensitivity, tuple[Protection | None, str]] = {
    "credential": ("hidden", "credentials"),
    "identity": ("full", "identity, card or account numbers"),
    "contact": ("partial", "contact details"),
    "personal": ("full", "addresses or devices"),
    "birth_date": ("full", "birth dates"),
    "pay": ("full", "people's pay"),
    "name": ("full", "people's names"),
    "staff_name": (None, "names of people at work"),
    "embedded": ("full", "some personal values or keys"),
    "unread": ("full", "values that could not be read"),
}
"""What a column of each kind gets, and what it holds, in words."""

JUDGED_VALUES = 200
"""How many values settle what most of a column holds. Any one value can show that it holds something."""

_NOT_TEXT = re.compile(r"blob|binary|bytea|uuid|interval|^time|^geo", re.IGNORECASE)
_DOCUMENT_KEY = re.compile(r"""["']([^"']{1,64})["']\s*(?::|=>)|<([\w.-]{1,64})>|[?&](\w{1,64})=""")
_CAPITALIZED = re.compile(r"[^a-z\d]\D+")
_LABELLED_VALUE = re.compile(r"\b([^\W\d]{2,32})(?= ?[:=：#] ?(?=[!-~]{0,64}\d)[!-~]{6}|=[^\s;&=]{6}| \d{9})")
_SETTING_NAME = re.compile(r"[\w./:-]+(?: \w+){0,2}")
_ORDER_NUMBER = re.compile(r"#[A-Z]{0,4}-?\d+")
_PATH = re.compile(r"[^:/]+(?:[:/][^:/]+)+")
_STREET = re.compile(
    r"^\d+[a-z]?,? (?:\S+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|boulevard|blvd|(?:drive|way|court|close)(?=,))\b"
    r"|^\d+,? (?:rue|avenue|boulevard) |^(?:calle|avenida|rua) \D+\d|(?:stra(?:ß|ss)e|str\.|weg|allee|gasse) \d"
    r"|[路街道巷弄]\d+[号弄](?!店|线)|\d[栋幢].{0,6}\d室",
    re.IGNORECASE,
)
_HEX = re.compile(r"[\da-f]+", re.IGNORECASE)
_SHORT_NUMBER = re.compile(r"-?\d{1,6}(?:\.\d+)?")
_ACCOUNT_NUMBER = re.compile(r"\d(?:[ -]?\d){6,24}")
_LONG_NUMBER = re.compile(r"\d(?:[ -]?\d){10,24}")
_PASSWORD = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[!-~]{7,}")
_IPV4 = re.compile(r"\d{2,3}(?:\.\d{1,3}){3}(?:/32)?")
_RANDOM_TOKEN = re.compile(r"(?=.*\d)(?=.*[A-Za-z])(?:(?:\w{1,12}[-_])?[A-Za-z\d+]{24,}[\w+/=-]*|[A-Z2-7]{16})")


def classify(table: TableInfo, name: str, values: Mapping[str, Collection[str] | None]) -> Sensitivity | None:
    """`values` holds the distinct values of each column that `needs_values`, or None where they could not be read."""
    column = next(column for column in table.columns if column.name == name)
    if not needs_values(table, column):
        return by_name(table, column)
    if (own := values[name]) is None:
        return "unread"
    if (named := by_name(table, column)) and not _mostly(_SHORT_NUMBER.fullmatch, own):
        return named
    if column.kind == "text" and _holds_secret_settings(table, column, values):
        return "embedded"
    return _by_values(table, column, own) or (_as_names(table, column, own) if column.kind == "text" else None)


def needs_values(table: TableInfo, column: ColumnInfo) -> bool:
    """A column that is sensitive by its name is not even read, unless that name has an everyday meaning too."""
    if named := by_name(table, column):
        return _may_be_ordinary(column, named) and not ends_in(_subject(table), "private_people", "staff")
    if column.kind in NUMERIC:
        terms = split_name(column.name)
        return not _is_key(table, column) and (not ends_in(terms, "figures") or terms == ("value",))
    return column.kind == "text" or (column.kind == "other" and not _NOT_TEXT.search(column.type))


def _may_be_ordinary(column: ColumnInfo, named: Sensitivity) -> bool:
    """A number called `phone` can be one channel's sales, and an `account_no` can be a ledger's."""
    is_account = named == "identity" and ends_in(split_name(column.name)[:-1], "account")
    return is_account or (named == "contact" and column.kind in NUMERIC)


def by_name(table: TableInfo, column: ColumnInfo) -> Sensitivity | None:
    found = (_named(terms) or _named_as_pay(table, terms) for terms in _names(table, column))
    return next((kind for kind in found if kind and _can_hold(table, column, kind)), None)


def _names(table: TableInfo, column: ColumnInfo) -> Iterator[Terms]:
    """Its name and its comment's opening words, as terms. A vague one is read after the table's name."""
    for terms in filter(None, map(split_name, (column.name, headline(column.comment)))):
        if terms == ("code",) and ends_in(split_name(table.name), "one_time_codes"):
            yield ("verification", "code")
        elif all(ends_in((term,), "vague", "qualifiers") for term in terms):
            yield (*split_name(table.name), *terms)
        elif not ends_in(terms[:1], "flags"):
            yield terms


def _subject(table: TableInfo) -> Terms:
    """What one of its rows is."""
    return min(without_qualifiers(split_name(table.name)), key=len)


@lru_cache(maxsize=8192)
def _named(terms: Terms) -> Sensitivity | None:
    if ends_in(terms, "harmless"):
        return None
    for rest in without_qualifiers(terms):
        length, kind = max((len(ending(rest, word_list(kind, "last"))), kind) for kind in PROTECTIONS)
        if length:
            return kind
        if ends_in(rest, "number") and ends_in(rest[:-1], "numbered"):
            return "identity"
    if ends_in(terms, "facts", "name"):
        return None
    return next((kind for kind in PROTECTIONS if contains(terms, word_list(kind, "anywhere"))), None)


def _named_as_pay(table: TableInfo, terms: Terms) -> Sensitivity | None:
    is_part = (terms[:-1] if ends_in(terms, "vague") else terms) in word_list("pay_parts")
    if not is_part and (ends_in(terms, "facts") or not contains(terms, word_list("pay_of_people"))):
        return None
    people = word_list("employees" if is_part else "staff")
    is_of_staff = any(contains(split_name(name), people) for name in (table.name, table.columns[0].name))
    is_beside_pay = any(_named(split_name(column.name)) == "pay" for column in table.columns)
    if is_part:  # beside the wages in a list of costs, tax is no one's pay
        has_names = any(_is_person_name(split_name(column.name)) for column in table.columns)
        is_gross_and_net = {("gross",), ("net",)} <= {split_name(column.name) for column in table.columns}
        return "pay" if (is_beside_pay or is_gross_and_net) and (is_of_staff or (has_names and is_beside_pay)) else None
    return "pay" if is_of_staff or is_beside_pay or ends_in(_subject(table), "private_people") else None


def _can_hold(table: TableInfo, column: ColumnInfo, kind: Sensitivity) -> bool:
    if column.kind == "boolean":
        return False
    if column.kind in TEMPORAL:
        return kind == "birth_date"
    if column.kind not in NUMERIC or kind in ("identity", "pay"):
        return True
    is_count = column.name.lower().endswith("s") and not column.name.lower().endswith("ss")  # input_tokens
    return not is_count and not _is_key(table, column)


def _is_key(table: TableInfo, column: ColumnInfo) -> bool:
    return column.name in table.primary_key or any(column.name in key.columns for key in table.foreign_keys)


def _by_values(table: TableInfo, column: ColumnInfo, values: Collection[str]) -> Sensitivity | None:
    is_key = _is_key(table, column)
    is_code = is_key or is_identifier(column.name)
    is_code_of_thing = is_code and names_a_thing(column.name)
    first = [value.strip() for value in islice(values, JUDGED_VALUES)]
    terms, formats = split_name(column.name), formats_in(values)
    if not is_key and ends_in(terms, "account"):  # beside pay or a sort code, a shorter one is no ledger's either
        is_private = any(by_name(table, other) in ("pay", "identity") for other in table.columns)
        if _mostly((_ACCOUNT_NUMBER if is_private else _LONG_NUMBER).fullmatch, first):
            return "identity"
    may_be_secret = terms in word_list("may_be_secret") or (terms == ("hash",) and ends_in(_subject(table), "logins"))
    if not is_key and may_be_secret and _mostly(_PASSWORD.fullmatch, first):
        return "credential"
    if is_code_of_thing or (is_code and column.kind in NUMERIC):
        formats = [form for form in formats if not form.is_ambiguous or form.is_checked_identity]
    for form in formats:
        if _mostly(form.is_whole, first):
            return form.kind
    # A few codes or figures have a telephone's format by chance, and a few of any thing's codes have any format.
    if is_code or column.kind in NUMERIC:
        may_stand_out = not is_key and not is_code_of_thing
        formats = [form for form in formats if not form.is_ambiguous or (form.kind == "identity" and may_stand_out)]
    if formats:
        return "embedded"
    if column.kind in NUMERIC:
        return None
    is_device = not is_code and not names_a_thing(column.name) and _mostly(_IPV4.fullmatch, first)
    if is_device or (_mostly(_STREET.search, first) and not ends_in(terms, "organizations", "name")):
        return "personal"
    return "embedded" if _holds_tokens(table, column, first) or _has_sensitive_labels(values) else None


def _holds_tokens(table: TableInfo, column: ColumnInfo, values: Collection[str]) -> bool:
    """Random text is taken for a secret, unless it refers to a record. A `key` that is a digest does."""
    terms = split_name(column.name)
    if ends_in(_subject(table), "sessions") and terms in (("id",), ("sid",), ("session", "id")):
        # A table of visits has sessions too, whose ids are digests.
        signs_in = any(contains(split_name(other.name), word_list("session_facts")) for other in table.columns)
        return _mostly(_RANDOM_TOKEN.fullmatch, values) and (signs_in or not _mostly(_HEX.fullmatch, values))
    if _is_key(table, column) or names_a_thing(column.name) or ends_in(terms, "private_people"):
        return False
    if is_identifier(column.name) and (terms[-1] != "key" or _mostly(_HEX.fullmatch, values)):
        return False
    return _mostly(_RANDOM_TOKEN.fullmatch, values)


def _mostly(test: Callable[[str], object], values: Collection[str]) -> bool:
    return 2 * sum(bool(test(value)) for value in values) > len(values)


def _has_sensitive_labels(values: Collection[str]) -> bool:
    """A label in free text, as in "pwd: hunter22", or a key in JSON, XML, hstore or a URL's query."""
    labels = set(_LABELLED_VALUE.findall("\0".join(values)))
    if any(_named(split_name(label)) in ("credential", "identity") for label in labels):
        return True
    documents = (value for value in values if value.startswith(("{", "[", "<", '"', "http")))
    keys = {"".join(groups) for document in documents for groups in _DOCUMENT_KEY.findall(document)}
    return any(_named(terms) or _is_person_name(terms) for terms in map(split_name, keys))


def _holds_secret_settings(table: TableInfo, column: ColumnInfo, values: Mapping[str, Collection[str] | None]) -> bool:
    """In a table of names and values, a value is as sensitive as its name: ("smtp_password", "…").

    The values are in a column that is called so, or that follows one with a name for each row.
    """
    if ends_in(split_name(column.name), "value"):
        names = [name for other, own in values.items() if other != column.name for name in own or ()]
    else:
        before = next((one.name for one, other in pairwise(table.columns) if other is column), "")
        names = list(own) if (own := values.get(before)) and len(own) >= (table.rows or 0) else []
    keys = (name for name in names if _SETTING_NAME.fullmatch(name))
    return any(_named(split_name(key)) in ("credential", "identity") for key in keys)


def _as_names(table: TableInfo, column: ColumnInfo, values: Collection[str]) -> Sensitivity | None:
    names = list(_names(table, column))
    owners, first = [rest for terms in names for rest in _owners(terms)], list(islice(values, JUDGED_VALUES))
    if any(ends_in(rest, "traders") for rest in owners):
        by_values = include_people(first)
    else:
        by_values = not any(ends_in(rest, "things", "organizations") for rest in owners) and are_people(first)
    if not by_values and not any(_names_people(table, column, terms, values) for terms in names):
        return None
    if any(contains(terms, word_list(people)) for terms in names for people in ("private_people", "counterparties")):
        return "name"
    is_staff = any(contains(terms, word_list("staff")) for terms in names) or ends_in(_subject(table), "staff")
    return "staff_name" if is_staff else "name"


def _owners(terms: Terms) -> list[Terms]:
    """Whose name it would be: the customer's, for customer_name and for customer."""
    return list(without_qualifiers(terms[:-1] if ends_in(terms, "name") else terms))


def _names_people(table: TableInfo, column: ColumnInfo, terms: Terms, values: Collection[str]) -> bool:
    """A column called `customer` may also hold firms, or codes."""
    if terms == ("full", "name"):  # it may be a department's, or a path such as Expenses:Rent
        return not (ends_in(_subject(table), "organizations") or _mostly(_PATH.fullmatch, values))
    if _is_person_name(terms):
        return True
    says_name, whose = ends_in(terms, "name"), _owners(terms)
    candidates = [value for value in values if says_name or _CAPITALIZED.fullmatch(value)]
    are_numbers = bool(values) and all(map(_ORDER_NUMBER.fullmatch, values))
    if are_numbers or not (says_name or candidates):
        return False
    if any(ends_in(rest, "counterparties") for rest in whose):
        are_single_words = all(value.isascii() and value.isalpha() for value in candidates)  # as surnames are
        return are_single_words or any(map(may_be_person, candidates))
    if any(ends_in(rest, "private_people") for rest in whose):
        return not are_firms(candidates, needs_marks=not any(ends_in(rest, "clients") for rest in whose))
    if not says_name or whose[-1] != _subject(table) or ends_in(whose[-1], "organizations"):
        return False
    if ends_in(whose[-1], "staff"):
        return not are_firms(candidates, needs_marks=True)
    are_others = _mostly(lambda name: not (name.islower() or may_be_person(name)), candidates)
    return _has_own_details(table) and not are_others and not ends_in(whose[-1], "things")


def _has_own_details(table: TableInfo) -> bool:
    """Whether its rows are born, or can be reached. A support_email or a contact_phone is someone else's."""
    details = ((split_name(column.name), by_name(table, column)) for column in table.columns)
    own = (kind for terms, kind in details if not ends_in(terms[:1], "go_betweens"))
    return not {"contact", "birth_date"}.isdisjoint(own)


def _is_person_name(terms: Terms) -> bool:
    if terms[-2:] == ("full", "name") and ends_in(terms[:-2], "things", "organizations"):
        return False
    return any(
        ends_in(rest, "person_names") or (ends_in(rest, "name") and ends_in(rest[:-1], "name_kinds"))
        for rest in without_qualifiers(terms)
    )
