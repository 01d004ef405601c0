"""Tokens, links, sessions and OpenID Connect."""

import json
from datetime import timedelta

import pytest

from tests.http.helpers import DIRECT, PAGE, fault, signed_in
from tests.support.oidc import new_key
from tests.support.server import eventually, serve
from tieout.app.auth import Logins, SignIn
from tieout.errors import Refusal, SetupError
from tieout.store import utc_now

VERIFIED = {"email": "Ann@Example.com", "email_verified": True}


def test_the_first_link_works_once_and_is_no_bearer_token(server):
    code = server.link.rpartition("/")[2]
    assert server.client(token=code).get("/me").status_code == 401
    assert "admin" in signed_in(server, code).get("/me").json()["can"]
    assert fault(server.client().post("/auth/session", json={"token": code})) == (401, "not_signed_in")


def test_the_commands_create_list_and_revoke(server, served_shop):
    (token,) = served_shop.run("token", "create", "李雷", "--role", "east_sales").stdout.splitlines()
    client, browser = server.client(token=token), signed_in(server, token)
    assert [each.get("/me").json()["role"] for each in (client, browser)] == ["east_sales"] * 2
    assert not any(token.encode() in file.read_bytes() for file in (server.folder / ".tieout").glob("state.*"))
    listed = json.loads(served_shop.run("token", "list", "--json").stdout)
    ids = {each["kind"]: each["id"] for each in listed if each["user"] == "李雷"}
    assert ids.keys() == {"token", "session"}
    assert served_shop.run("token", "revoke", ids["token"]).returncode == 0
    assert [each.get("/me").status_code for each in (client, browser)] == [401] * 2
    assert signed_in(server, served_shop.run("token", "link", "bob").stdout.strip()).get("/me").json()["user"] == "bob"


def test_a_token_expires_and_its_session_lasts_no_longer(server):
    assert server.client(token=server.token("ann", life=timedelta(0))).get("/me").status_code == 401
    signed_in(server, server.token("brief", life=timedelta(hours=1)))
    with SignIn.open(server.folder) as signin:
        token, session = (each.expires for each in signin.issued() if each.user == "brief")
    assert token == session


def test_rights_follow_the_project_file(shop):
    def caller():
        with SignIn.open(shop.folder) as signin:
            return signin.identify(token, "token").caller

    with SignIn.open(shop.folder) as signin:
        token = signin.create_token("ann", "steward", timedelta(1))
        with pytest.raises(SetupError, match="Did you mean steward"):
            signin.create_token("ann", "stewart", timedelta(1))
    shop.edit("can: [ask, waive, admin", "can: [ask")
    assert not caller().can & {"waive", "admin"}
    shop.edit("steward:", "curator:")
    with pytest.raises(Refusal, match="no role steward"):
        caller()


def test_a_running_server_follows_the_roles_and_lets_nobody_in_after_a_broken_edit(shop):
    with serve(shop) as server:
        shop.edit("\nroles:\n", "\nroles:\n  newcomer: {can: [ask, admin]}\n")
        client = server.client("ann", "newcomer")
        eventually(lambda: client.get("/usage").status_code == 200)
        assert client.get("/approvals").json() == []
        shop.edit("[ask, admin]", "[ask")
        eventually(lambda: client.get("/usage").status_code == 503)
        shop.edit("[ask}", "[ask]}")
        eventually(lambda: client.get("/usage").status_code == 403)


def test_signing_out_ends_the_session_and_not_the_token(server):
    browser = signed_in(server, token := server.token("ann"))
    cookie = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    assert browser.delete("/auth/session", headers=PAGE).status_code == 204
    assert server.client().get("/me", headers={"Cookie": cookie}).status_code == 401
    assert server.client(token=token).get("/me").status_code == 200


def test_a_cookie_alone_changes_nothing(server):
    browser = signed_in(server, server.token("ann"))
    for headers in {}, PAGE | {"Origin": "http://127.0.0.1:1"}, PAGE | {"Origin": "null"}:
        assert fault(browser.post("/chat", json=DIRECT, headers=headers)) == (403, "foreign_origin")
        assert fault(browser.delete("/auth/session", headers=headers)) == (403, "foreign_origin")
    assert browser.post("/chat", json=DIRECT, headers=PAGE | {"Origin": server.url}).status_code == 200


def test_a_form_cannot_sign_a_browser_in(server):
    body = json.dumps({"token": server.token("mallory")})
    assert server.client().post("/auth/session", content=body, headers={"Content-Type": "text/plain"}).is_client_error


def log_in(server, name="corp"):
    browser = server.client()
    url = next(each["url"] for each in browser.get("/auth/methods").json()["providers"] if each["name"] == name)
    return browser.get(url, params={"next": "/me"}, follow_redirects=True)


@pytest.mark.parametrize(
    ("claims", "userinfo", "role"),
    [
        ({"groups": ["staff", "orient"]}, {}, "east_sales"),
        ({}, {"groups": ["east"]}, "east_sales"),
        (VERIFIED | {"realm": {"roles": ["data"]}}, {}, "steward"),
        (VERIFIED | {"groups": "eastern"}, {}, None),
    ],
)
def test_claims_give_the_role(server, provider, claims, userinfo, role):
    provider.person, provider.userinfo = {"sub": "ann"} | claims, userinfo
    me = log_in(server).json()
    assert (me["user"], me["role"]) == ("corp:ann", role)


@pytest.mark.parametrize(
    ("claims", "userinfo"),
    [
        ({}, {}),
        ({"email": "ann@example.com"}, {}),
        ({"email": "ann@example.com", "email_verified": "false"}, {}),
        ({"email_verified": True}, {"email": "ann@example.com"}),
        ({"email_domain": "example.com"}, {}),
        (VERIFIED | {"email": "ann@example.com.example.org"}, {}),
        ({}, {"sub": "someone else", "groups": ["east"]}),
        (VERIFIED | {"aud": "another client"}, {}),
        (VERIFIED | {"iss": "another issuer"}, {}),
        (VERIFIED | {"nonce": "another nonce"}, {}),
        (VERIFIED | {"exp": 1}, {}),
    ],
)
def test_an_unknown_or_unproven_person_gets_nothing(server, provider, claims, userinfo):
    provider.person, provider.userinfo = {"sub": "ann"} | claims, userinfo
    response = log_in(server)
    assert (response.status_code, response.url.path) == (401, "/auth/callback/corp")


def test_a_token_signed_with_another_key_is_refused(server, provider):
    provider.person, provider.signing_key = {"sub": "ann"} | VERIFIED, new_key()
    assert log_in(server).status_code == 401


def test_an_email_names_a_user_only_if_it_is_verified(server, provider):
    provider.person = {"sub": "1", "groups": "east"} | VERIFIED
    assert log_in(server, "mail").json()["user"] == "mail:ann@example.com"
    provider.person |= {"email_verified": False}
    assert log_in(server, "mail").status_code == 401


def test_nothing_outlasts_the_providers_word_by_more_than_a_working_day(server, provider):
    provider.person = {"sub": "leaver"} | VERIFIED
    log_in(server)
    with SignIn.open(server.folder) as signin:
        (session,) = (each for each in signin.credentials.live(["session"]) if each.user == "corp:leaver")
        grant = signin.identity_of(session).derived("code", timedelta(days=30))
    assert utc_now() < session.expires == grant.expires < utc_now() + timedelta(hours=12)


def test_a_callback_works_once_in_the_browser_that_began_it(server, provider):
    provider.person = {"sub": "ann"} | VERIFIED
    browser = server.client()
    away = browser.get("/auth/login/corp", params={"next": "//example.org"})
    back, cookie = browser.get(away.headers["Location"]).headers["Location"], away.headers["Set-Cookie"].split(";")[0]
    assert server.client().get(back).status_code == 401
    assert browser.get(back).headers["Location"] == "/"
    assert server.client().get(back, headers={"Cookie": cookie}).status_code == 401


def test_a_session_follows_the_mapping_and_ends_if_that_asks_about_a_new_claim(shop):
    def provider_with(people):
        (shop.folder / "tieout.yaml").write_text(
            "database: sqlite:///none\nroles: {east: {}, support: {}}\n"
            f"signin: {{corp: {{issuer: 'https://sso.example', client_id: x, people: [{people}]}}}}"
        )
        return SignIn.open(shop.folder)

    with provider_with("{claims: {groups: east}, role: east}") as signin:
        claims = {"sub": ["ann"], "groups": ["east"], "desk": ["west"]}
        session = signin.start_session(Logins(signin).admit("corp", claims))
    easterners = "{claims: {groups: east}, role: support}"
    with provider_with(easterners) as signin:
        assert signin.identify(session, "session").caller.role == "support"
    for people in "", "{claims: {desk: west}}, " + easterners:
        with provider_with(people) as signin, pytest.raises(Refusal):
            signin.identify(session, "session")


@pytest.mark.parametrize(
    ("provider_keys", "said"),
    [
        ("issuer: 'http://sso.example'", "https"),
        ("issuer: 'https://sso.example', people: [{claims: {groups: a}, role: stewart}]", "Did you mean steward"),
        ("issuer: 'https://sso.example', people: [{claims: {}}]", "at least 1"),
    ],
)
def test_a_mistake_under_signin_is_named(shop, provider_keys, said):
    shop.edit("\nroles:", f"\nsignin: {{corp: {{client_id: x, {provider_keys}}}}}\nroles:")
    with pytest.raises(SetupError, match=said):
        shop.service()
