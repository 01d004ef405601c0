"""Listening, with the job worker in the same process."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from pydantic import AnyHttpUrl

from tieout.app import Service
from tieout.errors import SetupError
from tieout.interfaces.http.app import build_app
from tieout.interfaces.http.context import ServerContext

DEFAULT_PORT = 8000
GRACE_S = 5


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, context: ServerContext, ready: Callable[[ServerContext], None]) -> None:
        super().__init__(config)
        self._context, self._ready = context, ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready(self._context)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._context.stopping = True
        await super().shutdown(sockets)


def serve(service: Service, host: str, port: int | None, ready: Callable[[ServerContext], None]) -> None:
    """Runs until it is interrupted. With no port, it takes the default, or a free one if that is in use."""
    with _listen(host, port, movable=not service.settings.public_url) as listener, service.working():
        app = build_app(service, _url(service.settings.public_url, host, listener.getsockname()[1]))
        # An access log would hold the codes that come back from a provider.
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=75,  # longer than proxies keep theirs
            timeout_graceful_shutdown=GRACE_S,
        )
        _Server(config, app.state.server, ready).run([listener])


def _url(public_url: AnyHttpUrl | None, host: str, port: int) -> str:
    """Written as a browser writes an Origin."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return str(public_url or AnyHttpUrl(f"http://{f'[{host}]' if ':' in host else host}:{port}")).rstrip("/")


def _listen(host: str, port: int | None, movable: bool) -> socket.socket:
    if port is None and movable:
        with suppress(SetupError):
            return _listen(host, DEFAULT_PORT, movable=False)
        port = 0
    port = DEFAULT_PORT if port is None else port
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        message = f"tieout cannot listen there: {error.strerror}."
        raise SetupError("cannot_listen", message, "Choose another with --port or --host.") from None
    # asyncio sets this only on sockets that it made. Without it, each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
