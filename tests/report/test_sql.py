"""SQL that is laid out for reading is still the SQL that ran."""

import pytest
import sqlglot
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.report import format_sql


def tokens(sql):
    return [token.text for token in sqlglot.tokenize(sql, "sqlite")]


@pytest.mark.parametrize("name", ["cities", "percents", "fastest", "best_each_month", "year_so_far", "with_total"])
def test_only_white_space_changes(cafe, name):
    sql = cafe.result_of(name).result.sql
    assert tokens(format_sql(sql)) == tokens(sql)
    assert format_sql(sql).count("\n") > 2


def test_clauses_get_lines_and_text_is_left_alone():
    said = "'it''s  FROM (a, b'"
    formatted = format_sql(f"SELECT a, {said} FROM t LEFT JOIN u USING (id) WHERE void = 0 AND day > 3 LIMIT 3")
    assert formatted.splitlines() == [
        f"SELECT a, {said}",
        "FROM t",
        "LEFT JOIN u USING (id)",
        "WHERE void = 0",
        "  AND day > 3",
        "LIMIT 3",
    ]


@pytest.mark.parametrize("sql", ["(" * 5000 + ")" * 5000, r"SELECT 'C:\', 'a  FROM  b' FROM t"], ids=len)
def test_sql_that_cannot_be_laid_out_is_left_as_it_is(sql):
    assert format_sql(sql) == sql


@settings(max_examples=150, derandomize=True)
@given(st.lists(st.sampled_from(["SELECT", "FROM", "AND", " ", " ", "\n", ",", "(", ")", "a", "'", "\\", "'x  y'"])))
def test_any_text_keeps_its_characters_and_its_quoted_spaces(parts):
    sql = "".join(parts)
    formatted = format_sql(sql)
    assert "".join(formatted.split()) == "".join(sql.split())
    assert formatted.split("'")[1:-1:2] == sql.split("'")[1:-1:2]
