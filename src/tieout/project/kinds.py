"""What a column holds, in terms that every engine shares."""

from typing import Literal

Kind = Literal["text", "integer", "decimal", "float", "boolean", "date", "datetime", "zoned_datetime", "other"]

NUMERIC: frozenset[Kind] = frozenset({"integer", "decimal", "float"})
TEMPORAL: frozenset[Kind] = frozenset({"date", "datetime", "zoned_datetime"})
