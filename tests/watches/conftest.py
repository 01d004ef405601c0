"""The demo's shop with a real mail server and a real webhook as its destinations, both on loopback."""

import email
import email.policy
import json
import socket
import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller

from tieout.app.watches.drafts import NewWatch


class Webhook(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.posts, self.status = [], 200

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.server.status == 200:
                self.server.posts.append(body)
            self.send_response(self.server.status)
            self.end_headers()

        def log_message(self, *_):
            pass


@pytest.fixture
def webhook():
    with Webhook() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
        return "250 OK"


@pytest.fixture
def mailbox():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    controller = Controller(box := Mailbox(), hostname="127.0.0.1", port=port)
    controller.start()
    box.url = f"mailto://127.0.0.1:{port}?from=tieout@example.com&to=team@example.com"
    yield box
    controller.stop()


@pytest.fixture
def shop(shop, webhook):
    url = f"json://127.0.0.1:{webhook.server_port}/"
    destinations = f"destinations:\n  team: {{url: '{url}', roles: [east_sales, steward]}}\n  board: '{url}'\n"
    shop.edit("\nroles:\n", f"\n{destinations}roles:\n")
    return shop


@pytest.fixture
def add():
    def add_watch(service, question, caller=None, role=None, every="0 9 * * 1", to=("team",), **more):
        caller, new = caller or service.project.operator(), NewWatch(question=question, every=every, to=to, **more)
        return service.watches.add(service.watches.draft(lambda by: by.from_form(new), caller, role), caller)

    return add_watch


@pytest.fixture
def work():
    """Does what a worker would at that time, once."""

    def work_at(service, now=None):
        if now:
            service.settings.__dict__["now"] = datetime.fromisoformat(now)
        service.watch_runs.start_due()
        for queue in (service.watch_runs.queue(), service.deliveries.queue()):
            for item in queue.due():
                queue.run(*item.arguments)

    return work_at
