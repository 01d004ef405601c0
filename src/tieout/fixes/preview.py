"""A fix as one person may see it: without hidden columns, and with their masks."""

from itertools import islice, zip_longest
from typing import Any

from pydantic import BaseModel

from tieout.catalog import Catalog
from tieout.engines.stored_tables import Row
from tieout.engines.writing import Writer
from tieout.fixes.effects import in_words
from tieout.fixes.fix import Effect, Fix
from tieout.gate.masks import mask_text
from tieout.gate.redaction import counts_chance_formats, redact_rows


class RowChange(BaseModel, frozen=True):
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
    rows: list[RowChange]
    truncated: bool
    effects: tuple[Effect, ...]
    stamps: tuple[Stamp, ...]
    orphans: tuple[str, ...]
    """The tables that a deletion may leave pointing at nothing, since only the project file joins them to it."""
    notes: tuple[str, ...]


def preview(fix: Fix, catalog: Catalog, writer: Writer[Any], masked: list[str], limit: int | None) -> Preview:
    table = catalog.table(fix.table)
    visible = [name for name in fix.shape.names if name in table.columns]
    columns = enumerate(table.columns[name] for name in visible)
    watched = {at: counts_chance_formats(column) for at, column in columns if catalog.redacts(column)}

    def shown(row: Row | None) -> dict[str, Any] | None:
        if row is None:
            return None
        values = writer.values(fix.shape, row, visible)
        cells = [values[name] for name in visible]
        redact_rows([cells], watched)
        return dict(zip(visible, cells, strict=True)) | {
            name: mask_text(table.columns[name], values[name]) for name in masked
        }

    pairs = islice(zip_longest(fix.before, fix.after), limit)
    rows = [RowChange(before=shown(old), after=shown(new)) for old, new in pairs]
    stamps, orphans = _stamps(fix, visible), _orphans(fix, catalog)
    return Preview(
        columns=tuple(visible),
        key=fix.key,
        changed=tuple(name for name in fix.changed if name in visible),
        masked=tuple(masked),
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
    guarded = {(incoming.schema, incoming.table) for incoming in fix.shape.pointers}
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
