"""Boards on the page."""

from playwright.sync_api import expect

from tests.page.browser import PHONE
from tests.page.conftest import MARKUP


def tile(visitor, title):
    return visitor.page.get_by_role("article", name=title, exact=True)


def press(visitor, name):
    """Outside any popup, once the last one has closed."""
    expect(visitor.popup).to_have_count(0)
    visitor.page.get_by_role("button", name=name, exact=True).click()


def test_answers_are_pinned_reordered_renamed_and_shared(visit):
    ann, titles = visit().sign_in(), ["Sales by channel", "Sales"]
    ann.ask("sales last week")
    ann.button("Pin").click()
    ann.popup.get_by_label("Name").fill(MARKUP)
    ann.button("Pin").click()
    expect(ann.popup).to_contain_text("Pinned")
    ann.page.keyboard.press("Escape")
    ann.ask("by channel")
    ann.button("Pin").click()
    ann.popup.get_by_role("button", name="Pin").click()
    ann.popup.get_by_role("link", name="Open the board").click()
    expect(ann.page.get_by_role("heading", level=1)).to_have_text(MARKUP)

    headings = ann.page.locator(".tile h2")
    with ann.page.expect_response(lambda response: response.request.method == "PUT"):
        headings.last.drag_to(headings.first)
    expect(headings).to_have_text(titles)
    tile(ann, "Sales").get_by_role("button", name="Change this tile").click()
    with ann.page.expect_response(lambda response: response.request.method == "PUT"):
        ann.button("Move earlier").click()
    tile(ann, "Sales").get_by_role("button", name="Change this tile").click()
    ann.button("Name and period").click()
    ann.popup.get_by_label("Name", exact=True).fill("Takings")
    ann.popup.get_by_label("Period, in words").fill("last month")
    ann.button("Save").click()
    expect(tile(ann, "Takings")).to_contain_text("2026-02-01 to 2026-02-28")
    press(ann, "Share")
    ann.popup.get_by_label("For everyone").check()
    ann.button("Save").click()
    expect(ann.page.locator(".board > header")).to_contain_text("For everyone")

    bo = visit().sign_in("east_sales")
    bo.page.goto(ann.page.url)
    expect(bo.page.locator(".tile h2")).to_have_text(["Takings", titles[0]])
    expect(tile(bo, "Takings").locator(".value")).not_to_have_text(tile(ann, "Takings").locator(".value").inner_text())
    expect(bo.page.get_by_role("button", name="Change this tile")).to_have_count(0)


def test_the_controls_reach_the_tiles_their_sources_exports_and_follow_ups(visit):
    ann = visit().sign_in("steward")
    ann.page.get_by_role("link", name="Boards").click()
    ann.page.get_by_role("link", name="Morning board").click()
    press(ann, "Period each tile’s own")
    ann.popup.get_by_role("button", name="last month").click()
    expect(tile(ann, "Sales")).to_contain_text("2026-02-01 to 2026-02-28")
    press(ann, "Filter none")
    ann.popup.get_by_role("combobox").select_option("orders.channel")
    ann.popup.get_by_label("store", exact=True).check()
    ann.button("Apply").click()
    expect(tile(ann, "New customers").get_by_role("note")).to_contain_text("Not filtered by channel")

    tile(ann, "Sales").locator(".value .figure").click()
    expect(ann.source).to_contain_text("'store'")
    tile(ann, "Product sales by product").locator("td.numeric").first.click()
    ann.popup.get_by_role("button").first.click()
    expect(ann.source).to_contain_text("order_lines")
    expect(ann.marked).to_have_count(1)

    press(ann, "Export")
    with ann.page.expect_download() as download:
        ann.popup.get_by_role("button", name="Excel").click()
    assert download.value.suggested_filename == "Morning board.xlsx"
    press(ann, "Schedule")
    expect(ann.popup).to_contain_text("The board is sent every Monday")
    ann.page.keyboard.press("Escape")

    tile(ann, "Sales").get_by_role("button", name="Why?").click()
    expect(ann.turns).to_have_count(2)
    expect(ann.answer).to_contain_text("channel: store")
    ann.page.go_back()
    tile(ann, "Sales").get_by_role("button", name="Follow up").click()
    ann.popup.get_by_label("Follow up").fill("by region")
    ann.button("Ask").click()
    expect(ann.answer).to_contain_text("February 2026 (channel: store)")
    expect(ann.turn.locator("table")).to_contain_text("East China")


def test_a_pinned_explanation_keeps_its_words_and_their_sources(ann):
    ann.ask("why did sales change last month")
    words = ann.answer.inner_text()
    ann.button("Pin").click()
    ann.popup.get_by_role("button", name="Pin").click()
    ann.popup.get_by_role("link", name="Open the board").click()
    expect(ann.page.locator(".tile .prose")).to_have_text(words, use_inner_text=True)
    ann.page.locator(".tile .figure").first.click()
    expect(ann.source).to_contain_text("SELECT")


def test_a_board_fits_a_phone_in_chinese(visit):
    li = visit(locale="zh-CN", **PHONE).sign_in()
    li.go("/boards/morning")
    expect(li.page.locator(".tile")).to_have_count(12)
    assert li.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    tile(li, "销售额").get_by_role("button", name="为什么？").click()
    expect(li.turns).to_have_count(2)
    expect(li.turn.locator(".prose")).to_contain_text("销售额")
