"""Calendar arithmetic: periods, their labels, and what a period is compared with."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from tieout.errors import Refusal
from tieout.project.kinds import Grain
from tieout.semantic.query import Period

DAY = timedelta(days=1)
MONTHS_IN: dict[Grain, int] = {"month": 1, "quarter": 3, "year": 12}
DAYS_IN: dict[Grain, int] = {"day": 1, "week": 7}
EARLIEST = date(1000, 1, 1)
"""MySQL's first date."""

Compare = Literal["previous", "year_ago"] | Period


@dataclass(frozen=True)
class Span:
    """Days, both included."""

    start: date
    end: date

    @property
    def period(self) -> Period:
        return Period(start=self.start, end=self.end)

    @property
    def whole_months(self) -> int:
        """How many calendar months it is made of, or 0 if it begins or ends inside one."""
        whole = self.start.day == 1 and _ends_month(self.end)
        return _month_number(self.end) - _month_number(self.start) + 1 if whole else 0

    def count(self, grain: Grain) -> int:
        return position(self.end, grain) - position(self.start, grain) + 1


def position(day: date, grain: Grain) -> int:
    """The number of the day's period. Consecutive periods have consecutive numbers."""
    if grain in DAYS_IN:
        return (day.toordinal() - 1) // DAYS_IN[grain]  # day 1 was a Monday
    return _month_number(day) // MONTHS_IN[grain]


def first_day(number: int, grain: Grain) -> date:
    if grain in DAYS_IN:
        return date.fromordinal(number * DAYS_IN[grain] + 1)
    year, month = divmod(number * MONTHS_IN[grain], 12)
    return date(year, month + 1, 1)


def whole_periods(span: Span, grain: Grain) -> Span:
    after = first_day(position(span.end, grain) + 1, grain)
    return Span(first_day(position(span.start, grain), grain), after - DAY)


def label(day: date, grain: Grain) -> str:
    """What `Engine.period_label` gives for the day."""
    start = first_day(position(day, grain), grain)
    if grain == "quarter":
        return f"{start.year}-Q{start.month // 3 + 1}"
    return start.isoformat()[: {"year": 4, "month": 7}.get(grain)]


def labelled(first: str, last: str, grain: Grain) -> Span:
    """The days of the periods from one label to another."""

    def day_in(text: str) -> date:
        year, _, quarter = text.partition("-Q")
        return date(int(year), int(quarter) * 3, 1) if quarter else date.fromisoformat(f"{text}-01-01"[:10])

    return whole_periods(Span(day_in(first), day_in(last)), grain)


def check_period(period: Period, today: date) -> None:
    start, end = period.start, period.end
    if start and end and start > end:
        raise Refusal("invalid_query", f"The period starts on {start}, after its end on {end}.", "Swap the two.")
    if start and start > today:
        raise Refusal("future_period", f"The period starts on {start}, and today is {today}.", "Ask about the past.")
    if (earliest := start or end) and earliest < EARLIEST:
        raise Refusal("invalid_query", f"{earliest} is before the year {EARLIEST.year}.", "Write the year in full.")


def compared_spans(asked: Span, compare: Compare, grain: Grain | None, today: date) -> tuple[Span, Span]:
    """The days to measure, and the days to compare them with. Where one is cut to today, so is the other."""
    if isinstance(compare, Period):
        return _with_named(asked, compare, grain, today)
    current = Span(asked.start, min(asked.end, today))
    months, days = _distance(asked, compare, grain)
    if days:
        earlier = _earlier_by_days(current, days)
    else:
        by_months = grain in MONTHS_IN if grain else current.start <= current.end.replace(day=1)
        to_end = by_months and _ends_month(current.end)
        earlier = Span(_add_months(current.start, -months), _add_months(current.end, -months, to_end=to_end))
    check_period(earlier.period, today)
    return current, earlier


def counterpart(day: date, current: Span, earlier: Span, compare: Compare, grain: Grain) -> int:
    """The position of the period that the day's own is compared with."""
    if compare == "year_ago" and grain == "day":
        return position(_add_months(day, -12), grain)
    return position(day, grain) - position(current.start, grain) + position(earlier.start, grain)


def _distance(asked: Span, compare: Compare, grain: Grain | None) -> tuple[int, int]:
    """How far back the comparison lies: in months, or else in days."""
    if compare == "year_ago":
        return (0, 52 * 7) if grain == "week" else (12, 0)
    if grain:
        return MONTHS_IN.get(grain, 0), DAYS_IN.get(grain, 0)
    return (asked.whole_months, 0) if asked.whole_months else (0, (asked.end - asked.start).days + 1)


def _earlier_by_days(span: Span, days: int) -> Span:
    start, end = (date.fromordinal(max(day.toordinal() - days, 1)) for day in (span.start, span.end))
    return Span(start, end)


def _with_named(asked: Span, other: Period, grain: Grain | None, today: date) -> tuple[Span, Span]:
    check_period(other, today)
    if other.start is None:
        raise Refusal("period_required", "The period to compare with has no start.", "Give it a start and an end.")
    named = Span(other.start, other.end or today)
    current = Span(asked.start, min(asked.end, today, _same_part(named, asked, today)))
    earlier = Span(named.start, min(named.end, today, _same_part(asked, named, today)))
    if grain and current.count(grain) != earlier.count(grain):
        raise Refusal(
            "invalid_query",
            f"By {grain}, the period has {current.count(grain)} rows and the one to compare with has "
            f"{earlier.count(grain)}.",
            "Compare periods of one length, or leave out the grain.",
        )
    return current, earlier


def _same_part(span: Span, other: Span, today: date) -> date:
    """The day that is as far into `other` as today is into `span`, if that is unfinished."""
    if span.end <= today:
        return other.end
    if span.whole_months and other.whole_months:
        return _add_months(today, _month_number(other.start) - _month_number(span.start), to_end=_ends_month(today))
    return other.start + (today - span.start)


def _month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def _ends_month(day: date) -> bool:
    return day.day == monthrange(day.year, day.month)[1]


def _add_months(day: date, months: int, *, to_end: bool = False) -> date:
    first = first_day(max(_month_number(day) + months, 12), "month")
    length = monthrange(first.year, first.month)[1]
    return first.replace(day=length if to_end else min(day.day, length))
