"""What every stand-in for an outside HTTP service has in common."""

import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def url(self):
        return urlsplit(self.target)


class StandIn:
    """Listens on loopback while it is entered. `reply(request)` gives a status, a body and headers.

    The body is text, JSON, or an iterator of texts that are sent as they come.
    """

    def __init__(self):
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
                status, body, headers = service.reply(Request(self.command, self.path, self.headers, sent))
                self.send_response(status)
                for name, value in {"Content-Type": "application/json; charset=utf-8", **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                for part in body if isinstance(body, Iterator) else [body]:
                    self.wfile.write((part if isinstance(part, str) else json.dumps(part)).encode())

            do_POST = do_PATCH = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
