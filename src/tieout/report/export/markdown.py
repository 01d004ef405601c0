"""The report as Markdown. Text from the data, the question or a model never becomes markup."""

import re
from collections.abc import Iterable, Iterator

from tieout.report.interpretation import labelled_line
from tieout.report.messages import say
from tieout.report.model import Report, Section
from tieout.report.names import one_line
from tieout.report.sql import format_sql

# Besides CommonMark's own: table bars, strikethrough, maths, and what makes a bare address a link.
_INLINE = re.compile(r"[\\`*_\[\]<>|~&$#@]|:(?=//)|(?<=www)\.")
_BLOCK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")


def write(report: Report) -> bytes:
    return ("\n\n".join(_blocks(report)) + "\n").encode()


def escape(text: str) -> str:
    """One line of text that Markdown shows as it is."""
    return _INLINE.sub(r"\\\g<0>", one_line(text).strip())


def _paragraph(text: str) -> str:
    return _BLOCK.sub(r"\1\\\2", escape(text))


def _blocks(report: Report) -> Iterator[str]:
    language = report.language
    yield f"# {escape(report.question)}"
    yield from (_paragraph(line) for line in report.answer.splitlines() if line.strip())
    for section in report.sections:
        yield f"## {escape(section.title)}"
        if section.reading:
            yield _bullets(labelled_line(line, language) for line in section.reading)
        yield _table(section)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", section.sql))])
        yield f"{fence}sql\n{format_sql(section.sql)}\n{fence}"
    if report.caveats:
        yield f"## {say('caveats', language)}"
        yield _bullets(report.caveats)
    yield f"## {say('confidence', language)}"
    yield _paragraph(report.confidence.text)


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_paragraph(line)}" for line in lines)


def _table(section: Section) -> str:
    lines = [
        [escape(column.title) for column in section.columns],
        ["---:" if column.numeric else "---" for column in section.columns],
        *([escape(cell) for cell in row] for row in section.printed),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
