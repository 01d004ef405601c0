"""Requests and their trail in either state database, and on the way from one to the other."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import pytest

from tests.fixes.depot import refusal
from tests.support.server import eventually
from tieout.app.asking.ask import Conversations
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
    assert [thread.is_unread for thread in depot.service.reports.threads(depot.clerk, 9)] == [True]


@pytest.mark.parametrize("state", ["sqlite", "postgres"])
def test_one_server_at_a_time_resumes_a_question(depot, servers, state):
    settings = {"state_url": servers.create(state).url} if state == "postgres" else {}
    first, second = (depot.reopen(**settings).service for _ in range(2))
    answer = second.ask("payroll", depot.clerk)
    depot.approve(answer.approval)
    begun, released = Event(), Event()

    def status_after_a_round():
        second.follow_ups.run_now()
        return second.reports.get(answer.trace_id, depot.clerk).answer.status

    slow = replace(first.follow_ups, conversations=SimpleNamespace(resume=lambda *_: (begun.set(), released.wait(60))))
    with ThreadPoolExecutor() as pool:
        pool.submit(slow.run_now)
        assert begun.wait(60)
        meanwhile = status_after_a_round()
        released.set()
    assert (meanwhile, status_after_a_round()) == ("pending_approval", "done")


def test_a_slow_question_holds_up_no_other(depot, monkeypatch):
    service, begun, other_begun = depot.service, Event(), Event()

    def resume(_, record, __):
        if record.user == depot.clerk.user:
            begun.set()
            waited.append(other_begun.wait(20))
        else:
            other_begun.set()

    waited, (slow, other) = [], (service.ask("payroll", caller).approval for caller in (depot.clerk, depot.east))
    depot.approve(slow)
    monkeypatch.setattr(Conversations, "resume", resume)
    with service.working():
        assert begun.wait(60)
        depot.approve(other)
        eventually(lambda: waited)
    assert waited[0] is True


def test_a_fault_in_one_write_holds_up_no_other(depot, monkeypatch):
    requests = depot.propose("DELETE FROM customers WHERE id = 4"), depot.propose()
    with monkeypatch.context() as patch:
        patch.setattr(Transaction, "rows", lambda *_: 1 / 0)
        for request in requests:
            with pytest.raises(ZeroDivisionError):
                depot.approve(request)
    rows = Transaction.rows
    monkeypatch.setattr(Transaction, "rows", lambda *given: 1 / 0 if given[1].name == "orders" else rows(*given))
    depot.service.follow_ups.run_now()
    assert [depot.status(request) for request in requests] == ["applied", "approved"]
    assert depot.approvals.reject(requests[1].id, depot.boss, "It cannot be written.").status == "rejected"
