"""SQL for stored times, read in the project's zone: as bounds that an index can serve, and as period labels."""

from bisect import bisect_left
from calendar import isleap
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache, partial
from zoneinfo import ZoneInfo

from sqlglot import exp

from tieout.catalog.model import Column
from tieout.engines.base import Engine
from tieout.language.periods import DAY, STANDARD, Calendar, Grain, Period
from tieout.project import Project
from tieout.semantic.model.aggregates import is_real_time
from tieout.semantic.render.labels import period_label

ZONES_FROM, ZONES_UNTIL = date(1970, 1, 1), date(2060, 1, 1)
"""Daylight saving is followed between these days. The time zone database is not reliable before 1970."""


@dataclass(frozen=True)
class LocalTimes:
    project: Project
    engine: Engine

    def between(self, node: exp.Expr, column: Column, start: date | None, end: date | None) -> exp.Expr:
        """`start <= time < end`. Each is a local time, or a date for its midnight."""
        start, end = (self._stored(column, local) if local else None for local in (start, end))
        return exp.and_(*self.engine.time_within(node, column.kind, start, end), copy=False)

    def within(self, node: exp.Expr, column: Column, period: Period) -> exp.Expr:
        return self.between(node, column, period.start, period.end + DAY if period.end else None)

    def label(
        self, node: exp.Expr, column: Column, grain: Grain, period: Period, calendar: Calendar = STANDARD
    ) -> exp.Expr:
        """The period that each time falls in, for times within `period`. A placeholder falls in none."""
        label = period_label(self._local(node, column, period), grain, calendar, self.engine)
        return label if period.end else exp.case().when(is_real_time(node, column, self.engine), label, copy=False)

    def _stored(self, column: Column, local: date) -> datetime:
        moment = local if isinstance(local, datetime) else datetime.combine(local, time())
        if column.kind == "date":
            return moment
        moment = moment.replace(tzinfo=moment.tzinfo or self.project.zone).astimezone(self.stored_zone(column))
        return moment if column.kind == "zoned_datetime" else moment.replace(tzinfo=None)

    def stored_zone(self, column: Column) -> tzinfo:
        if column.kind == "zoned_datetime":
            return UTC
        return ZoneInfo(column.spec.stored_timezone or self.project.stored_timezone or self.project.timezone)

    def _local(self, node: exp.Expr, column: Column, period: Period) -> exp.Expr:
        stored, local = self.stored_zone(column), self.project.zone
        if column.kind == "date" or stored == local:
            return node.copy()
        start = datetime.combine(min(max(period.start or date.min, ZONES_FROM), ZONES_UNTIL), time(), UTC) - DAY
        end = datetime.combine(min(period.end or date.max, ZONES_UNTIL), time(), UTC) + 2 * DAY
        years = range(start.year, end.year + 1)
        moments = {moment for zone in (stored, local) for year in years for moment in _changes(zone, year)}
        changes = sorted(moment for moment in moments if start < moment < end)
        minutes: exp.Expr = exp.Literal.number(_offset(stored, local, start))
        if changes:
            since = [
                exp.If(
                    this=self.between(node, column, moment, None),
                    true=exp.Literal.number(_offset(stored, local, moment)),
                )
                for moment in reversed(changes)
            ]
            minutes = exp.Case(ifs=since, default=minutes)
        return self.engine.shift_time(node.copy(), column.kind, minutes)


def _offset(stored: tzinfo, local: tzinfo, moment: datetime) -> int:
    """The minutes that local clocks are ahead of the stored ones."""
    ahead = moment.astimezone(local).replace(tzinfo=None) - moment.astimezone(stored).replace(tzinfo=None)
    return ahead // timedelta(minutes=1)


@lru_cache(maxsize=256)
def _changes(zone: tzinfo, year: int) -> tuple[datetime, ...]:
    """When in a year the zone's clocks change. zoneinfo does not list them, so they are searched for."""

    def changed(since: datetime, minutes: int) -> bool:
        return _offset(UTC, zone, since + timedelta(minutes=minutes)) != _offset(UTC, zone, since)

    def moment(day: datetime) -> datetime:
        return day + timedelta(minutes=bisect_left(range(24 * 60), True, key=partial(changed, day)))

    days = (datetime(year, 1, 1, tzinfo=UTC) + n * DAY for n in range(365 + isleap(year)))
    return tuple(moment(day) for day in days if changed(day, 24 * 60))
