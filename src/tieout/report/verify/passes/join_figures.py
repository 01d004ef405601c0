"""Figures that take several tokens: "about 90", "80–90K", "1 in 8", "two of the five cities"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.words import Cue
from tieout.report.verify.words.numbers import FRACTION_STEP, Hedge, Number, read_number
from tieout.report.verify.words.tokens import EDGE, Token

HEDGES_AFTER: dict[Cue, Hedge] = {"about_after": "about", "over_after": "over", "under_after": "under"}
LARGEST_ODDS = 20


def join_hedges(tokens: Sequence[Token], _: Ledger) -> list[Token]:
    kept: list[Token] = []
    for token in tokens:
        last = kept[-1] if kept else EDGE
        after = next((hedge for cue, hedge in HEDGES_AFTER.items() if token.has(cue)), None)
        before = _hedge(last)
        if last.number and after and not token.has("and"):
            kept[-1] = replace(last, number=replace(last.number, hedge=after))
        elif after and len(kept) > 1 and (counted := kept[-2].number) and _is_counter(last, token):
            kept[-2] = replace(kept[-2], number=replace(counted, hedge=after))
        elif token.number and before and not (len(kept) > 1 and kept[-2].is_figure):
            number = replace(token.number, hedge=before, strict=not last.has("inclusive"))
            kept[-1] = replace(token, number=number, definite=last.definite)
        elif token.number and token.number.unit != "plain" and (hedge := _hedge_of_part(kept[-3:])):
            kept[-3] = kept[-3].meaning("is")
            kept.append(replace(token, number=replace(token.number, hedge=hedge)))
        else:
            kept.append(token)
    return kept


def _is_counter(token: Token, hedge: Token) -> bool:
    """As in 25 人以上 and "25 orders or more"."""
    return not hedge.has("and") and (token.is_term or token.has("classifier", "duration"))


def _hedge_of_part(lead: Sequence[Token]) -> Hedge | None:
    """In 不足华东的两成 the whole stands between the hedge and its number."""
    if len(lead) < 3 or not (lead[1].name and lead[2].has("owns")) or lead[0].has("more", "less"):
        return None
    return _hedge(lead[0])


def _hedge(token: Token) -> Hedge | None:
    return next((hedge for hedge in get_args(Hedge) if token.has(hedge)), None)


def join_pairs(tokens: Sequence[Token], _: Ledger) -> list[Token]:
    """Makes one figure of the two ends of a range, and of the two sides of odds."""
    kept: list[Token] = []
    for token, after in zip(tokens, [*tokens[1:], EDGE], strict=False):
        before, first, joint = [EDGE, EDGE, EDGE, *kept[-3:]][-3:]
        number = None
        if first.number and token.number and not (first.printed or token.printed):
            enclosed = (before.has("between") and joint.has("and")) or (after.has("between") and joint.has("to", "and"))
            if enclosed or joint.text == "~" or (joint.has("dash") and first.end + 1 == token.start):
                number = _range(first, token)
            elif joint.text == "in":
                number = _odds(first.number, token.number)
        if number:
            kept[-2:] = [replace(first, end=token.end, text=first.text + joint.text + token.text, number=number)]
        else:
            kept.append(token)
    return kept


def _range(first: Token, second: Token) -> Number | None:
    """In "80–90K" the second end lends its unit to the first."""
    low, high = first.number, second.number
    lent = read_number(first.text + re.sub(r".*\d", "", second.text), 0) if first.text[-1].isdigit() else None
    low = lent[0] if lent and high and lent[0].value < high.value else low
    if low is None or high is None or low.unit != high.unit or low.value >= high.value:
        return None
    return replace(high, hedge=None, lower=low, currencies=high.currencies or low.currencies)


def _odds(part: Number, whole: Number) -> Number | None:
    if not (part.bare and whole.bare and 0 < part.value < whole.value <= LARGEST_ODDS):
        return None
    value = part.value / whole.value
    return Number(value, min(FRACTION_STEP, value / 5), "percent")


def repeat_nouns(tokens: Sequence[Token], ledger: Ledger) -> list[Token]:
    """Repeats the noun that "two of the five cities" and 五个城市中有两个 say once."""
    padded, nouns = [*tokens, EDGE, EDGE, EDGE], ledger.nouns
    kept: list[Token] = []
    whole = None
    for at, token in enumerate(tokens):
        following, second, third = padded[at + 1 : at + 4]
        if not (token.number and token.number.bare):
            kept.append(token)
            whole = token if token.sense.things & nouns and following.has("is") else whole
            whole = None if token.has("stop") else whole
        elif following.has("of") and (noun := third if second.number else second).sense.things & nouns:
            kept += [token, noun]
        elif second.sense.things & nouns and third.has("within"):
            kept.append(replace(token, definite=True))
            whole = second
        elif whole and following.has("classifier") and not (second.sense.things or second.is_term):
            kept += [token, whole]
        else:
            of_which = len(kept) > 1 and kept[-1].has("of") and kept[-2].sense.things & nouns
            kept.append(replace(token, definite=True) if of_which else token)
    return kept
