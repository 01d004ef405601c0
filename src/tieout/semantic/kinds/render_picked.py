"""SQL for a balance whose date is picked for each account, among the rows that count."""

from sqlglot import exp

from tieout.semantic.kinds import nodes
from tieout.semantic.render.rows import RowExpressions
from tieout.semantic.render.statement import RelationSql, SqlStatement, grouped, joined, render


@render.register
def _picked(node: nodes.PickedNode, statement: SqlStatement) -> RelationSql:
    def keyed() -> tuple[RelationSql, dict[str, exp.Expr], exp.Expr]:
        rows = render(node.input, statement)
        sql = RowExpressions(rows, statement.model)
        keys = {name: sql.condition(key) for name, key in node.member.items()}
        return rows, keys | ({nodes.PERIOD: sql.key(node.period)} if node.period else {}), sql.key(node.day)

    rows, keys, day = keyed()
    end = (exp.Max if node.is_last else exp.Min)(this=day)
    picked = RelationSql(grouped(rows.select, keys.values()), keys, {nodes.DAY: end})
    picked = statement.step("picked", picked, qualify=True)
    rows, keys, day = keyed()
    select = joined(rows, picked, *(picked[name].eq(key) for name, key in (keys | {nodes.DAY: day}).items()))
    return RelationSql(select, aliases=rows.aliases)
