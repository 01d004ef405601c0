"""An amount's unit, from its name, its comment or its file. Cents become the main unit."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import permutations

from tieout.catalog import Column
from tieout.onboarding.draft.doubts import Doubt, option
from tieout.onboarding.draft.figures.thresholds import MAX_KINDS, MAX_TRIES, MOST
from tieout.onboarding.draft.model import Amount, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import currency_codes, fraction_of
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.project.kinds import NUMERIC
from tieout.questions.glossary import mentions

HOUR_S = 3600
MAX_MARK = 150
"""The highest full marks in common use."""

_SIGNS = {"¥": "CNY", "￥": "CNY", "€": "EUR", "£": "GBP"}
_POWER = re.compile(
    r"(?:[*×]|(?<![a-z])x|times|(?:multiplied|scaled|divided?) by|乘以?|除以|放大|扩大)\s*(10+)(?!\d)|(?<!\d)(10+)\s*倍"
    r"|千分制|厘|tenths|hundredths|thousandths|milli(?:cent|unit)|implied decimal|fixed.point",
    re.IGNORECASE,
)
_KEPT = re.compile(r"(百万|[万千亿])(美?元)?|[件个台吨]")
_STATED = re.compile(
    r"[(（\[]([^()（）\[\]]*)[)）\]]|(?:单位|\bunit|\bin)\s*[:：为是]?\s*(\w+(?: units)?)|以(\w+?)为单位|[,，]\s*(\w+)$"
)


def names_money(value: str) -> bool:
    """As USD, €, "US dollar" and 万元 do."""
    is_sign = any(unicodedata.category(sign) == "Sc" for sign in value[-1:]) and len(value) < 4
    return is_sign or bool(_currency(value)) or word_list("amounts.money").has(value)


def set_unit(draft: ProjectDraft, amount: Amount) -> None:
    table, column = amount.table, amount.column
    stated = _stated(table, column)
    in_file = table.facts.figures.get(column.name)
    units = (_currency(word) or (word if _KEPT.fullmatch(word) else None) for word in stated)
    if unit := (in_file and in_file.unit != "分" and in_file.unit) or next(filter(None, units), None):
        amount.entries["unit"] = unit
    if _is_in_seconds(table, column):
        amount.parts, amount.entries["unit"] = HOUR_S, "hours"
        draft.assume(table, f"{column.ref} is the seconds from a row's start to its end, and is given in hours.")
    if not _is_whole(table, column):
        return
    if not table.is_quantity(column) and (parts := _parts(table, column)):
        amount.parts = parts
        amount.entries |= {"unit": "CNY"} if "分" in stated else {}
        draft.assume(table, f"{column.ref} is divided by {parts:,}, to give the main unit.")
    elif scaled := whether_scaled(table, column, amount.sql(draft, 1)):
        amount.doubts += scaled
    elif not unit and not table.is_quantity(column) and _may_be_in_cents(draft, table, column):
        amount.ask("fraction", [option("yes", {"sql": amount.sql(draft, 100)}), option("no")], name="unit")


def whether_scaled(table: TableDraft, column: Column, sql: str) -> list[Doubt]:
    """Whole numbers may stand for decimals: the comment gives a power of ten, or marks out of 100 run to 1,000."""
    if not (values := table.values(column.name)) or not _is_whole(table, column):
        return []
    stated = _POWER.search(f"{table.short_name(column.name)} {column.name} {table.comment(column)}")
    marks = [float(value) for value in values] if "score" in mentions(table.names(column)) else [0]
    are_tenths = MAX_MARK < max(marks) <= 10 * MAX_MARK and not any(mark % 5 for mark in marks)
    if not (stated or are_tenths):
        return []
    factors = [int(power)] if stated and (power := stated[1] or stated[2]) else [10, 100, 1000]
    options = [option("divided", {"sql": f"{sql} / {each}"}, by=f"{each:,}") for each in factors]
    return [table.doubt("scaled", [column.name, "unit"], [*options, option("as_stored")], column=table.title(column))]


def _is_in_seconds(table: TableDraft, column: Column) -> bool:
    """In the first rows, nearly every duration is the time between two of the row's dates."""
    is_duration = word_list("amounts.duration").ends(*table.names(column))
    for start, end in permutations(table.dates[:MAX_TRIES], 2) if is_duration else ():
        gaps = table.gaps(start.name, end.name, column.name)
        fits = [abs(gap - float(own)) < 1 for gap, own in gaps if own and not isinstance(own, str)]
        if sum(fits) > MOST * len(fits):
            return True
    return False


def _may_be_in_cents(draft: ProjectDraft, table: TableDraft, column: Column) -> bool:
    """Another column is; or the schema leaves no room for a currency's fractions; or the values look so."""
    others = list(table.open_columns())
    has_currency = any(word_list("splits.currency").within(*table.names(other)) for other in others)
    is_typed_whole = column.kind == "integer" and table.name not in draft.project.data_files
    values = table.values(column.name)
    are_prices = sum(bool(re.fullmatch(r"\d*990?0", str(value))) for value in values) * 2 > len(values) > 2
    if (is_typed_whole and (has_currency or are_prices)) or any(_parts(table, other) == 100 for other in others):
        return True
    return column.name in table.proposed["cents"] or any(map(_is_hundredfold, _beside_others(draft, table, column)))


def _beside_others(draft: ProjectDraft, table: TableDraft, column: Column) -> Iterator[list[tuple[float, float]]]:
    """For each figure of a joined table, its sums beside this column's, by the key that joins them."""
    joins = (join for each in (table, *draft.children(table)[:MAX_KINDS]) for join in draft.joins_from(each))
    for join in (each for each in joins if table in (each.many, each.one) and each.many is not each.one):
        keys = {join.many: join.many_columns[0], join.one: join.one_columns[0]}
        other = join.one if join.many is table else join.many
        own = table.grouped(column.name, keys[table])
        figures = (each for each in other.open_columns() if each.kind in NUMERIC and not other.is_quantity(each))
        for figure in (each for each in figures if word_list("amounts.figure").ends(*other.names(each))):
            theirs = other.grouped(figure.name, keys[other])
            yield [(sum(own[key]), sum(theirs[key])) for key in own if sum(theirs.get(key, ()))]


def _is_hundredfold(pairs: list[tuple[float, float]]) -> bool:
    return sum(abs(own - 100 * other) < 1 for own, other in pairs) * 2 > len(pairs) > 1


def _stated(table: TableDraft, column: Column) -> list[str]:
    """The words that may give its unit."""
    in_file = table.facts.figures.get(column.name)
    phrases = (word for found in _STATED.findall(f"{column.name} {table.comment(column)}".strip()) for word in found)
    cleaned = (re.sub(r"^(单位|unit|in )\s*[:：为是]?\s*", "", word.strip()) for word in phrases if word)
    in_comment = re.findall(
        r"\b(?:cents|pence|micros|(?:minor|smallest) (?:currency )?units?)\b", table.comment(column).lower()
    )
    return [
        *cleaned,
        *table.short_name(column.name).split(),
        *column.name.split("_")[1:],
        *in_comment,
        *([in_file.unit] if in_file and in_file.unit else []),
    ]


def _parts(table: TableDraft, column: Column) -> int | None:
    return next(filter(None, map(fraction_of, _stated(table, column))), None)


def _currency(word: str) -> str | None:
    named = (code for code, listed in word_lists("amounts.currencies").items() if listed.has(word))
    return word.upper() if word.upper() in currency_codes() else _SIGNS.get(word) or next(named, None)


def _is_whole(table: TableDraft, column: Column) -> bool:
    """An amount with decimals is not in cents, whatever its comment says about its precision."""
    return all(re.fullmatch(r"-?\d+(\.0*)?", str(value)) for value in table.values(column.name))
