"""Builds a list of records from slots."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Literal

from tieout.catalog import Column, Table
from tieout.language.periods import Period
from tieout.project.kinds import NUMERIC, TEMPORAL
from tieout.questions.context import NO_QUERY, ReadingContext, changed, selects_rows
from tieout.questions.measures import Measure, has_stem, is_date_of, names_of, numbers_in
from tieout.questions.phrases import BoundsPhrase, Unreadable
from tieout.questions.query.filters import apply_filters
from tieout.questions.query.periods import with_rows_ahead
from tieout.questions.slots import RecordSlots, Slots
from tieout.semantic.plan.records import SELECTION
from tieout.semantic.query import ColumnOrder, Filter, ListQuery, MetricQuery


def build_list(slots: Slots, context: ReadingContext) -> ListQuery:
    records = slots.records
    query = _start(slots, context)
    table = context.table(query.table)
    if records.metric and records.metric.definition.tables != (table.name,):
        raise Unreadable("single_rows", records.metric)
    query = changed(query, metric=records.metric.name) if records.metric else query
    if query.metric and context.project.measures[query.metric].definition.kinds:
        raise Unreadable("single_rows")  # a balance, for one, does not count all of its period's rows
    query = _with_conditions(query, slots, context)
    bounded = (each for bounds in records.bounds for each in _size_filters(bounds, query, context))
    query = changed(query, filters=(*query.filters, *bounded))
    query = _with_period(query, slots, context)
    order = _order(query, records, context) or query.order
    limit = records.count or (1 if records.wants_one else None if records.order else query.limit)
    if limit and limit >= 2**31:
        raise Unreadable("unclear")
    return changed(query, order=order, limit=limit)


def _start(slots: Slots, context: ReadingContext) -> ListQuery:
    """The previous list, the records behind the previous figure, or all the records that the question names."""
    records, previous = slots.records, context.previous_list
    named = records.noun.table if records.noun else records.metric and records.metric.table
    is_bare = not (slots.time.periods or records.bounds or slots.filters.values or slots.filters.segments)
    if previous and (not named or (named == previous.table and records.refers_back)):
        return previous
    if not records.asked:
        raise Unreadable("no_metric")
    behind = _behind(context.previous, context) if not records.metric else None
    if behind and is_bare and named in (None, behind.table) and (records.refers_back or not (named and records.order)):
        return behind
    if not named and records.column and any(value.table == records.column.table for value in slots.filters.values):
        named = records.column.table  # 本金最大的十笔房贷
    if not named and records.order and len(tables := context.project.catalog.tables) == 1:
        [named] = tables
    if not named or records.points_back:
        raise Unreadable("nothing_before")
    return ListQuery(table=named)


def _behind(query: MetricQuery, context: ReadingContext) -> ListQuery | None:
    if len(query.metrics) != 1 or selects_rows(query) or query.share_of:
        return None
    tables = context.project.measures[query.metrics[0]].definition.tables
    selection = {field: getattr(query, field) for field in SELECTION}
    return ListQuery(table=tables[0], metric=query.metrics[0], **selection) if len(tables) == 1 else None


def _with_conditions(query: ListQuery, slots: Slots, context: ReadingContext) -> ListQuery:
    """They combine with those of the previous question as a metric query's do."""
    old = NO_QUERY.model_copy(update={field: getattr(query, field) for field in SELECTION})
    new = apply_filters(old, slots, replace(context, base=old))
    return changed(query, **{field: getattr(new, field) for field in SELECTION})


def _time(query: ListQuery, records: RecordSlots, context: ReadingContext) -> Column | None:
    """The date that the question goes by: the one that it names, or else the records' own."""
    catalog = context.project.catalog
    own = context.project.measures[query.metric].definition.time if query.metric else None
    time = catalog.column(ref) if (ref := records.event or own) else catalog.tables[query.table].time
    if records.event and time and time.table != query.table:
        raise Unreadable("unclear")
    if records.by_arrival and not (time and has_stem([time.ref], "arrival")):
        raise Unreadable("unclear")
    return time


def _with_period(query: ListQuery, slots: Slots, context: ReadingContext) -> ListQuery:
    time, catalog = _time(query, slots.records, context), context.project.catalog
    if not slots.time.periods:
        return query
    if not slots.records.event and (others := list(_dates_of_statuses(query, slots, context))):
        time = context.choose(*dict.fromkeys(others if slots.records.status_dates else (*others, time)))
    # A metric that goes by the same date tells whether records are dated ahead.
    alike = (each for each in context.project.measures.values() if time and each.definition.time == time.ref)
    if measure := next(alike, None):
        slots = with_rows_ahead(slots, MetricQuery(metrics=(measure.name,)), context)
    period = slots.time.periods[0].period
    if any(catalog.column(each.column).kind in TEMPORAL for each in query.filters):
        raise Unreadable("own_date", *slots.time.periods)
    if time is None or time is _time(query, RecordSlots(), context):
        return changed(query, period=period)
    ends = (Filter(column=time.ref, op=op, values=(str(day),)) for op, day in _ends(period) if day)
    return changed(query, filters=(*query.filters, *ends))


def _dates_of_statuses(query: ListQuery, slots: Slots, context: ReadingContext) -> Iterator[Column]:
    """Last month's cancelled orders may go by cancelled_at."""
    events = [str(each) for value in slots.filters.values if value.filter().op == "in" for each in value.values]
    columns = context.table(query.table).columns.values()
    return (column for column in columns if any(is_date_of(column, event) for event in events))


def _ends(period: Period) -> tuple[tuple[Literal[">=", "<="], date | None], ...]:
    return (">=", period.start), ("<=", period.end)


def _order(query: ListQuery, records: RecordSlots, context: ReadingContext) -> ColumnOrder | None:
    column: Column | Table | str | None = None
    match records.order:
        case None:
            return None
        case "time":
            column = _time(query, records, context)
        case "size":
            column = _size(query, context)[0]
        case "column":
            column = records.column.subject if records.column else None
    if not isinstance(column, Column) or (records.order == "column" and column.table != query.table):
        raise Unreadable("unclear")
    is_number = column.kind in NUMERIC and records.order != "time"
    return ColumnOrder(column=column.ref, descending=records.end == "high" if records.end else is_number)


def _size(query: ListQuery, context: ReadingContext) -> tuple[Column, Measure | None]:
    """What makes a record large: the one column that metrics add up on its table, or else its amount."""
    project = context.project
    default = project.default_measure
    if query.metric:
        measure = project.measures[query.metric]
        sizes: dict[Column, Measure | None] = {measure.measured.column: measure} if measure.measured else {}
    elif default and query.table in default.definition.cut_by and query.table not in default.definition.tables:
        sizes = {}  # the largest customers are those who bought most
    else:
        sums = [(each.summed.column, each) for each in project.measures.values() if each.summed]
        sums = [(column, measure) for column, measure in sums if column.table == query.table]
        amounts = dict.fromkeys(
            each for each in numbers_in(context.table(query.table)) if has_stem(names_of(each), "size")
        )
        sizes = {column: measure for column, measure in sums if measure.currency} or dict(sums) or amounts
        if len(sizes) > 1:  # an order's total, and not its tax
            sizes = {column: each for column, each in sums if each.is_amount or each in project.implied.sales}
    if len(sizes) != 1:
        raise Unreadable("single_rows")
    return sizes.popitem()


def _size_filters(bounds: BoundsPhrase, query: ListQuery, context: ReadingContext) -> Iterator[Filter]:
    """Only a metric tells what unit a column is in."""
    column, measure = _size(query, context)
    if not (measure and measure.measured and all(measure.takes(size.unit) for _, size in bounds.limits)):
        raise Unreadable("wrong_unit", bounds)
    return (each.filter() for each in bounds.values_of(column, measure.measured.divisor))
