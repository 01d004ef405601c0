"""The functions that the rules in kinds/ call."""

from decimal import Decimal

from tieout.language.periods import Grain, Period
from tieout.questions.context import ReadingContext
from tieout.questions.grammar.builders import bound
from tieout.questions.measures import Measure, the_only
from tieout.questions.phrases import BoundsPhrase, NounPhrase, NumberPhrase, Phrase, TimePhrase, Unreadable
from tieout.questions.text import key
from tieout.questions.words import classes_of

# Cohorts and conversions


def conversion_of(context: ReadingContext, rows: NounPhrase | None) -> Measure | None:
    found = (each for each in context.project.measures.values() if each.spec.conversion)
    return context.one_of([each for each in found if not rows or rows.table == each.table])


# Balances


def last_month_of(_: ReadingContext, time: TimePhrase) -> TimePhrase | None:
    """The ends of a quarter and of a year can be compared, although the two cannot."""
    return TimePhrase(Period.containing(time.period.last, "month"), "month") if time.period.whole_months else None


def average_balance(context: ReadingContext, balance: Measure) -> Measure | None:
    averaged = (each for each in context.project.measures.values() if each.spec.over_time == "average")
    same = {"sql", "where", "time", "via", "window"}
    return the_only(
        each for each in averaged if each.spec.model_dump(include=same) == balance.spec.model_dump(include=same)
    )


def stock_metric(context: ReadingContext) -> Measure | None:
    return context.one_of([measure for measure in context.project.measures.values() if measure.is_stock])


def no_stock(context: ReadingContext) -> list[Phrase] | None:
    stock = stock_metric(context)
    return [stock, bound(context, "<=", NumberPhrase(Decimal(0)))] if stock else None


def balance_called(context: ReadingContext, text: str) -> Measure | None:
    """The balance that a table of snapshots is named for, as "stock levels" is for stock."""
    senses, words = context.project.lexicon.senses, key(text).split()
    tables = {each.phrase.ref for each in senses.get(key(text), ()) if isinstance(each.phrase, NounPhrase)}
    named = (each.phrase for each in senses.get(words[0], ()) if isinstance(each.phrase, Measure))
    return the_only(each for each in named if each.is_closing and each.table in tables)


def is_longer(_: ReadingContext, time: TimePhrase, grain: Grain) -> bool:
    return time.period.is_closed and len(time.period.positions(grain)) > 1 and time.period.days > 7


def is_sum_of(_: ReadingContext, measure: Measure, noun: NounPhrase) -> bool:
    return measure.summed is not None and measure.summed.column is noun.subject


# Targets


def target_of(context: ReadingContext, measure: Measure) -> Measure:
    if measure.spec.target is None:
        raise Unreadable("no_target", measure)
    return context.project.measures[measure.spec.target]


def actual_of(context: ReadingContext, target: Measure) -> Measure | None:
    return context.one_of([each for each in context.project.measures.values() if each.spec.target == target.name])


def unnamed_target(context: ReadingContext, follows: bool | None) -> Measure | None:
    """The target of the previous question's metric, or else the project's main one."""
    earlier = [measure for measure in context.previous_measures if measure.has_target]
    actual = context.one_of(earlier if earlier or (follows and context.previous.metrics) else context.project.targeted)
    return actual and target_of(context, actual)


def attainment_bounds(_: ReadingContext, missed: bool | None) -> BoundsPhrase:
    return BoundsPhrase((("<" if missed else ">=", NumberPhrase(Decimal(1), "percent")),), subject="attainment")


def is_target_word(_: ReadingContext, text: str) -> bool:
    return "plain_target" in classes_of(key(text))


def is_target_of(_: ReadingContext, target: Measure, measure: Measure) -> bool:
    return measure.spec.target == target.name
