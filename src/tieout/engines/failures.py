"""The ways in which a query can fail, in the same words on every engine."""

import re

from pydantic import ByteSize

from tieout.errors import Refusal, SetupError, Unavailable
from tieout.project.specs import Limits

MAX_MESSAGE = 500
OVERSIZED = "tieout: oversized result"
"""The error that a query is made to raise, where the database counts its result's bytes."""
NO_ANSWER = "Check that the server is up, and that the host and port in its URL are right and can be reached."

_QUERY = re.compile(r"[\s(]*(SELECT|WITH|VALUES|TABLE)\b", re.IGNORECASE)

_HINTS = {
    "database_error": "Correct the query as the database's message says.",
    "unknown_column": "Check the column's spelling, and that its table is in the FROM clause.",
    "table_not_allowed": "Check the table's spelling. If it was dropped or renamed, run `tieout sync`.",
    "not_read_only": "Send one SELECT statement.",
}


class QueryFailed(Refusal):
    """The database rejected a statement.

    `about_data` is false only where the fault is certainly in the statement's text or types. Otherwise the message
    may quote a row's value, which could be a secret or belong to an excluded row.
    """

    def __init__(self, message: str, code: str = "database_error", *, about_data: bool = True, hint: str = "") -> None:
        shortened = message if len(message) <= MAX_MESSAGE else f"{message[:MAX_MESSAGE]}…"
        super().__init__(code, f"The database refused the query: {shortened.rstrip('.!')}.", hint or _HINTS[code])
        self.about_data = about_data


class TransientFailure(Unavailable):
    """The database dropped a sound query for reasons of its own, and is likely to finish it at another attempt."""


def not_a_read() -> QueryFailed:
    return QueryFailed("this connection runs one read at a time and nothing else", "not_read_only", about_data=False)


def require_query(sql: str) -> None:
    """For the servers whose read-only mode still lets through statements such as CALL or SET GLOBAL."""
    if not _QUERY.match(sql):
        raise not_a_read()


def timed_out(limits: Limits) -> Refusal:
    hint = "Narrow it with a time range or a filter on an indexed column, or aggregate before joining."
    return Refusal("timeout", f"The query was stopped after {round(limits.timeout_s, 3):g} seconds.", hint)


def too_large(limits: Limits) -> Refusal:
    hint = "Select fewer rows or columns, or shorten long values with SUBSTR."
    return Refusal("result_too_large", f"The result is larger than {limits.max_result_bytes:,} bytes.", hint)


def too_heavy(message: str) -> Refusal:
    return Refusal("too_costly", message, "Filter or aggregate earlier, so that fewer rows are read, joined or sorted.")


def too_many_bytes(scanned: int | None, limits: Limits, advice: str = "") -> Refusal:
    amount = "more" if scanned is None else f"about {in_bytes(scanned)}"
    message = f"The limit on a query's scan is {in_bytes(limits.max_scan_bytes)}, and this one would read {amount}."
    hint = f"Read fewer columns, or filter on a partition or clustering column. A LIMIT does not help.{advice}"
    return Refusal("too_costly", message, hint)


def in_bytes(count: int) -> str:
    return ByteSize(count).human_readable(decimal=True, separator=" ")


def unreachable(title: str, reason: object, hint: str | None = None) -> Unavailable:
    anything = "Check that the database is up, and that its URL in tieout.yaml names it and an account that may use it."
    return Unavailable("database_error", f"{title} cannot be read: {_in_one_line(reason)}.", hint or anything)


def refused_session(title: str, reason: object) -> SetupError:
    message = (
        f"The server took the login, but refused a statement that tieout sends to {title}: {_in_one_line(reason)}."
    )
    hint = "If it is another product behind the same protocol, start the URL with that product's name, as in doris://."
    return SetupError("bad_database", message, f"It may be older than tieout needs. {hint}")


def too_old(server: str, oldest: str) -> SetupError:
    message = f"The server is {server}, and tieout needs {oldest} or later."
    return SetupError("bad_database", message, "Point it at a replica that runs a newer version.")


def no_fixes(title: str) -> SetupError:
    message = f"tieout makes no fixes on {title}."
    return SetupError("writes_unsupported", message, "Remove `writes`, and fix the data at its source.")


def _in_one_line(reason: object) -> str:
    return " ".join(str(reason).split()).rstrip(".")
