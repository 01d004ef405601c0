"""The id by which a client ties its calls together."""

import re
from collections.abc import Mapping
from typing import Any

from tieout.errors import Refusal

ARGUMENT = "trace_id"
"""For a client that cannot set `_meta`. Every tool takes it."""
LABEL = re.compile(r"[\w.:@-]{1,64}", re.ASCII)
TRACEPARENT = re.compile(r"(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})-[0-9a-f]{2}(?:-.*)?")


def read_tie(meta: Mapping[str, Any] | None, argument: object) -> tuple[str | None, str | None]:
    """The client's trace and span. As W3C Trace Context has it, a traceparent that is not sound is ignored."""
    parent = TRACEPARENT.fullmatch(str((meta or {}).get("traceparent")))
    if not argument:
        return (parent[1], parent[2]) if parent else (None, None)
    if not isinstance(argument, str) or not LABEL.fullmatch(argument):
        raise Refusal("bad_arguments", f"That is no {ARGUMENT}.", "Use up to 64 letters, digits and `_.:@-`.")
    return argument, parent[2] if parent and parent[1] == argument else None
