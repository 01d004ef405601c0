"""What follows from decisions and from time: expiry, unfinished writes, the webhook, and threads that wait."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tieout.app.approvals.approvals import Approvals
from tieout.errors import TieoutError
from tieout.store import Store
from tieout.store.tables.approvals import Record

EVERY_S = 2
"""A server hears of its own decisions at once. It looks this often for those of other processes."""
RETRY_S = 30
GRACE_S = 5
RESUMED_AT_ONCE = 4

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, store: Store, approvals: Approvals, resume: Callable[[Record, str], None]) -> None:
        self._store, self._approvals, self._resume = store, approvals, resume
        self._not_before: dict[str, float] = {}

    def run(self) -> None:
        """Any process may do this at any time. What cannot be done now is left for the next round."""
        self._do_chores()
        if self._store.approvals.ended_waits():
            # Two processes would each run the read, and pay for the model.
            with self._store.backend.turn("resuming", self._store.database) as is_ours:
                if is_ours:
                    self._resume_all()

    @contextmanager
    def running(self) -> Iterator[None]:
        woken = self._approvals.listener = threading.Event()

        def keep_up() -> None:
            while self._approvals.listener:
                woken.clear()
                with _logging_faults("A round of upkeep"):
                    self.run()
                woken.wait(EVERY_S)

        thread = threading.Thread(target=keep_up, name="approvals", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._approvals.listener = None
            woken.set()
            thread.join(GRACE_S)

    def _do_chores(self) -> None:
        self._approvals.expire()
        for record in self._store.approvals.unwritten():
            self._try(record, partial(self._approvals.carry_out, record))
        self._approvals.announce()

    def _resume_all(self) -> None:
        """Each in a thread, since one may wait minutes for the model. Meanwhile the chores go on, and others start."""
        begun: set[tuple[str, str]] = set()
        running: list[threading.Thread] = []
        while True:
            running = [thread for thread in running if thread.is_alive()]
            waiting = [
                (r, question) for r, question in self._store.approvals.ended_waits() if (r.id, question) not in begun
            ]
            for record, question in waiting[: RESUMED_AT_ONCE - len(running)]:
                begun.add((record.id, question))
                work = partial(self._resume, record, question)
                running.append(threading.Thread(target=self._try, args=(record, work), daemon=True))
                running[-1].start()
            if not running:
                return
            running[0].join(EVERY_S)
            self._do_chores()

    def _try(self, record: Record, work: Callable[[], None]) -> None:
        """One request's trouble holds up no other."""
        if self._not_before.get(record.id, 0) <= time.monotonic():
            with _logging_faults(f"The request {record.id}"):
                work()
                return
            self._not_before[record.id] = time.monotonic() + RETRY_S


@contextmanager
def _logging_faults(subject: str) -> Iterator[None]:
    try:
        yield
    except TieoutError as error:
        log.warning("%s will be taken up again: %s.", subject, error.code)
    except Exception:
        log.exception("%s met a fault in tieout, and will be taken up again.", subject)
