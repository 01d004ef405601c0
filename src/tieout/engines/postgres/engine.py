"""Running queries on a PostgreSQL server."""

from functools import partial
from math import ceil
from typing import Any, ClassVar

import psycopg
from psycopg import errors

from tieout.engines.base import FetchedRows
from tieout.engines.failures import QueryFailed, TransientFailure, not_a_read, too_large, unreachable
from tieout.engines.pooled import CONNECT_TIMEOUT_S, PooledEngine
from tieout.engines.postgres.plan import largest_step
from tieout.engines.postgres.schema import audit, read_schema, schema_version, table_size
from tieout.engines.postgres.types import ADAPTERS, Connection, kind_of_oid, with_money_as_numbers
from tieout.engines.syntax.postgres import SYNTAX
from tieout.engines.urls import ServerAddress, address_of
from tieout.engines.values import BATCH_ROWS, RowSink, take_rows
from tieout.errors import TieoutError
from tieout.language.periods import Grain
from tieout.project import Project
from tieout.project.kinds import Kind
from tieout.project.specs import Limits
from tieout.tracing import labelled

_DEFAULT_OPTIONS = {"application_name": "tieout", "connect_timeout": CONNECT_TIMEOUT_S, "tcp_user_timeout": 30_000}

# Set for the transaction alone, so that they also hold behind a pooler such as PgBouncer.
_SETTINGS = {
    "standard_conforming_strings": "on",
    "transform_null_equals": "off",
    "array_nulls": "on",
    "DateStyle": "ISO",
    "IntervalStyle": "postgres",
    "extra_float_digits": "1",
    "jit": "off",  # compiling cannot be cancelled, and often takes longer than the query
}

# The driver receives a result, or a batch, whole. So the server counts its bytes, and fails rather than send more.
# The parameters also make the server refuse a second statement, and only a query can stand in the brackets.
_OVERSIZED = "tieout: oversized result"
_BOUNDED = f"""SELECT *, CAST(
    CASE WHEN SUM(octet_length(CAST(ROW(capped.*) AS text))) OVER (ROWS {{window}} PRECEDING) > $2
    THEN '{_OVERSIZED}' ELSE 'true' END AS boolean
) FROM (SELECT * FROM (
{{sql}}
) AS asked LIMIT $1) AS capped"""

_UNKNOWN_NAMES = {
    errors.UndefinedColumn.sqlstate: "unknown_column",
    errors.UndefinedTable.sqlstate: "table_not_allowed",
}
_CAST_HINT = "Cast the arguments to types that it takes, as in ROUND(CAST(x AS numeric), 2)."
_ROLLED_BACK = "40"  # the class in which a standby cancels a query that conflicts with the changes it must replay
_SERVER_FAULTS = ("08", "57P", "58")
_MOMENT = "CAST(moment AS TIMESTAMP)"


class PostgresEngine(PooledEngine[Connection]):
    title = "PostgreSQL"
    syntax = SYNTAX
    driver_error = psycopg.Error
    period_labels: ClassVar[dict[Grain, str]] = {
        "day": f"TO_CHAR({_MOMENT}, 'YYYY-MM-DD')",
        "week": f"TO_CHAR(DATE_TRUNC('week', {_MOMENT}), 'YYYY-MM-DD')",
        "month": f"TO_CHAR({_MOMENT}, 'YYYY-MM')",
        "quarter": f"TO_CHAR({_MOMENT}, 'YYYY-\"Q\"Q')",
        "year": f"TO_CHAR({_MOMENT}, 'YYYY')",
    }
    weekday_number = f"CAST(EXTRACT(ISODOW FROM {_MOMENT}) AS INTEGER)"
    period_keys: ClassVar[dict[Grain, str]] = {grain: f"DATE_TRUNC('{grain}', {_MOMENT})" for grain in period_labels}
    shifted_times: ClassVar[dict[Kind, str]] = {
        "datetime": f"({_MOMENT} + amount * INTERVAL '1 minute')",
        "zoned_datetime": "((moment AT TIME ZONE 'UTC') + amount * INTERVAL '1 minute')",
    }
    _read_schema = staticmethod(read_schema)
    _schema_version = staticmethod(schema_version)
    _audit = staticmethod(audit)

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._address = address_of(project)

    def _connect(self) -> Connection:
        return psycopg.connect(
            conninfo(self._address),
            autocommit=True,
            prepare_threshold=None,
            cursor_factory=psycopg.RawCursor,  # which leaves % alone
            context=ADAPTERS,
        )

    def _begin(self, connection: Connection, limits: Limits) -> None:
        timeout_ms = min(ceil(limits.timeout_s * 1000), 2**31 - 1)
        settings = _SETTINGS | {"TimeZone": self._zone.key, "statement_timeout": timeout_ms}
        assignments = "".join(f"; SET LOCAL {name} = '{value}'" for name, value in settings.items())
        connection.execute(f"BEGIN READ ONLY{assignments}")

    def _fetch(self, connection: Connection, sql: str, limits: Limits, sink: RowSink | None) -> FetchedRows:
        cursor: psycopg.Cursor[Any] | psycopg.RawServerCursor[Any]
        if sink is None:
            cursor, window = connection.cursor(), "UNBOUNDED"
        else:
            connection.execute("SET LOCAL cursor_tuple_fraction = 1")  # or the plan favours the first rows
            cursor, window = psycopg.RawServerCursor(connection, "tieout_rows"), str(BATCH_ROWS - 1)
            cursor.itersize = BATCH_ROWS
        with cursor:
            bounded = labelled(_BOUNDED.format(sql=sql, window=window))
            cursor.execute(bounded, (limits.max_rows + 1, limits.max_result_bytes))
            columns = (cursor.description or [])[:-1]
            rows, truncated = take_rows((row[:-1] for row in with_money_as_numbers(cursor)), limits, sink)
        kinds = tuple(kind_of_oid(column.type_code) for column in columns)
        return FetchedRows(tuple(column.name for column in columns), kinds, rows, truncated)

    def _estimate_rows(self, connection: Connection, sql: str, limits: Limits) -> int:
        # In a parallel plan, each estimate is one worker's part.
        connection.execute("SET LOCAL max_parallel_workers_per_gather = 0")
        # Asking for a binary result makes the server refuse a second statement.
        [[[explained]]] = connection.execute(f"EXPLAIN (FORMAT JSON, VERBOSE) {sql}", binary=True)
        return largest_step(explained["Plan"], limits.max_scan_rows, partial(table_size, connection))

    def _stop(self, connection: Connection) -> None:
        connection.cancel_safe(timeout=CONNECT_TIMEOUT_S)

    def _end(self, connection: Connection) -> None:
        connection.rollback()

    def _explain_failure(self, error: psycopg.Error, limits: Limits) -> TieoutError:
        # The error's hint is left out, because it can suggest the name of a hidden column.
        state, message = error.sqlstate or "", error.diag.message_primary or str(error)
        if state.startswith(_ROLLED_BACK):
            hint = "Try again. On a standby, set hot_standby_feedback = on, or raise max_standby_streaming_delay."
            return TransientFailure("database_error", f"PostgreSQL cancelled the query: {message}.", hint)
        if state.startswith(_SERVER_FAULTS) or (not state and isinstance(error, psycopg.OperationalError)):
            return unreachable(self.title, message)
        if _OVERSIZED in message:
            return too_large(limits)
        if isinstance(error, errors.ReadOnlySqlTransaction):
            return not_a_read()
        # Only a fault found in the text has a position. Its class is no guide: `value::regclass` gives 42P01 too.
        if error.diag.statement_position is None:
            return QueryFailed(message)
        hint = _CAST_HINT if isinstance(error, errors.UndefinedFunction) else ""
        return QueryFailed(message, _UNKNOWN_NAMES.get(state, "database_error"), about_data=False, hint=hint)


def conninfo(to: ServerAddress) -> str:
    place = {"host": to.host, "port": to.port, "dbname": to.database, "user": to.user, "password": to.password}
    options: dict[str, Any] = _DEFAULT_OPTIONS | place | to.options | {"client_encoding": "UTF8"}
    return psycopg.conninfo.make_conninfo(**options)


ENGINE = PostgresEngine
