"""Removing old rows. Only the tables that are named here ever lose any."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Column, Engine, Select, delete, exists, select

from tieout.store.tables.jobs import job_events, jobs
from tieout.store.tables.queries import queries
from tieout.store.tables.threads import turns
from tieout.store.tables.traces import traces

T = TypeVar("T")

BATCH = 500
"""Rows in one transaction, so that a question never waits long to write."""
QUERY_ID = re.compile(r"q_[0-9a-f]{16}")


class Expiry:
    def __init__(self, database: Engine, before: datetime) -> None:
        self._database, self._before = database, before

    def finished_jobs(self) -> list[str]:
        moved_since = exists().where(job_events.c.job_id == jobs.c.id, job_events.c.at >= self._before)
        has_ended = jobs.c.status.in_(("done", "failed", "cancelled"))
        return list(self._values(select(jobs.c.id).where(has_ended, ~moved_since)))

    def remove_jobs(self, ids: Sequence[str]) -> int:
        return self._remove(ids, job_events.c.job_id, jobs.c.id)

    def remove_traces(self) -> int:
        old = select(traces.c.id).where(traces.c.at < self._before, ~exists().where(jobs.c.id == traces.c.trace_id))
        return self._remove(list(self._values(old)), traces.c.id)

    def remove_results(self) -> int:
        """But for those that a report cites, and those of a job that may yet go on."""
        old = select(queries.c.id).where(queries.c.at < self._before, ~exists().where(jobs.c.id == queries.c.trace_id))
        unwanted = set(self._values(old))
        for answer in self._values(select(turns.c.answer)) if unwanted else ():
            unwanted.difference_update(QUERY_ID.findall(answer))
        return self._remove(list(unwanted), queries.c.id)

    def _values(self, query: Select[Any]) -> Iterator[Any]:
        with self._database.connect() as connection:
            yield from connection.execution_options(yield_per=BATCH).scalars(query)

    def _remove(self, ids: Sequence[object], *keys: Column[Any]) -> int:
        for batch in batches(ids):
            with self._database.begin() as connection:
                for key in keys:
                    connection.execute(delete(key.table).where(key.in_(batch)))
        return len(ids)


def batches(items: Sequence[T]) -> Iterator[list[T]]:
    return (list(items[start : start + BATCH]) for start in range(0, len(items), BATCH))
