"""Values that free SQL would misread.

Single precision drifts in a sum, NaN spoils one, and integers can wrap round. A zero date is no date, and a time may be
cut to a day in another zone than the project's.
"""

import re
from collections.abc import Iterator

from sqlglot import exp

from tieout.catalog import Column
from tieout.project.kinds import NUMERIC, TEMPORAL, Kind
from tieout.sql import ResolvedQuery, SelectScope
from tieout.sql.lineage import SUMS, choices
from tieout.sql.scopes import has_window

_ARITHMETIC = exp.Add | exp.Sub | exp.Mul | exp.Div | exp.Neg | exp.Distinct
_IGNORE_ZONE = exp.Predicate | exp.AtTimeZone | exp.Select | exp.Alias | exp.Ordered | exp.Group | exp.Tuple
_KEEP_TYPE = frozenset({"abs", "nullif", "greatest", "least", "min", "max"})
_SENSITIVE_TO_NAN = re.compile("|".join((*SUMS, "avg", "mean", "max", r"stddev\w*", r"var(iance|_pop|_samp)")))


def read_values(resolved: ResolvedQuery) -> bool:
    """Makes it read each value as a metric does. Says whether the tree has changed."""
    readings = {
        id(node): (scope, node, value)
        for scope in resolved.scopes
        for node, value in (*_aggregated(scope, resolved), *_compared(scope, resolved))
        if value != node
    }
    readings |= {id(node): (scope, node, value) for scope, node, value in _zoned(resolved)}
    sums = list(_wrapping_sums(resolved))
    for scope, node, value in readings.values():
        _keep_output_name(scope, node)
        node.replace(value)
    for scope, call, types in sums:
        _keep_output_name(scope, call)
        resolved.syntax.widen_sum(call, types)
    return bool(readings or sums)


def _zoned(resolved: ResolvedQuery) -> Iterator[tuple[SelectScope, exp.Expr, exp.Expr]]:
    """Each stored time with a zone that something is computed from, with the same time in the project's zone."""
    if not (template := resolved.syntax.in_session_zone):
        return
    for each in resolved.references.values():
        node = outer = each.node
        while isinstance(outer.parent, exp.Paren):
            outer = outer.parent
        if isinstance(node, exp.Column) and outer.parent and not isinstance(outer.parent, _IGNORE_ZONE):
            fields = [resolved.base_field(resolved.field_of(value)) for value in resolved.definitions(node)]
            if any(field and field.column and field.column.kind == "zoned_datetime" for field in fields):
                yield each.scope, node, resolved.syntax.fill(template, cell=node)


def _wrapping_sums(resolved: ResolvedQuery) -> Iterator[tuple[SelectScope, exp.Expr, set[str]]]:
    """Where sums can wrap round, each one with the types of the columns that it adds."""
    for scope in resolved.scopes if resolved.syntax.wrapping_sums else ():
        for call in (call for call in scope.aggregates if resolved.syntax.call_name(call) == "sum"):
            nodes = (node for argument in call.expressions for node in _operands(argument, resolved))
            yield scope, call, {column.type for node in nodes for column in _sources(node, resolved)}


def _aggregated(scope: SelectScope, resolved: ResolvedQuery) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """Each number in an aggregate, with what is read in its place."""
    syntax = resolved.syntax
    for call in scope.aggregates:
        name = syntax.call_name(call) or ""
        if _SENSITIVE_TO_NAN.fullmatch(name) and not (has_window(call) and resolved.is_grouped(scope)):
            for node in (node for argument in call.expressions for node in _operands(argument, resolved)):
                single = _single_precision_source(node, resolved) if name in SUMS | {"avg"} else None
                yield node, _finite(syntax.number(node, single.type) if single else node, node, resolved)


def _compared(scope: SelectScope, resolved: ResolvedQuery) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """NaN sorts above every number, and a zero date below every date. The written test stays, for an index to serve."""
    found = (test for each in scope.conditions for test in each.node.find_all(exp.GT, exp.GTE, exp.LT, exp.LTE))
    tests = [(t, *((t.left, t.right) if isinstance(t, exp.GT | exp.GTE) else (t.right, t.left))) for t in found]
    for test, larger, smaller in tests:
        if smaller.is_number and (value := _finite(larger, larger, resolved)) != larger:
            checked = test.copy()
            checked.set(larger.arg_key or "", exp.paren(value))
            yield test, exp.paren(exp.and_(test, checked))
        elif (is_dated := resolved.syntax.is_dated) and not larger.find(exp.Column):
            field = resolved.base_field(resolved.field_of(smaller))
            has_start = any(other == smaller for _, other, _ in tests)
            if field and field.column and field.column.stored_kind in TEMPORAL and not has_start:
                yield test, exp.paren(exp.and_(test, resolved.syntax.fill(is_dated, cell=smaller)))


def _finite(value: exp.Expr, node: exp.Expr, resolved: ResolvedQuery) -> exp.Expr:
    """The value, or NULL for NaN and infinity, if the node is a number that is stored or is computed from such."""
    sources = _sources(node, resolved) if isinstance(node, exp.Column) else []
    kinds = {column.kind for column in sources}
    is_plain = kinds <= NUMERIC and not any(column.type.lower() == "money" for column in sources)
    kind: Kind = "float" if "float" in kinds else "decimal" if "decimal" in kinds else "integer"
    return resolved.syntax.finite(value, kind) if is_plain else value


def _operands(value: exp.Expr, resolved: ResolvedQuery) -> Iterator[exp.Column]:
    """The columns that reach the value through arithmetic and choices. A cast says how its author wants one read."""
    if isinstance(value, exp.Column):
        yield value
    elif isinstance(value, _ARITHMETIC) or resolved.syntax.call_name(value) in _KEEP_TYPE:
        yield from (node for part in value.iter_expressions() for node in _operands(part, resolved))
    else:
        yield from (node for part in choices(value, resolved.syntax) for node in _operands(part, resolved))


def _single_precision_source(node: exp.Column, resolved: ResolvedQuery) -> Column | None:
    floats = (column for column in _sources(node, resolved) if column.kind == "float")
    return next((column for column in floats if resolved.syntax.number(node, column.type) != node), None)


def _sources(node: exp.Column, resolved: ResolvedQuery) -> list[Column]:
    """The stored column that it is, or those that a subquery computed it from."""
    fields = (resolved.field_of(part) for each in resolved.definitions(node) for part in _operands(each, resolved))
    return [stored.column for stored in map(resolved.base_field, fields) if stored and stored.column]


def _keep_output_name(scope: SelectScope, node: exp.Expr) -> None:
    """Some engines name an output after its text."""
    for output in scope.outputs:
        if output.value.parent is scope.node and any(part is node for part in output.value.walk()):
            alias = exp.Alias(alias=exp.to_identifier(output.name, quoted=True))
            output.value.replace(alias).set("this", output.value)
