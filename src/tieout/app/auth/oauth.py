"""tieout as the OAuth 2.1 server of its own MCP endpoint. The mcp package has the routes, and checks PKCE."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from datetime import UTC, timedelta
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

import anyio
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizationParams,
    AuthorizeError,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    TokenError,
    construct_redirect_uri,
)
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken

from tieout.app.auth.clients import McpClient, McpClients
from tieout.app.auth.logins import LOGIN_LIFE, MAX_PENDING
from tieout.app.auth.signin import Identity, SignIn
from tieout.errors import Refusal
from tieout.store import utc_now
from tieout.store.tables.credentials import Credential, Kind

P = ParamSpec("P")
T = TypeVar("T")

CODE_LIFE = timedelta(minutes=5)
ACCESS_LIFE = timedelta(hours=1)
MAX_REQUEST_BYTES = 8000


def _in_thread(method: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    @wraps(method)
    async def run(*args: P.args, **kwargs: P.kwargs) -> T:
        return await anyio.to_thread.run_sync(partial(method, *args, **kwargs))

    return run


@dataclass(frozen=True)
class Consent:
    """What a person is asked to agree to."""

    client: McpClient
    params: AuthorizationParams


class Authorizer(OAuthAuthorizationServerProvider[AuthorizationCode, RefreshToken, AccessToken]):
    def __init__(self, signin: SignIn, resource: str, consent_url: str) -> None:
        self._signin, self._resource, self._consent_url = signin, resource, consent_url
        self._credentials, self._clients = signin.credentials, McpClients(signin.credentials, signin.settings)

    def identify(self, bearer: str | None) -> Identity:
        """A token from `tieout token create`, or an access token that was issued for this address."""
        credential = self._credentials.get(bearer or "", "token", "access")
        ours = credential and (credential.kind == "token" or credential.details["resource"] == self._resource)
        return self._signin.identity_of(credential if ours else None)

    def consent(self, ticket: str) -> Consent:
        return self._consent_in(self._credentials.get(ticket, "request"))

    def allow(self, ticket: str, identity: Identity) -> str:
        """Where to send the browser, with the client's code."""
        consent = self._consent_in(self._credentials.spend(ticket, "request"))
        details = consent.params.model_dump(mode="json") | {
            "client_id": consent.client.client_id,
            "resource": self._resource,
            "scopes": [],
        }
        grant = identity.derived("code", timedelta(self._signin.settings.grant_days), **details)
        self._clients.keep(consent.client)
        return _back(consent, code=self._issue(replace(grant, ceiling=grant.expires), "code", CODE_LIFE))

    def deny(self, ticket: str) -> str:
        return _back(self._consent_in(self._credentials.spend(ticket, "request")), error="access_denied")

    @_in_thread
    def get_client(self, client_id: str) -> OAuthClientInformationFull | None:
        return self._clients.get(client_id)

    @_in_thread
    def register_client(self, client_info: OAuthClientInformationFull) -> None:
        self._clients.register(client_info)

    @_in_thread
    def authorize(self, client: OAuthClientInformationFull, params: AuthorizationParams) -> str:
        if params.resource and params.resource.rstrip("/") != self._resource:
            raise AuthorizeError("invalid_target", f"The only resource here is {self._resource}.")
        if not params.code_challenge or len(params.model_dump_json()) > MAX_REQUEST_BYTES:
            raise AuthorizeError("invalid_request", f"Send a code_challenge, and under {MAX_REQUEST_BYTES} bytes.")
        details = params.model_dump(mode="json") | {"client_id": client.client_id}
        self._credentials.trim("request", MAX_PENDING)
        ticket = self._credentials.issue(Credential("request", utc_now() + LOGIN_LIFE, details=details))
        return construct_redirect_uri(self._consent_url, ticket=ticket)

    @_in_thread
    def load_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: str
    ) -> AuthorizationCode | None:
        if (code := self._credentials.get(authorization_code, "code")) is None:
            return None
        expires_at = code.expires.replace(tzinfo=UTC).timestamp()
        return AuthorizationCode(code=authorization_code, expires_at=expires_at, **code.details)

    @_in_thread
    def load_refresh_token(self, client: OAuthClientInformationFull, refresh_token: str) -> RefreshToken | None:
        found = self._credentials.get(refresh_token, "refresh")
        return RefreshToken(token=refresh_token, **found.details) if found else None

    @_in_thread
    def load_access_token(self, token: str) -> AccessToken | None:
        found = self._credentials.get(token, "access")
        return AccessToken(token=token, **found.details) if found else None

    @_in_thread
    def exchange_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: AuthorizationCode
    ) -> OAuthToken:
        return self._exchange(authorization_code.code, "code")

    @_in_thread
    def exchange_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        return self._exchange(refresh_token.token, "refresh")

    @_in_thread
    def revoke_token(self, token: AccessToken | RefreshToken) -> None:
        self._end_grant(token.token)

    def _exchange(self, secret: str, kind: Kind) -> OAuthToken:
        """A code or refresh token works once. A second use means that it was copied, so the whole grant ends."""
        try:
            grant = self._signin.identity_of(self._credentials.spend(secret, kind)).credential
        except Refusal as refusal:
            self._end_grant(secret)
            raise TokenError("invalid_grant", refusal.message) from None
        return OAuthToken(
            access_token=self._issue(grant, "access", ACCESS_LIFE),
            expires_in=int(_within(grant, ACCESS_LIFE).total_seconds()),
            refresh_token=self._issue(grant, "refresh", timedelta.max),
        )

    def _issue(self, grant: Credential, kind: Kind, life: timedelta) -> str:
        return self._credentials.issue(replace(grant, kind=kind, expires=utc_now() + _within(grant, life)))

    def _end_grant(self, secret: str) -> None:
        if grant := self._credentials.get(secret, "code", "access", "refresh"):
            self._credentials.revoke(grant.id)

    def _consent_in(self, request: Credential | None) -> Consent:
        if request is None or request.spent or (client := self._clients.get(request.details["client_id"])) is None:
            raise Refusal(
                "not_found", "This request is too old, or has been answered.", "Connect again from the client."
            )
        return Consent(client, AuthorizationParams.model_validate(request.details))


def _within(grant: Credential, life: timedelta) -> timedelta:
    return min(life, (grant.ceiling or grant.expires) - utc_now())


def _back(consent: Consent, **outcome: str) -> str:
    return construct_redirect_uri(str(consent.params.redirect_uri), state=consent.params.state, **outcome)
