"""Asking, and each way that a question can end."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.support.scripted import Raw, sql_plan
from tests.support.server import eventually
from tests.support.shop import REAL_ORDERS

OPEN_QUESTION = "How many orders were squeezed into weekends?"
PLAN = sql_plan("SELECT COUNT(*) AS orders FROM orders WHERE strftime('%w', placed_at) IN ('0', '6')")
DRAFT = "Weekends had {orders} orders."
ANSWERED = re.compile(r"Weekends had [\d,]+ orders\.")


@pytest.fixture
def held():
    """`held(reply)` is a reply that the model withholds until `held.release()`."""
    gate = threading.Event()

    def hold(reply):
        return lambda _: gate.wait(60) and reply

    hold.release = gate.set
    yield hold
    gate.set()


def test_a_question_and_a_follow_up_survive_a_reload(ann):
    [(sales,)] = ann.server.sql(
        f"SELECT SUM(amount) FROM {REAL_ORDERS} WHERE status = 'paid' AND placed_at LIKE '2026-02%'"
    )
    ann.ask("sales last month")
    expect(ann.figures.first).to_have_text(f"¥{sales:,.2f}")
    expect(ann.page.get_by_role("status")).to_have_text(ann.answer.inner_text())
    expect(ann.box).to_be_focused()

    ann.ask("break it down by channel")
    ann.page.reload()
    expect(ann.turns).to_have_count(2)
    expect(ann.figures.first).to_have_text(f"¥{sales:,.2f}")
    expect(ann.turn.get_by_role("button", name=re.compile("^Period"))).to_contain_text("carried over")
    assert sorted(ann.column(0)) == ["livestream", "online", "store"]


def test_enter_does_not_send_during_composition(ann):
    keyboard = ann.context.new_cdp_session(ann.page)
    ann.box.fill("上月")
    keyboard.send("Input.imeSetComposition", {"text": "xiaoshoue", "selectionStart": 9, "selectionEnd": 9})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    keyboard.send("Input.insertText", {"text": "销售额"})
    ann.box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})  # as Safari reports it, after the composition
    expect(ann.box).to_have_value("上月销售额")
    expect(ann.turns).to_have_count(0)

    with ann.new_turn():
        ann.box.press("Enter")
    expect(ann.answer).to_contain_text("2026 年 2 月")


def test_a_completion_is_taken_only_when_it_is_chosen(ann):
    ann.box.fill("last month refund r")
    expect(ann.page.get_by_role("option")).to_have_text(["last month refund rate"])
    ann.box.press("ArrowDown")
    ann.box.press("Enter")
    expect(ann.box).to_have_value("last month refund rate")
    expect(ann.turns).to_have_count(0)

    ann.box.fill("last month refund")
    expect(ann.page.get_by_role("option").first).to_be_visible()
    ann.box.press("Enter")
    expect(ann.turn.get_by_role("heading", level=2)).to_have_text("last month refund")


def test_a_question_that_needs_a_model_offers_ones_that_do_not(ann):
    ann.ask("why did sales wobble")
    expect(ann.turn).to_contain_text("need a model")
    with ann.new_turn():
        ann.turn.get_by_role("button").first.click()
    expect(ann.figures.first).to_be_visible()


def test_a_clarification_is_settled_by_a_button(ann):
    ann.ask("revenue last month")
    with ann.new_turn():
        ann.turn.get_by_role("button", name=re.compile("product sales", re.I)).click()
    expect(ann.answer).to_contain_text(re.compile("product sales", re.I))
    expect(ann.turns.first.get_by_role("button").first).to_be_disabled()


def test_several_clarifications_are_sent_together(ann, model):
    asked = [
        {"question": "Which days?", "options": ["Saturdays", "Both"]},
        {"question": "Which orders?", "options": ["All", "Paid"]},
    ]
    model.will_say({"ask": asked}, PLAN, DRAFT)
    ann.ask(OPEN_QUESTION)
    ann.turn.get_by_role("radio", name="Both").check()
    ann.button("Continue").click()
    expect(ann.turns).to_have_count(1)
    ann.turn.get_by_role("radio", name="All").check()
    with ann.new_turn():
        ann.button("Continue").click()
    expect(ann.answer).to_have_text(ANSWERED)
    expect(ann.turn.get_by_role("heading", level=2)).to_have_text(f"{OPEN_QUESTION} (Both; All)")


def test_a_refusal_and_a_plain_message_are_shown_as_they_are(ann, model):
    model.will_say({"decline": "The shop keeps no weather."})
    ann.ask("Was it raining?")
    expect(ann.turn).to_contain_text("The shop keeps no weather.")
    ann.ask("always show amounts in thousands")
    expect(ann.turn).to_contain_text("From now on: amounts in thousands.")


def test_a_job_shows_its_steps_and_is_picked_up_after_a_reload(ann, model, held):
    model.will_say(PLAN, held(DRAFT))
    ann.send(OPEN_QUESTION)
    current = ann.turn.locator("[aria-current=step]")
    expect(current).to_contain_text("Writing")
    ann.page.reload()
    expect(current).to_contain_text("Writing")
    expect(ann.turn).to_contain_text("Querying the database")
    held.release()
    expect(ann.answer).to_have_text(ANSWERED)
    assert len(model.requests) == 2


def test_a_job_is_cancelled_and_tried_again(ann, model, held):
    def plan_or_draft(request):
        return PLAN if request["messages"][0] == model.requests[0]["messages"][0] else DRAFT

    model.will_say(held(PLAN), plan_or_draft, DRAFT)
    with ann.page.expect_response("**/chat") as accepted:
        ann.send(OPEN_QUESTION)
    eventually(lambda: model.requests)
    expect(ann.turn).to_contain_text("Planning")
    ann.page.get_by_role("button", name="Stop").click()
    expect(ann.turn).to_contain_text("Cancelled.")
    job = ann.server.client(ann.user).get(f"/jobs/{accepted.value.json()['job_id']}").json()
    assert job["status"] == "cancelled"

    ann.page.reload()
    expect(ann.turn.get_by_role("heading", level=2)).to_have_text(OPEN_QUESTION)
    expect(ann.turn).to_contain_text("Cancelled.")
    expect(ann.page.get_by_role("list", name="History")).to_contain_text(OPEN_QUESTION)
    held.release()
    ann.button("Try again").click()
    expect(ann.answer).to_have_text(ANSWERED)


def test_a_cancelled_question_keeps_its_place_in_the_thread(ann, model, held):
    model.will_say(held(PLAN))
    ann.ask("sales last month")
    ann.send(OPEN_QUESTION)
    expect(ann.turn).to_contain_text("Planning")
    ann.button("Cancel").click()
    expect(ann.turn).to_contain_text("Cancelled.")
    ann.ask("sales last year")
    ann.page.reload()
    expect(ann.turns.get_by_role("heading", level=2)).to_have_text(
        ["sales last month", OPEN_QUESTION, "sales last year"]
    )


def test_a_question_that_is_cancelled_before_the_server_has_it_is_back_in_the_box_after_a_reload(ann):
    ann.page.route("**/chat", lambda _: None, times=1)  # never answered
    ann.send("sales last month")
    ann.button("Cancel").click()
    expect(ann.turn).to_contain_text("Cancelled.")
    ann.page.reload()
    expect(ann.box).to_have_value("sales last month")


def lose_next_reply(visitor, pattern):
    """The server gets the request and answers it, but the page is told that the connection failed."""

    def lose(route):
        route.fetch()
        route.abort()

    visitor.expect_failed_requests("net::ERR_")
    visitor.page.route(pattern, lose, times=1)


def test_trying_again_after_a_lost_reply_asks_once(ann):
    ann.ask("sales last month")
    lose_next_reply(ann, "**/chat")
    ann.ask("and the month before?")
    ann.button("Try again").click()
    expect(ann.answer).to_contain_text("January 2026")
    ann.page.reload()
    expect(ann.turns).to_have_count(2)


def test_a_job_is_run_once_although_its_reply_and_that_of_its_retry_are_lost(ann, model):
    model.will_say(Raw(400), PLAN, DRAFT)
    ann.expect_failed_requests(409)
    lose_next_reply(ann, "**/chat")
    ann.ask(OPEN_QUESTION)
    eventually(lambda: model.requests)
    ann.button("Try again").click()
    expect(ann.turn.get_by_role("alert")).to_contain_text("could not be answered")
    lose_next_reply(ann, "**/retry")
    ann.button("Try again").click()
    expect(ann.turn).to_contain_text("The server cannot be reached.")
    ann.button("Try again").click()
    expect(ann.answer).to_have_text(ANSWERED)
    assert len(model.requests) == 3


def test_cancelling_a_direct_question_drops_its_request(ann):
    ann.page.route("**/chat", lambda _: None, times=1)  # never answered
    with ann.page.expect_request("**/chat"):
        ann.send("sales last month")
    with ann.page.expect_event("requestfailed", lambda request: request.url.endswith("/chat")):
        ann.button("Cancel").click()
    expect(ann.turn).to_contain_text("Cancelled.")
    ann.button("Try again").click()
    expect(ann.figures.first).to_be_visible()


def test_a_failed_job_is_retried_in_place_even_after_a_reload(ann, model):
    model.will_say(Raw(400), PLAN, DRAFT)
    ann.ask(OPEN_QUESTION)
    ann.page.reload()
    expect(ann.turn.get_by_role("alert")).to_contain_text("could not be answered")
    ann.button("Try again").click()
    expect(ann.answer).to_have_text(ANSWERED)
    expect(ann.turns).to_have_count(1)


def test_a_lost_connection_loses_neither_a_question_nor_its_job(ann, model, held):
    ann.expect_failed_requests("net::ERR_")
    model.will_say(PLAN, held(DRAFT))
    expect(ann.page.get_by_text("Try one of these")).to_be_visible()
    ann.context.set_offline(True)
    ann.ask(OPEN_QUESTION)
    expect(ann.turn).to_contain_text("The server cannot be reached.")

    ann.context.set_offline(False)
    ann.page.route("**/jobs/**", lambda route: route.abort())
    ann.button("Try again").click()
    expect(ann.turn.get_by_text("this page is reconnecting")).to_be_visible()
    held.release()
    ann.page.unroute("**/jobs/**")
    expect(ann.answer).to_have_text(ANSWERED)


def test_a_first_question_is_in_the_rail_while_it_runs(ann, model, held):
    rail = ann.page.get_by_role("navigation").locator(".threads a")
    ann.page.route("**/chat", lambda _: None, times=1)  # a direct query that takes long
    ann.send("sales last month")
    expect(rail).to_contain_text(["sales last month"])
    ann.button("Cancel").click()
    expect(rail).to_have_count(0)

    ann.page.reload()
    model.will_say(PLAN, held(DRAFT))
    ann.send(OPEN_QUESTION)
    expect(ann.turn.locator("[aria-current=step]")).to_contain_text("Writing")
    expect(rail).to_have_attribute("href", re.compile("^#/t/"))
    held.release()
    expect(ann.answer).to_have_text(ANSWERED)
    expect(rail).to_contain_text([OPEN_QUESTION])
