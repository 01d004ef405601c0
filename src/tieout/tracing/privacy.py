"""Who may see a trace's content, and what of it may leave the machine."""

import os
import re
from typing import Any, Self

from pydantic import BaseModel

from tieout.project import Caller, Permission, Project
from tieout.project.specs import RoleSpec
from tieout.tracing.steps import Trace

REVEALING: frozenset[Permission] = frozenset({"waive", "read_code"})

AMBIENT = (
    *("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING", "LANGCHAIN_TRACING_V2", "LANGCHAIN_HANDLER"),
    *("DBOS__CLOUD", "FASTAPI_OTEL_AUTO_CONFIGURE", "OTEL_EXPORTER_OTLP_HEADERS", "OTEL_EXPORTER_OTLP_TRACES_HEADERS"),
)
"""Set for some other program, these would have a library send prompts, requests or that program's key."""

_NO_ROLE = RoleSpec()
_PERSONAL = re.compile(
    r"""(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+        # an email address
    | (?P<figure>\d{4}-\d\d-\d\d(?!\d)(?:[ T]\d\d:)? | \d+\.\d+(?![.\d]))
    | \d(?:[ ().-]{0,2}\d){8,}[Xx]?                     # a phone, card or identity number
    | (?P<small>\d+)""",
    re.VERBOSE | re.ASCII,
)


class DataAccess(BaseModel, frozen=True):
    """What a caller may see. It is stored with a trace, since roles change."""

    rows: dict[str, str]
    unmask: frozenset[str]
    can: frozenset[Permission]
    private: bool

    @classmethod
    def of(cls, caller: Caller, project: Project, *, private: bool = False) -> Self:
        role = project.roles.get(caller.role or "", _NO_ROLE)
        return cls(rows=role.rows, unmask=frozenset(role.unmask), can=caller.can & REVEALING, private=private)

    def covers(self, other: "DataAccess") -> bool:
        as_much = self.rows.items() <= other.rows.items() and self.unmask >= other.unmask and self.can >= other.can
        return as_much and not other.private


def forget_ambient_telemetry() -> None:
    for name in AMBIENT:
        os.environ.pop(name, None)


def may_hold_secrets(trace: Trace, *accesses: DataAccess) -> bool:
    """The asker is shown some, or tried to look up a masked value, and so had typed it."""
    shown = trace.private or any(access.unmask or access.private for access in accesses)
    return shown or any(step.error == "masked_column" for step in trace.steps)


def scrubbed(value: Any) -> Any:
    """Without what looks like a masked value, which people also type from memory."""
    match value:
        case str():
            return _PERSONAL.sub(lambda found: found[0] if found.lastgroup else "****", value)
        case int() if abs(value) >= 10**8:
            return "****"
        case list():
            return [scrubbed(item) for item in value]
        case dict():
            return {scrubbed(key): scrubbed(item) for key, item in value.items()}
    return value
