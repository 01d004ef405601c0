"""Fixes on an SQLite file. Any column can hold any type, so a cell is `TYPE:VALUE`."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any, cast, get_args

from sqlglot import exp

from tieout.engines.sqlite.engine import SQLiteEngine
from tieout.engines.sqlite.schema import MAIN
from tieout.engines.stored_tables import Cell, Row, StoredColumn, StoredTable, read_incoming_keys
from tieout.engines.syntax.sqlite import SYNTAX
from tieout.engines.triggers import NAME, Trigger, Verb, find_stamps
from tieout.engines.values import decode, json_value
from tieout.engines.writing import Transaction, Writer

_TABLE = "SELECT name, strict FROM pragma_table_list(?) WHERE schema = 'main' AND type = 'table'"
_COLUMNS = 'SELECT name, type, "notnull", pk, hidden FROM pragma_table_xinfo(?)'
_TRIGGERS = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE ORDER BY 1"
_INCOMING_KEYS = """
    SELECT 'main', t.name, k.id, k.on_update NOT IN ('NO ACTION', 'RESTRICT'),
           k.on_delete NOT IN ('NO ACTION', 'RESTRICT'), k."from", c.name
    FROM sqlite_master t, pragma_foreign_key_list(t.name) k, pragma_table_xinfo(:table) c
    WHERE t.type = 'table' AND k."table" = :table COLLATE NOCASE
      AND COALESCE(c.name = k."to" COLLATE NOCASE, c.pk = k.seq + 1) ORDER BY 2, 3, k.seq
"""
_DEFERRED_ORPHANS = """
    SELECT COUNT(*) FROM (SELECT name FROM sqlite_master WHERE name = ? AND sql LIKE '%DEFERRED%') t,
    pragma_foreign_key_check(t.name)
"""


class _SQLiteTransaction(Transaction[sqlite3.Connection]):
    syntax = SYNTAX
    row_lock = ""  # the whole file is locked
    # A constraint can say ON CONFLICT REPLACE, which would delete another row.
    insert = Transaction.insert.replace("INSERT", "INSERT OR ABORT")
    update = Transaction.update.replace("UPDATE", "UPDATE OR ABORT")

    def shape(self, table: exp.Table) -> StoredTable | None:
        ask = self._connection.execute
        if not (found := ask(_TABLE, (table.name,)).fetchall()):
            return None
        [(name, strict)] = found
        described = ask(_COLUMNS, (name,)).fetchall()
        columns = tuple(
            StoredColumn(column, "" if strict and type_ == "ANY" else type_, "other", not (required or key))
            for column, type_, required, key, generated in described
            if not generated
        )
        generated = tuple(column for column, *_, generated in described if generated)
        is_key = {column: key > 0 for column, _, _, key, generated in described if not generated}
        triggers, incoming = self._triggers(name, is_key), read_incoming_keys(ask(_INCOMING_KEYS, {"table": name}))
        return StoredTable(MAIN, name, columns, generated, triggers, incoming, can_hold_stamps=True)

    def hold_stamps(self) -> None:
        def authorize(action: int, _table: object, _column: object, _schema: object, trigger: str | None) -> int:
            return sqlite3.SQLITE_IGNORE if trigger and action == sqlite3.SQLITE_UPDATE else sqlite3.SQLITE_OK

        self._connection.set_authorizer(authorize)

    @contextmanager
    def checking_deferred(self, shape: StoredTable) -> Iterator[None]:
        """SQLite checks deferred foreign keys only at COMMIT, so the rows that break them are counted."""
        before = self._connection.execute(_DEFERRED_ORPHANS, (shape.name,)).fetchone()
        yield
        if self._connection.execute(_DEFERRED_ORPHANS, (shape.name,)).fetchone() > before:
            raise sqlite3.IntegrityError("FOREIGN KEY constraint failed")

    def evaluate(self, query: str, columns: Sequence[StoredColumn], limit: int) -> list[Row]:
        """No cast converts as a column's affinity does, so the values pass through a table in memory."""
        rows = super().evaluate(query, columns, limit)
        with closing(sqlite3.connect(":memory:")) as memory:
            scratch = _SQLiteTransaction(_exact(memory), writes=False)
            typed = (f"{SYNTAX.quote(column.name)} {column.type and SYNTAX.text(column.type)}" for column in columns)
            scratch._run(f"CREATE TABLE scratch ({', '.join(typed)})")
            for row in rows:
                scratch._run(f"INSERT INTO scratch VALUES ({', '.join(map(self._value, columns, row))})")
            return scratch._images(columns, "scratch")

    def _triggers(self, table: str, is_key: dict[str, bool]) -> tuple[Trigger, ...]:
        """SQLite sets a timestamp by an UPDATE of the trigger's own row, which fires UPDATE triggers in turn."""
        keys = [[column for column in is_key if is_key[column]]]
        keys += [] if "rowid" in map(str.lower, is_key) else [["rowid"]]
        own_row = "|".join(" AND ".join(map(_same_in_row, key)) for key in keys if key)
        form = rf"[^;]* BEGIN UPDATE {NAME.format(re.escape(table))} SET (?:{{stamp}})+WHERE (?:{own_row}) ?; ?END"
        found = [
            Trigger(name, _verb(sql), find_stamps(sql, form, is_key))
            for name, sql in self._connection.execute(_TRIGGERS, (table,))
        ]
        sets_off_more = any(trigger.verb == "UPDATE" and not trigger.stamps for trigger in found)
        return tuple(replace(trigger, stamps=()) if sets_off_more else trigger for trigger in found)

    def _run(self, sql: str) -> list[Any]:
        return self._connection.execute(sql).fetchall()

    def _images(self, columns: Sequence[StoredColumn], source: str) -> list[Row]:
        names = self._names([column.name for column in columns])
        return [tuple(map(_cell, row)) for row in self._run(f"SELECT {names} FROM {source}")]

    def _literal(self, column: StoredColumn, cell: str) -> str:
        type_, _, value = cell.partition(":")
        forms = {"integer": "{}", "real": "exact_real('{}')", "blob": "x'{}'", "raw": "CAST(x'{}' AS TEXT)"}
        return SYNTAX.text(value) if type_ == "text" else forms[type_].format(value)


class SQLiteWriter(Writer[sqlite3.Connection], SQLiteEngine):
    def _json_value(self, column: StoredColumn, cell: str) -> Any:
        type_, _, value = cell.partition(":")
        readers: dict[str, Any] = {"integer": int, "real": float, "raw": lambda raw: decode(bytes.fromhex(raw))}
        return json_value(readers.get(type_, str)(value))

    def _connect(self) -> sqlite3.Connection:
        # A statement that was compiled while stamps were held must not be used again.
        connection = self._open_file("rw", cached_statements=0)
        connection.execute("PRAGMA foreign_keys = ON")
        return _exact(connection)

    def _open(self, connection: sqlite3.Connection, *, writes: bool) -> _SQLiteTransaction:
        connection.execute(f"PRAGMA query_only = {not writes}")
        connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        return _SQLiteTransaction(connection, writes=writes)

    def _end(self, connection: sqlite3.Connection) -> None:
        super()._end(connection)
        connection.rollback()


def _exact(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Text need not be UTF-8, and SQLite's own reading of a float can be off in the last bit."""
    connection.text_factory = lambda raw: raw.decode(errors="surrogateescape")
    connection.create_function("exact_real", 1, float, deterministic=True)
    return connection


def _cell(value: Any) -> Cell:
    match value:
        case int():
            return f"integer:{value}"
        case float():
            return f"real:{value!r}"
        case bytes():
            return f"blob:{value.hex()}"
        case str():
            raw = value.encode(errors="surrogateescape")
            return f"text:{value}" if decode(raw) == value and "\0" not in value else f"raw:{raw.hex()}"
    return None


def _same_in_row(column: str) -> str:
    name = NAME.format(re.escape(column))
    return rf"{name} ?= ?(?:NEW|OLD)\.{name}"


def _verb(create_trigger: str) -> Verb:
    keywords = (token.token_type.name for token in SYNTAX.dialect.tokenize(create_trigger))
    return cast(Verb, next(word for word in keywords if word in get_args(Verb)))


WRITER = SQLiteWriter
