"""Metrics and segments, parsed and bound to the catalog."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from sqlglot import exp

from tieout.language.lengths import read_window
from tieout.project import Evidence
from tieout.semantic.model.aggregates import Aggregate, Cohort, Conversion
from tieout.semantic.model.arithmetic import ADDITIVE, MetricTerm
from tieout.semantic.model.timing import Offset, Timing

MetricKind = Literal["balance", "window", "prior", "conversion", "cohort"]


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    term: MetricTerm
    aggregates: Mapping[str, Aggregate]
    """By the name of its placeholder in the term."""
    evidence: tuple[Evidence, ...]
    """Its own, then that of the metrics that it is made of."""

    @classmethod
    def of(cls, aggregate: Aggregate) -> Self:
        """An aggregate by itself, with no arithmetic around it."""
        term = MetricTerm(exp.Placeholder(this=aggregate.metric), "other")
        return cls(aggregate.metric, term, {aggregate.metric: aggregate}, ())

    @property
    def additive(self) -> bool:
        """Whether it adds up over both groups and periods."""
        return self.additive_by_group and self.adds_over_time

    @property
    def additive_by_group(self) -> bool:
        return self.term.shape in ADDITIVE and not any(timing.rolls_up_days for timing in self.timings)

    @property
    def adds_over_time(self) -> bool:
        """Whether longer periods only hold more of its rows, which is not so for a balance, a window or `prior`."""
        return all(timing.adds_over_time for timing in self.timings)

    @property
    def timings(self) -> list[Timing]:
        return [aggregate.source.timing for aggregate in self.aggregates.values()]

    @property
    def kinds(self) -> tuple[MetricKind, ...]:
        timings, followed_by = self.timings, [each.source.followed_by for each in self.aggregates.values()]
        found: dict[MetricKind, bool] = {
            "balance": any(each.is_balance for each in timings),
            "window": any(each.window for each in timings),
            "prior": any(each.offsets for each in timings),
            "conversion": any(isinstance(each, Conversion) for each in followed_by),
            "cohort": any(isinstance(each, Cohort) for each in followed_by),
        }
        return tuple(kind for kind, is_one in found.items() if is_one)

    @property
    def is_by_age(self) -> bool:
        """Whether it is made of cohorts alone."""
        return all(isinstance(each.source.followed_by, Cohort) for each in self.aggregates.values())

    def without_daily_window(self) -> Self:
        """Day by day, a window of one day is no window at all."""
        if any(timing != Timing(window=read_window("1 day")) for timing in self.timings):
            return self
        return replace(
            self, aggregates={key: each.with_source(timing=Timing()) for key, each in self.aggregates.items()}
        )

    def prior(self, offset: Offset) -> Self:
        """The same metric, measured that much earlier."""

        def moved(node: exp.Expr) -> exp.Expr:
            return exp.Placeholder(this=f"{node.name}@{offset}") if isinstance(node, exp.Placeholder) else node

        aggregates = {
            f"{key}@{offset}": each.with_source(timing=replace(timing, offsets=(offset, *timing.offsets)))
            for (key, each), timing in zip(self.aggregates.items(), self.timings, strict=True)
        }
        return replace(self, term=replace(self.term, tree=self.term.tree.transform(moved)), aggregates=aggregates)

    @property
    def zero_when_empty(self) -> bool:
        """Whether having no rows means zero, as for a sum or a count. An average of no rows is unknown."""
        return self.term.shape != "other"

    @property
    def is_sum(self) -> bool:
        """A sum of no rows is NULL in a result, but counts as 0 in arithmetic."""
        return self.term.shape == "sum"

    @property
    def numeric(self) -> bool:
        return all(aggregate.numeric for aggregate in self.aggregates.values())

    def sql(self, value_of: Callable[[Aggregate], exp.Expr]) -> exp.Expr:
        def fill(node: exp.Expr) -> exp.Expr:
            return value_of(self.aggregates[node.name]) if isinstance(node, exp.Placeholder) else node

        tree = self.term.tree.transform(fill)
        parts = list(self.aggregates.values())
        if not self.is_sum or len(parts) == 1 or any(part.counts for part in parts):
            return tree
        # An empty part of a sum counts as 0, but if all parts are empty the result is NULL.
        first, *rest = map(value_of, parts)
        return exp.case().when(exp.Coalesce(this=first, expressions=rest).is_(exp.null()).not_(), tree)


@dataclass(frozen=True)
class Segment:
    name: str
    table: str
    where: tuple[exp.Expr, ...]
    evidence: Evidence
