"""The people who have access. These routes take `admin`."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tieout.app.auth.people import Directory
from tieout.interfaces.http.dependencies import Identified, ThisService

router = APIRouter(tags=["people"])


class Invitation(BaseModel, extra="forbid"):
    user: str
    role: str | None = Field(None, max_length=300)


class SignInLink(BaseModel):
    url: str = Field(description="It works once, within an hour.")


@router.get("/people")
def list_people(service: ThisService, admin: Identified) -> Directory:
    """Who has access, and the roles that you may give."""
    return service.people.directory(admin)


@router.post("/people")
def invite(invitation: Invitation, service: ThisService, admin: Identified) -> SignInLink:
    """Make a link that signs someone in."""
    return SignInLink(url=service.people.invite(invitation.user, invitation.role, admin))


@router.delete("/people", status_code=204)
def remove_person(user: str, service: ThisService, admin: Identified) -> None:
    """End a user's sign-ins, tokens, share links and schedules."""
    service.people.remove(user, admin)
