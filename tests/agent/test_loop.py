"""The planner's loop: query, read, query again, and cite any result."""

import threading

import pytest

from tests.support.scripted import Raw
from tieout.errors import SetupError
from tieout.project import Caller
from tieout.retrieval.search.embeddings import ENGLISH_MODEL, Embeddings
from tieout.semantic import SemanticLayer

ANN = Caller("ann")
QUESTION = "Tell me the story of our February"
FEBRUARY = {"start": "2026-02-01", "end": "2026-02-28"}
SALES = {"title": "Sales", "query": {"metrics": ["gmv"], "period": FEBRUARY}}
ORDERS = {"title": "Orders", "query": {"metrics": ["order_count"], "period": FEBRUARY}}
WHY = {"title": "The change", "explain_change": {"metric": "gmv", "period": FEBRUARY}}


def round_of(*steps, **more):
    return {"steps": list(steps), "continue": True, **more}


def month(number):
    return {"query": {"metrics": ["gmv"], "period": {"start": f"2025-{number:02}-01", "end": f"2025-{number:02}-28"}}}


@pytest.fixture
def ask(shop, model):
    service = shop.service(model, embeddings="off")
    return lambda question=QUESTION, thread=None, caller=ANN: service.ask(question, caller, thread)


def assert_traced(report):
    rows = {section.query_id: section.rows for section in report.sections}
    assert report.figures
    for figure in report.figures:
        assert report.answer[slice(*figure.span)] == figure.text
        assert all(cell.column in rows[cell.query_id][cell.row] for cell in figure.sources)


def test_results_of_any_round_can_be_cited_and_the_rest_are_left_out(ask, model):
    peek = {"tool": "execute_sql", "arguments": {"sql": "SELECT COUNT(*) AS regions FROM regions"}}
    model.will_say(
        {"tools": [peek]},
        round_of(SALES, month(5)),
        round_of(ORDERS, answer="## Reach\nWe have {q1.regions} regions."),
        {"answer": "Sales were {q2.gmv}.\n\n## Volume\nThere were {q4.order_count} orders."},
    )
    answer = ask()
    report = answer.report
    assert_traced(report)
    assert [passage.heading for passage in report.passages] == ["", "Reach", "Volume"]
    assert [passage.query_ids for passage in report.passages] == [(each.query_id,) for each in report.sections]
    assert report.rows == ask("sales in February 2026").report.rows
    assert answer.usage.model_calls == 4
    assert "## q4: 1 rows" in model.told(3)


def test_an_explanation_is_printed_whole_with_its_waterfall(ask, model):
    model.will_say(round_of(ORDERS, WHY), {"answer": "There were {q1.order_count} orders.\n## Why\n{q2}"})
    report, direct = ask().report, ask("why did sales change in February 2026").report
    assert_traced(report)
    assert report.answer.endswith(f"Why\n{direct.answer}")
    assert (report.drivers, report.sections[1].chart) == (direct.drivers, direct.chart)
    assert "{q2} prints this explanation" in model.told(1)


def test_one_explanation_takes_one_call(ask, model):
    model.will_say({"steps": [WHY]})
    answer = ask()
    assert (answer.usage.model_calls, answer.query.compare) == (1, "previous")
    assert answer.report.answer == ask("why did sales change in February 2026").report.answer


@pytest.mark.parametrize("untied", ["Sales were 123,456.", "## Sales of 123,456\n{q1}", "All is well.", "{q7}"])
def test_an_answer_that_does_not_tie_out_goes_back_and_then_the_template_writes(ask, model, untied):
    model.will_say(round_of(SALES), *[{"answer": untied}] * 3)
    report = ask().report
    assert_traced(report)
    assert "123,456" not in report.model_dump_json()
    assert "not_tied_out" in model.told(2)
    assert any("stopped" in caveat for caveat in report.caveats)


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("Sales {direction(gmv_growth[1])} {abs(gmv_growth[1])} against January 2026, to {gmv[1]}.", 2),
        ("There were {order_count[1]} orders. Average order value was {aov[1]} against {aov_previous[1]}.", 2),
        ("Average order value was {order_count[1]}, and then {aov[1]}.", 3),
        ("Sales in January 2026 were {gmv[1]}.", 3),
    ],
)
def test_plain_wording_of_a_comparison_is_not_sent_back(shop, model, text, calls):
    shop.edit("average order value", "basket")
    query = {"metrics": ["gmv", "order_count", "aov"], "period": FEBRUARY, "compare": "previous"}
    model.will_say(round_of({"query": query}), {"answer": text}, {"answer": "{q1}"})
    assert shop.service(model).ask(QUESTION, ANN).usage.model_calls == calls


def test_a_refused_step_does_not_hold_up_the_others(ask, model):
    model.will_say(round_of({"sql": "SELECT nothing FROM orders"}, SALES), {"answer": "Sales were {q1.gmv}."})
    assert_traced(ask().report)
    assert "Step 1 was refused (unknown_column)" in model.told(1)


def test_the_writer_sees_every_round_and_today_s_date(ask, model):
    model.will_say(round_of(SALES), {"steps": [ORDERS]}, "Sales were {q1.gmv}, from {q2.order_count} orders.")
    assert [section.title for section in ask().report.sections] == ["Orders", "Sales"]
    assert "Today is " in model.told(2)


def test_a_review_of_many_steps_has_a_heading_for_each_if_the_writer_fails(ask, model):
    model.will_say({"steps": [month(number) | {"title": "A month"} for number in range(1, 10)]}, Raw(418))
    report = ask().report
    assert_traced(report)
    assert [passage.heading for passage in report.passages] == ["A month"] * 9


@pytest.mark.parametrize(("limit", "calls"), [({"question_steps": 2}, 5), ({"question_tokens": 2000}, 2), ({}, 9)])
def test_a_spent_budget_reports_what_was_found(shop, model, limit, calls):
    model.will_say(*(round_of(month(number)) for number in range(1, 12)))
    answer = shop.service(model, **limit).ask(QUESTION, ANN)
    assert_traced(answer.report)
    assert answer.usage.model_calls == calls
    assert any("stopped" in caveat for caveat in answer.report.caveats)


def test_last_steps_that_keep_failing_lose_no_earlier_finding(ask, model):
    model.will_say(round_of(SALES), *[{"steps": [{"sql": "SELECT nothing FROM orders"}]}] * 2)
    assert [section.title for section in ask().report.sections] == ["Sales"]


def test_steps_run_side_by_side(ask, model, monkeypatch):
    together, run = threading.Barrier(2, timeout=20), SemanticLayer.run
    monkeypatch.setattr(SemanticLayer, "run", lambda *given: (together.wait(), run(*given))[1])
    model.will_say(round_of(SALES, ORDERS), {"answer": "{q1}\n{q2}"})
    assert [section.title for section in ask().report.sections] == ["Sales", "Orders"]


def test_a_follow_up_sees_every_round_s_steps_but_no_text(ask, model):
    model.will_say(round_of(SALES), round_of(ORDERS), {"answer": "Splendidly, {q1.gmv}."}, {"decline": "No."})
    ask("and the moral of that story?", ask().thread_id)
    plan = model.requests[-1]["messages"][2]["content"]
    assert ("gmv" in plan, "order_count" in plan, "Splendidly" in plan) == (True, True, False)


def test_earlier_reports_are_found_by_a_synonym_and_only_by_their_asker(ask, model):
    ask("上月各渠道销售额")
    ask("order count in 2025")
    search = {"tools": [{"tool": "search_reports", "arguments": {"about": "gmv"}}]}
    model.will_say(*[search, {"decline": "No."}] * 2)
    ask()
    ask(caller=Caller("bo"))
    own, other = (model.requests[index]["messages"][-1]["content"] for index in (1, 3))
    assert "上月各渠道销售额" in own
    assert "order count in 2025" not in own
    assert "No earlier report" in other


def test_an_earlier_report_is_found_by_meaning(shop, model):
    try:
        Embeddings(["a"], ENGLISH_MODEL, shop.folder).start("")[0].result()
    except SetupError as error:
        pytest.skip(error.message)
    service = shop.service(model, embeddings=ENGLISH_MODEL)
    model.will_say({"steps": [SALES]}, {"steps": [ORDERS]})
    service.ask("How did the rainy weather hurt us?", ANN)
    service.ask("Was the warehouse kept busy?", ANN)
    model.will_say({"tools": [{"tool": "search_reports", "arguments": {"about": "storm damage"}}]}, {"decline": "No."})
    service.ask(QUESTION, ANN)
    found = model.requests[-1]["messages"][-1]["content"]
    assert ("rainy weather" in found, "warehouse" in found) == (True, False)
