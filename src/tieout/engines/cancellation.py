"""Stopping a request's queries from another thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tieout.errors import Unavailable


class Cancellation:
    """An interface runs a request inside `scope()`; `cancel()` then stops its running query, and any later one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stops: list[Callable[[], object]] = []
        self._cancelled = False

    def cancel(self) -> None:
        # The lock is held while stopping, so that a connection cannot pass to another request in the meantime.
        with self._lock:
            self._cancelled = True
            for stop in self._stops:
                stop()

    def check(self) -> None:
        if self._cancelled:
            raise Unavailable("cancelled", "The request was cancelled.")

    @contextmanager
    def scope(self) -> Iterator[None]:
        token = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(token)

    @contextmanager
    def stopping(self, stop: Callable[[], object]) -> Iterator[None]:
        """While the block runs, `cancel()` calls `stop`. If it has, the block ends as cancelled, whatever it raised."""
        with self._lock:
            self.check()
            self._stops.append(stop)
        try:
            yield
        finally:
            with self._lock:
                self._stops.remove(stop)
            self.check()


_CURRENT: ContextVar[Cancellation | None] = ContextVar("cancellation", default=None)


def current_cancellation() -> Cancellation:
    return _CURRENT.get() or Cancellation()
