"""What a file says of its figures, besides their values. It is kept with each load."""

from typing import Literal

from pydantic import BaseModel

FigureKind = Literal["flow", "balance", "rate"]
"""A flow adds up over time, a balance only across rows, and a rate not at all."""
Grain = Literal["day", "month", "quarter", "year"]


class FigureFacts(BaseModel, frozen=True, defer_build=True):
    unit: str | None = None
    """As a metric's `unit`: from the title, the row's label or the cells' format."""
    kind: FigureKind | None = None
    has_year_to_date: bool = False
    """It is of one period only, and another column holds the year so far."""
    is_summed: bool = False
    """The sheet adds it up itself: in a total, or in a running balance."""
    synonyms: tuple[str, ...] = ()


class PeriodNames(BaseModel, frozen=True, defer_build=True):
    synonyms: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    """If it is not stored itself, the periods that make it up."""


class TableFacts(BaseModel, frozen=True, defer_build=True):
    figures: dict[str, FigureFacts] = {}
    """By column."""
    is_reshaped: bool = False
    """It was a statement or had periods across its columns, and `figures` holds all of its measures."""
    is_accounts: bool = False
    """It is a financial statement, so its figures are no one person's."""
    period: str | None = None
    """The column that holds those periods, or the months, quarters or year that a list was given dates for."""
    grain: Grain | None = None
    """None where the periods could not be dated, and are text."""
    period_names: dict[str, PeriodNames] = {}
    """For periods that are text."""
    periods_are_years: bool = False
    periods_overlap: bool = False
    """Some are spans of months, which may hold the others."""
    kept_apart: tuple[str, ...] = ()
    """The columns across whose values a sum means nothing."""
    order: str | None = None
    """The column that numbers a ledger's entries, from the oldest."""
    label_names: dict[str, str] = {}
    """What the title calls a column that has no heading."""
    blocks: int = 1
    """How many tables of the sheet it holds, one under another."""

    def is_like(self, other: "TableFacts") -> bool:
        """Whether the rows of the two can stand in one table."""
        shared = self.figures.keys() & other.figures.keys()
        return all(self.figures[name].unit == other.figures[name].unit for name in shared) and all(
            getattr(self, name) == getattr(other, name) for name in ("period", "grain", "period_names", "kept_apart")
        )
