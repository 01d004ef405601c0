"""The functions that the rules in dates.grammar build time phrases with. None means that the words are no such date."""

from calendar import monthrange
from dataclasses import replace
from datetime import date

from tieout.language.holidays import holiday_period
from tieout.language.periods import (
    DAY,
    DAYS_IN,
    MONTHS_IN,
    STANDARD,
    Calendar,
    Grain,
    Offset,
    Period,
    Relative,
    Unit,
    shift,
)
from tieout.questions.context import ReadingContext
from tieout.questions.phrases import NounPhrase, Phrase, TimePhrase
from tieout.questions.query.relative import moving, moving_like

YEARS = range(1900, 2100)
MAX_BACK: dict[Grain, int] = {"day": 36_500, "week": 5_200, "month": 1_200, "quarter": 400, "year": 100}


def _unit(day: date, unit: Unit, ago: int = 0, calendar: Calendar = STANDARD, *, yearless: bool = False) -> TimePhrase:
    period = Period.containing(day, unit, ago, calendar)
    return TimePhrase(period, unit, yearless, calendar=calendar if calendar.is_fiscal(unit) else STANDARD)


def _ago(context: ReadingContext, unit: Unit, count: int = 0) -> TimePhrase:
    """The week, month and so on that is so many before the current one."""
    time = _moving(context, _unit(context.today, unit, count, context.calendar), unit)
    return replace(time, calendar_year=context.today.year - count) if unit == "year" and not context.fiscal else time


def _moving(context: ReadingContext, time: TimePhrase, unit: Unit) -> TimePhrase:
    return replace(time, period=moving(time.period, unit, context.today, context.calendar))


def _from(context: ReadingContext, time: TimePhrase, first: TimePhrase, last: TimePhrase | None = None) -> TimePhrase:
    """A phrase that is made of others is relative to today as far as they are."""
    return replace(time, period=moving_like(time.period, first.period, context.today, (last or first).period))


def _range(first: date, last: date, *, yearless: bool = False) -> TimePhrase:
    return TimePhrase(Period.between(first, last), yearless=yearless)


def _day(year: int, month: int, day: int, *, yearless: bool = False) -> TimePhrase | None:
    valid = year in YEARS and 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1]
    return _unit(date(year, month, day), "day", yearless=yearless) if valid else None


def _orders(context: ReadingContext, month: int, day: int) -> list[tuple[int, int]]:
    """3/5 is in March for some people, and in May for others. In Chinese it is in March."""
    return [(month, day)] if context.is_chinese else [(month, day), (day, month)]


def written_date(_: ReadingContext, parts: tuple[int, ...]) -> TimePhrase | None:
    day = _day(parts[0], parts[1], parts[2] if len(parts) > 2 else 1)
    return day if len(parts) > 2 else day and _unit(day.period.first, "month")


def packed_date(context: ReadingContext, digits: str) -> TimePhrase | None:
    if len(digits) not in (6, 8) or not digits.startswith("20") or digits.endswith("00"):
        return None
    return written_date(context, tuple(int(part) for part in (digits[:4], digits[4:6], digits[6:]) if part))


def dotted_month(context: ReadingContext, parts: tuple[int, int]) -> TimePhrase | None:
    return written_date(context, parts) if 2000 <= parts[0] <= context.today.year else None


def dotted_day(context: ReadingContext, parts: tuple[int, int]) -> TimePhrase | None:
    day = _day(context.today.year, *parts, yearless=True)
    return day and day.latest(context.today)


def dotted_range(context: ReadingContext, first: tuple[int, int], last: tuple[int, int]) -> TimePhrase | None:
    start, end = dotted_day(context, first), dotted_day(context, last)
    return date_range(context, start, end) if start and end else None


def slashed_day(context: ReadingContext, first: int, second: int) -> TimePhrase | None:
    possible = [day for parts in _orders(context, first, second) if (day := dotted_day(context, parts))]
    return context.choose(*possible) if possible else None


def slashed_range(context: ReadingContext, *parts: int) -> TimePhrase | None:
    orders = zip(_orders(context, *parts[:2]), _orders(context, *parts[2:]), strict=True)
    possible = [days for first, last in orders if (days := dotted_range(context, first, last))]
    return context.choose(*possible) if possible else None


def named_period(context: ReadingContext, name: str) -> TimePhrase:
    spec = context.project.catalog.project.periods[name]
    if len(spec.start) > len("MM-DD"):
        return _range(date.fromisoformat(spec.start), date.fromisoformat(spec.end))
    first, last = (date.fromisoformat(f"2000-{day}") for day in (spec.start, spec.end))
    return _range(first, _unit(last, "day").earliest(first).period.last, yearless=True).latest(context.today)


def unit_ago(context: ReadingContext, count: int, unit: Grain) -> TimePhrase | None:
    return _ago(context, unit, count) if count <= MAX_BACK[unit] // 10 else None


def unit_ahead(context: ReadingContext, count: int, unit: Grain) -> TimePhrase:
    return _ago(context, unit, -count)


def next_units(context: ReadingContext, count: int, unit: Grain) -> TimePhrase | None:
    """That length of time, from tomorrow. The next two months may also be whole ones."""
    if not 0 < count <= MAX_BACK[unit] // 10:
        return None
    if unit in MONTHS_IN and context.choose(False, True):
        return _moving(
            context, _range(_ago(context, unit, -1).period.first, _ago(context, unit, -count).period.last), unit
        )
    return _rolling(context, count, unit)


def _rolling(context: ReadingContext, count: int, unit: Grain) -> TimePhrase:
    """The days after today, up to so many units on; or if `count` is negative, those that end with today."""
    months, days = MONTHS_IN.get(unit, 0) * count, DAYS_IN.get(unit, 0) * count
    near, far = Offset(unit="day", days=int(count > 0)), Offset(unit="day", months=months, days=days + (count < 0))
    relative = Relative(start=near, end=far) if count > 0 else Relative(start=far, end=near)
    return TimePhrase(Period(relative=relative).on(context.today))


def relative_unit(context: ReadingContext, count: int, unit: Grain) -> TimePhrase | None:
    """This month, last month and so on. "The last day" is the last of something, and not yesterday."""
    if unit == "day" and count:
        return None
    return replace(_ago(context, unit, count), steps_back="perhaps" if count == 1 else None)


def last_complete_units(context: ReadingContext, count: int | None, unit: Grain) -> TimePhrase | None:
    if count is None or count == 1:
        return relative_unit(context, 1, unit)
    if not 0 < count <= MAX_BACK[unit]:
        return None
    return _moving(context, _range(_ago(context, unit, count).period.first, _ago(context, unit, 1).period.last), unit)


def last_units(context: ReadingContext, count: int, unit: Grain) -> TimePhrase | None:
    """That length of time, ending today. The last two quarters may also be whole ones."""
    if not 0 < count <= MAX_BACK[unit]:
        return None
    if unit == "quarter" and context.choose(False, True):
        return last_complete_units(context, count, unit)
    return replace(_rolling(context, -count, unit), rolling=(count, unit))


def last_or_rolling_unit(context: ReadingContext, unit: Grain) -> TimePhrase | None:
    return context.choose(relative_unit, last_units)(context, 1, unit)


def weekday(context: ReadingContext, weeks_ago: int, day: int) -> TimePhrase:
    """On a Thursday, "last Monday" may be this week's. 上周一 never is."""
    into_week = DAY * ((day - context.calendar.first_weekday) % 7)
    if weeks_ago == 1 and _ago(context, "week").period.first + into_week < context.today and not context.is_chinese:
        weeks_ago = context.choose(1, 0)
    return _moving(context, _unit(_ago(context, "week", weeks_ago).period.first + into_week, "day"), "week")


def weekend(context: ReadingContext, weeks_ago: int) -> TimePhrase:
    """A Sunday goes with the Saturday before it, whichever day the week starts on."""
    sunday = Period.containing(context.today, "week", weeks_ago).last
    return TimePhrase(moving(Period(start=sunday - DAY, end=sunday), "week", context.today, STANDARD))


def holiday(context: ReadingContext, name: str) -> TimePhrase | None:
    """The latest that has begun."""
    period = holiday_period(name, context.today.year, context.country)
    return TimePhrase(period, yearless=True, country=context.country).latest(context.today) if period else None


def holiday_ago(context: ReadingContext, ago: int, name: str) -> TimePhrase | None:
    """ "This Christmas" is this year's, and "last Christmas" the latest that is over."""
    if not (time := holiday(context, name)) or ago > 1:
        return None
    time = time.in_year_of(context.today)
    return replace(time.in_year_of(context.today, -ago * (time.period.last >= context.today)), yearless=False)


def nth_of_year(context: ReadingContext, unit: Unit, n: int) -> TimePhrase | None:
    """The latest third month, say, that has begun."""
    if not 1 <= n <= 12 // MONTHS_IN[unit]:
        return None
    calendar = context.calendar if context.calendar.is_fiscal(unit) else STANDARD
    first = calendar.new_year(context.today.year)
    return _unit(first, unit, 1 - n, calendar, yearless=True).latest(context.today)


def last_named_month(context: ReadingContext, month: int) -> TimePhrase:
    """In October, "last September" may be last month or a year before it."""
    today = context.today
    return _unit(date(today.year - (month >= today.month or context.choose(False, True)), month, 1), "month")


def month_of_this_year(context: ReadingContext, month: int) -> TimePhrase:
    return _unit(date(context.today.year, month, 1), "month")


def first_three_quarters(context: ReadingContext) -> TimePhrase:
    first = _ago(context, "year").period.first
    return replace(_range(first, shift(first, "quarter", 3) - DAY, yearless=True), calendar=context.calendar)


def year(context: ReadingContext, number: int) -> TimePhrase | None:
    if number not in YEARS:
        return None
    return replace(_unit(context.calendar.new_year(number), "year", 0, context.calendar), calendar_year=number)


def fiscal_year(context: ReadingContext, digits: str) -> TimePhrase | None:
    """FY27, or FY2027."""
    time = year(context, int(digits) + 2000 * (len(digits) == 2))
    return time and replace(time, calendar_year=None)


def short_year(context: ReadingContext, digits: str) -> TimePhrase | None:
    return year(context, 2000 + int(digits)) if len(digits) == 2 and 2000 + int(digits) <= context.today.year else None


def bare_year(context: ReadingContext, digits: str) -> TimePhrase | None:
    plausible = len(digits) == 4 and 1970 <= int(digits) <= context.today.year + 1 and not digits.endswith("00")
    return year(context, int(digits)) if plausible else None


def day_of_month(context: ReadingContext, month: TimePhrase, day: int) -> TimePhrase | None:
    first = month.period.first
    time = _day(first.year, first.month, day, yearless=month.yearless) if month.unit == "month" else None
    return time and _from(context, time, month)


def days_of_month(context: ReadingContext, first: int, last: int, month: TimePhrase) -> TimePhrase | None:
    start, end = day_of_month(context, month, first), day_of_month(context, month, last)
    return date_range(context, start, end) if start and end and first <= last else None


def day_alone(context: ReadingContext, day: int) -> TimePhrase | None:
    """15号 is the latest one, or that of the month which was last asked about."""
    month, asked = _unit(context.today, "month", ago=int(day > context.today.day)), context.previous.period
    if asked and asked.is_closed and len(asked.positions("month")) == 1:
        month = context.choose(month, _unit(asked.first, "month"))
    return day_of_month(context, month, day)


def later_day(context: ReadingContext, earlier: TimePhrase, day: int) -> TimePhrase | None:
    first = earlier.period.first
    time = _day(first.year, first.month, day, yearless=earlier.yearless) if day > first.day else None
    return time and _from(context, time, earlier)


def later_weekday(context: ReadingContext, earlier: TimePhrase, day: int) -> TimePhrase | None:
    first = earlier.period.first
    later = first + DAY * ((day - first.weekday()) % 7)
    is_same_week = earlier.unit in ("day", "week") and later in Period.containing(first, "week", 0, context.calendar)
    return _from(context, _unit(later, "day"), earlier) if is_same_week else None


def third_of_month(context: ReadingContext, month: TimePhrase, n: int) -> TimePhrase:
    first = month.period.first + DAY * 10 * (n - 1)
    return _from(
        context, _range(first, month.period.last if n == 3 else first + DAY * 9, yearless=month.yearless), month
    )


def first_units(context: ReadingContext, whole: TimePhrase, count: int, unit: Grain) -> TimePhrase | None:
    if not 0 < count < 32 or unit == "week":
        return None
    part = _range(whole.period.first, shift(whole.period.first, unit, count) - DAY, yearless=whole.yearless)
    return _from(context, replace(part, calendar=whole.calendar), whole) if whole.period.covers(part.period) else None


def final_units(context: ReadingContext, whole: TimePhrase, count: int | None, unit: Grain) -> TimePhrase | None:
    count = 1 if count is None else count
    if not 0 < count < 32 or unit == "week":
        return None
    part = Period.between(shift(whole.period.last + DAY, unit, -count), whole.period.last)
    time = TimePhrase(part, unit if count == 1 else None, whole.yearless, calendar=whole.calendar)
    return _from(context, time, whole) if whole.period.covers(part) else None


def unit_named_by(context: ReadingContext, unit: Grain, time: TimePhrase) -> TimePhrase | None:
    if unit == "week" and time.unit == "day" and time.period.first.weekday() == context.calendar.first_weekday:
        return _from(context, _unit(time.period.first, "week", 0, context.calendar), time)
    return time if time.unit == unit else None


def part_of_year(context: ReadingContext, year: TimePhrase, part: TimePhrase) -> TimePhrase:
    first, is_relative = year.period.first, year.steps_back or year.period.last >= context.today
    if year.calendar_year and not part.calendar.is_fiscal("year"):
        first = date(year.calendar_year, 1, 1)
    dated = part.earliest(first) if first.month > 1 else part.in_year_of(first)
    if year.period.relative and not dated.period.holiday:
        calendar = year.calendar if first.month > 1 else STANDARD
        dated = replace(dated, period=moving(dated.period, "year", context.today, calendar))
    return replace(dated, yearless=False, year_start=first if is_relative else None)


def date_range(context: ReadingContext, first: TimePhrase, last: TimePhrase) -> TimePhrase | None:
    if not (first.period.is_closed and last.period.is_closed):
        return None
    start, end = first.period, last.period
    if last.yearless:
        end = last.earliest(start.first).period
    elif first.yearless:
        start = first.latest(end.last).period
    if start.first > end.first or (start.last > end.last and first.unit is None):
        return None
    ends = (start, end) if first.unit and first.unit == last.unit and start.last < end.first else None
    period, yearless = Period.between(start.first, end.last), first.yearless and last.yearless
    return _from(context, TimePhrase(period, yearless=yearless, ends=ends, calendar=first.calendar), first, last)


def since(context: ReadingContext, time: TimePhrase) -> TimePhrase:
    """An unfinished period stays whole, so that it is compared like with like."""
    if context.today in time.period:
        return replace(time, to_date=True)
    return _onward(context, time.period.first, time)


def after(context: ReadingContext, time: TimePhrase) -> TimePhrase | None:
    return _onward(context, time.period.last + DAY, time) if time.period.end else None


def _onward(context: ReadingContext, first: date, named: TimePhrase) -> TimePhrase:
    if first > context.today:
        return _from(context, _range(first, date.max), named)
    return _from(context, _range(first, context.today), named, _ago(context, "day"))


def before(context: ReadingContext, time: TimePhrase) -> TimePhrase | None:
    return _up_to(context, time.period.first - DAY, time) if time.period.is_closed else None


def until(context: ReadingContext, time: TimePhrase) -> TimePhrase:
    return _up_to(context, time.period.last, time)


def _up_to(context: ReadingContext, last: date, named: TimePhrase) -> TimePhrase:
    first = named.year_start
    start = context.choose(date.min, first) if first and first <= last else date.min
    return _from(context, _range(start, last), named)


def cut_short(context: ReadingContext, limit: TimePhrase, whole: TimePhrase) -> TimePhrase | None:
    inside = limit.period.start is None and whole.period.start is not None and limit.period.last in whole.period
    return _from(context, TimePhrase(whole.period.until(limit.period.last)), whole, limit) if inside else None


def preceding(context: ReadingContext, time: TimePhrase) -> TimePhrase:
    return _from(context, replace(time, period=time.period.preceding()), time)


def each_unit_of(_: ReadingContext, time: TimePhrase) -> list[Phrase] | None:
    return [NounPhrase(time.rolling[1], mark="periodic"), time] if time.rolling else None
