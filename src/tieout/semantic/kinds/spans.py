"""The days that each row of a result reads, for the metrics that do not simply read the row's own period.

A balance reads one date, a window the days up to a date, `prior` an earlier period, and a target the whole period. All
of that calendar arithmetic is done here, so the SQL holds plain dates that an index can serve and a person can check.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Literal, Protocol, get_args

from tieout.language.lengths import Length
from tieout.language.periods import DAY, Grain, Period, shift
from tieout.semantic.data_dates import DataDates
from tieout.semantic.model.aggregates import Aggregate, Cohort, Conversion, RowSource
from tieout.semantic.model.metric import Metric
from tieout.semantic.model.timing import Offset, Timing
from tieout.semantic.plan.resolved import ResolvedMetricQuery
from tieout.semantic.plan.timeline import MAX_DAYS, Timeline
from tieout.semantic.refusals import MetricRefusal, Titled, titled

Over = Literal["value", "part", "previous", "year_ago", "new", "target", "elapsed", "current"]
"""The rows that a metric is taken over: the period's, those of `share_of`, or the compared period's. For the running
total of a distinct count, those whose value was not seen in an earlier period. For a target, the whole period's; and
for its pace, those of its own periods that have ended, and of the one that is under way."""

Row = int | None
"""The position of a row's period. None if there is no grain."""


@dataclass(frozen=True)
class Span:
    row: Row
    days: Period
    dates: int | None = None
    """For a mean over dates, how many of its days have data."""


@dataclass(frozen=True)
class Spans:
    each: tuple[Span, ...]
    unknown: tuple[Row, ...] = ()
    """The rows that have no value at all, not even zero."""


@dataclass(frozen=True)
class QuerySpans:
    found: tuple[tuple[tuple[RowSource, Over], Spans], ...] = ()
    cohort_days: tuple[tuple[RowSource, Period], ...] = ()
    """From a cohort's first member to the last day whose activity is all there."""
    passed: tuple[tuple[str, Fraction], ...] = ()
    """For each metric that has a pace, how much has passed of the target's period that is under way."""
    still_converting: bool = False

    def of(self, source: RowSource, over: Over) -> Spans | None:
        """None for a source that reads the timeline's own periods."""
        return self._by_source.get((source, "value" if over == "part" else over))

    @cached_property
    def _by_source(self) -> dict[tuple[RowSource, Over], Spans]:
        return dict(self.found)


End = Literal["first", "last"]


class Dates(Protocol):
    """What the data says of a source's dates."""

    def within(self, source: RowSource, period: Period, only: End | None = None) -> list[date]:
        """Those that have rows, in order."""

    def last_known(self, source: RowSource) -> date | None:
        """A day that the latest date is not before, which saves reading the table's whole history."""

    def ends(self, source: RowSource) -> DataDates: ...


def covering(periods: Iterable[Period]) -> Period:
    firsts, lasts = zip(*((each.first, each.last) for each in periods), strict=True)
    return Period.between(min(firsts), max(lasts))


class SpanReader:
    def __init__(self, resolved: ResolvedMetricQuery, timeline: Timeline, dates: Dates, today: date) -> None:
        self._resolved, self._query, self._timeline = resolved, resolved.query, timeline
        self._dates, self._today, self._calendar = dates, today, timeline.calendar
        self._asked = resolved.query.period or Period()

    def read(self) -> QuerySpans:
        found: dict[tuple[RowSource, Over], Spans] = {}
        special = {each.source: each for each in self._resolved.aggregates if each.source != each.source.plain()}
        followed = [(source, source.followed_by) for source in special]
        cohorts = {source: self._cohort_days(source, kind) for source, kind in followed if isinstance(kind, Cohort)}
        for source, aggregate in special.items():
            if source not in cohorts:
                self._check_ends(aggregate, self._asked, self._query.compare)
                found[source, "value"] = self._spans(aggregate, self._rows(self._timeline.period), self._asked)
                for over, timeline in self._timeline.comparisons().items():
                    whole = self._query.compare if isinstance(self._query.compare, Period) else self._asked
                    found[source, over] = self._spans(aggregate, self._compared_rows(timeline), whole)
        passed = {}
        for name, target in self._resolved.targets.items():
            found |= self._target(target)
            if self._has_pace(name):
                passed[name], to_date = self._pace(target)
                found |= to_date
        converting = any(self._is_converting(kind) for _, kind in followed if isinstance(kind, Conversion))
        return QuerySpans(tuple(found.items()), tuple(cohorts.items()), tuple(passed.items()), converting)

    # The days of each row

    def _rows(self, period: Period) -> dict[Row, Period]:
        if not (grain := self._query.grain):
            return {None: period}
        is_listed = self._query.compare or not period.is_closed
        positions = self._timeline.periods if is_listed else period.positions(grain, self._calendar)
        if len(positions) > MAX_DAYS:
            hint = "Give a shorter period."
            raise MetricRefusal("too_many_periods", hint, start=period.first, end=period.last, limit=MAX_DAYS)
        return {row: Period.at(row, grain, self._calendar).overlap(period) for row in positions}

    def _compared_rows(self, timeline: Timeline) -> dict[Row, Period]:
        compared = timeline.compared or timeline.period
        if not (grain := self._query.grain):
            return {None: compared}
        pairs = zip(timeline.periods, timeline.counterparts, strict=True)
        return {row: Period.at(other, grain, self._calendar).overlap(compared) for row, other in pairs}

    def _spans(self, aggregate: Aggregate, rows: Mapping[Row, Period], asked: Period) -> Spans:
        source, timing = aggregate.source, aggregate.source.timing
        moved = {row: days for row, own in rows.items() if (days := self._moved(aggregate, own, asked))}
        if timing.finest_grain:
            moved = {row: self._unsplit(aggregate, days, timing.finest_grain) for row, days in moved.items()}
        if timing.window:
            each = self._windows(source, moved)
        elif timing.over_time and not timing.picked:
            each = self._balances(aggregate, moved)
        else:
            each = [Span(row, days) for row, days in moved.items()]
        known = {span.row for span in each}
        return Spans(tuple(each), tuple(row for row in rows if row not in known))

    # prior

    def _moved(self, aggregate: Aggregate, days: Period, asked: Period) -> Period | None:
        """A period that is under way is set against the same part of the earlier one."""
        timing = aggregate.source.timing
        if not timing.offsets:
            return days
        if (not days.start and "previous" in timing.offsets) or not (days.start or days.end):
            hint = "Give a period with a start, or a grain such as month."
            raise MetricRefusal("period_required.prior", hint, metric=self._name(aggregate))
        ends = self._dates.ends(aggregate.source)
        if not ends.is_planned and (days.last >= self._today or "previous" in timing.offsets):
            days = days.until(ends.through(min(days.last, self._today)))
        if days.first > days.last:
            return None
        for offset in timing.offsets:
            days = self._earlier(days, offset, timing, asked)
        return days

    def _earlier(self, days: Period, offset: Offset, timing: Timing, asked: Period) -> Period:
        if isinstance(offset, Length):
            return offset.before(days)
        if offset != "previous":
            start = Period.containing(days.first, offset, calendar=self._calendar).start
            return Period(start=start, end=start)
        if grain := self._query.grain:
            step, start = Length(1, grain), days.widened(grain, self._calendar).first
        else:
            whole = asked if asked.end else asked.until(self._today)
            months = whole.whole_months
            step, start = Length(months, "month") if months else Length(whole.days, "day"), days.first
        if timing.over_time in (None, "average") and not timing.window:
            return step.before(days)
        # The change in a balance is measured from where the period before ended, however little of this one has passed.
        return Period(start=shift(start, step.unit, -step.count), end=start - DAY)

    # finest_grain

    def _check_ends(self, aggregate: Aggregate, *asked: object) -> None:
        for period in asked:
            if isinstance(period, Period) and (finest := aggregate.source.timing.finest_grain):
                self._check_whole(aggregate, period, finest)

    def _unsplit(self, aggregate: Aggregate, days: Period, finest: Grain) -> Period:
        """The end was asked for whole, and may since have been cut to where some data ends."""
        self._check_whole(aggregate, Period(start=days.start), finest)
        return days.widened(finest, self._calendar)

    def _check_whole(self, aggregate: Aggregate, period: Period, finest: Grain) -> None:
        if period.widened(finest, self._calendar) != period:
            raise MetricRefusal(
                f"too_fine.{finest}", f"Give a period of whole {finest}s.", metric=self._name(aggregate)
            )

    # Balances

    def _balances(self, aggregate: Aggregate, rows: Mapping[Row, Period]) -> list[Span]:
        source, over_time = aggregate.source, aggregate.source.timing.over_time
        if not rows:
            return []
        period = covering(rows.values())
        if period == Period():
            period, over_time = Period(start=self._dates.last_known(source), end=self._today), "last"
            if source.timing.finest_grain and not self._dates.within(source, period, "last"):  # next year's budget
                period, over_time = Period(start=self._today), "first"
        only = over_time if len(rows) == 1 and over_time in ("first", "last") else None
        dates, spans = self._dates.within(source, period, only), []
        for row, days in rows.items():
            if not (own := dates[bisect_left(dates, days.first) : bisect_right(dates, days.last)]):
                continue
            if over_time == "none" and len(own) > 1:
                hint = "Give a grain, or a period with only one of its dates."
                raise MetricRefusal("not_additive.dates", hint, metric=self._name(aggregate))
            first, last = own[-1 if over_time == "last" else 0], own[0 if over_time == "first" else -1]
            spans.append(Span(row, Period(start=first, end=last), len(own) if first < last else None))
        return spans

    # Windows

    def _windows(self, source: RowSource, rows: Mapping[Row, Period]) -> list[Span]:
        window = source.timing.window
        assert window is not None
        data = cache(partial(self._dates.ends, source))
        ends = [(row, day) for row, days in rows.items() for day in self._window_ends(source.timing, days, data)]
        whole = not source.timing.rolls_up_days
        spans = [Span(row, window.ending(day, self._calendar, keeps_months_whole=whole)) for row, day in ends]
        if not spans or spans[0].days.start:
            return spans
        first = self._dates.within(source, Period(end=spans[-1].days.end), "first")
        return [Span(row, Period(start=min([*first, day]), end=day)) for row, day in ends]

    def _window_ends(self, timing: Timing, days: Period, data: Callable[[], DataDates]) -> Iterator[date]:
        if timing.rolls_up_days and days.start:
            yield from (days.first + n * DAY for n in range(min(days.until(self._today).days, MAX_DAYS)))
            return
        ends = data()
        if (last := ends.through(days.last) if days.last < self._today else ends.last or ends.as_of) >= days.first:
            yield last

    # Targets

    def _target(self, target: Metric) -> dict[tuple[RowSource, Over], Spans]:
        whole = self._target_period(target)
        for aggregate in target.aggregates.values():
            self._check_ends(aggregate, whole)
        return {(each.source, "target"): self._spans(each, self._rows(whole), whole) for each in _sources(target)}

    def _target_period(self, target: Metric) -> Period:
        """The month to date is set against the month's target."""
        asked, finest = self._asked, _coarsest(target)
        if not asked.end:
            asked = asked.until(self._today)
        if finest and max(self._timeline.as_of, self._today - DAY) <= asked.last <= self._today:
            return Period(start=asked.start, end=asked.widened(finest, self._calendar).end)
        return asked

    def _has_pace(self, name: str) -> bool:
        resolved, as_of = self._resolved, self._timeline.as_of
        if (name, "pace") not in resolved.figures:
            return False
        whole = self._target_period(resolved.targets[name])
        is_planned = any(self._dates.ends(each.source).is_planned for each in _sources(resolved.metrics[name]))
        return resolved.is_tested(name, "pace") or (whole.first <= as_of < whole.last and not is_planned)

    def _pace(self, target: Metric) -> tuple[Fraction, dict[tuple[RowSource, Over], Spans]]:
        """The target to date: in full for its own periods that have ended, and by the day for the one under way."""
        as_of, finest, rows = self._timeline.as_of, _coarsest(target), self._rows(self._target_period(target))
        current = next((days for days in rows.values() if as_of in days), Period(start=as_of, end=as_of))
        if finest:
            current = Period.containing(as_of, finest, calendar=self._calendar)
        parts: dict[Over, Period] = {"elapsed": Period(end=current.first - DAY), "current": current}
        spans = {
            over: Spans(tuple(Span(row, days.overlap(part)) for row, days in rows.items() if days.overlaps(part)))
            for over, part in parts.items()
        }
        passed = Fraction(current.until(as_of).days, current.days)
        return passed, {(each.source, over): spans[over] for each in _sources(target) for over in parts}

    # Conversions and cohorts

    def _is_converting(self, conversion: Conversion) -> bool:
        if not (within := conversion.within):
            return False
        deadline = shift(min(self._timeline.period.last, self._today), within.unit, within.count) - DAY
        return deadline >= self._today or self._dates.ends(conversion.events.rows.source).through(deadline) < deadline

    def _cohort_days(self, source: RowSource, cohort: Cohort) -> Period:
        last = self._dates.ends(cohort.events.rows.source).through(self._today - DAY)
        period = covering(filter(None, (self._timeline.period, self._timeline.compared)))
        first = period.start or next(iter(self._dates.within(source, period.until(last), "first")), last)
        if (days := Period(start=first, end=last)).days > MAX_DAYS:
            raise MetricRefusal("too_many_periods", "Give a shorter period.", start=first, end=last, limit=MAX_DAYS)
        return days

    def _name(self, aggregate: Aggregate) -> Titled:
        """The metric that was asked for, of which the aggregate is a part."""
        metrics = (*self._resolved.metrics.values(), *self._resolved.targets.values())
        name = next(metric.name for metric in metrics if aggregate in metric.aggregates.values())
        return titled(name, self._resolved.model.catalog.project)


def _sources(metric: Metric) -> Iterable[Aggregate]:
    """An aggregate for each of its sources."""
    return {each.source: each for each in metric.aggregates.values()}.values()


def _coarsest(metric: Metric) -> Grain | None:
    return max(filter(None, (each.finest_grain for each in metric.timings)), key=get_args(Grain).index, default=None)
