"""SQL for shares, running totals and comparisons. A report prints these cells, and computes none of them."""

from sqlglot import exp

from tieout.semantic.model.arithmetic import or_zero
from tieout.semantic.model.binding import is_null
from tieout.semantic.plan import nodes
from tieout.semantic.render.statement import RelationSql, SqlStatement, ordered, render, window


@render.register
def _share(node: nodes.ShareNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    if node.whole is None:
        whole: exp.Expr = window(exp.Sum(this=rows[node.part]), (rows[key] for key in node.within))
    elif isinstance(node.whole, str):
        whole = rows[node.whole]
    else:
        total = statement.step(f"{node.part}_whole", render(node.whole, statement), qualify=True)
        for key in node.within:
            total.select.where(total[key].eq(rows[key]).or_(is_null(total[key]).and_(is_null(rows[key]))), copy=False)
        whole = total.query(total.values).subquery(copy=False)
    part = or_zero(rows[node.part]) if node.null_is_zero else rows[node.part]
    return rows.with_values({node.name: statement.engine.divide(part, whole)})


@render.register
def _running_total(node: nodes.RunningTotalNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    groups = (rows[key] for key in rows.keys if key != node.period)
    return rows.with_values({node.name: window(exp.Sum(this=rows[node.of]), groups, [ordered(rows[node.period])])})


@render.register
def _compare(node: nodes.CompareNode, statement: SqlStatement) -> RelationSql:
    rows = statement.step("compared", render(node.input, statement))
    for columns in node.metrics:
        now, then = rows[columns.value], rows[columns.previous]
        change: exp.Expr = now - then
        if columns.null_is_zero:  # a sum that appears or vanishes has changed by all of itself
            change = exp.Coalesce(this=change, expressions=[now, -then])
        # Dividing by the size of the base makes a loss that shrinks a positive growth.
        growth = statement.engine.divide(change, exp.Abs(this=then))
        rows = rows.with_values({columns.change: change, columns.growth: growth})
    return rows
