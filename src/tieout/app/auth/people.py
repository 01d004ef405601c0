"""The people who have access, for an admin: listing, inviting and removing them."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from pydantic import BaseModel, Field

from tieout.app.auth.signin import Identity, SignIn
from tieout.errors import Refusal
from tieout.project import Permission
from tieout.store import Store
from tieout.store.tables.credentials import Credential, Kind
from tieout.tracing.privacy import DataAccess

PERSONAL: tuple[Kind, ...] = ("token", "link", "session", "refresh", "member")


class Person(BaseModel, frozen=True):
    user: str
    name: str
    roles: list[str | None] = Field(description="Null stands for no role.")
    is_operator: bool
    has_joined: bool = Field(description="False until they use their invitation.")
    provider: str | None = Field(description="The identity provider that lets them in.")
    may_remove: bool


class OfferedRole(BaseModel, frozen=True):
    name: str | None
    can: list[Permission]


class Directory(BaseModel, frozen=True):
    people: list[Person]
    roles: list[OfferedRole] = Field(description="Those that you may invite someone to.")
    may_renew: bool = Field(description="Whether you may make a link for someone who has been here before.")


@dataclass(frozen=True)
class People:
    signin: SignIn
    store: Store

    def directory(self, admin: Identity) -> Directory:
        admin.caller.require("admin")
        by_user = attrgetter("user")
        credentials = sorted(self.signin.credentials.live(PERSONAL), key=by_user)
        people = (self._person(list(theirs), admin) for _, theirs in groupby(credentials, by_user))
        return Directory(
            people=list(filter(None, people)), roles=self._offered_roles(admin), may_renew=admin.is_operator
        )

    def invite(self, user: str, role: str | None, admin: Identity) -> str:
        """A one-time link. Whoever makes one could use it, so only the operator may make one for anybody."""
        admin.caller.require("admin")
        if role not in (offered.name for offered in self._offered_roles(admin)):
            hint = "Choose a role with no more rights than your own, and without `approve`, or ask the operator."
            raise Refusal("not_permitted", f"You may not invite someone as {role or 'a user with no role'}.", hint)
        if not admin.is_operator and self._is_taken(user):
            hint = "Choose another name, or ask the operator for a new link."
            raise Refusal("conflict", f"The name {user} is in use, or has been.", hint)
        return self.signin.create_link(user, role)

    def remove(self, user: str, admin: Identity) -> None:
        """Their sign-ins, tokens and share links end now, and their schedules before the next run."""
        admin.caller.require("admin")
        if not (credentials := self.signin.credentials.of_user(user, PERSONAL)):
            raise Refusal("not_found", f"{user} has no access.", "GET /people lists those who have.")
        if not _may_remove(credentials, admin):
            hint = "That takes `tieout token revoke`, on the server."
            raise Refusal("not_permitted", "You cannot remove yourself, or the operator.", hint)
        self.signin.revoke_user(user)

    def _person(self, credentials: list[Credential], admin: Identity) -> Person | None:
        identities = list(filter(None, map(self.signin.identity_if_admitted, credentials)))
        if not identities:
            return None
        first = identities[0]
        return Person(
            user=first.caller.user,
            name=first.name,
            roles=list(dict.fromkeys(identity.caller.role for identity in identities)),
            is_operator=any(identity.is_operator for identity in identities),
            has_joined=any(credential.kind != "link" for credential in credentials),
            provider=first.caller.user.partition(":")[0] if first.credential.claims else None,
            may_remove=_may_remove(credentials, admin),
        )

    def _offered_roles(self, admin: Identity) -> list[OfferedRole]:
        """An admin gains nothing by inviting themselves: no more data, no permission, and no second vote."""
        project = self.signin.project
        own, grantable = DataAccess.of(admin.caller, project), admin.caller.can - {"approve"}
        return [
            OfferedRole(name=invited.role, can=sorted(invited.can))
            for invited in (project.caller("", role) for role in (None, *project.roles))
            if admin.is_operator or (invited.can <= grantable and own.covers(DataAccess.of(invited, project)))
        ]

    def _is_taken(self, user: str) -> bool:
        project = self.signin.project
        is_reserved = user == project.operator().user or user.partition(":")[0] in project.signin
        return is_reserved or bool(self.signin.credentials.of_user(user, PERSONAL)) or self.store.threads.has_any(user)


def _may_remove(credentials: list[Credential], admin: Identity) -> bool:
    return not any(each.user == admin.caller.user or each.is_operator for each in credentials)
