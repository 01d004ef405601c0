"""What grows old, on each kind of state database."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from dbos import DBOSClient
from sqlalchemy import func, select, update

from tests.support.scripted import Raw
from tests.support.server import eventually
from tests.tracing.helpers import DRAFT, LOOK, OPEN, PLAN
from tieout.app import Question
from tieout.errors import Refusal
from tieout.project import Caller
from tieout.store import utc_now
from tieout.store.retention import prune
from tieout.store.schema import metadata

ANN = Caller("ann")
ASK_BACK = {"ask": [{"question": "Which days?", "options": ["Saturday", "Sunday"]}]}
COUNT = {"sql": "SELECT COUNT(*) FROM orders"}
EXPIRING = {"queries", "traces", "jobs", "job_events"}


def grow_old(service, days):
    with service.store.database.begin() as state:
        for table in metadata.tables.values():
            if table.name in EXPIRING | {"turns", "model_calls"}:
                state.execute(update(table).values(at=utc_now() - timedelta(days)))


def counts(service):
    with service.store.database.connect() as state:
        return {name: state.scalar(select(func.count()).select_from(table)) for name, table in metadata.tables.items()}


def queued(service):
    client = DBOSClient(system_database_url=service.store.backend.queue_url())
    listed = client.list_workflows(name="jobs", load_input=False, load_output=False)
    client.destroy()
    return {each.workflow_id.split(":")[1] for each in listed}


@pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
def test_old_records_go_and_those_still_needed_stay(shop, model, database):
    model.will_say(LOOK, PLAN, DRAFT, Raw(401), LOOK, ASK_BACK)
    service = shop.service(model, state_url=database.url, retention_days=30)
    with service.working():
        done, failed, waiting = (service.ask(OPEN, ANN) for _ in range(3))
    looked = {
        answer.status: next(
            s.facts["query_id"] for s in service.traces.get(answer.trace_id, ANN)[0].steps if s.kind == "query"
        )
        for answer in (done, waiting)
    }
    failed_run = {"configurable": {"thread_id": failed.trace_id}}

    grow_old(service, 29)
    assert prune(service.store, service.settings.retention_days) == {"jobs": 0, "results": 0, "traces": 0}
    assert service.store.checkpoints.get_tuple(failed_run)

    grow_old(service, 31)
    recent, before = service.call("execute_sql", COUNT, ANN)["query_id"], counts(service)
    prune(service.store, service.settings.retention_days)
    assert {name for name, count in counts(service).items() if count != before[name]} == EXPIRING
    for query_id in (recent, done.report.sections[0].query_id, looked["needs_clarification"]):
        assert service.reports.result(query_id, ANN).rows
    assert service.reports.shared(service.reports.share(done.trace_id, ANN), Caller("bob")).answer == done
    assert service.jobs.get(waiting.trace_id, ANN).status == "waiting"
    assert service.traces.get(waiting.trace_id, ANN)
    assert service.store.checkpoints.get_tuple(failed_run) is None
    for find, name in (
        (service.reports.result, looked["done"]),
        (service.traces.get, done.trace_id),
        (service.jobs.get, failed.trace_id),
    ):
        with pytest.raises(Refusal):
            find(name, ANN)


def test_it_runs_by_itself_in_sync_and_in_a_server(shop):
    service = shop.service()
    service.call("execute_sql", COUNT, ANN)
    grow_old(service, 91)
    service.sync(service.project.operator())
    assert counts(service)["traces"] == 0
    service.call("execute_sql", COUNT, ANN)
    grow_old(service, 91)
    with service.working():
        eventually(lambda: counts(service)["traces"] == 0)


def test_a_worker_removes_the_queues_record_of_work_that_ended_long_ago(shop):
    service = shop.service()
    with service.working():
        job_id = service.jobs.submit(Question(message="sales last month"), ANN).job_id
        service.jobs.wait(job_id, ANN, lambda _: None)
    assert queued(service) == {job_id}
    with closing(sqlite3.connect(f"{service.store.backend.file}.queue", isolation_level=None)) as queue:
        queue.execute("UPDATE workflow_status SET created_at = 0, status = 'SUCCESS'")
    with service.working():
        eventually(lambda: not queued(service))
    assert service.jobs.get(job_id, ANN).status == "done"
