"""Boards, and their tiles."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from tieout.app import Answer
from tieout.app.boards.model import BoardChange, BoardSummary, TileChange, Title
from tieout.app.boards.views import BoardView, Viewing
from tieout.interfaces.http.dependencies import SignedIn, ThisServer, ThisService
from tieout.interfaces.http.routes.reports import download
from tieout.language.scripts import Language
from tieout.report.export import CollectionFormat

router = APIRouter(tags=["boards"])


class NewBoard(BaseModel, extra="forbid"):
    title: Title
    copy_of: str | None = Field(None, max_length=100, description="The board whose tiles it starts with.")


class Pin(BaseModel, extra="forbid"):
    trace_id: str = Field(max_length=100, description="Of one of your answers.")


@router.get("/boards")
def list_boards(service: ThisService, caller: SignedIn, language: Language = "en") -> list[BoardSummary]:
    """The boards that you may open."""
    return [board.summary(caller, language) for board in service.boards.of(caller)]


@router.post("/boards")
def create_board(new: NewBoard, service: ThisService, caller: SignedIn) -> BoardSummary:
    """Start a private board."""
    return service.boards.create(new.title, caller, new.copy_of).summary(caller, "en")


@router.post("/boards/{board_id}/view")
async def view_board(board_id: str, viewing: Viewing, server: ThisServer, caller: SignedIn) -> BoardView:
    """Run its tiles with your rights."""
    return await server.user_threads.run(caller, lambda: server.service.board_views.open(board_id, viewing, caller))


@router.post("/boards/{board_id}/export", response_class=Response)
async def export_board(
    board_id: str, format: CollectionFormat, viewing: Viewing, server: ThisServer, caller: SignedIn
) -> Response:
    """Your view of it as a file, with every row."""
    views = server.service.board_views
    return download(
        await server.user_threads.run(caller, lambda: views.export(board_id, viewing, caller, format)), format
    )


@router.put("/boards/{board_id}")
def change_board(board_id: str, change: BoardChange, service: ThisService, caller: SignedIn) -> BoardSummary:
    """Rename, reorder or share it, or set the period and filters that it opens with."""
    return service.boards.change(board_id, change, caller).summary(caller, "en")


@router.delete("/boards/{board_id}", status_code=204)
def remove_board(board_id: str, service: ThisService, caller: SignedIn) -> None:
    """Delete it."""
    service.boards.remove(board_id, caller)


@router.post("/boards/{board_id}/project")
def move_board_to_project(board_id: str, service: ThisService, caller: SignedIn) -> BoardSummary:
    """Move a shared board into the project's files. It takes the permission `confirm`."""
    return service.boards.move_to_project(board_id, caller).summary(caller, "en")


@router.post("/boards/{board_id}/tiles")
def pin_answer(board_id: str, pin: Pin, service: ThisService, caller: SignedIn) -> BoardSummary:
    """Pin an answer: each of its queries becomes a tile."""
    return service.board_views.pin(board_id, pin.trace_id, caller).summary(caller, "en")


@router.put("/boards/{board_id}/tiles/{tile_id}", status_code=204)
def change_tile(board_id: str, tile_id: str, change: TileChange, service: ThisService, caller: SignedIn) -> None:
    """Change a tile's title, period, width or way of showing."""
    service.boards.change_tile(board_id, tile_id, change, caller)


@router.delete("/boards/{board_id}/tiles/{tile_id}", status_code=204)
def remove_tile(board_id: str, tile_id: str, service: ThisService, caller: SignedIn) -> None:
    """Remove a tile."""
    service.boards.remove_tile(board_id, tile_id, caller)


@router.post("/boards/{board_id}/tiles/{tile_id}/thread")
async def follow_tile(board_id: str, tile_id: str, viewing: Viewing, server: ThisServer, caller: SignedIn) -> Answer:
    """Start a thread with a tile's answer. Send any follow-up to `/chat`, with its `thread_id`."""
    views = server.service.board_views
    return await server.user_threads.run(caller, lambda: views.start_thread(board_id, tile_id, viewing, caller))
