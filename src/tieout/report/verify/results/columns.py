"""What each column of a result is: a dimension that names rows, or a measure."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from operator import or_
from typing import Literal

from tieout.catalog import Column
from tieout.project.kinds import NUMERIC
from tieout.report.table import ReportColumn, ReportTable
from tieout.report.verify.results.statement import Output, Statement
from tieout.report.verify.scope import ANY_YEAR, Label, Moment
from tieout.report.verify.words import Cue
from tieout.report.verify.words.glossary import Glossary
from tieout.report.verify.words.lexicon import Sense, Strength, fold, spoken
from tieout.report.verify.words.patterns import stored_moment
from tieout.report.verify.words.tokens import Token, any_has, tokens_of

Rows = tuple[int, ...]
Totals = dict[Rows, Decimal]

BLANK = ""
ASPECT_CUES: tuple[Cue, ...] = (
    "previous", "year_ago", "recent", "current", "periodic", "growth", "share", "running", "total",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Dimension:
    name: str
    key: str
    """The same for the columns of other results that show the same values."""
    things: frozenset[str]
    values: list[str]
    rows: dict[str, list[int]]
    moments: list[Moment | None] | None
    numbers: list[Decimal | None]
    """Its values, if they are quantities."""

    def name_of(self, row: int) -> Moment | Label:
        return (self.moments and self.moments[row]) or Label(frozenset({self.values[row]}), self.key)


@dataclass(frozen=True, eq=False)
class Measure:
    name: str
    family: str
    """Shared by the aspects of one quantity: its value, its previous value, its growth."""
    role: str
    sense: Sense
    values: list[Decimal | None]
    money: bool | None
    additive: bool
    percent_scale: Decimal | None
    """What makes a fraction of a value, if the values are rates."""
    whole: bool = False
    statistic: Literal["sum", "mean", "median"] | None = None
    lookalike: bool = False
    moment: Moment | None = None
    labels: tuple[Label, ...] = ()
    """Like `moment`, from the name of a column that holds one slice: `online_sales`, `sales_2025`."""

    def totals(self, groups: Iterable[Rows]) -> Totals:
        """Of the groups that hold a value."""
        held = {group: [value for row in group if (value := self.values[row]) is not None] for group in groups}
        return {group: sum(values, Decimal()) for group, values in held.items() if values}


class ColumnReader:
    def __init__(self, statement: Statement, glossary: Glossary) -> None:
        self._statement, self._glossary, self._catalog = statement, glossary, glossary.catalog

    def read(self, sheet: ReportTable) -> list[Dimension | Measure]:
        """A number names its rows if nothing else does and they are grouped by it, as counts by stars are."""
        keys = () if sheet.labels else self._statement.grouped
        return [self._column(field, is_key=field.name in keys) for field in sheet.columns]

    def _column(self, field: ReportColumn, *, is_key: bool) -> Dimension | Measure:
        tokens = tokens_of(spoken(field.metadata.name).upper(), self._glossary.lexicon)  # the `may` of may_sales is May
        if is_key or not field.is_measure:
            return self._dimension(field, tokens)
        return (self._plain_measure if field.metadata.role == "plain" else self._metric_measure)(field, tokens)

    def _dimension(self, field: ReportColumn, tokens: list[Token]) -> Dimension:
        heading = field.metadata
        values = [BLANK if cell is None else " ".join(fold(str(cell)).split()) for cell in field.values]
        rows = defaultdict(list)
        for row, value in enumerate(values):
            rows[value].append(row)
        sources = [column for column in self._sources(heading.name) if heading.column in (None, column.ref)]
        things = {f"output:{heading.name}", *(thing for token in tokens for thing in token.sense.things)}
        for column in sources:
            table = self._catalog.tables[column.table]
            names_rows = column is table.label or (column.name,) in table.unique_keys
            things |= {f"column:{column.ref}", *[f"table:{table.name}"] * names_rows}
        key = heading.column or (sources[0].ref if len(sources) == 1 else fold(heading.name))
        is_id = field.is_identifier and not field.is_calendar
        moments = None if is_id else _moments(values, by_month=bool(re.search("month|月", fold(heading.name))))
        return Dimension(
            field.name, key, frozenset(things), values, dict(rows), moments, field.numbers if field.is_measure else []
        )

    def _metric_measure(self, field: ReportColumn, tokens: list[Token]) -> Measure:
        name, role, metric = field.name, field.metadata.role, field.metadata.metric or field.name
        sense = self._glossary.metrics.get(metric, Sense()) | _own_sense(name, tokens)
        scale = Decimal(1) if field.format.fractional else None
        additive, is_sum = role == "share" or field.adds_up, role == "value" and field.adds_up
        return Measure(
            name, metric, role, sense, field.numbers, sense.money, additive, scale, statistic="sum" if is_sum else None
        )

    def _plain_measure(self, field: ReportColumn, tokens: list[Token]) -> Measure:
        name, values, whole = field.name, field.numbers, field.kind == "integer"
        output = self._statement.outputs.get(name, Output())
        head = _head_sense(tokens)
        # COUNT(*) AS refunds holds no money, whatever the word means elsewhere.
        sense = (Sense() if output.counts and head.money else head) | _own_sense(name, tokens)
        sources = () if output.counts else self._sources(name)
        sense |= Sense(things=frozenset(f"column:{column.ref}" for column in sources if column.kind in NUMERIC))
        units = {self._catalog.project.metrics[metric].unit for metric in sense.metrics}
        named_rate = any_has(tokens, "rate") or "percent" in units
        role = _role(tokens, is_rate=named_rate or not output.additive, whole=whole)
        scale = None
        if named_rate or role in ("share", "growth"):
            beyond_one = any(value and abs(value) > 1 for value in values)
            stored_so = beyond_one and role != "growth" and output.additive
            scale = Decimal("0.01") if output.in_hundredths or stored_so else Decimal(1)
        averaged = any_has(tokens, "mean", "median", "per") or "price" in sense.concepts
        rest = (token.text for token in tokens if not (token.has(*ASPECT_CUES, "rate") or token.name or _year(token)))
        moments = [token.name for token in tokens if isinstance(token.name, Moment)]
        moments += [Moment.months(year, 1, 12) for token in tokens if (year := _year(token))]
        return Measure(
            name,
            family=sense.metrics[0] if sense.metrics and not (averaged or named_rate) else " ".join(rest),
            role=role,
            sense=sense,
            values=values,
            money=False if output.counts else sense.money,
            additive=role == "share" or (output.additive and not averaged and not scale and role != "running_total"),
            percent_scale=scale,
            whole=whole,
            statistic="median" if any_has(tokens, "median") else "mean" if averaged else output.statistic,
            lookalike=field.lookalike,
            moment=next(iter(moments), None),
            labels=tuple(token.name for token in tokens if isinstance(token.name, Label)),
        )

    def _sources(self, name: str) -> list[Column]:
        read = self._statement.outputs.get(name, Output(frozenset({name}))).sources
        tables = (table for table in self._catalog.tables.values() if table.info.name in self._statement.tables)
        return [table.columns[column] for table in tables for column in sorted(read) if column in table.columns]


def _own_sense(name: str, tokens: list[Token]) -> Sense:
    cues = frozenset(cue for token in tokens for cue in token.sense.cues if cue in ASPECT_CUES)
    return Sense(cues, frozenset({f"output:{name}"}), strength=Strength.NAME)


def _head_sense(tokens: list[Token]) -> Sense:
    """What a name's last noun measures: `order_amount` is money, and `sales_count` is not."""
    end = next((index for index, token in enumerate(tokens) if token.has("per")), len(tokens))
    terms = [token.sense for token in tokens[:end] if token.sense.strength > Strength.HINT]
    agreeing = (Sense(things=term.things, concepts=term.concepts) for term in terms if term.money == terms[-1].money)
    return reduce(or_, agreeing, Sense())


def _role(tokens: list[Token], *, is_rate: bool, whole: bool) -> str:
    if any_has(tokens, "growth", "periodic", "gap", "rise"):
        as_rate = is_rate or (any_has(tokens, "growth", "periodic") and not any_has(tokens, "gap") and not whole)
        return "growth" if as_rate else "change"
    if any_has(tokens, "share") and not whole:
        return "share"
    if any_has(tokens, "running"):
        return "running_total"
    return "previous" if any_has(tokens, "previous", "year_ago", "recent", "last") else "value"


def _year(token: Token) -> int | None:
    match = re.fullmatch(r"[a-z]*((?:19|20)\d\d)", token.text)
    return int(match[1]) if match and not token.name else None


def _moments(values: list[str], *, by_month: bool) -> list[Moment | None] | None:
    """The period of each row, if every value is one."""
    found: dict[str, Moment] = {}
    for value in dict.fromkeys(values):
        if by_month and re.fullmatch(r"0?[1-9]|1[0-2]", value):
            found[value] = Moment.months(ANY_YEAR, int(value), int(value))
        elif value and (moment := stored_moment(value)):
            found[value] = moment
        elif value:
            return None
    # Databases label a month by its first day.
    if len(found) > 1 and all(moment.is_day and moment.first[2] == 1 for moment in found.values()):
        found = {value: Moment.months(day.year, day.first[1], day.first[1]) for value, day in found.items()}
    return [found.get(value) for value in values] if found else None
