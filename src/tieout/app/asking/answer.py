"""What a question ends as, in the shape that every door shows."""

from operator import not_
from string import ascii_uppercase
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, Field

from tieout.agent.task import Clarification, Task
from tieout.app.approvals import Approval
from tieout.app.messages import say_failed
from tieout.errors import TieoutError
from tieout.language.scripts import Language
from tieout.report import Report
from tieout.semantic import MetricQuery
from tieout.store import Usage
from tieout.tracing import Step

Status = Literal["done", "needs_clarification", "pending_approval", "needs_model", "declined", "failed"]

T = TypeVar("T")
IfAny = Annotated[T, Field(exclude_if=not_)]
"""A key that is left out when it is empty."""


class Answer(BaseModel, frozen=True):
    status: Status
    thread_id: str
    trace_id: str
    language: Language
    report: IfAny[Report | None] = None
    query: IfAny[MetricQuery | None] = None
    """The one metric query behind the report, or the one that was sent and failed. It can be changed and sent back."""
    message: IfAny[str | None] = None
    """What to tell the asker, when there is no report."""
    questions: IfAny[tuple[Clarification, ...]] = ()
    approval: IfAny[Approval | None] = None
    """The request that it waits for, or whose outcome it tells."""
    not_understood: IfAny[tuple[str, ...]] = ()
    suggestions: IfAny[tuple[str, ...]] = ()
    error: IfAny[dict[str, str] | None] = None
    usage: Usage = Usage()

    @classmethod
    def to(cls, task: Task, status: Status, **parts: Any) -> Self:
        return cls(status=status, thread_id=task.thread_id, trace_id=task.trace_id, language=task.language, **parts)

    @classmethod
    def failure(cls, task: Task, error: TieoutError, query: MetricQuery | None) -> Self:
        return cls.to(task, "failed", message=say_failed(error, task.language), error=error.detail(), query=query)

    @property
    def text(self) -> str:
        return self.report.answer if self.report else self.message or ""

    @property
    def succeeded(self) -> bool:
        """Answered, or waiting for a person."""
        return self.status in ("done", "needs_clarification", "pending_approval")

    def mark(self, asked: Step) -> None:
        asked.error = self.error["code"] if self.error else None
        asked.note(status=self.status)
        asked.keep(reading=self.query and self.query.model_dump(mode="json", exclude_defaults=True), answer=self.text)

    def shown(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def spell_out(questions: tuple[Clarification, ...]) -> str:
    """Clarifying questions as text, with lettered options, and numbered if there are several."""
    lines = []
    for number, asked in enumerate(questions, 1):
        lines.append(f"{number}. {asked.question}" if len(questions) > 1 else asked.question)
        lines += [f"  {letter}. {option}" for letter, option in zip(ascii_uppercase, asked.options, strict=False)]
    return "\n".join(lines)
