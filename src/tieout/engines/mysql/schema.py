"""Reading a MySQL or MariaDB server's schema, in one query for each kind of fact, and the account's privileges."""

import re
from collections.abc import Sequence, Set
from typing import Any

from sqlglot import TokenType

from tieout.engines.base import AccountAudit
from tieout.engines.mysql.connection import MySQLConnection
from tieout.engines.schema import ColumnInfo, ForeignKey, IndexInfo, Schema, TableInfo, digest, grouped
from tieout.engines.syntax.mysql import SYNTAX
from tieout.engines.views import trace_views
from tieout.project.kinds import Kind

_SYSTEM_SCHEMAS = frozenset({"information_schema", "mysql", "performance_schema", "sys"})

# Each is about one database: only then does MariaDB leave the other databases' tables unopened.
_TABLES = """
    SELECT table_name, table_type, table_rows, table_comment FROM information_schema.tables
    WHERE table_schema = {} ORDER BY 1
"""
_COLUMNS = """
    SELECT table_name, column_name, column_type, data_type, is_nullable, column_comment, generation_expression
    FROM information_schema.columns WHERE table_schema = {} ORDER BY table_name, ordinal_position
"""
_INDEXES = """
    SELECT table_name, index_name, non_unique, column_name FROM information_schema.statistics
    WHERE table_schema = {} ORDER BY table_name, index_name, seq_in_index
"""
_FOREIGN_KEYS = """
    SELECT table_name, constraint_name, referenced_table_schema, referenced_table_name, column_name,
           referenced_column_name FROM information_schema.key_column_usage
    WHERE table_schema = {} AND referenced_table_name IS NOT NULL ORDER BY table_name, constraint_name, ordinal_position
"""
_VIEWS = "SELECT table_name, view_definition FROM information_schema.views WHERE table_schema = {} ORDER BY 1"

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("tinyint", "smallint", "mediumint", "int", "bigint", "year", "bit"), "integer"),
    **dict.fromkeys(("char", "varchar", "tinytext", "text", "mediumtext", "longtext", "enum", "set"), "text"),
    **dict.fromkeys(("float", "double"), "float"),
    "decimal": "decimal",
    "date": "date",
    "datetime": "datetime",
    "timestamp": "zoned_datetime",
}
_PRIVILEGES = re.compile(r"GRANT (.+?) ON ")
_WRITING = re.compile(r"\b(ALL|INSERT|UPDATE|DELETE|DROP|ALTER|CREATE(?! TEMPORARY)|INDEX|TRIGGER|FILE|SUPER)\b")
_READER = "'tieout_reader'@'%'"


def schema_version(connection: MySQLConnection, others: Set[str]) -> str:
    current, databases = _databases(connection, others)
    facts = (_COLUMNS, _INDEXES, _FOREIGN_KEYS, _VIEWS)
    return digest([current, databases, [_ask(connection, fact, name) for name in databases for fact in facts]])


def read_schema(connection: MySQLConnection, others: Set[str]) -> Schema:
    current, databases = _databases(connection, others)
    tables = [table for database in databases for table in _tables(connection, database)]
    shown = {(database, name): sql for database in databases for name, sql in _ask(connection, _VIEWS, database)}
    # A definition is empty without the SHOW VIEW privilege. In one, only a stored function's name is quoted.
    definitions = {table.relation: shown.get(table.relation) or "" for table in tables if table.is_view}
    traced = trace_views(tables, definitions, "mysql", lambda function: function.token_type == TokenType.IDENTIFIER)
    return Schema((current,) if current else (), traced)


def _databases(connection: MySQLConnection, others: Set[str]) -> tuple[str | None, list[str]]:
    """The URL's database, and all that are to be read: it and the others named, or every one if the URL has none."""
    listed = connection.rows("SELECT schema_name, DATABASE() FROM information_schema.schemata ORDER BY 1")
    current = listed[0][1]
    wanted = (name for name, _ in listed if current in (None, name) or name.casefold() in others)
    return current, [name for name in wanted if name.casefold() not in _SYSTEM_SCHEMAS]


def _ask(connection: MySQLConnection, sql: str, database: str) -> list[list[Any]]:
    return connection.rows(sql.format(SYNTAX.text(database)))


def _tables(connection: MySQLConnection, database: str) -> list[TableInfo]:
    columns, indexes, foreign_keys = (
        grouped(_ask(connection, fact, database)) for fact in (_COLUMNS, _INDEXES, _FOREIGN_KEYS)
    )
    tables = []
    for name, sort, rows, comment in _ask(connection, _TABLES, database):
        if not columns[name] or sort == "SEQUENCE":  # a broken view has no columns
            continue
        keys = [
            IndexInfo(tuple(column for (column,) in parts), not repeats, index == "PRIMARY")
            for (index, repeats), parts in grouped(indexes[name], 2).items()
            if [None] not in parts  # an expression has no name
        ]
        table = TableInfo(
            database,
            name,
            tuple(
                ColumnInfo(column, type_, _KINDS.get(base, "other"), nullable == "YES", note or None, formula or None)
                for column, type_, base, nullable, note, formula in columns[name]
            ),
            foreign_keys=tuple(
                ForeignKey(tuple(own for own, _ in pairs), schema, target, tuple(theirs for _, theirs in pairs))
                for (_, schema, target), pairs in grouped(foreign_keys[name], 3).items()
            ),
            rows=rows,
            comment=None if sort == "VIEW" else comment or None,
            is_view=sort == "VIEW",
        )
        tables.append(table.with_indexes(keys))
    return tables


def audit(connection: MySQLConnection, tables: Sequence[TableInfo]) -> AccountAudit:
    [[read_only]] = connection.rows("SELECT @@read_only")
    # Unlike information_schema, SHOW GRANTS has the privileges of the active roles too.
    granted = (_PRIVILEGES.match(grant) for (grant,) in connection.rows("SHOW GRANTS"))
    can_write = any(privileges and _WRITING.search(privileges[1]) for privileges in granted)
    grants = (f"CREATE USER {_READER} IDENTIFIED BY 'choose one';", *map(_grant, tables))
    return AccountAudit(read_only in (0, "OFF"), can_write, grants)


def _grant(table: TableInfo) -> str:
    # SHOW VIEW is needed to see what a view reads, and to EXPLAIN a query on it.
    privileges = "SELECT, SHOW VIEW" if table.is_view else "SELECT"
    return f"GRANT {privileges} ON {SYNTAX.quote(*table.relation)} TO {_READER};"
