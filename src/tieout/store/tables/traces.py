"""Stored traces. A row is one stretch of work, so a job that was retried has several."""

import json
from dataclasses import dataclass

from sqlalchemy import Column, ColumnElement, DateTime, Engine, Integer, String, Table, Text, insert, or_, select

from tieout.project import Caller
from tieout.store.database import metadata, utc_now
from tieout.tracing import Step, Trace
from tieout.tracing.privacy import Sight

traces = Table(
    "traces",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("trace_id", String(32), nullable=False, index=True),
    Column("client_id", String(64), index=True),
    Column("at", DateTime, nullable=False, index=True),
    Column("user", Text, nullable=False),
    Column("role", Text),
    Column("thread_id", String(64)),
    Column("sight", Text, nullable=False),
    Column("steps", Text, nullable=False),
)


@dataclass(frozen=True)
class StoredTrace:
    trace: Trace
    sight: Sight


class TraceRecords:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def add(self, trace: Trace, sight: Sight) -> None:
        row = {
            "trace_id": trace.id,
            "client_id": trace.client_id,
            "at": utc_now(),
            "user": trace.caller.user,
            "role": trace.caller.role,
            "thread_id": trace.thread_id,
            "sight": sight.model_dump_json(),
            "steps": json.dumps([vars(step) for step in trace.steps], ensure_ascii=False, default=str),
        }
        with self._database.begin() as connection:
            connection.execute(insert(traces), row)

    def find(self, name: str, owner: Caller | None, limit: int) -> list[StoredTrace]:
        """The trace with that id, and the calls that a client tied together by it. Anyone's, if no owner is given."""
        tied = select(traces.c.trace_id).where(traces.c.client_id == name)
        query = select(traces).where(or_(traces.c.trace_id == name, traces.c.trace_id.in_(tied)))
        if owner:
            query = query.where(_theirs(owner))
        with self._database.connect() as connection:
            rows = connection.execute(query.order_by(traces.c.id.desc()).limit(limit)).all()
        found = []
        for row in reversed(rows):
            steps = [Step(**step) for step in json.loads(row.steps)]
            trace = Trace(row.trace_id, Caller(row.user, row.role), row.thread_id, row.client_id, steps=steps)
            found.append(StoredTrace(trace, Sight.model_validate_json(row.sight)))
        return found

    def latest_id(self, user: str) -> str | None:
        with self._database.connect() as connection:
            query = select(traces.c.trace_id).where(traces.c.user == user).order_by(traces.c.id.desc()).limit(1)
            return connection.scalars(query).first()

    def sights(self, trace_id: str) -> list[Sight]:
        with self._database.connect() as connection:
            found = connection.scalars(select(traces.c.sight).where(traces.c.trace_id == trace_id))
            return [Sight.model_validate_json(sight) for sight in found]

    def owner(self, name: str) -> Caller | None:
        """Whoever first used the id: as a trace's own, or else to tie calls together."""
        with self._database.connect() as connection:
            for column in (traces.c.trace_id, traces.c.client_id):
                query = select(traces.c.user, traces.c.role).where(column == name).order_by(traces.c.id).limit(1)
                if row := connection.execute(query).first():
                    return Caller(*row)
        return None


def _theirs(caller: Caller) -> ColumnElement[bool]:
    return (traces.c.user == caller.user) & (traces.c.role == caller.role)
