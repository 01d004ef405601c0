"""One turn of a thread: what is remembered goes in, and the answer is kept."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from typing import Self

from tieout.agent.task import Progress, Task
from tieout.app.approvals import Approvals
from tieout.app.asking.answer import Answer
from tieout.app.asking.asking import Asking, Ending, Routed
from tieout.app.asking.instructions import read_instructions
from tieout.app.asking.memory import ThreadMemory, remembered
from tieout.app.asking.preferences import Preferences
from tieout.app.asking.question import MAX_CHARACTERS, Question, new_thread_id, new_trace_id
from tieout.app.asking.waiting import Waiting
from tieout.app.messages import say
from tieout.app.tooling import Tooling
from tieout.app.traces import Traces
from tieout.app.workspace import Workspace, Workspaces
from tieout.errors import INTERRUPTIONS, TieoutError, internal_error
from tieout.language.scripts import script_of
from tieout.project import Caller, Settings
from tieout.store import Store, Turn, utc_now
from tieout.store.tables.approvals import Record
from tieout.store.tables.jobs import UNFINISHED
from tieout.tracing import Trace

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Submission:
    """A question that has been taken, with its asker and its ids."""

    question: Question
    caller: Caller
    thread_id: str
    trace_id: str
    progress: Progress = lambda _: None
    direct_only: bool = False
    """If it turns out to need the model, it ends as `needs_model` and leaves no record, so that a job can take it."""
    resumable: bool = False
    """It may be run again under its trace id, and then goes on from the step that it had reached."""
    today: date | None = None
    """The day on which it was asked, if it has since waited for approval."""

    @classmethod
    def new(cls, question: Question, caller: Caller) -> Self:
        """Raises if the question cannot be taken."""
        caller.require("ask")
        return cls(question.checked(), caller, question.thread_id or new_thread_id(), new_trace_id())

    def is_deferred(self, answer: Answer) -> bool:
        return self.direct_only and answer.status == "needs_model"


@dataclass(frozen=True)
class Conversations:
    settings: Settings
    store: Store
    workspaces: Workspaces
    preferences: Preferences
    approvals: Approvals
    traces: Traces
    tooling: Tooling

    def answer(self, submission: Submission) -> Answer:
        """Turns are numbered. If another took this one's place meanwhile, this one is answered again, after it."""
        threads, caller = self.store.threads, submission.caller
        while True:
            if submission.resumable and (kept := threads.get(submission.trace_id, caller)) and kept.status != "failed":
                return Answer.model_validate_json(kept.answer)
            last = next(iter(threads.latest(submission.thread_id, caller, 1)), None)
            answer, memory = self._traced(submission, partial(self._attempt, submission, last))
            if submission.is_deferred(answer):
                return answer
            turn = Turn(
                thread_id=submission.thread_id,
                number=last.number + 1 if last else 1,
                trace_id=submission.trace_id,
                question=submission.question.message,
                status=answer.status,
                summary=answer.text,
                answer=answer.model_dump_json(),
                memory=memory.model_dump_json(),
            )
            if threads.add(turn, caller):
                if last and last.status == "needs_clarification":
                    self.store.jobs.move(last.trace_id, ["waiting"], "done")
                return answer

    def resume(self, request: Record, question: str) -> None:
        """Puts the outcome of a request in the place of the answer that waited for it. It may be run twice."""
        waiting = Waiting.model_validate_json(question)
        task, project = waiting.task, self.workspaces.current().project
        caller = project.as_of_now(Caller(request.user, request.role, waiting.can))
        turn, job = self.store.threads.get(task.trace_id, caller), self.store.jobs.get(task.trace_id)
        needs_model = request.status == "approved" and not waiting.direct
        if not turn or (job and job.status in UNFINISHED) or (needs_model and not self.settings.model):
            return  # its asker has yet to be told to wait, or it is for a process that has the model
        status = turn.status
        if status == "pending_approval":
            answer, memory = self._go_on(request.id, waiting, Question(message=turn.question), caller)
            ending = {"summary": answer.text, "answer": answer.model_dump_json(), "memory": memory.model_dump_json()}
            self.store.threads.amend(task.trace_id, caller, status=(status := answer.status), at=utc_now(), **ending)
        if status != "pending_approval":
            self.store.jobs.move(task.trace_id, ["waiting"], "failed" if status == "failed" else "done")
        self.store.approvals.stop_waiting(task.trace_id, request.id)

    def _traced(self, submission: Submission, attempt: Callable[[], Ending]) -> Ending:
        trace = Trace(submission.trace_id, submission.caller, submission.thread_id)
        with self.traces.question(trace, submission.question.message) as asked:
            answer, memory = attempt()
            answer.mark(asked)
            asked.discarded = submission.is_deferred(answer)
        if self.settings.model:
            answer = answer.model_copy(update={"usage": self.store.ledger.of_question(submission.trace_id)})
        return answer, memory

    def _attempt(self, submission: Submission, last: Turn | None) -> Ending:
        kept = remembered(last, timedelta(hours=self.settings.thread_idle_hours))
        memory, message = kept or ThreadMemory(), submission.question.message
        instructions = read_instructions(message)
        if not (instructions.rest or memory.reported or memory.pending):
            instructions = replace(instructions, standing=True)  # there is nothing else that it could be meant for
        memory = memory.following(instructions)
        display, notes = self.preferences.in_force(submission.caller, memory.display | instructions.settings)
        words = instructions.rest or message
        task = Task(words, submission.thread_id, submission.trace_id, memory.history, notes, display)
        said = f"{memory.pending.question} / {message}"[-MAX_CHARACTERS:] if memory.pending else message
        task = replace(task, language=display.language or script_of(message), resumable=submission.resumable, said=said)

        def ask(asking: Asking) -> Routed:
            language = display.language or asking.reader.language_of(message)
            worded = replace(task, language=language, notes=() if kept else (say("expired", language),))
            return replace(asking, task=worded).answer(instructions, submission.question.query)

        return self._run(submission, task, memory, ask)

    def _go_on(self, approval_id: str, waiting: Waiting, question: Question, caller: Caller) -> Ending:
        task, route = waiting.task, partial(Asking.go_on, approval_id=approval_id, direct=waiting.direct)
        submission = Submission(question, caller, task.thread_id, task.trace_id, today=waiting.today)
        return self._traced(submission, partial(self._run, submission, task, waiting.memory, route))

    def _run(
        self, submission: Submission, task: Task, memory: ThreadMemory, route: Callable[[Asking], Routed]
    ) -> Ending:
        """Whatever goes wrong, but for a cancellation, ends the question as `failed`."""

        def ask(workspace: Workspace) -> Ending:
            call = workspace.call(submission.caller, submission.today)
            call.caller.require("ask")
            reader = workspace.reader(call.caller)
            asking = Asking(
                task,
                call,
                reader,
                memory,
                self.preferences,
                self.approvals,
                submission.progress,
                workspace.metrics,
                workspace.reporter,
                self.store,
                bool(self.settings.model),
            )
            if not isinstance(routed := route(asking), Task):
                return routed
            if submission.direct_only:
                return Answer.to(routed, "needs_model"), memory
            return replace(asking, task=routed).by_model(self.tooling.workflow(workspace))

        try:
            return self.workspaces.run(ask)
        except TieoutError as error:
            if error.code in INTERRUPTIONS:
                raise
            return Answer.failure(task, error, submission.question.query), memory
        except Exception:
            log.exception("A question met a fault in tieout.")
            return Answer.failure(task, internal_error(), submission.question.query), memory
