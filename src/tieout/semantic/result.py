"""A result, together with what its columns mean. Reports are written from these."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Literal, Self

from pydantic import AliasChoices, BaseModel, Field

from tieout.catalog import Column
from tieout.language.periods import DAY, STANDARD, Calendar, Period
from tieout.project import Evidence
from tieout.semantic.model.aggregates import Aggregate
from tieout.semantic.query import Figure, MetricQuery, Query
from tieout.store import Result


class RowSelection(BaseModel, frozen=True):
    """The rows that the conditions of free SQL keep, as far as their literals tell."""

    values: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each `table.column` that is filtered to a list of values, with those values."""
    period: Period | None = None
    has_other_dates: bool = False
    """It has conditions on time that do not come to one known period."""

    @classmethod
    def agreed(cls, selections: Collection[Self]) -> Self:
        """Of several sets of conditions, which have a period only if none gives another."""
        periods = {each.period for each in selections if each.period}
        unclear = len(periods) > 1 or any(each.has_other_dates for each in selections)
        values = tuple(sorted({value for each in selections for value in each.values}))
        return cls(values=values, period=periods.pop() if periods and not unclear else None, has_other_dates=unclear)


class ColumnDerivation(BaseModel, frozen=True):
    """How a column of free SQL is computed."""

    aggregate: str | None = None
    """The function that aggregates it, if there is just one: `sum`, `count`, `avg` and so on."""
    sources: tuple[str, ...] = ()
    """Each `table.column` whose values go into it."""
    is_group_key: bool = False
    currency: str | None = None
    """If it is an amount of money."""
    selection: RowSelection = RowSelection()
    """What its own CASE or FILTER keeps."""
    is_constant: bool = False
    """It reads no stored data, as `SELECT 123` does not."""
    typed_values: tuple[Decimal, ...] = ()
    """Numbers in the SQL that it can return unchanged. A cell that equals one of them is not from the data."""


class SqlOutline(BaseModel, frozen=True):
    """What free SQL does to its rows."""

    selection: RowSelection = RowSelection()
    compared_numbers: tuple[Decimal, ...] = ()
    """The numbers in its conditions."""
    order: tuple[int, bool] | None = None
    """The position of the column that it sorts by first, and whether it sorts downward."""
    limits: tuple[int, ...] = ()
    """Its own LIMIT, and those of the subqueries in FROM."""
    skips_rows: bool = False
    """It has an OFFSET, or a limit that is no plain number."""
    outer_joined: tuple[str, ...] = ()
    """The tables that it reads, if it has an outer join."""


class ResultColumn(BaseModel, frozen=True):
    """What one column of a result holds.

    With `share_of`, `value` is the part and `whole` is what it is a share of. `plain` is a column of free SQL or of a
    record, about which nothing is known but its kind. `age` is how many periods after its start a cohort is measured.
    """

    name: str
    role: Figure | Literal["group", "key", "period", "age", "plain"]
    metric: str | None = None
    additive: bool = True
    """False where its rows do not add up to a whole: an average, a distinct count, or a balance at several dates."""
    additive_by_group: bool = False
    """Though it is not `additive`, the rows of any one period add up, as a balance's do."""
    at_date: bool = False
    """It is a balance or a window, or is made only of those. With no period it is the latest, and not for all time."""
    measured: Period | None = None
    """The days that a balance or a window was read on. Under a grain, those of the last period that has a value."""
    column: str | None = None
    """The `table.column` whose stored values it shows."""
    derivation: ColumnDerivation = ColumnDerivation()


class MissingLookup(BaseModel, frozen=True):
    """A metric left out rows because a number that it needs, such as an exchange rate, is missing for them."""

    metric: str
    table: str
    """The table of the rows that were left out."""
    column: str
    """The `table.column` that has no value for them."""
    is_certain: bool = True
    """False where it could not be checked whether there are such rows."""

    @classmethod
    def of(cls, aggregate: Aggregate, column: Column, *, is_certain: bool = True) -> Self:
        return cls(metric=aggregate.metric, table=aggregate.source.table, column=column.ref, is_certain=is_certain)


class SplitNote(BaseModel, frozen=True):
    """A metric's rows are kept apart by a `table.column`, and have no total."""

    metric: str
    column: str
    question: str | None = None
    """The open question that this waits for, or whose answer leaves some of these values out of totals."""


class ResultMetadata(BaseModel, frozen=True):
    """Stored with its result, so that a query id is all that a later step needs."""

    columns: tuple[ResultColumn, ...] = Field(validation_alias=AliasChoices("columns", "headings"))
    evidence: tuple[Evidence, ...]
    """The metrics, segments and joins that it rests on. The result itself names the rules."""
    query: Query | None = None
    """As it ran: names in their own spelling, and the days that it read. None for free SQL."""
    dated_by: tuple[str, ...] = ()
    """The columns that the period or the grain goes by, where a table has other dates too."""
    compared: Period | None = None
    """The days that `previous` was measured over."""
    year_ago: Period | None = None
    """Those of the second comparison."""
    unfinished: bool = False
    """The period, or its last part under a grain, has not ended, or its data is not all there."""
    calendar: Calendar = STANDARD
    """The one that its periods are labelled in."""
    as_of: date | None = None
    """The last day with data, up to today, if the period is unfinished or the data is behind."""
    is_behind: bool = False
    """The data ends on `as_of`, before the period does and before today."""
    partial_day: date | None = None
    """A day that seems to be loaded only in part."""
    today_so_far: bool = False
    """Today's rows so far are compared with those of another day: all of them, or those before `time_of_day`."""
    time_of_day: time | None = None
    today_left_out: bool = False
    reaches_ahead: bool = False
    """The period takes in rows that are dated after today."""
    empty_ends: tuple[Period, ...] = ()
    """Long runs of periods with no data at the start and the end, which the result has no rows for."""
    null_group_left_out: bool = False
    """A ranking left out a NULL group."""
    tied_at_limit: bool = False
    """A row that the limit cut off ties with the last one shown."""
    empty_ranked_last: bool = False
    """A ranking from the bottom has groups or periods with no rows, and so no value. They rank last, not first."""
    still_converting: bool = False
    """Some of a conversion's rows have time left to convert, so the rate may still rise."""
    missing_lookups: tuple[MissingLookup, ...] = ()
    splits: tuple[SplitNote, ...] = ()
    answers: tuple[str, ...] = ()
    """The open questions whose answers left rows out by their status."""
    lookalikes: tuple[str, ...] = ()
    """Columns of free SQL that are named like a metric, and computed some other way."""
    outline: SqlOutline | None = Field(default=None, exclude=True)
    """Of free SQL. It is stored as a part of `SqlMetadata`."""

    def adds_up(self, column: ResultColumn) -> bool:
        """Whether the sum of the column's rows means anything."""
        return column.additive and (not isinstance(self.query, MetricQuery) or self.query.is_summable(column.role))

    def with_rows_from(self, first: str, last: str) -> Self:
        """With `empty_ends`, given the labels of the first and the last period that has a row."""
        if not (isinstance(self.query, MetricQuery) and self.query.grain and self.query.period):
            return self
        asked, grain = self.query.period, self.query.grain
        start, end = (
            Period.from_label(first, grain, self.calendar).first,
            Period.from_label(last, grain, self.calendar).last,
        )
        before = [Period(start=asked.start, end=start - DAY)] if asked.start and asked.start < start else []
        due = min(asked.last, self.as_of or date.max)
        after = [Period(start=end + DAY, end=due)] if asked.end and end < due else []
        return self.model_copy(update={"empty_ends": (*before, *after), "unfinished": self.unfinished and not after})


@dataclass(frozen=True)
class AnnotatedResult:
    result: Result
    metadata: ResultMetadata
