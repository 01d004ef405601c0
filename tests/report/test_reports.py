"""Reports that the template writes: the answer, the reading, caveats, confidence, and a reader's preferences."""

import sqlite3
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.report.conftest import RESULTS, TODAY, Cafe
from tests.support.parts import assemble
from tieout.report import Display
from tieout.report.messages import say
from tieout.semantic.query import CALCULATIONS, MetricQuery

ANSWERS = YAML(typ="safe").load(Path(__file__).parent / "answers.yaml")
METRIC_QUERIES = [name for name, asked in RESULTS.items() if "metrics" in asked and not isinstance(asked, str)]
LANGUAGES = pytest.mark.parametrize("language", ["en", "zh"])


@LANGUAGES
@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer_fits_the_shape_of_the_question(cafe, name, language):
    assert cafe.write(name, language=language).answer == ANSWERS[name][language]


@LANGUAGES
@pytest.mark.parametrize("name", METRIC_QUERIES)
def test_the_figure_check_agrees_with_the_template(cafe, name, language):
    verdict = cafe.verify(cafe.write(name, language=language).answer, name)
    assert verdict.ok, [(each.text, each.reason) for each in verdict.figures]


@pytest.mark.parametrize("name", RESULTS)
def test_every_figure_points_to_its_text_and_its_cells(cafe, name):
    report = cafe.write(name)
    assert [list(row.values()) for row in report.rows] == cafe.result_of(name).result.rows
    for figure in report.figures:
        assert report.answer[slice(*figure.span)] == figure.text
        if figure.cell:
            assert report.rows[figure.cell.row][figure.cell.column] == figure.value
        else:
            assert figure.formula
            assert figure.cells


def test_the_reading_gives_exact_dates_and_marks_what_was_carried_over(cafe):
    (section,) = cafe.write("fastest", carried=frozenset({"period"})).sections
    assert [(line.part, line.text, line.carried) for line in section.reading] == [
        ("metric", "sales", False),
        ("period", "2026-05-01 to 2026-05-31", True),
        ("comparison", "2026-04-01 to 2026-04-30 (the period before)", False),
        ("grouping", "city", False),
        ("ranking", "top 2 by sales growth", False),
    ]


def test_one_filter_may_be_carried_over_and_a_group_is_named_in_the_readers_language(cafe):
    filters = [
        {"column": "tills.city", "values": ["浙江", "福建"]},
        {"column": "tills.channel", "values": ["delivery"]},
    ]
    annotated = cafe.run({"metrics": ["takings"], "filters": filters, "group_by": ["tills.city"]})
    (section,) = cafe.reporter.write("A question", "en", [annotated], carried=frozenset({"filters.1"})).sections
    lines = [line for line in section.reading if line.part == "filter"]
    assert [line.carried for line in lines] == [False, True]
    assert [row[0] for row in section.printed] == ["Zhejiang", "福建"]


@pytest.mark.parametrize(
    ("name", "caveat"),
    [
        ("may_total", "Rule applied: No pop-up shops."),
        ("year_so_far", "The last month is not complete"),
        ("year_so_far", "There is no data for January 2026, February 2026 and June 2026."),
        ("by_day", "There is no data for May 1 to May 14, 2026 and May 16 to May 31, 2026."),
        ("by_quarter", "cover only a part of Q1 2026 and Q2 2026"),
        ("only_nulls", "Every value is empty."),
        ("truncated", "Only the first 20 rows"),
        ("no_data", "not that the figure is zero"),
        ("nothing", "not that the figure is zero"),
        ("by_size", "shown together as (none)"),
        ("best_sizes", "left out of the ranking"),
        ("tied", "There is a tie between"),
        ("tied_at_limit", "ties with the last one shown"),
        ("reviews", "masked in: phone"),
        ("lookalike", "is not the project's metric"),
    ],
)
def test_a_caveat_appears_where_it_applies_and_not_elsewhere(cafe, name, caveat):
    assert any(caveat in each for each in cafe.write(name).caveats)
    assert not any(caveat in each for each in cafe.write("drinks").caveats)


@pytest.mark.parametrize(
    ("sql", "genuine"),
    [
        ("SELECT ROUND(SUM(t.amount), 2) AS sales FROM tills t WHERE t.void = 0 AND city = '杭州'", True),
        ("SELECT SUM(CASE WHEN void = 0 THEN amount END) AS sales FROM tills", True),
        ("WITH t AS (SELECT * FROM tills WHERE void = 0) SELECT COALESCE(SUM(amount), 0) AS sales FROM t", True),
        ("SELECT s AS sales FROM (SELECT city, SUM(amount) AS s FROM tills WHERE void = 0 GROUP BY city) AS t", True),
        ("SELECT COUNT(*) AS till_count FROM tills", True),
        ("SELECT cups FROM drinks", True),
        ("SELECT * FROM drinks", True),
        ("SELECT SUM(amount) AS sales FROM tills", False),
        ("SELECT SUM(amount) AS sales FROM tills WHERE void = 0 OR city = '杭州'", False),
        ("SELECT SUM(amount) AS sales FROM (SELECT amount FROM tills WHERE void = 0 LIMIT 3) AS t", False),
        ("SELECT SUM(amount) AS sales FROM (SELECT refunded AS amount FROM tills WHERE void = 0) AS t", False),
        ("SELECT SUM(a.amount) AS sales FROM tills a JOIN tills b ON b.id = a.id + 1 WHERE b.void = 0", False),
        ("SELECT COUNT(*) AS till_count FROM drinks", False),
        ("SELECT price AS cups FROM drinks", False),
    ],
)
def test_only_the_metric_or_a_stored_column_may_bear_its_name(cafe, sql, genuine):
    annotated = cafe.run(sql)
    caveats = cafe.reporter.write("A question", "en", [annotated]).caveats
    assert (not annotated.metadata.lookalikes) == genuine
    assert any("not the project's metric" in caveat for caveat in caveats) != genuine


def test_a_key_is_a_label_under_any_name(cafe):
    (section,) = cafe.write("review_keys").sections
    assert section.printed[0] == ["1234567890123456789", "1005"]
    assert not any(column.numeric for column in section.columns)


def test_a_waiver_shows_both_figures(cafe):
    waived = cafe.metrics.run(MetricQuery(**RESULTS["may_total"]), cafe.caller, TODAY, "test", ["no_pop_ups"])
    report = cafe.reporter.write("May's sales", "en", [waived], governed=cafe.result_of("may_total"))
    assert [figure.text for figure in report.figures] == ["¥854,564.20", "¥849,564.20"]
    assert [figure.query_id for figure in report.figures] == [section.query_id for section in report.sections]
    assert any("waived" in caveat for caveat in report.caveats)


@pytest.mark.parametrize(
    ("names", "score", "item", "owner"),
    [
        (["may_total"], 0.95, "takings", None),
        (["months"], 0.9, "tickets", None),
        (["may_total", "rate_change"], 0.5, "return_rate", "Finance"),
        (["drinks"], 0.5, "sql", None),
    ],
)
def test_confidence_is_that_of_the_weakest_definition(cafe, names, score, item, owner):
    confidence = cafe.write(*names).confidence
    assert (confidence.score, confidence.item, confidence.owner) == (score, item, owner)


@pytest.mark.parametrize(
    ("language", "display", "figure", "title", "cell"),
    [
        ("zh", Display(money_scale="wan"), "191.54 万元", "销售额（万元）", "191.54"),
        ("zh", Display(money_scale="yi", decimals=1), "0.0192 亿元", "销售额（亿元）", "0.0192"),
        ("zh", Display(money_scale="plain", decimals=0), "1,915,390 元", "销售额（元）", "1,915,390"),
        ("en", Display(money_scale="thousand", decimals=1), "¥1,915.4K", "Sales (CNY thousands)", "1,915.4"),
    ],
)
def test_display_changes_how_money_is_printed_and_nothing_else(cafe, language, display, figure, title, cell):
    report, plain = cafe.write("channels", language=language, display=display), cafe.write("channels")
    (section,) = report.sections
    assert (section.columns[1].title, section.printed[0][1]) == (title, cell)
    assert next(each for each in report.figures if each.cell).text == figure
    assert report.rows == plain.rows
    assert {Decimal(str(each.value)) for each in report.figures} == {Decimal(str(each.value)) for each in plain.figures}
    assert cafe.verify(report.answer, "channels").ok


def test_display_leaves_counts_alone(cafe):
    report = cafe.write("all_time", language="zh", display=Display(money_scale="wan", decimals=1))
    assert report.sections[0].printed == [["312.3", "16,326", "0.0191"]]


ACCOUNTS = """
CREATE TABLE accounts (id INTEGER PRIMARY KEY, country TEXT, closed INTEGER);
CREATE TABLE plans (id INTEGER PRIMARY KEY, account_id INT REFERENCES accounts, tier TEXT, started DATE, ended DATE);
INSERT INTO accounts VALUES (1, 'DE', 0), (2, 'FR', 1), (3, NULL, 0);
INSERT INTO plans VALUES (1, 1, NULL, '2026-05-01', NULL), (2, 2, 'pro', '2026-05-02', NULL), (3, 3, 'pro', NULL, NULL);
"""
PROJECT = """
database: sqlite:///accounts.db
tables: {plans: {time: started}, accounts: {}}
metrics:
  plan_count: {sql: COUNT(plans.id)}
  ended_count: {sql: COUNT(plans.id), time: plans.ended}
  churn: {formula: ended_count / plan_count}
  account_count: {sql: COUNT(accounts.id)}
rules:
  open_only: {table: accounts, where: closed = 0, cascade: CASCADE}
"""


def report_on_accounts(folder, asked, language, cascade="false"):
    with closing(sqlite3.connect(folder / "accounts.db")) as database:
        database.executescript(ACCOUNTS)
    with assemble(folder, PROJECT.replace("CASCADE", cascade)) as parts:
        accounts = Cafe(parts)
        return accounts.reporter.write("A question", language, [accounts.run(asked)])


@pytest.mark.parametrize(
    ("metric", "language", "text"),
    [
        ("plan_count", "en", "2026-05-01 to 2026-05-31 (by started)"),
        ("churn", "en", "2026-05-01 to 2026-05-31 (by ended and started)"),
        ("ended_count", "zh", "（按 ended）"),
    ],
)
def test_the_period_names_its_column_where_the_table_has_several_dates(tmp_path, metric, language, text):
    asked = {"metrics": [metric], "period": RESULTS["may_total"]["period"]}
    (section,) = report_on_accounts(tmp_path, asked, language).sections
    assert next(line.text for line in section.reading if line.part == "period").endswith(text)


@pytest.mark.parametrize(
    ("asked", "language", "cascade", "warned"),
    [
        ({"metrics": ["plan_count"], "group_by": ["accounts.country"]}, "en", "false", True),
        ({"metrics": ["plan_count"], "group_by": ["accounts.country"]}, "zh", "false", True),
        (
            "SELECT country, COUNT(*) n FROM plans LEFT JOIN accounts a ON a.id = account_id GROUP BY 1",
            "en",
            "false",
            True,
        ),
        ({"metrics": ["plan_count"], "group_by": ["accounts.country"]}, "en", "true", False),
        ("SELECT country, COUNT(*) n FROM plans JOIN accounts a ON a.id = account_id GROUP BY 1", "en", "false", False),
        ({"metrics": ["plan_count"], "group_by": ["plans.tier"]}, "en", "false", False),
        ({"metrics": ["account_count"], "group_by": ["accounts.country"]}, "en", "false", False),
    ],
)
def test_rows_that_lose_their_group_to_a_rule_are_pointed_out(tmp_path, asked, language, cascade, warned):
    caveats = report_on_accounts(tmp_path, asked, language, cascade).caveats
    assert any("open_only" in each and "cascade: true" in each for each in caveats) == warned


def test_a_lookalike_is_told_how_to_get_the_metric(cafe):
    annotated = cafe.run("SELECT 77 AS sales")
    (figure,) = cafe.reporter.verify("Sales were 77.", [annotated]).figures
    assert "MEASURE(takings)" in figure.reason


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("calculation", CALCULATIONS, ids=lambda each: each.option)
def test_each_calculation_has_its_words(calculation, language):
    """A missing one would fail only when a report first uses it."""
    for figure in set(calculation.figures) - {"whole"}:
        assert "GMV" in say(f"aspect.{figure}", language, metric="GMV")
    assert "grain" in calculation.needs or all(say(f"figure.{figure}", language) for figure in calculation.figures)
    assert not calculation.is_flag or say(f"reading.{calculation.option}", language)
