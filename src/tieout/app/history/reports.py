"""Past threads and reports. Users see their own, and shared reports whose data their role may see."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Self

from pydantic import BaseModel, Field

from tieout.app.asking.answer import Answer
from tieout.app.asking.ask import Conversations
from tieout.app.asking.question import Question
from tieout.app.history.exports import ExportedFile, ReportExporter
from tieout.app.history.visibility import audience, may_all_see, may_open
from tieout.app.jobs.jobs import Job, Jobs
from tieout.app.workspace import Workspaces
from tieout.errors import Refusal
from tieout.language.scripts import Language
from tieout.project import Caller, Project
from tieout.report import Format, Report
from tieout.store import Result, Store, Turn, local_time
from tieout.store.tables.threads import Rating, ThreadHead

MAX_TURNS = 200
MAX_SEARCH_CHARACTERS = 200


class ThreadEntry(BaseModel, frozen=True):
    """A question and its answer. The answer's `trace_id` names it."""

    question: str
    at: datetime
    answer: Answer
    rating: Rating | None = None
    comment: str | None = None
    share_id: str | None = None
    is_unread: bool = False

    @classmethod
    def of(cls, turn: Turn, project: Project) -> Self:
        parts = {name: getattr(turn, name) for name in ("question", "rating", "comment", "share_id", "is_unread")}
        return cls(
            at=local_time(turn.at, project.zone, exact=True), answer=Answer.model_validate_json(turn.answer), **parts
        )


class ThreadTitle(BaseModel, frozen=True):
    thread_id: str
    title: str
    at: datetime
    is_unread: bool = Field(description="An answer has arrived after a decision, and has not been looked at.")
    is_shared: bool = Field(description="One of its reports has a link.")


class Thread(BaseModel, frozen=True):
    thread_id: str
    turns: list[ThreadEntry]
    jobs: list[Job] = Field(description="Those that are unfinished.")
    cancelled: list[Job] = Field(description="The jobs that were cancelled before they had an answer.")


class Sharing(BaseModel, frozen=True):
    share_id: str | None
    roles: list[str | None] = Field(description="Those that could open a link. Null stands for people with no role.")


class Reports:
    def __init__(self, store: Store, workspaces: Workspaces, conversations: Conversations, jobs: Jobs) -> None:
        self._store, self._workspaces, self._conversations, self._jobs = store, workspaces, conversations, jobs

    def threads(self, caller: Caller, limit: int) -> list[ThreadTitle]:
        """The last used first, each under its first question."""
        heads = {}
        for job in reversed(self._store.jobs.in_unanswered_threads(caller)):
            heads[job.thread_id] = ThreadHead(job.thread_id, Question.model_validate_json(job.request).message, job.at)
        heads |= {head.thread_id: head for head in self._store.threads.heads(caller, limit)}
        latest, zone = sorted(heads.values(), key=attrgetter("at"), reverse=True), self._workspaces.project.zone
        return [ThreadTitle(**vars(head) | {"at": local_time(head.at, zone)}) for head in latest[:limit]]

    def thread(self, thread_id: str, caller: Caller) -> Thread:
        jobs = self._jobs.of_thread(thread_id, caller)  # first, or one that finished in between would be in neither
        turns = self._store.threads.latest(thread_id, caller, MAX_TURNS)
        if not (turns or jobs):
            raise _no_such_thread()
        answered = {turn.trace_id for turn in turns}
        return Thread(
            thread_id=thread_id,
            turns=[self._entry(turn, caller) for turn in reversed(turns)],
            jobs=[job for job in jobs if not job.settled],
            cancelled=[job for job in jobs if job.settled and job.job_id not in answered],
        )

    def mark_read(self, thread_id: str, caller: Caller) -> None:
        if self._store.threads.last(thread_id, caller) is None:
            raise _no_such_thread()
        self._store.threads.mark_read(thread_id, caller)

    def search(self, words: str, caller: Caller, limit: int) -> list[ThreadEntry]:
        if len(words) > MAX_SEARCH_CHARACTERS:
            raise Refusal("bad_request", f"A search has up to {MAX_SEARCH_CHARACTERS} characters.", "Use fewer words.")
        return [self._entry(turn, caller) for turn in self._store.threads.search(words, caller, limit)]

    def get(self, trace_id: str, caller: Caller) -> ThreadEntry:
        if (turn := self._store.threads.get(trace_id, caller)) is None:
            raise Refusal("not_found", "You have no such report.", "Pass the trace_id of one of your answers.")
        return self._entry(turn, caller)

    def result(self, query_id: str, caller: Caller) -> Result:
        return self._store.queries.get(query_id, caller)[0]

    def of_results(self, query_ids: Sequence[str], caller: Caller, language: Language) -> Report:
        """The template's report on the caller's own stored results."""
        workspace = self._workspaces.current()
        return workspace.reporter.write("", language, [workspace.metrics.load(each, caller) for each in query_ids])

    def export(self, trace_id: str, caller: Caller, file_format: Format) -> ExportedFile:
        report = _report(self.get(trace_id, caller))
        return self._exporter(caller).report(report, file_format)

    def export_result(self, query_id: str, caller: Caller) -> tuple[ExportedFile, int]:
        return self._exporter(caller).result(query_id)

    def whole_result(self, query_id: str, caller: Caller) -> Result:
        return self._exporter(caller).whole_result(query_id)

    def export_shared(self, share_id: str, viewer: Caller, file_format: Format) -> ExportedFile:
        """It holds the asker's rows, like the report, and not those that the viewer would get by asking."""
        asker, entry = self._shared(share_id, viewer)
        asker = self._workspaces.project.caller(asker.user, asker.role)
        return self._exporter(asker, f"export a shared report for {viewer.user}").report(_report(entry), file_format)

    def rate(self, trace_id: str, caller: Caller, rating: Rating | None, comment: str | None = None) -> None:
        """With no comment, an earlier one is kept. An empty one deletes it."""
        self.get(trace_id, caller)
        commented = {} if comment is None else {"comment": comment or None}
        self._store.threads.amend(trace_id, caller, rating=rating, **commented)
        if rating == "wrong":
            self._store.question_log.reopen([trace_id])

    def sharing(self, trace_id: str, caller: Caller) -> Sharing:
        entry, workspace = self.get(trace_id, caller), self._workspaces.current()
        _report(entry)
        return Sharing(share_id=entry.share_id, roles=audience(entry.answer, caller, workspace, self._store))

    def share(self, trace_id: str, caller: Caller) -> str:
        sharing = self.sharing(trace_id, caller)
        if not sharing.roles:
            hint = "Its data needs approval, or a right that no role has. Others must ask for themselves."
            raise Refusal("not_permitted", "Nobody could open a link to this report.", hint)
        share_id = sharing.share_id or secrets.token_hex(16)
        self._store.threads.amend(trace_id, caller, share_id=share_id)
        return share_id

    def unshare(self, trace_id: str, caller: Caller) -> None:
        self.get(trace_id, caller)
        self._store.threads.amend(trace_id, caller, share_id=None)

    def shared(self, share_id: str, viewer: Caller) -> ThreadEntry:
        return self._shared(share_id, viewer)[1]

    def _shared(self, share_id: str, viewer: Caller) -> tuple[Caller, ThreadEntry]:
        viewer.require("ask")
        if (found := self._store.threads.shared(share_id)) is None:
            raise Refusal("not_found", "No report is shared under this link.", "Ask its owner for a new link.")
        asker, turn = found
        entry = ThreadEntry.of(turn, self._workspaces.project)
        if not may_open(entry.answer, asker, viewer, self._workspaces.current(), self._store):
            hint = "Ask the question yourself, to get the answer for the data that you may see."
            raise Refusal("not_permitted", "This report may hold data or code that your role may not see.", hint)
        return asker, entry.model_copy(update={"rating": None, "comment": None})

    def _entry(self, turn: Turn, asker: Caller) -> ThreadEntry:
        entry = ThreadEntry.of(turn, self._workspaces.project)
        return entry.model_copy(update={"answer": self._conversations.up_to_date(entry.answer, asker)})

    def _exporter(self, asker: Caller, purpose: str = "export") -> ReportExporter:
        return ReportExporter(self._workspaces.current(), self._store.queries, asker, purpose)

    def may_all_see(self, answer: Answer, asker: Caller, viewers: Collection[Caller]) -> bool:
        return may_all_see(answer, asker, viewers, self._workspaces.current(), self._store)


def _no_such_thread() -> Refusal:
    return Refusal("not_found", "You have no such thread.", "GET /threads lists yours.")


def _report(entry: ThreadEntry) -> Report:
    if entry.answer.queried is None:
        raise Refusal("not_found", "That question did not end in a report.", "Choose one whose status is done.")
    return entry.answer.queried
