"""What only Trino has: several catalogs, a transaction over HTTP, and statistics that depend on the connector."""

import subprocess
import sys
import traceback
from datetime import date

import pytest

from tests.engines.helpers import LIMITS, add_numbers, on
from tests.support.engines.trino import READER
from tests.support.parts import assemble
from tests.support.servers import HOST, SERVER_ENGINES
from tieout.engines import QueryFailed
from tieout.engines.trino.cluster import cluster_of
from tieout.errors import Refusal, SetupError, Unavailable
from tieout.gate import Request
from tieout.project import Caller, Project
from tieout.project.specs import Limits
from tieout.semantic import MetricQuery, SemanticLayer

PROJECT = """
database: {url}
tables:
  visits: {{time: day}}
  recent:
  lake.{schema}.visits:
  lake.{schema}.guests: {{primary_key: [id], columns: {{phone: {{mask: partial}}}}}}
  tpch.tiny.nation: {{primary_key: [nationkey], label: name}}
joins:
  - visits.guest_id = lake.{schema}.guests.id
  - lake.{schema}.guests.nation = tpch.tiny.nation.nationkey
rules:
  no_argentina: {{table: tpch.tiny.nation, where: name <> 'ARGENTINA', cascade: true}}
metrics:
  spend: {{sql: SUM(visits.spent)}}
"""


@pytest.fixture
def federation(database, tmp_path):
    """Visits in one catalog point at guests in a second, who point at nations in a third."""
    lake = f"lake.{database.name}"
    database.run(f"CREATE SCHEMA {lake}")
    for table, columns, rows in (
        (f"{lake}.guests", "id INTEGER, nation BIGINT, phone VARCHAR", [(1, 0, "13800001111"), (2, 1, None)]),
        (f"{lake}.visits", "guest_id INTEGER, spent INTEGER", [(1, 700)]),
        (f"{lake}.unlisted", "id INTEGER", []),
        ("guests", "id INTEGER", []),
        (
            "visits",
            "guest_id INTEGER, spent INTEGER, day DATE",
            [(n % 2 + 1, n, date(2026, n, 1)) for n in range(1, 5)],
        ),
    ):
        database.run(f"CREATE TABLE {table} ({columns})")
        database.insert(table, rows)
    database.run(f"CREATE VIEW recent AS SELECT phone FROM {lake}.guests")
    with assemble(tmp_path, PROJECT.format(url=database.url, schema=database.name)) as parts:
        yield parts


@on("trino")
def test_the_gate_holds_across_catalogs(database, federation):
    def run(sql):
        return federation.gate.run(Request(sql.format(s=database.name), Caller("kim"), "test")).rows

    assert run(
        "SELECT n.name, g.phone, SUM(spent) FROM visits JOIN lake.{s}.guests g ON g.id = guest_id "
        "JOIN tpch.tiny.nation n ON n.nationkey = g.nation GROUP BY 1, 2"
    ) == [["ALGERIA", "138****1111", 6]]
    same_names = "SELECT lake.{s}.visits.spent, memory.{s}.visits.spent FROM lake.{s}.visits, visits ORDER BY 2"
    assert run(same_names) == [[700, 2], [700, 4]]
    for sql, code in {
        "SELECT SUM(g.nation) FROM lake.{s}.guests g JOIN visits v ON v.guest_id = g.id": "fanout",
        "SELECT * FROM recent": "table_not_allowed",
        "SELECT * FROM lake.{s}.unlisted": "table_not_allowed",
        "SELECT * FROM tiny.nation": "table_not_allowed",
        "SELECT * FROM tpch.sf1.nation": "table_not_allowed",
        "SELECT query FROM system.runtime.queries": "table_not_allowed",
    }.items():
        with pytest.raises(Refusal) as refused:
            run(sql)
        assert refused.value.code == code, sql
    assert f"lake.{database.name}.guests" in federation.catalog.withheld["recent"]


@on("trino")
@pytest.mark.parametrize("connected", SERVER_ENGINES)
def test_a_view_inside_a_connected_database_is_withheld(database, servers, tmp_path, connected):
    remote, server = servers.create(connected), servers.server(connected)
    remote.run("CREATE TABLE guests (id INTEGER, phone VARCHAR(20))")
    remote.run("CREATE TABLE rooms (id INTEGER)")
    remote.run("CREATE VIEW contacts AS SELECT phone FROM guests")
    connector, user, path, schema = connected, "root", "", remote.name
    if connected == "postgres":
        connector, user, path, schema = "postgresql", "postgres", f"/{remote.name}", "public"
    login = f""""connection-url" = 'jdbc:{connector}://{HOST}:{server.port}{path}', "connection-user" = '{user}'"""
    for catalog in (remote.name, f"{remote.name}_twin"):
        database.run(f"CREATE CATALOG {catalog} USING {connector} WITH ({login})")
    url, twin = database.url.replace(f"memory/{database.name}", f"{remote.name}/{schema}"), f"{catalog}.{schema}.guests"
    tables = f"tables: {{guests: {{columns: {{phone: {{mask: full}}}}}}, rooms: {{}}, contacts: {{}}, {twin}: {{}}}}"

    def withheld(url):
        with assemble(tmp_path, f"database: {url}\n{tables}") as parts:
            return set(parts.catalog.withheld)

    assert withheld(url) == {"contacts", twin}
    assert withheld(url.replace("tester", READER)) == {"guests", "rooms", "contacts", twin}, "it may not ask"


@on("trino")
def test_a_metric_is_grouped_by_a_table_two_catalogs_away(federation):
    metrics = SemanticLayer(federation.catalog, federation.engine, federation.gate)
    query = MetricQuery(metrics=["spend"], group_by=["tpch.tiny.nation"], grain="quarter")
    rows = metrics.run(query, Caller("kim"), date(2026, 12, 31), "test").result.rows
    assert rows == [["2026-Q1", "ALGERIA", 0, 2], ["2026-Q2", "ALGERIA", 0, 4]]


@on("trino")
def test_a_cascade_that_needs_recursion_is_refused(database, tmp_path):
    database.run("CREATE TABLE staff (id INTEGER, boss INTEGER)")
    project = "joins: [staff.boss = staff.id]\nrules: {real: {table: staff, where: id > 1, cascade: true}}"
    with assemble(tmp_path, f"database: {database.url}\n{project}") as parts, pytest.raises(Refusal, match="loop"):
        parts.gate.run(Request("SELECT id FROM staff", Caller("kim"), "test"))


@on("trino")
def test_only_the_schemas_that_are_named_are_read(database, connect):
    database.run(
        "CREATE TABLE t (made TIMESTAMP(6) WITH TIME ZONE COMMENT '时间', tags ARRAY(VARCHAR(3))) COMMENT '表'"
    )
    [own] = connect().read_schema().tables
    columns = [(column.kind, column.comment) for column in own.columns]
    assert (own.comment, columns) == ("表", [("zoned_datetime", "时间"), ("other", None)])
    sizes = {table.relation: table.rows for table in connect(f"{database.url}?schemas=tpch.tiny").read_schema().tables}
    assert {schema for schema, _ in sizes} == {database.name, "tpch.tiny"}
    assert sizes["tpch.tiny", "orders"] == 15_000
    with pytest.raises(SetupError, match="names a catalog"):
        connect(database.url.replace("/memory/", "/memroy/")).read_schema()
    with pytest.raises(SetupError, match="names a schema"):
        connect(f"{database.url}_gone").read_schema()


@on("trino")
def test_the_version_follows_tables_and_views(database, connect):
    engine = connect()
    versions = [engine.schema_version()]
    for sql in (
        "CREATE TABLE t (a INTEGER)",
        "CREATE VIEW v AS SELECT a FROM t",
        "CREATE OR REPLACE VIEW v AS SELECT a FROM t WHERE a > 0",
    ):
        database.run(sql)
        versions.append(engine.schema_version())
    assert (len(set(versions)), engine.schema_version()) == (4, versions[-1])


@on("trino")
def test_a_large_result_is_refused(connect):
    with pytest.raises(Refusal) as refused:
        connect().fetch("SELECT * FROM tpch.tiny.orders", Limits(max_result_bytes=2000))
    assert refused.value.code == "result_too_large"


@on("trino")
def test_no_procedure_is_called_and_no_transaction_is_left_open(database, connect):
    engine = connect()
    with pytest.raises(QueryFailed) as refused:
        engine.fetch("CALL system.runtime.kill_query(query_id => 'none', message => 'no')", LIMITS)
    assert refused.value.code == "not_read_only"
    listed = "SELECT transaction_id FROM system.runtime.transactions WHERE NOT auto_commit_context"
    before = set(database.run(listed))
    with pytest.raises(QueryFailed):
        engine.fetch("SELECT 1 / (orderkey - 1) FROM tpch.tiny.orders", LIMITS)
    assert engine.fetch("SELECT * FROM tpch.sf1000.orders", Limits(max_rows=1)).truncated
    assert set(database.run(listed)) <= before


@on("trino")
def test_the_server_ends_a_query_whose_client_has_stopped_watching(connect, monkeypatch):
    monkeypatch.setattr("tieout.engines.trino.connection.TrinoConnection.stop", lambda _: None)
    with pytest.raises(Refusal, match="stopped after"):
        connect().fetch("SELECT SUM(quantity) FROM tpch.sf1000.lineitem", Limits(timeout_s=1))


@on("trino")
def test_statistics_on_columns_tell_a_key_from_a_value_that_repeats(connect):
    engine, joined = connect(), "SELECT COUNT(*) FROM tpch.sf1.orders a JOIN tpch.sf1.orders b USING ({})"
    assert engine.estimate_rows(joined.format("orderkey"), LIMITS) == 1_500_000
    assert engine.estimate_rows(joined.format("orderpriority"), LIMITS) > 10**11


@on("trino")
def test_the_audit_tells_whether_access_control_lets_the_user_write(database, connect):
    add_numbers(database, 3)
    tables = connect().read_schema().tables
    assert connect().audit(tables).can_write
    assert not connect(database.url.replace("tester", READER)).audit(tables).can_write
    assert database.run("SELECT COUNT(*) FROM numbers") == [(3,)]


@on("trino")
def test_a_password_is_never_sent_in_the_clear(database, connect):
    engine = connect(database.url.replace("tester", "tester:hun@ter/2#密"))
    with pytest.raises(Unavailable, match="SSL") as failed:
        engine.read_schema()
    assert "ter/2" not in "".join(traceback.format_exception(failed.value))


@pytest.mark.parametrize(
    ("url", "port", "uses_tls"),
    [
        ("trino://me@127.0.0.1/hive", 8080, False),
        ("trino://me@127.0.0.1/hive?ssl=true", 443, True),
        ("trino://me@127.0.0.1:443/hive", 443, True),
        ("trino://me:pass@127.0.0.1:8443/hive?ssl=false", 8443, True),
        ("trino://127.0.0.1/hive/sales?access_token=abc", 443, True),
    ],
)
def test_when_tls_is_used(url, port, uses_tls):
    cluster = cluster_of(Project(database=url))
    assert (cluster.port, cluster.uses_tls) == (port, uses_tls)


def test_a_missing_client_gives_its_install_command(tmp_path):
    (tmp_path / "tieout.yaml").write_text("database: trino://me@127.0.0.1/hive")
    script = "import sys; sys.modules['trino'] = None; from tieout.interfaces.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "check"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "pip install 'trino" in done.stdout + done.stderr) == (1, True)


@on("trino")
def test_sql_cuts_a_zoned_time_to_the_projects_day(database, tmp_path):
    database.run("CREATE TABLE t AS SELECT TIMESTAMP '2026-01-31 20:00:00 UTC' AS seen")
    with assemble(tmp_path, f"database: {database.url}\ntimezone: Asia/Shanghai") as parts:
        layer = SemanticLayer(parts.catalog, parts.engine, parts.gate)
        for sql, right in {
            "SELECT CAST(seen AS DATE) FROM t GROUP BY CAST(seen AS DATE)": "2026-02-01",
            "SELECT MONTH(x) FROM (SELECT seen AS x FROM t UNION SELECT seen FROM t)": 2,
            "SELECT DAY(MAX(seen) + INTERVAL '1' DAY) FROM t": 2,
            "SELECT COUNT(*) FROM t WHERE DATE(seen) = DATE '2026-02-01'": 1,
            "SELECT EXTRACT(HOUR FROM seen) FROM t GROUP BY seen": 4,
            "SELECT HOUR(seen AT TIME ZONE 'UTC') FROM t": 20,
        }.items():
            assert layer.run_sql(sql, Caller("kim"), "test").result.rows == [[right]], sql
