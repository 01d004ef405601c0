"""What the names of tables and columns say."""

import re
from collections.abc import Iterable, Sequence
from os.path import commonprefix

from tieout.catalog import Column, Table
from tieout.language.identifiers import BRACKETED, headline, words
from tieout.language.scripts import script_of
from tieout.project.nouns import singular

Words = tuple[str, ...]

_TABLE_AFFIXES = frozenset({"t", "tb", "tbl", "dim", "fact", "fct", "ods", "dwd", "dws", "stg", "ref", "info"})
_CHINESE_TABLE = re.compile(r"(?<=..)(信息|列表|清单|档案|记录|数据|明细|主)*表?$")
_ID = re.compile(r"(.*?) ?(?:id|(?<![a-z])(?:no|key|code|number|num|uuid)|编号|编码|代码|号)")


def namespace(table: Table) -> str:
    """The `shop` of shop__orders. Warehouses keep the tables of several sources apart in this way."""
    return table.info.name.rpartition("__")[0]


def nouns(tables: Sequence[Table]) -> list[Words]:
    """What one row of each table is. A first word that they all have is the application's, and says nothing."""
    spelt = [[w for w in words(t.info.name.rpartition("__")[2]) if w not in _TABLE_AFFIXES] for t in tables]
    shared = len(spelt) > 2 and all(len(own) > 1 and own[0] == spelt[0][0] for own in spelt)
    own_words = (own[shared:] or [table.info.name] for own, table in zip(spelt, tables, strict=True))
    names = [name for table in tables for name in (table.info.name, *table.columns)]
    glued = prefix_of(names) if len(tables) > 2 and not shared else ""
    return [(*own[:-1], singular_noun(own[-1].removeprefix(glued) or own[-1])) for own in own_words]


def prefix_of(names: Iterable[str]) -> str:
    """What they all begin with, in words: the "l" of l_quantity and l_tax, or the "tx" of txid and txamount."""
    name_words = [in_words(name) for name in names]
    shared = commonprefix(name_words) if len(name_words) > 3 else ""  # noqa: RUF071 (these are no paths)
    if " " in shared:
        return shared[: shared.rindex(" ") + 1]
    return shared if len(shared) > 1 and shared.isascii() and shared not in name_words else ""


def singular_noun(word: str) -> str:
    return _CHINESE_TABLE.sub("", word) if script_of(word) == "zh" else singular(word)


def in_words(name: str) -> str:
    """A name as people say it: "sales amount" for SalesAmount (USD)."""
    return join_words(words(BRACKETED.sub("", name)))


def bracketed(name: str) -> str:
    """What a name has in brackets, which is often a unit."""
    return found[1].strip() if (found := BRACKETED.search(name)) else ""


def join_words(parts: Sequence[str]) -> str:
    return ("" if any(script_of(part) == "zh" for part in parts) else " ").join(parts)


def names_of(column: Column) -> list[str]:
    """Its name in words, and what its comment calls it."""
    return [name for name in (in_words(column.name), headline(column.description)) if name]


def name_matches(pattern: re.Pattern[str], column: Column) -> bool:
    return any(map(pattern.search, names_of(column)))


def id_subject(column: str) -> str | None:
    """The "customer" of customer_id. Empty for a bare id, and None for a column that is no id."""
    found = _ID.fullmatch(in_words(column))
    return found[1] if found else None
