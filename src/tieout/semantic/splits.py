"""Figures that are never added up across a column, such as a currency. A query is grouped by that column."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from sqlglot import exp

from tieout.catalog import Catalog, Column
from tieout.language.identifiers import words
from tieout.semantic.model.aggregates import Aggregate
from tieout.semantic.model.binding import bound_columns, column_of
from tieout.semantic.model.conflicts import pinned_values, segment_filters
from tieout.semantic.model.filters import with_stored_values
from tieout.semantic.model.metric import Metric
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.open_questions import Unanswered, named_columns, questions_on, shown_columns, status_answers
from tieout.semantic.query import Filter, ListQuery, MetricQuery
from tieout.semantic.refusals import MetricRefusal, titled
from tieout.semantic.result import ResultMetadata, SplitNote

ACROSS_ROWS = ("order", "limit", "having", "share")
"""The options of a query that set one row against another, or judge a row as if it were a whole."""

_FACTOR = re.compile(
    r"\b(\w*rate|fx|exchange|conversion|factor|multiplier|sign|to|per|price|cost|months)\b|汇率|系数|单价"
)
_RATES = re.compile(r"(\w+ )*(rates?|fx|currency|currencies)|汇率表?")
_CHARGE = re.compile(r"tax|vat|discount|commission|interest|fee")
"""A rate of one of these leaves an amount in its currency."""


@dataclass(frozen=True)
class Split:
    metric: str
    column: Column
    question: str | None = None
    """The open question whose answer would end it."""
    may_rank: bool = False


def split_columns(column: Column, catalog: Catalog) -> list[Column]:
    return [catalog.column(ref if "." in ref else f"{column.table}.{ref}") for ref in column.spec.split_by]


def is_converted(node: exp.Expr, value: exp.Expr) -> bool:
    """Whether, within the value, a column is multiplied or divided by a factor such as an exchange rate.

    A quantity is no factor. Nor is one outside the aggregate, which comes after the amounts were added up.
    """
    while node is not value and node.parent:
        node, operand = node.parent, node
        if isinstance(node, exp.Mul | exp.Div):
            other = node.right if operand is node.left else node.left
            if any(map(_is_factor, other.find_all(exp.Column))):
                return True
    return False


def _is_factor(column: exp.Column) -> bool:
    own = " ".join(words(column.name))
    return bool(_FACTOR.search(own) or _RATES.fullmatch(" ".join(words(column.table)))) and not _CHARGE.search(own)


def with_splits(query: MetricQuery, model: SemanticModel) -> MetricQuery:
    """Grouped by each column that it must be split by. Each of that column's values has a ranking of its own."""
    splits, shown = splits_in(query, model), shown_columns(query, model.catalog)
    added = tuple(dict.fromkeys(split.column.ref for split in splits if split.column.ref not in shown))
    if query.against_target:
        _check_targets(query, {*shown, *added}, model)
    if added and query.limit and query.groupings() and not (query.order and query.order.place):
        query = query.model_copy(update={"within": (*query.partition(), *added)})
    for split in (split for split in splits if not split.question):
        is_ranked = split.may_rank and query.group_by == (split.column.ref,) and not query.has_any(("share",))
        if (_compares_across(query, split) and not is_ranked) or _mentions(query.share_of, split.column, model.catalog):
            hint, metric = f"Filter {split.column.ref} to one value.", titled(split.metric, model.catalog.project)
            raise MetricRefusal("split_required.compared", hint, metric=metric, column=split.column)
    return query.model_copy(update={"group_by": (*query.group_by, *added)}) if added else query


def _compares_across(query: MetricQuery, split: Split) -> bool:
    return query.has_any(("having", "share") if split.column.ref in query.within else ACROSS_ROWS)


def _check_targets(query: MetricQuery, shown: Collection[str], model: SemanticModel) -> None:
    """A target gets no rows of its own, so the query must already keep its budget and its forecast apart."""
    project, metrics = model.catalog.project, map(model.metric, query.measured())
    targets = [target for metric in metrics if (target := model.target(metric))]
    for split in (each for each in _in_force(targets, query, model) if each.column.ref not in shown):
        if split.question:
            raise Unanswered(split.question, split.metric, project)
        hint = f"Give the target a `where` that keeps one value of {split.column.ref}."
        raise MetricRefusal("split_required.added", hint, amount=titled(split.metric, project), column=split.column)


def splits_in(query: MetricQuery, model: SemanticModel) -> list[Split]:
    """Those of the query's metrics that its conditions leave in force."""
    return _in_force(map(model.metric, query.measured()), query, model)


def _in_force(metrics: Iterable[Metric], query: MetricQuery, model: SemanticModel) -> list[Split]:
    catalog = model.catalog
    if not (splits := [split for metric in metrics for split in _splits_of(metric, catalog)]):
        return []
    in_segments = (each for name in query.segments for each in segment_filters(model.segment(name), catalog))
    filters = [with_stored_values(each, catalog.column(each.column)) for each in (*query.filters, *in_segments)]
    single, said = _single_values(filters), [*filters, *query.share_of]
    # Whoever filters on a status has said which count. Two currencies still do not add up.
    return [split for split in splits if not _mentions(said if split.question else single, split.column, catalog)]


def require_answers_to_compare(query: MetricQuery, model: SemanticModel) -> None:
    """Rows that are split because a question is open cannot be compared, unless they are the values of that column."""
    for split in splits_in(query, model) if query.has_any(ACROSS_ROWS) else ():
        if split.question and _compares_across(query, split) and (query.grain or query.group_by != (split.column.ref,)):
            raise Unanswered(split.question, split.metric, model.catalog.project)


def check_list_order(query: ListQuery, catalog: Catalog) -> None:
    """15,000 yen is not more than 200 dollars."""
    if not query.order:
        return
    amount = catalog.column(query.order.column)
    single = _single_values(with_stored_values(each, catalog.column(each.column)) for each in query.filters)
    for column in (each for each in split_columns(amount, catalog) if not _mentions(single, each, catalog)):
        raise MetricRefusal(
            "split_required.compared", f"Filter {column.ref} to one value.", metric=amount, column=column
        )


def with_split_notes(metadata: ResultMetadata, model: SemanticModel) -> ResultMetadata:
    """With the columns that must not be totalled and the reason, and the answers that say which rows count."""
    query, catalog = metadata.query, model.catalog
    if not isinstance(query, MetricQuery):
        return metadata
    splits, answers = splits_in(query, model), []
    for metric in map(model.metric, query.measured()):
        for aggregate in metric.aggregates.values():
            for name, ref in status_answers(aggregate.metric, catalog.project).items():
                if ref in shown_columns(query, catalog):  # statuses that do not count are among the rows
                    splits.append(Split(metric.name, catalog.column(ref), name))
                elif ref not in named_columns(query, catalog):
                    answers.append(name)
    apart, no_total = {split.metric for split in splits}, {"additive": False, "additive_by_group": False}
    columns = tuple(each.model_copy(update=no_total) if each.metric in apart else each for each in metadata.columns)
    notes = (SplitNote(metric=each.metric, column=each.column.ref, question=each.question) for each in splits)
    found = {"columns": columns, "splits": tuple(dict.fromkeys(notes)), "answers": tuple(dict.fromkeys(answers))}
    return metadata.model_copy(update=found)


def _splits_of(metric: Metric, catalog: Catalog) -> list[Split]:
    required = (pair for each in metric.aggregates.values() for pair in _required_splits(each, catalog))
    asked = questions_on(metric.evidence, catalog.project, "totals").items()
    return [
        *(Split(metric.name, column, may_rank=may_rank) for column, may_rank in dict.fromkeys(required)),
        *(Split(metric.name, catalog.column(question.column or ""), name) for name, question in asked),
    ]


def _required_splits(aggregate: Aggregate, catalog: Catalog) -> Iterator[tuple[Column, bool]]:
    """Each with whether it may be ranked. None if the aggregate tests the currency, keeps one or converts them."""
    read = [(node, column_of(node, catalog)) for node in bound_columns([aggregate.call]) if not aggregate.counts]
    for node, column in read:
        for other in () if is_converted(node, aggregate.call) else split_columns(column, catalog):
            pinned = pinned_values(Metric.of(aggregate), catalog).get(other, ())
            if len(pinned) != 1 and all(other is not each for _, each in read):
                yield other, not {other.ref, other.name}.isdisjoint(column.spec.ranked_across)


def _single_values(filters: Iterable[Filter]) -> list[Filter]:
    return [each for each in filters if each.op == "is_null" or (each.op == "in" and len(each.values) == 1)]


def _mentions(filters: Iterable[Filter], column: Column, catalog: Catalog) -> bool:
    return any(catalog.column(each.column) is column for each in filters)
