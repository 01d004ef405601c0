"""The single aggregates that metrics are made of."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlglot import exp

from tieout.catalog.model import Column
from tieout.engines.syntax import Syntax

TYPED_CALLS: dict[str, tuple[type[exp.Func], int]] = {
    "sum": (exp.Sum, 1),
    "count": (exp.Count, 1),
    "avg": (exp.Avg, 1),
    "min": (exp.Min, 1),
    "max": (exp.Max, 1),
    "round": (exp.Round, 2),
    "coalesce": (exp.Coalesce, 2),
    "ifnull": (exp.Coalesce, 2),
    "if": (exp.If, 3),
    "iif": (exp.If, 3),
}
"""Each with the most arguments that it takes in this meaning: SQLite's MAX of two values is no aggregate."""


@dataclass(frozen=True)
class Source:
    """The rows that an aggregate is taken over. Aggregates with one source are computed in one scan."""

    home: str
    time: Column | None
    via: tuple[str, ...]


@dataclass(frozen=True)
class Aggregate:
    call: exp.Expr
    where: tuple[exp.Expr, ...]
    source: Source
    metric: str = field(compare=False)
    """The metric whose `sql` it is written in."""
    numeric: bool = field(compare=False)

    @property
    def counts(self) -> bool:
        return isinstance(self.call, exp.Count)


def with_typed_calls(tree: exp.Expr, syntax: Syntax) -> exp.Expr:
    """The parser leaves calls anonymous. Those whose meaning matters here become the nodes that say what they are."""
    holder = exp.Paren(this=tree)
    for call in reversed([node for node in holder.find_all(exp.Anonymous) if not node.parent_select]):
        arguments = call.expressions
        kind, most = TYPED_CALLS.get(syntax.call_name(call) or "", (None, 0))
        if kind and 0 < len(arguments) <= most:
            call.replace(kind.from_arg_list(arguments))
        elif not kind and arguments and syntax.is_aggregate(call):
            call.replace(exp.AnonymousAggFunc(this=call.name, expressions=arguments))
    typed: exp.Expr = holder.this
    return typed.pop()


def is_aggregate(node: exp.Expr) -> bool:
    return isinstance(node, exp.AggFunc | exp.WithinGroup | exp.Filter)


def is_distinct(call: exp.Expr) -> bool:
    return isinstance(call.this, exp.Distinct)


def ignores_repeats(call: exp.Expr) -> bool:
    return is_distinct(call) or isinstance(call, exp.Min | exp.Max)


def restricted(call: exp.Expr, conditions: Sequence[exp.Expr]) -> exp.Expr:
    """The aggregate over only the rows that meet the conditions: it is given NULL for the others, and skips those."""
    call = call.copy()
    if conditions:
        argument = _argument(call)
        value = exp.Literal.number(1) if argument.is_star else argument.copy()
        argument.replace(exp.case().when(exp.and_(*conditions), value))
    return call


def _argument(call: exp.Expr) -> exp.Expr:
    node: exp.Expr = call.expression if isinstance(call, exp.WithinGroup) else call.this
    if isinstance(call, exp.AnonymousAggFunc):
        node = call.expressions[0]
    while isinstance(node, exp.Distinct | exp.Order | exp.Ordered):
        node = node.this or node.expressions[0]
    return node
