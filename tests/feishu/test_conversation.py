"""Questions, follow-ups, clarifications and feedback, through the real SDK."""

import struct

from tests.feishu.helpers import DRAFT, OPEN, PLAN, answered, bot, rows
from tests.http.helpers import Held
from tests.support.scripted import sql_plan
from tests.support.server import eventually
from tests.support.shop import BOOKINGS, REAL_ORDERS
from tieout.project import Caller


def test_a_question_gets_one_card_with_chart_table_caveats_and_link(feishu, ann, bot_shop):
    card = answered(feishu.say(ann, "各大区上月销售额"))
    report = bot_shop.service().reports.search("各大区", Caller(f"feishu:{ann}"), 1)[0].answer
    assert all(words in card.text for words in (report.text, *report.report.caveats, report.report.confidence.text))
    assert rows(card) == report.report.sections[0].printed
    width, height = struct.unpack(">II", feishu.images[card.parts("img")[0]["img_key"]][16:24])
    assert 1000 < width <= 1500
    assert height <= 3000
    url = card.button("网页")["behaviors"][0]["default_url"]
    assert url == f"https://tieout.example/#/t/{report.thread_id}/{report.trace_id}"
    assert [each for each in feishu.cards if each.chat == ann] == [card]


def test_an_event_is_acknowledged_before_the_answer_and_the_card_shows_progress(feishu, ann, model):
    model.will_say(held := Held(PLAN), DRAFT)
    card = feishu.say(ann, OPEN).shows("Planning")
    held.release()
    card.shows("Weekends had")


def test_a_direct_chat_and_a_reply_both_follow_on(feishu, ann, bot_shop):
    first = answered(feishu.say(ann, "refunds last month"))
    paid = f"SELECT SUM(amount) FROM {REAL_ORDERS} WHERE status = 'refunded' AND placed_at LIKE '2026-01%'"
    assert float(rows(feishu.say(ann, "what about January?"))[0][-1].replace(",", "")) == round(
        bot_shop.sql(paid)[0][0], 2
    )
    assert "Refunds" in answered(feishu.say(ann, "what about last week?", reply_to=first)).text


def test_messages_sent_in_a_burst_keep_their_order(feishu, ann):
    events = [feishu.deliver(feishu.message(ann, text)) for text in ("refunds last month", "what about January?")]
    assert "Refunds" in answered(eventually(lambda: feishu.replies(events[1]))[0]).text


def test_a_clarification_is_settled_by_one_click_in_the_same_card(feishu, ann):
    card = feishu.say(ann, "revenue last month")
    chosen, other = sorted((card.button("roduct"), *card.parts("button")), key=lambda b: "roduct" not in str(b))[::2]
    for button in (chosen, other, chosen):
        feishu.click(ann, card, button)
    assert "roduct sales" in answered(card).parts("table")[0]["columns"][0]["display_name"]
    assert feishu.click(ann, card, other) == {"type": "error", "content": "This question is no longer open."}


def test_the_open_question_under_a_split_report_is_settled_by_one_click(own, shop):
    shop.edit("\nmetrics:\n", BOOKINGS)
    with bot(shop, own):
        assert "The paid ones" not in answered(own.say(own.hire("staff"), "bookings")).text
        sam = own.hire("finance")
        card = answered(own.say(sam, "bookings"))
        chosen, other = card.button("The paid ones"), card.button("All of them")
        own.click(sam, card, chosen)
        card.shows("saved as the definition")
        assert own.click(sam, card, other)["type"] == "error"


def test_a_clarification_can_be_settled_in_words(feishu, ann):
    card = feishu.say(ann, "revenue last month")
    button = card.button("roduct")
    assert rows(feishu.say(ann, "a", reply_to=card))
    assert feishu.click(ann, card, button)["type"] == "error"


def test_several_clarifying_questions_are_put_in_turn(feishu, ann, model):
    asked = [
        {"question": "Which days?", "options": ["Saturday", "Both"]},
        {"question": "Which orders?", "options": ["Paid", "All"]},
    ]
    model.will_say({"ask": asked}, PLAN, DRAFT)
    card = feishu.say(ann, OPEN)
    feishu.click(ann, card, card.button("Both"))
    feishu.click(ann, card, card.button("Paid"))
    card.shows("Weekends had")
    assert "(Both; Paid)" in model.told(1)


def test_feedback_is_the_askers_alone(feishu, ann, bot_shop):
    bob = feishu.hire("data")
    card = answered(feishu.say(ann, "sales last month", feishu.group(ann, bob)))
    assert feishu.click(bob, card, card.button("Right"))["type"] == "error"
    assert feishu.click(ann, card, card.button("Wrong"))["type"] == "success"
    reports = bot_shop.service().reports
    assert eventually(lambda: reports.search("sales", Caller(f"feishu:{ann}"), 1)[0].rating) == "wrong"


def test_a_button_cannot_reach_anothers_answer_and_its_failure_spares_the_report(feishu, ann, bot_shop):
    bob = feishu.hire("staff")
    hers, his = (answered(feishu.say(person, "sales last month")) for person in (ann, bob))
    feishu.click(bob, his, hers.button("Wrong"))
    eventually(lambda: [card for card in feishu.cards if card.parent == his.id])[0].shows("no such report")
    assert rows(his)
    assert bot_shop.service().reports.search("sales", Caller(f"feishu:{ann}"), 1)[0].rating is None


def test_a_post_is_read_and_a_picture_gets_help_with_questions_that_work(feishu, ann):
    post = {"title": "", "content": [[{"tag": "at", "user_id": "@_user_1"}, {"tag": "text", "text": " 上月销售额"}]]}
    assert rows(feishu.say(ann, post, feishu.group(ann), kind="post"))
    card = feishu.say(ann, {"image_key": "img_1"}, kind="image").shows("请用文字")
    feishu.click(ann, card, card.parts("button")[0])
    assert rows(card)


def test_too_long_a_question_is_told_so(feishu, ann):
    feishu.say(ann, "sales \ud800" * 400).shows("longer than 2,000")
    feishu.say(ann, "销售额" * 700).shows("问题太长")


def test_markup_in_a_question_or_in_data_stays_text(feishu, ann, model):
    markup = "<at id=all></at> [x](https://a.example) **b**"
    model.will_say(sql_plan(f"SELECT '{markup}' AS name FROM regions LIMIT 1"), "It is {name}.")
    card = answered(feishu.say(ann, f"Who is {markup}?"))
    assert card.versions[-1]["header"]["title"] == {"tag": "plain_text", "content": f"Who is {markup}?"}
    assert rows(card) == [[markup]]


def test_a_failed_question_gives_its_cause_in_the_askers_language_alone(feishu, ann):
    card = feishu.say(ann, "上月销售额，包含测试账号")
    card.shows("你的角色没有这项权限")
    assert "permission" not in str(card.versions[-1])
