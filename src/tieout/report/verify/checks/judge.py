"""Holds a claim against the values that it may be stating."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.report.verify.checks.derive import derive
from tieout.report.verify.claims.claim import Claim
from tieout.report.verify.claims.comparisons import read_comparison
from tieout.report.verify.claims.forms import CHANGE_FORMS, Form
from tieout.report.verify.results.amounts import Amount, as_json
from tieout.report.verify.results.ledger import PARTIAL, Ledger
from tieout.report.verify.scope import UNKNOWN, Label, members
from tieout.report.verify.verdict import CheckedFigure
from tieout.report.verify.words.tokens import any_has

WRONG_DIRECTION = "The results go the other way."
NOTHING = "No cell, and no formula that these words describe, gives this figure."
STRANGER = "Neither the results nor the project file know {name}."


def judge(claim: Claim) -> CheckedFigure:
    """A range, or a figure that is said of a list or of "each", may also be true row by row."""
    ledger, blank = claim.reading.ledger, claim.reading.refused(claim.setting.token, _why_not(claim))
    blank = blank.model_copy(update={"value": as_json(claim.number.value)})
    together = _judge(claim, blank, ledger)
    if not claim.subjects or claim.forms[0] == "count":
        return together
    apart, listed = not any_has(claim.setting.around, "total"), len(members(claim.subjects[0])) > 1
    each = apart and any_has(claim.setting.around, "each")
    tied = apart and listed and not claim.number.is_bound
    if not (each or claim.number.lower or tied) or (together.supported and not (each and listed)):
        return together
    checked = together
    for member in _members(claim, ledger):
        if not (checked := _judge(member, blank, ledger, among_others=True)).supported:
            return checked if each or claim.number.lower else together
    return checked


def _why_not(claim: Claim) -> str:
    labels = (name for scope in claim.subjects[:1] for name in scope if isinstance(name, Label))
    stranger = next((label for label in labels if label.dimension == UNKNOWN), None)
    return STRANGER.format(name=min(stranger.values)) if stranger else NOTHING


def _members(claim: Claim, ledger: Ledger) -> Iterator[Claim]:
    for scope in ledger.each(claim.subjects[0]):
        pairs = read_comparison(claim.reading, [scope], claim.direction, claim.setting.around, listed=True).pairs
        yield replace(claim, subjects=(scope,), pairs=pairs)


def _judge(claim: Claim, blank: CheckedFigure, ledger: Ledger, *, among_others: bool = False) -> CheckedFigure:
    number = claim.number
    candidates = [(form, amount) for form in claim.forms for amount in derive(claim, form, ledger)]
    matches = [(form, amount) for form, amount in candidates if _states(claim, form, amount.value, among_others)]
    for form, amount in matches:
        # Rows that are missing can only add to a count.
        if not amount.flaw or (amount.flaw == PARTIAL and form == "count" and number.hedge == "over"):
            return amount.trace(blank, None)
    if matches:
        return matches[0][1].trace(blank, matches[0][1].flaw)
    for form, amount in candidates:
        if form in CHANGE_FORMS and not amount.flaw and number.fits(amount.value.copy_sign(number.value)):
            return amount.trace(blank, WRONG_DIRECTION)
    likeliest = min((amount for _, amount in candidates), key=lambda amount: bool(amount.flaw), default=None)
    return likeliest.trace(blank, likeliest.flaw or _gives(claim, likeliest)) if likeliest else blank


def _states(claim: Claim, form: Form, actual: Decimal, among_others: bool) -> bool:
    """A bound that is said of several rows cannot be close to them all."""
    number, around = claim.number, claim.setting.around
    fits = number.bounds if among_others and number.is_bound else number.fits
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
