"""Running queries on a Trino cluster."""

import json
from datetime import UTC, datetime
from typing import ClassVar

from sqlglot import exp
from trino.exceptions import Error

from tieout.engines.base import FetchedRows
from tieout.engines.failures import require_query
from tieout.engines.pooled import PooledEngine
from tieout.engines.schema import Schema
from tieout.engines.syntax.trino import SYNTAX, typed_literal
from tieout.engines.trino.cluster import cluster_of
from tieout.engines.trino.connection import TrinoConnection, explain_failure
from tieout.engines.trino.plan import largest_step
from tieout.engines.trino.schema import audit, read_schema, schema_version
from tieout.engines.trino.types import kind_of, read_value
from tieout.engines.values import RowSink, take_rows
from tieout.language.periods import Grain
from tieout.project import Project
from tieout.project.kinds import Kind
from tieout.project.specs import Limits
from tieout.tracing import labelled

# The time may be a date, a timestamp or text, and Trino casts no text that has a T in it.
_DAY = "CAST(SUBSTR(CAST(moment AS VARCHAR), 1, 10) AS DATE)"


class TrinoEngine(PooledEngine[TrinoConnection]):
    title = "Trino"
    syntax = SYNTAX
    driver_error = Error
    period_labels: ClassVar[dict[Grain, str]] = {
        "day": f"DATE_FORMAT({_DAY}, '%Y-%m-%d')",
        "week": f"DATE_FORMAT(DATE_TRUNC('week', {_DAY}), '%Y-%m-%d')",
        "month": f"DATE_FORMAT({_DAY}, '%Y-%m')",
        "quarter": f"CONCAT(DATE_FORMAT({_DAY}, '%Y-Q'), CAST(QUARTER({_DAY}) AS VARCHAR))",
        "year": f"DATE_FORMAT({_DAY}, '%Y')",
    }
    weekday_number = f"DAY_OF_WEEK({_DAY})"
    shifted_times: ClassVar[dict[Kind, str]] = {
        "datetime": "DATE_ADD('minute', amount, CAST(moment AS TIMESTAMP(12)))",
        "zoned_datetime": "DATE_ADD('minute', amount, CAST(AT_TIMEZONE(moment, 'UTC') AS TIMESTAMP(12)))",
        "text": "DATE_ADD('minute', amount, CAST(REPLACE(moment, 'T', ' ') AS TIMESTAMP(12)))",
    }
    _explain_failure = staticmethod(explain_failure)
    _audit = staticmethod(audit)

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._cluster = cluster_of(project)

    def time_bound(self, moment: datetime, kind: Kind) -> exp.Expr:
        if kind == "text":
            return super().time_bound(moment, kind)
        if kind == "date":
            return typed_literal(super().time_bound(moment, kind), exp.DataType.build("DATE"))
        # Trino takes no offset with seconds in it, as zones had before they were standard.
        moment = moment.astimezone(UTC) if moment.tzinfo and len(moment.strftime("%z")) > 5 else moment
        return typed_literal(exp.Literal.string(moment.isoformat(" ")), exp.DataType.build("TIMESTAMP"))

    def _read_schema(self, connection: TrinoConnection) -> Schema:
        return read_schema(connection, self._cluster)

    def _schema_version(self, connection: TrinoConnection) -> str:
        return schema_version(connection, self._cluster)

    def _connect(self) -> TrinoConnection:
        return TrinoConnection(self._cluster, self._zone.key)

    def _begin(self, connection: TrinoConnection, limits: Limits) -> None:
        connection.limit_time(limits.timeout_s)

    def _fetch(self, connection: TrinoConnection, sql: str, limits: Limits, sink: RowSink | None) -> FetchedRows:
        require_query(sql)
        connection.begin_read_only()  # here, under the watchdog, since it waits in the cluster's queue like a query
        with connection.stream(labelled(sql)) as (columns, stream):
            types = [column["typeSignature"] for column in columns]
            rows, truncated = take_rows((list(map(read_value, row, types)) for row in stream), limits, sink)
        kinds = tuple(kind_of(type_["rawType"]) for type_ in types)
        return FetchedRows(tuple(column["name"] for column in columns), kinds, rows, truncated)

    def _estimate_rows(self, connection: TrinoConnection, sql: str, limits: Limits) -> int:
        require_query(sql)
        [[plan]] = connection.rows(f"EXPLAIN (TYPE LOGICAL, FORMAT JSON) {sql}")
        return largest_step(json.loads(plan))

    def _stop(self, connection: TrinoConnection) -> None:
        connection.stop()

    def _end(self, connection: TrinoConnection) -> None:
        connection.roll_back()


ENGINE = TrinoEngine
