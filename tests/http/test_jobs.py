"""Jobs, in a real server."""

import stat
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.http.helpers import DIRECT, DRAFT, OPEN, PLAN, Held, events, fault, reaches, steps, submit, using
from tests.support.scripted import Raw
from tests.support.server import eventually, serve
from tieout.app import Question
from tieout.app.auth import SignIn
from tieout.engines import Cancellation
from tieout.errors import TieoutError

CLARIFY = {"ask": [{"question": "Which days?", "options": ["Saturdays", "Both"]}]}


def test_the_steps_stream_with_no_figure_until_the_last_and_resume(ann, model):
    model.will_say(PLAN, writing := Held("Weekends had 987,654 orders."), DRAFT)
    job = submit(ann)
    with ann.stream("GET", f"{job}/events") as response:
        first = [step for _, step in zip(range(4), events(response), strict=False)]
    assert [(step["status"], step["answer"]) for step in first] == [
        (status, None) for status in ("queued", "planning", "querying", "writing")
    ]
    writing.release()
    (last,) = steps(ann, job, **{"Last-Event-ID": str(first[-1]["id"])})
    assert (last["status"], last["answer"]) == ("done", ann.get(job).json()["answer"])
    assert "987,654" not in last["answer"]["report"]["answer"]
    assert steps(ann, job, **{"Last-Event-ID": str(last["id"])}) == []


def test_chat_waits_for_a_job_unless_asked_not_to(ann, model):
    model.will_say(PLAN, DRAFT, PLAN, DRAFT)
    assert ann.post("/chat", json=OPEN).json()["usage"]["model_calls"] == 2
    assert ann.post("/chat", json=DIRECT, headers={"Prefer": "respond-async"}).status_code == 200
    accepted = ann.post("/chat", json=OPEN, headers={"Prefer": "respond-async"})
    assert accepted.status_code == 202
    reaches(ann, accepted.headers["Location"], "done")


def test_repeats_join_the_running_job(ann, model):
    model.will_say(planning := Held(PLAN), DRAFT)
    with ThreadPoolExecutor(5) as pool:
        (job,) = set(pool.map(submit, [ann] * 5))
    planning.release()
    reaches(ann, job, "done")
    assert len(model.requests) == 2


def test_a_key_names_one_request_of_one_user(server, ann):
    def post(client, question):
        return client.post("/jobs", json=question, headers={"Idempotency-Key": "k"})

    job_id = post(ann, DIRECT).json()["job_id"]
    reaches(ann, f"/jobs/{job_id}", "done")
    assert post(ann, DIRECT).json()["job_id"] == job_id
    assert post(server.client("bob"), DIRECT).json()["job_id"] != job_id
    assert fault(post(ann, OPEN)) == (409, "conflict")


def test_a_retry_goes_on_from_the_failed_step(ann, model):
    model.will_say({"look": [{"tool": "describe_table", "arguments": {"table": "orders"}}]}, Raw(418))
    failed = reaches(ann, job := submit(ann), "failed")
    model.will_say(PLAN, DRAFT)
    assert ann.post(f"{job}/retry").status_code == 200
    reaches(ann, job, "done")
    assert model.requests[2]["messages"] == model.requests[1]["messages"] != model.requests[0]["messages"]
    assert [turn["answer"]["status"] for turn in ann.get(f"/threads/{failed['thread_id']}").json()["turns"]] == ["done"]
    assert fault(ann.post(f"{job}/retry")) == (409, "conflict")


def test_a_clarification_waits_until_it_is_answered(ann, model):
    model.will_say(CLARIFY, PLAN, DRAFT)
    waiting = reaches(ann, job := submit(ann), "waiting")
    assert ann.post("/chat", json={"message": "B", "thread_id": waiting["thread_id"]}).json()["status"] == "done"
    assert ann.get(job).json()["status"] == "done"


def test_a_job_that_waits_for_a_clarification_can_be_cancelled(ann, model):
    model.will_say(CLARIFY)
    reaches(ann, job := submit(ann), "waiting")
    assert ann.post(f"{job}/cancel").json()["status"] == "cancelled"


def test_cancelling_a_job_withdraws_the_request_that_it_waits_for(shop):
    shop.edit("    time: placed_at\n", "    time: placed_at\n    approval: true\n")
    with serve(shop) as server:
        ann, sam = server.client("ann"), server.client("sam", "steward")
        request = reaches(ann, job := submit(ann, DIRECT), "waiting")["answer"]["approval"]["id"]
        assert ann.post(f"{job}/cancel").json()["status"] == "cancelled"
        assert fault(sam.post(f"/approvals/{request}/approve")) == (409, "conflict")
        eventually(lambda: ann.get(job.replace("jobs", "reports")).json()["answer"]["status"] == "declined")
        assert ann.get(job).json()["status"] == "cancelled"
        assert fault(ann.post(f"{job}/retry")) == (409, "conflict")


def test_messages_on_one_thread_take_turns_in_order_and_hold_up_no_other(ann, model):
    model.will_say(planning := Held(PLAN), DRAFT)
    submit(ann, thread_id="one")
    planning.reached()
    later = [f"sales in the last {days} days" for days in range(2, 8)]
    for message in later:
        last = ann.post("/chat", json={"message": message, "thread_id": "one"}, headers={"Prefer": "respond-async"})
    reaches(ann, submit(ann, DIRECT, thread_id="other"), "done")
    assert [job["status"] for job in ann.get("/threads/one").json()["jobs"]] == ["planning"] + ["queued"] * len(later)
    planning.release()
    reaches(ann, last.headers["Location"], "done")
    assert [turn["question"] for turn in ann.get("/threads/one").json()["turns"]] == [OPEN["message"], *later]


def test_a_cancelled_job_takes_no_further_step_and_a_retry_waits_for_no_earlier_call(ann, model):
    model.will_say(PLAN, writing := Held("Too late: {orders}."), DRAFT)
    job = submit(ann, thread_id="t")
    writing.reached()
    queued = submit(ann, DIRECT, thread_id="t")
    assert [ann.post(f"{each}/cancel").json()["status"] for each in (queued, job)] == ["cancelled"] * 2
    reaches(ann, submit(ann, {"message": "sales last week"}, thread_id="t"), "done")
    assert [turn["question"] for turn in ann.get("/threads/t").json()["turns"]] == ["sales last week"]
    ann.post(f"{job}/retry")
    assert reaches(ann, job, "done")["answer"]["report"]["answer"].startswith("Weekends had")
    writing.release()


def test_a_stream_ends_when_its_token_is_revoked(server, model):
    model.will_say(planning := Held({"decline": "No."}))
    client = server.client("leaver")
    with client.stream("GET", f"{submit(client)}/events") as response, SignIn.open(server.folder) as signin:
        planning.reached()
        signin.revoke("leaver")
        assert {step["status"] for step in events(response)} <= {"queued", "planning"}
    planning.release()


def test_the_state_is_private(server, ann, model):
    model.will_say(PLAN, DRAFT)
    ann.post("/chat", json=OPEN)
    files = [file for file in (server.folder / ".tieout").glob("state.*") if file.stat().st_size]
    assert {"state.sqlite.queue", "state.sqlite.checkpoints"} <= {file.name for file in files}
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


@pytest.mark.parametrize(("stop", "exit_code"), [("kill", -9), ("terminate", 0)])
def test_jobs_outlive_the_server_and_no_finished_step_is_done_again(shop, model, stop, exit_code):
    model.will_say(PLAN, writing := Held(DRAFT), DRAFT)
    with serve(shop, **using(model)) as first:
        client = first.client(token=(token := first.token("ann")))
        job = submit(client, thread_id="t")
        writing.reached()
        follower = submit(client, DIRECT, thread_id="t")
        getattr(first.process, stop)()
        assert first.process.wait(60) == exit_code
    shop.sql("DELETE FROM orders")  # so that the query would give another figure, if it ran again
    with serve(shop, **using(model)) as second:
        client = second.client(token=token)
        reaches(client, follower, "done")
        assert reaches(client, job, "done")["answer"]["report"]["rows"][0]["orders"] > 0
        assert client.get("/threads/t").json()["turns"][0]["question"] == OPEN["message"]
        assert second.link is None
    writing.release()
    assert len(model.requests) == 3
    assert model.requests[2] == model.requests[1]
    assert "Traceback" not in second.log


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_a_query_stops_in_the_database_however_its_request_ends(database, shop, model):
    def asleep():
        return database.run("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")

    database.run("CREATE TABLE pace AS SELECT 600 AS seconds")
    database.run("CREATE VIEW naps AS SELECT pg_sleep(seconds)::text AS nap FROM pace")
    (shop.folder / "tieout.yaml").write_text(
        f"database: {database.url}\nlimits: {{timeout_s: 600}}\nmetrics: {{dozing: {{sql: COUNT(naps.nap)}}}}\n"
        "tables: {naps: {columns: {nap: {mask: full}}}}\nroles: {sleeper: {unmask: [naps.nap]}}"
    )
    question = {"message": "dozing", "query": {"metrics": ["dozing"]}}
    call = {"name": "query_metrics", "arguments": question["query"]}
    with serve(shop) as server, ThreadPoolExecutor() as pool:
        client = server.client(token=(token := server.token("ann", "sleeper")))
        job = submit(client, question)
        eventually(asleep)
        client.post(f"{job}/cancel")
        eventually(lambda: not asleep())

        for path, body in (
            ("/chat", question),
            ("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}),
        ):
            dropped = pool.submit(client.post, path, json=body, timeout=2)
            eventually(asleep)
            assert isinstance(dropped.exception(), httpx2.ReadTimeout)
            eventually(lambda: not asleep())

        client.post(f"{job}/retry")
        eventually(asleep)
        server.process.terminate()
        eventually(lambda: not asleep())
        server.process.wait(60)
    database.run("UPDATE pace SET seconds = 0")
    with serve(shop) as server:
        assert reaches(server.client(token=token), job, "done")["answer"]["report"]["rows"] == [{"dozing": 1}]
    assert "Traceback" not in server.log


def test_a_follow_up_that_is_sent_again_with_its_key_is_asked_once_and_needs_no_job(ann):
    thread = ann.post("/chat", json=DIRECT).json()["thread_id"]
    follow_up = {"message": "and the month before?", "thread_id": thread}
    headers = {"Idempotency-Key": "k", "Prefer": "respond-async"}
    with ThreadPoolExecutor(3) as pool:
        first, *repeats = pool.map(lambda _: ann.post("/chat", json=follow_up, headers=headers).json(), range(3))
    period = first["query"]["period"]
    assert (period["start"], period["end"], repeats) == ("2026-01-01", "2026-01-31", [first, first])
    assert len(ann.get(f"/threads/{thread}").json()["turns"]) == 2
    for route in "/chat", "/jobs":
        assert fault(ann.post(route, json=DIRECT, headers=headers)) == (409, "conflict")


def test_a_cancelled_question_and_its_thread_can_still_be_opened(ann, model):
    model.will_say(planning := Held(PLAN))
    job = submit(ann)
    planning.reached()
    cancelled = ann.post(f"{job}/cancel").json()
    planning.release()
    thread = ann.get(f"/threads/{cancelled['thread_id']}").json()
    assert (thread["turns"], thread["jobs"], thread["cancelled"]) == ([], [], [cancelled])
    assert [(each["thread_id"], each["title"]) for each in ann.get("/threads").json()] == [
        (cancelled["thread_id"], OPEN["message"])
    ]


def test_a_period_in_words_gives_what_the_same_words_give_in_a_question(ann):
    asked = ann.post("/chat", json={"message": "sales this month vs last month"}).json()
    edited = {"message": "sales", "query": {"metrics": ["gmv"], "compare": "previous"}, "period": "this month"}
    assert ann.post("/chat", json=edited).json()["report"]["rows"] == asked["report"]["rows"]
    assert ann.post("/chat", json=edited | {"period": "by channel"}).json()["error"]["code"] == "invalid_query"


def test_a_cancelled_direct_question_keeps_its_place_and_can_be_asked_again(shop):
    service, question = shop.service(), Question(message="sales last month", thread_id="t_1")
    caller, cancellation = service.project.operator(), Cancellation()
    cancellation.cancel()
    with pytest.raises(TieoutError, match="cancelled"), cancellation.scope():
        service.jobs.answer_or_submit(question, caller, "key")
    assert [job.message for job in service.reports.thread("t_1", caller).cancelled] == [question.message]

    assert service.jobs.answer_or_submit(question, caller, "key").report
    thread = service.reports.thread("t_1", caller)
    assert (len(thread.turns), thread.cancelled) == (1, [])


def test_finished_sections_stream_before_the_answer_and_are_then_dropped(ann, model):
    count = {"steps": [{"title": "Orders", "query": {"metrics": ["order_count"]}}], "continue": True}
    model.will_say(count, last := Held({"answer": "There were {q1.order_count} orders."}))
    job = submit(ann)
    with ann.stream("GET", f"{job}/events") as response:
        preview = next(step["preview"] for step in events(response) if "preview" in step)
    last.release()
    settled = steps(ann, job)[-1]
    assert preview["rows"] == settled["answer"]["report"]["rows"]
    assert not any("preview" in step for step in steps(ann, job))
