"""From text to a tree. What runs is printed from the tree, so nothing in the text can slip past the checks."""

from tieout.gate.context import QueryContext


def parse_sql(context: QueryContext) -> None:
    sql, parsed = context.request.sql, context.request.parsed
    context.tree = (parsed and parsed.take(sql)) or context.engine.syntax.parse(sql)
    context.nodes = list(context.tree.walk())
