"""What every request passes through before its route."""

import asyncio
from urllib.parse import urlsplit

import anyio
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tieout.app.auth.clients import LOOPBACK
from tieout.errors import Refusal
from tieout.interfaces.http.errors import error_response

MAX_BODY_BYTES = 1_000_000
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
        "font-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class OriginCheck:
    """Refuses a foreign Host or Origin, and adds the security headers to every response."""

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

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (error_response(refusal) if refusal else self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Refusal | None:
        """A foreign Host means DNS rebinding: a name pointed at this machine, to reach it from another site."""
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


class BodyReader:
    """Reads the body, up to a limit, and then cancels the request's work if its client disconnects."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        try:
            unread = [{"type": "http.request", "body": await _body(Request(scope, receive))}]
        except ClientDisconnect:
            return None
        except Refusal as refusal:
            return await error_response(refusal)(scope, receive, send)

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def respond(message: Message) -> None:
            if message["type"] == "http.response.body" and not message.get("more_body"):
                watching.cancel()
            await send(message)

        async def cancel_on_disconnect() -> None:
            await receive()  # all that can follow the body is the end of the exchange
            work.cancel()

        with anyio.CancelScope() as work:
            watching = asyncio.create_task(cancel_on_disconnect())  # a task group would wrap the app's errors
            try:
                return await self._app(scope, replay, respond)
            finally:
                watching.cancel()


async def _body(request: Request) -> bytes:
    body = bytearray()
    _check_size(int(request.headers.get("content-length", 0)))
    async for chunk in request.stream():
        body += chunk
        _check_size(len(body))
    return bytes(body)


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise Refusal("too_large", f"The body is larger than {MAX_BODY_BYTES:,} bytes.", "Send less.")
