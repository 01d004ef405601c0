"""Running a use case for an asynchronous interface."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

import anyio

from tieout.engines.cancellation import Cancellation
from tieout.project import Caller

T = TypeVar("T")

THREADS_PER_USER = 8
"""Fewer than the connections to the database."""


class UserThreadPools:
    """Each user has threads of their own, so that one's slow queries hold up nobody else."""

    def __init__(self) -> None:
        self._limits = defaultdict[str, anyio.CapacityLimiter](lambda: anyio.CapacityLimiter(THREADS_PER_USER))

    async def run(self, caller: Caller, work: Callable[[], T]) -> T:
        """If the task is cancelled, as when its client leaves, the query is stopped in the database."""
        cancellation = Cancellation()
        try:
            with cancellation.scope():
                return await anyio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=self._limits[caller.user])
        except anyio.get_cancelled_exc_class():
            with anyio.CancelScope(shield=True):
                await anyio.to_thread.run_sync(cancellation.cancel, limiter=anyio.CapacityLimiter(1))
            raise
