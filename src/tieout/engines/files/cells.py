"""A CSV file or a sheet as numbered rows of text."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tieout.engines.files.formats import CellStyle, merges_rows, styled_cells, summing_rows
from tieout.errors import SetupError, suggest

TEXT = frozenset({".csv", ".tsv", ".txt"})
WORKBOOKS = frozenset({".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"})

MAX_ROW_BYTES = 16_000_000

STORED_NUMBER = "\u2063"
"""Ends a cell that a workbook holds as a number, whose point can therefore be no thousands separator."""

_DELIMITERS = "\t;,|"
_SNIFFED_LINES = 200
_PADDING = " \t\r\n\xa0\u3000\ufeff\u200b"
_ENCODINGS = {"gb18030": "Chinese Excel", "cp1252": "Western Excel", "utf-16": "Excel's Unicode text"}
_WORKBOOK_SIGNATURES = (b"PK", b"\xd0\xcf\x11\xe0")
_SHOWN_BYTES = 100


class FileRow(NamedTuple):
    number: int
    cells: list[str]
    indent: int = 0
    """That of its first label."""
    is_bold: bool = False
    percents: frozenset[int] = frozenset()
    """The columns whose numbers are shown as percentages."""
    is_sum: bool = False
    """A formula in it adds up other rows."""


def bad_file(message: str, hint: str) -> SetupError:
    return SetupError("bad_file", message, hint)


def ambiguous_sheet(message: str, hint: str) -> SetupError:
    """For a table that can be read, in ways that give different figures."""
    return SetupError("ambiguous_sheet", message, hint)


def text_rows(file: Path, encoding: str) -> Iterator[FileRow]:
    number = 1
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    try:
        with file.open(encoding=encoding, newline="") as lines:
            head = [line.lstrip("\ufeff") for line in islice(lines, _SNIFFED_LINES)]
            if any("\0" in line for line in head):
                message = f"{file.name} is not {encoding} text: it has NUL bytes, as UTF-16 and damaged files do."
                raise bad_file(message, _encoding_hint(file))
            delimiter = _delimiter(head)
            unpadded = _unpadded(chain(head, lines), delimiter)
            reader = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
            for cells in reader:
                # WeChat Pay's bills put a backtick before every cell, so that Excel keeps it as text.
                mark = "`" if cells[1:] and all(cell.startswith("`") for cell in cells) else ""
                yield FileRow(number, [cell.removeprefix(mark).strip(_PADDING) for cell in cells])
                number = reader.line_num + 1
    except UnicodeError:
        raise bad_file(f"{file.name} is not {encoding} text.", _encoding_hint(file)) from None
    except LookupError:
        raise bad_file(f"{encoding} is not an encoding.", _encoding_hint(file)) from None
    except csv.Error as error:
        if "field limit" in str(error):
            message = f"{file.name}, row {number}: a cell is longer than {MAX_ROW_BYTES:,} characters."
            raise bad_file(message, "Shorten it, or close its quote if that is missing.") from None
        hint = "Close each quoted cell, and write a quote within one twice."
        raise bad_file(f"{file.name}, row {number}: this is not valid CSV: {error}.", hint) from None


def _unpadded(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """Banks put a tab after a quoted number, so that Excel keeps it as text."""
    mark, padding = re.escape(delimiter), " \t".replace(delimiter, "")
    padded = re.compile(rf"""((?<!")(?:"")*"|(?:^|{mark})"")[{padding}]+(?={mark}|[\r\n]*$)""")
    return (padded.sub(r"\1", line) if '"\t' in line or '" ' in line else line for line in lines)


def _encoding_hint(file: Path) -> str:
    """Shows the first line on which the usual encodings differ, so that a person can tell which is right."""
    with file.open("rb") as lines:
        number, line = next(((n, line) for n, line in enumerate(lines, 1) if not line.isascii() or 0 in line), (1, b""))
    choices = []
    for encoding, source in _ENCODINGS.items():
        if encoding != "utf-16" or 0 in line:
            start = next((at for at, byte in enumerate(line) if not 0 < byte < 128), 0) // 2 * 2
            text = line[max(start - _SHOWN_BYTES // 2, 0) :][:_SHOWN_BYTES].decode(encoding, errors="replace")
            choices.append(f"\n  {encoding} ({source}): {''.join(filter(str.isprintable, text.expandtabs(2)))}")
    hint = "Name its encoding with --encoding, or `encoding:` in tieout.yaml. It is often gb18030 or cp1252."
    return f"{hint} In each, line {number} reads:{''.join(choices)}"


def _delimiter(head: list[str]) -> str:
    """The one that splits the most lines into the same number of cells.

    `csv.Sniffer` fails on a title above the header, and DuckDB's sniffer takes decimal commas for delimiters.
    """

    def agreement(delimiter: str) -> tuple[int, int]:
        widths = Counter(len(cells) for cells in csv.reader(head, delimiter=delimiter, skipinitialspace=True) if cells)
        lines, width = max(((lines, width) for width, lines in widths.items() if width > 1), default=(0, 0))
        return (lines, width) if lines * 4 >= widths.total() else (0, 0)

    best = max(_DELIMITERS, key=agreement)
    return best if agreement(best)[0] else ","


def sheet_names(file: Path) -> list[str]:
    """The sheets that are shown and hold a table. Beside a wider sheet, one of a single column is a page of notes."""
    with _workbook(file) as book:
        shown = (
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in shown)
        widths = {sheet.name: sheet.width for sheet in sheets if sheet.height > 1}
    return [name for name in widths if widths[name] > 1] or list(widths)


def every_sheet(file: Path) -> list[str]:
    with _workbook(file) as book:
        return book.sheet_names


def sheet_rows(file: Path, name: str | None) -> Iterator[FileRow]:
    name = name or next(iter(sheet_names(file)), None)
    with _workbook(file) as book:
        if name is None:
            return
        if name not in book.sheet_names:
            raise bad_file(f"{file.name} has no sheet {name}.", suggest(name, book.sheet_names))
        has_merges = file.suffix.lower() != ".ods"  # calamine cannot read them there
        if not has_merges and merges_rows(file):
            raise bad_file(f"{file.name} has cells that are merged down a column.", "Save it as .xlsx.")
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        rows = sheet.to_python(skip_empty_area=False)
        styles = _apply_styles(rows, styled_cells(file, name))
        sums = summing_rows(file, name)
        for (top, left), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
            # A name that spans rows holds for each of them. An amount would be counted again for each.
            if top < len(rows) and left < len(rows[top]) and not _written(rows[top][left]).endswith(STORED_NUMBER):
                for row in rows[top + 1 : bottom + 1]:
                    row[left] = rows[top][left]
    for top, row in enumerate(rows):
        label = next((cell for cell in row if cell != ""), "")
        spaces = len(label) - len(label.lstrip(_PADDING)) + label.startswith("\u3000") if isinstance(label, str) else 0
        own = styles.get(top, ())
        indent = max((style.indent for style in own), default=0) + spaces // 2
        percents = frozenset(style.column for style in own if style.is_percent)
        is_bold = any(style.is_bold for style in own)
        yield FileRow(top + 1, [_written(cell) for cell in row], indent, is_bold, percents, top in sums)


def _apply_styles(rows: list[list[Any]], styles: Iterable[CellStyle]) -> dict[int, list[CellStyle]]:
    """Writes into the cells what their formats add, and gives the styles by row."""
    styled = [style for style in styles if style.row < len(rows)]  # calamine ends a sheet at its last value
    units = Counter(column for column, unit in {(each.column, each.currency or each.unit) for each in styled} if unit)
    by_row = defaultdict(list)
    for style in styled:
        row = rows[style.row]
        row += [""] * (style.column + 1 - len(row))
        written, currency = _written(row[style.column]), style.currency
        if style.text or currency:
            row[style.column] = style.text or f"{currency}{' ' * currency.isalpha()}{written}"
        elif style.unit and units[style.column] > 1:  # the column is then text, and is not added up
            row[style.column] = f"{written.rstrip(STORED_NUMBER)} {style.unit}"
        by_row[style.row].append(style)
    return by_row


@contextmanager
def _workbook(file: Path) -> Iterator[CalamineWorkbook]:
    try:
        with CalamineWorkbook.from_path(file) as book:
            yield book
    except CalamineError as error:
        raise _not_a_workbook(file, error) from None


def _not_a_workbook(file: Path, error: CalamineError) -> SetupError:
    """Many systems export plain text or a web page under the name .xls, since Excel opens those too."""
    with file.open("rb") as content:
        head = content.read(_SHOWN_BYTES)
    if not head or head.startswith(_WORKBOOK_SIGNATURES):
        hint = "Open it in Excel, and save it as .xlsx with no password."
        return bad_file(f"{file.name} cannot be read as a workbook: {error}.", hint)
    if head.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith((b"<", b"MIME-Version")):
        return bad_file(f"{file.name} is HTML or XML, not a workbook.", "Open it in Excel, and save it as .xlsx.")
    hint = f"If it holds rows of text, rename it to {file.stem}.csv. Otherwise open it in Excel, and save it as .xlsx."
    return bad_file(f"{file.name} is not a workbook, in spite of its name.", hint)


def _written(cell: Any) -> str:
    match cell:
        case bool():
            return str(cell).lower()
        case int() | float():
            # A sheet keeps 15 digits; any beyond them are the noise of binary fractions.
            exact = cell == int(cell) and abs(cell) <= 2**53
            return f"{int(cell) if exact else format(Decimal(f'{cell:.15g}'), 'f')}{STORED_NUMBER}"
        case datetime():
            return cell.isoformat(" ")
        case date() | time():
            return cell.isoformat()
    return str(cell).strip(_PADDING)
