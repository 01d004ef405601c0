"""The values that a claim may be stating: one function for each form."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import product

from tieout.report.verify.checks.counts import counts
from tieout.report.verify.checks.growth import compared, differences, fractions, growths, own_growth, stored
from tieout.report.verify.claims.claim import Claim
from tieout.report.verify.claims.forms import Form
from tieout.report.verify.claims.parties import names_of
from tieout.report.verify.results.amounts import Amount
from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.results.table import Wording
from tieout.report.verify.scope import HIGHEST, LOWEST, MEAN, Label, Scope, inherit, is_time, picks_rows, times_of
from tieout.report.verify.words.lexicon import Strength
from tieout.report.verify.words.tokens import any_has


def _levels(claim: Claim) -> Iterator[Amount]:
    ledger = claim.ledger
    around, is_percent = claim.setting.around, claim.number.unit == "percent"
    aspects = {
        "running_total": any_has(around, "running"),
        "share": any_has(around, "share") and not is_percent,
        "whole": any_has(around, "total", "whole", "within") or claim.setting.is_whole,
        "growth" if is_percent else "change": not claim.wording.named and not any_has(around, "share"),
    }
    roles = tuple(role for role, meant in aspects.items() if meant)
    for subject in claim.subjects:
        one_row = any(isinstance(name, Label) or name in (HIGHEST, LOWEST) for name in subject)
        averaged = any_has(around, "per") and not one_row
        scope = (*subject, MEAN) if averaged and not (claim.number.is_bound or claim.number.lower) else subject
        amounts = ledger.amounts(scope, claim.wording) + ledger.amounts(scope, claim.wording, roles)
        for sense in claim.wording.favoured if is_percent else ():  # "late on 5% of parcels" is the late rate
            if sense.things and sense.strength == Strength.HINT:
                amounts += ledger.amounts(scope, Wording(sense))
        yield from _rates(amounts) if is_percent else amounts
        if is_percent and claim.reading.has("growth") and any_has(claim.setting.before[-1:], "from", "to"):
            yield from own_growth(scope, claim.wording, ledger)


def _rates(amounts: Iterable[Amount]) -> Iterator[Amount]:
    """Also what a formula gives, and a quotient whose name does not say that it is a rate."""
    for amount in amounts:
        measure = amount.measure
        if fraction := amount.as_fraction():
            yield fraction
        elif measure is None or (amount.is_cell and not measure.additive and measure.money is None):
            yield amount


def _differences(claim: Claim) -> Iterator[Amount]:
    def values(scope: Scope) -> Iterable[Amount]:
        return _quotients_of(scope, claim) if claim.setting.divisor else claim.ledger.amounts(scope, claim.wording)

    yield from stored(claim.pairs, claim.wording, "change", claim.ledger)
    yield from differences(claim.pairs, values)
    yield from (first.combine("-", second) for first, second in _two_measures(claim))


def _growths(claim: Claim) -> Iterator[Amount]:
    pairs, around = claim.pairs, claim.setting.around
    if not claim.direction and any_has(around, "gap") and not any_has(around, "growth"):
        pairs += tuple((second, first) for first, second in pairs)
    yield from growths(pairs, claim.wording, claim.ledger)
    yield from (first.growth_over(second) for first, second in _two_measures(claim) if second.value)
    if claim.wording.named:  # people say that a rate rose 2% when it rose two points
        yield from differences(claim.pairs, lambda scope: fractions(claim.ledger.amounts(scope, claim.wording)))


def _points(claim: Claim) -> Iterator[Amount]:
    ledger = claim.ledger
    wording = claim.wording
    yield from fractions(stored(claim.pairs, wording, "change", ledger))
    yield from differences(claim.pairs, lambda scope: _rates(ledger.amounts(scope, wording)))
    yield from differences(claim.pairs, lambda scope: _shares_of(scope, (), wording, ledger))
    if any_has((*claim.setting.earlier, *claim.reading.tokens), "growth", "rise", "fall", "periodic"):
        yield from differences(claim.pairs, lambda scope: own_growth(scope, wording, ledger))


def _shares(claim: Claim) -> Iterator[Amount]:
    if of_measure := [first.combine("/", second) for first, second in _two_measures(claim) if second.value]:
        yield from of_measure
        return
    for subject in claim.subjects:
        yield from _shares_of(subject, claim.base, claim.wording, claim.ledger)
        if not names_of(claim.reading.parties):
            yield from _shares_of_measure(subject, claim)
        if not picks_rows(subject) and any_has(claim.setting.around, "total", "whole"):
            yield from (each.combine("/", each) for each in claim.ledger.leading(subject, claim.wording) if each.value)


def _shares_of_measure(subject: Scope, claim: Claim) -> Iterator[Amount]:
    """The last measure over the one named now, as in "refunds were 9, or 10% of sales". One row has no other shares."""
    ledger = claim.ledger
    named, recalled = claim.wording.named, claim.wording.recalled[-1:]
    if all(len(table.rows) == 1 for table in ledger.tables) and not named:
        parts = wholes = ledger.amounts(subject, Wording())
    elif named and recalled and claim.reading.context.last:
        parts, wholes = ledger.amounts(subject, Wording(recalled[0])), ledger.amounts(subject, Wording(named))
    else:
        return
    for part, whole in product(parts, wholes):
        alike = part.measure and whole.measure and part.measure.money == whole.measure.money
        if alike and 0 < part.value < whole.value:
            yield part.combine("/", whole)


def _shares_of(subject: Scope, base: Scope, wording: Wording, ledger: Ledger) -> Iterator[Amount]:
    """Of the named whole, or else of all rows, or of those that differ from the subject in one dimension."""
    part = inherit(subject, base)
    if part and all(map(is_time, base)):
        yield from fractions(ledger.amounts(part, wording, ("share",)))
    kept = (tuple(name for name in subject if name.dimension != dropped.dimension) for dropped in subject)
    wholes = dict.fromkeys(inherit(base, names) for names in (times_of(subject), *kept))
    found = list(compared(((part, whole) for whole in wholes), lambda scope: ledger.leading(scope, wording)))
    if all(whole.flaw for _, whole in found):  # a total that was asked for separately completes a cut result
        totals = ledger.leading(times_of(subject), wording)
        found += [
            (each, whole) for each in ledger.leading(part, wording) for whole in totals if each.compares_with(whole)
        ]
    yield from (first.combine("/", whole) for first, whole in found if whole.value)


def _ratios(claim: Claim) -> Iterator[Amount]:
    found = compared(claim.pairs, lambda scope: claim.ledger.leading(scope, claim.wording))
    for first, second in (*found, *_two_measures(claim)):
        above, below = (second, first) if claim.direction < 0 else (first, second)
        if below.value:
            yield above.combine("/", below)


def _quotients(claim: Claim) -> Iterator[Amount]:
    return (amount for subject in claim.subjects for amount in _quotients_of(subject, claim))


def _quotients_of(scope: Scope, claim: Claim) -> Iterator[Amount]:
    ledger = claim.ledger
    rows = tuple(name for name in scope if name != MEAN)
    named = ledger.amounts(rows, Wording(claim.second))
    divisors = [each for each in named if each.measure and (each.measure.additive or each.measure.whole)]
    for amount in ledger.amounts(rows, claim.wording):
        others = (divisor for divisor in divisors if divisor.value and divisor.measure is not amount.measure)
        yield from (replace(amount.combine("/", divisor), measure=None) for divisor in others)
    # A column may hold the quotient already, or the rows be the things that are divided by.
    for mean in ledger.amounts((*rows, MEAN), replace(claim.wording, favoured=())):
        if (mean.measure and not mean.measure.additive) or not (divisors or mean.is_cell):
            yield mean
    if not claim.wording.named and not claim.number.money:  # "average orders" divides by nothing
        yield from (mean for mean in ledger.amounts((*rows, MEAN), Wording(claim.second)) if not mean.is_cell)


def _two_measures(claim: Claim) -> Iterator[tuple[Amount, Amount]]:
    """One subject in two measures, in the order of the words: refunds as a share of sales."""
    named, second = claim.wording.named, claim.second
    if not named or not second or claim.setting.divisor or len(claim.reading.figures) > 1:
        return
    senses = [token.sense for token in claim.reading.tokens]
    leads, follows = (Wording(sense) for sense in sorted((named, second), key=senses.index))
    for subject in claim.subjects:
        for first in claim.ledger.amounts(subject, leads):
            yield from (
                (first, each) for each in claim.ledger.amounts(subject, follows) if each.measure is not first.measure
            )


DERIVATIONS: dict[Form, Callable[[Claim], Iterator[Amount]]] = {
    "level": _levels,
    "count": counts,
    "difference": _differences,
    "growth": _growths,
    "points": _points,
    "share": _shares,
    "ratio": _ratios,
    "quotient": _quotients,
}
