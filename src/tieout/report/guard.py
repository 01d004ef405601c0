"""Holds a model's draft to the promise: every figure is printed from a cell, and the words around it are true."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tieout.errors import Refusal
from tieout.report.names import clipped
from tieout.report.references import Printed, print_draft
from tieout.report.references.formula import path
from tieout.report.sheet import Sheet

if TYPE_CHECKING:
    from tieout.report.verify import CheckedFigure, Verifier

MAX_DRAFT = 8_000
_REPORTED = 5


def tie_out(draft: str, question: str, sheets: Sequence[Sheet], verifier: "Verifier") -> Printed:
    if not draft.strip():
        raise Refusal("not_tied_out", "The draft is empty.", "Answer the question in a few sentences.")
    if len(draft) > MAX_DRAFT:
        raise Refusal("not_tied_out", f"The draft is over {MAX_DRAFT} characters.", "Answer in a few sentences.")
    printed = print_draft(draft.strip(), sheets)
    verdict = verifier.verify(printed.text, sheets, printed=printed.figures, question=question)
    if faults := [fault for checked in verdict.figures if (fault := _fault(checked, printed, sheets))]:
        raise Refusal("not_tied_out", "The draft does not tie out to the results.", " ".join(faults[:_REPORTED]))
    return printed


def _fault(checked: "CheckedFigure", printed: Printed, sheets: Sequence[Sheet]) -> str | None:
    start, end = checked.span
    if any(first <= start and end <= last for first, last in printed.labels):
        return None
    quoted = f'"{clipped(checked.text, 40)}" in "{printed.text[max(0, start - 20) : end + 10]}"'
    typed = checked.value is not None and not any(f.span[0] < end and start < f.span[1] for f in printed.figures)
    if typed and (checked.cell or checked.cells or not checked.supported):
        return f"{quoted} is a typed number: {_replacement(checked, sheets)}."
    if not checked.supported:
        return f"{quoted} does not hold: {(checked.reason or 'the results say otherwise').rstrip('.')}."
    return None


def _replacement(checked: "CheckedFigure", sheets: Sequence[Sheet]) -> str:
    if checked.supported and (cell := checked.cell):
        for field in (field for sheet in sheets for field in sheet.fields):
            if field.cell(cell.row) == cell:
                return f"write {{{path(field)}[{cell.row + 1}]}} in its place"
    return "write a reference or a formula in its place, such as {sum(column)}, or leave it out"
