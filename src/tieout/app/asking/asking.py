"""The way of a question: read directly if it is understood in full, and otherwise through the model."""

import json
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from tieout.agent.task import AskedBack, Clarification, Declined, OnHold, Preferred, Progress, Proposed, Reported, Task
from tieout.app.approvals import Approval, Approvals
from tieout.app.approvals.requests import GLANCE_ROWS
from tieout.app.asking.answer import Answer, spell_out
from tieout.app.asking.instructions import Instructions
from tieout.app.asking.memory import Direct, Pending, ThreadMemory, bare
from tieout.app.asking.preferences import Preference, Preferences
from tieout.app.asking.waiting import Waiting, told_outcome, told_to_wait
from tieout.app.messages import say
from tieout.gate import Held
from tieout.language.scripts import Language
from tieout.questions import Ambiguous, NotUnderstood, Reader, Understood
from tieout.report import Report, Reporter
from tieout.semantic import MetricQuery, RowQuery, SemanticLayer
from tieout.store import Store
from tieout.tools import ToolCall

if TYPE_CHECKING:
    from tieout.agent.workflow import Workflow

Ending = tuple[Answer, ThreadMemory]
Routed = Ending | Task
"""What comes of a question without the model: its ending, or the task that is left for the model."""


@dataclass(frozen=True)
class Asking:
    task: Task
    call: ToolCall
    reader: Reader
    memory: ThreadMemory
    preferences: Preferences
    approvals: Approvals
    progress: Progress
    metrics: SemanticLayer
    reporter: Reporter
    store: Store
    has_model: bool

    def answer(self, instructions: Instructions, query: MetricQuery | None) -> Routed:
        if query:
            return self._directly(Direct(query=query))
        if instructions.listing:
            return self._tell("preferences", self.preferences.of(self.call.caller))
        if instructions.forgetting:
            return self._tell("forgotten", self.preferences.forget_all(self.call.caller))
        if instructions.standing:
            kept = self.preferences.keep(self.call.caller, instructions.settings, instructions.note)
            if not instructions.rest:
                return self._tell("noted" if instructions.note else "kept", kept)
        if not instructions.rest:
            return self._again()
        if self.memory.pending:
            return self._resume(self.memory.pending)
        return self._follow(self.reader.read(self.task.question, self.call.today, self.memory.query))

    def go_on(self, approval_id: str, direct: Direct | None) -> Routed:
        """A request has its outcome. An approved read is answered; anything else is passed on, with no other try."""
        approval = self._request(approval_id)
        if approval.status == "approved":
            return self._directly(direct) if direct else self.task
        noted = json.dumps(json.loads(self.task.plan or "{}") | {"approval": approval.status}, ensure_ascii=False)
        return told_outcome(self.task, approval), self.memory.after(self.task.question, noted, None)

    def by_model(self, workflow: "Workflow") -> Ending:
        task = self.task
        match workflow.run(task, self.call, self.progress):
            case Reported(report, findings, plan):
                return self._report(report, plan, findings[0].metadata.query if len(findings) == 1 else None)
            case Proposed(approval_id, plan):
                return self._wait(self._request(approval_id), plan)
            case OnHold(held, plan):
                return self._wait(self.approvals.hold(held, task.said), plan)
            case Preferred(display):
                settings = display.model_dump(exclude_none=True)
                kept = self.preferences.keep(self.call.caller, settings, None if settings else task.question)
                return self._tell("kept" if settings else "noted", kept)
            case AskedBack(questions, plan):
                return self._ask_back(questions, None, self.memory.after(task.question, plan, self.memory.query))
            case Declined(reason):
                message = reason or say("declined", task.language)
                plan = json.dumps({"decline": message}, ensure_ascii=False)
                return Answer.to(task, "declined", message=message), self.memory.after(task.question, plan, None)

    def _follow(self, reading: Understood | Ambiguous | NotUnderstood) -> Routed:
        match reading:
            case Understood():
                return self._directly(_direct(reading))
            case Ambiguous():
                asked = Clarification(question=reading.prompt, options=tuple(o.label for o in reading.options))
                return self._ask_back((asked,), tuple(_direct(o.reading) for o in reading.options), self.memory)
            case NotUnderstood():
                return self.task if self.has_model else self._needs_model(reading)

    def _again(self) -> Routed:
        """The message only says how things should look."""
        memory = self.memory
        if pending := memory.pending:
            return self._instead(pending.question)._ask_back(pending.questions, pending.readings, memory)
        last = self._instead(memory.history[-1].question)
        if memory.query:
            return last._directly(Direct(query=memory.query, waive=memory.waive))
        return last._follow(NotUnderstood())

    def _resume(self, pending: Pending) -> Routed:
        """The message may settle the open question, or leave it for a new one."""
        reply, today = self.task.question, self.call.today
        settled = self._instead(f"{pending.question} ({pending.in_words(reply)})", pending.language)
        choices = pending.choices(reply)
        if pending.readings is None and self.has_model:  # the model has its own question in the history
            return settled.task if choices else self.task
        alone = self.reader.read(bare(reply), today)
        if pending.readings:
            named = pending.narrowed_by(alone.query) if isinstance(alone, Understood) and not alone.waive else None
            if (chosen := choices.get(0, named)) is not None:
                return settled._directly(pending.readings[chosen])
        if isinstance(alone, NotUnderstood):
            if picked := pending.picked_with_more(reply):
                reading, option, more = picked
                if not isinstance(changed := self.reader.read(more, today, reading.query), NotUnderstood):
                    return self._instead(f"{pending.question} ({option}; {more})", pending.language)._follow(changed)
            together = self.reader.read(f"{pending.question} {bare(reply)}", today, self.memory.query)
            if not isinstance(together, NotUnderstood):
                return settled._follow(together)
        # A follow-up builds on the open question, if it comes to the same whichever way that was meant.
        followed = {self.reader.read(reply, today, each.query) for each in pending.readings or ()}
        history = self.memory.after(pending.question, _asked(pending.questions), None).history
        moved_on = replace(self, task=replace(self.task, history=history))
        return moved_on._follow(followed.pop() if len(followed) == 1 else alone)

    def _instead(self, question: str, language: Language | None = None) -> Self:
        language = self.task.display.language or language or self.task.language
        return replace(self, task=replace(self.task, question=question, language=language))

    def _directly(self, direct: Direct) -> Ending:
        task, call = self.task, self.call
        metrics = self.metrics
        self.progress("querying")
        try:
            finding = metrics.run(direct.query, call.caller, call.today, task.question, direct.waive)
            governed = metrics.run(direct.query, call.caller, call.today, task.question) if direct.waive else None
        except Held as held:
            return self._wait(self.approvals.hold(held, task.said), direct.as_plan(), direct)
        report = self.reporter.write(
            task.question,
            task.language,
            [finding],
            carried=direct.carried,
            governed=governed,
            notes=task.notes,
            display=task.display,
        )
        return self._report(report, direct.as_plan(), direct.query, direct.waive)

    def _ask_back(
        self, questions: tuple[Clarification, ...], readings: tuple[Direct, ...] | None, memory: ThreadMemory
    ) -> Ending:
        pending = Pending(
            question=self.task.question, language=self.task.language, questions=questions, readings=readings
        )
        answer = Answer.to(self.task, "needs_clarification", message=spell_out(questions), questions=questions)
        return answer, memory.waiting(pending)

    def _wait(self, approval: Approval, plan: str, direct: Direct | None = None) -> Ending:
        task, call = replace(self.task, plan=plan, resumable=False), self.call
        waiting = Waiting(task=task, can=call.caller.can, today=call.today, memory=self.memory, direct=direct)
        self.store.approvals.wait(task.trace_id, approval.id, waiting.model_dump_json())
        return told_to_wait(task, approval), self.memory.after(task.question, plan, direct.query if direct else None)

    def _request(self, approval_id: str) -> Approval:
        return self.approvals.get(approval_id, self.call.caller, GLANCE_ROWS)

    def _needs_model(self, reading: NotUnderstood) -> Ending:
        language = self.task.language
        words = say("list_separator", language).join(f"“{word}”" for word in reading.words)
        cause = say("not_understood", language, words=words) if words else None
        parts = (*self.task.notes, cause, reading.reason, say("needs_model", language))
        message = say("sentence_separator", language).join(part for part in parts if part)
        answer = Answer.to(
            self.task, "needs_model", message=message, not_understood=reading.words, suggestions=reading.suggestions
        )
        return answer, self.memory

    def _report(
        self, report: Report, plan: str, query: MetricQuery | RowQuery | None, waive: tuple[str, ...] = ()
    ) -> Ending:
        answer = Answer.to(self.task, "done", report=report, query=query if isinstance(query, MetricQuery) else None)
        return answer, self.memory.after(self.task.question, plan, query).reporting(waive)

    def _tell(self, phrase: str, preferences: list[Preference]) -> Ending:
        language = self.task.language
        listed = say("clause_separator", language).join(preference.text(language) for preference in preferences)
        message = say(f"preference.{phrase if listed else 'none'}", language, listed=listed)
        return Answer.to(self.task, "done", message=message), self.memory


def _direct(reading: Understood) -> Direct:
    return Direct(query=reading.query, carried=reading.carried, waive=reading.waive)


def _asked(questions: tuple[Clarification, ...]) -> str:
    return json.dumps({"ask": [asked.model_dump() for asked in questions]}, ensure_ascii=False)
