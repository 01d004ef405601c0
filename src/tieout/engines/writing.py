"""The connection for writes, on which a fix reads rows exactly as they are stored, and replaces them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Generic

from sqlglot import exp

from tieout.engines.pooled import Connection, PooledEngine
from tieout.engines.stored_tables import Cell, IncomingKey, Row, StoredColumn, StoredTable
from tieout.engines.syntax.base import Syntax
from tieout.engines.values import iso_moment, json_value
from tieout.project.specs import Limits

ROWS_PER_QUERY = 100


class Transaction(ABC, Generic[Connection]):
    """It is rolled back unless it is committed. One that does not write sees one snapshot and locks no row."""

    syntax: ClassVar[Syntax]
    row_lock: ClassVar[str] = " FOR UPDATE"
    insert: ClassVar[str] = "INSERT INTO {table} ({columns}) VALUES ({values})"
    update: ClassVar[str] = "UPDATE {table} SET {values} WHERE {key}"

    def __init__(self, connection: Connection, *, writes: bool) -> None:
        self._connection, self._lock = connection, self.row_lock if writes else ""

    @abstractmethod
    def shape(self, table: exp.Table) -> StoredTable | None:
        """None if there is no such table."""

    def evaluate(self, query: str, columns: Sequence[StoredColumn], limit: int) -> list[Row]:
        """The query's first rows, as these columns would store them. Its outputs have the columns' names."""
        return self._images(columns, f"({query}) AS asked LIMIT {limit}")

    def rows(self, shape: StoredTable, key: Sequence[str], keys: Sequence[Row]) -> list[Row]:
        """The rows with these keys, which a transaction that writes also locks."""
        table = self._table(shape)
        return [
            row
            for where in self.key_conditions(shape.columns_named(key), keys)
            for row in self._images(shape.columns, f"{table} WHERE {where}{self._lock}")
        ]

    def count_referencing(
        self, shape: StoredTable, incoming: IncomingKey, key: Sequence[str], keys: Sequence[Row]
    ) -> int:
        table = self.syntax.quote(incoming.schema, incoming.table)
        targets = f"SELECT {self._names(incoming.targets)} FROM {self._table(shape)}"
        pointing = f"SELECT COUNT(*) FROM {table} WHERE ({self._names(incoming.columns)}) IN"
        counts = (
            self._run(f"{pointing} ({targets} WHERE {where})")
            for where in self.key_conditions(shape.columns_named(key), keys)
        )
        return sum(int(count) for [[count]] in counts)

    def key_conditions(self, columns: Sequence[StoredColumn], keys: Sequence[Row]) -> Iterator[str]:
        """Conditions that together find the rows with these keys."""
        for start in range(0, len(keys), ROWS_PER_QUERY):
            yield " OR ".join(" AND ".join(self._pairs(columns, key)) for key in keys[start : start + ROWS_PER_QUERY])

    def replace(
        self, shape: StoredTable, key: Sequence[str], changed: Sequence[str], old: Row | None, new: Row | None
    ) -> None:
        """Updates `old` to `new`. With no `old` it inserts, and with no `new` it deletes."""

        def pairs(names: Sequence[str], row: Row) -> Iterator[str]:
            return self._pairs(shape.columns_named(names), *shape.pick(names, [row]))

        table, where = self._table(shape), " AND ".join(pairs(key, old)) if old else ""
        if new is None:
            self._run(f"DELETE FROM {table} WHERE {where}")
        elif old is None:
            values = ", ".join(map(self._value, shape.columns, new))
            self._run(self.insert.format(table=table, columns=self._names(shape.names), values=values))
        else:
            self._run(self.update.format(table=table, values=", ".join(pairs(changed, new)), key=where))

    def hold_stamps(self) -> None:
        """From here on, triggers set no column. Only where a shape says `can_hold_stamps`."""
        raise NotImplementedError

    @contextmanager
    def checking_deferred(self, shape: StoredTable) -> Iterator[None]:
        """Raises at the block's end if COMMIT would refuse what was written in it, for a deferred constraint."""
        yield

    def commit(self) -> None:
        self._run("COMMIT")

    @abstractmethod
    def _run(self, sql: str) -> list[Any]: ...

    @abstractmethod
    def _images(self, columns: Sequence[StoredColumn], source: str) -> list[Row]:
        """The columns' cells, from what follows FROM."""

    @abstractmethod
    def _literal(self, column: StoredColumn, cell: str) -> str:
        """SQL for the very value that the cell was made from."""

    def _value(self, column: StoredColumn, cell: Cell) -> str:
        return "NULL" if cell is None else self._literal(column, cell)

    def _pairs(self, columns: Sequence[StoredColumn], row: Row) -> Iterator[str]:
        for column, cell in zip(columns, row, strict=True):
            yield f"{self.syntax.quote(column.name)} = {self._value(column, cell)}"

    def _names(self, names: Sequence[str]) -> str:
        return ", ".join(map(self.syntax.quote, names))

    def _table(self, shape: StoredTable) -> str:
        return self.syntax.quote(shape.schema, shape.name)


class Writer(PooledEngine[Connection]):
    """An engine on the connection for writes."""

    @contextmanager
    def transaction(self, limits: Limits, *, writes: bool = False) -> Iterator[Transaction[Connection]]:
        """The driver's errors become tieout's only as they leave the block."""
        with self._session(limits) as connection:
            yield self._open(connection, writes=writes)

    def values(self, shape: StoredTable, row: Row, names: Collection[str]) -> dict[str, Any]:
        """Those columns of an image, as JSON values like those of a result."""
        cells = ((column, cell) for column, cell in zip(shape.columns, row, strict=True) if column.name in names)
        return {column.name: None if cell is None else self._json_value(column, cell) for column, cell in cells}

    def _json_value(self, column: StoredColumn, cell: str) -> Any:
        match column.kind:
            case "integer":
                return json_value(int(cell))
            case "float":
                return json_value(float(cell))
            case "boolean":
                return cell == "true"
            case "datetime" | "zoned_datetime":
                return iso_moment(cell)
        return cell

    @abstractmethod
    def _open(self, connection: Connection, *, writes: bool) -> Transaction[Connection]:
        """Writers take turns on a lock that ends with the connection, since undoing a DELETE has no row to lock."""
