"""A question as an interface hands it in, and as it is accepted."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from pydantic import BaseModel, Field

from tieout.agent.task import Preview, Progress
from tieout.analysis.drill import Drill
from tieout.app.asking.answer import Answer
from tieout.app.traces import new_trace_id
from tieout.errors import Refusal
from tieout.language.scripts import Language
from tieout.project import Caller
from tieout.semantic import MetricQuery

if TYPE_CHECKING:
    from tieout.app.asking.memory import PausedQuestion

MAX_CHARACTERS = 2000
THREAD_ID = re.compile(r"[\w.:@-]{1,64}")


class Question(BaseModel, frozen=True, extra="forbid"):
    message: str = Field(description=f"In Chinese or English, up to {MAX_CHARACTERS:,} characters.")
    thread_id: str | None = Field(None, description="The thread to continue. Left out, a new one starts.")
    query: MetricQuery | None = Field(None, description="Run as it is, with the message as its title.")
    period: str | None = Field(None, max_length=100, description="Words that set the query's period: `this month`.")
    explain: bool = Field(False, description="Explain the change in the query's metric, and do not just run it.")
    waive: tuple[str, ...] = Field(
        (), max_length=100, description="Rules to set aside for the query. It takes `waive`."
    )
    drill: Drill | None = Field(None, description="Go behind a cell of one of your results. The message is the title.")
    language: Language | None = Field(None, description="Of the answer, if it is not the message's.")

    def checked(self) -> "Question":
        if len(self.message) > MAX_CHARACTERS:
            message = f"The question is longer than {MAX_CHARACTERS:,} characters."
            raise Refusal("bad_question", message, "Ask one thing at a time.")
        if not (text := self.message.replace("\0", " ").strip()):
            raise Refusal("bad_question", "The question is empty.", "Ask in Chinese or English.")
        if self.period is not None and not self.query:
            raise Refusal("bad_question", "`period` needs a `query`.", "Name the period in the message instead.")
        if self.explain and not self.query:
            raise Refusal("bad_question", "`explain` needs a `query`.", "Ask why in the message instead.")
        if self.waive and not self.query:
            raise Refusal("bad_question", "`waive` needs a `query`.", "Name the rule in the message instead.")
        if self.drill and self.query:
            raise Refusal("bad_question", "`drill` cannot be combined with `query`.", "Send one of the two.")
        if self.thread_id and not THREAD_ID.fullmatch(self.thread_id):
            hint = "Use up to 64 letters, digits and `_.:@-`, or leave it out to start a thread."
            raise Refusal("bad_thread", "That is not a thread id.", hint)
        return self.model_copy(update={"message": text.encode(errors="replace").decode()})


@dataclass(frozen=True)
class Submission:
    """An accepted question, with its asker and its ids."""

    question: Question
    caller: Caller
    thread_id: str
    trace_id: str
    key: str | None = None
    """The client's idempotency key."""
    progress: Progress = lambda _: None
    preview: Preview | None = None
    direct_only: bool = False
    """If it needs the model, it ends as `needs_model` and is not saved, so that a job can take it."""
    is_job: bool = False
    """It may be run again after a crash, and then continues from the step that it had reached."""
    paused: "PausedQuestion | None" = None
    """Set when it continues after waiting for approval."""
    may_retry: bool = True

    @classmethod
    def new(cls, question: Question, caller: Caller, key: str | None = None) -> Self:
        """Raises if the question cannot be accepted. With a key, a repeat gets the same ids."""
        caller.require("ask")
        digest = hashlib.sha256(ascii((caller.user, caller.role, key)).encode()).hexdigest() if key else None
        thread_id = question.thread_id or f"t_{digest[-12:] if digest else secrets.token_hex(6)}"
        return cls(question.checked(), caller, thread_id, digest[:32] if digest else new_trace_id(), key)

    @property
    def is_repeatable(self) -> bool:
        return self.is_job or bool(self.key)

    def is_left_for_a_job(self, answer: Answer) -> bool:
        return self.direct_only and answer.status == "needs_model"
