"""Going behind a figure on the page."""

from playwright.sync_api import expect

LOST_STORE_SALES = (
    "DELETE FROM orders WHERE channel = 'store' AND placed_at >= '2025-09-01' AND placed_at < '2025-10-01' AND id % 8"
)


def test_a_cell_is_broken_down_and_then_listed(ann):
    ann.ask("sales by channel last month")
    ann.turn.get_by_role("cell", name="online").click()
    with ann.new_turn():
        ann.button("By region").click()
    expect(ann.answer).to_contain_text("channel: online")
    ann.turn.locator(".plot.drawn .mark-rect path").first.click()
    with ann.new_turn():
        ann.button("Show the records").click()
    expect(ann.answer).to_contain_text("region: East China")


def test_a_comparison_is_explained_and_a_driver_leads_one_level_down(ann):
    ann.server.sql(LOST_STORE_SALES)
    ann.ask("sales in September 2025 vs the month before")
    with ann.new_turn():
        ann.button("Why did it change?").click()
    expect(ann.answer).to_contain_text("Channel store")
    expect(ann.button("Look into channel store")).to_be_visible()
    ann.page.wait_for_timeout(1500)
    ann.page.screenshot(path="/tmp/why/s1.png")
    with ann.new_turn():
        ann.turn.locator(".plot.drawn .mark-rect path").first.click()
    expect(ann.answer).to_contain_text("channel: store")
    expect(ann.answer).to_contain_text("spread evenly")
    ann.page.wait_for_timeout(1500)
    ann.turn.locator("td").nth(2).click()
    ann.page.wait_for_timeout(1500)
    ann.page.screenshot(path="/tmp/why/s2.png")
