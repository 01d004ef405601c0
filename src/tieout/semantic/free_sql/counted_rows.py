"""Refusing SQL that counts or adds up a table's rows with no regard to which of them count, such as cancelled ones."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sqlglot import exp

from tieout.errors import Refusal
from tieout.semantic.free_sql.splits import ADDING, resolved_if_valid
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.open_questions import Unanswered
from tieout.sql.lineage import COUNTS

_OF_ALL_ROWS = ADDING | COUNTS


class _Choice(NamedTuple):
    """A question of the project that chooses among the rows of a metric's table."""

    question: str
    metric: str
    columns: frozenset[str]
    """The names of those that its answers test."""
    is_answered: bool


def check_counted_rows(sql: str, model: SemanticModel, tree: exp.Expr | None) -> None:
    """`sql` has its MEASURE calls expanded. If it reads a column that the choice is made by, it has made its own."""
    catalog, syntax = model.catalog, model.engine.syntax
    if not (choices := _choices(model)) or not (resolved := resolved_if_valid(sql, tree, model)):
        return
    if not any(syntax.call_name(call) in _OF_ALL_ROWS for scope in resolved.scopes for call in scope.aggregates):
        return
    read = {field.column.name.casefold() for source, _ in resolved.scans for field in source.used if field.column}
    for choice in (each for _, table in resolved.scans for each in choices.get(table.name, {}).values()):
        if read.isdisjoint(choice.columns):
            if not choice.is_answered:
                raise Unanswered(choice.question, choice.metric, catalog.project)
            message = f"Only some rows count: those that the metric {choice.metric} keeps."
            raise Refusal("uncounted_rows", message, "Add its condition, or use MEASURE().")


@lru_cache(maxsize=4)
def _choices(model: SemanticModel) -> dict[str, dict[frozenset[str], _Choice]]:
    """By table, and then by the columns tested. Of two questions on one status, that of more metrics is the table's."""
    found: dict[str, dict[frozenset[str], _Choice]] = {}
    for choice in _for_each_metric(model):
        for aggregate in model.metric(choice.metric).aggregates.values():
            found.setdefault(aggregate.source.table, {}).setdefault(choice.columns, choice)
    return found


def _for_each_metric(model: SemanticModel) -> Iterator[_Choice]:
    catalog = model.catalog
    for name, question in sorted(catalog.project.open_questions.items(), key=lambda each: -len(each[1].metrics)):
        options = [question.chosen] if question.chosen else question.options
        split = {catalog.column(question.column).name.casefold()} if question.column else set()
        # A question on one amount alone, such as whether it repeats, says nothing of the table's other figures.
        for metric in (each for each in question.metrics if question.column or _counts(each, model)):
            if conditions := [where for option in options if (where := option.keys_for(metric).get("where"))]:
                tested = (
                    each for where in conditions for each in model.engine.syntax.parse(where).find_all(exp.Column)
                )
                columns = frozenset({each.name.casefold() for each in tested} | split)
                yield _Choice(name, metric, columns, bool(question.answer))


def _counts(metric: str, model: SemanticModel) -> bool:
    return any(aggregate.counts for aggregate in model.metric(metric).aggregates.values())
