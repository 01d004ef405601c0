"""Builds a metric query from slots. Nothing here sees a word: each function takes a query and returns a new one."""

from dataclasses import replace

from tieout.questions.context import ReadingContext, changed
from tieout.questions.query.filters import apply_filters
from tieout.questions.query.follow_ups import apply_removals, check_follow_up, drill_down, drop_stale_selection
from tieout.questions.query.groups import apply_groups
from tieout.questions.query.joins import apply_join_path
from tieout.questions.query.kinds import (
    apply_average,
    apply_cohort,
    apply_latest,
    apply_pace,
    apply_peak,
    apply_second_comparison,
    apply_target,
)
from tieout.questions.query.metrics import apply_metrics, apply_row_counts
from tieout.questions.query.periods import apply_comparison, apply_period, with_rows_ahead
from tieout.questions.query.rankings import apply_ranking, apply_thresholds
from tieout.questions.query.shares import apply_share
from tieout.questions.query.why import apply_why
from tieout.questions.slots import Slots
from tieout.semantic.query import MetricQuery


def begin_query(slots: Slots, context: ReadingContext) -> MetricQuery:
    """What is kept of the previous query, with the metrics. The grammar needs these to tell what each noun is for."""
    return apply_metrics(apply_removals(context.base, slots.follow_up, context), slots, context)


def complete_query(slots: Slots, context: ReadingContext) -> MetricQuery:
    """Each clause is added after those that it refers to, in the order in which SQL evaluates them."""
    if narrowed := drill_down(slots, context):
        context = replace(context, base=narrowed, query=changed(narrowed, metrics=context.query.metrics))
        slots = replace(slots, groups=replace(slots.groups, combine="add"))
    query = apply_filters(context.query, slots, context)
    query = apply_groups(query, slots, context)
    slots = with_rows_ahead(slots, query, context)
    query = apply_period(query, slots, context)
    query = apply_comparison(query, slots.time, context)
    query = apply_second_comparison(query, slots)
    query = apply_average(query, slots, context)
    query = apply_target(query, slots.metrics, context)
    query = apply_latest(query, slots, context)
    query = apply_peak(query, slots.ranking, context)
    query = apply_cohort(query, slots.metrics, context)
    query = apply_share(query, slots, context)
    query = drop_stale_selection(query, slots, context)
    query = apply_thresholds(query, slots, context)
    query = apply_ranking(query, slots, context)
    query = apply_pace(query, slots.metrics, context)
    query = apply_join_path(query, slots, context)
    query = apply_row_counts(query, slots.metrics)
    check_follow_up(query, slots, context)
    return apply_why(query, slots, context)
