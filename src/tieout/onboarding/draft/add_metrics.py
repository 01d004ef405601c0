"""Starter metrics: counts of things, and sums of the columns that are known by name to add up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from tieout.catalog import Column
from tieout.language.scripts import script_of
from tieout.onboarding.draft.find_keys import own_ids
from tieout.onboarding.draft.model import Draft, Entries, Noted, Sketch
from tieout.onboarding.draft.names import aside, called, headline, identified, joined, says, spoken, thing
from tieout.project.kinds import NUMERIC
from tieout.questions.lexicon import grammar, words_for
from tieout.questions.text import key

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
_LEVELS = re.compile(r"snapshot|balance|inventor|stock|histor|\b(plan|coupon|config|setting|rule)|快照|余额|库存|配置")
_QUANTITY = re.compile(r"quantity|qty|units|sold|量|数")
_CURRENCY = re.compile(r"(currency|ccy)( (code|id))?$|币种|货币")
_UNIT = re.compile(r"(.*?) ?(?:\buom|\bunits?|unit of measure|^(?:计量)?单位)")
_STATUS = re.compile(r"status$|状态$")
_COUNTED = ("order", "invoice", "customer", "user", "订单", "客户", "用户")
_RECORDS = {"sale": "sales record", "销售": "销售记录"}  # "total sales" and 销售数量 ask for no count of rows
_CURRENCIES = {"元": "CNY", "¥": "CNY", "￥": "CNY", "RMB": "CNY", "€": "EUR", "£": "GBP"}


@dataclass
class _Starter:
    sketch: Sketch
    names: list[str]
    """The first that is free is taken."""
    sql: str
    synonyms: list[str] = field(default_factory=list)
    unit: str | None = None


def add_metrics(draft: Draft) -> None:
    reach = Counter(sketch for link in draft.links for sketch in (link.many, link.one))
    measurable = (sketch for sketch in draft.new if sketch.size and sketch.name not in draft.withheld)
    sums = {sketch: list(islice(_sums(draft, sketch), MAX_SUMS)) for sketch in measurable}
    ranked = sorted(
        sums, key=lambda sketch: (not sums[sketch], not sketch.time, not sketch.key, -sketch.size, -reach[sketch])
    )
    starters = [starter for sketch in ranked[:MAX_TABLES] for starter in (*sums[sketch], *_counts(draft, sketch))]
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
            draft.metrics[name], draft.homes[name] = _entries(draft, starter, [*first, *synonyms]), starter.sketch


def _entries(draft: Draft, starter: _Starter, synonyms: list[str]) -> Entries:
    statuses = [column.name for column in starter.sketch.open_columns() if says(_STATUS, column)]
    entries = {
        "sql": starter.sql,
        "description": statuses and Noted(f"Every row, whatever its {statuses[0]}.", "add `where` to count only some"),
        "time": _borrowed_time(draft, starter.sketch),
        "synonyms": synonyms,
        "unit": starter.unit,
        "source": "naming_semantic",
    }
    return {name: value for name, value in entries.items() if value}


def _sums(draft: Draft, sketch: Sketch) -> Iterator[_Starter]:
    if _LEVELS.search(joined(sketch.noun)):
        return
    noun = ("sales",) if sketch.noun == ("sale",) else sketch.noun
    for column in sorted(sketch.open_columns(), key=lambda column: says(_QUANTITY, column)):
        if _adds_up(column, sketch):
            said, commented = sketch.said(column.name), called(column)[1:]
            in_full = said if said.startswith(joined(sketch.noun)) else joined((*noun, said))
            spare = [word for word in (*commented, said) if _is_spare(draft, word)]
            is_vague = said in grammar() or bool(sketch.prefix)
            short = [said] if said in spare and (not is_vague or _is_unnamed(draft, sketch)) else []
            chinese = [word for word in spare if script_of(word) == "zh"]
            sql = f"SUM({draft.sql_name(sketch.table, column.name)})"
            yield _Starter(sketch, [*chinese, *short, in_full], sql, spare, _unit(column))


def _is_spare(draft: Draft, word: str) -> bool:
    """A metric takes its words from every question, so "revenue amount" would name two. Headers are worth that."""
    known = grammar().get(key(word))
    is_header = bool(draft.workspace.project.data_files)
    return known is None or (is_header and known.tags.keys() <= {"amount", "money", "count_suffix"})


def _mixes_units(column: Column, sketch: Sketch) -> bool:
    """Whether another column gives its currency or its unit, and that differs between rows."""
    is_quantity = says(_QUANTITY, column)
    for other in sketch.open_columns():
        unit = _UNIT.fullmatch(sketch.said(other.name)) if other.kind == "text" else None
        is_its_unit = unit and (unit[1] in spoken(column.name).split() if unit[1] else is_quantity)
        is_its_currency = not is_quantity and says(_CURRENCY, other)
        if (is_its_unit or is_its_currency) and len(set(map(str, sketch.values(other.name)))) > 1:
            return True
    return False


def _adds_up(column: Column, sketch: Sketch) -> bool:
    values = sketch.values(column.name)
    if column.kind not in NUMERIC or column.name in (*sketch.key, *sketch.foreign) or not values:
        return False
    if says(_NO_TOTAL, column) or "%" in column.name or _NO_TOTAL.search(aside(column.name).lower()):
        return False
    if not (says(_TOTAL, column) or (sketch.time and not sketch.label and says(_TOTAL_OF_EVENTS, column))):
        return False
    if not all(re.fullmatch(r"-?[\d.]+(e[-+]\d+)?", str(value)) for value in values):
        return False
    is_share = column.kind != "integer" and all(abs(float(value)) < 1 for value in values)
    return not is_share and not _is_repeated(column, sketch) and not _mixes_units(column, sketch)


def _is_repeated(column: Column, sketch: Sketch) -> bool:
    """An order's total that stands on each of its lines would be summed once for each."""
    if len(set(sketch.values(column.name))) == 1:
        return False
    for name in (name for name in sketch.cells if identified(name) or name in sketch.foreign):
        groups = defaultdict(list)
        for owner, value in zip(sketch.cells[name], sketch.cells[column.name], strict=True):
            groups[str(owner)].append(value)
        several = [values for values in groups.values() if len(values) > 1]
        if len(several) > 1 and all(len(set(values)) == 1 for values in several):
            return True
    return False


def _unit(column: Column) -> str | None:
    written = aside(column.name) or aside(column.description or "").removeprefix("单位").lstrip(":：")
    return _CURRENCIES.get(written) or (written if re.fullmatch(r"[A-Z]{3}|[万千亿]元|[分件个台]", written) else None)


def _counts(draft: Draft, sketch: Sketch) -> Iterator[_Starter]:
    noun, commented = joined(sketch.noun), thing(headline(sketch.table.description))
    ids = {identified(column.name): column.name for column in sketch.open_columns()}
    if len(sketch.foreign) > 1 and sketch.foreign >= set(sketch.key or sketch.table.columns):  # it links other tables
        return
    if len(sketch.key) == 1 and sketch.key[0] not in sketch.protected:
        sql = f"COUNT({draft.sql_name(sketch.table, sketch.key[0])})"
    elif not sketch.key and (repeated := [name for name in own_ids(sketch) if identified(name) == noun]):
        sql = f"COUNT(DISTINCT {draft.sql_name(sketch.table, repeated[0])})"
    else:
        sql = f"COUNT({draft.spelling.table(sketch.table)}.*)"
    noun = _RECORDS.get(noun, noun)
    if _is_unnamed(draft, sketch):
        noun = "记录" if any(script_of(name) == "zh" for name in sketch.table.columns) else "record"
    names = [_count_of(word) for word in (commented, noun) if word == noun or script_of(word) == "zh"]
    yield _Starter(sketch, names, sql)
    things = {joined(other.noun) for other in draft.sketches.values()}
    for counted in (word for word in _COUNTED if word in ids and word not in things):
        if ids[counted] not in sketch.foreign and ids[counted] not in sketch.key:
            sql = f"COUNT(DISTINCT {draft.sql_name(sketch.table, ids[counted])})"
            yield _Starter(sketch, [_count_of(counted)], sql)


def _is_unnamed(draft: Draft, sketch: Sketch) -> bool:
    """A lone file, such as export_2025.csv, whose name does not say what its rows are."""
    is_lone_file = len(draft.sketches) == 1 and sketch.name in draft.workspace.project.data_files
    says_what = len(sketch.noun) == 1 and (sketch.noun[0] != spoken(sketch.name) or sketch.noun[0] in _COUNTED)
    return is_lone_file and not says_what and not any(map(identified, sketch.key))


def _count_of(noun: str) -> str:
    return f"{noun}数" if script_of(noun) == "zh" else f"{spoken(noun)} count"


def _borrowed_time(draft: Draft, sketch: Sketch) -> str | None:
    """The lines of an order happen when the order does."""
    name = spoken(sketch.table.info.name)
    is_part = sketch.noun[-1] in ("item", "line", "detail") or name.endswith("明细")
    parents = [link.one for link in draft.links if link.many is sketch and link.one.time and is_part]
    wholes = [parent for parent in parents if joined(parent.noun) in name and parent.name not in draft.withheld]
    return f"{wholes[0].name}.{wholes[0].time}" if len(wholes) == 1 and not sketch.time else None
