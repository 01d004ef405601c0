"""A request to the gate, and the outcome of checking a query without running it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sqlglot import exp

from tieout.catalog import Column, Join
from tieout.engines.syntax.base import MAX_LENGTH
from tieout.project import Caller


class ParsedSql:
    """The tree of some SQL, from a layer that has read it and left it unchanged. It saves the gate parsing it again."""

    def __init__(self, sql: str, tree: exp.Expr) -> None:
        self._trees = {sql: tree}

    def peek(self, sql: str) -> exp.Expr | None:
        """For a check that changes nothing, and comes before the gate."""
        return self._trees.get(sql)

    def take(self, sql: str) -> exp.Expr | None:
        """Only once, since the passes rewrite it."""
        return self._trees.pop(sql, None)


@dataclass(frozen=True)
class Balance:
    """A column that is recorded again on each date, such as the units in stock."""

    column: Column
    time: Column
    metric: str
    is_measured: bool = False
    """The query computes that metric, so no aggregate of the column may span dates. Otherwise only a sum may not."""


@dataclass(frozen=True)
class Request:
    sql: str
    caller: Caller
    purpose: str
    accept: Collection[str] = ()
    """The refusals, by code, that the caller overrides. Only `fanout` can be."""
    waive: Collection[str] = ()
    """The waivable rules to set aside, which takes the permission `waive`."""
    metadata: str | None = None
    """JSON from a higher layer, stored with the result."""
    keep_rows: bool = True
    max_rows: int | None = None
    """In place of the project's cap, for tieout's own profiling."""
    parsed: ParsedSql | None = field(default=None, compare=False)
    is_free_sql: bool = False
    """The caller wrote it, where other queries are compiled from the project's definitions."""
    max_length: int = MAX_LENGTH
    balances: frozenset[Balance] = frozenset()
    """Those that it must not add up over dates."""
    is_probe: bool = False
    """The gate's own query for repeated keys, which is not itself checked for fan-out."""
    is_sample: bool = False
    """It has a LIMIT of its own, and its rows never reach the caller."""


@dataclass(frozen=True)
class CheckedQuery:
    sql: str
    """As it would run, with the rules in it."""
    rules_applied: tuple[str, ...]
    masked: tuple[str, ...]
    waived: tuple[str, ...]
    accepted: tuple[str, ...]
    tables: tuple[str, ...]
    sensitive: tuple[str, ...]
    """Those of them that need approval."""
    joins: tuple[Join, ...]
    """The catalog's joins that the query makes."""
