"""What an approver is shown of a proposed definition."""

from typing import Literal

from pydantic import BaseModel


class ChangedAnswer(BaseModel, frozen=True):
    question: str
    origin: Literal["log", "case"]
    """Someone asked it, or it is a regression case."""
    before: str | None
    """None where there is no answer without a model."""
    after: str | None


class Impact(BaseModel, frozen=True):
    changed: tuple[ChangedAnswer, ...]
    unchanged: int
    withheld: int
    """Other people's questions whose answers change, and whose words the viewer may not read."""
    unchecked: int
    """Those that only a model can answer, or that there was no time for."""


class DefinitionPreview(BaseModel, frozen=True):
    diff: str | None
    """Of the project's files. Like `warnings` and `impact`, it is only for those who may approve it."""
    warnings: tuple[str, ...]
    """Those that `tieout check` would newly give."""
    impact: Impact | None
    """On today's data, as the viewer's role sees it. Only while it waits."""
    as_patch: bool
    """The files are read-only or in git, so approving it gives the diff as a patch, and writes nothing."""
