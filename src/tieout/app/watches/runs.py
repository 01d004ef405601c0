"""One run of a watch: wait for the data, check the condition, ask the question, and queue the deliveries."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, NamedTuple

from tieout.app.asking.answer import Answer
from tieout.app.asking.ask import Conversations
from tieout.app.asking.question import Question, Submission
from tieout.app.auth.members import feishu_id
from tieout.app.boards.views import BoardViews, Viewing
from tieout.app.jobs.queues import Timer, WorkItem, WorkQueue, logging_errors
from tieout.app.messages import say_failed
from tieout.app.traces import Traces, new_trace_id
from tieout.app.watches import alerts
from tieout.app.watches.deliveries import Deliveries
from tieout.app.watches.messages import say
from tieout.app.watches.model import Condition, Notice, Unusual, Watch
from tieout.app.watches.watches import Watches, definition_of
from tieout.app.workspace import Workspace
from tieout.errors import INTERRUPTIONS, Refusal, TieoutError, Unavailable, internal_error
from tieout.language.periods import DAY
from tieout.project import Caller
from tieout.report.names import DisplayNames
from tieout.semantic.query import MetricQuery, query_on
from tieout.store import Store, stored_time, utc_now
from tieout.store.tables.watches import DeliveryRecord, RunRecord, WatchRecord
from tieout.tracing import Trace

RETRY = timedelta(minutes=10)
"""Between checks for late data, or for a database that is down."""
MANUAL_RUN_LEASE = timedelta(minutes=15)
"""How long workers wait before they take over a run that was started by hand."""

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    notice: Notice | None
    firing: set[str] | None = None
    """An alert's new state. None leaves it as it was."""
    is_private: bool = False
    """Only the owner is told."""


@dataclass(frozen=True)
class WatchRuns:
    store: Store
    watches: Watches
    conversations: Conversations
    board_views: BoardViews
    traces: Traces
    deliveries: Deliveries

    def timer(self) -> Timer:
        return Timer("start_watches", "* * * * *", self.start_due)

    def start_due(self) -> None:
        """The next time is counted from now, so one run makes up for all that were missed."""
        for record in self.store.watches.due(stored_time(self.watches.now())):
            with logging_errors(f"Starting {record.id}"):
                run = _new_run(record, timedelta())
                self.store.watch_runs.start(record, run, self.watches.next_due(definition_of(record)))

    def queue(self) -> WorkQueue:
        def due() -> list[WorkItem]:
            return [WorkItem(f"{run.id}:{run.due}", (run.id,)) for run in self.store.watch_runs.due(utc_now())]

        return WorkQueue("watches", due, self._run, concurrency=4)

    def run_now(self, watch_id: str, caller: Caller) -> RunRecord:
        """What the schedule would do, in this process, and without waiting for late data."""
        run = _new_run(self.watches.get(watch_id, caller), MANUAL_RUN_LEASE)
        caller.require("watch")
        self.store.watch_runs.add(run)
        self._run(run.id, is_manual=True)
        for delivery in self.store.deliveries.of_runs([run.id]):
            if delivery.channel == "destination":
                self.deliveries.attempt(delivery)
        return self.store.watch_runs.get(run.id) or run

    def _run(self, run_id: str, *, is_manual: bool = False) -> None:
        run = self.store.watch_runs.get(run_id)
        if not (run and run.due and (record := self.store.watches.get(run.watch_id))):
            return
        watch, run = definition_of(record), replace(run, trace_id=new_trace_id())
        max_wait = timedelta(minutes=0 if is_manual else self.watches.workspaces.project.watches.wait_minutes)
        may_wait = utc_now() + RETRY <= run.at + max_wait
        try:
            outcome = self._outcome(record, run, may_wait=may_wait)
        except TieoutError as error:
            if error.code in INTERRUPTIONS:
                raise
            outcome = None if may_wait and isinstance(error, Unavailable) else _problem(watch, error)
        except Exception:
            log.exception("Run %s failed because of a bug in tieout.", run.id)
            outcome = _problem(watch, internal_error())
        if outcome is None:
            self.store.watch_runs.postpone(run.id, utc_now() + RETRY)
        else:
            self._finish(run, watch, outcome, MANUAL_RUN_LEASE if is_manual else timedelta())

    def _outcome(self, record: WatchRecord, run: RunRecord, *, may_wait: bool) -> Outcome | None:
        """None while it waits for data."""
        watch, workspace = definition_of(record), self.watches.workspaces.current()
        if (owner := self.watches.owner_of(record)) is None:
            raise self._stop(run, watch, "no_access")
        if watch.board:
            return self._board(watch, watch.board, run, owner, may_wait=may_wait)
        watch = self.watches.drafter(workspace, owner).up_to_date(watch)
        if watch.query is None:
            return self._report(watch, run, owner, "report", [_question(watch, None)])

        query = query_on(watch.query, workspace.today())
        with self.traces.question(Trace(run.trace_id or "", owner, run.id), watch.title):
            data_ends = _late_data(query, workspace, owner)
            firing = None
            if watch.when and not data_ends:
                if (judged := alerts.over_whole_days(watch.when, query, workspace, owner)) is None:
                    return Outcome(None)
                query, firing = judged, alerts.firing_groups(watch.when, judged, workspace, owner)
        if data_ends and may_wait:
            return None
        if watch.when and firing is not None:
            return self._alert(watch, watch.when, query, run, owner, set(record.firing), firing)
        late = (say("notice.late", watch.language, day=data_ends),) if data_ends else ()
        if watch.when:
            return Outcome(Notice(title=watch.title, language=watch.language, kind="problem", notes=late))
        return self._report(watch, run, owner, "report", [_question(watch, query)], late)

    def _stop(self, run: RunRecord, watch: Watch, cause: str) -> Refusal:
        self.store.watches.set_due(run.watch_id, None, stopped=cause)
        return Refusal("watch_stopped", say(f"stopped.{cause}", watch.language))

    def _board(self, watch: Watch, board_id: str, run: RunRecord, owner: Caller, *, may_wait: bool) -> Outcome | None:
        """As it stands now. Each tile that loads is a turn of the run's thread, and each other one is a note."""
        workspace, language, views = self.watches.workspaces.current(), watch.language, self.board_views
        if (board := views.boards.find(board_id, owner)) is None:
            raise self._stop(run, watch, "no_board")
        ends: list[date] = []
        with self.traces.question(Trace(run.trace_id or "", owner, run.id), watch.title):
            for query in views.metric_queries(board, owner):
                with suppress(Refusal):  # its tile will say what is wrong
                    ends += filter(None, [_late_data(query, workspace, owner)])
        if ends and may_wait:
            return None
        viewing = Viewing(language=language)
        turns = [
            views.as_turn(board, each, viewing, owner, run.id, f"{run.id}:{each}") for each in board.definition.tiles
        ]
        answers = [answer for _, answer in turns if answer]
        notes = [say("notice.late", language, day=min(ends))] if ends else []
        notes += (say("notice.tile", language, **dict(tile)) for tile, answer in turns if not answer)
        named = {"title": watch.title, "language": language, "board": board_id}
        if not answers:
            return Outcome(
                Notice(kind="problem", notes=(say("notice.no_tiles", language), *notes), **named), is_private=True
            )
        reports = tuple(answer.trace_id for answer in answers)
        return Outcome(Notice(kind="report", notes=tuple(notes), reports=reports, summary=answers[0].text, **named))

    def _alert(
        self,
        watch: Watch,
        when: Condition,
        query: MetricQuery,
        run: RunRecord,
        owner: Caller,
        before: set[str],
        firing: set[str],
    ) -> Outcome:
        """It is sent when a group starts to meet the condition, and when none does any more."""
        if not (firing - before or (before and not firing)):
            return Outcome(None, firing)
        kind: Literal["alert", "recovery"] = "alert" if firing else "recovery"
        names = DisplayNames(self.watches.workspaces.latest.catalog, watch.language)
        note = say(f"notice.{kind}", watch.language, condition=alerts.in_words(when, query, names))
        # For any other condition, the report lists the groups that meet it.
        if isinstance(when, Unusual) and (groups := alerts.groups_in_words(firing - before, names)):
            note += say("notice.groups", watch.language, groups=groups)
        questions = [_question(watch, alerts.narrowed(when, query) if firing else query)]
        if firing and query.period:
            changes = alerts.to_explain(when, query, firing - before)
            questions += (Question(message=say("why", watch.language), query=each, explain=True) for each in changes)
        outcome = self._report(watch, run, owner, kind, questions, (note,))
        return outcome if outcome.is_private else outcome._replace(firing=firing)

    def _report(
        self,
        watch: Watch,
        run: RunRecord,
        owner: Caller,
        kind: Literal["report", "alert", "recovery"],
        questions: Sequence[Question],
        notes: tuple[str, ...] = (),
    ) -> Outcome:
        """The answers are saved as a thread, so that their owner can follow up. If the first fails, the run fails."""
        answers = [self._ask(watch, question, number, run, owner) for number, question in enumerate(questions)]
        named = {"title": watch.title, "language": watch.language}
        if answers[0].report is None:
            return Outcome(Notice(kind="problem", notes=(answers[0].text,), **named), is_private=True)
        reports = tuple(answer.trace_id for answer in answers if answer.report)
        return Outcome(Notice(kind=kind, notes=notes, reports=reports, summary=answers[0].text, **named))

    def _ask(self, watch: Watch, question: Question, number: int, run: RunRecord, owner: Caller) -> Answer:
        """With a key, so that a run that is repeated after a crash gets the answers that it has saved."""
        question = question.model_copy(update={"thread_id": run.id, "language": watch.language})
        return self.conversations.ask(Submission.new(question, owner, key=f"{run.id}:{number}"))

    def _finish(self, run: RunRecord, watch: Watch, outcome: Outcome, delay: timedelta) -> None:
        notice = outcome.notice
        has_failed = notice is not None and notice.kind == "problem"
        earlier = [each.status for each in self.store.watch_runs.of_watch(run.watch_id, 2) if each.id != run.id]
        if has_failed and watch.when and earlier == ["failed"] and not delay:
            notice = None  # an alert that is checked every hour reports an outage once
        sent = []
        if notice and not outcome.is_private:
            sent += [DeliveryRecord(run.id, "destination", name, utc_now() + delay) for name in watch.to]
        if notice and (open_id := feishu_id(self.watches.signin, run.user)):
            sent.append(DeliveryRecord(run.id, "feishu", open_id, utc_now()))
        ended = replace(
            run,
            status="failed" if has_failed else "sent" if notice else "unchanged",
            trace_id=outcome.notice.reports[0] if outcome.notice and outcome.notice.reports else run.trace_id,
            notice=notice.model_dump_json() if notice else None,
            unread=notice is not None,
        )
        self.store.watch_runs.finish(ended, sent, outcome.firing)


def _question(watch: Watch, query: MetricQuery | None) -> Question:
    return Question(message=watch.title, query=query, explain=watch.explain)


def _new_run(record: WatchRecord, delay: timedelta) -> RunRecord:
    return RunRecord(record.id, utc_now(), record.user, definition_of(record).role, utc_now() + delay)


def _problem(watch: Watch, error: TieoutError) -> Outcome:
    cause = error.message if error.code == "watch_stopped" else say_failed(error, watch.language)
    return Outcome(Notice(title=watch.title, language=watch.language, kind="problem", notes=(cause,)), is_private=True)


def _late_data(query: MetricQuery, workspace: Workspace, owner: Caller) -> date | None:
    """The last day with data, if that is before the last whole day of the query's period."""
    today = workspace.today()
    if query.period is None:
        return None
    needed = min(query.period.last, today - DAY)
    reached = workspace.metrics.data_dates(query, owner, today, fresh=True).through(needed)
    return reached if reached < needed else None
