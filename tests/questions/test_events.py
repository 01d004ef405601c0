"""Verbs, times between dates and names in part, on a project that is just as `init` drafted it."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

import tieout
from tests.questions.cafe import HERE, TODAY, cases
from tests.questions.notation import written
from tieout.app.service import Service
from tieout.onboarding.init import InitOptions, init_project
from tieout.questions import Ambiguous

TICKETS = """
CREATE TABLE tickets (id INTEGER PRIMARY KEY, stage TEXT, queue TEXT, outcome TEXT);
INSERT INTO tickets VALUES (1, 'triage', 'triage', 'triage'), (2, 'review', 'review', 'triage'),
    (3, 'triage', 'triage', 'review'), (4, 'review', 'review', 'review'), (5, 'review', 'review', 'triage');
"""


def drafted(folder, script):
    with closing(sqlite3.connect(folder / "data.db")) as database:
        database.executescript(script)
    init_project(InitOptions([f"sqlite:///{folder / 'data.db'}"], folder))
    return folder


@contextmanager
def reader_of(folder):
    with Service.open(folder) as service:
        yield service.workspaces.latest.reader(service.project.operator())


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    return drafted(tmp_path_factory.mktemp("workshop"), (HERE / "workshop.sql").read_text("utf-8"))


@pytest.fixture(scope="module")
def reader(workshop):
    with reader_of(workshop) as opened:
        yield opened


@pytest.mark.parametrize(
    ("question", "reading"), cases("cases/events"), ids=[text for text, _ in cases("cases/events")]
)
def test_reading(reader, question, reading):
    assert written(reader.read(question, TODAY)) == reading


@pytest.fixture(scope="module")
def depot(tmp_path_factory):
    return drafted(tmp_path_factory.mktemp("depot"), (HERE / "depot.sql").read_text("utf-8"))


@pytest.fixture(scope="module")
def depot_reader(depot):
    with reader_of(depot) as opened:
        yield opened


@pytest.mark.parametrize(("question", "reading"), cases("cases/depot"), ids=[text for text, _ in cases("cases/depot")])
def test_reading_of_a_metric_that_is_not_named(depot_reader, question, reading):
    assert written(depot_reader.read(question, TODAY)) == reading


def test_a_key_is_not_joined_where_another_column_says_which_table_it_points_at(depot):
    project = (depot / "tieout.yaml").read_text("utf-8")
    assert "versions.road_id = roads.id" in project
    assert "versions.tool_id =" not in project


def test_the_time_between_two_dates_is_the_mean_of_the_rows_that_have_both(workshop):
    with tieout.open(workshop) as project:
        [row] = project.ask("average time to close").report.rows
    assert list(row.values()) == [pytest.approx((20 * 3 + 10 * 1) / 30)]


def test_the_reply_about_an_unknown_word_is_kept_as_a_synonym(tmp_path):
    script = (HERE / "workshop.sql").read_text("utf-8") + "ALTER TABLE repairs DROP COLUMN deposit_date;"
    with tieout.open(drafted(tmp_path, script)) as project:
        asked = project.ask("cost by vehicle")
        assert "parts cost" in asked.message
        assert "kept as the definition" in asked.message
        chosen = project.ask("A", asked.thread_id)
        assert project.ask("cost by vehicle").report.answer == chosen.report.answer


@pytest.mark.parametrize(("columns", "is_asked"), [("stage, queue", False), ("stage, outcome", True)])
def test_readings_that_give_the_same_rows_are_not_asked_about(tmp_path, columns, is_asked):
    [dropped] = {"stage", "queue", "outcome"} - set(columns.split(", "))
    with reader_of(drafted(tmp_path, f"{TICKETS} ALTER TABLE tickets DROP COLUMN {dropped};")) as reader:
        assert isinstance(reader.read("how many tickets are in triage", TODAY), Ambiguous) == is_asked
