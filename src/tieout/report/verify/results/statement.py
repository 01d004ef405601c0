"""What the SQL of a result says about it: its order, its conditions, and how each column is computed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache

from sqlglot import exp

from tieout.engines.syntax import Syntax
from tieout.report.verify.scope import Moment
from tieout.report.verify.words.lexicon import fold

SUMS = ("sum", "total", "count", "count_if")
EXACT = (exp.EQ, exp.NEQ, exp.In)
SIDES: dict[type[exp.Expr], int] = {exp.GT: 1, exp.GTE: 1, exp.LT: -1, exp.LTE: -1}


@dataclass(frozen=True)
class Output:
    """One selected column."""

    sources: frozenset[str] = frozenset()
    """The names of the columns that it reads."""
    counts: bool = False
    additive: bool = True
    in_hundredths: bool = False


@dataclass(frozen=True)
class Condition:
    """A number that the query holds something against."""

    value: Decimal
    side: int
    """1 if every row of the result is above it, -1 if below, and 0 where that cannot be told."""
    exact: bool
    columns: frozenset[str]
    output: str | None
    """The selected column that it is a condition on."""


@dataclass(frozen=True)
class Statement:
    outputs: dict[str, Output]
    tables: frozenset[str]
    aggregates: bool
    skips_rows: bool
    order: tuple[str, bool] | None
    """The column that the rows are sorted by first, and whether downward."""
    conditions: tuple[Condition, ...]
    texts: frozenset[frozenset[str]]
    """Each literal that is not ruled out, together with the others of its IN list."""
    period: Moment | None
    names: frozenset[str]
    """The literals that look like proper names, folded."""

    def keeps_only(self, values: frozenset[str]) -> bool:
        """Whether a filter may keep just the rows with these values."""
        return any(listed <= values for listed in self.texts)


@lru_cache(maxsize=16)  # a report is checked several times over
def read_statement(sql: str, columns: tuple[str, ...], syntax: Syntax) -> Statement:
    tree = syntax.parse(sql)
    selects = tree.selects if isinstance(tree, exp.Query) else []
    selected = dict(zip(columns, selects, strict=True)) if len(selects) == len(columns) else {}
    aliases = {alias.alias: alias.this for alias in tree.find_all(exp.Alias)}
    literals = list(tree.find_all(exp.Literal))
    return Statement(
        outputs={name: _output(select.unalias(), aliases, syntax) for name, select in selected.items()},
        tables=frozenset(table.name for table in tree.find_all(exp.Table)),
        aggregates=bool(tree.find(exp.Group)) or any(map(syntax.is_aggregate, tree.walk())),
        skips_rows=bool(tree.args.get("offset")),
        order=_order(tree, selected),
        conditions=tuple(_conditions(tree, selected)),
        texts=frozenset(_kept(literals)),
        period=_period(literals),
        names=frozenset(fold(each.name) for each in literals if each.name[:1].isalpha() and not each.name.islower()),
    )


def _kept(literals: list[exp.Literal]) -> Iterator[frozenset[str]]:
    lists = {id(each.parent): each.parent for each in literals if isinstance(each.parent, exp.In)}
    for listed in lists.values():
        if not isinstance(listed.parent, exp.Not):
            yield frozenset(fold(each.name) for each in listed.expressions)
    yield from (frozenset({fold(each.name)}) for each in literals if not isinstance(each.parent, exp.In | exp.NEQ))


def _conditions(tree: exp.Expr, selected: dict[str, exp.Expr]) -> Iterator[Condition]:
    for test in tree.find_all(exp.Predicate, exp.Interval):
        parts = list(test.walk(prune=lambda node: isinstance(node, exp.Query | exp.Case)))
        columns = frozenset(part.name for part in parts if isinstance(part, exp.Column))
        output = next((name for name, select in selected.items() if _tests(test, select, columns, parts)), None)
        for literal in parts:
            if isinstance(literal, exp.Literal) and re.fullmatch(r"\d+(\.\d+)?", literal.name):
                bound = literal.parent if isinstance(literal.parent, exp.Neg) else literal
                value = Decimal(literal.name) * (1 if bound is literal else -1)
                yield Condition(value, _side(test, bound), isinstance(test, EXACT), columns, output)


def _tests(test: exp.Expr, select: exp.Expr, columns: frozenset[str], parts: list[exp.Expr]) -> bool:
    """Only HAVING can mean an aggregate by its alias."""
    shown = select.unalias()
    if isinstance(shown, exp.Column):
        return shown.name in columns or select.alias in columns
    return shown in parts or (select.alias in columns and test.find_ancestor(exp.Having) is not None)


def _side(test: exp.Expr, bound: exp.Expr) -> int:
    """A CASE speaks of the rows on both sides, and a subquery may pick those that are left out."""
    if bound.parent is not test or test.find_ancestor(exp.Case, exp.Not, exp.In, exp.Exists, exp.Except, exp.Anonymous):
        return 0
    if isinstance(test, exp.Between):
        return 1 if bound.arg_key == "low" else -1
    return SIDES.get(type(test), 0) * (-1 if bound is test.this else 1)


def _output(select: exp.Expr, aliases: dict[str, exp.Expr], syntax: Syntax) -> Output:
    if isinstance(select, exp.Column):
        select = aliases.get(select.name, select)
    calls = {syntax.call_name(node) for node in select.walk() if syntax.is_aggregate(node)}
    divides = any(division.expression.find(exp.Column, exp.Star) for division in select.find_all(exp.Div))
    factors = (literal for literal in select.find_all(exp.Literal) if literal.find_ancestor(exp.Mul))
    return Output(
        sources=frozenset(column.name for column in select.find_all(exp.Column)),
        counts="count" in calls and not divides,
        additive=calls.issubset(SUMS) and not (divides or select.find(exp.Distinct, exp.Window)),
        in_hundredths=any(re.fullmatch(r"100(\.0*)?", factor.name) for factor in factors),
    )


def _order(tree: exp.Expr, selected: dict[str, exp.Expr]) -> tuple[str, bool] | None:
    order = tree.args.get("order")
    for ordered in order.expressions if order else ():
        key = ordered.this
        if isinstance(key, exp.Case | exp.Is):  # it only says where NULLs go
            continue
        for position, (name, select) in enumerate(selected.items(), 1):
            if key == select.unalias() or (
                isinstance(key, exp.Column | exp.Literal) and key.name in (name, str(position))
            ):
                return name, bool(ordered.args.get("desc"))
        break
    return None


def _period(literals: list[exp.Literal]) -> Moment | None:
    starts, ends = [], []
    for literal in literals:
        if not re.match(r"\d{4}-\d\d-\d\d", literal.name):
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
