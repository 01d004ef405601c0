"""A real `tieout serve` process, on loopback."""

import subprocess
import time
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import httpx2
import pytest

from tests.support.shop import TIEOUT, environment
from tieout.app.auth import SignIn


def eventually(look, seconds=60):
    """What `look` gives, as soon as that is true."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return seen


class Server:
    def __init__(self, folder, process, log, stack):
        self.folder, self.process, self._log, self._stack = folder, process, log, stack
        serving, signing_in = process.stdout.readline(), process.stdout.readline()
        assert serving, self.log
        self.url = serving.split()[2].rstrip(",")
        self.link = signing_in.split()[-1] if "/#/signin/" in signing_in else None

    @property
    def log(self):
        return self._log.read_text("utf-8")

    def token(self, user, role=None, life=timedelta(days=1)):
        with SignIn.open(self.folder) as signin:
            return signin.create_token(user, role, life)

    def new_link(self, user, role=None):
        with SignIn.open(self.folder) as signin:
            return signin.create_link(user, role)

    def client(self, user=None, role=None, token=None):
        """With no user or token, it has no credential."""
        token = token or (user and self.token(user, role))
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = httpx2.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False, verify=False)
        self._stack.callback(client.close)
        return client


@contextmanager
def serve(shop, port=0, **variables):
    log = shop.folder / "server.log"
    with log.open("a") as errors, ExitStack() as stack:
        process = subprocess.Popen(
            [TIEOUT, "serve", "--port", str(port)],
            cwd=shop.folder,
            env=environment(**variables),
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        yield Server(shop.folder, process, log, stack)


@pytest.fixture
def server(shop):
    with serve(shop) as running:
        yield running
