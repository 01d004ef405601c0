"""Trino's errors as tieout's. Their names are those of its StandardErrorCode."""

import re

from trino.exceptions import Error, TrinoQueryError

from tieout.engines.failures import QueryFailed, not_a_read, timed_out, unreachable
from tieout.engines.syntax.base import words
from tieout.errors import TieoutError
from tieout.project.specs import Limits

_SERVER_FAULTS = words("""
    ABANDONED_QUERY ADMINISTRATIVELY_KILLED ADMINISTRATIVELY_PREEMPTED CATALOG_NOT_FOUND CATALOG_UNAVAILABLE
    NO_NODES_AVAILABLE QUERY_QUEUE_FULL QUERY_REJECTED REMOTE_HOST_GONE SERVER_SHUTTING_DOWN SERVER_STARTING_UP
    TOO_MANY_REQUESTS_FAILED UNKNOWN_TRANSACTION USER_CANCELED
""")
_TOO_MANY_STAGES = "QUERY_HAS_TOO_MANY_STAGES"
_UNKNOWN_NAMES = {"COLUMN_NOT_FOUND": "unknown_column", "TABLE_NOT_FOUND": "table_not_allowed"}
_HINTS = {
    "TYPE_MISMATCH": "Trino never reads text as a time or a number. Write DATE '2026-09-01', or use CAST.",
    "FUNCTION_NOT_FOUND": "Use one of Trino's functions, and cast its arguments to types that it takes.",
    _TOO_MANY_STAGES: "Trino plans a WITH query anew for each use and each level of recursion. Use fewer of them.",
}
_POSITION = re.compile(r"^line \d+:\d+: ")  # in the SQL as it ran, which is not what the caller wrote


def explain_failure(error: Error, limits: Limits) -> TieoutError:
    if not isinstance(error, TrinoQueryError):
        return unreachable("Trino", error)
    name = error.error_name or ""
    message, has_position = _POSITION.subn("", error.message)
    if name in _SERVER_FAULTS:
        return unreachable("Trino", message)
    if name == "EXCEEDED_TIME_LIMIT":
        return timed_out(limits)
    if name == "READ_ONLY_VIOLATION":
        return not_a_read()
    # Only a fault found in the text has a position.
    if name != _TOO_MANY_STAGES and not (has_position and error.error_type == "USER_ERROR"):
        return QueryFailed(message)
    return QueryFailed(message, _UNKNOWN_NAMES.get(name, "database_error"), about_data=False, hint=_HINTS.get(name, ""))
