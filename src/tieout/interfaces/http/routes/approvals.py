"""Requests for approval, the decisions on them, and the audit trail."""

from typing import Annotated, get_args

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from tieout.app.approvals import Approval, ApprovalReply
from tieout.app.asking.question import MAX_CHARACTERS
from tieout.interfaces.http.dependencies import SignedIn, ThisService
from tieout.interfaces.http.routes.reports import Limit
from tieout.store.tables.approvals import UNDECIDED, Status
from tieout.store.tables.audit import AuditEvent

router = APIRouter(tags=["approvals"])


class ReasonBody(BaseModel, extra="forbid"):
    reason: str = Field("", max_length=MAX_CHARACTERS, description="In your own words.")


class FixBody(ReasonBody):
    sql: str = Field(description="One UPDATE or DELETE, with a WHERE.")


class ApproveBody(BaseModel, extra="forbid"):
    revision: int = Field(1, description="That of the preview which you saw. Any other than the latest is refused.")


class EditBody(BaseModel, extra="forbid"):
    sql: str | None = Field(None, description="Left out, the same SQL is previewed again.")


@router.get("/approvals")
def list_approvals(
    service: ThisService,
    caller: SignedIn,
    everything: Annotated[bool, Query(alias="all", description="Also those that have been decided.")] = False,
    limit: Limit = 100,
) -> list[Approval]:
    """The requests that wait, latest first: your own, and those that you may decide. They come without previews."""
    return service.approvals.find(caller, get_args(Status) if everything else UNDECIDED, limit)


@router.post("/approvals")
def propose_fix(proposal: FixBody, service: ThisService, caller: SignedIn) -> ApprovalReply:
    """Propose a data fix. Nothing is written until it is approved."""
    return service.approvals.propose(proposal.sql, proposal.reason, caller).as_reply()


@router.get("/approvals/{approval_id}")
def get_approval(approval_id: str, service: ThisService, caller: SignedIn) -> ApprovalReply:
    """A request, with each row before and after."""
    return service.approvals.get(approval_id, caller).as_reply()


@router.post("/approvals/{approval_id}/approve")
def approve(approval_id: str, service: ThisService, caller: SignedIn, body: ApproveBody | None = None) -> ApprovalReply:
    """With the last approval that it needs, a fix is written."""
    return service.approvals.approve(approval_id, caller, (body or ApproveBody()).revision).as_reply()


@router.post("/approvals/{approval_id}/edit")
def edit(approval_id: str, service: ThisService, caller: SignedIn, change: EditBody | None = None) -> ApprovalReply:
    """Give a fix a new preview, which voids earlier approvals."""
    return service.approvals.edit(approval_id, caller, change.sql if change else None).as_reply()


@router.post("/approvals/{approval_id}/reject")
def reject(approval_id: str, why: ReasonBody, service: ThisService, caller: SignedIn) -> ApprovalReply:
    """The asker is told the reason."""
    return service.approvals.reject(approval_id, caller, why.reason).as_reply()


@router.post("/approvals/{approval_id}/undo")
def undo(approval_id: str, service: ThisService, caller: SignedIn, why: ReasonBody | None = None) -> ApprovalReply:
    """Ask for a fix's rows to be put back. This gives a new request."""
    return service.approvals.undo(approval_id, caller, why.reason if why else "").as_reply()


@router.get("/approvals/{approval_id}/audit")
def audit_of_approval(approval_id: str, service: ThisService, caller: SignedIn, limit: Limit = 100) -> list[AuditEvent]:
    """One request's entries in the audit trail, latest first."""
    return service.approvals.audit(caller, limit, approval_id)


@router.get("/audit")
def audit(
    service: ThisService,
    caller: SignedIn,
    limit: Limit = 100,
    before: Annotated[int | None, Query(ge=1, lt=2**31, description="The `id` of the last entry seen.")] = None,
) -> list[AuditEvent]:
    """Who asked, who decided and what was written, latest first. It takes `admin`."""
    return service.approvals.audit(caller, limit, before=before)
