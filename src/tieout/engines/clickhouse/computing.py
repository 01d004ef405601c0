"""Making ClickHouse compute as the standard does, where it would silently truncate, estimate or fill in a default."""

import re
from collections.abc import Collection

from sqlglot import exp

from tieout.engines.clickhouse.calls import as_float, change_argument, with_modifiers
from tieout.engines.clickhouse.connection import NOT_A_NUMBER
from tieout.engines.syntax.base import words
from tieout.engines.syntax.clickhouse import SYNTAX
from tieout.engines.syntax.faithful import call_of

_RENAMED = {
    # These count bytes, and would cut a Chinese character in pieces.
    **{name: f"{name}UTF8" for name in words("left right lower upper")},
    "lcase": "lowerUTF8",
    "ucase": "upperUTF8",
    "substr": "substringUTF8",
    "instr": "positionCaseInsensitiveUTF8",
    "positioncaseinsensitive": "positionCaseInsensitiveUTF8",
    **dict.fromkeys(("lpad", "leftpad"), "leftPadUTF8"),
    **dict.fromkeys(("rpad", "rightpad"), "rightPadUTF8"),
    # These wrap round.
    **{
        f"to{narrow}{suffix.lower()}": f"toInt64{suffix}"
        for narrow in words("int8 int16 int32 uint8 uint16 uint32")
        for suffix in ("", "OrNull", "OrZero")
    },
    "touint128": "toInt256",
    "todate": "toDate32",
}
_QUANTILES = {"median": "quantile", "quantile": "quantile", "quantiles": "quantiles"}
"""These draw a sample of 8,192 values."""
_UNSIGNED = words("count dense_rank length ntile rank row_number")
_OTHER_ROWS = words("lag lead laginframe leadinframe nth_value first_value last_value")
_DATES = words("todate32 today yesterday current_date")
_WITHOUT_TIME = "replaceRegexpOne(toString(cell), '[ T][0-9]+:.*', '')"
_NARROW_INTEGERS = {exp.DType[sign + name] for name in ("TINYINT", "SMALLINT", "INT") for sign in ("", "U")}
_TO_NUMBER = re.compile(r"to(u?int|float|decimal)\d+", re.IGNORECASE)
_IF_READ = f"if(throwIf(isNotNull(cell) AND isNull(number), '{NOT_A_NUMBER}'), NULL, number)"


def compute_exactly(node: exp.Expr) -> None:
    match node:
        case exp.Div():  # a decimal's quotient keeps the scale of its dividend, and that of a float by zero is infinite
            node.set("this", as_float(node.this))
            node.set("expression", call_of("nullIf", node.expression, exp.convert(0)))
        case exp.Cast():
            _cast_exactly(node)
        case exp.Is(expression=exp.Boolean(this=is_true)):
            test = call_of(
                "ifNull",
                (exp.NEQ if is_true else exp.EQ)(this=exp.paren(node.this, copy=False), expression=exp.convert(0)),
                exp.convert(0),
            )
            node.replace(call_of("not", test) if node.args.get("negate") else test)
        case exp.Substring():
            node.replace(call_of("substringUTF8", node.this, node.args.get("start"), node.args.get("length")))
        case exp.StrPosition():
            node.replace(call_of("positionUTF8", node.this, node.args["substr"], node.args.get("position")))
        case exp.Anonymous() if node.expressions or node.name.lower() in _UNSIGNED:
            _call_exactly(node, node.name.lower())


def read_days(tree: exp.Expr, text_columns: Collection[str]) -> None:
    """The date of a text whose time has no seconds would be NULL, so the time is cut off first."""
    for call in [call for call in tree.find_all(exp.Anonymous) if call.name == "toDate32"]:
        if isinstance(text := next(iter(call.expressions), None), exp.Column) and text.name in text_columns:
            text.replace(SYNTAX.fill(_WITHOUT_TIME, cell=text))


def subtract_days(tree: exp.Expr, date_columns: Collection[str]) -> None:
    """toDate was made toDate32, and ClickHouse subtracts only dates of one width."""

    def is_date(value: exp.Expr) -> bool:
        if isinstance(value, exp.Column):
            return value.name in date_columns
        return SYNTAX.call_name(value) in _DATES or (isinstance(value, exp.Cast) and value.to.is_type("date"))

    for minus in list(tree.find_all(exp.Sub)):
        if is_date(minus.this.unnest()) and is_date(minus.expression.unnest()):
            minus.replace(call_of("dateDiff", exp.Literal.string("day"), minus.expression, minus.this))


def check_numbers(tree: exp.Expr, nullable_texts: Collection[str]) -> None:
    """Text that is no number fails a cast, unless its column is Nullable: then it is NULL, and drops out of a sum."""
    for cast in reversed(list(tree.find_all(exp.Cast, exp.Anonymous))):
        if isinstance(cast, exp.Cast):
            value = cast.this if type(cast) is exp.Cast and cast.to.this in exp.DataType.NUMERIC_TYPES else None
        else:
            value = next(iter(cast.expressions), None) if _TO_NUMBER.fullmatch(cast.name) else None
        if value and _reads_text(value, nullable_texts):
            cast.replace(SYNTAX.fill(_IF_READ, cell=value, number=cast))


def _reads_text(value: exp.Expr, texts: Collection[str]) -> bool:
    """Not inside a subquery or an `if`, such as the check of an inner cast, so that checks do not nest."""
    parts = value.walk(prune=lambda node: isinstance(node, exp.Query) or SYNTAX.call_name(node) == "if")
    return any(isinstance(part, exp.Column) and part.name in texts for part in parts)


def _cast_exactly(cast: exp.Cast) -> None:
    if cast.to.this in _NARROW_INTEGERS and isinstance(cast.this, exp.Null):
        cast.replace(exp.null())  # in a UNION, no signed integer has a common type with every other number
    elif cast.to.this in _NARROW_INTEGERS:
        cast.to.set("this", exp.DType.BIGINT)
    elif cast.to.this == exp.DType.UINT128:
        cast.to.set("this", exp.DType.INT256)
    elif cast.to.this == exp.DType.DECIMAL and not isinstance(cast, exp.TryCast):  # it cuts digits off, unrounded
        sizes = [size.name for size in cast.to.expressions]
        scale = int(sizes[1]) if sizes[1:] and sizes[1].isdecimal() else 0
        finer = exp.Cast(this=cast.this, to=exp.DataType.build(f"DECIMAL(76, {min(scale + 9, 76)})"))
        cast.set("this", call_of("round", finer, exp.convert(scale)))


def _call_exactly(call: exp.Anonymous, name: str) -> None:
    if name in _RENAMED:
        call.set("this", _RENAMED[name])
    elif name == "locate" and call.expressions[1:]:
        needle, text, *start = call.expressions
        call.replace(call_of("positionUTF8", text, needle, *start))
    elif name in _QUANTILES:
        *levels, value = call.expressions
        call.set("this", f"{_QUANTILES[name]}ExactInclusive")
        call.set("expressions", [*(levels or [exp.convert(0.5)]), as_float(value)])
        call.meta["parameters"] = len(levels) or 1
    elif name in _UNSIGNED:  # which has no common type with a signed integer
        whole = with_modifiers(call)
        whole.replace(signed := call_of("toInt64"))
        signed.append("expressions", whole)
        signed.meta["fits"] = True
    elif name == "avg":  # of integers, it is a sum in 64 bits
        change_argument(call, as_float)
    elif name in _OTHER_ROWS:  # where there is no such row, they give the type's default
        change_argument(call, lambda value: call_of("toNullable", value))
        if name.startswith(("first", "last")) and isinstance(call.parent, exp.Window):
            call.replace(respecting := exp.RespectNulls())
            respecting.set("this", call)
