"""The period that a heading or a title names, and the dates of a row of headings."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from tieout.engines.files.cells import STORED_NUMBER
from tieout.engines.files.facts import Grain
from tieout.engines.files.reports import words
from tieout.language.numerals import read_numeral
from tieout.language.periods import ends_month

GRAINS: tuple[Grain, ...] = ("day", "month", "quarter", "year")

_MONTH_NAMES = "|".join(words.MONTH_NAMES)
_NAME = rf"(?<![a-z])(?P<name>{_MONTH_NAMES})(?![a-z])\.?"
_YEAR = r"(?<![\d.])(?P<year>(?:19|20)\d\d)"
_MONTH = r"(?P<month>1[0-2]|0?[1-9])"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])"
_SPAN = re.compile(
    rf"\d\d?\s*月?\s*[-~—–至到]\s*\d\d?\s*月|[上下]半年|前[二两三]季度|(?<![a-z])(?:h[12]|[12]h)(?![a-z])"
    rf"|(?<![a-z])(?:{_MONTH_NAMES})\s*(?:[-–]|to)\s*(?:{_MONTH_NAMES})(?![a-z])|(?:three|six|nine) months"
)
_NAMED_SPANS = {"上半年": (1, 6), "下半年": (7, 12), "前二季度": (1, 6), "前两季度": (1, 6), "前三季度": (1, 9)}
_PARTS = [
    re.compile(pattern)
    for pattern in (
        r"(?<![a-z])(?P<fiscal>(?:fy|fiscal(?: year)?) ?'?\d{2,4}(?:[-/]\d{2,4})?|\d{4} ?财年)",
        rf"{_YEAR}\s*[-/.年]\s*{_MONTH}\s*[-/.月]\s*{_DAY}(?!\d)日?(?: 00:00:00)?",
        rf"{_YEAR}(?:[-/.]|\s?m){_MONTH}(?![\d月])",
        rf"{_YEAR}(?P<month>0[1-9]|1[0-2])(?!\d)",
        rf"(?<![\d/]){_MONTH}/{_YEAR}(?!\d)",
        rf"{_YEAR}\s*[-/–—~至]\s*(?P<until>(?:19|20)?\d\d)(?![\d月])(?:学?年度?)?",
        rf"(?<!\d){_DAY}[- ]{_NAME}(?=[-, ]+\d{{4}}|$)",
        rf"{_NAME} {_DAY}(?:,|(?= \d{{4}}))",
        rf"{_NAME}(?:[-' ]'?(?P<short>\d\d)(?!\d))?",
        rf"(?P<han>十[一二]?|[一二三四五六七八九]|(?<!\d)(?:1[0-2]|0?[1-9]))\s*月(?:{_DAY}日|份)?",
        r"(?<![a-z])q(?:tr|uarter)? ?(?P<quarter>[1-4])(?!\d)(?:[-' ]'?(?P<short>\d\d)(?!\d))?",
        r"(?<!\d)(?P<quarter>[1-4])(?:q(?P<short>\d\d)?(?![a-z\d])|(?:st|nd|rd|th) quarter)",
        r"第?(?P<quarter>[1-4一二三四])季度?",
        rf"{_YEAR}(?![\d.])(?:\s*年度?|a(?![a-z]))?",
        r"(?P<year>二[〇零○][〇零○一二三四五六七八九]{2})年度?",
    )
]
_RANGE = re.compile(r" (?:[-–—]|to|through) |[~至到]|(?<=日)[-—]|(?<=\d{4}-\d\d-\d\d)[-_](?=\d{4}-)")
_YEAR_ENDED = re.compile(r"(years?|(12|twelve) months) end(ed|ing)", re.IGNORECASE)
_ASIDE = re.compile(
    r"\[.*?\]|\((?:\d|[a-z])\)|\*+|as (?:at|of)|(?:for the )?"
    r"(?:(?:year|quarter|period|(?:12|twelve) month)s?|month|(?<=months)) end(?:ed|ing)"
)


@dataclass(frozen=True)
class Heading:
    rest: str
    """Its words besides the period."""
    year: int | None = None
    quarter: int | None = None
    month: int | None = None
    day: int | None = None
    until: int | None = None
    """The second year of 2025/26."""
    fiscal: str | None = None
    is_span: bool = False
    """It names several months or a half year."""
    span: str = ""
    """Those, as they are written."""

    @property
    def months(self) -> tuple[int, int] | None:
        """The first and last of its span. H1 may be that of a fiscal year."""
        named = (n for word in re.findall("[a-z]{3,}", self.span) if (n := _month_number(word)))
        ends = [*map(int, re.findall(r"\d+", self.span)), *named]
        return (ends[0], ends[1]) if len(ends) == 2 and 0 < ends[0] < ends[1] <= 12 else _NAMED_SPANS.get(self.span)

    def as_quarter(self) -> "Heading":
        """Itself, unless its span is a quarter of the calendar."""
        first, last = self.months or (0, 0)
        is_quarter = first % 3 == 1 and last == first + 2 and not (self.fiscal or self.until)
        return replace(self, quarter=last // 3, span="", is_span=False) if is_quarter else self

    def holds(self, other: "Heading") -> bool:
        """Whether a shorter period lies within it. One that names no period, such as Total, holds them all."""
        first, last = self.months or (self.first_month, self.month or (self.quarter or 4) * 3)
        return first <= other.first_month <= last and (self.year == other.year or None in (self.year, other.year))

    @property
    def grain(self) -> Grain | None:
        named = zip(GRAINS, (self.day, self.month, self.quarter, self.year or self.fiscal), strict=True)
        return None if self.is_span else next((grain for grain, number in named if number), None)

    @property
    def period(self) -> "Heading":
        return replace(self, rest="")

    @property
    def first_month(self) -> int:
        return self.month or (self.quarter or 1) * 3 - 2

    @property
    def fiscal_year(self) -> int | None:
        """2026 for FY26, and none for FY25/26."""
        numbers = re.findall(r"\d+", self.fiscal or "")
        return 2000 + int(numbers[0]) % 100 if len(numbers) == 1 else None

    @property
    def label(self) -> str:
        """For a period that has no date."""
        year = self.fiscal or "/".join(str(year) for year in (self.year, self.until) if year)
        within = f"M{self.month:02}" if self.month else f"Q{self.quarter}" if self.quarter else ""
        return " ".join(
            filter(None, (year.upper(), self.span.upper() or within, f"D{self.day:02}" if self.day else ""))
        )


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Heading:
    rest = _ASIDE.sub(" ", unicodedata.normalize("NFKC", text.replace(STORED_NUMBER, "")).lower())
    span = next(iter(_SPAN.findall(rest)), "")
    rest, spans = _SPAN.subn(" ", rest)
    found: dict[str, str] = {}
    for pattern in _PARTS:
        if match := pattern.search(rest):
            found = {part: value for part, value in match.groupdict().items() if value} | found
            rest = f"{rest[: match.start()]} {rest[match.end() :]}"
    numbers = {part: int(numeral.value) for part, value in found.items() if (numeral := read_numeral(value))}
    year, until = numbers.get("year") or ("short" in numbers and 2000 + numbers["short"]) or None, numbers.get("until")
    if other_year := year and re.search(rf"{_YEAR}(?![\d.])", rest):  # a comparison, or a range
        until, spans = int(other_year["year"]), 1
    if not year and len(ends := re.findall(r"\d+", found.get("fiscal", ""))) == 2:  # FY2025/26
        year, until = 2000 + int(ends[0]) % 100, int(ends[1])
    heading = Heading(
        rest=" ".join(re.sub(r"\(\s*\)", "", rest).split()).strip(" ,:;_-–—/"),
        year=year,
        quarter=numbers.get("quarter"),
        month=numbers.get("month") or numbers.get("han") or _month_number(found.get("name", "")),
        day=numbers.get("day"),
        until=until and year and year // 100 * 100 + until % 100,
        fiscal=found.get("fiscal"),
        is_span=bool(spans),
        span=span,
    )
    if span == "three months" and heading.month in (3, 6, 9, 12):
        return Heading(heading.rest, year, quarter=heading.month // 3)
    return _year_ended(heading) if heading.month and _YEAR_ENDED.search(text) else heading


def whole_period(text: str) -> Heading | None:
    """The month, quarter or year that a range such as "1 October 2026 - 31 October 2026" covers exactly."""
    if (span := read_heading(text)).months == (1, 12) and span.year and not span.until:
        return Heading("", year=span.year)
    ends = [read_heading(end) for end in _RANGE.split(text)]
    if len(ends) != 2 or not all(end.day and end.month for end in ends) or not (year := ends[1].year):
        return None
    first, last = ends
    if first.year not in (None, year) or first.day != 1 or last.day != monthrange(year, last.first_month)[1]:
        return None
    if first.month == last.month:
        return Heading("", year=year, month=first.month)
    return whole_period(months := f"{year}年{first.month}-{last.month}月") or read_heading(months).period


def _month_number(word: str) -> int | None:
    return next((number for number, name in enumerate(words.MONTH_NAMES, 1) if re.fullmatch(name, word)), None)


def _year_ended(end: Heading) -> Heading:
    if end.month == 12:
        return Heading(end.rest, year=end.year)
    return Heading(end.rest, year=end.year and end.year - 1, until=end.year, fiscal=f"fy{end.year or ''}")


def is_period(cell: str) -> bool:
    """Whether a cell names a period and nothing else."""
    return len(cell) < 40 and (heading := read_heading(cell)).grain is not None and not heading.rest


Dated = tuple[Grain, dict[Heading, date]]
"""With the first day of each period, or the day that it names."""
Undated = Literal["no_year", "fiscal", "two_years"]


def date_periods(periods: Sequence[Heading], titled: Heading, *, is_balance: bool) -> Dated | Undated:
    """`periods` are of one grain, distinct and in the sheet's order. Those with no year take the title's."""
    grain = periods[0].grain
    assert grain
    if _are_fiscal(periods, titled) and not (is_balance and grain == "day"):
        return "fiscal"
    years = _years(periods, titled)
    if isinstance(years, str):
        return years
    try:
        days = [date(year, p.first_month, p.day or 1) for p, year in zip(periods, years, strict=True)]
    except ValueError:
        return "no_year"
    return _grain_of(days) if grain == "day" else grain, dict(zip(periods, days, strict=True))


def _are_fiscal(periods: Sequence[Heading], titled: Heading) -> bool:
    """Months are the same in any calendar. Dates a year apart, in another month than December, end fiscal years."""
    first = periods[0]
    if first.grain == "day":
        return len(periods) > 1 and first.month not in (1, 12) and len({(p.month, p.day) for p in periods}) == 1
    if first.grain == "month":
        return any(period.fiscal for period in periods)
    return any(p.fiscal or p.until for p in periods) or bool(titled.fiscal or (titled.until and not first.year))


def _years(periods: Sequence[Heading], titled: Heading) -> list[int] | Undated:
    """A year that is written once holds until the months start again."""
    turns = [after.first_month < before.first_month for before, after in pairwise(periods)]
    is_backwards = len(turns) > 1 and all(turns)
    year = periods[0].year
    if not year:
        is_whole_year = periods[0].first_month == 1 and len(periods) == 12
        year = titled.year or (titled.fiscal_year if is_whole_year else None)
        if not year:
            return "fiscal" if titled.fiscal else "no_year"
        if (any(turns) and not is_backwards) != bool(titled.until) or (titled.until or year + 1) != year + 1:
            return "two_years"
    years = [year]
    for period, turn in zip(periods[1:], turns, strict=True):
        years.append(period.year or years[-1] + (turn and not is_backwards))
    return years


def _grain_of(days: Sequence[date]) -> Grain:
    """Spreadsheets hold a month as its first or last day."""
    if not (all(day.day == 1 for day in days) or all(map(ends_month, days))):
        return "day"
    months = {day.month + 2 * (day.day == 1) for day in days}
    if len(days) > 1 and {(day.month, day.day) for day in days} in ({(1, 1)}, {(12, 31)}):
        return "year"
    return "quarter" if len(days) > 1 and months <= {3, 6, 9, 12} else "month"
