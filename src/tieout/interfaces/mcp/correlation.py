"""The correlation id by which a client groups its calls."""

import re
from collections.abc import Mapping
from typing import Any

from tieout.errors import Refusal

TRACE_ID = "trace_id"
"""The argument for a client that cannot set `_meta`. Every tool takes it, though none lists it."""
LABEL = re.compile(r"[\w.:@-]{1,64}", re.ASCII)
TRACEPARENT = re.compile(r"(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})-[0-9a-f]{2}(?:-.*)?")


def client_trace(meta: Mapping[str, Any] | None, argument: object) -> tuple[str | None, str | None]:
    """The client's trace and span. A traceparent that is not valid is ignored, as W3C Trace Context requires."""
    parent = TRACEPARENT.fullmatch(str((meta or {}).get("traceparent")))
    if not argument:
        return (parent[1], parent[2]) if parent else (None, None)
    if not isinstance(argument, str) or not LABEL.fullmatch(argument):
        raise Refusal("bad_arguments", f"That is not a valid {TRACE_ID}.", "Use up to 64 letters, digits and `_.:@-`.")
    return argument, parent[2] if parent and parent[1] == argument else None
