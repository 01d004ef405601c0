"""A fix as it is approved: each row before and after, to the last bit."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel

from tieout.engines.stored_tables import Row, StoredTable
from tieout.engines.triggers import Trigger, Verb

OPPOSITES: dict[Verb, Verb] = {"UPDATE": "UPDATE", "DELETE": "INSERT", "INSERT": "DELETE"}


class Effect(BaseModel, frozen=True):
    """Something that the images do not show, and so could not take back."""

    kind: Literal["cascade", "trigger", "no_transactions", "inherited", "unchecked", "undo_fails"]
    name: str = ""
    """The trigger, the missing privileges, or the table that the cascade reaches, unless that is kept from callers."""
    rows: int | None = None


UNDO_FAILS = Effect(kind="undo_fails")


class Fix(BaseModel, frozen=True):
    table: str
    verb: Verb
    shape: StoredTable
    key: tuple[str, ...]
    changed: tuple[str, ...]
    """The columns that an UPDATE sets."""
    before: tuple[Row, ...]
    after: tuple[Row, ...]
    """In the same order as `before`. A DELETE has none, and its undo has none before."""
    role: str | None
    """The role that the rows were read for."""
    sources: tuple[str, ...] = ()
    """The tables that subqueries take the new values from."""
    effects: tuple[Effect, ...] = ()
    is_undo: bool = False
    holds_stamps: bool = False
    """It is an undo that puts the stamps back too."""

    @property
    def keys(self) -> list[Row]:
        return self.shape.pick(self.key, self.before or self.after)

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        """Those that it or its undo would fire."""
        return tuple(trigger for trigger in self.shape.triggers if trigger.verb in (self.verb, OPPOSITES[self.verb]))

    @property
    def stamping(self) -> tuple[Trigger, ...]:
        """The triggers that will put the time of the write into its rows."""
        return () if self.holds_stamps else tuple(t for t in self.triggers if t.verb == self.verb and t.stamps)

    @property
    def stamped(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for trigger in self.stamping for name in trigger.stamps))

    @property
    def touched(self) -> set[str]:
        """The columns whose values an UPDATE may change."""
        return {*self.changed, *self.stamped, *self.shape.generated} if self.changed else set()

    def reversed(self, found: Sequence[Row]) -> Self:
        """Its undo. The stamps that the write left are known only from the rows as they are found now."""
        shape, stamped, holds = self.shape, self.stamped, self.shape.can_hold_stamps
        now = dict(zip(shape.pick(self.key, found), found, strict=True))

        def as_written(row: Row, key: Row) -> Row:
            cells = zip(shape.names, row, now.get(key, row), strict=True)
            return tuple(stamp if name in stamped else cell for name, cell, stamp in cells)

        before = tuple(map(as_written, self.after, self.keys))
        changed = (*self.changed, *stamped) if holds else self.changed
        parts = {"verb": OPPOSITES[self.verb], "before": before, "after": self.before, "changed": changed}
        return self.model_copy(update=parts | {"is_undo": True, "holds_stamps": holds})

    def is_before(self, found: Sequence[Row]) -> bool:
        return Counter(found) == Counter(self.before)

    def is_after(self, found: Sequence[Row]) -> bool:
        return Counter(self._written(found)) == Counter(self._written(self.after))

    def was_written(self, found: Sequence[Row]) -> bool | None:
        """All the rows were written or none, so any that nobody has touched since can tell. None if they do not."""
        if self.changed:
            old, new, now = (set(self._written(rows)) for rows in (self.before, self.after, found))
            signs = {row in new for row in now & (old ^ new)}
        else:
            present = set(self.shape.pick(self.key, found))
            signs = {(key in present) == bool(self.after) for key in self.keys}
        return signs.pop() if len(signs) == 1 else None

    def _written(self, rows: Sequence[Row]) -> list[Row]:
        """The columns that it sets alone, since a trigger that was allowed may set others."""
        names = (*self.key, *self.changed) if self.changed else self.shape.names
        return self.shape.pick([name for name in names if name in self.key or name not in self.stamped], rows)
