"""A request for approval, in the shape that every interface shows, and who may do what with it."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel

from tieout.errors import Refusal
from tieout.fixes import Preview
from tieout.project import Caller, Project
from tieout.store.tables.approvals import UNDECIDED, ApprovalRecord, Kind, Status

Decision = Literal["approve", "edit", "reject", "undo"]

ALLOWED_STATUSES: dict[Decision, tuple[Status, ...]] = {
    "approve": ("pending",),
    "edit": UNDECIDED,
    "reject": (*UNDECIDED, "approved"),
    "undo": ("applied",),
}


class Approval(BaseModel, frozen=True):
    id: str
    kind: Kind
    status: Status
    revision: int
    at: datetime
    expires: datetime
    asked_by: str
    role: str | None
    words: str
    """The asker's own."""
    sql: str
    """For an undo, that of the fix which it takes back."""
    tables: tuple[str, ...]
    affected_rows: int | None
    scan_rows: int | None
    needed: int
    approved_by: tuple[str, ...]
    editors: tuple[str, ...]
    undoes: str | None
    decided_by: str | None
    reason: str | None
    preview: Preview | None
    may: tuple[Decision, ...]
    """What the caller can do with it now."""

    @classmethod
    def of(cls, record: ApprovalRecord, project: Project, caller: Caller, preview: Preview | None) -> Self:
        return cls(
            **record.model_dump(exclude={"at", "expires"}),
            **{
                name: getattr(record, name).replace(microsecond=0).astimezone(project.zone)
                for name in ("at", "expires")
            },
            asked_by=record.user,
            approved_by=tuple(vote.user for vote in record.votes),
            preview=preview,
            may=tuple(decision for decision in ALLOWED_STATUSES if not why_refused(decision, record, caller)),
        )

    def as_reply(self) -> "ApprovalReply":
        return ApprovalReply(status="pending_approval" if self.status == "pending" else self.status, approval=self)

    def shown(self) -> dict[str, Any]:
        return self.as_reply().model_dump(mode="json")


class ApprovalReply(BaseModel, frozen=True):
    status: Literal["pending_approval"] | Status
    approval: Approval


def has_voted(record: ApprovalRecord, caller: Caller) -> bool:
    """Whoever is at the terminal is one person, under any name."""
    return any(vote.user == caller.user or (vote.at_terminal and caller.at_terminal) for vote in record.votes)


def next_step(kind: Kind, status: Status) -> str:
    is_renewable = (kind, status) == ("fix", "stale")
    return "Edit it to get a new preview." if is_renewable else "Make a new request, if one is needed."


def why_refused(decision: Decision, record: ApprovalRecord, caller: Caller) -> Refusal | None:
    is_own = caller.user == record.user
    allowed = {
        "approve": False,
        "edit": is_own and "propose" in caller.can,
        "reject": is_own,
        "undo": "propose" in caller.can,
    }
    if not allowed[decision] and "approve" not in caller.can:
        hint = "It takes a role with `approve` under `can` in tieout.yaml."
        return Refusal("not_permitted", f"{caller.user} may not {decision} this request.", hint)
    if decision in ("edit", "undo") and record.kind != "fix":
        return Refusal("conflict", f"You can {decision} only a fix.", "Make a new request.")
    if record.status not in ALLOWED_STATUSES[decision]:
        hint = next_step(record.kind, record.status)
        return Refusal("conflict", f"You cannot {decision} a request that is {record.status}.", hint)
    if decision == "approve" and not caller.at_terminal and (is_own or caller.user in record.editors):
        return Refusal("not_permitted", "Nobody approves a request that they made or rewrote.", "Ask another approver.")
    if decision == "approve" and has_voted(record, caller):
        return Refusal("conflict", "You have approved it already.", "It waits for another person.")
    return None
