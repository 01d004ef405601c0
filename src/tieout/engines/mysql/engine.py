"""Running queries on a MySQL or MariaDB server."""

import re
from contextlib import closing
from datetime import datetime
from math import ceil
from typing import Any, ClassVar

import pymysql
from sqlglot import exp

from tieout.engines.base import FetchedRows
from tieout.engines.failures import not_a_read, require_query, too_large
from tieout.engines.mysql.connection import CUT_SHORT, MySQLConnection, explain_failure
from tieout.engines.mysql.plan import largest_step
from tieout.engines.mysql.schema import audit, read_schema, schema_version
from tieout.engines.mysql.zones import require_zone_tables
from tieout.engines.pooled import CONNECT_TIMEOUT_S, SCHEMA_LIMITS, PooledEngine
from tieout.engines.schema import Schema
from tieout.engines.syntax.mysql import SYNTAX
from tieout.engines.urls import address_of, bad_url, schemas_named
from tieout.engines.values import RowSink, take_rows
from tieout.language.periods import Grain
from tieout.project import Project
from tieout.project.kinds import Kind
from tieout.project.specs import Limits
from tieout.tracing import labelled

_FILE_OPTIONS = ("ssl_ca", "ssl_cert", "ssl_key")
_OPTIONS = ("unix_socket", *_FILE_OPTIONS, "ssl_disabled", "ssl_verify_cert", "ssl_verify_identity", "charset")

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|`[^`]*`""", re.DOTALL)
_FILE_WORD = re.compile("OUTFILE|DUMPFILE", re.IGNORECASE)
_INTO_OR_COMMENT = re.compile(r"INTO\s+(OUTFILE|DUMPFILE)|/\*|--|#", re.IGNORECASE)

# The server's other modes are dropped: ANSI_QUOTES, NO_BACKSLASH_ESCAPES and their like change how SQL is read.
_HARMLESS_MODES = frozenset(
    {"ONLY_FULL_GROUP_BY", "NO_UNSIGNED_SUBTRACTION", "NO_ZERO_DATE", "NO_ZERO_IN_DATE", "ALLOW_INVALID_DATES"}
)
_UNLIMITED = 2**32 - 1
_LAST_TIMESTAMP = 2**31 - 1
_PACKET_OVERHEAD = 65_536
_COMPLETE = "DATE_ADD(moment, INTERVAL 0 DAY)"
"""NULL for a date with a zero part, such as 2026-00-00."""
_IN_UTC = "DATE_ADD(CAST('1970-01-01' AS DATETIME), INTERVAL (UNIX_TIMESTAMP(moment)) SECOND)"


class MySQLEngine(PooledEngine[MySQLConnection]):
    title = "MySQL"
    syntax = SYNTAX
    driver_error = pymysql.Error
    period_labels: ClassVar[dict[Grain, str]] = {
        "day": f"DATE_FORMAT({_COMPLETE}, '%Y-%m-%d')",
        "week": "DATE_FORMAT(DATE_SUB(DATE(moment), INTERVAL (WEEKDAY(moment)) DAY), '%Y-%m-%d')",
        "month": f"DATE_FORMAT({_COMPLETE}, '%Y-%m')",
        "quarter": f"CONCAT(DATE_FORMAT({_COMPLETE}, '%Y-Q'), QUARTER(moment))",
        "year": f"DATE_FORMAT({_COMPLETE}, '%Y')",
    }
    weekday_number = "(WEEKDAY(moment) + 1)"
    period_keys: ClassVar[dict[Grain, str]] = {"day": "DATE(moment)", "month": "LAST_DAY(moment)"}
    shifted_times: ClassVar[dict[Kind, str]] = {
        "datetime": "DATE_ADD(moment, INTERVAL (amount) MINUTE)",
        "zoned_datetime": f"DATE_ADD({_IN_UTC}, INTERVAL (amount) MINUTE)",
    }
    _explain_failure = staticmethod(explain_failure)
    _audit = staticmethod(audit)

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._options = connect_options(project)
        self._others = schemas_named(project)

    def time_bound(self, moment: datetime, kind: Kind) -> exp.Expr:
        if kind != "zoned_datetime":
            return super().time_bound(moment, kind)
        # MariaDB takes no offset in a literal, and the session's offset may not be the one that held at the moment.
        seconds = min(max(ceil(moment.timestamp()), 0), _LAST_TIMESTAMP)
        return self.syntax.fill("FROM_UNIXTIME(amount)", amount=exp.Literal.number(seconds))

    def _read_schema(self, connection: MySQLConnection) -> Schema:
        return read_schema(connection, self._others)

    def _schema_version(self, connection: MySQLConnection) -> str:
        return schema_version(connection, self._others)

    def _connect(self) -> MySQLConnection:
        connection = MySQLConnection(self._zone, **self._options)
        [[modes]] = connection.rows("SELECT @@sql_mode")
        kept = ",".join(mode for mode in modes.split(",") if mode in _HARMLESS_MODES)
        # Past its depth, MariaDB ends a recursive query with the rows so far. The timeout bounds it instead.
        depth = "max_recursive_iterations" if connection.is_mariadb else "cte_max_recursion_depth"
        connection.rows(f"SET sql_mode = '{kept}', sql_auto_is_null = 0, autocommit = 1, {depth} = {_UNLIMITED}")
        connection.use_zone()
        return connection

    def _begin(self, connection: MySQLConnection, limits: Limits) -> None:
        milliseconds = min(ceil(limits.timeout_s * 1000), _UNLIMITED)
        if connection.is_mariadb:
            own = f"tx_read_only = 1, max_statement_time = {milliseconds / 1000}"
        else:
            own = f"transaction_read_only = 1, max_execution_time = {milliseconds}"
        connection.rows(f"SET {own}, sql_select_limit = {_UNLIMITED}, group_concat_max_len = {limits.max_result_bytes}")
        if connection.zone.utcoffset(now := datetime.now(self._zone)) != now.utcoffset():  # the clocks have changed
            connection.use_zone()

    def _fetch(self, connection: MySQLConnection, sql: str, limits: Limits, sink: RowSink | None) -> FetchedRows:
        _require_read(sql)
        require_zone_tables(connection, sql)
        connection.rows(f"SET sql_select_limit = {limits.max_rows + 1}")
        columns, stream = connection.stream(labelled(sql), limits.max_result_bytes + _PACKET_OVERHEAD)
        if not columns:
            connection.close()  # it may have changed the session
            raise not_a_read()
        rows, truncated = take_rows(stream, limits, sink)
        next(stream, None)  # the end of the result, unless the query has a larger LIMIT of its own
        if not CUT_SHORT.isdisjoint(connection.warning_codes()):
            raise too_large(limits)
        return FetchedRows(tuple(name for name, _ in columns), tuple(kind for _, kind in columns), rows, truncated)

    def _estimate_rows(self, connection: MySQLConnection, sql: str, limits: Limits) -> int:
        _require_read(sql)
        form = "EXTENDED" if connection.is_mariadb else "FORMAT=TRADITIONAL"
        columns, rows = connection.stream(f"EXPLAIN {form} {sql}")
        plan = [dict(zip((name for name, _ in columns), row, strict=True)) for row in rows]
        return largest_step(plan, sql, limits.max_scan_rows)

    def _stop(self, connection: MySQLConnection) -> None:
        with closing(MySQLConnection(self._zone, **self._options)) as other:
            other.rows(f"KILL QUERY {connection.thread_id()}")  # type: ignore[no-untyped-call]

    def _end(self, connection: MySQLConnection) -> None:
        if connection.is_streaming or not connection.open:
            connection.close()
            self._stop(connection)  # the server would only notice when it next had a row to send


def _require_read(sql: str) -> None:
    """A read-only session still lets a query write a file. A comment could hide where the quotes around text end."""
    require_query(sql)
    if _FILE_WORD.search(sql) and _INTO_OR_COMMENT.search(_QUOTED.sub(" ", sql)):
        raise not_a_read()


def connect_options(project: Project) -> dict[str, Any]:
    to, limits = address_of(project), project.limits
    to.allow_only(_OPTIONS)
    # Left to itself, the driver checks no certificate against an ssl_ca, and no host's name without one.
    has_ca, socket = "ssl_ca" in to.options, to.options.get("unix_socket")
    if to.switch("ssl_verify_identity") and not has_ca:
        raise bad_url("has ssl_verify_identity with no ssl_ca", "Add ssl_ca, the file of certificates to trust.")
    return {
        "host": to.host,
        "port": to.port,
        "database": to.database,
        "user": to.user,
        "password": (to.password or "").encode(),  # the driver would encode it as Latin-1
        "connect_timeout": CONNECT_TIMEOUT_S,
        "read_timeout": max(limits.timeout_s, limits.export_timeout_s, SCHEMA_LIMITS.timeout_s) + CONNECT_TIMEOUT_S,
        "program_name": "tieout",
        "unix_socket": socket and str(project.folder / socket),
        **{option: to.file(option, project.folder) for option in _FILE_OPTIONS},
        "ssl_disabled": to.switch("ssl_disabled"),
        "ssl_verify_cert": to.switch("ssl_verify_cert", default=has_ca),
        "ssl_verify_identity": to.switch("ssl_verify_identity"),
    }


ENGINE = MySQLEngine
