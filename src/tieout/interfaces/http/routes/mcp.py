"""MCP over streamable HTTP, and the OAuth routes that lead to it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from mcp.server.auth.handlers.metadata import MetadataHandler
from mcp.server.auth.routes import (
    build_metadata,
    build_resource_metadata_url,
    cors_middleware,
    create_auth_routes,
    create_protected_resource_routes,
)
from mcp.server.auth.settings import ClientRegistrationOptions, RevocationOptions
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import AnyHttpUrl, TypeAdapter
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tieout.app.auth.clients import LOOPBACK
from tieout.errors import TieoutError
from tieout.interfaces.http.context import ServerContext
from tieout.interfaces.http.dependencies import bearer, count_signin
from tieout.interfaces.http.errors import error_response
from tieout.interfaces.mcp import build_server
from tieout.interfaces.mcp.server import McpContext
from tieout.project import Caller

METADATA_PATH = "/.well-known/oauth-authorization-server"
EXACT_URL = TypeAdapter(AnyHttpUrl, config={"url_preserve_empty_path": True})
"""Clients compare issuers as text, so no slash may be added."""

log = logging.getLogger(__name__)


class RemoteMcp:
    """Stateless for every protocol revision, so each request brings its own credential and any server can take it."""

    def __init__(self, context: ServerContext) -> None:
        self._context = context
        self._resource = AnyHttpUrl(f"{context.url}/mcp")
        server = build_server(context.service, _caller)
        self._as_json = StreamableHTTPSessionManager(server, stateless=True, json_response=True)
        self._as_events = StreamableHTTPSessionManager(server, stateless=True)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._as_json.run(), self._as_events.run():
            yield

    def routes(self) -> list[Route]:
        return [Route("/mcp", self, methods=["GET", "POST", "DELETE"]), *self._oauth_routes()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        token = await bearer(request)
        try:
            request.state.caller = await run_in_threadpool(self._admit, token.credentials if token else None)
        except TieoutError as error:
            challenge = f'Bearer resource_metadata="{build_resource_metadata_url(self._resource)}"'
            await error_response(error, challenge + (', error="invalid_token"' if token else ""))(scope, receive, send)
        else:
            await self._handle(Request(scope, receive), send)

    async def _handle(self, request: Request, send: Send) -> None:
        """Only an event stream can carry progress, so a request that asks for progress is answered with one."""
        body = await request.body()
        unread = [{"type": "http.request", "body": body}]

        async def receive() -> Message:
            return unread.pop() if unread else await request.receive()

        streams = b'"progressToken"' in body and "text/event-stream" in request.headers.get("accept", "")
        await (self._as_events if streams else self._as_json).handle_request(request.scope, receive, send)

    def _admit(self, token: str | None) -> Caller:
        caller = self._context.authorizer.identify(token).caller
        self._context.rates.count_request(caller)
        return caller

    def _oauth_routes(self) -> list[Route]:
        issuer = EXACT_URL.validate_python(self._context.url)
        if issuer.scheme != "https" and issuer.host not in LOOPBACK:
            log.warning("OAuth needs an https TIEOUT_PUBLIC_URL, so /mcp takes bearer tokens alone.")
            return []
        registration, revocation = ClientRegistrationOptions(enabled=True), RevocationOptions(enabled=True)
        routes = create_auth_routes(self._context.authorizer, issuer, None, registration, revocation)
        # The library's own metadata has no way to announce client ID metadata documents.
        metadata = build_metadata(issuer, None, registration, revocation)
        metadata.client_id_metadata_document_supported = self._context.service.settings.client_documents != "off"
        next(route for route in routes if route.path == METADATA_PATH).app = cors_middleware(
            MetadataHandler(metadata).handle, ["GET", "OPTIONS"]
        )
        for route in routes:
            route.app = self._counted(route.app)
        return routes + create_protected_resource_routes(self._resource, [issuer], resource_name="tieout")

    def _counted(self, app: ASGIApp) -> ASGIApp:
        async def counted(scope: Scope, receive: Receive, send: Send) -> None:
            await run_in_threadpool(count_signin, Request(scope), self._context)
            await app(scope, receive, send)

        return counted


def _caller(context: McpContext) -> Caller:
    caller: Caller = cast(Request, context.request).state.caller
    return caller
