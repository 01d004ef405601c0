"""The report as Markdown. Text from the data, the question or a model never becomes markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from tieout.report.export.tables import ExportTable
from tieout.report.interpretation import labelled_line
from tieout.report.messages import say
from tieout.report.model import Report
from tieout.report.names import one_line
from tieout.report.sql import format_sql

# Besides CommonMark's own: table bars, strikethrough, maths, and what makes a bare address a link.
_INLINE = re.compile(r"[\\`*_\[\]<>|~&$#@]|:(?=//)|(?<=www)\.")
_BLOCK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")


def write(report: Report, tables: Sequence[ExportTable], file: IO[bytes]) -> None:
    file.writelines(f"{line}\n".encode(errors="replace") for line in _lines(report, tables))


def escape(text: str) -> str:
    """One line of text that Markdown shows as it is."""
    return _INLINE.sub(r"\\\g<0>", one_line(text).strip())


def _paragraph(text: str) -> str:
    return _BLOCK.sub(r"\1\\\2", escape(text))


def _lines(report: Report, tables: Sequence[ExportTable]) -> Iterator[str]:
    language = report.language
    yield f"# {escape(report.question)}\n"
    yield from (f"{_paragraph(line)}\n" for line in report.answer.splitlines() if line.strip())
    for table in tables:
        section = table.section
        yield f"## {escape(section.title)}\n"
        if section.reading:
            yield _bullets(labelled_line(line, language) for line in section.reading)
        if section.pivot and section.pivot.caption:
            yield f"{_paragraph(section.pivot.caption)}\n"
        columns = (section.pivot or section).columns
        yield _row(escape(column.title) for column in columns)
        yield _row("---:" if column.numeric else "---" for column in columns)
        if section.pivot:
            yield from (_row(escape(cell.text) for cell in row) for row in section.pivot.rows)
        else:
            yield from (_row(map(escape, printed)) for _, printed in table.printed_rows())
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", section.sql))])
        yield f"\n{fence}sql\n{format_sql(section.sql)}\n{fence}\n"
    if report.caveats:
        yield f"## {say('caveats', language)}\n"
        yield _bullets(report.caveats)
    yield f"## {say('confidence', language)}\n"
    yield _paragraph(report.confidence.text)


def _bullets(lines: Iterable[str]) -> str:
    return "".join(f"- {_paragraph(line)}\n" for line in lines)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
