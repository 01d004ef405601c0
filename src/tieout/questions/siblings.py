"""Metrics to offer in place of one that cannot be split as asked, such as product sales for sales by product."""

from collections.abc import Iterator
from dataclasses import replace

from tieout.questions.context import ProjectView, changed
from tieout.questions.measures import Measure
from tieout.questions.outcome import Understood
from tieout.semantic.query import MetricQuery


def with_sibling_metrics(reading: Understood, project: ProjectView) -> Iterator[Understood]:
    """The same question with each sibling in turn, the most alike first."""
    query = reading.query
    if not isinstance(query, MetricQuery):
        return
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
        yield replace(reading, query=_swapped(query, measure.name, sibling.name))


def _difference(sibling: Measure, measure: Measure) -> tuple[bool, ...]:
    return (
        sibling.definition.unit != measure.definition.unit,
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
