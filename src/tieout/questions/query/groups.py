"""What the rows of the answer are: its `group_by` and its grain."""

from dataclasses import replace

from tieout.language.periods import Grain
from tieout.questions.context import ReadingContext, changed, dimensions_of, selects_rows
from tieout.questions.phrases import Unreadable
from tieout.questions.slots import GroupSlots, Slots
from tieout.semantic.query import MetricQuery


def apply_groups(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    nouns = slots.groups.nouns
    group_by = tuple(dict.fromkeys(noun.ref for noun in nouns if noun.table))
    grains = {noun.grain for noun in nouns if noun.grain}
    if len(grains) > 1:
        raise Unreadable("unclear")
    if nouns:
        query = _widened(_regrouped(query, group_by, next(iter(grains), None), slots.groups, context), slots, context)
    query = _with_values_apart(query, slots, context).pruned()
    if not (within := tuple(noun.ref for noun in slots.ranking.within)):
        return query
    return changed(query, within=within, group_by=tuple(sorted(query.group_by, key=lambda ref: ref not in within)))


def _regrouped(
    old: MetricQuery, group_by: tuple[str, ...], grain: Grain | None, slots: GroupSlots, context: ReadingContext
) -> MetricQuery:
    """A follow-up's groups are added to the old ones, or take their place."""
    is_new = not (set(group_by) <= set(old.group_by) and grain in (None, old.grain))
    was_selective = selects_rows(old)
    # After the one best district, "which shop sold most" may be asked of that district.
    if is_new and was_selective and not (slots.swapped or (slots.reselected and old.limit != 1)):
        raise Unreadable("per_group")
    marks = {noun.mark for noun in slots.nouns}
    if slots.reselected:
        having = () if is_new else old.having
        switched_off = {each.option: False for each in old.calculations() if each.is_flag}
        old = changed(old, order=None, limit=None, within=(), having=having, **switched_off)
    elif was_selective and marks & {"each", "all"}:
        old = changed(old, order=None, limit=None, having=())
    elif old.limit == 1 and marks & {"by", "per", "periodic"} and not (old.order and old.order.place):
        old = changed(old, limit=None)  # a breakdown has more than one row
    if slots.reselected or slots.only or not dimensions_of(old):
        return changed(old, group_by=group_by, grain=grain)
    if not is_new:
        return old
    if not was_selective and (slots.combine == "add" or (slots.combine == "either" and context.choose(True, False))):
        return changed(old, group_by=tuple(dict.fromkeys(old.group_by + group_by)), grain=grain or old.grain)
    # Groups replace groups, and a grain a grain. With none of its own kind, each replaces the other.
    if group_by and old.group_by:
        return changed(old, group_by=group_by, grain=grain or old.grain)
    if old.grain and not group_by:
        return changed(old, grain=grain)
    return changed(old, group_by=group_by, grain=grain)


def _widened(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    """After "online sales", "by channel" asks for every channel; after one product, "by category" for all."""
    if query.share and dimensions_of(query) - len(query.within) > 1:
        raise Unreadable("unclear_share")
    project = context.project
    single = {
        old: project.catalog.column(old.column)
        for old in context.base.filters
        if old.op == "in" and len(old.values) == 1
    }
    narrow = [
        old
        for old, column in single.items()
        if any(noun.names(column) or project.determines(column, noun.table) for noun in slots.groups.nouns)
    ]
    return changed(query, filters=tuple(each for each in query.filters if each not in narrow))


def _with_values_apart(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    """Values that are compared get a row each, and so do named groups of values."""
    project, added = context.project, []
    for value in slots.filters.values:
        if value.link != "versus" or not value.is_list or project.group_of(value.column) in query.group_by:
            continue
        if len(value.as_listed) > 1:
            named = replace(value, values=value.as_listed).filter()
            query = changed(query, filters=tuple(named if each == value.filter() else each for each in query.filters))
        added.append(value.column.ref if len(value.as_listed) > 1 else project.group_of(value.column))
    lists = [old for old in context.base.filters if old.op == "in" and len(old.values) > 1]
    if len(lists) == 1 and slots.groups.separately and not (added or dimensions_of(query)):
        added.append(project.group_of(project.catalog.column(lists[0].column)))
    if added and query.limit:
        raise Unreadable("per_group")
    return changed(query, group_by=(*query.group_by, *added))
