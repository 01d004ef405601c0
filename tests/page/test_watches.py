"""Setting a schedule under an answer, and finding what it sent in the inbox."""

from playwright.sync_api import expect


def test_a_schedule_is_set_run_and_read(visit):
    ann = visit().sign_in("steward")
    page = ann.page
    ann.ask("sales last week by region")
    ann.button("Schedule").click()
    ann.popup.locator("[name=weekday]").select_option("Friday")
    expect(ann.popup.get_by_role("status")).to_contain_text("every Friday at 09:00")
    ann.button("Set it up").click()
    expect(ann.popup).to_have_count(0)

    page.get_by_role("link", name="Inbox").click()
    page.get_by_role("button", name="Run now").click()
    arrived = page.locator(".runs a")
    expect(arrived).to_contain_text("sales last week by region")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator(".watches")).to_contain_text("Paused.")
    arrived.click()
    expect(ann.figures.first).to_be_visible()


def test_a_condition_that_cannot_be_checked_is_explained_in_the_form(visit):
    ann = visit().sign_in("steward")
    ann.expect_failed_requests(400)
    ann.ask("sales this year")
    ann.button("Schedule").click()
    ann.popup.get_by_text("When unusual").click()
    expect(ann.popup.get_by_role("alert")).to_contain_text("That period is not over")


def test_without_the_permission_neither_is_offered(ann):
    ann.ask("sales last week")
    expect(ann.button("Schedule")).to_have_count(0)
    expect(ann.page.get_by_role("link", name="Inbox")).to_have_count(0)
