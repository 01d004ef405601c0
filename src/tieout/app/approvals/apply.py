"""Writing an approved fix once, even if several processes try or one of them dies.

    approved → applying → applied

`applying` is recorded under the database's lock, before the first row is touched. Whoever finds a request in that
state takes the same lock and reads the rows. If they are unchanged, it writes them. If they have the approved
values, the write had already been committed.
"""

from tieout.engines import Cancellation
from tieout.errors import Refusal
from tieout.fixes import Fix, Fixer
from tieout.fixes.write import RolledBack
from tieout.gate.passes.run_query import before_any_value
from tieout.store.tables.approvals import ApprovalRecord, ApprovalRecords
from tieout.store.tables.audit import Action

INTERRUPTED = "The write was interrupted, and the rows are neither as before nor as approved: check them by hand."


def apply_fix(record: ApprovalRecord, fix: Fix, fixer: Fixer, records: ApprovalRecords) -> None:
    """If it raises, the request stays as it is, and is retried."""
    was_begun, claimed = record.status == "applying", record.changed(status="applying")

    def end(latest: ApprovalRecord, status: Action, reason: str | None = None) -> None:
        records.save(latest.changed(status=status, reason=reason), status)

    try:
        with Cancellation().scope():  # an approver who hangs up has still approved
            outcome = fixer.apply(fix, lambda: records.save(claimed, "applying"))
    except RolledBack as failure:
        has_no_rollback = any(effect.kind == "no_transactions" for effect in fix.effects)
        end(claimed, "uncertain" if has_no_rollback else "failed", failure.message)
        return
    except Refusal as refusal:
        if refusal.code == "timeout" or was_begun:
            raise
        end(record, "failed", f"{before_any_value(refusal.message)}.")
        return
    match outcome:
        case "written":  # this is certain, so it overrides what another process has concluded since
            while (latest := records.get(record.id)) and latest.status not in ("applied", "undone"):
                end(latest, "applied")
        case "written_before" if was_begun:
            end(record, "applied")
        case "unclear" if was_begun:
            end(record, "uncertain", INTERRUPTED)
        case "written_before" | "unclear" | "changed":
            end(record, "stale")
