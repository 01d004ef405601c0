"""Options that change what is measured: an average over time, a second comparison, a target, a cohort's age."""

from datetime import date
from typing import TypeVar

from tieout.language.periods import DAY, Period
from tieout.questions.context import ReadingContext, changed
from tieout.questions.phrases import TimePhrase, Unreadable
from tieout.questions.slots import MetricSlots, RankingSlots, Slots, TimeSlots
from tieout.semantic.query import MetricQuery, Order, Threshold

LONGEST_MONTH = 31

Test = TypeVar("Test", Order, Threshold)


def apply_average(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    """A follow-up that asks for the total, for each day, or for a ratio no longer wants the daily average."""
    has_none = all(
        measure.is_average or (measure.definition.kinds and not measure.is_daily) for measure in context.measures
    )
    is_dropped = slots.follow_up.asks_for_total or query.grain == query.average_per or has_none
    return changed(query, average_per=slots.metrics.average_per or (None if is_dropped else query.average_per))


def apply_second_comparison(query: MetricQuery, slots: Slots) -> MetricQuery:
    """A follow-up that names a comparison replaces both."""
    time = slots.time
    is_kept = query.also_year_ago and query.compare and not (time.steps or time.baseline)
    return changed(query, also_year_ago=bool(time.also_year_ago or is_kept))


def apply_latest(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    """A balance with no period, or today's, is the latest one, whether or not today's has been loaded."""
    period = query.period
    if query.grain or query.against_target or not context.all_closing:
        return query
    if query.compare and (opening := _opening_day(query, slots.time, context)):
        last = _last_day_with_data(query, context)
        if last is None or last <= opening:
            raise Unreadable("unclear")
        return changed(query, period=Period.containing(last, "day"), compare=Period.containing(opening, "day"))
    if query.compare:
        is_monthly = query.compare == "year_ago" or (query.compare == "previous" and context.any_balance)
        last = _last_day_with_data(query, context) if is_monthly and not period else None
        return changed(query, period=Period.containing(last, "month")) if last else query
    if period == Period.containing(context.today, "day"):
        return changed(query, period=None)
    is_range = len(slots.time.periods) == 1 and not slots.time.periods[0].unit
    if is_range and period and period.end and period.start == period.end.replace(month=1, day=1):
        return changed(query, period=Period(end=period.end))  # "as of 30 June 2026" may or may not begin with 2026
    return query


def apply_peak(query: MetricQuery, ranking: RankingSlots, context: ReadingContext) -> MetricQuery:
    """A balance at its highest is that of one date. The highest sales could be a day's, a month's or an order's."""
    is_bare = not (query.has_any(("group_by", "grain", "compare", "against_target")) or ranking.count)
    are_balances = context.all_closing and all(each.definition.kinds == ("balance",) for each in context.measures)
    is_peak = ranking.extreme in ("most", "least") and query.period and query.period.days > 1
    return changed(query, grain="day") if is_bare and are_balances and is_peak else query


def _opening_day(query: MetricQuery, time: TimeSlots, context: ReadingContext) -> date | None:
    """A balance's growth in a running period is since that began, and not since the same day of the one before."""
    if time.against_end and isinstance(time.baseline, TimePhrase):
        return time.baseline.period.last
    period, is_implied = query.period, time.moves and not (time.steps or time.baseline or context.base.compare)
    is_running = period and period.start and context.today in period and not any(each.rolling for each in time.periods)
    return period.first - DAY if period and is_running and is_implied and context.any_balance else None


def _last_day_with_data(query: MetricQuery, context: ReadingContext) -> date | None:
    return dates.last if (dates := context.data_dates(MetricQuery(metrics=query.metrics))) else None


def apply_target(query: MetricQuery, slots: MetricSlots, context: ReadingContext) -> MetricQuery:
    """With no period, "are we on target" is about the one that is running."""
    if not slots.against_target:
        is_lost = query.against_target and not (
            query.having or query.order or any(m.has_target for m in context.measures)
        )
        return changed(query, against_target=False) if is_lost else query
    targets = (context.project.measures.get(measure.spec.target or "") for measure in context.measures)
    finest = next((target.spec.finest_grain for target in targets if target), None)
    unit = "year" if query.grain else finest if finest in ("quarter", "year") else "month"
    return changed(query, against_target=True, period=query.period or Period.containing(context.today, unit))


def apply_pace(query: MetricQuery, slots: MetricSlots, context: ReadingContext) -> MetricQuery:
    """Halfway through a month, everyone is short of its target. Not all are behind, and the month is not yet missed."""
    if not (query.against_target and query.period and context.today in query.period):
        return query
    if query.grain and any(test and test.of == "attainment" for test in (*query.having, query.order)):
        running = Period.containing(context.today, query.grain, calendar=context.calendar)
        return (
            changed(query, period=query.period.until(running.first - DAY))
            if query.period.first < running.first
            else query
        )
    if not slots.by_pace:
        return query

    def paced(test: Test) -> Test:
        return test.model_copy(update={"of": "pace"}) if test.of == "attainment" else test

    return changed(query, having=tuple(map(paced, query.having)), order=query.order and paced(query.order))


def apply_cohort(query: MetricQuery, slots: MetricSlots, context: ReadingContext) -> MetricQuery:
    if not any(measure.is_cohort for measure in context.measures):
        if slots.age is not None or slots.by_cohort:
            raise Unreadable("unclear")
        return changed(query, age=None, age_unit=None)
    if slots.by_cohort and not query.grain and (query.period is None or query.period.days > LONGEST_MONTH):
        query = changed(query, grain="month")
    return query if slots.age is None else changed(query, age=slots.age, age_unit=slots.age_unit)
