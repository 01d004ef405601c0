"""The questions that an AI client's own model answers through the tools.

A client does not say where one question ends and the next begins, so that is told from its calls' words and timing.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

from pydantic import BaseModel

from tieout.app.asking.answer import Answer, Status
from tieout.app.asking.memory import ThreadMemory
from tieout.app.asking.question import MAX_CHARACTERS
from tieout.app.messages import say
from tieout.language.scripts import script_of
from tieout.project import Caller
from tieout.store import Store, Turn
from tieout.store.tables.threads import CLIENT_THREAD
from tieout.tools import Output
from tieout.tracing import Trace

MAX_PAUSE = timedelta(seconds=60)
"""A model's calls come seconds apart. A person takes longer to read an answer and ask again."""
QUERY_TOOLS = frozenset({"query_metrics", "list_records", "execute_sql", "explain_change"})

Outcome = Literal["no_query", "answered", "refused", "not_tied_out"]


class ClientQuestion(BaseModel, frozen=True):
    trace_id: str
    """That of its first call."""
    words: str
    opened_by: Literal["ask", "get_context", "query"]
    is_answered: bool = False

    def takes(self, tool: str, words: str) -> bool:
        """Whether a call that follows at once is still about this question."""
        if tool == "ask":
            return False
        if tool != "get_context" and tool not in QUERY_TOOLS:
            return True
        if not self.is_answered or (words and words == self.words):
            return True
        return tool in QUERY_TOOLS and self.opened_by == "get_context"


@dataclass(frozen=True)
class ClientQuestions:
    store: Store

    def record(self, trace: Trace, tool: str, arguments: Mapping[str, Any], output: Output) -> None:
        """Ties a call to its question, and keeps that question as a turn, which `ask` has done for its own."""
        caller, words = trace.caller, _words(arguments)
        if "ask" not in caller.can:
            return
        question = self._latest(caller)
        if question and question.takes(tool, words):
            trace.client_id = trace.client_id or question.trace_id
        elif tool in ("ask", "get_context", *QUERY_TOOLS):
            opened_by = "query" if tool in QUERY_TOOLS else tool
            question = ClientQuestion.model_validate({"trace_id": trace.id, "words": words, "opened_by": opened_by})
        else:
            return
        if outcome := _outcome(tool, output, is_first=question.trace_id == trace.id):
            question = question.model_copy(update={"is_answered": question.is_answered or outcome == "answered"})
            if question.opened_by != "ask":
                self._save(question, outcome, caller)
        self.store.snapshots.put(_key(caller), "", question.model_dump_json())

    def _latest(self, caller: Caller) -> ClientQuestion | None:
        kept = self.store.snapshots.get(_key(caller), "")
        return ClientQuestion.model_validate_json(kept.content) if kept and kept.age < MAX_PAUSE else None

    def _save(self, question: ClientQuestion, outcome: Outcome, caller: Caller) -> None:
        """The turn says only how the question ended. Its SQL and rows stay in the traces, each with its own access."""
        thread_id, language = f"{CLIENT_THREAD}{question.trace_id}", script_of(question.words)
        # What is declined goes to review, where a question with no words would be of no use.
        status: Status = "done" if outcome == "answered" else "declined" if question.words else "failed"
        message = say(f"client.{outcome}", language)
        answer = Answer(
            status=status, thread_id=thread_id, trace_id=question.trace_id, language=language, message=message
        )
        content: dict[str, Any] = {"status": status, "summary": message, "answer": answer.model_dump_json()}
        turn = Turn(thread_id, 1, question.trace_id, question.words, memory=ThreadMemory().model_dump_json(), **content)
        if not self.store.threads.add(turn, caller):
            self.store.threads.amend(question.trace_id, caller, **content)


def _outcome(tool: str, output: Output, *, is_first: bool) -> Outcome | None:
    """None for a call that leaves the question as it was."""
    if tool == "ask":
        return "answered" if output.get("status") == "done" else "refused"
    if tool in QUERY_TOOLS:
        return "refused" if "error" in output else "answered"
    if tool == "verify_answer" and "ok" in output:
        return "answered" if output["ok"] else "not_tied_out"
    return "no_query" if is_first else None


def _words(arguments: Mapping[str, Any]) -> str:
    given = arguments.get("question") or arguments.get("purpose")
    text = given[:MAX_CHARACTERS] if isinstance(given, str) else ""
    return text.replace("\0", " ").strip().encode(errors="replace").decode()


def _key(caller: Caller) -> str:
    return f"client:{hashlib.sha256(ascii((caller.user, caller.role)).encode()).hexdigest()}"
