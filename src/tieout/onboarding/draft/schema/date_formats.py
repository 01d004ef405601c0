"""Finding the `format` of dates that are stored as numbers, or as text that is not ISO 8601."""

import re
from collections.abc import Iterable
from functools import cache

from tieout.project.time_formats import DatePart, TimeFormat

_DAYS = (
    *("yyyy/mm/dd", "yyyy/m/d", "yyyy-m-d", "yyyy.mm.dd", "yyyy.m.d", "yyyy年m月d日", "dd-mon-yyyy", "d mon yyyy"),
    *(mark.join(order) for order in (("d", "m", "yyyy"), ("m", "d", "yyyy")) for mark in "/-."),
)
FORMATS = (
    *("unix_seconds", "unix_milliseconds", "yyyymmdd", "yyyymmddhhmmss", "yyyymm", "yyyy-mm", "yyyy/mm", "yyyy年m月"),
    *(day + time for day in _DAYS for time in ("", " hh:mm:ss", " hh:mm", " h:mm:ss", " h:mm")),
)
_UNIX = {"unix_seconds": r"[3-9]\d{8}|[12]\d{9}", "unix_milliseconds": r"[3-9]\d{11}|[12]\d{12}"}
_PARTS = {"year": r"(?:19|20)\d\d", "month": "(?:{0}[1-9]|1[0-2])", "day": r"(?:{0}[1-9]|[12]\d|3[01])"}


def formats_of(values: Iterable[object]) -> list[str]:
    """Those that fit every value, the strictest first. 0 and -1 stand for no date."""
    fitting = list(FORMATS)
    for text in {str(value) for value in values} - {"0", "-1", ""}:
        fitting = [name for name in fitting if _pattern(name).fullmatch(text)]
    return fitting if len(fitting) < len(FORMATS) else []


def is_settled(formats: Iterable[str]) -> bool:
    """Whether they agree on the order of day and month, which takes a day past the 12th."""
    return len({tuple(part.unit for part in TimeFormat.parse(name).parts) for name in formats}) == 1


def day_of(value: object) -> str:
    """Text that is the same for all times of one day, in any of the formats."""
    text = str(value)
    if re.fullmatch(r"\d{10}|\d{13}", text):
        return str(int(text[:10]) // 86_400)
    return text[:8] if text.isdecimal() else re.split(r"[ T]\d\d?:", text)[0]


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(_UNIX.get(name) or "".join(map(_piece, TimeFormat.parse(name).pieces)))


def _piece(piece: DatePart | str) -> str:
    if isinstance(piece, str):
        return re.escape(piece)
    if piece.is_name:
        return "[A-Za-z]{3}"
    is_padded = len(piece.widths) == 1
    return _PARTS.get(piece.unit, r"\d\d" if is_padded else r"\d\d?").format("0" if is_padded else "0?")
