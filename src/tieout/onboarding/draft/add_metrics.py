"""Starter metrics: counts of things, and sums of the columns that are known by name to add up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from tieout.catalog import Column
from tieout.language.identifiers import headline
from tieout.language.scripts import script_of
from tieout.onboarding.draft.find_keys import own_ids
from tieout.onboarding.draft.model import Commented, Entries, ProjectDraft, TableDraft
from tieout.onboarding.draft.names import (
    bracketed,
    id_subject,
    in_words,
    join_words,
    name_matches,
    names_of,
    singular_noun,
)
from tieout.project.kinds import NUMERIC
from tieout.questions.lexicon import words_for
from tieout.questions.text import key
from tieout.questions.words import common_words

MAX_TABLES = 30
MAX_SUMS = 5

_TOTAL = re.compile(
    r"(amount|\bamt|\w ?total|revenue|\bsales|\bgmv|profit|turnover|quantity|\bqty|\bunits|\bsold|\bspen[dt])"
    r"( paid)?$|(金额|销售额|营业额|成交额|交易额|总额|总价|数量|销量|销售量|件数|收入|营收|利润|毛利|实付|支出)$"
)
_TOTAL_OF_EVENTS = re.compile(
    r"(\b(total|cost|fees?|tax|freight|expenses?|clicks|impressions|views)|commission)$|(成本|费用|运费|手续费|税额|次数)$"
)
_NO_TOTAL = re.compile(
    r"\b(unit|price|rate|ratio|pct|percent(age)?|avg|average|mean|median|per|max(imum)?|min(imum)?|limit|balance|cum"
    r"|cumulative|running|ytd|mtd|rank|score|dose|dosage|stock|standard|replacement|list|growth|year|threshold|is|has)\b"
    r"|单价|单位|单件|率|比|均|每|最|余额|累计|库存|结存|限|门槛|标准|是否"
)
_BALANCE_TABLE = re.compile(
    r"snapshot|balance|inventor|stock|histor|\b(plan|coupon|config|setting|rule)|快照|余额|库存|配置"
)
_QUANTITY = re.compile(r"quantity|qty|units|sold|量|数")
_CURRENCY = re.compile(r"(currency|ccy)( (code|id))?$|币种|货币")
_UNIT = re.compile(r"(.*?) ?(?:\buom|\bunits?|unit of measure|^(?:计量)?单位)")
_STATUS = re.compile(r"status$|状态$")
_COUNTED = ("order", "invoice", "customer", "user", "订单", "客户", "用户")
_RECORDS = {"sale": "sales record", "销售": "销售记录"}  # "total sales" and 销售数量 ask for no count of rows
_CURRENCIES = {"元": "CNY", "¥": "CNY", "￥": "CNY", "RMB": "CNY", "€": "EUR", "£": "GBP"}


@dataclass
class _StarterMetric:
    table: TableDraft
    names: list[str]
    """The first that is free is taken."""
    sql: str
    synonyms: list[str] = field(default_factory=list)
    unit: str | None = None


def add_metrics(draft: ProjectDraft) -> None:
    join_count = Counter(table for link in draft.joins for table in (link.many, link.one))
    measurable = (table for table in draft.new if table.size and table.name not in draft.withheld)
    sums = {table: list(islice(_sums(draft, table), MAX_SUMS)) for table in measurable}
    ranked = sorted(
        sums, key=lambda table: (not sums[table], not table.time, not table.key, -table.size, -join_count[table])
    )
    starters = [starter for table in ranked[:MAX_TABLES] for starter in (*sums[table], *_counts(draft, table))]
    defined = draft.workspace.project.metrics
    taken = {key(word) for name, spec in defined.items() for word in words_for(name, spec)}
    wanted = Counter(word for starter in starters for word in {*map(key, (*starter.names, *starter.synonyms))})

    def free(words: list[str]) -> list[str]:
        return [word for word in dict.fromkeys(words) if word and wanted[key(word)] == 1 and key(word) not in taken]

    for starter in starters:
        if names := free(starter.names):
            name = names[0].replace(" ", "_")
            synonyms = [word for word in free([*names[1:], *starter.synonyms]) if word != names[0]]
            # A report calls a metric by its first synonym.
            first = [names[0]] if any(script_of(word) == script_of(name) for word in synonyms) else []
            draft.metrics[name], draft.base_tables[name] = _entries(draft, starter, [*first, *synonyms]), starter.table


def _entries(draft: ProjectDraft, starter: _StarterMetric, synonyms: list[str]) -> Entries:
    statuses = [column.name for column in starter.table.open_columns() if name_matches(_STATUS, column)]
    entries = {
        "sql": starter.sql,
        "description": statuses
        and Commented(f"Every row, whatever its {statuses[0]}.", "add `where` to count only some"),
        "time": _parent_time(draft, starter.table),
        "synonyms": synonyms,
        "unit": starter.unit,
        "source": "naming_semantic",
    }
    return {name: value for name, value in entries.items() if value}


def _sums(draft: ProjectDraft, table: TableDraft) -> Iterator[_StarterMetric]:
    if _BALANCE_TABLE.search(join_words(table.noun)):
        return
    noun = ("sales",) if table.noun == ("sale",) else table.noun
    for column in sorted(table.open_columns(), key=lambda column: name_matches(_QUANTITY, column)):
        if _adds_up(column, table):
            name_words, commented = table.short_name(column.name), names_of(column)[1:]
            in_full = name_words if name_words.startswith(join_words(table.noun)) else join_words((*noun, name_words))
            unclaimed = [word for word in (*commented, name_words) if _is_free_word(draft, word)]
            is_vague = name_words in common_words() or bool(table.prefix)
            short = [name_words] if name_words in unclaimed and (not is_vague or _is_unnamed(draft, table)) else []
            chinese = [word for word in unclaimed if script_of(word) == "zh"]
            sql = f"SUM({draft.spelling.column(table.source, column.name)})"
            yield _StarterMetric(table, [*chinese, *short, in_full], sql, unclaimed, _unit(column))


def _is_free_word(draft: ProjectDraft, word: str) -> bool:
    """Whether a metric may take a word that the grammar uses too. A file's header may take a word for an amount."""
    known = common_words().get(key(word))
    is_header = bool(draft.workspace.project.data_files)
    return known is None or (is_header and known.classes.keys() <= {"amount", "money", "count_suffix"})


def _mixes_units(column: Column, table: TableDraft) -> bool:
    """Whether another column gives its currency or its unit, and that differs between rows."""
    is_quantity = name_matches(_QUANTITY, column)
    for other in table.open_columns():
        unit = _UNIT.fullmatch(table.short_name(other.name)) if other.kind == "text" else None
        is_its_unit = unit and (unit[1] in in_words(column.name).split() if unit[1] else is_quantity)
        is_its_currency = not is_quantity and name_matches(_CURRENCY, other)
        if (is_its_unit or is_its_currency) and len(set(map(str, table.values(other.name)))) > 1:
            return True
    return False


def _adds_up(column: Column, table: TableDraft) -> bool:
    values = table.values(column.name)
    if column.kind not in NUMERIC or column.name in (*table.key, *table.foreign) or not values:
        return False
    if name_matches(_NO_TOTAL, column) or "%" in column.name or _NO_TOTAL.search(bracketed(column.name).lower()):
        return False
    if not (
        name_matches(_TOTAL, column) or (table.time and not table.label and name_matches(_TOTAL_OF_EVENTS, column))
    ):
        return False
    if not all(re.fullmatch(r"-?[\d.]+(e[-+]\d+)?", str(value)) for value in values):
        return False
    is_share = column.kind != "integer" and all(abs(float(value)) < 1 for value in values)
    return not is_share and not _is_repeated(column, table) and not _mixes_units(column, table)


def _is_repeated(column: Column, table: TableDraft) -> bool:
    """An order's total that is repeated on each of its lines would be counted once for each line."""
    if len(set(table.values(column.name))) == 1:
        return False
    for name in (name for name in table.cells if id_subject(name) or name in table.foreign):
        groups = defaultdict(list)
        for owner, value in zip(table.cells[name], table.cells[column.name], strict=True):
            groups[str(owner)].append(value)
        several = [values for values in groups.values() if len(values) > 1]
        if len(several) > 1 and all(len(set(values)) == 1 for values in several):
            return True
    return False


def _unit(column: Column) -> str | None:
    written = bracketed(column.name) or bracketed(column.description or "").removeprefix("单位").lstrip(":：")
    return _CURRENCIES.get(written) or (written if re.fullmatch(r"[A-Z]{3}|[万千亿]元|[分件个台]", written) else None)


def _counts(draft: ProjectDraft, table: TableDraft) -> Iterator[_StarterMetric]:
    noun, commented = join_words(table.noun), singular_noun(headline(table.source.description))
    ids = {id_subject(column.name): column.name for column in table.open_columns()}
    if len(table.foreign) > 1 and table.foreign >= set(table.key or table.source.columns):  # it links other tables
        return
    if len(table.key) == 1 and table.key[0] not in table.protected:
        sql = f"COUNT({draft.spelling.column(table.source, table.key[0])})"
    elif not table.key and (repeated := [name for name in own_ids(table) if id_subject(name) == noun]):
        sql = f"COUNT(DISTINCT {draft.spelling.column(table.source, repeated[0])})"
    else:
        sql = f"COUNT({draft.spelling.table(table.source)}.*)"
    noun = _RECORDS.get(noun, noun)
    if _is_unnamed(draft, table):
        noun = "记录" if any(script_of(name) == "zh" for name in table.source.columns) else "record"
    names = [_count_of(word) for word in (commented, noun) if word == noun or script_of(word) == "zh"]
    yield _StarterMetric(table, names, sql)
    things = {join_words(other.noun) for other in draft.tables.values()}
    for counted in (word for word in _COUNTED if word in ids and word not in things):
        if ids[counted] not in table.foreign and ids[counted] not in table.key:
            sql = f"COUNT(DISTINCT {draft.spelling.column(table.source, ids[counted])})"
            yield _StarterMetric(table, [_count_of(counted)], sql)


def _is_unnamed(draft: ProjectDraft, table: TableDraft) -> bool:
    """A lone file, such as export_2025.csv, whose name does not say what its rows are."""
    is_lone_file = len(draft.tables) == 1 and table.name in draft.workspace.project.data_files
    says_what = len(table.noun) == 1 and (table.noun[0] != in_words(table.name) or table.noun[0] in _COUNTED)
    return is_lone_file and not says_what and not any(map(id_subject, table.key))


def _count_of(noun: str) -> str:
    return f"{noun}数" if script_of(noun) == "zh" else f"{in_words(noun)} count"


def _parent_time(draft: ProjectDraft, table: TableDraft) -> str | None:
    """A table of order lines takes its time from the order."""
    name = in_words(table.source.info.name)
    is_part = table.noun[-1] in ("item", "line", "detail") or name.endswith("明细")
    parents = [link.one for link in draft.joins if link.many is table and link.one.time and is_part]
    wholes = [parent for parent in parents if join_words(parent.noun) in name and parent.name not in draft.withheld]
    return f"{wholes[0].name}.{wholes[0].time}" if len(wholes) == 1 and not table.time else None
