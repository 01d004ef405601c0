import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.scripted import CutOff, Raw, ScriptedModel
from tests.support.shop import run_tieout
from tieout.app import Service
from tieout.app.definitions.check import check_project
from tieout.onboarding.assist.proposals import read_proposals
from tieout.onboarding.assist.requests import MAX_REQUESTS
from tieout.onboarding.init import InitOptions, init_project
from tieout.project import Settings, load_project

SCHEMA = """
CREATE TABLE t_mch (mid INTEGER PRIMARY KEY, nm TEXT, c1 TEXT, api_secret TEXT, f9 TEXT);
CREATE TABLE t_pay (pid INTEGER PRIMARY KEY, m INTEGER, x INTEGER, ccd TEXT, v1 REAL, pts TEXT, oq INTEGER);
INSERT INTO t_mch VALUES (1, 'Pots', 'ann@example.com', 's3cr3t', 'O+'), (2, 'Cups', 'bo@example.com', 'x', 'AB');
INSERT INTO t_pay VALUES (1, 1, 70, 'USD', 10.5, '2025-01-03', 3), (2, 2, 71, 'JPY', 900, '2025-01-09', 1),
                         (3, 1, 72, 'USD', 4.5, '2025-02-11', 7), (4, 2, 1, 'JPY', 300, '2025-03-02', 2);
"""
PROPOSALS = {
    "t_mch": {
        "en": "merchant",
        "zh": "商户",
        "columns": {"c1": {"en": "category", "sensitive": None}, "f9": {"sensitive": "personal"}},
    },
    "t_pay": {
        "en": "payment",
        "zh": "支付",
        "columns": {
            "m": {"references": "t_mch.mid"},
            "x": {"references": "t_mch.mid"},
            "ccd": {"en": "currency", "zh": "币种", "kinds": ["amount"]},
            "v1": {
                "en": "paid amount",
                "zh": "实付金额",
                "kinds": ["amount"],
                "synonyms": ["takings", "month", "Pots"],
            },
            "oq": {"en": "item quantity", "zh": "商品件数", "kinds": ["amount"]},
            "gone": {"en": "nothing", "kinds": ["amount"]},
        },
    },
    "no_such_table": {"en": "ghost"},
}


@pytest.fixture
def model(monkeypatch):
    with ScriptedModel() as scripted:
        monkeypatch.setenv("TIEOUT_MODEL", "scripted")
        monkeypatch.setenv("TIEOUT_BASE_URL", scripted.url)
        yield scripted


def database(folder, schema=SCHEMA):
    with closing(sqlite3.connect(folder / "a.db")) as connection:
        connection.executescript(schema)
    return f"sqlite:///{folder}/a.db"


def init(folder, schema=SCHEMA):
    return init_project(InitOptions([database(folder, schema)], folder))


def rows(service, question):
    answer = service.ask(question, service.project.operator())
    assert answer.usage.model_calls == 0
    return sorted(tuple(row.values()) for row in answer.shown()["report"]["rows"])


def test_proposals_that_pass_the_tests_are_used(tmp_path, model):
    model.will_say({"tables": PROPOSALS})
    outcome = init(tmp_path)
    assert any("2 of 2 tables, using 1,100 tokens" in note for note in outcome.notes)
    assert check_project(tmp_path).ok
    with Service.open(tmp_path) as service:
        project = service.project
        assert [join.on for join in project.joins] == ["t_pay.m = t_mch.mid"]
        assert [metric.sql for metric in project.metrics.values() if "SUM" in metric.sql and "ccd" in metric.sql] == []
        assert {"month", "Pots"}.isdisjoint(word for metric in project.metrics.values() for word in metric.words())
        assert rows(service, "takings") == rows(service, "实付金额") == [("JPY", 1200), ("USD", 15)]
        assert rows(service, "2025年1月商品件数") == [(4,)]
        assert rows(service, "支付数") == rows(service, "how many payments") == [(4,)]


def test_the_model_sees_no_masked_value_and_can_only_add_a_mask(tmp_path, model):
    model.will_say({"tables": PROPOSALS})
    init(tmp_path)
    assert "Pots" in model.told()
    assert [secret for secret in ("example.com", "s3cr3t", "api_secret") if secret in model.told()] == []
    columns = load_project(tmp_path).tables["t_mch"].columns
    assert (columns["c1"].mask, columns["c1"].words(), columns["f9"].mask) == ("partial", (), "full")


@pytest.mark.parametrize("reply", [Raw(401), "I cannot help.", CutOff('{"tables": {"t_pay": {'), {"tables": []}])
def test_a_failing_model_leaves_the_draft_as_it_would_be(tmp_path, model, reply):
    (alone := tmp_path / "alone").mkdir()
    init_project(InitOptions([database(alone)], alone, uses_model=False))
    assert model.requests == []
    model.will_say(reply)
    assert any("without the model" in note for note in init(tmp_path).notes)
    assert (tmp_path / "tieout.yaml").read_text() == (alone / "tieout.yaml").read_text()


@pytest.mark.parametrize(("reply", "requests"), [({"tables": {}}, MAX_REQUESTS), (Raw(401), 1)])
def test_a_large_schema_takes_a_bounded_number_of_requests(tmp_path, model, monkeypatch, reply, requests):
    monkeypatch.setattr("tieout.onboarding.assist.requests.TABLE_TOKENS", 1)
    model.will_say(*[reply] * 20)
    init(tmp_path, "".join(f"CREATE TABLE z{n} AS SELECT {n} AS v;" for n in range(MAX_REQUESTS + 3)))
    assert len(model.requests) == requests


def test_sync_tests_a_proposed_sum_again(tmp_path, model):
    model.will_say({"tables": PROPOSALS})
    init(tmp_path, SCHEMA.replace("JPY", "USD"))
    database(tmp_path, "INSERT INTO t_pay VALUES (5, 1, 1, 'EUR', 8, '2025-03-04', 1)")
    assert run_tieout("sync", cwd=tmp_path).returncode == 0
    with Service.open(tmp_path) as service:
        assert rows(service, "takings") == [("EUR", 8), ("USD", 1215)]


def test_a_model_can_raise_a_question_that_no_name_would(tmp_path, model):
    schema = """
    CREATE TABLE sales (id INTEGER PRIMARY KEY, day DATE, channel TEXT, region TEXT, amount INTEGER, fee INTEGER);
    INSERT INTO sales VALUES (1, '2025-01-03', 'shop', 'east', 1050, 3), (2, '2025-01-09', 'staff', 'east', 900, 4);
    """
    kinds = {"channel": ["mark"], "region": ["mark"], "amount": ["amount", "cents"]}
    model.will_say({"tables": {"sales": {"columns": {name: {"kinds": each} for name, each in kinds.items()}}}})
    init(tmp_path, schema)
    with Service.open(tmp_path) as service:
        assert rows(service, "total fee") == [("shop", 3), ("staff", 4)]
        assert service.ask("total amount", service.project.operator()).status == "needs_clarification"


@pytest.mark.parametrize(("proposed", "expected"), [("d1", [(10,)]), ("loaded_at", None)])
def test_a_model_chooses_among_the_dates_that_could_be_the_events(tmp_path, model, proposed, expected):
    schema = """
    CREATE TABLE jobs (id INTEGER PRIMARY KEY, d1 DATE, d2 DATE, loaded_at DATETIME, cost REAL);
    INSERT INTO jobs VALUES (1, '2025-01-30', '2025-02-02', '2025-04-01 03:00:00', 10),
                            (2, '2025-02-09', '2025-01-11', '2025-04-01 03:00:00', 4.5);
    """
    model.will_say({"tables": {"jobs": {"columns": {proposed: {"kinds": ["time"]}}}}})
    init(tmp_path, schema)
    with Service.open(tmp_path) as service:
        report = service.ask("total cost in January 2025", service.project.operator()).report
    assert (report and [tuple(row.values()) for row in report.rows]) == expected


def test_a_proposed_word_names_one_metric_and_a_column_of_each_table(tmp_path, model):
    schema = """
    CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT, ar TEXT);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, day DATE, ar TEXT, subtotal REAL, total REAL);
    INSERT INTO shops VALUES (1, 'Pots', 'east');
    INSERT INTO orders VALUES (1, '2025-01-03', 'east', 10.5, 12.5), (2, '2025-01-09', 'east', 4.5, 5.5);
    """
    area = {"ar": {"zh": "片区"}}
    orders = {"columns": area | {"total": {"en": "order total", "synonyms": ["revenue"]}}}
    model.will_say({"tables": {"shops": {"columns": area}, "orders": orders}})
    init(tmp_path, schema)
    with Service.open(tmp_path) as service:
        assert rows(service, "revenue") == [(18,)]
        assert rows(service, "各片区的 revenue") == [("east", 18)]


def test_a_choice_among_drafted_metrics_is_left_to_the_model(tmp_path, model):
    schema = """
    CREATE TABLE orders (id INTEGER PRIMARY KEY, day DATE, subtotal REAL, total REAL);
    INSERT INTO orders VALUES (1, '2025-01-03', 10.5, 12.5), (2, '2025-01-09', 4.5, 5.5);
    """
    init_project(InitOptions([database(tmp_path, schema)], tmp_path, uses_model=False))
    model.will_say({"steps": [{"query": {"metrics": ["order_total"]}}]})
    with Service.open(tmp_path) as service, Service(service.project, Settings()) as alone:
        assert alone.ask("revenue", alone.project.operator()).status == "needs_clarification"
        assert service.ask("revenue", service.project.operator()).report.figures[0].value == 18


def test_a_malformed_part_does_not_spoil_the_rest():
    column = {"en": "status (1=paid)", "zh": "状态", "synonyms": ["${HOME}", "state", 3], "kinds": ["perhaps"]}
    reply = json.dumps({"tables": {"a": {"columns": {"sts": column, "b": 7}}, "c": "text"}})
    [(name, table)] = read_proposals(f"```json\n{reply}\n```").items()
    assert (name, list(table.columns)) == ("a", ["sts"])
    assert (table.columns["sts"].words, table.columns["sts"].kinds) == (["状态", "state"], [])
