"""Removing old rows. Only the tables that are named here ever lose any."""

import logging
import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from sqlalchemy import Column, delete, exists, select

from tieout.store import Store
from tieout.store.database import Records, utc_now
from tieout.store.schema import job_events, jobs, queries, traces, turns, watch_runs
from tieout.store.tables.feishu import Cards

T = TypeVar("T")

BATCH = 500
"""Rows in one transaction, so that a question never waits long to write."""
QUERY_ID = re.compile(r"q_[0-9a-f]{16}")

log = logging.getLogger(__name__)


def prune(store: Store, retention_days: float) -> dict[str, int]:
    """Jobs go first, since one that is left keeps its results and its trace."""
    before, old = utc_now() - timedelta(retention_days), OldRecords(store.database)
    finished = old.finished_jobs(before)
    for job_id in finished:
        store.checkpoints.delete_thread(job_id)
    old.remove(old.silent_runs(before), watch_runs.c.id)
    Cards(store.database).remove_old(before)
    removed = {
        "jobs": old.remove(finished, job_events.c.job_id, jobs.c.id),
        "results": old.remove(old.results(before), queries.c.id),
        "traces": old.remove(old.traces(before), traces.c.id),
    }
    log.info("retention", extra={"fields": removed})
    return removed


class OldRecords(Records):
    def finished_jobs(self, before: datetime) -> list[str]:
        moved_since = exists().where(job_events.c.job_id == jobs.c.id, job_events.c.at >= before)
        has_ended = jobs.c.status.in_(("done", "failed", "cancelled"))
        return list(self._read(select(jobs.c.id).where(has_ended, ~moved_since)).scalars())

    def silent_runs(self, before: datetime) -> list[str]:
        """An alert's checks that found nothing to tell."""
        silent = watch_runs.c.notice.is_(None), watch_runs.c.due.is_(None)
        return list(self._read(select(watch_runs.c.id).where(watch_runs.c.at < before, *silent)).scalars())

    def traces(self, before: datetime) -> list[int]:
        old = select(traces.c.id).where(traces.c.at < before, ~exists().where(jobs.c.id == traces.c.trace_id))
        return list(self._read(old).scalars())

    def results(self, before: datetime) -> list[str]:
        """Except those that a report cites, and those of a job that may still continue."""
        old = select(queries.c.id).where(queries.c.at < before, ~exists().where(jobs.c.id == queries.c.trace_id))
        unused = set(self._read(old).scalars())
        for (answer,) in self._stream(select(turns.c.answer)) if unused else ():
            unused.difference_update(QUERY_ID.findall(answer))
        return list(unused)

    def remove(self, ids: Sequence[object], *keys: Column[Any]) -> int:
        for batch in batches(ids):
            with self._database.begin() as connection:
                for key in keys:
                    connection.execute(delete(key.table).where(key.in_(batch)))
        return len(ids)


def batches(items: Sequence[T]) -> Iterator[list[T]]:
    return (list(items[start : start + BATCH]) for start in range(0, len(items), BATCH))
