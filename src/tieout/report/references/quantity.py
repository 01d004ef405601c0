"""Arithmetic that keeps units and source cells, and refuses what has no meaning."""

from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import reduce

from tieout.report.model import Cell
from tieout.report.numbers import EXACT, PERCENT, POINTS
from tieout.report.table import ReportColumn

_QUOTIENT = Context(prec=28, rounding=ROUND_HALF_UP)


class BadReference(Exception):
    """Its text tells the writer what to do instead."""


@dataclass(frozen=True)
class CellAddress:
    column: ReportColumn
    row: int


@dataclass(frozen=True)
class Quantity:
    value: Decimal
    unit: str | None
    cells: tuple[Cell, ...]
    columns: frozenset[ReportColumn]
    whole: bool = False
    is_total: bool = False
    picked: tuple[CellAddress, ...] = ()
    """The cells that the formula names one by one."""
    is_cell: bool = False
    change: int = 0
    """If it is a difference or a growth, its sign. `abs` keeps this."""

    @classmethod
    def at(cls, cell: CellAddress) -> "Quantity":
        column, row = cell.column, cell.row
        value = column.numbers[row] if column.is_measure else None
        if value is None:
            raise BadReference(f"{column.alias}[{row + 1}] holds no quantity, so nothing can be computed from it")
        own = cls(value, column.format.unit, (column.cell(row),), frozenset({column}), column.format.whole)
        return replace(own, picked=(cell,), is_cell=True, change=own.sign * column.format.signed)

    @property
    def sign(self) -> int:
        return int(self.value.compare(0))

    @property
    def typed_columns(self) -> set[ReportColumn]:
        """Those from which it takes a value that is typed into the query."""
        return {each for each in self.columns if not {*map(each.cell, each.typed_rows)}.isdisjoint(self.cells)}

    def _with(self, other: "Quantity", value: Decimal, unit: str | None) -> "Quantity":
        whole = self.whole and other.whole and value == value.to_integral_value()
        cells, picked = self.cells + other.cells, self.picked + other.picked
        return Quantity(value, unit, cells, self.columns | other.columns, whole, picked=picked)

    def _shared_unit(self, other: "Quantity") -> str | None:
        if self.unit and other.unit and self.unit != other.unit:
            raise BadReference(f"it mixes the units {self.unit} and {other.unit}")
        return self.unit or other.unit

    def __add__(self, other: "Quantity") -> "Quantity":
        for column in self.columns & other.columns:
            _require_additive(column)
        return self._with(other, EXACT.add(self.value, other.value), self._shared_unit(other))

    def __sub__(self, other: "Quantity") -> "Quantity":
        unit = self._shared_unit(other)
        gap = self._with(other, EXACT.subtract(self.value, other.value), POINTS if unit == PERCENT else unit)
        return replace(gap, change=gap.sign if self.columns == other.columns else 0)

    def __mul__(self, other: "Quantity") -> "Quantity":
        units = {self.unit, other.unit} - {None, PERCENT}
        return self._with(other, EXACT.multiply(self.value, other.value), units.pop() if len(units) == 1 else None)

    def __truediv__(self, other: "Quantity") -> "Quantity":
        if not other.value:
            raise BadReference("it divides by zero; say that in words")
        is_share = other.is_total and self.columns == other.columns
        unit = PERCENT if is_share else self.unit if other.unit is None else None
        return replace(self._with(other, _QUOTIENT.divide(self.value, other.value), unit), whole=False)

    def __neg__(self) -> "Quantity":
        return replace(self, value=EXACT.minus(self.value), is_cell=False)

    def __abs__(self) -> "Quantity":
        return replace(self, value=self.value.copy_abs(), is_cell=False)

    def growth_over(self, earlier: "Quantity") -> "Quantity":
        return replace((self - earlier) / abs(earlier), unit=PERCENT, change=(self - earlier).sign)


def aggregate(function: str, column: ReportColumn, rows: range) -> Quantity:
    """`sum`, `avg`, `min`, `max` or `count`. As in SQL, NULLs are skipped; but `count` counts rows."""
    cells, columns = column.cells[rows.start : rows.stop], frozenset({column})
    if not cells:
        raise BadReference(f"there are no such rows of {column.alias}; say that there is no data")
    if function == "count":
        return Quantity(Decimal(len(rows)), None, cells, frozenset(), whole=True)
    values = [value for value in column.numbers[rows.start : rows.stop] if value is not None]
    if not values or not column.is_measure:
        raise BadReference(f"{column.alias} holds no quantities")
    unit, whole = column.format.unit, column.format.whole
    if function in ("min", "max"):
        return Quantity(min(values) if function == "min" else max(values), unit, cells, columns, whole)
    total = reduce(EXACT.add, values)
    if function == "avg":
        return Quantity(_QUOTIENT.divide(total, len(values)), unit, cells, columns)
    _require_additive(column)
    return Quantity(total, unit, cells, columns, whole, is_total=True)


def _require_additive(column: ReportColumn) -> None:
    if not column.adds_up:
        raise BadReference(f"the rows of {column.alias} do not add up to anything; give them one by one")
