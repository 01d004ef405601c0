"""Finding what a fix would set off besides itself."""

from typing import Any

from tieout.catalog import Catalog
from tieout.engines.stored_tables import IncomingKey
from tieout.engines.triggers import Trigger
from tieout.engines.writing import Transaction
from tieout.errors import Refusal
from tieout.fixes.fix import Effect, Fix
from tieout.fixes.statement import bad_fix

WORDS = {
    "cascade": "it would cascade to {rows:,} of the rows of {name}",
    "trigger": "it, or its undo, would fire the trigger {name}",
    "no_transactions": "the table has no transactions",
    "inherited": "other tables inherit from this one",
    "unchecked": "without {name}, the write account cannot see every trigger and foreign key",
    "undo_fails": "the database would not take the old rows back, which may break a constraint or need a privilege",
}
UNNAMED = "another table"


def find_effects(fix: Fix, transaction: Transaction[Any], catalog: Catalog) -> tuple[Effect, ...]:
    """Raises if the database would refuse the fix for the sake of rows that point at its rows."""
    shape = fix.shape
    effects = [Effect(kind=shape.flaw)] if shape.flaw else []
    unseen = (missing for missing in shape.blind_spots if _changes(fix, missing.columns))
    effects += (Effect(kind="unchecked", name=missing.grant) for missing in unseen)
    fired = (trigger.name for trigger in fix.triggers if not _is_harmless(trigger, fix))
    effects += (Effect(kind="trigger", name=name) for name in dict.fromkeys(fired))
    for incoming in shape.pointers:
        if _changes(fix, incoming.targets) and (cascade := _cascade(fix, incoming, transaction, catalog)):
            effects.append(cascade)
    return tuple(effects)


def in_words(effect: Effect) -> str:
    return WORDS[effect.kind].format(name=effect.name or UNNAMED, rows=effect.rows)


def irreversible(effects: tuple[Effect, ...], hint: str) -> Refusal:
    return Refusal("irreversible", f"The fix could not be undone: {'; '.join(map(in_words, effects))}.", hint)


def remedy(effects: tuple[Effect, ...]) -> str:
    if grants := [f"GRANT {effect.name} TO the write account." for effect in effects if effect.kind == "unchecked"]:
        return " ".join(grants)
    return "Remove the cause, or set `writes.allow_irreversible` in tieout.yaml."


def _cascade(fix: Fix, incoming: IncomingKey, transaction: Transaction[Any], catalog: Catalog) -> Effect | None:
    pointing = (table for table in catalog.tables.values() if table.info.relation == (incoming.schema, incoming.table))
    name = next((table.name for table in pointing), "")
    rows = transaction.count_referencing(fix.shape, incoming, fix.key, fix.keys)
    if rows and fix.verb not in incoming.follows:
        message = f"Rows of {name or UNNAMED} point at these rows, so the database would refuse the fix."
        raise bad_fix(message, "Delete or change those rows first, in a fix of their own.")
    return Effect(kind="cascade", name=name, rows=rows) if rows else None


def _changes(fix: Fix, columns: tuple[str, ...]) -> bool:
    return fix.verb != "UPDATE" or not fix.touched.isdisjoint(columns)


def _is_harmless(trigger: Trigger, fix: Fix) -> bool:
    """It only stamps the row. A stamp that no UPDATE renews, such as the time of a payment, must survive an undo."""
    if not trigger.stamps or trigger.verb == "DELETE" or not set(trigger.stamps).isdisjoint(fix.key):
        return False
    renewed = {name for other in fix.shape.triggers if other.verb == "UPDATE" for name in other.stamps}
    return fix.shape.can_hold_stamps or renewed.issuperset(trigger.stamps)
