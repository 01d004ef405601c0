"""When a query is about: its days, the days that it is compared with, and the periods that it has a row for."""

from dataclasses import dataclass
from datetime import date

from tieout.errors import Refusal
from tieout.language.periods import Period, first_day
from tieout.semantic.periods import check_period, compared_spans, counterpart
from tieout.semantic.query import MetricQuery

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


def read_timeline(query: MetricQuery, today: date, extent: Period | None) -> Timeline:
    """`extent` is the first and the last day with data, where the query needs that and there is any."""
    grain, compare, asked = query.grain, query.compare, query.period or Period()
    check_period(asked, today)
    if compare and not asked.start and (not grain or isinstance(compare, Period)):
        hint = "Give a period with a start, or a grain such as month."
        raise Refusal("period_required", "There is no period to compare.", hint)
    if not query.period and not grain:
        return Timeline(asked)

    # With no period, rows that are dated in the future count like any others.
    cut = today if query.period or not extent else max(today, extent.last)
    span = _span(query, today, extent)
    current, earlier = span.until(cut), None
    if compare:
        current, earlier = compared_spans(span, compare, grain, cut)
    periods = current.positions(grain) if grain else range(0)
    counterparts: tuple[int, ...] = ()
    if grain and compare and earlier:
        counterparts = tuple(counterpart(first_day(n, grain), current, earlier, compare, grain) for n in periods)
    return Timeline(
        period=Period(start=asked.start, end=current.end) if query.period else asked,
        compared=earlier,
        unfinished=span.last >= today or (earlier is not None and earlier.last >= today),
        periods=periods,
        counterparts=counterparts,
    )


def _span(query: MetricQuery, today: date, extent: Period | None) -> Period:
    """The days that are asked about, before they are cut to today."""
    asked = query.period or Period()
    end = asked.end or today
    last = min(end, today)
    known = Period(start=asked.start, end=last) if asked.start else extent or Period(start=last, end=last)
    if query.grain and (known.days - 1 > MAX_DAYS or known.last.year == date.max.year):
        raise Refusal(
            "too_many_periods",
            f"The rows would run from {known.start} to {known.end}, and a grain is limited to {MAX_DAYS:,} days.",
            "Give a shorter period.",
        )
    if asked.start or not query.grain:
        return Period(start=known.start, end=end)
    whole = known.widened(query.grain)
    return Period(start=whole.start, end=end) if query.period else whole
