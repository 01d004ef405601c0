"""Words for tables, columns and codes, from names and comments, and the values of columns that hold few."""

import re

from tieout.catalog import Column
from tieout.language.identifiers import headline
from tieout.language.scripts import script_of
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.names import bracketed, join_words, name_matches, singular_noun
from tieout.project.kinds import TEMPORAL
from tieout.project.nouns import plural
from tieout.questions.lexicon import words_for
from tieout.questions.text import key
from tieout.questions.words import common_words
from tieout.retrieval.code.secrets import is_private

MAX_VALUES = 12
MAX_LENGTH = 30

# Values are written into a file that goes to git, so only for columns whose names rule out that they name people.
_CATEGORY = re.compile(
    r"(status|state|type|kind|category|channel|tier|level|stage|priority|method|region|segment|rating|currency|platform)"
    r"( code)?$|(状态|类型|类别|分类|品类|渠道|等级|级别|方式|区域|大区|地区|平台|币种)$"
)
_MEANING = re.compile(
    r"(?<![\w.-])(-?\d{1,3}|[A-Z])\s*(?:[-=:：]\s*|(?=[\u3400-\u9fff]))"
    r"([\u3400-\u9fff]{1,10}|[A-Za-z]+(?: [A-Za-z]+){0,2}(?!\s*[=:]))(?=$|[\s,;，；、。)）/|.])"
)


def add_words(draft: ProjectDraft) -> None:
    things = {join_words(table.noun) for table in draft.tables.values()}
    for table in draft.new:
        name, noun, commented = table.source.info.name, join_words(table.noun), headline(table.source.description)
        known = {key(name), key(plural(name))} | ({key(noun)} if key(plural(noun)) == key(name) else set())
        if synonyms := _usable([singular_noun(commented.removesuffix(" table")), noun], known):
            table.entries["synonyms"] = synonyms
        for column in table.open_columns():
            if column.kind not in TEMPORAL and column.name not in (*table.key, *table.foreign):
                _describe(column, table, things)


def _describe(column: Column, table: TableDraft, things: set[str]) -> None:
    name_words = table.short_name(column.name)
    in_full = join_words((*table.noun, name_words)) if table.prefix and name_matches(_CATEGORY, column) else ""
    words = [headline(column.description), in_full, name_words if bracketed(column.name) else ""]
    known = {key(word) for word in words_for(column.name, column.spec)}
    if synonyms := _usable(words, known | things):
        table.column_entries[column.name]["synonyms"] = synonyms
    if values := _stored_values(column, table) | _meanings(column):
        table.column_entries[column.name]["values"] = values


def _usable(words: list[str], known: set[str]) -> list[str]:
    """A word that the grammar needs, such as 日期, cannot be a synonym."""
    return [
        word for word in dict.fromkeys(words) if word and key(word) not in known and key(word) not in common_words()
    ]


def _stored_values(column: Column, table: TableDraft) -> dict[str, list[str]]:
    values = table.values(column.name)
    if column.kind != "text" or not name_matches(_CATEGORY, column):
        return {}
    distinct = sorted(set(map(str, values)))
    is_few = len(distinct) <= min(MAX_VALUES, len(values) // 2)
    are_codes = is_few and not any(len(value) > MAX_LENGTH or is_private(value) for value in distinct)
    return {value: [] for value in distinct} if are_codes else {}


def _meanings(column: Column) -> dict[str, list[str]]:
    """From a comment such as `0-待支付 1-已支付` or `A = active, C = closed`."""
    comment = re.sub(r"(?<=[\u3400-\u9fff])(?=\d)", " ", column.description or "")
    found = [(code, word) for code, word in _MEANING.findall(comment) if column.kind == "text" or code[-1].isdigit()]
    if len(found) < 2 or column.kind not in ("text", "integer"):
        return {}
    return {code: [word if script_of(word) == "zh" else word.lower()] for code, word in found}
