"""Small pieces of SQL that several layers build."""

from functools import reduce

from sqlglot import exp


def concatenated(*parts: exp.Expr) -> exp.Expr:
    return reduce(lambda text, part: exp.DPipe(this=text, expression=part), parts)
