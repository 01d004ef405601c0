from pathlib import Path

import pytest

from tieout.errors import SetupError
from tieout.retrieval.knowledge import LISTED_TABLES
from tieout.retrieval.search import embeddings
from tieout.retrieval.search.ranking import MAX_TABLES

FILLERS = 110
PROJECT = "metrics: {footfall: {sql: SUM(t_0931.c1), synonyms: [客流]}}"


@pytest.fixture
def zoo(sqlite):
    """The tables that matter come last, behind more than a context can hold."""
    for number in range(FILLERS):
        sqlite.run(f"CREATE TABLE archive_{number} (id INTEGER PRIMARY KEY, archived_by INTEGER REFERENCES archive_0)")
    for statement in Path(__file__).with_name("zoo.sql").read_text(encoding="utf-8").splitlines():
        sqlite.run(statement)
    return sqlite


@pytest.mark.parametrize(
    ("question", "keywords", "needed"),
    [
        pytest.param("Salary of the keepers of each habitat", (), {"keepers", "rota", "enclosures"}, id="link table"),
        pytest.param("How many red pandas?", (), {"beasts"}, id="stored value"),
        pytest.param("Total sales", (), {"zzticketsale"}, id="run-together name"),
        pytest.param("What did each vendor bring?", (), {"vendor", "dlv"}, id="undeclared key"),
        pytest.param("上个月的客流", (), {"t_0931"}, id="metric"),
        pytest.param("还剩多少饲料", (), {"饲料库存"}, id="Chinese names"),
        pytest.param("饲养员的平均工资", ("keeper", "salary"), {"keepers"}, id="keywords"),
    ],
)
def test_the_tables_for_a_question_are_found(zoo, know, question, keywords, needed):
    context = know(zoo, PROJECT).context(question, keywords=keywords)
    assert needed <= set(context.tables)
    assert len(context.tables) == MAX_TABLES
    assert "15 of 120 tables" in context.text


def test_a_few_other_tables_are_named(sqlite, know):
    for number in range(MAX_TABLES + 1):
        sqlite.run(f"CREATE TABLE shelf_{number} (title TEXT)")
    known = know(sqlite)
    context = known.context("titles")
    [other] = set(known.parts.catalog.tables) - set(context.tables)
    assert f"Not shown here: {other}." in context.text


def test_a_listing_is_bounded_and_says_what_it_left_out(zoo, know):
    known = know(zoo)
    listing = known.knowledge.tables(known.caller(), None)
    assert len(listing["tables"]) == LISTED_TABLES
    assert listing["left_out"].startswith("70 of 120 tables")
    assert [table["name"] for table in known.knowledge.tables(known.caller(), "salary")["tables"]] == ["keepers"]


@pytest.mark.parametrize(
    ("model", "question"),
    [
        (embeddings.ENGLISH_MODEL, "How far has each car been driven?"),
        (embeddings.MULTILINGUAL_MODEL, "每辆车开了多远？"),
    ],
)
def test_a_model_finds_a_table_by_meaning(zoo, know, model, question):
    assert "automobiles" not in know(zoo).context(question).tables
    try:
        known = know(zoo, embeddings=model)
        known.knowledge.prepare(known.caller())
    except SetupError as error:
        pytest.skip(error.message)
    assert know(zoo, embeddings=None).context(question).tables[0] == "automobiles"


def test_a_model_that_was_asked_for_must_load(zoo, know, tmp_path):
    (tmp_path / "model").mkdir()
    with pytest.raises(SetupError, match="TIEOUT_EMBEDDINGS"):
        know(zoo, embeddings="model").context("keepers")
