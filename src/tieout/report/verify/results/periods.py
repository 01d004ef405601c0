"""The period that a query keeps to, and which dates may be said of its figures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from sqlglot import exp

from tieout.language.periods import Grain
from tieout.report.verify.scope import ANY_YEAR, Day, Moment, Relative
from tieout.report.verify.words.patterns import stored_moment

ABOUT_TIME = re.compile(r"date|time|now|year|quarter|month|week|day|period|[ _](yr?|ym|dt|ds|ts|at|on)\b|[年月日期]")
MONTHS_IN = {r"\bmonth\b|%m|月": 1, r"\bquarter\b|季度": 3, r"\byear\b": 12}
LEAST_OF_YEAR = 3  # months; people say "2026 sales" of the year's last quarter, but not of its March
ALWAYS = Moment.between(None, None)
DAYS_APART: dict[Grain, range] = {
    "day": range(1, 2),
    "week": range(7, 8),
    "month": range(28, 32),
    "quarter": range(89, 93),
    "year": range(364, 367),
}


@dataclass(frozen=True)
class Dating:
    period: Moment | None = None
    """What all the rows are of, where the query has just one plain range of dates."""
    dates: tuple[Moment, ...] = ()
    """Each date that it writes out."""
    tests_time: bool = False
    """It has some condition on time, which may be one that it computes."""

    @classmethod
    def of(cls, period: Moment) -> Self:
        return cls(period, (period,), tests_time=True)

    def allows(self, said: Sequence[Moment], today: Day) -> bool:
        """Whether a figure of all the rows may be called these dates'. A date that the query computes never may."""
        if not (period := self.period):
            return all(any(map(each.touches, self.dates)) for each in said if not each.is_day)
        until_today = Moment(period.first, max(today, period.first)) if period.last == ALWAYS.last else period
        said = [each for each in said if not _dates_the_report(each, until_today)]
        if not all(each.touches(period) for each in said):
            return False
        if parts := [each for each in said if each.dimension == "time"]:
            return _are_its_months(parts, until_today, unfinished=_is_unfinished(period))
        # What is left is years. An open end may be where the data ends, so it is not held against them.
        enough = _months(until_today) >= LEAST_OF_YEAR or (period.first[1] == 1 and _is_unfinished(period))
        ends = [day for day in (period.first, period.last) if day not in (ALWAYS.first, ALWAYS.last)]
        return not said or (enough and _hold(said, *ends))

    @property
    def is_part_of_year(self) -> bool:
        period = self.period
        return period is not None and _months(period) < 12 and not _is_unfinished(period)


def lies_back(earlier: Moment, later: Moment, said: Relative) -> bool:
    """Whether one period starts as long before the other as the words say, if they do."""
    start, end = (
        date(year or 2000, month, 1) + timedelta(days=day) for year, month, day in (earlier.first, later.first)
    )
    grain = "year" if said.which == "year_ago" else said.grain
    return grain is None or (end - start).days in DAYS_APART[grain]


def _dates_the_report(said: Moment, period: Moment) -> bool:
    """A single day is more often the date of the text than its period, unless it lies inside that period."""
    inside = said.touches(period) and not (_hold([said], period.first) or _hold([said], period.last))
    return said.is_day and not (period.is_day or inside)


def _are_its_months(said: Sequence[Moment], period: Moment, *, unfinished: bool) -> bool:
    """A quarter's figure is not August's, nor is August's the quarter's, nor is May to May just "May"."""
    starts = any(each.first[1] == period.first[1] for each in said)
    ends = unfinished or any(each.last[1] == period.last[1] for each in said)
    long_enough = _months(period) <= 12 or any(each.year for each in said)
    return starts and ends and long_enough and _hold(said, period.first, period.last)


def _hold(spans: Sequence[Moment], *days: Day) -> bool:
    return all(any(span.touches(Moment(day, day)) for span in spans) for day in days)


def _months(period: Moment) -> int:
    return (period.last[0] - period.first[0]) * 12 + period.last[1] - period.first[1] + 1


def _is_unfinished(period: Moment) -> bool:
    """It has no end, or stops within a month, as one that runs to today does."""
    year, month, _ = period.last
    return period.last == ALWAYS.last or period.last < Moment.months(year, month, month).last


def dating_of(tree: exp.Expr) -> Dating:
    """One test of a date's column that is no plain range, such as `day < now()`, leaves the period unknown."""
    tests = [_Test(test) for test in tree.find_all(exp.Predicate) if not isinstance(test, exp.Is)]
    columns = {column for test in tests if test.dates for column in test.columns}
    ranges = [test.range for test in tests if test.dates or (test.columns & columns and not test.is_join)]
    years = (year for table in tree.find_all(exp.Table) for year in re.findall(r"(?:19|20)\d\d", table.name))
    dates = (*(each for test in tests for each in test.dates), *filter(None, map(stored_moment, years)))
    return Dating(
        period=_common(list(filter(None, ranges))) if all(ranges) else None,
        dates=dates,
        tests_time=bool(dates) or any(ABOUT_TIME.search(test.words) for test in tests),
    )


class _Test:
    """One comparison in the SQL, with the dates that it writes out."""

    def __init__(self, node: exp.Expr) -> None:
        parts = list(node.walk(prune=lambda part: isinstance(part, exp.Query)))
        self._node, self._bounds = node, [each for each in node.iter_expressions() if each is not node.this]
        self.columns = {part.name for part in parts if isinstance(part, exp.Column)}
        self.is_join = all(isinstance(bound, exp.Column) for bound in self._bounds)
        self.words = " ".join(f"{part.key} {part.name}" for part in parts).lower()
        self.dates = [self._just_inside(each) for each in map(self._date, self._bounds) if each]

    @property
    def range(self) -> Moment | None:
        """The days that it keeps, if it holds for every row."""
        node, dates = self._node, self.dates
        if node.find_ancestor(exp.Case, exp.Filter, exp.Or, exp.Not) or len(dates) != len(self._bounds) or not dates:
            return None
        if isinstance(node, exp.NEQ) or (isinstance(node, exp.In) and len(dates) > 1):
            return None
        return Moment(
            ALWAYS.first if isinstance(node, exp.LT | exp.LTE) else min(dates).first,
            ALWAYS.last if isinstance(node, exp.GT | exp.GTE) else max(dates).last,
        )

    def _date(self, bound: exp.Expr) -> Moment | None:
        """2026-03-01, 20260301, 2026-03%, 2026-Q1 or a month's number. It may be cast, but not computed with."""
        literals = [each for each in bound.find_all(exp.Literal) if re.search(r"\d", each.name)]
        if len(literals) != 1 or bound.find(exp.Column, exp.Binary, exp.Interval):
            return None
        if not (literals[0].is_string or ABOUT_TIME.search(self.words)):  # amount > 2000
            return None
        text = re.sub(r"^(\d{4})(\d\d)(\d\d)?$", r"\1-\2-\3", literals[0].name).rstrip("%-")
        months = next((months for unit, months in MONTHS_IN.items() if re.search(unit, self.words)), 0)
        if re.fullmatch(r"\d\d?", text) and isinstance(self._node, exp.EQ | exp.In | exp.Between):
            last = int(text) * months
            return Moment.months(ANY_YEAR, last - months + 1, last) if 0 < last <= 12 else None
        moment = stored_moment(text) if re.match(r"\d{4}", text) else None
        if moment and months and re.search("trunc|start of", self.words):  # a period goes by its first day
            return Moment.months(moment.year, moment.first[1], min(moment.first[1] + months - 1, 12))
        return moment

    def _just_inside(self, moment: Moment) -> Moment:
        """`< '2026-04-01'` speaks of 31 March, and `> 2025` of 2026."""
        if isinstance(self._node, exp.LT):
            (year, month, day), step = moment.first, -1
        elif isinstance(self._node, exp.GT) and not moment.is_day:
            (year, month, day), step = moment.last, 1
        else:
            return moment
        inside = date(year, month, 1) + timedelta(days=day - 1 + step)
        return Moment.between(inside, inside)


def _common(ranges: list[Moment]) -> Moment | None:
    """Of a start and an end, or of a year and a month in it. Two starts are two periods."""
    years, parts = ([each for each in ranges if bool(each.year) is has_year] for has_year in (True, False))
    if parts:
        whole_year = len(years) == len(parts) == 1 and years[0] == Moment.months(years[0].year, 1, 12)
        return parts[0].in_year(years[0].year) if whole_year else None
    firsts = {each.first for each in ranges} - {ALWAYS.first}
    lasts = {each.last for each in ranges} - {ALWAYS.last}
    period = Moment(max(firsts, default=ALWAYS.first), min(lasts, default=ALWAYS.last))
    return period if ranges and len(firsts) <= 1 and len(lasts) <= 1 and period.first <= period.last else None
