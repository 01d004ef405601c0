"""Periods that follow from today, and projects whose weeks and years start elsewhere."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.questions.cafe import HERE, TODAY, VALUES
from tests.questions.notation import written
from tests.support.parts import assemble
from tieout.language.holidays import HOLIDAYS, country_of, holiday_period
from tieout.project import Caller
from tieout.questions import Reader
from tieout.semantic import MetricQuery, SemanticLayer
from tieout.semantic.query import query_on

RELATIVE = [
    *("yesterday", "this week", "last month", "in the last 7 days", "in the last 3 months", "this fiscal quarter"),
    *("last fiscal year", "in the last 2 calendar months", "last weekend", "上周一", "去年3月", "上月上旬"),
    *("since last month", "since January 2020", "before last week", "this month vs two months ago", "in May 2021"),
]
DAYS = st.dates(date(2023, 1, 1), date(2028, 12, 31))


@settings(max_examples=60)
@given(words=st.sampled_from(RELATIVE), asked=DAYS, later=DAYS)
def test_a_stored_query_gives_what_its_words_would_on_another_day(reader, words, asked, later):
    stored = reader.read(f"takings {words}", asked).query.model_dump_json()
    assert query_on(MetricQuery.model_validate_json(stored), later) == reader.read(f"takings {words}", later).query


def test_a_follow_up_keeps_the_period_relative(reader):
    query = reader.read("takings last month", TODAY).query
    for follow_up in ("by district", "and the month before?"):
        query = reader.read(follow_up, TODAY, query).query
    assert str(query_on(query, date(2025, 1, 9)).period.start) == "2024-11-01"


@pytest.fixture(scope="module")
def retailer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("retailer")
    with closing(sqlite3.connect(folder / "cafe.sqlite")) as database:
        database.executescript((HERE / "cafe.sql").read_text("utf-8"))
    keys = "{starts: 02-01, named_for: start, default: true}\nweek_starts: sunday\nholidays: CA-ON"
    with assemble(folder, (HERE / "cafe.yaml").read_text("utf-8").replace("{starts: 04-01}", keys)) as parts:
        yield Reader(parts.catalog, SemanticLayer(parts.catalog, parts.engine, parts.gate), Caller("ann"), VALUES)


@pytest.mark.parametrize(
    ("words", "days"),
    [
        ("last week", "2024-05-12..2024-05-18"),
        ("上周日", "2024-05-12"),
        ("last weekend", "2024-05-18..2024-05-19"),
        ("in Q1", "2024-02..2024-04"),
        ("in Q4", "2023-11..2024-01"),
        ("last year", "2023-02..2024-01"),
        ("in January 2024", "2024-01"),
        ("去年1月", "2023-01"),
        ("in calendar Q1", "2024-01..2024-03"),
        ("this quarter vs last quarter", "2024-05..2024-07; vs previous"),
        ("on Thanksgiving", "2023-10-09"),
    ],
)
def test_words_are_read_in_the_projects_calendar(retailer, words, days):
    assert written(retailer.read(f"takings {words}", TODAY)) == f"takings; {days}"


@pytest.mark.parametrize("key", HOLIDAYS)
def test_the_library_knows_each_holiday(key):
    assert holiday_period(key, 2025, None).last.year == 2025


def test_the_country_comes_from_the_time_zone():
    assert list(map(country_of, ["Asia/Shanghai", "America/Toronto", "UTC"])) == ["CN", "CA", None]
