"""Whether someone still has access while they are not signed in, for the work that runs in their name."""

from contextlib import suppress

from tieout.app.auth.logins import Logins
from tieout.app.auth.signin import SignIn
from tieout.errors import Refusal
from tieout.project import Caller


def current_member(signin: SignIn, user: str, role: str | None) -> Caller | None:
    """The caller that they would be if they signed in now with that role. None if they no longer could."""
    for credential in signin.credentials.of_user(user, ("token", "member", "session")):
        with suppress(Refusal):
            identity = signin.identity_of(credential)
            if credential.claims is not None:
                identity = Logins(signin).refreshed(identity)
            if identity.caller.role == role:
                return identity.caller
    return None


def feishu_id(signin: SignIn, user: str) -> str | None:
    """The open id of someone who came in through Feishu."""
    provider = signin.project.signin.get(user.partition(":")[0])
    if provider is None or provider.kind != "feishu":
        return None
    members = signin.credentials.of_user(user, ["member"])
    return next((member.claims["sub"][0] for member in members if member.claims), None)
