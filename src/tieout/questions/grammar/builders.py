"""The functions that `build` rules make phrases with, apart from dates. None means that the rule does not apply."""

from dataclasses import replace
from decimal import Decimal

from tieout.catalog import Column, Table
from tieout.language.periods import Grain
from tieout.project.kinds import NUMERIC
from tieout.questions.context import ReadingContext, selects_rows
from tieout.questions.glossary import meanings, mentions
from tieout.questions.grammar.choices import one_of, the_only
from tieout.questions.measures import Measure, holds_people, names_people
from tieout.questions.phrases import (
    BoundsPhrase,
    Link,
    MetricStem,
    NounPhrase,
    NumberPhrase,
    Phrase,
    Removal,
    SegmentPhrase,
    Unreadable,
    ValuePhrase,
    plain_number,
)
from tieout.semantic.query import Comparison

EXTRAS = {"freight", "tax", "discount", "tip", "commission"}
"""None of these is the amount of an order, even where the order has no other."""
FIELDS_OF_PART = {"filters": ("filters", "segments", "without_segments")}
"""Any other part that a follow-up can remove by name is one field of the query."""


def percentage(_: ReadingContext, number: NumberPhrase, parts: int) -> NumberPhrase:
    return NumberPhrase(number.value / parts, "percent")


def between(_: ReadingContext, low: NumberPhrase, high: NumberPhrase) -> BoundsPhrase | None:
    """Not for 10到20万, whose 万 may belong to both numbers."""
    least = low.value / 100 if high.unit == "percent" and not low.unit else low.value
    if least >= high.value or 0 < least * 1000 <= high.value or low.unit not in (None, high.unit):
        return None
    return BoundsPhrase(((">=", NumberPhrase(least, high.unit)), ("<=", high)))


def bound(_: ReadingContext, op: Comparison, size: NumberPhrase, minus: bool | None = None) -> BoundsPhrase:
    return BoundsPhrase(((op, NumberPhrase(-size.value, size.unit) if minus else size),))


def exactly(context: ReadingContext, size: NumberPhrase) -> BoundsPhrase:
    return bound(context, "=", size)


def direction_bounds(_: ReadingContext, movement: str) -> BoundsPhrase:
    return BoundsPhrase(((">" if movement == "up" else "<", NumberPhrase(Decimal(0))),), subject="amount")


def grain_noun(_: ReadingContext, grain: Grain) -> NounPhrase:
    return NounPhrase(grain)


def owned_noun(context: ReadingContext, owner: NounPhrase, noun: NounPhrase) -> NounPhrase | None:
    """A column of the owner's table; or a table that the owner, among others, points at."""
    table = context.project.catalog.tables[owner.table]
    if owner.key:
        raise Unreadable("two_paths")
    if noun.table == table.name and not noun.is_table:
        return NounPhrase(table if noun.subject is table.label else noun.subject, noun.plural, owner.mark)
    sources = {join.many for join in context.project.catalog.joins if join.one == noun.table}
    return replace(noun, mark=owner.mark, owner=owner) if sources > {table.name} else None


def people_noun(context: ReadingContext) -> NounPhrase | None:
    people = _people(context)
    return NounPhrase(context.choose(*people), mark="which") if people else None


def seller_noun(context: ReadingContext) -> NounPhrase | None:
    others = {"customer", "member", "supplier"}
    people = [each for each in _people(context) if others.isdisjoint(mentions([each.name]))]
    return NounPhrase(context.choose(*people), mark="which") if people else None


def _people(context: ReadingContext) -> list[Table | Column]:
    tables = [table for table in context.project.catalog.tables.values() if holds_people(table) and not table.base]
    columns = (each for each in context.project.lexicon.columns if each.kind == "text" and names_people(each))
    return [*tables] or [*columns]


def numbered_value(_: ReadingContext, noun: NounPhrase, number: int) -> ValuePhrase | None:
    column = noun.subject
    if isinstance(column, Table) and len(column.primary_key) == 1:
        column = column.columns.get(column.primary_key[0], column)
    if not isinstance(column, Column) or column.kind != "integer" or column.spec.mask:
        return None
    return ValuePhrase(column, (number,), owner=noun.owner)


def bounded_column(context: ReadingContext, noun: NounPhrase, bounds: BoundsPhrase) -> list[Phrase] | None:
    column, units = noun.subject, {size.unit for _, size in bounds.limits if size.unit} - {"pieces"}
    if not (isinstance(column, Column) and column.kind in NUMERIC and all(map(str.isupper, units))):
        return None
    if not units <= {measure.spec.unit for measure in context.project.measures.values()}:
        raise Unreadable("wrong_unit", bounds)
    return [
        ValuePhrase(column, (plain_number(size.value),), "in" if op == "=" else op, owner=noun.owner)
        for op, size in bounds.limits
    ]


def value_list(_: ReadingContext, first: ValuePhrase, last: ValuePhrase, link: Link) -> ValuePhrase | None:
    if first.column is not last.column or (first.op, last.op) != ("in", "in") or last.owner not in (None, first.owner):
        return None
    return first.joined(last, first.link or link if link == "and" else link)


def named_value(_: ReadingContext, noun: NounPhrase, value: ValuePhrase) -> ValuePhrase | None:
    is_named = noun.names(value.column) and not noun.key
    return replace(value, doubtful=False, owner=noun.owner or value.owner) if is_named else None


def beside_previous_value(context: ReadingContext, value: ValuePhrase) -> ValuePhrase | None:
    """The value of the previous question, together with the one that it is now compared with."""
    old = [each for each in context.query.filters if each.column == value.column.ref]
    if old and (len(old) > 1 or old[0].op != "in" or len(old[0].values) > 1):
        raise Unreadable("unclear")
    return ValuePhrase(value.column, old[0].values).joined(value, "versus") if old else None


def segment_and_noun(context: ReadingContext, segment: SegmentPhrase) -> list[Phrase]:
    return [segment, NounPhrase(context.project.catalog.tables[segment.table], plural=True)]


def stem_metric(_: ReadingContext, stem: MetricStem) -> Measure:
    return stem.measure


def rate_of(context: ReadingContext, part: Measure) -> Measure | None:
    """A percentage that has this metric alone as its numerator. The words may also mean a share of the metric."""
    percentages = (measure for measure in context.project.measures.values() if measure.spec.unit == "percent")
    rates = (rate for rate in percentages if (rate.spec.formula or "").partition("/")[0].strip() == part.name)
    return context.choose(None, *rates)


def count_called(context: ReadingContext, word: str) -> Measure | None:
    return one_of(context, context.project.lexicon.counts_called([word]))


def named_count(context: ReadingContext, rows: NounPhrase | str) -> Measure | None:
    """A metric that the project calls the number of the table's rows."""
    return one_of(context, context.project.lexicon.counts_of(rows if isinstance(rows, str) else rows.ref))


def plain_count(context: ReadingContext, noun: NounPhrase) -> Measure | None:
    table, measures = context.project.catalog.tables[noun.table], context.project.measures.values()
    return one_of(context, [measure for measure in measures if measure.counts_all_rows(table)])


def count_of_buyers(context: ReadingContext, doer: NounPhrase | None) -> Measure | None:
    sales = [measure for measure in context.project.measures.values() if measure.is_sales]
    sales += (
        ()
        if context.project.default_measure
        else (*context.project.implied.sales, *context.project.implied.counts_of("order"))
    )
    return _distinct_count(context, doer, {table for each in sales for table in each.definition.tables}, sales)


def count_of_doers(context: ReadingContext, doer: NounPhrase | None, records: NounPhrase | str) -> Measure | None:
    table = records if isinstance(records, str) else records.table
    return _distinct_count(context, doer, {table}, context.project.lexicon.counts_of(table))


def _distinct_count(
    context: ReadingContext, doer: NounPhrase | None, tables: set[str], related: list[Measure]
) -> Measure | None:
    """The count of the doers, or of people, over all of the tables' rows or over those that a related metric uses."""
    conditions = {None, *(measure.definition.where for measure in related)}
    return the_only(
        count
        for count in context.project.measures.values()
        if count.is_distinct
        and count.definition.tables[0] in tables
        and count.definition.where in conditions
        and (_counts_doer(context, count, doer) if doer else count.counts_people)
    )


def _counts_doer(context: ReadingContext, count: Measure, doer: NounPhrase) -> bool:
    """The count of a sheet's customers is no count of its contracts."""
    is_of_own_column = doer.ref == count.rows.name and not count.counts_people
    return (
        count in context.project.lexicon.counts_of(doer.ref) if is_of_own_column else doer.ref in count.counted_tables
    )


def amount_in_state(context: ReadingContext, state: ValuePhrase) -> Measure | None:
    """The sum of money over the rows that have this value, and over no others."""
    values = tuple(map(str, state.values))
    wheres = ((measure, measure.spec.where or "") for measure in context.project.measures.values())
    likely = (measure for measure, where in wheres if values[0] in where and "and" not in where.casefold().split())
    amount = the_only(each for each in likely if each.currency and each.definition.pinned == {state.column.ref: values})
    return amount if amount and amount.definition.additive else None


def only_amount(context: ReadingContext, rows: NounPhrase | None = None) -> Measure | None:
    """The one sum of money in the project, or on this table. A follow-up keeps the metric that it has."""
    sums = (each for each in context.project.measures.values() if each.summed and not each.is_part)
    reaching = [each for each in sums if rows is None or rows.table in each.definition.cut_by]
    own = [each for each in reaching if rows is None or each.definition.tables == (rows.table,)]
    if rows and not own and holds_people(context.project.catalog.tables[rows.table]):  # "top donors by amount"
        return None if context.base.metrics else the_only(each for each in reaching if each.is_amount)
    sales = (
        each for each in own if rows and not context.project.default_measure and context.project.implied.is_sold(each)
    )
    plain = the_only(each for each in own if each.is_amount) or the_only(each for each in sales if not each.is_whole)
    only = the_only(each for each in own if not each.is_whole)
    is_extra = only and any(EXTRAS.intersection(terms) for terms in only.column_terms)
    numbers = (each for each in only.rows.columns.values() if each.kind in NUMERIC) if only and only.summed else ()
    # A column that is called an amount is the one meant, though no metric adds it up.
    is_extra = is_extra or any(
        each is not only.summed.column
        and any(meanings(word)[0][-1:] == ("amount",) for word in (each.name, *each.spec.words()))
        for each in numbers
        if only and only.summed
    )
    return None if context.base.metrics else plain or (None if is_extra else only)


def amount_split_by(context: ReadingContext, side: ValuePhrase) -> list[Phrase] | None:
    """A value that an amount is never added across, as spending beside income, or a line of a sheet stands for it."""
    sums = (each for each in context.project.measures.values() if "sum" in (each.spec.sql or "").casefold())
    columns = {each: each.summed.column for each in sums if each.summed}
    is_lone_sheet = len(columns) == 1 and side.table in context.project.catalog.project.data_files
    amount = the_only(each for each, own in columns.items() if is_lone_sheet or side.column.ref in own.spec.split_by)
    return [side, amount] if amount and not context.base.metrics else None


def removal(context: ReadingContext, part: Measure | NounPhrase | str) -> Removal | None:
    base = context.base
    if isinstance(part, Measure):
        return Removal(metrics=(part.name,)) if part.name in base.metrics else None
    if isinstance(part, NounPhrase):
        return (
            Removal(groups=(part.ref,)) if part.ref in (*base.group_by, base.grain) else filter_removal(context, part)
        )
    fields = FIELDS_OF_PART.get(part, (part,))
    return Removal(fields=fields) if any(getattr(base, field) for field in fields) else None


def filter_removal(context: ReadingContext, part: NounPhrase | ValuePhrase) -> Removal | None:
    column, filters = context.project.catalog.column, context.base.filters
    if isinstance(part, ValuePhrase):
        return Removal(filters=(part.filter(),)) if part.filter() in filters else None
    columns = {each: column(each.column) for each in filters}
    named = tuple(each for each, own in columns.items() if part.names(own) or context.project.group_of(own) == part.ref)
    return Removal(filters=named) if named else None


def breakdown_removal(context: ReadingContext) -> Removal:
    return Removal(groups=(*context.base.group_by, context.base.grain or ""))


def restriction_removal(context: ReadingContext, noun: NounPhrase) -> Removal | None:
    """The filters on the noun, and whatever limits its groups."""
    base, filters = context.base, filter_removal(context, noun)
    is_limited = selects_rows(base) and noun.ref in (*base.group_by, base.grain)
    return replace(filters or Removal(), fields=("limit", "having")) if is_limited else filters
