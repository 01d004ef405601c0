"""Whether edits of a metric query can be answered, so that a choice that would fail is not offered."""

from pydantic import BaseModel, Field

from tieout.app.asking.reading import in_period
from tieout.app.messages import say_unavailable
from tieout.app.workspace import Workspace
from tieout.errors import Refusal
from tieout.gate import ApprovalRequired
from tieout.language.scripts import Language
from tieout.project import Caller
from tieout.semantic import MetricQuery

MAX_EDITS = 100


class Edit(BaseModel, frozen=True, extra="forbid"):
    query: MetricQuery
    period: str | None = Field(None, max_length=100, description="Words that set the query's period.")


def obstacles(edits: list[Edit], workspace: Workspace, caller: Caller, language: Language) -> list[str | None]:
    """For each edit, why it cannot be answered, or None if it can. None of them is run."""
    caller.require("ask")
    reader, today = workspace.reader(caller), workspace.today()

    def obstacle(edit: Edit) -> str | None:
        try:
            workspace.metrics.check(in_period(edit.query, edit.period, reader, today), caller, today)
        except ApprovalRequired:
            return None
        except Refusal as refusal:
            return say_unavailable(refusal, language)
        return None

    return [obstacle(edit) for edit in edits]
