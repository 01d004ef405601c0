"""A question as a door hands it in."""

import re
import secrets

from pydantic import BaseModel, Field

from tieout.errors import Refusal
from tieout.semantic import MetricQuery
from tieout.tracing import current_trace

MAX_CHARACTERS = 2000
THREAD_ID = re.compile(r"[\w.:@-]{1,64}")


class Question(BaseModel, frozen=True, extra="forbid"):
    message: str = Field(description=f"In Chinese or English, up to {MAX_CHARACTERS:,} characters.")
    thread_id: str | None = Field(None, description="The thread to follow on from. Left out, a new one starts.")
    query: MetricQuery | None = Field(None, description="Run as it is, with the message as its title.")

    def checked(self) -> "Question":
        if len(self.message) > MAX_CHARACTERS:
            message = f"The question is longer than {MAX_CHARACTERS:,} characters."
            raise Refusal("bad_question", message, "Ask one thing at a time.")
        if not (text := self.message.replace("\0", " ").strip()):
            raise Refusal("bad_question", "The question is empty.", "Ask in Chinese or English.")
        if self.thread_id and not THREAD_ID.fullmatch(self.thread_id):
            hint = "Use up to 64 letters, digits and `_.:@-`, or leave it out to start a thread."
            raise Refusal("bad_thread", "That is not a thread id.", hint)
        return self.model_copy(update={"message": text.encode(errors="replace").decode()})


def new_thread_id() -> str:
    return f"t_{secrets.token_hex(6)}"


def new_trace_id() -> str:
    """A question that comes in a tool call goes on under that call's id."""
    trace = current_trace()
    return trace.id if trace else secrets.token_hex(16)
