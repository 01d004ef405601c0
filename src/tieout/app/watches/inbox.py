"""What schedules and alerts have sent to their owner, and the history of each one's runs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel, Field

from tieout.app.watches.model import Notice
from tieout.app.watches.watches import Watches
from tieout.project import Caller
from tieout.store import Store, local_time
from tieout.store.tables.watches import Channel, DeliveryStatus, RunRecord, RunStatus


class DeliveryView(BaseModel, frozen=True):
    channel: Channel
    destination: str
    status: DeliveryStatus
    tries: int


class RunView(BaseModel, frozen=True):
    id: str = Field(description="If its notice has reports, this is also the id of the thread that holds them.")
    watch_id: str
    at: datetime
    status: RunStatus
    trace_id: str | None
    notice: Notice | None = Field(description="None if there was nothing to tell.")
    unread: bool
    deliveries: list[DeliveryView]

    @property
    def succeeded(self) -> bool:
        sent = (each.status == "delivered" for each in self.deliveries if each.channel == "destination")
        return self.status != "failed" and all(sent)


@dataclass(frozen=True)
class Inbox:
    store: Store
    watches: Watches

    def of(self, caller: Caller, limit: int) -> list[RunView]:
        return self.views(self.store.watch_runs.inbox(caller, limit))

    def count_unread(self, caller: Caller) -> int:
        return self.store.watch_runs.count_unread(caller)

    def mark_read(self, run_ids: Collection[str], caller: Caller) -> None:
        self.store.watch_runs.mark_read(caller, run_ids)

    def history(self, watch_id: str, caller: Caller, limit: int) -> list[RunView]:
        return self.views(self.store.watch_runs.of_watch(self.watches.get(watch_id, caller).id, limit))

    def views(self, runs: Sequence[RunRecord]) -> list[RunView]:
        deliveries, zone = self.store.deliveries.of_runs([run.id for run in runs]), self.watches.workspaces.project.zone
        return [
            RunView(
                **vars(run)
                | {
                    "at": local_time(run.at, zone),
                    "notice": run.notice and Notice.model_validate_json(run.notice),
                    "deliveries": [vars(each) for each in deliveries if each.run_id == run.id],
                }
            )
            for run in runs
        ]
