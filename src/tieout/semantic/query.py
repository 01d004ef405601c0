"""What can be asked without SQL. The reader and the model both produce these; they are also a tool's schema."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from tieout.language.periods import Grain, Period

Aspect = Literal["value", "previous", "change", "growth", "share", "running_total"]
Comparison = Literal["<", "<=", "=", ">=", ">"]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Filter(Part):
    """`not_in` keeps the rows that have no value, so that a filter and its opposite add up to the whole.

    Named groups of values that `in` lists side by side are a row each, when its column is in `group_by`.
    """

    column: str
    op: Literal["in", "not_in", "<", "<=", ">=", ">", "is_null", "not_null"] = "in"
    values: tuple[str | int | float | bool, ...] = ()


class Threshold(Part):
    metric: str
    op: Comparison
    value: float
    of: Aspect = "value"


class Order(Part):
    metric: str
    of: Aspect = "value"
    descending: bool = True
    place: int | None = Field(None, gt=1, lt=2**31, description="keep only this row: 2 for the second")


class MetricQuery(Part):
    metrics: tuple[str, ...] = Field(min_length=1)
    group_by: tuple[str, ...] = Field((), description="table.column, or a table for one row per record")
    grain: Grain | None = None
    period: Period | None = Field(None, description="an end past today is cut to today")
    filters: tuple[Filter, ...] = ()
    segments: tuple[str, ...] = ()
    without_segments: tuple[str, ...] = ()
    compare: Literal["previous", "year_ago"] | Period | None = None
    share: bool = Field(False, description="each row's share of all rows")
    share_of: tuple[Filter, ...] = Field((), description="the part whose share of each row is wanted")
    running_total: bool = False
    having: tuple[Threshold, ...] = ()
    order: Order | None = None
    limit: int | None = Field(None, gt=0, description="with both group_by and a grain, for each period")


class RowQuery(Part):
    """One record, by its primary key."""

    table: str
    key: str | int
