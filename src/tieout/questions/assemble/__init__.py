"""Phrases become a query. Each step takes the phrases that are its business, and none may be left over."""

from tieout.questions.assemble.clause import Clause
from tieout.questions.assemble.comparisons import read_comparison
from tieout.questions.assemble.counts import name_counts, require_untimed_counts
from tieout.questions.assemble.draft import Draft
from tieout.questions.assemble.drops import read_drops
from tieout.questions.assemble.filters import read_filters, read_rules
from tieout.questions.assemble.follow_up import find_base, require_change, require_same_rows
from tieout.questions.assemble.groups import read_groups, require_no_overlap, require_rows_to_list, split_values
from tieout.questions.assemble.metrics import read_metrics
from tieout.questions.assemble.own_dates import require_metrics_dates
from tieout.questions.assemble.periods import read_period, read_series
from tieout.questions.assemble.ranking import drop_idle_selection, read_ranking
from tieout.questions.assemble.sentence import require_one_question
from tieout.questions.assemble.shares import name_rates, read_share
from tieout.questions.assemble.stems import name_stems
from tieout.questions.assemble.thresholds import read_thresholds
from tieout.questions.assemble.totals import read_totals
from tieout.questions.assemble.verbs import name_doers, name_states
from tieout.questions.outcome import Understood
from tieout.questions.phrases import Unreadable
from tieout.semantic.query import MetricQuery, RowQuery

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
