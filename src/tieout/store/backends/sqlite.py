"""The state in SQLite files: the default, which needs no server."""

import glob
import itertools
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, Engine, ExceptionContext, create_engine, event

from tieout.errors import Refusal, Unavailable
from tieout.store.backends.base import StateBackend

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

BUSY_S = 30
MIN_FREE_BYTES = 1_000_000
OUTAGES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


class SqliteBackend(StateBackend):
    def __init__(self, file: Path) -> None:
        self.file, self.folder, self.name = file, file.parent, str(file)

    def engine(self) -> Engine:
        self.make_folder()
        url = URL.create("sqlite", database=str(self._private("")))
        engine = create_engine(url, connect_args={"timeout": BUSY_S}, max_overflow=-1)
        event.listen(engine, "connect", _tune)
        event.listen(engine, "handle_error", _on_error)
        return engine

    @contextmanager
    def migrating(self, connection: Connection) -> Iterator[None]:
        from filelock import FileLock

        with FileLock(f"{self.file}.lock"):
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver would commit each DDL statement alone
            yield

    @contextmanager
    def checkpoints(self, database: Engine) -> "Iterator[BaseCheckpointSaver[str]]":
        from langgraph.checkpoint.sqlite import SqliteSaver

        with closing(sqlite3.connect(self._private(".checkpoints"), BUSY_S, check_same_thread=False)) as connection:
            _tune(connection)
            yield SqliteSaver(connection)

    def queue_url(self) -> str:
        file = self._private(".queue")
        with closing(sqlite3.connect(file, BUSY_S)) as database:
            database.execute("PRAGMA journal_mode = WAL")
        return URL.create("sqlite", database=str(file)).render_as_string()

    @contextmanager
    def worker_id(self) -> Iterator[str]:
        """The first number whose lock is free. The system frees a lock when its process ends, however that happens."""
        from filelock import FileLock, Timeout

        with ExitStack() as locks:
            for number in itertools.count():
                with suppress(Timeout):
                    locks.enter_context(FileLock(f"{self.file}.worker{number}", timeout=0, thread_local=False))
                    break
            yield f"local-{number}"

    @contextmanager
    def try_lock(self, name: str, database: Engine) -> Iterator[bool]:
        from filelock import FileLock, Timeout

        lock = FileLock(f"{self.file}.{name}", timeout=0)
        with ExitStack() as held:
            with suppress(Timeout):
                held.enter_context(lock)
                held.callback(Path(lock.lock_file).unlink, missing_ok=True)
            yield lock.is_locked

    def check_space(self) -> None:
        """A small write can succeed on a full disk, by reusing the pages of the write-ahead log."""
        if shutil.disk_usage(self.folder).free < MIN_FREE_BYTES:
            raise _cannot_write("its disk is full")

    @contextmanager
    def without_workers(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        with ExitStack() as locks:
            try:
                for file in self.folder.glob(f"{glob.escape(self.file.name)}.worker*"):
                    locks.enter_context(FileLock(file, timeout=0))
            except Timeout:
                raise Refusal("in_use", "A server or a worker is using this state.", "Stop it first.") from None
            yield

    def _private(self, suffix: str) -> Path:
        """Results are kept here, so each file is for its owner alone."""
        file = self.file.with_name(self.file.name + suffix)
        if not file.exists():
            file.touch(mode=0o600)
        return file


def _tune(connection: Any, _: object = None) -> None:
    connection.execute("PRAGMA synchronous = NORMAL")


def _on_error(context: ExceptionContext) -> None:
    raise_if_outage(context.original_exception)


def raise_if_outage(error: BaseException) -> None:
    if getattr(error, "sqlite_errorcode", 0) & 0xFF in OUTAGES:  # the low byte is the primary result code
        raise _cannot_write(str(error))


def _cannot_write(cause: str) -> Unavailable:
    hint = "Make room on its disk, or close the program that holds it locked."
    return Unavailable("state_unavailable", f"tieout cannot write its state: {cause}.", hint)
