"""Range joins, such as to price brackets or to the versions of a row in time."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlglot import exp

from tieout.gate.fanout.query_parts import detached, is_given, reads_only
from tieout.sql.scopes import FromSource, ResolvedQuery, SourceField, terms

NEXT_START = "next_start"


@dataclass(frozen=True)
class JoinRange:
    start: exp.Expr
    reaches_next: exp.Expr
    """The condition that a row's range has not ended at the column NEXT_START."""


def find_range(source: FromSource, known: Collection[SourceField], resolved: ResolvedQuery) -> JoinRange | None:
    """From `start <= value AND value < end`, where the end may be open, as in `end IS NULL OR value < end`."""
    nodes = [condition.node for condition in source.scope.conditions if source in condition.restricts]
    for start, value, _ in (ordering for node in nodes for ordering in _orderings(node)):
        if not reads_only(source, start, resolved) or not is_given(value, known, source.scope, resolved):
            continue
        for node in nodes:
            open_ends = [term for term in terms(node, exp.Or) if reads_only(source, term, resolved)]
            others = [term for term in terms(node, exp.Or) if term not in open_ends]
            for low, end, comparison in _orderings(others[0]) if len(others) == 1 else ():
                if low == value and reads_only(source, end, resolved):
                    is_before_end = comparison(this=exp.column(NEXT_START), expression=detached(end, resolved))
                    reaches_next = exp.or_(is_before_end, *(detached(term, resolved) for term in open_ends))
                    return JoinRange(detached(start, resolved), reaches_next)
    return None


def _orderings(node: exp.Expr) -> Iterator[tuple[exp.Expr, exp.Expr, type[exp.LT | exp.LTE]]]:
    """The lower side, the higher side, and how they compare."""
    if isinstance(node, exp.LT | exp.LTE):
        yield node.left, node.right, type(node)
    elif isinstance(node, exp.GT | exp.GTE):
        yield node.right, node.left, exp.LT if isinstance(node, exp.GT) else exp.LTE
    elif isinstance(node, exp.Between) and not node.args.get("symmetric") and not node.args.get("negate"):
        yield node.args["low"], node.this, exp.LTE
        yield node.this, node.args["high"], exp.LTE
