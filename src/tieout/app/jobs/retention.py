"""Removing what is older than the retention setting."""

import logging
from datetime import timedelta

from tieout.project import Settings
from tieout.store import Store, utc_now
from tieout.store.retention import Expiry
from tieout.store.tables.feishu import Cards

log = logging.getLogger(__name__)


def prune(store: Store, settings: Settings) -> dict[str, int]:
    """Jobs go first, since one that is left keeps its results and its trace."""
    before = utc_now() - timedelta(settings.retention_days)
    expiry = Expiry(store.database, before)
    finished = expiry.finished_jobs()
    for job_id in finished:
        store.checkpoints.delete_thread(job_id)
    Cards(store.database).remove_old(before)
    removed = {
        "jobs": expiry.remove_jobs(finished),
        "results": expiry.remove_results(),
        "traces": expiry.remove_traces(),
    }
    log.info("retention", extra={"fields": removed})
    return removed
