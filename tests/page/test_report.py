"""A report: tracing its figures, its table and chart, its chips, and what can be done with it."""

import csv
import re

import pytest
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
    assert ann.figures.inner_text() == f"¥{amount:,.2f}"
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


def test_an_export_holds_the_rows_that_the_table_has_no_room_for(ann):
    ann.ask("sales by day and channel last year")
    expect(ann.button("Show the first 1,000 rows")).to_be_visible()
    ann.button("Export").click()
    expect(ann.popup).to_contain_text("An export reads all of them")
    with ann.page.expect_download() as download:
        ann.popup.get_by_role("button", name=".csv").click()
    _, *rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (len(rows), rows[-1][0]) == (365 * 3, "2025-12-31")


def test_a_mark_and_its_comment_stay_until_they_are_removed(ann):
    def saved():
        [entry] = ann.server.client(ann.user).get("/reports").json()
        return entry["rating"], entry["comment"]

    ann.ask(QUESTION)
    ann.button("Wrong").click()
    ann.popup.get_by_role("textbox").fill("The South is missing.")
    ann.button("Send").click()
    expect(ann.popup).to_have_count(0)
    for _ in ("before a reload", "after it"):
        ann.button("Wrong").click()
        expect(ann.popup.get_by_role("textbox")).to_have_value("The South is missing.")
        ann.page.keyboard.press("Escape")
        ann.page.reload()
        expect(ann.button("Wrong")).to_have_attribute("aria-pressed", "true")
        assert saved() == ("wrong", "The South is missing.")

    ann.button("Right").click()
    expect(ann.button("Right")).to_have_attribute("aria-pressed", "true")
    assert saved() == ("right", "The South is missing.")
    ann.button("Wrong").click()
    expect(ann.popup).to_be_visible()
    ann.button("Remove the mark").click()
    expect(ann.popup).to_have_count(0)
    assert saved() == (None, None)


@pytest.mark.parametrize(
    ("locale", "question", "chip_name"),
    [("en-US", "sales growth {}", "Period"), ("zh-CN", "{}销售额环比", "时间")],
)
def test_each_named_period_means_what_its_words_mean_in_a_question(visit, locale, question, chip_name):
    ann = visit(locale=locale).sign_in()
    client = ann.server.client(ann.user)
    ann.ask(question.format("2025"))
    chip(ann, chip_name)
    *names, _all_time = ann.popup.locator(".choices button").all_text_contents()
    ann.page.keyboard.press("Escape")
    assert len(names) == 9
    for name in names:
        chip(ann, chip_name)
        with ann.page.expect_response("**/chat") as response:
            apply(ann, name)
        by_chip, in_words = response.value.json(), client.post("/chat", json={"message": question.format(name)}).json()
        assert response.value.request.post_data_json["period"] == name
        assert (by_chip["query"], by_chip["report"]["rows"]) == (in_words["query"], in_words["report"]["rows"])


def test_the_metric_chip_offers_the_calculations_that_fit_and_drops_those_that_no_longer_do(ann):
    ann.ask("sales by month last year")
    chip(ann, "Metric")
    ann.popup.get_by_label("running total").check()
    apply(ann)
    expect(ann.turn.get_by_role("columnheader").last).to_contain_text("Running total of sales")
    chip(ann, "Grouped by")
    ann.popup.get_by_label("none").check()
    apply(ann)
    expect(ann.turn.get_by_role("columnheader").last).to_contain_text("Sales")
    chip(ann, "Metric")
    expect(ann.popup.get_by_label("running total")).to_have_count(0)


def test_each_figure_of_a_waiver_shows_the_rules_of_its_own_query(visit):
    sam = visit().sign_in("steward")
    sam.ask("sales last month including test accounts")
    sam.figures.first.click()
    expect(sam.source).to_contain_text("No rule applies")
    expect(sam.source.locator("pre")).not_to_contain_text("is_test")
    sam.figures.last.click()
    expect(sam.source.locator("pre")).to_contain_text("is_test")
    expect(sam.source).to_contain_text("No test accounts")
    expect(sam.source).not_to_contain_text("No rule applies")


def test_each_step_of_a_plan_shows_its_own_rules_and_confidence(ann, model):
    steps = [{"sql": "SELECT COUNT(*) AS n FROM products"}, {"query": {"metrics": ["gmv"]}}]
    model.will_say({"steps": [{"title": "A step", **step} for step in steps]}, "There are {q1.n} and {q2.gmv}.")
    ann.ask("Count the products, and add up everything")
    ann.figures.first.click()
    expect(ann.source).to_contain_text("No rule applies")
    expect(ann.source.locator(".confidence")).to_contain_text("0.50")
    ann.figures.last.click()
    expect(ann.source).to_contain_text("No test accounts")
    expect(ann.source.locator(".confidence")).not_to_contain_text("0.50")


def test_a_column_has_one_precision_in_the_answer_the_table_and_the_chart(ann):
    ann.server.client(ann.user).post("/preferences", json={"money_scale": "million", "decimals": 0})
    ann.ask("sales by channel last quarter")
    sales = ann.server.sql(
        f"SELECT SUM(amount) FROM {REAL_ORDERS} WHERE status = 'paid' AND placed_at >= '2025-10-01' "
        "AND placed_at < '2026-01-01' GROUP BY channel ORDER BY 1 DESC"
    )
    cells = ann.column(1)
    assert len({len(cell.partition(".")[2]) for cell in cells}) == 1
    assert [float(cell) * 1e6 for cell in cells] == pytest.approx([amount for (amount,) in sales], rel=0.05)
    assert ann.figures.all_text_contents()[1:] == [f"¥{cell}M" for cell in cells]
    ann.turn.locator(".plot").scroll_into_view_if_needed()
    ann.turn.locator(".plot .role-mark path").first.hover()
    expect(ann.turn.locator(".tooltip .amount")).to_have_text(cells[0])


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
