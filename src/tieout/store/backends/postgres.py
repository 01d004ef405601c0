"""The state in PostgreSQL, which any number of servers and workers share."""

import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psycopg
from sqlalchemy import URL, Connection, Engine, ExceptionContext, create_engine, event, func, select

from tieout.errors import Unavailable
from tieout.store.backends.base import StateBackend

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

CONNECT_S = 5
SCHEMA_LOCK = int.from_bytes(b"tieout")


class PostgresBackend(StateBackend):
    def __init__(self, url: URL, folder: Path) -> None:
        self._url = url.set(drivername="postgresql", query={"connect_timeout": str(CONNECT_S), **url.query})
        self.folder, self.name = folder, f"the PostgreSQL database {url.database}"

    def engine(self) -> Engine:
        url = self._url.set(drivername="postgresql+psycopg")
        engine = create_engine(url, pool_size=5, max_overflow=5, pool_pre_ping=True, hide_parameters=True)
        event.listen(engine, "handle_error", _on_error)
        return engine

    @contextmanager
    def migrating(self, connection: Connection) -> Iterator[None]:
        connection.execute(select(func.pg_advisory_xact_lock(SCHEMA_LOCK)))
        yield

    @contextmanager
    def checkpoints(self) -> "Iterator[BaseCheckpointSaver[str]]":
        from langgraph.checkpoint.postgres import PostgresSaver
        from psycopg.rows import dict_row
        from psycopg_pool import ConnectionPool

        class Saver(PostgresSaver):
            @contextmanager
            def _cursor(self, *, pipeline: bool = False) -> Iterator[Any]:
                try:
                    with super()._cursor(pipeline=pipeline) as cursor:
                        yield cursor
                except psycopg.OperationalError as error:
                    raise _lost(error) from None

        options = {"autocommit": True, "row_factory": dict_row}
        pool: ConnectionPool[Any] = ConnectionPool(
            self.queue_url(),
            kwargs=options,
            min_size=1,
            max_size=2,
            timeout=CONNECT_S,
            open=False,
            check=ConnectionPool.check_connection,
        )
        with pool:
            saver = Saver(pool)
            with pool.connection() as connection, _alone(connection):
                saver.setup()
            yield saver

    def queue_url(self) -> str:
        return self._url.render_as_string(hide_password=False)

    def worker_id(self) -> AbstractContextManager[str]:
        return nullcontext(f"{socket.gethostname()}-{secrets.token_hex(4)}")

    @contextmanager
    def turn(self, work: str, database: Engine) -> Iterator[bool]:
        with database.begin() as connection:
            yield bool(connection.scalar(select(func.pg_try_advisory_xact_lock(func.hashtext(f"tieout {work}")))))


@contextmanager
def _alone(connection: psycopg.Connection[Any]) -> Iterator[None]:
    """Polls, since the holder builds indexes concurrently, and that would wait for a statement that waits for it."""
    while not connection.execute("SELECT 1 WHERE pg_try_advisory_lock(%s)", [SCHEMA_LOCK + 1]).fetchone():
        time.sleep(0.05)
    try:
        yield
    finally:
        connection.execute("SELECT pg_advisory_unlock_all()")


def _on_error(context: ExceptionContext) -> None:
    if not context.is_pre_ping and (context.is_disconnect or context.connection is None):
        raise _lost(context.original_exception)


def _lost(error: BaseException) -> Unavailable:
    cause = str(error).partition("\n")[0].rpartition("failed: ")[2]
    hint = "Try again soon. If it lasts, check the server and TIEOUT_STATE_URL."
    return Unavailable("state_unavailable", f"tieout cannot reach its state database: {cause}", hint)
