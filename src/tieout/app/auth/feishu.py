"""Feishu as a provider. Claims come from the company's directory, so the bot and a browser find the same person."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlencode

import httpx2
from authlib.oauth2.rfc7636 import create_s256_code_challenge

from tieout.app.auth.claims import Claims, needed, verified
from tieout.app.auth.logins import Login
from tieout.app.feishu_api import TIMEOUT_S, FeishuApi, Json
from tieout.errors import Refusal, SetupError, Unavailable, suggest
from tieout.project.specs import ProviderSpec

LARK_DOMAIN = "larksuite.com"
OUTSIDE_AVAILABILITY_RANGE = 20010
BATCH = 50
CLAIMS = ("sub", "user_id", "department_ids", "email", "email_domain", "status")
PERMISSIONS = {
    "department_ids": "contact:user.department:readonly",
    "user_id": "contact:user.employee_id:readonly",
    "status": "contact:user.employee:readonly",
}
"""Fields that everyone has, and that Feishu leaves out, with no error, if the app lacks the permission."""


class FeishuProvider:
    def __init__(self, spec: ProviderSpec) -> None:
        self.api, self._needed = FeishuApi(spec), needed(spec)
        self._accounts_url, self._is_lark = self.api.url.replace("//open.", "//accounts."), LARK_DOMAIN in self.api.url
        if unknown := min(self._needed.difference(CLAIMS), default=None):
            raise SetupError("unknown_claim", f"Feishu has no claim {unknown}.", suggest(unknown, CLAIMS))

    def authorization_url(self, login: Login, state: str) -> str:
        query = {"client_id": self.api.app_id, "response_type": "code", "redirect_uri": login.redirect_uri}
        if self._is_lark:
            query |= {"code_challenge": create_s256_code_challenge(login.verifier), "code_challenge_method": "S256"}
        return f"{self._accounts_url}/open-apis/authen/v1/authorize?{urlencode(query | {'state': state})}"

    def claims(self, login: Login, code: str) -> Claims:
        headers = {"Authorization": f"Bearer {self._access_token(login, code)}"}
        user = _sign_in_step("GET", f"{self.api.url}/open-apis/authen/v1/user_info", headers=headers)
        try:
            return self.claims_of(user["data"]["open_id"])
        except Refusal as refusal:
            raise Refusal("not_signed_in", refusal.message, refusal.hint or "Start again.") from None

    def _access_token(self, login: Login, code: str) -> str:
        """Feishu has deprecated v2, and its v3 rejects valid PKCE (larksuite/oapi-sdk-go#230). Lark documents v2."""
        grant = {
            "grant_type": "authorization_code",
            "client_id": self.api.app_id,
            "client_secret": self.api.secret,
            "code": code,
            "redirect_uri": login.redirect_uri,
        }
        if self._is_lark:
            grant["code_verifier"] = login.verifier
            reply = _sign_in_step("POST", f"{self.api.url}/open-apis/authen/v2/oauth/token", json=grant)
        else:
            reply = _sign_in_step("POST", f"{self._accounts_url}/oauth/v3/token", data=grant)
        return str(reply["access_token"])

    def claims_of(self, open_id: str) -> Claims:
        for person in self._look_up([open_id]):
            if field := self._missing_field(person):
                hint = f"Give the app the permission {PERMISSIONS[field]}, and publish a version."
                raise SetupError("missing_permission", f"Feishu does not let the app read people's {field}.", hint)
            if _is_active(person["status"]):
                return _claims(person)
        hint = "Ask whoever runs tieout to add you to the app's contact range."
        raise Refusal("not_signed_in", f"Feishu's directory shows no active member {open_id}.", hint)

    def directory(self, open_ids: Sequence[str]) -> dict[str, Claims]:
        """Leaves out whoever `claims_of` would turn away."""
        complete = (person for person in self._look_up(open_ids) if not self._missing_field(person))
        return {person["open_id"]: _claims(person) for person in complete if _is_active(person["status"])}

    def _look_up(self, open_ids: Sequence[str]) -> Iterator[Json]:
        """Feishu leaves out guests, and those outside the app's contact range."""
        for start in range(0, len(open_ids), BATCH):
            found = self.api.call("GET", "contact/v3/users/batch", user_ids=open_ids[start : start + BATCH])
            yield from found["data"].get("items") or ()

    def _missing_field(self, person: Json) -> str | None:
        """A claim that is silently missing could put someone under a later, wider entry of `people`."""
        return min((PERMISSIONS.keys() & {*self._needed, "status"}) - person.keys(), default=None)


def _sign_in_step(method: str, url: str, **request: Any) -> Json:
    """It is not retried, since an authorization code can be used only once."""
    try:
        reply: Json = httpx2.request(method, url, timeout=TIMEOUT_S, **request).json()
    except (httpx2.HTTPError, ValueError):
        raise Unavailable("feishu_unavailable", f"{url} gave no usable reply.", "Start again.") from None
    if code := reply.get("code") or reply.get("error"):
        cause, hint = reply.get("error_description") or reply.get("msg"), "Start again."
        if code == OUTSIDE_AVAILABILITY_RANGE:
            hint = "Ask whoever runs tieout to add you to the app's availability range (可用范围)."
        raise Refusal("not_signed_in", f"Feishu refused, with code {code}: {cause}", hint)
    return reply


def _is_active(status: Json) -> bool:
    return not any(status.get(state) for state in ("is_frozen", "is_resigned", "is_exited", "is_unjoin"))


def _claims(person: Json) -> Claims:
    # `email` is contact data that nobody checked. The company itself gives out `enterprise_email`.
    own = {
        "sub": person["open_id"],
        "email": person.get("enterprise_email"),
        "email_verified": True,
        "status": "active",
    }
    return verified({name: person.get(name) for name in ("name", "user_id", "department_ids")} | own)
