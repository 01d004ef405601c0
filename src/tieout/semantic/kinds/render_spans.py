"""SQL for balances, windows, `prior` and targets."""

from collections.abc import Mapping

from sqlglot import exp

from tieout.project.specs import OverTime
from tieout.semantic.kinds import nodes
from tieout.semantic.kinds.nodes import DATES, FIRST_DAY, LAST_DAY, LENGTH, NUMBER, PERIOD
from tieout.semantic.kinds.period_keys import labelled, quick_key
from tieout.semantic.model.aggregates import arguments, ignores_repeats, is_distinct
from tieout.semantic.model.arithmetic import operand, or_zero
from tieout.semantic.names import UniqueNames
from tieout.semantic.render.labels import DAY_MINUTES
from tieout.semantic.render.rows import RowExpressions
from tieout.semantic.render.statement import RelationSql, SqlStatement, grouped, joined, ordered, render, window
from tieout.semantic.render.times import LocalTimes

DAY = "day"


@render.register
def _days(node: nodes.DaysNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    sql = RowExpressions(rows, statement.model)
    if not node.only:
        key = quick_key(node.day, sql, statement, may_split=True)
        days = statement.step("days", RelationSql(rows.select.distinct(copy=False), {"moment": key.value}))
        return RelationSql(days.select.distinct(copy=False), {DAY: key.label(days["moment"])})
    day, column = sql.key(node.day), node.day.ref.column
    end = exp.Min if node.only == "first" else exp.Max
    if column.format and not column.format.sorts_by_time:
        return RelationSql(rows.select, values={DAY: end(this=day)})
    # The end of the stored times themselves can be read from an index.
    found = statement.step("found", RelationSql(rows.select, values={"moment": end(this=sql.column(node.day.ref))}))
    times = LocalTimes(statement.model.catalog.project, statement.engine)
    return RelationSql(found.select, values={DAY: times.label(found["moment"], column, "day", node.day.period)})


@render.register
def _span_aggregate(node: nodes.SpanAggregateNode, statement: SqlStatement) -> RelationSql:
    """The rows are first reduced to one for each day and group, so that only those are repeated for each span."""
    names = UniqueNames((*node.groups, node.name, node.period or ""))
    day, last_day = names.take(DAY), names.take(LAST_DAY)
    daily, value = _daily(node, day, names, statement)
    spans = _spans(node, statement)
    keys = {node.period: spans[PERIOD]} if node.period else {}
    keys |= {name: daily[name] for name in node.groups}
    by = keys | ({last_day: spans[LAST_DAY]} if node.roll_up else {})
    is_in = spans[DAY].eq(daily[day]) if node.offsets else daily[day].between(spans[FIRST_DAY], spans[LAST_DAY])
    select = grouped(joined(daily, spans, is_in), by.values())
    if DATES in node.spans.columns and isinstance(value, exp.Sum):
        value = statement.engine.divide(value, exp.Max(this=spans[DATES]))
    values = RelationSql(select, by, {node.name: value})
    if node.roll_up:
        return _rolled_up(statement.step("windows", values), node.name, last_day, node.roll_up, statement)
    return values


def _daily(
    node: nodes.SpanAggregateNode, day: str, names: UniqueNames, statement: SqlStatement
) -> tuple[RelationSql, exp.Expr]:
    """The step, and the aggregate over its rows that gives a span's value."""
    rows = render(node.input, statement)
    sql = RowExpressions(rows, statement.model)
    call, is_mean = sql.call(node.call), DATES in node.spans.columns
    by_day = quick_key(node.day, sql, statement, may_split=not is_mean)
    keys = {day: by_day.value} | {name: sql.key(key) for name, key in node.groups.items()}

    def step(select: exp.Select, values: Mapping[str, exp.Expr]) -> RelationSql:
        return labelled(statement.step("daily", RelationSql(select, keys, values)), {day: by_day}, statement)

    picks = isinstance(call, exp.Min | exp.Max)
    if picks or is_mean or (isinstance(call, exp.Sum | exp.Count) and not is_distinct(call)):
        daily = step(grouped(rows.select, keys.values()), {node.name: call})
        total = (type(call) if picks else exp.Sum)(this=daily[node.name])
        return daily, exp.cast(total, exp.DType.BIGINT) if isinstance(call, exp.Count) and not is_mean else total
    # A distinct count or a median cannot be made from those of single days, so their values are carried along.
    taken = {names.take("value"): each for each in arguments(call)}
    select = rows.select.distinct(copy=False) if ignores_repeats(call) else rows.select
    daily = step(select, {name: each.copy() for name, each in taken.items()})
    for name, each in taken.items():
        each.replace(daily[name])
    return daily, call


def _spans(node: nodes.SpanAggregateNode, statement: SqlStatement) -> RelationSql:
    """A row for each span, or for each of its days. They are grouped, which shows the gate that none is repeated."""
    spans, engine = render(node.spans, statement), statement.engine
    told_apart = (*([PERIOD] if node.period else ()), *([LAST_DAY] if node.roll_up else ()))
    keys, select, others = {name: spans[name] for name in told_apart}, spans.select, [DATES]
    if node.offsets:
        offsets = render(node.offsets, statement)
        select = joined(spans, offsets, offsets[NUMBER] < spans[LENGTH])
        day = engine.shift_time(spans[FIRST_DAY], "datetime", offsets[NUMBER] * DAY_MINUTES)
        keys[DAY] = engine.period_label(day, "day")
    else:
        others += [FIRST_DAY, LAST_DAY]
    values = {name: exp.Max(this=spans[name]) for name in others if name in spans.keys and name not in keys}
    name = "span_days" if node.offsets else "each_span"
    return statement.step(name, RelationSql(grouped(select, keys.values()), keys, values), qualify=True)


def _rolled_up(windows: RelationSql, name: str, day: str, how: OverTime, statement: SqlStatement) -> RelationSql:
    """One value for each period and group, from those of its days."""
    keys = {key: value for key, value in windows.keys.items() if key != day}
    if how == "average":
        mean = exp.Avg(this=statement.engine.divide(windows[name], exp.convert(1)))  # MySQL's keeps four decimals
        return RelationSql(grouped(windows.select, keys.values()), keys, {name: mean})
    place = UniqueNames((*windows.keys, name)).take("place")
    number = window(exp.RowNumber(), map(windows.__getitem__, keys), [ordered(windows[day], descending=how == "last")])
    ranked = statement.step("ranked_windows", windows.with_values({place: number}), qualify=True)
    keys = {key: ranked[key] for key in keys}
    select = grouped(ranked.select.where(ranked[place].eq(1), copy=False), keys.values())
    return RelationSql(select, keys, {name: exp.Max(this=ranked[name])})


@render.register
def _blank(node: nodes.BlankNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)

    def is_known(runs: tuple[tuple[str, str], ...]) -> exp.Expr:
        if node.period is None:
            return exp.false()
        period = rows[node.period]
        return exp.or_(*(period.eq(low) if low == high else period.between(low, high) for low, high in runs)).not_()

    return rows.with_values({name: exp.case().when(is_known(runs), rows[name]) for name, runs in node.columns.items()})


@render.register
def _attainment(node: nodes.AttainmentNode, statement: SqlStatement) -> RelationSql:
    rows, divide = statement.step("with_target", render(node.input, statement)), statement.engine.divide
    actual = or_zero(rows[node.actual]) if node.null_is_zero else rows[node.actual]
    values = {node.name: divide(actual, rows[node.target])}
    if pace := node.pace:
        so_far = divide(or_zero(rows[pace.current]), exp.convert(pace.passed.denominator)) * pace.passed.numerator
        values[pace.name] = divide(actual, operand(or_zero(rows[pace.elapsed]) + so_far))
    return rows.with_values(values)
