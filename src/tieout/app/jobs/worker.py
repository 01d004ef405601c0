"""Running jobs. DBOS queues them and recovers them after a crash; the workflow's checkpoints resume them."""

import json
import threading
import time
from contextlib import ExitStack, suppress
from typing import Self

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, SetEnqueueOptions, SetWorkflowID
from sqlalchemy.exc import DBAPIError

from tieout.agent.task import Stage
from tieout.app.asking.answer import Status
from tieout.app.asking.conversations import Conversations, Submission
from tieout.app.asking.question import Question
from tieout.app.jobs.liveness import BEAT_S, FailureDetector
from tieout.app.project_files import ProjectFiles
from tieout.engines.cancellation import Cancellation
from tieout.errors import Unavailable
from tieout.project import Settings
from tieout.store import Store
from tieout.store.expiry import batches
from tieout.store.tables.heartbeats import Heartbeats
from tieout.store.tables.jobs import UNFINISHED, JobRecord, JobStatus

QUEUE = "questions"
TEND_S = 0.1
OUTAGE_S = 0.5
GRACE_S = 5
"""How long running jobs have to finish, when the worker stops."""
STOP_S = 2
"""How long the queries of the others then have to stop."""
ENDINGS: dict[Status, JobStatus] = {"needs_clarification": "waiting", "pending_approval": "waiting", "failed": "failed"}


class Worker:
    def __init__(self, files: ProjectFiles, settings: Settings, store: Store, conversations: Conversations) -> None:
        self._files, self._settings, self._store, self._conversations = files, settings, store, conversations
        self._records, self._heartbeats = store.jobs, Heartbeats(store.database)
        self._running: dict[tuple[str, int], Cancellation] = {}
        self._woken, self._stopping, self._exits = threading.Event(), threading.Event(), ExitStack()

    def __enter__(self) -> Self:
        worker_id = self._exits.enter_context(self._store.backend.worker_id())
        self._detector = FailureDetector(self._heartbeats, worker_id)
        self._detector.beat()
        DBOS(
            config={
                "name": "tieout",
                "system_database_url": self._store.backend.queue_url(),
                "sys_db_pool_size": 5,
                "executor_id": worker_id,
                "application_version": "1",  # the default changes with the source, and would strand jobs at an upgrade
                "serializer": DBOSPortableJSONSerializer(),
                "log_level": "WARNING",
                "max_executor_threads": self._settings.concurrent_jobs + 8,
            }
        )

        @DBOS.workflow(name="answer")
        def answer(job_id: str, attempt: int) -> None:
            self._see_through(job_id, attempt)

        self._workflow = answer
        DBOS.launch()
        self._queue = DBOS.register_queue(
            QUEUE, worker_concurrency=self._settings.concurrent_jobs, partition_concurrency=1
        )
        self._enqueue_unfinished()
        self._tender = threading.Thread(target=self._tend, name="jobs", daemon=True)
        self._tender.start()
        return self

    def __exit__(self, *_: object) -> None:
        """What does not finish in time has its query stopped, and is left for the next worker."""
        with self._exits:
            self._stopping.set()
            self._woken.set()
            self._tender.join()
            DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=GRACE_S if self._running else 0)
            for cancellation in self._running.copy().values():
                cancellation.cancel()
            # Another thread tells the database, and the process must not end before it has.
            deadline = time.monotonic() + STOP_S
            while self._running and time.monotonic() < deadline:
                time.sleep(TEND_S)

    def enqueue(self, job: JobRecord) -> None:
        """Once for each attempt, however often it is called. The jobs of one thread take turns."""
        thread = json.dumps([job.caller.user, job.caller.role, job.thread_id])
        # DBOS orders by a clock that has whole seconds before SQLite 3.42, so the place in line is given outright.
        place = self._records.events(job.id)[-1].id
        with (
            SetWorkflowID(_workflow_id(job.id, job.attempt)),
            SetEnqueueOptions(queue_partition_key=thread, priority=place),
        ):
            self._queue.enqueue(self._workflow, job.id, job.attempt)
        DBOS.wake_queue(QUEUE)

    def stop(self, job: JobRecord) -> None:
        if cancellation := self._running.get((job.id, job.attempt)):
            cancellation.cancel()

    def _see_through(self, job_id: str, attempt: int) -> None:
        """A job outlasts the loss of the state database, or a broken edit, and goes on from its last checkpoint."""
        while not self._stopping.is_set():
            with suppress(Unavailable):
                return self._run(job_id, attempt)
            self._stopping.wait(OUTAGE_S)
        raise SystemExit  # DBOS records no outcome for this, and so the job is recovered

    def _run(self, job_id: str, attempt: int) -> None:
        job = self._records.get(job_id)
        if job is None or job.attempt != attempt or job.status not in UNFINISHED:
            return

        def progress(stage: Stage) -> None:
            self._records.move(job_id, UNFINISHED, stage, attempt)

        question, caller = Question.model_validate_json(job.request), self._files.current().as_of_now(job.caller)
        submission = Submission(question, caller, job.thread_id, job_id, progress, resumable=True)
        cancellation = self._running[job_id, attempt] = Cancellation()
        self._woken.set()
        ending: JobStatus | None = "failed"
        try:
            with cancellation.scope():
                answer = self._conversations.answer(submission)
            ending = ENDINGS.get(answer.status, "done")
            if answer.usage.model_calls and ending != "failed":
                self._store.checkpoints.delete_thread(job_id)
        except Unavailable:
            ending = None  # it was cancelled, and whoever did that has said so, or it will be taken up again
            raise
        finally:
            del self._running[job_id, attempt]
            if ending:
                self._records.move(job_id, UNFINISHED, ending, attempt)

    def _tend(self) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            busy = True
            with suppress(Unavailable):  # the state database will be back
                self._take_over(self._detector.beat())
                busy = self._look_after_jobs()
            self._stopping.wait(TEND_S)
            self._woken.wait(0 if busy else BEAT_S / 2)

    def _look_after_jobs(self) -> bool:
        """Stops those that were cancelled, and hurries the queue, whose own polling is slow."""
        running, wanted = self._running.copy(), self._records.attempts_under_way()
        for attempt in running.keys() - wanted:
            running[attempt].cancel()
        if wanted - running.keys():
            DBOS.wake_queue(QUEUE)
        return bool(wanted)

    def _take_over(self, dead: list[str]) -> None:
        if dead:
            DBOS.recover_workflows(dead)
            self._enqueue_unfinished()
        for worker in dead:
            self._heartbeats.remove(worker)

    def _enqueue_unfinished(self) -> None:
        """A crash may have come between a job's record and its place in line."""
        in_line = {each.workflow_id for each in DBOS.list_queued_workflows(load_input=False)}
        for job in self._records.find(UNFINISHED):
            if _workflow_id(job.id, job.attempt) not in in_line:
                self.enqueue(job)


def forget_attempts(store: Store, attempts: dict[str, int]) -> None:
    """Removes these jobs' rows from the queue, which has no tables if no worker has run since the state was moved."""
    ids = [_workflow_id(job_id, attempt) for job_id, last in attempts.items() for attempt in range(1, last + 1)]
    client = DBOSClient(system_database_url=store.backend.queue_url(), serializer=DBOSPortableJSONSerializer())
    try:
        with suppress(DBAPIError):
            for batch in batches(ids):
                client.delete_workflows(batch)
    finally:
        client.destroy()


def _workflow_id(job_id: str, attempt: int) -> str:
    return f"{job_id}:{attempt}"
