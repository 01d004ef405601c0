"""What a claim may be about: the values of its rows, the values that they may be compared with, and how."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import permutations, product
from operator import attrgetter

from tieout.report.verify.claims import Claim
from tieout.report.verify.facts import Calculator, Fact, RowMeasure
from tieout.report.verify.results import MAX_PAIRED_COLUMNS, TIME, Grid, Scope, Series, label_of
from tieout.report.verify.tokens import EXTREMES

MAX_UNNAMED_ROWS = 6
"""From each end of a result. A number may be any cell, but is derived from only so many rows that are not named."""


def candidates(claim: Claim, earlier: Sequence[Fact], calculator: Calculator) -> Iterator[Fact]:
    """What the words ask its number to be, the simplest first. `earlier` holds the sentence's figures so far."""
    columns = claim.allowed
    measures = list(measures_for(claim, columns))
    if claim.is_baseline or not any(word.terms for word in claim.segment.tokens):  # "5 an order in A, and 3 in B"
        repeated = [fact.measure for fact in earlier if fact.measure.operation]
        measures += [each for each in repeated if each.series in columns or each.other in columns]
        measures += [fact.measure for fact in earlier[-1:] if not any(word.terms for word in claim.clause)]
    values = _values(claim, measures, claim.subjects, calculator)
    if not claim.is_baseline or set(claim.subjects).issuperset(claim.baselines):
        yield from values
        for series, scope in product(columns, claim.subjects):
            yield from (cell for cell in cells_of(series, claim) if _may_be_unnamed(claim, scope, cell))
            yield from _averages(claim, series, scope, calculator)
    yield from _counts(claim)
    for fact in values:
        yield from _comparisons(claim, fact, calculator)
    for fact in () if claim.segment.mentions else earlier[-2:]:  # "A sold 5, the next 3"
        if fact.scope in claim.subjects and fact.series in columns:
            yield from (peer for peers in calculator.rankings(fact) for peer in peers)


def guesses(claim: Claim, calculator: Calculator) -> Iterator[Fact]:
    """What else may be derived from its rows, though no known word asks for it."""
    is_percent, is_compared = claim.token.has("percent"), claim.baselines and not claim.is_baseline
    measures = [*map(RowMeasure, claim.allowed)]
    measures += _pairs(claim, claim.allowed, "ratio") if is_percent or not claim.after.terms else ()
    is_open = claim.has_unknown_words or claim.has("change", "other measure") or len(claim.columns) > 1
    if is_open and not (is_compared or is_percent):
        measures += [*_pairs(claim, claim.allowed, "difference"), *_pairs(claim, claim.allowed, "addition")]
    measures += () if is_compared else (RowMeasure(series, "difference") for series in claim.allowed)
    subjects = [claim.subjects[0].replaced(*scope) for scope in claim.baselines if claim.is_baseline]
    for fact in _values(claim, measures, [*subjects, *claim.baselines] if subjects else claim.subjects, calculator):
        yield from _comparisons(claim, fact, calculator) if is_compared else ()
        yield from () if is_compared and claim.token.has("times") else [fact]
        if fact.is_change:  # its share of the whole change
            whole = calculator.value(fact.measure, fact.scope.only(TIME))
            yield from filter(None, [whole and calculator.combine("share", fact, whole)])
        elif claim.has_unknown_words and not fact.operands:
            yield from calculator.averages(fact.series, fact.scope)
            for rival in _rivals(fact, claim, calculator) if is_percent else ():  # "40% of A become B"
                yield from filter(None, [calculator.combine("ratio", *sorted((fact, rival), key=attrgetter("value")))])


def measures_for(claim: Claim, columns: list[Series]) -> Iterator[RowMeasure]:
    """The columns, and whatever the words derive from them for each row: a share, a growth, or a ratio of two."""
    yield from map(RowMeasure, columns)
    yield from (RowMeasure(series, "share") for series in columns if claim.has("share"))
    yield from (RowMeasure(series, "growth") for series in columns if claim.has("pace") and not series.is_change)
    is_new_rate = claim.has("rate") and not any(series.is_rate for series in claim.columns)
    is_asked = is_new_rate or claim.has("average", "other measure") or "per" in claim.sentence_cues
    said = {term for word in claim.sentence for term in word.terms if claim.token.number}
    for ratio in _pairs(claim, columns, "ratio"):
        top, bottom = ratio.series.terms, (ratio.other or ratio.series).terms
        if is_asked or (said & (top - bottom) and said & (bottom - top)):
            yield ratio


def _pairs(claim: Claim, columns: list[Series], operation: str) -> Iterator[RowMeasure]:
    """An operation on two columns, of which one is among these. Money and a count have only a plain ratio."""
    may_mix = operation == "ratio" and (claim.has("rate") or not claim.token.has("percent"))
    for first, second in permutations([each for each in claim.results.series if each.adds_up][:MAX_PAIRED_COLUMNS], 2):
        is_meaningful = second not in first.siblings and (may_mix or not first.is_unlike(second))
        if is_meaningful and (first in columns or second in columns):
            yield RowMeasure(first, operation, second)


def _values(claim: Claim, measures: list[RowMeasure], subjects: list[Scope], calculator: Calculator) -> list[Fact]:
    scopes = {grid: _scopes(claim, subjects, grid, calculator) for grid in claim.results.grids}
    calculator.count_steps(sum(len(scopes[each.series.grid]) + 5 for each in measures))
    return list(
        filter(None, (calculator.value(each, scope) for each in measures for scope in scopes[each.series.grid]))
    )


def cells_of(series: Series, claim: Claim) -> Iterator[Fact]:
    """Those that its number may be, with either sign and as a percentage."""
    low, high = claim.token.number.interval if claim.token.number else (Decimal(1), Decimal(0))
    for factor in (1, -1, 100, -100):
        for value, row in series.between(*sorted((low * factor, high * factor))):
            yield Fact("cell", value, RowMeasure(series), series.grid.scope_of(row), (row,))


def baselines_of(fact: Fact, claim: Claim, calculator: Calculator) -> Iterator[Fact]:
    """What a value may be compared with: the rows or the column that the text says, or else the likely ones."""
    series = fact.series
    for scope in claim.baselines:
        places = (fact.scope.replaced(*scope), fact.scope.only(TIME).replaced(*scope))
        yield from next(filter(None, (list(calculator.moved(fact, place)) for place in places)), ())
    is_amount = not (fact.measure.operation or series.is_change)
    if is_amount and (claim.baseline_columns or not (claim.baselines or "target" in series.terms)):
        paired = [each for each in claim.results.series if not (each.is_change or each.is_earlier)]
        others = (each for each in claim.baseline_columns or paired[:MAX_PAIRED_COLUMNS] if each not in series.siblings)
        yield from filter(None, (calculator.value(RowMeasure(each), fact.scope) for each in others))
    if not claim.baselines and (not claim.baseline_columns or claim.baseline_columns & {*series.siblings}):
        yield from calculator.wholes(fact) if is_amount else ()
        yield from _other_rows(fact, claim, calculator)


def _other_rows(fact: Fact, claim: Claim, calculator: Calculator) -> Iterator[Fact]:
    """The average; earlier periods; and, unless it is a trend, the rows named nearby and those near it in rank."""
    series = fact.series
    if claim.has("average", "median"):
        for dimension in fact.scope.dimensions:
            yield from _averages(claim, series, fact.scope.without(dimension), calculator)
        if claim.has("against", "than") and series.adds_up:
            return
    rivals = _rivals(fact, claim, calculator)
    yield from (each for each in rivals if each.period and fact.period and each.period.first < fact.period.first)
    yield from calculator.earlier(fact)
    is_trend = claim.direction.has("rise", "fall") or claim.has("previous", "year_ago", "pace")
    if is_trend and not claim.has(*EXTREMES) and (series.grid.sequence or series.siblings[1:]):
        return
    yield from rivals
    if not fact.measure.operation and claim.may_change:
        for peers in calculator.rankings(fact):  # the first, the last and its neighbours
            place = bisect_left(peers, -fact.value, key=lambda peer: -peer.value)
            near = (*peers[:1], *peers[max(place - 1, 0) : place + 2], *peers[-1:])
            yield from (peer for peer in near if peer.scope != fact.scope)


def _rivals(fact: Fact, claim: Claim, calculator: Calculator) -> list[Fact]:
    return [each for label in claim.rivals for each in calculator.moved(fact, fact.scope.replaced(label))]


def _comparisons(claim: Claim, fact: Fact, calculator: Calculator) -> Iterator[Fact]:
    for base in () if fact.series.is_earlier else baselines_of(fact, claim, calculator):
        if claim.is_baseline:
            yield base
        yield from _compared(claim, fact, base, calculator)


def _compared(claim: Claim, fact: Fact, base: Fact, calculator: Calculator) -> Iterator[Fact]:
    """Each operation that has a meaning for these two values, and gives the unit of the claim's number."""
    own, other, is_percent = fact.series, base.series, claim.token.has("percent")
    is_pair = other not in own.siblings
    is_inside = own is other and not set(base.rows).isdisjoint(fact.rows)
    is_whole = not (is_pair or other.is_earlier) and base.scope.dimensions < fact.scope.dimensions
    if own.adds_up and base.kind != "average" and (is_inside or is_whole):
        operations = {"share": is_percent and is_whole}
    elif fact == base or own.is_rate != other.is_rate or own.is_unlike(other):
        operations = {}
    else:
        is_part = is_pair or bool(claim.baselines) or claim.has("of", "against") or claim.token.has("spelled")
        operations = {
            "ratio": (is_percent and is_part) or claim.token.has("times") or claim.before.has("of"),
            "difference": not is_percent or own.is_rate,
            "growth": is_percent or (claim.token.has("times") and claim.is_change),
            "compound": is_percent,
        }
    return filter(None, (calculator.combine(name, fact, base) for name, is_meant in operations.items() if is_meant))


def _scopes(claim: Claim, subjects: list[Scope], grid: Grid, calculator: Calculator) -> list[Scope]:
    """Its subjects or its "top 3"; each of them in the latest period; and their rows, if the words leave that open."""
    subjects = [] if claim.top else [*subjects]
    tops = [claim.top] if claim.top else [1, 2, 3] if claim.has("rest") else []
    for top, key, series in product(tops, grid.keys, grid.series):
        peers = calculator.peers(RowMeasure(series), claim.subjects[0].without(key), key)
        picked = peers[:top] if (top > 0) != claim.has("rest") else peers[top:]
        values = (value for fact in picked for label in fact.scope.only(key) for value in label.values)
        subjects.append(claim.subjects[0].replaced(label_of(key, *values)))
    found = [*subjects]
    if grid.sequence and not claim.has("total"):
        latest = label_of(grid.sequence[0], *grid.sequence[1][-1:])
        found += [each.replaced(latest) for each in subjects if not each.get(latest.dimension)]
    for subject in subjects:
        rows = grid.select(subject)
        for labels in map(grid.scope_of, (*rows[:MAX_UNNAMED_ROWS], *rows[-MAX_UNNAMED_ROWS:])):
            narrower = [subject.replaced(*labels), *map(subject.replaced, labels)]
            found += [scope for scope in narrower if _may_narrow(claim, subject, scope)]
    return list(dict.fromkeys(found))


def _may_narrow(claim: Claim, subject: Scope, scope: Scope) -> bool:
    """Whether the words may pick some rows of the subject without naming them: "its best month", "one branch"."""
    added = Scope(scope - subject).dimensions
    if claim.has(*EXTREMES, "each", "spread") or "respectively" in claim.sentence_cues:
        return True
    is_over_time = added == {TIME} and (claim.follows_comparison or claim.has("from", "to"))
    is_counted = any(word.noun in added for word in claim.clause)  # "3 hosts sold over 5M"
    return added.isdisjoint({*subject.dimensions, *claim.named}) and (
        claim.has_unknown_words or is_over_time or is_counted
    )


def _may_be_unnamed(claim: Claim, subject: Scope, cell: Fact) -> bool:
    """A number that names no row at all may be any cell."""
    grid = cell.series.grid
    is_any_row = not (claim.has("total", "whole", "top") or {*subject.dimensions, *claim.named} & grid.axes.keys())
    is_inside = cell.rows[0] in grid.select(subject, cell.series)
    return is_inside and (is_any_row or _may_narrow(claim, subject, subject.replaced(*cell.scope)))


def _averages(claim: Claim, series: Series, scope: Scope, calculator: Calculator) -> Iterable[Fact]:
    if claim.has("median"):
        return calculator.medians(series, scope)
    is_implied = claim.has("per") and not claim.has("each", "total", "between")
    return calculator.averages(series, scope) if is_implied or claim.has("average") else ()


def _counts(claim: Claim) -> Iterator[Fact]:
    """How many rows it is about, and how many values they have in each dimension."""
    nouns = [word.noun for word in claim.segment.beside(claim.token, 1)[:2] if word.noun]
    scopes = [*claim.subjects, *(each.without(*nouns) for each in claim.subjects)]
    for grid, scope in product(claim.results.grids, scopes):
        if len(rows := grid.select(scope)) > 1 or not scope:
            counts = [len(rows), *(len({axis[row] for row in rows}) for axis in grid.axes.values())]
            yield from (Fact("count", Decimal(count), RowMeasure(grid.main), scope, rows) for count in counts)
