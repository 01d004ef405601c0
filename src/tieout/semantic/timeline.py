"""When a query is about: its days, the days that it is compared with, and the periods that it has a row for."""

from dataclasses import dataclass
from datetime import date

from tieout.errors import Refusal
from tieout.semantic.periods import (
    Span,
    check_period,
    compared_spans,
    counterpart,
    first_day,
    position,
    whole_periods,
)
from tieout.semantic.query import MetricQuery, Period

MAX_DAYS = 40_000
"""More than a century. Data that spans more has a placeholder, such as 9999-12-31, among its dates."""


@dataclass(frozen=True)
class Timeline:
    period: Period
    """Cut to today. An open side bounds nothing."""
    compared: Period | None = None
    unfinished: bool = False
    periods: range = range(0)
    """Under a grain, the position of each row's period."""
    counterparts: tuple[int, ...] = ()
    """For each of those, the position of the period that it is compared with."""


def needs_extent(query: MetricQuery) -> bool:
    """Whether the rows begin at the first period with data, which only the data can tell."""
    return query.grain is not None and (query.period is None or query.period.start is None)


def read_timeline(query: MetricQuery, today: date, extent: Span | None) -> Timeline:
    """`extent` is the first and the last day with data, where the query needs that and there is any."""
    grain, compare, asked = query.grain, query.compare, query.period or Period()
    check_period(asked, today)
    if compare and not asked.start and (not grain or isinstance(compare, Period)):
        hint = "Give a period with a start, or a grain such as month."
        raise Refusal("period_required", "There is no period to compare.", hint)
    if not query.period and not grain:
        return Timeline(asked)

    # With no period, rows that are dated in the future count like any others.
    cut = today if query.period or not extent else max(today, extent.end)
    span = _span(query, today, extent)
    current, earlier = Span(span.start, min(span.end, cut)), None
    if compare:
        current, earlier = compared_spans(span, compare, grain, cut)
    periods = range(position(current.start, grain), position(current.end, grain) + 1) if grain else range(0)
    counterparts: tuple[int, ...] = ()
    if grain and compare and earlier:
        counterparts = tuple(counterpart(first_day(n, grain), current, earlier, compare, grain) for n in periods)
    return Timeline(
        period=Period(start=asked.start, end=current.end) if query.period else asked,
        compared=earlier.period if earlier else None,
        unfinished=span.end >= today or (earlier is not None and earlier.end >= today),
        periods=periods,
        counterparts=counterparts,
    )


def _span(query: MetricQuery, today: date, extent: Span | None) -> Span:
    """The days that are asked about, before they are cut to today."""
    asked = query.period or Period()
    end = asked.end or today
    last = min(end, today)
    known = Span(asked.start, last) if asked.start else extent or Span(last, last)
    if query.grain and ((known.end - known.start).days > MAX_DAYS or known.end.year == date.max.year):
        raise Refusal(
            "too_many_periods",
            f"The rows would run from {known.start} to {known.end}, and a grain is limited to {MAX_DAYS:,} days.",
            "Give a shorter period.",
        )
    if asked.start or not query.grain:
        return Span(known.start, end)
    whole = whole_periods(known, query.grain)
    return Span(whole.start, end) if query.period else whole
