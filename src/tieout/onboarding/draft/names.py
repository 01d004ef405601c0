"""What the names of tables and columns say."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import dropwhile
from os.path import commonprefix

from tieout.catalog import Table
from tieout.language.identifiers import BRACKETED
from tieout.language.nouns import singular
from tieout.language.scripts import script_of
from tieout.onboarding.draft.compounds import split_words
from tieout.onboarding.draft.words import word_list, word_lists

Words = tuple[str, ...]

_CHINESE_TABLE = re.compile(r"(?<=..)(基[础本]信息|信息|列表|清单|档案|记录|数据|明细|日报|月报|快照|主)*表?$")
_EDITION = re.compile(r"(?<=.)_v\d+$|(?<=._export)(?:_\d+)+$|[\W_]*\d{8}\W+\d{8}\W*$", re.IGNORECASE)
"""A version, the number or date of an export, or the span of dates that it covers."""
_AROUND_A_FILE = re.compile(
    r"_by_.*|(?:(?<![^_])(?:from|to)_)?(?<!\d)(?:19|20)\d\d(?:_?\d\d){0,2}(?!\d)(?:年度?)?_?|\d+月", re.I
)
_ID = re.compile(
    r"(.*?) ?(?:(?<!pa)(?<!val)(?<!vo)id|number|(?<![a-z])(?:no|key|code|num|uuid|sn|sk)|编号|编码|代码|号)"
)
_CODES_THAT_ARE_WORDS = frozenset({"ALL", "TOP", "TRY", "CUP", "PEN", "MAD", "BOB", "GEL", "SOS", "MOP", "COP"})
_PIVOT = re.compile(r"^(sum of |求和项\W?)(?=.)", re.IGNORECASE)


def namespace(table: Table) -> str:
    """The `shop` of shop__orders. Warehouses keep the tables of several sources apart in this way."""
    return table.info.name.rpartition("__")[0]


def nouns(tables: Sequence[Table], *, are_files: bool = False) -> list[Words]:
    """What one row of each table is. A first word that names the application or a module of it says nothing."""
    affixes = word_list("tables.affixes")
    bare = (_EDITION.sub("", table.info.name.rpartition("__")[2]) for table in tables)
    bare = (_subject_of_file(name) if are_files else name for name in bare)
    spelt = [tuple(word for word in split_words(name) if not affixes.has(word)) for name in bare]
    modules = _modules(spelt)
    short = [tuple(dropwhile(str.isdigit, own[1:])) or own if own and own[0] in modules else own for own in spelt]
    things = {singular(own[0]) for own in short if len(own) == 1}
    short = [_unglued(own[0], things) if len(own) == 1 else own for own in short]
    uses = Counter(zip(map(namespace, tables), short, strict=True))
    own_words = (
        (own if uses[namespace(table), own] == 1 else whole) or (table.info.name,)
        for own, whole, table in zip(short, spelt, tables, strict=True)
    )
    names = [name for table in tables for name in (table.info.name, *table.columns)]
    glued = prefix_of(names) if len(tables) > 2 and not modules else ""
    pairs = [(own, (*own[:-1], singular_noun(own[-1].removeprefix(glued) or own[-1]))) for own in own_words]
    counts = Counter(noun for _, noun in pairs)
    # Beside a table of orders, the rows of 订单明细 are not orders.
    return [
        (*own[:-1], own[-1].removesuffix("表")) if counts[noun] > 1 and script_of(own[-1]) == "zh" else noun
        for own, noun in pairs
    ]


def _subject_of_file(name: str) -> str:
    """Without the periods that it covers, and the "by region" of "Sales by region"."""
    return _AROUND_A_FILE.sub("", name).strip("_") or name


def _unglued(word: str, things: set[str]) -> Words:
    """Beside a table of orders, orderdetails is two words."""
    splits = ((word[:at], word[at:]) for at in range(3, len(word) - 3) if word[:at] in things and word.isascii())
    return next((each for each in splits if word_list("tables.parts").has(each[1])), (word,))


def _modules(spelt: Sequence[Words]) -> set[str]:
    """The first words that are short or shared, and name no table, if most tables begin with such a word."""
    things = {singular(own[0]) for own in spelt if len(own) == 1}
    firsts = Counter(own[0] for own in spelt if own[1:] and own[0].isascii() and singular(own[0]) not in things)
    modules = {word: count for word, count in firsts.items() if len(word) < 4 or count > 2}
    return set(modules) if sum(modules.values()) >= max(2, 0.6 * len(spelt)) else set()


def prefix_of(names: Iterable[str]) -> str:
    """What they all begin with, in words: the "l" of l_quantity and l_tax, or the "tx" of txid and txamount."""
    name_words = [in_words(name) for name in names]
    shared = commonprefix(name_words) if len(name_words) > 3 else ""  # noqa: RUF071 (these are no paths)
    if " " in shared:
        return shared[: shared.rindex(" ") + 1]
    return shared if len(shared) > 1 and shared.isascii() and shared not in name_words else ""


def singular_noun(word: str) -> str:
    return _CHINESE_TABLE.sub("", word) if script_of(word) == "zh" else singular(word)


@lru_cache(maxsize=50_000)
def in_words(name: str) -> str:
    """A name as people say it: "sales amount" for SalesAmount (USD), and for a pivot's Sum of SalesAmount."""
    return join_words(split_words(BRACKETED.sub("", _PIVOT.sub("", name))))


def without_unit(name: str) -> str:
    """ "amount" for "amount in cents" and for "amount usd"."""
    kept = " ".join(word for word in name.split() if not (fraction_of(word) or word.upper() in currency_codes()))
    kept = re.sub("(?<=[额价])分$", "", kept)
    return name if kept in ("", name) else kept.removesuffix(" in")


@lru_cache(maxsize=50_000)
def fraction_of(word: str) -> int | None:
    """How many make the main unit: 100 for cents."""
    return next((int(parts) for parts, listed in word_lists("amounts.fractions").items() if listed.has(word)), None)


@cache
def currency_codes() -> frozenset[str]:
    from faker.providers.currency import Provider

    return frozenset(code for code, _ in Provider.currencies) - _CODES_THAT_ARE_WORDS


def bracketed(name: str) -> str:
    """What a name has in brackets, which is often a unit."""
    return found[1].strip() if (found := BRACKETED.search(name)) else ""


def join_words(parts: Sequence[str]) -> str:
    return ("" if any(script_of(part) == "zh" for part in parts) else " ").join(parts)


def id_subject(column: str) -> str | None:
    """The "customer" of customer_id. Empty for a bare id, and None for a column that is no id."""
    found = _ID.fullmatch(in_words(column))
    return found[1] if found else None


def is_code(value: object) -> bool:
    """Such as C001 or #1001. Unlike a small number, it is not in two columns by chance."""
    text = value if isinstance(value, str) and " " not in value else ""
    return any(map(str.isdigit, text)) and (any(map(str.isalpha, text)) or text.startswith("#"))
