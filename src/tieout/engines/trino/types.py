"""Trino's types, and reading their values from the protocol's JSON without loss."""

import re
from base64 import b64decode
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from tieout.engines.values import MAX_NESTING, iso_duration, iso_moment, value_too_deep
from tieout.project.kinds import Kind

Signature = dict[str, Any]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("tinyint", "smallint", "integer", "bigint"), "integer"),
    **dict.fromkeys(("real", "double"), "float"),
    **dict.fromkeys(("char", "varchar"), "text"),
    **dict.fromkeys(("decimal", "number"), "decimal"),
    "boolean": "boolean",
    "date": "date",
    "timestamp": "datetime",
    "timestamp with time zone": "zoned_datetime",
}
_PRECISION = re.compile(r"\([\d, ]+\)")


def kind_of(type_name: str) -> Kind:
    return _KINDS.get(_PRECISION.sub("", type_name), "other")


def read_value(value: Any, type_: Signature, depth: int = 0) -> Any:
    """The client's own reading turns a month into days, and fails on a year past 9999."""
    if value is None:
        return None
    if depth > MAX_NESTING:
        raise value_too_deep()
    inner = [argument["value"] for argument in type_["arguments"]]
    match type_["rawType"]:
        case "array":
            return [read_value(item, inner[0], depth + 1) for item in value]
        case "map":
            return {read_value(k, inner[0], depth + 1): read_value(v, inner[1], depth + 1) for k, v in value.items()}
        case "row":
            items = [read_value(v, field["typeSignature"], depth + 1) for v, field in zip(value, inner, strict=True)]
            named = {
                field["fieldName"]["name"]: v for v, field in zip(items, inner, strict=True) if "fieldName" in field
            }
            return named if len(named) == len(items) else items
        case name:
            return _READERS[name](value) if name in _READERS else value


def _zoned(text: str) -> str:
    """Each value has a zone of its own: an offset, or a name such as Asia/Shanghai."""
    moment, _, zone = text.rpartition(" ")
    if zone.startswith(("+", "-")):
        return iso_moment(moment) + zone
    try:
        whole_seconds = datetime.fromisoformat(moment).replace(microsecond=0)
        return iso_moment(moment) + whole_seconds.replace(tzinfo=ZoneInfo(zone)).isoformat()[19:]
    except (ValueError, LookupError):  # a year or a zone that Python lacks
        return text


def _months(text: str) -> str:
    sign, years, months = "-" * text.startswith("-"), *text.lstrip("-").split("-")
    return _duration(sign, {"y": years, "m": months})


def _seconds(text: str) -> str:
    sign, days, clock = "-" * text.startswith("-"), *text.lstrip("-").split()
    return _duration(sign, {"d": days}, clock)


def _duration(sign: str, counts: dict[str, str], clock: str = "") -> str:
    calendar = (f"{sign}{count} {unit}" for unit, count in counts.items() if int(count))
    return iso_duration(" ".join([*calendar, sign + clock]))


_READERS: dict[str, Any] = {
    "real": float,  # NaN and the infinities come as text
    "double": float,
    "varbinary": b64decode,
    "time": iso_moment,
    "time with time zone": iso_moment,
    "timestamp": iso_moment,
    "timestamp with time zone": _zoned,
    "interval year to month": _months,
    "interval day to second": _seconds,
}
