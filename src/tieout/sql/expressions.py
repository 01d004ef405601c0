"""Small pieces of SQL that several layers build."""

from collections.abc import Sequence
from functools import reduce

from sqlglot import exp


def concatenated(*parts: exp.Expr) -> exp.Expr:
    return reduce(lambda text, part: exp.DPipe(this=text, expression=part), parts)


def union_all(selects: Sequence[exp.Query]) -> exp.Query:
    return reduce(lambda left, right: exp.Union(this=left, expression=right, distinct=False), selects)


def is_among(key: Sequence[exp.Expr], rows: exp.Query) -> exp.In:
    """Not by `isin`, which leaves out the subquery's parentheses after a tuple."""
    parts = [part.copy() for part in key]
    return exp.In(this=exp.Tuple(expressions=parts) if parts[1:] else parts[0], query=rows.subquery(copy=False))
