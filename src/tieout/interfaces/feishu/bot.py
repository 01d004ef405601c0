"""What the bot does about each event. Handling is idempotent, since an event may be run again after a crash."""

import logging
import time
from datetime import timedelta

from tieout.app import Service, messages
from tieout.engines.cancellation import current_cancellation
from tieout.errors import TieoutError, internal_error
from tieout.interfaces.feishu.approvals import ApprovalHandler
from tieout.interfaces.feishu.cards import blocks, choices
from tieout.interfaces.feishu.directory import FeishuDirectory
from tieout.interfaces.feishu.events import (
    AnswerReady,
    ApprovalChanged,
    ApprovalRequested,
    AskAction,
    CardClick,
    CardEvent,
    Decision,
    Event,
    FeishuMessage,
    JobSubmitted,
    PickAction,
    RateAction,
)
from tieout.interfaces.feishu.inbox import Inbox
from tieout.interfaces.feishu.messages import say
from tieout.interfaces.feishu.questions import QuestionHandler
from tieout.interfaces.feishu.sender import CardSender
from tieout.interfaces.feishu.watches import WatchHandler
from tieout.language.scripts import script_of
from tieout.project import Caller
from tieout.store import utc_now
from tieout.store.tables.feishu import Card, Cards

DIRECT_THREAD = timedelta(minutes=30)
"""How long messages in a direct chat continue the same thread without using Reply."""
AFTER_CLICK_S = 0.3
"""Feishu undoes a change that comes before it has dealt with the click's acknowledgement."""
OUTAGES = ("feishu_unavailable", "state_unavailable")

log = logging.getLogger(__name__)


class Bot:
    def __init__(self, service: Service, directory: FeishuDirectory, cards: Cards, inbox: Inbox) -> None:
        self._service, self._directory, self._cards = service, directory, cards
        self._sender = CardSender(directory.api, cards)
        self._questions = QuestionHandler(service, directory, self._sender, inbox)
        self._approvals = ApprovalHandler(service, directory, self._sender)
        self.watches = WatchHandler(service, directory, self._sender)

    def check_click(self, click: CardClick) -> tuple[bool, str]:
        """Whether to act on a click, and the toast to show. It calls nothing, to answer within 3 seconds."""
        card = self._cards.get(click.card_id)
        if card is None or card.owner != click.sender or (card.group_id and isinstance(click.action, Decision)):
            return False, say("toast.not_yours", card.language if card else "zh")
        offered_by = click.action.after if isinstance(click.action, AskAction | PickAction) else None
        if offered_by and self._service.jobs.has_moved_on(offered_by):
            return False, say("toast.moved_on", card.language)
        return True, say("toast.rated" if isinstance(click.action, RateAction) else "toast.taken", card.language)

    def handle(self, event: Event) -> None:
        if isinstance(event, ApprovalRequested):
            self._approvals.announce(event.sender)
        elif card := self._card_of(event):
            try:
                self._dispatch(event, card, self._directory.caller(event.sender))
            except TieoutError as error:
                current_cancellation().check()  # if the bot is stopping, the next one handles the event
                if error.code in OUTAGES:  # the event is retried
                    raise
                self._show_failure(error, event, card)
            except Exception:  # or the card would show progress for ever
                log.exception("Card %s hit an internal error.", card.message_id)
                self._show_failure(internal_error(), event, card)

    def _dispatch(self, event: Event, card: Card, caller: Caller) -> None:
        match event:
            case FeishuMessage():
                self._on_message(event, card, caller)
            case CardClick():
                self._on_click(event, card, caller)
            case JobSubmitted():
                self._questions.follow(event.job_id, card, caller)
            case ApprovalChanged():
                self._approvals.show(event.approval_id, card, caller)
            case AnswerReady():
                self._on_answer_ready(event, card, caller)

    def _on_message(self, message: FeishuMessage, card: Card, caller: Caller) -> None:
        match message.text.casefold():
            case "" | "help" | "帮助":
                suggestions = () if card.group_id else self._service.suggestions(caller, card.language)
                self._sender.show(card, [choices.suggestions(say("help", card.language), suggestions)])
            case "approvals" | "审批":
                self._approvals.send_all(card, caller)
            case _:
                self._questions.submit(message.text, message.id, card, caller)

    def _on_click(self, click: CardClick, card: Card, caller: Caller) -> None:
        time.sleep(AFTER_CLICK_S)
        match click.action:
            case AskAction(text=text):
                self._sender.show_text(card, messages.say("reading", card.language))
                self._questions.submit(text, click.id, card, caller)
            case PickAction(after=job_id, picks=picks):
                self._sender.show(
                    card, [choices.clarification(self._service.reports.get(job_id, caller).answer, picks)]
                )
            case RateAction(job_id=job_id, rating=rating):
                self._service.reports.rate(job_id, caller, rating)
            case decision:
                self._approvals.decide(decision, card, caller)

    def _on_answer_ready(self, outcome: AnswerReady, card: Card, caller: Caller) -> None:
        """The answer goes in a new card, since a change to an old one would go unnoticed."""
        if answer := self._service.jobs.get(outcome.job_id, caller).answer:
            reply = Card(outcome.id, card.owner, card.language, card.thread_id)
            self._questions.show(answer, self._sender.create(reply, reply_to=card.message_id), caller)

    def _card_of(self, event: FeishuMessage | CardEvent) -> Card | None:
        if not isinstance(event, FeishuMessage):
            return self._cards.get(event.card_id)
        earlier = next(filter(None, map(self._cards.get, event.replies_to)), None)
        if not earlier and not event.group_id:
            latest = self._cards.latest_direct(event.sender)
            earlier = latest if latest and utc_now() - latest.at < DIRECT_THREAD else None
        has_words = sum(map(str.isalpha, event.text)) > 1
        language = script_of(event.text) if has_words else earlier.language if earlier else "zh"
        thread_id = (earlier and earlier.thread_id) or (event.id, *event.replies_to)[-1]
        return self._sender.create(Card(event.id, event.sender, language, thread_id, event.group_id), reply_to=event.id)

    def _show_failure(self, error: TieoutError, event: Event, card: Card) -> None:
        """The error replaces the card's progress. A card that holds a report is kept, and gets a reply."""
        if isinstance(event, CardClick) and isinstance(event.action, RateAction):
            reply = Card(event.id, card.owner, card.language, group_id=card.group_id)
            card = self._sender.create(reply, reply_to=card.message_id)
        self._sender.show(card, [blocks.card(None, blocks.failure(error, card.language))])
