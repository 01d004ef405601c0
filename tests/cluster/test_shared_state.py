"""Several processes on one state."""

import json
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import pytest
from sqlalchemy import select

from tests.http.helpers import DIRECT, DRAFT, OPEN, PLAN, Held, events, reaches, steps, submit, using
from tests.support.scripted import Raw
from tests.support.server import eventually, serve
from tests.support.shop import TIEOUT, environment
from tieout.project import Caller
from tieout.store import Store
from tieout.store.schema import metadata

JOBS = 500


@pytest.fixture
def state(shop, servers):
    database = servers.create("postgres")
    (shop.folder / ".env").write_text(f"TIEOUT_STATE_URL={database.url}")
    return database


@contextmanager
def worker(shop, **variables):
    options = {"cwd": shop.folder, "env": environment(**variables), "stderr": subprocess.DEVNULL}
    with subprocess.Popen([TIEOUT, "worker"], stdout=subprocess.PIPE, **options) as process:
        try:
            assert process.stdout.readline().startswith(b"Working")
            yield process
        finally:
            process.kill()


def test_every_job_ends_once_though_a_worker_dies_and_postgres_restarts(shop, model, state, servers):
    held = Held(PLAN | {"say": DRAFT})
    model.will_say(*[held] * JOBS)
    settings = using(model) | {"TIEOUT_CONCURRENT_JOBS": "4", "TIEOUT_MODEL_TIMEOUT_S": "600"}
    with ExitStack() as running:
        one, other = (running.enter_context(serve(shop, **settings)) for _ in range(2))
        doomed, _ = (running.enter_context(worker(shop, **settings)) for _ in range(2))
        token = one.token("ann")
        clients = one.client(token=token), other.client(token=token)

        def post(number):
            return submit(clients[number % 2], OPEN if number < 100 else DIRECT, thread_id=f"t{number % 400}")

        with ThreadPoolExecutor(4) as pool:
            jobs = list(pool.map(post, range(JOBS)))
        eventually(lambda: len(model.requests) >= 16)  # so each process, the doomed one too, is in the middle of four
        with clients[0].stream("GET", f"{jobs[0]}/events") as response:
            begun = next(events(response))
        doomed.kill()
        held.release()
        eventually(lambda: state.run("SELECT COUNT(*) FROM jobs WHERE status = 'done'")[0][0] > 50)
        state.close()
        with servers.server("postgres").stopped():
            assert (clients[0].get("/healthz").status_code, clients[0].get("/readyz").status_code) == (200, 503)
            assert clients[1].get(jobs[0]).json()["error"]["code"] == "state_unavailable"
        eventually(lambda: state.run("SELECT DISTINCT status FROM jobs") == [("done",)], seconds=400)

        resumed = steps(clients[1], jobs[0], **{"Last-Event-ID": str(begun["id"])})
        assert [begun, *resumed] == steps(clients[0], jobs[0])
        assert resumed[-1]["answer"]["report"]
    once_each = Counter(job.rpartition("/")[2] for job in jobs)
    assert len(once_each) == JOBS
    endings = "SELECT job_id FROM job_events WHERE status IN ('done', 'failed', 'cancelled', 'waiting')"
    for query in endings, "SELECT trace_id FROM turns WHERE status = 'done'":
        assert Counter(job_id for (job_id,) in state.run(query)) == once_each


@pytest.mark.parametrize("backend", ["sqlite", "postgres"])
def test_what_one_server_began_another_can_cancel_retry_and_follow(shop, model, request, backend):
    if backend == "postgres":
        request.getfixturevalue("state")
    model.will_say(planning := Held(PLAN), PLAN, DRAFT)
    with serve(shop, **using(model)) as one, serve(shop, **using(model)) as other:
        token = one.token("ann")
        here, there = one.client(token=token), other.client(token=token)
        job = submit(here)
        planning.reached()
        assert there.post(f"{job}/cancel").json()["status"] == "cancelled"
        planning.release()
        there.post(f"{job}/retry")
        reaches(here, job, "done")
        thread = here.post("/chat", json={"message": "refunds last month"}).json()["thread_id"]
        followed = there.post("/chat", json={"message": "by channel", "thread_id": thread}).json()
        assert list(followed["report"]["rows"][0]) == ["channel", "refunds"]


def test_every_job_is_answered_behind_a_transaction_pooler(shop, model, servers):
    database = servers.create("postgres")
    (shop.folder / ".env").write_text(f"TIEOUT_STATE_URL={servers.pooled(database)}")
    model.will_say(*[PLAN | {"say": DRAFT}] * 30)
    with serve(shop, **using(model)) as server, worker(shop, **using(model)), ThreadPoolExecutor(6) as pool:
        ann = server.client("ann")
        answers = pool.map(lambda number: ann.post("/chat", json=OPEN | {"thread_id": f"t{number}"}).json(), range(30))
        assert Counter(answer.get("status") for answer in answers) == {"done": 30}
        assert "Traceback" not in server.log


def test_a_nul_in_a_users_text_is_recorded(shop, state):
    service = shop.service(state_url=state.url)
    assert service.call("execute_sql", {"sql": "SELECT 1", "purpose": "a\0b"}, Caller("ann"))["rows"] == [[1]]
    assert state.run("SELECT purpose FROM queries") == [("a\ufffdb",)]


def test_the_state_moves_whole_and_a_failed_job_goes_on_from_its_checkpoint(shop, model, servers):
    target = servers.create("postgres")
    model.will_say({"look": [{"tool": "list_tables"}]}, Raw(401))
    with serve(shop, **using(model)) as server:
        token = server.token("ann")
        ann = server.client(token=token)
        ann.post("/chat", json={"message": "金额一律用万元"})
        thread = ann.post("/chat", json={"message": "上月退款金额"}).json()["thread_id"]
        reaches(ann, job := submit(ann), "failed")
        assert "Stop it first" in shop.run("state", "move", target.url).stderr
    moved = shop.run("state", "move", target.url, "--json")
    assert moved.returncode == 0, moved.stderr
    with closing(Store(shop.folder)) as before, closing(Store(shop.folder, target.url)) as after:
        assert contents(after) == contents(before)
    assert json.loads(moved.stdout)["turns"] == 3
    assert "holds a state already" in shop.run("state", "move", target.url).stderr

    model.will_say(PLAN, DRAFT)
    with serve(shop, **using(model), TIEOUT_STATE_URL=target.url) as server:
        ann = server.client(token=token)
        assert "万元" in ann.post("/chat", json={"message": "按渠道呢", "thread_id": thread}).json()["report"]["answer"]
        ann.post(f"{job}/retry")
        reaches(ann, job, "done")
    assert "list_tables:" in model.told(2)


def contents(store):
    tables = (table for name, table in metadata.tables.items() if name != "heartbeats")
    with store.database.connect() as connection:
        return {table.name: sorted(map(repr, connection.execute(select(table)))) for table in tables}


def test_a_state_that_cannot_be_reached_is_named_without_its_password(shop, servers):
    missing = servers.server("postgres").url("not_there")
    failed = shop.run("ask", "sales", TIEOUT_STATE_URL=f"{missing}?password=hunter2")
    assert "state database" in failed.stderr
    assert "hunter2" not in failed.stderr


def test_a_sync_reaches_the_other_processes(shop):
    running, operator = shop.service(), shop.service()
    assert running.ask("kiosk sales", Caller("ann")).status == "needs_model"
    shop.sql("UPDATE orders SET channel = 'kiosk' WHERE id % 2")
    operator.sync(operator.project.operator())
    eventually(lambda: running.ask("kiosk sales", Caller("ann")).status == "done")
