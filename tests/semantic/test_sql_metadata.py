"""What is recorded about free SQL: its period, filters, order and limits, and the values that are typed into it."""

from datetime import date

import pytest

from tests.report import conftest
from tieout.language.periods import Period

cafe = conftest.cafe
MARCH = Period(start=date(2026, 3, 1), end=date(2026, 3, 31))


@pytest.mark.parametrize(
    ("where", "period"),
    [
        ("day >= '2026-03-01' AND day < '2026-04-01 00:00:00'", MARCH),
        ("day BETWEEN DATE('2026-03-01') AND '2026-03-31' AND day IS NOT NULL", MARCH),
        ("STRFTIME('%Y-%m', day) = '2026-03' AND amount > 2000", MARCH),
        ("day LIKE '2026-03-%'", MARCH),
        ("CAST(STRFTIME('%Y', day) AS INTEGER) > 2025", Period(start=date(2026, 1, 1))),
        ("day >= '2026-03-01' AND day < DATE('2026-03-01', '+1 month')", None),
        ("STRFTIME('%Y', day) = '2026' AND STRFTIME('%m', day) = '03'", None),
        ("DATE(day, 'start of month') = '2026-03-01'", None),
        ("day >= '2026-03-01' OR amount > 0", None),
        ("amount = 2026", None),
    ],
)
def test_the_period_is_known_only_where_the_literals_settle_it(cafe, where, period):
    outline = cafe.run(f"SELECT SUM(amount) AS total FROM tills WHERE {where}").metadata.outline
    assert outline.selection.period == period


def test_filters_order_and_limits_are_read_through_a_subquery(cafe):
    metadata = cafe.run(
        "WITH t AS (SELECT city, amount, day FROM tills WHERE channel IN ('delivery') AND orders > 30) "
        "SELECT city, ROUND(AVG(amount), 1) AS mean, SUM(CASE WHEN day LIKE '2026-03%' THEN amount END) AS early "
        "FROM t GROUP BY 1 ORDER BY mean DESC LIMIT 3"
    ).metadata
    city, mean, early = metadata.columns
    assert metadata.outline.selection.values == (("tills.channel", ("delivery",)),)
    assert (metadata.outline.order, metadata.outline.limits) == ((1, True), (3,))
    assert 30 in metadata.outline.compared_numbers
    assert (city.column, city.derivation.is_group_key) == ("tills.city", True)
    assert (mean.additive, mean.derivation.aggregate, mean.derivation.sources) == (False, "avg", ("tills.amount",))
    assert (early.additive, early.derivation.selection.period) == (True, MARCH)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 123456 AS total",
        "SELECT 123456 AS total FROM tills LIMIT 1",
        "SELECT MAX(123456) AS total FROM tills",
        "SELECT CAST('123456' AS INTEGER) AS total",
        "SELECT 123000 + 456 AS total",
        "WITH t AS (SELECT 123456 AS n) SELECT SUM(n) AS total FROM t",
        "WITH t(n) AS (VALUES (123456)) SELECT * FROM (SELECT n AS total FROM t)",
        "SELECT (SELECT 123456) AS total FROM tills LIMIT 1",
        "SELECT SUM(amount) * 0 + 123000 + 456 AS total FROM tills",
        "SELECT SUM(amount) * 0 + ABS(-123456) AS total FROM tills",
        "SELECT SUM(orders) - SUM(orders) + 123456 AS total FROM tills",
        "SELECT COUNT(*) * 123456 / COUNT(*) AS total FROM tills",
        "SELECT CASE WHEN COUNT(*) > 0 THEN 123456 END AS total FROM tills",
        "SELECT COALESCE(SUM(amount), 123456) AS total FROM tills WHERE amount < 0",
        "SELECT MAX(COUNT(*), 123456) AS total FROM tills",
        "SELECT SUM(123456) AS total FROM (SELECT id FROM tills LIMIT 1)",
        "SELECT amount AS total FROM tills WHERE amount < 0 UNION ALL SELECT 123456",
        "SELECT MEASURE(tickets) * 0 + 123456 AS total FROM tills",
    ],
)
def test_a_value_typed_into_the_query_is_not_a_traced_figure(cafe, sql):
    results = [cafe.run(sql)]
    report = cafe.reporter.write("What is the total?", "en", results)
    assert report.rows == [{"total": 123456}]
    assert not report.figures
    assert "typed into the query" in report.answer
    assert any("typed into the query" in caveat for caveat in report.caveats)


@pytest.mark.parametrize(
    "value",
    [
        "COUNT(1)",
        "SUM(1)",
        "MEASURE('tickets')",
        "SUM(CASE WHEN city = '厦门' AND orders = 87 THEN 1 ELSE 0 END)",
        "COALESCE(SUM(CASE WHEN amount < 0 THEN amount END), 0)",
        "ROUND(100.0 * SUM(orders) / SUM(orders), 2)",
        "JULIANDAY('2026-06-15') - JULIANDAY(MAX(day))",
    ],
)
def test_a_value_that_only_uses_constants_is_traced(cafe, value):
    report = cafe.reporter.write("What is the total?", "en", [cafe.run(f"SELECT {value} AS total FROM tills")])
    assert len(report.figures) == 1
