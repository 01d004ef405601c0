"""Secrets that were handed out, and what each stands for. Only a secret's hash is kept."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, bindparam, delete, select, update

from tieout.store.database import Records, utc_now
from tieout.store.schema import credentials

Kind = Literal[
    "token", "link", "session", "login", "applicant", "client", "request", "code", "access", "refresh", "member"
]
"""A `member` signs nobody in. It records that a person who has no token was let in, and is revoked with them."""


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Credential:
    kind: Kind
    expires: datetime
    user: str | None = None
    role: str | None = None
    claims: dict[str, list[str]] | None = None
    """What an identity provider verified. The role then comes from these."""
    id: str = field(default_factory=new_id)
    """Not a secret. The code and tokens of one OAuth grant share it."""
    ancestors: str = "/"
    """The ids that it descends from, and is revoked with: `/TOKEN/SESSION/`."""
    ceiling: datetime | None = None
    """The latest expiry that a credential derived from it may have."""
    details: dict[str, Any] = field(default_factory=dict)
    spent: bool = False

    @property
    def is_operator(self) -> bool:
        """It comes from a link that was printed at the project's terminal, for the person there."""
        return bool(self.details.get("operator"))


_ALL = select(*(credentials.c[part.name] for part in fields(Credential)))
_BY_DIGEST = _ALL.where(credentials.c.expires > bindparam("now"), credentials.c.digest == bindparam("digest"))


class Credentials(Records):
    def issue(self, credential: Credential) -> str:
        secret = f"tieout_{secrets.token_urlsafe(32)}"  # the prefix lets a secret scanner know it
        self.put(secret, credential)
        return secret

    def put(self, secret: str, credential: Credential) -> None:
        self._delete(credentials.c.expires <= utc_now())
        self._upsert(credentials, digest=_digest(secret), **vars(credential))

    def get(self, secret: str, *kinds: Kind) -> Credential | None:
        found = [
            Credential(*row) for row in self._prepared((_BY_DIGEST, {"now": utc_now(), "digest": _digest(secret)}))
        ]
        return found[0] if found and found[0].kind in kinds else None

    def spend(self, secret: str, kind: Kind) -> Credential | None:
        """Uses up a one-time credential. Only the first call gets it."""
        if credential := self.get(secret, kind):
            change = update(credentials).where(_is(secret), ~credentials.c.spent).values(spent=True)
            return credential if self._write(change) else None
        return None

    def live(self, kinds: Collection[Kind]) -> list[Credential]:
        return self._unexpired(credentials.c.kind.in_(kinds), ~credentials.c.spent)

    def of_user(self, user: str, kinds: Collection[Kind]) -> list[Credential]:
        return self._unexpired(credentials.c.user == user, credentials.c.kind.in_(kinds))

    def forget(self, secret: str, kind: Kind) -> None:
        """Leaves its descendants as they are."""
        self._delete(_is(secret) & (credentials.c.kind == kind))

    def with_id(self, id_: str) -> list[Credential]:
        return self._unexpired(credentials.c.id == id_)

    def revoke(self, id_: str) -> int:
        return self._delete((credentials.c.id == id_) | credentials.c.ancestors.contains(f"/{id_}/", autoescape=True))

    def revoke_user(self, user: str) -> int:
        return self._delete(credentials.c.user == user)

    def trim(self, kind: Kind, keep: int) -> None:
        """Keeps the latest of a kind."""
        columns = credentials.c
        surplus = select(columns.digest).where(columns.kind == kind).order_by(columns.expires.desc()).offset(keep)
        self._delete(columns.digest.in_(surplus))

    def _delete(self, condition: ColumnElement[bool]) -> int:
        return self._write(delete(credentials).where(condition))

    def _unexpired(self, *conditions: ColumnElement[bool]) -> list[Credential]:
        rows = self._read(_ALL.where(credentials.c.expires > utc_now(), *conditions))
        return [Credential(*row) for row in rows]


def _is(secret: str) -> ColumnElement[bool]:
    return credentials.c.digest == _digest(secret)


def _digest(secret: str) -> str:
    """A secret is random and long, so a salt or a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
