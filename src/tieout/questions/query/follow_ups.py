"""What a follow-up keeps of the previous query."""

from tieout.errors import Refusal
from tieout.language.periods import Period
from tieout.questions.context import NO_QUERY, ReadingContext, changed, dimensions_of, selects_rows
from tieout.questions.phrases import Removal, Unreadable
from tieout.questions.slots import FollowUpSlots, Slots
from tieout.semantic.query import Filter, MetricQuery

MAX_DRILLED_ROWS = 50
SCOPE = ("period", "filters", "segments", "without_segments", "share_of", "group_by", "grain")
"""The fields of a query that say which rows its groups are ranked on."""


def apply_removals(query: MetricQuery, slots: FollowUpSlots, context: ReadingContext) -> MetricQuery:
    for removal in slots.removals:
        query = _without(query, removal, context)
    if slots.lifts_filter and (query.filters or query.segments):
        if len(query.filters) != 1 or query.segments:  # 全国呢 does not say which of several
            raise Unreadable("unclear")
        return changed(query, filters=())
    return _ungrouped(query, context) if slots.asks_for_total else query


def _without(query: MetricQuery, removal: Removal, context: ReadingContext) -> MetricQuery:
    query = changed(
        query,
        metrics=tuple(name for name in query.metrics if name not in removal.metrics),
        group_by=tuple(ref for ref in query.group_by if ref not in removal.groups),
        grain=None if query.grain in removal.groups else query.grain,
        filters=tuple(each for each in query.filters if each not in removal.filters),
    )
    query = changed(query, **{field: getattr(NO_QUERY, field) for field in removal.fields})
    if removal.fields and (query.pruned().limit, query.pruned().having) != (query.limit, query.having):
        raise Unreadable("those_rows")  # they were selected by the figure that is removed
    return _ungrouped(query, context) if removal.groups and not (dimensions_of(query) or removal.replaced) else query


def _ungrouped(query: MetricQuery, context: ReadingContext) -> MetricQuery:
    if selects_rows(context.base):
        raise Unreadable("sum_of_rows")
    return changed(query, group_by=(), grain=None).pruned()


def drill_down(slots: Slots, context: ReadingContext) -> MetricQuery | None:
    """After "the top region", "break it down by channel" is about that region.

    The previous query is run to find its rows, and is returned with those rows as a filter in place of its ranking.
    """
    query, groups, project = context.query, slots.groups, context.project
    new = [noun for noun in groups.nouns if noun.ref not in (*query.group_by, query.grain)]
    adds = groups.combine == "add" or not groups.swapped
    if not (selects_rows(query) and new and adds) or groups.reselected or groups.only or slots.ranking.asked:
        return None
    try:
        shown = project.layer.run(context.base, project.caller, context.today, "find the rows of the last answer")
    except Refusal as refusal:
        raise Unreadable("per_group") from refusal
    labels = {
        column.column or "": tuple(dict.fromkeys(row[at] for row in shown.result.rows))
        for at, column in enumerate(shown.metadata.columns)
        if column.role in ("group", "key", "period")
    }
    values = [value for each in labels.values() for value in each]
    is_plain = all(isinstance(value, str | int) for value in values) and not (shown.result.masked or query.share)
    most = 1 if query.grain else MAX_DRILLED_ROWS
    if dimensions_of(query) != 1 or not is_plain or not 0 < len(shown.result.rows) <= most:
        raise Unreadable("per_group")
    query = changed(query, order=None, limit=None, having=())
    if query.grain:
        days, asked = Period.from_label(values[0], query.grain, shown.metadata.calendar), query.period or Period()
        period = Period.between(max(days.first, asked.first), min(days.last, asked.last))
        return changed(query, period=period, grain=None).pruned()
    rows = (Filter(column=column, values=each) for column, each in labels.items())
    return changed(query, filters=(*(each for each in query.filters if each.column not in labels), *rows))


def drop_stale_selection(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    """After the best month, "and September?" asks for September's figure, whether or not it is the best."""
    period, grain = query.period, query.grain
    is_one_period = grain and period and period.is_closed and len(period.positions(grain, context.calendar)) == 1
    if is_one_period and grain == context.base.grain and not any(noun.grain for noun in slots.groups.nouns):
        query = changed(query, grain=None)
    if (is_one_period or is_one_group(query, slots, context)) and selects_rows(context.base):
        return changed(query, order=None, limit=None, having=())
    return query


def is_one_group(query: MetricQuery, slots: Slots, context: ReadingContext) -> bool:
    """Whether the question keeps one value of something that the query is grouped by."""
    single = (value for value in slots.filters.values if value.filter().op == "in" and not value.is_list)
    return any(context.project.group_of(value.column) in query.group_by for value in single)


def check_follow_up(query: MetricQuery, slots: Slots, context: ReadingContext) -> None:
    """A question about the top three must not rank afresh, or it would be answered about three others."""
    base = context.base
    if slots.follow_up.about_same_rows and selects_rows(base):
        same_scope = all(getattr(query, field) == getattr(base, field) for field in SCOPE)
        same_ranking = not base.limit or (
            (query.order, query.having) == (base.order, base.having) and query.limit and query.limit <= base.limit
        )
        if not (same_scope and same_ranking and set(base.having) <= set(query.having)):
            raise Unreadable("those_rows")


def carried_parts(query: MetricQuery, slots: Slots, base: MetricQuery) -> frozenset[str]:
    """The fields that come from the previous query, and entries such as `filters.0` of lists that are partly new."""
    stated = {
        "row_counts": True,
        "fiscal": True,
        "metrics": slots.metrics.named and not slots.follow_up.adds_metric,
        "filters": slots.filters.values and query.via != base.via,
        "period": slots.time.periods,
        "compare": slots.time.steps or slots.time.baseline,
        "share": slots.share.asked,
        "average_per": slots.metrics.average_per,
        "against_target": slots.metrics.against_target,
        "order": slots.ranking.is_new,
        "limit": slots.ranking.cuts_off,
    }
    kept = {name: _kept(value, getattr(base, name)) for name, value in query if not stated.get(name)}
    partly = {name for name, parts in kept.items() if any(parts)}
    wholly = {name for name in partly if all(kept[name])}
    entries = {f"{name}.{n}" for name in partly - wholly for n, is_old in enumerate(kept[name]) if is_old}
    return frozenset(wholly or partly) | entries


def _kept(value: object, old: object) -> list[bool]:
    if isinstance(value, tuple) and isinstance(old, tuple):
        return [part in old for part in value]
    return [bool(old) and value == old]
