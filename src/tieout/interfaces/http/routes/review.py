"""For admins: the questions that went wrong."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from tieout.app.history.review_inbox import MAX_QUESTIONS, QuestionToReview, ReviewFilter, ReviewPage
from tieout.interfaces.http.dependencies import SignedIn, ThisService
from tieout.interfaces.http.routes.definitions import TraceId

router = APIRouter(tags=["review"])


class Resolution(BaseModel, extra="forbid"):
    trace_ids: list[TraceId] = Field(max_length=MAX_QUESTIONS)
    resolved: bool = True


@router.get("/review")
def list_questions_to_review(
    service: ThisService, caller: SignedIn, limit: Annotated[int, Query(ge=1, le=1000)] = 100
) -> list[QuestionToReview]:
    """Everyone's unresolved questions that were declined or marked wrong, latest first."""
    return service.review_inbox.latest(caller, limit)


@router.get("/review/groups")
def list_review_groups(wanted: Annotated[ReviewFilter, Query()], service: ThisService, caller: SignedIn) -> ReviewPage:
    """The same, by the word or the metric at fault, each with its likely fix."""
    return service.review_inbox.groups(caller, wanted)


@router.put("/review/resolved", status_code=204)
def set_resolved(given: Resolution, service: ThisService, caller: SignedIn) -> None:
    """Mark questions as dealt with, or put them back."""
    service.review_inbox.set_resolved(given.trace_ids, caller, resolved=given.resolved)
