"""One thread that waits for the deadlines of all queries. Starting a thread for each would slow a small query."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

IDLE_S = 10


class Alarms:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._deadlines: dict[Callable[[], None], float] = {}
        self._wakes_at = math.inf
        self._thread: threading.Thread | None = None

    @contextmanager
    def set(self, deadline: float, ring: Callable[[], None]) -> Iterator[None]:
        """Calls `ring`, which must be quick, if the block is still running at that `time.monotonic()`."""
        with self._changed:
            if not (self._thread and self._thread.is_alive()):  # a fork leaves threads behind
                self._thread = threading.Thread(target=self._watch, name="alarms", daemon=True)
                self._thread.start()
            self._deadlines[ring] = deadline
            if deadline < self._wakes_at:
                self._changed.notify()
        try:
            yield
        finally:
            with self._changed:
                self._deadlines.pop(ring, None)

    def _watch(self) -> None:
        with self._changed:
            while True:
                now = time.monotonic()
                for ring in [ring for ring, deadline in self._deadlines.items() if deadline <= now]:
                    del self._deadlines[ring]
                    ring()
                # With nothing to wait for it still wakes, so that the next query's deadline need not wake it.
                self._wakes_at = min((now + IDLE_S, *self._deadlines.values()))
                self._changed.wait(self._wakes_at - now)


ALARMS = Alarms()
