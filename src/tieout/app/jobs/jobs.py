"""Durable jobs, as their owners see them: submitting, watching, cancelling and retrying."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC
from typing import TYPE_CHECKING, cast, get_args

import anyio

from tieout.agent.task import Progress, Stage
from tieout.app.approvals.upkeep import Upkeep
from tieout.app.asking.answer import Answer
from tieout.app.asking.conversations import Conversations, Submission
from tieout.app.asking.question import Question
from tieout.app.jobs.job import Job, JobStep
from tieout.app.jobs.retention import pruning
from tieout.app.messages import say
from tieout.app.project_files import ProjectFiles
from tieout.engines.cancellation import current_cancellation
from tieout.errors import Refusal, Unavailable, internal_error
from tieout.project import Caller, Settings
from tieout.store import Store
from tieout.store.tables.jobs import UNFINISHED, JobRecord, JobStatus

if TYPE_CHECKING:
    from tieout.app.jobs.worker import Worker

RECHECK_S = 3.0
"""A watcher is woken by this process's changes. It also looks this often, for those of another process."""


class Jobs:
    def __init__(
        self, files: ProjectFiles, settings: Settings, store: Store, conversations: Conversations, upkeep: Upkeep
    ) -> None:
        self._files, self._settings, self._store, self._conversations = files, settings, store, conversations
        self._records, self._upkeep, self._submitting = store.jobs, upkeep, threading.Lock()
        self._worker: Worker | None = None

    @contextmanager
    def working(self) -> Iterator[None]:
        """This process takes and runs jobs, first those that an earlier one left unfinished."""
        from tieout.app.jobs.worker import Worker

        with (
            Worker(self._files, self._settings, self._store, self._conversations) as self._worker,
            pruning(self._store, self._settings),
            self._upkeep.running(),
        ):
            try:
                yield
            finally:
                self._worker = None

    def take(self, question: Question, caller: Caller, key: str | None = None) -> Answer | Job:
        """A direct answer is given at once, unless it must wait its turn on the thread. The rest are jobs."""
        submission = Submission.new(question, caller)
        if not key and not (question.thread_id and self.unfinished(question.thread_id, caller)):
            inline = replace(submission, direct_only=bool(self._settings.model))
            if not inline.is_deferred(answer := self._conversations.answer(inline)):
                return answer
        return self._queue(submission, key)

    def ask(self, question: Question, caller: Caller, progress: Progress, key: str | None = None) -> Answer:
        """Takes the question, and waits for its answer. A process that runs no jobs, such as a command, needs none."""
        if not self._worker:
            return self._conversations.answer(replace(Submission.new(question, caller), progress=progress))
        job = self.take(question, caller, key)
        if isinstance(job, Answer):
            return job
        job_id, shown, moved = job.job_id, None, threading.Event()
        with (
            current_cancellation().stopping(lambda: self.cancel(job_id, caller)),
            self._records.listening(job_id, moved.set),
        ):
            while not (job := self.get(job_id, caller)).settled:
                if job.status != shown and job.status in get_args(Stage):
                    progress(shown := cast(Stage, job.status))
                moved.wait(RECHECK_S)
                moved.clear()
        return _outcome(job)

    def submit(self, question: Question, caller: Caller, key: str | None = None) -> Job:
        return self._queue(Submission.new(question, caller), key)

    def get(self, job_id: str, caller: Caller) -> Job:
        return self._shown(self._own(job_id, caller))

    def unfinished(self, thread_id: str, caller: Caller) -> list[Job]:
        return [self._shown(job) for job in self._records.find(UNFINISHED, caller, thread_id=thread_id)]

    async def watch(self, job_id: str, identify: Callable[[], Caller], after: int = 0) -> AsyncIterator[JobStep]:
        """Each step after that one, until the job settles. The watcher is identified afresh at each look."""
        loop, moved = asyncio.get_running_loop(), asyncio.Event()
        with self._records.listening(job_id, lambda: loop.call_soon_threadsafe(moved.set)):
            while True:
                steps = await anyio.to_thread.run_sync(lambda: self.steps(job_id, identify()))
                for step in steps:
                    if step.id > after:
                        after = step.id
                        yield step
                if steps[-1].status not in UNFINISHED:
                    return
                with anyio.move_on_after(RECHECK_S):
                    await moved.wait()
                moved.clear()

    async def outcome(self, job_id: str, identify: Callable[[], Caller]) -> Answer:
        """Waits for the answer, and holds no thread meanwhile."""
        steps = [step async for step in self.watch(job_id, identify)]
        return _outcome(steps[-1])

    def steps(self, job_id: str, caller: Caller) -> list[JobStep]:
        job, events = self._own(job_id, caller), self._records.events(job_id)
        return [
            JobStep(
                id=event.id,
                job_id=job_id,
                at=event.at.replace(tzinfo=UTC),
                status=event.status,
                answer=self._answer(job, event.status) if event is events[-1] else None,
            )
            for event in events
        ]

    def cancel(self, job_id: str, caller: Caller) -> Job:
        """Its query is stopped, whichever worker has it, or its request withdrawn. A finished job stays as it is."""
        job = self._own(job_id, caller)
        if job.status == "waiting":
            self._withdraw(job)
        elif self._records.move(job.id, UNFINISHED, "cancelled", job.attempt) and self._worker:
            self._worker.stop(job)
        return self.get(job_id, caller)

    def retry(self, job_id: str, caller: Caller) -> Job:
        caller.require("ask")
        job = self._own(job_id, caller)
        self._check_room(caller)
        if job.status == "cancelled" and (last := self._kept_answer(job)) and last.approval:
            raise Refusal("conflict", "The job's request for approval was withdrawn.", "Ask again, to make a new one.")
        if not self._records.move(job.id, ("failed", "cancelled"), "queued"):
            raise Refusal("conflict", f"The job is {job.status}.", "Only a failed or cancelled job can be retried.")
        self._enqueue(job := self._own(job_id, caller))
        return self._shown(job)

    def _queue(self, submission: Submission, key: str | None) -> Job:
        """A repeat, by its key or by its words while the first is unfinished, joins the first."""
        request, caller = submission.question.model_dump_json(exclude_none=True), submission.caller
        with self._submitting:
            if earlier := self._repeated(request, caller, key):
                return self._shown(earlier)
            self._check_room(caller)
            job = JobRecord(submission.trace_id, caller, submission.thread_id, request, key)
            if not self._records.add(job):
                return self._shown(self._repeated(request, caller, key) or job)
        self._enqueue(job)
        return self._shown(job)

    def _withdraw(self, job: JobRecord) -> None:
        """The request goes first. If it has been approved meanwhile, that is a conflict, and the job goes on."""
        if (answer := self._kept_answer(job)) and answer.approval:
            self._conversations.approvals.reject(answer.approval.id, job.caller, say("withdrawn", answer.language))
        # The rejection may have ended the job already.
        self._records.move(job.id, ("waiting", "done"), "cancelled", job.attempt)

    def _enqueue(self, job: JobRecord) -> None:
        if self._worker:  # otherwise the next worker to start finds it
            self._worker.enqueue(job)

    def _repeated(self, request: str, caller: Caller, key: str | None) -> JobRecord | None:
        if not key:
            return next(iter(self._records.find(UNFINISHED, caller, request=request)), None)
        earlier = self._records.with_key(caller.user, key)
        if earlier and (earlier.request, earlier.caller.role) != (request, caller.role):
            raise Refusal("conflict", "That Idempotency-Key was used for another request.", "Send a new key.")
        return earlier

    def _check_room(self, caller: Caller) -> None:
        waiting = self._records.unfinished_by_user()
        if waiting.get(caller.user, 0) >= self._settings.user_queue_depth:
            message = f"You have {waiting[caller.user]:,} unfinished jobs."
            raise Unavailable("queue_full", message, "Wait for some, or cancel some.")
        if sum(waiting.values()) >= self._settings.queue_depth:
            raise Unavailable("queue_full", "The queue is full.", "Try again soon. Direct questions still work.")

    def _own(self, job_id: str, caller: Caller) -> JobRecord:
        job = self._records.get(job_id)
        if job is None or (job.caller.user, job.caller.role) != (caller.user, caller.role):
            raise Refusal("not_found", "You have no such job.", "Pass a job_id that you were given.")
        return job

    def _shown(self, job: JobRecord) -> Job:
        return Job(
            job_id=job.id,
            thread_id=job.thread_id,
            message=Question.model_validate_json(job.request).message,
            status=job.status,
            answer=self._answer(job, job.status),
        )

    def _answer(self, job: JobRecord, status: JobStatus) -> Answer | None:
        return None if status in (*UNFINISHED, "cancelled") else self._kept_answer(job)

    def _kept_answer(self, job: JobRecord) -> Answer | None:
        turn = self._store.threads.get(job.id, job.caller)
        return Answer.model_validate_json(turn.answer) if turn else None


def _outcome(last: Job | JobStep) -> Answer:
    if last.status == "cancelled":
        raise Unavailable("cancelled", "The question was cancelled.", "Retry the job, or ask again.")
    if last.answer is None:
        raise internal_error()
    return last.answer
