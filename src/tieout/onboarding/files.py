"""Naming a table for each file, each sheet, and each table within a sheet."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from tieout.engines.files.cells import TEXT, WORKBOOKS, bad_file, sheet_names
from tieout.engines.files.load import explained_failures
from tieout.engines.files.reports.periods import is_period
from tieout.engines.files.tables import SourceTable
from tieout.errors import SetupError
from tieout.language.nouns import singular
from tieout.language.scripts import script_of
from tieout.onboarding.file_series import FoundTable, joined_series
from tieout.onboarding.numbering import numbered
from tieout.project.specs import PARQUET, FileSpec

_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil|hoja|工作表) ?\d*", re.IGNORECASE)
_SUFFIXES = TEXT | WORKBOOKS | PARQUET


def name_tables(
    sources: Sequence[str], folder: Path, options: dict[str, Any], taken: Collection[str]
) -> tuple[dict[str, FileSpec], list[str]]:
    """The tables, and a note on each that is left out because it is no table, or could be read in two ways."""
    specs: dict[str, FileSpec] = {}
    doubts: list[SetupError] = []
    tables: list[FoundTable] = []
    for file in dict.fromkeys(file for source in sources for file in _files_at(Path(source).expanduser())):
        sheets = list(_sheets_in(file, path_from(folder, file), options))
        for title, whole in sheets:
            try:
                tables += _tables_in(file, title, whole, doubts)
            except SetupError as error:
                # A workbook has covers and pages of settings. Without one of its months, a total would be short.
                if not sheets[1:] or options.get("sheets") or is_period(whole.sheet or ""):
                    raise
                doubts.append(error)
    for table in joined_series(tables, folder):
        stem = re.sub(r"\W+", "_", _apart_from_labels(table)).strip("_") or "data"
        used = {name.casefold() for name in (*taken, *specs)}
        specs[next(name for name in numbered(stem) if name.casefold() not in used)] = table.spec
    if doubts and not specs:
        raise doubts[0]
    return specs, [f"Not loaded: {doubt.message} {doubt.hint}" for doubt in doubts]


def _tables_in(file: Path, title: str, whole: FileSpec, doubts: list[SetupError]) -> Iterator[FoundTable]:
    if file.suffix.lower() in PARQUET:
        yield FoundTable(title, whole)
        return
    with explained_failures(file, whole):
        source = SourceTable(file, whole)
        specs = list(source.survey())
        for spec in specs:
            try:
                settled, records = source.settled(spec)
            except SetupError as error:
                if error.code != "ambiguous_sheet":
                    raise
                doubts.append(error)
            else:
                yield FoundTable((specs[1:] and spec.block) or title, settled, records)


def _apart_from_labels(table: FoundTable) -> str:
    """In "cost by store", the store must be the column, and no row of a table that has the same name."""
    title, records = table.title, table.records if table.spec.layout else None
    labels = [name for name in records.header if name not in records.facts.figures] if records else []
    if singular(title.casefold()) not in (label.casefold() for label in labels):
        return title
    return f"{title}报表" if script_of(title) == "zh" else f"{title} report"


def path_from(folder: Path, file: Path) -> str:
    """Relative for a file in the project's folder, so that the two can move together."""
    file, folder = Path(os.path.abspath(file)), Path(os.path.abspath(folder))  # noqa: PTH100 (a link may be repointed)
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def _files_at(path: Path) -> list[Path]:
    hint = "Name a database URL, or CSV, Excel or Parquet files. A database file's URL is like sqlite:///shop.db."
    if not path.exists():
        raise bad_file(f"There is no file {path}.", hint)
    inside = (file for file in path.glob("*") if not file.name.startswith((".", "~$")) and file.suffix != ".txt")
    files = [file for file in (sorted(inside) if path.is_dir() else [path]) if file.suffix.lower() in _SUFFIXES]
    if not files:
        raise bad_file(f"{path} is not a kind of file that tieout loads, nor a folder of them.", hint)
    return files


def _sheets_in(file: Path, path: str, options: dict[str, Any]) -> Iterator[tuple[str, FileSpec]]:
    suffix, given = file.suffix.lower(), {key: value for key, value in options.items() if value}
    wanted = given.pop("sheets", None)
    if suffix not in WORKBOOKS:
        yield file.stem, FileSpec(path=path, **(given if suffix in TEXT else {}))
        return
    given.pop("encoding", None)
    if not (sheets := wanted or sheet_names(file)):
        raise bad_file(f"{file.name} has no sheet with a table.", "Give one a header row and the rows below it.")
    for sheet in sheets:
        yield _title(file, sheet, is_alone=len(sheets) == 1), FileSpec(path=path, sheet=sheet, **given)


def _title(file: Path, sheet: str, *, is_alone: bool) -> str:
    """Sheet1, 2025 and March do not say what their rows are, and the file's name may."""
    if _UNNAMED_SHEET.fullmatch(sheet):
        return file.stem
    if any(map(str.isalpha, sheet)) and not is_period(sheet):
        return sheet
    return file.stem if is_alone else f"{file.stem}_{sheet}"
