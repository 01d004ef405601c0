"""The arithmetic around a metric's aggregates: whether it adds up, and how it treats empty sums and division."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from sqlglot import exp

from tieout.engines.base import Engine

Shape = Literal["constant", "count", "sum", "distinct", "other"]
"""Counts and sums add up over groups and periods. With no rows a count is 0, and a sum is NULL."""

ADDITIVE = ("count", "sum")


@dataclass(frozen=True)
class MetricTerm:
    tree: exp.Expr
    """With a placeholder for each aggregate."""
    shape: Shape


def or_zero(value: exp.Expr) -> exp.Expr:
    return exp.Coalesce(this=value.this if isinstance(value, exp.Paren) else value, expressions=[exp.convert(0)])


def operand(value: exp.Expr) -> exp.Expr:
    return exp.Paren(this=value) if isinstance(value, exp.Binary | exp.Neg) else value


def read_term(node: exp.Expr, leaf: Callable[[exp.Expr], MetricTerm | None], engine: Engine) -> MetricTerm:
    """`leaf` gives the term of each node that is an aggregate or a metric's name. `node` is changed in place."""
    if term := leaf(node):
        return term
    if isinstance(node, exp.Query):
        return MetricTerm(node, "constant")
    if isinstance(node, exp.Add | exp.Sub | exp.Mul | exp.Div):
        left, right = (read_term(side, leaf, engine) for side in (node.left, node.right))
        return _combine(node, left, right, engine)
    shapes: list[Shape] = []
    for child in list(node.iter_expressions()):
        term = read_term(child, leaf, engine)
        child.replace(term.tree)
        shapes += [term.shape] if term.shape != "constant" else []
    if not shapes:
        return MetricTerm(node, "constant")
    keeps_shape = len(shapes) == 1 and isinstance(node, exp.Paren | exp.Cast | exp.Round | exp.Coalesce)
    negated_sum = isinstance(node, exp.Neg) and shapes[0] in ADDITIVE
    return MetricTerm(node, shapes[0] if negated_sum or (keeps_shape and _may_wrap(node, shapes[0])) else "other")


def _may_wrap(node: exp.Expr, shape: Shape) -> bool:
    return shape in ADDITIVE or isinstance(node, exp.Paren)


def _combine(node: exp.Binary, left: MetricTerm, right: MetricTerm, engine: Engine) -> MetricTerm:
    shapes = {left.shape, right.shape}
    shape: Shape = "constant" if shapes == {"constant"} else "other"
    if isinstance(node, exp.Add | exp.Sub):
        if shapes <= set(ADDITIVE):
            shape = "count" if shapes == {"count"} else "sum"
        return MetricTerm(type(node)(this=_zero_if_empty(left), expression=_zero_if_empty(right)), shape)
    scaled = left if right.shape == "constant" else right if left.shape == "constant" else None
    if scaled and scaled.shape in ADDITIVE and (scaled is left or isinstance(node, exp.Mul)):
        shape = scaled.shape
    if isinstance(node, exp.Mul):
        return MetricTerm(exp.Mul(this=left.tree, expression=right.tree), shape)
    numerator = left.tree if scaled else _zero_if_empty(left)
    return MetricTerm(engine.divide(numerator, right.tree), shape)


def _zero_if_empty(term: MetricTerm) -> exp.Expr:
    return or_zero(term.tree) if term.shape == "sum" else term.tree
