"""Whether an answer's query still means its question on a later day."""

from tieout.app.workspace import Workspace
from tieout.project import Caller
from tieout.questions import Understood
from tieout.semantic import Query


def read_alone(question: str, workspace: Workspace, caller: Caller) -> Query | None:
    """What the question means with no thread and no model."""
    reading = workspace.reader(caller).read(question, workspace.today())
    return reading.query if isinstance(reading, Understood) else None


def has_frozen_dates(query: Query | None, question: str, workspace: Workspace, caller: Caller) -> bool:
    """For a project with a model, which turns "last week" into days that would never move. The reader does not."""
    period = getattr(query, "period", None)
    return period is not None and period.relative is None and read_alone(question, workspace, caller) is None
