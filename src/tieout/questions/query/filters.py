"""Filters and segments, and how a follow-up's combine with those of the previous question."""

from tieout.questions.context import ReadingContext, changed
from tieout.questions.phrases import Condition, SegmentPhrase, Unreadable, ValuePhrase
from tieout.questions.slots import Slots
from tieout.semantic.query import Filter, MetricQuery


def apply_filters(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    values, segments = slots.filters.values, slots.filters.segments
    kept = [value for value in values if value.filter().op == "in"]
    if len({value.column for value in kept}) < len(kept):
        raise Unreadable("own_conditions", *kept)
    for segment in segments:
        query = _with_segment(query, segment, context.base)
    for value in values:
        query = _with_value(query, value, slots, context)
    conditions: tuple[Condition, ...] = (*values, *segments)
    if context.follows and not all(condition.excluded for condition in conditions):
        return _without_displaced(query, slots, context)
    return query


def _with_segment(query: MetricQuery, segment: SegmentPhrase, base: MetricQuery) -> MetricQuery:
    """A follow-up may reverse a segment. A question that has it both ways is refused by the semantic layer."""
    inside = [name for name in query.segments if not (name == segment.name and name in base.segments)]
    outside = [name for name in query.without_segments if not (name == segment.name and name in base.without_segments)]
    (outside if segment.excluded else inside).append(segment.name)
    return changed(query, segments=tuple(inside), without_segments=tuple(outside))


def _with_value(query: MetricQuery, value: ValuePhrase, slots: Slots, context: ReadingContext) -> MetricQuery:
    new, follow_up = value.filter(), slots.follow_up
    adding = slots.filters.adds_value and not value.excluded
    if new.op == "in" and (parts := [part for part in query.share_of if part.column == new.column]):
        rest = (part for part in query.share_of if part not in parts)
        return changed(query, share_of=(*rest, *_revised(parts, new, adding=adding)))
    if query.share_of and (follow_up.what_about or follow_up.replaces) and context.choose(False, True):
        return changed(query, share_of=(new,))  # after the share of delivery, 学生呢
    old = [each for each in query.filters if each.column == new.column and each in context.base.filters]
    others = [each for each in query.filters if each not in old]
    if value.excluded and any(name in value.column.spec.groups for each in old for name in each.values):
        raise Unreadable("unclear")
    excludes_another = value.excluded and [each.op for each in old] == ["not_in"]
    if excludes_another and (follow_up.replaces or (follow_up.what_about and context.choose(True, False))):
        old = []
    return changed(query, filters=(*others, *_revised(old, new, adding=adding)))


def _revised(old: list[Filter], new: Filter, *, adding: bool) -> tuple[Filter, ...]:
    """The filters on one column, after a follow-up names some of its values."""
    if not adding and (not old or new.op == "in"):
        return (new,)
    if len(old) != 1 or not {old[0].op, new.op} <= {"in", "not_in"}:
        raise Unreadable("unclear")
    if old[0].op == new.op:
        return (new.model_copy(update={"values": tuple(dict.fromkeys(old[0].values + new.values))}),)
    if left := tuple(value for value in old[0].values if value not in new.values):
        return (old[0].model_copy(update={"values": left}),)
    if not adding and set(new.values) != set(old[0].values):  # "not Harbour, East Bank"
        raise Unreadable("unclear")
    return () if adding else (new,)


def _without_displaced(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    """A follow-up's condition narrows the old ones, unless it takes the place of one: a product, of a category."""
    project, base = context.project, context.base
    columns = [value.column for value in slots.filters.values if not value.excluded]
    carried = {old: project.catalog.column(old.column) for old in query.filters if old in base.filters}
    carried = {old: column for old, column in carried.items() if column not in columns}
    gone: list[Filter | str | None] = [
        old
        for old, column in carried.items()
        if any(project.determines(column, new.table) or project.determines(new, column.table) for new in columns)
    ]
    segments = [name for name in query.segments if name in base.segments]
    if not gone and slots.follow_up.replaces and set(base.filters) <= set(query.filters):
        gone = [context.choose(None, *carried, *segments)]
    elif slots.follow_up.what_about and not all(segment.excluded for segment in slots.filters.segments):
        gone.append(context.choose(None, *segments))
    return changed(
        query,
        filters=tuple(each for each in query.filters if each not in gone),
        segments=tuple(each for each in query.segments if each not in gone),
    )
