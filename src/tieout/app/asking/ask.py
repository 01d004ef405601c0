"""Answering a question, from the message to the saved answer. Every interface and every job ends up in `ask`."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from tieout.agent.task import Declined, NeedsApproval, NeedsClarification, PreferenceStated, Proposed, Reported, Task
from tieout.app.approvals import Approval, Approvals
from tieout.app.approvals.requests import SUMMARY_ROWS
from tieout.app.asking import replies
from tieout.app.asking.answer import Answer
from tieout.app.asking.direct import run_direct
from tieout.app.asking.drilling import Drilling
from tieout.app.asking.examples import DirectSql, confirmed_query
from tieout.app.asking.instructions import Instructions, read_instructions
from tieout.app.asking.memory import DirectQuery, OpenQuestion, PausedQuestion, ThreadMemory, recall
from tieout.app.asking.preferences import Preferences
from tieout.app.asking.question import MAX_CHARACTERS, Question, Submission
from tieout.app.asking.reading import MessageReader
from tieout.app.asking.replies import Reply
from tieout.app.messages import say
from tieout.app.tooling import Tooling
from tieout.app.traces import Traces
from tieout.app.watches.conversation import reply_about_watch
from tieout.app.workspace import Workspace, Workspaces
from tieout.errors import INTERRUPTIONS, Refusal, TieoutError, internal_error
from tieout.gate import ApprovalRequired
from tieout.language.scripts import script_of
from tieout.project import Caller, Settings
from tieout.questions import AboutMeaning, NotUnderstood, Synonym
from tieout.report import Report
from tieout.semantic import Query
from tieout.semantic.open_questions import Unanswered
from tieout.store import Store, Turn, utc_now
from tieout.store.tables.approvals import ApprovalRecord
from tieout.tools import ToolCall
from tieout.tracing import Trace

if TYPE_CHECKING:
    from tieout.app.watches.watches import Watches

CHANGING_FIELDS = ("status", "revision", "verb")
"""Those of a fix's request that can change after its question was answered."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Conversations:
    settings: Settings
    store: Store
    workspaces: Workspaces
    preferences: Preferences
    approvals: Approvals
    traces: Traces
    tooling: Tooling
    watches: Callable[[], "Watches"]

    def ask(self, asked: Submission) -> Answer:
        """Raises only if it is cancelled or the state is unreachable. Any other error ends it as `failed`."""
        if earlier := self.saved_answer(asked):
            return earlier

        # 1. Load what the thread remembers, and the asker's preferences.
        last = self.store.threads.last(asked.thread_id, asked.caller)
        task, memory, instructions = self._recall(asked, last)

        workspace, has_model = None, bool(self.settings.model)
        with self.traces.question(Trace(asked.trace_id, asked.caller, asked.thread_id), asked.question.message) as span:
            try:
                # 2. Take the project as it is now, with what the message settles in it, and the asker's rights.
                has_settled = self._settle(asked, memory.pending, task.question)
                workspace = self.workspaces.current()
                call = workspace.call(asked.caller, asked.paused.today if asked.paused else None)
                call.caller.require("ask")

                # 3. Read the message, with no model, and follow what it says about preferences.
                drilling = Drilling(workspace, call)
                confirmed = partial(confirmed_query, workspace=workspace, caller=call.caller, today=call.today)
                reader = MessageReader(
                    workspace.reader(call.caller), memory, call.today, has_model, drilling, confirmed
                )
                task, reading = reader.read(asked, task, instructions)
                if has_settled:
                    task = replace(task, notes=(*task.notes, say("settled", task.language)))
                if note := self._apply_instructions(instructions, task, call.caller):
                    task = replace(task, notes=(*task.notes, note))

                # 4. Answer it directly if it was understood in full, and otherwise through the model.
                if note and not instructions.rest:
                    reply = replies.preferences(task, memory, note)
                else:
                    reply = self._reply(reading, asked, task, memory, call, workspace)
                direct = reading if isinstance(reading, DirectQuery) else None
                reply = replies.with_open_question(reply, task, direct, workspace.project, call.caller)
            except TieoutError as error:
                if error.code in INTERRUPTIONS:
                    raise
                reply = replies.failure(task, memory, error, asked.question.query)
            except Exception:
                log.exception("A question failed because of a bug in tieout.")
                reply = replies.failure(task, memory, internal_error(), asked.question.query)
            answer = reply.answer
            answer.record_in(span)
            span.discarded = asked.is_left_for_a_job(answer)

        # 5. Save the turn. Start again if the schema changed meanwhile, or another message took this turn's place.
        if asked.is_left_for_a_job(answer):
            return answer
        if answer.error and asked.may_retry and self.workspaces.is_outdated(workspace, answer.error["code"]):
            return self.ask(replace(asked, may_retry=False))
        usage = self.store.ledger.of_question(asked.trace_id) if has_model else answer.usage
        answer = answer.model_copy(update={"usage": usage})
        return answer if self._save(asked, last, Reply(answer, reply.memory)) else self.ask(asked)

    def keep(self, asked: Submission, report: Report, plan: str, query: Query | None, waive: tuple[str, ...]) -> Answer:
        """Saves the report of a board's tile as the thread's next turn."""
        if earlier := self.saved_answer(asked):
            return earlier
        last = self.store.threads.last(asked.thread_id, asked.caller)
        task = Task(asked.question.message, asked.thread_id, asked.trace_id, language=report.language)
        answer, memory = replies.report(task, ThreadMemory(), report, plan, query, waive)
        reply = Reply(answer, memory.model_copy(update={"from_tile": True}))
        return answer if self._save(asked, last, reply) else self.keep(asked, report, plan, query, waive)

    def saved_answer(self, asked: Submission) -> Answer | None:
        """What an earlier run of the same submission answered, unless that run failed."""
        turn = self.store.threads.get(asked.trace_id, asked.caller) if asked.is_repeatable else None
        if turn and (turn.question, turn.thread_id) != (asked.question.message, asked.thread_id):
            raise key_conflict()
        return Answer.model_validate_json(turn.answer) if turn and turn.status != "failed" else None

    def up_to_date(self, answer: Answer, asker: Caller) -> Answer:
        """A fix can be edited, go stale or be undone after its question was answered."""
        told = answer.approval
        record = self.store.approvals.get(told.id) if told and told.kind == "fix" else None
        if not (told and record) or all(getattr(told, part) == getattr(record, part) for part in CHANGING_FIELDS):
            return answer
        approval = self.approvals.get(record.id, asker, SUMMARY_ROWS)
        return answer.model_copy(
            update={"approval": approval, "message": replies.status_message(approval, answer.language)}
        )

    def resume(self, request: ApprovalRecord, paused: PausedQuestion) -> None:
        """Replaces the answer that waited for a request with the request's outcome. It is safe to run twice."""
        task, memory = paused.task, paused.memory
        caller = self.workspaces.current().project.with_current_rights(Caller(request.user, request.role, paused.can))
        if (turn := self.store.threads.get(task.trace_id, caller)) is None:
            return
        status = turn.status
        if status == "pending_approval":
            asked = Submission(Question(message=turn.question), caller, task.thread_id, task.trace_id, paused=paused)
            if request.status == "approved":
                status = self.ask(asked).status
            else:
                reply = replies.outcome(task, memory, self.approvals.get(request.id, caller, SUMMARY_ROWS))
                self._save(asked, None, reply)
                status = reply.answer.status
        if status != "pending_approval":
            self.store.jobs.move(task.trace_id, ["waiting"], "failed" if status == "failed" else "done")
        self.store.approvals.stop_waiting(task.trace_id, request.id)

    def _recall(self, asked: Submission, last: Turn | None) -> tuple[Task, ThreadMemory, Instructions]:
        if paused := asked.paused:
            return paused.task, paused.memory, Instructions(paused.task.question)
        message = asked.question.message
        memory = recall(last, timedelta(hours=self.settings.thread_idle_hours)).before(message)
        instructions = read_instructions(message)
        if asked.question.query or asked.question.drill:  # the message is only a title, and changes no saved preference
            instructions = Instructions(instructions.rest or message, instructions.settings)
        elif not (instructions.rest or memory.reported or memory.pending):
            instructions = replace(instructions, standing=True)  # there is no report that it could be meant for
        memory = memory.following(instructions)
        display, notes = self.preferences.in_force(asked.caller, memory.display | instructions.settings)
        task = Task(
            question=instructions.rest or message,
            thread_id=asked.thread_id,
            trace_id=asked.trace_id,
            history=memory.history,
            preferences=notes,
            display=display,
            language=display.language or script_of(message),
            resumable=asked.is_job,
            said=f"{memory.pending.question} / {message}"[-MAX_CHARACTERS:] if memory.pending else message,
        )
        return task, memory, instructions

    def _settle(self, asked: Submission, pending: OpenQuestion | None, reply: str) -> bool:
        """A reply to one of the project's open questions becomes the definition."""
        is_reply = not (asked.paused or asked.question.query or asked.question.drill)
        if is_reply and pending and pending.settles and (letter := pending.chosen_letter(reply)):
            from tieout.app.definitions.open_questions import OpenQuestions

            OpenQuestions(self.settings, self.workspaces, self.approvals).answer(pending.settles, letter, asked.caller)
            return True
        return False

    def _apply_instructions(self, instructions: Instructions, task: Task, caller: Caller) -> str | None:
        """Saves, lists or forgets preferences, if the message asks for that, and says what was done."""
        if instructions.listing:
            return replies.listed("preferences", self.preferences.of(caller), task.language)
        if instructions.forgetting:
            return replies.listed("forgotten", self.preferences.forget_all(caller), task.language)
        if instructions.standing:
            saved = self.preferences.keep(caller, instructions.settings, instructions.note)
            return replies.listed("noted" if instructions.note else "kept", saved, task.language)
        return None

    def _reply(
        self,
        reading: DirectQuery | DirectSql | AboutMeaning | OpenQuestion | NotUnderstood,
        asked: Submission,
        task: Task,
        memory: ThreadMemory,
        call: ToolCall,
        workspace: Workspace,
    ) -> Reply:
        if about_watch := reply_about_watch(self.watches, workspace.project, asked, task, memory, call.caller):
            return about_watch
        match reading:
            case DirectQuery():
                return self._run_query(reading, asked, task, memory, call, workspace)
            case DirectSql():
                results = [reading.run(workspace, call.caller, task.question)]
                report = workspace.reporter.write(
                    task.question, task.language, results, notes=task.notes, display=task.display
                )
                return replies.report(task, memory, report, reading.as_plan(), None)
            case AboutMeaning(subjects, suggestions):
                from tieout.app.definitions.explanations import Explanations  # a query does not need it

                written = Explanations(workspace, call.caller, task.language).report(task.question, subjects)
                return replies.in_words(task, memory, written, suggestions)
            case OpenQuestion():
                return replies.clarification(task, memory, reading)
            case NotUnderstood() if self.settings.model and not asked.direct_only:
                return self._run_model(asked, task, memory, call, workspace)
            case NotUnderstood():
                return replies.needs_model(task, memory, reading)

    def _run_query(
        self,
        direct: DirectQuery,
        asked: Submission,
        task: Task,
        memory: ThreadMemory,
        call: ToolCall,
        workspace: Workspace,
    ) -> Reply:
        asked.progress("querying")
        if direct.synonym and "confirm" in call.caller.can:
            self._keep_synonym(direct.synonym, call.caller, workspace)
        try:
            report, query = run_direct(direct, task, call, workspace)
        except Unanswered as waiting:
            return replies.unanswered(task, memory, waiting, direct, call.caller)
        except ApprovalRequired as held:
            return self._pause(self.approvals.hold(held, task.said), task, memory, call, direct.as_plan(), direct)
        return replies.report(task, memory, report, direct.as_plan(), query, direct.waive)

    def _keep_synonym(self, synonym: Synonym, caller: Caller, workspace: Workspace) -> None:
        """The question is answered even where the project's files cannot be changed."""
        from tieout.app.definitions.synonyms import synonym_patch

        try:
            if patch := synonym_patch(synonym, workspace.catalog):
                self.approvals.adopt(patch, caller)
        except TieoutError as error:
            log.warning("A synonym was not kept: %s", error.message)

    def _run_model(
        self, asked: Submission, task: Task, memory: ThreadMemory, call: ToolCall, workspace: Workspace
    ) -> Reply:
        try:
            outcome = self.tooling.workflow(workspace).run(task, call, asked.progress, asked.preview)
        except Unanswered as waiting:
            return replies.unanswered(task, memory, waiting, None, call.caller)
        match outcome:
            case Reported(report, query, plan):
                return replies.report(task, memory, report, plan, query)
            case NeedsClarification(questions, plan):
                pending = OpenQuestion(question=task.question, language=task.language, questions=questions)
                return replies.clarification(task, memory.after(task.question, plan, memory.query), pending)
            case Declined(reason):
                return replies.declined(task, memory, reason)
            case Proposed(approval_id, plan):
                return self._pause(self.approvals.get(approval_id, call.caller, SUMMARY_ROWS), task, memory, call, plan)
            case NeedsApproval(held, plan):
                return self._pause(self.approvals.hold(held, task.said), task, memory, call, plan)
            case PreferenceStated(display):
                settings = display.model_dump(exclude_none=True)
                saved = self.preferences.keep(call.caller, settings, None if settings else task.question)
                return replies.preferences(
                    task, memory, replies.listed("kept" if settings else "noted", saved, task.language)
                )

    def _pause(
        self,
        approval: Approval,
        task: Task,
        memory: ThreadMemory,
        call: ToolCall,
        plan: str,
        direct: DirectQuery | None = None,
    ) -> Reply:
        task = replace(task, plan=plan, resumable=False)
        paused = PausedQuestion(task=task, can=call.caller.can, today=call.today, memory=memory, direct=direct)
        self.store.approvals.wait(task.trace_id, approval.id, paused.model_dump_json())
        return replies.waiting(task, memory.after(task.question, plan, direct.query if direct else None), approval)

    def _save(self, asked: Submission, last: Turn | None, reply: Reply) -> bool:
        """Turns are numbered under a unique index, so this fails if another was saved after `last`."""
        answer, threads = reply.answer, self.store.threads
        content: dict[str, Any] = {
            "status": answer.status,
            "summary": answer.text,
            "answer": answer.model_dump_json(),
            "memory": reply.memory.model_dump_json(),
        }
        if asked.paused:
            threads.amend(asked.trace_id, asked.caller, at=utc_now(), is_unread=True, **content)
            return True
        turn = Turn(asked.thread_id, last.number + 1 if last else 1, asked.trace_id, asked.question.message, **content)
        is_saved = threads.add(turn, asked.caller)
        if is_saved and last and last.status == "needs_clarification":
            self.store.jobs.move(last.trace_id, ["waiting"], "done")
        return is_saved


def key_conflict() -> Refusal:
    return Refusal("conflict", "That Idempotency-Key was used for another request.", "Send a new key.")
