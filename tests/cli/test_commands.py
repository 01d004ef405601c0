"""The installed `tieout` command, as a person runs it."""

import csv
import json
import re
import signal
import subprocess
import threading

import pytest
import typer.main
from rich.cells import cell_len

from tests.support.scripted import sql_plan
from tests.support.shop import REAL_ORDERS, TIEOUT, environment, run_tieout
from tieout.interfaces.cli import app


def test_the_demo_answers_its_questions_and_keeps_edits(tmp_path):
    first = run_tieout("demo", cwd=tmp_path)
    assert first.returncode == 0, first.stderr
    assert all(words in first.stdout for words in ("再按大区拆一下", "华东", "top 3 products", "SELECT", "█"))
    assert all(words in first.stdout for words in ("Sales attainment", "库存合计", "Cohort size"))
    file = tmp_path / "tieout-demo/tieout.yaml"
    file.write_text(file.read_text("utf-8") + "# mine\n", "utf-8")
    again = json.loads(run_tieout("demo", "--json", cwd=tmp_path).stdout)
    assert [answer["status"] for answer in again] == ["done"] * 6
    assert file.read_text("utf-8").endswith("# mine\n")


def test_the_demo_does_not_write_into_another_project(tmp_path):
    (tmp_path / "tieout.yaml").write_text("database: sqlite:///mine.db")
    assert "another project" in run_tieout("demo", ".", cwd=tmp_path).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["tieout.yaml"]


def test_a_report_comes_answer_first_with_its_columns_aligned(shop):
    report = json.loads(shop.run("ask", "各渠道上月销售额", "--json").stdout)["report"]
    lines = shop.run("ask", "各渠道上月销售额", COLUMNS="300").stdout.splitlines()
    assert lines[0] == report["answer"].splitlines()[0]
    rule = next(number for number, line in enumerate(lines) if "──" in line)
    assert len({cell_len(line.rstrip()) for line in lines[rule - 1 : rule + 4]}) == 1


def test_a_named_thread_is_followed_from_another_folder(shop, tmp_path):
    run_tieout("ask", "sales", "last", "month", "--thread", "mine", "--project", shop.folder, cwd=tmp_path)
    then = run_tieout("--project", shop.folder, "ask", "by channel", "--thread", "mine", "--csv", cwd=tmp_path)
    assert len(list(csv.reader(then.stdout.splitlines()))) == 4
    assert "by channel" in shop.run("reports", "channel").stdout


def test_chat_follows_on_and_starts_afresh(shop):
    said = shop.run("chat", stdin="上月销售额\n\n再按大区拆一下\n/new\n再按大区拆一下\n")
    assert said.returncode == 0
    assert "华东" in said.stdout
    assert "TIEOUT_MODEL" in said.stdout


def test_an_unanswered_question_exits_1(shop):
    asked = shop.run("ask", "why is the sky blue", "--json")
    assert (asked.returncode, json.loads(asked.stdout)["status"]) == (1, "needs_model")


def test_a_model_from_dotenv_answers_and_its_usage_is_summed(shop, model):
    model.will_say(sql_plan("SELECT MAX(amount) AS largest FROM orders"), "The largest was {largest}.")
    (shop.folder / ".env").write_text(f"TIEOUT_MODEL=m\nTIEOUT_BASE_URL={model.url}\nTIEOUT_API_KEY=sk-secret\n")
    asked = shop.run("ask", "what was the biggest basket ever?", "--export", "report.html", TIEOUT_INPUT_PRICE="3")
    assert f"{shop.sql(f'SELECT MAX(amount) FROM {REAL_ORDERS}')[0][0]:,.0f}"[:-1] in asked.stdout.splitlines()[0]
    assert "The largest was" in (shop.folder / "report.html").read_text("utf-8")
    [user] = json.loads(shop.run("usage", "--json").stdout)["users"]
    assert (user["model_calls"], user["cost"]) == (2, pytest.approx(0.006))
    assert not [file for file in (shop.folder / ".tieout").iterdir() if b"sk-secret" in file.read_bytes()]


def test_sql_is_governed_and_its_text_stays_text(shop):
    shown = shop.run("sql", "SELECT phone, '[red]' || char(27) || '[2J' AS note FROM customers ORDER BY id LIMIT 1")
    assert re.search(r"120\*+\d{4} +\[red\]\ufffd\[2J", shown.stdout)
    assert "no_test_accounts" in shown.stderr


def test_a_refusal_exits_1_in_words_or_json(shop):
    plain, as_json = shop.run("sql", "-", stdin="SELECT amout FROM orders"), shop.run("sql", "DROP TABLE x", "--json")
    assert (plain.returncode, plain.stdout, as_json.returncode) == (1, "", 1)
    assert "amount" in plain.stderr
    assert json.loads(as_json.stdout)["error"]["code"] == "not_read_only"


def test_check_finds_a_definition_that_does_not_fit(shop):
    assert shop.run("check").returncode == 0
    shop.edit("SUM(order_lines.quantity)", "SUM(order_lines.quantiti)")
    checked = shop.run("check")
    assert checked.returncode == 1
    assert re.search(r"tieout.yaml:\d+.*Did you mean.*quantity", checked.stdout, re.DOTALL)


def test_an_encoding_that_lacks_chinese_spoils_no_json_and_stops_no_report(shop):
    printed, shown = (
        shop.run("ask", "sales by region", *flags, PYTHONIOENCODING="ascii") for flags in (["--json"], [])
    )
    assert json.loads(printed.stdout)["report"]["rows"][0]["regions"] == "华东"
    assert (shown.returncode, "East China" in shown.stdout) == (0, True)


def test_the_help_lists_every_command_whole(tmp_path):
    shown = run_tieout("--help", cwd=tmp_path).stdout
    listed = dict(re.findall(r"^  ([a-z]+) {2,}(.+)$", shown, re.MULTILINE))
    assert listed.keys() == typer.main.get_command(app).commands.keys()
    assert [about for about in listed.values() if not re.search(r"\w\.$", about)] == []


def test_an_export_never_replaces_the_file_that_the_data_came_from(tmp_path):
    (tmp_path / "sales.csv").write_text(data := "city,amount\nLyon,3\nOslo,4\n")
    (tmp_path / "link.csv").symlink_to("sales.csv")
    assert run_tieout("init", "sales.csv", cwd=tmp_path).returncode == 0
    for name in ("sales.csv", "link.csv"):
        refused = run_tieout("ask", "total amount", "--export", name, cwd=tmp_path)
        assert (refused.returncode, "own files" in refused.stderr) == (1, True)
    assert run_tieout("export", "ossie", "-o", "sales.csv", cwd=tmp_path).returncode != 0
    assert (tmp_path / "sales.csv").read_text() == data
    assert run_tieout("ask", "total amount", "--export", "total.csv", cwd=tmp_path).returncode == 0


def test_two_formats_at_once_are_refused(shop):
    refused = shop.run("sql", "SELECT 1", "--json", "--csv")
    assert (refused.stdout, "not both" in refused.stderr) == ("", True)


def test_a_full_disk_is_named_even_where_the_error_cannot_be_printed_as_json(shop):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        command = [TIEOUT, "sql", "SELECT 1", "--json"]
        ended = subprocess.run(command, cwd=shop.folder, env=environment(), stdout=full, stderr=subprocess.PIPE)
    assert (ended.returncode, b"No space left" in ended.stderr, b"Exception" in ended.stderr) == (1, True, False)


def test_rows_too_wide_for_the_terminal_become_records_and_no_line_is_padded(shop):
    [(placed_at,)] = shop.sql("SELECT MIN(placed_at) FROM orders")
    shown = shop.run("sql", "SELECT * FROM orders ORDER BY placed_at LIMIT 2", COLUMNS="60").stdout
    assert re.search(rf"^placed_at +{placed_at}$", shown, re.MULTILINE)
    assert " \n" not in shown + shop.run("ask", "sales by channel").stdout


def test_in_chat_ctrl_c_stops_the_question_and_not_the_conversation(shop, model):
    asked, stopped = threading.Event(), threading.Event()
    model.will_say(lambda _: (asked.set(), stopped.wait(60), "too late")[-1])
    variables = environment(TIEOUT_MODEL="m", TIEOUT_BASE_URL=model.url)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([TIEOUT, "chat", "--thread=t"], cwd=shop.folder, env=variables, text=True, **pipes) as chat:
        print("what was the biggest basket ever?", file=chat.stdin, flush=True)
        assert asked.wait(60)
        chat.send_signal(signal.SIGINT)
        assert "Stopped" in chat.stderr.readline()
        stopped.set()
        assert "February 2026" in chat.communicate("sales last month\n")[0]


@pytest.mark.parametrize(("placed_at", "status"), [("2026-02-03 10:00:00", "done"), ("2026/2/3", "failed")])
def test_the_times_of_a_table_that_needs_approval_are_checked_once_it_is_given(shop, placed_at, status):
    shop.edit("\n  orders:\n", "\n  orders:\n    approval: true\n")
    shop.sql(f"UPDATE orders SET placed_at = '{placed_at}' WHERE id = 1001")
    held = json.loads(shop.run("ask", "sales last month", "--json").stdout)
    assert shop.run("approvals", "approve", held["approval"]["id"], "--yes").returncode == 0
    assert json.loads(shop.run("ask", "sales last month", "--json").stdout)["status"] == status
