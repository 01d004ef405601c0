"""Running the few statements that every call pays for.

On SQLite, SQLAlchemy's execution takes longer than they do. So there it only compiles them, once, and converts values.
"""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import lru_cache
from typing import Any

from sqlalchemy import Dialect, Engine, Select
from sqlalchemy.exc import DBAPIError

from tieout.store.backends.sqlite import raise_if_outage

Call = tuple[Any, Mapping[str, object]]
"""A statement that is built only once, and its parameters."""


def run_prepared(database: Engine, *calls: Call) -> list[Any]:
    """In one transaction. Gives the rows of the last statement."""
    if database.dialect.name != "sqlite":
        with database.begin() as connection:
            *_, last = (connection.execute(*call) for call in calls)
            return list(last) if last.returns_rows else []
    with closing(database.raw_connection()) as borrowed:  # the pool rolls back what is not committed
        try:
            cursor = borrowed.cursor()
            *_, rows = (_compiled(each, database.dialect, tuple(given)).run(cursor, given) for each, given in calls)
            borrowed.commit()
        except sqlite3.Error as error:
            raise_if_outage(error)
            raise DBAPIError.instance(None, None, error, sqlite3.Error) from error
    return rows


class _Compiled:
    def __init__(self, statement: Any, dialect: Dialect, keys: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=keys)
        columns = statement.selected_columns if isinstance(statement, Select) else ()
        self._sql, self._constants = compiled.string, compiled.params
        self._writers = [
            (name, compiled.binds[name].type.dialect_impl(dialect).bind_processor(dialect) or _same)
            for name in compiled.positiontup
        ]
        self._readers = [each.type.dialect_impl(dialect).result_processor(dialect, None) or _same for each in columns]

    def run(self, cursor: Any, given: Mapping[str, object]) -> list[Any]:
        values = self._constants | dict(given)
        cursor.execute(self._sql, [storable(write(values[name])) for name, write in self._writers])
        return [tuple(read(cell) for read, cell in zip(self._readers, row, strict=True)) for row in cursor.fetchall()]


_compiled: Callable[[Any, Dialect, tuple[str, ...]], _Compiled] = lru_cache(128)(_Compiled)


def _same(value: Any) -> Any:
    return value


def storable(value: Any) -> Any:
    """Users' text can hold a NUL, which PostgreSQL cannot, and bytes that were not UTF-8, which no driver sends."""
    if isinstance(value, str):
        return (value if value.isascii() else value.encode(errors="replace").decode()).replace("\0", "\ufffd")
    if isinstance(value, dict):
        return {name: storable(each) for name, each in value.items()}
    return type(value)(map(storable, value)) if isinstance(value, (list, tuple)) else value
