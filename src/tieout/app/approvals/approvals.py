"""Decisions on requests. They use optimistic locking: of two that race, one is retried on the new version."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tieout.app.approvals.apply import apply_fix
from tieout.app.approvals.approval import Approval, Decision, has_voted, next_step, why_refused
from tieout.app.approvals.requests import SUMMARY_ROWS, Requests, repeat_key, storable
from tieout.errors import Refusal, TieoutError, Unavailable
from tieout.gate.masks import STARS
from tieout.project import Caller
from tieout.store.tables.approvals import UNWRITTEN, ApprovalRecord, Vote
from tieout.store.tables.audit import Action

if TYPE_CHECKING:
    from tieout.project.editing.revision import Patch


class Approvals(Requests):
    def approve(self, approval_id: str, caller: Caller, revision: int) -> Approval:
        """`revision` is that of the preview which the approver saw. A second click changes nothing."""
        while not has_voted(record := self._find(approval_id, caller), caller):
            self._require("approve", record, caller)
            if revision != record.revision:
                message = f"The request was edited: its preview is now revision {record.revision}."
                raise Refusal("conflict", message, "Look at that, and approve it by its revision.")
            self._records.save(self._with_vote(record, caller), "approved", caller.user)
        try:
            record = self._apply_now(record)
        finally:
            self._changed()
        return _require_applied(self._shown(record, caller, SUMMARY_ROWS))

    def edit(self, approval_id: str, caller: Caller, sql: str | None = None) -> Approval:
        """A new preview, of new SQL or of the same. Earlier approvals are void."""
        while True:
            record = self._find_for("edit", approval_id, caller)
            parsed, fix = self._plan(self._unmasked_sql(sql, record, caller), caller)
            asker = replace(caller, user=record.user, role=record.role)
            if record.role not in (None, *self.project.roles) or not self.fixer().is_within(fix, asker):
                message = f"The fix would reach beyond the role of {record.user}, who asked for it."
                raise Refusal("not_permitted", message, "Narrow it, or propose a fix of your own.")
            rewriters = (caller.user,) if parsed != record.sql else ()
            edited = record.changed(
                status="pending",
                revision=record.revision + 1,
                key=repeat_key(asker, parsed),
                sql=parsed,
                votes=(),
                editors=tuple(dict.fromkeys(record.editors + rewriters)),
                reason=None,
                **self._requirements(fix),
            )
            if self._records.save(edited, "edited", caller.user, fix.model_dump_json()):
                break
        self._changed()
        return self._shown(edited, caller, None)

    def reject(self, approval_id: str, caller: Caller, reason: str) -> Approval:
        """A read that was approved may have been answered already, so it is `ended`."""
        if not (reason := storable(reason)):
            raise Refusal("bad_request", "A rejection needs a reason.", "Say why: the asker is told.")
        while True:
            record = self._find_for("reject", approval_id, caller)
            outcome: Action = "ended" if (record.kind, record.status) == ("read", "approved") else "rejected"
            rejected = record.changed(status=outcome, decided_by=caller.user, reason=reason)
            if self._records.save(rejected, outcome, caller.user):
                break
        self._changed()
        return self._shown(rejected, caller, SUMMARY_ROWS)

    def undo(self, approval_id: str, caller: Caller, words: str = "") -> Approval:
        """A request of its own, to put the rows back. It needs the same approval as a fix."""
        record = self._find_for("undo", approval_id, caller)
        fix = None if record.kind == "definition" else self.fixer().undoing(self._fix_of(record))
        if fix and not self.fixer().is_within(fix, caller):
            raise Refusal("not_permitted", "The fix has rows that your role does not see.", "Ask someone who does.")
        key = repeat_key(caller, record.id)
        if (waiting := self._waiting_undo(record)) and (waiting.key, waiting.status) != (key, "pending"):
            raise Refusal("conflict", f"Its undo has been requested already, as {waiting.id}.", "Decide that one.")
        if fix is None:
            return self._create_definition(
                self.proposals.undoing(record, caller), words, caller, key=key, undoes=record.id
            )
        return self._create(caller, fix, kind="undo", key=key, words=words, sql=record.sql, undoes=record.id)

    def apply(self, record: ApprovalRecord) -> None:
        if record.kind == "definition":
            self.proposals.apply(record.id)
        else:
            apply_fix(record, self._fix_of(record), self.fixer(), self._records)

    def adopt(self, patch: "Patch", caller: Caller) -> str:
        """A definition that is proposed and approved in one step, as a confirmation is. Gives the diff."""
        caller.require("confirm")
        proposal = self.proposals.direct(patch)
        self.approve(self._create_definition(proposal, "", caller).id, caller, revision=1)
        return proposal.diff

    def _apply_now(self, record: ApprovalRecord) -> ApprovalRecord:
        """A worker may start on an approved fix first. So after a failure, such as a lock timeout, look again."""
        failure = None
        while record.kind != "read" and record.status in UNWRITTEN:
            if failure:
                message = f"The request is approved, but its write has not finished. {failure}"
                raise Unavailable("write_deferred", message, "tieout will try again: look at the request later.")
            try:
                self.apply(record)
            except TieoutError as error:
                failure = error.message
            record = self._records.get(record.id) or record
        return record

    def _unmasked_sql(self, sql: str | None, record: ApprovalRecord, caller: Caller) -> str:
        """An edit starts from the SQL as it was shown, whose stars must not be written in place of a value."""
        shown = self._redactor(caller).record(record)
        if not sql or sql == shown.sql:
            return record.sql
        if shown.sql != record.sql and f"'{STARS}'" in sql:
            raise Refusal("masked_column", f"'{STARS}' stands for a value that is masked.", "Write the value itself.")
        return sql

    def _with_vote(self, record: ApprovalRecord, caller: Caller) -> ApprovalRecord:
        votes = (*record.votes, Vote(user=caller.user, at_terminal=caller.at_terminal))
        needed = 1 if record.kind == "definition" else max(record.needed, self._needed(is_read=record.kind == "read"))
        if len(votes) < needed:
            return record.changed(votes=votes, needed=needed)
        return record.changed(votes=votes, needed=needed, status="approved", expires=self._deadline())

    def _find_for(self, decision: Decision, approval_id: str, caller: Caller) -> ApprovalRecord:
        self._require(decision, record := self._find(approval_id, caller), caller)
        return record

    def _require(self, decision: Decision, record: ApprovalRecord, caller: Caller) -> None:
        if refusal := why_refused(decision, record, caller, self.project):
            raise refusal


def _require_applied(approval: Approval) -> Approval:
    if approval.status == "stale":
        changed = "The definitions" if approval.kind == "definition" else "The rows"
        message = f"{changed} have changed since the preview, so nothing was written."
        raise Refusal("conflict", message, next_step(approval.kind, approval.status))
    if approval.status in ("failed", "uncertain"):
        raise Refusal("write_failed", approval.reason or "", f"The request is {approval.status}. Make a new one.")
    if approval.status in ("rejected", "ended", "expired"):
        raise Refusal("conflict", f"The request is {approval.status}.", next_step(approval.kind, approval.status))
    return approval
