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
    is_summed: bool | None = None
    """Whether the sheet adds it up itself, in a total or in a running balance. None if it adds up nothing."""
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
    """It is a financial statement or has a row for each department, so its figures are no one person's."""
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
    has_grand_total: bool = False
    """It was reshaped, and one of its rows was the sum of all the others."""
    is_ledger: bool = False
    """A running balance moves with its rows, so all of them count."""
    order: str | None = None
    """The column that numbers a ledger's entries, from the oldest."""
    label: str | None = None
    """In a list with totals, groups or a period, the column that names each row."""
    filled_down: tuple[str, ...] = ()
    """The columns that stood on each order's first line only, and were written on its other lines."""
    label_names: dict[str, str] = {}
    """What the title calls a column that has no heading."""
    blocks: int = 1
    """How many tables of the sheet it holds, one under another."""

    def can_append(self, header: list[str], other: "TableFacts", its_header: list[str]) -> bool:
        """Whether another part's rows can stand under its own. A statement may lack a line in a month without it."""
        lines = self.figures.keys() ^ other.figures.keys() if self.is_reshaped else set()
        own, its = ([name for name in names if name not in lines] for names in (header, its_header))
        if own != its or len(lines) * 2 > len(self.figures):
            return False
        shared = self.figures.keys() & other.figures.keys()
        return all(self.figures[name].unit == other.figures[name].unit for name in shared) and all(
            getattr(self, name) == getattr(other, name) for name in ("period", "grain", "period_names", "kept_apart")
        )
