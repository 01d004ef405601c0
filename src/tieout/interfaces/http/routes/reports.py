"""Threads, reports and results: history, exporting, rating and sharing."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from tieout.analysis.drill import CellReference
from tieout.app.asking.drilling import DrillOptions
from tieout.app.history.exports import ExportedFile
from tieout.app.history.reports import Sharing, Thread, ThreadEntry, ThreadTitle
from tieout.interfaces.http.dependencies import SignedIn, ThisServer, ThisService
from tieout.language.scripts import Language
from tieout.report.export import MEDIA_TYPES, Format
from tieout.store import Result
from tieout.store.tables.threads import Rating

Limit = Annotated[int, Query(ge=1, le=500)]

router = APIRouter(tags=["reports"])


class Feedback(BaseModel, extra="forbid"):
    rating: Rating | None
    comment: str | None = Field(None, max_length=2000, description="Left out, an earlier comment is kept.")


class ShareLink(BaseModel):
    share_id: str
    url: str


class SharingReply(Sharing, frozen=True):
    url: str | None


@router.get("/threads")
def list_threads(service: ThisService, caller: SignedIn, limit: Limit = 50) -> list[ThreadTitle]:
    """Your threads, the last used first."""
    return service.reports.threads(caller, limit)


@router.get("/threads/{thread_id}")
def get_thread(thread_id: str, service: ThisService, caller: SignedIn) -> Thread:
    """A thread's questions and answers."""
    return service.reports.thread(thread_id, caller)


@router.post("/threads/{thread_id}/read", status_code=204)
def mark_thread_read(thread_id: str, service: ThisService, caller: SignedIn) -> None:
    """Clear its mark of an answer that you have not looked at."""
    service.reports.mark_read(thread_id, caller)


@router.get("/reports")
def search_reports(service: ThisService, caller: SignedIn, q: str = "", limit: Limit = 20) -> list[ThreadEntry]:
    """Your reports with all these words, latest first."""
    return service.reports.search(q, caller, limit)


@router.get("/reports/{trace_id}")
def get_report(trace_id: str, service: ThisService, caller: SignedIn) -> ThreadEntry:
    """One question and its answer."""
    return service.reports.get(trace_id, caller)


@router.get("/reports/{trace_id}/export", response_class=Response)
async def export_report(trace_id: str, format: Format, server: ThisServer, caller: SignedIn) -> Response:
    """A report as a file, with every row."""
    file = await server.user_threads.run(caller, lambda: server.service.reports.export(trace_id, caller, format))
    return download(file, format)


@router.put("/reports/{trace_id}/feedback", status_code=204)
def rate_report(trace_id: str, feedback: Feedback, service: ThisService, caller: SignedIn) -> None:
    """Mark an answer right or wrong."""
    comment = (feedback.comment or "") if "comment" in feedback.model_fields_set else None
    service.reports.rate(trace_id, caller, feedback.rating, comment)


@router.get("/reports/{trace_id}/share")
def get_sharing(trace_id: str, server: ThisServer, caller: SignedIn) -> SharingReply:
    """The report's link, if it has one, and who could open it. This shares nothing."""
    sharing = server.service.reports.sharing(trace_id, caller)
    return SharingReply(**dict(sharing), url=sharing.share_id and _shared_url(server, sharing.share_id))


@router.put("/reports/{trace_id}/share")
def share_report(trace_id: str, server: ThisServer, caller: SignedIn) -> ShareLink:
    """Make a link, for people whose role may see the report's data."""
    share_id = server.service.reports.share(trace_id, caller)
    return ShareLink(share_id=share_id, url=_shared_url(server, share_id))


@router.delete("/reports/{trace_id}/share", status_code=204)
def unshare_report(trace_id: str, service: ThisService, caller: SignedIn) -> None:
    """Revoke the link."""
    service.reports.unshare(trace_id, caller)


@router.get("/shared/{share_id}")
def get_shared(share_id: str, service: ThisService, caller: SignedIn) -> ThreadEntry:
    """A report that someone shared."""
    return service.reports.shared(share_id, caller)


@router.get("/shared/{share_id}/export", response_class=Response)
async def export_shared(share_id: str, format: Format, server: ThisServer, caller: SignedIn) -> Response:
    """A shared report as a file, with every row."""
    file = await server.user_threads.run(caller, lambda: server.service.reports.export_shared(share_id, caller, format))
    return download(file, format)


@router.get("/results/{query_id}")
def get_result(query_id: str, service: ThisService, caller: SignedIn) -> Result:
    """The rows that one of your queries gave."""
    return service.reports.result(query_id, caller)


@router.get("/results/{query_id}/drill")
def drill_options(
    query_id: Annotated[str, Path(max_length=100)],
    service: ThisService,
    caller: SignedIn,
    row: Annotated[int | None, Query(ge=0)] = None,
    column: Annotated[str | None, Query(max_length=500)] = None,
    language: Language = "en",
) -> DrillOptions:
    """The ways to go behind a cell. Send one to `/chat` as `drill`."""
    return service.drill_options(CellReference(query_id=query_id, row=row, column=column), caller, language)


def _shared_url(server: ThisServer, share_id: str) -> str:
    return f"{server.url}/#/shared/{share_id}"


def download(file: ExportedFile, format: Format) -> Response:
    """The length lets a client tell a whole file from one that a lost connection cut short."""
    name = f"tieout-{file.made_at:%Y%m%d-%H%M%S}.{format}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Length": str(file.size)}
    return StreamingResponse(file.chunks(), 200, headers, MEDIA_TYPES[format])
