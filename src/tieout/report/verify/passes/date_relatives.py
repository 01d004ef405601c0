"""Gives "last month" and "today" their dates."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from operator import itemgetter

from tieout.language.periods import DAY, Grain, first_day, position
from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.scope import CURRENT, RECENT, Dated, Moment
from tieout.report.verify.words import words
from tieout.report.verify.words.tokens import Token, with_neighbours


def date_relatives(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    return [_read(before, token, after, ledger) for before, token, after in with_neighbours(tokens)]


def _read(before: Token, token: Token, after: Token, ledger: Ledger) -> Token:
    """ "As of today", "since last year" and "over the last month" are no periods of the calendar."""
    back = token.name == RECENT
    if not (back or token.name == CURRENT):
        return token
    grain = next((grain for grain, endings in words().grains.items() if token.text.endswith(tuple(endings))), None)
    if not grain or before.has("until") or (back and (token.definite or after.has("until_after"))):
        return token
    spans = (_period(day, grain, back=back) for day in (ledger.today, _spoken_of(token, grain, ledger)))
    return replace(token, name=Dated("recent" if back else "current", grain, tuple(spans)))


def _spoken_of(token: Token, grain: Grain, ledger: Ledger) -> date:
    """In a report on May, 本月 is May and 上月 is April, whenever it is written."""
    earlier = bisect_left(ledger.moments, token.start, key=itemgetter(0))
    if not earlier:
        return ledger.today
    _, named = ledger.moments[earlier - 1]
    year = named.year or ledger.today.year - (named.first[1] > ledger.today.month)
    start = date(year, named.first[1], 1)
    is_whole = not named.is_day and _period(start, grain) == Moment.months(year, named.first[1], named.last[1])
    return start if is_whole else ledger.today


def _period(day: date, grain: Grain, *, back: bool = False) -> Moment:
    number = position(day, grain) - back
    return Moment.between(first_day(number, grain), first_day(number + 1, grain) - DAY)
