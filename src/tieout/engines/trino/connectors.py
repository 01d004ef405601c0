"""Telling real tables from the rest. Most connectors show a connected database's view as a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trino.exceptions import TrinoQueryError

from tieout.engines.schema import Relation, TableInfo, grouped
from tieout.engines.syntax.base import words
from tieout.engines.syntax.trino import SYNTAX
from tieout.engines.trino.connection import TrinoConnection

# These have no views, or list them as views.
LIST_VIEWS_AS_VIEWS = words("delta_lake hive hudi iceberg kafka kudu memory tpcds tpch")

# The others' databases are asked, each in its own SQL. A partition shows its parent's rows, so it is left out too.
TABLE_LISTS = {
    **dict.fromkeys(
        ("mariadb", "mysql", "redshift", "singlestore", "snowflake", "sqlserver"),
        "SELECT TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_TYPE = 'BASE TABLE'",
    ),
    "postgresql": """
        SELECT n.nspname::text, c.relname::text FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p') AND c.oid NOT IN (SELECT inhrelid FROM pg_inherits)
    """,
}


def trace_tables(connection: TrinoConnection, catalog: str, tables: Sequence[TableInfo]) -> Iterator[TableInfo]:
    """One catalog's tables. Any that may be a view is marked as reading unknown tables."""
    connector = dict(connection.rows("SELECT catalog_name, connector_name FROM system.metadata.catalogs"))[catalog]
    real = None if connector in LIST_VIEWS_AS_VIEWS else _real_tables(connection, catalog, connector)
    for table in tables:
        yield table if real is None or _remote_name(table) in real else replace(table, reads=None)


def link_duplicate_tables(tables: Sequence[TableInfo]) -> Iterator[TableInfo]:
    """Two catalogs can show one table. Those with the same schema, name and columns are taken to read each other."""

    def likeness(table: TableInfo) -> tuple[Relation, frozenset[str]]:
        return _remote_name(table), frozenset(column.name for column in table.columns)

    alike = grouped((likeness(table), table.relation) for table in tables)
    for table in tables:
        duplicates = tuple(relation for (relation,) in alike[likeness(table)] if relation != table.relation)
        yield table if table.reads is None else replace(table, reads=table.reads + duplicates)


def _real_tables(connection: TrinoConnection, catalog: str, connector: str) -> set[Relation]:
    if connector not in TABLE_LISTS:
        return set()
    name, query = SYNTAX.quote(catalog), SYNTAX.text(TABLE_LISTS[connector])
    try:
        rows = connection.rows(f"SELECT * FROM TABLE({name}.system.query({query}))")
    except TrinoQueryError:  # access control often denies the function
        return set()
    return {(schema.lower(), table.lower()) for schema, table in rows}


def _remote_name(table: TableInfo) -> Relation:
    return table.schema.rpartition(".")[2], table.name
