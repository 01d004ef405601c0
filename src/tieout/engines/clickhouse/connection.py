"""A client of the HTTP interface, which runs one statement at a time and can stop it from another thread.

The names of errors are those of ClickHouse's src/Common/ErrorCodes.cpp.
"""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from io import BufferedReader
from math import ceil
from typing import Any
from uuid import uuid4

from clickhouse_connect import get_client
from clickhouse_connect.driver.exceptions import ClickHouseError, OperationalError
from urllib3.exceptions import HTTPError

from tieout.engines.clickhouse.server import ClickHouseServer
from tieout.engines.clickhouse.settings import PREFERRED, REQUIRED, STANDARD_SQL
from tieout.engines.failures import QueryFailed, not_a_read, timed_out, too_heavy, too_large, too_old, unreachable
from tieout.engines.pooled import CONNECT_TIMEOUT_S, GRACE_S, SCHEMA_LIMITS
from tieout.engines.syntax.base import words
from tieout.engines.syntax.clickhouse import SYNTAX
from tieout.errors import SetupError, TieoutError
from tieout.project.specs import Limits

OLDEST_VERSION = "24.8"
OVERFLOW = "A calculation or a cast gives an integer that does not fit its 64 bits"
NOT_A_NUMBER = "Some text cannot be cast to a number"
NULL_IN_A_ROW = "NOT IN on several columns has met a NULL"
_CHECK_HINTS = {
    OVERFLOW: "Apply toInt128 or toFloat64 to the values first.",
    NOT_A_NUMBER: "To leave it out, use toFloat64OrNull or its like.",
    NULL_IN_A_ROW: "Leave out the rows with a NULL on both sides, or use NOT EXISTS.",
}

_FORMAT = "JSONCompactEachRowWithNamesAndTypes"
_MIN_LINE_BYTES = 1 << 18
_SERVER_FAULTS = words("""
    ALL_CONNECTION_TRIES_FAILED AUTHENTICATION_FAILED NETWORK_ERROR QUERY_WAS_CANCELLED QUOTA_EXCEEDED REQUIRED_PASSWORD
    SOCKET_TIMEOUT TOO_MANY_SIMULTANEOUS_QUERIES UNKNOWN_DATABASE
""")
_TOO_COSTLY = words("MEMORY_LIMIT_EXCEEDED TOO_MANY_BYTES TOO_MANY_ROWS TOO_MANY_ROWS_OR_BYTES TOO_SLOW")
_UNKNOWN_NAMES = {"UNKNOWN_IDENTIFIER": "unknown_column", "UNKNOWN_TABLE": "table_not_allowed"}
_FAULTS_IN_TEXT = _UNKNOWN_NAMES.keys() | words("""
    AMBIGUOUS_IDENTIFIER ILLEGAL_AGGREGATION ILLEGAL_TYPE_OF_ARGUMENT INVALID_JOIN_ON_EXPRESSION NOT_AN_AGGREGATE
    NOT_IMPLEMENTED NO_COMMON_TYPE NUMBER_OF_ARGUMENTS_DOESNT_MATCH SUPPORT_IS_DISABLED SYNTAX_ERROR UNKNOWN_FUNCTION
    UNSUPPORTED_METHOD
""")
_HINTS = {
    "NO_COMMON_TYPE": "Cast the values to one type, as with toFloat64.",
    "NOT_AN_AGGREGATE": "Group by the column. If an alias has a column's name, the column is meant: rename the alias.",
    **dict.fromkeys(
        ("INVALID_JOIN_ON_EXPRESSION", "NOT_IMPLEMENTED", "SUPPORT_IS_DISABLED", "UNSUPPORTED_METHOD"),
        "If a subquery reads the outer query's row, write a join with a grouped subquery instead.",
    ),
}
# What follows quotes the SQL as it ran, with its rules, or suggests names, among them those of hidden columns.
_MESSAGE = re.compile(
    r"DB::\w*Exception: (.*?failed at position \d+ \(.*?\)|.*?(?=[.:,]? (?:[Ii]n scope|In query|[Ww]hile |\(?SELECT |"
    r"ON |Maybe you meant|Expected one of)|\n|$))"
)

logging.getLogger("clickhouse_connect").setLevel(logging.CRITICAL)  # each failure is raised too


class ClickHouseConnection:
    def __init__(self, server: ClickHouseServer, zone: str, longest_s: float) -> None:
        self._client = get_client(
            host=server.host,
            port=server.port,
            secure=server.uses_tls,
            ca_cert=server.ca_file,
            username=server.user,
            password=server.password,
            database=server.database,
            client_name="tieout",
            compress=False,
            connect_timeout=CONNECT_TIMEOUT_S,
            send_receive_timeout=ceil(longest_s) + 2 * GRACE_S,
            autogenerate_session_id=False,
            query_retries=0,
            show_clickhouse_errors="scrub",
        )
        if not self._client.min_version(OLDEST_VERSION):
            raise too_old(f"ClickHouse {self._client.server_version}", OLDEST_VERSION)
        self._user, self._own = server.user, self._client.server_settings
        times = {"date_time_output_format": "iso", "session_timezone": zone}
        self._required = REQUIRED | ({"date_time_output_format": "simple"} if server.wall_clock else times)
        self._query_id: str | None = None
        self.limits = SCHEMA_LIMITS

    @property
    def is_read_only_account(self) -> bool:
        return self._own["readonly"].value != "0"

    def grants(self) -> list[str]:
        """With those of the account's roles, where the server can list them."""
        return [grant for (grant,) in self.rows(f"SHOW GRANTS{' FINAL' * self._client.min_version('25.1')}")]

    @property
    def view_settings(self) -> dict[str, str]:
        """The account's own values of the settings that tieout changes SQL's meaning with."""
        own = {name: self._own[name].value for name in STANDARD_SQL if name in self._own}
        return {name: value for name, value in own.items() if value != STANDARD_SQL[name]}

    def known(self, settings: Mapping[str, str]) -> dict[str, str]:
        """Without those that this version lacks."""
        return {name: value for name, value in settings.items() if name in self._own}

    @contextmanager
    def stream(self, sql: str, settings: Mapping[str, str] = {}) -> Iterator[Iterator[list[Any]]]:
        """The columns' names, their types, and then the rows. The server ends the query before it sends any."""
        self._query_id = query_id = str(uuid4())
        sent = self._settings(settings) | {"query_id": query_id, "wait_end_of_query": "1"}
        try:
            reply: Any = self._client.raw_stream(sql, settings=sent, fmt=_FORMAT)
            reply.auto_close = False  # urllib3 asks this of a reply that is buffered
            with closing(reply):
                yield self._lines(BufferedReader(reply))
        except (HTTPError, json.JSONDecodeError):
            raise OperationalError("its reply was cut short") from None
        finally:
            self._query_id = None

    def rows(self, sql: str, settings: Mapping[str, str] = {}) -> list[list[Any]]:
        with self.stream(sql, settings) as lines:
            return list(lines)[2:]

    def stop(self) -> None:
        """A query with the same id replaces the running one. Unlike KILL QUERY, that needs no privilege."""
        if query_id := self._query_id:
            self._client.raw_query("SELECT 1", settings=self._settings({}) | {"query_id": query_id})

    def close(self) -> None:
        self._client.close()

    def _settings(self, more: Mapping[str, str]) -> dict[str, str]:
        preferred = PREFERRED | {"readonly": "1", "max_execution_time": str(ceil(self.limits.timeout_s) + GRACE_S)}
        required = self.known(self._required | dict(more))
        if self.is_read_only_account:
            required.pop("readonly", None)
            del preferred["readonly"]
        if locked := [
            name for name, value in required.items() if self._own[name].readonly and self._own[name].value != value
        ]:
            message = f"The account may not change the setting {locked[0]}, without which results would be wrong."
            hint = f"Run ALTER USER {SYNTAX.quote(self._user)} SETTINGS readonly = 2, which still allows no write."
            raise SetupError("bad_database", message, hint)
        return {
            name: value
            for name, value in (preferred | required).items()
            if name in self._own and not self._own[name].readonly
        }

    def _lines(self, reply: BufferedReader) -> Iterator[list[Any]]:
        longest = max(self.limits.max_result_bytes, _MIN_LINE_BYTES)
        while line := reply.readline(longest + 1):
            if len(line) > longest:
                raise too_large(self.limits)
            yield json.loads(line.decode(errors="surrogateescape"))


def explain_failure(error: ClickHouseError, limits: Limits) -> TieoutError:
    name, found = getattr(error, "name", None) or "", _MESSAGE.search(str(error))
    message = found[1].removesuffix(f" ({name})") if found else str(error)[:200]
    if not name or name in _SERVER_FAULTS:
        return unreachable("ClickHouse", message)
    if name == "TIMEOUT_EXCEEDED":
        return timed_out(limits)
    if name == "READONLY":
        return not_a_read()
    if name in _TOO_COSTLY:
        return too_heavy("The query is past ClickHouse's own limit on rows, memory or time.")
    if check := next(filter(message.startswith, _CHECK_HINTS), None):
        return QueryFailed(check, about_data=False, hint=_CHECK_HINTS[check])
    code = _UNKNOWN_NAMES.get(name, "database_error")
    return QueryFailed(message, code, about_data=name not in _FAULTS_IN_TEXT, hint=_HINTS.get(name, ""))
