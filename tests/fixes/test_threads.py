"""Questions that wait for an approver, and go on with the outcome."""

import pytest

from tests.fixes.depot import TO_ONLINE, refusal
from tests.support.scripted import sql_plan
from tests.support.server import eventually, serve
from tieout.evals.sandbox import without_answers
from tieout.project import Caller

WISH = "把订单 10 的渠道改成线上"


@pytest.fixture
def agent(depot, model):
    return depot.reopen(model="scripted", base_url=model.url)


def later(depot, answer, caller=None):
    depot.service.follow_ups.run_now()
    return depot.service.reports.get(answer.trace_id, caller or depot.clerk).answer


def test_the_planner_proposes_a_fix_in_the_askers_own_words(agent, model):
    model.will_say({"fix": "UPDATE orders SET channel = 'online'"}, {"fix": TO_ONLINE})
    answer = agent.service.ask(WISH, agent.clerk)
    assert "needs a WHERE" in model.told()
    assert (answer.status, answer.approval.words, answer.approval.affected_rows) == ("pending_approval", WISH, 1)
    assert later(agent, answer).status == "pending_approval"
    agent.approve(answer.approval)
    assert later(agent, answer).message == "bob 已批准，orders 的 1 行已改动。"


def test_only_those_who_may_propose_have_a_planner_that_can(agent, model):
    model.will_say({"look": [{"tool": "propose_fix", "arguments": {"sql": TO_ONLINE}}]}, {"decline": "No."})
    agent.service.ask(WISH, agent.clerk)
    assert '"fix"' in model.told()
    model.will_say({"fix": TO_ONLINE})
    assert agent.service.ask(WISH, Caller("sam")).error["code"] == "not_permitted"
    assert '"fix"' not in model.told()
    assert agent.approvals.audit(agent.boss, 10) == []


def test_a_rejection_is_passed_on_with_no_other_try(agent, model):
    model.will_say({"fix": TO_ONLINE})
    answer = agent.service.ask("Move order 10 to the web shop", agent.clerk)
    agent.approvals.reject(answer.approval.id, agent.boss, "It was sold over the counter.")
    told = later(agent, answer)
    assert (told.status, told.message) == ("declined", "Rejected by bob: It was sold over the counter.")
    assert len(model.requests) == 1
    model.will_say({"decline": "It was rejected."})
    agent.service.ask("What became of it?", agent.clerk, answer.thread_id)
    assert '"approval": "rejected"' in model.told()


def test_a_plan_is_carried_out_as_approved_without_being_made_again(agent, model):
    model.will_say(sql_plan("SELECT MAX(pay) AS top FROM salaries", "SELECT MIN(pay) AS low FROM salaries"))
    answer = agent.service.ask("How far apart are wages?", agent.clerk)
    agent.approve(answer.approval)
    agent.approve(later(agent, answer).approval)
    model.will_say("From {q2.low} to {q1.top}.")
    report = later(agent, answer).report
    assert (report.answer, len(model.requests)) == ("From 4,321 to 8,765.", 2)

    assert refusal(agent.service.reports.share, answer.trace_id, agent.clerk).code == "not_permitted"
    agent.service.store.threads.amend(answer.trace_id, agent.clerk, share_id="made_by_an_earlier_version")
    assert refusal(agent.service.reports.shared, "made_by_an_earlier_version", agent.other_boss).code == "not_permitted"
    agent.service.reports.rate(answer.trace_id, agent.clerk, "wrong")
    for_an_admin = (
        *agent.service.traces.get(answer.trace_id, agent.boss),
        *agent.service.review_inbox.latest(agent.boss, 9),
    )
    assert ["8,765" in seen.model_dump_json() for seen in for_an_admin] == [False, False]


def test_an_investigation_goes_on_after_one_of_its_rounds_is_approved(agent, model):
    rounds = ("SELECT COUNT(*) AS orders FROM orders", "SELECT MAX(pay) AS top FROM salaries")
    model.will_say(*(sql_plan(sql) | {"continue": True} for sql in rounds), {"answer": "It is {q2.top}."})
    answer = agent.service.ask("What is the best wage here?", agent.clerk)
    agent.approve(answer.approval)
    assert later(agent, answer).report.answer == "It is 8,765."


def test_a_direct_question_waits_for_days_and_keeps_its_dates(depot):
    depot.sql("ALTER TABLE salaries ADD paid DATE DEFAULT '2026-03-02'")
    depot.edit("{approval: true}", "{approval: true, time: paid}").reopen(now="2026-03-18")
    answer = depot.service.ask("payroll this month", depot.clerk)
    assert (answer.status, "13086" in answer.model_dump_json()) == ("pending_approval", False)

    depot.reopen(now="2026-04-02", thread_idle_hours=1e-9)
    follow_up = depot.service.ask("and last year?", depot.clerk, answer.thread_id)
    assert follow_up.status == "pending_approval"
    depot.approve(answer.approval)
    assert later(depot, answer).report.rows == [{"payroll": 13086}]
    assert later(depot, follow_up).status == "pending_approval"


def test_an_evaluation_can_neither_write_nor_announce(depot):
    depot.open(approvals={"webhook": {"url": "http://127.0.0.1:1/", "secret": "x" * 24}})
    project = without_answers(depot.service.project, [], [])
    assert (project.writes, project.approvals.webhook) == (None, None)


def test_a_job_waits_through_a_restart_and_is_done_after_the_decision(depot, model):
    variables = {"TIEOUT_MODEL": "scripted", "TIEOUT_BASE_URL": model.url}
    model.will_say({"fix": TO_ONLINE})
    with serve(depot, **variables) as server:
        cleo = server.client("cleo", "boss")
        job = f"/jobs/{cleo.post('/jobs', json={'message': WISH}).json()['job_id']}"
        eventually(lambda: cleo.get(job).json()["status"] == "waiting")
    with serve(depot, **variables) as server:
        cleo, bob = server.client("cleo", "boss"), server.client("bob", "boss")
        [request] = bob.get("/approvals").json()
        path = f"/approvals/{request['id']}"
        assert cleo.post(f"{path}/approve").status_code == 403
        assert bob.post(f"{path}/edit").json()["approval"]["revision"] == 2
        assert bob.post(f"{path}/approve").status_code == 409
        assert bob.post(f"{path}/approve", json={"revision": 2}).json()["status"] == "applied"
        eventually(lambda: cleo.get(job).json()["status"] == "done")
        assert cleo.get(job).json()["answer"]["approval"]["status"] == "applied"

        undo = bob.post(f"{path}/undo").json()["approval"]["id"]
        assert cleo.post(f"/approvals/{undo}/reject", json={"reason": "Keep it."}).json()["status"] == "rejected"
        assert [event["action"] for event in bob.get("/audit", params={"limit": 2}).json()] == ["rejected", "requested"]
    assert depot.table()[0][2] == "online"
