"""Every user's turns at once. Only an admin's use case may read this."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Engine, or_, select

from tieout.project import Caller
from tieout.store.tables.threads import WITH_ASKERS, Turn, turns, with_asker
from tieout.store.tables.traces import traces


def all_turns(database: Engine) -> Iterator[tuple[Caller, Turn]]:
    """Each with its asker, thread by thread and in order."""
    query = WITH_ASKERS.order_by(turns.c.user, turns.c.role, turns.c.thread_id, turns.c.number)
    with database.connect() as connection:
        yield from map(with_asker, connection.execution_options(yield_per=100).execute(query))


def turns_amiss(database: Engine, limit: int) -> list[tuple[Caller, Turn]]:
    """Those that were declined or marked wrong, latest first, for as long as they have a trace."""
    amiss = or_(turns.c.rating == "wrong", turns.c.status.in_(("declined", "needs_model")))
    traced = turns.c.trace_id.in_(select(traces.c.trace_id))
    query = WITH_ASKERS.where(amiss, traced).order_by(turns.c.id.desc()).limit(limit)
    with database.connect() as connection:
        return list(map(with_asker, connection.execute(query)))


def askers(database: Engine, since: datetime) -> Iterator[tuple[str, datetime]]:
    """Who asked each question, and when."""
    with database.connect() as connection:
        query = select(turns.c.user, turns.c.at).where(turns.c.at >= since)
        yield from connection.execution_options(yield_per=1000).execute(query)
