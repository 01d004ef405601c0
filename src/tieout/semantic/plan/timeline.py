"""A query's dates: its own days, the days that it is compared with, and the periods that it has a row for."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.language.periods import DAYS_IN, MONTHS_IN, Grain, Period, ends_month, first_day, month_end, position, shift
from tieout.semantic.query import EARLIEST, MetricQuery
from tieout.semantic.refusals import MetricRefusal

MAX_DAYS = 40_000
"""More than a century. Data that spans more has a mistaken date in it."""

Relative = Literal["previous", "year_ago"]


@dataclass(frozen=True)
class Timeline:
    period: Period
    """Cut to today."""
    compared: Period | None = None
    unfinished: bool = False
    periods: range = range(0)
    """Under a grain, the position of each row's period."""
    counterparts: tuple[int, ...] = ()
    """For each of those, the position of the period that it is compared with."""


def needs_date_range(query: MetricQuery) -> bool:
    """Whether the rows begin at the first period with data, which has to be looked up."""
    return query.grain is not None and (query.period is None or query.period.start is None)


def read_timeline(query: MetricQuery, today: date, with_data: Period | None = None) -> Timeline:
    """`with_data` is the range of days that have data, if the query needs that and there are any."""
    grain, compare, asked = query.grain, query.compare, query.period or Period()
    _check_period(asked, today)
    if compare and not asked.start and (not grain or isinstance(compare, Period)):
        raise MetricRefusal("period_required.none", "Give a period with a start, or a grain such as month.")
    if not query.period and not grain:
        return Timeline(asked)

    # With no period, rows that are dated in the future count like any others.
    last_day = today if query.period or not with_data else max(today, with_data.last)
    days = _asked_days(query, today, with_data)
    current, earlier = days.until(last_day), None
    if isinstance(compare, Period):
        current, earlier = _same_parts(days, compare, grain, last_day)
    elif compare:
        earlier = _earlier(days, current, compare, grain)
        _check_period(earlier, last_day)
    periods, counterparts = current.positions(grain) if grain else range(0), list[int]()
    if grain == "day" and compare == "year_ago":  # leap days make the distance vary
        counterparts = [position(shift(first_day(n, grain), "year", -1), grain) for n in periods]
    elif grain and earlier:
        counterparts = [n - periods[0] + position(earlier.first, grain) for n in periods]
    return Timeline(
        period=Period(start=asked.start, end=current.end) if query.period else asked,
        compared=earlier,
        unfinished=days.last >= today or (earlier is not None and earlier.last >= today),
        periods=periods,
        counterparts=tuple(counterparts),
    )


def _check_period(period: Period, today: date) -> None:
    if period.first > period.last:
        raise MetricRefusal("invalid_query.reversed_period", "Swap the two.", start=period.first, end=period.last)
    if period.first > today:
        raise MetricRefusal("future_period", "Ask about the past.", start=period.first, today=today)
    if (day := period.start or period.last) < EARLIEST:
        raise MetricRefusal("invalid_query.too_early", "Write the year in full.", day=day, year=EARLIEST.year)


def _asked_days(query: MetricQuery, today: date, with_data: Period | None) -> Period:
    """With both sides closed, before they are cut to today."""
    asked = query.period or Period()
    end = asked.end or today
    last = min(end, today)
    known = with_data if with_data and not asked.start else Period(start=asked.start or last, end=last)
    if query.grain and (known.days > MAX_DAYS or known.last.year == date.max.year):
        hint = "Give a shorter period."
        raise MetricRefusal("too_many_periods", hint, start=known.first, end=known.last, limit=MAX_DAYS)
    if asked.start or not query.grain:
        return Period(start=known.start, end=end)
    whole = known.widened(query.grain)
    return Period(start=whole.start, end=end) if query.period else whole


def _earlier(asked: Period, current: Period, compare: Relative, grain: Grain | None) -> Period:
    """`current` is the part of `asked` that has passed. It is compared with the same part of the earlier period."""
    if compare == "year_ago":
        months, days = (0, 52 * 7) if grain == "week" else (12, 0)
    elif grain:
        months, days = MONTHS_IN.get(grain, 0), DAYS_IN.get(grain, 0)
    else:
        months, days = asked.whole_months, asked.days
    if not months:
        return current.shifted("day", -days)
    in_months = grain in MONTHS_IN if grain else current.first <= current.last.replace(day=1)
    end = _same_day(current.last, -months) if in_months else shift(current.last, "month", -months)
    return Period(start=shift(current.first, "month", -months), end=end)


def _same_parts(asked: Period, other: Period, grain: Grain | None, today: date) -> tuple[Period, Period]:
    """Two periods that are compared. If one is unfinished, both are cut after the same part."""
    _check_period(other, today)
    if other.start is None:
        raise MetricRefusal("period_required.no_start", "Give it a start and an end.")
    other = Period(start=other.start, end=other.end or today)
    current, earlier = _cut_like(asked, other, today), _cut_like(other, asked, today)
    if grain and (count := len(current.positions(grain))) != (others := len(earlier.positions(grain))):
        hint = "Compare periods of one length, or leave out the grain."
        raise MetricRefusal("invalid_query.unequal_periods", hint, count=count, other=others)
    return current, earlier


def _cut_like(period: Period, other: Period, today: date) -> Period:
    if other.last <= today:
        return period.until(today)
    if period.whole_months and other.whole_months:
        as_far = _same_day(today, position(period.first, "month") - position(other.first, "month"))
    else:
        as_far = period.first + (today - other.first)
    return period.until(min(today, as_far))


def _same_day(day: date, months: int) -> date:
    """The same day of another month. The last day of a month stays the last."""
    moved = shift(day, "month", months)
    return month_end(moved) if ends_month(day) else moved
