"""What a request, its thread and the audit trail say as it changes, and who may approve their own."""

from dataclasses import replace

import pytest

from tests.fixes.depot import TO_ONLINE, refusal
from tests.fixes.test_reads import request_in, run
from tests.fixes.test_threads import later


def test_a_thread_follows_its_fix_through_staleness_an_edit_and_an_undo(depot, model):
    depot.reopen(model="scripted", base_url=model.url)
    model.will_say({"fix": TO_ONLINE})
    answer = depot.service.ask("Move order 10 to the web shop", depot.clerk)

    def told():
        depot.service.follow_ups.run_now()
        return depot.service.reports.thread(answer.thread_id, depot.clerk).turns[0].answer

    depot.sql("UPDATE orders SET amount = 99 WHERE id = 10")
    refusal(depot.approve, answer.approval)
    assert (told().approval.status, told().message[:19]) == ("stale", "Nothing was written")
    assert depot.service.counts(depot.clerk)["approvals"] == 1

    edited = depot.approvals.edit(
        answer.approval.id, depot.other_boss, "/* no sale */ delete from orders where id = 10"
    )
    assert (told().approval.sql, told().approval.verb) == (edited.sql, "DELETE")
    assert "would delete 1 row" in told().message
    assert "rewritten by bea" in told().message

    applied = depot.approve(edited)
    assert "1 row of orders was deleted" in told().message
    depot.undo(applied)
    assert told().approval.status == "undone"
    assert "has since been undone" in told().message


def test_an_answer_that_follows_a_decision_is_unread_until_it_is_looked_at(depot):
    service, answer = depot.service, depot.service.ask("payroll", depot.clerk)

    def marks():
        return service.counts(depot.clerk)["threads"], service.reports.threads(depot.clerk, 9)[0].is_unread

    assert [service.counts(each)["approvals"] for each in (depot.clerk, depot.boss)] == [0, 1]
    assert marks() == (0, False)
    depot.approve(answer.approval)
    later(depot, answer)
    assert (marks(), service.counts(depot.boss)["approvals"]) == ((1, True), 0)
    service.reports.mark_read(answer.thread_id, depot.clerk)
    assert marks() == (0, False)


def test_an_approver_counts_only_what_they_may_see(depot):
    depot.propose("UPDATE customers SET note = 'x' WHERE id = 2")
    assert [depot.service.counts(each)["approvals"] for each in (depot.east, depot.boss)] == [0, 1]


def test_an_approved_read_is_ended_and_not_rejected(depot):
    answer = depot.service.ask("payroll", depot.clerk)
    depot.approve(answer.approval)
    assert later(depot, answer).status == "done"
    assert depot.service.reports.sharing(answer.trace_id, depot.clerk).roles == []
    assert depot.approvals.reject(answer.approval.id, depot.boss, "Enough.").status == "ended"
    assert depot.trail(answer.approval) == ["requested", "approved", "ended"]


def test_one_undo_waits_at_a_time(depot):
    applied = depot.apply()
    undo = depot.approvals.undo(applied.id, depot.clerk)
    assert depot.approvals.undo(applied.id, depot.clerk).id == undo.id
    assert undo.id in refusal(depot.approvals.undo, applied.id, depot.boss).message
    shown = depot.approvals.get(applied.id, depot.boss)
    assert (shown.may, shown.waiting_undo) == ((), undo.id)
    depot.approvals.reject(undo.id, depot.boss, "Keep it.")
    assert depot.approvals.get(applied.id, depot.boss).may == ("undo",)


def test_the_trail_says_what_was_taken_back_and_what_was_not_written(depot):
    applied = depot.apply()
    undo = depot.approvals.undo(applied.id, depot.clerk)
    depot.sql("UPDATE orders SET amount = 99 WHERE id = 10")
    refusal(depot.approve, undo)
    assert depot.approvals.audit(depot.boss, 1)[0].undoes == applied.id
    printed = depot.run("audit").stdout
    assert "undo stale, nothing written" in printed
    assert "takes back: UPDATE" in printed


def test_a_request_says_why_it_waits_for_someone_else(depot):
    request = depot.open(quorum=2).propose()
    request = depot.approvals.edit(request.id, depot.other_boss, TO_ONLINE.replace("10", "12"))
    depot.approve(request)
    auditor = replace(depot.boss, user="al", can=frozenset({"admin"}))
    viewers = depot.clerk, depot.other_boss, depot.boss, auditor, replace(depot.boss, user="bo")
    reasons = [depot.approvals.get(request.id, each).cannot_approve for each in viewers]
    assert reasons == ["own", "rewrote", "voted", "no_permission", None]


@pytest.mark.parametrize("allowed", [[], ["reads"], ["fixes"], ["reads", "fixes"]], ids=str)
def test_askers_approve_their_own_only_as_far_as_the_project_says(depot, allowed):
    depot.open(approvals={"self_approve": allowed})
    for name, request, outcome in ("reads", request_in(run(depot)), "approved"), ("fixes", depot.propose(), "applied"):
        if name in allowed:
            assert depot.approve(request, depot.clerk).status == outcome
        else:
            assert refusal(depot.approve, request, depot.clerk).code == "not_permitted"


def test_approving_ones_own_is_one_vote_and_takes_the_right_to_propose(depot):
    request = depot.open(approvals={"self_approve": "fixes"}, quorum=2).propose()
    assert refusal(depot.approve, request, replace(depot.clerk, can=frozenset({"ask"}))).code == "not_permitted"
    assert [depot.approve(request, depot.clerk).status for _ in range(2)] == ["pending", "pending"]
