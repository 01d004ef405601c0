"""Browsing the project's definitions, and proposing and confirming them."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from tieout.app.approvals import ApprovalReply
from tieout.app.definitions.confirmations import MAX_QUESTION
from tieout.app.definitions.glossary import GlossaryValue, ProjectGlossary, Terms
from tieout.interfaces.http.dependencies import SignedIn, ThisServer, ThisService
from tieout.language.scripts import Language

router = APIRouter(tags=["definitions"])

SearchText = Annotated[str, Query(max_length=300)]
TraceId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]

NOT_SENT = {"diff"}
"""Its lines of context may hold a password, or what the caller's role may not see."""


class ItemToConfirm(BaseModel):
    item: str = Field(max_length=500, description="Such as `metrics.gmv` or `rules.no_test_accounts`.")


class ReportToConfirm(BaseModel):
    trace_id: str = Field(max_length=100)
    question: str | None = Field(None, max_length=MAX_QUESTION, description="The question, worded to stand alone.")


class DefinitionsToPropose(BaseModel, extra="forbid"):
    yaml: str = Field(description="In YAML or JSON. Mappings are merged, lists are added to, and null removes a key.")
    reason: str = Field("", max_length=2000, description="In your own words.")
    prompted_by: list[TraceId] = Field([], max_length=5000, description="The questions that it should put right.")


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


@router.post("/definitions")
async def propose_definitions(given: DefinitionsToPropose, server: ThisServer, caller: SignedIn) -> ApprovalReply:
    """Propose a fragment of tieout.yaml. It takes `propose` or `confirm`, and is decided under `/approvals`."""
    define = partial(server.service.approvals.define, given.yaml, given.reason, caller, given.prompted_by)
    return (await server.user_threads.run(caller, define)).as_reply()


@router.post("/confirmations/items")
def confirm_item(given: ItemToConfirm, service: ThisService, caller: SignedIn) -> dict[str, str]:
    """Record in the project's files that you confirm a definition. It takes the permission `confirm`."""
    return service.confirmations.item(given.item, caller).model_dump(exclude=NOT_SENT)


@router.post("/confirmations/reports")
def confirm_report(given: ReportToConfirm, service: ThisService, caller: SignedIn) -> dict[str, str]:
    """Keep one of your questions, with its query, as an example. It takes the permission `confirm`."""
    return service.confirmations.answer(given.trace_id, caller, given.question).model_dump(exclude=NOT_SENT)
