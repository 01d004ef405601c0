"""Which groups and periods get a row although they have no data.

The worst seller may be a product that sold nothing, and no GROUP BY over sales can show it.
"""

from itertools import takewhile

from sqlglot import exp

from tieout.language.periods import Period
from tieout.semantic.conflicts import HOLDS
from tieout.semantic.metric import Metric
from tieout.semantic.model.binding import bound, bound_columns, tables_of
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.plan import Plan
from tieout.semantic.query import Order, Threshold
from tieout.semantic.scan import Scan
from tieout.semantic.timeline import Timeline

LONG_RUN = 3


def fills_periods(plan: Plan) -> bool:
    return plan.query.grain is not None and _empty_row_may_show(plan)


def trims_ends(plan: Plan, timeline: Timeline) -> bool:
    """Whether long runs of empty periods at either end get no rows. A threshold may be looking for just those."""
    query = plan.query
    return fills_periods(plan) and bool(query.period) and not query.having and len(timeline.periods) >= LONG_RUN


def sought_at_bottom(plan: Plan) -> Metric | None:
    """The sum or count whose lowest groups are asked for. Then every group gets a row."""
    query = plan.query
    tests: list[Threshold | Order] = [
        *([query.order] if query.order and not query.order.descending else ()),
        *query.having,
    ]
    metrics = (plan.metrics[test.metric] for test in tests if is_amount(test, plan))
    return next(metrics, None) if query.group_by and _empty_row_may_show(plan) else None


def scan_of_groups(metric: Metric, plan: Plan, period: Period, library: SemanticModel) -> Scan:
    """Rows that hold every group that exists: those of the last table on the way to all the groupings."""
    aggregate, *others = metric.aggregates.values()
    paths = [Scan(library, aggregate).path(grouping.column.table) for grouping in plan.groupings]
    root = tuple(joins[0] for joins in takewhile(lambda joins: len(set(joins)) == 1, zip(*paths, strict=False)))
    scan = Scan(library, aggregate, root)
    scan.keep_asked(plan)
    grouped = {bound(grouping.column) for grouping in plan.groupings}
    for condition in aggregate.where:
        # The metric's own condition rules a group out where it is about the group, and not about the rows in it.
        columns = set(bound_columns([condition]))
        about_groups = scan.reaches(tables_of([condition])) if root else columns <= grouped
        if about_groups and all(condition in other.where for other in others):
            scan.keep(scan.place(condition))
    time = aggregate.source.time
    if scan.table.spec.require_time_range and time and scan.reaches([time.table]):
        scan.keep_period(period)
    keys = (scan.column(grouping.column) for grouping in plan.groupings if grouping.identifies)
    scan.keep(*(key.is_(exp.null()).not_() for key in keys))
    return scan


def is_amount(test: Threshold | Order, plan: Plan) -> bool:
    """Whether it tests a figure that is nothing where there are no rows, and not unknown."""
    figure = test.of == "value" or (test.of == "share" and not plan.part)
    return figure and plan.metrics[test.metric].zero_when_empty


def _empty_row_may_show(plan: Plan) -> bool:
    query = plan.query
    if query.limit and query.order and query.order.descending and query.order.of != "running_total":
        return False
    return all(HOLDS[test.op](0, test.value) for test in query.having if is_amount(test, plan))
