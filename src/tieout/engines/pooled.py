"""Running a query, in the same way on every engine: borrow a connection, run under a watchdog, give it back."""

import math
import threading
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar, Generic, TypeVar, cast

from sqlalchemy.pool import PoolProxiedConnection, QueuePool

from tieout.engines.alarms import ALARMS
from tieout.engines.base import AccountAudit, Engine, FetchedRows
from tieout.engines.cancellation import current_cancellation
from tieout.engines.clock import with_clock_at
from tieout.engines.failures import TransientFailure, timed_out, unreachable
from tieout.engines.schema import Schema, TableInfo
from tieout.engines.values import RowSink
from tieout.errors import TieoutError, Unavailable
from tieout.project import Project
from tieout.project.specs import Limits

Connection = TypeVar("Connection")
T = TypeVar("T")

POOL_SIZE = 5
POOL_OVERFLOW = 5
RECYCLE_S = 3600
CONNECT_TIMEOUT_S = 5
GRACE_S = 2
"""A server's own time limit is this much longer than tieout's. It ends a query whose client has gone."""
POLL_S = 0.1
RETRY_PAUSES_S = (0.1, 0.4, 1.0)
SCHEMA_LIMITS = Limits(timeout_s=120, max_rows=10**9, max_result_bytes=10**9)


class PooledEngine(Engine, Generic[Connection]):
    driver_error: ClassVar[type[Exception]]

    def __init__(self, project: Project) -> None:
        self._zone = project.zone
        connect: Callable[[], Any] = self._connect
        self._pool = QueuePool(
            connect, POOL_SIZE, POOL_OVERFLOW, use_lifo=True, recycle=RECYCLE_S, reset_on_return=None
        )
        self._free = threading.Semaphore(POOL_SIZE + POOL_OVERFLOW)

    def read_schema(self) -> Schema:
        return self._with_retries(lambda connection, _: self._read_schema(connection))

    def schema_version(self) -> str:
        return self._with_retries(lambda connection, _: self._schema_version(connection))

    def fetch(self, sql: str, limits: Limits, sink: RowSink | None = None) -> FetchedRows:
        def attempt(connection: Connection, limits: Limits) -> FetchedRows:
            if sink is not None:
                sink.clear()
            return self._fetch(connection, self.with_clock(sql), limits, sink)

        return self._with_retries(attempt, limits)

    def estimate_rows(self, sql: str, limits: Limits) -> int | None:
        return self._with_retries(
            lambda connection, left: self._estimate_rows(connection, self.with_clock(sql), left), limits
        )

    def audit(self, tables: Sequence[TableInfo]) -> AccountAudit:
        return self._with_retries(lambda connection, _: self._audit(connection, tables))

    def with_clock(self, sql: str) -> str:
        """The SQL, made to read tieout's clock. In a session with the right zone, only a fixed clock changes it."""
        now = self.clock(self._zone)
        is_running = abs(now - datetime.now(UTC)) < timedelta(minutes=1)
        return sql if is_running and self.capabilities.has("time_zones") else with_clock_at(sql, now, self.syntax)

    def close(self) -> None:
        self._pool.dispose()

    @abstractmethod
    def _read_schema(self, connection: Connection) -> Schema: ...

    @abstractmethod
    def _schema_version(self, connection: Connection) -> str: ...

    def _estimate_rows(self, connection: Connection, sql: str, limits: Limits) -> int | None:
        return None

    def _audit(self, connection: Connection, tables: Sequence[TableInfo]) -> AccountAudit:
        return AccountAudit()

    @abstractmethod
    def _connect(self) -> Connection: ...

    def _begin(self, connection: Connection, limits: Limits) -> None:
        """Set the connection up for one query. This doubles as the pool's pre-ping, which saves a round trip."""

    @abstractmethod
    def _fetch(self, connection: Connection, sql: str, limits: Limits, sink: RowSink | None) -> FetchedRows: ...

    @abstractmethod
    def _stop(self, connection: Connection) -> None:
        """Stop the connection's running statement, from another thread."""

    def _end(self, connection: Connection) -> None:
        """Undo `_begin`, and whatever the query left behind."""

    @abstractmethod
    def _explain_failure(self, error: Any, limits: Limits) -> TieoutError:
        """The driver's error as one of tieout's."""

    def _explain_connect_failure(self, error: Any) -> TieoutError:
        """The same, for one from `_connect` or `_begin`."""
        return unreachable(self.title, error)

    def _with_retries(self, work: Callable[[Connection, Limits], T], limits: Limits = SCHEMA_LIMITS) -> T:
        """After a transient failure the work is done again, for as long as the one time limit allows."""
        deadline, pauses = time.monotonic() + limits.timeout_s, iter(RETRY_PAUSES_S)
        while True:
            try:
                with self._session(limits) as connection:
                    return work(connection, limits)
            except TransientFailure:
                pause = next(pauses, math.inf)
                if (left := deadline - time.monotonic() - pause) <= 0:
                    raise
                time.sleep(pause)
                limits = limits.model_copy(update={"timeout_s": left})

    @contextmanager
    def _session(self, limits: Limits = SCHEMA_LIMITS) -> Iterator[Connection]:
        with self._wait_for_connection(limits), closing(self._borrow(limits)) as borrowed:
            connection = cast(Connection, borrowed.dbapi_connection)
            try:
                with self._watchdog(connection, limits):
                    yield connection
            except self.driver_error as error:
                raise self._explain_failure(error, limits) from None
            finally:
                try:
                    self._end(connection)
                except self.driver_error:
                    borrowed.invalidate()

    @contextmanager
    def _wait_for_connection(self, limits: Limits) -> Iterator[None]:
        """Wait for a free connection here, since a wait inside the pool could not be cancelled."""
        cancellation, deadline = current_cancellation(), time.monotonic() + limits.timeout_s
        cancellation.check()
        while not self._free.acquire(timeout=POLL_S):
            cancellation.check()
            if time.monotonic() > deadline:
                raise Unavailable("database_error", f"Every connection to {self.title} is busy.", "Try again shortly.")
        try:
            yield
        finally:
            self._free.release()

    def _borrow(self, limits: Limits) -> PoolProxiedConnection:
        # A dead connection is dropped as it is met, so after a restart the last try is sure to get a new one.
        for _ in range(POOL_SIZE + 1):
            try:
                borrowed = self._pool.connect()
            except self.driver_error as error:
                raise self._explain_connect_failure(error) from None
            try:
                self._begin(cast(Connection, borrowed.dbapi_connection), limits)
            except self.driver_error as error:
                borrowed.invalidate()
                failure = self._explain_connect_failure(error)
            else:
                return borrowed
        raise failure

    @contextmanager
    def _watchdog(self, connection: Connection, limits: Limits) -> Iterator[None]:
        """Stop the block's statement when its time is up or its request is cancelled."""
        deadline, finished, stopping = time.monotonic() + limits.timeout_s, threading.Event(), threading.Lock()

        def keep_stopping() -> None:
            with stopping:
                while not finished.is_set():  # again and again, because a stop that comes before the statement is lost
                    with suppress(self.driver_error):
                        self._stop(connection)
                    finished.wait(POLL_S)

        def stop() -> None:
            threading.Thread(target=keep_stopping, daemon=True).start()

        with current_cancellation().stopping(stop), ALARMS.set(deadline, stop):
            try:
                yield
            except (self.driver_error, TieoutError):
                if time.monotonic() < deadline:
                    raise
            finally:
                late = time.monotonic() >= deadline
                finished.set()
                with stopping:  # a stop that is under way must not reach the connection's next statement
                    pass
            # Rows that come late are not trusted: in MySQL, a function that is stopped can return a value.
            if late:
                raise timed_out(limits)
