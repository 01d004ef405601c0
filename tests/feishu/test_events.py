"""Reading messages, and keeping events and cards."""

import json
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from tieout.interfaces.feishu.events import FeishuMessage
from tieout.store import Store, utc_now
from tieout.store.tables.feishu import Card, Cards, FeishuEvents

WORDS = st.text().filter(lambda text: "@_user_" not in text)


def event(text, *names, sender_type="user"):
    """In a group. Each name is a mention, and also its open id."""
    mentions = [{"key": f"@_user_{at}", "id": {"open_id": name}, "name": name} for at, name in enumerate(names, 1)]
    message = {"message_id": "om_1", "chat_id": "oc_1", "chat_type": "group", "message_type": "text"}
    message |= {"content": json.dumps({"text": text}), "mentions": mentions}
    return {"sender": {"sender_id": {"open_id": "ou_1"}, "sender_type": sender_type}, "message": message}


@given(WORDS, WORDS.filter(lambda name: name != "bot"))
def test_the_bots_mention_goes_and_others_become_names(words, name):
    mentioned = event(f"@_user_1 {words} @_user_11", "bot", *"abcdefghi", name)
    assert FeishuMessage.read(mentioned, "bot").text == f"{words} {name}".strip()


def test_a_message_to_all_or_from_another_bot_is_passed_over():
    assert FeishuMessage.read(event("@_all sales"), "bot") is None
    assert FeishuMessage.read(event("@_user_1 sales", "bot", sender_type="bot"), "bot") is None


def test_events_and_cards_are_kept_once_on_postgresql(servers, tmp_path, request):
    store = Store(tmp_path, servers.create("postgres").url)
    request.addfinalizer(store.close)
    events, cards = FeishuEvents(store.database), Cards(store.database)
    assert [events.add(name, name) for name in "aba"] == [True, True, False]
    events.finish("a")
    assert ([event.body for event in events.unfinished()], events.add("a", "a")) == (["b"], False)
    for message_id in ("om_1", "om_2"):
        cards.add(Card("key", "ou_1", "zh", "thread", message_id=message_id))
    cards.watch("key", "a_1", None)
    assert cards.watched() == [cards.get("om_1")] == [cards.latest_direct("ou_1")]


def test_old_cards_go_but_for_the_watched_and_each_persons_latest(tmp_path, request):
    store = Store(tmp_path, None)
    request.addfinalizer(store.close)
    cards = Cards(store.database)
    ages = {"watched": 101, "old": 100, "clickable": 13, "latest": 12}
    for key, days in ages.items():
        cards.add(Card(key, "ann", "en", message_id=key, at=utc_now() - timedelta(days)))
    cards.add(Card("only", "bob", "en", message_id="only", at=utc_now() - timedelta(100)))
    cards.watch("watched", "a_1", None)
    cards.remove_old(utc_now() - timedelta(1))
    assert [key for key in (*ages, "only") if not cards.get(key)] == ["old"]
