"""Requests and their trail in either home of the state, and on the way from one to the other."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.fixes.depot import refusal
from tieout.app.approvals.upkeep import Upkeep
from tieout.engines.writing import Transaction


def test_requests_waits_and_the_trail_move_to_postgres_and_go_on_there(depot, servers):
    before, url = depot.table(), servers.create("postgres").url
    applied, pending = depot.apply(), depot.propose("DELETE FROM orders WHERE id = 13")
    answer = depot.service.ask("payroll", depot.clerk)
    trail = depot.approvals.audit(depot.boss, 99)
    moved = depot.run("state", "move", url)
    assert moved.returncode == 0, moved.stderr

    assert depot.reopen(state_url=url).approvals.audit(depot.boss, 99) == trail
    depot.undo(depot.approve(pending))
    depot.undo(applied)
    assert (depot.table(), refusal(depot.undo, applied).code) == (before, "conflict")
    assert depot.trail(pending) == ["requested", "approved", "applying", "applied", "undone"]
    assert depot.run("approvals", "approve", answer.approval.id, "--yes", TIEOUT_STATE_URL=url).returncode == 0
    assert depot.service.reports.get(answer.trace_id, depot.clerk).answer.report.rows == [{"payroll": 13086}]


@pytest.mark.parametrize("state", ["sqlite", "postgres"])
def test_one_server_at_a_time_resumes_a_question(depot, servers, state):
    settings = {"state_url": servers.create(state).url} if state == "postgres" else {}
    first, second = (depot.reopen(**settings).service for _ in range(2))
    answer = second.ask("payroll", depot.clerk)
    depot.approve(answer.approval)
    begun, released = Event(), Event()

    def status_after_a_round():
        second.upkeep.run()
        return second.reports.get(answer.trace_id, depot.clerk).answer.status

    slow = Upkeep(first.store, first.approvals, lambda *_: (begun.set(), released.wait(60)))
    with ThreadPoolExecutor() as pool:
        pool.submit(slow.run)
        assert begun.wait(60)
        meanwhile = status_after_a_round()
        released.set()
    assert (meanwhile, status_after_a_round()) == ("pending_approval", "done")


def test_a_slow_question_holds_up_no_other(depot):
    service, begun, other_begun = depot.service, Event(), Event()

    def resume(record, _):
        if record.user == depot.clerk.user:
            begun.set()
            waited.append(other_begun.wait(20))
        else:
            other_begun.set()

    waited, (slow, other) = [], (service.ask("payroll", caller).approval for caller in (depot.clerk, depot.east))
    depot.approve(slow)
    with ThreadPoolExecutor() as pool:
        pool.submit(Upkeep(service.store, service.approvals, resume).run)
        assert begun.wait(60)
        depot.approve(other)
    assert waited == [True]


def test_a_fault_in_one_write_holds_up_no_other(depot, monkeypatch):
    requests = depot.propose("DELETE FROM customers WHERE id = 4"), depot.propose()
    with monkeypatch.context() as patch:
        patch.setattr(Transaction, "rows", lambda *_: 1 / 0)
        for request in requests:
            with pytest.raises(ZeroDivisionError):
                depot.approve(request)
    rows = Transaction.rows
    monkeypatch.setattr(Transaction, "rows", lambda *given: 1 / 0 if given[1].name == "orders" else rows(*given))
    depot.service.upkeep.run()
    assert [depot.status(request) for request in requests] == ["applied", "approved"]
    assert depot.approvals.reject(requests[1].id, depot.boss, "It cannot be written.").status == "rejected"
