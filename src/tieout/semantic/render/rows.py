"""SQL for the nodes that read a table's rows, and for the expressions in them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from sqlglot import exp

from tieout.catalog import Join, Table
from tieout.semantic.model.aggregates import is_real_time, restricted, stored_values
from tieout.semantic.model.binding import conjuncts, is_null, place, quoted
from tieout.semantic.model.filters import ColumnFilter, read_value
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.names import UniqueNames
from tieout.semantic.plan import nodes
from tieout.semantic.render.filters import filter_sql
from tieout.semantic.render.statement import RelationSql, SqlStatement, grouped, render
from tieout.semantic.render.times import LocalTimes
from tieout.sql.join_conditions import join_condition


@render.register
def _scan(node: nodes.ScanNode, statement: SqlStatement) -> RelationSql:
    return RelationSql(exp.Select(from_=exp.From(this=node.table.node())), aliases={(): node.table.info.name})


@render.register
def _join(node: nodes.JoinNode, statement: SqlStatement) -> RelationSql:
    rows, table = render(node.input, statement), statement.model.catalog.tables[node.path[-1].one]
    alias = UniqueNames(rows.aliases.values()).take(table.info.name)
    many = exp.to_identifier(rows.aliases[node.path[:-1]], quoted=True)
    rows.select.append("joins", left_join(node.path[-1], many, aliased(table, alias), statement.model))
    return replace(rows, aliases={**rows.aliases, node.path: alias})


@render.register
def _filter(node: nodes.FilterNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    periods = [each for each in node.conditions if isinstance(each, nodes.InPeriod)]
    conditions = map(RowExpressions(rows, statement.model, periods).condition, node.conditions)
    rows.select.where(*dict.fromkeys(part for each in conditions for part in conjuncts(each)), copy=False)
    return rows


@render.register
def _select(node: nodes.SelectNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    sql = RowExpressions(rows, statement.model)
    return RelationSql(rows.select, keys={name: sql.shown(ref) for name, ref in node.columns.items()})


@render.register
def _aggregate(node: nodes.AggregateNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    sql = RowExpressions(rows, statement.model)
    keys = {name: sql.key(key) for name, key in node.keys.items()}
    select = grouped(rows.select, (keys[name] for name, key in node.keys.items() if not isinstance(key, str)))
    return RelationSql(select, keys, {name: sql.call(call) for name, call in node.calls.items()})


@render.register
def _first_seen(node: nodes.FirstSeenNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    sql = RowExpressions(rows, statement.model)
    counted = sql.call(nodes.AggregateCall(node.count, ())).this.expressions
    (period, label), *groups = ((name, sql.key(key)) for name, key in node.keys.items())
    rows.select.where(*(is_null(exp.paren(value)).not_() for value in counted), copy=False)
    select = grouped(rows.select, (*dict(groups).values(), *counted))
    firsts = statement.step("first_seen", RelationSql(select, {period: exp.Min(this=label), **dict(groups)}))
    grouped(firsts.select, firsts.keys.values())
    return firsts.with_values({node.name: exp.Count(this=exp.Star())})


@render.register
def _date_range(node: nodes.DateRangeNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    day = RowExpressions(rows, statement.model).key(node.day)
    days = statement.step("days", RelationSql(rows.select.distinct(copy=False), {"day": day}))
    ends = {"first_day": exp.Min(this=days["day"]), "last_day": exp.Max(this=days["day"])}
    return RelationSql(days.select, values=ends)


class RowExpressions:
    def __init__(self, rows: RelationSql, model: SemanticModel, periods: Iterable[nodes.InPeriod] = ()) -> None:
        """`periods` are known to hold for the rows, so only their own changes of the clocks need to be listed."""
        self._periods = {(each.ref.path, each.ref.column.name): each.period for each in periods}
        self._aliases, self._model, self._times = rows.aliases, model, LocalTimes(model.catalog.project, model.engine)

    def column(self, ref: nodes.ColumnRef) -> exp.Expr:
        if time := ref.weekday_of:
            period = self._periods.get((ref.path, time.name))
            return self._times.weekday(quoted(time.name, self._aliases[ref.path]), time, period)
        return quoted(ref.column.name, self._aliases[ref.path])

    def shown(self, ref: nodes.ColumnRef) -> exp.Expr:
        """As a result shows it: a date that has a `format` is a date there, unless it is masked."""
        is_converted = ref.column.format and not ref.column.spec.mask
        return self._times.local(self.column(ref), ref.column) if is_converted else self.column(ref)

    def condition(self, condition: nodes.RowCondition) -> exp.Expr:
        match condition:
            case nodes.DefinitionSql():
                return self._definition(condition)
            case nodes.Matches(ref, column_filter):
                return filter_sql(column_filter, self.column(ref), self._model, is_joined=bool(ref.path))
            case nodes.InPeriod(ref, period):
                return self._times.within(self.column(ref), ref.column, period)
            case nodes.IsRealDate(ref):
                return is_real_time(self.column(ref), ref.column, self._model.engine)
            case nodes.AnyOf(options):
                return exp.or_(*map(self._all, options), copy=False)
            case nodes.NotAll(conditions):
                return exp.Coalesce(this=self._all(conditions), expressions=[exp.false()]).not_()

    def key(self, key: nodes.GroupKey) -> exp.Expr:
        if isinstance(key, str):
            return exp.convert(key)
        value, column = self.column(key.ref), key.ref.column
        if isinstance(key, nodes.PeriodKey):
            return self._times.label(value, column, key.grain, key.period, key.calendar)
        if not key.groups:
            return self.shown(key.ref)
        case = exp.case()
        for name, members in key.groups.items():
            listed = ColumnFilter(column, "in", tuple(read_value(member, column) for member in members))
            case.when(self.condition(nodes.Matches(key.ref, listed)), exp.convert(name), copy=False)
        return case.else_(exp.cast(value, exp.DType.TEXT), copy=False)

    def call(self, call: nodes.AggregateCall) -> exp.Expr:
        aggregate = self._definition(replace(call.call, tree=readable(call.call.tree, self._model)))
        return restricted(aggregate, [self.condition(condition) for condition in call.conditions])

    def _all(self, conditions: Iterable[nodes.RowCondition]) -> exp.Expr:
        return exp.and_(*map(self.condition, conditions), copy=False)

    def _definition(self, sql: nodes.DefinitionSql) -> exp.Expr:
        paths = dict(sql.paths)
        return place(sql.tree, lambda table: exp.to_identifier(self._aliases[paths[table]], quoted=True))


def readable(call: exp.Expr, model: SemanticModel) -> exp.Expr:
    """A copy of an aggregate call that reads each number at full precision, and reads NaN and infinity as NULL."""
    call, syntax = call.copy(), model.engine.syntax
    stored = list(stored_values(call, model.catalog))
    for node, column in stored:
        if column.format and isinstance(call, exp.Min | exp.Max) and node is call.this.unnest():
            node.replace(LocalTimes(model.catalog.project, model.engine).local(node, column))
        else:
            node.replace(syntax.finite(syntax.number(node, column.type), column.kind))
    if syntax.call_name(call) == "sum":
        syntax.widen_sum(call, (column.type for _, column in stored))
    return call


def aliased(table: Table, alias: str) -> exp.Table:
    node = table.node()
    if alias != table.info.name:
        node.set("alias", exp.TableAlias(this=exp.to_identifier(alias, quoted=True)))
    return node


def left_join(join: Join, many: exp.Identifier, one: exp.Table, model: SemanticModel) -> exp.Join:
    def ours(name: str) -> exp.Expr:
        return exp.Column(this=exp.to_identifier(name, quoted=True), table=many.copy())

    times = LocalTimes(model.catalog.project, model.engine)
    return exp.Join(
        this=one, side="LEFT", on=join_condition(join, ours, partial(quoted, table=one.alias_or_name), times)
    )
