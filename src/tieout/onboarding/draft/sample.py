"""A table's first rows. They suggest a guess cheaply, before a query tests it on the whole table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import repeat
from typing import Any

NO_DATES = ("0000", "0001", "1000", "1753", "1899", "1900", "1970", "2099", "2999", "9999")
"""The years that applications write where there is no date."""


@dataclass(eq=False, kw_only=True)
class Sample:
    cells: dict[str, list[Any]] = field(default_factory=dict)
    """By column."""
    has_all_rows: bool = False

    @property
    def sampled(self) -> int:
        return max(map(len, self.cells.values()), default=0)

    def values(self, column: str) -> list[Any]:
        return [cell for cell in self.cells.get(column, ()) if cell is not None and cell != ""]

    def rows(self, *columns: str) -> Iterator[tuple[Any, ...]]:
        """None at all, if one of the columns was not read."""
        return zip(*(self.cells.get(name, ()) for name in columns), strict=False)

    def numbers(self, columns: list[str], by: str | None = None) -> Iterator[tuple[str, list[float]]]:
        """The rows that have a number in each of these columns, each with its value of `by`."""
        for key, cells in zip(self.cells.get(by, ()) if by else repeat(""), self.rows(*columns), strict=False):
            with suppress(TypeError, ValueError):
                yield str(key), list(map(float, cells))

    def figures(self, column: str) -> list[float]:
        return [value for _, (value,) in self.numbers([column])]

    def grouped(self, column: str, by: str) -> dict[str, list[float]]:
        groups = defaultdict(list)
        for key, (value,) in self.numbers([column], by):
            groups[key].append(value)
        return dict(groups)

    def series(self, columns: Sequence[str], order: Sequence[str], entity: Sequence[str]) -> list[list[list[float]]]:
        """For each entity, its rows in order. A row needs a number in the first column, and other blanks are 0."""
        places = ([str(cell).zfill(20) for cell in row] for row in self.rows(*entity, *order))
        found = defaultdict(list)
        for place, (first, *others) in sorted(zip(places, self.rows(*columns), strict=False), key=lambda row: row[0]):
            with suppress(TypeError, ValueError):
                row = [float(first), *(float(cell or 0) for cell in others)]
                found[tuple(place[: len(entity)])].append(row)
        return list(found.values())

    def gaps(self, start: str, end: str, *others: str) -> Iterator[tuple[Any, ...]]:
        """For each row with both dates, the seconds between them, and then its other cells."""
        for first, last, *cells in self.rows(start, end, *others):
            with suppress(TypeError, ValueError):
                yield (datetime.fromisoformat(str(last)) - datetime.fromisoformat(str(first))).total_seconds(), *cells

    def distinct(self, columns: list[str]) -> int:
        """How many different combinations they have."""
        return len(set(zip(*(map(str, self.cells.get(name, ())) for name in columns), strict=False)))

    def has_negatives(self, column: str) -> bool:
        return any(value < 0 for value in self.figures(column))

    def has_own_values(self, column: str, share: float = 0.8) -> bool:
        """Whether it has at least this many different values for each row."""
        return len(set(map(str, values := self.values(column)))) >= share * len(values)

    def is_constant_within(self, column: str, key: str) -> bool:
        """False if no rows share a value of the key."""
        groups: dict[str, list[object]] = defaultdict(list)
        for owner, value in self.rows(key, column):
            groups[str(owner)] += [] if owner is None or value is None else [value]
        several = [values for values in groups.values() if len(values) > 1]
        return bool(several) and all(len(set(values)) == 1 for values in several)

    def follows_from(self, column: str, other: str, *, by_presence: bool = False) -> bool:
        """It varies, and each value of the other column goes with one of its values."""
        cells = [not cell if by_presence else str(cell) for cell in self.cells[column]]
        pairs = set(zip(map(str, self.cells.get(other, ())), cells, strict=False))
        return len(set(cells)) > 1 and len(pairs) == self.distinct([other]) < self.sampled
