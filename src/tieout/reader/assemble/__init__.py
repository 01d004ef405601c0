"""Phrases become a query. Each step takes the phrases that are its business, and none may be left over."""

from tieout.metrics.query import MetricQuery, RowQuery
from tieout.reader.assemble.clause import Clause
from tieout.reader.assemble.comparisons import read_comparison
from tieout.reader.assemble.counts import name_counts, require_untimed_counts
from tieout.reader.assemble.draft import Draft
from tieout.reader.assemble.drops import read_drops
from tieout.reader.assemble.filters import read_filters, read_rules
from tieout.reader.assemble.follow_up import find_base, require_change, require_same_rows
from tieout.reader.assemble.groups import read_groups, require_no_overlap, require_rows_to_list, split_values
from tieout.reader.assemble.metrics import read_metrics
from tieout.reader.assemble.own_dates import require_metrics_dates
from tieout.reader.assemble.periods import read_period, read_series
from tieout.reader.assemble.ranking import drop_idle_selection, read_ranking
from tieout.reader.assemble.sentence import require_one_question
from tieout.reader.assemble.shares import name_rates, read_share
from tieout.reader.assemble.stems import name_stems
from tieout.reader.assemble.thresholds import read_thresholds
from tieout.reader.assemble.totals import read_totals
from tieout.reader.assemble.verbs import name_doers, name_states
from tieout.reader.outcome import Understood
from tieout.reader.phrases import Unreadable

NAMING = (name_stems, name_rates, name_doers, name_counts, name_states)
"""They find the metrics that a question names by other words than their own."""
STEPS = (
    read_rules,
    read_drops,
    read_metrics,
    read_filters,
    read_groups,
    split_values,
    read_period,
    read_series,
    read_comparison,
    read_share,
    drop_idle_selection,
    read_thresholds,
    read_ranking,
    read_totals,
)
CHECKS = (require_metrics_dates, require_untimed_counts, require_no_overlap, require_rows_to_list, require_same_rows)
"""They decline a query that uses every word, and still answers another question."""


def assemble(clause: Clause, previous: MetricQuery | RowQuery | None) -> Understood:
    for name in NAMING:
        name(clause)
    require_one_question(clause)
    base = find_base(clause, previous)
    draft = Draft(base, base)
    for step in (*STEPS, *CHECKS):
        step(clause, draft)
    if left := clause.unused():
        raise Unreadable("unused", *left)
    require_change(clause, draft)
    return draft.finish()
