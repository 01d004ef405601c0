"""Writing records in the background, so that a reply need not wait for them."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextvars import Context, ContextVar, copy_context

DELAY_S = 0.05
"""Lets the reply go first, since Python runs one thread at a time."""

log = logging.getLogger(__name__)


class DeferredWrites:
    """What its block passes to `defer` is done in order, on one thread, and at the latest as the block ends."""

    def __init__(self) -> None:
        self._pending = deque[tuple[Context, Callable[[], object]]]()
        self._added, self._ended = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._work, name="deferred writes")

    def __enter__(self) -> None:
        self._token = _current.set(self)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)
        self._ended.set()
        self._added.set()
        self._thread.join()

    def add(self, write: Callable[[], object]) -> None:
        if self._ended.is_set():  # from a cancelled call that outlived the block
            write()
        else:
            self._pending.append((copy_context(), write))
            self._added.set()

    def _work(self) -> None:
        while self._pending or not self._ended.is_set():
            self._added.wait()
            self._ended.wait(DELAY_S)
            self._added.clear()
            while self._pending:
                context, write = self._pending.popleft()
                context.run(_attempt, write)


def _attempt(write: Callable[[], object]) -> None:
    try:
        write()
    except Exception:  # the later ones must still be done
        log.exception("A call could not be recorded.")


_current: ContextVar[DeferredWrites | None] = ContextVar("deferred_writes", default=None)


def defer(write: Callable[[], object]) -> None:
    """Outside `DeferredWrites`, it is done at once."""
    if deferred := _current.get():
        deferred.add(write)
    else:
        write()
