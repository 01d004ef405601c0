"""Correlated subqueries, whose totals ClickHouse gets wrong where no row matches."""

from sqlglot import exp

from tieout.engines.clickhouse.calls import with_modifiers
from tieout.engines.syntax.clickhouse import SYNTAX
from tieout.engines.syntax.faithful import call_of


def total_no_rows(tree: exp.Expr) -> bool:
    """One that matches no row is NULL, even if it counts, so what is done with its one total is moved out of it.

    Returns whether every subquery may now be correlated.
    """
    is_safe = True
    for select in reversed(list(tree.find_all(exp.Select))):
        if not select.args.get("group") and _may_be_correlated(select) and (totals := _totals(select)):
            if len(totals) == 1 and _is_one_value(select):
                _lift_out(select, totals[0])
            else:
                is_safe = False
    return is_safe


def _totals(select: exp.Select) -> list[exp.Expr]:
    own = (call for call in select.find_all(exp.Anonymous) if call.parent_select is select)
    totals = (with_modifiers(call) for call in own if SYNTAX.is_aggregate(call))
    return [total for total in totals if not isinstance(total, exp.Window)]


def _is_one_value(select: exp.Select) -> bool:
    holder = select.parent
    if not isinstance(holder, exp.Subquery) or holder.arg_key == "query":
        return False
    is_source = holder.arg_key != "expressions" and isinstance(holder.parent, exp.From | exp.Join | exp.Query)
    is_cut = any(map(select.args.get, ("having", "limit", "offset", "order")))
    return len(select.expressions) == 1 and not is_source and not is_cut


def _lift_out(select: exp.Select, total: exp.Expr) -> None:
    holder, call = select.parent, next(total.find_all(exp.Anonymous, bfs=False))
    assert holder
    holder.replace(exp.Paren(this=select.expressions[0].unalias()))
    total.replace(place := exp.Paren())
    select.set("expressions", [total])
    place.set("this", call_of("ifNull", holder, exp.convert(0)) if call.name.lower() == "count" else holder)


def _may_be_correlated(select: exp.Expr) -> bool:
    """Whether it is inside an expression, and not only in FROM or WITH."""
    node = select
    while parent := node.parent:
        is_source = node.arg_key == "this" and isinstance(parent, exp.From | exp.Join | exp.CTE | exp.Subquery)
        is_clause = isinstance(node, exp.From | exp.Join | exp.CTE | exp.With) or isinstance(parent, exp.SetOperation)
        if not (is_source or is_clause):
            return True
        node = parent
    return False
