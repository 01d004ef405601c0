"""Holds a model's draft to the promise: every figure is printed from a cell, and the words around it are true."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tieout.errors import Refusal
from tieout.report.names import clipped
from tieout.report.references import Printed, print_draft
from tieout.report.references.formula import path
from tieout.report.table import ReportTable

if TYPE_CHECKING:
    from tieout.report.verify import CheckedFigure, Verifier

MAX_DRAFT = 8_000
_REPORTED = 5


def tie_out(draft: str, question: str, tables: Sequence[ReportTable], verifier: "Verifier") -> Printed:
    if not draft.strip():
        raise Refusal("not_tied_out", "The draft is empty.", "Answer the question in a few sentences.")
    if len(draft) > MAX_DRAFT:
        raise Refusal("not_tied_out", f"The draft is over {MAX_DRAFT} characters.", "Answer in a few sentences.")
    printed = print_draft(draft.strip(), tables)
    verdict = verifier.verify(printed.text, tables, printed=printed.figures, question=question)
    if faults := [fault for checked in verdict.figures if (fault := _fault(checked, printed, tables))]:
        raise Refusal("not_tied_out", "The draft does not tie out to the results.", " ".join(faults[:_REPORTED]))
    return printed


def _fault(checked: "CheckedFigure", printed: Printed, tables: Sequence[ReportTable]) -> str | None:
    start, end = checked.span
    if any(first <= start and end <= last for first, last in printed.labels):
        return None
    quoted = f'"{clipped(checked.text, 40)}" in "{printed.text[max(0, start - 20) : end + 10]}"'
    typed = checked.value is not None and not any(f.span[0] < end and start < f.span[1] for f in printed.figures)
    if typed and (checked.cell or checked.cells or not checked.supported):
        return f"{quoted} is a typed number: {_replacement(checked, tables)}."
    if not checked.supported:
        return f"{quoted} does not hold: {(checked.reason or 'the results say otherwise').rstrip('.')}."
    return None


def _replacement(checked: "CheckedFigure", tables: Sequence[ReportTable]) -> str:
    if checked.supported and (cell := checked.cell):
        for column in (column for table in tables for column in table.columns):
            if column.cell(cell.row) == cell:
                return f"write {{{path(column)}[{cell.row + 1}]}} in its place"
    return "write a reference or a formula in its place, such as {sum(column)}, or leave it out"
