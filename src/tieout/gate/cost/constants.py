"""The size of a call's result, where its constant arguments give it: a series' rows, or a padding's characters."""

import operator
import re
from collections.abc import Callable
from datetime import datetime

from sqlglot import exp

from tieout.gate.time_expressions import seconds_in

_ARITHMETIC: dict[type[exp.Expr], Callable[[float, float], float]] = {
    exp.Add: operator.add,
    exp.Sub: operator.sub,
    exp.Mul: operator.mul,
}
_PADDINGS = {"repeat": 1, "lpad": 1, "rpad": 1, "list_resize": 1, "space": 0}
"""For each, the position of the argument that is a length."""
_WIDTH = re.compile(r"%[-+ #,!]*(\d*\.)?(\d{1,30}|\*)")


def series_length(call: exp.Expr) -> float | None:
    if call.name.lower() not in ("generate_series", "range") or not 0 < len(call.expressions) < 4:
        return None
    arguments = [exp.convert(0), *call.expressions] if len(call.expressions) == 1 else call.expressions
    start, stop, step = (*map(_number, arguments), 1.0)[:3]
    return None if start is None or stop is None or not step else abs((stop - start) / step)


def padding_length(call: exp.Expr) -> float:
    name, arguments = call.name.lower(), call.expressions
    if name in ("printf", "format") and arguments:
        widths = [width for _, width in _WIDTH.findall(arguments[0].name)]
        sizes = [_number(argument) or 0 for argument in arguments[1:]] if "*" in widths else []
        return max([*sizes, *(float(width) for width in widths if width != "*")], default=0)
    lengths = arguments[_PADDINGS[name] :][:1] if name in _PADDINGS else []
    return sum(_number(length) or 0 for length in lengths)


def _number(node: exp.Expr) -> float | None:
    """A number; or a time or an interval, in seconds."""
    while isinstance(node, exp.Cast | exp.Paren):
        node = node.this
    if node.is_number:
        return float(node.to_py())
    if compute := _ARITHMETIC.get(type(node)):
        left, right = _number(node.this), _number(node.expression)
        return None if left is None or right is None else compute(left, right)
    if isinstance(node, exp.Literal | exp.Interval) and (seconds := seconds_in(node)):
        return seconds
    try:
        return (datetime.fromisoformat(node.name).replace(tzinfo=None) - datetime.min).total_seconds()
    except ValueError:
        return None
