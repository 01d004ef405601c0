"""The functions that `build` rules make nouns, values, bounds and removals with."""

from dataclasses import replace
from decimal import Decimal

from tieout.catalog import Column, Table
from tieout.language.periods import Grain
from tieout.project.kinds import NUMERIC
from tieout.questions.context import ReadingContext, selects_rows
from tieout.questions.glossary import meanings, mentions, section_of
from tieout.questions.grammar.predicates import are_records, has_whole_rows
from tieout.questions.implied import kinds_of
from tieout.questions.matching.flags import flag_entries
from tieout.questions.measures import Measure, holds_people, names_kind, names_of, names_people, numbers_in
from tieout.questions.phrases import (
    BoundsPhrase,
    Link,
    Marker,
    MetricStem,
    NounPhrase,
    NumberPhrase,
    Phrase,
    Removal,
    SegmentPhrase,
    Unreadable,
    ValuePhrase,
)
from tieout.semantic.query import Comparison

MAX_AGE = 100
KINDS = (("type",), ("category",))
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


def direction_bounds(_: ReadingContext, movement: str) -> BoundsPhrase:
    return BoundsPhrase(((">" if movement == "up" else "<", NumberPhrase(Decimal(0))),), subject="amount")


def grain_noun(_: ReadingContext, grain: Grain) -> NounPhrase:
    return NounPhrase(grain)


def owned_noun(context: ReadingContext, owner: NounPhrase, noun: NounPhrase) -> NounPhrase | None:
    """A column of the owner's table; or a table that the owner, among others, points at."""
    table = context.table(owner.table)
    if owner.key:
        raise Unreadable("two_paths")
    if noun.table == table.name and not noun.is_table:
        return NounPhrase(table if noun.subject is table.label else noun.subject, noun.plural, owner.mark)
    return replace(noun, mark=owner.mark, owner=owner) if context.project.children(noun.table) > {table.name} else None


def kind_column(context: ReadingContext, mark: Marker, rows: NounPhrase) -> list[Phrase] | None:
    own = (each for each in context.project.lexicon.columns if each.table == rows.table)
    kinds = [each for each in own if any(meanings(word)[0][-1:] in KINDS for word in names_of(each))]
    if len(kinds) != 1:
        return None
    return [NounPhrase(kinds[0], mark=mark), *([rows] if are_records(context, rows) else [])]


def people_noun(context: ReadingContext, *others: str) -> NounPhrase | None:
    """The "who" of a question that names no table. `others` are the terms for those who cannot be meant."""
    return _who(context, [each for each in _people(context) if mentions([each.name]).isdisjoint(others)])


def people_of_rows(context: ReadingContext, rows: NounPhrase) -> NounPhrase | None:
    """The "who" of "who wrote the most posts"."""
    columns = (each for each in context.table(rows.table).columns.values() if each.kind == "text")
    return _who(context, [*filter(holds_people, context.project.parents(rows.table)), *filter(names_people, columns)])


def _people(context: ReadingContext) -> list[Table | Column]:
    tables = [table for table in context.project.catalog.tables.values() if holds_people(table) and not table.base]
    columns = (each for each in context.project.lexicon.columns if each.kind == "text" and names_people(each))
    return [*tables] or [*columns]


def _who(context: ReadingContext, people: list[Table | Column]) -> NounPhrase | None:
    return NounPhrase(context.choose(*people), mark="which") if people else None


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
    return [replace(each, owner=noun.owner) for each in bounds.values_of(column)]


def rows_within(context: ReadingContext, amount: Measure, bounds: BoundsPhrase, count: Measure) -> list[Phrase] | None:
    """The counted rows whose own amount is within the bounds."""
    measured = amount.measured
    if not measured or amount.rows is not count.rows or amount.is_part or not has_whole_rows(context, amount):
        return None
    if bounds.subject or not all(amount.takes(size.unit) for _, size in bounds.limits):
        return None
    return [*bounds.values_of(*measured)]


def rows_of_size(context: ReadingContext, bounds: BoundsPhrase, count: Measure) -> list[Phrase] | None:
    """A bare number is about a record's amount, or a person's age."""
    if not holds_people(count.rows):
        amount = context.implied.amount_in(count.table) if are_records(context, count) else None
        return rows_within(context, amount, bounds, count) if amount else None
    ages = _numbers_called(count.rows, "age")
    is_age = all(size.unit in (None, "age") and size.value < MAX_AGE for _, size in bounds.limits)
    return [*bounds.values_of(ages[0])] if is_age and len(ages) == 1 else None


def without_stock(context: ReadingContext, rows: Measure | NounPhrase) -> ValuePhrase | None:
    table = context.table(rows.table)
    stock = _numbers_called(table, "stock")
    return ValuePhrase(stock[0], (0,), "<=") if "product" in kinds_of(table) and len(stock) == 1 else None


def _numbers_called(table: Table, term: str) -> list[Column]:
    return [each for each in numbers_in(table) if not each.spec.mask and (term,) in meanings(each.name)]


def flag_is_set(context: ReadingContext, noun: NounPhrase) -> ValuePhrase | None:
    stored = (pair for pair in context.project.lexicon.categories() if pair[0] is noun.subject)
    return next((is_set for pair in stored for _, is_set in flag_entries(*pair)), None)


def kind_and_noun(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    """Students, among users whose roles are stored."""
    table, names = context.table(value.table), (terms for word in value.words for terms in meanings(word))
    is_person = any(len(terms) == 1 and section_of(terms[0]) == "people" for terms in names)
    is_role = names_kind(value.column) or "role" in mentions(names_of(value.column))
    return [value, NounPhrase(table)] if is_person and is_role and holds_people(table) else None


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
    return [segment, NounPhrase(context.table(segment.table), plural=True)]


def stem_metric(_: ReadingContext, stem: MetricStem) -> Measure:
    return stem.measure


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
