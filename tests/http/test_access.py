"""Every route, as the app itself lists them, with no credential and with another user's."""

from dataclasses import replace

import pytest
from fastapi.routing import iter_route_contexts

from tests.http.helpers import DIRECT, OPEN, fault, reaches, submit
from tests.support.scripted import sql_plan
from tieout.app.watches.model import Watch
from tieout.gate import ApprovalRequired, Request
from tieout.interfaces.http.app import build_app
from tieout.project import Caller

OPEN_TO_ALL = ("/healthz", "/readyz", "/openapi.json", "/auth/", "/static/", "/.well-known/")
OAUTH = ("/authorize", "/token", "/register", "/revoke")
BODIES = {"/chat": DIRECT, "/jobs": DIRECT, "/preferences": {}, "/reports/{trace_id}/feedback": {"rating": "wrong"}}
BODIES |= {"/approvals/{approval_id}/reject": {"reason": "No."}, "/layout": {"sql": "SELECT 1"}}
BODIES |= {"/watches/{watch_id}": {"paused": True}}
BODIES |= {f"/boards/{{board_id}}{rest}": {} for rest in ("", "/view", "/export", "/tiles/{tile_id}")}
BODIES |= {"/boards/{board_id}/tiles": {"trace_id": "0"}, "/boards/{board_id}/tiles/{tile_id}/thread": {}}
MARK = "ann's own words"


@pytest.fixture(scope="module")
def private_routes(served_shop):
    routes = iter_route_contexts(build_app(served_shop.service(), "http://localhost").routes)
    return [
        (method, route.path)
        for route in routes
        if not (route.path in ("/", *OAUTH) or route.path.startswith(OPEN_TO_ALL))
        for method in sorted(route.methods - {"HEAD"})
    ]


@pytest.fixture
def anns(ann, served_shop):
    """A value for each path parameter. A route with a new one fails the tests until it is added here."""
    job = reaches(ann, submit(ann, message=MARK, query={"metrics": ["gmv"]}), "done")
    read = ApprovalRequired(Request("SELECT 1", Caller(ann.get("/me").json()["user"]), MARK), ("orders",), None)
    service, watch = served_shop.service(), Watch(title=MARK, language="en", cron="0 9 * * 1")
    board = service.boards.create(MARK, read.request.caller).id
    [tile] = service.board_views.pin(board, job["job_id"], read.request.caller).definition.tiles
    return {
        "board_id": board,
        "tile_id": tile,
        "watch_id": service.watches.add(watch, replace(read.request.caller, can=frozenset({"watch"}))).id,
        "approval_id": service.approvals.hold(read, MARK).id,
        "job_id": job["job_id"],
        "trace_id": job["job_id"],
        "thread_id": job["thread_id"],
        "query_id": job["answer"]["report"]["sections"][0]["query_id"],
        "share_id": ann.put(f"/reports/{job['job_id']}/share").json()["share_id"],
        "preference_id": ann.post("/preferences", json={"note": MARK}).json()[0]["id"],
    }


def call(client, method, path, ids):
    return client.request(method, path.format(**ids), params={"format": "html"}, json=BODIES.get(path))


@pytest.mark.parametrize("token", [None, "tieout_made_up"], ids=["none", "made up"])
def test_no_credential_opens_no_route(server, private_routes, anns, token):
    client = server.client(token=token)
    assert {fault(call(client, *route, anns)) for route in private_routes} == {(401, "not_signed_in")}


@pytest.mark.parametrize("same_user", [False, True], ids=["another user", "another role"])
def test_nobody_else_reaches_what_is_anns(server, private_routes, ann, anns, same_user):
    other = server.client(ann.get("/me").json()["user"], "west_sales") if same_user else server.client("bob")
    for method, path in private_routes:
        if (path.startswith(("/preferences", "/boards")) and same_user) or (
            path.startswith("/shared") and not same_user
        ):
            continue  # these are meant to be reached
        response = call(other, method, path, anns)
        assert MARK not in response.text, path
        if "{" in path:
            assert response.status_code == (403 if path.startswith("/shared") else 404), path
    for method, path in sorted(private_routes, key=lambda route: route[0] != "GET"):
        needs_permission = path.endswith(("/approve", "/edit", "/undo")) or (method, path[-5:]) == ("POST", "/runs")
        if "{" in path and not (needs_permission or path.startswith("/boards")):  # tests/boards has their owner's side
            assert call(ann, method, path, anns).status_code in (200, 204, 409), path


def test_another_users_thread_id_starts_a_new_thread(server, ann):
    thread = ann.post("/chat", json=DIRECT).json()["thread_id"]
    server.client("bob").post("/chat", json={"message": "sales last week", "thread_id": thread})
    assert len(ann.get(f"/threads/{thread}").json()["turns"]) == 1


def test_a_body_cannot_name_the_user(ann):
    assert fault(ann.post("/chat", json=DIRECT | {"user": "bob", "role": "steward"})) == (422, "bad_request")


def share(client, question):
    answer = client.post("/chat", json=question).json()
    shared = client.put(f"/reports/{answer['trace_id']}/share").json()
    return f"/shared/{shared['share_id']}", answer


@pytest.mark.parametrize(
    ("owner", "viewer", "status"),
    [
        (None, "steward", 200),
        (None, "east_sales", 403),
        (None, "locked_out", 403),
        ("east_sales", "east_sales", 200),
        ("east_sales", "west_sales", 403),
        ("east_sales", None, 200),
    ],
)
def test_a_shared_report_is_shown_to_roles_that_may_see_its_rows(server, owner, viewer, status):
    shared, _ = share(server.client("ann", owner), DIRECT)
    bob = server.client("bob", viewer)
    assert [bob.get(shared).status_code, bob.get(f"{shared}/export?format=csv").status_code] == [status] * 2


def test_unmasked_values_are_shared_only_with_those_who_see_them(server, model):
    model.will_say(sql_plan("SELECT phone FROM customers ORDER BY id LIMIT 1"), "It is {phone}.")
    shared, answer = share(ann := server.client("ann", "support"), OPEN)
    assert [server.client("bob", role).get(shared).status_code for role in ("support", None)] == [200, 403]
    ann.delete(f"/reports/{answer['trace_id']}/share")
    assert ann.get(shared).status_code == 404
