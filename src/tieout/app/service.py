"""The use cases. Every interface calls these, so that no two interfaces can behave differently."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from tieout.agent.task import Progress
from tieout.analysis.drill import CellReference, Drill
from tieout.app.asking.answer import Answer
from tieout.app.asking.drilling import Drilling, DrillOptions
from tieout.app.asking.question import Question, Submission
from tieout.app.auth.people import People
from tieout.app.boards.views import BoardViews
from tieout.app.core import Core
from tieout.app.history.client_questions import ClientQuestions
from tieout.app.history.reports import Reports
from tieout.app.history.usage import UsageReports
from tieout.app.jobs.follow_ups import FollowUps
from tieout.app.jobs.jobs import Jobs
from tieout.app.jobs.queues import WorkQueue
from tieout.app.sensitive_columns import describe_new_columns
from tieout.app.watches.deliveries import Deliveries
from tieout.app.watches.inbox import Inbox
from tieout.app.watches.runs import WatchRuns
from tieout.engines.cancellation import current_cancellation
from tieout.errors import TieoutError
from tieout.gate import profiling, unread_notes
from tieout.language.scripts import Language
from tieout.project import Caller, Project, Settings
from tieout.store.retention import prune
from tieout.tools import Registry, Tool

if TYPE_CHECKING:
    from tieout.app.definitions.confirmations import Confirmations
    from tieout.app.definitions.open_questions import OpenQuestions
    from tieout.app.history.review_inbox import ReviewInbox


@dataclass(frozen=True)
class SyncSummary:
    tables: int
    values: int
    notes: list[str]
    """They name the columns that the project has not reviewed."""


class Service(Core):
    def __init__(self, project: Project, settings: Settings) -> None:
        super().__init__(project, settings)
        self._tooling.tools(self.workspaces.latest)  # a broken skill is named now, and not at the first question
        files, self.signin, self.boards = self._files, self.watches.signin, self.watches.boards
        self.people = People(self.signin, self.store)
        self.usage = UsageReports(files, self.store)
        self.client_questions = ClientQuestions(self.store)
        self.inbox = Inbox(self.store, self.watches)
        self.board_views = BoardViews(self.boards, self.conversations)
        self.jobs = Jobs(files, settings, self.store, self.conversations, self.wakeup)
        self.follow_ups = FollowUps(self.store, self.approvals, self.conversations, has_model=bool(settings.model))
        self.reports = Reports(self.store, self.workspaces, self.conversations, self.jobs)
        self.deliveries = Deliveries(self.store, self.workspaces, self.reports, self.boards, self.page_url)
        self.watch_runs = WatchRuns(
            self.store, self.watches, self.conversations, self.board_views, self.traces, self.deliveries
        )

    @property
    def tools(self) -> Registry:
        return self._registry(self.workspaces.latest)

    @contextmanager
    def working(self, *queues: WorkQueue, checks: Sequence[Callable[[], None]] = ()) -> Iterator[None]:
        """This process runs jobs and other background work, first what an earlier one left unfinished."""
        from tieout.app.jobs.worker import Worker

        queues = (
            self.jobs.queue(),
            *self.follow_ups.queues(),
            self.watch_runs.queue(),
            self.deliveries.queue(),
            *queues,
        )
        timers = [self.watch_runs.timer()]
        with Worker(self.settings, self.store, self.wakeup, queues, timers, (self.approvals.expire, *checks)):
            yield

    @cached_property
    def confirmations(self) -> "Confirmations":
        from tieout.app.definitions.confirmations import Confirmations

        return Confirmations(self.settings, self.store, self.workspaces, self.approvals)

    @cached_property
    def review_inbox(self) -> "ReviewInbox":
        from tieout.app.history.review_inbox import ReviewInbox

        return ReviewInbox(self.store, self.workspaces)

    @cached_property
    def open_questions(self) -> "OpenQuestions":
        from tieout.app.definitions.open_questions import OpenQuestions

        return OpenQuestions(self.settings, self.workspaces, self.approvals)

    def offered_tools(self, caller: Caller) -> list[Tool[Any]]:
        """Those of the current project or, while that is broken, of the last valid one."""
        with suppress(TieoutError):
            self.workspaces.current()
        return self.tools.offered_to(self.project.with_current_rights(caller))

    def ask(
        self, message: str, caller: Caller, thread_id: str | None = None, progress: Progress = lambda _: None
    ) -> Answer:
        if not self.wakeup.has_worker:
            return super().ask(message, caller, thread_id, progress)
        question = Question(message=message, thread_id=thread_id)
        if isinstance(job := self.jobs.answer_or_submit(question, caller), Answer):
            return job
        with current_cancellation().stopping(partial(self.jobs.cancel, job.job_id, caller)):
            return self.jobs.wait(job.job_id, caller, progress)

    def drill(self, drill: Drill, caller: Caller) -> Answer:
        """It needs no model, so it is answered at once."""
        question = Question(message=drill.by or drill.to, drill=drill)
        return self.conversations.ask(Submission.new(question, caller))

    def drill_options(self, cell: CellReference, caller: Caller, language: Language) -> DrillOptions:
        workspace = self.workspaces.current()
        call = workspace.call(caller)
        call.caller.require("ask")
        return Drilling(workspace, call).options(cell, language)

    def is_ready(self) -> bool:
        """The state can be written, and the database answers."""
        try:
            self.store.check_writable()
            self.workspaces.current()
        except TieoutError:
            return False
        return True

    def page_url(self, path: str) -> str | None:
        """A link to a view of the page. None if the project has never been served."""
        site = self.settings.public_url or self.signin.address.get()
        return f"{str(site).rstrip('/')}/#/{path}" if site else None

    def counts(self, caller: Caller) -> dict[str, int]:
        """How much waits for the caller, by where it waits."""
        return {
            "inbox": self.inbox.count_unread(caller),
            "approvals": self.approvals.count_waiting(caller),
            "threads": self.store.threads.count_unread(caller),
            "review": self.store.question_log.count_complaints() if "admin" in caller.can else 0,
        }

    def suggestions(self, caller: Caller, language: Language) -> tuple[str, ...]:
        """Questions that work with no model."""
        caller.require("ask")
        workspace = self.workspaces.current()
        return workspace.reader(caller).examples(language, workspace.today())

    def completions(self, text: str, caller: Caller) -> tuple[str, ...]:
        caller.require("ask")
        return self.workspaces.current().reader(caller).complete(text)

    def sync(self, caller: Caller) -> SyncSummary:
        caller.require("admin")
        prune(self.store, self.settings.retention_days)
        workspace = self.workspaces.synced()
        catalog = workspace.catalog
        with profiling() as unread:
            workspace.knowledge.prepare(caller)
            values = workspace.values.of(catalog.tables, caller)
        notes = describe_new_columns(catalog) + unread_notes(unread, workspace.project)
        return SyncSummary(catalog.table_count, sum(map(len, values.values())), notes)
