"""The page on which a person lets an MCP client act for them."""

import hashlib
import hmac
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from tieout.errors import Refusal
from tieout.interfaces.http.cards import CardRoute, card
from tieout.interfaces.http.depends import ThisSite, count_signin
from tieout.interfaces.http.routes.signin import signin_methods

PATH = "/auth/consent"

router = APIRouter(route_class=CardRoute, dependencies=[Depends(count_signin)], include_in_schema=False)


class Decision(BaseModel):
    ticket: str
    choice: Literal["allow", "deny"]
    proof: str = ""
    token: str = ""


@router.get(PATH)
def ask_consent(ticket: str, request: Request, site: ThisSite) -> Response:
    consent, session = site.authorizer.consent(ticket), request.cookies.get(site.session_cookie.name, "")
    try:
        identity = site.signin.identify(session, "session")
    except Refusal:
        identity = None
    return card(
        request,
        "consent.html",
        client=(consent.client.client_name or "MCP")[:80],
        redirect=consent.params.redirect_uri,
        identity=identity,
        providers=signin_methods(site)["providers"],
        come_back=urlencode({"next": f"{PATH}?ticket={ticket}"}),
        ticket=ticket,
        proof=_proof(session, ticket),
    )


@router.post(PATH)
def decide(decision: Annotated[Decision, Form()], request: Request, site: ThisSite) -> Response:
    session = request.cookies.get(site.session_cookie.name, "")
    if decision.choice == "deny":
        return RedirectResponse(site.authorizer.deny(decision.ticket), 303)
    if decision.token:
        identity = site.signin.redeem(decision.token.strip())
    elif hmac.compare_digest(decision.proof.encode(), _proof(session, decision.ticket).encode()):
        identity = site.signin.identify(session, "session")
    else:
        raise Refusal("foreign_origin", "The answer did not come from tieout's page.", "Connect again from the client.")
    return RedirectResponse(site.authorizer.allow(decision.ticket, identity), 303)


def _proof(session: str, ticket: str) -> str:
    """The client knows the ticket. Only a page that was shown to this session knows this."""
    return hmac.new(session.encode(), ticket.encode(), hashlib.sha256).hexdigest()
