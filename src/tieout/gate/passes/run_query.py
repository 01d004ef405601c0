"""Running a query that has passed, so that not even its failure tells of an excluded row."""

import re
import time
from dataclasses import dataclass, replace
from typing import Any

from tieout.engines import QueryFailed, Rows
from tieout.engines.failures import timed_out
from tieout.errors import Refusal
from tieout.gate.context import QueryContext
from tieout.gate.masks import untagged
from tieout.gate.streaming import RowSpool, export_too_large
from tieout.project.specs import Limits

_START_OF_A_VALUE = re.compile(r"""["'`(\[{\d]""")


def run_query(context: QueryContext, spool: RowSpool | None = None) -> tuple[str, Rows]:
    """The SQL for the caller to see, and its rows. With a spool, all the rows go there instead."""
    limits = context.limits
    if spool is not None:
        limits = limits.model_copy(update={"max_rows": limits.max_export_rows, "timeout_s": limits.export_timeout_s})
    elif context.request.max_rows is not None:
        limits = limits.model_copy(update={"max_rows": context.request.max_rows})
    started = time.monotonic()
    try:
        return _fetch(context, limits, spool, fenced=False)
    except QueryFailed as failure:
        if not failure.about_data or not any(subquery.filter for subquery in context.filtered_subqueries):
            raise without_values(failure, context) from None
    # A planner may try the query's own conditions on a row before the rule that excludes it. Behind a fence it cannot,
    # so the second run fails only if it would with those rows deleted.
    left = limits.timeout_s - (time.monotonic() - started)
    if left <= 0:
        raise timed_out(limits)
    try:
        return _fetch(context, limits.model_copy(update={"timeout_s": left}), spool, fenced=True)
    except QueryFailed as failure:
        raise without_values(failure, context) from None
    except Refusal as refusal:
        raise timed_out(limits) if refusal.code == "timeout" else refusal from None


def _fetch(context: QueryContext, limits: Limits, spool: RowSpool | None, *, fenced: bool) -> tuple[str, Rows]:
    rows = context.engine.fetch(context.sql(fenced=fenced), limits, spool and _CallerSink(context, spool))
    if spool and rows.truncated:
        raise export_too_large(f"{limits.max_rows:,} rows")
    return context.sql(fenced=fenced, shown=True), replace(rows, rows=_for_caller(rows.rows, context))


def _for_caller(rows: list[list[Any]], context: QueryContext) -> list[list[Any]]:
    """Every row passes here on its way out, whether it is stored or streamed."""
    return [[untagged(value) for value in row] for row in rows] if context.compared else rows


@dataclass(frozen=True)
class _CallerSink:
    context: QueryContext
    spool: RowSpool

    def extend(self, rows: list[list[Any]]) -> None:
        self.spool.extend(_for_caller(rows, self.context))

    def clear(self) -> None:
        self.spool.clear()


def without_values(failure: QueryFailed, context: QueryContext) -> Refusal:
    """A rule or a mask can itself fail on a value that the caller must not see, so the message ends before it."""
    if not failure.about_data or not context.filtered_subqueries:
        return failure
    hint = "It failed on a value, which is not shown. Guard casts and divisions with CASE or NULLIF."
    return Refusal(failure.code, f"{before_any_value(failure.message)}.", hint)


def before_any_value(message: str) -> str:
    return _START_OF_A_VALUE.split(message, maxsplit=1)[0].rstrip(" :.")
