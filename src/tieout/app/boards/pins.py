"""From an answer to tiles: one for each of its queries."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass

from tieout.app.asking.memory import ThreadMemory
from tieout.app.asking.reuse import has_frozen_dates, own_report
from tieout.app.boards.model import MAX_TITLE
from tieout.app.workspace import Workspace
from tieout.errors import Refusal
from tieout.project import Caller
from tieout.project.boards import TileSpec
from tieout.report.model import Report, Section
from tieout.report.names import clipped, one_line
from tieout.semantic import Query
from tieout.store import Result, Store

MAY_BE_A_DATE = re.compile(r"\d{4}")


@dataclass(frozen=True)
class Pins:
    workspace: Workspace
    store: Store
    caller: Caller
    has_model: bool

    def tiles(self, trace_id: str) -> list[TileSpec]:
        """For one of the caller's own answers."""
        report, memory = own_report(self.store, trace_id, self.caller)
        if memory.query and (memory.explained or memory.waive):  # its other sections follow from the one query
            return [self._of_query(memory.query, report, memory.waive, explain=memory.explained)]
        return [self._of_section(section, report, memory) for section in report.sections]

    def _of_section(self, section: Section, report: Report, memory: ThreadMemory) -> TileSpec:
        stored = self.workspace.metrics.load(section.query_id, self.caller)
        result, is_alone = stored.result, len(report.sections) == 1
        if query := (memory.query if is_alone else None) or stored.metadata.query:
            return self._of_query(query, report, result.waived)
        sql, title = self._sql_of(result, memory), report.question if is_alone else section.title
        return TileSpec(
            sql=sql,
            title=clipped(one_line(title), MAX_TITLE),
            waive=result.waived,
            accept=result.accepted,
            frozen=bool(MAY_BE_A_DATE.search(sql)),
        )

    def _of_query(self, query: Query, report: Report, waive: tuple[str, ...], *, explain: bool = False) -> TileSpec:
        """It gets no title from the question, whose period the board may replace."""
        return TileSpec(
            query=query.model_dump(mode="json", exclude_defaults=True),
            waive=waive,
            explain=explain,
            wide=explain,
            frozen=self.has_model and has_frozen_dates(query, report.question, self.workspace, self.caller),
        )

    def _sql_of(self, result: Result, memory: ThreadMemory) -> str:
        """The planner's own SQL if it can be found, since its MEASURE(name) follows the metric when that changes."""
        with suppress(json.JSONDecodeError):  # a long plan is kept only in part
            for sql in filter(None, (step.get("sql") for step in json.loads(memory.history[-1].plan).get("steps", ()))):
                with suppress(Refusal):
                    if self.workspace.metrics.check_sql(sql, self.caller).sql == result.sql:
                        return str(sql)
        return self.store.queries.as_asked(result.query_id)[0]
