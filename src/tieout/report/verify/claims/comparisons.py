"""Who is compared with whom, where a clause names both, one or neither."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tieout.report.verify.claims.reading import Reading, superlatives
from tieout.report.verify.scope import (
    CURRENT,
    FIRST,
    HIGHEST,
    PREVIOUS,
    YEAR_AGO,
    Dated,
    Moment,
    Places,
    Relative,
    Scope,
    Without,
    inherit,
    is_time,
    looking_back,
    members,
    picks_rows,
    rival_of,
    times_of,
)
from tieout.report.verify.words.tokens import Token, any_has

Pair = tuple[Scope, Scope]
RUNNER_UP = Places(2, 2)


@dataclass(frozen=True)
class Comparison:
    pairs: tuple[Pair, ...]
    direction: int
    """Of the first of a pair over the second: 1, -1, or 0 where the words leave it open."""


def read_comparison(
    reading: Reading, subjects: Sequence[Scope], direction: int, around: Sequence[Token], *, listed: bool = False
) -> Comparison:
    """With `listed`, each subject is compared on its own, and not with the others."""
    if not reading.reference and reading.has("rest") and reading.has("versus", "more", "less"):
        return Comparison(tuple((scope, (*times_of(scope), Without(scope))) for scope in subjects), direction)
    periodic = any_has(around, "periodic")
    moves = any_has(around, "rise", "fall", "growth") and not any_has(around, "gap")
    rivals = None if listed or periodic else rivals_in(reading)
    recalled = () if periodic or rivals or reading.has("pair") else reading.context.reference
    if reference := looking_back(reading.reference or recalled):
        pairs = [(scope, inherit(reference, scope)) for scope in subjects]
        pairs += [((*scope, CURRENT), other) for scope, other in pairs if not times_of(scope) and times_of(other)]
        restates = not reading.parties  # "…, up 5%" keeps to the comparison before it, and "East then fell" need not
        if moves and times_of(reference) and not (reading.reference or restates):
            pairs += [pair for scope in subjects for pair in over_time(scope)]
        passive = any(party.passive for party in reading.parties)
        return Comparison(tuple(pairs), -direction if passive else direction)
    if rivals and (is_time(rivals[0][0]) or not moves) and not any_has(around, "total", "each"):
        first, second = _later_first(*rivals)
        unordered = reading.has("gap") and not is_time(first[0])
        pairs = [(inherit(first, scope), inherit(second, scope)) for scope in subjects]
        return Comparison(tuple(pairs), 0 if unordered else direction)
    implied = _spoken_periods(reading, subjects) if periodic or moves else _implied_rivals(reading, subjects)
    return Comparison((*implied, *(pair for scope in subjects for pair in over_time(scope, around))), direction)


def rivals_in(reading: Reading) -> Pair | None:
    """Two subjects of one dimension: "the gap between East and South"."""
    names = [name for party in reading.parties if party.role == "subject" for name in party.names]
    listed = members(tuple(dict.fromkeys(names or superlatives(reading.tokens))))
    return (listed[0], listed[1]) if len(listed) == 2 else None


def over_time(scope: Scope, around: Sequence[Token] = ()) -> list[Pair]:
    """The scope against its own past. With no period named, a series may also be compared end to end."""
    if any_has(around, "year_ago"):
        pasts = [YEAR_AGO]
    elif any_has(around, "periodic") or any(name.dimension == "time" for name in scope):
        pasts = [PREVIOUS]
    else:
        pasts = [PREVIOUS, YEAR_AGO, FIRST]
    current = scope if times_of(scope) else (*scope, CURRENT)
    undated = tuple(name for name in scope if isinstance(name, Dated) or not isinstance(name, Relative))
    pairs = [(current, (*undated, past)) for past in pasts]
    for span in scope if any_has(around, "running") else ():  # 3 月至 5 月累计增长
        if isinstance(span, Moment):
            first, last = (Moment.months(year, month, month) for year, month, _ in (span.first, span.last))
            pairs.append((inherit((last,), scope), inherit((first,), scope)))
    return pairs


def _spoken_periods(reading: Reading, subjects: Sequence[Scope]) -> Iterator[Pair]:
    """ "May 90, April 80, up 12.5%" compares the two periods that were just named."""
    pair = reading.context.pair()
    if (
        pair
        and is_time(pair[0])
        and pair[1] in reading.context.subject
        and reading.context.last
        and not reading.parties
    ):
        later, earlier = _later_first(pair[:1], pair[1:])
        yield from ((inherit(later, scope), inherit(earlier, scope)) for scope in subjects)


def _implied_rivals(reading: Reading, subjects: Sequence[Scope]) -> Iterator[Pair]:
    if not reading.subject and reading.has("gap", "pair", "ratio"):
        # The two that were named last, or else the only two that there are.
        two = [(name,) for name in reading.context.pair()] or reading.ledger.each(())
        yield from ((inherit(two[0], scope), inherit(two[1], scope)) for scope in subjects if len(two) == 2)
    for scope in subjects:
        if rival := rival_of(scope, reading.context.named):
            yield scope, inherit((rival,), scope)
        elif scope and (reading.has("more") or (not reading.parties and any_has(reading.context.last, "more"))):
            yield scope, inherit((RUNNER_UP,), scope)
        elif picks_rows(scope) and reading.has("less"):
            yield scope, inherit((HIGHEST,), scope)


def _later_first(first: Scope, second: Scope) -> Pair:
    """A change between two periods is the later one's."""
    one, other = first[0], second[0]
    if isinstance(one, Moment) and isinstance(other, Moment):
        year = one.year or other.year
        if one.in_year(one.year or year) < other.in_year(other.year or year):
            return second, first
    return (second, first) if one in (PREVIOUS, YEAR_AGO) else (first, second)
