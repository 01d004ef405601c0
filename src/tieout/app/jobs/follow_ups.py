"""What follows a decision on a request: its write, the question that waited for it, and the webhook."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from tieout.app.approvals import Approvals
from tieout.app.asking.ask import Conversations
from tieout.app.asking.memory import PausedQuestion
from tieout.app.jobs.queues import WorkItem, WorkQueue, logging_errors
from tieout.store import Store
from tieout.store.tables.approvals import ApprovalRecord

RETRY_S = 30


@dataclass(frozen=True)
class FollowUps:
    store: Store
    approvals: Approvals
    conversations: Conversations
    has_model: bool

    def queues(self) -> list[WorkQueue]:
        return [
            WorkQueue("writes", self._writes_due, self._write, concurrency=2),
            WorkQueue("resumes", self._resumes_due, self._resume, concurrency=4),
            WorkQueue("webhooks", self._webhooks_due, self._announce, concurrency=1),
        ]

    def run_now(self) -> None:
        """For a command, since there may be no worker. What cannot be done now stays due."""
        self.approvals.expire()
        for queue in self.queues():
            for item in queue.due():
                queue.run(*item.arguments)

    def _writes_due(self) -> list[WorkItem]:
        return [_attempt(request.id) for request in self.store.approvals.unwritten()]

    def _write(self, approval_id: str) -> None:
        with logging_errors(f"The write of {approval_id}"):
            for request in self.store.approvals.unwritten():
                if request.id == approval_id:
                    self.approvals.apply(request)

    def _resumes_due(self) -> list[WorkItem]:
        return [_attempt(paused.task.trace_id, request.id) for request, paused in self._resumable()]

    def _resume(self, trace_id: str, approval_id: str) -> None:
        # Without the lock, a command and a worker could each run the read, and pay for the model.
        with logging_errors(f"Resuming after {approval_id}"), self.store.try_lock(f"resume-{trace_id}") as is_ours:
            for request, paused in self._resumable() if is_ours else ():
                if paused.task.trace_id == trace_id:
                    self.conversations.resume(request, paused)

    def _resumable(self) -> Iterator[tuple[ApprovalRecord, PausedQuestion]]:
        """An approved plan of the model's is left for a process that has a model."""
        for request, question in self.store.approvals.ended_waits():
            paused = PausedQuestion.model_validate_json(question)
            if self.has_model or paused.direct or request.status != "approved":
                yield request, paused

    def _webhooks_due(self) -> list[WorkItem]:
        return [_attempt(event.id, tries)._replace(arguments=()) for event, tries in self.store.audit.unannounced()[:1]]

    def _announce(self) -> None:
        with logging_errors("The webhook"):
            self.approvals.announce()


def _attempt(*arguments: str | int) -> WorkItem:
    """What is still due later gets a new id, so a failure is retried without holding a place in the queue."""
    return WorkItem(":".join(map(str, (*arguments, int(time.time() // RETRY_S)))), arguments)
