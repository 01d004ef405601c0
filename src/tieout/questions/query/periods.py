"""The period of the query, the series within it, and what it is compared with."""

from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import Literal

from tieout.language.holidays import holiday_period
from tieout.language.periods import DAY, Grain, Period, Unit, shift
from tieout.questions.context import ReadingContext, changed, selects_rows
from tieout.questions.phrases import TimePhrase, Unreadable
from tieout.questions.query.relative import moving, moving_like
from tieout.questions.slots import Slots, TimeSlots
from tieout.semantic.query import MetricQuery

DAILY_TREND_DAYS = 62
"""A trend with no grain is by day up to this length, and by month beyond it."""


def with_rows_ahead(slots: Slots, query: MetricQuery, context: ReadingContext) -> Slots:
    """Where rows are dated ahead, "December" is this year's even before it begins, and "so far" ends today."""
    time, today = slots.time, context.today

    def read(said: TimePhrase) -> TimePhrase:
        if said.to_date:
            period = moving_like(said.period.until(today), said.period, today, _current(context, "day"))
            return replace(said, period=period, unit=None)
        return (
            said.in_year_of(today) if said.yearless and said.period.last < said.in_year_of(today).period.first else said
        )

    baseline = read(time.baseline) if isinstance(time.baseline, TimePhrase) else time.baseline
    ahead = replace(time, periods=tuple(map(read, time.periods)), baseline=baseline)
    dates = context.data_dates(query) if ahead != time else None
    return replace(slots, time=ahead) if dates and dates.is_planned else slots


def _current(context: ReadingContext, unit: Unit) -> Period:
    return moving(_containing(context, context.today, unit), unit, context.today, context.calendar)


def _containing(context: ReadingContext, day: date, unit: Unit, ago: int = 0) -> Period:
    return Period.containing(day, unit, ago, context.calendar)


def apply_period(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    time, old = slots.time, query.period
    if time.periods and isinstance(query.compare, Period) and not time.baseline:
        raise Unreadable("unclear")
    if len(time.periods) > 1:
        query = _with_list(query, time, context)
    elif time.periods and (whole := _in_whole_periods(query, time.periods[0], context)):
        query = whole
    elif time.periods:
        _require_room_for_grain(time.periods[0], slots)
        said, period = time.periods[0], _in_context(query, time, context)
        counts_from_old = old and period != said.period and (said.steps_back or said.points_back)
        query = changed(query, period=moving_like(period, old, context.today) if old and counts_from_old else period)
    elif time.all_time:
        query = changed(query, period=None)
    elif time.same_time and old and old.is_closed and not time.baseline:
        end = _current(context, "day") if old.relative and old.last > context.today else old
        earlier = old.until(context.today).shifted(time.same_time, -1)
        query = changed(query, period=moving_like(earlier, old, context.today, end))
    if context.fiscal is not None:
        query = changed(query, fiscal=context.fiscal)
    if (time.trend or time.running) and not query.grain:
        if selects_rows(query):
            raise Unreadable("per_group")
        query = changed(query, grain="day" if query.period and query.period.days <= DAILY_TREND_DAYS else "month")
    return changed(query, running_total=True) if query.grain and (time.running or time.cumulative) else query


def _in_whole_periods(query: MetricQuery, said: TimePhrase, context: ReadingContext) -> MetricQuery | None:
    """Of yearly figures, "the last five years" are five rows. They end last year, unless this year has a figure."""
    if not said.rolling or {each.spec.finest_grain for each in context.measures} != {said.rolling[1]}:
        return None
    if not (dates := context.data_dates(query)):
        return None
    count, unit = said.rolling
    period = _last_units(context, count, unit, int(dates.last is None or dates.last < _current(context, unit).first))
    return changed(query, period=period, grain=query.grain or (None if query.group_by else unit))


def _last_units(context: ReadingContext, count: int, unit: Grain, ago: int) -> Period:
    first, last = (_containing(context, context.today, unit, n) for n in (count - 1 + ago, ago))
    return moving(Period.between(first.first, last.last), unit, context.today, context.calendar)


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
        return moving_like(Period.between(period.first, today), period, today, _current(context, "day"))
    if old and said.yearless and old.is_closed and len(old.positions("year", said.calendar)) == 1:
        within = said.in_year_of(old.first).period
        return within if time.narrows and old.covers(within) else context.choose(period, within)
    if old and old.holiday and said.unit == "year" and not time.replaces:  # 去年呢, after 春节
        return context.choose(period, _holiday_in(old, said.calendar_year or period.last.year, context))
    if old and old.is_closed and said.unit and said.points_back:
        return _containing(context, min(old.last, today), said.unit)
    old_unit = old.unit_in(context.calendar) if old else None
    if old and said.steps_back and said.unit and old_unit == said.unit:
        return old.preceding() if said.steps_back == "surely" or period == old else period
    if old and old.is_closed and said.steps_back == "surely":
        return _before(old, said, context)
    named_part = (
        old and old_unit in ("month", "quarter", "half") and old.last < _containing(context, today, old_unit, 1).first
    )
    if old and named_part and said.unit == "year" and not time.replaces and not period.covers(old):
        # 去年呢, after March
        return context.choose(period, TimePhrase(old, calendar=said.calendar).in_year_of(period.first).period)
    if said.rolling and said.rolling[1] == query.grain != "day":
        # Six months by month are six rows, with this month or without it.
        return _last_units(context, *said.rolling, context.choose(0, 1))
    return period


def _before(old: Period, said: TimePhrase, context: ReadingContext) -> Period:
    """Such as "the previous 30 days"; and "the year before", which after March may be March or the whole year."""
    if said.rolling:
        return Period.between(shift(old.first, said.rolling[1], -said.rolling[0]), old.first - DAY)
    if not said.unit or len(old.positions(said.unit, context.calendar)) > 1:
        raise Unreadable("unclear")
    return context.choose(old.shifted(said.unit, -1), _containing(context, old.first, said.unit, 1))


def _with_list(query: MetricQuery, time: TimeSlots, context: ReadingContext) -> MetricQuery:
    """7月和8月. Consecutive periods make one range; two that lie apart can only be compared."""
    periods = sorted(_in_their_years(time.periods, query.period, context), key=lambda period: period.first)
    unit = time.periods[0].unit
    if (
        len(set(periods)) == 2 == len(periods)
        and all(each.holiday for each in periods)
        and time.list_compares is not False
    ):
        return _compared(query, periods[1], periods[0])
    if unit is None or any(said.unit != unit for said in time.periods):
        raise Unreadable("two_periods", *time.periods)
    adjacent = all(first.last + DAY == last.first for first, last in pairwise(periods))
    implied = time.list_is_joined and (not adjacent or unit == "half")
    if len(periods) == len(set(periods)) == 2 and (implied if time.list_compares is None else time.list_compares):
        return _compared(query, periods[1], periods[0])
    if not adjacent:
        raise Unreadable("two_periods", *time.periods)
    whole = Period.between(periods[0].first, periods[-1].last)
    query = changed(query, period=moving_like(whole, periods[0], context.today, periods[-1]))
    if unit == "half" or query.grain or time.list_apart is False:
        return query
    return changed(query, grain=unit) if time.list_apart or len(periods) > 2 or context.choose(True, False) else query


def _in_their_years(said: tuple[TimePhrase, ...], old: Period | None, context: ReadingContext) -> list[Period]:
    """One period's year holds for those that have none, as may the previous question's."""
    day = next((each.period.first for each in said if not each.yearless), None)
    if day is None and old and old.is_closed and len(old.positions("year", said[0].calendar)) == 1:
        day = context.choose(None, old.first)
    dated = [each.in_year_of(day) if day and each.yearless else each for each in said]
    for first, last in pairwise(dated):  # 去年12月和1月 may be consecutive
        if (first.yearless or last.yearless) and first.period.last == last.period.shifted("year", 1).first - DAY:
            raise Unreadable("two_periods", *said)
    return [each.period for each in dated]


def apply_comparison(query: MetricQuery, time: TimeSlots, context: ReadingContext) -> MetricQuery:
    """A year before a holiday is that year's holiday, on whichever days it fell."""
    query = _with_comparison(query, time, context)
    period, other = query.period, query.compare
    if period and period.holiday and other == "year_ago":
        earlier = _holiday_in(period, period.last.year - 1, context)
        return query if earlier == period.shifted("year", -1) else changed(query, compare=earlier)
    if period and isinstance(other, Period) and isinstance(time.baseline, str):
        return changed(query, compare=moving_like(other, period, context.today))
    return query


def _holiday_in(holiday: Period, year: int, context: ReadingContext) -> Period:
    if not (period := holiday_period(holiday.holiday or "", year, context.country)):
        raise Unreadable("unclear")
    return period


def _with_comparison(query: MetricQuery, time: TimeSlots, context: ReadingContext) -> MetricQuery:
    if time.baseline:
        return _against_baseline(query, time.baseline, time, context)
    if time.steps:
        return _against_step(query, time.steps[0], context)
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


def _against_step(
    query: MetricQuery, step: Grain | Literal["previous", "year_ago"], context: ReadingContext
) -> MetricQuery:
    """环比 and 同比; and "month on month", which also says what the periods are."""
    period = query.period
    if step == "year_ago" or step == "previous":
        return changed(query, compare=step)
    if step == (query.grain or (period and period.unit_in(context.calendar))):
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
        period = _current(context, unit)  # "up on last month" is said of this month
    if unit == "year" and (period is None or is_same_time or (period.whole_months != 12 and period.days < 366)):
        return changed(query, period=period, compare="year_ago")
    if period is None or not period.is_closed:
        raise Unreadable("unclear")
    if isinstance(baseline, str):
        return _compared(query, period, period.shifted(baseline, -1))
    return _compared(query, *_pair(period, baseline, time, context))


def _pair(period: Period, baseline: TimePhrase, time: TimeSlots, context: ReadingContext) -> tuple[Period, Period]:
    """The period and its baseline, once each has been read in the light of the other."""
    other, unit = baseline.period, period.unit_in(context.calendar)
    if baseline.yearless:
        other = baseline.in_year_of(period.first).period
        if (other.first > context.today and other != baseline.period) or time.link == "step":
            other = baseline.latest(period.first - DAY).period
    elif (said := next((each for each in time.periods if each.yearless), None)) and not _is_year_before(other, period):
        # "March vs April 2025"
        period = context.choose(period, replace(said, period=period).in_year_of(other.first).period)
    if other == period:
        other = _holiday_in(period, period.last.year - 1, context) if period.holiday else period.preceding()
    elif baseline.steps_back and baseline.unit == unit:
        if baseline.steps_back == "surely" or time.link == "step":
            other = period.preceding()
        elif period.first < other.first and time.link != "versus":
            other = context.choose(period.preceding(), other)
    units = {baseline.unit, unit} - {None}
    if period.first < other.first and time.link in ("versus", "with") and not time.keeps_order:
        period, other = other, period
    if period.overlaps(other) or not (period.is_closed and other.is_closed) or len(units) > 1:
        raise Unreadable("two_periods", *time.periods, baseline)
    return period, other


def _is_year_before(other: Period, period: Period) -> bool:
    return period.shifted("year", -1) == other or (period.holiday is not None and period.holiday == other.holiday)
