"""Periods as people name them."""

from datetime import date

from tieout.language.periods import STANDARD, Calendar, Grain, Period, position
from tieout.language.scripts import Language
from tieout.report.messages import MESSAGES, say


def calendar_name(day: date, grain: Grain, language: Language, calendar: Calendar = STANDARD) -> str:
    """The day, week, month, quarter or year that starts on `day`."""
    if calendar.is_fiscal(grain):
        quarter = position(day, "quarter", calendar) % 4 + 1
        return say(f"calendar.fiscal_{grain}", language, year=calendar.year_of(day), quarter=quarter)
    month = MESSAGES.entry("months", language)[day.month - 1]
    return say(f"calendar.{grain}", language, year=day.year, quarter=(day.month + 2) // 3, month=month, day=day.day)


def label_name(label: str, grain: Grain, language: Language, calendar: Calendar) -> str:
    """A period as a metric query labels it: 2026, 2026-Q3, 2026-09, or a first day. Days stay as they are."""
    if grain == "day":
        return label
    return calendar_name(Period.from_label(str(label), grain, calendar).first, grain, language, calendar)


def period_name(
    period: Period | None, language: Language, calendar: Calendar = STANDARD, *, adverb: bool = False
) -> str:
    """`September 2026`, or as an adverb `in September 2026`."""
    form = "during" if adverb else "span"
    start, end = (period.start, period.end) if period else (None, None)
    grain = period and period.unit_in(calendar)
    if start and grain and grain != "week" and grain != "half":
        name = calendar_name(start, grain, language, calendar)
        return say(f"{form}.{'day' if grain == 'day' else 'whole'}", language, name=name)
    first, last = (calendar_name(day, "day", language) if day else "" for day in (start, end))
    if start and end and start.year == end.year:
        months = MESSAGES.entry("months", language)
        days = {"m1": months[start.month - 1], "d1": start.day, "m2": months[end.month - 1], "d2": end.day}
        first, last = (say(f"calendar.{side}", language, year=end.year, **days) for side in ("opening", "closing"))
    return say(f"{form}.{_bounds(start, end)}", language, start=first, end=last)


def exact_dates(period: Period | None, language: Language) -> str:
    start, end = (period.start, period.end) if period else (None, None)
    if start and start == end:
        return start.isoformat()
    return say(f"span.{_bounds(start, end)}", language, start=start, end=end)


def _bounds(start: date | None, end: date | None) -> str:
    return "between" if start and end else "since" if start else "until" if end else "all"


def short_month(label: str, language: Language) -> str:
    """`Sep 2026`, for the label 2026-09."""
    first = Period.from_label(label, "month").first
    return say(
        "calendar.month", language, year=first.year, month=MESSAGES.entry("months", language)[first.month - 1][:3]
    )
