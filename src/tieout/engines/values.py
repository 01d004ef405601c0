"""Turning a driver's values into JSON values that mean the same."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, time
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any, Protocol

from pydantic_core import to_json

from tieout.engines.failures import too_large
from tieout.errors import Refusal
from tieout.project.specs import Limits

MAX_EXACT_INTEGER = 2**53
MAX_NESTING = 64
BATCH_ROWS = 1000

_MOMENT = re.compile(r"(?:(\d{4,}-\d\d-\d\d) )?(\d\d:\d\d:\d\d)(?:\.(\d+))?(?:([+-]\d\d)((?::\d\d)*))?")
_CALENDAR_PART = re.compile(r"([+-]?\d+) ([ymd])")
_CLOCK_PART = re.compile(r"([+-]?)(\d+):(\d\d):(\d\d(?:\.\d+)?)")

ColumnReader = Callable[[Sequence[Any]], list[Any]]
"""Turns the values of one column into JSON values."""


class RowSink(Protocol):
    """Where a streamed result goes, a batch at a time."""

    def extend(self, rows: list[list[Any]], /) -> None: ...

    def clear(self) -> None:
        """Drop the rows so far. It is called before each attempt at a query."""


def take_rows(
    rows: Iterable[Sequence[Any]], limits: Limits, sink: RowSink | None, readers: Sequence[ColumnReader] | None = None
) -> tuple[list[list[Any]], bool]:
    """The rows within the cap, unless they went to the sink, and whether there is another. It reads no further.

    With `readers`, whole columns are converted at once. That is quicker, but only safe if the server limits their size.
    """
    source, convert = iter(rows), _by_row if readers is None else partial(_by_column, readers)
    capped, kept = islice(source, limits.max_rows), []
    if sink is None:
        kept = convert(capped, limits)
    else:
        while batch := convert(islice(capped, BATCH_ROWS), limits):
            sink.extend(batch)
    return kept, next(source, None) is not None


def _by_row(rows: Iterable[Sequence[Any]], limits: Limits) -> list[list[Any]]:
    taken, room = [], limits.max_result_bytes
    for row in rows:
        taken.append(values := json_values(row))
        room -= len(to_json(values))
        if room < 0:
            raise too_large(limits)
    return taken


def _by_column(readers: Sequence[ColumnReader], rows: Iterable[Sequence[Any]], limits: Limits) -> list[list[Any]]:
    """A column with no reader is left out."""
    given = list(rows)
    columns = [read(column) for read, column in zip(readers, zip(*given, strict=True), strict=False)]
    taken = list(map(list, zip(*columns, strict=True))) if columns else [[] for _ in given]
    if len(to_json(taken)) - len(taken) - 1 > limits.max_result_bytes:  # less the commas and brackets around the rows
        raise too_large(limits)
    return taken


def json_values(values: Iterable[Any]) -> list[Any]:
    low, high = -MAX_EXACT_INTEGER, MAX_EXACT_INTEGER
    return [v if type(v) is str or (type(v) is int and low <= v <= high) else json_value(v) for v in values]


def json_value(value: Any, depth: int = 0) -> Any:
    match value:
        case Decimal():  # the commonest come first
            return format(value, "f") if value.is_finite() else None
        case int():
            return value if abs(value) <= MAX_EXACT_INTEGER else str(value)
        case float():
            return value if math.isfinite(value) else None
        case None | str():
            return value
        case date() | time():
            return value.isoformat()
        case bytes():
            return value.hex()
        case list() | tuple() | dict() if depth >= MAX_NESTING:
            raise value_too_deep()
        case list() | tuple():
            return [json_value(item, depth + 1) for item in value]
        case dict():
            return {str(json_value(key)): json_value(item, depth + 1) for key, item in value.items()}
    return str(value)


def value_too_deep() -> Refusal:
    message = f"A value in the result is nested more than {MAX_NESTING} deep."
    return Refusal("result_too_large", message, "Select a part of it, or cast it to text.")


def decode(text: bytes) -> str:
    """Bytes that are not UTF-8 are shown as escapes, so that values which differ still do."""
    return text.decode(errors="backslashreplace")


def iso_moment(text: str) -> str:
    """ISO 8601 for a date or time as SQL prints it. What has no such form, such as `infinity`, stays as it is."""
    if len(text) == len("2026-01-01 00:00:00") and text[10] == " ":  # as nearly all are
        return text.replace(" ", "T")
    if not (match := _MOMENT.fullmatch(text)):
        return text
    day, clock, fraction, zone_hours, zone_rest = match.groups("")
    fraction = f".{fraction:0<6}" if fraction.strip("0") else ""
    zone = zone_hours and zone_hours + (zone_rest or ":00")
    return f"{day and day + 'T'}{clock}{fraction}{zone}"


def iso_duration(text: str) -> str:
    """ISO 8601 for an interval such as `1 year 2 mons 04:05:06`. A month stays a month: it has no length in days."""
    if "infinity" in text:
        return text
    calendar = "".join(f"{int(count)}{unit.upper()}" for count, unit in _CALENDAR_PART.findall(text))
    clock = ""
    if match := _CLOCK_PART.search(text):
        sign, *counts = match.groups()
        parts = zip(map(Decimal, counts), "HMS", strict=True)
        clock = "".join(f"{sign.strip('+')}{count.normalize():f}{unit}" for count, unit in parts if count)
    return f"P{calendar}{clock and 'T' + clock}" if calendar or clock else "PT0S"
