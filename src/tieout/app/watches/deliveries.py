"""Sending each finished run to its destinations, at least once, and trying again for hours where that fails."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from urllib.parse import quote

from tieout.app.boards.boards import Boards
from tieout.app.history.reports import Reports
from tieout.app.jobs.queues import WorkItem, WorkQueue
from tieout.app.watches.destinations import open_destination, send
from tieout.app.watches.model import Notice
from tieout.app.watches.watches import definition_of
from tieout.app.workspace import Workspaces
from tieout.errors import INTERRUPTIONS, TieoutError, Unavailable
from tieout.project import Caller
from tieout.store import Store, utc_now
from tieout.store.tables.watches import Channel, DeliveryRecord, RunRecord

RETRY_MINUTES = (1, 5, 30, 120)

Sender = Callable[[RunRecord, str], None]
"""Sends a run to the named destination. It raises `Unavailable` if another try could succeed."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Deliveries:
    store: Store
    workspaces: Workspaces
    reports: Reports
    boards: Boards
    page_url: Callable[[str], str | None]

    def queue(self, channel: Channel = "destination", sender: Sender | None = None) -> WorkQueue:
        """The Feishu bot serves its own channel, with a sender of its own."""

        def due() -> list[WorkItem]:
            found = self.store.deliveries.due(channel, utc_now())
            return [WorkItem(f"{each.run_id}:{each.destination}:{each.tries}", _key(each)) for each in found]

        def run(*key: str | int) -> None:
            for delivery in self.store.deliveries.of_runs([str(key[0])]):
                if delivery.channel == channel and delivery.due and _key(delivery) == key:
                    self.attempt(delivery, sender)

        return WorkQueue(f"deliveries.{channel}", due, run, concurrency=4)

    def attempt(self, delivery: DeliveryRecord, sender: Sender | None = None) -> None:
        tried = replace(delivery, tries=delivery.tries + 1, due=None, status="failed")
        try:
            if run := self.store.watch_runs.get(delivery.run_id):
                (sender or self._send)(run, delivery.destination)
                tried = replace(tried, status="delivered")
        except TieoutError as error:
            if error.code in INTERRUPTIONS:
                raise
            log.warning("Run %s was not delivered to %s. %s", delivery.run_id, delivery.destination, error)
            if isinstance(error, Unavailable) and delivery.tries < len(RETRY_MINUTES):
                tried = replace(
                    tried, status="pending", due=utc_now() + timedelta(minutes=RETRY_MINUTES[delivery.tries])
                )
        except Exception:  # or the queue would try it for ever
            log.exception("Run %s was not delivered because of a bug in tieout.", delivery.run_id)
        self.store.deliveries.save(tried)

    def _send(self, run: RunRecord, destination: str) -> None:
        """The destination is looked up now, since the project may have withdrawn it since the run."""
        from tieout.app.watches.message import Message

        record = self.store.watches.get(run.watch_id)
        is_operator = record is not None and definition_of(record).by_operator
        service = open_destination(self.workspaces.current().project, destination, run.role, is_operator=is_operator)
        notice, owner = Notice.model_validate_json(run.notice or ""), Caller(run.user, run.role)
        reports = {each: self.reports.get(each, owner).answer.report for each in notice.reports}
        link = self._link(notice, owner)
        send(Message(notice.title, notice.language, notice.notes, list(filter(None, reports.values())), link), service)

    def _link(self, notice: Notice, owner: Caller) -> str | None:
        """A board shows each reader their own figures, so its reports are not shared.

        The readers are not known. They are taken to be other people with the owner's role.
        """
        if notice.board:
            is_open = self.boards.find(notice.board, Caller("", owner.role)) is not None
            return self.page_url(f"boards/{quote(notice.board)}") if is_open else None
        is_shareable = notice.reports and self.reports.sharing(notice.reports[0], owner).roles
        return self.page_url(f"shared/{self.reports.share(notice.reports[0], owner)}") if is_shareable else None


def _key(delivery: DeliveryRecord) -> tuple[str, str, int]:
    return delivery.run_id, delivery.destination, delivery.tries
