"""Signing in and out."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from tieout.app.auth.logins import LOGIN_LIFE
from tieout.interfaces.http.dependencies import (
    Identified,
    SignedIn,
    ThisServer,
    ThisService,
    count_signin,
    require_page,
)
from tieout.interfaces.http.templates import HtmlRoute
from tieout.project import Permission

router = APIRouter(tags=["sign-in"])
browser_routes = APIRouter(route_class=HtmlRoute, dependencies=[Depends(count_signin)], include_in_schema=False)


class CurrentUser(BaseModel):
    user: str
    name: str
    role: str | None
    can: list[Permission]
    approvals: bool
    fixable: list[str] = Field(description="The tables to which you may propose a fix.")
    model: bool = Field(description="Whether a model is set.")
    timezone: str


class SignInMethod(BaseModel):
    name: str
    title: str
    url: str


class SignInBody(BaseModel):
    token: str = Field(max_length=200, description="A one-time link's code, or a bearer token.")


@router.get("/me")
def me(identity: Identified, service: ThisService) -> CurrentUser:
    """Who the credential stands for."""
    caller, writes = identity.caller, service.project.writes
    return CurrentUser(
        user=caller.user,
        name=identity.name,
        role=caller.role,
        can=sorted(caller.can),
        approvals=bool(service.project.writes)
        or service.project.has_read_approvals
        or bool(caller.can & {"propose", "confirm"}),
        fixable=list(writes.tables) if writes and "propose" in caller.can else [],
        model=bool(service.settings.model),
        timezone=service.project.timezone,
    )


@router.get("/counts")
def counts(service: ThisService, caller: SignedIn) -> dict[str, int]:
    """How much waits for you, by the page's view."""
    return service.counts(caller)


@router.get("/auth/methods")
def signin_methods(server: ThisServer) -> dict[str, list[SignInMethod]]:
    """The identity providers. Send a browser to one's `url`, with `?next=` and a path to come back to."""
    titles = server.logins.titles().items()
    return {
        "providers": [
            SignInMethod(name=name, title=title, url=f"{server.url}/auth/login/{name}") for name, title in titles
        ]
    }


@router.post("/auth/session", dependencies=[Depends(count_signin)])
def sign_in(secret: SignInBody, server: ThisServer, response: Response) -> CurrentUser:
    """Set the session cookie."""
    identity = server.signin.redeem(secret.token.strip())
    server.start_session(response, identity)
    return me(identity, server.service)


@router.delete("/auth/session", status_code=204)
def sign_out(request: Request, server: ThisServer, response: Response) -> None:
    """End the session."""
    if session := request.cookies.get(server.session_cookie.name):
        require_page(request)
        server.signin.end_session(session)
        server.session_cookie.clear(response)


@browser_routes.get("/auth/login/{provider}")
def leave_for_provider(
    provider: str, server: ThisServer, destination: Annotated[str, Query(alias="next")] = "/"
) -> Response:
    url, state = server.logins.start(provider, f"{server.url}/auth/callback/{provider}", destination)
    response = RedirectResponse(url, 303)
    server.login_cookie.set(response, state, LOGIN_LIFE.total_seconds())
    return response


@browser_routes.get("/auth/callback/{provider}")
def return_from_provider(
    provider: str, request: Request, server: ThisServer, state: str = "", code: str | None = None
) -> Response:
    identity, destination = server.logins.finish(provider, code, state, request.cookies.get(server.login_cookie.name))
    response = RedirectResponse(destination, 303)
    server.login_cookie.clear(response)
    server.start_session(response, identity)
    return response


router.include_router(browser_routes)
