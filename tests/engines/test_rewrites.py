"""What MySQL 5.7 lacks is written another way. On SQLite, which takes both ways, they give the same rows."""

import sqlite3
from collections import Counter
from contextlib import closing

import pytest
import sqlglot
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlglot import exp

from tests.engines.helpers import LIMITS, add_numbers, on
from tieout.engines.syntax.derived_tables import without_ctes
from tieout.engines.syntax.mysql57 import SYNTAX
from tieout.engines.syntax.window_subqueries import without_windows
from tieout.errors import Refusal

CELLS = st.none() | st.integers(0, 3)
ORDERS = st.lists(
    st.sampled_from(["a", "b DESC", "SUM(v) NULLS LAST", "SUM(v) DESC NULLS FIRST"]), min_size=1, max_size=3
)
WINDOWS = (
    "RANK() OVER ({partition} ORDER BY {order})",
    "COUNT(*) OVER ({partition} ORDER BY {order})",
    "SUM(v) * 1.0 / SUM(SUM(v)) OVER ({partition})",
    "MAX(CASE WHEN b IS NULL THEN SUM(v) END) OVER ({partition} ORDER BY {order})",
    "SUM(SUM(v)) OVER ({partition} ORDER BY {order}, a, b ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)",
)


def rows_of(tree, rows=((1, 2, 3), (2, 2, 5))):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE t (a, b, v)")
        connection.executemany("INSERT INTO t VALUES (?, ?, ?)", rows)
        return connection.execute(tree.sql("sqlite")).fetchall()


@settings(max_examples=60)
@given(
    st.lists(st.tuples(CELLS, CELLS, CELLS)), st.sampled_from(WINDOWS), st.sampled_from(["", "PARTITION BY a"]), ORDERS
)
def test_a_window_equals_its_subquery(rows, window, partition, order):
    value = window.format(partition=partition, order=", ".join(order))
    tree = sqlglot.parse_one(f"SELECT a, {value} AS w FROM t GROUP BY a, b ORDER BY w DESC, t.b, a LIMIT 9", "sqlite")
    expected = rows_of(tree, rows)
    without_windows(tree, SYNTAX.is_aggregate)
    rewritten = without_ctes(tree)
    assert not rewritten.find(exp.Window, exp.With)
    assert rows_of(rewritten, rows) == expected


@pytest.mark.parametrize(
    "sql",
    [
        "WITH x AS (SELECT a FROM t), y AS (SELECT a + 1 AS a FROM X) SELECT * FROM x, y AS z, y",
        "WITH t AS (SELECT 9 AS a) SELECT t.a, own.a FROM t, main.t AS own",
        "WITH x AS (SELECT a FROM main.t) SELECT * FROM x, (WITH x AS (SELECT 7 AS a) SELECT a FROM x) AS inner_x",
        "WITH x AS (SELECT a FROM t) SELECT * FROM (WITH t AS (SELECT 7 AS a) SELECT x.a, t.a AS b FROM x, t) AS both",
        "WITH x AS (SELECT a FROM t) SELECT a FROM x UNION ALL SELECT a FROM t WHERE a IN (SELECT a FROM x)",
    ],
)
def test_a_cte_equals_its_derived_table(sql):
    tree = sqlglot.parse_one(sql, "sqlite")
    assert not without_ctes(tree).find(exp.With)
    assert Counter(rows_of(without_ctes(tree))) == Counter(rows_of(tree))


@on("mysql57")
def test_a_random_value_in_a_cte_is_drawn_once(database):
    add_numbers(database, 5)
    sql = "WITH x AS (SELECT RAND() AS r FROM numbers) SELECT SUM(r = r) FROM x"
    assert list(database.run(SYNTAX.render(SYNTAX.parse(sql)))) == [(5,)]


DOUBLING = "".join(f", c{n + 1} AS (SELECT 1 FROM c{n} a, c{n} b)" for n in range(30))


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        ("SELECT ROW_NUMBER() OVER () FROM t", "window function"),
        ("SELECT a FROM t EXCEPT SELECT b FROM t", "no EXCEPT"),
        ("WITH RECURSIVE x AS (SELECT 1 AS n UNION SELECT n FROM x) SELECT * FROM x", "no recursive"),
        ("WITH x AS (SELECT RAND() AS r) SELECT * FROM x a, x b", "read only once"),
        (f"WITH c0 AS (SELECT 1){DOUBLING} SELECT * FROM c30", "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_the_rest_is_refused(sql, reason):
    with pytest.raises(Refusal, match=reason):
        SYNTAX.render(SYNTAX.parse(sql))


@on("oceanbase")
def test_intersect_comes_before_union_though_the_server_reads_them_in_turn(database, connect):
    engine, sql = connect(), "SELECT 1 UNION SELECT 2 INTERSECT SELECT 3"
    assert not database.run(sql)
    assert engine.fetch(engine.syntax.render(engine.syntax.parse(sql)), LIMITS).rows == [[1]]
