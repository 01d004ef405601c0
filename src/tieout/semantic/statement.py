"""A statement that is built step by step, and the names in it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from sqlglot import exp


class Namer:
    """Hands out names that differ in more than case, since most engines ignore it."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}

    def take(self, *choices: str) -> str:
        """The first choice that is free, or else the last with a number."""
        numbered = (f"{choices[-1]}_{n}" for n in range(2, len(self._taken) + 3))
        name = next(name for names in (choices, numbered) for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name


class Statement:
    """The steps of a WITH clause. None is named like a table, which it would hide."""

    def __init__(self, tables: Iterable[str]) -> None:
        self._names = Namer(tables)
        self._steps: list[exp.CTE] = []

    def add(self, name: str, query: exp.Query) -> str:
        name = self._names.take(name)
        self._steps.append(exp.CTE(this=query, alias=exp.TableAlias(this=exp.to_identifier(name, quoted=True))))
        return name

    def finish(self, query: exp.Select) -> exp.Select:
        if self._steps:
            query.set("with_", exp.With(expressions=self._steps))
        return query


def named(columns: Mapping[str, exp.Expr]) -> list[exp.Expr]:
    return [
        value.copy() if isinstance(value, exp.Column) and value.name == name else exp.alias_(value, name, quoted=True)
        for name, value in columns.items()
    ]


def select_from(step: str, columns: Mapping[str, exp.Expr]) -> exp.Select:
    return exp.Select(expressions=named(columns), from_=exp.From(this=exp.table_(step, quoted=True)))


def union_all(selects: Sequence[exp.Query]) -> exp.Query:
    return reduce(lambda left, right: exp.Union(this=left, expression=right, distinct=False), selects)


def window(call: exp.Expr, partition: Iterable[exp.Expr] = (), order: Sequence[exp.Ordered] = ()) -> exp.Window:
    ordering = exp.Order(expressions=[item.copy() for item in order]) if order else None
    return exp.Window(this=call, partition_by=[key.copy() for key in partition], order=ordering)


def ordered(value: exp.Expr, *, descending: bool = False) -> exp.Ordered:
    """NULL comes last either way."""
    return exp.Ordered(this=value.copy(), desc=descending or None, nulls_first=False)
