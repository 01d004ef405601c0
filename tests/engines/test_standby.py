"""A real standby, which cancels a query at once when it holds up the changes that come from the primary."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.servers import HOST, Postgres
from tieout.engines import open_engine
from tieout.errors import Unavailable
from tieout.project import Project
from tieout.project.specs import Limits

# It gives two batches of rows, and then sleeps, but only until the primary has emptied `pauses`.
SLOW_ONCE = """SELECT n FROM generate_series(1, 2500) n
WHERE CASE WHEN n = 2400 THEN pg_sleep((SELECT COUNT(*) * 60 FROM pauses)) IS NOT NULL ELSE true END"""


class Standby(Postgres):
    def __init__(self, folder, primary):
        super().__init__(folder)
        self.primary = primary

    def install_command(self):
        source = ["-h", HOST, "-p", str(self.primary.port), "-U", "postgres"]
        return [self.bin / "pg_basebackup", *source, "-D", self.data, "-R", "-N", "-c", "fast"]

    def serve_command(self):
        return [*super().serve_command(), "-c", "max_standby_streaming_delay=0"]


@pytest.fixture(scope="module")
def pair():
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        primary = Postgres(Path(first))
        standby = Standby(Path(second), primary)
        try:
            for server in (primary, standby):
                server.install()
                server.start()
            with closing(primary.connect("postgres")) as writer, closing(standby.connect("postgres")) as reader:
                writer.execute("CREATE TABLE pauses (n INTEGER)")
                wait_for(reader, "SELECT to_regclass('pauses')")
                yield writer, reader, standby.url("postgres")
        finally:
            standby.stop()
            primary.stop()


def wait_for(connection, sql):
    deadline = time.monotonic() + 60
    while not connection.execute(sql).fetchone()[0]:
        assert time.monotonic() < deadline, sql
        time.sleep(0.02)


def fetch_during_a_conflict(pair, sink=None):
    writer, reader, url = pair
    writer.execute("INSERT INTO pauses VALUES (1)")
    wait_for(reader, "SELECT COUNT(*) FROM pauses")
    with closing(open_engine(Project(database=url))) as engine, ThreadPoolExecutor() as threads:
        running = threads.submit(engine.fetch, SLOW_ONCE, Limits(timeout_s=50, max_rows=5000), sink)
        wait_for(reader, "SELECT COUNT(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
        writer.execute("TRUNCATE pauses")
        return running.result()


def test_a_query_that_a_standby_cancels_is_run_again(pair):
    assert fetch_during_a_conflict(pair).rows == [[n] for n in range(1, 2501)]


def test_a_stream_that_is_run_again_gives_each_row_once(pair):
    fetch_during_a_conflict(pair, sink := [])
    assert sink == [[n] for n in range(1, 2501)]


def test_a_conflict_that_lasts_is_not_blamed_on_the_query(pair, monkeypatch):
    monkeypatch.setattr("tieout.engines.pooled.RETRY_PAUSES_S", ())
    with pytest.raises(Unavailable, match=r"conflict with recovery.*hot_standby_feedback"):
        fetch_during_a_conflict(pair)
