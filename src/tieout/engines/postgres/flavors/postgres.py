"""PostgreSQL, from 12."""

from functools import partial
from itertools import chain
from typing import Any

import psycopg

from tieout.engines.base import FetchedRows
from tieout.engines.failures import OVERSIZED
from tieout.engines.postgres.flavors.base import Flavor
from tieout.engines.postgres.plan import largest_step
from tieout.engines.postgres.schema import audit, read_schema, schema_version, table_size
from tieout.engines.postgres.types import Connection, column_readers, kind_of_oid
from tieout.engines.syntax.postgres import SYNTAX
from tieout.engines.values import BATCH_ROWS, RowSink, take_rows
from tieout.project.specs import Limits
from tieout.tracing import labelled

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
_BOUNDED = f"""SELECT *, CAST(
    CASE WHEN SUM(octet_length(CAST(ROW(capped.*) AS text))) OVER (ROWS {{window}} PRECEDING) > $2
    THEN '{OVERSIZED}' ELSE 'true' END AS boolean
) FROM (SELECT * FROM (
{{sql}}
) AS asked LIMIT $1) AS capped"""


class PostgreSQL(Flavor):
    title = "PostgreSQL"
    syntax = SYNTAX
    settings = _SETTINGS
    read_only_query = "SELECT CAST(current_setting('transaction_read_only') = 'on' AS integer)"
    takes_fixes = True
    read_schema = staticmethod(read_schema)
    schema_version = staticmethod(schema_version)
    audit = staticmethod(audit)

    def fetch(self, connection: Connection, sql: str, limits: Limits, sink: RowSink | None) -> FetchedRows:
        cursor: psycopg.Cursor[Any] | psycopg.RawServerCursor[Any]
        if sink is None:
            cursor, window = connection.cursor(), "UNBOUNDED"
        else:
            connection.execute("SET LOCAL cursor_tuple_fraction = 1")  # or the plan favours the first rows
            cursor, window = psycopg.RawServerCursor(connection, "tieout_rows"), str(BATCH_ROWS - 1)
        with cursor:
            bounded = labelled(_BOUNDED.format(sql=sql, window=window))
            cursor.execute(bounded, (limits.max_rows + 1, limits.max_result_bytes))
            columns = (cursor.description or [])[:-1]
            oids = [column.type_code for column in columns]
            fetched = chain.from_iterable(iter(lambda: cursor.fetchmany(BATCH_ROWS), []))  # quicker than one by one
            rows, truncated = take_rows(fetched, limits, sink, column_readers(cursor, oids))
        kinds = tuple(map(kind_of_oid, oids))
        return FetchedRows(tuple(column.name for column in columns), kinds, rows, truncated)

    def estimate_rows(self, connection: Connection, sql: str, limits: Limits) -> int:
        # In a parallel plan, each estimate is one worker's part.
        connection.execute("SET LOCAL max_parallel_workers_per_gather = 0")
        # Asking for a binary result makes the server refuse a second statement.
        [[[explained]]] = connection.execute(f"EXPLAIN (FORMAT JSON, VERBOSE) {sql}", binary=True)
        return largest_step(explained["Plan"], limits.max_scan_rows, partial(table_size, connection))
