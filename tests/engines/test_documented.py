"""Doris, StarRocks, TiDB and Redshift, none of which is run here.

A MariaDB or a PostgreSQL plays each. It takes only the settings listed in documented/, gives the replies written there,
and runs the other queries once sqlglot has translated them. That shows agreement with the docs, and not with a server.
"""

import re
from datetime import date
from pathlib import Path

import psycopg
import pymysql
import pytest
import sqlglot
from pymysql.constants import ER
from ruamel.yaml import YAML

from tests.engines.helpers import LIMITS, add_numbers
from tests.support.parts import assemble
from tieout.app.engine_check.queries import Sample, query_guarantees
from tieout.engines.mysql.connection import MySQLConnection
from tieout.engines.mysql.schema import column_info
from tieout.errors import Refusal, SetupError
from tieout.project.specs import Limits
from tieout.semantic import MetricQuery, SemanticLayer
from tieout.store import Store

DOCUMENTED = {file.stem: YAML(typ="safe").load(file) for file in (Path(__file__).parent / "documented").iterdir()}
TITLES = {"doris": "Doris", "starrocks": "StarRocks", "tidb": "TiDB", "redshift": "Redshift"}
TEXT = "\\'; --"


def playing(*names):
    cases = [("postgres" if name == "redshift" else "mariadb", name.upper()) for name in names]
    return pytest.mark.parametrize(("database", "server"), cases, indirect=True)


@pytest.fixture
def server(request, database, monkeypatch):
    """What the played server says. A test may change it, and finds the statements that were sent under `sent`."""
    name = request.param.lower()
    server = DOCUMENTED[name] | {"title": TITLES[name], "sent": []}
    (play_redshift if name == "redshift" else play_mysql_protocol)(server, database, monkeypatch)
    return server


def play_mysql_protocol(server, database, monkeypatch):
    real = MySQLConnection.stream

    def stream(connection, sql, *room):
        server["sent"].append(sql)
        if sql.startswith("SET "):
            if unknown := set(re.findall(r"(\w+) = ", sql)) - set(server["variables"]):
                raise pymysql.OperationalError(ER.UNKNOWN_SYSTEM_VARIABLE, f"Unknown system variable '{min(unknown)}'")
            return real(connection, "DO 1")
        if sql.startswith(server["explain"]):
            plan = server["plan"]
            rows = [[line] for line in plan.splitlines()] if isinstance(plan, str) else plan
            return [(name, "text") for name in server["plan_columns"]], iter(rows)
        replies = {"@@version_comment": [server["greeting"]], "KILL": [], **server.get("replies", {})}
        if (sign := next((sign for sign in replies if re.search(rf"{sign}\b", sql)), None)) is not None:
            return [], iter(replies[sign])
        return real(connection, sqlglot.transpile(sql, server["dialect"], "mysql")[0], *room)

    monkeypatch.setattr(MySQLConnection, "stream", stream)


def play_redshift(server, database, monkeypatch):
    for name, sql in server["system_views"].items():
        database.run(f"CREATE VIEW {name} AS {sql}")
    database.run(f"ALTER DATABASE {database.name} SET standard_conforming_strings = off")
    real = psycopg.Connection.execute

    def execute(connection, sql, **options):
        assert {name.lower() for name in re.findall(r"SET LOCAL (\w+)", sql)} <= set(server["variables"])
        if sql.startswith("EXPLAIN"):
            return [(line,) for line in server["plan"].splitlines()]
        known = re.sub(r"; SET LOCAL enable_case_sensitive_identifier = '\w+'", "", sql)
        return real(connection, known.replace("VARCHAR(MAX)", "TEXT"), **options)

    monkeypatch.setattr(psycopg.Connection, "execute", execute)
    monkeypatch.setattr(psycopg.ConnectionInfo, "server_version", 8_00_02)


@playing(*TITLES)
def test_it_is_recognised_and_keeps_the_gates_guarantees(server, connect, tmp_path):
    engine, store = connect(), Store(tmp_path)
    server["plan"] = next(iter(server["plans"].values()))
    for guarantee in query_guarantees(Sample(engine, store)):
        if all(map(engine.capabilities.has, guarantee.needs)):
            try:
                found = guarantee.observe()
            except Refusal as refusal:
                found = refusal.code if refusal.code == guarantee.expected else refusal.message
            assert found == guarantee.expected, guarantee.title
    store.close()
    assert engine.title == server["title"]
    assert engine.fetch(f"SELECT {engine.syntax.text(TEXT)} AS t", LIMITS).rows == [[TEXT]]


@playing(*TITLES)
def test_its_plan_gives_the_largest_step(server, connect):
    engine = connect()
    for rows, plan in server["plans"].items():
        server["plan"] = plan
        assert engine.estimate_rows("SELECT 1", LIMITS) == rows


@playing(*TITLES)
def test_a_long_result_is_cut(database, server, connect):
    add_numbers(database, 2500)
    fetched = connect().fetch("SELECT n FROM numbers ORDER BY n", Limits(max_rows=2200))
    assert (fetched.rows, fetched.truncated) == ([[n] for n in range(2200)], True)


@playing("doris", "starrocks")
def test_the_row_limit_is_kept_from_subqueries(server, connect):
    connect().fetch("SELECT 1", LIMITS)
    assert set(re.findall(r"sql_select_limit = (\d+)", " ".join(server["sent"]))) == {str(2**63 - 1)}


@playing("doris", "starrocks")
def test_only_a_key_that_merges_rows_is_unique(server, connect):
    tables = {table.name: table for table in connect().read_schema().tables}
    orders, daily, visits = tables["orders"], tables["daily"], tables["visits"]
    assert (orders.primary_key, orders.sorted_by, orders.partitioned_by) == (("id", "day"), ("id", "day"), ("day",))
    assert (daily.primary_key, daily.unique_keys) == ((), (("day",),))
    assert "merged into one" in daily.comment
    assert (visits.primary_key, visits.unique_keys, visits.sorted_by, visits.rows) == ((), (), ("seen_at",), None)
    assert (tables["recent"].reads, tables["lake"].reads) == ((("shop", "orders"),), None)


@playing("doris", "starrocks")
def test_an_account_that_can_write_is_noticed(server, connect):
    for account, grants in server["grants"].items():
        server["replies"] = {"SHOW GRANTS": grants}
        assert connect().audit([]).can_write == (account == "writer")


@playing("starrocks")
def test_starrocks_is_asked_to_fail_on_decimal_overflow(server, connect):
    connect().fetch("SELECT 1", LIMITS)
    assert any(re.match(r"SET sql_mode = '[^']*ERROR_IF_OVERFLOW", sql) for sql in server["sent"])


@playing("doris", "starrocks")
def test_integers_are_summed_as_decimals(database, server, tmp_path):
    server["replies"] = {"information_schema.tables_config": []}
    database.run("CREATE TABLE t (n BIGINT, price DOUBLE)")
    database.run(f"INSERT INTO t VALUES ({2**62}, 1), ({2**62}, 2)")
    server["plan"] = next(iter(server["plans"].values()))
    with assemble(tmp_path, f"database: {database.url}\nmetrics: {{m: {{sql: SUM(t.n)}}}}") as parts:
        layer, kim = SemanticLayer(parts.catalog, parts.engine, parts.gate), parts.project.caller("kim")
        measured = layer.run(MetricQuery(metrics=["m"]), kim, date(2026, 3, 1), "test").result
        sql = "SELECT SUM(x), SUM(DISTINCT x), SUM(price) FROM (SELECT n AS x, price FROM t) AS s"
        written = layer.run_sql(sql, kim, "test").result
    assert [int(cell) for cell in (*measured.rows[0], *written.rows[0])] == [2**63, 2**63, 2**62, 3]
    assert written.columns == ("SUM(x)", "SUM(DISTINCT x)", "SUM(price)")
    assert [result.sql.count("* CAST(1 AS DECIMAL(1, 0))") for result in (measured, written)] == [1, 2]


def test_starrocks_largest_integer_is_a_number():
    assert column_info("n", "bigint(20) unsigned", "bigint unsigned", "NO", "", "").kind == "integer"


@playing("tidb")
def test_tidb_is_stopped_by_its_own_id(database, server, connect):
    with pytest.raises(Refusal, match="stopped after"):
        connect().fetch("SELECT SLEEP(0.5)", Limits(timeout_s=0.1))
    assert server["kill"] in server["sent"]


@playing("doris")
def test_a_server_that_passes_for_mysql_is_named_in_the_url(database, server, connect):
    server["greeting"] = ["8.0.33", "a proxy", "", 12]
    with pytest.raises(SetupError, match=r"took the login, but refused .*'cte_max_recursion_depth'") as refused:
        connect().fetch("SELECT 1", LIMITS)
    assert "doris://" in refused.value.hint
    assert connect(database.url.replace("mysql:", "doris:")).fetch("SELECT 1", LIMITS).rows == [[1]]


@playing("tidb")
def test_an_older_mysql_is_refused(server, connect):
    server["greeting"] = ["5.6.51", "MySQL Community Server (GPL)", "", 12]
    with pytest.raises(SetupError, match=r"is MySQL 5\.6\.51, and tieout needs 5\.7 or later"):
        connect().read_schema()


@playing("redshift")
def test_redshifts_declared_keys_are_not_trusted(database, server, connect):
    database.run("CREATE TABLE orders (id INTEGER PRIMARY KEY, day DATE)")
    database.run("CREATE VIEW recent AS SELECT id FROM orders")
    orders, recent = connect().read_schema().tables
    assert (orders.primary_key, orders.sorted_by) == ((), ("day",))
    assert [(column.kind, column.nullable) for column in orders.columns] == [("integer", False), ("date", True)]
    assert recent.reads == (("public", "orders"),)


@playing("redshift")
def test_redshifts_average_is_not_cut_to_a_whole_number(server, connect):
    syntax = connect().syntax
    assert syntax.render(syntax.parse("SELECT AVG(n) FROM t")) == "SELECT AVG(CAST(n AS DOUBLE PRECISION)) FROM t"
