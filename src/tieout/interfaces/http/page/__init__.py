"""The web page: its files, and the layout of SQL for it."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field

from tieout.interfaces.http.dependencies import SignedIn
from tieout.interfaces.http.page.vega import vega_bundle
from tieout.report import format_sql

router = APIRouter(tags=["page"])

mimetypes.add_type("text/javascript", ".js")  # Windows may call it text/plain, which no browser runs as a module
_files = StaticFiles(directory=Path(__file__).parent / "static")


class SqlText(BaseModel, extra="forbid"):
    sql: str = Field(max_length=100_000)


@router.get("/", include_in_schema=False)
async def index(request: Request) -> Response:
    return await static("index.html", request)


@router.get("/static/vega.js", include_in_schema=False)
def vega(request: Request) -> Response:
    return vega_bundle(request.headers)


@router.get("/static/{path:path}", include_in_schema=False)
async def static(path: str, request: Request) -> Response:
    response = await _files.get_response(path, request.scope)
    response.headers["Cache-Control"] = "no-cache"  # kept but revalidated, so that an upgrade never mixes modules
    return response


@router.post("/layout")
def layout(written: SqlText, _: SignedIn) -> SqlText:
    """The same SQL, laid out for reading. Only its white space changes."""
    return written.model_copy(update={"sql": format_sql(written.sql)})
