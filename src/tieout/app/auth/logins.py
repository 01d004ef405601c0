"""Signing in through an identity provider: a redirect to it, and its callback with a code."""

import re
import secrets
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from typing import Protocol

from tieout.app.auth.claims import Claims, needed
from tieout.app.auth.signin import Identity, SignIn
from tieout.errors import Refusal
from tieout.project.specs import ProviderSpec
from tieout.store import utc_now
from tieout.store.tables.credentials import Credential

LOGIN_LIFE = timedelta(minutes=15)
MAX_PENDING = 5000
"""Anyone can start a sign-in or register a client, so only this many of the latest are kept."""
LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]{0,2000}")


@dataclass(frozen=True)
class Login:
    provider: str
    redirect_uri: str
    destination: str
    nonce: str = field(default_factory=secrets.token_urlsafe)
    verifier: str = field(default_factory=lambda: secrets.token_urlsafe(48))


class Provider(Protocol):
    def authorization_url(self, login: Login, state: str) -> str: ...

    def claims(self, login: Login, code: str) -> Claims:
        """Only those that the provider has verified."""


class Logins:
    def __init__(self, signin: SignIn) -> None:
        self._signin = signin
        self._providers: dict[str, tuple[ProviderSpec, Provider]] = {}

    def titles(self) -> dict[str, str]:
        return {name: spec.title or name for name, spec in self._signin.project.signin.items()}

    def start(self, name: str, redirect_uri: str, destination: str) -> tuple[str, str]:
        """Where to send the browser, and the state, which the same browser must show when it is back."""
        provider = self._provider(name)
        login = Login(name, redirect_uri, destination if LOCAL_PATH.fullmatch(destination) else "/")
        self._signin.credentials.trim("login", MAX_PENDING)
        state = self._signin.credentials.issue(Credential("login", utc_now() + LOGIN_LIFE, details=asdict(login)))
        return provider.authorization_url(login, state), state

    def finish(self, name: str, code: str | None, state: str, browser_state: str | None) -> tuple[Identity, str]:
        """Who came back, and where they were going."""
        started = self._signin.credentials.spend(state, "login") if state == browser_state else None
        if started is None or (login := Login(**started.details)).provider != name:
            raise Refusal("not_signed_in", "This sign-in is too old, or began in another browser.", "Start again.")
        if not code:
            raise Refusal("not_signed_in", "The provider did not sign you in.", "Start again.")
        return self.admit(name, self._provider(name).claims(login, code)), login.destination

    def admit(self, name: str, claims: Claims) -> Identity:
        """The identity that these verified claims stand for."""
        spec = self._spec(name)
        if spec.user_claim not in claims:
            raise Refusal("not_signed_in", f"The provider gave no verified {spec.user_claim}.", "Verify it there.")
        kept = {claim: claims.get(claim, []) for claim in (*needed(spec), "sub", "name", "email")}
        user = f"{name}:{claims[spec.user_claim][0]}"  # no provider can speak for another's people, or a token's
        # A provider does not tell when it removes someone, so everything derived from this sign-in expires soon.
        ceiling = utc_now() + timedelta(hours=self._signin.settings.provider_hours)
        return self._signin.identity_of(Credential("login", utc_now(), user, claims=kept, ceiling=ceiling))

    def refreshed(self, identity: Identity) -> Identity:
        """As the provider knows them now. Only Feishu has a directory that can be asked without the person."""
        name, claims = identity.caller.user.partition(":")[0], identity.credential.claims or {}
        if (spec := self._spec(name)).kind != "feishu":
            return identity
        from tieout.app.auth.feishu import FeishuProvider

        self._signin.remember(identity := self.admit(name, FeishuProvider(spec).claims_of(claims["sub"][0])))
        return identity

    def _spec(self, name: str) -> ProviderSpec:
        if (spec := self._signin.project.signin.get(name)) is None:
            raise Refusal("not_found", "There is no such provider.", "GET /auth/methods lists them.")
        return spec

    def _provider(self, name: str) -> Provider:
        """Kept until its entry is edited, since it holds the keys and tokens that it has fetched."""
        spec = self._spec(name)
        if name not in self._providers or self._providers[name][0] != spec:
            self._providers[name] = spec, _provider_for(spec)
        return self._providers[name][1]


def _provider_for(spec: ProviderSpec) -> Provider:
    if spec.kind == "feishu":
        from tieout.app.auth.feishu import FeishuProvider

        return FeishuProvider(spec)
    from tieout.app.auth.oidc import OpenIdProvider

    return OpenIdProvider(spec)
