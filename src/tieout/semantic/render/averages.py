"""SQL for averages over time."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from sqlglot import exp

from tieout.semantic.plan.averages import AverageNode, Cell, SumNode
from tieout.semantic.render.statement import RelationSql, SqlStatement, grouped, literal, render

PLACES = 12


@render.register
def _sum(node: SumNode, statement: SqlStatement) -> RelationSql:
    rows = statement.step("by_period", render(node.input, statement), qualify=True)
    keys = {name: rows[name] for name in rows.keys if name != node.over}
    return RelationSql(
        grouped(rows.select, keys.values()), keys, {name: exp.Sum(this=rows[name]) for name in rows.values}
    )


@render.register
def _average(node: AverageNode, statement: SqlStatement) -> RelationSql:
    rows = render(node.input, statement)
    divisors = {name: _divisor(rows, node.keys, by_cell) for name, by_cell in node.divisors.items()}
    return rows.with_values({name: statement.engine.divide(rows[name], each) for name, each in divisors.items()})


def _divisor(rows: RelationSql, keys: tuple[str, ...], by_cell: Mapping[Cell, Fraction]) -> exp.Expr:
    """Most periods are of one length, which needs no case of its own."""
    if not by_cell:
        return exp.null()
    [(usual, _)] = Counter(by_cell.values()).most_common(1)
    case = exp.case()
    for cell, divisor in by_cell.items():
        if divisor != usual:
            is_cell = exp.and_(*(rows[key].eq(exp.convert(value)) for key, value in zip(keys, cell, strict=True)))
            case.when(is_cell, _number(divisor), copy=False)
    return case.else_(_number(usual), copy=False) if case.args.get("ifs") else _number(usual)


def _number(value: Fraction) -> exp.Expr:
    return literal(round(Decimal(value.numerator) / value.denominator, PLACES).normalize())
