"""Reading the schemas that a project uses, and the user's privileges. No Trino connector reports keys or indexes."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isfinite
from typing import Any

from trino.exceptions import TrinoQueryError

from tieout.engines.base import AccountAudit
from tieout.engines.schema import ColumnInfo, Schema, TableInfo, digest, grouped
from tieout.engines.syntax.trino import SYNTAX
from tieout.engines.trino.cluster import TrinoCluster
from tieout.engines.trino.connection import TrinoConnection
from tieout.engines.trino.connectors import link_duplicate_tables, trace_tables
from tieout.engines.trino.types import kind_of
from tieout.engines.urls import bad_url
from tieout.engines.views import trace_views
from tieout.errors import suggest

_SIZED_AT_ONCE = 50
_SIZING_S = 20

# Each has a placeholder for the test of its schema, and is about one catalog, so no other connector is asked.
_COLUMNS = """
    SELECT table_schema, table_name, column_name, data_type, is_nullable, comment
    FROM {catalog}.information_schema.columns WHERE table_schema {wanted} ORDER BY 1, 2, ordinal_position
"""
_COMMENTS = """
    SELECT schema_name, table_name, comment FROM system.metadata.table_comments
    WHERE catalog_name = {name} AND schema_name {wanted}
"""
# A materialized view's rows are in a storage table, which some connectors list as a table of its own.
_DEFINITIONS = """
    SELECT table_schema, table_name, view_definition FROM {catalog}.information_schema.views WHERE table_schema {wanted}
    UNION ALL SELECT shown_in, shown_as, definition FROM system.metadata.materialized_views,
        UNNEST(ARRAY[schema_name, storage_schema], ARRAY[name, storage_table]) AS shown (shown_in, shown_as)
    WHERE catalog_name = {name} AND schema_name {wanted} ORDER BY 1, 2
"""


def schema_version(connection: TrinoConnection, cluster: TrinoCluster) -> str:
    wanted = _wanted(connection, cluster)
    facts = [_ask(connection, fact, *place) for place in wanted.items() for fact in (_COLUMNS, _DEFINITIONS)]
    return digest([cluster.schema, wanted, facts])


def read_schema(connection: TrinoConnection, cluster: TrinoCluster) -> Schema:
    tables: list[TableInfo] = []
    definitions = {}
    for catalog, wanted in _wanted(connection, cluster).items():
        columns, comments, views = (
            grouped(_ask(connection, fact, catalog, wanted), 2) for fact in (_COLUMNS, _COMMENTS, _DEFINITIONS)
        )
        listed = []
        for (schema, name), own in columns.items():
            table = TableInfo(
                schema if catalog == cluster.catalog else f"{catalog}.{schema}",
                name,
                tuple(ColumnInfo(c, type_, kind_of(type_), nulls == "YES", note) for c, type_, nulls, note in own),
                comment=next((comment for (comment,) in comments[schema, name]), None),
                is_view=bool(views[schema, name]),
                place=(catalog, schema),
            )
            listed.append(table)
            if table.is_view:
                definitions[table.relation] = views[schema, name][0][0] or ""
        tables += trace_tables(connection, catalog, listed)
    if not any(table.schema == cluster.schema for table in tables):
        _require_schema(connection, cluster)
    sizes = dict(_sizes(connection, [table for table in tables if not table.is_view], time.monotonic() + _SIZING_S))
    sized = (replace(table, rows=sizes.get(_path(table))) for table in link_duplicate_tables(tables))
    search_path = (cluster.schema,) if cluster.schema else ()
    return Schema(search_path, trace_views(sized, definitions, "trino"), cluster.catalog)


def full_name(table: TableInfo) -> str:
    return SYNTAX.quote(*_path(table))


def _wanted(connection: TrinoConnection, cluster: TrinoCluster) -> dict[str, str]:
    """For each catalog, the test of a schema's name. With no schema in the URL, all of its catalog is read."""
    catalogs = [name for (name,) in connection.rows("SHOW CATALOGS") if name != "system"]
    if cluster.catalog not in catalogs:
        raise bad_url("names a catalog that this user does not have", suggest(cluster.catalog, catalogs))
    places = cluster.others | {(cluster.catalog, cluster.schema or "")}
    schemas = grouped(sorted(place for place in places if place[0] in catalogs and place[1] != "information_schema"))
    wanted = {catalog: f"IN ({', '.join(SYNTAX.text(name) for (name,) in own)})" for catalog, own in schemas.items()}
    return wanted if cluster.schema else wanted | {cluster.catalog: "<> 'information_schema'"}


def _require_schema(connection: TrinoConnection, cluster: TrinoCluster) -> None:
    schemas = [name for (name,) in connection.rows(f"SHOW SCHEMAS FROM {SYNTAX.quote(cluster.catalog)}")]
    if cluster.schema and cluster.schema not in schemas:
        raise bad_url("names a schema that this user does not have", suggest(cluster.schema, schemas))


def _ask(connection: TrinoConnection, sql: str, catalog: str, wanted: str) -> list[list[Any]]:
    return connection.rows(sql.format(catalog=SYNTAX.quote(catalog), name=SYNTAX.text(catalog), wanted=wanted))


def _sizes(
    connection: TrinoConnection, tables: Sequence[TableInfo], until: float
) -> Iterator[tuple[tuple[str, ...], int]]:
    """Row counts, from one plan over many tables. One bad table fails the plan, so a failed batch is halved."""
    if not tables or time.monotonic() > until:
        return
    plan = _plan_reading(connection, tables) if len(tables) <= _SIZED_AT_ONCE else None
    if plan:
        for read in plan["inputTableColumnInfos"]:
            table, rows = read["table"], float(read["estimate"]["outputRowCount"])
            if isfinite(rows):
                yield (table["catalog"], table["schemaTable"]["schema"], table["schemaTable"]["table"]), round(rows)
    elif middle := len(tables) // 2:
        yield from _sizes(connection, tables[:middle], until)
        yield from _sizes(connection, tables[middle:], until)


def _plan_reading(connection: TrinoConnection, tables: Sequence[TableInfo]) -> Any:
    scans = " UNION ALL ".join(f"SELECT 1 FROM {full_name(table)}" for table in tables)
    try:
        [[plan]] = connection.rows(f"EXPLAIN (TYPE IO, FORMAT JSON) {scans}")
    except TrinoQueryError:
        return None
    return json.loads(plan)


def _path(table: TableInfo) -> tuple[str, ...]:
    return *(table.place or ()), table.name


def audit(connection: TrinoConnection, tables: Sequence[TableInfo]) -> AccountAudit:
    """Trino lists no privileges for most catalogs, so one table in each schema is tried."""
    samples = {table.place: table for table in tables if not table.is_view}
    catalogs = "|".join(sorted({re.escape(table.place[0]) for table in tables if table.place}))
    rule = {"user": "tieout_reader", "catalog": catalogs, "allow": "read-only"}
    grants = ('Put this first under "catalogs" in the file of access rules on the coordinator:', json.dumps(rule))
    return AccountAudit(can_write=any(_may_insert(connection, table) for table in samples.values()), grants=grants)


def _may_insert(connection: TrinoConnection, table: TableInfo) -> bool:
    """The statement is checked, and is neither planned nor run."""
    try:
        connection.rows(f"EXPLAIN (TYPE VALIDATE) INSERT INTO {full_name(table)} SELECT * FROM {full_name(table)}")
    except TrinoQueryError:
        return False
    return True
