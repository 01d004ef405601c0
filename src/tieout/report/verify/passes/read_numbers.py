"""Numbers that are no figures: ids, years, spans of time, and the "one" of "one of them"."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.scope import Moment, Name
from tieout.report.verify.words.lexicon import Strength
from tieout.report.verify.words.numbers import Number
from tieout.report.verify.words.tokens import EDGE, Token, with_neighbours

YEARS = range(1990, 2100)
SMALL = 10
STEPS = 20  # the most steps, tables or notes that a text numbers
DAYS = 400  # a longer span is more likely a figure


def link_ids(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    """The colon of "Order id: 76" says nothing."""

    def links(before: Token, token: Token, after: Token) -> bool:
        names_key = token.has("colon", "is") and bool(before.sense.things & ledger.keys) and not before.is_term
        return names_key and (after.text in ledger.ids or after.text in map(str, ledger.years))

    return [token for before, token, after in with_neighbours(tokens) if not links(before, token, after)]


def read_numbers(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    read = [_read(before, token, after, ledger) for before, token, after in with_neighbours(tokens)]
    return [
        replace(token, number=None) if _is_idiom(token, read[at + 1 : at + 3]) else token
        for at, token in enumerate(read)
    ]


def _is_idiom(token: Token, following: Sequence[Token]) -> bool:
    """A small number in words, as in "one of them" and 一个, is no figure unless it counts: "four R films"."""
    number = token.number
    if not (number and number.spelled and number.bare) or token.measured:
        return False
    noun = next((each for each in following if not (each.is_unknown and each.text.isascii())), EDGE)
    counts = _is_counted(noun) or noun.has("clock") or noun.sense.things
    compares = token.text.isascii() and not token.definite and (noun.name or noun.has("more", "less"))
    return number.value <= 1 or (number.value <= SMALL and not (counts or compares))


def _read(before: Token, token: Token, after: Token, ledger: Ledger) -> Token:
    if token.text[:1] == "#" and token.text[1:] in ledger.ids:
        return replace(token, name=ledger.ids[token.text[1:]])
    if name := _as_level(before, token, after, ledger):
        return replace(token, number=None, printed=None, name=name)
    if not (number := token.number) or token.printed or token.measured:
        return token
    if name := _as_name(before, token, number, after, ledger):
        return replace(token, number=None, name=name)
    has_noun = _is_counted(after) or after.sense.things
    if token.definite and before.has("of") and not has_noun and number.value in ledger.sizes:
        return replace(token.meaning("these"), number=None)  # the largest of the five
    return replace(token, number=None) if _claims_nothing(before, number, after, ledger) else token


def _as_level(before: Token, token: Token, after: Token, ledger: Ledger) -> Name | None:
    """ "5 stars" and "at $0.99", where the rows are grouped by stars or by price."""
    number = token.number
    if not number or number.hedge or number.unit != "plain" or number.value not in ledger.levels:
        return None
    dimension, name = ledger.levels[number.value]
    if token.printed:
        return name if token.printed.cell and token.printed.cell.column == dimension.name else None
    beside = before.sense.things | after.sense.things
    return name if f"output:{dimension.name}" in beside or not number.bare else None


def _is_counted(after: Token) -> bool:
    return after.sense.strength == Strength.COUNTER or after.has("classifier", "rows")


def _as_name(before: Token, token: Token, number: Number, after: Token, ledger: Ledger) -> Name | None:
    if not token.text.isdigit():
        return None
    introduced = before.has("id") or bool(before.sense.things & ledger.nouns) or after.has("id_after")
    alone = before.has("stop", "comma", "and", "versus") and not _is_counted(after)
    if token.text in ledger.ids and not number.hedge and (alone or (introduced and not _is_counted(after))):
        return ledger.ids[token.text]
    if (year := int(number.value)) not in YEARS and not (len(token.text) == 4 and year in ledger.years):
        return None
    dated = before.has("in", "until") and not before.has("by", "at")
    stated = (
        before.has("is", "by")
        or (before.has("colon") and not after.has("open", "colon"))
        or (before.is_term and not after.is_term)
    )
    known = year in ledger.years and not stated
    opens = before.has("stop") and not after.has("stop")
    describes = known and (token.definite or before.has("owns", "pronoun"))  # the 2020 orders
    if dated or describes or (not _is_counted(after) and (known or opens or after.sense.strength == Strength.NAME)):
        return Moment.months(year, 1, 12)
    return None


def _claims_nothing(before: Token, number: Number, after: Token, ledger: Ledger) -> bool:
    could_be_id = number.value <= STEPS or number.value in ledger.conditions  # "step 3", but not "they number 389"
    numbered = before.has("id") and could_be_id and not (before.is_term or _is_counted(after))
    if number.bare and (numbered or after.has("id_after")):
        return True
    if not (number.bare and after.has("duration")):
        return False
    # "Over 3 months" is a span of time, where "is 45 years" and "takes 5 days" are figures.
    spans = number.hedge == "over" or before.is_preposition
    stated = before.has("is", "at", "colon", "mean", "median", "by") or (
        not spans and (after.has("clock") or (before.is_unknown and before.text.isascii()))
    )
    measured = stated or after.is_term or ledger.measures_time or number.value > DAYS
    return before.has("last", "previous") or not measured
