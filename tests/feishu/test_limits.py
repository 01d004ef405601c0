"""Feishu's limits and failures."""

from types import SimpleNamespace

import pytest

from tests.feishu.helpers import answered, rows
from tests.feishu.standin import BOT, RefusedError
from tests.support.scripted import sql_plan
from tests.support.server import eventually
from tieout.interfaces.feishu import sender
from tieout.interfaces.feishu.events import FeishuMessage
from tieout.store.tables import feishu as records
from tieout.store.tables.feishu import Card


def failing(*errors, when="PATCH"):
    errors = list(errors)

    def before(method, *_):
        if method == when and errors:
            raise errors.pop()

    return before


def test_an_oversized_report_shrinks_and_says_what_is_left_out(feishu, ann, model):
    columns = ", ".join(f"'{'宽' * 4}' || id AS c{number}" for number in range(60))
    model.will_say(sql_plan(f"SELECT {columns} FROM orders ORDER BY id LIMIT 500"), "Here they are.")
    card = answered(feishu.say(ann, "Make me a wide sheet"))
    assert len(rows(card)) == 10
    assert "The first 10 of 500 rows" in card.text
    assert "The first 50 of 60 columns" in card.text
    assert card.button("Open")


def test_a_table_that_feishu_will_not_take_is_left_out(feishu, ann):
    def audit(_, __, body):
        if b"page_size" in body:
            raise RefusedError(230028, "The messages do NOT pass the audit.")

    feishu.before = audit
    card = feishu.say(ann, "sales last month").shows("The table is left out")
    assert "The SQL is left out" in card.text


@pytest.mark.parametrize("question", ["sales last month", "revenue last month"])
def test_a_card_does_not_stay_at_its_progress_when_all_its_words_are_refused(feishu, ann, question):
    def audit(_, __, body):
        if b"sales" in body.lower():
            raise RefusedError(230028, "The messages do NOT pass the audit.")

    feishu.before = audit
    feishu.say(ann, question).shows("Feishu did not accept this answer")


@pytest.mark.parametrize(("chats", "calls", "seconds"), [(1, 5, 1), (50, 1000, 60)])
def test_calls_keep_to_the_rates_for_a_chat_and_for_the_app(monkeypatch, chats, calls, seconds):
    slept, times = [], []
    monkeypatch.setattr(sender, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept)))
    cards = sender.CardSender(SimpleNamespace(call=lambda *_: times.append(sum(slept))), cards=None)
    for number in range(calls + 1):
        cards.show_text(Card("key", f"ou_{number % chats}", "en"), "Hello")
    assert seconds < times[-1] - times[0] < seconds * 1.5


def test_a_card_that_is_still_being_sent_is_waited_for(feishu, ann):
    feishu.before = failing(RefusedError(230049, "The message is being sent."), when="POST")
    assert rows(feishu.say(ann, "sales last month"))


def test_an_expired_token_is_replaced(feishu, ann):
    feishu.tokens.clear()
    assert rows(feishu.say(ann, "sales last month"))
    assert feishu.tokens


def test_a_rate_limit_is_waited_out(feishu, ann):
    limited = RefusedError(99991400, "request trigger frequency limit", 429, {"x-ogw-ratelimit-reset": "1"})
    feishu.before = failing(limited, RefusedError(230020, "This operation triggers the frequency limit."))
    card = answered(feishu.say(ann, "sales last month"))
    assert "left out" not in card.text


def test_an_outage_delays_the_answer_and_does_not_lose_it(feishu, ann):
    feishu.before = failing(
        *[RefusedError(2200, "Internal error", 503, {"x-ogw-ratelimit-reset": "0"})] * 5, when="GET"
    )
    assert rows(feishu.say(ann, "sales last month"))


def test_a_redelivered_message_is_answered_once(feishu, ann):
    event = feishu.deliver(feishu.deliver(feishu.message(ann, "sales last month")))
    card = answered(eventually(lambda: feishu.replies(event))[0])
    versions = len(card.versions)
    feishu.deliver(event)
    answered(feishu.say(ann, "refunds last month"))
    assert (feishu.replies(event), len(card.versions)) == ([card], versions)


def test_what_a_dead_bot_acknowledged_is_taken_up_by_one_that_runs(feishu, ann, bot_shop):
    event = feishu.message(ann, "sales last month")
    message = FeishuMessage.read(event, BOT)
    records.FeishuEvents(bot_shop.service().store.database).add(message.id, message.model_dump_json())
    assert rows(eventually(lambda: feishu.replies(event))[0])
