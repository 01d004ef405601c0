"""An OpenID Connect provider, by the authorization code flow with PKCE."""

from collections.abc import Iterator
from contextlib import contextmanager

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, OAuth2Mixin, OpenIDMixin
from authlib.integrations.httpx_client import OAuth2Client
from httpx2 import HTTPError

from tieout.app.auth.claims import Claims, needed, verified
from tieout.app.auth.logins import Login
from tieout.errors import Refusal, Unavailable
from tieout.project.specs import ProviderSpec

TIMEOUT_S = 10


class _Client(OAuth2Mixin, OpenIDMixin, BaseApp):
    client_cls = OAuth2Client


class OpenIdProvider:
    def __init__(self, spec: ProviderSpec) -> None:
        self._spec, self._issuer = spec, spec.issuer.rstrip("/")
        scope = " ".join(dict.fromkeys(("openid", *spec.scopes)))
        self._client = _Client(
            framework=None,  # type: ignore[arg-type]  # it would keep the state, which `Logins` does
            client_id=spec.client_id,
            client_secret=spec.client_secret and spec.client_secret.get_secret_value(),
            server_metadata_url=f"{self._issuer}/.well-known/openid-configuration",
            client_kwargs={"scope": scope, "code_challenge_method": "S256", "timeout": TIMEOUT_S},
        )

    def authorization_url(self, login: Login, state: str) -> str:
        with self._calling_provider():
            sent = self._client.create_authorization_url(
                login.redirect_uri, state=state, nonce=login.nonce, code_verifier=login.verifier
            )
        return str(sent["url"])

    def claims(self, login: Login, code: str) -> Claims:
        client = self._client
        with self._calling_provider():
            token = client.fetch_access_token(login.redirect_uri, code=code, code_verifier=login.verifier)
            received = client.parse_id_token(token, login.nonce, {"aud": {"values": [self._spec.client_id]}})
            if received is None:
                raise Refusal("not_signed_in", "The provider sent no ID token.", "Allow the scope `openid` there.")
            claims = verified(received)
            if needed(self._spec) - claims.keys() and "userinfo_endpoint" in client.server_metadata:
                # Given the ID token's claims, authlib checks that these are of the same person.
                return verified(client.userinfo(token={**token, "userinfo": received})) | claims
        return claims

    @contextmanager
    def _calling_provider(self) -> Iterator[None]:
        hint = "Try again. If it lasts, check `signin` in tieout.yaml against the provider's settings."
        try:
            if self._client.load_server_metadata().get("issuer", "").rstrip("/") != self._issuer:
                raise Unavailable("provider_unavailable", f"{self._issuer} gives another issuer's name.", hint)
            yield
        except AuthlibBaseError as error:
            raise Refusal("not_signed_in", f"The provider's reply was not accepted: {error.error}.", hint) from None
        except (HTTPError, ValueError):
            raise Unavailable("provider_unavailable", f"{self._issuer} gave no usable reply.", hint) from None
