"""Schedules and alerts, their runs, and each run's deliveries. A row whose `due` is set has work left to do."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, delete, exists, func, insert, select, update

from tieout.project import Caller
from tieout.store.database import Records
from tieout.store.schema import deliveries, watch_runs, watches

RunStatus = Literal["running", "waiting", "sent", "unchanged", "failed"]
DeliveryStatus = Literal["pending", "delivered", "failed"]
Channel = Literal["destination", "feishu"]


@dataclass(frozen=True)
class WatchRecord:
    id: str
    at: datetime
    user: str
    definition: str
    """As JSON."""
    due: datetime | None
    stopped: str | None = None
    """Why it no longer runs."""
    firing: list[str] = field(default_factory=list)
    """The groups that met an alert's condition at its last run."""


@dataclass(frozen=True)
class RunRecord:
    watch_id: str
    at: datetime
    user: str
    role: str | None
    due: datetime | None
    id: str = field(default_factory=lambda: f"r_{secrets.token_hex(8)}")
    """Also the id of the thread that holds its reports."""
    status: RunStatus = "running"
    trace_id: str | None = None
    notice: str | None = None
    """What its owner is told, as JSON."""
    unread: bool = False


@dataclass(frozen=True)
class DeliveryRecord:
    run_id: str
    channel: Channel
    destination: str
    due: datetime | None
    status: DeliveryStatus = "pending"
    tries: int = 0


class WatchRecords(Records):
    def add(self, watch: WatchRecord) -> None:
        """A repeat, as when a job is run again after a crash, adds nothing."""
        self._add(watches, **vars(watch))

    def get(self, watch_id: str) -> WatchRecord | None:
        return next(iter(self._find(watches.c.id == watch_id)), None)

    def of(self, user: str | None) -> list[WatchRecord]:
        """With None, everyone's."""
        return self._find() if user is None else self._find(watches.c.user == user)

    def due(self, now: datetime) -> list[WatchRecord]:
        return self._find(watches.c.due <= now)

    def set_due(self, watch_id: str, due: datetime | None, stopped: str | None = None) -> None:
        self._write(update(watches).filter_by(id=watch_id).values(due=due, stopped=stopped))

    def remove(self, watch_id: str) -> None:
        """What it has sent stays in the inbox, and what it has not sent yet is dropped."""
        its_runs = watch_runs.c.watch_id == watch_id
        unsent = deliveries.c.run_id.in_(select(watch_runs.c.id).where(its_runs)), deliveries.c.due.is_not(None)
        with self._database.begin() as connection:
            connection.execute(delete(deliveries).where(*unsent))
            connection.execute(delete(watch_runs).where(its_runs, watch_runs.c.notice.is_(None)))
            connection.execute(delete(watches).filter_by(id=watch_id))

    def _find(self, *conditions: ColumnElement[bool]) -> list[WatchRecord]:
        query = select(watches).where(*conditions).order_by(watches.c.at, watches.c.id)
        return [WatchRecord(**row) for row in self._read(query).mappings()]


class RunRecords(Records):
    def add(self, run: RunRecord) -> None:
        self._add(watch_runs, **vars(run))

    def start(self, watch: WatchRecord, run: RunRecord, next_due: datetime) -> None:
        """Of all who find the watch due, only the first moves it on. No run starts before the last has ended."""
        moved_on = update(watches).filter_by(id=watch.id, due=watch.due).values(due=next_due)
        is_running = select(exists().where(watch_runs.c.watch_id == watch.id, watch_runs.c.due.is_not(None)))
        with self._database.begin() as connection:
            if connection.execute(moved_on).rowcount and not connection.scalar(is_running):
                connection.execute(insert(watch_runs), vars(run))

    def postpone(self, run_id: str, due: datetime) -> None:
        self._write(update(watch_runs).where(*_unfinished(run_id)).values(status="waiting", due=due))

    def finish(self, run: RunRecord, sent: Sequence[DeliveryRecord], firing: Collection[str] | None) -> None:
        """In one transaction, so that an alert's new state is never stored without the messages that announce it."""
        ended = update(watch_runs).where(*_unfinished(run.id)).values(vars(run) | {"due": None})
        with self._database.begin() as connection:
            if not connection.execute(ended).rowcount:
                return
            for delivery in sent:
                connection.execute(insert(deliveries), vars(delivery))
            if firing is not None:
                connection.execute(update(watches).filter_by(id=run.watch_id).values(firing=sorted(firing)))

    def get(self, run_id: str) -> RunRecord | None:
        return next(iter(self._latest(1, watch_runs.c.id == run_id)), None)

    def due(self, now: datetime) -> list[RunRecord]:
        return self._latest(None, watch_runs.c.due <= now)

    def of_watch(self, watch_id: str, limit: int) -> list[RunRecord]:
        return self._latest(limit, watch_runs.c.watch_id == watch_id)

    def inbox(self, owner: Caller, limit: int) -> list[RunRecord]:
        return self._latest(limit, *_theirs(owner), watch_runs.c.notice.is_not(None))

    def count_unread(self, owner: Caller) -> int:
        return self._read(select(func.count()).where(*_theirs(owner), watch_runs.c.unread)).scalar() or 0

    def mark_read(self, owner: Caller, run_ids: Collection[str]) -> None:
        self._write(update(watch_runs).where(*_theirs(owner), watch_runs.c.id.in_(run_ids)).values(unread=False))

    def _latest(self, limit: int | None, *conditions: ColumnElement[bool]) -> list[RunRecord]:
        query = select(watch_runs).where(*conditions).order_by(watch_runs.c.at.desc()).limit(limit)
        return [RunRecord(**row) for row in self._read(query).mappings()]


class DeliveryRecords(Records):
    def due(self, channel: Channel, now: datetime) -> list[DeliveryRecord]:
        return self._find(deliveries.c.channel == channel, deliveries.c.due <= now)

    def of_runs(self, run_ids: Collection[str]) -> list[DeliveryRecord]:
        return self._find(deliveries.c.run_id.in_(run_ids))

    def save(self, delivery: DeliveryRecord) -> None:
        """One that has failed for good brings its run back to the owner's attention."""
        key = {"run_id": delivery.run_id, "channel": delivery.channel, "destination": delivery.destination}
        with self._database.begin() as connection:
            connection.execute(update(deliveries).filter_by(**key).values(vars(delivery)))
            if delivery.status == "failed":
                connection.execute(update(watch_runs).filter_by(id=delivery.run_id).values(unread=True))

    def _find(self, *conditions: ColumnElement[bool]) -> list[DeliveryRecord]:
        query = select(deliveries).where(*conditions).order_by(deliveries.c.destination)
        return [DeliveryRecord(**row) for row in self._read(query).mappings()]


def _unfinished(run_id: str) -> tuple[ColumnElement[bool], ...]:
    return watch_runs.c.id == run_id, watch_runs.c.due.is_not(None)


def _theirs(owner: Caller) -> tuple[ColumnElement[bool], ...]:
    return watch_runs.c.user == owner.user, watch_runs.c.role == owner.role
