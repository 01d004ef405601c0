"""Amounts side by side, and the growth of one over the other."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tieout.report.verify.claims.comparisons import Pair, over_time
from tieout.report.verify.results.amounts import Amount
from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.results.table import Wording
from tieout.report.verify.scope import Relative, Scope

Lookup = Callable[[Scope], Iterable[Amount]]


def compared(pairs: Iterable[Pair], lookup: Lookup) -> Iterator[tuple[Amount, Amount]]:
    """The amounts of each pair, from one result where it holds both."""
    for subject, reference in pairs:
        seconds = list(lookup(reference))
        found = [(first, second) for first in lookup(subject) for second in seconds if first.compares_with(second)]
        yield from [(first, second) for first, second in found if first.table is second.table] or found


def differences(pairs: Iterable[Pair], lookup: Lookup) -> Iterator[Amount]:
    return (first.combine("-", second) for first, second in compared(pairs, lookup))


def growths(pairs: Sequence[Pair], wording: Wording, ledger: Ledger) -> Iterator[Amount]:
    yield from fractions(stored(pairs, wording, "growth", ledger))
    for first, second in compared(pairs, lambda scope: ledger.leading(scope, wording)):
        if second.value:
            yield first.growth_over(second)


def own_growth(scope: Scope, wording: Wording, ledger: Ledger) -> Iterator[Amount]:
    return growths(over_time(scope)[:1], wording, ledger)


def stored(pairs: Iterable[Pair], wording: Wording, role: str, ledger: Ledger) -> Iterator[Amount]:
    """The cells of a column that holds a comparison with the past already."""
    for subject, reference in pairs:
        if all(isinstance(name, Relative) for name in set(subject) ^ set(reference)):
            for amount in ledger.amounts(subject, wording, (role,), one=role == "growth"):
                is_whole = amount.is_cell or (amount.measure and amount.measure.additive)
                if is_whole and amount.table.is_compared_with(reference):
                    yield amount


def fractions(amounts: Iterable[Amount]) -> Iterator[Amount]:
    return (fraction for amount in amounts if (fraction := amount.as_fraction()))
