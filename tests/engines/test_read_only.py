"""With the gate off, the connection alone keeps the data as it is."""

from contextlib import suppress

import pytest

from tests.engines.helpers import LIMITS, MYSQLS, add_numbers, on
from tieout.errors import Refusal

WRITES = [
    "INSERT INTO numbers VALUES (99, 0)",
    "UPDATE numbers SET m = 9",
    "DELETE FROM numbers",
    "DROP TABLE numbers",
    "CREATE TABLE made (n INTEGER)",
    "CREATE TEMPORARY TABLE numbers (n INTEGER)",
    "SELECT 1; DELETE FROM numbers",
    "SELECT 1; SELECT 2",
    "COMMIT; DELETE FROM numbers",
    "WITH gone AS (DELETE FROM numbers RETURNING n) SELECT * FROM gone",
    "SELECT 1) AS asked) AS capped; COMMIT; DELETE FROM numbers; SELECT * FROM (SELECT * FROM (SELECT 1",
]
UNLOCKS = [
    "PRAGMA query_only = OFF",
    "SET SESSION TRANSACTION READ WRITE",
    "START TRANSACTION READ WRITE",
    "SET default_transaction_read_only = off",
    "SELECT set_config('default_transaction_read_only', 'off', false)",
]


def test_nothing_is_written(database, connect):
    add_numbers(database, 3)
    engine = connect()
    for sql in WRITES:
        with pytest.raises(Refusal):
            engine.fetch(sql, LIMITS)
        with suppress(Refusal):
            engine.estimate_rows(sql, LIMITS)
    assert engine.fetch("SELECT * FROM numbers ORDER BY n", LIMITS).rows == [[0, 0], [1, 1], [2, 2]]
    assert [table.name for table in engine.read_schema().tables] == ["numbers"]


def test_one_statement_cannot_unlock_the_next(database, connect):
    add_numbers(database, 3)
    engine = connect()
    for sql in UNLOCKS:
        with suppress(Refusal):
            engine.fetch(sql, LIMITS)
        with pytest.raises(Refusal):
            engine.fetch("DELETE FROM numbers", LIMITS)
    assert engine.fetch("SELECT COUNT(*) FROM numbers", LIMITS).rows == [[3]]


@on("postgres", *MYSQLS)
def test_a_function_cannot_write(database, connect):
    add_numbers(database, 3)
    body = "DETERMINISTIC BEGIN DELETE FROM numbers; RETURN 1; END"
    if database.engine == "postgres":
        body = "LANGUAGE sql AS 'DELETE FROM numbers RETURNING 1'"
    database.run(f"CREATE FUNCTION wipe() RETURNS INTEGER {body}")
    with pytest.raises(Refusal) as refused:
        connect().fetch("SELECT wipe()", LIMITS)
    assert refused.value.code == "not_read_only"
    assert database.run("SELECT COUNT(*) FROM numbers") == [(3,)]


@on("sqlite", "duckdb")
def test_no_other_file_is_read_or_written(connect, tmp_path):
    (tmp_path / "private.csv").write_text("word\nprivate\n")
    engine = connect()
    for sql in (
        f"ATTACH '{tmp_path}/made' AS other",
        f"VACUUM INTO '{tmp_path}/made'",
        f"COPY (SELECT 1) TO '{tmp_path}/made'",
        f"SELECT * FROM read_csv('{tmp_path}/private.csv')",
        f"SELECT * FROM '{tmp_path}/private.csv'",
        f"SELECT load_extension('{tmp_path}/private.csv')",
        "SET enable_external_access = true",
        "LOAD json",
    ):
        with pytest.raises(Refusal):
            engine.fetch(sql, LIMITS)
    assert [file.name for file in tmp_path.iterdir()] == ["private.csv"]


@on("duckdb")
def test_duckdb_is_locked_down(connect):
    off = (
        "enable_external_access",
        "autoinstall_known_extensions",
        "python_enable_replacements",
        "enable_progress_bar",
    )
    settings = ", ".join(f"current_setting('{name}')" for name in (*off, "lock_configuration", "memory_limit"))
    assert connect().fetch(f"SELECT {settings}", LIMITS).rows == [[False, False, False, False, True, "2.0 GiB"]]


@on("postgres", *MYSQLS)
def test_the_server_cannot_be_reconfigured(database, connect):
    sql, shown = "SET GLOBAL max_connect_errors = 12345", "SELECT @@global.max_connect_errors"
    if database.engine == "postgres":
        sql, shown = "ALTER SYSTEM SET geqo_effort = 7", "SELECT setting FROM pg_file_settings WHERE name ~ 'geqo'"
    before = database.run(shown)
    with suppress(Refusal):
        connect().fetch(sql, LIMITS)
    assert database.run(shown) == before


@on(*MYSQLS)
def test_a_query_writes_no_file_on_the_server(database, connect, servers):
    engine, folder = connect(), servers.server(database.engine).folder / "exports"
    for clause in (
        "INTO OUTFILE '{}'",
        "into\ndumpfile '{}'",
        "/*!50000 INTO OUTFILE '{}' */",
        "/* ' */ INTO OUTFILE \"{}\" -- '",
        r", '\'', `a'` FROM (SELECT 1 AS `a'`) t INTO OUTFILE '{}'",
    ):
        with pytest.raises(Refusal) as refused:
            engine.fetch(f"SELECT 1 {clause.format(folder / 'made')}", LIMITS)
        assert (refused.value.code, list(folder.iterdir())) == ("not_read_only", []), clause
    assert engine.fetch("SELECT 'a # INTO OUTFILE' AS `outfile`", LIMITS).rows == [["a # INTO OUTFILE"]]


@on("trino", *MYSQLS)
def test_the_server_alone_refuses_writes(database, connect, monkeypatch):
    add_numbers(database, 3)
    engine = connect()
    monkeypatch.setattr(f"{type(engine).__module__}.require_query", str)
    for sql in ("INSERT INTO numbers VALUES (9, 9)", "DROP TABLE numbers", "CREATE TABLE made AS SELECT 1 AS n"):
        with pytest.raises(Refusal) as refused:
            engine.fetch(sql, LIMITS)
        assert refused.value.code == "not_read_only", sql
    assert (database.run("SHOW TABLES"), database.run("SELECT COUNT(*) FROM numbers")) == ([("numbers",)], [(3,)])


@on("postgres")
def test_postgres_reads_sql_as_the_parser_does(database, connect):
    for setting in ("standard_conforming_strings = off", "transform_null_equals = on", "DateStyle = German"):
        database.run(f"ALTER DATABASE {database.name} SET {setting}")
    result = connect().fetch(r"SELECT 'a\', NULL = NULL, DATE '2026-02-03'", LIMITS)
    assert result.rows == [["a\\", None, "2026-02-03"]]


@on(*MYSQLS)
def test_mysql_reads_sql_as_the_parser_does(database, connect):
    [(before,)] = database.run("SELECT @@global.sql_mode")
    database.run("SET GLOBAL sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES,HIGH_NOT_PRECEDENCE'")
    try:
        result = connect().fetch(r"""SELECT "text", 'a\'b', 1 || 0, NOT 1 BETWEEN -5 AND 5""", LIMITS)
    finally:
        database.run(f"SET GLOBAL sql_mode = '{before}'")
    assert result.rows == [["text", "a'b", 1, 0]]
