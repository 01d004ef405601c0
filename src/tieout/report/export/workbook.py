"""The report as an Excel workbook: a sheet for each section's rows, and one for the answer, caveats and SQL."""

import io
import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from rich.cells import cell_len
from xlsxwriter import Workbook  # type: ignore[import-untyped]

from tieout.project.kinds import NUMERIC
from tieout.report.interpretation import labelled_line
from tieout.report.messages import say
from tieout.report.model import Report, Section, SectionColumn
from tieout.report.numbers import EXACT, number
from tieout.report.sql import format_sql

# Excel's own limits.
_DIGITS = 15
_CELL_LENGTH = 32_767
_NAME_LENGTH = 31
_FIRST_DAY = "1900-03-01"

_TEXT_WIDTH = 110


def write(report: Report) -> bytes:
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        for position, section in enumerate(report.sections, 1):
            name = re.sub(r"[\[\]:*?/\\']", " ", f"{position} {section.title}")[:_NAME_LENGTH].strip()
            _write_rows(book, book.add_worksheet(name), section)
        _write_summary(book, book.add_worksheet(say("report", report.language)), report)
    return content.getvalue()


def _write_rows(book: Any, sheet: Any, section: Section) -> None:
    """Text is written with `write_string`, which never makes a formula or a link of it."""
    heading = {"bold": True, "bg_color": "#eef2f8", "bottom": 1, "bottom_color": "#b4c0d0"}
    for position, column in enumerate(section.columns):
        printed = [row[position] for row in section.printed]
        width = max(map(cell_len, [column.title, *printed]))
        sheet.set_column(position, position, min(width + 4, 60))
        align = {"align": "right" if column.numeric else "left"}
        sheet.write_string(0, position, column.title, book.add_format(heading | align))
        style = book.add_format({"num_format": _number_format(column, printed)} | align)
        for line, (row, text) in enumerate(zip(section.rows, printed, strict=True), 1):
            value = _typed(column, row[column.name], text)
            if isinstance(value, str):
                sheet.write_string(line, position, value[:_CELL_LENGTH])
            elif value is not None:
                sheet.write(line, position, value, style)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(section.rows), len(section.columns) - 1)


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
