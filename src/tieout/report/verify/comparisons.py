"""Checks directions and ranks: "fell", "more than", "the highest", "second". One fails only if every reading does."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from tieout.report.verify.claims import Claim
from tieout.report.verify.derivations import baselines_of, measures_for
from tieout.report.verify.facts import CHANGES, Calculator, Fact, RowMeasure
from tieout.report.verify.results import TIME, Scope, Series
from tieout.report.verify.tokens import DIRECTIONS, token_at

MAX_ROWS = 50
Outcome = tuple[bool, str]
"""Whether one reading of the words holds, and what the results say about it."""


def outcomes_of(claim: Claim, found: Sequence[tuple[Claim, Fact]], calculator: Calculator) -> Iterator[Outcome]:
    """There are none if the words do not say clearly what is compared. `found` holds the sentence's figures."""
    if "vague" in claim.sentence_cues:
        return
    figures = [fact for each, fact in found if each.segment.clause == claim.segment.clause]
    beside = [(each, fact) for each, fact in found if abs(each.segment.clause - claim.segment.clause) == 1]
    beside = [(each, fact) for each, fact in beside if each.named == claim.named or fact.scope in claim.subjects]
    if claim.has("from") and not claim.has("to"):  # "sold 5, up from 3"
        figures = [fact for each, fact in beside if each.segment.clause < claim.segment.clause][-1:] + figures
    columns, near = _columns(claim, figures, beside), figures or [fact for _, fact in beside]
    ends = {each.role: fact for each, fact in found if fact in figures and fact.series in figures[0].series.siblings}
    if not claim.is_direction(claim.token):
        yield from _ranks(claim, near, _measures(claim, columns, near), calculator) if _ranks_all_rows(claim) else ()
    elif {"from", "to"} <= ends.keys() and not (stated := _compared(claim, ends["to"], ends["from"]))[0]:
        yield stated
    elif any(fact.is_change for fact in figures):
        yield True, "the figure's own sign has been checked"
    elif (columns or claim.named) and _is_clear(claim, figures):
        yield from _directions(claim, figures, _measures(claim, columns, near), calculator)


def _is_clear(claim: Claim, figures: Sequence[Fact]) -> bool:
    """Whether it is clear what a direction compares. It is not in "rose and then fell" or "some shops fell"."""
    is_one_of_two = claim.token.has("rise", "fall") and sum(word.has(*DIRECTIONS) for word in claim.clause) > 1
    is_of_some = any(word.noun not in (None, TIME, *claim.named) for word in claim.clause) and not claim.has("each")
    is_of_some |= claim.has("rest") or bool(claim.top)
    is_of_ratio = claim.baseline_columns and any(fact.operands for fact in figures)
    return not (is_one_of_two or is_of_some or is_of_ratio or claim.after.number)


def _columns(claim: Claim, figures: Sequence[Fact], beside: Sequence[tuple[Claim, Fact]]) -> set[Series]:
    """With no terms, a comparison is by the figure that goes with it: "sold 5, the most"; "A is first, at 5"."""
    if any(word.terms for word in claim.clause):
        return claim.columns
    if claim.before.is_unknown and claim.token.has("rise", "fall"):
        others = []
    elif any(word in claim.named.values() for word in claim.clause):
        others = [fact for each, fact in beside if not any(word.terms for word in each.clause)]
    else:
        others = [fact for each, fact in beside if each.segment.clause < claim.segment.clause]
    return {fact.series for fact in figures or others} or claim.columns


def _ranks_all_rows(claim: Claim) -> bool:
    """An unknown word may rank only some ("the top inland city"), unless a figure follows: "top earner at 5"."""
    is_qualified = claim.after.is_unknown and not token_at(claim.segment.beside(claim.token, 1), 1).has("is")
    # "The highest of all cities" is one ranking, and "the highest in every month" is several.
    ranked = claim.named.keys() - {TIME}
    is_each = any(word.has("each") and after.noun not in ranked for word, after in pairwise(claim.clause))
    is_compared = claim.segment.is_baseline  # "ahead of the runner-up"
    return not (is_qualified or is_each or is_compared or claim.has("not") or claim.sentence_cues & {"rest", "among"})


def _measures(claim: Claim, named: set[Series], figures: Sequence[Fact]) -> list[RowMeasure]:
    """What the words may compare by: the named columns; or else the figures' and the main one; or else any."""
    every = [each for each in claim.results.series if not each.is_earlier]
    is_open = not figures or claim.has_unknown_words
    likely = [each for each in every if each is each.grid.main or is_open]
    columns = [each for each in every if not named.isdisjoint(each.siblings)]
    columns = columns or [each for each in likely if "target" not in each.terms]
    if _is_of_change(claim) and not claim.token.has("rise", "fall"):
        given = [RowMeasure(each) for each in every if each.is_change and (each.is_rate or not claim.has("pace"))]
        changes = product((each for each in columns if not each.is_change), CHANGES[claim.has("pace") :])
        return [*given, *(RowMeasure(series, operation) for series, operation in changes)]
    derived = [fact.measure for fact in figures if fact.operands or not any(word.terms for word in claim.clause)]
    return [*derived, *measures_for(claim, [each for each in columns if not each.is_change])]


def _is_of_change(claim: Claim) -> bool:
    """As "the biggest drop" and "grew fastest" are, and "fell to its lowest" is not."""
    return not claim.role and any(word.has("pace", "change", "rise", "fall") for word in claim.segment.tokens)


def _directions(
    claim: Claim, figures: Sequence[Fact], measures: list[RowMeasure], calculator: Calculator
) -> Iterator[Outcome]:
    dated = {fact.period.first: fact for fact in figures if fact.period and fact.series in figures[0].series.siblings}
    if claim.token.has("rise", "fall") and len(dated) > 1:  # "fell from 5 to 3"
        yield _compared(claim, dated[max(dated)], dated[min(dated)])
        return
    scopes = [fact.scope for fact in figures[-1:]] + (claim.subjects if claim.named or not figures else [])
    is_each = claim.has("each") or any(each.members and not each.has("range") for each in claim.named.values())
    for measure, group in product(measures, [scopes] if is_each else [[each] for each in scopes]):
        outcomes = [outcome for scope in group for outcome in _row_outcomes(claim, measure, scope, calculator)]
        yield from [min(outcomes)] if outcomes and is_each else outcomes


def _row_outcomes(claim: Claim, measure: RowMeasure, scope: Scope, calculator: Calculator) -> Iterator[Outcome]:
    for fact in _each_row(claim, measure, scope, calculator):
        bases = [each for each in baselines_of(fact, claim, calculator) if _is_meant(each, fact, claim)]
        if readings := [_compared(claim, fact, base) for base in bases[: None if claim.has_unknown_words else 1]]:
            yield max(readings)


def _each_row(claim: Claim, measure: RowMeasure, scope: Scope, calculator: Calculator) -> list[Fact]:
    """The subject's value; or that of each of its rows, where it is "every" row, or a trend that names no period."""
    grid, scopes = measure.series.grid, [scope]
    every = {word.noun for word in claim.clause if claim.has("each") and word.noun in grid.keys}
    over_time = {grid.sequence[0]} if grid.sequence and claim.token.has("rise", "fall") else set()
    rows = set(grid.select(scope, measure.series))
    for dimension in filter(None, every | (over_time - scope.dimensions)):
        peers = (peer for each in scopes[:10] for peer in calculator.peers(measure, each.without(dimension), dimension))
        scopes = [peer.scope for peer in peers if rows.issuperset(peer.leaves[0].rows)]
    return list(filter(None, (calculator.value(measure, each) for each in scopes[:MAX_ROWS])))


def _is_meant(base: Fact, fact: Fact, claim: Claim) -> bool:
    """With no figure to confirm it, only a baseline that the words name will do, or an earlier period."""
    if claim.baselines or claim.baseline_columns:
        return base.scope.dimensions == fact.scope.dimensions or base.scope.dimensions - {TIME} == fact.scope.dimensions
    if claim.token.has("rise", "fall") or claim.has("previous", "year_ago"):
        steps = (TIME, *(base.series.grid.sequence or ())[:1])
        is_same_row = base.scope.without(*steps) == fact.scope.without(*steps)
        is_same_row &= len(base.leaves[0].rows) <= len(fact.leaves[0].rows)
        return is_same_row and base.series in fact.series.siblings
    return base.kind == "average"


def _compared(claim: Claim, fact: Fact, base: Fact) -> Outcome:
    signs = claim.token.signs(fact.series)
    holds = len(signs) > 1 or (int(fact.value.compare(base.value)) in signs) != claim.is_denied
    return holds, f"{fact} is {fact.value:.10g}, and {base} is {base.value:.10g}"


def _ranks(
    claim: Claim, figures: Sequence[Fact], measures: list[RowMeasure], calculator: Calculator
) -> Iterator[Outcome]:
    is_labelled = any(word.label for word in claim.clause)
    is_figures = not is_labelled or any(word.noun and word.noun not in claim.named for word in claim.clause)
    scopes = [fact.scope for fact in figures if is_figures and not claim.has("times")] or claim.subjects[:1]
    if any(
        fact.kind == "difference" and claim.has("more", "less", "between") for fact in figures
    ):  # "the largest shortfall, 5"
        return
    place = abs(claim.place)
    for measure, scope in product(measures, scopes):
        series, table = measure.series, measure.series.grid.table
        rows = set(series.grid.select(scope, series))
        for dimension in _ranked(claim, scope):
            peers = calculator.peers(measure, scope.without(dimension), dimension)
            own = [peer for peer in peers if rows.issuperset(peer.leaves[0].rows)]
            calculator.count_steps(len(peers) * (len(own) + 1) // 20)
            first, last = (1, place) if claim.token.has("top") else (place, place + len(own) - 1)
            for end in _ends(claim, series) if 0 < len(own) < len(peers) else ():
                ahead = [sum(end * peer.value > end * fact.value for peer in peers) for fact in own]
                level = [sum(peer.value == fact.value for peer in peers) for fact in own]
                holds = all(first - ties <= before < last for before, ties in zip(ahead, level, strict=True))
                if holds and table.result.truncated and table.sorted_by != (series.column, end > 0):
                    yield False, "the result holds only some of the rows, and is not sorted that way"
                else:
                    yield holds, f"{own[0]} is number {ahead[0] + 1} from the {'top' if end > 0 else 'bottom'}"


def _ranked(claim: Claim, scope: Scope) -> set[str]:
    """In "A led in May" the date is only the setting. It is ranked if it adjoins the rank: "was highest in May"."""
    if said := scope.dimensions & {word.noun for word in claim.clause}:
        return said
    before, after = (claim.segment.beside(claim.token, step) for step in (-1, 1))
    nearest = next((word for word in (*after[:2], *before) if word.label), None)
    is_by_date = nearest is None or nearest.dimension == TIME
    return scope.dimensions if is_by_date else scope.dimensions - {TIME}


def _ends(claim: Claim, series: Series) -> set[int]:
    """1 to count from the highest, and -1 from the lowest."""
    word = claim.token
    if _is_of_change(claim):
        sign = -1 if word.has("lowest") else 1
        return {-sign} if claim.has("fall") else {sign} if claim.has("rise", "pace") else {1, -1}
    is_reversed = word.has("next") and "lowest" in claim.sentence_cues
    return {1, -1} if is_reversed else word.signs(series)
