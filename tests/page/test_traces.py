"""The steps behind an answer, and the admin's views."""

from playwright.sync_api import expect

from tests.page.conftest import MARKUP
from tests.support.scripted import sql_plan


def test_an_answer_leads_to_its_steps_and_back(ann, model):
    model.will_say(sql_plan("SELECT MAX(amount) AS largest FROM orders"), "The largest was {largest}.")
    ann.ask(f"What was the biggest basket ever? {MARKUP}")
    ann.turn.get_by_role("link", name="Steps").click()
    planning = ann.page.locator("[data-kind=model]").first
    planning.locator("summary").click()
    expect(planning).to_contain_text(f"Question: What was the biggest basket ever? {MARKUP}")
    expect(ann.page.locator("[data-kind=query] pre")).to_contain_text("is_test")
    expect(ann.page.locator(".totals")).to_contain_text("2,000")
    expect(ann.page.get_by_role("link", name="Usage")).to_have_count(0)
    ann.page.get_by_role("link", name="Go to the answer").click()
    expect(ann.answer).to_contain_text("The largest was")


def test_an_admin_sees_usage_and_what_went_amiss(visit, ann):
    ann.ask("what is the meaning of life")
    expect(ann.turn.get_by_role("link", name="Steps")).to_be_visible()
    visit().sign_in("east_sales").ask("who rang from 13812345678")
    page = visit().sign_in("steward").page
    page.get_by_role("link", name="Usage").click()
    expect(page.get_by_role("row", name=f"{ann.user} 1 0 0 0 0.0000")).to_have_count(2)
    page.get_by_role("link", name="Review").click()
    page.get_by_label("Search", exact=True).fill(ann.user)
    expect(page.locator(".troubles")).to_contain_text("the meaning of life")
    page.get_by_label("Search", exact=True).fill("")
    page.locator(".trouble", has_text="who rang from ****").first.get_by_role("link").click()
    expect(page.locator(".trace .withheld")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("13812345678")
