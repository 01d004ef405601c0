"""A value that the results give, with the cells that it comes from."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from tieout.report.verify.results.columns import Measure, Rows
from tieout.report.verify.results.table import Table
from tieout.report.verify.verdict import CheckedFigure

Operator = Literal["+", "-", "*", "/"]
OPERATORS: dict[Operator, Callable[[Decimal, Decimal], Decimal]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
LISTED_ROWS = 8  # in a formula; `cells` always has them all


@dataclass(frozen=True)
class Source:
    table: Table
    column: str
    rows: Rows

    def __str__(self) -> str:
        if len(self.rows) > 1 and self.rows == self.table.rows:
            return self.column
        listed = ", ".join(map(str, self.rows[:LISTED_ROWS]))
        return f"{self.column}[{listed}{', …' * (len(self.rows) > LISTED_ROWS)}]"


@dataclass(frozen=True)
class Amount:
    value: Decimal
    formula: str
    sources: tuple[Source, ...] = ()
    measure: Measure | None = None
    flaw: str | None = None
    """Why the value cannot be relied on, even if the text has it right."""

    @property
    def table(self) -> Table:
        return self.sources[0].table

    @property
    def is_cell(self) -> bool:
        return len(self.sources) == 1 and self.formula == str(self.sources[0])

    def compares_with(self, other: "Amount") -> bool:
        """Whether the two are different amounts of one quantity."""
        mine, theirs = self.measure, other.measure
        if self.sources == other.sources:
            return False
        if mine is None or theirs is None:
            return mine is theirs
        if self.table is other.table:
            return mine.family == theirs.family or (mine.role != theirs.role and not (mine.family and theirs.family))
        return mine.family == theirs.family or mine.sense.is_like(theirs.sense)

    def trace(self, figure: CheckedFigure, reason: str | None) -> CheckedFigure:
        """The figure, tied to this amount. It is supported unless there is a reason against it."""
        cells = tuple(cell for each in dict.fromkeys(self.sources) for cell in each.table.cells(each.column, each.rows))
        found = {
            "supported": reason is None,
            "reason": reason,
            "expected": None if self.flaw else as_json(self.value),
            "query_id": self.table.result.query_id,
        }
        source = {"cell": cells[0]} if self.is_cell else {"formula": self.formula, "cells": cells}
        return figure.model_copy(update=found | source)

    def combine(self, sign: Operator, other: "Amount") -> "Amount":
        return Amount(
            OPERATORS[sign](self.value, other.value),
            f"{self._operand()} {sign} {other._operand()}",
            self.sources + other.sources,
            self.measure or other.measure,
            self.flaw or other.flaw,
        )

    def growth_over(self, base: "Amount") -> "Amount":
        """A rise is positive, also from a negative base."""
        size = base if base.value > 0 else replace(base, value=-base.value, formula=f"abs({base.formula})")
        return self.combine("-", base).combine("/", size)

    def as_fraction(self) -> "Amount | None":
        """The value of a column of rates, whether it stores 0.35 or 35. None for any other column."""
        scale = self.measure and self.measure.percent_scale
        return replace(self, value=self.value * scale) if scale else None

    def _operand(self) -> str:
        return f"({self.formula})" if any(f" {sign} " in self.formula for sign in OPERATORS) else self.formula


def as_json(value: Decimal) -> int | float | str:
    """In text where a double would lose digits that matter."""
    if abs(value) >= 2**53:
        return f"{value:f}"
    return int(value) if value == value.to_integral_value() else float(value)
