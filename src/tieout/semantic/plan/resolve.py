"""Resolving a metric query's names, and naming its result's columns."""

from collections.abc import Sequence
from typing import Literal

from tieout.catalog import Catalog, Column, Join, Table
from tieout.errors import Refusal, suggest
from tieout.semantic.model.filters import listed_groups, read_filter, with_stored_values
from tieout.semantic.model.metric import Metric
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.names import UniqueNames
from tieout.semantic.open_questions import with_named_statuses
from tieout.semantic.plan.checks import check_figures, check_options, check_resolved
from tieout.semantic.plan.resolved import Dimension, ResolvedMetricQuery
from tieout.semantic.query import Calculation, Figure, Filter, MetricQuery, Order
from tieout.semantic.refusals import MetricRefusal, titled

MAX_ENTRIES = 30
MAX_LIMIT = 2**31 - 1


def resolve(asked: MetricQuery, model: SemanticModel) -> ResolvedMetricQuery:
    catalog, names = model.catalog, UniqueNames()
    query = _normalise(asked, model)
    check_options(query, catalog)
    metrics = {name: with_named_statuses(model.metric(name), query, catalog) for name in query.measured()}
    if query.average_per == "day":
        metrics = {name: metric.without_daily_window() for name, metric in metrics.items()}
    figures = {name: _figures(metric, query, model) for name, metric in metrics.items()}
    targets = {name: _target(metric, model) for name, metric in metrics.items() if "target" in figures[name]}
    has_ages = query.age is None and any(metric.is_by_age for metric in metrics.values())
    resolved = ResolvedMetricQuery(
        model=model,
        query=query,
        metrics=metrics,
        targets=targets,
        figures={
            (name, figure): names.take(_column_name(name, figure, query))
            for name in metrics
            for figure in figures[name]
        },
        period_column=names.take(query.grain) if query.grain else None,
        dimensions=_dimensions(query.group_by, asked.filters, catalog, names),
        age_column=names.take("age", "cohort_age") if has_ages else None,
        filters=tuple(read_filter(item, catalog.column(item.column)) for item in query.filters),
        share_of=tuple(read_filter(item, catalog.column(item.column)) for item in query.share_of),
        segments=tuple(map(model.segment, query.segments)),
        without_segments=tuple(map(model.segment, query.without_segments)),
        via={key: _join_from(key, catalog) for key in query.via},
    )
    check_resolved(resolved)
    return resolved


def _column_name(metric: str, figure: Figure, query: MetricQuery) -> str:
    name = f"{metric}_per_{query.average_per}" if query.average_per else metric
    return name if figure == "value" else f"{name}_{figure}"


def _normalise(query: MetricQuery, model: SemanticModel) -> MetricQuery:
    catalog = model.catalog
    for field, value in query:
        if isinstance(value, tuple) and len(value) > MAX_ENTRIES:
            raise Refusal("invalid_query", f"`{field}` has more than {MAX_ENTRIES} entries.", "Split the query.")

    def filters(written: Sequence[Filter]) -> tuple[Filter, ...]:
        return tuple(dict.fromkeys(with_stored_values(item, catalog.column(item.column)) for item in written))

    def segments(written: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(model.segment(name).name for name in written))

    metrics = tuple(dict.fromkeys(model.metric(name).name for name in query.metrics))
    order = query.order or (default_order(query) if query.limit else None)

    def groups(written: Sequence[str]) -> tuple[str, ...]:
        targets = (_table_or_column(name, catalog) for name in written)
        return tuple(dict.fromkeys(each.ref if isinstance(each, Column) else each.name for each in targets))

    by_period = [query.grain] if query.grain and query.grain in query.within else []
    return query.model_copy(
        update={
            "metrics": metrics,
            "group_by": groups(query.group_by),
            "within": (*by_period, *groups([name for name in query.within if name not in by_period])),
            "also_year_ago": query.also_year_ago and query.compare != "year_ago",
            "period": query.period if query.period and (query.period.start or query.period.end) else None,
            "filters": filters(query.filters),
            "share_of": filters(query.share_of),
            "segments": segments(query.segments),
            "without_segments": segments(query.without_segments),
            "having": tuple(t.model_copy(update={"metric": model.metric(t.metric).name}) for t in query.having),
            "limit": 1 if order and order.place else query.limit and min(query.limit, MAX_LIMIT),
            "order": order and order.model_copy(update={"metric": model.metric(order.metric).name}),
            "via": tuple(dict.fromkeys(catalog.column(key).ref for key in query.via)),
        }
    )


def default_order(query: MetricQuery) -> Order:
    return Order(metric=query.metrics[0], of="share" if query.share_of else "value")


def _figures(metric: Metric, query: MetricQuery, model: SemanticModel) -> list[Figure]:
    catalog = model.catalog
    tested = {test.of for test in query.tests() if test.metric == metric.name}

    def applies(each: Calculation) -> bool:
        return metric.name in query.metrics or each.for_every_metric or not tested.isdisjoint(each.figures)

    calculations = list(filter(applies, query.calculations()))
    figures: list[Figure] = ["value", *(figure for each in calculations for figure in each.figures)]
    if "pace" in figures and not (metric.adds_over_time and metric.zero_when_empty and _target(metric, model).additive):
        figures.remove("pace")
    if catalog.project.metrics[metric.name].cohort:
        figures.append("size")
    check_figures(metric, figures, calculations, query, catalog)
    return figures


def _target(metric: Metric, model: SemanticModel) -> Metric:
    if target := model.target(metric):
        return target
    hint = "Give it a `target` in tieout.yaml."
    raise MetricRefusal("invalid_query.no_target", hint, metric=titled(metric.name, model.catalog.project))


def _dimensions(
    group_by: Sequence[str], filters: Sequence[Filter], catalog: Catalog, names: UniqueNames
) -> tuple[Dimension, ...]:
    dimensions: dict[Column, Dimension] = {}

    def add(column: Column, role: Literal["group", "key"], *choices: str, identifies: bool = True) -> None:
        if column not in dimensions:
            name = names.take(*choices, column.ref.replace(".", "_"))
            own = [item for item in filters if column.ref in group_by and catalog.column(item.column) is column]
            dimensions[column] = Dimension(name, role, column, identifies, listed_groups(own, column))

    for target in (_table_or_column(name, catalog) for name in group_by):
        if isinstance(target, Column):
            add(target, "group", target.name)
            continue
        key, label = catalog.record_key(target), target.label
        if not key:
            hint = "Group by one of its columns, or give it a `primary_key` in tieout.yaml."
            raise MetricRefusal("cannot_cut.no_key", hint, table=target)
        if label and not label.spec.mask and not label.nullable and (label.name,) in target.unique_keys:
            key = [label]
        shown = label or key[0]
        add(shown, "group", target.info.name, identifies=shown in key)
        for column in key:
            add(column, "key" if label else "group")
    return tuple(dimensions.values())


def _table_or_column(name: str, catalog: Catalog) -> Table | Column:
    """`a.b` is a table in a schema if there is one, and a column otherwise."""
    if catalog.has_table(name):
        return catalog.table(name)
    if "." in name:
        return catalog.column(name)
    refs = [column.ref for table in catalog.tables.values() for column in table.columns.values()]
    alike = [ref for ref in refs if ref.casefold().endswith(f".{name.casefold()}")]
    hint = f"Write {' or '.join(alike[:5])}." if alike else suggest(name, [*catalog.tables, *refs])
    raise Refusal("table_not_allowed", f"There is no table {name[:80]}.", hint)


def _join_from(key: str, catalog: Catalog) -> Join:
    joins = {ref: join for join in catalog.joins for ref in join.foreign_keys}
    if key not in joins:
        raise Refusal("invalid_query", f"No join starts from {key}.", suggest(key, joins))
    return joins[key]
