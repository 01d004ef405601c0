"""Checks a comparison or a change that has no figure. It is reported only where the results contradict it."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from tieout.report.verify.checks.growth import differences, own_growth
from tieout.report.verify.checks.judge import WRONG_DIRECTION
from tieout.report.verify.claims.comparisons import Pair, read_comparison, rivals_in
from tieout.report.verify.claims.measures import wording_of_clause
from tieout.report.verify.claims.parties import DIRECTIONS, direction_of, names_of
from tieout.report.verify.claims.reading import Reading
from tieout.report.verify.results.amounts import Amount
from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.scope import Scope, is_time, members
from tieout.report.verify.verdict import CheckedFigure
from tieout.report.verify.words import Cue
from tieout.report.verify.words.tokens import Token, any_has

ENDS: tuple[Cue, Cue] = ("from", "to")


def check_direction(reading: Reading) -> Iterator[CheckedFigure]:
    if not (word := _asserted_by(reading)):
        return
    ledger, wording = reading.ledger, wording_of_clause(reading)
    negated = any_has([token for token in reading.tokens if token.start < word.start], "not")
    if ends := _ends(reading):  # they are checked as figures, whatever they are of
        if ((ends[1] - ends[0]) * direction_of([word]) > 0) == negated:
            yield reading.refused(word, WRONG_DIRECTION)
        return
    of_growth = word.has("more", "less") and reading.has("rise", "growth")

    def values(scope: Scope) -> Iterable[Amount]:
        return own_growth(scope, wording, ledger) if of_growth else ledger.leading(scope, wording)

    for subjects, listed in _each_subject(reading, ledger):
        comparison = read_comparison(reading, subjects, direction_of([word]), reading.tokens, listed=listed)
        for pairs in _each_reference(reading, comparison.pairs):
            gaps = list(differences(pairs, values))
            if not gaps and not reading.reference:  # a result may hold the growth alone
                gaps = [growth for scope in subjects for growth in own_growth(scope, wording, ledger)]
            gaps = [gap for gap in gaps if not gap.flaw]
            if gaps and not any((gap.value * comparison.direction > 0) != negated for gap in gaps):
                yield gaps[0].trace(reading.refused(word, WRONG_DIRECTION), WRONG_DIRECTION)
                return


def _asserted_by(reading: Reading) -> Token | None:
    """The word of direction, if the clause asserts just one, and no figure of a change has it checked already."""
    if any(setting.kind == "change" for setting in reading.settings):
        return None
    words = [token for token in reading.tokens if token.has(*DIRECTIONS)]
    comparing = [token for token in words if token.has("more", "less")]
    ranks = reading.has("highest", "lowest") and not reading.reference
    mixed = len({direction_of([word]) for word in comparing or words}) > 1 or (comparing and reading.has("fall"))
    unanchored = comparing and not reading.reference and not reading.has("periodic")
    if not words or ranks or mixed or unanchored or reading.counts or reading.has("vague", "gap"):
        return None
    return (comparing or words)[-1]


def _ends(reading: Reading) -> tuple[Decimal, Decimal] | None:
    """The two figures of "fell from 52% to 50%", unless they are rounded alike."""
    ends = {
        cue: setting.token.number.value
        for setting in reading.settings
        for cue in ENDS
        if setting.token.number and not setting.token.number.hedge and any_has(setting.before[-1:], cue)
    }
    stated = len(ends) == len(reading.figures) == len(set(ends.values())) == 2 and not reading.has("more", "less")
    return (ends["from"], ends["to"]) if stated else None


def _each_subject(reading: Reading, ledger: Ledger) -> Iterator[tuple[list[Scope], bool]]:
    """ "East and South grew" says it of both, unless they are added up or are the two ends of the change."""
    subjects = reading.context.subjects(names_of(reading.parties), reading.clause)
    every = reading.has("each") and not reading.has("not")
    listed, rivals = (every and ledger.each(subjects[0])) or members(subjects[0]), rivals_in(reading)
    ends = rivals and is_time(rivals[0][0]) and not reading.has("and")
    if len(listed) == 1 or ends or reading.has("total"):
        yield subjects, False
    else:
        yield from (([member], True) for member in listed)


def _each_reference(reading: Reading, pairs: tuple[Pair, ...]) -> Iterator[list[Pair]]:
    """ "Ahead of South and North" is ahead of each."""
    if len(listed := members(reading.reference)) == 1 or reading.has("total"):
        yield list(pairs)
        return
    for place in range(len(listed)):
        yield [(first, each) for first, second in pairs for each in members(second)[place : place + 1]]
