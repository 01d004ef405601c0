"""When two columns hold the same values, though they are written differently."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any, Literal, NamedTuple, cast

from tieout.project.kinds import NUMERIC, Kind

Cell = Decimal | str | datetime | None
Column = Sequence[Cell]
Leniency = Literal["extra_columns", "later_section", "ties", "percent", "rounding", "spelling", "empty"]

TOLERANCE = Decimal("1e-9")
"""Relative: the noise of floating-point sums."""
MIN_DECIMALS = 2
MAX_ROUNDING_LOSS = Decimal("0.01")

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_PERIOD = re.compile(r"(\d{4})(?:-(\d\d)|-?Q([1-4]))?")
_WIDE = Context(prec=1000, rounding=ROUND_HALF_UP)


class Alignment(NamedTuple):
    """Two columns, rewritten so that cells which mean the same are equal."""

    gold: Column
    answer: Column
    leniencies: frozenset[Leniency] = frozenset()


def cell(value: Any, kind: Kind = "other") -> Cell:
    match value:
        case None:
            return None
        case int():
            return Decimal(value)
        case float():
            return Decimal(value if value.is_integer() else f"{value:.12g}")
        case str() if kind in NUMERIC and _NUMBER.fullmatch(value):
            return Decimal(value)
    return str(value)


def alignments(gold: Column, answer: Column, tolerance: Decimal | None, scale: Decimal | None) -> Iterator[Alignment]:
    """The ways to read the answer's cells as the gold's, strictest first. `scale` turns its unit into the gold's."""
    yield Alignment(gold, answer)
    texts = [any(isinstance(value, str) for value in column) for column in (gold, answer)]
    spelling: frozenset[Leniency] = frozenset({"spelling"} if any(texts) else ())
    if not all(texts) and (wanted := _numbers(gold)) and (given := _numbers(answer)):
        yield from _close(wanted, given, tolerance, spelling)
        if scale:
            yield from _close(
                wanted, [number and number * scale for number in given], tolerance, spelling | {"percent"}
            )
    if any(texts) and (first := _moments(gold)) and (second := _moments(answer)):
        yield Alignment(first, second, spelling)


Numbers = list[Decimal | None]


def _close(
    gold: Numbers, answer: Numbers, tolerance: Decimal | None, leniencies: frozenset[Leniency]
) -> Iterator[Alignment]:
    places = [_decimals(gold), _decimals(answer)]
    if tolerance is None:
        tolerance = TOLERANCE if any(places) else Decimal(0)  # counts and ids are exact
    yield Alignment(gold, _snapped(answer, gold, tolerance), leniencies)
    kept = max(min(places), MIN_DECIMALS)
    if kept < max(places):
        yield Alignment(_rounded(gold, kept), _rounded(answer, kept), leniencies | {"rounding"})


def _snapped(answer: Numbers, gold: Numbers, tolerance: Decimal) -> Numbers:
    """Each number as the nearest of the gold's, if that is near enough."""
    targets = sorted({number for number in gold if number is not None})

    def snap(number: Decimal) -> Decimal:
        at = bisect_left(targets, number)
        nearest = min(targets[max(at - 1, 0) : at + 1], key=lambda target: abs(target - number), default=number)
        return nearest if abs(nearest - number) <= tolerance * abs(nearest) else number

    return [None if number is None else snap(number) for number in answer]


def _rounded(numbers: Numbers, places: int) -> Numbers:
    """A number that rounding would change much, such as 0.004, stays as it is."""

    def shorten(number: Decimal) -> Decimal:
        short = number.quantize(Decimal(1).scaleb(-places), context=_WIDE)
        return short if abs(short - number) <= MAX_ROUNDING_LOSS * abs(number) else number

    return [number and shorten(number) for number in numbers]


def _decimals(numbers: Numbers) -> int:
    return max([0, *(-cast(int, number.normalize(_WIDE).as_tuple().exponent) for number in numbers if number)])


def _numbers(column: Column) -> Numbers | None:
    if any(isinstance(value, str) and not _NUMBER.fullmatch(value) for value in column):
        return None
    return [None if value is None else Decimal(str(value)) for value in column]


def _moments(column: Column) -> Column | None:
    with suppress(ValueError, OverflowError):
        return [None if value is None else _moment(str(value)) for value in column]
    return None


def _moment(text: str) -> datetime:
    """A period stands for its first moment, and a time with no zone for one in UTC."""
    if period := _PERIOD.fullmatch(text):
        year, month, quarter = period.groups()
        return datetime(int(year), int(month or int(quarter or 1) * 3 - 2), 1, tzinfo=UTC)
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
