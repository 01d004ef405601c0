"""Whether rows meet what a clause says of them, for "2 regions grew" and "only East sold over 1M"."""

from collections.abc import Iterator

from tieout.report.verify.checks.growth import differences, growths, own_growth
from tieout.report.verify.claims.measures import wording_of_clause
from tieout.report.verify.claims.parties import direction_of, names_of
from tieout.report.verify.claims.reading import Reading
from tieout.report.verify.scope import Scope, inherit, labels_of, looking_back, members
from tieout.report.verify.verdict import CheckedFigure

NOT_THE_ONLY = "The results do not show this of that row alone."


def check_only(reading: Reading) -> Iterator[CheckedFigure]:
    """A direction is reported only where the results contradict it. A bound is a figure, and must be borne out."""
    word = next((token for token in reading.tokens if token.has("sole")), None)
    bound = None if reading.threshold is None or reading.counts else reading.tokens[reading.threshold]
    moves = direction_of(reading.tokens) and not reading.has("not", "vague", "rest", "highest", "lowest")
    if not word or not (bound or (moves and not reading.figures)):
        return
    subject = reading.context.subjects(names_of(reading.parties), reading.clause)[0]
    own = next(iter(labels_of(subject) or subject), None)
    field = tuple(name for name in subject if not own or name.dimension != own.dimension)
    rivals = [scope for scope in reading.ledger.each(field) if own and scope[0].dimension == own.dimension]
    named = [meets(reading, scope) for scope in members(subject)]
    others = [meets(reading, scope) for scope in rivals if scope[0] not in subject]
    if any(others) or (bound and not (rivals and all(named))):
        yield reading.refused(bound or word, NOT_THE_ONLY)


def meets(reading: Reading, scope: Scope) -> bool | None:
    """Whether one group is over the threshold, or has moved the way the clause says."""
    ledger = reading.ledger
    wording, direction = wording_of_clause(reading), direction_of(reading.tokens)
    bound = None if reading.threshold is None else reading.tokens[reading.threshold].number
    if reading.reference:
        pairs = [(scope, inherit(looking_back(reading.reference), scope))]
        by_rate = bound and bound.unit != "plain"
        found = growths(pairs, wording, ledger) if by_rate else differences(pairs, lambda s: ledger.leading(s, wording))
    else:
        found = own_growth(scope, wording, ledger) if direction else iter(ledger.leading(scope, wording))
    if (amount := next(found, None)) is None:
        return None
    value = amount.value * (direction or 1)
    return bound.admits(value) if bound else value > 0
