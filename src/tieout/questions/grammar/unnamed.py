"""The functions that the rules in unnamed.grammar call: metrics that a question asks for without naming them."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.catalog import Column, Table
from tieout.project.kinds import NUMERIC
from tieout.questions.context import ReadingContext
from tieout.questions.flags import YES_AND_NO, flag_entries
from tieout.questions.glossary import COUNTED, counted_thing, meanings, mentions, section_of
from tieout.questions.grammar.builders import bounded_column
from tieout.questions.grammar.choices import one_of, the_only
from tieout.questions.implied import BUYERS, kinds_of
from tieout.questions.measures import Measure, holds_people, names_kind, names_people
from tieout.questions.phrases import (
    BoundsPhrase,
    MetricStem,
    NounPhrase,
    NumberPhrase,
    Phrase,
    SegmentPhrase,
    Unreadable,
    ValuePhrase,
    plain_number,
)
from tieout.questions.words import forms

MAX_AGE = 100
MAX_SIDES = 4
CHARGES = {"fine", "tip", "fee", "commission", "tax"}
"""A table that is named for one of these holds it, whatever its column is called."""
SERVED = BUYERS | {"applicant", "donor", "reader", "tenant", "attendee", "visitor"}
GOODS = {"product", "track", "book", "ticket"}
OUTSIDERS = {"payee", "supplier", "seller", "contact"}
UNITS = {"store", "department", "team", "office", "region", "division", "entity", "project", "by"}
"""What the asker may have one of, among several. `by` is that of created_by."""

Phrases = Sequence[Phrase | None]


def amount_of_rows(context: ReadingContext, noun: NounPhrase) -> Measure | None:
    """Payments, refunds and expenses are records, and also the money in them. 充值, of no known kind, may be."""
    table = context.project.catalog.tables[noun.table]
    if named := the_only(each for each in _sums_of(context, table) if _is_named_for(table, *_names_of(each))):
        return named
    if is_money(context, noun):
        return amount_of_deed(context, noun.table)
    return amount_or_count(context, noun) if context.is_chinese else None


def amount_or_count(context: ReadingContext, noun: NounPhrase) -> Measure | None:
    """Where the noun is not known to name things that are counted, the asker is asked which."""
    table = context.project.catalog.tables[noun.table]
    sums, sections = _sums_of(context, table), set(map(section_of, kinds_of(table)))
    amount = (
        amount_of_deed(context, noun.table)
        or the_only(each for each in sums if each.is_duration)
        or the_only(each for each in sums if each.column_terms == [("quantity",)] * len(each.column_terms))
    )
    is_counted = not COUNTED.isdisjoint(sections) and not {"things", "states"} <= sections
    return context.choose(amount, None) if amount and not (is_counted or context.project.default_measure) else None


def _sums_of(context: ReadingContext, table: Table) -> list[Measure]:
    sums = (each for each in context.project.measures.values() if each.summed and not each.is_part)
    return [each for each in sums if each.rows.name == table.name]


def _names_of(measure: Measure) -> tuple[str, ...]:
    return measure.name, *measure.spec.words()


def _is_named_for(table: Table, *names: str) -> bool:
    """Whether a figure is called what the table's rows are, as a fare is in a table of fares."""
    kinds = {(kind,) for kind in kinds_of(table) if section_of(kind) not in COUNTED}
    return any(not kinds.isdisjoint(meanings(name)) for name in names)


def count_of_stem(context: ReadingContext, stem: MetricStem) -> Measure | None:
    counts = (each for each in context.project.measures.values() if each.is_count and not each.is_part)
    own = (each for each in counts if each.rows is stem.measure.rows)
    return the_only(each for each in own if any(terms[-2:] == (stem.thing, "count") for terms in meanings(each.name)))


def volume_of_rows(context: ReadingContext, rows: NounPhrase | Measure, suffix: str, typed: str) -> Measure | None:
    """发货量 is the quantity in the rows, if they have one. 订单量 is their number."""
    names = {typed.removesuffix(end) for end in forms("plain_count")}
    if not suffix.endswith(forms("volume")) or any(counted_thing(each) or is_document(context, each) for each in names):
        return None
    return quantity_of_rows(context, rows.rows.name if isinstance(rows, Measure) else rows)


def cost_of_rows(context: ReadingContext, noun: NounPhrase) -> Measure | None:
    """What was spent on fuel or on assets."""
    sums = (each for each in context.project.measures.values() if each.summed and not each.is_part)
    own = (each for each in sums if each.rows.name == noun.table and not context.project.implied.is_sold(each))
    return the_only(each for each in own if any(terms[-1:] in (("cost",), ("expense",)) for terms in each.column_terms))


def value_and_amount(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    """物业费 and "deposits", where they are a type of record."""
    stored = str(value.values[0]) if value.op == "in" and len(value.values) == 1 else ""
    names = (stored, *value.column.spec.values.get(stored, ()))
    is_charge = any(name.endswith(forms("charge")) for name in names)
    is_charge |= any(terms[-1:] and section_of(terms[-1]) == "money" for name in names for terms in meanings(name))
    is_kind = names_kind(value.column) or "transaction" in mentions([value.column.name])
    amount = amount_of_deed(context, value.table) if is_charge and is_kind and not context.previous.metrics else None
    return [value, amount] if amount else None


def is_money(context: ReadingContext, noun: NounPhrase) -> bool:
    table = context.project.catalog.tables[noun.table]
    is_charge = any(word.endswith(forms("charge")) for word in (table.info.name, *table.spec.words()))
    return is_charge or any(section_of(kind) == "money" for kind in kinds_of(table))


def may_be_amount(context: ReadingContext, noun: NounPhrase) -> bool:
    """Whether the table's noun may mean a figure in its rows, though no metric adds that up."""
    if not isinstance(table := noun.subject, Table):
        return False
    columns = [each.name for each in table.columns.values() if each.name not in table.primary_key]
    names = [terms for name in columns for terms in meanings(name)]
    is_named_alike = any(len(terms) == 1 and terms[0] in kinds_of(table) for terms in names)
    numbers = (each for each in table.columns.values() if each.kind in NUMERIC and each.name in columns)
    is_figure = not CHARGES.isdisjoint(kinds_of(table))
    is_figure |= any(_is_named_for(table, each.name, *each.spec.words()) for each in numbers)
    return is_figure or (is_money(context, noun) and (is_named_alike or "amount" in mentions(columns)))


def people_of_rows(context: ReadingContext, rows: NounPhrase) -> NounPhrase | None:
    """The "who" of "who wrote the most posts"."""
    catalog = context.project.catalog
    pointed = dict.fromkeys(catalog.tables[join.one] for join in catalog.joins if join.many == rows.table)
    columns = (each for each in catalog.tables[rows.table].columns.values() if each.kind == "text")
    people: list[Table | Column] = [*filter(holds_people, pointed), *filter(names_people, columns)]
    return NounPhrase(context.choose(*people), mark="which") if people else None


def noun_and_count(context: ReadingContext, noun: NounPhrase) -> list[Phrase] | None:
    """The count of the rows that hold the column, or of the only table."""
    project = context.project
    tables = [noun.table] if noun.table else list(project.catalog.tables)
    counts = (each for each in project.measures.values() if [each.rows.name] == tables)
    count = the_only(each for each in counts if each.counts_all_rows(each.rows))
    return [replace(noun, mark="which"), count] if count else None


def amount_of_deed(context: ReadingContext, table: str) -> Measure | None:
    """What was invoiced or donated."""
    sums = (each for each in context.project.measures.values() if each.summed and not each.is_part)
    return the_only(each for each in sums if each.rows.name == table and each.is_amount)


def amount_named_for(context: ReadingContext, table: str) -> Measure | None:
    """The "invoice amount", where another table holds it."""
    names = {(kind, "amount") for kind in kinds_of(context.project.catalog.tables[table])}
    sums = (each for each in context.project.measures.values() if each.summed and not each.is_part)
    return the_only(each for each in sums if any(names.intersection(meanings(word)) for word in each.spec.words()))


def average_score(context: ReadingContext) -> Measure | None:
    averages = (each for each in context.project.measures.values() if each.measured and not each.summed)
    return one_of(context, [each for each in averages if any(terms[-1:] == ("score",) for terms in each.column_terms)])


def count_of_people(context: ReadingContext, phrases: Phrases) -> Measure | None:
    """Those who were admitted may be fewer than the admissions, so that count is only offered."""
    counts = _row_counts(context, phrases)
    people = [each for each in counts if any(section_of(kind) == "people" for kind in kinds_of(each.rows))]
    if people or not context.happened_to or len(counts) != 1:
        return the_only(people)
    dates, tables = {event.ref for event in context.events}, context.project.catalog.tables
    distinct = (each for each in context.project.measures.values() if each.is_distinct and each.rows is counts[0].rows)
    served = (each for each in distinct if any(kinds_of(tables[name]) & SERVED for name in each.counted_tables))
    if count := the_only(each for each in served if dates <= {each.definition.time} and not each.is_part):
        return count
    if context.choose(False, True):
        raise Unreadable("people_or_rows")
    return counts[0]


def count_of_served(context: ReadingContext, people: NounPhrase) -> Measure | None:
    """The guests who checked out, where that happens to a booking."""
    pointing = {join.many for join in context.project.catalog.joins if join.one == people.table}
    is_served = kinds_of(context.project.catalog.tables[people.table]) & SERVED
    return count_of_people(context, ()) if is_served and context.happened_to <= pointing - {people.table} else None


def has_amount(context: ReadingContext, date: str) -> bool:
    return amount_of_deed(context, context.project.catalog.column(date).table) is not None


def value_and_whole(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    """A share that names no metric is one of the rows, or of their amount."""
    count = the_only(_row_counts(context, [value]))
    wholes = [each for each in (count, count and amount_of_deed(context, count.rows.name)) if each]
    return [value, context.choose(*wholes)] if wholes and not context.project.default_measure else None


def count_beside(context: ReadingContext, amount: Measure) -> Measure | None:
    return the_only(each for each in context.project.measures.values() if each.counts_all_rows(amount.rows))


def has_no_money(context: ReadingContext, noun: NounPhrase) -> bool:
    sums = (each for each in context.project.measures.values() if each.summed and not each.is_whole)
    return not any(noun.table in each.definition.cut_by for each in sums)


def is_document(_: ReadingContext, text: str) -> bool:
    return text.endswith(forms("document"))


def counts_values_of(context: ReadingContext, count: Measure, noun: NounPhrase) -> bool:
    return not noun.is_table and bool(noun.table) and count in context.project.lexicon.counts_of(noun.ref)


def extreme_of(context: ReadingContext, end: str, noun: NounPhrase) -> Measure | None:
    function = {"most": "max", "least": "min"}.get(end)
    return the_only(each for each in context.project.measures.values() if each.extreme == (function, noun.subject))


def count_of_records(context: ReadingContext, phrases: Phrases) -> Measure | None:
    """Where a sheet's rows are the lines of orders, either may be meant."""
    if not (count := the_only(_row_counts(context, phrases))):
        return None
    distinct = (each for each in context.project.measures.values() if each.is_distinct)
    own = (each for each in distinct if each.counted_tables == count.counted_tables)
    return context.choose(count, *(each for each in own if _counts_records(each)))


def _counts_records(count: Measure) -> bool:
    counted = (terms[-2] for terms in meanings(count.name) if terms[1:])
    return "records" in map(section_of, counted)


def count_of_pieces(context: ReadingContext, phrases: Phrases) -> Measure | None:
    """多少件 and 发货量 count the rows only where those have no quantity."""
    if not (count := count_of_records(context, phrases)):
        return None
    numbers = (each for each in count.rows.columns.values() if each.kind in NUMERIC)
    about = mentions(word for each in numbers for word in (each.name, *each.spec.words()))
    return count if about.isdisjoint({"quantity", "count", "units_sold", "weight", "件", "台"}) else None


def may_name_money(context: ReadingContext, text: str, date: str) -> bool:
    """Deposits are money, and so may any unknown noun be in a table that holds some. Cancellations are not."""
    sections = set(map(section_of, mentions([text])))
    rows = NounPhrase(context.project.catalog.tables[context.project.catalog.column(date).table])
    return bool(sections & {"money", "figures"}) or not (sections & {"states", "events"} or has_no_money(context, rows))


def quantity_of_rows(context: ReadingContext, rows: NounPhrase | str) -> Measure | None:
    """The 件 of 采购了多少件. Where the rows have a quantity, their count is no answer."""
    table = context.project.catalog.tables[rows if isinstance(rows, str) else rows.table]
    columns = [each for each in table.columns.values() if "quantity" in mentions((each.name, *each.spec.words()))]
    sums = (each for each in context.project.measures.values() if each.summed and each.summed.column in columns)
    if not (quantity := the_only(each for each in sums if not each.is_part)) and columns:
        raise Unreadable("no_metric")
    return quantity


def kind_and_count(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    """ "How many bugs" counts issues. "How many staplers" counts no rows, if those have a quantity."""
    project = context.project
    table: Table | None = project.catalog.tables[value.table]
    owners = {term for term in mentions([value.column.name]) if section_of(term) in ("people", "things")}
    if names_kind(value.column) and owners - {"type", "category", "method"} - kinds_of(
        project.catalog.tables[value.table]
    ):
        return None  # an inspection whose facility type is Restaurant is not a restaurant
    if project.lexicon.is_label(value.column):
        children = {join.many for join in project.catalog.joins if join.one == value.table}
        is_kind = table and kinds_of(table) & {"type", "room_type", "status", "priority", "severity", "tracker"}
        table = project.catalog.tables[children.pop()] if is_kind and len(children) == 1 else None
    if not table or "quantity" in mentions(table.columns) or not project.lexicon.has_few_values(value.column):
        return None
    count = the_only(each for each in project.measures.values() if each.counts_all_rows(table))
    return [value, count] if count and not context.previous.metrics else None


def _is_kind_of_people(context: ReadingContext, value: ValuePhrase) -> bool:
    """A student, among users whose roles are stored."""
    project, stored = context.project, str(value.values[0]) if value.values else ""
    names = (terms for word in (stored, *value.column.spec.values.get(stored, ())) for terms in meanings(word))
    is_person = any(len(terms) == 1 and section_of(terms[0]) == "people" for terms in names)
    is_role = names_kind(value.column) or "role" in mentions([value.column.name, *value.column.spec.words()])
    return is_person and is_role and holds_people(project.catalog.tables[value.table])


def kind_and_noun(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    table = context.project.catalog.tables[value.table]
    return [value, NounPhrase(table)] if _is_kind_of_people(context, value) else None


def amount_of_kind(context: ReadingContext, value: ValuePhrase) -> Measure | None:
    """Not where sales are known by another name, nor for the 销售 that is a type of expense."""
    implied = context.project.implied
    is_money = any(section_of(term) == "money" for term in mentions(map(str, value.values)))
    is_own = not implied.sales and all(each.rows.name != value.table for each in implied.spending)
    return amount_of_deed(context, value.table) if is_money and is_own and names_kind(value.column) else None


def is_personal(context: ReadingContext) -> bool:
    """Whether the project is one person's spending: it names no seller, colleague or part of an organization."""
    project = context.project
    tables = project.catalog.tables.values()
    named: list[Table | Column] = [*tables, *(column for table in tables for column in table.columns.values())]
    words = (word for each in named for word in (each.name, *each.spec.words()))
    terms = mentions(words) - OUTSIDERS
    is_shared = any(section_of(term) == "people" or term in UNITS for term in terms)
    return not is_shared and not project.implied.sales and bool(project.implied.spending or income_side(context))


def income_side(context: ReadingContext) -> ValuePhrase | None:
    """The 收入 of a column that also holds 支出."""
    sides = [
        ValuePhrase(column, (value,))
        for column, values in context.project.lexicon.categories()
        if len(values) <= MAX_SIDES and any(("expense",) in meanings(each) for each in values)
        for value in values
        if ("revenue",) in meanings(value)
    ]
    return sides[0] if len(sides) == 1 else None


def _row_counts(context: ReadingContext, phrases: Phrases) -> list[Measure]:
    """Of the tables that the question's columns are in, or of all if it names none. A follow-up keeps its metric."""
    project = context.project
    tables = {each.table for each in phrases if isinstance(each, NounPhrase | ValuePhrase | SegmentPhrase)} - {""}
    counts = [each for each in project.measures.values() if each.is_count and each.counts_all_rows(each.rows)]
    if context.previous.metrics:
        return []
    if context.happened_to:
        return [each for each in counts if {each.rows.name} == context.happened_to]
    if any(isinstance(each, ValuePhrase) and _names_one_row(context, each.column) for each in phrases):
        return [each for each in counts if {each.rows.name} != tables <= set(each.definition.cut_by)]
    grouped = {each.table for each in phrases if isinstance(each, NounPhrase) and each.is_table}
    fitting = [each for each in counts if tables <= set(each.definition.cut_by) and each.rows.name not in grouped]
    return [each for each in fitting if each.rows.name in tables] or fitting


def _names_one_row(context: ReadingContext, column: Column) -> bool:
    """Nobody counts the authors who have one pen name."""
    is_pointed_at = any(join.one == column.table for join in context.project.catalog.joins)
    return context.project.lexicon.is_label(column) or (is_pointed_at and "name" in mentions([column.name]))


def count_of_orders(context: ReadingContext) -> Measure | None:
    return the_only(context.project.implied.counts_of("order"))


def average_of(context: ReadingContext, phrase: Measure | NounPhrase) -> Measure | None:
    subject = phrase if isinstance(phrase, Measure) else phrase.subject
    return one_of(
        context, context.project.implied.averages_of(subject) if isinstance(subject, Measure | Column) else []
    )


def average_per_parent(context: ReadingContext, total: Measure | NounPhrase, parent: NounPhrase) -> Measure | None:
    """The metric that divides this sum, or the count of these rows, by the number of their parents."""
    project = context.project
    if isinstance(total, NounPhrase):
        counts = (
            each for each in project.measures.values() if each.counts_all_rows(project.catalog.tables[total.table])
        )
        return average_per_parent(context, count, parent) if (count := the_only(counts)) else None
    keys = [
        join.many_columns[0]
        for join in project.catalog.joins
        if (join.many, join.one) == (total.rows.name, parent.table)
    ]
    ratios = (each for each in project.measures.values() if each.spec.where == total.spec.where)
    return the_only(each for each in ratios if len(keys) == 1 and each.divides(total, keys[0]))


def is_row_of(_: ReadingContext, noun: NounPhrase, measure: Measure) -> bool:
    return noun.is_table and noun.table == measure.rows.name


def has_whole_rows(context: ReadingContext, measure: Measure) -> bool:
    """Its rows are not lines, several of which make one order."""
    counts = (each for each in context.project.measures.values() if each.is_distinct and each.rows is measure.rows)
    kinds = kinds_of(measure.rows)
    is_line = "line" in kinds and not (
        measure.rows.name in context.project.catalog.project.data_files and "records" in map(section_of, kinds)
    )
    is_line |= any("order" in mentions([each.name]) for each in counts)
    return not is_line


def describes_counted(context: ReadingContext, value: ValuePhrase, count: Measure) -> bool:
    lexicon = context.project.lexicon
    return (
        value.table == count.rows.name and lexicon.has_few_values(value.column) and not lexicon.is_label(value.column)
    )


def counts_records(context: ReadingContext, count: Measure) -> bool:
    """Last month's issues are those of that month. Last month's customers may be the new ones, or those who bought."""
    return are_records(context, NounPhrase(count.rows))


def are_records(context: ReadingContext, noun: NounPhrase) -> bool:
    """Things that happen on a day: by their name, or as dated rows that have no label or no dependent rows."""
    catalog = context.project.catalog
    table = catalog.tables[noun.table]
    sections = set(map(section_of, kinds_of(table)))
    is_of_people = any(join.many == table.name and holds_people(catalog.tables[join.one]) for join in catalog.joins)
    is_leaf = all(join.one != table.name for join in catalog.joins)
    is_event = table.time is not None and (is_leaf or (is_of_people and not table.label))
    sections -= {"events", "states", "generic", "kinds"}
    return not holds_people(table) and bool(sections & {"records", "money"} or (is_event and sections <= {None}))


def may_divide(context: ReadingContext, noun: NounPhrase) -> bool:
    """Sales per order and orders per customer may be ratios. Tickets per agent have a row for each."""
    if context.project.default_measure or are_records(context, noun):
        return True
    return not noun.key and bool(kinds_of(context.project.catalog.tables[noun.table]) & BUYERS)


def lone_amount(context: ReadingContext, *_: object) -> Measure | None:
    return None if context.previous.metrics else context.project.implied.lone_amount


def is_named_for(context: ReadingContext, noun: NounPhrase, table: str) -> bool:
    return noun.table == table and holds_people(context.project.catalog.tables[table])


def counts_rows_of(context: ReadingContext, count: Measure, amount: Measure) -> bool:
    return count.rows is amount.rows and has_whole_rows(context, amount) and "transaction" in mentions([count.name])


def counts_in_sheet_of_money(context: ReadingContext, count: Measure) -> bool:
    """Every supplier in a sheet of payments was paid, and every city in a sheet of sales was sold in."""
    implied, is_sheet = context.project.implied, len(context.project.catalog.tables) == 1
    is_counted = any(section_of(term) in ("people", "things") for term in mentions([count.name]) - {"product"})
    return is_sheet and is_counted and bool(implied.sales or implied.spending)


def rows_within(context: ReadingContext, amount: Measure, bounds: BoundsPhrase, count: Measure) -> list[Phrase] | None:
    """The counted rows whose own amount is within the bounds."""
    measured = amount.measured
    if not measured or amount.rows is not count.rows or amount.is_part or not has_whole_rows(context, amount):
        return None
    if bounds.subject or not all(amount.takes(size.unit) for _, size in bounds.limits):
        return None
    return [
        ValuePhrase(measured.column, (plain_number(size.value * measured.divisor),), "in" if op == "=" else op)
        for op, size in bounds.limits
    ]


def rows_of_size(context: ReadingContext, bounds: BoundsPhrase, count: Measure) -> list[Phrase] | None:
    """A bare number is about a record's amount, or a person's age."""
    if not holds_people(count.rows):
        amount = amount_of_deed(context, count.rows.name) if counts_records(context, count) else None
        return rows_within(context, amount, bounds, count) if amount else None
    ages = [each for each in context.project.lexicon.columns if ("age",) in meanings(each.name)]
    is_age = all(size.unit in (None, "age") and size.value < MAX_AGE for _, size in bounds.limits)
    own = [NounPhrase(each) for each in ages if each.table == count.rows.name and is_age]
    plain = BoundsPhrase(tuple((op, NumberPhrase(size.value)) for op, size in bounds.limits))
    return bounded_column(context, own[0], plain) if len(own) == 1 else None


def is_rate_of(context: ReadingContext, value: ValuePhrase, count: Measure) -> bool:
    return rate_of_rows(context, value) == [count, value]


def is_flag(_: ReadingContext, value: ValuePhrase) -> bool:
    """A number that is said to be above zero is one too, as 已回款 is: it stands for no other amount."""
    return (value.op, value.values) == (">", (0,)) or all(str(each).casefold() in YES_AND_NO for each in value.values)


def flag_is_set(context: ReadingContext, noun: NounPhrase) -> ValuePhrase | None:
    stored = (pair for pair in context.project.lexicon.categories() if pair[0] is noun.subject)
    return next((is_set for pair in stored for _, is_set in flag_entries(*pair)), None)


def without_stock(context: ReadingContext, rows: Measure | NounPhrase) -> ValuePhrase | None:
    table = rows.rows.name if isinstance(rows, Measure) else rows.table
    own = [each for each in context.project.lexicon.columns if each.table == table and each.kind in NUMERIC]
    stock = [each for each in own if ("stock",) in meanings(each.name)]
    is_goods = "product" in kinds_of(context.project.catalog.tables[table])
    return ValuePhrase(stock[0], (0,), "<=") if is_goods and len(stock) == 1 else None


def is_sold_by_the_piece(context: ReadingContext, noun: NounPhrase) -> bool:
    project = context.project
    lines = {each.rows.name for each in project.implied.units_sold if not project.default_measure}
    goods = {join.one for join in project.catalog.joins if join.many in lines}
    return noun.table in goods and not kinds_of(project.catalog.tables[noun.table]).isdisjoint(GOODS)


def rate_of_rows(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    """Not for a win rate or an approval rate, whose whole may leave out what is still undecided."""
    project = context.project
    is_loss = not mentions(map(str, value.values)).isdisjoint({"cancelled", "returned", "no_show"})
    is_side = value.column.kind == "boolean" or value.op == "not_null" or project.lexicon.has_two_values(value.column)
    rows = project.catalog.tables[value.table]
    count = the_only(each for each in project.measures.values() if each.counts_all_rows(rows))
    return [count, value] if count and (is_loss or is_side) else None


def is_called_like_its_rows(context: ReadingContext, measure: Measure, typed: str) -> bool:
    return any((kind,) in meanings(typed) for kind in kinds_of(measure.rows))
