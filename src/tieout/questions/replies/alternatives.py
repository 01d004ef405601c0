"""Queries to offer in place of one that is refused: with a sibling metric, or with a table in one of its roles."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import inf

from tieout.catalog import Table
from tieout.errors import Refusal
from tieout.questions.context import ProjectView, changed
from tieout.questions.measures import Measure
from tieout.questions.outcome import Understood
from tieout.semantic import MetricQuery, MetricRefusal, RowQuery

UNREACHED = ("cannot_cut", "ambiguous_join")

Checked = Mapping[Understood, Refusal | None]


def alternatives_to(reading: Understood, refusal: MetricRefusal, project: ProjectView) -> Iterator[Understood]:
    """The rest of the question is kept. Not all of them can be answered."""
    query, table = reading.query, refusal.details.get("table")
    if isinstance(query, MetricQuery) and isinstance(table, Table):
        if refusal.key == "cannot_cut.one_to_many":
            yield from (replace(reading, query=each) for each in _with_siblings(query, project))
        elif refusal.key == "ambiguous_join":
            roles = (role for role in project.catalog.tables.values() if role.base is table)
            yield from (replace(reading, query=_in_role(query, table, role)) for role in roles)


def without_needless_roles(readings: Checked, project: ProjectView) -> Checked:
    """A table shares its words and values with its roles. They mean the table itself, wherever a join leads to that."""

    def roles(reading: Understood) -> int:
        query, tables = reading.query, project.catalog.tables
        if isinstance(query, RowQuery):
            return 0
        return sum(tables[name].base is not None for name in project.tables_of(query))

    reached = (reading for reading, refusal in readings.items() if not (refusal and refusal.code in UNREACHED))
    fewest = min(map(roles, reached), default=inf)
    return {reading: refusal for reading, refusal in readings.items() if roles(reading) <= fewest}


def _in_role(query: MetricQuery, table: Table, role: Table) -> MetricQuery:
    refs = {table.name: role.name} | {each.ref: f"{role.name}.{each.name}" for each in table.columns.values()}
    return changed(
        query,
        group_by=tuple(refs.get(ref, ref) for ref in query.group_by),
        within=tuple(refs.get(ref, ref) for ref in query.within),
        filters=tuple(each.model_copy(update={"column": refs.get(each.column, each.column)}) for each in query.filters),
    )


def _with_siblings(query: MetricQuery, project: ProjectView) -> Iterator[MetricQuery]:
    """Such as product sales, for sales by product. The most alike come first."""
    tables = project.tables_of(query)
    asked = dict.fromkeys((*query.metrics, *(test.metric for test in (*query.having, query.order) if test)))
    unfit = [project.measures[name] for name in asked if not tables <= set(project.measures[name].definition.cut_by)]
    if len(unfit) != 1:
        return
    [measure] = unfit
    # A sibling is measured on finer rows, each of which belongs to one of the metric's own.
    needed = tables | set(measure.definition.tables)
    siblings = [each for each in project.measures.values() if needed <= set(each.definition.cut_by)]
    if any(test.metric == measure.name for test in query.having):  # its bound is in the metric's unit
        siblings = [each for each in siblings if each.definition.unit == measure.definition.unit]
    for sibling in sorted(siblings, key=lambda each: _difference(each, measure)):
        yield _swapped(query, measure.name, sibling.name)


def _difference(sibling: Measure, measure: Measure) -> tuple[bool, ...]:
    return (
        sibling.definition.unit != measure.definition.unit,
        sibling.is_whole != measure.is_whole,
        sibling.more_is_better != measure.more_is_better,
        sibling.definition.additive != measure.definition.additive,
        sibling.is_count != measure.is_count,
    )


def _swapped(query: MetricQuery, old: str, new: str) -> MetricQuery:
    order, renamed = query.order, {"metric": new}
    return changed(
        query,
        metrics=tuple(dict.fromkeys(new if name == old else name for name in query.metrics)),
        having=tuple(test.model_copy(update=renamed) if test.metric == old else test for test in query.having),
        order=order.model_copy(update=renamed) if order and order.metric == old else order,
        row_counts=(),
    )
