"""Feishu as a provider. Claims come from the company's directory, so the bot and a browser find the same person."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from authlib.oauth2.rfc7636 import create_s256_code_challenge

from tieout.app.auth.claims import Claims, needed, verified
from tieout.app.auth.logins import Login
from tieout.app.feishu_api import FeishuApi, Json
from tieout.errors import Refusal, SetupError, suggest
from tieout.project.specs import ProviderSpec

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
        if unknown := min(self._needed.difference(CLAIMS), default=None):
            raise SetupError("unknown_claim", f"Feishu has no claim {unknown}.", suggest(unknown, CLAIMS))

    def authorization_url(self, login: Login, state: str) -> str:
        query = {
            "client_id": self.api.app_id,
            "response_type": "code",
            "redirect_uri": login.redirect_uri,
            "state": state,
            "code_challenge": create_s256_code_challenge(login.verifier),
            "code_challenge_method": "S256",
        }
        return f"{self.api.url.replace('//open.', '//accounts.')}/open-apis/authen/v1/authorize?{urlencode(query)}"

    def claims(self, login: Login, code: str) -> Claims:
        grant = {
            "grant_type": "authorization_code",
            "client_id": self.api.app_id,
            "client_secret": self.api.secret,
            "code": code,
            "redirect_uri": login.redirect_uri,
            "code_verifier": login.verifier,
        }
        try:
            token = self.api.call_with(None, "POST", "authen/v2/oauth/token", grant)["access_token"]
            return self.claims_of(self.api.call_with(token, "GET", "authen/v1/user_info")["data"]["open_id"])
        except Refusal as refusal:
            raise Refusal("not_signed_in", refusal.message, refusal.hint or "Start again.") from None

    def claims_of(self, open_id: str) -> Claims:
        for person in self._look_up([open_id]):
            if field := self._withheld(person):
                hint = f"Give the app the permission {PERMISSIONS[field]}, and publish a version."
                raise SetupError("missing_permission", f"Feishu does not tell people's {field}.", hint)
            if _is_active(person["status"]):
                return _claims(person)
        hint = "Ask whoever runs tieout to add you to the app's contact range."
        raise Refusal("not_signed_in", f"Feishu's directory shows no active member {open_id}.", hint)

    def directory(self, open_ids: Sequence[str]) -> dict[str, Claims]:
        """Leaves out whoever `claims_of` would turn away."""
        complete = (person for person in self._look_up(open_ids) if not self._withheld(person))
        return {person["open_id"]: _claims(person) for person in complete if _is_active(person["status"])}

    def _look_up(self, open_ids: Sequence[str]) -> Iterator[Json]:
        """Feishu passes over guests, and those outside the app's contact range."""
        for start in range(0, len(open_ids), BATCH):
            found = self.api.call("GET", "contact/v3/users/batch", user_ids=open_ids[start : start + BATCH])
            yield from found["data"].get("items") or ()

    def _withheld(self, person: Json) -> str | None:
        """A claim that is silently missing could put someone under a later, wider entry of `people`."""
        return min((PERMISSIONS.keys() & {*self._needed, "status"}) - person.keys(), default=None)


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
