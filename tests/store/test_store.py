import sqlite3
import stat
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from multiprocessing import get_context

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tieout.errors import Refusal, SetupError, Unavailable
from tieout.project import Caller
from tieout.store import QueryRecord, Result, Store
from tieout.store.schema import metadata


@pytest.fixture(params=["sqlite", "postgres"])
def state_url(request, servers):
    return servers.create("postgres").url if request.param == "postgres" else None


def test_the_migrations_make_the_declared_tables(tmp_path, state_url):
    with closing(Store(tmp_path, state_url)) as store, store.database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_one_snapshot_can_be_put_by_many_at_once(tmp_path, state_url):
    with closing(Store(tmp_path, state_url)) as store, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: store.snapshots.put("schema", "1", str(number)), range(200)))
        assert int(store.snapshots.get("schema", "1").content) in range(200)


def test_several_processes_can_make_the_state_at_once(tmp_path):
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        started = [
            pool.submit(
                exec, f"from tieout.store import Store; import pathlib; Store(pathlib.Path({str(tmp_path)!r}))", {}
            )
            for _ in range(3)
        ]
        assert [future.exception() for future in started] == [None] * 3


def test_the_state_is_private_and_stays_out_of_git(tmp_path):
    file = Store(tmp_path).backend.file
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert (file.parent / ".gitignore").read_text() == "*\n"


def test_state_from_a_later_version_is_left_alone(tmp_path):
    with closing(sqlite3.connect(Store(tmp_path).backend.file, isolation_level=None)) as state:
        state.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="Upgrade tieout"):
        Store(tmp_path)


def test_a_full_disk_is_named(tmp_path):
    with closing(Store(tmp_path)) as store:
        with store.database.connect() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        with pytest.raises(Unavailable, match="disk is full"):
            store.snapshots.put("schema", "1", "x" * 100_000)


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, and long enough to be seen not to be one" * 10)
    with pytest.raises(SetupError, match=r"notes\.txt"):
        Store(tmp_path, "sqlite:///notes.txt")


@pytest.mark.parametrize("other", [Caller("bo", "east"), Caller("ann"), Caller("ann", "west")])
def test_a_result_is_kept_for_its_user_and_role_alone(tmp_path, other):
    queries, ann = Store(tmp_path).queries, Caller("ann", "east")
    result = Result(
        query_id="q_1", sql="SELECT 1", columns=("n",), kinds=("decimal",), rows=[["1.10"]], truncated=False
    )
    queries.add(QueryRecord(ann, "test", "select 1", 1.0, result))
    assert queries.get("q_1", ann)[0] == result
    with pytest.raises(Refusal, match="no result"):
        queries.get("q_1", other)
