"""Signing in and out, and the views around the conversation."""

import re

from playwright.sync_api import expect

from tests.page.browser import PHONE, Visitor
from tests.support.oidc import CLIENT_ID, CLIENT_SECRET, OpenIdServer
from tests.support.server import serve

QUESTION = "sales by channel last month"


def sign_in_with(visitor, token):
    visitor.page.get_by_label("Access token").fill(token)
    visitor.page.keyboard.press("Enter")


def test_a_link_signs_in_once_and_leaves_the_address(visit):
    first, second = visit(), visit()
    link = first.server.new_link(first.user)
    first.page.goto(link)
    expect(first.page.get_by_role("navigation")).to_contain_text(first.user)
    assert "signin" not in first.page.url

    second.expect_failed_requests(401)
    second.page.goto(link)
    expect(second.page.get_by_text("has been used already")).to_be_visible()


def test_a_token_signs_in_at_the_address_that_was_asked_for_until_signing_out(visit):
    ann = visit()
    ann.expect_failed_requests(401)
    ann.go("/glossary")
    sign_in_with(ann, "not a token")
    expect(ann.page.get_by_text("That token is unknown")).to_be_visible()
    sign_in_with(ann, ann.server.token(ann.user))
    expect(ann.page.get_by_role("heading", level=1)).to_have_text("Metrics and rules")

    ann.page.get_by_role("button", name="Sign out").click()
    expect(ann.page.get_by_role("heading", level=1)).to_have_text("Sign in")
    assert ann.context.request.get(f"{ann.server.url}/me").status == 401


def test_a_provider_signs_in_by_name_at_the_address_that_was_asked_for(browser, shop):
    with OpenIdServer() as provider:
        client = f"issuer: '{provider.url}', client_id: {CLIENT_ID}, client_secret: {CLIENT_SECRET}"
        people = "people: [{claims: {groups: east}, role: east_sales}]"
        shop.edit("\nroles:\n", f"\nsignin:\n  corp: {{title: Corp, {client}, {people}}}\nroles:\n")
        provider.person = {"sub": "8f3a", "name": "Mei Lin", "groups": ["east"]}
        with serve(shop) as server, (mei := Visitor(browser, server, None)).context:
            mei.go("/glossary")
            mei.page.get_by_role("link", name="Corp").click()
            expect(mei.page.get_by_role("heading", level=1)).to_have_text("Metrics and rules")
            expect(mei.page.locator(".who > *")).to_have_text(["Mei Lin", "east_sales"])


def test_an_expired_session_keeps_the_thread_and_the_unsent_question(ann):
    ann.expect_failed_requests(401)
    ann.ask(QUESTION)
    ann.box.fill("and by region")
    ann.context.clear_cookies()
    ann.page.keyboard.press("Enter")
    expect(ann.page.get_by_text("Your session has ended")).to_be_visible()
    sign_in_with(ann, ann.server.token(ann.user))
    expect(ann.turn.get_by_role("heading", level=2)).to_have_text(QUESTION)
    expect(ann.box).to_have_value("and by region")


def test_a_shared_report_opens_only_for_a_role_that_may_see_it_and_until_it_is_revoked(ann, visit):
    ann.ask(QUESTION)
    ann.button("Share").click()
    expect(ann.popup).to_contain_text("once signed in: people with no role, steward.")
    ann.page.reload()
    ann.button("Share").click()
    ann.popup.get_by_role("button", name="Make a link").click()
    link = ann.popup.get_by_label("Link to this report").input_value()

    colleague, regional = visit().sign_in(), visit().sign_in("east_sales")
    colleague.page.goto(link)
    expect(colleague.answer).to_have_text(ann.answer.inner_text())
    expect(colleague.turn.locator("button.chip")).to_have_count(0)
    colleague.figures.last.click()
    expect(colleague.marked).to_have_count(1)

    regional.expect_failed_requests(403)
    regional.page.goto(link)
    expect(regional.page.get_by_role("main")).to_contain_text("your role may not see")

    ann.button("Stop sharing").click()
    expect(ann.popup).to_have_count(0)
    colleague.expect_failed_requests(404)
    colleague.page.reload()
    expect(colleague.page.get_by_role("main")).to_contain_text("No report is shared")


def test_preferences_are_kept_and_shape_the_next_answer(ann):
    ann.go("/preferences")
    ann.page.get_by_label("Amounts of money").select_option("thousand")
    expect(ann.page.get_by_text("Saved")).to_be_visible()
    ann.page.get_by_label("New note").fill("I look after <i>the East</i>")
    ann.page.keyboard.press("Enter")
    expect(ann.page.locator(".notes li")).to_have_text("I look after <i>the East</i>")
    ann.page.reload()
    expect(ann.page.get_by_label("Amounts of money")).to_have_value("thousand")
    ann.page.get_by_role("button", name="Delete the note").click()
    expect(ann.page.locator(".notes li")).to_have_count(0)

    ann.page.get_by_role("link", name="New question").click()
    ann.ask("sales last month")
    expect(ann.figures.first).to_have_text(re.compile(r"\d\s*(K|thousand)"))


def test_the_language_and_the_theme_follow_the_browser_until_they_are_chosen(visit):
    mei = visit(locale="zh-CN", color_scheme="dark").sign_in()
    body = mei.page.locator("body")
    expect(mei.page.get_by_role("heading", level=1)).to_have_text("想了解什么？")
    dark = body.evaluate("body => getComputedStyle(body).backgroundColor")
    mei.page.get_by_role("button", name="切换浅色或深色").click()
    mei.page.get_by_role("button", name="English").click()
    expect(mei.page.get_by_role("heading", level=1)).to_have_text("What would you like to know?")
    expect(body).not_to_have_css("background-color", dark)


def test_the_glossary_is_searched_by_any_synonym(ann):
    ann.page.get_by_role("link", name="Metrics and rules").click()
    ann.page.get_by_label("Search by any name").fill("退款率")
    expect(ann.page.locator(".term")).to_have_text(
        re.compile(r"Refund rate.*refunds / \(gmv \+ refunds\).*0.50.*Finance")
    )


def test_history_reopens_a_thread_and_finds_an_answer_within_it(ann):
    ann.ask(QUESTION)
    ann.ask("refunds by region last year")
    history = ann.page.get_by_role("list", name="History").get_by_role("link")
    expect(history).to_have_text([re.compile(QUESTION)])
    ann.page.get_by_role("link", name="New question").click()
    expect(ann.turns).to_have_count(0)
    ann.page.get_by_label("Search past answers").fill("refunds")
    expect(history).to_have_text([re.compile("refunds by region")])
    history.click()
    expect(ann.turns).to_have_count(2)
    expect(ann.answer).to_be_in_viewport()


def test_on_a_phone_nothing_overflows_and_the_panel_leaves_the_cell_in_sight(visit):
    ann = visit(**PHONE).sign_in()
    ann.ask("sales by month last year, year over year")
    ann.figures.last.tap()
    expect(ann.marked).to_be_in_viewport(ratio=0.9)
    cell, panel = ann.marked.bounding_box(), ann.source.bounding_box()
    assert cell["y"] + cell["height"] <= panel["y"]
    assert ann.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    ann.page.get_by_role("button", name="Menu").tap()
    ann.page.get_by_role("link", name="Metrics and rules").tap()
    expect(ann.page.get_by_role("heading", level=1)).to_have_text("Metrics and rules")
    expect(ann.page.get_by_role("navigation")).to_be_hidden()
