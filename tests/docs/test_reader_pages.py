"""The examples of docs/questions.md are read on the demo, and those of docs/metrics.md run on the bookshop."""

import json
import re
import shutil
from contextlib import closing
from datetime import date

import pytest
from ruamel.yaml import YAML

from scripts.reference import ROOT
from tests.docs.pages import blocks, rows, text_of
from tests.semantic import bookshop
from tests.support.shop import NOW
from tieout.app import Service
from tieout.project import Caller, Settings, load_project
from tieout.questions import AboutMeaning, Ambiguous, NotUnderstood, Understood
from tieout.semantic import MetricQuery

QUESTIONS, METRICS = "docs/questions.md", "docs/metrics.md"
TODAY = date.fromisoformat(NOW[:10])


def examples(*cells):
    return re.findall(r"`([^`]+)`", " ".join(cells))


def column(page, titles, *places):
    return [example for row in rows(page, *titles) for example in examples(*(row[place] for place in places))]


@pytest.fixture(scope="module")
def read(shop_template, tmp_path_factory):
    folder = shutil.copytree(shop_template, tmp_path_factory.mktemp("read") / "shop")
    with Service(load_project(folder), Settings(now=NOW)) as service:
        reader = service.workspaces.current().reader(Caller("ann"))
        yield lambda question, previous=None: reader.read(question, TODAY, previous)


@pytest.mark.parametrize(
    ("questions", "outcome"),
    [
        (column(QUESTIONS, ["part"], 1, 2), Understood),
        (column(QUESTIONS, ["to learn", "ask"], 1), AboutMeaning),
        (column(QUESTIONS, ["question", "may mean"], 0), Ambiguous),
        (column(QUESTIONS, ["kind", "examples"], 1), NotUnderstood),
    ],
)
def test_questions_end_as_their_table_says(read, questions, outcome):
    assert [question for question in questions if not isinstance(read(question), outcome)] == []


@pytest.mark.parametrize("row", rows(QUESTIONS, "words", "from", "to"), ids=lambda row: row[3])
def test_time_words_mean_their_dates(read, row):
    for words in examples(row[0]):
        period = read(f"{words} GMV").query.period
        assert [str(period.start or ""), str(min(period.end, TODAY))] == row[1:3], words


@pytest.mark.parametrize("follow_up", column(QUESTIONS, ["to", "say"], 1))
def test_a_follow_up_changes_a_part_and_keeps_another(read, follow_up):
    previous = read(re.search(r"After\s`(.+?)`:", text_of(QUESTIONS))[1]).query
    reading = read(follow_up, previous)
    assert reading.query != previous
    assert reading.carried


def test_the_definitions_the_query_and_the_sql_run(servers, tmp_path):
    yaml = YAML(typ="safe")
    project = yaml.load(bookshop.YAML)
    for block in map(yaml.load, blocks(METRICS, "yaml")):
        project["tables"]["towns"] |= block.pop("tables", {}).get("towns", {})
        project |= block
    written = "".join(f"{key}: {json.dumps(value)}\n" for key, value in project.items())
    with closing(bookshop.Shop(tmp_path, bookshop.load(servers.create("sqlite")), written)) as shop:
        shop.metrics.validate()
        query = json.loads(*blocks(METRICS, "json"))
        assert shop.rows(*query.pop("metrics"), **query)
        assert shop.sql(*blocks(METRICS, "sql")).result.rows


def test_every_key_of_a_metric_query_is_described():
    assert set(MetricQuery.model_fields) <= set(column(METRICS, ["key", "meaning"], 0))


def test_every_refusal_of_the_metrics_is_described():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "src/tieout/semantic").glob("*.py"))
    of_others = {"syntax_error", "unknown_column", "table_not_allowed", "masked_column", "invalid_definition"}
    raised = set(re.findall(r'Refusal\(\s*"(\w+)"', source)) - of_others
    assert raised <= {*column(METRICS, ["code", "cause"], 0), "invalid_measure"}
