"""Reading a DuckDB file's schema."""

from collections.abc import Iterator
from contextlib import suppress

import duckdb
import sqlglot
from duckdb import DuckDBPyConnection
from sqlglot import exp

from tieout.engines.duckdb.types import kind_of
from tieout.engines.schema import ColumnInfo, ForeignKey, IndexInfo, Schema, TableInfo, digest, grouped
from tieout.engines.syntax.duckdb import SYNTAX
from tieout.engines.views import trace_views

_OWN = "database_name = current_database()"
_TABLES = f"SELECT schema_name, table_name, estimated_size, comment FROM duckdb_tables() WHERE {_OWN} ORDER BY 1, 2"
_VIEWS = f"SELECT schema_name, view_name, sql, comment FROM duckdb_views() WHERE {_OWN} AND NOT internal ORDER BY 1, 2"
_COLUMNS = f"""
    SELECT schema_name, table_name, column_name, data_type, is_nullable, comment,
           CASE WHEN is_generated THEN generation_expression END
    FROM duckdb_columns() WHERE {_OWN} AND NOT internal ORDER BY column_index
"""
_CONSTRAINTS = f"""
    SELECT schema_name, table_name, constraint_type, constraint_column_names, referenced_table, referenced_column_names
    FROM duckdb_constraints() WHERE {_OWN} ORDER BY constraint_index
"""
_INDEXES = f"SELECT schema_name, table_name, is_unique, sql FROM duckdb_indexes() WHERE {_OWN} ORDER BY index_name"
_MACROS = f"SELECT lower(function_name) FROM duckdb_functions() WHERE {_OWN} AND NOT internal"


def schema_version(connection: DuckDBPyConnection) -> str:
    return digest([connection.execute(sql).fetchall() for sql in (_TABLES, _VIEWS, _COLUMNS, _CONSTRAINTS, _INDEXES)])


def read_schema(connection: DuckDBPyConnection) -> Schema:
    columns, constraints, indexes = (
        grouped(connection.execute(sql).fetchall(), 2) for sql in (_COLUMNS, _CONSTRAINTS, _INDEXES)
    )
    tables = []
    for schema, name, rows, comment in connection.execute(_TABLES).fetchall():
        described = (ColumnInfo(c, type_, kind_of(type_), *rest) for c, type_, *rest in columns[schema, name])
        declared = grouped(constraints[schema, name])
        # DuckDB has no foreign keys across schemas.
        foreign = (ForeignKey(tuple(own), schema, to, tuple(theirs)) for own, to, theirs in declared["FOREIGN KEY"])
        table = TableInfo(schema, name, tuple(described), foreign_keys=tuple(foreign), rows=rows, comment=comment)
        keys = [IndexInfo(tuple(own), is_unique=True, is_primary=True) for own, *_ in declared["PRIMARY KEY"]]
        keys += (IndexInfo(tuple(own), is_unique=True) for own, *_ in declared["UNIQUE"])
        tables.append(table.with_indexes([*keys, *_plain_indexes(table, indexes[schema, name])]))

    views = connection.execute(_VIEWS).fetchall()
    for schema, name, _, comment in views:
        # The columns on record are those that the view had when it was made, and it may no longer work at all.
        with suppress(duckdb.ProgrammingError, duckdb.PermissionException):
            view = connection.sql(f"SELECT * FROM {SYNTAX.quote(schema, name)}")
            notes = {column: note for column, _, _, note, _ in columns[schema, name]}
            typed = zip(view.columns, map(str, view.types), strict=True)
            described = (ColumnInfo(c, type_, kind_of(type_), comment=notes.get(c)) for c, type_ in typed)
            tables.append(TableInfo(schema, name, tuple(described), comment=comment, is_view=True))

    macros = {name for (name,) in connection.execute(_MACROS).fetchall()} if views else set()
    definitions = {(schema, name): sql for schema, name, sql, _ in views}
    [(database,)] = connection.execute("SELECT current_database()").fetchall()
    return Schema(("main",), trace_views(tables, definitions, "duckdb", lambda f: f.text.lower() in macros), database)


def _plain_indexes(table: TableInfo, indexes: list[tuple[bool, str]]) -> Iterator[IndexInfo]:
    spelt = {column.name.lower(): column.name for column in table.columns}
    for unique, sql in indexes:
        with suppress(sqlglot.ParseError):
            parts = [ordered.this for ordered in sqlglot.parse_one(sql, read="duckdb").find_all(exp.Ordered)]
            if parts and all(isinstance(part, exp.Column) and part.name.lower() in spelt for part in parts):
                yield IndexInfo(tuple(spelt[part.name.lower()] for part in parts), unique)
