"""SQL for the nodes that put aggregates together: aligning, stacking, gap filling, merging, and metrics' arithmetic."""

from collections.abc import Mapping

from sqlglot import exp

from tieout.semantic.model.aggregates import Aggregate
from tieout.semantic.model.arithmetic import or_zero
from tieout.semantic.model.binding import is_null, quoted
from tieout.semantic.model.metric import Metric
from tieout.semantic.names import UniqueNames
from tieout.semantic.plan import nodes
from tieout.semantic.render.calendar import COUNTERPART, calendar_step
from tieout.semantic.render.statement import RelationSql, SqlStatement, grouped, render, window


@render.register
def _align(node: nodes.AlignNode, statement: SqlStatement) -> RelationSql:
    calendar, period = calendar_step(node.calendar, statement), node.calendar.name
    earlier = statement.step("earlier", render(node.input, statement), qualify=True)
    on = quoted(COUNTERPART, calendar).eq(earlier[period])
    select = earlier.select.join(exp.table_(calendar, quoted=True), on=on, copy=False)
    return RelationSql(select, {**earlier.keys, period: quoted(period, calendar)}, earlier.values)


@render.register
def _stack(node: nodes.StackNode, statement: SqlStatement) -> RelationSql:
    # PostgreSQL types a UNION from left to right, and takes two bare NULLs for text. So the inputs with text or dates
    # come first, and the first one's NULLs are cast.
    inputs = [render(each, statement) for each in node.inputs]
    first, *rest = sorted(inputs, key=lambda each: all(node.columns[name].numeric for name in each.values))
    padded = (_padded(first, node.columns, typed=True), *(_padded(each, node.columns) for each in rest))
    return statement.step("totals", *padded, qualify=True)


def _padded(relation: RelationSql, columns: Mapping[str, Aggregate], *, typed: bool = False) -> RelationSql:
    def null(aggregate: Aggregate) -> exp.Expr:
        return exp.cast(exp.null(), exp.DType.INT) if typed and aggregate.numeric else exp.null()

    values = {name: relation.values.get(name) or null(aggregate) for name, aggregate in columns.items()}
    return RelationSql(relation.select, relation.keys, values)


@render.register
def _fill_gaps(node: nodes.FillGapsNode, statement: SqlStatement) -> RelationSql:
    if not node.groups:
        return render(nodes.StackNode((*node.input.inputs, node.calendar), node.input.columns), statement)
    totals, periods = render(node.input, statement), render(node.calendar, statement)
    groups = {name: totals[name] for name in node.groups}
    series = statement.add("series", RelationSql(totals.select.distinct(), groups).query())
    pairs = periods.select.join(exp.table_(series, quoted=True), join_type="cross", copy=False)
    empty = RelationSql(pairs, {**periods.keys, **{name: quoted(name, series) for name in groups}})
    return statement.step("filled", totals, _padded(empty, node.input.columns), qualify=True)


@render.register
def _trim_ends(node: nodes.TrimEndsNode, statement: SqlStatement) -> RelationSql:
    """Period labels sort in time order."""
    rows, calendar = render(node.input, statement), node.calendar
    with_data = exp.case().when(exp.or_(*(is_null(each).not_() for each in rows.values.values())), rows[calendar.name])
    first, last = map(UniqueNames((*rows.keys, *rows.values)).take, ("first_with_data", "last_with_data"))
    ends = {first: window(exp.Min(this=with_data)), last: window(exp.Max(this=with_data.copy()))}
    spanned = statement.step("spanned", rows.with_values(ends), qualify=True)
    early, late = (calendar.label(calendar.periods[n]) for n in (node.run - 1, -node.run))
    spanned.select.where(
        exp.or_(spanned[calendar.name] >= spanned[first], spanned[first] <= early),
        exp.or_(spanned[calendar.name] <= spanned[last], spanned[last] >= late),
        copy=False,
    )
    return RelationSql(spanned.select, spanned.keys, {name: spanned[name] for name in rows.values})


@render.register
def _combine(node: nodes.CombineNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    merged = {name: exp.Max(this=rows[name]) for name in node.columns}
    values = {name: or_zero(value) if node.columns[name].counts else value for name, value in merged.items()}
    return RelationSql(grouped(rows.select, rows.keys.values()), rows.keys, values)


@render.register
def _metrics(node: nodes.MetricsNode, statement: SqlStatement) -> RelationSql:
    totals = render(node.input, statement)
    # In a query with windows, not every engine recognises a computed GROUP BY key outside that clause.
    if not all(isinstance(key, exp.Column) for key in totals.keys.values()):
        totals = statement.step("totals", totals, qualify=True)

    def value(metric: Metric, columns: Mapping[Aggregate, str]) -> exp.Expr:
        return metric.sql(lambda aggregate: totals[columns[aggregate]])

    return RelationSql(totals.select, totals.keys, {name: value(*each) for name, each in node.values.items()})
