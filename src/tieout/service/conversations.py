"""One turn of a thread: what is remembered goes in, and the answer is kept."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Self

from tieout.agent.task import Progress, Task
from tieout.errors import INTERRUPTIONS, TieoutError, internal_error
from tieout.project import Caller, Settings, script_of
from tieout.service.answer import Answer
from tieout.service.approvals import Approvals
from tieout.service.asking import Asking, Ending
from tieout.service.memory import Memory, remembered
from tieout.service.preferences import Preferences
from tieout.service.questions import MAX_CHARACTERS, Question, new_thread_id, new_trace_id
from tieout.service.traces import Traces
from tieout.service.waiting import Waiting
from tieout.service.wishes import read_wishes
from tieout.service.wording import say
from tieout.service.workspace import Workspace, Workspaces
from tieout.store import Store, Turn, utc_now
from tieout.store.approvals import Record
from tieout.store.jobs import UNFINISHED
from tieout.tracing import FalseStartError

if TYPE_CHECKING:
    from tieout.agent.workflow import Workflow

log = logging.getLogger(__name__)


class NeedsJobError(FalseStartError):
    """The question needs the model, and was to be answered only if it did not."""


@dataclass(frozen=True)
class Errand:
    question: Question
    caller: Caller
    thread_id: str
    trace_id: str
    progress: Progress = lambda _: None
    direct_only: bool = False
    resumable: bool = False
    """It may be run again under its trace id, and then goes on from the step that it had reached."""

    @classmethod
    def new(cls, question: Question, caller: Caller) -> Self:
        """Raises if the question cannot be taken."""
        caller.require("ask")
        return cls(question.checked(), caller, question.thread_id or new_thread_id(), new_trace_id())


@dataclass(frozen=True)
class Conversations:
    settings: Settings
    store: Store
    workspaces: Workspaces
    preferences: Preferences
    approvals: Approvals
    traces: Traces
    workflow: "Callable[[], Workflow]"

    def answer(self, errand: Errand) -> Answer:
        """Turns are numbered. If another took this one's place meanwhile, this one is answered again, after it."""
        threads, caller = self.store.threads, errand.caller
        while True:
            if errand.resumable and (kept := threads.get(errand.trace_id, caller)) and kept.status != "failed":
                return Answer.model_validate_json(kept.answer)
            last = next(iter(threads.latest(errand.thread_id, caller, 1)), None)
            answer, memory = self._traced(errand, partial(self._attempt, errand, last))
            turn = Turn(
                thread_id=errand.thread_id,
                number=last.number + 1 if last else 1,
                trace_id=errand.trace_id,
                question=errand.question.message,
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
        waiting, workspace = Waiting.model_validate_json(question), self.workspaces.current()
        task, project = waiting.task, workspace.bench.catalog.project
        caller = project.as_of_now(Caller(request.user, request.role, waiting.can))
        turn, job = self.store.threads.get(task.trace_id, caller), self.store.jobs.get(task.trace_id)
        needs_model = request.status == "approved" and not waiting.direct
        if not turn or (job and job.status in UNFINISHED) or (needs_model and not self.settings.model):
            return  # its asker has yet to be told to wait, or it is for a process that has the model
        status = turn.status
        if status == "pending_approval":
            errand = Errand(Question(message=turn.question), caller, task.thread_id, task.trace_id)
            answer, memory = self._traced(errand, partial(self._go_on, errand, request.id, waiting))
            ending = {"summary": answer.text, "answer": answer.model_dump_json(), "memory": memory.model_dump_json()}
            self.store.threads.amend(task.trace_id, caller, status=(status := answer.status), at=utc_now(), **ending)
        if status != "pending_approval":
            self.store.jobs.move(task.trace_id, ["waiting"], "failed" if status == "failed" else "done")
        self.store.approvals.stop_waiting(task.trace_id, request.id)

    def _traced(self, errand: Errand, attempt: Callable[[], Ending]) -> Ending:
        with self.traces.question(errand.trace_id, errand.caller, errand.thread_id, errand.question.message) as asked:
            answer, memory = attempt()
            answer.mark(asked)
        if self.settings.model:
            answer = answer.model_copy(update={"usage": self.store.ledger.of_question(errand.trace_id)})
        return answer, memory

    def _attempt(self, errand: Errand, last: Turn | None) -> Ending:
        kept = remembered(last, timedelta(hours=self.settings.thread_idle_hours))
        memory, message = kept or Memory(), errand.question.message
        wishes = read_wishes(message)
        if not (wishes.rest or memory.reported or memory.pending):
            wishes = replace(wishes, standing=True)  # there is nothing else that it could be meant for
        memory = memory.heeding(wishes)
        looks, notes = self.preferences.in_force(errand.caller, memory.wishes | wishes.settings)
        task = Task(wishes.rest or message, errand.thread_id, errand.trace_id, memory.history, notes, looks)
        said = f"{memory.pending.question} / {message}"[-MAX_CHARACTERS:] if memory.pending else message
        task = replace(task, language=script_of(message), resumable=errand.resumable, said=said)

        def ask(asking: Asking) -> Ending:
            language = looks.language or asking.reader.language_of(message)
            worded = replace(task, language=language, notes=() if kept else (say("expired", language),))
            return replace(asking, task=worded).answer(wishes, errand.question.query)

        return self._guarded(errand, task, memory, ask)

    def _go_on(self, errand: Errand, approval_id: str, waiting: Waiting) -> Ending:
        def go_on(asking: Asking) -> Ending:
            return replace(asking, call=replace(asking.call, today=waiting.today)).go_on(approval_id, waiting.direct)

        return self._guarded(errand, waiting.task, waiting.memory, go_on)

    def _guarded(self, errand: Errand, task: Task, memory: Memory, work: Callable[[Asking], Ending]) -> Ending:
        """Whatever goes wrong, but for a cancellation, ends the question as `failed`."""

        def ask(workspace: Workspace) -> Ending:
            call = workspace.call(errand.caller)
            call.caller.require("ask")
            reader, workflow = workspace.reader(call.caller), self._workflow_for(errand)
            return work(Asking(task, call, reader, memory, self.preferences, self.approvals, workflow, errand.progress))

        try:
            return self.workspaces.run(ask)
        except NeedsJobError:
            raise
        except TieoutError as error:
            if error.code in INTERRUPTIONS:
                raise
            return Answer.failure(task, error, errand.question.query), memory
        except Exception:
            log.exception("A question met a fault in tieout.")
            return Answer.failure(task, internal_error(), errand.question.query), memory

    def _workflow_for(self, errand: Errand) -> "Callable[[], Workflow] | None":
        def workflow() -> "Workflow":
            if errand.direct_only:
                raise NeedsJobError
            return self.workflow()

        return workflow if self.settings.model else None
