"""Applying a board's period and filters to a tile's query. What the tile cannot take is left out, and named."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tieout.app.boards.messages import say
from tieout.app.messages import say_unavailable
from tieout.app.workspace import Workspace
from tieout.errors import Refusal
from tieout.language.periods import Period
from tieout.report.names import DisplayNames
from tieout.semantic.query import Filter, ListQuery, MetricQuery, Query, RowQuery
from tieout.tools import ToolCall

Adjustable = MetricQuery | ListQuery


@dataclass(frozen=True)
class BoardControls:
    workspace: Workspace
    call: ToolCall
    names: DisplayNames
    period: Period | None
    """None leaves each tile its own. With no start and no end, it is all time."""
    filters: tuple[Filter, ...]

    def applied(self, query: Query) -> tuple[Query, list[str]]:
        """The query with each control that it can take, and a warning for each of the others."""
        if isinstance(query, RowQuery):
            return query, self.all_ignored("record")
        warnings = []
        for change, warn in self._controls():
            try:
                changed = change(query)
                self.workspace.metrics.check(changed, self.call.caller, self.call.today)
                query = changed
            except Refusal as refusal:
                warnings.append(warn(reason=self._reason(refusal)))
        return query, warnings

    def all_ignored(self, reason: str) -> list[str]:
        return [warn(reason=say(f"reason.{reason}", self.names.language)) for _, warn in self._controls()]

    def in_words(self) -> tuple[str | None, list[str]]:
        """The period, and each filter."""
        return self.names.period(self.period) if self.period else None, list(map(self.names.filter, self.filters))

    def _controls(self) -> list[tuple[Callable[[Adjustable], Adjustable], Callable[..., str]]]:
        """How each changes a query, and how to say that it has not."""
        language = self.names.language
        period = (
            [(partial(with_period, period=self.period), partial(say, "ignored.period", language))]
            if self.period
            else []
        )
        filters = [
            (
                partial(_with_filter, added=each),
                partial(say, "ignored.filter", language, column=self.names.column(each.column)),
            )
            for each in self.filters
        ]
        return [*period, *filters]

    def _reason(self, refusal: Refusal) -> str:
        key = {"own_comparison": "comparison", "unknown_column": "gone"}.get(refusal.code)
        return say(f"reason.{key}", self.names.language) if key else say_unavailable(refusal, self.names.language)


def with_period(query: Adjustable, period: Period) -> Adjustable:
    """A comparison moves with the period."""
    changes: dict[str, object] = {"period": period if period.start or period.end else None}
    if isinstance(query, MetricQuery) and isinstance(query.compare, Period):
        changes["compare"] = _kind_of_comparison(query.period, query.compare)
    return query.model_copy(update=changes)


def _kind_of_comparison(period: Period | None, compared: Period) -> str:
    if period and period.is_closed:
        for kind, earlier in (("previous", period.preceding()), ("year_ago", period.shifted("year", -1))):
            if earlier == compared:
                return kind
    raise Refusal("own_comparison", "The tile compares two periods of its own.", "Give it `compare: previous`.")


def _with_filter(query: Adjustable, added: Filter) -> Adjustable:
    return query.model_copy(update={"filters": tuple(dict.fromkeys((*query.filters, added)))})
