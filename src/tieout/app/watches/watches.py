"""Adding, listing and removing schedules and alerts."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel, Field

from tieout.app.auth import SignIn
from tieout.app.auth.members import current_member
from tieout.app.boards.boards import Boards
from tieout.app.watches import alerts
from tieout.app.watches.destinations import offered, open_destination
from tieout.app.watches.drafts import Drafter
from tieout.app.watches.messages import say
from tieout.app.watches.model import Watch
from tieout.app.watches.schedule import Schedule
from tieout.app.workspace import Workspace, Workspaces
from tieout.errors import Refusal
from tieout.project import Caller, Settings
from tieout.report.names import DisplayNames
from tieout.store import Store, local_time, stored_time, utc_now
from tieout.store.tables.watches import WatchRecord


class WatchView(BaseModel, frozen=True):
    id: str | None = Field(description="None in a preview.")
    title: str
    description: str = Field(description="When it runs, on what condition and where it goes, in its language.")
    board: str | None
    user: str
    role: str | None
    cron: str
    to: tuple[str, ...]
    is_alert: bool
    is_firing: bool
    next_run: datetime | None = Field(description="None while it is paused or stopped.")
    stopped: str | None = Field(description="Why tieout stopped it.")


@dataclass(frozen=True)
class Watches:
    settings: Settings
    store: Store
    workspaces: Workspaces
    signin: SignIn
    boards: Boards

    def draft(self, write: Callable[[Drafter], Watch], caller: Caller, role: str | None = None) -> Watch:
        """Checks all that `add` would, and stores nothing. Only the operator may give it another `role`."""
        caller.require("watch")
        workspace = self.workspaces.current()
        project = workspace.project
        by_operator = caller.user == project.operator().user and (
            caller.is_operator or not current_member(self.signin, caller.user, caller.role)
        )
        owner = project.caller(caller.user, role) if role and by_operator else caller
        watch = write(self.drafter(workspace, owner))
        watch = watch.model_copy(update={"role": owner.role, "by_operator": by_operator})
        self._check(watch, caller)
        return watch

    def drafter(self, workspace: Workspace, owner: Caller) -> Drafter:
        return Drafter(workspace, self.boards, owner, has_model=bool(self.settings.model))

    def preview(self, watch: Watch, caller: Caller) -> WatchView:
        return self._view(self._record(watch, caller, "")).model_copy(update={"id": None})

    def add(self, watch: Watch, caller: Caller, key: str | None = None) -> WatchView:
        """For a draft. Adding it again with the same `key` adds nothing."""
        caller.require("watch")
        watch_id = f"w_{(key or secrets.token_hex(6))[:12]}"
        if (record := self.store.watches.get(watch_id)) is None:
            self._check(watch, caller)
            self.store.watches.add(record := self._record(watch, caller, watch_id))
        return self._view(record)

    def of(self, caller: Caller) -> list[WatchView]:
        """Their own. The operator gets everyone's."""
        return [self._view(record) for record in self.store.watches.of(None) if _may_manage(caller, record)]

    def get(self, watch_id: str, caller: Caller) -> WatchRecord:
        if (record := self.store.watches.get(watch_id)) is None or not _may_manage(caller, record):
            raise Refusal("not_found", "You have no such schedule or alert.", "`tieout watch list` shows their ids.")
        return record

    def remove(self, watch_id: str, caller: Caller) -> None:
        self.store.watches.remove(self.get(watch_id, caller).id)

    def pause(self, watch_id: str, caller: Caller, *, paused: bool) -> WatchView:
        """Resuming also starts one that tieout had stopped."""
        watch = definition_of(self.get(watch_id, caller))
        if not paused:
            caller.require("watch")
        self.store.watches.set_due(watch_id, None if paused else self.next_due(watch))
        return self._view(self.get(watch_id, caller))

    def destinations(self, caller: Caller) -> list[str]:
        caller.require("watch")
        return offered(self.workspaces.project, caller.role, is_operator=caller.is_operator)

    def owner_of(self, record: WatchRecord) -> Caller | None:
        """With the rights that a run has, which is to ask and no more. None if they may no longer have it."""
        watch, project = definition_of(record), self.workspaces.current().project
        if watch.by_operator:
            is_allowed = watch.role is None or (watch.role in project.roles and "ask" in project.roles[watch.role].can)
        else:
            member = current_member(self.signin, record.user, watch.role)
            is_allowed = member is not None and {"ask", "watch"} <= member.can
        return Caller(record.user, watch.role) if is_allowed else None

    def now(self) -> datetime:
        return self.settings.clock(self.workspaces.project.zone)

    def next_due(self, watch: Watch) -> datetime:
        return stored_time(Schedule(watch.cron).next_after(self.now()))

    def _check(self, watch: Watch, caller: Caller) -> None:
        project, schedule = self.workspaces.project, Schedule(watch.cron)
        schedule.check(self.now())
        for name in watch.to:
            open_destination(project, name, watch.role, is_operator=watch.by_operator)
        limits, others = project.watches, [definition_of(each) for each in self.store.watches.of(caller.user)]
        if len(others) >= limits.per_user:
            message = f"One user may have {limits.per_user} schedules and alerts."
            raise Refusal("too_many_watches", message, "Remove one, or raise `watches.per_user` in tieout.yaml.")
        if sum(Schedule(each.cron).runs_per_day() for each in (watch, *others)) > limits.runs_per_day:
            message = f"One user's schedules and alerts may run {limits.runs_per_day:,} times a day in all."
            raise Refusal("too_many_watches", message, "Run it less often, or raise `watches.runs_per_day`.")

    def _record(self, watch: Watch, caller: Caller, watch_id: str) -> WatchRecord:
        return WatchRecord(watch_id, utc_now(), caller.user, watch.model_dump_json(), self.next_due(watch))

    def _view(self, record: WatchRecord) -> WatchView:
        watch, catalog = definition_of(record), self.workspaces.latest.catalog
        language, zone = watch.language, catalog.project.zone
        words = {
            "schedule": Schedule(watch.cron).in_words(language),
            "zone": zone.key,
            "places": say("separator", language).join((say("inbox", language), *watch.to)),
        }
        if watch.when and watch.query:
            words["condition"] = alerts.in_words(watch.when, watch.query, DisplayNames(catalog, language))
        kind = "alert" if watch.when else "board" if watch.board else "schedule"
        return WatchView(
            id=record.id,
            description=say(f"description.{kind}", language, **words),
            user=record.user,
            is_alert=watch.when is not None,
            is_firing=bool(record.firing),
            next_run=record.due and local_time(record.due, zone),
            stopped=record.stopped and say(f"stopped.{record.stopped}", language),
            **watch.model_dump(include={"title", "board", "role", "cron", "to"}),
        )


def definition_of(record: WatchRecord) -> Watch:
    return Watch.model_validate_json(record.definition)


def _may_manage(caller: Caller, record: WatchRecord) -> bool:
    return caller.is_operator or (record.user == caller.user and definition_of(record).role == caller.role)
