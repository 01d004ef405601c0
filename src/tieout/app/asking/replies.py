"""Each way that a question can end: the answer to show, and what the thread remembers for the next turn."""

import json
from typing import Any, NamedTuple

from tieout.agent.task import Clarification, Task
from tieout.app.approvals import Approval
from tieout.app.asking.answer import Answer, Status, lettered
from tieout.app.asking.memory import DirectQuery, OpenQuestion, ThreadMemory
from tieout.app.asking.preferences import Preference
from tieout.app.messages import say, say_failed
from tieout.errors import Refusal, TieoutError
from tieout.language.scripts import Language
from tieout.project import Caller, Project
from tieout.project.open_questions import OpenQuestionSpec, in_language
from tieout.questions import NotUnderstood
from tieout.report import Report
from tieout.semantic import MetricQuery, MetricRefusal, Query
from tieout.semantic.open_questions import Unanswered
from tieout.store.tables.approvals import UNWRITTEN

OUTCOMES: dict[str, Status] = {
    "applied": "done",
    "undone": "done",
    "patch_ready": "done",
    "rejected": "declined",
    "ended": "declined",
    "expired": "declined",
}
"""A request's status, and that of the question which waited for it. Any other means `failed`."""
FINAL_CODES = ("invalid_query", "masked_column", "time_range_required", "too_costly", "table_not_allowed")
"""Refusals that the same metric query would meet again."""


class Reply(NamedTuple):
    answer: Answer
    memory: ThreadMemory


def report(
    task: Task,
    memory: ThreadMemory,
    written: Report,
    plan: str,
    query: Query | None,
    waive: tuple[str, ...] = (),
) -> Reply:
    if not written.sections:
        return in_words(task, memory, written)
    editable = query if isinstance(query, MetricQuery) else None
    answer = _answer(task, "done", report=written, query=editable, waive=waive)
    shown = {"reported": True, "waive": waive, "explained": bool(query) and written.drivers is not None}
    return Reply(answer, memory.after(task.question, plan, query).model_copy(update=shown))


def in_words(task: Task, memory: ThreadMemory, written: Report, suggestions: tuple[str, ...] = ()) -> Reply:
    """A follow-up still builds on the query before it."""
    message = "\n".join((written.answer, *written.caveats))
    answer = _answer(task, "done", report=written, message=message, suggestions=suggestions)
    plan = json.dumps({"reply": written.answer}, ensure_ascii=False)
    return Reply(answer, memory.after(task.question, plan, memory.query))


def clarification(task: Task, memory: ThreadMemory, pending: OpenQuestion) -> Reply:
    answer = _answer(task, "needs_clarification", message=lettered(pending.questions), questions=pending.questions)
    return Reply(answer, memory.model_copy(update={"pending": pending}))


def unanswered(
    task: Task, memory: ThreadMemory, waiting: Unanswered, direct: DirectQuery | None, caller: Caller
) -> Reply:
    """Someone who may confirm is asked the project's open question. Anyone else is told what the figure waits for."""
    pending = _to_settle(task, waiting.name, waiting.question, direct, caller)
    return clarification(task, memory, pending) if pending else declined(task, memory, waiting.explain(task.language))


def with_open_question(reply: Reply, task: Task, direct: DirectQuery | None, project: Project, caller: Caller) -> Reply:
    """Under a report that is split because a question is open, someone who may confirm is asked that question."""
    answer, memory = reply
    for name in answer.report.open_questions if answer.report else ():
        if offered := _to_settle(task, name, project.open_questions[name], direct, caller):
            asking = answer.model_copy(update={"questions": offered.questions})
            return Reply(asking, memory.model_copy(update={"offered": offered}))
    return reply


def _to_settle(
    task: Task, name: str, question: OpenQuestionSpec, direct: DirectQuery | None, caller: Caller
) -> OpenQuestion | None:
    language = task.language
    if "confirm" not in caller.can or question.answer or len(question.options) < 2:
        return None
    takes_several = sum(each.combines for each in question.options) > 2
    text = say(
        "settles_by_several" if takes_several else "settles", language, text=in_language(question.text, language)
    )
    asked = Clarification(question=text, options=tuple(in_language(each.text, language) for each in question.options))
    readings = (direct,) * len(question.options) if direct else None
    return OpenQuestion(question=task.question, language=language, questions=(asked,), readings=readings, settles=name)


def needs_model(task: Task, memory: ThreadMemory, reading: NotUnderstood) -> Reply:
    language = task.language
    words = say("list_separator", language).join(f"“{word}”" for word in reading.words)
    cause = say("not_understood", language, words=words) if words else None
    message = _after_notes(task, cause, reading.reason, say("needs_model", language))
    answer = _answer(
        task, "needs_model", message=message, not_understood=reading.words, suggestions=reading.suggestions
    )
    return Reply(answer, memory)


def declined(task: Task, memory: ThreadMemory, reason: str | None) -> Reply:
    message = reason or say("declined", task.language)
    plan = json.dumps({"decline": message}, ensure_ascii=False)
    return Reply(
        _answer(task, "declined", message=_after_notes(task, message)), memory.after(task.question, plan, None)
    )


def failure(task: Task, memory: ThreadMemory, error: TieoutError, query: MetricQuery | None) -> Reply:
    message = _after_notes(task, say_failed(error, task.language))
    is_final = isinstance(error, MetricRefusal) or (query is not None and error.code in FINAL_CODES)
    return Reply(_answer(task, "failed", message=message, error=error.detail(), query=query, is_final=is_final), memory)


def preferences(task: Task, memory: ThreadMemory, message: str) -> Reply:
    return Reply(_answer(task, "done", message=message), memory)


def listed(phrase: str, chosen: list[Preference], language: Language) -> str:
    texts = say("clause_separator", language).join(preference.text(language) for preference in chosen)
    return say(f"preference.{phrase if texts else 'none'}", language, listed=texts)


def waiting(task: Task, memory: ThreadMemory, approval: Approval) -> Reply:
    message = status_message(approval, task.language)
    return Reply(_answer(task, "pending_approval", message=message, approval=approval), memory)


def outcome(task: Task, memory: ThreadMemory, approval: Approval) -> Reply:
    """For every outcome of a request but an approved read, which gets a report instead."""
    message, status = status_message(approval, task.language), OUTCOMES.get(approval.status, "failed")
    error = Refusal("write_failed", approval.reason or "").detail() if status == "failed" else None
    plan = json.dumps(json.loads(task.plan or "{}") | {"approval": approval.status}, ensure_ascii=False)
    answer = _answer(task, status, message=message, approval=approval, error=error)
    return Reply(answer, memory.after(task.question, plan, None))


def status_message(approval: Approval, language: Language) -> str:
    """Where a request stands, in words for its asker."""
    kind = approval.kind if approval.kind in ("fix", "definition") else "read" if approval.tables else "costly"
    phrases = [f"waits.{kind}" if approval.status == "pending" else approval.status]
    if kind == "definition" and approval.status not in ("pending", "rejected", "expired"):
        phrases = [f"definition.{approval.status if approval.status not in UNWRITTEN else 'approved'}"]
    if approval.editors and approval.status not in ("rejected", "expired"):
        phrases.append("rewritten")
    return say("sentence_separator", language).join(
        _approval_sentence(phrase, approval, language) for phrase in phrases
    )


def _approval_sentence(phrase: str, approval: Approval, language: Language) -> str:
    separator = say("list_separator", language)
    lists = {name: separator.join(getattr(approval, name)) for name in ("tables", "approved_by", "editors")}
    verb = say(f"approval.verb.{approval.verb or 'UPDATE'}", language)
    return say(f"approval.{phrase}", language, count=approval.affected_rows, **dict(approval) | lists | {"verb": verb})


def _after_notes(task: Task, *sentences: str | None) -> str:
    return say("sentence_separator", task.language).join(filter(None, (*task.notes, *sentences)))


def _answer(task: Task, status: Status, **parts: Any) -> Answer:
    return Answer(status=status, thread_id=task.thread_id, trace_id=task.trace_id, language=task.language, **parts)
