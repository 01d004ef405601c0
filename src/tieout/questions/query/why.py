"""The change that a question asks the reason for."""

from tieout.language.periods import Period
from tieout.questions.context import ReadingContext, changed, selects_rows
from tieout.questions.phrases import Unreadable
from tieout.questions.slots import Slots
from tieout.semantic.query import MetricQuery


def apply_why(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    """One metric, against an earlier period. Groups that the question itself names are the only ones to search."""
    if not slots.metrics.why:
        return query
    # "Why?" after a ranking or a share asks about that, and not about a change in the total.
    calculated = {each.option for each in query.calculations()} - {"compare", "share"}
    if selects_rows(query) or calculated or query.average_per:
        raise Unreadable("why_of_what")
    period = query.period
    if query.grain:  # of a series, its last step
        asked = (period or Period()).until(context.today)
        last = Period.containing(asked.last, query.grain, calendar=context.calendar)
        period = Period.between(max(last.first, asked.first), min(last.last, (period or last).last))
        if isinstance(query.compare, Period):
            raise Unreadable("why_of_what")
    return changed(
        query,
        metrics=(context.choose(*[each.name for each in slots.metrics.named] or query.metrics),),
        period=period,
        compare=query.compare or "previous",
        group_by=query.group_by if slots.groups.nouns else (),
        grain=None,
        share=False,
        within=(),
    )
