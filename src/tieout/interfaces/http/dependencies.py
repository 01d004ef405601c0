"""FastAPI dependencies for the routes. Identity comes from the credential alone."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic_core import from_json

from tieout.app import Service
from tieout.app.auth import Identity
from tieout.errors import Refusal, Unavailable
from tieout.interfaces.http.context import ServerContext
from tieout.project import Caller

PAGE_HEADER = "X-Tieout-Page"

bearer = HTTPBearer(auto_error=False, description="From `tieout token create USER`.")
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)]


async def _server(request: Request) -> ServerContext:
    server: ServerContext = request.app.state.server
    return server


ThisServer = Annotated[ServerContext, Depends(_server)]


async def _service(server: ThisServer) -> Service:
    return server.service


def _identity(request: Request, server: ThisServer, token: Bearer) -> Identity:
    identity = _identify(request, server, token)
    if identity.credential.kind == "session" and request.method not in ("GET", "HEAD"):
        require_page(request)
    server.rates.count_request(identity.caller)
    return identity


Identified = Annotated[Identity, Depends(_identity)]


async def _caller(identity: Identified) -> Caller:
    return identity.caller


async def _reidentify(request: Request, server: ThisServer, token: Bearer, _: Identified) -> Callable[[], Caller]:
    def identify() -> Caller:
        if server.stopping:
            raise Unavailable("stopping", "The server is stopping.", "Its jobs go on when it is back.")
        return _identify(request, server, token).caller

    return identify


ThisService = Annotated[Service, Depends(_service)]
SignedIn = Annotated[Caller, Depends(_caller)]
Reidentify = Annotated[Callable[[], Caller], Depends(_reidentify)]
"""For a long request: it identifies the caller again, and raises if they are signed out or the server is stopping."""


def require_page(request: Request) -> None:
    """Another site can make a browser send the cookie, and cannot make it send a header."""
    if PAGE_HEADER not in request.headers:
        hint = f"Send `{PAGE_HEADER}: 1` with the session cookie, or use a bearer token."
        raise Refusal("foreign_origin", "The request did not come from tieout's page.", hint)


async def require_valid_json(request: Request) -> None:
    """Python's own parser lets through half a surrogate pair, which cannot be stored, and NaN."""
    if "json" in request.headers.get("content-type", "").lower().partition(";")[0] and (body := await request.body()):
        try:
            from_json(body, allow_inf_nan=False)
        except ValueError as error:
            raise Refusal("bad_request", f"The body is not valid JSON: {error}.", "Send it as UTF-8.") from None


def count_signin(request: Request, server: ThisServer) -> None:
    server.rates.count_signin(request.client.host if request.client else "")


def _identify(request: Request, server: ServerContext, token: Bearer) -> Identity:
    if token:
        return server.signin.identify(token.credentials, "token")
    return server.signin.identify(request.cookies.get(server.session_cookie.name), "session")
