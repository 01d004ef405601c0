"""Confirming from the page. It changes the project, so it has a server of its own."""

import pytest
from playwright.sync_api import expect

from tests.page.browser import Visitor
from tests.support.server import serve
from tests.support.shop import BOOKINGS
from tieout.project import load_project


@pytest.fixture
def server(shop):
    with serve(shop) as running:
        yield running


def test_a_steward_confirms_a_metric_and_a_question_and_nobody_else_can(browser, server, shop):
    steward, ann = Visitor(browser, server, "sam").sign_in("steward"), Visitor(browser, server, "ann").sign_in()
    steward.ask("sales by region")
    steward.button("Confirm").click()
    steward.popup.get_by_role("textbox").fill("What did each region sell?")
    steward.button("Confirm").click()
    expect(steward.page.locator("#toast")).to_contain_text("kept as an example")

    steward.go("/glossary")
    term = steward.page.locator(".term", has_text="refund_rate")
    expect(term).to_contain_text("0.50")
    term.get_by_role("button", name="Confirm").click()
    steward.button("Confirm").click()
    expect(term).to_contain_text("0.95")
    expect(term.get_by_role("button")).to_have_count(0)
    project = load_project(shop.folder)
    assert (project.metrics["refund_rate"].confirmed_by, project.examples[0].question) == (
        "sam",
        "What did each region sell?",
    )

    ann.ask("refund rate last month")
    expect(ann.turn).to_contain_text("Confidence 0.95")
    expect(ann.button("Confirm")).to_have_count(0)
    post = "fetch('/confirmations/items', {method: 'POST', headers, body}).then((reply) => reply.status)"
    headers = {"X-Tieout-Page": "1", "Content-Type": "application/json"}
    ann.expect_failed_requests(403)
    assert ann.page.evaluate(f"([headers, body]) => {post}", [headers, '{"item": "buyers"}']) == 403
    assert steward.complaints() + ann.complaints() == []


def test_the_panel_shows_one_confidence_just_after_a_confirmation(browser, server):
    ann = Visitor(browser, server, "ann").sign_in()
    ann.ask("refund rate last month")
    ann.button("Confidence 0.50").click()
    expect(ann.source).to_contain_text("could confirm it")
    ann.page.keyboard.press("Escape")
    server.client("sam", "steward").post("/confirmations/items", json={"item": "refund_rate"}).raise_for_status()

    def assert_panel(button, words):
        ann.button(button).click()
        expect(ann.source).to_contain_text(words)
        expect(ann.source).to_contain_text("0.95, sam has confirmed it")
        assert not any(stale in ann.source.inner_text() for stale in ("0.50", "could confirm"))

    assert_panel("Confidence 0.50", "has changed since this answer")
    ann.ask("refund rate last month")
    assert_panel("Confidence 0.95", "The weakest evidence")


def test_the_open_question_under_a_split_report_is_settled_by_a_button(browser, shop):
    shop.edit("\nmetrics:\n", BOOKINGS)
    with serve(shop) as server:
        steward = Visitor(browser, server, "sam").sign_in("steward")
        steward.ask("top 3 channels by bookings")
        expect(steward.answer).to_contain_text("For ")
        with steward.new_turn():
            steward.turn.get_by_role("button", name="The paid ones").click()
        expect(steward.turn).to_contain_text("saved as the definition")
        expect(steward.turns.first.get_by_role("button", name="All of them")).to_be_disabled()
        assert steward.complaints() == []
