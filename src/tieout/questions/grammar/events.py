"""The functions for what happened to a row on one of its dates, and for the time between two of those."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.catalog import Table
from tieout.language.identifiers import words
from tieout.questions.context import ReadingContext
from tieout.questions.glossary import mentions
from tieout.questions.lexicon import date_names
from tieout.questions.measures import Measure, has_stem, is_date_of, names_of, numbers_in, the_only
from tieout.questions.phrases import NounPhrase, Phrase, ValuePhrase
from tieout.questions.words import forms, group


def count_of_event(context: ReadingContext, date: str) -> Measure | None:
    """Cancellations are the rows that have a date of cancellation."""
    table = context.table(context.project.catalog.column(date).table)
    count = context.implied.count_in(table.name)
    if not count or context.previous.metrics or is_planned(context, date):
        return None
    return count_dated_by(context, count, date) or (count if table.time and table.time.ref == date else None)


def count_dated_by(context: ReadingContext, count: Measure, column: str) -> Measure | None:
    """The count of the same rows that goes by another of their dates."""
    if not count.counts_all_rows:
        return None
    others = (each for each in context.project.measures.values() if each.is_count and each.spec.time == column)
    return the_only(each for each in others if each.counts_filled(column) and each.rows is count.rows)


def not_yet(context: ReadingContext, date: str) -> ValuePhrase | None:
    return None if is_planned(context, date) else context.project.not_yet(date)


def has_happened(context: ReadingContext, date: str) -> ValuePhrase | None:
    lacking = None if has_status_for(context, date) else not_yet(context, date)
    return lacking and replace(lacking, op="not_null")


def is_planned(context: ReadingContext, date: str) -> bool:
    return has_stem(date_names(context.project.catalog.column(date)), "planned")


def has_status_for(context: ReadingContext, date: str) -> bool:
    column = context.project.catalog.column(date)
    own = (values for each, values in context.project.lexicon.categories() if each.table == column.table)
    return any(is_date_of(column, value) for values in own for value in values)


def is_place_of(context: ReadingContext, value: ValuePhrase, date: str) -> bool:
    column = context.project.catalog.column(date)
    return value.table == column.table and column.name.casefold().startswith(words(value.column.name)[0])


def only_looks_after(context: ReadingContext, noun: NounPhrase, date: str) -> bool:
    """Whether the date is that of a row's creation, and the noun names those whom rows are handed to."""
    column = context.project.catalog.column(date)
    keys = context.project.keys(column.table, noun.table)
    names = [noun.key] if noun.key else keys if noun.is_table else [noun.ref]
    return "created" in mentions(date_names(column)) and bool(mentions(names) & group("keepers"))


def time_between(context: ReadingContext, *dates: str) -> Measure | None:
    """With no start named, it is from the first of the row's dates. A column such as response_time comes first."""
    spans = {each: (each.span[0].ref, each.span[1].ref) for each in context.project.measures.values() if each.span}
    ends = {end for _, end in spans.values()}
    found = (each for each, span in spans.items() if dates == span or (dates == span[1:] and span[0] not in ends))
    said = mentions(date_names(context.project.catalog.column(dates[-1]))) - {*forms("timing"), "时", "间"}
    return context.one_of([each for each in found if said.isdisjoint(mentions(_stored_lengths(each.rows)))])


def length_of_stay(context: ReadingContext) -> Measure | None:
    return the_only(filter(_is_from_start_to_end, context.project.measures.values()))


def length_of_rows(context: ReadingContext, phrases: Sequence[Phrase | None]) -> Measure | None:
    return the_only(filter(_is_from_start_to_end, _spans_of_rows(context, phrases)))


def only_span(context: ReadingContext, phrases: Sequence[Phrase | None]) -> Measure | None:
    return the_only(_spans_of_rows(context, phrases))


def time_spent(context: ReadingContext) -> Measure | None:
    return the_only(
        each for each in context.implied.totals() if each.is_duration and not has_stem([each.name], "planned")
    )


def _spans_of_rows(context: ReadingContext, phrases: Sequence[Phrase | None]) -> list[Measure]:
    """Of the table that is named, or the only one, unless it stores how long its rows last."""
    tables = context.project.catalog.tables
    named = {each.table for each in phrases if isinstance(each, NounPhrase) and each.is_table and not each.mark}
    about = named | context.happened_to if len(tables) > 1 else tables
    spans = (each for each in context.project.measures.values() if each.span)
    return [each for each in spans if each.table in about and not _stored_lengths(each.rows)]


def _is_from_start_to_end(measure: Measure) -> bool:
    if not measure.span:
        return False
    start, end = map(date_names, measure.span)
    return has_stem(start, "beginning") and has_stem(end, "ending")


def _stored_lengths(table: Table) -> list[str]:
    """The names of its columns that hold a length of time."""
    return [word for each in numbers_in(table) for word in names_of(each) if has_stem([word], "lasting")]
