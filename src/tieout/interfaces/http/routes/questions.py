"""Asking, and help with what to ask."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from tieout.app import Answer, Job, Question
from tieout.app.asking.edits import MAX_EDITS, Edit, obstacles
from tieout.app.asking.question import MAX_CHARACTERS
from tieout.interfaces.http.dependencies import Reidentify, SignedIn, ThisServer, ThisService
from tieout.interfaces.http.routes.jobs import IdempotencyKey, accepted
from tieout.language.scripts import Language

router = APIRouter(tags=["questions"])


@router.post("/chat", response_model=Answer, responses={202: {"model": Job}})
async def chat(
    question: Question,
    server: ThisServer,
    caller: SignedIn,
    reidentify: Reidentify,
    key: IdempotencyKey = None,
    prefer: Annotated[str, Header(description="`respond-async` gives a job at once, instead of waiting.")] = "",
) -> Response:
    """Answer a question. Dropping the request stops a direct query; a job goes on."""
    jobs = server.service.jobs
    outcome = await server.user_threads.run(caller, lambda: jobs.answer_or_submit(question, caller, key))
    if isinstance(outcome, Job):
        if "respond-async" in prefer:
            return accepted(outcome)
        outcome = await jobs.outcome(outcome.job_id, reidentify)
    return JSONResponse(outcome.shown())


class EditsToCheck(BaseModel):
    edits: list[Edit] = Field(max_length=MAX_EDITS)
    language: Language = "en"


@router.post("/edits/check")
def check_edits(given: EditsToCheck, service: ThisService, caller: SignedIn) -> list[str | None]:
    """For each metric query, why it cannot be answered, or null if it can. None of them is run."""
    return obstacles(given.edits, service.workspaces.current(), caller, given.language)


@router.get("/suggestions")
def suggestions(service: ThisService, caller: SignedIn, language: Language = "en") -> tuple[str, ...]:
    """Questions that work with no model."""
    return service.suggestions(caller, language)


@router.get("/completions")
def completions(
    service: ThisService, caller: SignedIn, text: Annotated[str, Query(max_length=MAX_CHARACTERS)] = ""
) -> tuple[str, ...]:
    """Ways to finish a partly typed question."""
    return service.completions(text, caller)
