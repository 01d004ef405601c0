"""Checking every metric and segment, as `tieout check` does."""

from sqlglot import exp

from tieout.errors import Refusal
from tieout.gate import Gate, Request
from tieout.semantic.model.aggregates import Aggregate, Source
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.scan import Scan

OF_THE_QUESTION = ("time_range_required", "too_costly")
"""Refusals that a period would lift, and that so say nothing against a definition."""


def validate(library: SemanticModel, gate: Gate) -> None:
    """Parsing finds most mistakes. The gate finds those in subqueries, and masked columns and forbidden functions."""
    project = library.catalog.project
    for metric in map(library.metric, project.metrics):
        for aggregate in metric.aggregates.values():
            if aggregate.metric == metric.name:
                with library.blame("metrics", metric.name):
                    _try(aggregate, library, gate)
    for segment in map(library.segment, project.segments):
        count = Aggregate(
            exp.Count(this=exp.Star()), segment.where, Source(segment.table, None, ()), segment.name, True
        )
        with library.blame("segments", segment.name, "where"):
            _try(count, library, gate)


def _try(aggregate: Aggregate, library: SemanticModel, gate: Gate) -> None:
    """A definition over a masked column is sound if some role may see that column."""
    project, scan = library.catalog.project, Scan(library, aggregate)
    calls = scan.measure([(aggregate, ())])
    sql = library.engine.syntax.render(scan.select().select(*calls, copy=False))
    refusals = []
    for role in (None, *(name for name, spec in project.roles.items() if spec.unmask)):
        try:
            gate.check(Request(sql, project.caller("tieout", role), "check a definition"))
        except Refusal as refusal:
            if refusal.code not in OF_THE_QUESTION:
                refusals.append(refusal)
                continue
        return
    raise refusals[0]
