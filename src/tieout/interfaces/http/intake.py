"""Reading a request's body, up to a limit, and dropping the work when its client leaves."""

import asyncio

import anyio
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tieout.errors import Refusal
from tieout.interfaces.http.errors import error_response

MAX_BODY_BYTES = 1_000_000


class Intake:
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

        async def cancel_on_leaving() -> None:
            await receive()  # all that can follow the body is the end of the exchange
            work.cancel()

        with anyio.CancelScope() as work:
            watching = asyncio.create_task(cancel_on_leaving())  # a task group would wrap the app's errors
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
