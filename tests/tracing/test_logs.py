"""The log, and the commands that look back."""

import json
import logging
import stat

import pytest

from tests.support.scripted import sql_plan
from tests.tracing.helpers import log_lines
from tieout.project import Caller
from tieout.report import Reporter
from tieout.tracing import logs


@pytest.fixture
def start_log(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    yield logs.start_log
    logging.captureWarnings(False)
    logging.getLogger("tieout").setLevel(logging.NOTSET)
    for handler in logging.root.handlers:
        handler.close()


def test_a_command_logs_its_steps_privately_and_shows_them_again(shop, model):
    [(phone,)] = shop.sql("SELECT phone FROM customers WHERE id = 9")
    model.will_say(sql_plan(f"SELECT name FROM customers WHERE phone = '{phone}'"), "It is {name}.")
    using = {"TIEOUT_MODEL": "scripted", "TIEOUT_BASE_URL": model.url, "TIEOUT_API_KEY": "sk-secret"}
    asked = shop.run("ask", f"Who rang from {phone}?", "--role", "east_sales", "--json", **using)
    answer, lines = json.loads(asked.stdout), log_lines(shop)
    assert asked.stderr == ""
    assert {(line["trace_id"], line["thread_id"], line["role"]) for line in lines} == {
        (answer["trace_id"], answer["thread_id"], "east_sales")
    }
    assert [(line["node"], line["input_tokens"]) for line in lines if line["event"] == "model"] == [
        ("plan", 1000),
        ("write", 1000),
    ]
    assert (lines[-1]["event"], lines[-1]["status"], lines[-1]["input_tokens"]) == ("question", "done", 2000)
    assert all(line["latency_ms"] >= 0 and line["user"] for line in lines)
    assert not any(secret in str(lines) for secret in (phone, "sk-secret"))
    assert stat.S_IMODE((shop.folder / ".tieout/tieout.log").stat().st_mode) == 0o600

    masked, whole = shop.run("trace", answer["trace_id"]).stdout, shop.run("trace", "--role", "east_sales").stdout
    assert ("model scripted" in masked, "--role" in masked, phone in masked) == (True, True, False)
    assert all(text in whole for text in (phone, "reply: It is {name}.", "2 model calls, 2,200 tokens"))


@pytest.mark.parametrize("debug", [False, True])
def test_a_faults_place_is_logged_and_its_text_is_not(shop, start_log, monkeypatch, capsys, debug):
    service = shop.service()
    start_log(shop.folder / ".tieout/tieout.log", debug=debug)
    monkeypatch.setattr(Reporter, "write", lambda self, question, *_, **__: int(question))
    answer = service.ask("sales last month", Caller("ann"))
    [line] = [line for line in log_lines(shop) if "fault" in line]
    assert (answer.error["code"], line["trace_id"]) == ("internal_error", answer.trace_id)
    assert "ask.py" in line["fault"]
    assert line["fault"].endswith("ValueError")
    assert "last month" not in str(log_lines(shop))
    shown = capsys.readouterr().err
    assert "last month" in shown if debug else shown == ""


def test_a_librarys_words_are_not_logged(shop, start_log):
    service = shop.service()
    start_log(shop.folder / ".tieout/tieout.log")
    logging.getLogger("sqlglot").warning("'CALL find(%s)' contains unsupported syntax.", 13812345678)
    service.ask("sales last month", Caller("ann"))
    assert log_lines(shop)[0]["logger"] == "sqlglot"
    assert "13812345678" not in str(log_lines(shop))


def test_the_file_is_bounded(tmp_path, start_log, monkeypatch):
    monkeypatch.setattr(logs, "FILE_BYTES", 1000)
    start_log(tmp_path / "tieout.log")
    for _ in range(100):
        logging.getLogger("tieout").info("again")
    files = [file.stat() for file in tmp_path.iterdir()]
    line = (tmp_path / "tieout.log").read_text().splitlines(keepends=True)[0]
    assert [(file.st_size < 1000 + len(line), stat.S_IMODE(file.st_mode)) for file in files] == [(True, 0o600)] * 2
