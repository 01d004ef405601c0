"""From the question, by way of the approver's click, to the asker's answer."""

import pytest
from playwright.sync_api import expect

from tests.fixes.depot import TO_ONLINE, Depot, refusal
from tests.page.browser import PHONE, Visitor
from tests.support.scripted import ScriptedModel
from tests.support.server import eventually, serve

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


def come_back(visitor):
    """As when a person returns to the tab, which refreshes the rail at once."""
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_fix_is_proposed_in_sql_and_its_pages_follow_the_decision(office, arrive):
    dan, bea = arrive("dan", "boss"), arrive("bea", "boss")
    bea.go("/approvals")
    dan.go("/approvals")
    dan.expect_failed_requests(400)
    dan.page.get_by_text("Propose a fix").click()
    dan.page.get_by_label("Reason, for the approver").fill("A duplicate")
    dan.page.get_by_label("SQL").fill("DELETE FROM orders")
    press(dan, "Request it, and see the rows")
    expect(dan.page.locator(".problem")).to_contain_text("needs a WHERE")
    dan.page.get_by_label("SQL").fill("DELETE FROM orders WHERE id = 12")
    press(dan, "Request it, and see the rows")
    expect(dan.page.get_by_role("main")).to_contain_text("Deletes 1 row of orders")
    expect(dan.page.get_by_role("main")).to_contain_text("You cannot approve your own request")

    listed = bea.page.get_by_role("link", name="A duplicate")
    expect(listed).to_contain_text("Waiting")
    expect(bea.page.locator("[data-count=approvals]")).to_have_text(
        str(office.approvals.count_waiting(office.other_boss))
    )
    office.approvals.reject(dan.page.url.rpartition("/")[2], office.boss, "It is not.")
    expect(standing(dan)).to_have_text("Rejected")
    expect(listed).to_contain_text("Rejected")


def test_a_thread_follows_its_fix_and_the_trail_explains_it(office, arrive):
    cleo, bob = arrive("cleo", "clerk"), arrive("bob", "boss")
    office.model.will_say({"fix": "UPDATE orders SET amount = 51 WHERE id = 11"})
    cleo.ask("Order 11 was for 51")
    request, badge = office.approvals.find(office.boss, ["pending"], 1)[0], cleo.turn.locator(".badge")
    office.sql("UPDATE orders SET channel = 'phone' WHERE id = 11")
    refusal(office.approve, request)
    expect(badge).to_have_text("Out of date")
    request = office.approvals.edit(request.id, office.clerk, "UPDATE orders SET amount = 52 WHERE id = 11")
    expect(cleo.turn.locator("pre")).to_contain_text("amount = 52")
    applied = office.approve(request)
    expect(badge).to_have_text("Applied")
    undo = office.undo(applied)
    come_back(cleo)
    expect(badge).to_have_text("Undone")

    bob.go("/audit")
    entries = bob.page.locator(".trail li")
    expect(entries.filter(has_text=request.id).filter(has_text="nothing was written")).to_contain_text("Not written")
    expect(entries.filter(has_text=undo.id).last).to_contain_text(f"It takes back this fix:{request.id}")


def test_the_rail_marks_an_answered_read_which_cannot_be_shared_and_is_ended(office, arrive):
    flo, bob = arrive("flo", "clerk"), arrive("bob", "boss")
    flo.ask("payroll")
    flo.go("/preferences")
    expect(flo.page.get_by_role("main")).to_contain_text("are for admins")
    request = office.approve(office.approvals.find(office.boss, ["pending"], 1)[0])
    eventually(lambda: office.service.counts(office.service.project.caller("flo", "clerk"))["threads"])
    come_back(flo)
    mark = flo.page.get_by_role("img", name="New answer")
    mark.click()
    expect(flo.answer).to_contain_text("13,086")
    expect(mark).to_have_count(0)

    flo.button("Share").click()
    expect(flo.popup).to_contain_text("Nobody could open")
    expect(flo.button("Make a link")).to_have_count(0)

    bob.go(f"/approvals/{request.id}")
    press(bob, "End access")
    bob.page.get_by_label("Reason").fill("Enough")
    press(bob, "End it now")
    expect(standing(bob)).to_have_text("Ended")
