"""A session, with every parameter set that could change what a query means. The account may have set any of them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import snowflake.connector
from snowflake.connector.errors import Error

from tieout.engines.failures import QueryFailed, timed_out, unreachable
from tieout.engines.pooled import GRACE_S
from tieout.engines.snowflake.account import SnowflakeAccount
from tieout.errors import TieoutError
from tieout.project.specs import Limits

_LOGIN_TIMEOUT_S = 15
_LONGEST_QUERY_S = 24 * 3600
_PARAMETERS = {
    "WEEK_START": 1,
    "WEEK_OF_YEAR_POLICY": 0,
    "DEFAULT_NULL_ORDERING": "LAST",
    "QUOTED_IDENTIFIERS_IGNORE_CASE": False,
    "TIMESTAMP_TYPE_MAPPING": "TIMESTAMP_NTZ",
    "DATE_INPUT_FORMAT": "AUTO",
    "TIMESTAMP_INPUT_FORMAT": "AUTO",
    "DATE_OUTPUT_FORMAT": "YYYY-MM-DD",
    "TIMESTAMP_NTZ_OUTPUT_FORMAT": "YYYY-MM-DD HH24:MI:SS.FF3",
    "ROWS_PER_RESULTSET": 0,
    "MULTI_STATEMENT_COUNT": 1,
    "ABORT_DETACHED_QUERY": True,
    "CLIENT_TELEMETRY_ENABLED": False,
    "QUERY_TAG": "tieout",
}
_TIMED_OUT, _NO_WAREHOUSE = 630, 606
_UNKNOWN_NAMES = {904: "unknown_column", 2003: "table_not_allowed"}
_COMPILATION = re.compile(r"^SQL compilation error:\s*(error line \d+ at position \d+\s*)?")  # further on, it is data


class SnowflakeConnection:
    def __init__(self, account: SnowflakeAccount, zone: str) -> None:
        # The connector would ask each cloud's metadata address where it runs. It has no other switch for that.
        os.environ.setdefault("SNOWFLAKE_DISABLE_PLATFORM_DETECTION", "true")
        self.timeout_s = 0.0
        self._session = snowflake.connector.connect(
            **account.login,
            application="tieout",
            login_timeout=_LOGIN_TIMEOUT_S,
            query_timeout=_LONGEST_QUERY_S,  # with none, a query that the server cannot take is sent again without end
            client_session_keep_alive=True,
            enable_server_session_keep_alive_auto_detection=False,
            serialize_session_operations=False,  # or `stop` would wait for the query
            session_parameters=_PARAMETERS | {"TIMEZONE": zone},
        )

    @contextmanager
    def stream(self, sql: str) -> Iterator[Any]:
        with self._session.cursor() as cursor:
            yield cursor.execute(sql, timeout=self.timeout_s + GRACE_S)

    def rows(self, sql: str) -> list[Any]:
        with self.stream(sql) as cursor:
            return list(cursor)

    def stop(self) -> None:
        self.rows(f"SELECT SYSTEM$CANCEL_ALL_QUERIES({self._session.session_id})")

    def close(self) -> None:
        self._session.close()


def explain_failure(error: Error, limits: Limits) -> TieoutError:
    message, is_in_text = _COMPILATION.subn("", " ".join((error.raw_msg or str(error)).split()))
    if error.errno == _TIMED_OUT:
        return timed_out(limits)
    if error.errno == _NO_WAREHOUSE:
        return unreachable("Snowflake", "no warehouse is chosen. Add warehouse=NAME to the URL's options")
    if is_in_text:
        return QueryFailed(message, _UNKNOWN_NAMES.get(error.errno, "database_error"), about_data=False)
    if not error.sqlstate or error.sqlstate.startswith(("08", "28")):  # the connection, or the sign-in
        return unreachable("Snowflake", message)
    return QueryFailed(message)
