"""The page on which a person lets an MCP client act for them."""

import hashlib
import hmac
from typing import Annotated, Literal
from urllib.parse import urlencode, urlsplit

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from tieout.errors import Refusal
from tieout.interfaces.http.dependencies import ThisServer, count_signin
from tieout.interfaces.http.routes.signin import signin_methods
from tieout.interfaces.http.templates import HtmlRoute, render_page

PATH = "/auth/consent"

router = APIRouter(route_class=HtmlRoute, dependencies=[Depends(count_signin)], include_in_schema=False)


class ConsentForm(BaseModel):
    ticket: str
    choice: Literal["allow", "deny"]
    proof: str = ""
    token: str = ""


@router.get(PATH)
def ask_consent(ticket: str, request: Request, server: ThisServer) -> Response:
    consent, session = server.authorizer.consent(ticket), request.cookies.get(server.session_cookie.name, "")
    try:
        identity = server.signin.identify(session, "session")
    except Refusal:
        identity = None
    return render_page(
        request,
        "consent.html",
        client=(consent.client.client_name or "MCP")[:80],
        publisher=urlsplit(consent.client.client_id).hostname,
        redirect=consent.params.redirect_uri,
        identity=identity,
        providers=signin_methods(server)["providers"],
        come_back=urlencode({"next": f"{PATH}?ticket={ticket}"}),
        ticket=ticket,
        proof=_proof(session, ticket),
    )


@router.post(PATH)
def decide(decision: Annotated[ConsentForm, Form()], request: Request, server: ThisServer) -> Response:
    session = request.cookies.get(server.session_cookie.name, "")
    if decision.choice == "deny":
        return RedirectResponse(server.authorizer.deny(decision.ticket), 303)
    if decision.token:
        identity = server.signin.redeem(decision.token.strip())
    elif hmac.compare_digest(decision.proof.encode(), _proof(session, decision.ticket).encode()):
        identity = server.signin.identify(session, "session")
    else:
        raise Refusal("foreign_origin", "The answer did not come from tieout's page.", "Connect again from the client.")
    return RedirectResponse(server.authorizer.allow(decision.ticket, identity), 303)


def _proof(session: str, ticket: str) -> str:
    """The client knows the ticket. Only a page that was shown to this session knows this."""
    return hmac.new(session.encode(), ticket.encode(), hashlib.sha256).hexdigest()
