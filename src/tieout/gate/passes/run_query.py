"""Running a query that has passed, so that not even its failure tells of an excluded row."""

import re
import time
from dataclasses import replace

from tieout.engines import QueryFailed, Rows
from tieout.engines.failures import timed_out
from tieout.errors import Refusal
from tieout.gate.draft import Draft
from tieout.gate.masks import untagged
from tieout.project.specs import Limits

_START_OF_A_VALUE = re.compile(r"""["'`(\[{\d]""")


def run_query(draft: Draft) -> tuple[str, Rows]:
    """The SQL for the caller to see, and its rows."""
    limits = draft.limits
    if draft.request.max_rows is not None:
        limits = limits.model_copy(update={"max_rows": draft.request.max_rows})
    started = time.monotonic()
    try:
        return _fetch(draft, limits, fenced=False)
    except QueryFailed as failure:
        if not failure.about_data or not any(stand_in.filter for stand_in in draft.stand_ins):
            raise without_values(failure, draft) from None
    # A planner may try the query's own conditions on a row before the rule that excludes it. Behind a fence it cannot,
    # so the second run fails only if it would with those rows deleted.
    left = limits.timeout_s - (time.monotonic() - started)
    if left <= 0:
        raise timed_out(limits)
    try:
        return _fetch(draft, limits.model_copy(update={"timeout_s": left}), fenced=True)
    except QueryFailed as failure:
        raise without_values(failure, draft) from None
    except Refusal as refusal:
        raise timed_out(limits) if refusal.code == "timeout" else refusal from None


def _fetch(draft: Draft, limits: Limits, *, fenced: bool) -> tuple[str, Rows]:
    rows = draft.engine.fetch(draft.sql(fenced=fenced), limits)
    if draft.compared:
        rows = replace(rows, rows=[[untagged(value) for value in row] for row in rows.rows])
    return draft.sql(fenced=fenced, shown=True), rows


def without_values(failure: QueryFailed, draft: Draft) -> Refusal:
    """A rule or a mask can itself fail on a value that the caller must not see, so the message ends before it."""
    if not failure.about_data or not draft.stand_ins:
        return failure
    hint = "It failed on a value, which is not shown. Guard casts and divisions with CASE or NULLIF."
    return Refusal(failure.code, f"{before_any_value(failure.message)}.", hint)


def before_any_value(message: str) -> str:
    return _START_OF_A_VALUE.split(message, maxsplit=1)[0].rstrip(" :.")
