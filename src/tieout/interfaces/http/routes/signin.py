"""Signing in and out."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from tieout.app.auth.logins import LOGIN_LIFE
from tieout.interfaces.http.cards import CardRoute
from tieout.interfaces.http.depends import Identified, Served, ThisSite, count_signin, require_page
from tieout.project import Permission

router = APIRouter(tags=["sign-in"])
visits = APIRouter(route_class=CardRoute, dependencies=[Depends(count_signin)], include_in_schema=False)


class Me(BaseModel):
    user: str
    name: str
    role: str | None
    can: list[Permission]
    approvals: bool
    model: bool = Field(description="Whether a model is set.")
    timezone: str


class Method(BaseModel):
    name: str
    title: str
    url: str


class Secret(BaseModel):
    token: str = Field(max_length=200, description="A one-time link's code, or a bearer token.")


@router.get("/me")
def me(identity: Identified, service: Served) -> Me:
    """Who the credential stands for."""
    caller = identity.caller
    return Me(
        user=caller.user,
        name=identity.name,
        role=caller.role,
        can=sorted(caller.can),
        approvals=bool(service.project.writes) or service.project.holds_reads,
        model=bool(service.settings.model),
        timezone=service.project.timezone,
    )


@router.get("/auth/methods")
def signin_methods(site: ThisSite) -> dict[str, list[Method]]:
    """The identity providers. Send a browser to one's `url`, with `?next=` and a path to come back to."""
    titles = site.logins.titles().items()
    return {
        "providers": [Method(name=name, title=title, url=f"{site.url}/auth/login/{name}") for name, title in titles]
    }


@router.post("/auth/session", dependencies=[Depends(count_signin)])
def sign_in(secret: Secret, site: ThisSite, response: Response) -> Me:
    """Set the session cookie."""
    identity = site.signin.redeem(secret.token.strip())
    site.start_session(response, identity)
    return me(identity, site.service)


@router.delete("/auth/session", status_code=204)
def sign_out(request: Request, site: ThisSite, response: Response) -> None:
    """End the session."""
    if session := request.cookies.get(site.session_cookie.name):
        require_page(request)
        site.signin.end_session(session)
        site.session_cookie.clear(response)


@visits.get("/auth/login/{provider}")
def leave_for_provider(
    provider: str, site: ThisSite, destination: Annotated[str, Query(alias="next")] = "/"
) -> Response:
    url, state = site.logins.start(provider, f"{site.url}/auth/callback/{provider}", destination)
    response = RedirectResponse(url, 303)
    site.login_cookie.set(response, state, LOGIN_LIFE.total_seconds())
    return response


@visits.get("/auth/callback/{provider}")
def return_from_provider(
    provider: str, request: Request, site: ThisSite, state: str = "", code: str | None = None
) -> Response:
    identity, destination = site.logins.finish(provider, code, state, request.cookies.get(site.login_cookie.name))
    response = RedirectResponse(destination, 303)
    site.login_cookie.clear(response)
    site.start_session(response, identity)
    return response


router.include_router(visits)
