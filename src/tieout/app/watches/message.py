"""A run's reports as a message for mail or a chat group, in which text from data or from users stays text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tieout.app.watches.messages import say
from tieout.language.scripts import Language
from tieout.report import Report
from tieout.report.model import Section
from tieout.report.names import clipped, one_line

TABLE_ROWS = (10, 3, 0)
TITLE_CHARACTERS = 100

_FULL_WIDTH = str.maketrans("<>@[]`\\", "＜＞＠［］｀＼")
_INSIDE_ADDRESS = re.compile(r"(?<=\w[.。])(?=[A-Za-z]{2})|(?<=\d\.)(?=\d+\.\d)|(?<=:)(?=//)")


def inert(text: str) -> str:
    """One line that mentions nobody and links nowhere.

    Chat services share no way of escaping, so the characters of their markup become full-width ones, and a zero-width
    space breaks each address that they would turn into a link.
    """
    return _INSIDE_ADDRESS.sub("\u200b", one_line(text).translate(_FULL_WIDTH))


@dataclass(frozen=True)
class Message:
    title: str
    language: Language
    notes: Sequence[str]
    """What comes before the reports: that an alert fired, or that the data is late."""
    reports: Sequence[Report]
    link: str | None

    @property
    def subject(self) -> str:
        return inert(clipped(self.title, TITLE_CHARACTERS))

    def text(self, max_bytes: int) -> str:
        """Tables shrink until it fits. No figure is sent without its caveats, so after that only the link is left."""
        link = [self.link] if self.link else []
        for rows in TABLE_ROWS:
            text = "\n".join([*map(inert, self._lines(rows)), *link]).strip()
            if len(text.encode(errors="replace")) <= max_bytes:
                return text
        return "\n".join([say("message.too_long", self.language), *link])

    def html(self) -> str:
        templates = Environment(
            loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
        )
        templates.filters["inert"] = inert
        return templates.get_template("mail.html").render(
            message=self, rows=TABLE_ROWS[0], rest=self._rest, open=say("message.open", self.language)
        )

    def _lines(self, rows: int) -> Iterator[str]:
        yield from self.notes
        for report in self.reports:
            yield ""
            if len(self.reports) > 1:
                yield report.question
            yield from report.answer.splitlines()
            for section in (each for each in report.sections if rows and len(each.printed) > 1):
                yield ""
                yield from map(" | ".join, ([column.title for column in section.columns], *section.printed[:rows]))
                yield from filter(None, [self._rest(section, rows)])
            yield from (f"· {caveat}" for caveat in report.caveats)
        yield ""

    def _rest(self, section: Section, rows: int) -> str | None:
        """Says that the table has more rows than are shown."""
        return say("message.first_rows", self.language, count=rows) if len(section.printed) > rows else None
