"""Metrics and segments, parsed and bound to the catalog."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from sqlglot import exp

from tieout.project import Evidence
from tieout.semantic.model.aggregates import Aggregate
from tieout.semantic.model.arithmetic import ADDITIVE, MetricTerm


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
        return self.term.shape in ADDITIVE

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
