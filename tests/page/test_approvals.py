"""From the question, by way of the approver's click, to the asker's answer."""

import pytest
from playwright.sync_api import expect

from tests.fixes.depot import TO_ONLINE, Depot
from tests.page.browser import PHONE, Visitor
from tests.support.scripted import ScriptedModel
from tests.support.server import serve

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def office(servers, tmp_path_factory):
    with (
        Depot(servers.create("sqlite"), tmp_path_factory.mktemp("depot")) as depot,
        ScriptedModel() as depot.model,
        serve(depot, TIEOUT_MODEL="scripted", TIEOUT_BASE_URL=depot.model.url) as depot.server,
    ):
        yield depot


@pytest.fixture
def arrive(browser, office):
    visitors = []

    def signed_in(user, role, **options):
        visitors.append(Visitor(browser, office.server, user, **options))
        return visitors[-1].sign_in(role)

    yield signed_in
    complaints = [text for visitor in visitors for text in visitor.complaints()]
    for visitor in visitors:
        visitor.context.close()
    assert complaints == []


def press(visitor, *names):
    for name in names:
        visitor.page.get_by_role("button", name=name, exact=True).click()


def standing(visitor):
    return visitor.page.locator(".asked .badge")


def test_a_fix_is_asked_for_approved_and_undone(office, arrive):
    cleo, bob = arrive("cleo", "clerk"), arrive("bob", "boss")
    office.model.will_say({"fix": TO_ONLINE})
    cleo.ask(f"Move order 10 online {MARKUP}")
    expect(cleo.turn).to_contain_text("Nothing has been written")

    bob.page.get_by_role("link", name="Approvals").click()
    bob.page.get_by_role("link", name=f"Move order 10 online {MARKUP}").click()
    expect(bob.page.locator("del, ins")).to_have_text(["shop", "online"])
    press(bob, "Approve", "Yes, approve")
    expect(standing(bob)).to_have_text("Applied")
    expect(cleo.turn).to_contain_text("Approved by bob. 1 row of orders was changed.")
    assert office.table()[0][2] == "online"

    cleo.page.get_by_role("link", name="Open the request").click()
    press(cleo, "Undo", "Request the undo")
    expect(standing(cleo)).to_have_text("Waiting")
    expect(cleo.page.get_by_role("button", name="Approve")).to_have_count(0)
    bob.page.goto(cleo.page.url)
    expect(bob.page.locator("del, ins")).to_have_text(["online", "shop"])
    press(bob, "Approve", "Yes, approve")
    expect(standing(bob)).to_have_text("Applied")
    assert office.table()[0][2] == "shop"
    bob.page.get_by_role("link", name="Audit trail").click()
    expect(bob.page.locator(".trail li").first).to_contain_text("Undone")


def test_rows_that_changed_are_previewed_again(office, arrive):
    bob = arrive("bob", "boss")
    bob.expect_failed_requests(409)
    bob.go(f"/approvals/{office.propose('DELETE FROM customers WHERE id = 4').id}")
    expect(bob.page.locator("table")).to_contain_text("136****4444")
    office.sql(f"UPDATE customers SET note = '{MARKUP}' WHERE id = 4")
    press(bob, "Approve", "Yes, approve")
    expect(standing(bob)).to_have_text("Out of date")
    press(bob, "Edit", "Preview again")
    expect(bob.page.locator("table")).to_contain_text(MARKUP)
    assert len(office.table("customers")) == 4


def test_a_read_is_rejected_and_then_approved_in_chinese_on_a_phone(arrive):
    cleo, bob = arrive("cleo", "clerk"), arrive("bob", "boss", locale="zh-CN", **PHONE)

    def request_of(question):
        cleo.ask(question)
        bob.go(cleo.turn.get_by_role("link", name="Open the request").get_attribute("href")[1:])

    request_of("payroll")
    press(bob, "驳回")
    bob.page.get_by_label("驳回理由").fill("月底再看")
    press(bob, "确认驳回")
    expect(cleo.turn).to_contain_text("Rejected by bob: 月底再看")
    assert bob.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    request_of("total payroll")
    press(bob, "批准", "确认批准")
    expect(cleo.answer).to_contain_text("13,086")
