"""The functions that find the amount which a question asks for without naming it."""

from collections.abc import Sequence

from tieout.catalog import Column, Table
from tieout.language.identifiers import words
from tieout.questions.context import ReadingContext
from tieout.questions.glossary import COUNTED, meanings, mentions, names_counted_things, section_of
from tieout.questions.implied import Side, kinds_of
from tieout.questions.measures import Measure, holds_people, names_kind, names_of, numbers_in, the_only
from tieout.questions.phrases import NounPhrase, Phrase, Unreadable, ValuePhrase
from tieout.questions.text import key
from tieout.questions.words import common_words, forms, group

MAX_SIDES = 4


# The amount of a table's rows


def amount_of_deed(context: ReadingContext, rows: NounPhrase | str) -> Measure | None:
    """What was invoiced or donated."""
    return context.implied.amount_in(rows if isinstance(rows, str) else rows.table)


def amount_named_for(context: ReadingContext, table: str) -> Measure | None:
    """The "invoice amount", where another table holds it."""
    names = {(kind, "amount") for kind in kinds_of(context.table(table))}
    sums = context.implied.totals()
    return the_only(each for each in sums if any(names.intersection(meanings(word)) for word in each.spec.words()))


def amount_of_rows(context: ReadingContext, noun: NounPhrase) -> Measure | None:
    """Payments, refunds and expenses are records, and also the money in them. 充值, of no known kind, may be."""
    table, sums = context.table(noun.table), context.implied.totals(noun.table)
    names = {word + end for word in table.spec.words() for end in forms("measure") if not names_counted_things(word)}
    called = (each for each in sums if each.name in names or _is_named_for(table, each.name, *each.spec.words()))
    if named := the_only(called):
        return named
    if is_money(context, noun):
        return context.implied.amount_in(noun.table)
    return amount_or_count(context, noun) if context.is_chinese else None


def amount_or_count(context: ReadingContext, noun: NounPhrase) -> Measure | None:
    """Where the noun is not known to name things that are counted, the asker is asked which."""
    sums, sections = context.implied.totals(noun.table), set(map(section_of, kinds_of(context.table(noun.table))))
    amount = (
        context.implied.amount_in(noun.table)
        or the_only(each for each in sums if each.is_duration)
        or the_only(each for each in sums if all(terms == ("quantity",) for terms in each.column_terms))
    )
    is_counted = not COUNTED.isdisjoint(sections) and not {"things", "states"} <= sections
    return context.choose(amount, None) if amount and not (is_counted or context.project.default_measure) else None


def amount_and_count(context: ReadingContext, noun: NounPhrase) -> list[Phrase] | None:
    """Of rows that hold just an "amount", and whose noun is not known to name things that are counted."""
    amount, count = _bare_amount(context, noun), context.implied.count_in(noun.table)
    return [amount, count] if amount and count and not context.project.default_measure else None


def average_of_rows(context: ReadingContext, noun: NounPhrase) -> Measure | None:
    """The "average toll"."""
    is_priced = is_money(context, noun) or kinds_of(context.table(noun.table)) & group("priced")
    amount = context.implied.amount_in(noun.table) if is_priced else _bare_amount(context, noun)
    return amount and average_of(context, amount)


def _bare_amount(context: ReadingContext, noun: NounPhrase) -> Measure | None:
    amount, kinds = context.implied.amount_in(noun.table), kinds_of(context.table(noun.table))
    is_bare = amount and amount.summed and "amount" in words(amount.summed.column.name)
    return amount if is_bare and COUNTED.isdisjoint(map(section_of, kinds)) else None


def cost_of_rows(context: ReadingContext, noun: NounPhrase) -> Measure | None:
    """What was spent on fuel or on assets."""
    own = [each for each in context.implied.totals(noun.table) if may_be_on(context, each, "spending")]
    costs = (each for each in own if any({"cost", "expense"} & {*terms} for terms in each.column_terms))
    return the_only(costs) or the_only(each for each in own if each.is_amount)


def sum_in_unit(context: ReadingContext, scale: str) -> Measure | None:
    return the_only(each for each in context.implied.totals() if each.scale == scale and not context.previous.metrics)


def stored_currency(context: ReadingContext, code: str) -> ValuePhrase | None:
    """Where amounts are kept apart by their currency and none is converted, "in dollars" picks those rows."""
    totals = context.implied.totals()
    apart = {ref for each in totals if each.summed for ref in each.summed.column.spec.split_by}
    if not apart or any(each.currency == code for each in totals):
        return None
    names = {key(code), *(word for word, known in common_words().items() if known.classes.get("currency") == code)}
    stored = (value for name in names for value in context.project.lexicon.stored_values(name))
    return the_only(each for each in stored if apart & {each.column.ref, each.column.name})


def quantity_of_rows(context: ReadingContext, rows: Measure | NounPhrase | str) -> Measure | None:
    """The 件 of 采购了多少件. Where the rows have a quantity, their count is no answer."""
    table = context.table(rows if isinstance(rows, str) else rows.table)
    columns = [each for each in table.columns.values() if "quantity" in mentions(names_of(each))]
    sums = context.implied.totals(table.name)
    if not (quantity := the_only(each for each in sums if each.summed and each.summed.column in columns)) and columns:
        raise Unreadable("no_metric")
    return quantity


def volume_of_rows(context: ReadingContext, rows: NounPhrase | Measure, suffix: str, typed: str) -> Measure | None:
    """发货量 is the quantity in the rows, if they have one. 订单量 is their number."""
    names = {typed.removesuffix(end) for end in forms("plain_count")}
    if not suffix.endswith(forms("volume")) or any(
        names_counted_things(each) or is_document(context, each) for each in names
    ):
        return None
    return quantity_of_rows(context, rows)


def may_be_on(context: ReadingContext, measure: Measure, side: Side) -> bool:
    return context.implied.side_of(measure) in (side, None)


def has_sums(context: ReadingContext, noun: NounPhrase) -> bool:
    return bool(context.implied.totals(noun.table))


def is_document(_: ReadingContext, text: str) -> bool:
    return text.endswith(forms("document"))


def is_money(context: ReadingContext, noun: NounPhrase | Measure) -> bool:
    table = context.table(noun.table)
    is_charge = any(word.endswith(forms("charge")) for word in (table.info.name, *table.spec.words()))
    return is_charge or "money" in map(section_of, kinds_of(table))


def may_be_amount(context: ReadingContext, noun: NounPhrase) -> bool:
    """Whether the table's noun may mean a figure in its rows, though no metric adds that up."""
    if not isinstance(table := noun.subject, Table):
        return False
    columns, kinds = [name for name in table.columns if name not in table.primary_key], kinds_of(table)
    is_named_alike = any((kind,) in meanings(name) for name in columns for kind in kinds)
    is_figure = any(_is_named_for(table, *names_of(each)) for each in numbers_in(table) if each.name in columns)
    is_figure |= bool(kinds & group("charges") or (not context.is_chinese and _bare_amount(context, noun)))
    return is_figure or (is_money(context, noun) and (is_named_alike or "amount" in mentions(columns)))


def has_amount(context: ReadingContext, date: str) -> bool:
    return context.implied.amount_in(context.project.catalog.column(date).table) is not None


def has_no_money(context: ReadingContext, noun: NounPhrase) -> bool:
    sums = (each for each in context.project.measures.values() if each.summed and not each.is_whole)
    return not any(noun.table in each.definition.cut_by for each in sums)


def may_name_money(context: ReadingContext, text: str, date: str) -> bool:
    """Deposits are money, and so may any unknown noun be in a table that holds some. Cancellations are not."""
    sections, rows = set(map(section_of, mentions([text]))), NounPhrase(context.project.catalog.column(date))
    return bool(sections & {"money", "figures"}) or not (sections & {"states", "events"} or has_no_money(context, rows))


def _is_named_for(table: Table, *names: str) -> bool:
    """Whether a figure is called what the table's rows are, as a fare is in a table of fares."""
    kinds = {(kind,) for kind in kinds_of(table) if section_of(kind) not in COUNTED}
    return any(not kinds.isdisjoint(meanings(name)) for name in names)


# The only amount


def lone_amount(context: ReadingContext) -> Measure | None:
    """A bare total may be that of a quantity too."""
    has_quantity = any(each.is_quantity for each in context.implied.totals())
    return None if context.previous.metrics or has_quantity else context.implied.lone_amount


def only_money(context: ReadingContext, phrases: Sequence[Phrase | None], side: Side | None = None) -> Measure | None:
    """The one sum of money that the question's nouns and values can be about, if it is on that side of the books."""
    implied = context.implied
    tables = {each.table for each in phrases if isinstance(each, NounPhrase | ValuePhrase)} - {""}
    money = (each for each in implied.totals() if not (each.is_whole or each.scale))
    only = the_only(each for each in money if tables <= set(each.definition.cut_by))
    if not (only and only.summed) or only.is_balance or context.project.default_measure or context.previous.metrics:
        return None
    if side != "spending" and _is_extra(only):
        return None
    if side is None:
        return only
    known = implied.spending if side == "spending" else implied.sales
    if known not in ([], [only]) or only.summed.column.spec.split_by:  # its rows may go both ways
        return None
    # The charges in a database are the business's own. Those in a lone sheet may be on either side.
    is_fitting = only.is_charge and (side == "income" or len(context.project.catalog.tables) == 1)
    return only if (implied.side_of(only) or (is_fitting and side)) == side else None


def only_amount(context: ReadingContext, rows: NounPhrase | None = None) -> Measure | None:
    """The one sum of money in the project, or on this table. A follow-up keeps the metric that it has."""
    implied = context.implied
    if context.base.metrics:
        return None
    own = [each for each in implied.totals() if not rows or each.definition.tables == (rows.table,)]
    if rows and not own and holds_people(context.table(rows.table)):  # "top donors by amount"
        return the_only(each for each in implied.totals() if each.is_amount and rows.table in each.definition.cut_by)
    money = [each for each in own if not each.is_whole]
    sales = filter(implied.is_sold, money) if rows and not context.project.default_measure else ()
    only = money if len(money) == 1 and not _is_extra(money[0]) else ()
    return the_only(each for each in own if each.is_amount) or the_only(sales) or the_only(only)


def _is_extra(measure: Measure) -> bool:
    """A tax is not the amount of its rows, and nor is any sum beside another column that is called an amount."""
    others = (each for each in numbers_in(measure.rows) if measure.summed and each is not measure.summed.column)
    has_rival = any(meanings(word)[0][-1:] == ("amount",) for each in others for word in names_of(each))
    return has_rival or any(group("extras").intersection(terms) for terms in measure.column_terms)


# The amount that a value stands for


def amount_in_state(context: ReadingContext, state: ValuePhrase) -> Measure | None:
    """The sum of money over the rows that have this value, and over no others."""
    values = tuple(map(str, state.values))
    wheres = ((measure, measure.spec.where or "") for measure in context.project.measures.values())
    likely = (measure for measure, where in wheres if values[0] in where and "and" not in where.casefold().split())
    amount = the_only(each for each in likely if each.currency and each.definition.pinned == {state.column.ref: values})
    return amount if amount and amount.definition.additive else None


def amount_split_by(context: ReadingContext, side: ValuePhrase) -> list[Phrase] | None:
    """A value that an amount is never added across, as spending beside income, or a line of a sheet stands for it."""
    columns = {each: each.summed.column for each in context.project.measures.values() if each.summed}
    is_lone_sheet = len(columns) == 1 and side.table in context.project.catalog.project.data_files
    amount = the_only(each for each, own in columns.items() if is_lone_sheet or side.column.ref in own.spec.split_by)
    return [side, amount] if amount and not context.base.metrics else None


def value_and_amount(context: ReadingContext, value: ValuePhrase) -> list[Phrase] | None:
    """物业费 and "deposits", where they are a type of record."""
    names = value.words if value.op == "in" and not value.is_list else []
    is_charge = any(name.endswith(forms("charge")) for name in names)
    is_charge |= any(terms[-1:] and section_of(terms[-1]) == "money" for name in names for terms in meanings(name))
    is_kind = names_kind(value.column) or "transaction" in mentions([value.column.name])
    amount = context.implied.amount_in(value.table) if is_charge and is_kind and not context.previous.metrics else None
    return [value, amount] if amount else None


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


def is_personal(context: ReadingContext) -> bool:
    """Whether the project is one person's spending: it names no seller, colleague or part of an organization."""
    tables = context.project.catalog.tables.values()
    named: list[Table | Column] = [*tables, *(column for table in tables for column in table.columns.values())]
    terms = mentions(word for each in named for word in (each.name, *each.spec.words())) - group("outsiders")
    is_shared = "people" in map(section_of, terms) or terms & group("units")
    return not is_shared and not context.implied.sales and bool(context.implied.spending or income_side(context))


# Figures that are made from an amount


def rate_of(context: ReadingContext, part: Measure) -> Measure | None:
    """A percentage that has this metric alone as its numerator. The words may also mean a share of the metric."""
    percentages = (measure for measure in context.project.measures.values() if measure.spec.unit == "percent")
    rates = (rate for rate in percentages if (rate.spec.formula or "").partition("/")[0].strip() == part.name)
    return context.choose(None, *rates)


def average_of(context: ReadingContext, phrase: Measure | NounPhrase) -> Measure | None:
    subject = phrase if isinstance(phrase, Measure) else phrase.subject
    return context.one_of(context.implied.averages_of(subject)) if isinstance(subject, Measure | Column) else None


def average_score(context: ReadingContext) -> Measure | None:
    averages = (each for each in context.project.measures.values() if each.measured and not each.summed)
    return context.one_of(each for each in averages if any(terms[-1:] == ("score",) for terms in each.column_terms))


def average_per_parent(context: ReadingContext, rows: Measure | NounPhrase, parent: NounPhrase) -> Measure | None:
    """The metric that divides this sum, or the count of these rows, by the number of their parents."""
    total = rows if isinstance(rows, Measure) else context.implied.count_in(rows.table)
    if not total or len(keys := context.project.keys(total.table, parent.table)) != 1:
        return None
    ratios = (each for each in context.project.measures.values() if each.spec.where == total.spec.where)
    return the_only(each for each in ratios if each.divides(total, keys[0]))


def extreme_of(context: ReadingContext, end: str, noun: NounPhrase) -> Measure | None:
    function = {"most": "max", "least": "min"}.get(end)
    return the_only(each for each in context.project.measures.values() if each.extreme == (function, noun.subject))
