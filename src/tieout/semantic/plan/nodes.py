"""The steps that a plan is made of. They say what to compute; `render` says how to write it in SQL.

Scan, join and filter nodes give a table's rows. The others give named columns: keys, which tell rows apart, and values.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import dataclass_transform

from sqlglot import exp

from tieout.catalog import Column, Table
from tieout.language.periods import Calendar, Grain, Period, first_day, label
from tieout.semantic.model.aggregates import Aggregate
from tieout.semantic.model.filters import ColumnFilter
from tieout.semantic.model.join_graph import JoinPath
from tieout.semantic.model.metric import Metric
from tieout.semantic.query import Comparison

# Expressions over a table's rows


@dataclass(frozen=True)
class ColumnRef:
    """A column, reached from the scanned table. Two paths to one table are two copies of it."""

    column: Column
    path: JoinPath = ()
    weekday_of: Column | None = None
    """The time, if the column is the day of the week."""


@dataclass(frozen=True)
class DefinitionSql:
    """SQL from the project file, with the path to each table that it reads."""

    tree: exp.Expr
    paths: tuple[tuple[str, JoinPath], ...]


@dataclass(frozen=True)
class Matches:
    ref: ColumnRef
    filter: ColumnFilter


@dataclass(frozen=True)
class InPeriod:
    ref: ColumnRef
    period: Period


@dataclass(frozen=True)
class IsRealDate:
    """Not a placeholder such as 0000-00-00, an empty string or -infinity, which sort before every date."""

    ref: ColumnRef


@dataclass(frozen=True)
class AnyOf:
    options: tuple[tuple["RowCondition", ...], ...]


@dataclass(frozen=True)
class NotAll:
    """Also true where the conditions are unknown, unlike SQL's NOT."""

    conditions: tuple["RowCondition", ...]


@dataclass(frozen=True)
class ValueKey:
    ref: ColumnRef
    groups: Mapping[str, tuple[str, ...]]
    """Values that share a row, by the name of their group."""


@dataclass(frozen=True)
class PeriodKey:
    """The label of the period that a time falls in. The rows are known to lie within `period`."""

    ref: ColumnRef
    grain: Grain
    period: Period
    calendar: Calendar


@dataclass(frozen=True)
class AggregateCall:
    call: DefinitionSql
    conditions: tuple["RowCondition", ...]


RowCondition = DefinitionSql | Matches | InPeriod | IsRealDate | AnyOf | NotAll
GroupKey = ValueKey | PeriodKey | str
"""A string is a constant."""


@dataclass_transform(frozen_default=True, eq_default=False)
class PlanNode:
    """Subclasses are frozen dataclasses."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False)(cls)

    def walk(self) -> Iterator["PlanNode"]:
        """Its inputs at any depth, then itself."""
        for value in vars(self).values():
            for child in value if isinstance(value, tuple) else (value,):
                if isinstance(child, PlanNode):
                    yield from child.walk()
        yield self


# Rows


class ScanNode(PlanNode):
    table: Table


class JoinNode(PlanNode):
    """Makes the last join of a many-to-one path. No row is lost or repeated."""

    input: PlanNode
    path: JoinPath


class FilterNode(PlanNode):
    input: PlanNode
    conditions: tuple[RowCondition, ...]


class SelectNode(PlanNode):
    """Columns of the rows as they are stored."""

    input: PlanNode
    columns: Mapping[str, ColumnRef]


class AggregateNode(PlanNode):
    input: PlanNode
    keys: Mapping[str, GroupKey]
    calls: Mapping[str, AggregateCall]


class FirstSeenNode(PlanNode):
    """Counts the values of a distinct count that are new in each period. Summed, they give its running total."""

    input: PlanNode
    keys: Mapping[str, GroupKey]
    name: str
    count: DefinitionSql


class DateRangeNode(PlanNode):
    """`first_day` and `last_day` of the rows."""

    input: PlanNode
    day: PeriodKey


# Combining aggregates


class CalendarNode(PlanNode):
    """A row for each period. Periods are given by their `position`."""

    name: str
    grain: Grain
    periods: range
    counterparts: tuple[int, ...]
    """For each period, the one that it is compared with."""
    calendar: Calendar

    def label(self, position: int) -> str:
        return label(first_day(position, self.grain, self.calendar), self.grain, self.calendar)


class AlignNode(PlanNode):
    """Moves each earlier period's values to the row of the period that is compared with it."""

    input: PlanNode
    calendar: CalendarNode


class StackNode(PlanNode):
    """The rows of all inputs, which have the same keys. A column that an input lacks is NULL."""

    inputs: tuple[PlanNode, ...]
    columns: Mapping[str, Aggregate]


class FillGapsNode(PlanNode):
    """Adds an empty row for every period, in every group."""

    input: StackNode
    calendar: CalendarNode
    groups: tuple[str, ...]


class TrimEndsNode(PlanNode):
    """Drops the empty periods at the start and the end, where there are at least `run` of them."""

    input: PlanNode
    calendar: CalendarNode
    run: int


class CombineNode(PlanNode):
    """Merges stacked rows that have equal keys. Unlike a join, stacking and merging cannot count a row twice, matches
    NULL groups with each other, and keeps a group that only one input has."""

    input: PlanNode
    columns: Mapping[str, Aggregate]


class MetricsNode(PlanNode):
    """Replaces aggregates with metrics. Each has the column that holds each of its aggregates."""

    input: PlanNode
    values: Mapping[str, tuple[Metric, Mapping[Aggregate, str]]]


# Calculations


class ShareNode(PlanNode):
    input: PlanNode
    name: str
    part: str
    whole: str | PlanNode | None
    """A column, or an aggregate of its own with the keys `within`. None for the sum of the parts."""
    within: tuple[str, ...]
    null_is_zero: bool


class RunningTotalNode(PlanNode):
    input: PlanNode
    name: str
    of: str
    period: str


@dataclass(frozen=True)
class ComparedColumns:
    value: str
    previous: str
    change: str
    growth: str
    null_is_zero: bool


class CompareNode(PlanNode):
    input: PlanNode
    metrics: tuple[ComparedColumns, ...]


# Choosing and ordering rows


class FlagNode(PlanNode):
    """Adds a column that is 1 if, in any row, one of the columns is NULL (or is not)."""

    input: PlanNode
    name: str
    columns: tuple[str, ...]
    is_null: bool


class EndPeriodsNode(PlanNode):
    """Adds the first and the last period that has a row."""

    input: PlanNode
    period: str
    first: str
    last: str


@dataclass(frozen=True)
class ValueTest:
    column: str
    op: Comparison
    value: float
    null_is_zero: bool


class ThresholdNode(PlanNode):
    input: PlanNode
    tests: tuple[ValueTest, ...]
    not_null: tuple[str, ...]


@dataclass(frozen=True)
class SortKey:
    column: str
    descending: bool = False


class SortNode(PlanNode):
    input: PlanNode
    order: tuple[SortKey, ...]


class LimitNode(PlanNode):
    input: PlanNode
    limit: int


class RankNode(PlanNode):
    """Keeps the first rows in an order, overall or `within` each period, and sorts them."""

    input: PlanNode
    order: tuple[SortKey, ...]
    within: tuple[str, ...]
    limit: int
    skip: int
    tied: str
    """Names a column that is 1 in a row that ties with one that is not kept."""
