"""What comes by no connection: requests change at any door and in any process, and another bot may die."""

import logging
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import NoReturn

from tieout.app.jobs.following import Following
from tieout.interfaces.feishu.events import AnswerReady, ApprovalChanged, ApprovalRequested
from tieout.interfaces.feishu.inbox import Inbox
from tieout.store.tables.feishu import Card, Cards

EVERY_S = 1
ABANDONED = timedelta(minutes=2)
"""Another bot's event is taken up at this age. If that bot is only slow, the two still give one card."""

log = logging.getLogger(__name__)


class Watch:
    def __init__(self, following: Following, cards: Cards, inbox: Inbox) -> None:
        self._following, self._cards, self._inbox = following, cards, inbox
        self._told: set[str] = set()

    def run(self) -> NoReturn:
        while True:
            try:
                self._inbox.resume(ABANDONED)
                self._look()
            except Exception:  # the next round must still come
                log.exception("Events and requests could not be looked at.")
            time.sleep(EVERY_S)

    def _look(self) -> None:
        told = set()
        for event in self._events():
            if event.id not in self._told:  # the inbox would refuse a repeat, at the cost of a write
                self._inbox.put(event)
            told.add(event.id)
        self._told = told

    def _events(self) -> Iterator[ApprovalRequested | ApprovalChanged | AnswerReady]:
        for approval_id, revision in self._following.pending().items():
            yield ApprovalRequested(id=f"{approval_id}:{revision}", sender=approval_id)
        for card in self._cards.watched():
            yield from self._news_of(card.approval_id or "", card)

    def _news_of(self, approval_id: str, card: Card) -> Iterator[ApprovalChanged | AnswerReady]:
        about = {"sender": card.owner, "card_id": card.message_id}
        if standing := self._following.standing(approval_id):
            yield ApprovalChanged(id=f"{card.key}:v{standing.version}", approval_id=approval_id, **about)
            if not standing.has_outcome:
                return
        if card.job_id:
            if self._following.waits_for(card.job_id, approval_id):
                return
            yield AnswerReady(id=f"{card.key}:outcome", job_id=card.job_id, **about)
        self._cards.watch(card.key, None, None)
