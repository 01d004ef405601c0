"""Rows as CSV: a report's with its titles and labels, and a bare query's as they are stored."""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import IO, Any

from tieout.report.export.tables import ExportTable
from tieout.report.model import Report, SectionColumn
from tieout.report.numbers import EXACT, number

_CENT = Decimal("0.01")
_FLOAT_DIGITS = 15
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e-\d+)?%?", re.ASCII)
# https://owasp.org/www-community/attacks/CSV_Injection, with the full-width forms that Chinese Excel also reads.
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def write(_: Report, tables: Sequence[ExportTable], file: IO[bytes]) -> None:
    write_rows(_lines(tables), file)


def write_rows(rows: Iterable[Iterable[Any]], file: IO[bytes]) -> None:
    # Without the byte order mark, Excel reads the file in the system's code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
    writer.writerows(map(_as_plain_text, row) for row in rows)


def _lines(tables: Sequence[ExportTable]) -> Iterator[Iterable[Any]]:
    """Further sections follow the first, each after an empty line and its title."""
    for table in tables:
        if table is not tables[0]:
            yield from ([], [table.section.title])
        columns = table.section.columns
        yield [column.title for column in columns]
        yield from (map(_as_shown, columns, row, printed) for row, printed in table.printed_rows())


def _as_shown(column: SectionColumn, value: Any, printed: str) -> Any:
    """A metric is as on the screen, without separators. Other numbers keep all their real digits."""
    if value is None or isinstance(value, list | dict) or (isinstance(value, str) and not value.isprintable()):
        return value
    if not column.numeric or (exact := number(value)) is None:
        return printed if str(value).strip() else value
    if column.scale:  # in the title's scale, but to the cent
        return f"{EXACT.scaleb(EXACT.quantize(exact, _CENT), -column.scale):f}"
    if column.metric:
        return printed.replace(",", "").removeprefix("+")
    return f"{Decimal(f'{value:.{_FLOAT_DIGITS}g}') if isinstance(value, float) else exact:f}"


def _as_plain_text(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return "'" + value
    return value
