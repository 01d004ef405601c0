"""Making ClickHouse bind and name columns as the standard, and so the gate, does."""

from collections.abc import Sequence
from itertools import count

from sqlglot import exp

from tieout.engines.syntax.clickhouse import SYNTAX


def output_names(query: exp.Query) -> list[str] | None:
    """None if a star stands for some."""
    if query.is_star:
        return None
    return [output.alias or _column_name(output) or SYNTAX.output_name(output) for output in query.selects]


def name_tables(tree: exp.Expr, database: str) -> None:
    """ClickHouse takes a table's name for an alias or a CTE anywhere around it, even in a rule's subquery.

    So each stored table is given its database, and each CTE a name that nothing else has.
    """
    taken, ctes = {name.name for name in tree.find_all(exp.Identifier)}, list(tree.find_all(exp.CTE))
    unused = (name for number in count(1) if (name := f"with_{number}") not in taken)
    names = {id(cte): next(unused) for cte in ctes}
    for table in list(tree.find_all(exp.Table)):
        if isinstance(table.this, exp.Identifier) and not table.db:
            if cte := _cte_named(table):
                table.set("alias", table.args.get("alias") or exp.TableAlias(this=table.this))
                table.set("this", exp.to_identifier(names[id(cte)]))
            else:
                table.set("db", exp.to_identifier(database, quoted=True))
    for cte in ctes:
        cte.args["alias"].set("this", exp.to_identifier(names[id(cte)]))


def _cte_named(table: exp.Table) -> exp.Expr | None:
    node: exp.Expr = table
    visible: Sequence[exp.Expr]
    while parent := node.parent:
        if isinstance(parent, exp.With):
            visible = parent.expressions[: (node.index or 0) + bool(parent.recursive)]
        else:
            visible = parent.ctes if isinstance(parent, exp.Query) and not isinstance(node, exp.With) else []
        if cte := next((cte for cte in reversed(visible) if cte.alias == table.name), None):
            return cte
        node = parent
    return None


def name_outputs(select: exp.Select) -> None:
    """In a join, ClickHouse calls `b.id` by both words. It also takes no alias twice, where the first one serves."""
    taken: set[str] = set()
    for place, output in enumerate(select.expressions):
        if not (name := output.alias or _column_name(output)):
            continue
        if name in taken:
            output.replace(exp.alias_(output.unalias(), f"{name}:{place}", quoted=True))
        elif not output.alias and (output.unnest().table or isinstance(output, exp.Paren)):
            output.replace(exp.alias_(output, name, quoted=True))
        taken.add(name)


def sort_by_outputs(select: exp.Select) -> None:
    """The session prefers a column to an alias of its name. A bare name in ORDER BY or DISTINCT ON is the alias."""
    order, distinct = select.args.get("order"), select.args.get("distinct")
    keys = [ordered.this for ordered in order.expressions] if order else []
    keys += distinct.args["on"].expressions if distinct and distinct.args.get("on") else []
    outputs = {output.alias: output for output in reversed(select.expressions) if output.alias}
    for key in (key.unnest() for key in keys):
        if isinstance(key, exp.Column) and not key.table and (output := outputs.get(key.name)):
            has_place = not select.is_star and isinstance(key.parent, exp.Ordered)
            key.replace(exp.convert((output.index or 0) + 1) if has_place else exp.paren(output.this))


def _column_name(output: exp.Expr) -> str:
    column = output.unnest()
    return column.name if isinstance(column, exp.Column) and not column.is_star else ""
