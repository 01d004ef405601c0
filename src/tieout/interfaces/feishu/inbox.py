"""An event is stored before it is acknowledged. A worker then handles it, across outages and restarts."""

import logging
from collections.abc import Callable, Iterator
from datetime import timedelta

from pydantic import TypeAdapter

from tieout.app import Service
from tieout.app.jobs.queues import WorkItem, WorkQueue
from tieout.errors import TieoutError, Unavailable
from tieout.interfaces.feishu.events import AnswerReady, ApprovalChanged, ApprovalRequested, Event, JobSubmitted
from tieout.store import utc_now
from tieout.store.tables.feishu import Cards, FeishuEvents

QUEUE = "feishu"
CONCURRENCY = 128
"""Most of them only wait for a job's answer."""
MAX_RETRY_S = 300
GIVE_UP_AFTER = timedelta(days=1)

_STORED = TypeAdapter[Event](Event)

log = logging.getLogger(__name__)


class Inbox:
    def __init__(self, service: Service, cards: Cards) -> None:
        self._service, self._cards, self._events = service, cards, FeishuEvents(service.store.database)
        self._seen: set[str] = set()

    def put(self, event: Event) -> None:
        if self._events.add(event.id, event.model_dump_json()):
            self._service.wakeup.notify(QUEUE)

    def queue(self, handle: Callable[[Event], None]) -> WorkQueue:
        def run(event_id: str) -> None:
            for stored in self._events.unfinished(id=event_id):
                try:
                    handle(_STORED.validate_json(stored.body))
                except TieoutError as error:
                    if isinstance(error, Unavailable) and utc_now() - stored.at < GIVE_UP_AFTER:
                        log.warning("Event %s will be tried again. %s", event_id, error)
                        raise
                    log.warning("Event %s is dropped. %s", event_id, error)
                except Exception:  # a retry would hold up the sender's later events for ever
                    log.exception("Event %s is dropped because of a bug in tieout.", event_id)
                self._events.finish(event_id)

        return WorkQueue(QUEUE, self._due, run, CONCURRENCY, partitioned=True, max_retry_s=MAX_RETRY_S)

    def check_approvals(self) -> None:
        """Requests change in any interface and any process, and Feishu sends no event for that."""
        current = set()
        for event in self._approval_events():
            if event.id not in self._seen:  # a repeat would be refused, but at the cost of a write
                self.put(event)
            current.add(event.id)
        self._seen = current

    def _due(self) -> list[WorkItem]:
        """One sender's events are handled in order. Waiting for an answer holds up only the same thread's answers."""
        items = []
        for stored in self._events.unfinished():
            event = _STORED.validate_json(stored.body)
            partition = f"{event.sender}:{event.thread_id}" if isinstance(event, JobSubmitted) else event.sender
            place = int(stored.at.timestamp() * 1000) % (2**31 - 1) + 1  # DBOS's range for a priority
            items.append(WorkItem(event.id, (event.id,), partition, place))
        return items

    def _approval_events(self) -> Iterator[ApprovalRequested | ApprovalChanged | AnswerReady]:
        requests = self._service.store.approvals
        for pending in requests.find(["pending"]):
            yield ApprovalRequested(id=f"{pending.id}:{pending.revision}", sender=pending.id)
        for card in self._cards.watched():
            about = {"sender": card.owner, "card_id": card.message_id}
            if request := requests.get(card.approval_id or ""):
                yield ApprovalChanged(id=f"{card.key}:v{request.version}", approval_id=request.id, **about)
                if not request.has_outcome or (card.job_id and self._service.jobs.waits_for(card.job_id, request.id)):
                    continue
            if card.job_id:
                yield AnswerReady(id=f"{card.key}:outcome", job_id=card.job_id, **about)
            self._cards.watch(card.key, None, None)
