"""The grain of a value that is no column of its own row: a window's total, or a subquery's result.

Such a value belongs to a key, and every row with that key holds a copy of it. No join is needed to count it twice.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from tieout.gate.fanout.measures import COUNTS_AND_SUMS, REPRESENTATIVES, MeasuredValue
from tieout.sql.scopes import FromSource, QueryScope, ResolvedQuery, SelectScope, SourceField


@dataclass(frozen=True, eq=False)
class ValueGrain:
    key: list[exp.Expr]
    """Rows that agree in these hold the same value."""
    sources: set[FromSource]
    """If the key is unique in all of these, then only a join can repeat the value."""
    is_running: bool = False
    """It is a running total: the rows of one key hold overlapping values, and not equal ones."""


def grain_of(term: MeasuredValue) -> ValueGrain | None:
    """None for a value that belongs to the rows which it is read from."""
    resolved, value = term.resolved, term.value
    if isinstance(value, exp.Window):
        return _of_window(value, term.scope, resolved)
    if query := resolved.queries.get(id(value)):
        return _of_subquery(query, 0, term.scope, resolved)
    field = resolved.field_of(value)
    if field and field.source.query and resolved.made_from(field.source):
        grain = _of_subquery(field.source.query, field.position or 0, term.scope, resolved)
        # A lateral subquery can give several rows for a key, and its columns tell them apart.
        return grain and ValueGrain([*grain.key, *_mentions(field.source.used, term.scope, resolved)], grain.sources)
    return None


def window_clause(window: exp.Window, scope: SelectScope, key: str) -> Any:
    """Its own, or that of the named window which it refers to."""
    named = (each for each in scope.node.args.get("windows") or () if each.name == window.alias)
    return next(filter(None, (each.args.get(key) for each in (window, *named))), None)


def _of_window(window: exp.Window, scope: SelectScope, resolved: ResolvedQuery) -> ValueGrain | None:
    name = resolved.syntax.call_name(window.find(exp.Anonymous) or window)
    frame = window_clause(window, scope, "spec")
    if frame:
        if frame.text("start").upper() != "UNBOUNDED":
            return None  # a moving total belongs to its own row
        is_whole = frame.text("end").upper() == "UNBOUNDED"
    else:
        is_whole = not window_clause(window, scope, "order")
    is_whole |= name == "first_value"
    if name not in COUNTS_AND_SUMS and not (name in REPRESENTATIVES and is_whole):
        return None
    return ValueGrain(window_clause(window, scope, "partition_by") or [], set(scope.sources), is_running=not is_whole)


def _of_subquery(query: QueryScope, position: int, scope: SelectScope, resolved: ResolvedQuery) -> ValueGrain | None:
    """It belongs to the outer values that it is looked up by, unless it uses them in any other way than with `=`."""
    output = query.outputs[position]
    if not (MeasuredValue(output.value, output.scope, resolved).fields or resolved.aggregates(output.value)):
        return None  # a constant or a flag, which counts the outer rows
    key: set[SourceField] = set()
    for node in query.node.find_all(exp.Column):
        if (field := resolved.field_of(node)) and field.source.scope is scope:
            if not isinstance(node.find_ancestor(exp.Predicate, exp.Select), exp.EQ):
                return None
            key.add(field)
    return ValueGrain(_mentions(key, scope, resolved), {field.source for field in key} or set(scope.sources))


def _mentions(fields: Iterable[SourceField], scope: SelectScope, resolved: ResolvedQuery) -> list[exp.Expr]:
    return sorted((resolved.mention(field, scope) for field in list(fields)), key=str)
