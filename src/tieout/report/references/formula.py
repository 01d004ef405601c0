"""Evaluates what stands between a reference's braces. It is parsed as a Python expression, and never run as one."""

import ast
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tieout.errors import suggest
from tieout.language.messages import capitalized
from tieout.report.references.quantity import BadReference, Quantity, aggregate
from tieout.report.sheet import Field, Sheet

MAX_LENGTH = 300

_OPERATORS: dict[type[ast.operator], Callable[[Quantity, Quantity], Quantity]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷"}
_AGGREGATES = ("sum", "avg", "min", "max", "count")
_SYNTAX = "use column[row], + - * /, sum, avg, min, max or count of a column, abs(x), share(cell) or growth(new, old)"


@dataclass(frozen=True)
class Place:
    field: Field
    row: int


def evaluate(formula: str, sheets: Sequence[Sheet]) -> Place | Quantity:
    """The cell that a formula names, or the quantity that it computes."""
    if len(formula) > MAX_LENGTH:
        raise BadReference(f"it is longer than {MAX_LENGTH} characters")
    try:
        node = ast.parse(formula, mode="eval").body
    except (SyntaxError, ValueError):
        raise BadReference(f"it cannot be read; {_SYNTAX}") from None
    formulas = _Formulas(sheets)
    return formulas.place(node) if _is_place(node) else formulas.quantity(node)


def spoken(formula: str, sheets: Sequence[Sheet]) -> str:
    """A formula that has been evaluated, in the reader's words: "Sales (East) − Sales (South)"."""
    return capitalized(_Formulas(sheets).spoken(ast.parse(formula, mode="eval").body))


def _is_place(node: ast.expr) -> bool:
    return isinstance(node, ast.Name | ast.Attribute | ast.Subscript)


@dataclass(frozen=True)
class _Formulas:
    sheets: Sequence[Sheet]

    def quantity(self, node: ast.expr) -> Quantity:
        match node:
            case _ if _is_place(node):
                place = self.place(node)
                return Quantity.at(place.field, place.row)
            case ast.BinOp(ast.BinOp(new, ast.Div(), old), ast.Sub(), ast.Constant(1)):
                return self.combine(Quantity.growth_over, new, old)
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return self.combine(_OPERATORS[type(op)], left, right)
            case ast.UnaryOp(ast.USub(), operand):
                return -self.quantity(operand)
            case ast.Call(ast.Name(function), arguments, []):
                return self.call(function.lower(), arguments)
            case ast.Constant():
                raise BadReference("it holds a typed value; use cells only, and `:percent` in place of * 100")
        raise BadReference(_SYNTAX)

    def combine(self, operation: Callable[[Quantity, Quantity], Quantity], a: ast.expr, b: ast.expr) -> Quantity:
        left, right = self.quantity(a), self.quantity(b)
        if left == right:
            raise BadReference("it has the same cells on both sides, which is a way of typing a number")
        return operation(left, right)

    def call(self, function: str, arguments: list[ast.expr]) -> Quantity:
        match function, arguments:
            case "abs", [argument]:
                return abs(self.quantity(argument))
            case "growth", [new, old]:
                return self.combine(Quantity.growth_over, new, old)
            case "share", [argument] if _is_place(argument):
                place = self.place(argument)
                return Quantity.at(place.field, place.row) / aggregate("sum", place.field, _all_rows(place.field))
            case _, [argument] if function in _AGGREGATES:
                return aggregate(function, *self.rows(argument))
        raise BadReference(_SYNTAX)

    def rows(self, node: ast.expr) -> tuple[Field, range]:
        match node:
            case ast.Subscript(column, ast.Slice(first, last, None)):
                field = self.field(column)
                start = 0 if first is None else _row(field, first)
                return field, range(start, _all_rows(field).stop if last is None else _row(field, last) + 1)
        field = self.field(node)
        return field, _all_rows(field)

    def spoken(self, node: ast.expr, *, nested: bool = False) -> str:
        say = self.sheets[0].names.say
        match node:
            case ast.BinOp(left, op, right):
                text = f"{self.spoken(left, nested=True)} {_SIGNS[type(op)]} {self.spoken(right, nested=True)}"
                return f"({text})" if nested else text
            case ast.UnaryOp(_, operand):
                return f"−{self.spoken(operand, nested=True)}"
            case ast.Constant(value):
                return f"{value!r}"
            case ast.Call(ast.Name(function), [argument]) if function.lower() in _AGGREGATES:
                field, rows = self.rows(argument)
                some = say("origin.rows", first=rows.start + 1, last=rows.stop) * (len(rows) < field.sheet.size)
                subject = say("origin.all_rows") if function.lower() == "count" else field.title
                return say(f"origin.{function.lower()}", first=self._located(subject, field, some))
            case ast.Call(ast.Name(function), arguments):
                first, *rest = map(self.spoken, arguments)
                return say(f"origin.{function.lower()}", first=first, second="".join(rest))
        place = self.place(node)
        return self._located(place.field.title, place.field, place.field.sheet.row_title(place.row))

    def _located(self, text: str, field: Field, rows: str) -> str:
        names = field.sheet.names
        table = names.say("origin.table", table=self.sheets.index(field.sheet) + 1) * (len(self.sheets) > 1)
        where = names.say("semicolon").join(filter(None, (rows, table)))
        return names.say("aside", text=text, aside=where) if where else text

    def place(self, node: ast.expr) -> Place:
        if isinstance(node, ast.Subscript):
            field = self.field(node.value)
            return Place(field, _row(field, node.slice))
        field = self.field(node)
        if field.sheet.size != 1:
            raise BadReference(f"the result has {field.sheet.size} rows, so name one, as in {field.handle}[1]")
        return Place(field, 0)

    def field(self, node: ast.expr) -> Field:
        match node:
            case ast.Attribute(ast.Name(step), name):
                sheets = [sheet for sheet in self.sheets if sheet.handle == step.lower()]
            case ast.Name(name):
                sheets = list(self.sheets)
            case _:
                raise BadReference(_SYNTAX)
        found = [field for sheet in sheets for field in sheet.fields if field.handle == name.lower()]
        if len(found) == 1:
            return found[0]
        if found:
            raise BadReference(f"several results have that column; write {' or '.join(map(path, found))}")
        known = [path(field) for sheet in self.sheets for field in sheet.fields]
        raise BadReference(f"there is no such column. {suggest(ast.unparse(node), known).rstrip('.')}")


def path(field: Field) -> str:
    return f"{field.sheet.handle}.{field.handle}"


def _all_rows(field: Field) -> range:
    if not field.sheet.complete:
        raise BadReference(
            f"{field.sheet.handle} holds only some of the rows, so it has no total, count or share; "
            f"give rows one by one, or name the ones you mean, as in sum({field.handle}[1:3])"
        )
    return range(field.sheet.size)


def _row(field: Field, node: ast.expr) -> int:
    """A row by its number from 1, by its number from the end, or by its labels."""
    size = field.sheet.size
    match node:
        case ast.Constant(int(row)) if 1 <= row <= size:
            return row - 1
        case ast.UnaryOp(ast.USub(), ast.Constant(int(back))) if 1 <= back <= size:
            return size - back
        case ast.Constant(str(label)):
            return _labelled(field.sheet, [label])
        case ast.Tuple(parts) if all(isinstance(part, ast.Constant) for part in parts):
            return _labelled(field.sheet, [str(ast.literal_eval(part)) for part in parts])
    if not size:
        raise BadReference(f"{field.sheet.handle} has no rows; say that there is no data")
    raise BadReference(f"a row is a number from 1 to {size}, or a label in quotes")


def _labelled(sheet: Sheet, labels: list[str]) -> int:
    fields = [field for field in sheet.fields if not field.is_measure]
    rows = [
        row
        for row in range(sheet.size)
        if all(any(label in (field.printed[row], str(field.values[row])) for field in fields) for label in labels)
    ]
    if len(rows) != 1:
        raise BadReference(f"{len(rows)} rows have that label; use the row's number")
    return rows[0]
