"""What the SQL of a result says about it: its order, its conditions, and how each column is computed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from sqlglot import exp

from tieout.engines.syntax import Syntax
from tieout.report.verify.results.periods import Dating, dating_of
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
    statistic: Literal["sum", "mean"] | None = None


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
    grouped: frozenset[str]
    """The selected columns that the rows are grouped by."""
    aggregates: bool
    offset: int | None
    """How many rows it skips, if that is a plain number."""
    order: tuple[str, bool] | None
    """The column that the rows are sorted by first, and whether downward."""
    conditions: tuple[Condition, ...]
    texts: frozenset[frozenset[str]]
    """Each literal that is not ruled out, together with the others of its IN list."""
    dating: Dating
    filters: frozenset[str]
    """The words that a column is held against."""

    def keeps_only(self, values: frozenset[str]) -> bool:
        """Whether a filter may keep just the rows with these values."""
        return any(listed <= values for listed in self.texts)


@lru_cache(maxsize=16)  # a report is checked several times over
def read_statement(sql: str, columns: tuple[str, ...], syntax: Syntax) -> Statement:
    tree = syntax.parse(sql)
    selects = tree.selects if isinstance(tree, exp.Query) else []
    # A metric query may select more, for the program's own use, after the columns that it shows.
    selected = {} if any(select.is_star for select in selects) else dict(zip(columns, selects, strict=False))
    aliases = {alias.alias: alias.this for alias in tree.find_all(exp.Alias)}
    literals = list(tree.find_all(exp.Literal))
    group = tree.args.get("group") or exp.Group()
    return Statement(
        outputs={name: _output(select.unalias(), aliases, syntax) for name, select in selected.items()},
        tables=frozenset(table.name for table in tree.find_all(exp.Table)),
        grouped=frozenset(filter(None, (_selected_as(key, selected) for key in group.expressions))),
        aggregates=bool(tree.find(exp.Group)) or any(map(syntax.is_aggregate, tree.walk())),
        offset=_offset(tree),
        order=_order(tree, selected),
        conditions=tuple(_conditions(tree, selected, syntax)),
        texts=frozenset(_kept(literals)),
        dating=dating_of(tree),
        filters=frozenset(each.name for each in literals if _is_filter(each)),
    )


def _offset(tree: exp.Expr) -> int | None:
    if not (offset := tree.args.get("offset")):
        return 0
    return int(offset.expression.name) if offset.expression.is_int else None


def _is_filter(literal: exp.Literal) -> bool:
    return literal.name[:1].isalpha() and isinstance(literal.parent, exp.EQ | exp.In)


def _kept(literals: list[exp.Literal]) -> Iterator[frozenset[str]]:
    lists = {id(each.parent): each.parent for each in literals if isinstance(each.parent, exp.In)}
    for listed in lists.values():
        if not isinstance(listed.parent, exp.Not):
            yield frozenset(fold(each.name) for each in listed.expressions)
    yield from (frozenset({fold(each.name)}) for each in literals if not isinstance(each.parent, exp.In | exp.NEQ))


def _conditions(tree: exp.Expr, selected: dict[str, exp.Expr], syntax: Syntax) -> Iterator[Condition]:
    for test in tree.find_all(exp.Predicate, exp.Interval):
        parts = list(test.walk(prune=lambda node: isinstance(node, exp.Query | exp.Case)))
        columns = frozenset(part.name for part in parts if isinstance(part, exp.Column))
        output = next((name for name, select in selected.items() if _tests(test, select, columns, parts)), None)
        for literal in parts:
            if isinstance(literal, exp.Literal) and re.fullmatch(r"\d+(\.\d+)?", literal.name):
                bound = literal.parent if isinstance(literal.parent, exp.Neg) else literal
                value = Decimal(literal.name) * (1 if bound is literal else -1)
                side = _side(test, bound)
                yield Condition(value, side, isinstance(test, EXACT), columns, output)
                if side and _output(selected.get(output or "", test), {}, syntax).counts:
                    # A count that is over 2 is at least 3.
                    step = side if isinstance(test, exp.GT | exp.LT) else -side
                    yield Condition(value + step, side, False, columns, output)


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
    is_sum = calls and calls.issubset(SUMS) and not select.find(exp.Div)
    return Output(
        sources=frozenset(column.name for column in select.find_all(exp.Column)),
        counts="count" in calls and not divides,
        additive=calls.issubset(SUMS) and not (divides or select.find(exp.Distinct, exp.Window)),
        in_hundredths=any(re.fullmatch(r"100(\.0*)?", factor.name) for factor in factors),
        statistic="sum" if is_sum else "mean" if calls == {"avg"} else None,
    )


def _order(tree: exp.Expr, selected: dict[str, exp.Expr]) -> tuple[str, bool] | None:
    keys = (tree.args.get("order") or exp.Order()).expressions
    first = next((key for key in keys if not isinstance(key.this, exp.Case | exp.Is)), None)  # those place NULLs
    name = first and _selected_as(first.this, selected)
    return (name, bool(first.args.get("desc"))) if first and name else None


def _selected_as(key: exp.Expr, selected: dict[str, exp.Expr]) -> str | None:
    """The column that a key of ORDER BY or GROUP BY gives by its expression, its alias or its position."""
    for position, (name, select) in enumerate(selected.items(), 1):
        if key == select.unalias() or (isinstance(key, exp.Column | exp.Literal) and key.name in (name, str(position))):
            return name
    return None
