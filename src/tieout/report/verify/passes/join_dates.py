"""Dates that take several tokens, and dates that pick no rows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.scope import Label, Moment
from tieout.report.verify.words.lexicon import Sense
from tieout.report.verify.words.tokens import EDGE, Token, any_has, with_neighbours

NEARBY = 12  # tokens within which a verb of change makes "from May to June" a comparison


def join_dates(tokens: Sequence[Token], _: Ledger) -> list[Token]:
    """Makes one moment of "January to March"."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        first = kept[-2] if len(kept) > 1 else EDGE
        if isinstance(token.name, Moment) and isinstance(first.name, Moment):
            between = kept[-1].has("and") and len(kept) > 2 and kept[-3].has("between")
            compares = not kept[-1].has("dash") and _compares(tokens, at, first.name)
            if (between or kept[-1].has("to", "dash", "until")) and not compares:
                kept[-2:] = [replace(first, end=token.end, name=first.name.through(token.name))]
                continue
        kept.append(token)
    return kept


def _compares(tokens: Sequence[Token], at: int, first: Moment) -> bool:
    """Whether two dates are the ends of a change. Two days are so only just after its verb."""
    nearby = tokens[max(at - NEARBY, 0) : at + NEARBY]
    if first.is_day:
        nearby = list(takewhile(lambda token: not token.is_figure, reversed(tokens[max(at - NEARBY, 0) : at])))
    return any_has(nearby, "rise", "fall", "growth", "gap") and not any_has(nearby, "running")


def silence_datelines(tokens: Sequence[Token], _: Ledger) -> list[Token]:
    """ "As of 1 October" picks no rows. A label's own words are no cues, either."""
    kept = []
    for before, token, after in with_neighbours(tokens):
        if isinstance(token.name, Moment) and (before.has("until") or after.has("until_after")):
            token = replace(token, name=None, sense=Sense(frozenset({"until"})))
        elif isinstance(token.name, Label):
            token = replace(token, sense=Sense())
        kept.append(token)
    return kept
