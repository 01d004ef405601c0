"""Marking a period with how it follows from today, so that a saved question can be asked again on a later day."""

from datetime import date

from tieout.language.periods import Calendar, Offset, Period, Relative, Unit


def moving(period: Period, unit: Unit, today: date, calendar: Calendar) -> Period:
    """Both its sides move on with each new day, week and so on."""
    return _marked(period, unit, unit, today, calendar)


def moving_like(period: Period, first: Period, today: date, last: Period | None = None) -> Period:
    """Its start moves as that of `first` does, and its end as that of `last`, or else of `first` too."""
    begins, ends = first.relative, (last or first).relative
    if period.relative or not (either := begins or ends):
        return period
    start = begins.start.unit if begins and begins.start else None
    end = ends.end.unit if ends and ends.end else None
    return _marked(period, start, end, today, either.calendar)


def _marked(period: Period, start: Unit | None, end: Unit | None, today: date, calendar: Calendar) -> Period:
    relative = Relative(
        start=Offset.to(period.start, start, today, calendar) if period.start and start else None,
        end=Offset.to(period.end, end, today, calendar, is_end=True) if period.end and end else None,
        calendar=calendar,
    )
    return period.model_copy(update={"relative": relative}) if relative.start or relative.end else period
