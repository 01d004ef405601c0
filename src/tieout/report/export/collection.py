"""Several reports that are exported as one file, such as the tiles of a board."""

from collections.abc import Sequence
from dataclasses import dataclass

from tieout.language.scripts import Language
from tieout.report.export.tables import ExportTable
from tieout.report.model import Report


@dataclass(frozen=True)
class ReportPart:
    title: str
    warnings: Sequence[str] = ()
    """What must be read before its figures, or why it has no report."""
    report: Report | None = None
    tables: Sequence[ExportTable] = ()
    wide: bool = False


@dataclass(frozen=True)
class ReportCollection:
    title: str
    language: Language
    notes: Sequence[str]
    parts: Sequence[ReportPart]
