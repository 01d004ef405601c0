"""A request for approval, in the shape that every interface shows, and who may do what with it."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel

from tieout.app.definitions.proposals.preview import DefinitionPreview
from tieout.errors import Refusal
from tieout.fixes import Preview
from tieout.project import Caller, Permission, Project
from tieout.store.tables.approvals import UNDECIDED, ApprovalRecord, Kind, Status
from tieout.store.tables.audit import Verb

Decision = Literal["approve", "edit", "reject", "undo"]
Obstacle = Literal["own", "rewrote", "voted", "no_permission"]

ALLOWED_STATUSES: dict[Decision, tuple[Status, ...]] = {
    "approve": ("pending",),
    "edit": UNDECIDED,
    "reject": (*UNDECIDED, "approved"),
    "undo": ("applied",),
}
SELF_APPROVAL: dict[Kind, str] = {"read": "reads", "fix": "fixes", "undo": "fixes"}
"""The entry of `approvals.self_approve` that covers each kind."""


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
    verb: Verb | None = None
    tables: tuple[str, ...]
    affected_rows: int | None
    scan_rows: int | None
    needed: int
    approved_by: tuple[str, ...]
    editors: tuple[str, ...]
    undoes: str | None
    decided_by: str | None
    reason: str | None
    needs: Permission = "approve"
    """What an approver must have."""
    preview: Preview | DefinitionPreview | None
    may: tuple[Decision, ...]
    """What the caller can do with it now."""
    cannot_approve: Obstacle | None = None
    """Why it waits for someone other than the caller."""
    waiting_undo: str | None = None
    """The id of the request to undo it, while that has no outcome."""

    @classmethod
    def of(
        cls,
        record: ApprovalRecord,
        project: Project,
        caller: Caller,
        preview: Preview | DefinitionPreview | None,
        waiting_undo: str | None = None,
    ) -> Self:
        may = [decision for decision in ALLOWED_STATUSES if not why_refused(decision, record, caller, project)]
        return cls(
            **record.model_dump(exclude={"at", "expires"}),
            **{
                name: getattr(record, name).replace(microsecond=0).astimezone(project.zone)
                for name in ("at", "expires")
            },
            asked_by=record.user,
            approved_by=tuple(vote.user for vote in record.votes),
            preview=preview,
            may=tuple(decision for decision in may if not (decision == "undo" and waiting_undo)),
            cannot_approve=_obstacle(record, caller, project) if record.status == "pending" else None,
            waiting_undo=waiting_undo,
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


def why_refused(decision: Decision, record: ApprovalRecord, caller: Caller, project: Project) -> Refusal | None:
    is_own, obstacle = caller.user == record.user, _obstacle(record, caller, project)
    is_definition = record.kind == "definition"
    needs = "confirm" if is_definition and decision == "undo" else record.needs
    allowed = {
        "approve": obstacle != "no_permission",
        "edit": is_own and "propose" in caller.can,
        "reject": is_own,
        "undo": "propose" in caller.can,
    }
    if not allowed[decision] and needs not in caller.can:
        hint = f"It takes a role with `{needs}` under `can` in tieout.yaml."
        return Refusal("not_permitted", f"{caller.user} may not {decision} this request.", hint)
    if decision in ("edit", "undo") and record.kind != "fix" and not (is_definition and decision == "undo"):
        return Refusal("conflict", f"You can {decision} only a fix.", "Make a new request.")
    if record.status not in ALLOWED_STATUSES[decision]:
        hint = next_step(record.kind, record.status)
        return Refusal("conflict", f"You cannot {decision} a request that is {record.status}.", hint)
    if decision == "approve" and obstacle in ("own", "rewrote"):
        hint = "Ask another approver. A team of one can set `approvals.self_approve` in tieout.yaml."
        return Refusal("not_permitted", "Nobody approves a request that they made or rewrote.", hint)
    if decision == "approve" and obstacle == "voted":
        return Refusal("conflict", "You have approved it already.", "It waits for another person.")
    return None


def _obstacle(record: ApprovalRecord, caller: Caller, project: Project) -> Obstacle | None:
    """What keeps the caller from approving it, whatever its status."""
    if record.kind == "definition":  # whoever may confirm a definition needs no second person
        return None if record.needs in caller.can else "no_permission"
    is_own = caller.user == record.user
    is_waived = SELF_APPROVAL.get(record.kind) in project.approvals.self_approve
    if not (is_waived or caller.at_terminal) and (is_own or caller.user in record.editors):
        return "own" if is_own else "rewrote"
    is_asker = is_own and caller.role == record.role and ("ask" if record.kind == "read" else "propose") in caller.can
    if "approve" not in caller.can and not (is_waived and is_asker):
        return "no_permission"
    return "voted" if has_voted(record, caller) else None
