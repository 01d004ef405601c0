"""The functions that find the count which a question asks for without naming it."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.catalog import Column
from tieout.questions.context import ReadingContext
from tieout.questions.glossary import meanings, mentions, section_of
from tieout.questions.implied import kinds_of
from tieout.questions.measures import Measure, names_kind, names_of, numbers_in, the_only
from tieout.questions.phrases import NounPhrase, Phrase, SegmentPhrase, Unreadable, ValuePhrase
from tieout.questions.words import classes_of, group

Phrases = Sequence[Phrase | None]


# By a noun


def count_called(context: ReadingContext, word: str) -> Measure | None:
    """The 单 of 多少单 stands for orders, where no metric is called 单数."""
    orders = context.implied.counts_of("order") if "order_unit" in classes_of(word) else []
    return context.one_of(context.project.lexicon.counts_called([word])) or the_only(orders)


def named_count(context: ReadingContext, rows: NounPhrase | str) -> Measure | None:
    """A metric that the project calls the number of the table's rows."""
    return context.one_of(context.project.lexicon.counts_of(rows if isinstance(rows, str) else rows.ref))


def plain_count(context: ReadingContext, rows: NounPhrase | Measure) -> Measure | None:
    return context.one_of(context.implied.row_counts(rows.table))


def noun_and_count(context: ReadingContext, noun: NounPhrase) -> list[Phrase] | None:
    """The count of the rows that hold the column or point at the table, or else of the only table."""
    tables = context.project.children(noun.table) if noun.is_table else {noun.table} - {""}
    tables = tables if noun.table else set(context.project.catalog.tables)
    count = context.implied.count_in(tables.pop()) if len(tables) == 1 else None
    if not count:
        return None
    # The part that is used most may be so by its quantity. A payment method is not.
    is_kind = isinstance(noun.subject, Column) and mentions(names_of(noun.subject)) & group("kinds", "kind_lists")
    quantities = (each for each in context.implied.totals(count.table) if each.is_quantity and not is_kind)
    return [replace(noun, mark="which"), context.choose(count, *quantities)]


# Of those who did something


def count_of_buyers(context: ReadingContext, doer: NounPhrase | None) -> Measure | None:
    sales = [measure for measure in context.project.measures.values() if measure.is_sales]
    if not context.project.default_measure:
        sales += (*context.implied.sales, *context.implied.counts_of("order"))
    return _distinct_count(context, doer, {table for each in sales for table in each.definition.tables}, sales)


def count_of_doers(context: ReadingContext, doer: NounPhrase | None, records: NounPhrase | str) -> Measure | None:
    table = records if isinstance(records, str) else records.table
    return _distinct_count(context, doer, {table}, context.project.lexicon.counts_of(table))


def _distinct_count(
    context: ReadingContext, doer: NounPhrase | None, tables: set[str], related: list[Measure]
) -> Measure | None:
    """The count of the doers, or of people, over all of the tables' rows or over those that a related metric uses."""
    conditions = {None, *(measure.definition.where for measure in related)}
    counts = (count for table in tables for count in context.implied.distinct_counts(context.table(table)))
    fitting = (count for count in counts if count.definition.where in conditions)
    return the_only(each for each in fitting if (_counts_doer(context, each, doer) if doer else each.counts_people))


def _counts_doer(context: ReadingContext, count: Measure, doer: NounPhrase) -> bool:
    """The count of a sheet's customers is no count of its contracts."""
    if doer.ref == count.table and not count.counts_people:
        return count in context.project.lexicon.counts_of(doer.ref)
    return doer.ref in count.counted_tables


def count_of_people(context: ReadingContext, phrases: Phrases) -> Measure | None:
    """Those who were admitted may be fewer than the admissions, so that count is only offered."""
    counts = _row_counts(context, phrases)
    people = [each for each in counts if "people" in map(section_of, kinds_of(each.rows))]
    if people or not context.happened_to or len(counts) != 1:
        return the_only(people)
    dates, distinct = {event.ref for event in context.events}, context.implied.distinct_counts(counts[0].rows)
    served = (each for each in distinct if any(_is_served(context, name) for name in each.counted_tables))
    if count := the_only(each for each in served if dates <= {each.definition.time} and not each.is_part):
        return count
    if context.choose(False, True):
        raise Unreadable("people_or_rows")
    return counts[0]


def count_of_served(context: ReadingContext, people: NounPhrase) -> Measure | None:
    """The guests who checked out, where that happens to a booking."""
    is_theirs = context.happened_to <= context.project.children(people.table) - {people.table}
    return count_of_people(context, ()) if is_theirs and _is_served(context, people.table) else None


def _is_served(context: ReadingContext, table: str) -> bool:
    return bool(kinds_of(context.table(table)) & group("buyers", "served"))


# By what else the question names


def count_of_records(context: ReadingContext, phrases: Phrases) -> Measure | None:
    """Where a sheet's rows are the lines of orders, either may be meant."""
    if not (count := the_only(_row_counts(context, phrases))):
        return None
    distinct = (each for each in context.project.measures.values() if each.is_distinct)
    own = (each for each in distinct if each.counted_tables == count.counted_tables)
    counted = (each for each in own if any("records" in map(section_of, terms[-2:-1]) for terms in meanings(each.name)))
    return context.choose(count, *counted)


def count_of_pieces(context: ReadingContext, phrases: Phrases) -> Measure | None:
    """多少件 and 发货量 count the rows only where those have no quantity."""
    if not (count := count_of_records(context, phrases)):
        return None
    about = mentions(word for each in numbers_in(count.rows) for word in names_of(each))
    return count if about.isdisjoint({"quantity", "count", "units_sold", "weight", "件", "台"}) else None


def kind_and_count(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    """Bugs are a kind of issue, and are counted. "How many staplers" counts no rows, if those have a quantity."""
    project, table = context.project, context.table(value.table)
    owners = {term for term in mentions([value.column.name]) if section_of(term) in ("people", "things")}
    if names_kind(value.column) and owners - {"type", "category", "method"} - kinds_of(table):
        return None  # an inspection whose facility type is Restaurant is not a restaurant
    if project.lexicon.is_label(value.column):
        if len(children := project.children(value.table)) != 1 or not kinds_of(table) & group("kind_lists"):
            return None
        table = context.table(children.pop())
    if "quantity" in mentions(table.columns) or not project.lexicon.has_few_values(value.column):
        return None
    count = context.implied.count_in(table.name)
    return [value, count] if count and not context.previous.metrics else None


def value_and_whole(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    """A share that names no metric is one of the rows, or of their amount."""
    count = the_only(_row_counts(context, [value]))
    wholes = [each for each in (count, count and context.implied.amount_in(count.table)) if each]
    return [value, context.choose(*wholes)] if wholes and not context.project.default_measure else None


def rate_of_rows(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    """Not for a win rate or an approval rate, whose whole may leave out what is still undecided."""
    is_loss = mentions(map(str, value.values)) & group("losses")
    is_side = value.column.kind == "boolean" or context.project.lexicon.has_two_values(value.column)
    count = context.implied.count_in(value.table)
    return [count, value] if count and (is_loss or is_side or value.op == "not_null") else None


def is_rate_of(context: ReadingContext, value: ValuePhrase, count: Measure) -> bool:
    return rate_of_rows(context, value) == [count, value]


def _row_counts(context: ReadingContext, phrases: Phrases) -> list[Measure]:
    """Of the tables that the question's columns are in, or of all if it names none. A follow-up keeps its metric."""
    tables = {each.table for each in phrases if isinstance(each, NounPhrase | ValuePhrase | SegmentPhrase)} - {""}
    counts = [] if context.previous.metrics else context.implied.row_counts()
    if context.happened_to:
        return [each for each in counts if {each.table} == context.happened_to]
    if any(isinstance(each, ValuePhrase) and _names_one_row(context, each.column) for each in phrases):
        return [each for each in counts if {each.table} != tables <= set(each.definition.cut_by)]
    grouped = {each.table for each in phrases if isinstance(each, NounPhrase) and each.is_table}
    fitting = [each for each in counts if tables <= set(each.definition.cut_by) and each.table not in grouped]
    return [each for each in fitting if each.table in tables] or fitting


def _names_one_row(context: ReadingContext, column: Column) -> bool:
    """Nobody counts the authors who have one pen name."""
    is_name = "name" in mentions([column.name]) and bool(context.project.children(column.table))
    return is_name or context.project.lexicon.is_label(column)
