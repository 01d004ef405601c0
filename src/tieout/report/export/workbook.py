"""The report as an Excel workbook: a sheet for each section's rows, and one for the answer, caveats and SQL."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import IO, Any

from rich.cells import cell_len
from xlsxwriter import Workbook  # type: ignore[import-untyped]

from tieout.errors import Refusal
from tieout.project.kinds import NUMERIC
from tieout.report.export.tables import ExportTable
from tieout.report.interpretation import labelled_line
from tieout.report.messages import say
from tieout.report.model import Report, SectionColumn
from tieout.report.numbers import EXACT, number
from tieout.report.sql import format_sql

# Excel's own limits.
_ROWS = 1_048_576
_DIGITS = 15
_CELL_LENGTH = 32_767
_NAME_LENGTH = 31
_FIRST_DAY = "1900-03-01"

_TEXT_WIDTH = 110
_SAMPLE_ROWS = 1000


def write(report: Report, tables: Sequence[ExportTable], file: IO[bytes]) -> None:
    if any(table.size >= _ROWS for table in tables):
        raise _too_large(f"An Excel sheet holds at most {_ROWS - 1:,} rows under its header.")
    with TemporaryDirectory() as scratch, Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as book:
        for position, table in enumerate(tables, 1):
            name = re.sub(r"[\[\]:*?/\\']", " ", f"{position} {table.section.title}")[:_NAME_LENGTH].strip()
            _write_rows(book, book.add_worksheet(name), table)
        _write_summary(book, book.add_worksheet(say("report", report.language)), report)


def _write_rows(book: Any, sheet: Any, table: ExportTable) -> None:
    """Text is written with `write_string`, which never makes a formula or a link of it."""
    columns, rows, styles = table.section.columns, table.printed_rows(), []
    first_rows = list(islice(rows, _SAMPLE_ROWS))
    heading = {"bold": True, "bg_color": "#eef2f8", "bottom": 1, "bottom_color": "#b4c0d0"}
    for position, column in enumerate(columns):
        sample = [printed[position] for _, printed in first_rows]
        sheet.set_column(position, position, min(max(map(cell_len, [column.title, *sample])) + 4, 60))
        align = {"align": "right" if column.numeric else "left"}
        sheet.write_string(0, position, column.title, book.add_format(heading | align))
        styles.append(book.add_format({"num_format": _number_format(column, sample)} | align))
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
    if column.kind == "date" and printed == value and re.fullmatch(r"\d{4}-\d\d-\d\d", value) and value >= _FIRST_DAY:
        try:
            return date.fromisoformat(value)
        except ValueError:
            return printed
    # A stored text keeps its line breaks, which printing removes.
    return value if isinstance(value, str) and not value.isprintable() else printed


def _number_format(column: SectionColumn, printed: list[str]) -> str:
    if column.kind == "date":
        return "yyyy-mm-dd"
    places = max((len(text.rstrip("%").partition(".")[2]) for text in printed), default=0)
    decimals = "." + "0" * min(places, _DIGITS) if places else ""
    return f"0{decimals}%" if column.fraction else f"#,##0{decimals}" if column.numeric else f"0{decimals}"


def _write_summary(book: Any, sheet: Any, report: Report) -> None:
    label_style = book.add_format({"bold": True, "valign": "top"})
    text_style = book.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_column(0, 0, 18)
    sheet.set_column(1, 1, _TEXT_WIDTH)
    sheet.hide_gridlines(2)
    pieces = (
        (key, text[start : start + _CELL_LENGTH])
        for key, text in _summary(report)
        for start in range(0, len(text), _CELL_LENGTH)
    )
    for line, (key, text) in enumerate(pieces):
        sheet.write_string(line, 0, say(key, report.language), label_style)
        sheet.write_string(line, 1, text, text_style)


def _summary(report: Report) -> Iterator[tuple[str, str]]:
    yield "question", report.question
    yield "answer", report.answer
    yield "caveats", "\n".join(report.caveats)
    yield "confidence", report.confidence.text
    for section in report.sections:
        yield "table", section.title
        yield "how_read", "\n".join(labelled_line(line, report.language) for line in section.reading)
        yield "sql", format_sql(section.sql)
