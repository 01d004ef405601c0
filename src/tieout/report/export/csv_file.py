"""The stored rows as CSV."""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from tieout.report.export.tables import ExportTable
from tieout.report.model import Report

_NUMBER = re.compile(r"-?\d+(\.\d+)?", re.ASCII)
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
        yield [column.name for column in table.section.columns]
        yield from table.rows()


def _as_plain_text(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return "'" + value
    return value
