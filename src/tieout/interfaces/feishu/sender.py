"""Sending and changing cards, within Feishu's limits on size and rate."""

import json
import logging
import threading
import time
import uuid
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, groupby

from tieout.app import messages
from tieout.app.feishu_api import FeishuApi, Json
from tieout.errors import Refusal
from tieout.interfaces.feishu.cards import blocks
from tieout.interfaces.feishu.messages import say
from tieout.store.tables.feishu import Card, Cards

MAX_BYTES = 30_000
"""The limit on the request's body, in which the card is quoted as a string."""
CHAT_GAP_S = 0.25
"""Feishu takes 5 messages a second for a chat, and 5 changes a second for a card."""
APP_GAP_S = 0.065
"""And 1,000 of each a minute for the app."""

log = logging.getLogger(__name__)


class RateLimiter:
    """Keeps calls a fixed time apart. It also obeys the limiter that it is `within`."""

    def __init__(self, gap_s: float, within: "RateLimiter | None" = None) -> None:
        self._gap_s, self._within = gap_s, within
        self._free_at, self._lock = 0.0, threading.Lock()

    def wait(self) -> None:
        with self._lock:
            time.sleep(max(0, self._free_at - time.monotonic()))
            if self._within:
                self._within.wait()
            self._free_at = time.monotonic() + self._gap_s


class CardSender:
    def __init__(self, api: FeishuApi, cards: Cards) -> None:
        self._api, self.cards = api, cards
        self._app_limiter = RateLimiter(APP_GAP_S)
        self._chat_limiters: dict[str, RateLimiter] = {}

    def create(self, card: Card, reply_to: str | None = None, words: str | None = None) -> Card:
        """Sends the card once, as a reply or to its owner. It starts as a placeholder, so no answer is sent twice."""
        if sent := self.cards.get(card.key):
            return sent
        placeholder = blocks.notice(words or messages.say("reading", card.language))
        body = _body(placeholder) | {"msg_type": "interactive", "uuid": uuid.uuid5(uuid.NAMESPACE_OID, card.key).hex}
        self._wait_for_rate_limit(card)
        if reply_to:
            reply = self._api.call("POST", f"im/v1/messages/{reply_to}/reply", body)
        else:
            body["receive_id"] = card.owner
            reply = self._api.call("POST", "im/v1/messages", body, receive_id_type="open_id")
        self.cards.add(card := replace(card, message_id=reply["data"]["message_id"]))
        return card

    def show(self, card: Card, versions: Iterable[Json]) -> None:
        """Shows the first version that Feishu accepts. It may refuse one that fits, as for a phone number in it."""
        bodies = map(_body, chain(versions, [blocks.notice(say("left_out.all", card.language))]))
        for body, _ in groupby(bodies):  # skips a version that equals the one before
            if len(json.dumps(body, ensure_ascii=False).encode()) <= MAX_BYTES:
                self._wait_for_rate_limit(card)
                try:
                    self._api.call("PATCH", f"im/v1/messages/{card.message_id}", body)
                    return
                except Refusal as refusal:
                    log.warning("Card %s was not changed. %s", card.message_id, refusal)

    def show_text(self, card: Card, text: str) -> None:
        self.show(card, [blocks.notice(text)])

    def _wait_for_rate_limit(self, card: Card) -> None:
        self._chat_limiters.setdefault(card.group_id or card.owner, RateLimiter(CHAT_GAP_S, self._app_limiter)).wait()


def _body(content: Json) -> Json:
    return {"content": json.dumps(content, ensure_ascii=False, separators=(",", ":"))}
