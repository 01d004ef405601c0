"""Failures have the right code, say whether they may quote a row, and never show a password."""

import re
import socket
import sys
import traceback
from importlib import import_module
from urllib.parse import quote

import certifi
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engines.helpers import LIMITS, MYSQLS, on
from tests.support.servers import HOST, SERVER_ENGINES
from tieout.engines import QueryFailed, open_engine, registry
from tieout.engines.failures import NO_ANSWER
from tieout.engines.urls import address_of
from tieout.errors import SetupError, Unavailable
from tieout.project import Project, load_project

QUOTING_A_ROW = {
    "sqlite": ["SELECT json_extract('{}', secret) FROM t"],
    "duckdb": ["SELECT CAST(secret AS INTEGER) FROM t", "SELECT timezone(secret, now()) FROM t"],
    "postgres": ["SELECT CAST(secret AS INTEGER) FROM t", "SELECT CAST(secret AS regclass) FROM t"],
    "trino": ["SELECT CAST(secret AS INTEGER) FROM t", "SELECT at_timezone(now(), secret) FROM t"],
    "clickhouse": ["SELECT toInt32(assumeNotNull(secret)) FROM t"],
    "snowflake": ["SELECT CAST(secret AS INTEGER) FROM t"],
    "bigquery": ["SELECT CAST(secret AS INT64) FROM t"],
    **{name: ["SELECT EXTRACTVALUE('<a/>', CONCAT('~', (SELECT secret FROM t)))"] for name in MYSQLS},
    "oceanbase": ["SELECT UUID_TO_BIN(secret) FROM t"],
}


@pytest.fixture
def engine(database, connect):
    database.run("CREATE TABLE t (id INTEGER, secret VARCHAR(20))")
    database.insert("t", [(1, "hunter2")])
    return connect()


def test_a_fault_in_the_text_is_not_about_data(engine):
    for sql, code in {
        "SELECT secrt FROM t": "unknown_column",
        "SELECT t.secrt FROM t": "unknown_column",
        "SELECT * FROM nowhere": "table_not_allowed",
        "SELECT id FROM t, (SELECT id FROM t) AS u": "database_error",
        "SELECT no_such_function(id) FROM t": "database_error",
        "SELECT id FROM t WHERE SUM(id) > 1": "database_error",
        "SELECT id FROM t WHERE": "database_error",
    }.items():
        with pytest.raises(QueryFailed) as failed:
            engine.fetch(sql, LIMITS)
        assert (failed.value.code, failed.value.about_data) == (code, False), sql
        assert "secret" not in str(failed.value), "the database's suggestion could name a hidden column"


def test_a_message_that_quotes_a_row_is_about_data(database, engine):
    for sql in QUOTING_A_ROW[database.engine]:
        with pytest.raises(QueryFailed, match="hunter2") as failed:
            engine.fetch(sql, LIMITS)
        assert (failed.value.code, failed.value.about_data) == ("database_error", True), sql


@pytest.mark.parametrize("scheme", ["sqlite", "duckdb"])
def test_a_missing_file_is_never_created(tmp_path, scheme):
    with pytest.raises(SetupError, match="no database file"):
        open_engine(Project(database=f"{scheme}:///{tmp_path}/missing"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("scheme", ["sqlite", "duckdb"])
def test_a_file_that_is_no_database(tmp_path, scheme):
    (tmp_path / "notes").write_text("not a database\n" * 1000)
    with pytest.raises(Unavailable):
        open_engine(Project(database=f"{scheme}:///{tmp_path}/notes")).read_schema()


@on("sqlite", "duckdb")
def test_a_path_starts_from_the_project_folder(database, tmp_path):
    database.run("CREATE TABLE t (id INTEGER)")
    database.close()
    (tmp_path / "数据 #1 100%.db").hardlink_to(database.url.partition(":///")[2])
    (tmp_path / "tieout.yaml").write_text(f"database: '{database.engine}:///数据 #1 100%.db'", encoding="utf-8")
    engine = open_engine(load_project(tmp_path))
    assert [table.name for table in engine.read_schema().tables] == ["t"]
    engine.close()


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "user:hunter2@127.0.0.1/db",
        "oracle://user:hunter2@127.0.0.1/db",
        "postgresql://user:hunter2/db",
        "postgresql://user:hunter2@127.0.0.1:port/db",
        "postgresql://user:hunter2@127.0.0.1:99999/db",
        "postgresql://user:hunter2@[::1/db",
        "postgresql://user:hunter2%00@127.0.0.1/db",
        "mysql://user:x@127.0.0.1/db?hunter2=1",
        "mysql://user:hunter2@127.0.0.1/db?ssl_ca=missing.pem",
        "mysql://user:x@127.0.0.1/db?ssl_verify_cert=hunter2",
        "mysql://user:hunter2@127.0.0.1/db?ssl_mode=VERIFY_CA",
        "mysql://user:x@127.0.0.1/db?ssl_mode=hunter2",
        "mysql://user:hunter2@127.0.0.1/db?ssl_mode=REQUIRED&ssl_disabled=true",
        "mysql://user:hunter2@127.0.0.1/db?ssl_verify_identity=true&ssl_disabled=true",
        f"mysql://user:hunter2@127.0.0.1/db?ssl_mode=DISABLED&ssl_ca={certifi.where()}",
        "mysql://user:hunter2@127.0.0.1/db?ssl_ca=",
        f"mysql://user:hunter2@127.0.0.1/db?ssl_ca={__file__}",
        "bigquery://me:hunter2@a-b/shop",
        "bigquery://a-b/shop?credentials_base64=hunter2",
        "snowflake://me:hunter2@127.0.0.1",
        "snowflake://me@127.0.0.1/shop?hunter2=1",
        "trino://me:hunter2@127.0.0.1",
        "trino://me:hunter2@127.0.0.1/a/b/c",
        "trino://me:hunter2@127.0.0.1/a/销售",
        "trino://me:hunter2@127.0.0.1/a?ssl_ca=missing.pem",
        "trino://me@127.0.0.1/a?hunter2=1",
        "trino://me@127.0.0.1/a?ssl=hunter2",
        "trino://me@127.0.0.1/a?access_token=hunter2%0A",
        "clickhouse://me:hunter2@127.0.0.1:9000/db",
        "clickhouse://me@127.0.0.1/db?hunter2=1",
        "sqlite://user:hunter2@127.0.0.1/db",
    ],
)
def test_a_bad_url_is_not_quoted(url):
    project = Project(database=url)
    with pytest.raises(SetupError) as failed:
        open_engine(project)
    assert "hunter2" not in "".join(traceback.format_exception(failed.value))


@given(st.text("ab@:/?#&=[] 密", min_size=1))
def test_any_password_is_read_whether_escaped_or_not(password):
    for written in (password, quote(password, safe="")):
        address = address_of(Project(database=f"mysql://me:{written}@127.0.0.1:1/db"))
        assert (address.password, address.host, address.port, address.database) == (password, "127.0.0.1", 1, "db")


@on("mysql")
def test_the_server_must_have_a_certificate_from_the_ssl_ca(database, connect, servers):
    own = servers.server("mysql").data / "ca.pem"
    assert connect(f"{database.url}?ssl_ca={own}").fetch("SELECT 1", LIMITS).rows == [[1]]
    for options in (
        f"ssl_ca={certifi.where()}",
        f"ssl_mode=REQUIRED&ssl_ca={certifi.where()}",
        f"ssl_mode=VERIFY_IDENTITY&ssl_ca={own}",
        "ssl_mode=VERIFY_IDENTITY",
        "ssl_verify_identity=true",
    ):
        with pytest.raises(Unavailable, match="certificate verify failed"):
            connect(f"{database.url}?{options}").fetch("SELECT 1", LIMITS)


@on("mysql")
def test_tls_is_used_unless_it_is_turned_off(database, connect):
    sql = "SELECT variable_value <> '' FROM performance_schema.session_status WHERE variable_name = 'Ssl_cipher'"
    for options, is_encrypted in {"": 1, "ssl-mode=required": 1, "ssl_mode=DISABLED": 0, "ssl_disabled=1": 0}.items():
        assert connect(f"{database.url}?{options}").fetch(sql, LIMITS).rows == [[is_encrypted]]


@on(*SERVER_ENGINES)
def test_a_failed_login_shows_no_password(database, connect):
    place = database.url.rpartition("@")[2]
    engine = connect(f"{database.url.partition(':')[0]}://stranger:hun@ter/2#密@{place}")
    # For an unknown account, MySQL acts out a login plugin at random, so the reason varies.
    with pytest.raises(Unavailable, match="cannot be read") as failed:
        engine.read_schema()
    assert "ter/2" not in "".join(traceback.format_exception(failed.value))


@pytest.mark.parametrize(("scheme", "module"), [("snowflake", "snowflake.connector"), ("bigquery", "google.cloud")])
def test_a_missing_driver_gives_its_install_command(scheme, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, f"tieout.engines.{scheme}", raising=False)
    with pytest.raises(SetupError, match=f"needs the extra `{scheme}`") as failed:
        import_module(f"tieout.engines.{scheme}")
    assert scheme in failed.value.hint.partition("pip install")[2]


@on("postgres", "mariadb")
def test_a_failure_to_connect_names_its_cause(database, connect):
    with pytest.raises(Unavailable, match="no_such_database") as failed:
        connect(database.url.replace(database.name, "no_such_database")).read_schema()
    assert failed.value.hint != NO_ANSWER
    with socket.socket() as closed:
        closed.bind((HOST, 0))
        with pytest.raises(Unavailable, match="refused") as failed:
            connect(re.sub(r":\d+/", f":{closed.getsockname()[1]}/", database.url)).read_schema()
    assert failed.value.hint == NO_ANSWER


def test_an_engine_in_another_package_registers_by_entry_point(tmp_path, monkeypatch):
    files = {
        "lake/__init__.py": "",
        "lake/engine.py": "class ENGINE:\n    title = 'Lake'\n    def __init__(self, project): ...\n",
        "lake-1.dist-info/METADATA": "Name: lake\nVersion: 1\n",
        "lake-1.dist-info/entry_points.txt": "[tieout.engines]\nlake = lake\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "packages", registry.packages.__wrapped__)
    assert open_engine(Project(database="lake://somewhere")).title == "Lake"
    with pytest.raises(SetupError) as refused:
        open_engine(Project(database="lakes://somewhere"))
    assert refused.value.hint == "Did you mean lake?"
