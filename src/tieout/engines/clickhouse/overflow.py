"""Integers wrap round at 64 bits in silence. A calculation or a cast is compared with the same in floating point."""

from collections.abc import Collection

from sqlglot import exp

from tieout.engines.clickhouse.calls import as_float, change_argument, with_modifiers
from tieout.engines.clickhouse.connection import OVERFLOW
from tieout.engines.syntax.base import too_deep
from tieout.engines.syntax.clickhouse import SYNTAX

_CHECKED = f"(exact + throwIf(abs(rough - toFloat64(exact)) > 1e18 AND abs(toFloat64(exact)) < 2e19, '{OVERFLOW}'))"
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul)
_MAX_INNER_CHECKS = 50
"""A check repeats its expression, so nested ones grow exponentially."""


def check_overflow(tree: exp.Expr, wide_columns: Collection[str]) -> None:
    aliases = tree.find_all(exp.Alias)
    computed = (each.alias for each in aliases if not isinstance(each.this, exp.Column) or each.this.name != each.alias)
    may_be_wide = {*wide_columns, *computed}
    for node in reversed(list(tree.find_all(*_ARITHMETIC, exp.Anonymous, exp.Cast))):  # the innermost first
        if isinstance(node, _ARITHMETIC):
            if not isinstance(node.parent, _ARITHMETIC) and _may_wrap(node, wide_columns):
                _check(node, _in_floats(node.copy()))
        elif value := _cast_to_64_bits(node):
            _check(node, as_float(value.copy()))
        elif isinstance(node, exp.Anonymous) and _is_wide_sum(node, may_be_wide):
            exact = with_modifiers(node)
            rough = exact.copy()
            change_argument(next(rough.find_all(exp.Anonymous, bfs=False)), as_float)
            _check(exact, rough)


def _cast_to_64_bits(node: exp.Expr) -> exp.Expr | None:
    """The value that is cast, unless it is known to fit."""
    if type(node) is exp.Cast and node.to.this in (exp.DType.BIGINT, exp.DType.UBIGINT):
        value: exp.Expr = node.this
    elif SYNTAX.call_name(node) in ("toint64", "touint64") and node.expressions and not node.meta.get("fits"):
        value = node.expressions[0]
    else:
        return None
    is_small = isinstance(value, exp.Literal) and value.name.isdecimal() and len(value.name) < 19
    return None if is_small or isinstance(value, exp.Null) else value


def _may_wrap(value: exp.Expr, wide_columns: Collection[str]) -> bool:
    """Adding narrower integers widens them."""
    if value.find(exp.Interval):
        return False
    parts = list(value.walk(prune=lambda node: not isinstance(node, (*_ARITHMETIC, exp.Paren, exp.Neg))))
    has_product = any(isinstance(part, exp.Mul) and _reads_a_column(part) for part in parts)
    return has_product or any(isinstance(part, exp.Column) and part.name in wide_columns for part in parts)


def _reads_a_column(value: exp.Expr) -> bool:
    """A CASE that only chooses between constants does not."""
    parts = value.walk(prune=lambda node: node.arg_key == "this" and isinstance(node.parent, exp.If))
    return any(isinstance(part, exp.Column | exp.Star) for part in parts)


def _is_wide_sum(call: exp.Expr, may_be_wide: set[str]) -> bool:
    if call.name.lower() != "sum" or not call.expressions:
        return False
    return bool(call.find(exp.Mul)) or any(column.name in may_be_wide for column in call.find_all(exp.Column))


def _in_floats(value: exp.Expr) -> exp.Expr:
    if isinstance(value, _ARITHMETIC):
        return type(value)(this=_in_floats(value.this), expression=_in_floats(value.expression))
    return as_float(value)


def _check(exact: exp.Expr, rough: exp.Expr) -> None:
    if sum(call.name == "throwIf" for call in exact.find_all(exp.Anonymous)) > _MAX_INNER_CHECKS:
        raise too_deep()
    exact.replace(SYNTAX.fill(_CHECKED, exact=exact, rough=rough))
