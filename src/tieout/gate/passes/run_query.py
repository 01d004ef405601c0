"""Running a query that has passed, so that not even its failure tells of an excluded row."""

import re
import time
from dataclasses import replace

from tieout.engines import QueryFailed, Rows
from tieout.engines.failures import timed_out
from tieout.errors import Refusal
from tieout.gate.context import QueryContext
from tieout.gate.masks import untagged
from tieout.project.specs import Limits

_START_OF_A_VALUE = re.compile(r"""["'`(\[{\d]""")


def run_query(context: QueryContext) -> tuple[str, Rows]:
    """The SQL for the caller to see, and its rows."""
    limits = context.limits
    if context.request.max_rows is not None:
        limits = limits.model_copy(update={"max_rows": context.request.max_rows})
    started = time.monotonic()
    try:
        return _fetch(context, limits, fenced=False)
    except QueryFailed as failure:
        if not failure.about_data or not any(subquery.filter for subquery in context.filtered_subqueries):
            raise without_values(failure, context) from None
    # A planner may try the query's own conditions on a row before the rule that excludes it. Behind a fence it cannot,
    # so the second run fails only if it would with those rows deleted.
    left = limits.timeout_s - (time.monotonic() - started)
    if left <= 0:
        raise timed_out(limits)
    try:
        return _fetch(context, limits.model_copy(update={"timeout_s": left}), fenced=True)
    except QueryFailed as failure:
        raise without_values(failure, context) from None
    except Refusal as refusal:
        raise timed_out(limits) if refusal.code == "timeout" else refusal from None


def _fetch(context: QueryContext, limits: Limits, *, fenced: bool) -> tuple[str, Rows]:
    rows = context.engine.fetch(context.sql(fenced=fenced), limits)
    if context.compared:
        rows = replace(rows, rows=[[untagged(value) for value in row] for row in rows.rows])
    return context.sql(fenced=fenced, shown=True), rows


def without_values(failure: QueryFailed, context: QueryContext) -> Refusal:
    """A rule or a mask can itself fail on a value that the caller must not see, so the message ends before it."""
    if not failure.about_data or not context.filtered_subqueries:
        return failure
    hint = "It failed on a value, which is not shown. Guard casts and divisions with CASE or NULLIF."
    return Refusal(failure.code, f"{before_any_value(failure.message)}.", hint)


def before_any_value(message: str) -> str:
    return _START_OF_A_VALUE.split(message, maxsplit=1)[0].rstrip(" :.")
