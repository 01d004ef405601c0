"""Pivot tables, the choice of a chart, and a table on a phone."""

from playwright.sync_api import expect

from tests.page.browser import PHONE


def test_a_figure_is_traced_to_its_cell_in_the_pivot_and_in_the_list(ann):
    ann.ask("sales by region and channel last month")
    expect(ann.turn.get_by_role("columnheader")).to_have_text(["Region", "online", "store", "livestream"])
    figure = ann.figures.nth(1)
    figure.click()
    expect(ann.marked).to_have_text([figure.inner_text().removeprefix("¥")])
    ann.button("List").click()
    expect(ann.turn.get_by_role("columnheader").last).to_have_text("Sales (CNY)")
    expect(ann.marked).to_have_text([figure.inner_text().removeprefix("¥")])


def test_the_type_of_a_chart_can_be_changed(ann):
    ann.ask("sales by channel last month")
    ann.button("Pie").click()
    expect(ann.turn.locator(".plot .mark-arc path")).to_have_count(3)
    ann.button("Columns").click()
    ann.turn.locator(".plot .mark-rect.role-mark path").first.hover()
    expect(ann.turn.locator(".tooltip .amount")).to_have_text(ann.column(1)[0])


def test_cohorts_are_a_shaded_triangle_with_a_curve_for_each(ann):
    query = {"metrics": ["retention"], "grain": "month", "period": {"start": "2025-10-01", "end": "2026-01-31"}}
    answer = ann.server.client(ann.user).post("/chat", json={"message": "Retention", "query": query}).json()
    ann.go(f"/t/{answer['thread_id']}")
    expect(ann.turn.locator("td.heat")).to_have_count(5 + 4 + 3 + 2)
    ann.turn.locator(".plot").scroll_into_view_if_needed()
    expect(ann.turn.locator(".plot .mark-line path")).to_have_count(4)


def test_a_phone_shows_all_twelve_rows(visit):
    ann = visit(**PHONE).sign_in()
    ann.ask("去年每月销售额同比")
    assert len(ann.column(0)) == 12
    assert ann.turn.locator(".scroller").evaluate("(table) => table.scrollHeight - table.clientHeight") == 0


def test_a_chart_of_an_older_stored_report_is_drawn_and_needs_no_thread(ann):
    encoding = {"y": {"field": "city", "type": "nominal"}, "x": {"field": "gmv", "type": "quantitative"}}
    values = [{"city": "Hangzhou", "gmv": 1500}, {"city": "Suzhou", "gmv": 900}]
    stored = {"data": {"values": values}, "mark": {"type": "bar"}, "encoding": encoding, "height": {"step": 32}}
    ann.page.evaluate(
        """async (section) => {
            const { chart } = await import("/static/report/chart.js");
            document.querySelector("main").replaceChildren(chart(section));
        }""",
        {"title": "Sales", "chart": stored | {"config": {}}},
    )
    ann.page.locator(".plot .role-mark path").first.hover()
    expect(ann.page.locator(".tooltip")).to_have_text("Hangzhou1,500")
