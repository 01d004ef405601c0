"""Asking, and help with what to ask."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import JSONResponse

from tieout.app import Answer, Job, Question
from tieout.app.asking.question import MAX_CHARACTERS
from tieout.interfaces.http.depends import Served, SignedIn, ThisSite, Watcher
from tieout.interfaces.http.routes.jobs import IdempotencyKey, accepted
from tieout.language.scripts import Language

router = APIRouter(tags=["questions"])


@router.post("/chat", response_model=Answer, responses={202: {"model": Job}})
async def chat(
    question: Question,
    site: ThisSite,
    caller: SignedIn,
    watcher: Watcher,
    key: IdempotencyKey = None,
    prefer: Annotated[str, Header(description="`respond-async` gives a job at once, in place of waiting.")] = "",
) -> Response:
    """Answer a question. Dropping the request stops a direct query; a job goes on."""
    jobs = site.service.jobs
    taken = await site.threads.run(caller, lambda: jobs.answer_or_submit(question, caller, key))
    if isinstance(taken, Job):
        if "respond-async" in prefer:
            return accepted(taken)
        taken = await jobs.outcome(taken.job_id, watcher)
    return JSONResponse(taken.shown())


@router.get("/suggestions")
def suggestions(service: Served, caller: SignedIn, language: Language = "en") -> tuple[str, ...]:
    """Questions that work with no model."""
    return service.suggestions(caller, language)


@router.get("/completions")
def completions(
    service: Served, caller: SignedIn, text: Annotated[str, Query(max_length=MAX_CHARACTERS)] = ""
) -> tuple[str, ...]:
    """Ways to finish a partly typed question."""
    return service.completions(text, caller)
