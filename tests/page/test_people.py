"""The person who set the server up looks after it from the page."""

from playwright.sync_api import expect

from tests.page.browser import Visitor
from tests.support.server import serve


def test_the_operator_invites_someone_who_shares_a_report_and_is_removed(browser, shop):
    with serve(shop) as server:
        operator, mei = Visitor(browser, server, "operator"), Visitor(browser, server, "mei")
        operator.page.goto(server.link)
        for view in ("Review", "Usage", "People"):
            operator.page.get_by_role("link", name=view).click()
            expect(operator.page.get_by_role("heading", level=1)).to_have_text(view)
        operator.page.get_by_label("Name").fill("mei")
        operator.page.get_by_label("Role").select_option(label="east_sales")
        operator.page.get_by_role("button", name="Make a link").click()
        mei.page.goto(operator.page.get_by_label("Sign-in link for mei").input_value())

        mei.ask("sales last month")
        mei.button("Share").click()
        mei.popup.get_by_role("button", name="Make a link").click()
        link = mei.popup.get_by_label("Link to this report").input_value()
        expect(mei.page.get_by_role("img", name="Shared")).to_be_visible()
        mei.page.reload()
        expect(mei.button("Shared")).to_be_visible()

        operator.page.get_by_role("listitem").filter(has_text="mei").get_by_role("button", name="Remove").click()
        operator.button("Yes, remove").click()
        expect(operator.page.locator(".people li")).to_have_count(1)
        operator.expect_failed_requests(404)
        operator.page.goto(link)
        expect(operator.page.get_by_role("main")).to_contain_text("No report is shared")
        mei.expect_failed_requests(401)
        mei.page.reload()
        expect(mei.page.get_by_role("heading", name="Sign in")).to_be_visible()
        assert operator.complaints() + mei.complaints() == []


def test_a_sign_in_link_leads_to_the_report_that_was_being_opened(ann, visit):
    ann.ask("sales last month")
    ann.button("Share").click()
    ann.popup.get_by_role("button", name="Make a link").click()
    colleague = visit()
    colleague.expect_failed_requests(401)
    colleague.page.goto(ann.popup.get_by_label("Link to this report").input_value())
    expect(colleague.page.get_by_role("heading", name="Sign in")).to_be_visible()
    colleague.sign_in()
    expect(colleague.answer).to_have_text(ann.answer.inner_text())
