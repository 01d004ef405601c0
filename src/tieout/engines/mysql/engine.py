"""Running queries on a server of the MySQL family."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from math import ceil
from typing import Any, ClassVar

import pymysql
from sqlglot import exp

from tieout.engines.base import AccountAudit, FetchedRows
from tieout.engines.failures import not_a_read, require_query, too_large
from tieout.engines.family import FamilyEngine
from tieout.engines.mysql.connection import CUT_SHORT, MySQLConnection, explain_connect_failure, explain_failure
from tieout.engines.mysql.flavors import named_by, recognise
from tieout.engines.mysql.flavors.base import UNLIMITED, Flavor
from tieout.engines.mysql.tls import TLS_OPTIONS, tls_options
from tieout.engines.mysql.zones import require_zone_tables
from tieout.engines.pooled import CONNECT_TIMEOUT_S, SCHEMA_LIMITS
from tieout.engines.schema import Schema, TableInfo
from tieout.engines.urls import address_of, schemas_named, scheme_of
from tieout.engines.values import RowSink, take_rows
from tieout.errors import TieoutError
from tieout.language.periods import Grain
from tieout.project import Project
from tieout.project.kinds import Kind
from tieout.project.specs import Limits
from tieout.tracing import labelled

_OPTIONS = ("unix_socket", *TLS_OPTIONS, "charset")

_GREETING = "SELECT VERSION(), @@version_comment, @@sql_mode, CONNECTION_ID()"
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|`[^`]*`""", re.DOTALL)
_SUSPECT = re.compile("OUTFILE|DUMPFILE|;", re.IGNORECASE)
_UNSAFE_OUTSIDE_QUOTES = re.compile(r"INTO\s+(OUTFILE|DUMPFILE)|;|/\*|--|#", re.IGNORECASE)

# The server's other modes are dropped: ANSI_QUOTES, NO_BACKSLASH_ESCAPES and their like change how SQL is read.
_HARMLESS_MODES = frozenset(
    {"ONLY_FULL_GROUP_BY", "NO_UNSIGNED_SUBTRACTION", "NO_ZERO_DATE", "NO_ZERO_IN_DATE", "ALLOW_INVALID_DATES"}
)
_LAST_TIMESTAMP = 2**31 - 1
_PACKET_OVERHEAD = 65_536
_COMPLETE = "DATE_ADD(moment, INTERVAL 0 DAY)"
"""NULL for a date with a zero part, such as 2026-00-00."""
_DAYS_SINCE_MONDAY = "((DAYOFWEEK(moment) + 5) % 7)"  # not every StarRocks has WEEKDAY
_IN_UTC = "DATE_ADD(CAST('1970-01-01' AS DATETIME), INTERVAL (UNIX_TIMESTAMP(moment)) SECOND)"


class MySQLEngine(FamilyEngine[MySQLConnection, Flavor]):
    driver_error = pymysql.Error
    period_labels: ClassVar[dict[Grain, str]] = {
        "day": f"DATE_FORMAT({_COMPLETE}, '%Y-%m-%d')",
        "week": f"DATE_FORMAT(DATE_SUB(DATE(moment), INTERVAL {_DAYS_SINCE_MONDAY} DAY), '%Y-%m-%d')",
        "month": f"DATE_FORMAT({_COMPLETE}, '%Y-%m')",
        "quarter": f"CONCAT(DATE_FORMAT({_COMPLETE}, '%Y-Q'), QUARTER(moment))",
        "year": f"DATE_FORMAT({_COMPLETE}, '%Y')",
    }
    weekday_number = f"({_DAYS_SINCE_MONDAY} + 1)"
    period_keys: ClassVar[dict[Grain, str]] = {"day": "DATE(moment)", "month": "LAST_DAY(moment)"}
    shifted_times: ClassVar[dict[Kind, str]] = {
        "datetime": "DATE_ADD(moment, INTERVAL (amount) MINUTE)",
        "zoned_datetime": f"DATE_ADD({_IN_UTC}, INTERVAL (amount) MINUTE)",
    }

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._options = connect_options(project)
        self._others, self._scheme = schemas_named(project), scheme_of(project)
        self.title = named_by(self._scheme).title

    def time_bound(self, moment: datetime, kind: Kind) -> exp.Expr:
        if kind != "zoned_datetime":
            return super().time_bound(moment, kind)
        # MariaDB takes no offset in a literal, and the session's offset may not be the one that held at the moment.
        seconds = min(max(ceil(moment.timestamp()), 0), _LAST_TIMESTAMP)
        return self.syntax.fill("FROM_UNIXTIME(amount)", amount=exp.Literal.number(seconds))

    def _read_schema(self, connection: MySQLConnection) -> Schema:
        return self.flavor.schema_reader(connection, self._others).schema()

    def _schema_version(self, connection: MySQLConnection) -> str:
        return self.flavor.schema_reader(connection, self._others).version()

    def _audit(self, connection: MySQLConnection, tables: Sequence[TableInfo]) -> AccountAudit:
        return self.flavor.audit(connection, tables)

    def _connect(self) -> MySQLConnection:
        with ExitStack() as unless_ready:
            connection = unless_ready.enter_context(closing(MySQLConnection(self._zone, **self._options)))
            [[version, comment, modes, own_id]] = connection.rows(_GREETING)
            flavor = recognise(version, comment, self._scheme)
            self._recognised, self.title = flavor, flavor.title
            handshake_id = connection.thread_id()  # type: ignore[no-untyped-call]
            connection.stop_statement = flavor.kill.format(handshake_id=handshake_id, connection_id=own_id)
            kept = ",".join([*(mode for mode in str(modes).split(",") if mode in _HARMLESS_MODES), *flavor.sql_modes])
            connection.rows(f"SET sql_mode = '{kept}', autocommit = 1, {flavor.session}")
            connection.use_zone()
            unless_ready.pop_all()
        return connection

    def _begin(self, connection: MySQLConnection, limits: Limits) -> None:
        flavor, milliseconds = self.flavor, min(ceil(limits.timeout_s * 1000), UNLIMITED)
        read_only = f"{flavor.read_only} = 1, " if flavor.read_only else ""
        bounds = flavor.limits(milliseconds, limits.max_result_bytes)
        connection.rows(f"SET {read_only}{bounds}, sql_select_limit = {flavor.all_rows}")
        if connection.zone.utcoffset(now := datetime.now(self._zone)) != now.utcoffset():  # the clocks have changed
            connection.use_zone()

    def _fetch(self, connection: MySQLConnection, sql: str, limits: Limits, sink: RowSink | None) -> FetchedRows:
        _require_read(sql)
        require_zone_tables(connection, sql)
        if self.flavor.limits_result_alone:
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

    def _estimate_rows(self, connection: MySQLConnection, sql: str, limits: Limits) -> int | None:
        _require_read(sql)
        columns, rows = connection.stream(f"{self.flavor.explain} {sql}")
        plan = [dict(zip((name for name, _ in columns), row, strict=True)) for row in rows]
        return self.flavor.largest_step(plan, sql, limits.max_scan_rows)

    def _stop(self, connection: MySQLConnection) -> None:
        with closing(MySQLConnection(self._zone, **self._options)) as other:
            other.rows(connection.stop_statement)

    def _end(self, connection: MySQLConnection) -> None:
        if connection.is_streaming or not connection.open:
            connection.close()
            self._stop(connection)  # the server would only notice when it next had a row to send

    def _explain_failure(self, error: pymysql.Error, limits: Limits) -> TieoutError:
        return explain_failure(error, limits, self.title)

    def _explain_connect_failure(self, error: pymysql.Error) -> TieoutError:
        return explain_connect_failure(error, self.title)


def _require_read(sql: str) -> None:
    """A read-only session still lets a query write a file, and OceanBase runs a second statement unasked.

    A comment could hide where the quotes around text end.
    """
    require_query(sql)
    if _SUSPECT.search(sql) and _UNSAFE_OUTSIDE_QUOTES.search(_QUOTED.sub(" ", sql)):
        raise not_a_read()


def connect_options(project: Project) -> dict[str, Any]:
    to, limits = address_of(project), project.limits
    to.allow_only(_OPTIONS)
    socket = to.options.get("unix_socket")
    return {
        "host": to.host,
        "port": to.port or named_by(scheme_of(project)).port,
        "database": to.database,
        "user": to.user,
        "password": (to.password or "").encode(),  # the driver would encode it as Latin-1
        "connect_timeout": CONNECT_TIMEOUT_S,
        "read_timeout": max(limits.timeout_s, limits.export_timeout_s, SCHEMA_LIMITS.timeout_s) + CONNECT_TIMEOUT_S,
        "program_name": "tieout",
        "unix_socket": socket and str(project.folder / socket),
        **tls_options(to, project.folder),
    }


ENGINE = MySQLEngine
