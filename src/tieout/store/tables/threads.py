"""Conversations. A thread belongs to the user and role that asked in it; the same id means nothing to anyone else."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, bindparam, case, delete, exists, func, or_, select, update
from sqlalchemy.exc import IntegrityError

from tieout.project import Caller
from tieout.store.database import Records, insertion, utc_now
from tieout.store.schema import resolutions, traces, turns, watch_runs

Rating = Literal["right", "wrong"]

CLIENT_THREAD = "mcp/"
"""Begins the id of a thread that only records a question which an MCP client answered itself."""


@dataclass(frozen=True)
class Turn:
    thread_id: str
    number: int
    trace_id: str
    question: str
    status: str
    summary: str
    """The answer's words."""
    answer: str
    """The whole answer, as JSON."""
    memory: str
    """What the next turn may build on, as JSON."""
    at: datetime = field(default_factory=utc_now)
    rating: Rating | None = None
    comment: str | None = None
    share_id: str | None = None
    is_unread: bool = False
    """Its answer arrived after a decision, and has not been looked at."""


_TURN = [turns.c[part.name] for part in fields(Turn)]
_IS_CLIENT_THREAD = turns.c.thread_id.startswith(CLIENT_THREAD)
_IS_SHARED = turns.c.share_id.is_not(None)
_IS_NOT_SCHEDULED = ~exists().where(watch_runs.c.id == turns.c.thread_id)
_DELETE_FAILED = delete(turns).filter_by(trace_id=bindparam("replaced"), status="failed")
_OF_THREAD = select(*_TURN).filter_by(user=bindparam("user"), role=bindparam("role"), thread_id=bindparam("thread_id"))
_LATEST = _OF_THREAD.order_by(turns.c.number.desc()).limit(bindparam("limit"))
_WITH_ASKERS = select(turns.c.user, turns.c.role, *_TURN)


def _with_asker(row: Sequence[Any]) -> tuple[Caller, Turn]:
    user, role, *turn = row
    return Caller(user, role or None), Turn(*turn)


@dataclass(frozen=True)
class ThreadHead:
    thread_id: str
    title: str
    at: datetime
    is_unread: bool = False
    is_shared: bool = False


class Threads(Records):
    def add(self, turn: Turn, caller: Caller) -> bool:
        """False if another turn has taken its place in the thread. A retried question replaces its failed turn."""
        row = vars(turn) | _asker(caller)
        try:
            self._prepared((_DELETE_FAILED, {"replaced": turn.trace_id}), (insertion(turns), row))
        except IntegrityError:
            return False
        return True

    def amend(self, trace_id: str, caller: Caller, **values: str | datetime | bool | None) -> None:
        self._write(update(turns).where(*_theirs(caller), turns.c.trace_id == trace_id).values(values))

    def mark_read(self, thread_id: str, caller: Caller) -> None:
        self._write(
            update(turns)
            .where(*_theirs(caller), turns.c.thread_id == thread_id, turns.c.is_unread)
            .values(is_unread=False)
        )

    def count_unread(self, caller: Caller) -> int:
        unread = select(func.count(turns.c.thread_id.distinct())).where(
            *_theirs(caller), turns.c.is_unread, _IS_NOT_SCHEDULED
        )
        return int(self._read(unread).scalar_one())

    def unshare_all(self, user: str) -> int:
        return self._write(update(turns).where(turns.c.user == user, _IS_SHARED).values(share_id=None))

    def has_any(self, user: str) -> bool:
        return bool(self._read(select(exists().where(turns.c.user == user))).scalar())

    def get(self, trace_id: str, caller: Caller) -> Turn | None:
        return next(iter(self._latest(1, *_theirs(caller), turns.c.trace_id == trace_id)), None)

    def shared(self, share_id: str) -> tuple[Caller, Turn] | None:
        return next(map(_with_asker, self._read(_WITH_ASKERS.where(turns.c.share_id == share_id))), None)

    def last(self, thread_id: str, caller: Caller) -> Turn | None:
        return next(iter(self.latest(thread_id, caller, 1)), None)

    def latest(self, thread_id: str, caller: Caller, limit: int) -> list[Turn]:
        given = _asker(caller) | {"thread_id": thread_id, "limit": limit}
        return [Turn(*row) for row in self._prepared((_LATEST, given))]

    def search(self, words: str, caller: Caller, limit: int) -> list[Turn]:
        """The caller's reports, latest first, with every word in the question or the answer."""
        matches = [
            or_(turns.c.question.icontains(word, autoescape=True), turns.c.summary.icontains(word, autoescape=True))
            for word in words.split()
        ]
        return self._latest(limit, *_theirs(caller), turns.c.status == "done", ~_IS_CLIENT_THREAD, *matches)

    def heads(self, caller: Caller, limit: int) -> list[ThreadHead]:
        """The caller's threads, the last used first, each under its first question. A schedule's are in the inbox."""
        ends = (
            select(
                func.min(turns.c.id).label("first"),
                func.max(turns.c.at).label("at"),
                (func.count().filter(turns.c.is_unread) > 0).label("is_unread"),
                (func.count(turns.c.share_id) > 0).label("is_shared"),
            )
            .where(*_theirs(caller), _IS_NOT_SCHEDULED, ~_IS_CLIENT_THREAD)
            .group_by(turns.c.thread_id)
            .subquery()
        )
        query = select(turns.c.thread_id, turns.c.question, ends.c.at, ends.c.is_unread, ends.c.is_shared)
        query = query.join(ends, turns.c.id == ends.c.first)
        return [ThreadHead(*row) for row in self._read(query.order_by(ends.c.at.desc()).limit(limit))]

    def _latest(self, limit: int, *conditions: ColumnElement[bool]) -> list[Turn]:
        query = select(*_TURN).where(*conditions).order_by(turns.c.id.desc()).limit(limit)
        return [Turn(*row) for row in self._read(query)]


def _asker(caller: Caller) -> dict[str, object]:
    return {"user": caller.user, "role": caller.role or ""}


def _theirs(caller: Caller) -> tuple[ColumnElement[bool], ...]:
    return tuple(turns.c[name] == value for name, value in _asker(caller).items())


def _in_review(*, resolved: bool) -> tuple[ColumnElement[bool], ...]:
    """Those that were declined or marked wrong, for as long as they have a trace."""
    is_resolved = exists().where(resolutions.c.trace_id == turns.c.trace_id)
    return (
        or_(turns.c.rating == "wrong", turns.c.status.in_(("declined", "needs_model"))),
        exists().where(traces.c.trace_id == turns.c.trace_id),
        is_resolved if resolved else ~is_resolved,
    )


class QuestionLog(Records):
    """Every user's turns at once. Only a use case for admins may read this."""

    def all_turns(self) -> Iterator[tuple[Caller, Turn]]:
        """Each with its asker, thread by thread and in order. A schedule's count only if they were marked wrong."""
        asked = _WITH_ASKERS.where(_IS_NOT_SCHEDULED | (turns.c.rating == "wrong"))
        query = asked.order_by(turns.c.user, turns.c.role, turns.c.thread_id, turns.c.number)
        return map(_with_asker, self._stream(query))

    def latest(self, limit: int) -> list[tuple[Caller, Turn]]:
        return list(map(_with_asker, self._read(_WITH_ASKERS.order_by(turns.c.id.desc()).limit(limit))))

    def by_trace(self, trace_ids: Collection[str]) -> list[tuple[Caller, Turn]]:
        query = _WITH_ASKERS.where(turns.c.trace_id.in_(trace_ids)).order_by(turns.c.id)
        return list(map(_with_asker, self._read(query)))

    def to_review(self, limit: int, *, resolved: bool = False) -> list[tuple[Caller, Turn]]:
        """Latest first. Past the limit, those marked wrong are the last to be left out."""
        query = _WITH_ASKERS.where(*_in_review(resolved=resolved))
        query = query.order_by(case((turns.c.rating == "wrong", 0), else_=1), turns.c.id.desc()).limit(limit)
        return sorted(map(_with_asker, self._read(query)), key=lambda entry: entry[1].at, reverse=True)

    def count_complaints(self) -> int:
        query = select(func.count()).where(turns.c.rating == "wrong", *_in_review(resolved=False))
        return int(self._read(query).scalar_one())

    def resolve(self, trace_ids: Collection[str], user: str) -> None:
        for trace_id in self._read(select(turns.c.trace_id).where(turns.c.trace_id.in_(trace_ids))).scalars().all():
            self._upsert(resolutions, trace_id=trace_id, user=user)

    def reopen(self, trace_ids: Collection[str]) -> None:
        self._write(delete(resolutions).where(resolutions.c.trace_id.in_(trace_ids)))

    def askers(self, since: datetime) -> Iterator[tuple[str, datetime]]:
        """Who asked each question, and when."""
        return self._stream(select(turns.c.user, turns.c.at).where(turns.c.at >= since))
