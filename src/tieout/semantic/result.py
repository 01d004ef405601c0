"""A result, together with what its columns mean. Reports are written from these."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import AliasChoices, BaseModel, Field

from tieout.language.periods import DAY, Period
from tieout.project import Evidence
from tieout.semantic.query import Aspect, MetricQuery, RowQuery
from tieout.store import Result


class ResultColumn(BaseModel, frozen=True):
    """What one column of a result holds.

    With `share_of`, `value` is the part and `whole` is what it is a share of. `plain` is a column of free SQL or of a
    record, about which nothing is known but its kind.
    """

    name: str
    role: Aspect | Literal["whole", "group", "key", "period", "plain"]
    metric: str | None = None
    additive: bool = True
    """False for a metric whose parts do not add up to its whole, such as an average."""
    column: str | None = None
    """The `table.column` whose stored values it shows."""


class ResultMetadata(BaseModel, frozen=True):
    """Stored with its result, so that a query id is all that a later step needs."""

    columns: tuple[ResultColumn, ...] = Field(validation_alias=AliasChoices("columns", "headings"))
    evidence: tuple[Evidence, ...]
    """The metrics, segments and joins that it rests on. The result itself names the rules."""
    query: MetricQuery | RowQuery | None = None
    """As it ran: names in their own spelling, and the period cut to today. None for free SQL."""
    dated_by: tuple[str, ...] = ()
    """The columns that the period or the grain goes by, where a table has other dates too."""
    compared: Period | None = None
    """The days that `previous` was measured over."""
    unfinished: bool = False
    """The period, or its last part under a grain, has not ended."""
    empty_ends: tuple[Period, ...] = ()
    """The days at the start and the end of the period that have no rows, being long runs of periods with no data."""
    null_group_left_out: bool = False
    """A ranking left out the rows that have no value to be grouped by, and there were some."""
    tied_at_limit: bool = False
    """A row that the limit cut off ties with the last one shown."""
    empty_ranked_last: bool = False
    """A ranking from the bottom has groups or periods with no value, having no rows. They rank last, not first."""
    lookalikes: tuple[str, ...] = ()
    """Columns of free SQL that are named like a metric, and computed some other way."""

    def with_rows_from(self, first: str, last: str) -> Self:
        """The meaning, once the labels of the first and the last period with a row are known."""
        if not (isinstance(self.query, MetricQuery) and self.query.grain and self.query.period):
            return self
        asked, grain = self.query.period, self.query.grain
        start, end = Period.from_label(first, grain).first, Period.from_label(last, grain).last
        before = [Period(start=asked.start, end=start - DAY)] if asked.start and asked.start < start else []
        after = [Period(start=end + DAY, end=asked.end)] if asked.end and end < asked.end else []
        return self.model_copy(update={"empty_ends": (*before, *after), "unfinished": self.unfinished and not after})


@dataclass(frozen=True)
class AnnotatedResult:
    result: Result
    metadata: ResultMetadata
