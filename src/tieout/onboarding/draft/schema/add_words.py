"""Words for tables, columns and codes, from names and comments, and the values of columns that hold few."""

from collections import Counter

from tieout.catalog import Column
from tieout.onboarding.draft.figures.find_amounts import is_stored_counter
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.names import bracketed, join_words
from tieout.onboarding.draft.words import word_list
from tieout.project.kinds import TEMPORAL
from tieout.project.nouns import plural
from tieout.questions.lexicon import words_for
from tieout.questions.text import key
from tieout.questions.words import common_words
from tieout.retrieval.code.secrets import is_private

MAX_VALUES = 12
MAX_LENGTH = 30


def add_words(draft: ProjectDraft) -> None:
    things = {join_words(table.noun) for table in draft.tables.values()}
    _find_short_nouns(draft)
    for table in draft.new:
        name, noun = table.source.info.name, join_words(table.noun)
        known = {key(name), key(plural(name))} | ({key(noun)} if key(plural(noun)) == key(name) else set())
        if synonyms := _usable([table.commented_noun, noun, *table.other_nouns], known):
            table.entries["synonyms"] = synonyms
        for column in table.open_columns():
            is_plain = column.kind not in TEMPORAL and column.name not in (*table.key, *table.foreign)
            if is_plain and not is_stored_counter(draft, table, column):
                _describe(column, table, things)


def _find_short_nouns(draft: ProjectDraft) -> None:
    """People call a sales_order an order, unless there is a purchase_order too."""
    long = [table for table in draft.tables.values() if table.noun[1:] and table.noun[0] not in draft.by_noun]
    modules, rests = Counter(table.noun[0] for table in long), Counter(table.noun[1:] for table in long)
    for table in long:
        is_module = modules[table.noun[0]] > 1 or len(table.noun[0]) < 4
        if is_module and rests[table.noun[1:]] == 1 and join_words(table.noun[1:]) not in draft.by_noun:
            table.other_nouns.append(join_words(table.noun[1:]))


def _describe(column: Column, table: TableDraft, things: set[str]) -> None:
    name_words = table.short_name(column.name)
    in_full = join_words((*table.noun, name_words)) if table.prefix and _is_category(column, table) else ""
    words = [*table.names(column)[1:], in_full, name_words if bracketed(column.name) else ""]
    known = {key(word) for word in words_for(column.name, column.spec)}
    if synonyms := _usable(words, known | things):
        table.column_entries[column.name]["synonyms"] = synonyms
    meanings = {code: [meaning] for code, meaning in table.codes(column).items()}
    if values := _stored_values(column, table) | meanings:
        table.column_entries[column.name]["values"] = values


def _usable(words: list[str], known: set[str]) -> list[str]:
    """A word that the grammar needs, such as 日期, cannot be a synonym."""
    return [
        word for word in dict.fromkeys(words) if word and key(word) not in known and key(word) not in common_words()
    ]


def _stored_values(column: Column, table: TableDraft) -> dict[str, list[str]]:
    values = table.values(column.name)
    if column.kind != "text" or not _is_category(column, table):
        return {}
    distinct = sorted(set(map(str, values)))
    is_few = len(distinct) <= min(MAX_VALUES, len(values) // 2)
    are_codes = is_few and not any(len(value) > MAX_LENGTH or is_private(value) for value in distinct)
    return {value: [] for value in distinct} if are_codes else {}


def _is_category(column: Column, table: TableDraft) -> bool:
    return word_list("categories.column").ends(*(name.removesuffix(" code") for name in table.names(column)))
