"""What a running server's routes share: its address, the service, sign-in and cookies."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.responses import Response

from tieout.app import Service
from tieout.app.auth import Identity, Logins, Rates
from tieout.app.auth.oauth import Authorizer
from tieout.app.thread_pools import UserThreadPools


@dataclass(frozen=True)
class Cookie:
    name: str
    secure: bool

    def set(self, response: Response, value: str, seconds: float) -> None:
        # Lax, since people come back from their provider, and follow shared links from other sites.
        response.set_cookie(self.name, value, int(seconds), secure=self.secure, httponly=True, samesite="lax")

    def clear(self, response: Response) -> None:
        self.set(response, "", 0)


class ServerContext:
    def __init__(self, service: Service, url: str) -> None:
        self.service, self.url = service, url
        self.signin = service.signin
        self.logins = Logins(self.signin)
        self.rates = Rates(service.settings, service.store)
        self.authorizer = Authorizer(self.signin, f"{url}/mcp", f"{url}/auth/consent")
        self.user_threads = UserThreadPools()
        self.session_cookie, self.login_cookie = self._cookie("session"), self._cookie("login")
        self.stopping = False

    def start_session(self, response: Response, identity: Identity) -> None:
        self.session_cookie.set(
            response, self.signin.start_session(identity), self.service.settings.session_hours * 3600
        )

    def _cookie(self, purpose: str) -> Cookie:
        """A host's cookies go to all its ports, so the port is in the name. `__Host-` keeps sibling hosts out."""
        address = urlsplit(self.url)
        secure = address.scheme == "https"
        return Cookie(f"{'__Host-' if secure else ''}tieout_{purpose}{address.port or ''}", secure)
