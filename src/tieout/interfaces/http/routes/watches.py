"""Schedules and alerts, and the inbox that they fill."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from tieout.app.watches.drafts import NewWatch
from tieout.app.watches.inbox import RunView
from tieout.app.watches.watches import WatchView
from tieout.interfaces.http.dependencies import SignedIn, ThisService

router = APIRouter(tags=["schedules and alerts"])

Limit = Annotated[int, Query(ge=1, le=200)]


class Pause(BaseModel):
    paused: bool


class Read(BaseModel):
    ids: list[str] = Field(max_length=200)


@router.get("/watches")
def list_watches(service: ThisService, caller: SignedIn) -> list[WatchView]:
    """Your schedules and alerts."""
    return service.watches.of(caller)


@router.post("/watches")
def add_watch(new: NewWatch, service: ThisService, caller: SignedIn, preview: bool = False) -> WatchView:
    """Add one. With `preview`, it is checked and described, and not kept."""
    watch = service.watches.draft(lambda drafter: drafter.from_form(new), caller)
    return service.watches.preview(watch, caller) if preview else service.watches.add(watch, caller)


@router.put("/watches/{watch_id}")
def pause_watch(watch_id: str, change: Pause, service: ThisService, caller: SignedIn) -> WatchView:
    """Pause or resume one."""
    return service.watches.pause(watch_id, caller, paused=change.paused)


@router.delete("/watches/{watch_id}", status_code=204)
def remove_watch(watch_id: str, service: ThisService, caller: SignedIn) -> None:
    """Remove one. What it has sent stays in the inbox."""
    service.watches.remove(watch_id, caller)


@router.get("/watches/{watch_id}/runs")
def list_runs(watch_id: str, service: ThisService, caller: SignedIn, limit: Limit = 20) -> list[RunView]:
    """Its runs, latest first."""
    return service.inbox.history(watch_id, caller, limit)


@router.post("/watches/{watch_id}/runs")
def run_watch(watch_id: str, service: ThisService, caller: SignedIn) -> RunView:
    """Do now what the schedule would."""
    return service.inbox.views([service.watch_runs.run_now(watch_id, caller)])[0]


@router.get("/destinations")
def list_destinations(service: ThisService, caller: SignedIn) -> list[str]:
    """The names of those that your role may send to."""
    return service.watches.destinations(caller)


@router.get("/inbox")
def inbox(service: ThisService, caller: SignedIn, limit: Limit = 50) -> list[RunView]:
    """What your schedules and alerts have sent, latest first."""
    return service.inbox.of(caller, limit)


@router.post("/inbox/read", status_code=204)
def mark_read(read: Read, service: ThisService, caller: SignedIn) -> None:
    """Mark entries as read."""
    service.inbox.mark_read(read.ids, caller)
