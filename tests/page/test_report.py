"""A report: tracing its figures, its table and chart, its chips, and what can be done with it."""

import csv
import re

from playwright.sync_api import expect

from tests.page.conftest import MARKUP
from tests.support.scripted import sql_plan
from tests.support.shop import REAL_ORDERS

QUESTION = "sales by region last month"


def chip(visitor, name):
    visitor.turn.get_by_role("button", name=re.compile(f"^{name}")).click()
    expect(visitor.popup).to_be_visible()


def apply(visitor, name="Apply"):
    with visitor.new_turn():
        visitor.button(name).click()


def test_a_figure_opens_its_cell_definition_rules_confidence_and_sql(ann):
    with ann.page.expect_response("**/chat") as response:
        ann.ask(QUESTION)
    report = response.value.json()["report"]
    ann.figures.nth(1).click()
    expect(ann.marked).to_have_text(ann.figures.nth(1).inner_text().removeprefix("¥"))
    for text in ("Read from row 1", "SUM(orders.amount)", "No test accounts", report["confidence"]["text"]):
        expect(ann.source).to_contain_text(text)
    expect(ann.source.locator("pre .line").nth(10)).to_be_attached()
    shown = ann.source.locator("pre").text_content()
    assert "".join(shown.split()) == "".join(report["sql_used"][0].split())


def test_a_formula_marks_all_its_cells_and_the_keyboard_steps_through_figures(ann):
    ann.ask(QUESTION)
    ann.figures.first.press("Enter")
    expect(ann.source).to_be_focused()
    expect(ann.source.locator(".total")).to_contain_text("Sum of sales")
    expect(ann.marked).to_have_text(ann.column(1))

    ann.page.keyboard.press("ArrowLeft")
    expect(ann.marked).to_have_text(ann.column(1)[-1:])
    ann.page.keyboard.press("Escape")
    expect(ann.source).to_have_count(0)
    expect(ann.marked).to_have_count(0)
    expect(ann.figures.last).to_be_focused()


def test_a_column_that_is_only_named_like_a_metric_is_not_given_its_definition(ann, model):
    model.will_say(sql_plan("SELECT SUM(amount) AS gmv FROM orders"), "It came to {gmv}.")
    ann.ask("Add up every order, whatever became of it")
    ann.figures.click()
    expect(ann.source).to_contain_text("No defined metric")
    expect(ann.source).not_to_contain_text("The amount of paid orders")


def test_a_cell_is_found_among_a_thousand_rows_in_any_order(ann, model):
    sql = "SELECT id, amount FROM orders ORDER BY id LIMIT 1000"
    model.will_say(sql_plan(sql), "🏕️𠮷 One order came to {amount[700]}, and that is all.")
    ann.ask("List some orders and pick one")
    [(order_id, amount)] = ann.server.sql(f"SELECT id, amount FROM {REAL_ORDERS} ORDER BY id LIMIT 1 OFFSET 699")
    assert float(ann.figures.inner_text().replace(",", "")) == round(amount, 2)
    assert len(ann.column(0)) < 20

    for _ in ("as it came", "descending", "ascending"):
        ann.figures.click()
        expect(ann.marked).to_be_in_viewport(ratio=0.9)
        expect(ann.turn.locator("tr:has(.marked) td").first).to_have_text(str(order_id))
        expect(ann.source).to_contain_text("No defined metric")
        ann.page.keyboard.press("Escape")
        ann.turn.get_by_role("columnheader").last.get_by_role("button").click()
    assert len(ann.column(0)) == 1000


def test_long_ids_sort_exactly_and_empty_cells_come_last(ann, model):
    ids = ["9007199254740993", "9007199254740992", "-9007199254740993", "10007199254740992", "7"]
    model.will_say(sql_plan(" UNION ALL ".join(f"SELECT {value} AS id" for value in ["NULL", *ids])), "Here they are.")
    ann.ask("List some odd ids")
    header = ann.turn.get_by_role("columnheader").last
    header.get_by_role("button").click()
    expect(header).to_have_attribute("aria-sort", "ascending")
    assert ann.column(0)[:-1] == sorted(ids, key=int)
    header.get_by_role("button").click()
    assert ann.column(0)[:-1] == sorted(ids, key=int, reverse=True)


def test_each_chip_changes_the_query(ann):
    ann.ask("sales last month")
    chip(ann, "Period")
    apply(ann, "last year")
    chip(ann, "Add: Grouping")
    ann.popup.get_by_label("region").check()
    apply(ann)
    chip(ann, "Add: Filter")
    ann.popup.get_by_label("all but these").check()
    ann.popup.get_by_label("online").check()
    ann.popup.get_by_label("large order").check()
    apply(ann)
    chip(ann, "Add: Ranking")
    ann.popup.get_by_label("lowest first").check()
    ann.popup.get_by_label("Rows").fill("2")
    apply(ann)
    chip(ann, "Metric")
    ann.popup.get_by_label("sales", exact=True).uncheck()
    ann.button("Apply").click()
    expect(ann.popup).to_contain_text("Choose at least one metric.")
    ann.popup.get_by_label("number of orders").check()
    apply(ann)
    fewest = ann.server.sql(
        f"SELECT COUNT(*) FROM {REAL_ORDERS} WHERE status = 'paid' AND placed_at LIKE '2025%' "
        "AND channel <> 'online' AND amount >= 2000 GROUP BY region_id ORDER BY 1 LIMIT 2"
    )
    assert ann.column(1) == [str(count) for (count,) in fewest]

    chip(ann, "Add: Comparison")
    ann.popup.get_by_label("a year earlier").check()
    apply(ann)
    expect(ann.turn).to_contain_text("2024-01-01 to 2024-12-31")
    chip(ann, "Grouped by")
    ann.popup.get_by_label("region").uncheck()
    apply(ann)  # the ranking goes with its groups
    assert len(ann.column(0)) == 1


def test_an_export_holds_the_rows_of_the_table(ann):
    ann.ask(QUESTION)
    ann.button("Export").click()
    with ann.page.expect_download() as download:
        ann.popup.get_by_role("button", name=".csv").click()
    assert download.value.suggested_filename == "Sales by region.csv"
    _, *rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [f"{float(row[1]):,.2f}" for row in rows] == ann.column(1)


def test_feedback_is_kept_with_the_answer(ann):
    ann.ask(QUESTION)
    ann.button("Wrong").click()
    ann.popup.get_by_role("textbox").fill("The South is missing.")
    ann.button("Send").click()
    expect(ann.popup).to_have_count(0)
    ann.page.reload()
    expect(ann.button("Wrong")).to_have_attribute("aria-pressed", "true")
    [entry] = ann.server.client(ann.user).get("/reports").json()
    assert (entry["rating"], entry["comment"]) == ("wrong", "The South is missing.")


def test_a_chart_is_loaded_when_needed_and_follows_the_pointer_and_the_width(ann):
    ann.ask("sales last month")
    assert ann.page.evaluate("'vegaEmbed' in window") is False
    ann.ask("sales by month last year, year over year")
    ann.turn.locator(".plot").scroll_into_view_if_needed()
    drawing = ann.turn.locator(".plot svg")
    drawing.hover()
    amount = ann.turn.locator(".tooltip .amount")
    expect(amount).to_be_visible()
    assert amount.inner_text() in ann.column(1) + ann.column(2)

    ann.page.set_viewport_size({"width": 500, "height": 900})
    expect(drawing).to_have_attribute("width", re.compile(r"^4\d\d$"))


def test_data_that_holds_html_stays_text(ann):
    ann.ask("units sold by category last year")
    expect(ann.answer).to_contain_text(MARKUP)
    assert MARKUP in ann.column(0)
    ann.turn.locator(".plot").scroll_into_view_if_needed()
    expect(ann.turn.locator(".plot svg")).to_contain_text("<img src")
    ann.turn.locator(".plot .role-mark path").nth(ann.column(0).index(MARKUP)).hover()
    expect(ann.turn.locator(".tooltip")).to_contain_text(MARKUP)
    ann.figures.first.click()
    expect(ann.source).to_contain_text(MARKUP)
    injected = ann.page.locator("img[src=x], b")
    expect(injected).to_have_count(0)

    chip(ann, "Add: Filter")
    ann.popup.get_by_label("Column").select_option("products.category")
    ann.popup.get_by_label(MARKUP).check()
    apply(ann)
    expect(ann.turn.get_by_role("heading", level=2)).to_contain_text(MARKUP)
    ann.button("SQL").click()
    expect(ann.source.locator("pre")).to_contain_text(MARKUP)
    expect(injected).to_have_count(0)

    ann.go("/glossary")
    expect(ann.page.get_by_role("main")).to_contain_text(MARKUP)
    expect(injected).to_have_count(0)
