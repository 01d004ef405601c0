"""Issuing credentials, and finding who one stands for. Rights are never stored: they are read from the project."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from tieout.app.auth.claims import admitted
from tieout.app.project_files import ProjectFiles
from tieout.errors import Refusal
from tieout.project import FILE_NAME, Caller, Project, Settings, load_project, load_settings
from tieout.store import Store, local_time, utc_now
from tieout.store.tables.credentials import Credential, Credentials, Kind, new_id
from tieout.store.tables.servers import LastServedUrl

LINK_LIFE = timedelta(hours=1)
MAX_NAME_CHARACTERS = 300
LISTED: dict[Kind, str] = {"token": "token", "link": "link", "session": "session", "refresh": "mcp_client"}


@dataclass(frozen=True)
class Identity:
    caller: Caller
    credential: Credential

    @property
    def name(self) -> str:
        """For display only, never for access decisions."""
        claims = self.credential.claims or {}
        return next(iter(claims.get("name") or claims.get("email") or ()), self.caller.user)

    @property
    def is_operator(self) -> bool:
        return self.credential.is_operator

    def derived(self, kind: Kind, life: timedelta, **details: Any) -> Credential:
        """Another credential for the same person, which cannot outlast the token or sign-in that they began with."""
        parent = self.credential
        expires = min(utc_now() + life, parent.ceiling or datetime.max)
        ancestors = f"{parent.ancestors}{parent.id}/"
        return replace(parent, kind=kind, id=new_id(), ancestors=ancestors, expires=expires, details=details)


class IssuedCredential(BaseModel, frozen=True):
    id: str
    kind: str
    user: str
    role: str | None
    expires: datetime


class SignIn:
    def __init__(self, files: ProjectFiles, settings: Settings, store: Store) -> None:
        self._files, self.settings, self._threads = files, settings, store.threads
        self.credentials, self.address = Credentials(store.database), LastServedUrl(store.database)

    @property
    def project(self) -> Project:
        return self._files.current()

    @classmethod
    @contextmanager
    def open(cls, folder: Path | None = None) -> Iterator[Self]:
        """Does not open the project's database, so that a token can be revoked while that is down."""
        project = load_project(folder)
        settings = load_settings(project.folder)
        with closing(Store.of(project, settings)) as store:
            yield cls(ProjectFiles(project), settings, store)

    def create_token(self, user: str, role: str | None, life: timedelta) -> str:
        credential = self._for("token", user, role, life)
        return self.credentials.issue(replace(credential, ceiling=credential.expires))

    def create_link(self, user: str, role: str | None = None) -> str:
        return self._link(self._for("link", user, role, LINK_LIFE))

    def create_operator_link(self, role: str | None = None) -> str:
        """For the person at the project's terminal. With no role, it has every permission, as they have there."""
        credential = self._for("link", self.project.operator().user, role, LINK_LIFE)
        return self._link(replace(credential, details={"operator": True}))

    def issued(self) -> list[IssuedCredential]:
        return [
            IssuedCredential(
                id=each.id,
                kind=LISTED[each.kind],
                user=each.user or "",
                role=each.role,
                expires=local_time(each.expires, self.project.zone),
            )
            for each in sorted(self.credentials.live(LISTED), key=lambda each: (each.user, each.expires))
        ]

    def revoke(self, target: str) -> None:
        """Takes an id, a token, or a user. The sessions and MCP grants that came from it end too."""
        token = self.credentials.get(target, "token")
        id_ = token.id if token else target
        owners = {each.user for each in self.credentials.with_id(id_) if each.user}
        if not (self.credentials.revoke(id_) or self.revoke_user(target)):
            raise Refusal("not_found", "There is no such id, token or user.", "`tieout token list` shows them.")
        for user in owners:
            if not self.credentials.of_user(user, (*LISTED, "member")):
                self._threads.unshare_all(user)

    def revoke_user(self, user: str) -> bool:
        """With their share links. False if they had nothing to revoke."""
        return bool(self.credentials.revoke_user(user) + self._threads.unshare_all(user))

    def identify(self, secret: str | None, *kinds: Kind) -> Identity:
        return self.identity_of(self.credentials.get(secret, *kinds) if secret else None)

    def redeem(self, secret: str) -> Identity:
        """For what a person may type or click to sign in: a link's code, once, or a token."""
        return self.identity_of(self.credentials.spend(secret, "link") or self.credentials.get(secret, "token"))

    def remember(self, identity: Identity) -> None:
        """Keeps their schedules running. A provider does not tell when it removes someone, so its people lapse."""
        credential = identity.credential
        if credential.kind != "token":
            is_invited = credential.claims is None
            expires = datetime.max if is_invited else utc_now() + timedelta(self.settings.provider_watch_days)
            member = replace(credential, kind="member", expires=expires, spent=False, details=_inherited(identity))
            self.credentials.put(ascii(("member", credential.user, credential.role)), member)

    def start_session(self, identity: Identity) -> str:
        self.remember(identity)
        life = timedelta(hours=self.settings.session_hours)
        return self.credentials.issue(identity.derived("session", life, **_inherited(identity)))

    def end_session(self, secret: str) -> None:
        self.credentials.forget(secret, "session")

    def identity_of(self, credential: Credential | None) -> Identity:
        if credential is None or credential.user is None:
            hint = "Sign in, or send `Authorization: Bearer TOKEN`, with a token from `tieout token create USER`."
            raise Refusal("not_signed_in", "The credential is missing, used, expired or revoked.", hint)
        project, role = self.project, credential.role
        if credential.claims is not None:
            people = admitted(project.signin.get(credential.user.partition(":")[0]), credential.claims)
            if people is None:
                hint = f"Ask whoever runs tieout to add you under `signin` in {FILE_NAME}."
                raise Refusal("not_signed_in", f"{credential.user} has not been given access.", hint)
            role = people.role
        if role is not None and role not in project.roles:
            raise Refusal("not_signed_in", f"{FILE_NAME} has no role {role} any more.", "Get a new token.")
        caller = project.caller(credential.user, role)
        if credential.is_operator and role is None:
            caller = replace(caller, can=project.operator().can)
        return Identity(caller, credential)

    def identity_if_admitted(self, credential: Credential) -> Identity | None:
        """None if the project no longer has its role, or no longer lets its holder in."""
        try:
            return self.identity_of(credential)
        except Refusal:
            return None

    def _link(self, credential: Credential) -> str:
        """The code is in the fragment, which is never sent: it is in no log, and a link preview cannot spend it."""
        if (url := self.address.get()) is None:
            raise Refusal("not_served", "This project has not been served yet.", "`tieout serve` prints a link.")
        return f"{url}/#/signin/{self.credentials.issue(credential)}"

    def _for(self, kind: Kind, user: str, role: str | None, life: timedelta) -> Credential:
        if not (0 < len(user) <= MAX_NAME_CHARACTERS and user.isprintable() and user == user.strip()):
            hint = f"Use up to {MAX_NAME_CHARACTERS} printable characters, with no space at either end."
            raise Refusal("bad_user", "That is not a user name.", hint)
        return Credential(kind, utc_now() + life, user, self.project.caller(user, role).role)


def _inherited(identity: Identity) -> dict[str, Any]:
    """The operator's standing passes from their link to their browser, and never to an MCP client."""
    return {"operator": True} if identity.is_operator else {}
