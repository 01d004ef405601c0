"""Values keep their meaning, and results keep within their limits."""

import json
import tracemalloc
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from tests.engines.helpers import LIMITS, MYSQLS, add_numbers, on, quote
from tests.support.engines import ENGINES
from tieout.engines.values import iso_moment
from tieout.errors import Refusal
from tieout.project.specs import Limits

CASES = YAML(typ="safe").load(Path(__file__).with_name("values.yaml"))
ENDLESS = "numbers a, numbers b, numbers c, numbers d, numbers e"


def test_values_keep_their_meaning(database, connect):
    engine = connect(timezone="Asia/Shanghai")
    for case in CASES:
        if database.engine in case.get("on", ENGINES):
            result = engine.fetch(f"SELECT {case['sql']}", LIMITS)
            assert (json.dumps(result.rows), result.kinds) == (json.dumps([[case["value"]]]), (case["kind"],)), case


@given(st.datetimes(min_value=datetime(1000, 1, 1)))
def test_a_printed_time_becomes_iso(moment):
    printed = str(moment).rstrip("0") if moment.microsecond else str(moment)
    assert iso_moment(printed) == moment.isoformat()


@on(*MYSQLS)
def test_zero_dates_and_bits(database, connect):
    database.run("SET sql_mode = ''")
    database.run("CREATE TABLE t (d DATE, at TIMESTAMP NULL, flag BIT(1), wide BIT(8))")
    database.run("INSERT INTO t VALUES (0, 0, 1, 49)")
    engine = connect()
    assert engine.fetch("SELECT * FROM t", LIMITS).rows == [["0000-00-00", "0000-00-00T00:00:00", 1, 49]]
    assert engine.fetch("SELECT MAX(flag) FROM t", LIMITS).rows == [[1]]


def test_column_names_are_kept_even_with_no_rows(database, connect):
    add_numbers(database, 3)
    names = ("n", "n", "销售额", "Mixed Case", "50%", "capped")
    outputs = ", ".join(f"m AS {quote(database, name)}" for name in names)
    engine = connect()
    assert engine.fetch(f"SELECT {outputs} FROM numbers", LIMITS).columns == names
    nothing = engine.fetch(f"SELECT {outputs} FROM numbers WHERE n < 0", LIMITS)
    assert (nothing.columns, nothing.rows, nothing.truncated) == (names, [], False)


@pytest.mark.parametrize(("cap", "truncated"), [(9, True), (10, False), (11, False)])
def test_the_cap_bounds_what_is_fetched_and_keeps_the_order(database, connect, cap, truncated):
    add_numbers(database, 10)
    result = connect().fetch("SELECT n, 'x' FROM numbers ORDER BY m DESC, n", Limits(max_rows=cap))
    expected = sorted(range(10), key=lambda n: (-(n % 7), n))
    assert ([n for n, _ in result.rows], result.truncated) == (expected[:cap], truncated)


def test_the_cap_does_not_bound_what_is_aggregated(database, connect):
    add_numbers(database, 100)
    assert connect().fetch("SELECT COUNT(*) FROM (SELECT n FROM numbers) t", Limits(max_rows=1)).rows == [[100]]


@pytest.mark.parametrize("limit", ["", "LIMIT 100000000000"])
def test_an_endless_result_is_not_read_to_its_end(database, connect, limit):
    add_numbers(database, 100)
    engine = connect()
    result = engine.fetch(f"SELECT a.n, 'x' FROM {ENDLESS} {limit}", Limits(max_rows=5))
    assert (len(result.rows), result.truncated) == (5, True)
    assert engine.fetch("SELECT 1", LIMITS).rows == [[1]]


def text_of(database, length):
    if database.engine == "clickhouse":  # which repeats a text a million times at most
        return f"repeat(repeat('x', 100), {length // 100})"
    if database.engine == "trino":  # where no one call makes more than a megabyte
        return f"transform(sequence(1, 100), x -> RPAD('', {length // 100} + n - n, 'x'))"
    return f"hex(zeroblob({length // 2}))" if database.engine == "sqlite" else f"REPEAT('x', {length})"


@pytest.mark.parametrize(("length", "rows"), [(12_000_000, 1), (50_000, 1000)], ids=["one value", "many rows"])
def test_a_large_result_is_refused_before_it_is_held(database, connect, length, rows):
    add_numbers(database, rows)
    engine = connect()
    engine.fetch("SELECT 'warm'", LIMITS)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal) as refused:
            engine.fetch(f"SELECT {text_of(database, length)} FROM numbers", Limits(max_result_bytes=200_000))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert refused.value.code == "result_too_large"
    assert peak < 3_000_000
    assert engine.fetch("SELECT 1", LIMITS).rows == [[1]]


@on("duckdb", "postgres")
def test_a_deeply_nested_value_is_refused(database, connect):
    nested = "[" * 70 + "1" + "]" * 70
    sql = f"SELECT CAST('{nested}' AS JSONB)" if database.engine == "postgres" else f"SELECT {nested}"
    with pytest.raises(Refusal, match="nested"):
        connect().fetch(sql, LIMITS)


@on(*MYSQLS)
def test_the_server_never_shortens_a_result_in_silence(database, connect):
    add_numbers(database)
    engine = connect()
    whole = len(",".join(map(str, range(1000))))
    assert engine.fetch("SELECT LENGTH(GROUP_CONCAT(n)) FROM numbers", LIMITS).rows == [[whole]]
    for sql in ("SELECT LENGTH(GROUP_CONCAT(n)) FROM numbers", "SELECT REPEAT('x', 200000000)"):
        with pytest.raises(Refusal, match="larger than"):
            engine.fetch(sql, Limits(max_result_bytes=100))


@on(*MYSQLS)
def test_a_recursive_query_is_not_cut_at_a_depth(connect):
    days = "WITH RECURSIVE d(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM d WHERE n < 3000) SELECT COUNT(*) FROM d"
    assert connect().fetch(days, LIMITS).rows == [[3000]]


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_half_a_surrogate_pair_in_json_is_shown_as_its_escape(database, connect):
    sql = r"""SELECT '["a\ud800", "\ud83d\uDE00", "\\ud800"]'::json"""
    assert connect().fetch(sql, LIMITS).rows == [[[r"a\ud800", "😀", r"\ud800"]]]


@on("postgres")
def test_a_value_is_the_same_beside_an_array_and_within_it(connect):
    engine, values = connect(), "CAST(1e-8 AS numeric), CAST(NULL AS numeric), TIMESTAMP '2026-02-03 04:05:06'"
    expected = ["0.00000001", None, "2026-02-03T04:05:06"]
    assert engine.fetch(f"SELECT {values}", LIMITS).rows == [expected]
    arrays = "ARRAY[CAST('NaN' AS numeric), 1e-8], ARRAY[TIMESTAMP '2026-02-03 04:05:06']"
    assert engine.fetch(f"SELECT {values}, {arrays}", LIMITS).rows == [[*expected, [None, expected[0]], expected[2:]]]
