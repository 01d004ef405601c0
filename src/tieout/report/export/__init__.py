"""A report as a file. The writers take rows one at a time, so a table of millions needs no more memory."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import IO, Literal

from tieout.errors import Refusal
from tieout.report.export.collection import ReportCollection, ReportPart
from tieout.report.export.tables import ExportTable, RereadTable
from tieout.report.model import Report

__all__ = [
    "MEDIA_TYPES",
    "CollectionFormat",
    "ExportTable",
    "Format",
    "ReportCollection",
    "ReportPart",
    "RereadTable",
    "format_of",
    "write_collection",
    "write_report",
]

Format = Literal["csv", "xlsx", "md", "html"]
CollectionFormat = Literal["xlsx", "html"]

MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "md": "text/markdown; charset=utf-8",
    "html": "text/html; charset=utf-8",
}
_WRITERS: dict[Format, str] = {"csv": "csv_file", "xlsx": "workbook", "md": "markdown", "html": "html"}


def format_of(path: Path) -> Format:
    for format in _WRITERS:
        if path.suffix.lower() == f".{format}":
            return format
    endings = ", ".join(f".{format}" for format in _WRITERS)
    raise Refusal("unknown_format", f"A report cannot be saved as {path.name}.", f"End the name with one of {endings}.")


def write_report(report: Report, tables: Sequence[ExportTable], format: Format, file: IO[bytes]) -> None:
    """`tables` has one table for each of the report's sections."""
    # Each writer is imported on first use, because its libraries are slow to load.
    import_module(f"{__name__}.{_WRITERS[format]}").write(report, tables, file)


def write_collection(collection: ReportCollection, format: CollectionFormat, file: IO[bytes]) -> None:
    import_module(f"{__name__}.{_WRITERS[format]}").write_collection(collection, file)
