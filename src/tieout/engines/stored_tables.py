"""What a fix must know of a table: its column types, and the triggers and foreign keys that a change would fire.

This is stored with each request for approval, so its fields keep their names.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, Literal

from sqlglot import exp

from tieout.engines.schema import grouped
from tieout.engines.triggers import Trigger, Verb
from tieout.project.kinds import Kind

Cell = str | None
"""A stored value as text, in a form of the engine's own. Cells are equal only if their values are the same to the
last bit, whatever the column's collation takes to be equal."""
Row = tuple[Cell, ...]


@dataclass(frozen=True)
class StoredColumn:
    name: str
    type: str
    kind: Kind
    nullable: bool
    length: int | None = None
    """The most characters that it holds."""
    choices: tuple[str, ...] = ()
    """The values of an enum."""
    on_update: str | None = None
    """SQL for the value that the database gives it whenever its row changes."""


@dataclass(frozen=True)
class IncomingKey:
    """A foreign key that points at the table."""

    schema: str
    table: str
    columns: tuple[str, ...]
    targets: tuple[str, ...]
    follows: tuple[Verb, ...]
    """The changes that cascade to the referencing rows. The database refuses the others."""


def read_incoming_keys(rows: Iterable[Sequence[Any]]) -> tuple[IncomingKey, ...]:
    """From a row for each pair of columns: schema, table, key, whether updates and deletions cascade, and the pair."""
    keys = []
    for (schema, table, _, *passes_on), pairs in grouped(rows, 5).items():
        columns, targets = zip(*pairs, strict=True)
        verbs: tuple[Verb, ...] = ("UPDATE", "DELETE")
        keys.append(IncomingKey(schema, table, columns, targets, tuple(compress(verbs, passes_on))))
    return tuple(keys)


@dataclass(frozen=True)
class MissingGrant:
    """Triggers or foreign keys that the account would not be shown."""

    grant: str
    """The privileges that would show them, as GRANT takes them."""
    columns: tuple[str, ...]
    """The columns whose update, or whose row's deletion, could fire one of them."""


@dataclass(frozen=True)
class StoredTable:
    """A table, as the write connection finds it."""

    schema: str
    name: str
    columns: tuple[StoredColumn, ...]
    """Without the generated ones, which follow from these."""
    generated: tuple[str, ...]
    triggers: tuple[Trigger, ...]
    pointers: tuple[IncomingKey, ...]
    flaw: Literal["no_transactions", "inherited"] | None = None
    """Why no change to it could be undone for certain."""
    blind_spots: tuple[MissingGrant, ...] = ()
    can_hold_stamps: bool = False
    """An undo can stop triggers from setting timestamps in the rows that it restores."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def node(self) -> exp.Table:
        return exp.table_(self.name, db=self.schema, quoted=True)

    def columns_named(self, names: Sequence[str]) -> list[StoredColumn]:
        return [self.columns[self.names.index(name)] for name in names]

    def pick(self, names: Sequence[str], rows: Sequence[Row]) -> list[Row]:
        places = [self.names.index(name) for name in names]
        return [tuple(row[place] for place in places) for row in rows]
