"""How background work is described. tieout's own tables say what is due, and a worker has DBOS run it.

So DBOS holds ids only: its database can be lost or left behind in a move, and a command needs no DBOS to add work.
"""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from tieout.errors import TieoutError

ALL_QUEUES = "*"

log = logging.getLogger(__name__)


class WorkItem(NamedTuple):
    id: str
    """An id is run to its end once, however many workers find it due."""
    arguments: tuple[str | int, ...] = ()
    partition: str = ""
    place: int = 1
    """Its order in the queue. DBOS would order by a clock, which has whole seconds before SQLite 3.42."""


@dataclass(frozen=True)
class WorkQueue:
    name: str
    due: Callable[[], Sequence[WorkItem]]
    run: Callable[..., None]
    """Takes an item's arguments. It is run again if it raises or its process dies, so it must be idempotent."""
    concurrency: int
    """For each worker."""
    partitioned: bool = False
    """The items of one partition run one at a time, across all workers."""
    cancellable: bool = False
    """A running item is cancelled when it is no longer due."""
    max_retry_s: float = 1


class Timer(NamedTuple):
    """Work that one of the workers does at fixed times, and each does as it starts."""

    name: str
    cron: str
    run: Callable[[], None]


class Wakeup:
    """Tells this process's worker that work has become due. Other workers find it within a second."""

    def __init__(self) -> None:
        self.has_worker = False
        self._queues, self._changed = set[str](), threading.Condition()

    def notify(self, queue: str = ALL_QUEUES) -> None:
        with self._changed:
            self._queues.add(queue)
            self._changed.notify()

    def wait(self, seconds: float) -> set[str]:
        """Returns the queues that were named since the last call, as soon as there are any."""
        with self._changed:
            self._changed.wait_for(lambda: self._queues, seconds)
            named, self._queues = self._queues, set()
        return named


@contextmanager
def logging_errors(subject: str) -> Iterator[None]:
    """For work that is tried again later, and must not hold up other work."""
    try:
        yield
    except TieoutError as error:
        log.warning("%s failed with %s, and will be tried again.", subject, error.code)
    except Exception:
        log.exception("%s failed because of a bug in tieout, and will be tried again.", subject)
