"""What a column holds, in terms that every engine shares."""

from typing import Literal

Kind = Literal["text", "integer", "decimal", "float", "boolean", "date", "datetime", "zoned_datetime", "other"]

NUMERIC: frozenset[Kind] = frozenset({"integer", "decimal", "float"})
TEMPORAL: frozenset[Kind] = frozenset({"date", "datetime", "zoned_datetime"})


def is_currency(unit: str) -> bool:
    """Whether a metric's unit is a code such as CNY."""
    return len(unit) == 3 and unit.isascii() and unit.isupper()
