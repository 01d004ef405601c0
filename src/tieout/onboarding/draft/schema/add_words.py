"""Words for tables, columns and codes, from names and comments, and the values of columns that hold few."""

import re
from collections import Counter, defaultdict
from itertools import islice

from sqlglot import exp

from tieout.catalog import Column
from tieout.language.nouns import plural
from tieout.language.scripts import script_of
from tieout.onboarding.draft.figures.columns.numbers import is_stored_counter
from tieout.onboarding.draft.model import Commented, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import bracketed, id_subject, in_words, join_words
from tieout.onboarding.draft.words import word_list, word_lists
from tieout.onboarding.numbering import numbered
from tieout.project.kinds import TEMPORAL
from tieout.questions.glossary import meanings, mentions, section_of
from tieout.questions.lexicon import words_for
from tieout.questions.text import key
from tieout.questions.words import common_words
from tieout.retrieval.code.secrets import is_private

MAX_VALUES = 12
MAX_LENGTH = 30
MIN_FLAG_ROWS = 8
MIN_OWN_NAMES = 0.9
"""In a list of people, a few share a name."""


def add_words(draft: ProjectDraft) -> None:
    things = {join_words(table.noun) for table in draft.tables.values()}
    _find_short_nouns(draft)
    _name_by_keys(draft)
    _name_by_first_columns(draft)
    for table in draft.new:
        name, noun = table.source.info.name, join_words(table.noun)
        known = {key(name), key(plural(name))} | ({key(noun)} if key(plural(noun)) == key(name) else set())
        if synonyms := _usable([table.commented_noun, noun, *table.other_nouns], known):
            table.entries["synonyms"] = synonyms
        for column in table.open_columns():
            is_plain = column.kind not in TEMPORAL and column.name not in (*table.key, *table.foreign)
            if is_plain and not is_stored_counter(draft, table, column):
                _describe(draft, column, table, things)


def add_titles(draft: ProjectDraft) -> None:
    """With no Chinese word for it, a Chinese report would call a table by its whole name, prefix and all."""
    for table in draft.new:
        noun, synonyms = join_words(table.noun), table.entries.get("synonyms", ())
        if noun in synonyms and all(script_of(word) == "en" for word in synonyms):
            table.entries.setdefault("title", {"zh": noun})


def add_full_names(draft: ProjectDraft) -> None:
    """Two of the staff may share a last name, and people ask about them by both names."""
    for table in (each for each in draft.new if each.label and "label" in each.entries and not each.source.label):
        firsts = [each for each in table.open_columns() if word_list("labels.first_name").has(*table.names(each))]
        if len(firsts) == 1 and word_list("labels.surname").has(table.short_name(table.label or "")):
            taken = {name.casefold() for name in table.source.columns}
            name = next(name for name in numbered("full_name") if name not in taken)
            first, last = (f"COALESCE({draft.spelling.name(each)}, '')" for each in (firsts[0].name, table.label or ""))
            syntax = draft.workspace.engine.syntax
            parts = [syntax.parse(first), exp.Literal.string(" "), syntax.parse(last)]
            sql = syntax.render(exp.Concat(expressions=parts, coalesce=False))
            table.computed[name] = {"sql": f"TRIM({sql})", "type": "text"}
            table.entries["label"] = Commented(name, "naming_semantic")


def _find_short_nouns(draft: ProjectDraft) -> None:
    """People call a sales_order an order, unless there is a purchase_order too."""
    long = [table for table in draft.tables.values() if table.noun[1:] and table.noun[0] not in draft.by_noun]
    modules, rests = Counter(table.noun[0] for table in long), Counter(table.noun[1:] for table in long)
    for table in long:
        is_module = modules[table.noun[0]] > 1 or len(table.noun[0]) < 4
        if is_module and rests[table.noun[1:]] == 1 and join_words(table.noun[1:]) not in draft.by_noun:
            table.other_nouns.append(join_words(table.noun[1:]))
    lasts = Counter(table.noun[-1] for table in draft.tables.values())
    for table in (each for each in draft.tables.values() if each.noun[1:] and lasts[each.noun[-1]] == 1):
        last = table.noun[-1]  # loan applications are applications, where nothing else is
        is_taken = any(last in map(each.short_name, each.source.columns) for each in (table, *draft.children(table)))
        is_taken |= any(section_of(term) == "states" for term in mentions(table.noun[:-1]))  # test_users are no users
        if not is_taken and not table.is_of("parts") and last.isalpha() and last not in table.other_nouns:
            table.other_nouns += [] if key(last) in common_words() or last not in _subjects(draft, table) else [last]


def _subjects(draft: ProjectDraft, table: TableDraft) -> set[str | None]:
    """What the keys that point at it call it, and its last word if its rows are dated."""
    joins = (join for child in draft.children(table) for join in draft.joins_from(child) if join.one is table)
    return {id_subject(join.many_columns[0]) for join in joins} | ({table.noun[-1]} if table.time else set())


def _name_by_keys(draft: ProjectDraft) -> None:
    """product_template is what product_id points at, and 订单 is what a key with the comment 订单编号 does."""
    meant: dict[str, set[TableDraft]] = defaultdict(set)
    for join in (each for each in draft.joins if each.many is not each.one and not each.many_columns[1:]):
        for name in join.many.names(join.many.source.columns[join.many_columns[0]]):
            subject = id_subject(name) or (name if script_of(name) == "zh" and join.one.label else "")
            if subject and (script_of(subject) == "zh" or subject in join.one.noun[:1]):
                meant[subject].add(join.one)
    for subject, (table, *others) in meant.items():
        if others or subject in draft.by_noun or subject in table.other_nouns:
            continue
        if script_of(subject) == "en":
            table.other_nouns.append(subject)
        elif sum(table in each for name, each in meant.items() if script_of(name) == "zh") == 1:  # two are roles
            table.called = subject


def _name_by_first_columns(draft: ProjectDraft) -> None:
    """A sheet that begins with an "Issue key" or a 候选人, and has another on each row, lists issues or candidates."""
    for table in (each for each in draft.new if each.name in draft.project.data_files):
        columns = (each for each in table.source.columns.values() if not word_list("labels.row_number").has(each.name))
        for at, column in enumerate(islice(columns, 2)):
            name = in_words(column.name)
            listed = (noun for noun, names in word_lists("labels.rows").items() if names.has(name))
            noun = next(listed, None) or id_subject(name) or word_list("labels.name").without(name)
            is_person = any(section_of(terms[-1]) == "people" for terms in meanings(noun) if terms)
            is_new = noun[1:] and not any(noun in (*each.nouns, *each.other_nouns) for each in draft.tables.values())
            is_subject = (is_person or id_subject(name)) if at == 0 else word_list("labels.name").has(name)
            if is_new and is_subject and column.name not in table.foreign:
                share = draft.tests.distinct_share(table.source, column.name) or 0
                if share >= (1 if id_subject(name) else MIN_OWN_NAMES):
                    table.other_nouns.append(noun)
                    break


def _describe(draft: ProjectDraft, column: Column, table: TableDraft, things: set[str]) -> None:
    name_words = table.short_name(column.name)
    in_full = join_words((*table.noun, name_words)) if table.prefix and _is_category(column, table) else ""
    words = [*table.names(column)[1:], in_full, name_words if bracketed(column.name) else ""]
    words += _without_name(column, table)
    if column.kind == "text" and re.fullmatch(r"\w{2,} ?/ ?\w{2,}", column.name):  # Product/Service is either
        words += map(in_words, column.name.split("/"))
    words += [name_words] if len(name_words.split()) > len(column.name.split("_")) else []
    known = {key(word) for word in words_for(column.name, column.spec)}
    if synonyms := _usable(words, known | things):
        table.column_entries[column.name]["synonyms"] = synonyms
    meanings = {code: [meaning] for code, meaning in table.codes(column).items()}
    stored = _stored_values(draft, column, table)
    taken = {"", *map(in_words, stored), *things}
    plain = {value: [] if (word := _plain_value(value, table)) in taken else [word] for value in stored}
    if values := plain | meanings:
        table.column_entries[column.name]["values"] = values


def _without_name(column: Column, table: TableDraft) -> list[str]:
    """The "brand" of brand_name. A table's own label goes by the table's name."""
    listed = word_list("labels.name")
    names = table.names(column) if column.name != table.label else []
    stems = (listed.without(name) for name in names if listed.ends(name))
    return [stem for stem in stems if stem[1:] and all(stem not in table.names(each) for each in table.open_columns())]


def _usable(words: list[str], known: set[str]) -> list[str]:
    """A word that the grammar needs, such as 日期, cannot be a synonym."""
    return [
        word for word in dict.fromkeys(words) if word and key(word) not in known and key(word) not in common_words()
    ]


def _stored_values(draft: ProjectDraft, column: Column, table: TableDraft) -> list[str]:
    """Those of a category, whether it repeats them or is a table of them, such as transaction_types."""
    values = table.values(column.name)
    is_free = column.name not in (*table.key, *table.foreign, *table.flags) and not table.codes(column)
    if column.kind == "integer" and is_free and len(values) >= MIN_FLAG_ROWS and set(values) == {0, 1}:
        return ["0", "1"]
    is_list = bool(draft.children(table)) and word_list("categories.column").ends(*table.nouns)
    is_listed = is_list and (column.name == table.label or _is_category(column, table))
    if column.kind != "text" or not (is_listed or _is_category(column, table)):
        return []
    distinct = sorted(set(map(str, values)))
    is_few = len(distinct) <= min(MAX_VALUES, len(values) if is_listed else len(values) // 2)
    return distinct if is_few and not any(len(value) > MAX_LENGTH or is_private(value) for value in distinct) else []


def _plain_value(value: str, table: TableDraft) -> str:
    """In wc_orders, the status wc-completed is "completed"."""
    prefix, _, rest = in_words(value).partition(" ")
    return rest if prefix in in_words(table.source.info.name).split() and rest.replace(" ", "").isalpha() else ""


def _is_category(column: Column, table: TableDraft) -> bool:
    return word_list("categories.column").ends(*(name.removesuffix(" code") for name in table.names(column)))
