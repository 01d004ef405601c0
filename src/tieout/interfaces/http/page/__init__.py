"""The web page: its files, and the few routes that only it needs."""

import mimetypes
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field

from tieout.app.definitions.glossary import Glossary, Terms, Value
from tieout.interfaces.http.depends import Served, SignedIn
from tieout.interfaces.http.page.vega import vega_bundle
from tieout.language.scripts import Language
from tieout.report import format_sql

router = APIRouter(tags=["page"])

mimetypes.add_type("text/javascript", ".js")  # Windows may call it text/plain, which no browser runs as a module
_files = StaticFiles(directory=Path(__file__).parent / "static")
_Words = Annotated[str, Query(max_length=300)]


class Sql(BaseModel, extra="forbid"):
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
def layout(written: Sql, _: SignedIn) -> Sql:
    """The same SQL, laid out for reading. Only its white space changes."""
    return written.model_copy(update={"sql": format_sql(written.sql)})


@router.get("/glossary")
def glossary(service: Served, caller: SignedIn, language: Language = "en") -> Terms:
    """The metrics, rules, segments and periods, and what metrics can be cut by, as the caller's role may see them."""
    return Glossary(service.workspaces, caller, language).terms()


@router.get("/glossary/values")
def values(service: Served, caller: SignedIn, column: _Words, q: _Words = "", language: Language = "en") -> list[Value]:
    """The commonest values of a `table.column` that hold `q`."""
    return Glossary(service.workspaces, caller, language).values(column, q)
