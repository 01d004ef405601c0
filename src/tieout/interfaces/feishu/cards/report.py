"""A report as a card, in ever smaller versions, each of which says what it leaves out."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tieout.app.feishu_api import FeishuApi, Json
from tieout.errors import TieoutError
from tieout.interfaces.feishu.cards import blocks
from tieout.interfaces.feishu.events import RateAction
from tieout.interfaces.feishu.messages import say
from tieout.report import Report, format_sql
from tieout.report import say as common
from tieout.report.interpretation import labelled_line
from tieout.report.model import Section
from tieout.report.pictures import png_of

SIZES = ((100, True), (30, True), (10, True), (10, False), (3, False), (0, False))
"""The rows of each table, and whether the SQL is shown. The answer never stands without its caveats."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReportCard:
    report: Report
    job_id: str
    url: str | None
    api: FeishuApi
    open_question: tuple[Json, ...] = ()

    def versions(self) -> Iterator[Json]:
        """The last has no title, as the question itself may be what Feishu refuses."""
        for rows, with_sql in SIZES:
            yield blocks.card(self.report.question, self._elements(rows, with_sql))
        yield blocks.card(None, [blocks.text(self._say("left_out.all")), self._buttons()])

    def _elements(self, rows: int, with_sql: bool) -> Iterator[Json | None]:
        report, language = self.report, self.report.language
        yield blocks.text(report.answer)
        for section, chart in zip(report.sections, self._charts, strict=False):
            if len(report.sections) > 1:
                yield blocks.text(section.title, "heading-4")
            yield blocks.note(*(labelled_line(line, language) for line in section.reading))
            yield chart
            yield from self._table(section, rows)
        if (more := len(report.sections) - blocks.MAX_TABLES) > 0:
            yield blocks.note(self._say("left_out.sections", count=more))
        if report.caveats:
            yield blocks.text("\n• ".join((common("caveats", language), *report.caveats)))
        yield blocks.note(common("colon", language, label=common("confidence", language), text=report.confidence.text))
        if with_sql:
            yield blocks.collapsible(common("sql", language), "\n\n".join(map(format_sql, report.sql_used)))
        else:
            yield blocks.note(self._say("left_out.sql"))
        yield from self.open_question
        yield self._buttons()

    def _table(self, section: Section, rows: int) -> Iterator[Json | None]:
        grid = section.grid
        if cells := [[cell.text for cell in row] for row in grid.rows[:rows]]:
            yield blocks.note(grid.caption) if grid.caption else None
            columns = [(column.title, column.numeric) for column in grid.columns]
            yield from blocks.table(columns, cells, len(grid.rows), self.report.language)
        elif section.printed:
            yield blocks.note(self._say("left_out.table"))

    @cached_property
    def _charts(self) -> list[Json | None]:
        return [self._chart(section) for section in self.report.sections[: blocks.MAX_TABLES]]

    def _chart(self, section: Section) -> Json | None:
        try:
            return blocks.image(self.api.upload(png_of(section.chart)), section.title) if section.chart else None
        except TieoutError as error:
            log.warning("A chart is left out. %s", error)
            return blocks.note(self._say("left_out.font" if error.code == "missing_font" else "left_out.chart"))

    def _buttons(self) -> Json | None:
        return blocks.row(
            blocks.link(self._say("open"), self.url),
            blocks.button(self._say("right"), RateAction(job_id=self.job_id, rating="right")),
            blocks.button(self._say("wrong"), RateAction(job_id=self.job_id, rating="wrong")),
        )

    def _say(self, key: str, **values: object) -> str:
        return say(key, self.report.language, **values)
