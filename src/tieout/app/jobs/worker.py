"""Running background work with DBOS, which owns the queues, the retries, the timers and recovery after a crash."""

import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from dbos import DBOS, DBOSPortableJSONSerializer, EnqueueOptions, ScheduleInput

from tieout.app.jobs.queues import ALL_QUEUES, Timer, Wakeup, WorkItem, WorkQueue, logging_errors
from tieout.engines.cancellation import Cancellation
from tieout.errors import Unavailable
from tieout.project import Settings
from tieout.store import Store
from tieout.store.retention import batches, prune
from tieout.store.tables.servers import Heartbeats

VERSION = "2"
"""DBOS runs only the workflows of this version. Its default changes with the source."""
BUSY_POLL_S = 0.05
IDLE_POLL_S = 1
DEAD_AFTER_BEATS = 12
GRACE_S = 5
"""How long running work has to finish, when the worker stops."""
STOP_S = 2
"""How long the queries of the rest then have to stop."""


class Worker:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        wakeup: Wakeup,
        queues: Sequence[WorkQueue],
        timers: Sequence[Timer],
        checks: Sequence[Callable[[], None]],
    ) -> None:
        """Each of `checks` is called about once a second, and must be quick."""
        self._settings, self._store, self._wakeup, self._queues = settings, store, wakeup, queues
        self._timers = Timer("retention", "0 0 * * *", self._remove_old_records), *timers
        self._checks = self._recover_dead_workers, *checks
        self._heartbeats, self._missed_beats = Heartbeats(store.database), dict[tuple[str, int], int]()
        self._enqueued = {queue.name: set[str]() for queue in queues}
        self._running = {queue.name: dict[str, Cancellation]() for queue in queues}
        self._dispatcher = threading.Thread(target=self._dispatch, name="dispatcher", daemon=True)
        self._stopping, self._exits = threading.Event(), ExitStack()

    def __enter__(self) -> Self:
        self._id = self._exits.enter_context(self._store.backend.worker_id())
        self._heartbeats.beat(self._id)
        DBOS(
            config={
                "name": "tieout",
                "system_database_url": self._store.backend.queue_url(),
                "sys_db_pool_size": 5,
                "db_engine_kwargs": {"connect_args": dict(self._store.backend.connect_args)},
                "executor_id": self._id,
                "application_version": VERSION,
                "serializer": DBOSPortableJSONSerializer(),
                "log_level": "WARNING",
                "max_executor_threads": sum(queue.concurrency for queue in self._queues) + 8,
            }
        )
        for queue in self._queues:
            self._register_workflow(queue)
        schedules = list(map(_schedule, self._timers))
        DBOS.listen_queues([queue.name for queue in self._queues])
        DBOS.launch()
        for queue in self._queues:
            one_at_a_time = 1 if queue.partitioned else None
            # The dispatcher wakes a queue that has work, so DBOS's own polling can be slow.
            DBOS.register_queue(
                queue.name,
                worker_concurrency=queue.concurrency,
                partition_concurrency=one_at_a_time,
                polling_interval_sec=5,
            )
        DBOS.apply_schedules(schedules)
        for timer in self._timers:
            DBOS.trigger_schedule(timer.name)
        self._wakeup.has_worker = True
        self._dispatcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        """What does not finish in time has its query stopped, and is left for the next worker."""
        with self._exits:
            self._wakeup.has_worker = False
            self._stopping.set()
            self._wakeup.notify()
            self._dispatcher.join()
            DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=GRACE_S if self._unfinished() else 0)
            for cancellation in self._unfinished():
                cancellation.cancel()
            # Another thread tells the database, and the process must not end before it has.
            deadline = time.monotonic() + STOP_S
            while self._unfinished() and time.monotonic() < deadline:
                time.sleep(BUSY_POLL_S)

    def _unfinished(self) -> list[Cancellation]:
        return [cancellation for running in self._running.values() for cancellation in running.copy().values()]

    def _register_workflow(self, queue: WorkQueue) -> None:
        @DBOS.step(
            name=f"{queue.name}.run",
            retries_allowed=True,
            max_attempts=sys.maxsize,
            interval_seconds=0.5,
            max_interval_seconds=queue.max_retry_s,
        )
        def run(item_id: str, *arguments: Any) -> None:
            cancellation = self._running[queue.name][item_id] = Cancellation()
            try:
                with cancellation.scope():
                    queue.run(*arguments)
            except Unavailable as error:
                if self._stopping.is_set():
                    raise SystemExit from None  # DBOS records no outcome for this, so the item is recovered
                if error.code != "cancelled":
                    raise
            finally:
                del self._running[queue.name][item_id]
                # The next item of its partition can start, or a write has ended and its question can continue.
                self._wakeup.notify(queue.name if queue.partitioned else ALL_QUEUES)

        @DBOS.workflow(name=queue.name)
        def workflow(item_id: str, *arguments: Any) -> None:
            run(item_id, *arguments)

    def _dispatch(self) -> None:
        """The only loop of our own: it hands DBOS what has become due, in this process or in another."""
        next_checks, wanted = 0.0, set[str]()
        while not self._stopping.is_set():
            if time.monotonic() >= next_checks:
                next_checks, wanted = time.monotonic() + IDLE_POLL_S, {ALL_QUEUES}
                for check in self._checks:
                    with logging_errors("A periodic check"), suppress(Unavailable):
                        check()
            busy, started = set(), time.monotonic()
            for queue in (each for each in self._queues if wanted & {each.name, ALL_QUEUES}):
                with logging_errors(f"Reading the queue {queue.name}"), suppress(Unavailable):
                    if self._enqueue_due(queue) and queue.partitioned:
                        busy.add(queue.name)
            # Resting as long as that took lets a burst of changes be read in one go, and hardly delays a lone job.
            self._stopping.wait(min(time.monotonic() - started, BUSY_POLL_S))
            wanted = busy | self._wakeup.wait(BUSY_POLL_S if busy else next_checks - time.monotonic())

    def _enqueue_due(self, queue: WorkQueue) -> bool:
        running = self._running[queue.name].copy()  # first, or an item that starts meanwhile would seem not to be due
        due = {item.id: item for item in queue.due()}
        for item_id in running.keys() - due.keys() if queue.cancellable else ():
            running[item_id].cancel()
        enqueued = self._enqueued[queue.name]
        enqueued.intersection_update(due)
        for item in due.values():
            if item.id not in enqueued and not self._stopping.is_set():
                _enqueue(queue, item)
                enqueued.add(item.id)
        if due.keys() - running.keys():
            DBOS.wake_queue(queue.name)
        return bool(due)

    def _recover_dead_workers(self) -> None:
        """DBOS recovers a dead worker's workflows, but only its commercial Conductor can tell who has died.

        A worker is dead when its count stands still through several of this one's own beats. While the state database
        is down nobody beats, so an outage makes no worker look dead.
        """
        self._heartbeats.beat(self._id)
        self._missed_beats = {seen: self._missed_beats.get(seen, -1) + 1 for seen in self._heartbeats.counts().items()}
        for (worker, _), missed in self._missed_beats.items():
            if missed >= DEAD_AFTER_BEATS:
                DBOS.recover_workflows([worker])
                self._heartbeats.remove(worker)

    def _remove_old_records(self) -> None:
        prune(self._store, self._settings.retention_days)
        yesterday = (datetime.now(UTC) - timedelta(days=1)).isoformat()
        ended = DBOS.list_workflows(
            status=["SUCCESS", "ERROR"], end_time=yesterday, load_input=False, load_output=False
        )
        for batch in batches([workflow.workflow_id for workflow in ended]):
            DBOS.delete_workflows(batch)


def _schedule(timer: Timer) -> ScheduleInput:
    @DBOS.workflow(name=timer.name)
    def workflow(at: datetime, context: None) -> None:
        DBOS.run_step(None, timer.run)

    return {"schedule_name": timer.name, "workflow_fn": workflow, "schedule": timer.cron}


def _enqueue(queue: WorkQueue, item: WorkItem) -> None:
    options: EnqueueOptions = {
        "queue_name": queue.name,
        "workflow_name": queue.name,
        "workflow_id": f"{queue.name}:{item.id}",
        "app_version": VERSION,
        "priority": item.place,
    }
    if queue.partitioned:
        options["queue_partition_key"] = item.partition
    DBOS.enqueue_workflow_with_options(options, item.id, *item.arguments)
