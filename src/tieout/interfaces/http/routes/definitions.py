"""Browsing the project's definitions, and confirming them."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from tieout.app.definitions.confirmations import MAX_QUESTION
from tieout.app.definitions.glossary import GlossaryValue, ProjectGlossary, Terms
from tieout.interfaces.http.dependencies import SignedIn, ThisService
from tieout.language.scripts import Language

router = APIRouter(tags=["definitions"])

SearchText = Annotated[str, Query(max_length=300)]

NOT_SENT = {"diff"}
"""Its lines of context may hold a password, or what the caller's role may not see."""


class ItemToConfirm(BaseModel):
    item: str = Field(max_length=500, description="Such as `metrics.gmv` or `rules.no_test_accounts`.")


class ReportToConfirm(BaseModel):
    trace_id: str = Field(max_length=100)
    question: str | None = Field(None, max_length=MAX_QUESTION, description="The question, worded to stand alone.")


@router.get("/glossary")
def glossary(service: ThisService, caller: SignedIn, language: Language = "en") -> Terms:
    """The metrics, rules, segments, periods and dimensions, as the caller's role may see them."""
    return ProjectGlossary(service.workspaces.current(), caller, language).terms()


@router.get("/glossary/values")
def values(
    service: ThisService, caller: SignedIn, column: SearchText, q: SearchText = "", language: Language = "en"
) -> list[GlossaryValue]:
    """The commonest values of a `table.column` that hold `q`."""
    return ProjectGlossary(service.workspaces.current(), caller, language).values(column, q)


@router.post("/confirmations/items")
def confirm_item(given: ItemToConfirm, service: ThisService, caller: SignedIn) -> dict[str, str]:
    """Record in the project's files that you confirm a definition. It takes the permission `confirm`."""
    return service.confirmations.item(given.item, caller).model_dump(exclude=NOT_SENT)


@router.post("/confirmations/reports")
def confirm_report(given: ReportToConfirm, service: ThisService, caller: SignedIn) -> dict[str, str]:
    """Keep one of your questions, with its query, as an example. It takes the permission `confirm`."""
    return service.confirmations.answer(given.trace_id, caller, given.question).model_dump(exclude=NOT_SENT)
