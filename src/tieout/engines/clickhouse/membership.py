"""IN ignores a NULL among its values, which should make no match NULL. So NOT IN would keep too many rows."""

from sqlglot import exp

from tieout.engines.clickhouse.connection import NULL_IN_A_ROW
from tieout.engines.syntax.base import too_deep
from tieout.engines.syntax.clickhouse import SYNTAX
from tieout.engines.syntax.faithful import call_of

_SINGLE_VALUES = (exp.Column, exp.Identifier, exp.Dot, exp.Null)
_MAX_REPEATED_NODES = 20_000
"""A part of the test is repeated, so nested ones grow exponentially."""
# has_null is NULL if the subquery has no rows, and then even NULL is not in it.
_OF_ONE_VALUE = "((member AND isNotNull(has_null)) OR if(has_null = 1, NULL, 0))"
_OF_A_ROW = f"if(throwIf(ifNull(has_null, 0) = 1 OR own_null, '{NULL_IN_A_ROW}'), NULL, member)"


def respect_nulls(test: exp.In) -> None:
    if query := test.args.get("query"):
        if not _only_filters(test):
            _in_subquery(test, query)
    elif not all(map(_is_constant, test.expressions)):
        _in_list(test)


def _only_filters(test: exp.Expr) -> bool:
    """Whether NULL and false come to the same."""
    while isinstance(test.parent, exp.And | exp.Or | exp.Paren):
        test = test.parent
    is_condition = isinstance(test.parent, exp.Where | exp.Having | exp.Qualify | exp.If) and test.arg_key == "this"
    is_tested_for_truth = isinstance(test.parent, exp.Is) and test.parent.expression == exp.true()
    return is_condition or is_tested_for_truth or test.arg_key == "on"


def _is_constant(value: exp.Expr) -> bool:
    """And so never NULL."""
    parts = (exp.Literal, exp.Boolean, exp.Neg, exp.Paren, exp.Tuple, exp.Cast, exp.DataType, exp.DataTypeParam)
    return all(isinstance(node, parts) for node in value.walk())


def _in_list(test: exp.In) -> None:
    """Also, `x IN (name)` reads the table of that name, if ClickHouse finds no such column."""
    if len(test.expressions) == 1 and not isinstance(test.expressions[0].unnest(), _SINGLE_VALUES):
        return  # it may be an array of values
    constants = [value for value in test.expressions if _is_constant(value)]
    _limit_growth(test.this, len(test.expressions) - len(constants))
    tests: list[exp.Expr] = [exp.In(this=test.this.copy(), expressions=constants)] if constants else []
    tests += (exp.paren(test.this).eq(exp.paren(value)) for value in test.expressions if not _is_constant(value))
    test.replace(call_of("or", *tests) if tests[1:] else exp.paren(tests[0], copy=False))


def _in_subquery(test: exp.In, query: exp.Expr) -> None:
    _limit_growth(test, 3)
    row = test.this.unnest()
    width = len(row.expressions) if isinstance(row, exp.Tuple) else 0
    cells = call_of("tuple", exp.Star())
    is_null = _any_null([call_of("tupleElement", cells.copy(), exp.convert(n + 1)) for n in range(width or 1)])
    has_null = exp.select(call_of("max", is_null)).from_(query.copy(), copy=False).subquery(copy=False)
    if width:
        test.replace(SYNTAX.fill(_OF_A_ROW, member=test, has_null=has_null, own_null=_any_null(row.expressions)))
    else:
        test.replace(SYNTAX.fill(_OF_ONE_VALUE, member=test, has_null=has_null))


def _limit_growth(repeated: exp.Expr, times: int) -> None:
    if times * sum(1 for _ in repeated.walk()) > _MAX_REPEATED_NODES:
        raise too_deep()


def _any_null(values: list[exp.Expr]) -> exp.Expr:
    return exp.or_(*(call_of("isNull", value.copy()) for value in values))
