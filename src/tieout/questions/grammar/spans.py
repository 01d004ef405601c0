"""Time phrases made of others: 去年3月, Sept 3rd 2025, 9月1日至15日, since March."""

from dataclasses import replace
from datetime import date

from tieout.language.periods import DAY, Grain, shift
from tieout.questions.days import Days, day_of
from tieout.questions.grammar.dates import tagged
from tieout.questions.grammar.rules import Setting, Stage
from tieout.questions.phrases import Tags

stage = Stage()


@stage.rule(
    "!marker [year_mark] against:year_ago",
    "days [possessive] days",
    "than|versus [in] days",
    "days [that_day|whole_month]",
)
def idle(_: Setting) -> list[Tags]:
    return []


@stage.rule(
    "DAYS INTEGER day_mark",
    "DAYS ORDINAL !unit|counter|half_word",
    "[DAYS INTEGER] through integer day_mark",
    "NAMED_MONTH INTEGER !noun|unit|extreme|percent",
)
def day_of_month(_: Setting, month: Days, n: int) -> Tags | None:
    day = day_of(month.start.year, month.start.month, n) if month.unit == "month" else None
    return tagged(Days(day, day, "day", month.yearless)) if day else None


@stage.rule("!top|bottom|comparator [INTEGER|ORDINAL through INTEGER|ORDINAL of? NAMED_MONTH]")
def days_then_month(setting: Setting, first: int, last: int, month: Days) -> list[Tags] | None:
    start, end = day_of_month(setting, month, first), day_of_month(setting, month, last)
    return [start, {"through": True}, end] if start and end else None


@stage.rule("!top|bottom|comparator|noun [INTEGER|ORDINAL of? NAMED_MONTH]")
def day_then_month(setting: Setting, n: int, month: Days) -> Tags | None:
    return day_of_month(setting, month, n)


@stage.rule("DAYS through|and [INTEGER|ORDINAL day_mark?] !noun|unit|counter")
def later_day(_: Setting, earlier: Days, n: int) -> Tags | None:
    day = day_of(earlier.start.year, earlier.start.month, n) if earlier.unit == "day" else None
    return tagged(Days(day, day, "day", earlier.yearless) if day and day > earlier.start else None)


@stage.rule("DAYS through|and [WEEKDAY]", "DAYS WEEKDAY")
def later_weekday(_: Setting, earlier: Days, n: int) -> Tags | None:
    day = Days.around(earlier.start, "week").start + DAY * n
    return tagged(Days.around(day, "day") if earlier.unit in ("day", "week") and day >= earlier.start else None)


@stage.rule("DAYS THIRD")
def third_of_month(_: Setting, month: Days, n: int) -> Tags | None:
    start = month.start + DAY * 10 * (n - 1)
    end = month.end if n == 3 else start + DAY * 9
    return tagged(Days(start, end, yearless=month.yearless) if month.unit == "month" else None)


@stage.rule("DAYS de? front INTEGER counter? UNIT")
def first_few(_: Setting, whole: Days, count: int, unit: Grain) -> Tags | None:
    if not 0 < count < 32 or unit == "week" or not whole.is_closed or whole.unit is None:
        return None
    days = Days(whole.start, shift(whole.start, unit, count) - DAY, yearless=whole.yearless)
    return tagged(days if whole.holds(days) else None)


@stage.rule("first INTEGER UNIT during DAYS")
def first_few_of(setting: Setting, count: int, unit: Grain, whole: Days) -> Tags | None:
    return first_few(setting, whole, count, unit)


@stage.rule("DAYS de? rear INTEGER counter? UNIT")
def final_few(_: Setting, whole: Days, count: int, unit: Grain) -> Tags | None:
    if not 0 < count < 32 or unit == "week" or whole.unit is None:
        return None
    days = Days(shift(whole.end + DAY, unit, -count), whole.end, unit if count == 1 else None, whole.yearless)
    return tagged(days if whole.holds(days) else None)


@stage.rule("FINAL DAYS")
def final_of(setting: Setting, final: tuple[int, Grain], whole: Days) -> Tags | None:
    return final_few(setting, whole, *final)


@stage.rule("!marker|extreme|top|bottom|integer [UNIT of? DAYS]")
def unit_of(_: Setting, unit: Grain, days: Days) -> Tags | None:
    """Such as "the month of May" and "the week of Sept 7"."""
    if unit == "week" and days.unit == "day" and days.start.weekday() == 0:
        return tagged(Days.around(days.start, "week"))
    return tagged(days if days.unit == unit else None)


@stage.rule("DAYS de|comma? DAYS")
def year_then_part(setting: Setting, year: Days, part: Days) -> Tags | None:
    if year.unit != "year" or year.yearless or not part.yearless:
        return None
    relative = year.steps_back or year.end >= setting.today
    return tagged(replace(part.in_year(year.start.year), yearless=False, year_start=year.start if relative else None))


@stage.rule("DAYS during|comma|dash|slash? DAYS")
def part_then_year(setting: Setting, part: Days, year: Days) -> Tags | None:
    return year_then_part(setting, year, part)


@stage.rule("!comparator|than|versus|with [INTEGER day_number]")
def day_alone(setting: Setting, n: int) -> Tags | None:
    """15号 is the latest, or that of the month which was last asked about."""
    month, asked = Days.around(setting.today, "month", ago=int(n > setting.today.day)), setting.asked
    if asked and asked.is_closed and (spoken := Days.around(asked.start, "month")).holds(asked):
        month = setting.choose(month, spoken)
    return day_of_month(setting, month, n)


@stage.rule(
    "until|through [DAYS end_mark]",
    "[DAYS start_mark] through|so_far|onward",
    "until|through [end_of DAYS]",
    "since|from [start_of DAYS]",
)
def edge_of_range(_: Setting, days: Days) -> Tags | None:
    return tagged(days)


@stage.rule("since|from [start_of UNIT]", "[OPENING] through|so_far|onward")
def opening(setting: Setting, unit: Grain) -> Tags | None:
    return tagged(replace(Days.around(setting.today, unit), yearless=unit == "year"))


@stage.rule(
    "from|between? DAYS through DAYS between_suffix|until_suffix?",
    "between DAYS and DAYS between_suffix?",
    "DAYS and DAYS between_suffix",
)
def range_of(_: Setting, first: Days, last: Days) -> Tags | None:
    if not (first.is_closed and last.is_closed):
        return None
    yearless = first.yearless and last.yearless
    if last.yearless:
        last = last.earliest(first.start)
    elif first.yearless:
        first = first.latest(last.end)
    if first.start > last.start or (first.end > last.end and first.unit is None):
        return None
    ends = (first, last) if first.unit and first.unit == last.unit and first.end < last.start else None
    return tagged(Days(first.start, last.end, yearless=yearless, ends=ends))


@stage.rule("from? DAYS so_far", "so_far during? DAYS", "since DAYS", "from? DAYS onward")
def since(setting: Setting, days: Days) -> Tags | None:
    """An unfinished period stays whole, so that it is compared like with like."""
    return tagged(days if days.end >= setting.today else Days(days.start, setting.today))


@stage.rule("after DAYS")
def after(setting: Setting, days: Days) -> Tags | None:
    return tagged(Days(days.end + DAY, setting.today) if days.end < setting.today else None)


@stage.rule("DAYS after_suffix")
def after_or_since(setting: Setting, days: Days) -> Tags | None:
    return since(setting, days) if setting.choose(True, False) else after(setting, days)


@stage.rule("before DAYS", "DAYS before_suffix")
def before(setting: Setting, days: Days) -> Tags | None:
    return tagged(_up_to(days.start - DAY, days, setting)) if days.is_closed else None


@stage.rule("!days [until DAYS until_suffix?]", "through DAYS until_suffix")
def until(setting: Setting, days: Days) -> Tags | None:
    return tagged(_up_to(days.end, days, setting))


def _up_to(end: date, named: Days, setting: Setting) -> Days:
    first = named.year_start
    return Days(setting.choose(date.min, first) if first and first <= end else date.min, end)


@stage.rule("DAYS comma? DAYS")
def until_then_period(_: Setting, limit: Days, whole: Days) -> Tags | None:
    """截至昨天本月."""
    inside = limit.start == date.min < whole.start <= limit.end <= whole.end
    return tagged(Days(whole.start, limit.end)) if inside else None


@stage.rule("!marker [UNIT against:previous]")
def step_against(_: Setting, unit: Grain) -> Tags:
    """月环比, once 上月 and 9月 have had their 月."""
    return {"against": "year_ago" if unit == "year" else unit}


@stage.rule("DAYS than|versus [units_ago:1] edge|glue")
def the_last(_: Setting, days: Days) -> Tags | None:
    """Such as "this week vs last"."""
    return tagged(days.preceding()) if days.unit else None


@stage.rule("[marker:each of DAYS]")
def each_of(_: Setting, days: Days) -> list[Tags] | None:
    return [{"periodic": days.rolling[1]}, {"days": days}] if days.rolling else None


@stage.rule("!days|de [meanwhile]")
def that_time(_: Setting) -> Tags:
    """期间 and 这段时间, with no period before them."""
    return {"theirs": True, "backward": True}
