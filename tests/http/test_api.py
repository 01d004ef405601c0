"""The routes' own behaviour, and their limits."""

import socket
from contextlib import suppress
from unittest import SkipTest

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis.checks import not_a_server_error

from tests.http.helpers import DIRECT, OPEN, PLAN, Held, fault, submit, using
from tests.support.server import serve
from tests.support.shop import REAL_ORDERS

JSON = {"Content-Type": "application/json"}


def test_a_conversation_is_answered_kept_and_exported(ann, served_shop):
    paid = f"SELECT COUNT(*) FROM {REAL_ORDERS} WHERE status = 'paid' AND placed_at LIKE '2026-02%'"
    first = ann.post("/chat", json={"message": "上个月订单数"}).json()
    assert first["report"]["rows"] == [{"order_count": served_shop.sql(paid)[0][0]}]
    second = ann.post("/chat", json={"message": "按渠道", "thread_id": first["thread_id"]}).json()
    assert [thread["title"] for thread in ann.get("/threads").json()] == ["上个月订单数"]
    report = f"/reports/{second['trace_id']}"
    assert ann.put(f"{report}/feedback", json={"rating": "wrong", "comment": "少了"}).status_code == 204
    assert [entry["comment"] for entry in ann.get("/reports", params={"q": "按渠道"}).json()] == ["少了"]
    exported = ann.get(f"{report}/export?format=csv")
    assert exported.headers["Content-Disposition"].startswith("attachment")
    assert len(exported.text.splitlines()) == len(second["report"]["rows"]) + 1


def test_a_failed_answer_keeps_its_query_and_has_one_shape_everywhere(ann):
    question = {"message": "changed", "thread_id": "t", "query": {"metrics": ["no_such_metric"]}}
    job = ann.post("/jobs", json=question, headers={"Idempotency-Key": "k"}).json()
    answer = ann.post("/chat", json=question, headers={"Idempotency-Key": "k"}).json()
    assert (answer["status"], answer["query"]["metrics"], "report" in answer) == ("failed", ["no_such_metric"], False)
    assert ann.get(f"/jobs/{job['job_id']}").json()["answer"] == answer
    assert ann.get("/threads/t").json()["turns"][0]["answer"] == answer


def test_suggestions_are_answered_and_preferences_followed(ann):
    assert ann.post("/chat", json={"message": ann.get("/suggestions?language=zh").json()[0]}).json()["status"] == "done"
    assert any("sales" in text for text in ann.get("/completions?text=sal").json())
    assert [each["id"] for each in ann.post("/preferences", json={"money_scale": "wan"}).json()] == ["money_scale"]
    assert "万" in ann.post("/chat", json={"message": "上个月销售额"}).json()["report"]["answer"]
    ann.delete("/preferences/money_scale")
    assert ann.get("/preferences").json() == []


@pytest.mark.parametrize("path", ["/chat", "/mcp", "/auth/session", "/register"])
def test_a_large_body_is_refused_even_in_chunks(ann, path):
    for body in b" " * 1_000_001, iter([b" " * 100_001] * 10):
        assert fault(ann.post(path, content=body, headers=JSON)) == (413, "too_large")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/chat", "[" * 100_000),
        ("/chat", '{"message": "sales \\ud800", "\\ud800": 1}'),
        ("/chat", '{"message": "x", "thread_id": "\\ud800"}'),
        ("/jobs", '{"message": "x", "query": {"metrics": ["\\ud800"]}}'),
        ("/jobs", '{"message": " "}'),
        ("/preferences", '{"note": "\\ud800"}'),
        ("/auth/session", '{"token": "\\ud800"}'),
        ("/healthz", "{}"),
        ("/nowhere", "{}"),
    ],
    ids=lambda value: value[:50],
)
def test_a_malformed_request_gets_an_error_in_the_usual_shape(ann, path, body):
    response = ann.post(path, content=body, headers=JSON)
    assert response.is_client_error
    assert response.json()["error"].keys() == {"code", "message", "hint"}


@pytest.mark.parametrize("sql", ["SELECT (1 FROM t", "SELECT " + "(" * 5000 + "1" + ")" * 5000], ids=["open", "deep"])
def test_sql_that_a_trace_holds_is_laid_out_though_it_could_not_run(ann, sql):
    assert "".join(ann.post("/layout", json={"sql": sql}).json()["sql"].split()) == "".join(sql.split())


def test_a_foreign_host_is_refused(ann):
    for path in "/me", "/mcp", "/healthz":
        assert fault(ann.get(path, headers={"Host": "127.0.0.1.example.org"})) == (421, "foreign_host")
    response = ann.get("/me", headers={"Host": "localhost:9"})
    assert response.status_code == 200
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_behind_a_proxy_with_low_limits(shop, model):
    limits = {"USER_QUEUE_DEPTH": 2, "QUEUE_DEPTH": 3, "REQUESTS_PER_MINUTE": 10, "SIGNINS_PER_MINUTE": 3}
    variables = {f"TIEOUT_{name}": str(limit) for name, limit in limits.items()} | using(model)
    model.will_say(*[planning := Held(PLAN)] * 3)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serve(shop, port, TIEOUT_PUBLIC_URL="https://data.example/", **variables) as server:
        assert server.link.startswith("https://data.example/#/signin/")
        server.url = f"http://127.0.0.1:{port}"
        ann, bob, nobody = server.client("ann"), server.client("bob"), server.client()
        proxied = {"Host": "data.example", "Origin": "https://data.example"}
        cookie = nobody.post("/auth/session", json={"token": server.token("ann")}, headers=proxied).headers[
            "Set-Cookie"
        ]
        assert all(part in cookie for part in ("__Host-", "Secure", "HttpOnly", "SameSite=lax"))

        for thread in "ab":
            submit(ann, thread_id=thread)
        assert fault(ann.post("/chat", json=OPEN)) == (429, "queue_full")
        submit(bob)
        assert fault(bob.post("/jobs", json=DIRECT)) == (429, "queue_full")
        assert ann.post("/chat", json=DIRECT).json()["status"] == "done"

        # Twice the limit, since a minute may end meanwhile.
        assert (429, "rate_limited") in [fault(ann.get("/jobs/none")) for _ in range(21)]
        assert 429 in [nobody.post("/register", json={}).status_code for _ in range(7)]
        assert bob.get("/me").status_code == 200
    planning.release()


def test_generated_requests_meet_no_fault(server):
    client = server.client("schemathesis")
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    operations = [found.ok() for found in schema.get_all_operations()]
    answered = set()
    for operation in operations:
        for mode in schemathesis.GenerationMode:

            @settings(max_examples=15 if operation.body else 4, suppress_health_check=list(HealthCheck))
            @given(operation.as_strategy(generation_mode=mode))
            def send(case):
                headers = {"Authorization": client.headers["Authorization"]}
                response = case.call_and_validate(base_url=server.url, headers=headers, checks=[not_a_server_error])
                assert "internal_error" not in response.text
                answered.add(case.operation.label)

            with suppress(SkipTest, Unsatisfiable):  # a route that takes nothing cannot be given it wrongly
                send()
    assert answered == {operation.label for operation in operations}
