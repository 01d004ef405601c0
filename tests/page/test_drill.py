"""Going behind a figure on the page."""

import pytest
from playwright.sync_api import expect

STORE_IN_SEPTEMBER = "channel = 'store' AND placed_at >= '2025-09-01' AND placed_at < '2025-10-01'"


@pytest.fixture
def smaller_store_sales(plain_server):
    plain_server.sql(f"UPDATE orders SET amount = amount / 8.0 WHERE {STORE_IN_SEPTEMBER}")
    yield
    plain_server.sql(f"UPDATE orders SET amount = amount * 8 WHERE {STORE_IN_SEPTEMBER}")


def test_a_cell_is_broken_down_and_then_listed(ann):
    ann.ask("sales by channel last month")
    ann.turn.get_by_role("cell", name="online").click()
    with ann.new_turn():
        ann.popup.get_by_role("button", name="By region").click()
    expect(ann.answer).to_contain_text("channel: online")
    ann.turn.locator(".plot.drawn .mark-rect path").first.click()
    with ann.new_turn():
        ann.popup.get_by_role("button", name="Show the records").click()
    expect(ann.answer).to_contain_text("region: East China")


def test_a_comparison_is_explained_and_a_driver_leads_one_level_down(ann, smaller_store_sales):
    ann.ask("sales in September 2025 vs the month before")
    with ann.new_turn():
        ann.button("Why did it change?").click()
    expect(ann.answer).to_contain_text("Channel store")
    expect(ann.button("Look into channel store")).to_be_visible()
    with ann.new_turn():
        ann.turn.locator(".plot.drawn .mark-rect path").first.click()
    expect(ann.answer).to_contain_text("channel: store")
    expect(ann.answer).to_contain_text("spread evenly")
