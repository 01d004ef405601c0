"""The options that a kind of metric takes: its target, and the age of a cohort."""

from tieout.language.periods import Period
from tieout.questions.context import ReadingContext, changed
from tieout.questions.phrases import Unreadable
from tieout.questions.slots import MetricSlots
from tieout.semantic.query import MetricQuery

LONGEST_MONTH = 31


def apply_target(query: MetricQuery, slots: MetricSlots, context: ReadingContext) -> MetricQuery:
    """With no period, "are we on target" is about the one that is running."""
    if not slots.against_target:
        return query
    targets = (context.project.measures.get(measure.spec.target or "") for measure in context.measures)
    finest = next((target.spec.finest_grain for target in targets if target), None)
    unit = "year" if query.grain else finest if finest in ("quarter", "year") else "month"
    return changed(query, against_target=True, period=query.period or Period.containing(context.today, unit))


def apply_cohort(query: MetricQuery, slots: MetricSlots, context: ReadingContext) -> MetricQuery:
    if not any(measure.is_cohort for measure in context.measures):
        if slots.age is not None or slots.by_cohort:
            raise Unreadable("unclear")
        return changed(query, age=None, age_unit=None)
    if slots.by_cohort and not query.grain and (query.period is None or query.period.days > LONGEST_MONTH):
        query = changed(query, grain="month")
    return query if slots.age is None else changed(query, age=slots.age, age_unit=slots.age_unit)
