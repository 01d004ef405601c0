"""What routes are given. Identity comes from the credential alone."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic_core import from_json

from tieout.app import Service
from tieout.app.auth import Identity
from tieout.errors import Refusal, Unavailable
from tieout.interfaces.http.site import Site
from tieout.project import Caller

PAGE_HEADER = "X-Tieout-Page"

bearer = HTTPBearer(auto_error=False, description="From `tieout token create USER`.")
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)]


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]


async def _service(site: ThisSite) -> Service:
    return site.service


def _identity(request: Request, site: ThisSite, token: Bearer) -> Identity:
    identity = _identify(request, site, token)
    if identity.credential.kind == "session" and request.method not in ("GET", "HEAD"):
        require_page(request)
    site.rates.count_request(identity.caller)
    return identity


Identified = Annotated[Identity, Depends(_identity)]


async def _caller(identity: Identified) -> Caller:
    return identity.caller


async def _watcher(request: Request, site: ThisSite, token: Bearer, _: Identified) -> Callable[[], Caller]:
    def identify() -> Caller:
        if site.stopping:
            raise Unavailable("stopping", "The server is stopping.", "Its jobs go on when it is back.")
        return _identify(request, site, token).caller

    return identify


Served = Annotated[Service, Depends(_service)]
SignedIn = Annotated[Caller, Depends(_caller)]
Watcher = Annotated[Callable[[], Caller], Depends(_watcher)]
"""For a long request: it identifies the caller again, and raises once they may wait no longer."""


def require_page(request: Request) -> None:
    """Another site can make a browser send the cookie, and cannot make it send a header."""
    if PAGE_HEADER not in request.headers:
        hint = f"Send `{PAGE_HEADER}: 1` with the session cookie, or use a bearer token."
        raise Refusal("foreign_origin", "The request did not come from tieout's page.", hint)


async def require_sound_json(request: Request) -> None:
    """Python's own parser lets through half a surrogate pair, which cannot be stored, and NaN."""
    if "json" in request.headers.get("content-type", "").lower().partition(";")[0] and (body := await request.body()):
        try:
            from_json(body, allow_inf_nan=False)
        except ValueError as error:
            raise Refusal("bad_request", f"The body is not valid JSON: {error}.", "Send it as UTF-8.") from None


def count_signin(request: Request, site: ThisSite) -> None:
    site.rates.count_signin(request.client.host if request.client else "")


def _identify(request: Request, site: Site, token: Bearer) -> Identity:
    if token:
        return site.signin.identify(token.credentials, "token")
    return site.signin.identify(request.cookies.get(site.session_cookie.name), "session")
