"""Times that are kept as text. Periods compare them letter by letter, which is right for ISO 8601 alone."""

import re
from datetime import datetime, tzinfo

from sqlglot import exp

from tieout.catalog import Column
from tieout.errors import Refusal
from tieout.gate import Gate, Request
from tieout.metrics.binding import quoted
from tieout.metrics.clock import Clock
from tieout.metrics.library import Library
from tieout.metrics.plan import Plan
from tieout.project import Caller

SAMPLE_ROWS = 1000
ANY_BOUND = datetime(1971, 1, 1)
"""For a table that can only be read from a start time."""

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class TextTimes:
    """Samples each such column once for each role, before a period is first applied to it."""

    def __init__(self, library: Library, gate: Gate) -> None:
        self._library, self._gate = library, gate
        self._sound: set[tuple[Column, str | None]] = set()

    def check(self, plan: Plan, caller: Caller) -> None:
        if not (plan.query.period or plan.query.grain):
            return
        engine = self._library.engine
        times = {aggregate.source.time for metric in plan.metrics.values() for aggregate in metric.aggregates.values()}
        for column in filter(None, times):
            is_text = column.kind == "text" or engine.stores_as_text("datetime")
            if is_text and (column, caller.role) not in self._sound:
                zone = Clock(self._library.catalog.project, engine).stored_zone(column)
                for value in self._sample(column, caller):
                    _check_value(str(value), column, zone)
                self._sound.add((column, caller.role))

    def _sample(self, column: Column, caller: Caller) -> list[object]:
        table, engine = self._library.catalog.tables[column.table], self._library.engine
        select = exp.select(exp.cast(quoted(column.name), exp.DType.TEXT)).from_(table.node())
        select.where(quoted(column.name).is_(exp.null()).not_(), copy=False)
        if table.spec.require_time_range and table.time:
            select.where(quoted(table.time.name) >= engine.time_bound(ANY_BOUND, table.time.kind), copy=False)
        sql = engine.syntax.render(select.limit(SAMPLE_ROWS))
        try:
            result = self._gate.run(Request(sql, caller, "see how times are written", keep_rows=False))
        except Refusal:  # such as a read that needs approval, which is asked for the question alone
            return []
        return [] if result.masked else [value for (value,) in result.rows]


def _check_value(text: str, column: Column, zone: tzinfo) -> None:
    """Text with no digit, such as "n/a", falls in no period. A time is read as written, whatever its offset."""
    if not _ISO_DAY.match(text) and any(map(str.isdigit, text)):
        raise Refusal(
            "unreadable_time",
            f"{column.ref} holds times that do not begin as 2025-01-31 does, so no period can be applied to it.",
            "Give the table another `time` in tieout.yaml, or use a view that converts this one.",
        )
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return
    if moment.tzinfo and column.kind != "date" and moment.utcoffset() != moment.astimezone(zone).utcoffset():
        raise Refusal(
            "unreadable_time",
            f"{column.ref} holds times in {moment.tzname()}, and is taken to be in {zone}.",
            "Give the column its `stored_timezone` in tieout.yaml, or use a view that converts it to one zone.",
        )
