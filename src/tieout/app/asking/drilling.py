"""Drilling down from a cell of an earlier result: what is offered, and the query that a choice comes to."""

from collections.abc import Callable
from functools import partial

from pydantic import BaseModel

from tieout.analysis.drill import GRAINS, CellReference, Drill, ResultCell
from tieout.app.asking.memory import DirectQuery
from tieout.app.workspace import Workspace
from tieout.errors import Refusal
from tieout.language.messages import capitalized
from tieout.language.periods import Grain, Period
from tieout.language.scripts import Language
from tieout.report.names import DisplayNames
from tieout.semantic.query import Query
from tieout.tools import ToolCall

MAX_PERIODS = 100
"""A grain that would give more rows is not offered."""


class DrillOption(BaseModel, frozen=True):
    by: str
    title: str


class DrillOptions(BaseModel, frozen=True):
    metric: str
    """The title of the cell's metric."""
    breakdowns: tuple[DrillOption, ...]
    records: bool
    why: bool


class Drilling:
    """Only from the caller's own results. What follows is a new query, with the rights that they have now."""

    def __init__(self, workspace: Workspace, call: ToolCall) -> None:
        self._workspace, self._call = workspace, call

    def query(self, drill: Drill) -> DirectQuery:
        cell = self._cell(drill)
        return DirectQuery(query=cell.drilled(drill), waive=cell.annotated.result.waived, explain=drill.to == "why")

    def options(self, reference: CellReference, language: Language) -> DrillOptions:
        cell, analyst, call = self._cell(reference), self._workspace.analyst, self._call
        query, names = cell.query, DisplayNames(self._workspace.catalog, language)
        sizes = analyst.dimensions(query, call.caller, call.today)
        titles = {ref: names.column(ref) for ref, size in sizes.items() if size > 1}
        for grain in GRAINS:
            if _is_readable(query.period, grain) and self._works(partial(query.model_copy, update={"grain": grain})):
                titles[grain] = names.say(f"grain.{grain}")
        return DrillOptions(
            metric=capitalized(names.for_query(query).metric(query.metrics[0])),
            breakdowns=tuple(DrillOption(by=by, title=title) for by, title in titles.items()),
            records=self._works(cell.records),
            why=self._works(lambda: analyst.comparison(query)),
        )

    def _cell(self, reference: CellReference) -> ResultCell:
        caller = self._call.caller
        annotated = self._workspace.metrics.load(reference.query_id, caller)
        return ResultCell(annotated, reference, self._workspace.metrics, caller, self._call.today)

    def _works(self, build: Callable[[], Query]) -> bool:
        try:
            self._workspace.metrics.check(build(), self._call.caller, self._call.today)
        except Refusal:
            return False
        return True


def _is_readable(period: Period | None, grain: Grain) -> bool:
    if not (period and period.is_closed):
        return grain not in ("day", "week")
    return 1 < len(period.positions(grain)) <= MAX_PERIODS
