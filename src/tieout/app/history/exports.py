"""Files with every row of an answer. A result that was cut off is read again in full, through the gate, as its asker.

A file is written to the end before anyone gets a byte of it, so a failure leaves nothing that looks whole.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from tieout.app.workspace import Workspace
from tieout.errors import Refusal
from tieout.gate import ApprovalRequired, Request, StreamedResult
from tieout.project import Caller, Project
from tieout.project.editing.atomic import write_atomically
from tieout.report import Report, say
from tieout.report.export import ExportTable, Format, RereadTable, write_report
from tieout.report.export.csv_file import write_rows
from tieout.report.export.tables import outdated
from tieout.report.names import DisplayNames
from tieout.report.table import ReportTable
from tieout.store import Queries, Result, local_time, utc_now

CHUNK_BYTES = 1 << 18


@dataclass(frozen=True)
class ExportedFile:
    """A temporary file. It can be read once, by either method, and is then gone."""

    content: IO[bytes]
    size: int
    made_at: datetime

    def chunks(self) -> Iterator[bytes]:
        with self.content:
            while chunk := self.content.read(CHUNK_BYTES):
                yield chunk

    def save(self, path: Path) -> None:
        """A file that is there already is replaced only by a complete one."""
        write_atomically(path, self.chunks())


@dataclass(frozen=True)
class ReportExporter:
    workspace: Workspace
    queries: Queries
    asker: Caller
    purpose: str

    def report(self, report: Report, file_format: Format) -> ExportedFile:
        with ExitStack() as streams:
            noted, tables = self.with_all_rows(report, streams)
            return self.written(lambda file: write_report(noted, tables, file_format, file))

    def with_all_rows(self, report: Report, streams: ExitStack) -> tuple[Report, list[ExportTable]]:
        """A table for each section, readable until `streams` closes. The report notes each that was read again."""
        names = DisplayNames(self.workspace.catalog, report.language, report.display)
        tables, notes = [], []
        for step, section in enumerate(report.sections, 1):
            stored = self.workspace.metrics.load(section.query_id, self.asker)
            if not stored.result.truncated:
                tables.append(ExportTable(section))
                continue
            rows = streams.enter_context(self._reread(section.query_id))
            cells = (cell for figure in report.figures for cell in figure.sources)
            cited = {cell.row for cell in cells if cell.query_id == section.query_id}
            tables.append(RereadTable(section, ReportTable(stored, names, step), rows, rows.row_count, cited))
            notes.append(say("caveat.exported", report.language, count=rows.row_count, time=self._now()))
        return report.model_copy(update={"caveats": (*notes, *report.caveats)}), tables

    def result(self, query_id: str) -> tuple[ExportedFile, int]:
        """A query's rows as CSV, and how many they are."""
        stored = self.workspace.metrics.load(query_id, self.asker).result
        if not stored.truncated:
            return self._as_csv(stored.columns, stored.rows), len(stored.rows)
        with self._reread(query_id) as stream:
            return self._as_csv(stored.columns, stream), stream.row_count

    def whole_result(self, query_id: str) -> Result:
        """A query's result with all its rows in memory."""
        stored = self.workspace.metrics.load(query_id, self.asker).result
        with self._reread(query_id) as stream:
            rows = [row[: len(stored.columns)] for row in stream]
        return stored.model_copy(update={"rows": rows, "truncated": False})

    @contextmanager
    def _reread(self, query_id: str) -> Iterator[StreamedResult]:
        """Refused unless the same rules and masks apply, since a shared report was allowed on what it showed then."""
        gate, (sql, stored) = self.workspace.gate, self.queries.as_asked(query_id)
        request = Request(sql, self.asker, self.purpose, accept=stored.accepted, waive=stored.waived)
        try:
            with gate.stream(request) as stream:
                # After an error in the data, the gate may have run another form of the same query.
                same_sql = stored.sql == stream.result.sql or stored.sql == gate.check(request).sql
                if not (same_sql and set(stored.masked) <= set(stream.result.masked)):
                    raise outdated("The project's rules or masks have changed since this answer.")
                yield stream
        except ApprovalRequired:
            raise outdated("Reading all the rows needs an approval, and this query has none in force.") from None

    def _as_csv(self, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> ExportedFile:
        lines = chain([columns], (row[: len(columns)] for row in rows))
        return self.written(lambda file: write_rows(lines, file))

    def written(self, write: Callable[[IO[bytes]], None]) -> ExportedFile:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(TemporaryFile())
            write(file)
            size = file.seek(0, os.SEEK_END)
            file.seek(0)
            on_failure.pop_all()
        return ExportedFile(file, size, self._now())

    def _now(self) -> datetime:
        return local_time(utc_now(), self.workspace.project.zone)


def refuse_project_file(file: Path, project: Project) -> None:
    """An export may replace an earlier one, but never a file that the project is made from."""
    sources = (*project.files, *(project.folder / spec.path for spec in project.file_parts))
    if file.exists() and any(source.exists() and source.samefile(file) for source in sources):
        raise Refusal("bad_file", f"{file} is one of the project's own files.", "Name another file.")
