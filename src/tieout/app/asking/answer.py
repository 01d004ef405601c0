"""What a question ends as, in the shape that every interface shows."""

from collections.abc import Sequence
from operator import not_
from string import ascii_uppercase
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field

from tieout.agent.task import Clarification
from tieout.app.approvals import Approval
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
    waive: IfAny[tuple[str, ...]] = ()
    """The rules that were set aside for it, to send back with it."""
    message: IfAny[str | None] = None
    """What to tell the asker, when no query was run."""
    questions: IfAny[tuple[Clarification, ...]] = ()
    """What the asker is asked. Beside a report, it is the open question whose answer would give a total."""
    approval: IfAny[Approval | None] = None
    """The request that it waits for, or whose outcome it tells."""
    not_understood: IfAny[tuple[str, ...]] = ()
    suggestions: IfAny[tuple[str, ...]] = ()
    error: IfAny[dict[str, str] | None] = None
    is_final: IfAny[bool] = False
    """It failed because of what was asked, so asking again would fail again."""
    usage: Usage = Usage()

    @property
    def text(self) -> str:
        return self.report.answer if self.report else self.message or ""

    @property
    def queried(self) -> Report | None:
        """The report, unless it is an answer in words alone, which is shown as its `message`."""
        return self.report if self.report and self.report.sections else None

    @property
    def succeeded(self) -> bool:
        """Answered, or waiting for a person."""
        return self.status in ("done", "needs_clarification", "pending_approval")

    def record_in(self, span: Step) -> None:
        span.error = self.error["code"] if self.error else None
        span.note(status=self.status)
        span.keep(reading=self.query and self.query.model_dump(mode="json", exclude_defaults=True), answer=self.text)

    def shown(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def lettered(questions: Sequence[Clarification]) -> str:
    """As text, with a letter for each option."""
    lines = []
    for number, asked in enumerate(questions, 1):
        lines.append(f"{number}. {asked.question}" if len(questions) > 1 else asked.question)
        lines += [f"  {letter}. {option}" for letter, option in zip(ascii_uppercase, asked.options, strict=False)]
    return "\n".join(lines)
