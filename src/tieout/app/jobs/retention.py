"""Removing what is older than the retention setting."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from tieout.project import Settings
from tieout.store import Store, utc_now
from tieout.store.expiry import Expiry
from tieout.store.tables.feishu import Cards

EVERY_S = 24 * 3600

log = logging.getLogger(__name__)


def prune(store: Store, settings: Settings) -> dict[str, int]:
    """Jobs go first, since one that is left keeps its results and its trace."""
    before = utc_now() - timedelta(settings.retention_days)
    expiry = Expiry(store.database, before)
    if attempts := expiry.finished_jobs():
        from tieout.app.jobs.worker import forget_attempts

        forget_attempts(store, attempts)
        for job_id in attempts:
            store.checkpoints.delete_thread(job_id)
    Cards(store.database).remove_old(before)
    removed = {
        "jobs": expiry.remove_jobs(list(attempts)),
        "results": expiry.remove_results(),
        "traces": expiry.remove_traces(),
    }
    log.info("retention", extra={"fields": removed})
    return removed


@contextmanager
def pruning(store: Store, settings: Settings) -> Iterator[None]:
    """Now, and then once a day while the block runs."""
    stopped = threading.Event()

    def keep_pruning() -> None:
        while not stopped.is_set():
            try:
                prune(store, settings)
            except Exception:  # tomorrow's round must still come
                log.exception("Old records could not be removed.")
            stopped.wait(EVERY_S)

    threading.Thread(target=keep_pruning, name="retention", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
