"""A metric query with every name resolved, every part checked, and its result's columns named."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlglot import exp

from tieout.catalog import Catalog, Column, Table
from tieout.errors import Refusal, suggest
from tieout.semantic import conflicts
from tieout.semantic.filters import Condition, literal, pools, read_filter, read_value, spell_out
from tieout.semantic.metric import Metric, Segment
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.query import Aspect, Filter, MetricQuery, Order, Threshold
from tieout.semantic.result import ResultColumn
from tieout.semantic.statement import Namer

MAX_PARTS = 30
MAX_LIMIT = 2**31 - 1
COMPARED: tuple[Aspect, ...] = ("previous", "change", "growth")
NEEDS = {"share": "`share` or `share_of`", "running_total": "`running_total`"}


@dataclass(frozen=True)
class Grouping:
    """A column that rows are grouped by."""

    heading: ResultColumn
    column: Column
    identifies: bool
    """False for the label beside a key: a record with no label is still a record, and not the NULL group."""
    pools: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Values that share a row, by the name of their group."""

    def key(self, value: exp.Expr) -> exp.Expr:
        if not self.pools:
            return value
        key = exp.case()
        for name, members in self.pools.items():
            key.when(
                value.isin(*(literal(read_value(member, self.column)) for member in members)),
                exp.convert(name),
                copy=False,
            )
        return key.else_(exp.cast(value, exp.DType.TEXT), copy=False)


@dataclass(frozen=True)
class Plan:
    query: MetricQuery
    metrics: dict[str, Metric]
    """Those asked for, then any that only a threshold or the order names."""
    groupings: tuple[Grouping, ...]
    period_column: str | None
    figures: tuple[ResultColumn, ...]
    filters: tuple[Condition, ...]
    part: tuple[Condition, ...]
    segments: tuple[Segment, ...]
    without_segments: tuple[Segment, ...]

    @property
    def headings(self) -> tuple[ResultColumn, ...]:
        period = [ResultColumn(name=self.period_column, role="period")] if self.period_column else []
        return (*period, *(grouping.heading for grouping in self.groupings), *self.figures)

    @property
    def keys(self) -> list[str]:
        """The result's columns that tell its rows apart."""
        return [heading.name for heading in self.headings if not heading.metric]

    def column_of(self, of: Order | Threshold) -> str:
        return next(figure.name for figure in self.figures if (figure.metric, figure.role) == (of.metric, of.of))


def make_plan(asked: MetricQuery, library: SemanticModel) -> Plan:
    catalog = library.catalog
    query = _normalise(asked, library)
    _check_shape(query)
    tested: list[Threshold | Order] = [*query.having, *([query.order] if query.order else ())]
    metrics = {name: library.metric(name) for name in (*query.metrics, *(test.metric for test in tested))}
    names = Namer()
    figures = tuple(
        ResultColumn(
            name=names.take(name if role == "value" else f"{name}_{role}"),
            role=role,
            metric=name,
            additive=metric.additive,
        )
        for name, metric in metrics.items()
        for role in _roles(query, name, tested)
    )
    plan = Plan(
        query=query,
        metrics=metrics,
        period_column=names.take(query.grain) if query.grain else None,
        groupings=_groupings(query.group_by, asked.filters, catalog, names),
        figures=figures,
        filters=tuple(read_filter(item, catalog.column(item.column)) for item in query.filters),
        part=tuple(read_filter(item, catalog.column(item.column)) for item in query.share_of),
        segments=tuple(map(library.segment, query.segments)),
        without_segments=tuple(map(library.segment, query.without_segments)),
    )
    for metric in metrics.values():
        _check_fit(metric, plan, tested)
        _check_conflicts(metric, plan, catalog)
    return plan


def _normalise(query: MetricQuery, library: SemanticModel) -> MetricQuery:
    catalog = library.catalog
    for part, value in query:
        if isinstance(value, tuple) and len(value) > MAX_PARTS:
            raise _invalid(f"`{part}` has more than {MAX_PARTS} entries.", "Split the query.")

    def filters(written: Sequence[Filter]) -> tuple[Filter, ...]:
        return tuple(dict.fromkeys(spell_out(item, catalog.column(item.column)) for item in written))

    def segments(written: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(library.segment(name).name for name in written))

    metrics = tuple(dict.fromkeys(library.metric(name).name for name in query.metrics))
    order = query.order
    if order is None and query.limit:
        order = Order(metric=metrics[0], of="share" if query.share_of else "value")
    cuts = (_cut(name, catalog) for name in query.group_by)
    return query.model_copy(
        update={
            "metrics": metrics,
            "group_by": tuple(dict.fromkeys(cut.ref if isinstance(cut, Column) else cut.name for cut in cuts)),
            "period": query.period if query.period and (query.period.start or query.period.end) else None,
            "filters": filters(query.filters),
            "share_of": filters(query.share_of),
            "segments": segments(query.segments),
            "without_segments": segments(query.without_segments),
            "having": tuple(t.model_copy(update={"metric": library.metric(t.metric).name}) for t in query.having),
            "limit": 1 if order and order.place else query.limit and min(query.limit, MAX_LIMIT),
            "order": order and order.model_copy(update={"metric": library.metric(order.metric).name}),
        }
    )


def _check_shape(query: MetricQuery) -> None:
    one_row = not (query.group_by or query.grain)
    if one_row and query.order:
        raise _invalid("There is nothing to rank.", "Give `group_by` or a grain.")
    if query.order and query.order.place and query.group_by and query.grain:
        raise _invalid("A place is not found for each period.", "Give `limit` in its stead, or leave out the grain.")
    if one_row and query.share:
        raise _invalid("There is nothing to take shares of.", "Give `group_by`, a grain, or the part in `share_of`.")
    if query.running_total and not query.grain:
        raise _invalid("A running total has no periods to run over.", "Give a grain, such as month.")
    if query.share_of and (query.share or query.compare or query.running_total):
        raise _invalid(
            "A part's share does not go with shares by row, a comparison or a running total.",
            "To see how the share moves, give a grain.",
        )
    if both := set(query.segments) & set(query.without_segments):
        raise Refusal("conflicting_filter", f"{min(both)} is both asked for and left out.", "Keep one of the two.")


def _roles(query: MetricQuery, metric: str, tested: Sequence[Threshold | Order]) -> list[Aspect | Literal["whole"]]:
    """The columns that a metric has. One that is only tested has no share or running total, unless that is tested."""
    roles: list[Aspect | Literal["whole"]] = ["value", *(COMPARED if query.compare else ())]
    aspects = {test.of for test in tested if test.metric == metric}
    if query.share_of:
        roles += ["whole", "share"]
    if query.share and (metric in query.metrics or "share" in aspects):
        roles.append("share")
    if query.running_total and (metric in query.metrics or "running_total" in aspects):
        roles.append("running_total")
    if missing := aspects.difference(roles):
        aspect = min(missing)
        raise _invalid(f"The query has no {aspect} of {metric}.", f"It takes {NEEDS.get(aspect, '`compare`')}.")
    return roles


def _check_fit(metric: Metric, plan: Plan, tested: Sequence[Threshold | Order]) -> None:
    query, roles = plan.query, {figure.role for figure in plan.figures if figure.metric == metric.name}
    for aggregate in metric.aggregates.values():
        if (query.period or query.grain or query.compare) and aggregate.source.time is None:
            raise Refusal(
                "no_time_column",
                f"{aggregate.metric} has no time column, so no period applies to it.",
                f"Ask without a period, or give it or {aggregate.source.home} a `time` in tieout.yaml.",
            )
    if not metric.numeric and (len(roles) > 1 or any(test.metric == metric.name for test in query.having)):
        raise _invalid(f"{metric.name} is not a number.", "Ask for its value alone.")
    if roles & {"share", "running_total"} and not metric.zero_when_empty:
        raise Refusal(
            "not_additive",
            f"{metric.name} does not add up over rows, so it has no share and no running total.",
            "Ask those of a sum or a count.",
        )


def _check_conflicts(metric: Metric, plan: Plan, catalog: Catalog) -> None:
    in_segments = [condition for segment in plan.segments for condition in segment.where]
    conflicts.check_filters(metric, (*plan.filters, *plan.part), in_segments, catalog)
    if plan.part:
        conflicts.check_part(metric, plan.part, catalog)
    for segment in plan.without_segments:
        conflicts.check_exclusion(metric, segment)
    for grouping in plan.groupings:
        if grouping.column.ref in plan.query.group_by:
            conflicts.check_grouping(metric, grouping.column, catalog)


def _cut(name: str, catalog: Catalog) -> Table | Column:
    """`a.b` is a table in a schema if there is one, and a column otherwise."""
    try:
        return catalog.table(name)
    except Refusal:
        if "." in name:
            return catalog.column(name)
        refs = [column.ref for table in catalog.tables.values() for column in table.columns.values()]
        alike = [ref for ref in refs if ref.casefold().endswith(f".{name.casefold()}")]
        hint = f"Write {' or '.join(alike[:5])}." if alike else suggest(name, [*catalog.tables, *refs])
        raise Refusal("table_not_allowed", f"There is no table {name[:80]}.", hint) from None


def _groupings(
    group_by: Sequence[str], filters: Sequence[Filter], catalog: Catalog, names: Namer
) -> tuple[Grouping, ...]:
    groupings: dict[Column, Grouping] = {}

    def add(column: Column, role: Literal["group", "key"], *choices: str, identifies: bool = True) -> None:
        if column not in groupings:
            name = names.take(*choices, column.ref.replace(".", "_"))
            own = [item for item in filters if column.ref in group_by and catalog.column(item.column) is column]
            heading = ResultColumn(name=name, role=role, column=column.ref)
            groupings[column] = Grouping(heading, column, identifies, pools(own, column))

    for cut in (_cut(name, catalog) for name in group_by):
        if isinstance(cut, Column):
            add(cut, "group", cut.name)
            continue
        key, label = identity(cut, catalog), cut.label
        if not key:
            raise Refusal(
                "cannot_cut",
                f"{cut.name} has no key that tells its records apart.",
                "Group by one of its columns, or give it a `primary_key` in tieout.yaml.",
            )
        if label and not label.spec.mask and not label.nullable and (label.name,) in cut.unique_keys:
            key = [label]
        shown = label or key[0]
        add(shown, "group", cut.info.name, identifies=shown in key)
        for column in key:
            add(column, "key" if label else "group")
    return tuple(groupings.values())


def identity(table: Table, catalog: Catalog) -> list[Column]:
    """The columns that tell the table's records apart, if any do."""
    keys = (
        table.primary_key,
        *table.unique_keys,
        *(join.one_columns for join in catalog.joins if join.one == table.name),
    )
    return [table.columns[name] for name in next(filter(None, keys), ())]


def _invalid(message: str, hint: str) -> Refusal:
    return Refusal("invalid_query", message, hint)
