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
from tieout.interfaces.feishu import blocks
from tieout.interfaces.feishu.messages import say
from tieout.store.tables.feishu import Card, Cards

MAX_BYTES = 30_000
"""Of the request's body, in which the card is quoted as a string."""
CHAT_GAP_S = 0.25
"""Feishu takes 5 messages a second for a chat, and 5 changes a second for a card."""
APP_GAP_S = 0.065
"""And 1,000 of each a minute for the app."""

log = logging.getLogger(__name__)


class Pace:
    """Keeps calls apart, and keeps to a wider pace too."""

    def __init__(self, gap_s: float, within: "Pace | None" = None) -> None:
        self._gap_s, self._within = gap_s, within
        self._free_at, self._lock = 0.0, threading.Lock()

    def wait(self) -> None:
        with self._lock:
            time.sleep(max(0, self._free_at - time.monotonic()))
            if self._within:
                self._within.wait()
            self._free_at = time.monotonic() + self._gap_s


class Post:
    def __init__(self, api: FeishuApi, cards: Cards) -> None:
        self._api, self.cards = api, cards
        self._app_pace = Pace(APP_GAP_S)
        self._chat_paces: dict[str, Pace] = {}

    def open(self, card: Card, reply_to: str | None = None, words: str | None = None) -> Card:
        """Sends it once, as a reply or else to its owner. It starts blank, so that no crash can double an answer."""
        if sent := self.cards.get(card.key):
            return sent
        blank = blocks.notice(words or messages.say("reading", card.language))
        body = _body(blank) | {"msg_type": "interactive", "uuid": uuid.uuid5(uuid.NAMESPACE_OID, card.key).hex}
        self._take_turn(card)
        if reply_to:
            reply = self._api.call("POST", f"im/v1/messages/{reply_to}/reply", body)
        else:
            body["receive_id"] = card.owner
            reply = self._api.call("POST", "im/v1/messages", body, receive_id_type="open_id")
        self.cards.add(card := replace(card, message_id=reply["data"]["message_id"]))
        return card

    def show(self, card: Card, versions: Iterable[Json]) -> None:
        """The first version that Feishu takes. It may refuse one that fits, such as for a phone number in it."""
        bodies = map(_body, chain(versions, [blocks.notice(say("left_out.all", card.language))]))
        for body, _ in groupby(bodies):  # a step that changes nothing is passed over
            if len(json.dumps(body, ensure_ascii=False).encode()) <= MAX_BYTES:
                self._take_turn(card)
                try:
                    self._api.call("PATCH", f"im/v1/messages/{card.message_id}", body)
                    return
                except Refusal as refusal:
                    log.warning("Card %s was not changed. %s", card.message_id, refusal)

    def tell(self, card: Card, text: str) -> None:
        self.show(card, [blocks.notice(text)])

    def _take_turn(self, card: Card) -> None:
        self._chat_paces.setdefault(card.group_id or card.owner, Pace(CHAT_GAP_S, self._app_pace)).wait()


def _body(content: Json) -> Json:
    return {"content": json.dumps(content, ensure_ascii=False, separators=(",", ":"))}
