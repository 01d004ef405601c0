"""The functions that the rules in lists.grammar call."""

from tieout.language.nouns import singular
from tieout.questions.context import ReadingContext
from tieout.questions.glossary import mentions
from tieout.questions.measures import has_stem, names_of, numbers_in
from tieout.questions.phrases import Condition, NounPhrase, Phrase


def price_column(context: ReadingContext, records: NounPhrase) -> NounPhrase | None:
    numbers = numbers_in(context.table(records.table))
    prices = [each for each in numbers if has_stem(names_of(each), "price")]
    prices = prices or [each for each in numbers if "cost" in mentions([each.name])]
    return NounPhrase(prices[0]) if len(prices) == 1 else None


def length_column(context: ReadingContext, records: NounPhrase) -> NounPhrase | None:
    numbers = numbers_in(context.table(records.table))
    lengths = [each for each in numbers if mentions([each.name]) & {"duration", "distance"}]
    return NounPhrase(lengths[0]) if len(lengths) == 1 else None


def table_and_column(context: ReadingContext, column: NounPhrase) -> list[Phrase]:
    return [NounPhrase(context.table(column.table)), column]


def is_plural(_: ReadingContext, text: str) -> bool:
    """Of a countable thing, which "sales" is not."""
    return singular(text) != text and not has_stem([text], "sold")


def is_on_the_way(context: ReadingContext, noun: NounPhrase, condition: Condition, records: NounPhrase) -> bool:
    """Whether the records reach the condition's table through the noun's."""
    paths = context.project.joins.reachable(records.table).get(condition.table, ())
    return len(paths) == 1 and any(join.one == noun.table for join in paths[0])
