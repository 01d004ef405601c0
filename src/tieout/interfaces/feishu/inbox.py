"""An event is stored before it is acknowledged, and is worked on until it is finished, across restarts too."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from pydantic import TypeAdapter

from tieout.errors import TieoutError, Unavailable
from tieout.interfaces.feishu.events import Event
from tieout.store.tables.feishu import Events

RETRIES_S = (1, 5, 15, 60, *[300] * 288)
"""During an outage, for a day."""

Placed = Callable[[], None]
"""Lets the sender's next event begin: this one has its place among the jobs, and only waits for its answer."""

_STORED = TypeAdapter[Event](Event)

log = logging.getLogger(__name__)


class Inbox:
    def __init__(self, records: Events, handle: Callable[[Event, Placed], None]) -> None:
        self._records, self._handle = records, handle
        self._latest: dict[str, threading.Event] = {}
        """For each sender, what tells that their latest event has its place."""
        self._taken: set[str] = set()
        self._lock = threading.RLock()

    def resume(self, age: timedelta = timedelta()) -> None:
        """Takes up the unfinished events that are at least this old, but for those that this bot has."""
        with self._lock:
            for event in map(_STORED.validate_json, self._records.unfinished(age)):
                if event.id not in self._taken:
                    self._start(event)

    def put(self, event: Event) -> None:
        if self._records.add(event.id, event.model_dump_json()):
            self._start(event)

    def _start(self, event: Event) -> None:
        with self._lock:
            self._taken.add(event.id)
            before = self._latest.get(event.sender)
            placed = self._latest[event.sender] = threading.Event()
        threading.Thread(target=self._work, args=(event, before, placed), name="feishu", daemon=True).start()

    def _work(self, event: Event, before: threading.Event | None, placed: threading.Event) -> None:
        if before:
            before.wait()
        try:
            self._persist(event, placed.set)
        except TieoutError as error:
            log.warning("Event %s is dropped. %s", event.id, error)
        except Exception:  # or Python would print its text, which could hold data
            log.exception("Event %s met a fault in tieout, and is left for the next start.", event.id)
            return
        finally:
            placed.set()
        self._records.finish(event.id)
        with self._lock:
            self._taken.discard(event.id)
            if self._latest.get(event.sender) is placed:
                del self._latest[event.sender]

    def _persist(self, event: Event, placed: Placed) -> None:
        for wait in RETRIES_S:
            try:
                return self._handle(event, placed)
            except Unavailable as error:
                log.warning("Event %s is tried again in %d s. %s", event.id, wait, error)
                time.sleep(wait)
        return self._handle(event, placed)
