"""Straight after `init`, with no edit and no model, a figure is right or is not given."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from tieout.app import Service
from tieout.onboarding.draft.codes import read_codes
from tieout.onboarding.init import InitOptions, init_project
from tieout.onboarding.retest import retest_metrics

CASES = YAML(typ="safe").load(Path(__file__).parent / "cases/schemas.yaml")


def run_script(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def figures_of(service, questions):
    answers = {question: service.ask(question, service.project.caller("ann")) for question in questions}
    return {
        question: sorted({float(figure.value) for figure in answer.report.figures}) if answer.report else []
        for question, answer in answers.items()
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_figure_is_right_or_not_given(case, tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_NOW", "2026-11-18T10:00:00")
    run_script(tmp_path / "data.db", case["sql"])
    init_project(InitOptions([f"sqlite:///{tmp_path}/data.db"], tmp_path))
    with Service.open(tmp_path) as service:
        assert figures_of(service, case["asks"]) == case["asks"]
        for name, letter in case.get("answers", {}).items():
            service.open_questions.answer(name, letter, service.project.operator())
        run_script(tmp_path / "data.db", case.get("then", ""))
        assert bool(retest_metrics(service.workspaces.synced())) == ("then" in case)
        service.workspaces.checked()
        assert figures_of(service, afterwards := case.get("afterwards", {})) == afterwards


def test_each_test_runs_on_each_engine(database, tmp_path):
    database.run(
        "CREATE TABLE funds (day DATE, fund_id INT, balance DECIMAL(8, 2), amount DECIMAL(8, 2), currency VARCHAR(3))"
    )
    days = [(f"2025-01-0{day}", fund) for day in (1, 2) for fund in (1, 2)]
    database.insert("funds", [(*key, 10 + n, 500.5 + n, "USD" if key[1] == 1 else "EUR") for n, key in enumerate(days)])
    database.run("CREATE TABLE sales (order_id INTEGER, order_total INTEGER, del_flag INTEGER)")
    database.insert("sales", [(1, 5, 1), (1, 5, 1), (2, 7, 1), (2, 7, 0)])
    database.close()
    outcome = init_project(InitOptions([database.url], tmp_path))
    asked = {question.name for question in outcome.open_questions}
    assert asked == {"funds_amount_level", "sales_order_total_repeated", "sales_del_flag"}
    assert not [note for note in outcome.notes if "first rows" in note]
    with Service.open(tmp_path) as service:
        assert figures_of(service, ["balance"]) == {"balance": [12, 13]}


@given(
    form=st.sampled_from(
        ["{c}-{m}", "{c}->{m}", "{c}：{m}", "{c} = {m}", "{c}.{m}", "({c}){m}", "{m}({c})", "{m}={c}", "{c} {m}"]
    ),
    between=st.sampled_from([", ", "；", "; ", "，", " / "]),
    heading=st.sampled_from(["", "状态：", "Order status: "]),
    meanings=st.sampled_from([("待支付", "已支付", "已取消"), ("new", "in progress", "void")]),
    first=st.integers(0, 97),
)
def test_codes_are_read_in_any_common_notation(form, between, heading, meanings, first):
    codes = {str(code): meaning for code, meaning in enumerate(meanings, first)}
    comment = heading + between.join(form.format(c=code, m=meaning) for code, meaning in codes.items())
    assert read_codes(comment, {str(first)}) == codes


@pytest.mark.parametrize("comment", ["Kept for 30 days", "1 for each 100 spent", "保留2位小数", "0-open 1-closed"])
def test_other_numbers_in_a_comment_are_no_codes(comment):
    assert read_codes(comment, {"7"}) == {}


def test_double_entry_and_running_balances_are_found_on_each_engine(database, tmp_path):
    database.run("CREATE TABLE entries (day DATE, account_id INT, journal_id INT, amount INT, balance INT)")
    legs = [(1, 1, 5, 5), (1, 2, -5, -5), (2, 1, 2, 7), (2, 3, -2, -2), (3, 1, 1, 8), (3, 4, -1, -1)]
    database.insert("entries", [(f"2025-01-0{day}", account, day, *rest) for day, account, *rest in legs])
    database.close()
    assumed = init_project(InitOptions([database.url], tmp_path)).assumptions
    assert "entries.amount is never added up across entries.account_id." in assumed
    assert "entries.balance is a running balance of amount: only the last is read." in assumed


def test_an_amount_is_read_from_one_row_of_each_key_on_each_engine(database, tmp_path):
    database.run("CREATE TABLE sales (order_id INT, day DATE, line INT, freight INT)")
    database.insert("sales", [(order, "2025-01-02", line, order) for order in range(1, 13) for line in (1, 2)])
    database.run("CREATE TABLE moves (id INT, day DATE, debit INT, credit INT, balance INT)")
    moves = [(1, 1, 0, 90, 90), (2, 1, 30, 0, 60), (3, 2, 0, 55, 115), (4, 2, 35, 0, 80)]
    database.insert("moves", [(key, f"2025-01-0{day}", *rest) for key, day, *rest in moves])
    database.close()
    init_project(InitOptions([database.url], tmp_path))
    with Service.open(tmp_path) as service:
        assert figures_of(service, ["freight", "balance"]) == {"freight": [78], "balance": [80]}


def test_a_question_with_many_options_is_asked_in_full(tmp_path):
    rows = ", ".join(f"('{channel}', {code}, {code}.5)" for code in range(1, 7) for channel in ("web", "app"))
    script = "CREATE TABLE orders (channel TEXT, status INTEGER, amount NUMERIC); INSERT INTO orders VALUES "
    run_script(tmp_path / "data.db", script + rows)
    init_project(InitOptions([f"sqlite:///{tmp_path}/data.db"], tmp_path))
    with Service.open(tmp_path) as service:
        answer = service.ask("top channel by amount", service.project.operator())
        assert len(answer.questions[0].options) == 13


def test_several_statuses_can_be_chosen_together(tmp_path):
    run_script(
        tmp_path / "a.db",
        """CREATE TABLE orders (id INTEGER PRIMARY KEY, city TEXT, status INTEGER, amount REAL);
        INSERT INTO orders VALUES (1, 'Oslo', 1, 1.5), (2, 'Oslo', 2, 20), (3, 'Oslo', 3, 300), (4, 'Rome', 4, 4000)""",
    )
    init_project(InitOptions([f"sqlite:///{tmp_path}/a.db"], tmp_path))
    with Service.open(tmp_path) as service:
        owner = service.project.operator()
        asked = service.ask("top city by amount", owner)
        assert service.ask("A, E", owner, asked.thread_id).status == "failed"
        assert service.ask("b and c", owner, asked.thread_id).report.figures[0].value == 320
    with Service.open(tmp_path) as service:
        assert service.ask("total amount", service.project.operator()).report.figures[0].value == 320
