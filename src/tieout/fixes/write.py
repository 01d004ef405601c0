"""The one function that changes users' data, and its rehearsal, which is always rolled back."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any, Literal

from tieout.catalog import Catalog
from tieout.engines import QueryFailed
from tieout.engines.stored_tables import Row
from tieout.engines.writing import Transaction, Writer
from tieout.errors import Refusal, TieoutError
from tieout.fixes.effects import find_effects
from tieout.fixes.fix import UNDO_FAILS, Fix
from tieout.gate.passes.run_query import before_any_value

WriteOutcome = Literal["written", "unclaimed", "written_before", "changed", "unclear"]
"""The last three are for rows that are not as previewed, by what they tell of an earlier attempt."""


class RolledBack(Refusal):
    """The write was begun, and was certainly not committed. After any other error, only the rows can tell."""

    def __init__(self, cause: str) -> None:
        super().__init__("write_failed", f"{cause}.", "Remove the cause, and propose the fix again.")


def write(fix: Fix, writer: Writer[Any], catalog: Catalog, claim: Callable[[], bool]) -> WriteOutcome:
    """Turns the rows from their `before` images into their `after` images, in one transaction.

    `claim` is called once the rows are locked and found as they were previewed. It must record durably that the write
    has begun, and say no to all but one of those who race for it.
    """
    is_claimed = is_committing = False
    try:
        with writer.transaction(catalog.project.limits, writes=True) as transaction:
            if (obstacle := _obstacle(fix, transaction, catalog)) or not claim():
                return obstacle or "unclaimed"
            is_claimed = True
            _replace_rows(fix, transaction)
            is_committing = True
            transaction.commit()
    except TieoutError as error:
        if not is_claimed or (is_committing and not isinstance(error, QueryFailed)):
            raise
        raise RolledBack(before_any_value(error.message)) from None
    return "written"


def undo_would_fail(fix: Fix, writer: Writer[Any], catalog: Catalog) -> bool:
    """Writes a fix that has no other effects, then its undo, and rolls both back.

    If the fix itself fails, that is left to be told after its approval. Told now, a constraint would let a proposer
    test guesses at values that they may not see.
    """
    is_undoing = False
    try:
        with writer.transaction(catalog.project.limits, writes=True) as transaction:
            if _obstacle(fix, transaction, catalog):
                return False
            with transaction.checking_deferred(fix.shape):
                _replace_rows(fix, transaction)
            is_undoing = True
            if (undo := undo_of(fix, transaction, catalog)) is None:
                return True
            with transaction.checking_deferred(fix.shape):
                _replace_rows(undo, transaction)
    except (QueryFailed, RolledBack):
        return is_undoing
    return False


def undo_of(fix: Fix, transaction: Transaction[Any], catalog: Catalog) -> Fix | None:
    """None if the rows or their table have changed since it was written."""
    undo = fix.reversed(_found(fix, transaction) or ())
    return None if _obstacle(undo, transaction, catalog) else undo


def _replace_rows(fix: Fix, transaction: Transaction[Any]) -> None:
    if fix.holds_stamps:
        transaction.hold_stamps()
    for old, new in zip_longest(fix.before, fix.after):
        transaction.replace(fix.shape, fix.key, fix.changed, old, new)
    if not fix.is_after(transaction.rows(fix.shape, fix.key, fix.keys)):
        raise RolledBack("The database would store other values than those that were approved")


def _found(fix: Fix, transaction: Transaction[Any]) -> list[Row] | None:
    """The fix's rows as they are now, unless the table has other columns."""
    shape = transaction.shape(fix.shape.node())
    return transaction.rows(shape, fix.key, fix.keys) if shape and shape.columns == fix.shape.columns else None


def _obstacle(fix: Fix, transaction: Transaction[Any], catalog: Catalog) -> WriteOutcome | None:
    if (found := _found(fix, transaction)) is None:
        return "unclear"
    if not fix.is_before(found):
        written = fix.was_written(found)
        return "unclear" if written is None else "written_before" if written else "changed"
    # Now that the rows are locked, no trigger can be added, and no row can come to point at them.
    current = fix.model_copy(update={"shape": transaction.shape(fix.shape.node())})
    previewed = tuple(effect for effect in fix.effects if effect != UNDO_FAILS)
    try:
        is_same = find_effects(current, transaction, catalog) == previewed and current.stamping == fix.stamping
        return None if is_same else "changed"
    except Refusal as refusal:
        if refusal.code != "bad_fix":
            raise
        return "changed"
