"""The period of the query, the series within it, and what it is compared with."""

from itertools import pairwise
from typing import Literal

from tieout.language.periods import DAY, Grain, Period, shift
from tieout.questions.context import ReadingContext, changed, selects_rows
from tieout.questions.phrases import TimePhrase, Unreadable
from tieout.questions.slots import Slots, TimeSlots
from tieout.semantic.query import MetricQuery

DAILY_TREND_DAYS = 62
"""A trend with no grain is by day up to this length, and by month beyond it."""


def apply_period(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    time, old = slots.time, query.period
    if time.periods and isinstance(query.compare, Period) and not time.baseline:
        raise Unreadable("unclear")
    if len(time.periods) > 1:
        query = _with_list(query, time, context)
    elif time.periods:
        _require_room_for_grain(time.periods[0], slots)
        query = changed(query, period=_in_context(query, time, context))
    elif time.all_time:
        query = changed(query, period=None)
    elif time.same_time and old and old.is_closed and not time.baseline:
        query = changed(query, period=old.until(context.today).shifted(time.same_time, -1))
    if (time.trend or time.running) and not query.grain:
        if selects_rows(query):
            raise Unreadable("per_group")
        query = changed(query, grain="day" if query.period and query.period.days <= DAILY_TREND_DAYS else "month")
    return changed(query, running_total=True) if query.grain and (time.running or time.cumulative) else query


def _require_room_for_grain(said: TimePhrase, slots: Slots) -> None:
    """每年3月 and "the 1st of each month" recur, which one period cannot."""
    period = said.period
    for grain in (noun.grain for noun in slots.groups.nouns):
        if (
            grain
            and period.is_closed
            and not said.rolling
            and period.days < Period.containing(period.first, grain).days
        ):
            raise Unreadable("recurring", said)


def _in_context(query: MetricQuery, time: TimeSlots, context: ReadingContext) -> Period:
    """The previous question may supply a year, or the month that "the month before" counts back from."""
    [said], old, today = time.periods, query.period, context.today
    period = said.period
    is_open_series = time.starts_at and said.unit and period.last < today and (query.grain or time.trend)
    if is_open_series and context.choose(False, True):  # a series "from March" may go on to today
        return Period.between(period.first, today)
    if old and said.yearless and old.first.year == old.last.year:
        within = period.in_year(old.first.year)
        return within if time.narrows and old.covers(within) else context.choose(period, within)
    if old and old.is_closed and said.unit and said.points_back:
        return Period.containing(min(old.last, today), said.unit)
    if old and said.steps_back and said.unit and old.unit == said.unit:
        return old.preceding() if said.steps_back == "surely" or period == old else period
    if old and old.is_closed and said.steps_back == "surely":
        return _before(old, said, context)
    named_part = (
        old and old.unit in ("month", "quarter", "half") and old.last < Period.containing(today, old.unit, 1).first
    )
    if old and named_part and said.unit == "year" and not time.replaces and period.first.year != old.first.year:
        return context.choose(period, old.in_year(period.first.year))  # 去年呢, after March
    if said.rolling and said.rolling[1] == query.grain != "day":
        # Six months by month are six rows, with this month or without it.
        (count, unit), ago = said.rolling, context.choose(0, 1)
        return Period.between(
            Period.containing(today, unit, count - 1 + ago).first, Period.containing(today, unit, ago).last
        )
    return period


def _before(old: Period, said: TimePhrase, context: ReadingContext) -> Period:
    """Such as "the previous 30 days"; and "the year before", which after March may be March or the whole year."""
    if said.rolling:
        return Period.between(shift(old.first, said.rolling[1], -said.rolling[0]), old.first - DAY)
    if not said.unit or len(old.positions(said.unit)) > 1:
        raise Unreadable("unclear")
    return context.choose(old.shifted(said.unit, -1), Period.containing(old.first, said.unit, 1))


def _with_list(query: MetricQuery, time: TimeSlots, context: ReadingContext) -> MetricQuery:
    """7月和8月. Consecutive periods make one range; two that lie apart can only be compared."""
    periods = sorted(_in_their_years(time.periods, query.period, context), key=lambda period: period.first)
    unit = time.periods[0].unit
    if unit is None or any(said.unit != unit for said in time.periods):
        raise Unreadable("two_periods", *time.periods)
    adjacent = all(first.last + DAY == last.first for first, last in pairwise(periods))
    implied = time.list_is_joined and (not adjacent or unit == "half")
    if len(periods) == len(set(periods)) == 2 and (implied if time.list_compares is None else time.list_compares):
        return _compared(query, periods[1], periods[0])
    if not adjacent:
        raise Unreadable("two_periods", *time.periods)
    query = changed(query, period=Period.between(periods[0].first, periods[-1].last))
    if unit == "half" or query.grain or time.list_apart is False:
        return query
    return changed(query, grain=unit) if time.list_apart or len(periods) > 2 or context.choose(True, False) else query


def _in_their_years(said: tuple[TimePhrase, ...], old: Period | None, context: ReadingContext) -> list[Period]:
    """One period's year holds for those that have none, as may the previous question's."""
    year = next((each.period.first.year for each in said if not each.yearless), None)
    if year is None and old and old.first.year == old.last.year:
        year = context.choose(None, old.first.year)
    dated = [each.in_year(year) if year and each.yearless else each for each in said]
    for first, last in pairwise(dated):  # 去年12月和1月 may be consecutive
        if (first.yearless or last.yearless) and first.period.last == last.period.shifted("year", 1).first - DAY:
            raise Unreadable("two_periods", *said)
    return [each.period for each in dated]


def apply_comparison(query: MetricQuery, time: TimeSlots, context: ReadingContext) -> MetricQuery:
    if time.baseline:
        return _against_baseline(query, time.baseline, time, context)
    if time.steps:
        return _against_step(query, time.steps[0])
    # Growth from March to April is between the two. That of 1-9月 may be of the whole range.
    ends = time.periods[0].ends if time.periods and time.compares and not query.grain else None
    if ends and (ends[0].last + DAY == ends[1].first or context.choose(True, False)):
        return _compared(query, ends[1], ends[0])
    if not time.moves or query.compare:
        return query
    # Growth is against the period before, unless it is "since March" or "from last year".
    if not query.grain and any((time.counts_from or not (t.unit or t.ends)) and not t.rolling for t in time.periods):
        raise Unreadable("unclear")
    return changed(query, compare="previous")


def _compared(query: MetricQuery, period: Period, other: Period) -> MetricQuery:
    if other == period.shifted("year", -1):
        return changed(query, period=period, compare="year_ago")
    return changed(
        query, period=period, compare="previous" if not query.grain and other == period.preceding() else other
    )


def _against_step(query: MetricQuery, step: Grain | Literal["previous", "year_ago"]) -> MetricQuery:
    """环比 and 同比; and "month on month", which also says what the periods are."""
    period = query.period
    if step == "year_ago" or step == "previous":
        return changed(query, compare=step)
    if step == (query.grain or (period and period.unit)):
        return changed(query, compare="previous")
    if query.grain or (period and period.is_closed and period.days <= Period.containing(period.first, step).days):
        raise Unreadable("unclear")
    return changed(query, compare="previous", grain=step)


def _against_baseline(
    query: MetricQuery, baseline: TimePhrase | Grain, time: TimeSlots, context: ReadingContext
) -> MetricQuery:
    is_same_time = isinstance(baseline, str)
    unit = baseline if isinstance(baseline, str) else baseline.unit if baseline.steps_back else None
    period = query.period
    if period is None and unit and unit == query.grain != "year":  # "monthly, against the month before"
        return changed(query, compare="previous")
    if period is None and unit and not (unit == "year" and (query.grain or is_same_time)):
        period = Period.containing(context.today, unit)  # "up on last month" is said of this month
    if unit == "year" and (period is None or is_same_time or (period.unit != "year" and period.days < 366)):
        return changed(query, period=period, compare="year_ago")
    if period is None or not period.is_closed:
        raise Unreadable("unclear")
    if isinstance(baseline, str):
        return _compared(query, period, period.shifted(baseline, -1))
    return _compared(query, *_pair(period, baseline, time, context))


def _pair(period: Period, baseline: TimePhrase, time: TimeSlots, context: ReadingContext) -> tuple[Period, Period]:
    """The period and its baseline, once each has been read in the light of the other."""
    other = baseline.period
    if baseline.yearless:
        other = other.in_year(period.first.year)
        if other.first > context.today or time.link == "step":
            other = baseline.latest(period.first - DAY).period
    elif any(said.yearless for said in time.periods) and period.shifted("year", -1) != other:
        period = context.choose(period, period.in_year(other.first.year))  # "March vs April 2025"
    if other == period:
        other = period.preceding()
    elif baseline.steps_back and baseline.unit == period.unit:
        if baseline.steps_back == "surely" or time.link == "step":
            other = period.preceding()
        elif period.first < other.first and time.link != "versus":
            other = context.choose(period.preceding(), other)
    units = {baseline.unit, period.unit} - {None}
    if period.first < other.first and time.link in ("versus", "with") and not time.keeps_order:
        period, other = other, period
    if period.overlaps(other) or not (period.is_closed and other.is_closed) or len(units) > 1:
        raise Unreadable("two_periods", *time.periods, baseline)
    return period, other
