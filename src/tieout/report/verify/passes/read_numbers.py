"""Numbers that are no figures: ids, years, spans of time, and the "one" of "one of them"."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.scope import Moment, Name
from tieout.report.verify.words.lexicon import Strength
from tieout.report.verify.words.numbers import Number
from tieout.report.verify.words.tokens import Token, with_neighbours

YEARS = range(1990, 2100)
DAYS = 400  # a longer span is more likely a figure


def link_ids(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    """The colon of "Order id: 76" says nothing."""

    def links(before: Token, token: Token, after: Token) -> bool:
        names_key = token.has("colon", "is") and bool(before.sense.things & ledger.keys) and not before.is_term
        return names_key and (after.text in ledger.ids or after.text in map(str, ledger.years))

    return [token for before, token, after in with_neighbours(tokens) if not links(before, token, after)]


def read_numbers(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    return [_read(before, token, after, ledger) for before, token, after in with_neighbours(tokens)]


def _read(before: Token, token: Token, after: Token, ledger: Ledger) -> Token:
    if token.text[:1] == "#" and token.text[1:] in ledger.ids:
        return replace(token, name=ledger.ids[token.text[1:]])
    if not (number := token.number) or token.printed or token.measured:
        return token
    if name := _as_name(before, token, number, after, ledger):
        return replace(token, number=None, name=name)
    return replace(token, number=None) if _claims_nothing(before, number, after, ledger) else token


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
    if dated or (not _is_counted(after) and (known or opens or after.sense.strength == Strength.NAME)):
        return Moment.months(year, 1, 12)
    return None


def _claims_nothing(before: Token, number: Number, after: Token, ledger: Ledger) -> bool:
    names_things = bool(after.sense.things & ledger.nouns)
    if number.spelled and number.unit == "plain" and not (number.money or number.scaled):
        counts = _is_counted(after) or names_things or after.has("classifier")
        if number.value <= 1 or (number.value <= 10 and not counts):
            return True
    if number.bare and (after.has("id_after") or (before.has("id") and not before.is_term and not _is_counted(after))):
        return True
    if not (number.bare and after.has("duration")):
        return False
    measured = (
        after.is_term or ledger.measures_time or number.value > DAYS or (after.has("clock") and not before.has("in"))
    )
    return before.has("last", "previous") or not measured
