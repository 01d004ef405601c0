"""Durable jobs."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Response
from fastapi.responses import JSONResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from tieout.app import Job, Question
from tieout.errors import TieoutError
from tieout.interfaces.http.dependencies import Reidentify, SignedIn, ThisService

IdempotencyKey = Annotated[
    str | None,
    Header(alias="Idempotency-Key", max_length=255, description="A repeat with this key gives the same job."),
]

router = APIRouter(prefix="/jobs", tags=["jobs"])


def accepted(job: Job) -> Response:
    return JSONResponse(job.model_dump(mode="json"), 202, {"Location": f"/jobs/{job.job_id}"})


@router.post("", status_code=202, response_model=Job)
def submit_job(question: Question, service: ThisService, caller: SignedIn, key: IdempotencyKey = None) -> Response:
    """Queue a question."""
    return accepted(service.jobs.submit(question, caller, key))


@router.get("/{job_id}")
def get_job(job_id: str, service: ThisService, caller: SignedIn) -> Job:
    """A job's state, and its answer once it has one."""
    return service.jobs.get(job_id, caller)


@router.post("/{job_id}/cancel")
def cancel_job(job_id: str, service: ThisService, caller: SignedIn) -> Job:
    """Cancel a job, and stop its query in the database."""
    return service.jobs.cancel(job_id, caller)


@router.post("/{job_id}/retry")
def retry_job(job_id: str, service: ThisService, caller: SignedIn) -> Job:
    """Run a failed or cancelled job again, from the step that it had reached."""
    return service.jobs.retry(job_id, caller)


@router.get("/{job_id}/events", response_class=EventSourceResponse)
async def watch_job(
    job: Annotated[Job, Depends(get_job)],
    service: ThisService,
    reidentify: Reidentify,
    last_event_id: Annotated[int, Header()] = 0,
) -> AsyncIterator[ServerSentEvent]:
    """Each step, as it begins. The last has the answer, and then the stream ends."""
    with suppress(TieoutError):  # the client reconnects, and is told then
        async for step in service.jobs.watch(job.job_id, reidentify, last_event_id):
            yield ServerSentEvent(id=str(step.id), data=step)
