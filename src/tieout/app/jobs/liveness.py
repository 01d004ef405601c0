"""Telling which other workers have died."""

import time

from tieout.store.tables.heartbeats import Heartbeats

BEAT_S = 2
DEAD_AFTER_BEATS = 6


class FailureDetector:
    """A worker is dead when its count stands still through several of this one's own beats.

    While the state database is down nobody beats, so an outage makes no worker look dead.
    """

    def __init__(self, heartbeats: Heartbeats, worker: str) -> None:
        self._heartbeats, self._worker = heartbeats, worker
        self._missed: dict[tuple[str, int], int] = {}
        self._due = 0.0

    def beat(self) -> list[str]:
        """Beats if it is time to, and gives the dead."""
        if time.monotonic() < self._due:
            return []
        self._heartbeats.beat(self._worker)
        self._due = time.monotonic() + BEAT_S
        self._missed = {seen: self._missed.get(seen, -1) + 1 for seen in self._heartbeats.counts().items()}
        return [worker for (worker, _), missed in self._missed.items() if missed >= DEAD_AFTER_BEATS]
