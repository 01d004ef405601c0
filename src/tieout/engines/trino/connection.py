"""A client of the coordinator, which runs one statement at a time and can stop it from another thread.

The names of errors are those of Trino's StandardErrorCode.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from json import JSONDecodeError
from math import ceil
from typing import Any

import requests
from trino.client import ClientSession, TrinoQuery, TrinoRequest
from trino.constants import HEADER_STARTED_TRANSACTION
from trino.exceptions import Error, HttpError, TrinoConnectionError, TrinoQueryError
from trino.transaction import NO_TRANSACTION

from tieout.engines.failures import QueryFailed, not_a_read, timed_out, unreachable
from tieout.engines.pooled import CONNECT_TIMEOUT_S, GRACE_S
from tieout.engines.syntax.base import words
from tieout.engines.trino.cluster import TrinoCluster
from tieout.errors import TieoutError
from tieout.project.specs import Limits

Columns = list[dict[str, Any]]

# The coordinator answers each poll within about a second, however long the query takes.
_HTTP_TIMEOUTS_S = (CONNECT_TIMEOUT_S, 2 * CONNECT_TIMEOUT_S)
_SERVER_FAULTS = words("""
    ABANDONED_QUERY ADMINISTRATIVELY_KILLED ADMINISTRATIVELY_PREEMPTED CATALOG_NOT_FOUND CATALOG_UNAVAILABLE
    NO_NODES_AVAILABLE QUERY_QUEUE_FULL QUERY_REJECTED REMOTE_HOST_GONE SERVER_SHUTTING_DOWN SERVER_STARTING_UP
    TOO_MANY_REQUESTS_FAILED UNKNOWN_TRANSACTION USER_CANCELED
""")
_TOO_MANY_STAGES = "QUERY_HAS_TOO_MANY_STAGES"
_UNKNOWN_NAMES = {"COLUMN_NOT_FOUND": "unknown_column", "TABLE_NOT_FOUND": "table_not_allowed"}
_HINTS = {
    "TYPE_MISMATCH": "Trino never reads text as a time or a number. Write DATE '2026-09-01', or use CAST.",
    "FUNCTION_NOT_FOUND": "Use one of Trino's functions, and cast its arguments to types that it takes.",
    _TOO_MANY_STAGES: "Trino plans a WITH query anew for each use and each level of recursion. Use fewer of them.",
}
_POSITION = re.compile(r"^line \d+:\d+: ")  # in the SQL as it ran, which is not what the caller wrote


class TrinoConnection:
    def __init__(self, cluster: TrinoCluster, zone: str) -> None:
        self._cluster = cluster
        self._query: TrinoQuery | None = None
        self._session = ClientSession(
            cluster.user,
            catalog=cluster.catalog,
            schema=cluster.schema,
            source="tieout",
            timezone=zone,
            transaction_id=NO_TRANSACTION,
        )
        self._http = requests.Session()
        self._http.hooks["response"].append(self._note_transaction)
        if cluster.ca_file:  # or REQUESTS_CA_BUNDLE would take its place
            self._http.verify, self._http.trust_env = cluster.ca_file, False

    def limit_time(self, seconds: float) -> None:
        self._session.properties = {"query_max_run_time": f"{ceil(seconds) + GRACE_S}s"}

    def begin_read_only(self) -> None:
        self.rows("START TRANSACTION READ ONLY")

    def roll_back(self) -> None:
        try:
            if self._session.transaction_id != NO_TRANSACTION:
                self.rows("ROLLBACK")
        finally:
            self._session.transaction_id = NO_TRANSACTION

    @contextmanager
    def stream(self, sql: str) -> Iterator[tuple[Columns, Iterator[list[Any]]]]:
        """The columns, and the rows as the protocol has them. A statement that is not read to its end is stopped."""
        self._query = query = TrinoQuery(self._request(), sql, legacy_primitive_types=True)
        try:
            with _as_driver_errors():
                rows = query.execute()
                yield query.columns or [], rows
        finally:
            with suppress(Error):
                self.stop()
            self._query = None

    def rows(self, sql: str) -> list[list[Any]]:
        with self.stream(sql) as (_, rows):
            return list(rows)

    def stop(self) -> None:
        if query := self._query:
            with _as_driver_errors():
                query.cancel()

    def close(self) -> None:
        self._http.close()

    def _request(self) -> TrinoRequest:
        to = self._cluster
        scheme = "https" if to.uses_tls else "http"
        return TrinoRequest(
            to.host, to.port, self._session, self._http, scheme, to.login, request_timeout=_HTTP_TIMEOUTS_S
        )

    def _note_transaction(self, response: requests.Response, **_: Any) -> None:
        if started := response.headers.get(HEADER_STARTED_TRANSACTION):
            self._session.transaction_id = started


@contextmanager
def _as_driver_errors() -> Iterator[None]:
    """The client lets these out beside its own `Error`."""
    try:
        yield
    except (HttpError, requests.RequestException) as error:
        raise TrinoConnectionError(str(error)[:200]) from None
    except JSONDecodeError:
        raise TrinoConnectionError("what answers at this address is not a coordinator") from None


def explain_failure(error: Error, limits: Limits) -> TieoutError:
    if not isinstance(error, TrinoQueryError):
        return unreachable("Trino", error)
    name = error.error_name or ""
    message, has_position = _POSITION.subn("", error.message)
    if name in _SERVER_FAULTS:
        return unreachable("Trino", message)
    if name == "EXCEEDED_TIME_LIMIT":
        return timed_out(limits)
    if name == "READ_ONLY_VIOLATION":
        return not_a_read()
    # Only a fault found in the text has a position.
    if name != _TOO_MANY_STAGES and not (has_position and error.error_type == "USER_ERROR"):
        return QueryFailed(message)
    return QueryFailed(message, _UNKNOWN_NAMES.get(name, "database_error"), about_data=False, hint=_HINTS.get(name, ""))
