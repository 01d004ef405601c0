"""The period that a query's SQL keeps to, and how surely that can be told."""

import re
from datetime import date, timedelta
from typing import Literal

from sqlglot import exp

from tieout.report.verify.scope import Moment

Dating = Literal["undated", "exact", "unclear"]
"""Whether the query has no condition on time, has just the bounds of its period, or has others."""

DATE = re.compile(r"\d{4}-\d\d-\d\d")
ABOUT_TIME = re.compile(
    r"(?i)(19|20)\d\d|\d{10}|%|date|time|now|year|quarter|month|week|day|period|[ _](dt|ds|ts|at|on)\b|[年月日期]"
)


def period_of(literals: list[exp.Literal]) -> Moment | None:
    starts, ends = [], []
    for literal in literals:
        if not DATE.match(literal.name):
            continue
        comparison = literal.find_ancestor(exp.Predicate)
        bound = literal.parent if isinstance(literal.parent, exp.Cast) else literal
        if comparison is None or bound.parent is not comparison or bound is comparison.this:
            return None  # the date is computed with, so the period cannot be told
        try:
            day = date.fromisoformat(literal.name[:10])
        except ValueError:
            return None
        if isinstance(comparison, exp.GT | exp.GTE | exp.Between | exp.EQ):
            starts.append(day)
        if isinstance(comparison, exp.LT | exp.LTE | exp.Between | exp.EQ):
            ends.append(day - timedelta(days=isinstance(comparison, exp.LT) and day > date.min))
    return Moment.between(min(starts, default=None), max(ends, default=None)) if starts or ends else None


def dating_of(tree: exp.Expr, period: Moment | None) -> Dating:
    tests = [test for test in tree.find_all(exp.Predicate) if _is_about_time(test)]
    if not tests:
        named = any(ABOUT_TIME.search(table.name) for table in tree.find_all(exp.Table))  # as `sales_2025` is
        return "unclear" if named else "undated"
    bounds = {(type(test), frozenset(each.name for each in test.find_all(exp.Literal))) for test in tests}
    plain = all(dates and all(map(DATE.match, dates)) for _, dates in bounds)
    one_each_way = len(bounds) == len(dict(bounds))
    of_some_rows = any(test.find_ancestor(exp.Case, exp.Filter, exp.Or) for test in tests)
    return "exact" if period and plain and one_each_way and not of_some_rows else "unclear"


def _is_about_time(test: exp.Expr) -> bool:
    parts = test.walk(prune=lambda node: isinstance(node, exp.Query))
    return not isinstance(test, exp.Is) and any(ABOUT_TIME.search(f"{part.key} {part.name}") for part in parts)
