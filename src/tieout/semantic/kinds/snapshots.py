"""A balance is read on a whole day. If its rows have several times in that day, they may be one snapshot that took a
while to write or several snapshots, which must not be added up. Only the metric's `snapshot` can say which."""

from collections.abc import Iterator

from sqlglot import exp

from tieout.semantic.free_sql.kinds import summed_balances
from tieout.semantic.kinds.measures import KindsPlanner
from tieout.semantic.kinds.nodes import SeveralTimesNode
from tieout.semantic.kinds.spans import QuerySpans
from tieout.semantic.model.aggregates import Aggregate, ignores_repeats
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.plan.resolve import ResolvedMetricQuery


def snapshot_checks(resolved: ResolvedMetricQuery, spans: QuerySpans) -> Iterator[tuple[str, SeveralTimesNode]]:
    """Each metric that is in doubt, with a plan that gives a row if it must be refused."""
    targets = (each for target in resolved.targets.values() for each in target.aggregates.values())
    for aggregate in dict.fromkeys((*resolved.aggregates, *targets)):
        if _is_in_doubt(aggregate, resolved.model):
            read = [span for (source, _), found in spans.found if source == aggregate.source for span in found.each]
            if read:
                yield aggregate.metric, KindsPlanner(resolved, None).several_times(aggregate, read)


def _is_in_doubt(aggregate: Aggregate, model: SemanticModel) -> bool:
    """Not where the rows are events, as they are for the average of daily sales or of daily visitors."""
    source, timing = aggregate.source, aggregate.source.timing
    if not timing.is_balance or timing.snapshot or not source.time or source.time.kind == "date":
        return False
    if any(balance.column.table == source.table for balance in summed_balances(model)):
        return True
    return not (isinstance(aggregate.call, exp.Sum) or ignores_repeats(aggregate.call) or timing.over_time == "average")
