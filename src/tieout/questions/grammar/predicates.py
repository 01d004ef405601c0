"""The tests that rules call with `when`: those that need the project or the conversation, and not just the words."""

from collections.abc import Iterable, Sequence
from itertools import product

from tieout.catalog import Table
from tieout.questions.context import ReadingContext
from tieout.questions.glossary import meanings, mentions, section_of
from tieout.questions.implied import kinds_of
from tieout.questions.matching.flags import YES_AND_NO
from tieout.questions.matching.scattered import name_stems, stems_in
from tieout.questions.measures import Measure, holds_people, is_date_of
from tieout.questions.phrases import Condition, MetricStem, NounPhrase, Phrase, TimePhrase, ValuePhrase
from tieout.questions.query.joins import keys_through
from tieout.questions.words import group

Phrases = Sequence[Phrase | None]


def same(_: ReadingContext, first: object, second: object) -> bool:
    return first == second


def is_between(_: ReadingContext, number: int, least: int, most: int) -> bool:
    return least <= number <= most


def has_length(_: ReadingContext, value: ValuePhrase, count: int) -> bool:
    return len(value.values) == count


def is_value_of(_: ReadingContext, value: ValuePhrase, column: str) -> bool:
    return value.column.ref == column


def names(_: ReadingContext, noun: NounPhrase, value: ValuePhrase) -> bool:
    return noun.names(value.column)


def describes(context: ReadingContext, value: ValuePhrase, noun: NounPhrase | Measure) -> bool:
    """Whether it is a status or the like of the noun's rows, and not somebody's name."""
    lexicon = context.project.lexicon
    return value.table == noun.table and lexicon.has_few_values(value.column) and not lexicon.is_label(value.column)


def same_table(_: ReadingContext, *phrases: ValuePhrase | NounPhrase | Measure | MetricStem | str) -> bool:
    return len({each if isinstance(each, str) else each.table for each in phrases}) == 1


def is_flag(_: ReadingContext, value: ValuePhrase) -> bool:
    """A number that is said to be above zero is one too, as 已回款 is: it stands for no other amount."""
    return (value.op, value.values) == (">", (0,)) or all(str(each).casefold() in YES_AND_NO for each in value.values)


def are_two_questions(_: ReadingContext, left: Phrases, right: Phrases) -> bool:
    """Each side has a metric, the right one has a grouping of its own, and the two are built alike."""
    nouns, other_nouns = ({each.ref for each in side if isinstance(each, NounPhrase)} for side in (left, right))
    if not (_metrics(left) and _metrics(right) and other_nouns - nouns):
        return False
    first, other_first = (
        next(each for each in side if isinstance(each, NounPhrase | Measure)) for side in (left, right)
    )
    return type(first) is type(other_first) if nouns else set(_metrics(right)) <= set(_metrics(left))


def _metrics(phrases: Phrases) -> tuple[str, ...]:
    return tuple(phrase.name for phrase in phrases if isinstance(phrase, Measure))


# Metrics


def is_stem_of(_: ReadingContext, stem: MetricStem, measure: Measure) -> bool:
    return stem.measure is measure


def stem_counts_rows(_: ReadingContext, stem: MetricStem, noun: NounPhrase) -> bool:
    return noun.table in stem.measure.counted_tables


def stem_continues_with(_: ReadingContext, stem: MetricStem, text: str) -> bool:
    return stem.rest.startswith(text)


def has_count(context: ReadingContext, noun: NounPhrase) -> bool:
    """费用多少 asks for no count, where the table's noun is also the name of its amount."""
    lexicon, words = context.project.lexicon, noun.subject.spec.words() if isinstance(noun.subject, Table) else ()
    named = (sense.phrase for word in (noun.ref, *words) for sense in lexicon.senses.get(word, ()))
    return bool(lexicon.counts_of(noun.ref)) and not any(isinstance(each, Measure) and each.summed for each in named)


def counts_newcomers(_: ReadingContext, measure: Measure, time: TimePhrase | None) -> bool:
    return measure.is_named_new or (time is not None and measure.counts_arrivals)


def is_dated_by(_: ReadingContext, measure: Measure, column: str) -> bool:
    return measure.definition.time == column


def is_counted_in(context: ReadingContext, count_unit: str | None) -> bool:
    return all(measure.is_whole and measure.is_counted_in(count_unit) for measure in context.measures)


def earns_plainly(context: ReadingContext) -> bool:
    """Whether the project has money that plainly comes in, and no profit could be meant instead."""
    default, measures = context.project.default_measure, context.project.measures.values()
    earns = bool(default.currency and default.more_is_better) if default else bool(context.implied.sales)
    return earns and not any(each.is_profit for each in measures)


def is_unit(context: ReadingContext, unit: str) -> bool:
    return all(measure.takes(unit) for measure in context.measures)


def is_in_name(_: ReadingContext, word: str, measure: Measure) -> bool:
    return stems_in([word]) <= name_stems(measure)


def counts_values_of(context: ReadingContext, count: Measure, noun: NounPhrase) -> bool:
    return not noun.is_table and bool(noun.table) and count in context.project.lexicon.counts_of(noun.ref)


def counts_in_sheet_of_money(context: ReadingContext, count: Measure) -> bool:
    """Every supplier in a sheet of payments was paid, and every city in a sheet of sales was sold in."""
    is_counted = any(section_of(term) in ("people", "things") for term in mentions([count.name]) - {"product"})
    is_sheet = len(context.project.catalog.tables) == 1
    return is_sheet and is_counted and bool(context.implied.sales or context.implied.spending)


def is_called_like_its_rows(_: ReadingContext, measure: Measure, typed: str) -> bool:
    return any((kind,) in meanings(typed) for kind in kinds_of(measure.rows))


def has_whole_rows(context: ReadingContext, measure: Measure) -> bool:
    """Its rows are not lines, several of which make one order."""
    kinds, counts = kinds_of(measure.rows), context.implied.distinct_counts(measure.rows)
    lists_records = measure.table in context.project.catalog.project.data_files and "records" in map(section_of, kinds)
    return ("line" not in kinds or lists_records) and "order" not in mentions(each.name for each in counts)


# Tables


def are_records(context: ReadingContext, rows: NounPhrase | Measure) -> bool:
    """Things that happen on a day: by their name, or as dated rows that have no label or no dependent rows."""
    project, table = context.project, context.table(rows.table)
    sections = set(map(section_of, kinds_of(table))) - {"events", "states", "generic", "kinds"}
    is_of_people = not table.label and any(map(holds_people, project.parents(table.name)))
    is_event = table.time is not None and (is_of_people or not project.children(table.name))
    return not holds_people(table) and bool(sections & {"records", "money"} or (is_event and sections <= {None}))


def may_divide(context: ReadingContext, noun: NounPhrase) -> bool:
    """Sales per order and orders per customer may be ratios. Tickets per agent have a row for each."""
    is_buyer = not noun.key and bool(kinds_of(context.table(noun.table)) & group("buyers"))
    return is_buyer or bool(context.project.default_measure) or are_records(context, noun)


def is_sold_by_the_piece(context: ReadingContext, noun: NounPhrase) -> bool:
    lines = {each.table for each in context.implied.units_sold if not context.project.default_measure}
    return bool(lines & context.project.children(noun.table) and kinds_of(context.table(noun.table)) & group("goods"))


def is_dimension_table(context: ReadingContext, noun: NounPhrase) -> bool:
    return noun.has_label and bool(context.project.children(noun.table))


def is_people(context: ReadingContext, noun: NounPhrase) -> bool:
    return holds_people(context.table(noun.table))


def is_measured(context: ReadingContext, noun: NounPhrase) -> bool:
    return noun.table in context.measured_tables


def is_measured_key(context: ReadingContext, value: ValuePhrase) -> bool:
    key = context.table(value.table).primary_key
    return value.table in context.measured_tables and key == (value.column.name,)


def is_counted(context: ReadingContext, noun: NounPhrase) -> bool:
    return any(each.is_count and noun.table in each.counted_tables for each in context.project.measures.values())


def is_fixed_by_metric(context: ReadingContext, noun: NounPhrase) -> bool:
    return any(noun.ref in measure.definition.pinned for measure in context.measures)


def is_reachable(context: ReadingContext, noun: NounPhrase) -> bool:
    return all(noun.table in measure.definition.cut_by for measure in context.measures)


def leads_to(context: ReadingContext, noun: NounPhrase, other: NounPhrase | Condition) -> bool:
    """Whether the other phrase is about the noun's table, or about one that its rows point at."""
    return other.table in context.project.joins.reachable(noun.table)


def changes_path(context: ReadingContext, noun: NounPhrase, other: NounPhrase | Condition) -> bool:
    """Whether the metrics would otherwise reach the other phrase's table without passing the noun's."""
    return bool(keys_through(context, noun.table, other.table))


def belongs_to_one(context: ReadingContext, value: ValuePhrase, noun: NounPhrase) -> bool:
    return context.project.determines(value.column, noun.table) and not noun.names(value.column)


def is_grouped_by(context: ReadingContext, value: ValuePhrase, noun: NounPhrase) -> bool:
    return context.project.group_of(value.column) == noun.ref


def is_filter(context: ReadingContext, value: ValuePhrase) -> bool:
    return value.filter() in context.query.filters


# Other dates than the metric's


def has_own_date(context: ReadingContext, noun: NounPhrase) -> bool:
    table, times = noun.subject, {measure.definition.time for measure in context.measures}
    return isinstance(table, Table) and table.time is not None and times != {table.time.ref}


def verb_has_own_date(context: ReadingContext, verb: str) -> bool:
    return _is_dated_otherwise(context, context.measured_tables, [verb])


def value_has_own_date(context: ReadingContext, value: ValuePhrase) -> bool:
    is_fixed = all(value.column.ref in measure.definition.pinned for measure in context.measures)
    return not is_fixed and _is_dated_otherwise(context, {value.table, *context.measured_tables}, _words_for(value))


def _words_for(value: ValuePhrase) -> list[str]:
    names = value.words
    names += [value.column.name.removeprefix("is_")] if value.values in (("1",), (True,), (0,)) else []
    return [*names, *(name.split()[0] for name in names if " " in name.strip())]  # the "closed" of Closed Won


def _is_dated_otherwise(context: ReadingContext, tables: Iterable[str], events: Iterable[str]) -> bool:
    columns = (column for table in tables for column in context.table(table).columns.values())
    dates = {column.ref for column, event in product(columns, events) if is_date_of(column, event)}
    return bool(dates - {measure.definition.time for measure in context.measures})


# The previous question


def repeats_grouped_metrics(context: ReadingContext, phrases: Phrases) -> bool:
    previous = context.previous
    return _metrics(phrases) == previous.metrics and bool(previous.group_by or previous.grain)


def has_no_new_metric(context: ReadingContext, phrases: Phrases) -> bool:
    return set(_metrics(phrases)) <= set(context.previous.metrics)


def was_grouped(context: ReadingContext, value: ValuePhrase) -> bool:
    return context.project.group_of(value.column) in context.base.group_by


def was_mentioned(context: ReadingContext, noun: NounPhrase) -> bool:
    """Whether the previous question kept one such thing, or had a row for each."""
    base = context.base
    if noun.grain:
        return noun.grain in (base.grain, base.period and base.period.unit)
    kept = (context.project.catalog.column(old.column) for old in base.filters if old.op == "in")
    return noun.ref in base.group_by or any(map(noun.names, kept))
