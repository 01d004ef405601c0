"""The pages on the server, signing in, the web page and deployment."""

import json
import os
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from scripts.reference import ROOT
from tests.docs.pages import blocks, rows, text_of
from tests.support.server import serve
from tests.support.servers import find_program
from tests.support.shop import TIEOUT, environment
from tieout.app.auth import Logins
from tieout.app.auth.claims import verified
from tieout.app.thread_pools import THREADS_PER_USER
from tieout.errors import Refusal
from tieout.interfaces.http.app import build_app
from tieout.interfaces.http.errors import STATUSES
from tieout.interfaces.http.middleware import MAX_BODY_BYTES
from tieout.project import Settings, load_settings
from tieout.store.backends import find_backend

STATIC = ROOT / "src/tieout/interfaces/http/page/static"


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def numbers(text):
    return [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", text)]


def default_of(variable):
    return Settings.model_fields[variable.removeprefix("TIEOUT_").lower()].default


def shell(script, shop):
    variables = environment(PATH=f"{Path(TIEOUT).parent}{os.pathsep}{os.environ['PATH']}", NO_PROXY="*", no_proxy="*")
    return subprocess.run(["sh", "-ec", script], cwd=shop.folder, env=variables, capture_output=True, check=True).stdout


def test_every_route_is_listed(shop):
    def plain(route):
        return re.sub(r"\{\w+\}", "{}", route).partition("?")[0]

    paths = build_app(shop.service(), "http://localhost").openapi()["paths"]
    listed = {plain(route) for routes, _ in rows("docs/server.md", "route") for route in quoted(routes)}
    assert listed == {plain(f"{method.upper()} {path}") for path, methods in paths.items() for method in methods}


def test_every_status_is_listed():
    listed = {code: int(status) for status, codes in rows("docs/server.md", "status") for code in quoted(codes)}
    assert {code: status for code, status in listed.items() if status not in (400, 503)} == STATUSES


def test_the_limits_and_lifetimes_are_the_defaults():
    limits = rows("docs/server.md", "limit")
    assert [numbers(given) for _, given, setting in limits if not setting] == [[MAX_BODY_BYTES], [THREADS_PER_USER]]
    for _, given, settings in (row for row in limits if row[2]):
        assert numbers(given) == [default_of(variable) for variable in quoted(settings)]
    lifetimes = re.findall(r"`(TIEOUT_\w+)` \((\d+)\)", text_of("docs/signin.md"))
    assert lifetimes
    assert [float(given) for _, given in lifetimes] == [default_of(variable) for variable, _ in lifetimes]


def test_the_first_request_and_the_token_commands(shop):
    find_program("curl", [], "Install curl.")
    start, request = blocks("docs/server.md", "sh")[0].split("\n", 1)
    assert start == "tieout serve"
    with serve(shop) as server:
        assert json.loads(shell(request.replace("http://127.0.0.1:8000", server.url), shop))["status"] == "done"
        shell(blocks("docs/signin.md", "sh")[0].replace("3f9a1c07be52", server.token("bo")), shop)
    assert not {"ann", "bo"} & {each.user for each in shop.service().signin.issued()}


def test_the_provider_lets_in_whom_it_says(shop):
    (shop.folder / ".env").write_text("OIDC_SECRET=secret")
    shop.edit("\nroles:", f"\n{blocks('docs/signin.md', 'yaml')[0]}\nroles:")
    logins = Logins(shop.service().signin)

    def role(email, **claims):
        return logins.admit("corp", verified({"sub": "1", "email": email, "email_verified": True} | claims)).caller.role

    assert role("li@example.org", groups=["sales-shanghai"]) == "east_sales"
    assert role("li@example.com", realm_access={"roles": ["data"]}) == "steward"
    assert role("Ann@example.com") is None
    with pytest.raises(Refusal):
        role("li@example.com")


def test_the_pages_files_are_where_it_says():
    named = {name.rstrip("/") for places, _ in rows("docs/page.md", "place") for name in quoted(places)}
    assert named == {"routes.js", *(folder.name for folder in STATIC.iterdir() if folder.is_dir())}
    assert blocks("docs/page.md", "js")[0] in (STATIC / "routes.js").read_text("utf-8")


def test_the_settings_for_several_servers_are_sound(tmp_path):
    (tmp_path / ".env").write_text(blocks("docs/deployment.md", "sh")[0])
    settings = load_settings(tmp_path)
    assert find_backend(tmp_path, settings.state_url.get_secret_value()).name == "the PostgreSQL database tieout"
    assert settings.public_url.host == "tieout.example.com"


def test_compose_takes_the_variables_that_the_page_sets():
    compose = YAML(typ="safe").load(text_of("compose.yaml"))
    required = set(re.findall(r"\$\{(\w+):\?", text_of("compose.yaml")))
    assert required == set(re.findall(r"(\w+)=", blocks("docs/deployment.md", "sh")[-1]))
    assert compose["services"].keys() == {"server", "worker", "state"}


def test_compose_lets_the_projects_own_public_url_win():
    server = YAML(typ="safe").load(text_of("compose.yaml"))["services"]["server"]
    defaults, project = server["env_file"]
    assert ("TIEOUT_PUBLIC_URL" in server["environment"], project.endswith("/.env")) == (False, True)
    assert "TIEOUT_PUBLIC_URL=" in text_of(defaults)


def test_a_backup_of_the_one_file_keeps_the_reports(shop, tmp_path):
    [file] = re.findall(r"`sqlite3 (\S+) ", text_of("docs/deployment.md"))
    service = shop.service()
    answer = service.ask("sales last month", caller := service.project.operator())
    with closing(sqlite3.connect(shop.folder / file)) as state, closing(sqlite3.connect(tmp_path / "backup")) as backup:
        state.backup(backup)
    restored = shop.service(state_url=f"sqlite:///{tmp_path / 'backup'}")
    assert restored.reports.get(answer.trace_id, caller).answer == answer
