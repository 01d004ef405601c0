"""What an OTLP endpoint receives."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.scripted import sql_plan
from tests.tracing.helpers import DRAFT, LOOK, OPEN, PLAN, tree
from tieout.errors import SetupError
from tieout.project import Caller, load_settings
from tieout.tracing.privacy import scrubbed

ANN = Caller("ann")


def exported(shop, model, collector, question, role=None, **settings):
    service = shop.service(model, otlp_endpoint=collector.url, api_key="sk-secret", **settings)
    answer = service.ask(question, service.project.caller("ann", role), "t1")
    service.traces.close()
    return answer


def test_a_question_is_one_tree_under_the_conventions(shop, model, collector):
    model.will_say(LOOK, sql_plan("SELECT nothing FROM orders"), PLAN, DRAFT)
    answer = exported(shop, model, collector, OPEN, otlp_headers="Authorization=Basic%20a2V5,x-b=c d", input_price=2)
    spans = collector.spans()
    assert tree(spans) == [
        "invoke_agent tieout",
        *("  context", "  plan", "    chat scripted", "  look", "    execute_tool execute_sql", "      query"),
        *("  plan", "    chat scripted", "  cite", "  query", "    query"),
        *("  plan", "    chat scripted", "  cite", "  query", "    query"),
        *("  write", "    chat scripted", "  tie_out"),
    ]
    assert {(s.trace_id, s.attributes["user.id"], s.attributes["gen_ai.conversation.id"]) for s in spans} == {
        (answer.trace_id, "ann", "t1")
    }
    assert [span.attributes["error.type"] for span in spans if span.failed] == ["unknown_column"]
    for name, total in answer.usage.model_dump(include={"input_tokens", "output_tokens", "cost"}).items():
        assert sum(span.attributes.get(f"gen_ai.usage.{name}", 0) for span in spans) == pytest.approx(total) != 0
    by_id, slack_ns = {span.id: span for span in spans}, 10**6
    assert all(by_id[s.parent_id].start <= s.start <= s.end <= by_id[s.parent_id].end + slack_ns for s in spans[1:])
    path, headers, _ = collector.requests[0]
    assert (path, headers["Authorization"], headers["x-b"]) == ("/v1/traces", "Basic a2V5", "c d")
    assert not any(text in collector.received for text in ("weekends", "SELECT", "sk-secret"))


def test_no_cost_is_sent_where_no_price_is_set(shop, model, collector):
    model.will_say(PLAN, DRAFT)
    exported(shop, model, collector, OPEN)
    calls = [span.attributes for span in collector.spans() if span.name == "chat scripted"]
    assert [("gen_ai.usage.input_tokens" in call, "gen_ai.usage.cost" in call) for call in calls] == [(True, False)] * 2


def test_content_is_sent_when_it_is_asked_for(shop, model, collector):
    model.will_say(PLAN, DRAFT)
    exported(shop, model, collector, OPEN, otlp_content=True)
    named = {span.name: span.attributes for span in collector.spans()}
    [asked] = json.loads(named["invoke_agent tieout"]["gen_ai.input.messages"])
    assert asked == {"role": "user", "parts": [{"type": "text", "content": OPEN}]}
    assert json.loads(named["chat scripted"]["gen_ai.output.messages"])[0]["parts"][0]["content"] == DRAFT
    assert "is_test" in named["query"]["db.query.text"]


@pytest.mark.parametrize("role", ["east_sales", None])
def test_a_masked_value_is_never_sent(shop, model, collector, role):
    shop.edit("phone: {", "name: {mask: full}\n      phone: {")
    shop.edit("unmask: [customers.phone]", "unmask: [customers.phone, customers.name]")
    [(name, phone)] = shop.sql("SELECT name, phone FROM customers WHERE id = 9")
    lookup = sql_plan(f"SELECT name, phone FROM customers WHERE name = '{name}'")
    model.will_say(lookup, "It is {phone}." if role else {"decline": "No."})
    exported(shop, model, collector, f"Is {name} the one who rang from {phone}?", role, otlp_content=True)
    assert name in model.told()
    assert "chat scripted" in collector.received
    assert not any(secret in collector.received for secret in (name, phone))


def test_an_approved_read_is_for_its_asker_alone(shop, collector):
    shop.edit("\n  products:\n", "\n  products:\n    approval: true\n")
    service = shop.service(otlp_endpoint=collector.url, otlp_content=True)
    boss, read = service.project.operator(), {"sql": "SELECT name FROM products WHERE id = 1"}
    service.approvals.approve(service.call("execute_sql", read, ANN)["approval"]["id"], boss, 1)
    [[name]] = service.call("execute_sql", read, ANN)["rows"]
    service.traces.close()
    [own] = service.traces.get(None, ANN)
    assert name in own.model_dump_json()
    assert name not in service.traces.get(own.trace_id, boss)[0].model_dump_json() + collector.received


def test_a_number_typed_from_memory_is_not_sent(shop, model, collector):
    model.will_say({"decline": "No."})
    exported(shop, model, collector, "Who rang from 138 1234 5678, or wrote from li@shop.example?", otlp_content=True)
    assert "Who rang from ****, or wrote from ****?" in collector.received
    assert "1234 5678" not in collector.received


@given(st.from_regex(r"1[0-9]{2}([ .-]?)[0-9]{4}\1[0-9]{4}|[0-9]{17}[0-9X]", fullmatch=True), st.text("a的' =(,"))
def test_a_phone_or_identity_number_is_scrubbed_anywhere(number, around):
    assert scrubbed({"sql": [f"{around}{number}{around}"]}) == {"sql": [f"{around}****{around}"]}


@pytest.mark.parametrize("text", ["2026-03-18 15:00:00", "2026-01-01 2026-02-01", "1,044,204.70", "1044204.75", "1001"])
def test_dates_and_figures_are_not_scrubbed(text):
    assert scrubbed(text) == text


def test_nothing_is_sent_on_another_programs_settings(shop, model, collector):
    model.will_say(PLAN, DRAFT)
    ambient = {
        **dict.fromkeys(("LANGSMITH_TRACING", "LANGCHAIN_TRACING", "LANGCHAIN_TRACING_V2"), "true"),
        **dict.fromkeys(("LANGSMITH_ENDPOINT", "LANGCHAIN_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT"), collector.url),
        "LANGSMITH_API_KEY": "key",
    }
    asked = shop.run("ask", OPEN, TIEOUT_MODEL="scripted", TIEOUT_BASE_URL=model.url, **ambient)
    assert "Weekends had" in asked.stdout
    assert collector.requests == []


def test_a_missing_extra_gives_its_command(shop, collector, monkeypatch):
    monkeypatch.delitem(sys.modules, "tieout.tracing.spans", raising=False)
    monkeypatch.setitem(sys.modules, "opentelemetry.sdk.resources", None)
    with pytest.raises(SetupError, match="pip install 'opentelemetry-exporter"):
        shop.service(otlp_endpoint=collector.url)


def test_a_bad_header_is_refused_and_not_repeated(tmp_path):
    (tmp_path / ".env").write_text("TIEOUT_OTLP_HEADERS=Authorization: sk-secret")
    with pytest.raises(SetupError, match="name=value") as caught:
        load_settings(tmp_path)
    assert "sk-secret" not in str(caught.value)
