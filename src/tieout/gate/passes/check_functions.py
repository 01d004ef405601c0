"""Functions, types and kinds of syntax are allowed by list, wherever they stand."""

from tieout.gate.context import QueryContext


def check_functions(context: QueryContext) -> None:
    context.policy.allowlist.check(context.nodes)
