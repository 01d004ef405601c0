"""What a period is compared with."""

from datetime import date
from typing import Literal

from tieout.errors import Refusal
from tieout.language.periods import DAYS_IN, MONTHS_IN, Grain, Period, ends_month, month_end, position, shift

EARLIEST = date(1000, 1, 1)
"""MySQL's first date."""

Compare = Literal["previous", "year_ago"] | Period


def check_period(period: Period, today: date) -> None:
    start, end = period.start, period.end
    if start and end and start > end:
        raise Refusal("invalid_query", f"The period starts on {start}, after its end on {end}.", "Swap the two.")
    if start and start > today:
        raise Refusal("future_period", f"The period starts on {start}, and today is {today}.", "Ask about the past.")
    if (earliest := start or end) and earliest < EARLIEST:
        raise Refusal("invalid_query", f"{earliest} is before the year {EARLIEST.year}.", "Write the year in full.")


def compared_spans(asked: Period, compare: Compare, grain: Grain | None, today: date) -> tuple[Period, Period]:
    """The days to measure, and the days to compare them with. Where one is cut to today, so is the other."""
    if isinstance(compare, Period):
        return _with_named(asked, compare, grain, today)
    current = asked.until(today)
    months, days = _distance(asked, compare, grain)
    if days:
        earlier = current.shifted("day", -days)
    else:
        by_months = grain in MONTHS_IN if grain else current.first <= current.last.replace(day=1)
        to_end = by_months and ends_month(current.last)
        earlier = Period(
            start=_add_months(current.first, -months), end=_add_months(current.last, -months, to_end=to_end)
        )
    check_period(earlier, today)
    return current, earlier


def counterpart(day: date, current: Period, earlier: Period, compare: Compare, grain: Grain) -> int:
    """The position of the period that the day's own is compared with."""
    if compare == "year_ago" and grain == "day":
        return position(_add_months(day, -12), grain)
    return position(day, grain) - position(current.first, grain) + position(earlier.first, grain)


def _distance(asked: Period, compare: Compare, grain: Grain | None) -> tuple[int, int]:
    """How far back the comparison lies: in months, or else in days."""
    if compare == "year_ago":
        return (0, 52 * 7) if grain == "week" else (12, 0)
    if grain:
        return MONTHS_IN.get(grain, 0), DAYS_IN.get(grain, 0)
    return (asked.whole_months, 0) if asked.whole_months else (0, asked.days)


def _with_named(asked: Period, other: Period, grain: Grain | None, today: date) -> tuple[Period, Period]:
    check_period(other, today)
    if other.start is None:
        raise Refusal("period_required", "The period to compare with has no start.", "Give it a start and an end.")
    named = Period(start=other.start, end=other.end or today)
    current = asked.until(min(today, _same_part(named, asked, today)))
    earlier = named.until(min(today, _same_part(asked, named, today)))
    if grain and len(current.positions(grain)) != len(earlier.positions(grain)):
        raise Refusal(
            "invalid_query",
            f"By {grain}, the period has {len(current.positions(grain))} rows and the one to compare with has "
            f"{len(earlier.positions(grain))}.",
            "Compare periods of one length, or leave out the grain.",
        )
    return current, earlier


def _same_part(span: Period, other: Period, today: date) -> date:
    """The day that is as far into `other` as today is into `span`, if that is unfinished."""
    if span.last <= today:
        return other.last
    if span.whole_months and other.whole_months:
        months = position(other.first, "month") - position(span.first, "month")
        return _add_months(today, months, to_end=ends_month(today))
    return other.first + (today - span.first)


def _add_months(day: date, months: int, *, to_end: bool = False) -> date:
    moved = shift(day, "month", months)
    return month_end(moved) if to_end else moved
