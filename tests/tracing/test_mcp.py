"""Calls that a client ties together."""

import json

import anyio
import pytest
from mcp import Client

from tests.tracing.helpers import DRAFT, OPEN, PLAN, outline, tree
from tieout.errors import Refusal
from tieout.interfaces.mcp import build_server
from tieout.project import Caller

ANN, BOB = Caller("ann"), Caller("bob")
THEIRS, SPAN = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
COUNT = {"sql": "SELECT COUNT(*) FROM orders"}


def call(service, caller, tool, arguments, traceparent=None):
    async def connect_and_call():
        async with Client(build_server(service, lambda _: caller)) as client:
            return await client.call_tool(tool, arguments, meta=traceparent and {"traceparent": traceparent})

    return anyio.run(connect_and_call)


def test_a_traceparent_leads_through_the_call_the_job_and_the_model(shop, model, collector):
    model.will_say(PLAN, DRAFT)
    service = shop.service(model, otlp_endpoint=collector.url)
    with service.working():
        counted = call(service, ANN, "execute_sql", COUNT, f"00-{THEIRS}-{SPAN}-01")
        asked = call(service, ANN, "ask", {"question": OPEN}, f"00-{THEIRS}-{SPAN}-01")
    service.traces.close()
    assert {span.trace_id for span in collector.spans()} == {THEIRS}
    assert tree(collector.spans(), SPAN)[:9] == [
        *("tools/call", "  execute_tool execute_sql", "    query"),
        *("tools/call", "  execute_tool ask", "    invoke_agent tieout", "      context", "      plan"),
        "        chat scripted",
    ]
    first, second = service.traces.get(THEIRS, ANN)
    assert (first.trace_id, second.trace_id) == (counted.meta["tieout/trace_id"], asked.meta["tieout/trace_id"])
    assert outline(second)[:3] == ["request tools/call", "  tool ask", "    question tieout"]
    assert second.usage.model_calls == 2


def test_a_name_ties_each_users_calls_apart(shop, collector):
    service = shop.service(otlp_endpoint=collector.url)
    for caller, tool, arguments in (
        (ANN, "execute_sql", COUNT),
        (BOB, "execute_sql", COUNT),
        (ANN, "ask", {"question": "sales last month"}),
        (ANN, "ring 13812345678", {}),
    ):
        call(service, caller, tool, arguments | {"trace_id": "task-1"})
    service.traces.close()
    assert [trace.steps[1].name for trace in service.traces.get("task-1", ANN)] == ["execute_sql", "ask", "unknown"]
    assert [trace.user for trace in service.traces.get("task-1", service.project.operator())] == [
        *("ann", "bob", "ann", "ann")
    ]
    owners = {(span.trace_id, span.attributes["user.id"]) for span in collector.spans()}
    assert len(owners) == len(dict(owners)) == 2


def test_another_users_id_gives_no_way_into_their_trace(shop, collector):
    service = shop.service(otlp_endpoint=collector.url)
    anns = service.ask("sales last month", ANN).trace_id
    with pytest.raises(Refusal):
        service.traces.get(anns, BOB)
    call(service, BOB, "execute_sql", COUNT, f"00-{anns}-{SPAN}-01")
    call(service, BOB, "ask", {"question": "sales last week", "trace_id": anns})
    service.traces.close()
    for viewer, users in ((ANN, ["ann"]), (service.project.operator(), ["ann"]), (BOB, ["bob", "bob"])):
        assert [trace.user for trace in service.traces.get(anns, viewer)] == users
    assert {span.attributes["user.id"] for span in collector.spans() if span.trace_id == anns} == {"ann"}


def test_a_bad_traceparent_is_ignored_and_a_bad_argument_refused(shop):
    service = shop.service()
    for header in (f"00-{'0' * 32}-{SPAN}-01", f"ff-{THEIRS}-{SPAN}-01", "*/ DROP"):
        assert not call(service, ANN, "execute_sql", COUNT, header).is_error
        assert service.traces.get(None, ANN)[0].client_trace_id is None
    for name in ("x" * 65, "*/ DROP", ["a"]):
        reply = call(service, ANN, "execute_sql", COUNT | {"trace_id": name})
        assert json.loads(reply.content[0].text)["error"]["code"] == "bad_arguments"


def test_a_purpose_is_logged_unless_the_role_sees_masked_values(shop, caplog):
    caplog.set_level("INFO", "tieout")
    service = shop.service()
    for role in (None, "east_sales"):
        call(service, service.project.caller("ann", role), "execute_sql", COUNT | {"purpose": "for 13812345678"})
    logged = [record.fields for record in caplog.records if record.msg == "request"]
    assert [(line["tool"], line["purpose"]) for line in logged] == [("execute_sql", "for ****"), ("execute_sql", None)]
