"""Building and changing calls in a query's tree."""

from collections.abc import Callable

from sqlglot import exp

from tieout.engines.syntax.faithful import call_of

_MODIFIERS = (exp.Filter, exp.Window, exp.IgnoreNulls, exp.RespectNulls)


def with_modifiers(call: exp.Expr) -> exp.Expr:
    while isinstance(call.parent, _MODIFIERS) and call.arg_key == "this":
        call = call.parent
    return call


def change_argument(call: exp.Anonymous, change: Callable[[exp.Expr], exp.Expr]) -> None:
    holder = call.expressions[0] if isinstance(call.expressions[0], exp.Distinct) else call
    holder.set("expressions", [change(holder.expressions[0]), *holder.expressions[1:]])


def as_float(value: exp.Expr) -> exp.Expr:
    return call_of("toFloat64", value)
