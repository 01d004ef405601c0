"""Vouching for a definition, or for a question's query."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tieout.app.definitions.confirmations import MAX_QUESTION, Confirmation
from tieout.interfaces.http.depends import Served, SignedIn

router = APIRouter(prefix="/confirmations", tags=["confirmations"])

NOT_SENT = {"diff"}
"""Its lines of context may hold a password, or what the caller's role may not see."""


class ItemToConfirm(BaseModel):
    item: str = Field(max_length=500, description="Such as `metrics.gmv` or `rules.no_test_accounts`.")


class ReportToConfirm(BaseModel):
    trace_id: str = Field(max_length=100)
    question: str | None = Field(None, max_length=MAX_QUESTION, description="The question, worded to stand alone.")


@router.post("/items")
def confirm_item(given: ItemToConfirm, service: Served, caller: SignedIn) -> dict[str, str]:
    """Record in the project's files that you vouch for a definition. It takes the permission `confirm`."""
    return _shown(service.confirming.item(given.item, caller))


@router.post("/reports")
def confirm_report(given: ReportToConfirm, service: Served, caller: SignedIn) -> dict[str, str]:
    """Keep one of your questions, with its query, as an example. It takes the permission `confirm`."""
    return _shown(service.confirming.answer(given.trace_id, caller, given.question))


def _shown(confirmation: Confirmation) -> dict[str, str]:
    return confirmation.model_dump(exclude=NOT_SENT)
