"""A fix as one person may see it: without hidden columns, and with their masks."""

from collections.abc import Callable
from itertools import islice, zip_longest
from typing import Any

from pydantic import BaseModel

from tieout.catalog import Catalog, Column
from tieout.engines.shapes import Row
from tieout.engines.writing import Writer
from tieout.fixes.effects import in_words
from tieout.fixes.fix import Effect, Fix
from tieout.gate.masks import mask_text


class Change(BaseModel, frozen=True):
    before: dict[str, Any] | None
    after: dict[str, Any] | None


class Stamp(BaseModel, frozen=True):
    """A trigger that sets these columns to the current time, which the rows here cannot show."""

    trigger: str
    columns: tuple[str, ...]
    is_undoable: bool


class Preview(BaseModel, frozen=True):
    columns: tuple[str, ...]
    key: tuple[str, ...]
    changed: tuple[str, ...]
    masked: tuple[str, ...]
    rows: list[Change]
    truncated: bool
    effects: tuple[Effect, ...]
    stamps: tuple[Stamp, ...]
    orphans: tuple[str, ...]
    """The tables that a deletion may leave pointing at nothing, since only the project file joins them to it."""
    notes: tuple[str, ...]


def preview(
    fix: Fix, catalog: Catalog, writer: Writer[Any], is_masked: Callable[[Column], bool], limit: int | None
) -> Preview:
    table = catalog.table(fix.table)
    visible = [name for name in fix.shape.names if name in table.columns]
    masks = {name: table.columns[name] for name in visible if is_masked(table.columns[name])}

    def shown(row: Row | None) -> dict[str, Any] | None:
        if row is None:
            return None
        cells = ((column, cell) for column, cell in zip(fix.shape.columns, row, strict=True) if column.name in visible)
        values = {column.name: None if cell is None else writer.shown(column, cell) for column, cell in cells}
        return values | {name: mask_text(column, values[name]) for name, column in masks.items()}

    pairs = islice(zip_longest(fix.before, fix.after), limit)
    rows = [Change(before=shown(old), after=shown(new)) for old, new in pairs]
    stamps, orphans = _stamps(fix, visible), _orphans(fix, catalog)
    return Preview(
        columns=tuple(visible),
        key=fix.key,
        changed=tuple(name for name in fix.changed if name in visible),
        masked=tuple(masks),
        rows=rows,
        truncated=len(rows) < len(fix.keys),
        effects=fix.effects,
        stamps=stamps,
        orphans=orphans,
        notes=(
            "Reporting rules hide no rows from a fix, so these may include rows that reports leave out.",
            *(f"It cannot be undone: {in_words(effect)}." for effect in fix.effects),
            *map(_stamp_in_words, stamps),
            *(f"Any rows of {name} that point at these rows stay, and will point at nothing." for name in orphans),
        ),
    )


def _orphans(fix: Fix, catalog: Catalog) -> tuple[str, ...]:
    guarded = {(pointer.schema, pointer.table) for pointer in fix.shape.pointers}
    pointing = (catalog.tables[join.many] for join in catalog.joins if join.one == fix.table and fix.verb == "DELETE")
    return tuple(dict.fromkeys(table.name for table in pointing if table.info.relation not in guarded))


def _stamps(fix: Fix, visible: list[str]) -> tuple[Stamp, ...]:
    is_undoable = fix.shape.can_hold_stamps
    return tuple(
        Stamp(trigger=trigger.name, columns=tuple(n for n in trigger.stamps if n in visible), is_undoable=is_undoable)
        for trigger in (fix.stamping if is_undoable else fix.triggers)
        if trigger.stamps
    )


def _stamp_in_words(stamp: Stamp) -> str:
    sets = f"The trigger {stamp.trigger} sets {', '.join(stamp.columns) or 'a column'} to the current time"
    return f"{sets}." if stamp.is_undoable else f"{sets}, so no undo puts the old time back."
