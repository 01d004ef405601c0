"""The passes that need no names: the SQL is one query that only reads, and uses only what is allowed."""

from sqlglot import exp

from tieout.engines.syntax.base import not_read_only
from tieout.gate.context import QueryContext

_WRITES = (exp.Insert, exp.Update, exp.Delete, exp.Merge, exp.DDL, exp.Drop, exp.Copy, exp.Command)


def parse_sql(context: QueryContext) -> None:
    """What runs is printed from this tree, so nothing in the text can slip past the checks."""
    sql, parsed = context.request.sql, context.request.parsed
    context.tree = (parsed and parsed.take(sql)) or context.engine.syntax.parse(sql, context.request.max_length)
    context.nodes = list(context.tree.walk())


def check_read_only(context: QueryContext) -> None:
    if not isinstance(context.tree, exp.Query | exp.Values):
        raise not_read_only("This statement is not a query.")
    for node in context.nodes:
        if isinstance(node, exp.Into):
            raise not_read_only("INTO writes the rows somewhere.")
        if isinstance(node, exp.Lock):
            raise not_read_only("FOR UPDATE and FOR SHARE lock rows.")
        if isinstance(node, _WRITES):
            raise not_read_only(f"The query holds {node.key.upper()}.")


def check_functions(context: QueryContext) -> None:
    context.policy.allowlist.check(context.nodes)
