"""Sums and averages of single-precision columns in free SQL, which would drift if they ran as written."""

from collections.abc import Iterator

from sqlglot import exp

from tieout.catalog import Column
from tieout.sql import ResolvedQuery, SelectScope
from tieout.sql.lineage import SUMS, choices
from tieout.sql.scopes import has_window

_ARITHMETIC = exp.Add | exp.Sub | exp.Mul | exp.Div | exp.Neg | exp.Distinct
_KEEP_TYPE = frozenset({"abs", "nullif", "greatest", "least", "min", "max"})


def widen_sums(resolved: ResolvedQuery) -> bool:
    """Makes them read each number as a metric does. Says whether the tree has changed."""
    syntax = resolved.syntax
    found = [
        (scope, node, column)
        for scope in resolved.scopes
        for call in scope.aggregates
        if syntax.call_name(call) in SUMS | {"avg"} and not (has_window(call) and resolved.is_grouped(scope))
        for argument in call.expressions
        for node in _operands(argument, resolved)
        if (column := _single_precision_source(node, resolved))
    ]
    for scope, node, column in found:
        _keep_output_name(scope, node)
        node.replace(syntax.number(node, column.type))
    return bool(found)


def _operands(value: exp.Expr, resolved: ResolvedQuery) -> Iterator[exp.Column]:
    """The columns that reach the value through arithmetic and choices. A cast says how its author wants one read."""
    if isinstance(value, exp.Column):
        yield value
    elif isinstance(value, _ARITHMETIC) or resolved.syntax.call_name(value) in _KEEP_TYPE:
        yield from (node for part in value.iter_expressions() for node in _operands(part, resolved))
    else:
        yield from (node for part in choices(value, resolved.syntax) for node in _operands(part, resolved))


def _single_precision_source(node: exp.Column, resolved: ResolvedQuery) -> Column | None:
    """A stored column of that kind which the column is, or which a subquery computed it from."""
    fields = (resolved.field_of(part) for each in resolved.definitions(node) for part in _operands(each, resolved))
    columns = (stored.column for stored in map(resolved.base_field, fields) if stored and stored.column)
    return next((c for c in columns if c.kind == "float" and resolved.syntax.number(node, c.type) != node), None)


def _keep_output_name(scope: SelectScope, node: exp.Expr) -> None:
    """Some engines name an output after its text."""
    for output in scope.outputs:
        if output.value.parent is scope.node and any(part is node for part in output.value.walk()):
            alias = exp.Alias(alias=exp.to_identifier(output.name, quoted=True))
            output.value.replace(alias).set("this", output.value)
