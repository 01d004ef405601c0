"""From a Wrong mark to the right answer for someone else, with no file touched. It has a server of its own."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.page.browser import Visitor
from tests.support.server import serve
from tests.support.shop import REAL_ORDERS

QUESTION = "number of orders last month"


@pytest.fixture
def arrive(browser, shop):
    visitors = []

    def arrive(user, role=None):
        visitors.append(Visitor(browser, server, user).sign_in(role))
        return visitors[-1]

    shutil.rmtree(shop.folder / "evals")  # each preview would run them
    with serve(shop) as server:
        yield arrive
        assert [text for visitor in visitors for text in visitor.complaints()] == []
        for visitor in visitors:
            visitor.context.close()


def click(visitor, *names):
    for name in names:
        visitor.page.get_by_role("button", name=name, exact=True).click()


def test_a_wrong_mark_becomes_the_right_answer_for_another_user(arrive, shop):
    paid = f"SELECT COUNT(*) FROM {REAL_ORDERS} WHERE status = 'paid' AND placed_at LIKE '2026-02%'"
    old, new = (f"{shop.sql(sql)[0][0]:,}" for sql in (paid, f"{paid} AND channel <> 'livestream'"))
    ann, sam, bob = arrive("ann"), arrive("sam", "steward"), arrive("bob")
    ann.ask(QUESTION)
    expect(ann.figures).to_have_text([old])
    click(ann, "Wrong")
    ann.popup.get_by_role("textbox").fill("we never count livestream orders")
    click(ann, "Send")
    expect(ann.popup).to_have_count(0)

    sam.page.get_by_role("link", name="Review").click()
    click(sam, "Propose a fix", "Propose and preview")
    expect(sam.page.locator(".diff ins").first).to_contain_text("orders.channel <> 'livestream'")
    before, after = (sam.page.locator(".impact li", has_text=QUESTION).locator("div").nth(side) for side in (0, 1))
    expect(before).to_contain_text(old)
    expect(after).to_contain_text(new)
    click(sam, "Approve", "Yes, approve")
    expect(sam.page.locator(".asked .badge")).to_have_text("Applied")

    bob.ask(QUESTION)
    expect(bob.figures).to_have_text([new])
    ann.page.reload()
    expect(ann.turn).to_contain_text("sam has changed the definitions")
    with ann.new_turn():
        ann.button(QUESTION).click()
    expect(ann.figures).to_have_text([new])
    sam.page.get_by_role("link", name="Review").click()
    expect(sam.page.locator("main")).to_contain_text("There is nothing here.")
    sam.page.get_by_label("Show").select_option("Resolved")
    expect(sam.page.locator(".troubles h2")).to_have_text("Number of orders")


def test_the_form_defines_each_kind_and_names_a_mistake(arrive):
    sam = arrive("sam", "steward")
    forms = {
        "Metric": {"Name": "biggest", "What it measures": "MAX(orders.amount)", "More words": "peak order"},
        "Synonym": {"Word": "takings"},
        "Segment": {"Name": "small", "Table": "orders", "The rows": "amount < 100"},
        "Rule": {"Name": "no_free", "Table": "orders", "The rows": "amount > 0"},
        "Join": {"Many side": "targets.region_id = regions.id"},
        "Note": {"What the model": "Amounts include tax: 13%."},
    }
    for kind, typed in forms.items():
        sam.go("/glossary")
        click(sam, "Propose a definition")
        sam.page.get_by_role("radio", name=kind).check()
        for label, text in typed.items():
            sam.page.locator("form.definition").get_by_label(label).first.fill(text)
        if kind == "Synonym":
            sam.page.get_by_label("It means").select_option(label="sales")
        click(sam, "Propose and preview")
        expect(sam.page.locator(".diff").first).to_contain_text(list(typed.values())[-1])

    sam.go("/glossary")
    click(sam, "Propose a definition")
    sam.page.get_by_label("Name, new or existing").fill("gmv")
    expect(sam.page.get_by_label("What it measures")).to_have_value("SUM(orders.amount)")
    sam.page.get_by_label("The rows that count").fill("orders.colour = 'red'")
    sam.expect_failed_requests(400, 422)
    click(sam, "Propose and preview")
    expect(sam.page.locator(".problem")).to_contain_text("colour")


def test_one_click_gives_the_figure_without_a_rule(arrive, shop):
    ann, sam = arrive("ann"), arrive("sam", "steward")
    for visitor in (ann, sam):
        visitor.ask("number of orders")
    with sam.new_turn():
        click(sam, "See it without the rule “No test accounts”")
    counts = (shop.sql(f"SELECT COUNT(*) FROM {rows} WHERE status = 'paid'") for rows in ("orders", REAL_ORDERS))
    expect(sam.figures).to_have_text([f"{count[0][0]:,}" for count in counts])
    expect(ann.page.locator(".waivers")).to_have_count(0)
