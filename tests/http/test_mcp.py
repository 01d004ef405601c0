"""`/mcp`, with bearer tokens and with OAuth."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

import anyio
import httpx2
import pytest
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from tests.http.helpers import DRAFT, OPEN, PAGE, PLAN, Held, signed_in
from tests.support.shop import REAL_ORDERS
from tieout.app.auth import SignIn
from tieout.app.auth.oauth import Authorizer
from tieout.errors import Refusal

COUNT = {"sql": "SELECT COUNT(*) FROM orders", "purpose": "count\nthem"}
CALLBACK, VERIFIER = "https://client.example/back", "v" * 50


@pytest.fixture
def anyio_backend():
    return "asyncio"


def form_in(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text))


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_the_official_client_signs_in_through_the_provider_and_queries(server, served_shop, provider, mode):
    def browse(url):
        browser = server.client()
        browser.follow_redirects = True
        login = re.search(r'href="(\S+/login/corp\S+)"', browser.get(url).text)[1]
        consent = browser.get(login)
        assert "&lt;b&gt;Desk" in consent.text
        browser.post("/auth/consent", data=form_in(consent) | {"choice": "allow"})

    async def open_url(url):
        tasks.start_soon(anyio.to_thread.run_sync, browse, url)

    provider.person = {"sub": "li", "groups": ["east"]}
    async with (
        anyio.create_task_group() as tasks,
        httpx2.AsyncClient(auth=BrowserAuth("<b>Desk", open_url=open_url), timeout=60, trust_env=False) as http,
        Client(streamable_http_client(f"{server.url}/mcp", http_client=http), mode=mode) as client,
    ):
        result = (await client.call_tool("execute_sql", COUNT)).structured_content
        assert (client.protocol_version >= "2026") == (mode == "auto")
    assert result["rows"] == [list(*served_shop.sql(f"SELECT COUNT(*) FROM {REAL_ORDERS} WHERE region_id = 1"))]
    logged = [json.loads(line) for line in server.log.splitlines() if result["query_id"] in line][-1]
    assert (logged["user"], logged["tool"], len(logged["trace_id"])) == ("corp:li", "execute_sql", 32)
    assert logged["estimated_tokens"] > 0


def rpc(client, method, **params):
    return client.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


def test_a_bearer_token_asks_through_a_job(ann, model):
    assert len(rpc(ann, "tools/list").content) < 8000
    model.will_say(PLAN, DRAFT)
    arguments = {"question": OPEN["message"], "detail": True}
    reply = rpc(ann, "tools/call", name="ask", arguments=arguments).json()["result"]
    assert ann.get(f"/jobs/{reply['structuredContent']['trace_id']}").json()["status"] == "done"


def test_a_call_that_asks_for_progress_gets_it_in_an_event_stream(ann, model):
    held, messages = Held(PLAN), []
    model.will_say(held, DRAFT)
    params = {"name": "ask", "arguments": {"question": OPEN["message"]}, "_meta": {"progressToken": "p"}}
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    with ann.stream("POST", "/mcp", json=body, headers={"Accept": "application/json, text/event-stream"}) as reply:
        for line in reply.iter_lines():
            if line.startswith("data: {"):
                messages.append(json.loads(line.removeprefix("data: ")))
                held.release()
    assert (messages[0]["method"], messages[0]["params"]["progressToken"]) == ("notifications/progress", "p")
    assert messages[-1]["result"]["structuredContent"]["status"] == "done"


def test_a_session_cookie_is_no_credential_here(server):
    browser = signed_in(server, server.token("ann"))
    browser.headers.update(PAGE)
    refused = rpc(browser, "tools/list")
    assert refused.status_code == 401
    metadata = re.search(r'resource_metadata="(.*?)"', refused.headers["WWW-Authenticate"])[1]
    assert browser.get(metadata).json()["resource"] == f"{server.url}/mcp"


class Application:
    """An OAuth client, step by step."""

    def __init__(self, server, callback=CALLBACK):
        self.server, self.http, self.callback = server, server.client(), callback
        registered = self.http.post("/register", json={"redirect_uris": [callback]}).json()
        self.identity = {name: registered[name] for name in ("client_id", "client_secret")}

    def authorize(self, **changes):
        challenge = create_s256_code_challenge(VERIFIER)
        asked = {"response_type": "code", "code_challenge": challenge, "state": "s", "redirect_uri": self.callback}
        return self.http.get("/authorize", params=asked | {"client_id": self.identity["client_id"]} | changes)

    def code(self, token=None, **changes):
        page = self.http.get(self.authorize(**changes).headers["Location"])
        answer = form_in(page) | {"choice": "allow", "token": token or self.server.token("ann")}
        return sent_back(self.http.post("/auth/consent", data=answer))["code"]

    def exchange(self, code, **changes):
        return self._tokens(
            "authorization_code", code=code, code_verifier=VERIFIER, redirect_uri=self.callback, changes=changes
        )

    def refresh(self, tokens):
        return self._tokens("refresh_token", refresh_token=tokens["refresh_token"])

    def works(self, tokens):
        return rpc(self.server.client(token=tokens["access_token"]), "tools/list").status_code == 200

    def _tokens(self, grant_type, changes=(), **form):
        return self.http.post(
            "/token", data={"grant_type": grant_type, **self.identity, **form, **dict(changes)}
        ).json()


def sent_back(response):
    return dict(parse_qsl(urlsplit(response.headers["Location"]).query))


@pytest.fixture
def app(server):
    return Application(server)


def test_a_code_needs_its_verifier_and_its_client_and_works_once(server, app):
    code = app.code(scope="anything")
    assert app.exchange(code, code_verifier="w" * 50)["error"] == "invalid_grant"
    assert Application(server).exchange(code)["error"] == "invalid_grant"
    assert app.works(tokens := app.exchange(code))
    assert app.exchange(code)["error"] == "invalid_grant"
    assert not app.works(tokens)


def test_a_refresh_token_rotates_and_its_reuse_ends_the_grant(app):
    first = app.exchange(app.code())
    assert app.works(second := app.refresh(first))
    assert app.refresh(first)["error"] == app.refresh(second)["error"] == "invalid_grant"
    assert not app.works(second)


def test_an_access_token_is_for_this_mcp_endpoint_alone(server, app):
    assert sent_back(app.authorize(resource="https://other.example/mcp"))["error"] == "invalid_target"
    tokens = app.exchange(app.code(resource=f"{server.url}/mcp"))
    assert server.client(token=tokens["access_token"]).get("/me").status_code == 401
    assert app.http.post("/auth/session", json={"token": tokens["access_token"]}).status_code == 401
    assert not app.works({"access_token": tokens["refresh_token"]})
    with SignIn.open(server.folder) as signin, pytest.raises(Refusal):
        Authorizer(signin, "https://moved.example/mcp", "").identify(tokens["access_token"])


def test_a_grant_ends_with_the_token_behind_it_or_at_the_clients_wish(server, app):
    token = server.token("ann")
    revoked, orphaned = (app.exchange(app.code(token)) for _ in range(2))
    app.http.post("/revoke", data=app.identity | {"token": revoked["refresh_token"]})
    assert (app.works(revoked), app.works(orphaned)) == (False, True)
    with SignIn.open(server.folder) as signin:
        signin.revoke(token)
    assert not app.works(orphaned)
    assert app.refresh(orphaned)["error"] == "invalid_grant"


def test_consent_takes_the_persons_own_answer(server, app):
    url, browser = app.authorize().headers["Location"], signed_in(server, server.token("ann"))
    forged = form_in(app.http.get(url)) | {"choice": "allow"}
    assert app.http.post("/auth/consent", data=forged).status_code == 401
    assert browser.post("/auth/consent", data=forged).status_code == 403
    form = form_in(browser.get(url))
    denied = browser.post("/auth/consent", data=form | {"choice": "deny"})
    assert sent_back(denied) == {"error": "access_denied", "state": "s"}
    assert browser.post("/auth/consent", data=form | {"choice": "allow"}).status_code == 404


def test_a_code_goes_only_to_a_registered_address(server, app):
    assert app.authorize(redirect_uri="https://client.example:8443/back").status_code == 400
    desktop = Application(server, "http://127.0.0.1:1111/back")
    assert desktop.authorize(redirect_uri="http://127.0.0.1:2222/other").status_code == 400
    assert desktop.code(redirect_uri="http://127.0.0.1:2222/back")


@pytest.mark.parametrize(
    "metadata",
    [
        {"redirect_uris": ["http://client.example/back"]},
        {"redirect_uris": ["javascript:alert(1)"]},
        {"redirect_uris": [f"{CALLBACK}#part"]},
        {"redirect_uris": [CALLBACK], "client_name": "x" * 9000},
    ],
)
def test_an_unsafe_or_oversized_registration_is_refused(server, metadata):
    assert server.client().post("/register", json=metadata).status_code == 400
