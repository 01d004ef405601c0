"""ClickHouse's own traps. Each test first shows the wrong result that the server gives with its defaults."""

import sqlite3
import sys
from contextlib import ExitStack
from datetime import date

import pytest

from tests.engines.helpers import LIMITS, on
from tests.gate.rentals import build, comparable
from tests.support.parts import assemble
from tests.support.shop import run_tieout
from tieout.engines import open_engine
from tieout.engines.clickhouse.settings import REQUIRED
from tieout.errors import Refusal, SetupError, Unavailable
from tieout.gate import Request
from tieout.project import Project, load_project
from tieout.semantic import SemanticLayer
from tieout.semantic.query import MetricQuery

pytestmark = on("clickhouse")

OWN_SQL = """
    SELECT kind, count(), sumIf(fare, id > 9), countIf(id > 3), uniqExact(rider_id), argMax(id, id),
        quantileExact(0.9)(fare) FROM trips GROUP BY kind;
    SELECT toStartOfMonth(started_at), toYYYYMM(started_at), dateDiff('day', started_at, toDate('2026-01-01')),
        formatDateTime(started_at, '%Y-%m'), addDays(started_at, id * 2), started_at - INTERVAL 3 DAY FROM trips;
    SELECT arrayMap(x -> x + id, [1, 2]), [id, 5][1], map('a', id)['a'], tuple(id, kind).1, multiIf(id > 2, 1, 0),
        id > 2 ? 'a' : 'b', JSONExtractInt('{"a":1}', 'a'), id::String FROM trips;
    SELECT id, part FROM trips ARRAY JOIN splitByChar(' ', assumeNotNull(kind)) AS part;
    SELECT number, count(t.id) FROM numbers(20) n LEFT JOIN trips t ON t.id = toInt32(n.number) GROUP BY number;
    SELECT t.id FROM trips t LEFT SEMI JOIN legs l ON l.trip_id = t.id;
    SELECT id FROM trips WHERE rider_id GLOBAL IN (SELECT id FROM riders);
    SELECT id FROM trips QUALIFY row_number() OVER (PARTITION BY kind ORDER BY id) = 1;
    SELECT * EXCEPT (kind) FROM trips;
"""


def url_of(database, user="default"):
    return database.url.partition("?")[0].replace("default@", f"{user}@")


def add(database, name, definition, *parts):
    """Each of the parts is inserted apart, and they are left unmerged."""
    database.run(f"CREATE TABLE {name} {definition}")
    database.run(f"SYSTEM STOP MERGES {name}")
    for part in parts:
        database.run(
            f"INSERT INTO {name} {part} SETTINGS optimize_on_insert = 0"
            if "SELECT" in part
            else f"INSERT INTO {name} VALUES {part}"
        )


@pytest.fixture
def opened(database, tmp_path):
    with ExitStack() as stack:
        yield lambda project="": stack.enter_context(assemble(tmp_path, f"database: {url_of(database)}\n{project}"))


def rows(parts, sql):
    return parts.gate.run(Request(sql, parts.project.caller("kim"), "test")).rows


def measured(parts, **query):
    metrics, caller = SemanticLayer(parts.catalog, parts.engine, parts.gate), parts.project.caller("kim")
    return metrics.run(MetricQuery(metrics=["sold"], **query), caller, date(2026, 3, 1), "test").result.rows


def test_sql_gives_the_standards_result(database, opened):
    add(
        database,
        "a",
        "(id Int32, n Int32, price Decimal(9, 2), word String) ENGINE = MergeTree ORDER BY id",
        "(1, 10, 1, '销售'), (2, 20, 2, '')",
    )
    add(database, "b", "(id Int32, m Int32) ENGINE = MergeTree ORDER BY id", "(1, 5)")
    add(database, "many", "(n UInt32) ENGINE = MergeTree ORDER BY n", "SELECT number * 7 FROM numbers(200001)")
    parts = opened()
    for sql, right in {
        "SELECT b.m FROM a LEFT JOIN b ON b.id = a.id WHERE a.id = 2": None,
        "SELECT id FROM b GROUP BY ROLLUP(id) ORDER BY grouping(id) DESC LIMIT 1": None,
        "SELECT min(n) FROM a WHERE id > 9": None,
        "SELECT lag(n) OVER (ORDER BY id) FROM a WHERE id = 1": None,
        "SELECT n / 0 FROM a WHERE id = 1": None,
        "SELECT n + 10 AS n FROM a WHERE n = 20": 30,
        "SELECT price / 8 FROM a WHERE id = 1": 0.125,
        "SELECT left(word, 1) FROM a WHERE id = 1": "销",
        "SELECT instr(word, '售') + locate('售', word) FROM a WHERE id = 1": 4,
        "SELECT toUInt8(n * 30) FROM a WHERE id = 1": 300,
        "SELECT CAST(n * 1000000000 AS INT) FROM a WHERE id = 1": 10**10,
        "SELECT (SELECT count() FROM b WHERE b.id = a.id) + 1 FROM a WHERE id = 2": 1,
        "SELECT toUInt32(-n) FROM a WHERE id = 1": -10,
        "SELECT CAST(-n AS UInt32) FROM a WHERE id = 1": -10,
        "SELECT toInt8OrNull(toString(n * 30)) FROM a WHERE id = 1": 300,
        "SELECT uniq(n) FROM many": 200001,
        "SELECT median(n) FROM many": 700000,
        "SELECT quantile(0.9)(n) FROM many": 1260000,
    }.items():
        assert rows(parts, sql) == [[right]], sql
        assert database.as_written(sql) != [["\\N" if right is None else str(right)]], sql


def test_in_treats_null_as_the_standard_does(database, opened):
    add(database, "t", "(id Int32, n Nullable(Int32)) ENGINE = MergeTree ORDER BY id", "(1, 1), (2, 2), (3, NULL)")
    parts, reference = opened(), sqlite3.connect(":memory:")
    reference.executescript("CREATE TABLE t (id, n); INSERT INTO t VALUES (1, 1), (2, 2), (3, NULL)")
    subqueries = (f"SELECT n FROM t WHERE id IN ({ids})" for ids in ("1", "1, 3", "3", "9"))
    for values in ("1", "1, NULL", "NULL", "n", "-1, n, 2", "1, nullIf(2, 2)", *subqueries):
        for sql in (
            f"SELECT n IN ({values}), id NOT IN ({values}) FROM t ORDER BY id",
            f"SELECT id FROM t WHERE n NOT IN ({values}) ORDER BY id",
            f"SELECT id FROM t WHERE NOT (id = 9 OR n IN ({values})) ORDER BY id",
        ):
            assert rows(parts, sql) == list(map(list, reference.execute(sql))), sql
    reference.close()
    pairs = "SELECT id FROM t WHERE (id, id) NOT IN (SELECT id, n FROM t WHERE id {})"
    assert rows(parts, pairs.format("< 3")) == [[3]]
    with pytest.raises(Refusal, match="has met a NULL"):
        rows(parts, pairs.format("= 3"))


def test_an_aggregate_of_the_outer_querys_column_is_refused(database, opened):
    add(database, "t", "(n Int32) ENGINE = MergeTree ORDER BY n", "(1), (2)")
    add(database, "u", "(m Int32) ENGINE = MergeTree ORDER BY m", "(5), (6), (7)")
    parts = opened()
    for total in ("SELECT max(t.n)", "SELECT sum(n) FROM u"):
        with pytest.raises(Refusal, match="outer query's column"):
            rows(parts, f"SELECT ({total}) FROM t")
    assert rows(parts, "SELECT max((SELECT max(m) FROM u)) FROM t") == [[7]]


def test_its_own_sql_means_what_was_written(database, tmp_path):
    build(database)
    with assemble(tmp_path, f"database: {database.url}") as parts:
        for sql in OWN_SQL.split(";")[:-1]:
            assert comparable(rows(parts, sql)) == comparable(database.run(sql)), sql


def test_dates_of_either_width_are_subtracted(database, opened):
    add(database, "t", "(day Date) ENGINE = MergeTree ORDER BY day", "('2026-01-31')")
    sql = "SELECT day - toDate('2026-01-01'), (today() - toDate(day)) - (today() - day) FROM t"
    assert rows(opened(), sql) == [[30, 0]]


def test_an_alias_does_not_hide_a_table(database, opened):
    add(database, "a", "(id Int32) ENGINE = MergeTree ORDER BY id", "(1)")
    add(database, "b", "(id Int32) ENGINE = MergeTree ORDER BY id", "(1), (2)")
    sql = "SELECT count() FROM a AS x CROSS JOIN b AS a"
    assert (database.as_written(sql), rows(opened(), sql)) == ([["4"]], [[2]])


def test_an_alias_cannot_stand_in_for_a_rules_column(database, opened):
    add(database, "t", "(id Int32, is_test UInt8) ENGINE = MergeTree ORDER BY id", "(1, 0), (2, 1)")
    assert len(database.as_written("SELECT id, 0 AS is_test FROM t WHERE is_test = 0")) == 2
    parts = opened("rules: {real: {table: t, where: is_test = 0}}")
    assert rows(parts, "SELECT id, 0 AS is_test FROM t") == [[1, 0]]


@pytest.mark.parametrize(
    ("kind", "later"),
    [
        ("ReplacingMergeTree(version)", "(1, 7, 2, 1)"),
        ("CollapsingMergeTree(sign)", "(1, 5, 1, -1), (1, 7, 2, 1)"),
        ("VersionedCollapsingMergeTree(sign, version)", "(1, 5, 1, -1), (1, 7, 2, 1)"),
        ("SummingMergeTree(n)", "(1, 2, 1, 1)"),
    ],
)
def test_rows_are_read_as_they_will_be_once_merged(database, opened, kind, later):
    add(
        database,
        "t",
        f"(id Int32, n Int32, version UInt8, sign Int8) ENGINE = {kind} ORDER BY id",
        "(1, 5, 1, 1)",
        later,
    )
    database.run("CREATE VIEW v AS SELECT * FROM t")
    database.run(f"CREATE TABLE spread AS t ENGINE = Distributed(one, {database.name}, t)")
    database.run(f"CREATE TABLE merged AS t ENGINE = Merge({database.name}, '^t$')")
    database.run("CREATE VIEW over_spread AS SELECT * FROM spread")
    parts = opened()
    for name in ("t", "t FINAL", "v", "spread", "merged", "over_spread"):
        assert "FINAL" in name or len(database.as_written(f"SELECT n FROM {name}")) > 1
        assert rows(parts, f"SELECT count(), sum(n) FROM {name}") == [[1, 7]], name
        assert rows(parts, f"SELECT n FROM {name} WHERE n = 5") == [], name
    assert rows(parts, "SELECT a.n, b.n FROM t a JOIN t b ON a.id = b.id") == [[7, 7]]


def test_a_rule_judges_a_rows_latest_version(database, opened):
    add(database, "t", "(id Int32, gone UInt8) ENGINE = ReplacingMergeTree ORDER BY id", "(1, 0), (2, 0)", "(1, 1)")
    assert len(database.as_written("SELECT id FROM t WHERE gone = 0")) == 2
    assert rows(opened("rules: {kept: {table: t, where: gone = 0}}"), "SELECT id FROM t") == [[2]]


def test_sums_of_different_partitions_stay_apart(database, opened):
    columns = "(shop Int32, month String, n Int32) ENGINE = SummingMergeTree PARTITION BY month ORDER BY shop"
    add(database, "t", columns, "(1, 'May', 1), (1, 'June', 2)", "(1, 'May', 4)")
    assert len(database.as_written("SELECT * FROM t FINAL")) == 1
    names, parts = ways_to_read(database), opened()
    for name in names:
        assert rows(parts, f"SELECT month, n FROM {name} ORDER BY n") == [["June", 2], ["May", 5]], name


def ways_to_read(database):
    database.run(f"CREATE TABLE spread AS t ENGINE = Distributed(one, {database.name}, t)")
    database.run(f"CREATE TABLE merged AS t ENGINE = Merge({database.name}, '^t$')")
    database.run("CREATE VIEW v AS SELECT * FROM spread")
    return "t", "spread", "merged", "v"


def test_a_key_in_two_partitions_is_refused_until_the_project_says_what_a_row_is(database, opened):
    columns = "(id Int32, day Date, n Int32) ENGINE = ReplacingMergeTree(day) PARTITION BY toYYYYMM(day) ORDER BY id"
    add(database, "t", columns, "(1, '2026-01-31', 4), (2, '2026-02-28', 10)", "(1, '2026-01-31', 5)")
    names = ways_to_read(database)

    def totals(key, where=""):
        parts = opened(f"tables: {{t: {{{key}}}, spread: {{}}, merged: {{}}, v: {{}}}}")
        return {rows(parts, f"SELECT sum(n) FROM {name} {where}")[0][0] for name in names}

    assert totals("") == {15}
    database.run("INSERT INTO t VALUES (1, '2026-02-28', 7)")
    parts = opened("tables: {t: {primary_key: id}, spread: {}, merged: {}, v: {}}")  # as init drafts it
    for name in names:
        with pytest.raises(Refusal, match="more than one partition") as refused:
            rows(parts, f"SELECT sum(n) FROM {name}")
        assert "`primary_key: [id, day]`" in refused.value.hint
    assert totals("primary_key: [id, day]") == {22}
    assert totals("merge_partitions: true") == {17}
    assert totals("merge_partitions: true", "WHERE day < '2026-02-01'") == {None}


def test_a_table_that_is_too_large_to_test_says_what_to_state(database, connect):
    columns = "(id UInt32, part UInt8) ENGINE = ReplacingMergeTree PARTITION BY part ORDER BY id"
    add(database, "t", columns, "SELECT number, number % 2 FROM numbers(100)")
    with pytest.raises(Refusal, match=r"too large to test.*merge_partitions"):
        connect(url_of(database, "hasty")).fetch("SELECT id FROM t WHERE 0", LIMITS)


def test_versions_on_two_shards_are_refused(database, opened):
    add(database, "t", "(id Int32, n Int32) ENGINE = ReplacingMergeTree ORDER BY id", "(1, 5)")
    database.run(f"CREATE TABLE spread AS t ENGINE = Distributed(two, {database.name}, t, rand())")
    assert database.as_written("SELECT sum(n) FROM spread FINAL") == [["10"]]
    parts = opened()
    with pytest.raises(Refusal, match="more than one shard"):
        rows(parts, "SELECT sum(n) FROM spread")
    spread = [table for table in parts.engine.read_schema().tables if table.name == "spread"]
    assert f'GRANT SHOW TABLES ON "{database.name}"."t" TO tieout_reader;' in parts.engine.audit(spread).grants


def test_text_that_is_no_number_does_not_drop_out_of_a_sum(database, opened):
    add(database, "t", "(n Nullable(String)) ENGINE = MergeTree ORDER BY ()", "('1,200'), ('3'), (NULL)")
    parts = opened()
    for number in ("CAST(n AS Int64)", "toFloat64(trim(n))", "CAST(n AS Decimal(9, 0))"):
        assert database.as_written(f"SELECT sum({number}) FROM t SETTINGS cast_keep_nullable = 1") == [["3"]]
        with pytest.raises(Refusal, match="cannot be cast to a number"):
            rows(parts, f"SELECT sum({number}) FROM t")
        guarded = f"SELECT count(CASE WHEN n NOT LIKE '%,%' THEN {number} END), count(toInt64OrNull(n)) FROM t"
        assert rows(parts, guarded) == [[1, 1]]


def test_a_view_keeps_the_meaning_that_it_was_written_with(database, opened):
    add(database, "a", "(id Int32) ENGINE = MergeTree ORDER BY id", "(1), (2)")
    add(database, "b", "(id Int32, m Int32) ENGINE = MergeTree ORDER BY id", "(1, 5)")
    database.as_written("CREATE VIEW unmatched AS SELECT a.id AS id FROM a LEFT JOIN b ON a.id = b.id WHERE b.m = 0")
    assert rows(opened(), "SELECT id FROM unmatched") == [[2]]


def test_what_could_bypass_a_protection_is_withheld(database, opened):
    add(database, "staff", "(id UInt64, salary Int32) ENGINE = MergeTree ORDER BY id", "(1, 900)")
    add(database, "copied", "(salary Int32) ENGINE = MergeTree ORDER BY salary")
    add(database, "plain", "(id UInt64) ENGINE = MergeTree ORDER BY id", "(1)")
    source = f"SOURCE(CLICKHOUSE(DB '{database.name}' TABLE 'staff')) LAYOUT(FLAT()) LIFETIME(0)"
    for statement in (
        f"CREATE DICTIONARY pay (id UInt64, salary Int32) PRIMARY KEY id {source}",
        f"CREATE VIEW looked_up AS SELECT dictGet('{database.name}.pay', 'salary', id) AS n FROM plain",
        f"CREATE VIEW by_pattern AS SELECT * FROM merge('{database.name}', '^staff$')",
        f"CREATE TABLE spread AS staff ENGINE = Distributed(one, {database.name}, staff)",
        f"CREATE TABLE merged AS staff ENGINE = Merge({database.name}, '^sta')",
        "CREATE MATERIALIZED VIEW copying TO copied AS SELECT salary FROM staff",
    ):
        database.as_written(statement)
    bypasses = {"pay", "looked_up", "by_pattern", "spread", "merged", "copying", "copied"}
    tables = ", ".join(f"{name}: {{}}" for name in (*bypasses, "plain"))
    parts = opened(f"tables: {{staff: {{columns: {{salary: {{hidden: true}}}}}}, {tables}}}")
    assert set(parts.catalog.withheld) == bypasses


def test_a_computed_column_keeps_the_secret_that_it_is_made_from(database, opened):
    computed = "middle String MATERIALIZED substr(phone, 4, 4), twice Int32 ALIAS id * 2"
    add(database, "t", f"(id Int32, {computed}, phone String) ENGINE = MergeTree ORDER BY id", "(1, '13800001111')")
    assert database.as_written("SELECT * FROM t") == [["1", "13800001111"]]
    parts = opened("tables: {t: {columns: {phone: {mask: partial}}}}")
    assert rows(parts, "SELECT * FROM t") == [[1, "****", "138****1111", 2]]
    assert parts.engine.fetch("SELECT * FROM t", LIMITS).rows == [[1, "0000", "13800001111", 2]]


def test_with_the_gate_off_settings_and_table_functions_are_still_refused(database, connect):
    add(database, "t", "(n Int32) ENGINE = MergeTree ORDER BY n", "(1)")
    engine = connect()
    for sql in ("SELECT n FROM t SETTINGS max_execution_time = 0", "SELECT * FROM file('notes.csv', CSV, 'n Int32')"):
        with pytest.raises(Refusal) as refused:
            engine.fetch(sql, LIMITS)
        assert refused.value.code == "not_read_only", sql


def test_integers_never_wrap_round(database, opened):
    add(database, "t", "(n Int64) ENGINE = MergeTree ORDER BY n", f"({2**62}), ({2**62}), ({2**62})")
    parts = opened()
    for sql in (
        "SELECT sum(n) FROM t",
        "SELECT sumIf(n, n > 0) FROM t",
        "SELECT max(n * 3) FROM t",
        "SELECT n + n + n FROM t LIMIT 1",
    ):
        assert database.as_written(sql) == [[str(-(2**62))]]
        with pytest.raises(Refusal, match="does not fit its 64 bits"):
            rows(parts, sql)
    for cast in ("toUInt64(-n)", "CAST(-1 AS UInt64)", "toInt64(toUInt64(n) * 3)", "CAST(n * 4.0 AS BIGINT)"):
        with pytest.raises(Refusal, match="does not fit its 64 bits"):
            rows(parts, f"SELECT {cast} FROM t")
    assert rows(parts, "SELECT toUInt64(n), toInt64(toString(n)) FROM t GROUP BY toUInt64(n), n") == [[str(2**62)] * 2]
    assert rows(parts, "SELECT sum(toInt128(n)), avg(n), sum(n * 1.0) FROM t") == [[str(3 * 2**62), 2**62, 3 * 2**62]]


def test_nested_products_are_refused_before_their_checks_grow(database, connect):
    with pytest.raises(Refusal, match="nested too deeply"):
        connect().fetch(f"SELECT {'n * (1 + ' * 25}n{')' * 25} FROM (SELECT 1 AS n)", LIMITS)


def test_a_time_is_read_in_the_projects_zone_whatever_its_columns_is(database, opened):
    columns = "(id Int32, plain DateTime, paid DateTime64(3, 'America/New_York')) ENGINE = MergeTree ORDER BY paid"
    add(database, "t", columns, "SELECT 1, toDateTime('2026-01-31 17:00:00', 'UTC') AS moment, moment")
    assert database.as_written("SELECT toDate(paid) FROM t") == [["2026-01-31"]]
    parts = opened("timezone: Asia/Shanghai\ntables: {t: {time: paid}}\nmetrics: {sold: {sql: COUNT(t.id)}}")
    sql = "SELECT toDate(plain), toDate(paid), paid FROM t WHERE paid >= '2026-02-01' AND plain >= '2026-02-01'"
    assert rows(parts, sql) == [["2026-02-01", "2026-02-01", "2026-02-01T01:00:00+08:00"]]
    assert measured(parts, grain="day", period={"start": "2026-02-01", "end": "2026-02-01"}) == [["2026-02-01", 1]]


def test_days_are_local_across_a_change_of_the_clocks(database, opened):
    hours = "SELECT toDateTime('2023-03-11 05:00:00', 'UTC') + number * 3600, 'Web' FROM numbers(71)"
    add(database, "t", "(paid DateTime, channel Enum('Web', 'App')) ENGINE = MergeTree ORDER BY paid", hours)
    parts = opened("timezone: America/New_York\nmetrics: {sold: {sql: COUNT(*), time: t.paid}}")
    on_the_web = {"column": "t.channel", "values": ["web"]}
    days = measured(parts, grain="day", period={"start": "2023-03-11", "end": "2023-03-13"}, filters=[on_the_web])
    assert [count for _, count in days] == [24, 23, 24]


def test_sorting_and_partition_columns_are_named_and_narrow_the_cost(database, opened):
    columns = (
        "(shop Int32, paid DateTime, n Int32) ENGINE = MergeTree PARTITION BY toYYYYMM(paid) ORDER BY (shop, paid)"
    )
    add(
        database,
        "t",
        columns,
        "SELECT number % 9, toDateTime('2026-01-01', 'UTC') + number * 300, 1 FROM numbers(99999)",
    )
    database.run(f"CREATE TABLE spread AS t ENGINE = Distributed(one, {database.name}, t)")
    parts = opened("timezone: Asia/Shanghai\nlimits: {max_scan_rows: 50000}")
    found = {(table.sorted_by, table.partitioned_by, table.primary_key) for table in parts.engine.read_schema().tables}
    assert found == {(("shop", "paid"), ("paid",), ())}
    for name in ("t", "spread"):
        with pytest.raises(Refusal, match="would handle") as refused:
            rows(parts, f"SELECT sum(n) FROM {name}")
        assert "paid" in refused.value.hint
        assert rows(parts, f"SELECT sum(n) FROM {name} WHERE paid >= '2026-03-01' AND paid < '2026-03-02'") == [[288]]


def test_accounts(database, connect):
    add(database, "t", "(n Int32) ENGINE = MergeTree ORDER BY n", "SELECT number FROM numbers(100000)")
    total = "SELECT sum(n) FROM t"
    with pytest.raises(SetupError, match="may not change the setting") as refused:
        connect(url_of(database, "readonly_1")).fetch(total, LIMITS)
    assert 'ALTER USER "readonly_1" SETTINGS readonly = 2' in refused.value.hint
    reader = connect(url_of(database, "readonly_2"))
    assert reader.fetch(total, LIMITS).rows == [[4999950000]]
    assert not reader.audit(reader.read_schema().tables).can_write
    with pytest.raises(Refusal, match="own limit"):  # where the profile would have it add up the first rows alone
        connect(url_of(database, "hasty")).fetch(total, LIMITS)
    with pytest.raises(Unavailable, match="Authentication failed") as failed:
        connect(url_of(database, "stranger:hunter2")).read_schema()
    assert "hunter2" not in str(failed.value)


def test_the_server_knows_every_setting(database):
    assert REQUIRED.keys() <= {name for (name,) in database.run("SELECT name FROM system.settings")}


def test_a_missing_driver_says_what_to_install(database, monkeypatch):
    monkeypatch.setitem(sys.modules, "clickhouse_connect", None)
    for name in ("tieout.engines.clickhouse", "tieout.engines.clickhouse.engine"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    with pytest.raises(SetupError) as refused:
        open_engine(Project(database=database.url))
    assert "clickhouse-connect" in refused.value.hint


def test_init_drafts_a_project_that_answers(database, tmp_path):
    people = "(id UInt64, name String, city LowCardinality(String), phone String, tags Array(String))"
    add(
        database,
        "customers",
        f"{people} ENGINE = MergeTree ORDER BY id",
        "SELECT number + 1, concat('c', toString(number)), ['Oslo', 'Lima'][number % 2 + 1], "
        "toString(13800000000 + number), ['a'] FROM numbers(40)",
    )
    columns = "(id UInt64, customer_id UInt64, amount Decimal(12, 2), created_at DateTime, channel Enum('web', 'app'))"
    orders = """SELECT number + 1, number % 40 + 1, number % 7 + 1, toDateTime('2026-02-02', 'UTC') + number * 3000,
        number % 2 + 1 FROM numbers(700)"""
    add(database, "orders_local", f"{columns} ENGINE = ReplacingMergeTree ORDER BY id", orders, orders)
    database.run(f"CREATE TABLE orders AS orders_local ENGINE = Distributed(one, {database.name}, orders_local, id)")
    drafted = run_tieout("init", url_of(database), "--no-model", cwd=tmp_path)
    assert drafted.returncode == 0, drafted.stderr
    project = load_project(tmp_path)
    assert set(project.tables) == {"customers", "orders"}
    assert project.tables["customers"].columns["phone"].mask
    answer = run_tieout("ask", "order amount last month by city", cwd=tmp_path)
    assert answer.stdout.count("1,400") >= 2, answer.stdout + answer.stderr
