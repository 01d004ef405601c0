"""Metrics and segments, parsed and bound to the catalog."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sqlglot import exp

from tieout.project import Evidence
from tieout.semantic.arithmetic import ADDITIVE, Term
from tieout.semantic.model.aggregates import Aggregate


@dataclass(frozen=True)
class Metric:
    name: str
    term: Term
    aggregates: Mapping[str, Aggregate]
    """By the name of its placeholder in the term."""
    evidence: tuple[Evidence, ...]
    """Its own, then that of the metrics that it is made of."""

    @property
    def additive(self) -> bool:
        return self.term.shape in ADDITIVE

    @property
    def zero_when_empty(self) -> bool:
        """Whether no rows amount to nothing, as for a sum or a count, and unlike an average."""
        return self.term.shape != "other"

    @property
    def numeric(self) -> bool:
        return all(aggregate.numeric for aggregate in self.aggregates.values())

    def sql(self, value_of: Callable[[Aggregate], exp.Expr]) -> exp.Expr:
        def fill(node: exp.Expr) -> exp.Expr:
            return value_of(self.aggregates[node.name]) if isinstance(node, exp.Placeholder) else node

        tree = self.term.tree.transform(fill)
        parts = list(self.aggregates.values())
        if self.term.shape != "sum" or len(parts) == 1 or any(part.counts for part in parts):
            return tree
        # An empty part of a sum counts as 0, but where all are empty there is no figure.
        first, *rest = map(value_of, parts)
        return exp.case().when(exp.Coalesce(this=first, expressions=rest).is_(exp.null()).not_(), tree)


@dataclass(frozen=True)
class Segment:
    name: str
    table: str
    where: tuple[exp.Expr, ...]
    evidence: Evidence
