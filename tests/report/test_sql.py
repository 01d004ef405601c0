"""SQL that is laid out for reading is still the SQL that ran."""

import pytest
import sqlglot

from tieout.report import lay_out


def tokens(sql):
    return [token.text for token in sqlglot.tokenize(sql, "sqlite")]


@pytest.mark.parametrize("name", ["cities", "percents", "fastest", "best_each_month", "year_so_far", "with_total"])
def test_only_white_space_changes(cafe, name):
    sql = cafe.finding(name).result.sql
    assert tokens(lay_out(sql)) == tokens(sql)
    assert max(map(len, lay_out(sql).splitlines())) < 120


def test_clauses_get_lines_and_text_is_left_alone():
    said = "'it''s  FROM (a, b'"
    assert lay_out(
        f"SELECT a IS DISTINCT FROM b, {said} FROM t LEFT JOIN (SELECT id, city, channel, amount, refunded FROM tills "
        "WHERE day BETWEEN '2026-01-01' AND '2026-01-31' AND void = 0 AND channel = 'delivery') AS u USING (id) LIMIT 3"
    ).splitlines() == [
        f"SELECT a IS DISTINCT FROM b, {said}",
        "FROM t",
        "LEFT JOIN (",
        "  SELECT id, city, channel, amount, refunded",
        "  FROM tills",
        "  WHERE day BETWEEN '2026-01-01' AND '2026-01-31'",
        "    AND void = 0",
        "    AND channel = 'delivery'",
        ") AS u USING (id)",
        "LIMIT 3",
    ]


@pytest.mark.parametrize(
    "sql", ["SELECT (1", "SELECT 1)", "(" * 5000 + ")" * 5000, "SELECT a -- b\n, c FROM t"], ids=len
)
def test_sql_that_cannot_be_laid_out_is_left_as_it_is(sql):
    assert lay_out(sql) == sql
