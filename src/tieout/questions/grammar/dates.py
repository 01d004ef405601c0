"""Time words that name one stretch of the calendar: yesterday, 上上个月, Q3, 2026-03, the last 30 days."""

from dataclasses import replace
from datetime import date

from tieout.language.periods import DAY, Grain, Unit, shift
from tieout.project.specs import PeriodSpec
from tieout.questions.days import YEARS, Days, day_of
from tieout.questions.grammar.rules import Setting, Stage
from tieout.questions.phrases import Noun, Tags

MAX_BACK: dict[Grain, int] = {"day": 36_500, "week": 5_200, "month": 1_200, "quarter": 400, "year": 100}

stage = Stage()


def tagged(days: Days | None) -> Tags | None:
    return {"days": days} if days else None


@stage.rule("!through|dash [INTEGER day_number NOUN]")
def numbered_first(setting: Setting, n: int, noun: Noun) -> list[Tags] | None:
    """1号店 is store 1, unless it is the stores on the 1st."""
    return [{"noun": noun}, {"integer": n}] if not noun.mark and setting.choose(True, False) else None


@stage.rule("DATE")
def written_date(_: Setting, parts: tuple[int, ...]) -> Tags | None:
    day = day_of(parts[0], parts[1], parts[2] if len(parts) > 2 else 1)
    return tagged(Days.around(day, "day" if len(parts) > 2 else "month")) if day else None


@stage.rule("!comparator|key_mark [DIGITS] !bound|currency")
def packed_date(setting: Setting, digits: str) -> Tags | None:
    if len(digits) not in (6, 8) or not digits.startswith("20") or digits.endswith("00"):
        return None
    return written_date(setting, tuple(int(part) for part in (digits[:4], digits[4:6], digits[6:]) if part))


@stage.rule("INTEGER slash INTEGER through INTEGER slash INTEGER")
def slashed_range(setting: Setting, *parts: int) -> list[Tags] | None:
    orders = (parts,) if setting.chinese else (parts, (parts[1], parts[0], parts[3], parts[2]))
    ranges = [(_yearless_day(a, b, setting), _yearless_day(c, d, setting)) for a, b, c, d in orders]
    possible: list[list[Tags]] = [[{"days": a}, {"through": True}, {"days": b}] for a, b in ranges if a and b]
    return setting.choose(*possible) if possible else None


@stage.rule("!comparator [INTEGER slash INTEGER]")
def slashed_day(setting: Setting, first: int, second: int) -> Tags | None:
    """3/5 is in March for some people, and in May for others."""
    orders = ((first, second),) if setting.chinese else ((first, second), (second, first))
    possible = [days for month, day in orders if (days := _yearless_day(month, day, setting))]
    return tagged(setting.choose(*possible)) if possible else None


@stage.rule("!comparator|currency|is|between [DOTTED] !bound|currency|percent|tenths|piece|through|and")
def dotted_month(setting: Setting, parts: tuple[int, int]) -> Tags | None:
    return written_date(setting, parts) if 2000 <= parts[0] <= setting.today.year else None


@stage.rule("!through [DOTTED day_mark]", "days through [DOTTED day_mark]")
def dotted_day(setting: Setting, parts: tuple[int, int]) -> Tags | None:
    return tagged(_yearless_day(*parts, setting))


@stage.rule("!metric|in|between|is [DOTTED through DOTTED day_mark?] !percent|currency|between_suffix|tenths")
def dotted_range(setting: Setting, first: tuple[int, int], last: tuple[int, int]) -> list[Tags] | None:
    start, end = dotted_day(setting, first), dotted_day(setting, last)
    return [start, {"through": True}, end] if start and end else None


def _yearless_day(month: int, day: int, setting: Setting) -> Days | None:
    found = day_of(setting.today.year, month, day)
    return Days(found, found, "day", yearless=True).latest(setting.today) if found else None


@stage.rule("NAMED_PERIOD")
def named_period(setting: Setting, period: PeriodSpec) -> Tags | None:
    if len(period.start) > len("MM-DD"):
        return tagged(Days(date.fromisoformat(period.start), date.fromisoformat(period.end)))
    start, end = (Days.around(date.fromisoformat(f"2000-{day}"), "day") for day in (period.start, period.end))
    days = Days(start.start, end.earliest(start.start).end, yearless=True)
    return tagged(days.latest(setting.today))


@stage.rule("ordinal_prefix INTEGER", "INTEGER ordinal_mark")
def ordinal(_: Setting, n: int) -> Tags:
    return {"ordinal": n}


@stage.rule(
    "[units_ago:1|last_or_rolling INTEGER? UNIT of] digits|month_name|quarter_prefix|half_prefix|units_ago|date"
)
def final(_: Setting, count: int | None, unit: Grain) -> Tags:
    """The "last day of March" is not yesterday."""
    return {"final": (1 if count is None else count, unit)}


@stage.rule("recent INTEGER? counter? complete counter? UNIT")
def last_whole(setting: Setting, count: int | None, unit: Grain) -> Tags | None:
    if count is None or count == 1:
        return units_ago(setting, 1, unit)
    if not 0 < count <= MAX_BACK[unit]:
        return None
    return tagged(Days(Days.around(setting.today, unit, count).start, Days.around(setting.today, unit, 1).end))


@stage.rule("prior INTEGER counter? UNIT", "!month_mark|days [INTEGER UNIT earlier] edge|glue|what_about")
def previous_few(setting: Setting, count: int, unit: Grain) -> Tags | None:
    few = last_few(setting, count, unit)
    return few and tagged(replace(few["days"], steps_back="surely"))


@stage.rule(
    "recent INTEGER counter? UNIT within?",
    "than|versus|against|with [front INTEGER counter? UNIT]",
    "!comparator|integer|digits [INTEGER counter UNIT within|onward]",
)
def last_few(setting: Setting, count: int, unit: Grain) -> Tags | None:
    if not 0 < count <= MAX_BACK[unit]:
        return None
    if unit == "quarter" and setting.choose(False, True):
        return last_whole(setting, count, unit)
    return tagged(Days(shift(setting.today, unit, -count) + DAY, setting.today, rolling=(count, unit)))


@stage.rule("!comparator|month_mark [INTEGER UNIT within]")
def within(setting: Setting, count: int, unit: Grain) -> Tags | None:
    """Not for 3月以来 and 2025年内, which name a month and a year."""
    return last_few(setting, count, unit) if unit in ("day", "week") or (unit == "year" and count < 10) else None


@stage.rule("recent half_word counter? UNIT within?", "half_word counter? UNIT within")
def last_half(setting: Setting, unit: Grain) -> Tags | None:
    return (
        last_few(setting, 6, "month") if unit == "year" else last_few(setting, 15, "day") if unit == "month" else None
    )


@stage.rule("rolling UNIT")
def past_one(setting: Setting, unit: Grain) -> Tags | None:
    return last_few(setting, 1, unit)


@stage.rule("last_or_rolling UNIT")
def in_the_last(setting: Setting, unit: Grain) -> Tags | None:
    return last_few(setting, 1, unit) if setting.choose(False, True) else units_ago(setting, 1, unit)


@stage.rule("[INTEGER month_mark] ago")
def month_before(setting: Setting, n: int) -> Tags | None:
    """3月之前 is before March; three months ago is 3个月之前."""
    return month(setting, n)


@stage.rule("INTEGER counter UNIT ago", "!month_mark|days [INTEGER UNIT ago] !integer")
def ago(setting: Setting, count: int, unit: Grain) -> Tags | None:
    return tagged(Days.around(setting.today, unit, count)) if count <= MAX_BACK[unit] // 10 else None


@stage.rule("that_very UNIT")
def that_very(setting: Setting, unit: Grain) -> Tags | None:
    return tagged(replace(Days.around(setting.today, unit), points_back=True)) if unit != "day" else None


@stage.rule("UNIT before_last")
def before_last(setting: Setting, unit: Grain) -> Tags | None:
    return units_ago(setting, 2, unit)


@stage.rule(
    "prior counter? UNIT", "!integer|units_ago [UNIT earlier] !integer|month_name|units_ago|quarter_prefix|days"
)
def previous(setting: Setting, unit: Grain) -> Tags | None:
    return tagged(replace(Days.around(setting.today, unit, 1), steps_back="surely"))


@stage.rule("UNITS_AGO counter? WEEKDAY")
def weekday(setting: Setting, count: int, day: int) -> Tags | None:
    """On a Thursday, "last Monday" may be this week's. 上周一 never is."""
    if count == 1 and day < setting.today.weekday() and not setting.chinese:
        count = setting.choose(1, 0)
    return tagged(Days.around(Days.around(setting.today, "week", count).start + DAY * day, "day"))


@stage.rule("UNITS_AGO counter? UNIT")
def units_ago(setting: Setting, count: int, unit: Grain) -> Tags | None:
    if unit == "day" and count:  # "the last day" is the last of something
        return None
    return tagged(replace(Days.around(setting.today, unit, count), steps_back="perhaps" if count == 1 else None))


@stage.rule("DAYS_AGO")
def days_ago(setting: Setting, count: int) -> Tags | None:
    return tagged(Days.around(setting.today, "day", count))


@stage.rule("YEARS_AGO")
def years_ago(setting: Setting, count: int) -> Tags | None:
    return units_ago(setting, count, "year")


@stage.rule("TO_DATE")
def to_date(setting: Setting, unit: Grain) -> Tags | None:
    return tagged(Days.around(setting.today, unit))


@stage.rule("whole_year")
def whole_year(setting: Setting) -> Tags | None:
    return tagged(replace(Days.around(setting.today, "year"), yearless=True))


def _nth(unit: Unit, n: int, setting: Setting) -> Tags | None:
    return tagged(Days.nth(unit, n, setting.today))


@stage.rule(
    "[INTEGER] and|comma integer and|comma integer month_mark",
    "[INTEGER] through|and integer month_mark",
    "INTEGER month_mark",
)
def month(setting: Setting, n: int) -> Tags | None:
    return _nth("month", n, setting)


@stage.rule("units_ago:1 MONTH_NAME")
def last_named_month(setting: Setting, n: int) -> Tags | None:
    """In October, "last September" may be last month or a year before it."""
    today = setting.today
    year = today.year - (n >= today.month or setting.choose(False, True))
    return tagged(Days.around(date(year, n, 1), "month"))


@stage.rule("units_ago:0 MONTH_NAME")
def this_named_month(setting: Setting, n: int) -> Tags | None:
    return tagged(Days.around(date(setting.today.year, n, 1), "month"))


@stage.rule("MONTH_NAME")
def month_by_name(setting: Setting, n: int) -> Tags:
    return dict.fromkeys(("days", "named_month"), Days.nth("month", n, setting.today))


@stage.rule("!top|bottom|front|comparator [DIGITS] quarter_prefix|half_prefix integer")
def year_of_quarter(setting: Setting, digits: str) -> Tags | None:
    return short_year(setting, digits)


@stage.rule("front INTEGER counter? quarter_mark")
def first_quarters(setting: Setting, count: int) -> Tags | None:
    """前三季度 is the year's first three."""
    first = Days.around(setting.today, "year").start
    return tagged(Days(first, shift(first, "quarter", count) - DAY, yearless=True)) if count == 3 else None


@stage.rule(
    "quarter_prefix INTEGER",
    "[INTEGER|ORDINAL] through|and integer|ordinal quarter_mark",
    "!front|top|bottom [INTEGER quarter_mark]",
    "INTEGER quarter_prefix !integer",
)
def quarter(setting: Setting, n: int) -> Tags | None:
    return _nth("quarter", n, setting)


@stage.rule("ORDINAL counter? UNIT of_year?")
def nth_quarter(setting: Setting, n: int, unit: Grain) -> Tags | None:
    return _nth("quarter", n, setting) if unit == "quarter" else None


@stage.rule("HALF", "half_prefix INTEGER", "ORDINAL half_word of_year?")
def half(setting: Setting, n: int) -> Tags | None:
    return _nth("half", n, setting)


@stage.rule("INTEGER year_mark")
def year(_: Setting, n: int) -> Tags | None:
    return tagged(Days.around(date(n, 1, 1), "year")) if n in YEARS else None


@stage.rule("[DIGITS] through|and digits year_mark", "DIGITS year_mark")
def short_year(setting: Setting, digits: str) -> Tags | None:
    return year(setting, 2000 + int(digits)) if len(digits) == 2 and 2000 + int(digits) <= setting.today.year else None


@stage.rule("!key_mark|currency|top|front [DIGITS] !currency|piece|percent|bound|counter")
def bare_year(setting: Setting, digits: str) -> Tags | None:
    n = int(digits)
    if len(digits) != 4 or not 1970 <= n <= setting.today.year + 1 or n % 100 == 0:
        return None
    return year(setting, n)
