"""What the bot does about each event. Any of it may be run again after a crash, and then adds nothing."""

import logging
import time
from datetime import timedelta

from tieout.app import Service, messages
from tieout.errors import TieoutError, internal_error
from tieout.interfaces.feishu import blocks, choices
from tieout.interfaces.feishu.answers import Answers
from tieout.interfaces.feishu.desk import Desk
from tieout.interfaces.feishu.events import (
    Announcement,
    Ask,
    Change,
    Click,
    Decision,
    Event,
    Message,
    Outcome,
    Pick,
    Rate,
)
from tieout.interfaces.feishu.inbox import Placed
from tieout.interfaces.feishu.messages import say
from tieout.interfaces.feishu.people import People
from tieout.interfaces.feishu.post import Post
from tieout.language.scripts import script_of
from tieout.project import Caller
from tieout.store import utc_now
from tieout.store.tables.feishu import Card, Cards

DIRECT_THREAD = timedelta(minutes=30)
"""How long a direct chat goes on in one thread, with no need to use Reply."""
AFTER_CLICK_S = 0.3
"""Feishu undoes a change that comes before it has dealt with the click's acknowledgement."""
OUTAGES = ("feishu_unavailable", "state_unavailable")

log = logging.getLogger(__name__)


class Bot:
    def __init__(self, service: Service, people: People, cards: Cards) -> None:
        self._service, self._people, self._cards = service, people, cards
        self._post = Post(people.api, cards)
        self._answers, self._desk = Answers(service, people, self._post), Desk(service, people, self._post)

    def judge(self, click: Click) -> tuple[bool, str]:
        """Whether to act on a click, and what to tell its sender at once. It calls nobody, and so is in time."""
        card = self._cards.get(click.card_id)
        if card is None or card.owner != click.sender or (card.group_id and isinstance(click.action, Decision)):
            return False, say("toast.not_yours", card.language if card else "zh")
        offered_by = click.action.after if isinstance(click.action, Ask | Pick) else None
        if offered_by and self._service.following.has_moved_on(offered_by):
            return False, say("toast.moved_on", card.language)
        return True, say("toast.rated" if isinstance(click.action, Rate) else "toast.taken", card.language)

    def handle(self, event: Event, placed: Placed) -> None:
        if isinstance(event, Announcement):
            self._desk.announce(event.sender)
        elif card := self._card_of(event):
            try:
                self._act(event, card, self._people.caller(event.sender), placed)
            except TieoutError as error:
                if error.code in OUTAGES:  # the inbox waits it out
                    raise
                self._tell_failure(error, event, card)
            except Exception:  # or the card would stay at its progress
                log.exception("Card %s met a fault in tieout.", card.message_id)
                self._tell_failure(internal_error(), event, card)

    def _act(self, event: Event, card: Card, caller: Caller, placed: Placed) -> None:
        match event:
            case Message():
                self._hear(event, card, caller, placed)
            case Click():
                self._press(event, card, caller, placed)
            case Change():
                self._desk.show(event.approval_id, card, caller)
            case Outcome():
                self._conclude(event, card, caller)

    def _hear(self, message: Message, card: Card, caller: Caller, placed: Placed) -> None:
        match message.text.casefold():
            case "" | "help" | "帮助":
                suggestions = () if card.group_id else self._service.suggestions(caller, card.language)
                self._post.show(card, [choices.offer(say("help", card.language), suggestions)])
            case "approvals" | "审批":
                self._desk.send_all(card, caller)
            case _:
                self._answers.ask(message.text, message.id, card, caller, placed)

    def _press(self, click: Click, card: Card, caller: Caller, placed: Placed) -> None:
        time.sleep(AFTER_CLICK_S)
        match click.action:
            case Ask(text=text):
                self._post.tell(card, messages.say("reading", card.language))
                self._answers.ask(text, click.id, card, caller, placed)
            case Pick(after=job_id, picks=picks):
                self._post.show(card, [choices.clarification(self._service.reports.get(job_id, caller).answer, picks)])
            case Rate(job_id=job_id, rating=rating):
                self._service.reports.rate(job_id, caller, rating)
            case decision:
                self._desk.decide(decision, card, caller)

    def _conclude(self, outcome: Outcome, card: Card, caller: Caller) -> None:
        """In a new card, since a change to an old one would go unnoticed."""
        if answer := self._service.jobs.get(outcome.job_id, caller).answer:
            reply = Card(outcome.id, card.owner, card.language, card.thread_id)
            self._answers.show(answer, self._post.open(reply, reply_to=card.message_id), caller)

    def _card_of(self, event: Message | Click | Change | Outcome) -> Card | None:
        if not isinstance(event, Message):
            return self._cards.get(event.card_id)
        earlier = next(filter(None, map(self._cards.get, event.replies_to)), None)
        if not earlier and not event.group_id:
            latest = self._cards.latest_direct(event.sender)
            earlier = latest if latest and utc_now() - latest.at < DIRECT_THREAD else None
        is_worded = sum(map(str.isalpha, event.text)) > 1
        language = script_of(event.text) if is_worded else earlier.language if earlier else "zh"
        thread_id = (earlier and earlier.thread_id) or (event.id, *event.replies_to)[-1]
        return self._post.open(Card(event.id, event.sender, language, thread_id, event.group_id), reply_to=event.id)

    def _tell_failure(self, error: TieoutError, event: Event, card: Card) -> None:
        """In place of the card's progress. A report stays, and gets a reply."""
        if isinstance(event, Click) and isinstance(event.action, Rate):
            reply = Card(event.id, card.owner, card.language, group_id=card.group_id)
            card = self._post.open(reply, reply_to=card.message_id)
        self._post.show(card, [blocks.card(None, blocks.failure(error, card.language))])
