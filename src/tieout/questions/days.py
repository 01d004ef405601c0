"""Spans of days, and calendar arithmetic on them."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, Self

from tieout.language.periods import DAY, DAYS_IN, MONTHS_IN, UNITS, Grain, Period, Unit, shift

YEARS = range(1900, 2100)


def day_of(year: int, month: int, day: int) -> date | None:
    valid = year in YEARS and 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1]
    return date(year, month, day) if valid else None


@dataclass(frozen=True)
class Days:
    """Both ends are included. `date.min` and `date.max` stand for an open end."""

    start: date
    end: date
    unit: Unit | None = None
    """Set when the span is exactly one calendar unit."""
    yearless: bool = False
    """The words gave no year, so a neighbouring phrase may."""
    steps_back: Literal["perhaps", "surely"] | None = None
    """In a comparison, "last month" perhaps and "the previous month" surely count back from the other period."""
    points_back: bool = False
    """当月 is the month that was last spoken of, if one was."""
    ends: "tuple[Days, Days] | None" = None
    """The two spans of "from … to …"."""
    rolling: tuple[int, Grain] | None = None
    """The count and unit of "the last three months"."""
    year_start: date | None = None
    """In "through March this year", the year may bound the span as well as date the month."""

    @classmethod
    def around(cls, day: date, unit: Unit, ago: int = 0) -> Self:
        """The calendar unit that holds the day, or an earlier one."""
        if unit in DAYS_IN:
            first = day - DAY * (day.weekday() if unit == "week" else 0)
        else:
            first = date(day.year, day.month - (day.month - 1) % MONTHS_IN[unit], 1)
        start = shift(first, unit, -ago)
        return cls(start, shift(start, unit, 1) - DAY, unit)

    @classmethod
    def nth(cls, unit: Unit, n: int, today: date) -> "Days | None":
        """The latest third month, say, that has begun."""
        if not 1 <= n <= 12 // MONTHS_IN[unit]:
            return None
        return replace(cls.around(date(today.year, 1, 1), unit, 1 - n), yearless=True).latest(today)

    @classmethod
    def of(cls, period: Period) -> "Days":
        days = cls(period.start or date.min, period.end or date.max)
        units = UNITS if days.is_closed else ()
        return next((whole for unit in units if (whole := cls.around(days.start, unit)).same(days)), days)

    @property
    def is_closed(self) -> bool:
        return self.start != date.min and self.end != date.max

    @property
    def length(self) -> int:
        return (self.end - self.start).days + 1

    def period(self) -> Period:
        return Period(
            start=None if self.start == date.min else self.start, end=None if self.end == date.max else self.end
        )

    def same(self, other: "Days") -> bool:
        return (self.start, self.end) == (other.start, other.end)

    def holds(self, other: "Days") -> bool:
        return self.start <= other.start and other.end <= self.end

    def moved(self, unit: Unit, count: int) -> "Days":
        """Whole months stay whole: February moved by a year ends on its last day."""
        start = shift(self.start, unit, count)
        end = shift(self.end + DAY, unit, count) - DAY if self.length > 1 else start
        ends = self.ends and (self.ends[0].moved(unit, count), self.ends[1].moved(unit, count))
        return replace(self, start=start, end=end, ends=ends)

    def preceding(self) -> "Days":
        """The span of the same length just before it."""
        return self.moved(self.unit, -1) if self.unit else self.moved("day", -self.length)

    def in_year(self, year: int) -> "Days":
        return self.moved("year", year - self.start.year)

    def latest(self, day: date) -> "Days":
        """Its last yearly return that had begun by that day."""
        days = self.in_year(day.year)
        return days if days.start <= day else self.in_year(day.year - 1)

    def earliest(self, day: date) -> "Days":
        """Its first yearly return that had not ended by that day."""
        days = self.in_year(day.year)
        return days if days.end >= day else self.in_year(day.year + 1)
