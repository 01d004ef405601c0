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
POOLER_SAFE = {"prepare_threshold": None}
"""Behind a transaction pooler, a later transaction gets another server connection, which lacks prepared statements.
For the same reason, every lock here belongs to a transaction and not to a session."""
CANNOT_WRITE = (psycopg.errors.DiskFull, psycopg.errors.ReadOnlySqlTransaction)
SCHEMA_LOCK = int.from_bytes(b"tieout")


class PostgresBackend(StateBackend):
    def __init__(self, url: URL, folder: Path) -> None:
        self._url = url.set(drivername="postgresql", query={"connect_timeout": str(CONNECT_S), **url.query})
        self.connect_args = POOLER_SAFE
        self.folder, self.name = folder, f"the PostgreSQL database {url.database}"

    def engine(self) -> Engine:
        url = self._url.set(drivername="postgresql+psycopg")
        engine = create_engine(
            url, connect_args=POOLER_SAFE, pool_size=5, max_overflow=5, pool_pre_ping=True, hide_parameters=True
        )
        event.listen(engine, "handle_error", _on_error)
        return engine

    @contextmanager
    def migrating(self, connection: Connection) -> Iterator[None]:
        connection.execute(select(func.pg_advisory_xact_lock(SCHEMA_LOCK)))
        yield

    @contextmanager
    def checkpoints(self, database: Engine) -> "Iterator[BaseCheckpointSaver[str]]":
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

        options = {"autocommit": True, "row_factory": dict_row} | POOLER_SAFE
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
            with self._lock("checkpoint tables", database):
                saver.setup()
            yield saver

    @contextmanager
    def _lock(self, name: str, database: Engine) -> Iterator[None]:
        """Polls, since the holder builds indexes concurrently, which would deadlock with a waiting statement."""
        while True:
            with self.try_lock(name, database) as is_ours:
                if is_ours:
                    yield
                    return
            time.sleep(0.05)

    def queue_url(self) -> str:
        return self._url.render_as_string(hide_password=False)

    def worker_id(self) -> AbstractContextManager[str]:
        return nullcontext(f"{socket.gethostname()}-{secrets.token_hex(4)}")

    @contextmanager
    def try_lock(self, name: str, database: Engine) -> Iterator[bool]:
        with database.begin() as connection:
            is_ours = connection.scalar(select(func.pg_try_advisory_xact_lock(func.hashtext(f"tieout {name}"))))
            # This also releases the snapshot of the statement before, which CREATE INDEX CONCURRENTLY would wait for.
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield bool(is_ours)

    def check_space(self) -> None:
        """The server does not tell, until a write fails."""


def _on_error(context: ExceptionContext) -> None:
    error = context.original_exception
    is_lost = context.is_disconnect or context.connection is None
    if not context.is_pre_ping and (is_lost or isinstance(error, CANNOT_WRITE)):
        raise _lost(error)


def _lost(error: BaseException) -> Unavailable:
    cause = str(error).partition("\n")[0].rpartition("failed: ")[2]
    hint = "Try again soon. If it lasts, check the server and TIEOUT_STATE_URL."
    return Unavailable("state_unavailable", f"tieout cannot use its state database: {cause}", hint)
