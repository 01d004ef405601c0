"""Reading an SQLite file's schema."""

import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sqlglot import TokenType, tokenize

from tieout.engines.schema import ColumnInfo, ForeignKey, IndexInfo, Schema, TableInfo, digest, grouped
from tieout.engines.syntax.sqlite import SYNTAX
from tieout.engines.views import trace_views
from tieout.project.kinds import Kind

MAIN = "main"
COUNTED_ROWS = 100_000

_RELATIONS = r"""
    SELECT m.name, l.type, l.wr, m.sql FROM pragma_table_list l JOIN sqlite_master m ON m.name = l.name
    WHERE l.schema = 'main' AND l.type <> 'shadow' AND m.type IN ('table', 'view')
      AND m.name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY m.name
"""
_COLUMNS = 'SELECT name, type, "notnull", pk, hidden FROM pragma_table_xinfo(?) WHERE hidden <> 1'
_INDEXES = """
    SELECT i.name, i."unique", c.name FROM pragma_index_list(?) i, pragma_index_info(i.name) c
    WHERE NOT i.partial ORDER BY i.name, c.seqno
"""
_FOREIGN_KEYS = 'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq'

# A declared type is free text. The first of these words that it holds decides, much as it does for affinity.
_KINDS: dict[str, Kind] = {
    "DATETIME": "datetime",
    "TIMESTAMP": "datetime",
    "DATE": "date",
    "BOOL": "boolean",
    "POINT": "other",
    "INTERVAL": "other",
    "INT": "integer",
    "CHAR": "text",
    "CLOB": "text",
    "TEXT": "text",
    "STRING": "text",
    "REAL": "float",
    "FLOA": "float",
    "DOUB": "float",
    "DEC": "decimal",
    "NUM": "decimal",
    "MONEY": "decimal",
}


def schema_version(connection: sqlite3.Connection) -> str:
    return digest(connection.execute("SELECT sql FROM sqlite_master").fetchall())


def read_schema(connection: sqlite3.Connection) -> Schema:
    relations = connection.execute(_RELATIONS).fetchall()
    tables: dict[str, TableInfo] = {}
    for name, sort, without_rowid, sql in relations:
        try:
            table = _read_table(connection, name, sql)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
            continue  # a view over a dropped table, or a virtual table whose module is missing
        if sort == "table":
            tables[name.lower()] = replace(table, rows=_row_estimate(connection, name, not without_rowid))
        else:
            tables[name.lower()] = replace(table, is_view=sort == "view", reads=None)
    linked = (replace(t, foreign_keys=tuple(_foreign_keys(connection, t, tables))) for t in tables.values())
    views = {(MAIN, name): sql for name, sort, _, sql in relations if sort == "view"}
    return Schema((MAIN,), trace_views(linked, views, "sqlite"))


def _read_table(connection: sqlite3.Connection, table: str, sql: str) -> TableInfo:
    described = connection.execute(_COLUMNS, (table,)).fetchall()
    primary_key = tuple(name for name, _, _, place, _ in sorted(described, key=lambda column: column[3]) if place)
    comments = _comments(sql)
    # Only an INTEGER PRIMARY KEY is never NULL without saying so.
    columns = tuple(
        ColumnInfo(
            name,
            type_,
            _kind(type_),
            nullable=not (required or (primary_key == (name,) and type_ == "INTEGER")),
            comment=comments.get(position),
            formula=_definition(sql, position) if generated else None,
        )
        for position, (name, type_, required, _, generated) in enumerate(described)
    )
    indexes = [IndexInfo(primary_key, is_unique=True, is_primary=True)] if primary_key else []
    for (_, is_unique), parts in grouped(connection.execute(_INDEXES, (table,)), 2).items():
        names = tuple(name for (name,) in parts)
        if None not in names and names != primary_key:  # an expression has no name
            indexes.append(IndexInfo(names, is_unique))
    return TableInfo(MAIN, table, columns, comment=comments.get(-1)).with_indexes(indexes)


def _definition(create_table: str, position: int) -> str:
    """The words that define a column. SQLite keeps a generated column's formula nowhere else."""
    depth, words = 0, []
    for token in tokenize(create_table, "sqlite"):
        depth += (token.token_type == TokenType.L_PAREN) - (token.token_type == TokenType.R_PAREN)
        position -= depth == 1 and token.token_type == TokenType.COMMA
        if depth > 1 and position == 0:
            words.append(token.text)
    return " ".join(words)


def _comments(create_table: str) -> dict[int, str]:
    """The comment that ends each column's line, by its position. The first line has the table's, at -1."""
    if not create_table.startswith("CREATE TABLE") or not any(mark in create_table for mark in ("--", "/*")):
        return {}
    depth, position, is_name, found = 0, -1, False, {}
    for token in tokenize(create_table, "sqlite"):
        depth += (token.token_type == TokenType.L_PAREN) - (token.token_type == TokenType.R_PAREN)
        position += is_name
        if token.comments and depth and not is_name:  # a name carries the comments on the lines above it
            found[position] = token.comments[-1].strip()
        is_name = depth == 1 and token.token_type in (TokenType.L_PAREN, TokenType.COMMA)
    return found


def _kind(declared: str) -> Kind:
    return next((kind for word, kind in _KINDS.items() if word in declared.upper()), "other")


def _foreign_keys(
    connection: sqlite3.Connection, table: TableInfo, tables: Mapping[str, TableInfo]
) -> Iterator[ForeignKey]:
    """SQLite keeps a key's target as it was typed: in any case, perhaps with no columns, perhaps not there at all."""
    for (_, target_name), pairs in grouped(connection.execute(_FOREIGN_KEYS, (table.name,)), 2).items():
        if target := tables.get(target_name.lower()):
            spelt = {column.name.lower(): column.name for column in target.columns}
            columns, typed = zip(*pairs, strict=True)
            targets = target.primary_key if None in typed else tuple(spelt.get(name.lower(), "") for name in typed)
            if len(targets) == len(columns) and all(targets):
                yield ForeignKey(columns, MAIN, target.name, targets)


def _row_estimate(connection: sqlite3.Connection, table: str, has_rowid: bool) -> int:
    """The span of the row ids, which takes no scan, where a sample shows that they are dense. Otherwise a count."""
    name = SYNTAX.quote(table)

    def one(sql: str) -> int | None:
        return (connection.execute(sql).fetchone() or (None,))[0]

    if has_rowid and (sampled := one(f"SELECT _rowid_ FROM {name} ORDER BY 1 LIMIT 1 OFFSET {COUNTED_ROWS}")):
        first, last = one(f"SELECT MIN(_rowid_) FROM {name}") or 0, one(f"SELECT MAX(_rowid_) FROM {name}") or 0
        pages = one("PRAGMA page_count") or 0
        if sampled - first < 2 * COUNTED_ROWS and last - first < pages * 1000:
            return last - first + 1
    return one(f"SELECT COUNT(*) FROM {name}") or 0
