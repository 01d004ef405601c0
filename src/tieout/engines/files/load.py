"""Loading a project's files into a new database, which nobody reads until it is published."""

import csv
import glob
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from duckdb import DuckDBPyConnection
from pydantic import SecretStr
from sqlglot import exp

from tieout.engines.files import loads
from tieout.engines.files.cells import MAX_ROW_BYTES, WORKBOOKS, FileRow, bad_file, every_sheet
from tieout.engines.files.columns import RawColumn, settled_readings
from tieout.engines.files.facts import TableFacts
from tieout.engines.files.layout import column_names
from tieout.engines.files.reports.reshape import left_out_notes
from tieout.engines.files.tables import SourceTable, title_of
from tieout.engines.files.totals import total_rows
from tieout.errors import SetupError
from tieout.project import Project
from tieout.project.specs import PARQUET, FileSpec

_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "memory_limit": "512MiB",
    "threads": 2,
    "autoinstall_known_extensions": False,
}


@dataclass
class StagedLoad:
    project: Project
    """The project, reading from this load."""
    notes: list[str] = field(default_factory=list)
    """What was left out, or may not be as its author meant."""
    kept_as_text: dict[tuple[str, str], str] = field(default_factory=dict)
    """For a table's column that stayed text, the note that says why."""
    facts: dict[str, TableFacts] = field(default_factory=dict)


@contextmanager
def load_files(project: Project) -> Iterator[StagedLoad]:
    # The system's temporary folder may be held in memory.
    folder = project.folder.resolve()
    beside = next(filter(Path.is_dir, (folder / ".tieout", folder)), None)
    with TemporaryDirectory(prefix=".tieout-", dir=beside) as scratch:
        file = loads.new_database(Path(scratch).resolve(), project)
        load = StagedLoad(project.model_copy(update={"database": SecretStr(f"files:///{scratch}")}))
        with closing(duckdb.connect(file, config=_CONFIG)) as connection:
            connection.execute("SET enable_progress_bar = false")
            connection.execute(Path(__file__).with_name("readings.sql").read_text("utf-8"))
            for table, spec in project.data_files.items():
                _TableLoader(connection, load, table, spec, Path(scratch, "cells.csv")).run()
        loads.save_facts(load.project, load.facts)
        load.notes += _unloaded_sheets(project)
        yield load


@contextmanager
def explained_failures(file: Path, spec: FileSpec) -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        hint = f"{error.hint} `tieout init --sheet NAME` loads only the sheets that you name."
        raise (SetupError(error.code, error.message, hint) if spec.sheet else error) from None
    except (OSError, duckdb.Error) as error:
        cause = str(error).partition("\n")[0]
        raise bad_file(
            f"{title_of(file, spec)} cannot be loaded: {cause}", "Check that it is whole and readable."
        ) from None


def _unloaded_sheets(project: Project) -> Iterator[str]:
    specs = [spec for spec in project.file_parts if spec.sheet and Path(spec.path).suffix.lower() in WORKBOOKS]
    for path in dict.fromkeys(spec.path for spec in specs):
        loaded = {spec.sheet for spec in specs if spec.path == path}
        if others := [name for name in every_sheet(project.folder.resolve() / path) if name not in loaded]:
            yield f"{Path(path).name}: these sheets are not loaded: {', '.join(others)}."


class _TableLoader:
    def __init__(
        self, connection: DuckDBPyConnection, load: StagedLoad, table: str, spec: FileSpec, scratch: Path
    ) -> None:
        self._connection, self._load, self._table, self._spec, self._scratch = connection, load, table, spec, scratch
        self._file, self._title = Path(), ""
        """Those of the part that is being read."""

    def run(self) -> None:
        header: list[str] = []
        for part in self._spec.parts:
            self._file = file = self._load.project.folder.resolve().joinpath(part.path).resolve()
            self._title = title_of(file, part)
            if not file.is_file():
                raise bad_file(f"There is no file {file}.", "Put it back, or correct its `path` in tieout.yaml.")
            with explained_failures(file, part):
                if file.suffix.lower() in PARQUET:
                    self._copy()
                    return
                label = part.label or part.block or part.sheet or file.stem
                header = self._append(SourceTable(file, part), label, header)
        if self._spec.more:
            self._title = f"{self._title} or a part before it"
        with explained_failures(self._file, self._spec):
            self._type(header)

    def _append(self, source: SourceTable, label: str, expected: list[str]) -> list[str]:
        """Leaves the rows of all the parts so far in `cells`, so that one reading of each column must fit them all."""
        if expected:
            self._connection.execute("ALTER TABLE temp.cells RENAME TO earlier")
        records = source.records()
        self._stage(records.rows, len(records.header))
        if source.is_streamed:
            totals = total_rows(self._connection)
            self._connection.execute("DELETE FROM cells WHERE number IN (SELECT unnest($1::BIGINT[]))", [totals])
            records.notes += left_out_notes(totals, ())
        for note in records.notes:
            self._note(note)
        header, facts = records.header, self._load.facts.setdefault(self._table, records.facts)
        if self._spec.label_column:
            value = exp.convert(label).sql("duckdb")
            self._connection.execute(f"ALTER TABLE temp.cells ADD c{len(header)} VARCHAR DEFAULT {value}")
            header = [*header, self._spec.label_column]
        if not expected:
            return header
        if not facts.can_append(expected, records.facts, header):
            message = f"{self._title} has other columns or units than the first part of {self._table}."
            raise bad_file(message, "Make them agree, or take it out of `more` in tieout.yaml.")
        self._load.facts[self._table] = facts.model_copy(update={"figures": records.facts.figures | facts.figures})
        return self._merge(expected, header)

    def _merge(self, earlier: list[str], own: list[str]) -> list[str]:
        """Adds the rows of `cells` to those of `earlier`, which then takes its place."""
        header = [*earlier, *(name for name in own if name not in earlier)]
        for at in range(len(earlier), len(header)):
            self._connection.execute(f"ALTER TABLE temp.earlier ADD c{at} VARCHAR")
        places = "".join(f", c{at}" for at in (range(len(own)) if own == header else map(header.index, own)))
        self._connection.execute(f"INSERT INTO temp.earlier (number{places}) FROM temp.cells; DROP TABLE temp.cells")
        self._connection.execute("ALTER TABLE temp.earlier RENAME TO cells")
        return header

    def _copy(self) -> None:
        source, path = "read_parquet($1, hive_partitioning = false)", [glob.escape(str(self._file))]
        written = [name for name, *_ in self._connection.execute(f"DESCRIBE FROM {source}", path).fetchall()]
        self._create(dict(zip(column_names(written), map(_quoted, written), strict=True)), source, path)

    def _type(self, header: list[str]) -> None:
        used = [at for at, cell in enumerate(header) if cell or self._holds_cells(at)]
        names = column_names(header[at] for at in used)
        columns = [
            RawColumn(self._connection, name, f"c{at}", self._spec) for name, at in zip(names, used, strict=True)
        ]
        for column in columns if self._file.suffix.lower() in WORKBOOKS else ():
            if row := column.uncalculated_at():
                message = f"{self._title}, row {row}: the formula in {column.name} has never been calculated."
                raise bad_file(message, "Open the workbook in Excel, and save it.")
        settled = settled_readings(columns, self._load.facts[self._table])
        typed = {column.name: column.typed(self._title, settled) for column in columns}
        self._create({name: column.sql for name, column in typed.items()}, "cells")
        for column in columns:
            if reason := typed[column.name].why_text:
                self._note(f"{column.name} is kept as text: {reason}.")
                self._load.kept_as_text[self._table, column.name] = self._load.notes[-1]
            if remark := typed[column.name].remark:
                self._note(f"{column.name} {remark}.")
            if row := column.rounded_at():
                self._note(f"the spreadsheet has rounded {column.name} in row {row}. Format long ids as text there.")

    def _stage(self, rows: Iterable[FileRow], width: int) -> None:
        """Fills the table `cells` with the records, as text."""
        with self._scratch.open("w", encoding="utf-8", newline="") as out:
            csv.writer(out).writerows((row.number, *row.cells) for row in rows)
        types = {"number": "BIGINT"} | {f"c{at}": "VARCHAR" for at in range(width)}
        self._connection.execute(
            "CREATE OR REPLACE TEMP TABLE cells AS FROM read_csv($1, columns = $2, auto_detect = false, header = false,"
            f" quote = '\"', escape = '\"', new_line = '\\r\\n', max_line_size = {MAX_ROW_BYTES},"
            f" buffer_size = {2 * MAX_ROW_BYTES}, parallel = false, hive_partitioning = false)",
            [glob.escape(str(self._scratch)), types],
        )

    def _holds_cells(self, at: int) -> bool:
        return bool(self._connection.execute(f"SELECT 1 FROM cells WHERE c{at} IS NOT NULL LIMIT 1").fetchone())

    def _create(self, columns: dict[str, str], source: str, parameters: Sequence[str] = ()) -> None:
        selected = ", ".join(f"{sql} AS {_quoted(name)}" for name, sql in columns.items())
        self._connection.execute(f"CREATE TABLE {_quoted(self._table)} AS SELECT {selected} FROM {source}", parameters)

    def _note(self, text: str) -> None:
        self._load.notes.append(f"{self._title}: {text}")


def _quoted(name: str) -> str:
    return exp.to_identifier(name, quoted=True).sql("duckdb")
