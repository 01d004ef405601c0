"""What a watch is: a question, when it runs, where it goes and, for an alert, on what condition."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tieout.language.scripts import Language
from tieout.semantic.query import Aspect, Comparison, MetricQuery


class Threshold(BaseModel, frozen=True, extra="forbid"):
    kind: Literal["threshold"] = "threshold"
    of: Aspect = "value"
    op: Comparison
    value: Decimal
    is_percentage: bool = False
    """It was written as one. `value` is then a fraction."""


class BehindPace(BaseModel, frozen=True, extra="forbid"):
    """The metric has reached less of its target than the days gone by call for."""

    kind: Literal["pace"] = "pace"


class Unusual(BaseModel, frozen=True, extra="forbid"):
    """The value is out of line with the metric's history and its weekly pattern."""

    kind: Literal["unusual"] = "unusual"


Condition = Annotated[Threshold | BehindPace | Unusual, Field(discriminator="kind")]


class Wording(BaseModel, frozen=True):
    """The words that a watch's query stands for. Each run reads them again, since the definitions may have changed."""

    question: str
    subject: str = ""
    """The metric that an alert's condition names."""
    was_understood: bool = True
    """If not, it may be a follow-up, so only a confirmed example replaces its query."""


class Watch(BaseModel, frozen=True):
    """A schedule or, with `when`, an alert. It holds no rights: those are its owner's at each run."""

    title: str
    language: Language
    query: MetricQuery | None = None
    """With its period still relative. With none, the title is asked as a question each time."""
    wording: Wording | None = None
    """None if the query says something other than its question, as after a follow-up or an edit."""
    explain: bool = False
    """The change in the query's metric is explained."""
    board: str | None = None
    """The id of a board, whose tiles are sent in place of a question."""
    cron: str
    to: tuple[str, ...] = ()
    when: Condition | None = None
    """It is about the query's first metric."""
    role: str | None = None
    by_operator: bool = False
    """It was made at the project's own terminal, so its owner has no credential that could be revoked."""


class Notice(BaseModel, frozen=True):
    """What a run tells its owner. Its reports are the turns of the thread that has the run's id."""

    title: str
    language: Language
    kind: Literal["report", "alert", "recovery", "problem"]
    notes: tuple[str, ...] = ()
    reports: tuple[str, ...] = ()
    """The trace id of each."""
    board: str | None = None
    """The id of the board that they come from."""
    summary: str = ""
    """The first one's words."""
