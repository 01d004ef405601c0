"""What the literals in free SQL say: which rows it keeps, and which values are typed in rather than read from data."""

import operator
import re
from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from itertools import islice, product

from sqlglot import exp

from tieout.language.periods import DAY, Period, read_period
from tieout.semantic.result import RowSelection
from tieout.sql import QueryLineage, ResolvedQuery
from tieout.sql.lineage import choices

MAX_TYPED_VALUES = 1000
MAX_DEPTH = 100
_NUMBER = re.compile(r"\s*[-+]?(\d{1,40}(\.\d*)?|\.\d+)([eE][-+]?\d\d?)?\s*")
_ABOUT_TIME = re.compile(r"(?i)date|time|year|quarter|month|week|day|period|\b(yr|ym|dt|ds)\b|[年月日期]")
_COMPARISONS = (exp.EQ, exp.In, exp.Like, exp.Between, exp.GT, exp.GTE, exp.LT, exp.LTE)
_ARITHMETIC: dict[type[exp.Expr], Callable[[Decimal, Decimal], Decimal]] = {
    exp.Add: operator.add,
    exp.Sub: operator.sub,
    exp.Mul: operator.mul,
    exp.Div: lambda a, b: a / b if b else b,
}


def typed_values(nodes: Sequence[exp.Expr], resolved: ResolvedQuery, lineage: QueryLineage) -> set[Decimal]:
    """The values that expressions have where the data adds nothing: 9 for `COALESCE(x, 9)`, or for `x * 0 + 4 + 5`.

    NaN stands for a constant that only the database can compute, such as `POWER(3, 2)`.
    """
    known: dict[int, set[Decimal]] = {}

    def of(node: exp.Expr, depth: int) -> set[Decimal]:
        if id(node) not in known:
            known[id(node)] = set()  # what a recursive query sees of itself
            if depth < MAX_DEPTH:
                found = (value for each in resolved.definitions(node) for value in fold(each, depth + 1))
                known[id(node)] = set(islice(found, MAX_TYPED_VALUES))
        return known[id(node)]

    def fold(node: exp.Expr, depth: int) -> set[Decimal]:
        if isinstance(node, exp.Literal):
            return {Decimal(node.name.strip())} if _NUMBER.fullmatch(node.name) else set()
        if isinstance(node, exp.Neg):
            return {-value for value in of(node.this, depth)}
        if type(node) in _ARITHMETIC:
            return _computed(node, of(node.this, depth), of(node.expression, depth))
        is_call = isinstance(node, exp.Func) and not isinstance(node, exp.Cast)
        if is_call and not choices(node, resolved.syntax) and lineage.of(node).is_constant:
            return {Decimal("NaN")}
        return {value for part in _passed_on(node, resolved) for value in of(part, depth)}

    return {value for node in nodes for value in of(node, 0)}


def _computed(node: exp.Expr, lefts: set[Decimal], rights: set[Decimal]) -> set[Decimal]:
    """A side with no typed values is read from the data."""
    if lefts and rights:
        return {_ARITHMETIC[type(node)](a, b) for a, b in islice(product(lefts, rights), MAX_TYPED_VALUES)}
    typed = {value for value in lefts | rights if not value.is_nan()}
    if isinstance(node, exp.Add | exp.Sub):
        return {-value if rights and isinstance(node, exp.Sub) else value for value in typed}
    # A round factor, such as 100 or 60, only converts units.
    return {value for value in typed if not value or len(value.normalize().as_tuple().digits) > 2}


def _passed_on(node: exp.Expr, resolved: ResolvedQuery) -> list[exp.Expr]:
    """The parts of an expression whose value it may return."""
    if query := resolved.queries.get(id(node)):
        return [output.value for branch in query.branches for output in branch.outputs[:1]]
    if isinstance(node, exp.Predicate | exp.Connector | exp.Column):
        return []
    name = resolved.syntax.call_name(node)
    if name in ("greatest", "least", "max", "min"):
        return list(node.iter_expressions())
    return [] if name == "count" else choices(node, resolved.syntax) or list(islice(node.iter_expressions(), 1))


def compared_numbers(tree: exp.Expr) -> set[Decimal]:
    """The numbers in the query's conditions, such as the 30 of `price > 30`."""
    literals = (each for each in tree.find_all(exp.Literal) if _NUMBER.fullmatch(each.name))
    return {Decimal(each.name.strip()) for each in literals if each.find_ancestor(exp.Predicate, exp.Interval)}


def selection_of(conditions: Sequence[exp.Expr], resolved: ResolvedQuery) -> RowSelection:
    """The labels and the period that conditions keep, where all of them must hold."""
    values, dated, undated = [], [], []
    for test in conditions:
        bounds = [each for each in test.iter_expressions() if each is not test.this]
        if isinstance(test, _COMPARISONS) and (period := _period(test, bounds)):
            dated.append((test, period))
        elif not isinstance(test.this if isinstance(test, exp.Not) else test, exp.Is):
            undated += [test] * (not bounds or not all(isinstance(each, exp.Column) for each in bounds))
            field = resolved.base_field(resolved.field_of(test.this)) if isinstance(test, exp.EQ | exp.In) else None
            if field and field.column and bounds and all(isinstance(each, exp.Literal) for each in bounds):
                values.append((field.column.ref, tuple(each.name for each in bounds)))
    fields = resolved.fields_in(*(test for test, _ in dated))
    # A bound that is computed, as in `day < NOW()`, or a test of a part of the date, narrows the period further.
    unclear = any(resolved.fields_in(test) & fields or _ABOUT_TIME.search(_names_in(test)) for test in undated)
    if unclear or len(fields) > 1 or not dated:
        return RowSelection(values=tuple(values), has_other_dates=bool(dated) or unclear)
    first, last = max(period.first for _, period in dated), min(period.last for _, period in dated)
    return RowSelection(values=tuple(values), period=Period.between(first, last) if first <= last else None)


def _period(test: exp.Expr, bounds: list[exp.Expr]) -> Period | None:
    """The days that one comparison with dates keeps."""
    names = _names_in(test)
    periods = [period for bound in bounds if (period := _date(bound, names))]
    if not periods or len(periods) < len(bounds) or (isinstance(test, exp.In) and len(periods) > 1):
        return None
    first, last = periods[0].first, periods[-1].last
    if first == date.min or last == date.max:
        return None
    if isinstance(test, exp.LT | exp.LTE):
        return Period(end=first - DAY if isinstance(test, exp.LT) else last)
    if isinstance(test, exp.GT | exp.GTE):  # `> '2026-03-01'` may keep later times of that day
        return Period(start=last + DAY if isinstance(test, exp.GT) and first < last else first)
    # A day may stand for the week or month that it starts, unless the column is compared as it is stored.
    is_truncated = first == periods[-1].first == last and re.search("(?i)trunc|start of|week|month|quarter|月", names)
    return None if is_truncated else Period(start=first, end=last)


def _date(bound: exp.Expr, names: str) -> Period | None:
    """A date that is written out. It may be cast, but not computed with."""
    literals = list(bound.find_all(exp.Literal))
    if len(literals) != 1 or bound.find(exp.Column, exp.Binary, exp.Interval):
        return None
    text = literals[0].name.rstrip("%-")
    return read_period(text) if not text.isdigit() or _ABOUT_TIME.search(names) else None


def _names_in(test: exp.Expr) -> str:
    parts = test.walk(prune=lambda part: isinstance(part, exp.Query))
    return " ".join(part.name for part in parts)
