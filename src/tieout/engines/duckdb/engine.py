"""Running queries on a DuckDB file."""

import json
from typing import Any, ClassVar

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from tieout.engines.base import FetchedRows
from tieout.engines.duckdb.plan import largest_step
from tieout.engines.duckdb.schema import read_schema, schema_version
from tieout.engines.duckdb.types import kind_of, read_values
from tieout.engines.failures import OVERSIZED, QueryFailed, not_a_read, too_heavy, too_large, unreachable
from tieout.engines.pooled import PooledEngine
from tieout.engines.syntax.duckdb import SYNTAX
from tieout.engines.urls import file_of
from tieout.engines.values import RowSink, take_rows
from tieout.errors import TieoutError
from tieout.language.periods import Grain
from tieout.project import Project
from tieout.project.kinds import Kind
from tieout.project.specs import Limits

_CONFIG: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "python_enable_replacements": False,
    "memory_limit": "2GiB",
    "max_temp_directory_size": "8GiB",
    "allowed_configs": ["TimeZone", "enable_progress_bar"],
    "lock_configuration": True,
}
_MOMENT = "CAST(moment AS TIMESTAMP)"


class DuckDBEngine(PooledEngine[DuckDBPyConnection]):
    title = "DuckDB"
    syntax = SYNTAX
    driver_error = duckdb.Error
    estimates_before_rules = True
    read_only_query = "SELECT current_setting('access_mode') = 'read_only'"
    period_labels: ClassVar[dict[Grain, str]] = {
        "day": f"STRFTIME({_MOMENT}, '%Y-%m-%d')",
        "week": f"STRFTIME(DATE_TRUNC('week', {_MOMENT}), '%Y-%m-%d')",
        "month": f"STRFTIME({_MOMENT}, '%Y-%m')",
        "quarter": f"(STRFTIME({_MOMENT}, '%Y-Q') || QUARTER({_MOMENT}))",
        "year": f"STRFTIME({_MOMENT}, '%Y')",
    }
    weekday_number = f"ISODOW({_MOMENT})"
    period_keys: ClassVar[dict[Grain, str]] = {grain: f"DATE_TRUNC('{grain}', {_MOMENT})" for grain in period_labels}
    shifted_times: ClassVar[dict[Kind, str]] = {
        "datetime": f"({_MOMENT} + amount * INTERVAL '1' MINUTE)",
        "zoned_datetime": "((moment AT TIME ZONE 'UTC') + amount * INTERVAL '1' MINUTE)",
    }
    _read_schema = staticmethod(read_schema)
    _schema_version = staticmethod(schema_version)

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._file = file_of(project)

    def _connect(self) -> DuckDBPyConnection:
        # Connections to one file share one instance, and so one cache and one memory limit.
        connection = duckdb.connect(self._file, read_only=True, config=_CONFIG)
        connection.execute(f"SET TimeZone = {SYNTAX.text(self._zone.key)}")
        connection.execute("SET enable_progress_bar = false")  # it prints to stdout, which MCP speaks on
        return connection

    def _fetch(self, connection: DuckDBPyConnection, sql: str, limits: Limits, sink: RowSink | None) -> FetchedRows:
        relation = _bind(connection, sql)
        rows, truncated = take_rows(read_values(connection, relation, limits, streamed=sink is not None), limits, sink)
        return FetchedRows(
            tuple(relation.columns), tuple(kind_of(str(type_)) for type_ in relation.types), rows, truncated
        )

    def _estimate_rows(self, connection: DuckDBPyConnection, sql: str, limits: Limits) -> int:
        _bind(connection, sql)
        [(_, plan)] = connection.execute(f"EXPLAIN (FORMAT JSON) {sql}").fetchall()
        return largest_step(json.loads(plan))

    def _stop(self, connection: DuckDBPyConnection) -> None:
        connection.interrupt()

    def _end(self, connection: DuckDBPyConnection) -> None:
        connection.abort()  # a streamed result that was not read to its end

    def _explain_failure(self, error: duckdb.Error, limits: Limits) -> TieoutError:
        if OVERSIZED in str(error):
            return too_large(limits)
        if isinstance(error, duckdb.OutOfMemoryException):
            return too_heavy(f"The query needs more than {_CONFIG['memory_limit']} of memory.")
        if isinstance(error, duckdb.IOException | duckdb.FatalException | duckdb.ConnectionException):
            return unreachable(self.title, error)
        return QueryFailed(_first_line(error))


def _bind(connection: DuckDBPyConnection, sql: str) -> DuckDBPyRelation:
    """The statement with its names and types resolved. No row has been read yet."""
    try:
        statements = connection.extract_statements(sql)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise not_a_read()
        return connection.sql(statements[0])
    except (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException) as error:
        message, code = _first_line(error), "database_error"
        if "Referenced column" in message or "does not have a column named" in message:
            code = "unknown_column"
        elif "Table with name" in message:
            code = "table_not_allowed"
        raise QueryFailed(message, code, about_data=False) from None


def _first_line(error: duckdb.Error) -> str:
    """The lines after it suggest names, among them those of hidden columns and tables."""
    return str(error).partition("\n")[0]


ENGINE = DuckDBEngine
