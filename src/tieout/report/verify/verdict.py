"""What the check says about a text."""

from typing import Any, Self

from pydantic import BaseModel

from tieout.report.model import Cell
from tieout.report.references import PrintedDraft

MAX_LISTED = 20
"""Of a derived figure's cells, and of the phrases that were left unchecked."""


class CheckedFigure(BaseModel, frozen=True):
    """A number in the text, or words that the results contradict: a direction, a superlative or a rank."""

    text: str
    span: tuple[int, int]
    supported: bool
    value: Any = None
    """What the text says, unscaled: 1.2万 is 12000, and 35% is 0.35."""
    expected: Any = None
    """What the results say in its place, where that can be told."""
    reason: str | None = None
    """Why it is not supported."""
    query_id: str | None = None
    cell: Cell | None = None
    formula: str | None = None
    cells: tuple[Cell, ...] = ()


class Verdict(BaseModel, frozen=True):
    ok: bool
    rendered: str | None = None
    """A draft with its references printed. The spans of `figures` are then in this text."""
    unchecked: tuple[str, ...] = ()
    """Phrases that the results can neither confirm nor contradict, then words that the check does not know."""
    figures: tuple[CheckedFigure, ...]

    @classmethod
    def of_draft(cls, draft: str, printed: PrintedDraft) -> Self:
        if faults := printed.faults.items():
            stopped = (
                CheckedFigure(text=draft[slice(*span)], span=span, supported=False, reason=why) for span, why in faults
            )
            return cls(ok=False, figures=tuple(stopped))
        figures = (
            CheckedFigure(**dict(figure) | {"cells": figure.cells[:MAX_LISTED]}, supported=True)
            for figure in printed.figures
        )
        return cls(ok=True, figures=tuple(figures), rendered=printed.text)
