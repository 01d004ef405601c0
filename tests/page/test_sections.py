"""A report with headed sections, which appear as they are ready."""

from playwright.sync_api import expect

from tests.http.helpers import Held
from tests.support.scripted import Raw

FEBRUARY = {"start": "2026-02-01", "end": "2026-02-28"}


def test_a_finished_section_is_shown_while_the_model_works_and_survives_a_retry(ann, model):
    why = {"title": "The change", "explain_change": {"metric": "gmv", "period": FEBRUARY}}
    orders = {"query": {"metrics": ["order_count"], "period": FEBRUARY}}
    model.will_say({"steps": [orders, why], "continue": True}, held := Held(Raw(418)))
    ann.send("Tell me the story of our February")
    expect(ann.turn.locator(".so-far h3.passage")).to_have_text(["The change"])
    model.will_say({"answer": "February held up.\n## 订单 🛒\nThere were {q1.order_count} orders.\n## Why\n{q2}"})
    held.release()
    ann.button("Try again").click()
    expect(ann.turn.locator("h3.passage")).to_have_text(["订单 🛒", "Why"])
    expect(ann.answer.first).to_have_text("February held up.")
    expect(ann.turn.locator("h3.passage + .prose + .section")).to_have_count(2)
    ann.figures.first.click()
    expect(ann.marked).to_have_text(ann.figures.first.inner_text())
