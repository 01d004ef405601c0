"""The functions that the rules in weekdays.grammar build days of the week with."""

from tieout.catalog import Column
from tieout.language.periods import DAY, Period
from tieout.questions.context import ReadingContext
from tieout.questions.measures import Measure
from tieout.questions.phrases import NounPhrase, TimePhrase, ValuePhrase

Subject = Measure | NounPhrase | None


def _column(context: ReadingContext, subject: Subject) -> Column | None:
    """Each metric goes by its own date, whichever table is named here. A follow-up keeps the one that it has."""
    catalog, previous = context.project.catalog, context.previous
    known = {table.weekday.ref: table.weekday for table in catalog.tables.values()}
    refs = (*previous.group_by, *(each.column for each in (*previous.filters, *previous.share_of)))
    if kept := next((known[ref] for ref in refs if ref in known), None):
        return kept
    subject = (
        subject or context.project.measures.get(next(iter(previous.metrics), "")) or context.project.default_measure
    )
    if not subject:
        return None
    table = catalog.tables[subject.table]
    return table.weekday if table.dimension(table.weekday.name) is table.weekday else None


def weekday_noun(context: ReadingContext, subject: Subject = None) -> NounPhrase | None:
    column = _column(context, subject)
    return NounPhrase(column) if column else None


def weekday_value(context: ReadingContext, days: int | str, subject: Subject = None) -> ValuePhrase | None:
    """One day, counted from 0, or a group of days by its name."""
    if not (column := _column(context, subject)):
        return None
    if isinstance(days, str):
        return ValuePhrase(column, column.spec.groups[days].values, as_listed=(days,))
    return ValuePhrase(column, (str(days + 1),))


def weekday_range(_: ReadingContext, first: ValuePhrase, last: ValuePhrase) -> ValuePhrase | None:
    """Friday to Monday."""
    if not (first.column.is_weekday and last.column.is_weekday) or first.is_list or last.is_list:
        return None
    start, end = int(first.values[0]), int(last.values[0])
    return ValuePhrase(first.column, tuple(str((start - 1 + n) % 7 + 1) for n in range((end - start) % 7 + 1)))


def latest_weekday(context: ReadingContext, day: int) -> TimePhrase:
    latest = context.today - DAY * ((context.today.weekday() - day) % 7)
    return TimePhrase(Period(start=latest, end=latest), "day")
