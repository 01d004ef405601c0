"""What every request must pass, and the headers that every response carries."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tieout.app.auth.clients import LOOPBACK
from tieout.errors import Refusal
from tieout.interfaces.http.errors import error_response

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
        "font-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, url: str) -> None:
        self._app, self._url = app, url
        self._hosts = {*LOOPBACK, _without_port(urlsplit(url).netloc)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._objection(scope) if scope["type"] == "http" else None
        await (error_response(refusal) if refusal else self._app)(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> Refusal | None:
        """A foreign Host is a name that someone has pointed at this machine, to reach it from their own page."""
        headers = Headers(scope=scope)
        host, hint = headers.get("host", "").lower(), "If people use that address, set TIEOUT_PUBLIC_URL to it."
        name = _without_port(host)
        if name not in self._hosts and name.strip("[]") != scope["server"][0]:
            return Refusal("foreign_host", "The Host header does not name this server.", hint)
        if headers.get("origin", self._url) not in (self._url, f"{scope['scheme']}://{host}"):
            return Refusal("foreign_origin", "The request came from another site.", hint)
        return None


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return name if name and port.isdigit() else host
