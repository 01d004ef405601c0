"""Running queries on a server of the PostgreSQL family."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from math import ceil
from typing import Any, ClassVar

import psycopg
from psycopg import errors

from tieout.engines.base import AccountAudit, FetchedRows
from tieout.engines.failures import (
    NO_ANSWER,
    OVERSIZED,
    QueryFailed,
    TransientFailure,
    not_a_read,
    refused_session,
    too_large,
    unreachable,
)
from tieout.engines.family import FamilyEngine
from tieout.engines.pooled import CONNECT_TIMEOUT_S
from tieout.engines.postgres.flavors import named_by, recognise
from tieout.engines.postgres.flavors.base import Flavor
from tieout.engines.postgres.types import ADAPTERS, Connection
from tieout.engines.schema import Schema, TableInfo
from tieout.engines.urls import ServerAddress, address_of, scheme_of
from tieout.engines.values import RowSink
from tieout.errors import TieoutError
from tieout.language.periods import Grain
from tieout.project import Project
from tieout.project.kinds import Kind
from tieout.project.specs import Limits

_DEFAULT_OPTIONS = {"application_name": "tieout", "connect_timeout": CONNECT_TIMEOUT_S, "tcp_user_timeout": 30_000}

_UNKNOWN_NAMES = {
    errors.UndefinedColumn.sqlstate: "unknown_column",
    errors.UndefinedTable.sqlstate: "table_not_allowed",
}
_CAST_HINT = "Cast the arguments to types that it takes, as in ROUND(CAST(x AS numeric), 2)."
_ROLLED_BACK = "40"  # the class in which a standby cancels a query that conflicts with the changes it must replay
_SERVER_FAULTS = ("08", "57P", "58")
_SERVER_SPOKE = re.compile("FATAL|password|SSL|certificate")
_MOMENT = "CAST(moment AS TIMESTAMP)"


class PostgresEngine(FamilyEngine[Connection, Flavor]):
    driver_error = psycopg.Error
    period_labels: ClassVar[dict[Grain, str]] = {
        "day": f"TO_CHAR({_MOMENT}, 'YYYY-MM-DD')",
        "week": f"TO_CHAR(DATE_TRUNC('week', {_MOMENT}), 'YYYY-MM-DD')",
        "month": f"TO_CHAR({_MOMENT}, 'YYYY-MM')",
        "quarter": f"TO_CHAR({_MOMENT}, 'YYYY-\"Q\"Q')",
        "year": f"TO_CHAR({_MOMENT}, 'YYYY')",
    }
    weekday_number = f"((CAST(EXTRACT(DOW FROM {_MOMENT}) AS INTEGER) + 6) % 7 + 1)"  # Redshift has no ISODOW
    period_keys: ClassVar[dict[Grain, str]] = {grain: f"DATE_TRUNC('{grain}', {_MOMENT})" for grain in period_labels}
    shifted_times: ClassVar[dict[Kind, str]] = {
        "datetime": f"({_MOMENT} + amount * INTERVAL '1 minute')",
        "zoned_datetime": "((moment AT TIME ZONE 'UTC') + amount * INTERVAL '1 minute')",
    }

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        named, to = named_by(scheme_of(project)), address_of(project)
        self.title, self._address = named.title, replace(to, port=to.port or named.port)

    def _read_schema(self, connection: Connection) -> Schema:
        return self.flavor.read_schema(connection)

    def _schema_version(self, connection: Connection) -> str:
        return self.flavor.schema_version(connection)

    def _audit(self, connection: Connection, tables: Sequence[TableInfo]) -> AccountAudit:
        return self.flavor.audit(connection, tables)

    def _connect(self) -> Connection:
        connection = psycopg.connect(
            conninfo(self._address),
            autocommit=True,
            prepare_threshold=None,
            cursor_factory=psycopg.RawCursor,  # which leaves % alone
            context=ADAPTERS,
        )
        with ExitStack() as unless_known:
            unless_known.callback(connection.close)
            self._recognised = recognise(connection.info.server_version)
            unless_known.pop_all()
        self.title = self._recognised.title
        return connection

    def _begin(self, connection: Connection, limits: Limits) -> None:
        timeout_ms = min(ceil(limits.timeout_s * 1000), 2**31 - 1)
        settings = self.flavor.settings | {"TimeZone": self._zone.key, "statement_timeout": timeout_ms}
        assignments = "".join(f"; SET LOCAL {name} = '{value}'" for name, value in settings.items())
        connection.execute(f"BEGIN READ ONLY{assignments}")

    def _fetch(self, connection: Connection, sql: str, limits: Limits, sink: RowSink | None) -> FetchedRows:
        return self.flavor.fetch(connection, sql, limits, sink)

    def _estimate_rows(self, connection: Connection, sql: str, limits: Limits) -> int | None:
        return self.flavor.estimate_rows(connection, sql, limits)

    def _stop(self, connection: Connection) -> None:
        connection.cancel_safe(timeout=CONNECT_TIMEOUT_S)

    def _end(self, connection: Connection) -> None:
        connection.rollback()

    def _explain_connect_failure(self, error: psycopg.Error) -> TieoutError:
        if error.sqlstate and not error.sqlstate.startswith(_SERVER_FAULTS):  # a login's failure has no state
            return refused_session(self.title, error.diag.message_primary)
        return unreachable(self.title, error, None if _SERVER_SPOKE.search(str(error)) else NO_ANSWER)

    def _explain_failure(self, error: psycopg.Error, limits: Limits) -> TieoutError:
        # The error's hint is left out, because it can suggest the name of a hidden column.
        state, message = error.sqlstate or "", error.diag.message_primary or str(error)
        if state.startswith(_ROLLED_BACK):
            hint = "Try again. On a standby, set hot_standby_feedback = on, or raise max_standby_streaming_delay."
            return TransientFailure("database_error", f"{self.title} cancelled the query: {message}.", hint)
        if state.startswith(_SERVER_FAULTS) or (not state and isinstance(error, psycopg.OperationalError)):
            return unreachable(self.title, message)
        if OVERSIZED in message:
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
