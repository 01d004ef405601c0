"""A scope is the rows that words are about: a tuple of names, such as (East, May 2026).

Two names of one dimension add up, and names of different dimensions narrow. The empty scope is all the rows.
"""

from calendar import monthrange
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, Self

from tieout.language.periods import Grain

Day = tuple[int, int, int]
ANY_YEAR = 0
UNKNOWN = "?"
"""The dimension of a name that no row has."""


@dataclass(frozen=True)
class Label:
    """A stored value, or a named group of them, in folded text."""

    values: frozenset[str]
    dimension: str


@dataclass(frozen=True, order=True)
class Moment:
    """A span of days, both ends included."""

    first: Day
    last: Day

    @classmethod
    def months(cls, year: int, first: int, last: int) -> Self:
        return cls((year, first, 1), (year, last, monthrange(year or 2000, last)[1]))

    @classmethod
    def between(cls, first: date | None, last: date | None) -> Self:
        return cls((first or date.min).timetuple()[:3], (last or date.max).timetuple()[:3])

    @property
    def year(self) -> int:
        return self.first[0]

    @property
    def is_day(self) -> bool:
        return self.first == self.last

    @property
    def dimension(self) -> str:
        return "year" if (self.first[1:], self.last[1:]) == ((1, 1), (12, 31)) else "time"

    def in_year(self, year: int) -> "Moment":
        return Moment((year, *self.first[1:]), (year + self.last[0] - self.year, *self.last[1:]))

    def through(self, end: "Moment") -> "Moment":
        first = self if self.year else self.in_year(end.year)
        last = end if end.year else end.in_year(first.year)
        return Moment(first.first, last.last)

    def covers(self, other: "Moment") -> bool:
        if not other.year and self.dimension == "year":
            return True
        mine = self if self.year and other.year else self.in_year(other.year)
        return mine.first <= other.first and other.last <= mine.last

    def touches(self, other: "Moment") -> bool:
        years = {other.first[0], other.last[0] - 1, other.last[0]} - {other.first[0] - 1}
        spans = [self] if self.year and other.year else [self.in_year(year) for year in years]
        return any(span.first <= other.last and other.first <= span.last for span in spans)


@dataclass(frozen=True)
class Relative:
    """A period named by its place. "Last month" is `recent`: it may be the one asked about, or the one before."""

    which: Literal["current", "recent", "previous", "year_ago", "first"]
    grain: Grain | None = None
    dimension = "relative"

    @property
    def looks_back(self) -> bool:
        return self.which in ("previous", "year_ago")


@dataclass(frozen=True)
class Dated(Relative):
    """One that the calendar settles: "yesterday", "this year"."""

    spans: tuple[Moment, ...] = ()
    """Counted from today, and then from the period that the text speaks of."""


@dataclass(frozen=True)
class Places:
    """The rows at these places of a ranking, counted from one."""

    first: int
    last: int
    from_top: bool = True
    dimension = "place"


@dataclass(frozen=True)
class Statistic:
    """In place of the rows' sum. `shown` is the sum, of just the rows that the result holds."""

    which: Literal["mean", "median", "shown"]
    dimension = "statistic"


@dataclass(frozen=True)
class Without:
    names: tuple["Name", ...]
    dimension = "without"


Name = Label | Moment | Relative | Places | Statistic | Without
Scope = tuple[Name, ...]

HIGHEST, LOWEST = Places(1, 1), Places(1, 1, from_top=False)
MEAN, MEDIAN, SHOWN = Statistic("mean"), Statistic("median"), Statistic("shown")
CURRENT, RECENT, PREVIOUS = Relative("current"), Relative("recent"), Relative("previous")
YEAR_AGO, FIRST = Relative("year_ago"), Relative("first")


def is_time(name: Name) -> bool:
    return isinstance(name, Moment | Relative)


def is_stranger(name: Name | None) -> bool:
    return name is not None and name.dimension == UNKNOWN


def times_of(scope: Iterable[Name]) -> Scope:
    return tuple(filter(is_time, scope))


def labels_of(scope: Iterable[Name]) -> tuple[Label, ...]:
    return tuple(name for name in scope if isinstance(name, Label))


def moments_of(scope: Iterable[Name]) -> tuple[Moment, ...]:
    return tuple(name for name in scope if isinstance(name, Moment))


def dates_of(scope: Iterable[Name]) -> Scope:
    return tuple(name for name in scope if isinstance(name, Moment | Dated))


def outright(scope: Scope) -> Scope:
    """The names that pick rows by what they hold, and not by their place or in relation to others."""
    return tuple(name for name in scope if isinstance(name, Label | Moment | Dated))


def picks_rows(scope: Scope) -> bool:
    """Other than by their period."""
    return any(isinstance(name, Label | Places | Without) for name in scope)


def inherit(own: Iterable[Name], outer: Iterable[Name]) -> Scope:
    """The names, with the outer ones that they do not replace."""
    own = tuple(dict.fromkeys(own))
    return (*own, *(old for old in dict.fromkeys(outer) if not any(_replaces(new, old) for new in own)))


def _replaces(new: Name, old: Name) -> bool:
    if isinstance(new, Moment) and isinstance(old, Moment):
        return new.dimension == old.dimension or bool(new.year and old.year)
    if isinstance(new, Relative) and isinstance(old, Moment | Dated):
        return new.which in ("current", "recent")
    if isinstance(new, Places | Statistic | Without):
        return not is_time(old)
    if isinstance(old, Places | Statistic | Without):
        return not is_time(new)
    return new.dimension == old.dimension or (is_time(new) and is_time(old))


def members(scope: Scope) -> list[Scope]:
    """A scope for each name in its list: "East and South in May" gives East in May, and South in May."""
    dimensions = [name.dimension for name in scope]
    listed = next((dimension for dimension in dimensions if dimensions.count(dimension) > 1), None)
    shared = tuple(name for name in scope if name.dimension != listed)
    return [(name, *shared) for name in scope if name.dimension == listed] or [scope]


def looking_back(names: Scope) -> Scope:
    """As a reference, "last month" is the month before the subject's. "May last year" stays as it is."""

    def back(name: Name) -> Name:
        if isinstance(name, Dated) and name.which == "recent" and not moments_of(names):
            return YEAR_AGO if name.grain == "year" else Relative("previous", name.grain)
        return PREVIOUS if name == RECENT else name

    return tuple(map(back, names))


def rival_of(subject: Scope, named: Sequence[Name]) -> Name | None:
    """The latest other name of one of the subject's dimensions."""
    dimensions = {name.dimension for name in subject}
    return next((name for name in reversed(named) if name.dimension in dimensions and name not in subject), None)


def without_places(scope: Scope) -> list[Scope]:
    """In "East, the runner-up, sold …" the rank only describes a row that is named."""
    names = tuple(name for name in scope if not isinstance(name, Places))
    return [names] if any(isinstance(name, Label) or name.dimension == "time" for name in names) else []
