"""The values that results give: cells, and what one or two steps of arithmetic make of them."""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, cached_property

from tieout.errors import Refusal
from tieout.language.periods import Period
from tieout.report.verify.dates import span_of
from tieout.report.verify.results import TIME, ResultIndex, Scope, Series, label_of

MAX_STEPS = 300_000
CHANGES = ("difference", "growth")
_OPERATIONS: dict[str, tuple[str, Callable[[Decimal, Decimal], Decimal]]] = {
    "difference": ("{} − {}", lambda a, b: a - b),
    "growth": ("growth of {} over {}", lambda a, b: (a - b) / abs(b)),
    "compound": ("yearly growth of {} over {}", lambda a, b: a / b),
    "ratio": ("{} ÷ {}", lambda a, b: a / b),
    "share": ("{} as a share of {}", lambda a, b: a / b),
    "addition": ("{} + {}", lambda a, b: a + b),
}


@dataclass(frozen=True)
class RowMeasure:
    """Something that each row has: its amount in a column, its share or change, or an operation with another column."""

    series: Series
    operation: str | None = None
    other: Series | None = None


@dataclass(frozen=True)
class Fact:
    kind: str
    """`cell`, `sum`, `average`, `median`, `count`, or an operation on its two operands."""
    value: Decimal
    measure: RowMeasure
    scope: Scope
    rows: tuple[int, ...] = ()
    operands: tuple["Fact", ...] = ()

    @property
    def series(self) -> Series:
        return self.measure.series

    @property
    def is_change(self) -> bool:
        return self.kind in (*CHANGES, "compound") or self.series.is_change

    @property
    def is_quotient(self) -> bool:
        """Whether it is a plain fraction, whatever the unit of its column."""
        return self.kind in ("growth", "compound", "ratio", "share") or any(each.is_quotient for each in self.operands)

    @property
    def leaves(self) -> list["Fact"]:
        return [leaf for operand in self.operands for leaf in operand.leaves] or [self]

    @cached_property
    def period(self) -> Period | None:
        if self.operands:
            return self.operands[0].period
        axis = self.series.grid.axes.get(TIME)
        own = [axis[row] for row in self.rows if axis[row]] if axis else []
        return span_of(own) if own else self.series.period

    def __str__(self) -> str:
        if self.operands:
            return _OPERATIONS[self.kind][0].format(*(f"[{each}]" if each.operands else each for each in self.operands))
        column = self.series.column
        rows = column.table.row_title(self.rows[0]) if self.kind == "cell" else str(self.scope)
        name = {"cell": column.name, "count": "number of rows"}.get(self.kind, f"{self.kind} of {column.name}")
        return f"{name} ({rows})" if rows else name


class Calculator:
    """Computes facts, each once, and limits the work."""

    def __init__(self, results: ResultIndex) -> None:
        self.results, self.steps = results, 0
        self.value, self.peers = cache(self._value), cache(self._peers)
        self.averages = cache(lambda series, scope: list(self._averages(series, scope)))
        self.earlier = cache(lambda fact: list(self._earlier(fact)))

    def combine(self, operation: str, first: Fact, second: Fact) -> Fact | None:
        self.count_steps(1)
        try:
            value = _OPERATIONS[operation][1](first.value, second.value)
            if operation == "compound":
                years = first.period.first.year - second.period.first.year if first.period and second.period else 0
                value = value ** (1 / Decimal(max(years, 0))) - 1
        except ArithmeticError:
            return None
        divisor = second.series if operation == "ratio" and first.scope == second.scope else None
        # A later figure may repeat it for another row if each row has such a value.
        is_measure = divisor or operation == "share" or (operation == "growth" and first.period != second.period)
        measure = RowMeasure(first.series, operation, divisor) if is_measure and not first.operands else first.measure
        return Fact(operation, value, measure, first.scope, operands=(first, second))

    def _averages(self, series: Series, scope: Scope) -> Iterator[Fact]:
        """The average for each row, for each value of a dimension, and for each day."""
        rows, grid = self._rows(series, scope), series.grid
        amount = sum((series.numbers[row] or Decimal() for row in rows), Decimal())
        total = Fact("average", amount, RowMeasure(series), scope, rows)
        counts = [len(rows), *(len({grid.axes[key][row] for row in rows}) for key in grid.keys if series.adds_up)]
        counts += [period.days] if series.adds_up and (period := total.period) and period.is_closed else []
        yield from (replace(total, value=total.value / count) for count in dict.fromkeys(counts) if count > 1)

    def medians(self, series: Series, scope: Scope) -> Iterator[Fact]:
        if len(rows := self._rows(series, scope)) > 1:
            value = statistics.median(series.numbers[row] or Decimal() for row in rows)
            yield Fact("median", value, RowMeasure(series), scope, rows)

    def moved(self, fact: Fact, scope: Scope) -> Iterator[Fact]:
        """The same measure of other rows, which may be in another column or result."""
        own = [(each.series, each.rows) for each in fact.leaves]
        for series in [fact.series] if fact.measure.other else fact.series.siblings:
            found = self.value(replace(fact.measure, series=series), scope)
            is_dated = not series.is_earlier or series is fact.series or (scope.get(TIME) and series.period)
            if found and is_dated and [(each.series, each.rows) for each in found.leaves] != own:
                yield found

    def wholes(self, fact: Fact) -> Iterator[Fact]:
        """Each total that it is a part of. Those of the same period come first."""
        dimensions = sorted(fact.scope.dimensions, key=lambda dimension: (dimension == TIME, dimension))
        scopes = [*map(fact.scope.without, dimensions), fact.scope.only(TIME), Scope()]
        found = (whole for scope in dict.fromkeys(scopes) for whole in self.moved(fact, scope))
        return (whole for whole in found if abs(whole.value) >= abs(fact.value) or not fact.series.adds_up)

    def rankings(self, fact: Fact) -> Iterator[list[Fact]]:
        """Its peers in each of its dimensions."""
        return (self.peers(fact.measure, fact.scope.without(each), each) for each in sorted(fact.scope.dimensions))

    def _earlier(self, fact: Fact) -> Iterator[Fact]:
        """The value in the period before, a year before, and in the first period."""
        series, period = fact.series, fact.period
        for sibling in () if fact.measure.other else series.siblings[1:]:
            scope = fact.scope if TIME in series.grid.axes else fact.scope.without(TIME)
            if sibling.is_earlier and (found := self.value(replace(fact.measure, series=sibling), scope)):
                yield found
        dimension, order = series.grid.sequence or (TIME, [])
        own = fact.scope.get(dimension)
        place = next((order.index(each) for each in own.values if each in order), 0) if own else 0
        before = order[max(place - 1, 0) : place]
        if dimension == TIME and period and period.is_closed:
            others = (each.period for each in series.siblings if each.period and each.period.last < period.first)
            before += [period.preceding(), period.shifted("year", -1), *others]
        for value in dict.fromkeys([*before, *order[: min(place, 1)]]):
            found_there = self.moved(fact, fact.scope.replaced(label_of(dimension, value)))
            yield from (each for each in found_there if dimension != TIME or each.period)

    def _value(self, measure: RowMeasure, scope: Scope) -> Fact | None:
        series, operation = measure.series, measure.operation
        if operation and (operation != "share" or series.adds_up) and (first := self.value(RowMeasure(series), scope)):
            others = self.wholes(first) if operation == "share" else iter(self.earlier(first))
            second = self.value(RowMeasure(measure.other), scope) if measure.other else next(others, None)
            fact = second and self.combine(operation, first, second)
            return fact and replace(fact, measure=measure)
        if operation or not (rows := self._rows(series, scope)):
            return None
        total_row = series.grid.total_row
        if len(rows) == len(series.grid.rows) and total_row is not None and series.numbers[total_row] is not None:
            rows = (total_row,)
        if len(rows) == 1 or series.adds_up:
            total = sum((series.numbers[row] or Decimal() for row in rows), Decimal())
            return Fact("cell" if len(rows) == 1 else "sum", total, measure, scope, rows)
        fact = series.ratio_of and self.value(RowMeasure(series.ratio_of[0], "ratio", series.ratio_of[1]), scope)
        return replace(fact, measure=measure) if fact else None

    def _peers(self, measure: RowMeasure, scope: Scope, dimension: str) -> list[Fact]:
        """The measure for each value of a dimension, the highest first."""
        values = measure.series.grid.index.get(dimension, {})
        facts = (self.value(measure, scope.replaced(label_of(dimension, each))) for each in values if each is not None)
        return sorted(filter(None, facts), key=lambda fact: fact.value, reverse=True)

    def _rows(self, series: Series, scope: Scope) -> tuple[int, ...]:
        rows = series.grid.select(scope, series)
        self.count_steps(3 + len(rows) // 20)
        return tuple(row for row in rows if series.numbers[row] is not None)

    def count_steps(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            message = f"Checking this text takes more than {MAX_STEPS:,} calculations."
            raise Refusal("text_too_long", message, "Check it in parts, against fewer results, or write references.")
