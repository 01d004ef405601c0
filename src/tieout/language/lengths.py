"""Lengths of time as the project file writes them: `7 days`, `month to date`, `start of year`."""

import re
from dataclasses import dataclass
from datetime import date
from typing import cast

from tieout.language.periods import DAY, MONTHS_IN, Calendar, Grain, Period, ends_month, month_end, shift

_UNIT = "(day|week|month|quarter|year)"


@dataclass(frozen=True)
class Length:
    count: int
    unit: Grain

    def before(self, period: Period) -> Period:
        """The period, moved back. Only whole months stay whole: a week that ends with its month keeps its length."""
        first, last = (day and shift(day, self.unit, -self.count) for day in (period.start, period.end))
        to_month_end = self.unit in MONTHS_IN and period.first.day == 1 and ends_month(period.last)
        return Period(start=first, end=month_end(last) if last and to_month_end else last)


@dataclass(frozen=True)
class Window:
    """The days up to a date: so many of them, those since its week or month began, or, with neither, all."""

    length: Length | None = None
    since: Grain | None = None

    def ending(self, day: date, calendar: Calendar, *, keeps_months_whole: bool = True) -> Period:
        """Two months to 29 February begin on 1 January if months are kept whole, and otherwise on 30 December."""
        if self.length and not keeps_months_whole:
            return Period(start=shift(day, self.length.unit, -self.length.count) + DAY, end=day)
        if self.length:
            return Period(start=shift(day + DAY, self.length.unit, -self.length.count), end=day)
        return Period(start=self.since and Period.containing(day, self.since, calendar=calendar).start, end=day)


def read_length(text: str) -> Length:
    if not (match := re.fullmatch(rf"([1-9][0-9]{{0,2}}) {_UNIT}s?", text.strip().lower())):
        raise ValueError(f"{text[:40]} is not a length of time. Write one such as 7 days, 4 weeks or 12 months.")
    return Length(int(match[1]), cast(Grain, match[2]))


def read_window(text: str) -> Window:
    if match := re.fullmatch(rf"all|{_UNIT} to date", text.strip().lower()):
        return Window(since=cast(Grain | None, match[1]))
    try:
        return Window(read_length(text))
    except ValueError:
        raise ValueError(f"{text[:40]} is not a window. Write 7 days, 12 months, month to date, or all.") from None


def read_offset(text: str) -> Length | Grain:
    """A length, or for `start of month` the unit."""
    match = re.fullmatch(rf"start of {_UNIT}", text.strip().lower())
    return cast(Grain, match[1]) if match else read_length(text)
