"""`search_code`, on a local folder and on a stand-in for Sourcebot."""

import json
import re
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.standin import StandIn
from tieout.app.history.cases import Case
from tieout.errors import Refusal, SetupError, Unavailable
from tieout.evals.sandbox import without_answers
from tieout.project import Caller, load_project
from tieout.retrieval.code import Codebase, folder
from tieout.retrieval.code.codebase import MAX_CHARACTERS
from tieout.retrieval.code.secrets import redacted
from tieout.retrieval.evidence import stale_evidence
from tieout.retrieval.skills import read_skills

FILES = {
    "orders/status.py": 'PAID = 1\r\nREFUNDED = 3  # "已退款"\r\n',
    "orders/-x.py": "--files\n",
    "settings.py": 'DEBUG = False\nDB_PASSWORD = "hunter2"\nKEY = """-----BEGIN PRIVATE KEY-----\nhunter2\n-----END',
    "big.py": "".join(f"row_{number} = {'x ' * 300}\n" for number in range(400)),
    **dict.fromkeys((".env", "deploy/prod.pem", "config/secrets.yml", "users.csv", "private/a.py"), "hunter2\n"),
}
QUERY = re.compile(r'"((?:[^"\\\n]|\\.)*)" repo:"([^"]*)"(?: file:"([^"]*)")?')


class Sourcebot(StandIn):
    """POST /api/search and GET /api/source, as Sourcebot's OpenAPI description has them."""

    def reply(self, request):
        status, body = self._search(request) if request.method == "POST" else self._source(request.url)
        return {"sbk_right": status, "sbk_down": 500}.get(request.headers["X-Sourcebot-Api-Key"], 401), body, {}

    def _search(self, request):
        asked = json.loads(request.body)
        pattern, repo, under = QUERY.fullmatch(asked["query"]).groups()
        assert (request.target, asked["isRegexEnabled"], asked["matches"] > 0) == ("/api/search", True, True)
        try:
            wanted = re.compile(pattern, re.IGNORECASE)
        except re.error:
            return 400, {"statusCode": 400, "errorCode": "FAILED_TO_PARSE_QUERY", "message": "bad"}
        files = [
            {"fileName": {"text": path, "matchRanges": []}, "repository": "git.example/shop", "chunks": chunks}
            for path, text in FILES.items()
            if re.search(repo, "git.example/shop") and re.search(under or "", path)
            if (chunks := [chunk(n, line) for n, line in enumerate(text.split("\n"), 1) if wanted.search(line)])
        ]
        return 200, {"files": files, "repositoryInfo": [], "isSearchExhaustive": True}

    def _source(self, url):
        asked = dict(parse_qsl(url.query))
        if url.path == "/api/source" and asked["repo"] == "git.example/shop" and asked["path"] in FILES:
            return 200, {"source": FILES[asked["path"]], "language": "Python", **asked}
        return 404, {"statusCode": 404, "errorCode": "FILE_NOT_FOUND", "message": "none"}


def chunk(number, line):
    start = {"byteOffset": 0, "lineNumber": number, "column": 1}
    return {"content": line, "contentStart": start, "matchRanges": [{"start": start, "end": start}]}


@pytest.fixture(scope="module")
def sourcebot():
    with Sourcebot() as server:
        yield f"sourcebot: '{server.url}', repo: git.example/shop, api_key: sbk_right"


@pytest.fixture
def project(tmp_path):
    local = {"local.py": "hunter2", ".gitignore": "local.py", "../outside/a.py": "hunter2", "tool.bin": "hunter2\0"}
    for path, text in (FILES | local).items():
        (tmp_path / "repo" / path).parent.resolve().mkdir(parents=True, exist_ok=True)
        (tmp_path / "repo" / path).write_bytes(text.encode())
    (tmp_path / "repo/linked").symlink_to(tmp_path / "outside")
    (tmp_path / "repo/link.py").symlink_to(tmp_path / "outside/a.py")

    def project(place="path: repo", more=""):
        text = f"database: sqlite:///x\ncode:\n  app: {{{place}, exclude: private/}}\n{more}"
        (tmp_path / "tieout.yaml").write_text(text)
        return load_project(tmp_path)

    return project


@pytest.fixture(params=["folder", "sourcebot"])
def code(request, project, sourcebot):
    return Codebase(project() if request.param == "folder" else project(sourcebot))


def test_a_search_shows_files_and_numbered_lines(code):
    found = 'app/orders/status.py\n1: PAID = 1\n2: REFUNDED = 3  # "已退款"'
    assert (
        code.search("refunded") == code.search('"已退款"', "app/orders") == code.read("app/orders/status.py") == found
    )
    assert code.search("refunded", "app/big.py") == code.search('x" or repo:"other') == "Nothing matches."
    assert code.search("--files") == code.search("files", "app/orders/-x.py") == "app/orders/-x.py\n1: --files"
    with pytest.raises(Refusal, match="pattern"):
        code.search("status(")


def test_secrets_are_neither_shown_nor_matched(code):
    assert code.search("hunter2") == "Nothing matches."
    for shown in (code.search("DEBUG"), code.read("app/settings.py")):
        assert "DB_PASSWORD = [redacted]" in shown
        assert "hunter2" not in shown


def test_nothing_outside_or_withheld_is_read(code, tmp_path):
    withheld = ("app/.env", "app/deploy/prod.pem", "app/config/secrets.yml", "app/users.csv", "app/private/a.py")
    outside = ("app/../outside/a.py", "../outside/a.py", f"{tmp_path}/outside/a.py", f"app/{tmp_path}/outside/a.py")
    for path in (*withheld, *outside, "app/local.py", "app/link.py", "app/linked/a.py", "app/*", "app/tool.bin", "app"):
        with pytest.raises(Refusal) as refused:
            code.read(path)
        assert refused.value.code == "not_found"
    for under in ("app/linked", "app/link.py", "app/local.py", "app/.env", "app/--no-ignore"):
        assert code.search("hunter", under) == "Nothing matches."


def test_output_is_bounded(code):
    for shown in (code.search("."), code.read("app/big.py", 200)):
        assert len(shown) < MAX_CHARACTERS + 100
        assert shown.splitlines()[-1].startswith("…")
    assert "200: row_199" in code.read("app/big.py", 200)


def test_a_search_that_takes_too_long_is_stopped(project, monkeypatch, tmp_path):
    (slow := tmp_path / "rg").write_text(f"#!{sys.executable}\nimport time\ntime.sleep(60)\n")
    slow.chmod(0o755)
    monkeypatch.setattr(folder, "_program", lambda: slow)
    monkeypatch.setattr(folder, "TIMEOUT_S", 0.05)
    with pytest.raises(Refusal, match="took over"):
        Codebase(project()).search("x")


def test_a_search_needs_no_program_on_the_path(project, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "1: PAID = 1" in Codebase(project()).search("paid")


@pytest.mark.parametrize(("key", "error"), [("wrong", SetupError), ("down", Unavailable)])
def test_sourcebot_s_failures_are_named_without_the_key(project, sourcebot, key, error):
    with pytest.raises(error, match="Sourcebot") as raised:
        Codebase(project(sourcebot.replace("right", key))).search("x")
    assert "sbk_" not in str(raised.value)


@pytest.mark.parametrize("line", (Path(__file__).parent / "secrets.txt").read_text("utf-8").splitlines()[1:])
def test_redaction(line):
    assert "hunter2" not in redacted(line) if "hunter2" in line else redacted(line) == line


def test_a_secret_on_the_line_below_its_name():
    assert redacted("- name: DB_PASSWORD\n  value: hunter2") == "- name: DB_PASSWORD\n  value: [redacted]"


@given(st.lists(st.sampled_from(["password", "=", ": ", "|", '"', "`", "\n", "\r\n", " ", "a1", "://", "@"])))
def test_redaction_moves_no_line(parts):
    assert redacted("".join(parts)).count("\n") == "".join(parts).count("\n")


def test_evidence_that_has_changed_moved_or_gone(project):
    places = {
        "app/orders/status.py:1": "PAID = 1",
        "app/orders/status.py:2": "REFUNDED = 30",
        "app/orders/status.py:9": "PAID = 1",
        "app/gone.py:1": "PAID = 1",
    }
    stale = list(stale_evidence(project(more=f"notes:\n  - text: x\n    evidence: {json.dumps(places)}\n")))
    assert [error.code for error in stale] == ["stale_evidence", "evidence_moved", "stale_evidence"]
    assert all("tieout.yaml:6: notes.0.evidence" in error.message for error in stale)


def test_the_tool_is_offered_only_with_code_and_the_permission(shop):
    def offered(caller):
        return "search_code" in [tool.name for tool in shop.service().tools.offered_to(caller)]

    engineer = Caller("eve", None, frozenset({"ask", "read_code"}))
    assert (offered(engineer), offered(Caller("ann"))) == (True, False)
    shop.edit("code:\n  app: app", "")
    assert not offered(engineer)


def test_the_project_and_its_expected_answers_are_out_of_reach(shop):
    shop.edit("app: app", "app: .")
    gold = "SELECT 7654321\nFROM products WHERE name = 'x'"
    (shop.folder / "kept-elsewhere.json").write_text(json.dumps({"gold_sql": gold}))
    skill = shop.folder / "skills/sale-review/SKILL.md"
    skill.write_text(f"{skill.read_text()}\n{gold.lower()}")
    whole = load_project(shop.folder)
    assert Codebase(whole).search("gold_sql|password_hash: ").splitlines()[::2] == ["app/kept-elsewhere.json"]
    evaluated = without_answers(whole, [Case(question="How many?", gold_sql=gold)], [])
    assert (Codebase(evaluated).search("7654321"), read_skills(evaluated)) == ("Nothing matches.", {})
    assert "INSTALMENTS" in Codebase(evaluated).search("tender")
