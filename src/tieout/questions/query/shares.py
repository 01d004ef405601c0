"""Shares: of each row in the whole, or of a part in each row."""

from collections.abc import Sequence

from tieout.questions.context import ReadingContext, changed, dimensions_of
from tieout.questions.phrases import Condition, NounPhrase, SegmentPhrase, Unreadable, ValuePhrase
from tieout.questions.slots import ShareSlots, Slots
from tieout.semantic.query import Filter, MetricQuery


def apply_share(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    # Shares by channel, with only some channels kept, would be shares of the wrong whole.
    keeps_some_rows = any(each.op == "in" and _is_grouped(query, each, context) for each in query.filters)
    if not slots.share.asked:
        if query.share and slots.filters.values and keeps_some_rows:
            query = _of_values(query, slots.filters.values, slots, context)
        if any(_is_grouped(query, part, context) for part in query.share_of):
            raise Unreadable("unclear_share")
        return query
    if slots.ranking.within and all(isinstance(each, NounPhrase) for each in slots.share.before + slots.share.after):
        if dimensions_of(query) - len(query.within) != 1 or keeps_some_rows:
            raise Unreadable("unclear_share")
        return changed(query, share=True, share_of=())
    parts = _parts(slots.share, context)
    if parts and isinstance(parts[0], SegmentPhrase):
        return _of_segment(query, parts[0].name, context)
    if values := [part for part in parts if isinstance(part, ValuePhrase)]:
        return _of_values(query, values, slots, context)
    if dimensions_of(query) == 1 and not keeps_some_rows:
        return changed(query, share=True, share_of=())
    if query.filters and not (dimensions_of(query) or parts):
        return _with_part(query, (context.choose(*query.filters),))
    raise Unreadable("unclear_share")


def _parts(slots: ShareSlots, context: ReadingContext) -> Sequence[NounPhrase | Condition]:
    """The part is what "came from" names, or else what stands nearest before the word for a share."""
    before, after = slots.before, slots.after
    if slots.sources or len(before + after) < 2:
        return slots.sources or before + after
    values = tuple(phrase for phrase in before if isinstance(phrase, ValuePhrase))
    if len(values) > 1 and not after and slots.whole:  # 华东线上占总销售额
        return values if slots.whole == "total" else context.choose(values[-1:], values)
    # "Which region has the largest share of online sales" can be read both ways, as can "share of online by region".
    if before and not (after and isinstance(before[-1], NounPhrase) and slots.of_what_follows):
        return before[-1:]
    return [context.choose(*before[-1:], *after)]


def _of_values(query: MetricQuery, values: Sequence[ValuePhrase], slots: Slots, context: ReadingContext) -> MetricQuery:
    """There is one part. 华东和华南的占比 may ask for two."""
    groups = {context.project.group_of(value.column) for value in values}
    apart = {"versus"} if slots.share.added_up else {"versus", "and"}
    if any(value.link in apart for value in values) or any(noun.ref in groups for noun in slots.groups.nouns):
        raise Unreadable("unclear_share")
    query = _with_part(query, tuple(value.filter() for value in values))
    others = tuple(ref for ref in query.group_by if ref not in groups)
    return query if others == query.group_by else changed(query, group_by=others, order=None, limit=None, having=())


def _of_segment(query: MetricQuery, name: str, context: ReadingContext) -> MetricQuery:
    part, column = context.project.layer.segment_filters(name), context.project.catalog.column
    # From another table, a column is also NULL where a row points at no record.
    is_exact = any(each.op != "is_null" or {column(each.column).table} == context.measured_tables for each in part)
    if not is_exact or name not in query.segments:
        raise Unreadable("unclear_share")
    return changed(_with_part(query, part), segments=tuple(other for other in query.segments if other != name))


def _with_part(query: MetricQuery, part: tuple[Filter, ...]) -> MetricQuery:
    return changed(query, share_of=part, share=False, filters=tuple(each for each in query.filters if each not in part))


def _is_grouped(query: MetricQuery, condition: Filter, context: ReadingContext) -> bool:
    group = context.project.group_of(context.project.catalog.column(condition.column))
    return condition.column in query.group_by or group in query.group_by
