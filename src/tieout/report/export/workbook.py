"""The report as an Excel workbook: a sheet for each section's rows, and one for the answer, caveats and SQL."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal
from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import IO, Any

from rich.cells import cell_len
from xlsxwriter import Workbook  # type: ignore[import-untyped]

from tieout.errors import Refusal
from tieout.language.scripts import Language
from tieout.project.kinds import NUMERIC, TEMPORAL
from tieout.report.export.collection import ReportCollection
from tieout.report.export.tables import ExportTable
from tieout.report.interpretation import labelled_line
from tieout.report.messages import say
from tieout.report.model import Pivot, PivotColumn, Report, Section, SectionColumn
from tieout.report.numbers import EXACT, number
from tieout.report.sql import format_sql

# Excel's own limits.
_ROWS = 1_048_576
_DIGITS = 15
_CELL_LENGTH = 32_767
_NAME_LENGTH = 31
_FIRST_DAY = "1900-03-01"
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?P<time> \d\d:\d\d:\d\d)?", re.ASCII)

_HEADING = {"bold": True, "bg_color": "#eef2f8", "bottom": 1, "bottom_color": "#b4c0d0"}
_TEXT_WIDTH = 110
_SAMPLE_ROWS = 1000


def write(report: Report, tables: Sequence[ExportTable], file: IO[bytes]) -> None:
    with _workbook(file, tables) as book:
        for position, table in enumerate(tables, 1):
            sheet = _write_table(book, position, table.section.title, table, report.language)
            if position == 1:
                sheet.activate()
        _write_summary(book, report.language, [("question", report.question), *_summary(report)])


def write_collection(collection: ReportCollection, file: IO[bytes]) -> None:
    """The first sheet has every part's answer, and each table follows on a sheet of its own."""
    tables = [(part.title, table) for part in collection.parts for table in part.tables]
    summary: list[tuple[str | None, str]] = [(None, text) for text in (collection.title, *collection.notes)]
    for part in collection.parts:
        summary += [(None, " "), ("question", part.title), *(("caveats", text) for text in part.warnings)]
        summary += _summary(part.report) if part.report else ()
    with _workbook(file, [table for _, table in tables]) as book:
        _write_summary(book, collection.language, summary)
        for position, (title, table) in enumerate(tables, 1):
            _write_table(book, position, title, table, collection.language)


@contextmanager
def _workbook(file: IO[bytes], tables: Sequence[ExportTable]) -> Iterator[Any]:
    if any(table.size >= _ROWS for table in tables):
        raise _too_large(f"An Excel sheet holds at most {_ROWS - 1:,} rows under its header.")
    with TemporaryDirectory() as scratch, Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as book:
        yield book


def _write_table(book: Any, position: int, title: str, table: ExportTable, language: Language) -> Any:
    """Returns the sheet to show first: that of its pivot, if it has one."""
    _write_rows(book, sheet := book.add_worksheet(_sheet_name(position, title)), table)
    if pivot := table.section.pivot:
        sheet = book.add_worksheet(_sheet_name(f"{position}b", say("pivot", language)))
        _write_pivot(book, sheet, table.section, pivot)
    return sheet


def _sheet_name(number: object, title: str) -> str:
    return re.sub(r"[\[\]:*?/\\']", " ", f"{number} {title}")[:_NAME_LENGTH].strip()


def _write_pivot(book: Any, sheet: Any, section: Section, pivot: Pivot) -> None:
    """Its figures are numbers, as on the sheet of rows."""
    columns = {column.name: column for column in section.columns}
    styles = {
        column.name: book.add_format({"num_format": _number_format(column, [row[at] for row in section.printed])})
        for at, column in enumerate(section.columns)
    }
    sheet.write_string(0, 0, pivot.caption or section.title, book.add_format({"bold": True}))
    for position, heading in enumerate(pivot.columns):
        _write_heading(book, sheet, (1, position), heading, [row[position].text for row in pivot.rows])
    for line, cells in enumerate(pivot.rows, 2):
        for position, cell in enumerate(cells):
            value: Decimal | date | str | None = cell.text or None
            if cell.column and cell.row is not None and pivot.columns[position].numeric:
                value = _typed(columns[cell.column], section.rows[cell.row][cell.column], cell.text)
            if isinstance(value, str):
                sheet.write_string(line, position, value)
            elif value is not None:
                sheet.write(line, position, value, styles[cell.column or ""])
    sheet.freeze_panes(2, sum(not column.numeric for column in pivot.columns))
    if shaded := [position for row in pivot.rows for position, cell in enumerate(row) if cell.heat is not None]:
        scale = {"type": "2_color_scale", "min_color": "#ffffff", "max_color": "#82a9eb"}
        sheet.conditional_format(2, min(shaded), len(pivot.rows) + 1, max(shaded), scale)


def _write_heading(
    book: Any, sheet: Any, at: tuple[int, int], column: SectionColumn | PivotColumn, sample: list[str]
) -> None:
    sheet.set_column(at[1], at[1], min(max(map(cell_len, [column.title, *sample])) + 4, 60))
    sheet.write_string(*at, column.title, book.add_format(_HEADING | _alignment(column)))


def _alignment(column: SectionColumn | PivotColumn) -> dict[str, str]:
    return {"align": "right" if column.numeric else "left"}


def _write_rows(book: Any, sheet: Any, table: ExportTable) -> None:
    """Text is written with `write_string`, which never makes a formula or a link of it."""
    columns, rows, styles = table.section.columns, table.printed_rows(), []
    first_rows = list(islice(rows, _SAMPLE_ROWS))
    for position, column in enumerate(columns):
        sample = [printed[position] for _, printed in first_rows]
        _write_heading(book, sheet, (0, position), column, sample)
        styles.append(book.add_format({"num_format": _number_format(column, sample)} | _alignment(column)))
    for line, (row, printed) in enumerate(chain(first_rows, rows), 1):
        for position, value in enumerate(map(_typed, columns, row, printed)):
            if not isinstance(value, str):
                sheet.write(line, position, value, styles[position])
            elif len(value) <= _CELL_LENGTH:
                sheet.write_string(line, position, value)
            else:
                raise _too_large(f"An Excel cell holds at most {_CELL_LENGTH:,} characters, and row {line:,} has more.")
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, table.size, len(columns) - 1)


def _too_large(message: str) -> Refusal:
    return Refusal("result_too_large", message, "Export it as CSV.")


def _typed(column: SectionColumn, value: Any, printed: str) -> Decimal | date | str | None:
    """A number or a date where Excel can hold it, and otherwise text."""
    if value is None:
        return None
    exact = number(value)
    if exact is not None and (column.numeric or (column.kind in NUMERIC and printed == str(value))):
        exact = EXACT.scaleb(exact, -column.scale)
        decimals = 2 if exact != exact.to_integral_value() else 0
        return exact if exact.adjusted() + 1 + decimals <= _DIGITS else f"{exact:f}"
    if (form := _MOMENT.fullmatch(printed)) and printed >= _FIRST_DAY:  # some engines give dates as text
        try:
            return datetime.fromisoformat(printed) if form["time"] else date.fromisoformat(printed)
        except ValueError:
            return printed
    # A stored text keeps its line breaks, which printing removes.
    return value if isinstance(value, str) and not value.isprintable() else printed


def _number_format(column: SectionColumn, printed: list[str]) -> str:
    if column.kind in TEMPORAL or not (column.numeric or column.kind in NUMERIC):
        return "yyyy-mm-dd" + " hh:mm:ss" * any(":" in text for text in printed)
    places = max((len(text.rstrip("%").partition(".")[2]) for text in printed), default=0)
    decimals = "." + "0" * min(places, _DIGITS) if places else ""
    return f"0{decimals}%" if column.fraction else f"#,##0{decimals}" if column.numeric else f"0{decimals}"


def _write_summary(book: Any, language: Language, lines: Iterable[tuple[str | None, str]]) -> None:
    """Each line is the message key of its label, and its text."""
    sheet = book.add_worksheet(say("report", language))
    label_style = book.add_format({"bold": True, "valign": "top"})
    text_style = book.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_column(0, 0, 18)
    sheet.set_column(1, 1, _TEXT_WIDTH)
    sheet.hide_gridlines(2)
    pieces = (
        (key, text[start : start + _CELL_LENGTH]) for key, text in lines for start in range(0, len(text), _CELL_LENGTH)
    )
    for line, (key, text) in enumerate(pieces):
        sheet.write_string(line, 0, say(key, language) if key else "", label_style)
        sheet.write_string(line, 1, text, text_style)


def _summary(report: Report) -> Iterator[tuple[str, str]]:
    yield "answer", report.answer
    yield "caveats", "\n".join(report.caveats)
    yield "confidence", report.confidence.text
    for section in report.sections:
        yield "table", section.title
        yield "how_read", "\n".join(labelled_line(line, report.language) for line in section.reading)
        yield "sql", format_sql(section.sql)
