"""Questions that run in the background: submitting, running, watching, cancelling and retrying them."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import cast, get_args

import anyio
from pydantic import BaseModel

from tieout.agent.task import Progress, Stage
from tieout.app.asking.answer import Answer, IfAny, Status
from tieout.app.asking.ask import Conversations, key_conflict
from tieout.app.asking.question import Question, Submission
from tieout.app.jobs.queues import Wakeup, WorkItem, WorkQueue
from tieout.app.messages import say
from tieout.app.project_files import ProjectFiles
from tieout.engines.cancellation import current_cancellation
from tieout.errors import Refusal, TieoutError, Unavailable, internal_error
from tieout.project import Caller, Settings
from tieout.report import Report
from tieout.store import Store, local_time
from tieout.store.tables.jobs import UNFINISHED, JobRecord, JobStatus

QUEUE = "jobs"
RECHECK_S = 3.0
"""A watcher is woken by this process's changes. It also checks this often, for those of another process."""
ENDINGS: dict[Status, JobStatus] = {"needs_clarification": "waiting", "pending_approval": "waiting", "failed": "failed"}


class Job(BaseModel, frozen=True):
    job_id: str
    thread_id: str
    at: datetime
    message: str
    status: JobStatus
    answer: Answer | None = None

    @property
    def settled(self) -> bool:
        """Nothing more will happen until a person acts."""
        return self.status not in UNFINISHED


class JobStep(BaseModel, frozen=True):
    """A status that a job entered, or a report that grew. Only the status that it has settled in holds an answer."""

    id: int
    job_id: str
    at: datetime
    status: JobStatus
    answer: Answer | None = None
    preview: IfAny[Report | None] = None
    """The report so far. Its figures are tied out, like the answer's."""


class Jobs:
    def __init__(
        self, files: ProjectFiles, settings: Settings, store: Store, conversations: Conversations, wakeup: Wakeup
    ) -> None:
        self._files, self._settings, self._store, self._conversations = files, settings, store, conversations
        self._records, self._wakeup, self._submitting = store.jobs, wakeup, threading.Lock()

    def queue(self) -> WorkQueue:
        concurrency = self._settings.concurrent_jobs
        return WorkQueue(QUEUE, self._due, self._run, concurrency, partitioned=True, cancellable=True)

    def answer_or_submit(self, question: Question, caller: Caller, key: str | None = None) -> Answer | Job:
        """A direct question is answered at once, unless its thread has an unfinished job. The rest become jobs."""
        asked = Submission.new(question, caller, key)
        is_queued = key and self._records.with_key(caller.user, key)
        if not is_queued and not (
            question.thread_id and self._records.find(UNFINISHED, caller, thread_id=asked.thread_id)
        ):
            inline = replace(asked, direct_only=bool(self._settings.model))
            if not inline.is_left_for_a_job(answer := self._ask_inline(inline)):
                return answer
        return self._add(asked)

    def wait(self, job_id: str, caller: Caller, progress: Progress) -> Answer:
        """Blocks until the job settles."""
        shown, moved, cancellation = None, threading.Event(), current_cancellation()
        with (
            cancellation.stopping(moved.set),
            self._records.listening(job_id, moved.set),
        ):
            while not (job := self.get(job_id, caller)).settled:
                if job.status != shown and job.status in get_args(Stage):
                    progress(shown := cast(Stage, job.status))
                moved.wait(RECHECK_S)
                moved.clear()
                cancellation.check()
        return _outcome(job)

    def submit(self, question: Question, caller: Caller, key: str | None = None) -> Job:
        return self._add(Submission.new(question, caller, key))

    def get(self, job_id: str, caller: Caller) -> Job:
        return self._shown(self._own(job_id, caller))

    def of_thread(self, thread_id: str, caller: Caller) -> list[Job]:
        """Those that are unfinished or cancelled."""
        return [self._shown(job) for job in self._records.find((*UNFINISHED, "cancelled"), caller, thread_id=thread_id)]

    async def watch(self, job_id: str, identify: Callable[[], Caller], after: int = 0) -> AsyncIterator[JobStep]:
        """Each step after that one, until the job settles. The watcher is identified again at each check."""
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
                preview=Report.model_validate_json(event.preview) if event.preview else None,
            )
            for event in events
        ]

    def cancel(self, job_id: str, caller: Caller) -> Job:
        """Its query is stopped, whichever worker has it, or its request withdrawn. A finished job stays as it is."""
        job = self._own(job_id, caller)
        if job.status == "waiting":
            self._withdraw(job)
        elif self._records.move(job.id, UNFINISHED, "cancelled", job.attempt):
            self._wakeup.notify(QUEUE)
        return self.get(job_id, caller)

    def retry(self, job_id: str, caller: Caller) -> Job:
        caller.require("ask")
        job = self._own(job_id, caller)
        self._check_queue_depth(caller)
        if job.status == "cancelled" and (last := self._saved_answer(job)) and last.approval:
            raise Refusal("conflict", "The job's request for approval was withdrawn.", "Ask again, to make a new one.")
        if not self._records.move(job.id, ("failed", "cancelled"), "queued"):
            raise Refusal("conflict", f"The job is {job.status}.", "Only a failed or cancelled job can be retried.")
        self._wakeup.notify(QUEUE)
        return self.get(job_id, caller)

    def waits_for(self, job_id: str, approval_id: str) -> bool:
        """Whether the job has yet to answer after that request. One that has continued may wait for another."""
        if (job := self._records.get(job_id)) is None:
            return False
        answer = self._saved_answer(job) if job.status == "waiting" else None
        return job.status in UNFINISHED or bool(answer and answer.approval and answer.approval.id == approval_id)

    def has_moved_on(self, job_id: str) -> bool:
        """Whether the question that it asked back has been answered, or left for another question."""
        job = self._records.get(job_id)
        if not (job and (answer := self._saved_answer(job)) and answer.questions):
            return False
        last = self._store.threads.last(job.thread_id, job.caller)
        return not last or last.trace_id != job.id

    def _ask_inline(self, asked: Submission) -> Answer:
        """A cancelled question is kept as a cancelled job. That has no key, so a repeat of the request asks again."""
        try:
            return self._conversations.ask(asked)
        except TieoutError as error:
            if error.code == "cancelled":
                request = asked.question.model_dump_json(exclude_none=True)
                self._records.add(JobRecord(asked.trace_id, asked.caller, asked.thread_id, request, status="cancelled"))
            raise

    def _add(self, asked: Submission) -> Job:
        """A repeat, by its key or by its words while the first is unfinished, joins the first."""
        request, caller, key = asked.question.model_dump_json(exclude_none=True), asked.caller, asked.key
        with self._submitting:
            if earlier := self._repeated(request, caller, key):
                return self._shown(earlier)
            self._conversations.saved_answer(asked)  # raises if the key was used for another question, answered inline
            self._check_queue_depth(caller)
            job = JobRecord(asked.trace_id, caller, asked.thread_id, request, key)
            # Its id is taken if another process has just added it, or if it was cancelled while being asked inline.
            if not (self._records.add(job) or self._records.move(job.id, ["cancelled"], "queued")):
                return self._shown(self._repeated(request, caller, key) or job)
        self._wakeup.notify(QUEUE)
        return self._shown(job)

    def _due(self) -> list[WorkItem]:
        """The jobs of one thread run one after another."""
        return [
            WorkItem(
                f"{job.id}:{job.attempt}",
                (job.id, job.attempt),
                json.dumps([job.user, job.role, job.thread_id]),
                job.place,
            )
            for job in self._records.in_queue_order()
        ]

    def _run(self, job_id: str, attempt: int) -> None:
        """An outage or a broken project file leaves the job unfinished, to continue from its last checkpoint."""
        job = self._records.get(job_id)
        if job is None or job.attempt != attempt or job.status not in UNFINISHED:
            return

        def move(status: JobStatus) -> None:
            self._records.move(job_id, UNFINISHED, status, attempt)

        def show(report: Report) -> None:
            self._records.add_preview(job_id, attempt, report.model_dump_json())

        try:
            question, caller = (
                Question.model_validate_json(job.request),
                self._files.current().with_current_rights(job.caller),
            )
            answer = self._conversations.ask(
                Submission(question, caller, job.thread_id, job_id, progress=move, preview=show, is_job=True)
            )
        except Unavailable:
            raise
        except Exception:
            move("failed")
            raise
        if answer.usage.model_calls and answer.status != "failed":
            self._store.checkpoints.delete_thread(job_id)
        move(ENDINGS.get(answer.status, "done"))

    def _withdraw(self, job: JobRecord) -> None:
        """The request goes first. If it has been approved meanwhile, that is a conflict, and the job goes on."""
        if (answer := self._saved_answer(job)) and answer.approval:
            self._conversations.approvals.reject(answer.approval.id, job.caller, say("withdrawn", answer.language))
        # The rejection may have ended the job already.
        self._records.move(job.id, ("waiting", "done"), "cancelled", job.attempt)

    def _repeated(self, request: str, caller: Caller, key: str | None) -> JobRecord | None:
        if not key:
            return next(iter(self._records.find(UNFINISHED, caller, request=request)), None)
        earlier = self._records.with_key(caller.user, key)
        if earlier and (earlier.request, earlier.caller.role) != (request, caller.role):
            raise key_conflict()
        return earlier

    def _check_queue_depth(self, caller: Caller) -> None:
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
            at=local_time(job.at, self._files.last_valid().zone, exact=True),
            message=Question.model_validate_json(job.request).message,
            status=job.status,
            answer=self._answer(job, job.status),
        )

    def _answer(self, job: JobRecord, status: JobStatus) -> Answer | None:
        answer = None if status in (*UNFINISHED, "cancelled") else self._saved_answer(job)
        return answer and self._conversations.up_to_date(answer, job.caller)

    def _saved_answer(self, job: JobRecord) -> Answer | None:
        turn = self._store.threads.get(job.id, job.caller)
        return Answer.model_validate_json(turn.answer) if turn else None


def _outcome(last: Job | JobStep) -> Answer:
    if last.status == "cancelled":
        raise Unavailable("cancelled", "The question was cancelled.", "Retry the job, or ask again.")
    if last.answer is None:
        raise internal_error()
    return last.answer
