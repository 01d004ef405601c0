"""Holds a claim against the values that it may be stating."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.report.verify.checks.derive import DERIVATIONS
from tieout.report.verify.claims.claim import Claim
from tieout.report.verify.claims.comparisons import read_comparison
from tieout.report.verify.claims.forms import CHANGE_FORMS, Form
from tieout.report.verify.results.amounts import Amount, as_json
from tieout.report.verify.results.ledger import PARTIAL
from tieout.report.verify.scope import members
from tieout.report.verify.verdict import CheckedFigure
from tieout.report.verify.words.numbers import currencies_of
from tieout.report.verify.words.tokens import any_has

WRONG_DIRECTION = "The results go the other way."
NOTHING = "No cell, and no formula that these words describe, gives this figure."
OTHER_PERIOD = "The query is not of this period, or computes its dates. Query that period, with its dates written out."
OTHER_CURRENCY = "The results are in {currency}."
STRANGER = 'The results say nothing of "{name}". Use the words of the query, or query that part of the data.'


def judge(claim: Claim) -> CheckedFigure:
    """A range, or a figure that is said of a list or of "each", may also be true row by row."""
    if claim.stranger:
        return _refused(claim, STRANGER.format(name=claim.stranger))
    together = _judge(claim)
    if not claim.subjects or claim.forms[0] == "count":
        return together
    apart, listed = not any_has(claim.setting.around, "total"), len(members(claim.subjects[0])) > 1
    each = apart and (any_has(claim.setting.around, "each") or claim.quotes_question)
    tied = apart and listed and not claim.number.is_bound
    if not (each or claim.number.lower or tied) or (together.supported and not (each and listed)):
        return together
    checked = together
    for member in _members(claim):
        if not (checked := _judge(member)).supported:
            return checked if each or claim.number.lower else together
    return checked


def _members(claim: Claim) -> Iterator[Claim]:
    for scope in claim.ledger.each(claim.subjects[0]):
        pairs = read_comparison(claim.reading, [scope], claim.direction, claim.setting.around, listed=True).pairs
        yield replace(claim, subjects=(scope,), pairs=pairs, among_others=True)


def _judge(claim: Claim) -> CheckedFigure:
    """A refusal has the most telling reason: a flaw in the amount stated, its direction, or else the right amount."""
    number, blank = claim.number, _refused(claim, NOTHING)
    flawed, opposite, others = [], [], []
    for form in claim.forms:
        for amount in DERIVATIONS[form](claim):
            if _states(claim, form, amount.value):
                if currency := _other_currency(claim, amount):
                    amount = replace(amount, flaw=amount.flaw or OTHER_CURRENCY.format(currency=currency))
                # Rows that are missing can only add to a count.
                if not amount.flaw or (amount.flaw == PARTIAL and form == "count" and number.hedge == "over"):
                    return amount.trace(blank, None)
                flawed.append(amount)
            elif form in CHANGE_FORMS and not amount.flaw and number.fits(amount.value.copy_sign(number.value)):
                opposite.append(amount)
            else:
                others.append(amount)
    if flawed:
        return flawed[0].trace(blank, flawed[0].flaw)
    if opposite:
        return opposite[0].trace(blank, WRONG_DIRECTION)
    if likeliest := min(others, key=lambda amount: bool(amount.flaw), default=None):
        return likeliest.trace(blank, likeliest.flaw or _gives(claim, likeliest))
    return _refused(claim, OTHER_PERIOD) if claim.is_misdated else blank


def _other_currency(claim: Claim, amount: Amount) -> str | None:
    """The amount's own, if that is known, and the figure or the words beside it ("in euros") give another."""
    beside = (token.text for token in claim.setting.before if len(token.text) > 1 and not token.name)
    said = claim.number.currencies or {code for word in beside for code in currencies_of(word)}
    held = {code for source in amount.sources for code in source.table.currencies(source.column)}
    return min(held) if said and held and held.isdisjoint(said) else None


def _refused(claim: Claim, reason: str) -> CheckedFigure:
    return claim.reading.refused(claim.setting.token, reason, value=as_json(claim.number.value))


def _states(claim: Claim, form: Form, actual: Decimal) -> bool:
    """A bound that is said of several rows cannot be close to them all."""
    number, around = claim.number, claim.setting.around
    fits = number.admits if (claim.among_others and number.is_bound) or claim.quotes_question else number.fits
    if form not in CHANGE_FORMS:
        return fits(actual) or (any_has(around, "loss") and actual < 0 and fits(-actual))
    if number.signed:
        return fits(actual) and not claim.direction < 0 < actual
    if claim.direction:
        return actual * claim.direction >= 0 and fits(abs(actual))
    # A gap has no sign, and growth that is written with none is a rise.
    is_signed = not any_has(around, "gap", "versus") and (form == "growth" or any_has(around, "growth", "periodic"))
    return fits(actual if is_signed else abs(actual))


def _gives(claim: Claim, amount: Amount) -> str:
    unit = {"percent": "%", "points": " percentage points"}.get(claim.number.unit, "")
    digits = f"{amount.value * 100 if unit else amount.value:,.4f}".rstrip("0").rstrip(".")
    return f"The results give {digits}{unit} here."
