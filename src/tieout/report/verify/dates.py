"""Reads the dates that prose names: March 2026, 10 月, Q3, 2026-03-05, last week."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date

from tieout.language.numerals import ORDINAL_WORDS, numeral_value
from tieout.language.periods import MONTHS_IN, STANDARD, WEEKDAYS, Calendar, Period, Unit, read_period

_MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?", "aug(?:ust)?"),
    *("sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_WEEKDAYS = {("weekend", "周末"): {5, 6}} | {
    (WEEKDAYS[at], f"周{name}", f"星期{name}"): {at} for at, name in enumerate("一二三四五六日")
}
_PIECES = {
    "year": r"(?P<year>(?:19|20)\d\d)",
    "month": r"(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])",
    "name": rf"(?P<name>{'|'.join(_MONTHS)})",
    "day": r"(?P<day>[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?",
    "to_day": r"(?: ?[-–~至到] ?(?P<last_day>[12]\d|3[01]|[1-9])(?:st|nd|rd|th)?)?",
    "in_year": r"(?:,? (?:of )?(?P<year>(?:19|20)\d\d)(?![.,]?\d)| (?P<ago>this|last) year)?",
    "fy": r"(?:fy ?|fiscal (?:year )?)(?:20)?(?P<fy>\d\d)",
    "year_zh": r"(?:(?:(?P<year>(?:19|20)\d\d) ?年|(?P<ago>[今去])年) ?)?",
}
_FORMS = (
    r"{year}[-/.]{month}[-/.]{day}(?:[t ]\d\d:\d\d(?::\d\d)?)?",
    r"{year}[-/]{month}",
    r"{month}/(?:{day}/)?{year}",
    r"{fy}(?:[- ]?(?:q(?P<quarter>[1-4])|h(?P<half>[12])))?",
    r"(?:q(?P<quarter>[1-4])|h(?P<half>[12])) (?:of )?{fy}",
    r"20(?P<fy>\d\d) ?财年(?: ?第? ?(?P<quarter>[1-4一二三四]) ?(?:季度|财季))?",
    r"(?:fy ?)?{year}[- ]?(?:q(?P<quarter>[1-4])|h(?P<half>[12]))",
    r"(?:q(?P<quarter>[1-4])|h(?P<half>[12])){in_year}",
    r"(?:(?P<quarter>first|second|third|fourth)[- ]quarter|(?P<half>first|second)[- ]half){in_year}",
    r"{name}(?:\.? {day}{to_day})?{in_year}",
    r"{day}{to_day} (?:of )?{name}{in_year}",
    r"{year_zh}{month} ?月 ?{day} ?[日号]?{to_day} ?[日号]",
    r"{year_zh}{month}(?: ?[-–—~至到] ?(?P<last_month>1[0-2]|[1-9]))? ?月份?",
    r"{year_zh}{month}(?:(?= ?[、和] ?\d\d? ?两?个?月)|(?<=[、和]\d) ?两个?月)",
    r"{year_zh}(?:第? ?(?P<quarter>[1-4一二三四]) ?季度|q(?P<q>[1-4])|(?P<half>[上下])半年)",
    r"(?:fy ?)?{year}(?: ?年度?)?",
    r"{day} ?日(?![元均])",
    r"(?<=the )(?=\d+[a-z]{{2}}\b(?![- ][a-z]+est)){day}",
    r"{day}(?: ?号)?(?! [oi]n )",
)
# A number that goes on, or that has a unit, is no part of a date.
_PATTERNS = [re.compile(form.format(**_PIECES) + r"(?:(?<![\da-z])|(?![\da-z%万亿]|[.,]\d))") for form in _FORMS]
_JOINT = re.compile(r" ?(?:[和与及、至到]|and) ?")
_UNITS: dict[Unit, str] = {
    "day": "天|日",
    "week": "week|周|星期",
    "month": "month|月",
    "quarter": "quarter|季度",
    "year": "year|年",
}
_RELATIVE = re.compile(
    rf"(?:(?P<this>this |current |(?=year[- ]to[- ]date|年初至今)|本|这个?|今|to(?=day))"
    r"|last |上个?|去|昨|yester(?=day))"
    rf"(?P<unit>day|{'|'.join(_UNITS.values())})(?:[- ]to[- ]date|初至今)?(?![a-z]|同期)"
)


class DateReader:
    def __init__(
        self, today: date, known: Sequence[Period], plain: Calendar = STANDARD, fiscal: Calendar = STANDARD
    ) -> None:
        """A date with no year gets the latest one in which it meets a `known` period. "Q2" is in the `plain` calendar,
        and "FY27 Q2" in the `fiscal` one."""
        self._plain, self._fiscal = plain, fiscal
        self._today, self._known = today, known
        self._current: dict[Unit, date] = {}
        days = [day for each in known for day in (each.first, each.last) if 1 < day.year < 9999]
        self._years = {year for day in days for year in (day.year, plain.year_of(day))}
        self._named_year, self._named_day, self._named_end = today.year, today, 0
        """What the text named last, from which a date takes the parts that it leaves out."""

    def read(self, text: str, start: int) -> tuple[Period, int, str | None] | None:
        """The date that starts here in folded text, where it ends, and a cue if it is counted from today."""
        is_listed = _JOINT.fullmatch(text, self._named_end, start)  # a bare number is a day only in "May 3 and 4"
        patterns = _PATTERNS if is_listed and self._named_end else _PATTERNS[:-1]
        if matches := [match for pattern in patterns if (match := pattern.match(text, start))]:
            match = max(matches, key=re.Match.end)
            parts = {name: part for name, part in match.groupdict().items() if part}
            try:
                period = self._period(parts) if parts.keys() - {"day"} else self._day(int(parts["day"]))
            except ValueError:
                return None
            self._named_day, self._named_end = period.first, match.end() if period.days == 1 else 0
            return period, match.end(), None
        if not (relative := _RELATIVE.match(text, start)):
            return None
        unit = next(unit for unit, words in _UNITS.items() if relative["unit"] in (unit, *words.split("|")))
        cue = "current" if relative["this"] is not None else "last year" if unit == "year" else "last period"
        # A text about April may call it "this month", if the results have nothing of the calendar's month.
        if cue == "current" and not self._is_known(Period.containing(self._today, unit, 0, self._plain)):
            self._current.setdefault(unit, self._named_day)
        day = self._current.get(unit, self._today)
        return Period.containing(day, unit, cue != "current", self._plain), relative.end(), cue

    def _day(self, number: int) -> Period:
        """The known day with this number that is nearest to the last date: "May 3 and 4", "on the 13th"."""
        days = (each for each in self._known if each.days == 1 and each.first.day == number)
        return min(days, key=lambda each: abs(each.first - self._named_day))

    def _period(self, parts: dict[str, str]) -> Period:
        if "fy" in parts:
            self._named_year = 2000 + int(parts["fy"])
            return _in_year(parts, self._named_year, self._fiscal)
        if "year" in parts or "ago" in parts:
            self._named_year = int(parts.get("year") or self._today.year - (parts["ago"] in ("last", "去")))
            return _in_year(parts, self._named_year, self._plain)
        begun = self._today.year - (_in_year(parts, self._today.year, self._plain).first > self._today)
        periods = (
            _in_year(parts, year, self._plain) for year in (self._named_year, *sorted(self._years, reverse=True))
        )
        return next(filter(self._is_known, periods), _in_year(parts, begun, self._plain))

    def _is_known(self, period: Period) -> bool:
        return any(map(period.overlaps, self._known))


def stored_period(label: str, year: int) -> Period | None:
    """The period that a row's label names. One with no year, such as "Jan", gets that year."""
    if period := read_period(label):
        return period
    found = DateReader(date(year, 12, 31), ()).read(label, 0) if label else None
    return found[0] if found and found[1] == len(label) else None


def _in_year(parts: dict[str, str], year: int, calendar: Calendar) -> Period:
    numbers = {
        name: ORDINAL_WORDS.get(part) or int(numeral_value(part) or 1 + (part == "下")) for name, part in parts.items()
    }
    if "name" in parts:
        numbers["month"] = next(month for month, name in enumerate(_MONTHS, 1) if re.fullmatch(name, parts["name"]))
    if "day" in numbers:
        first = date(year, numbers["month"], numbers["day"])
        return Period(start=first, end=first.replace(day=max(first.day, numbers.get("last_day", 1))))
    numbers["quarter"] = numbers.get("quarter") or numbers.get("q", 0)
    unit = next(unit for unit in MONTHS_IN if numbers.get(unit) or unit == "year")
    calendar = calendar if calendar.is_fiscal(unit) else STANDARD
    period = Period.containing(calendar.new_year(year), unit, 0 if unit == "year" else 1 - numbers[unit], calendar)
    return Period(
        start=period.start, end=period.shifted("month", max(numbers.get("last_month", 0) - period.last.month, 0)).end
    )


def span_of(periods: Iterable[Period]) -> Period:
    firsts, lasts = zip(*((each.first, each.last) for each in periods), strict=True)
    return Period.between(min(firsts), max(lasts))


def widened(periods: list[Period | None]) -> list[Period | None]:
    """Days that each start a week, month, quarter or year stand for those."""
    days = {period.first for period in periods if period and period.days == 1}
    units: tuple[Unit, ...] = ("year", "quarter", "month", "week") if len(days) > 1 else ()
    unit = next((unit for unit in units if all(Period.containing(day, unit).first == day for day in days)), None)
    return [period and period.widened(unit) for period in periods] if unit else periods


def weekdays(periods: Collection[Period]) -> Iterator[tuple[str, list[Period]]]:
    """Each name of a weekday, or of the weekend, that is enough to pick its days."""
    for names, numbers in _WEEKDAYS.items():
        days = [each for each in periods if each.days == 1 and each.first.weekday() in numbers]
        yield from ((name, days) for name in names if len(days) == len(numbers))


def may_be_called(period: Period, said: Period, today: date) -> bool:
    """Whether the figure of a whole period may be given these dates. A quarter's is not August's, nor the reverse."""
    if said.days == 1:  # as in "the week of 9 November"
        return said.first in (period.first, period.last)
    if not (period.overlaps(said) and said.is_closed and (period.start or not period.end)):
        return period.overlaps(said)
    period, said = (each.until(max(today, each.first)) for each in (period, said))
    common = (min(period.last, said.last) - max(period.first, said.first)).days + 1
    return common * 2 > period.days and not (0 < period.whole_months < 3 and said.days > period.days + 31)
