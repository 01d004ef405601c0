"""Figures that are withheld until a person answers a question about their definition."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from sqlglot import exp

from tieout.catalog import Catalog
from tieout.language.scripts import Language
from tieout.project import Evidence, Project
from tieout.project.open_questions import OpenQuestionSpec, Withheld, in_language
from tieout.project.specs import Named
from tieout.semantic.model.aggregates import Aggregate
from tieout.semantic.model.binding import bound_columns, column_of
from tieout.semantic.model.metric import Metric
from tieout.semantic.query import MetricQuery
from tieout.semantic.refusals import MetricRefusal, Titled, titled


class Unanswered(MetricRefusal):
    def __init__(self, name: str, metric: str, project: Project) -> None:
        self.name, self.question = name, project.open_questions[name]
        chosen = self.question.chosen
        text = (chosen or self.question).text
        words = Named(title={language: in_language(text, language) for language in get_args(Language)})
        split = f". Until then, group by {self.question.column}." if self.question.column else ""
        super().__init__(
            "open_question.answered" if chosen else "open_question.waiting",
            f"Someone with `confirm` can settle it: tieout answer {name}{split}",
            metric=titled(metric, project),
            text=Titled(in_language(text, "en"), words),
        )


def questions_on(evidence: Iterable[Evidence], project: Project, withholds: Withheld) -> dict[str, OpenQuestionSpec]:
    """Those in force on the metrics that something rests on."""
    metrics = {item.name for item in evidence if item.kind == "metric"}
    return {
        name: question
        for name, question in project.open_questions.items()
        if question.withholds == withholds and question.is_in_force and not metrics.isdisjoint(question.metrics)
    }


def require_answers(evidence: Iterable[Evidence], project: Project, withholds: Withheld) -> None:
    items = [item for item in evidence if item.kind == "metric"]
    for name, question in questions_on(items, project, withholds).items():
        raise Unanswered(name, next(item.name for item in items if item.name in question.metrics), project)


def unsettled_statuses(project: Project) -> dict[str, list[str]]:
    """Each `table.column` of which nobody has said which values count, with the metrics that wait for that."""
    found: dict[str, list[str]] = {}
    for question in project.open_questions.values():
        if question.column and question.is_in_force:
            found.setdefault(question.column, []).extend(question.metrics)
    return found


def status_answers(metric: str, project: Project) -> dict[str, str]:
    """The answered questions that leave some of a metric's rows out by their status, each with its `table.column`."""
    return {
        name: question.column
        for name, question in project.open_questions.items()
        if question.column and metric in question.metrics and question.chosen
        if "where" in question.chosen.keys_for(metric)
    }


def shown_columns(query: MetricQuery, catalog: Catalog) -> set[str]:
    """What it is grouped by. A table is shown by its label."""
    tables = (catalog.tables.get(name) for name in query.group_by)
    return {*query.group_by, *(table.label.ref for table in tables if table and table.label)}


def named_columns(query: MetricQuery, catalog: Catalog) -> set[str]:
    """Those whose values it picks or shows."""
    picked = (each for each in (*query.filters, *query.share_of) if each.op == "in")
    return shown_columns(query, catalog).union(catalog.column(each.column).ref for each in picked)


def with_named_statuses(metric: Metric, query: MetricQuery, catalog: Catalog) -> Metric:
    """An answer says which statuses count where a question names none. Cancelled orders can still be asked for."""

    def as_asked(aggregate: Aggregate) -> Aggregate:
        answered = status_answers(aggregate.metric, catalog.project).values()
        if not (refs := named_columns(query, catalog).intersection(answered)):
            return aggregate
        lookups = {catalog.column(ref).table for ref in refs} - {aggregate.source.table}
        refs |= {join.foreign_keys[0] for join in catalog.joins if join.one in lookups}

        def is_lifted(condition: exp.Expr) -> bool:
            read = {column_of(node, catalog).ref for node in bound_columns([condition])}
            return bool(read) and read <= refs

        return replace(aggregate, where=tuple(each for each in aggregate.where if not is_lifted(each)))

    if not catalog.project.open_questions:
        return metric
    return replace(metric, aggregates={key: as_asked(each) for key, each in metric.aggregates.items()})
