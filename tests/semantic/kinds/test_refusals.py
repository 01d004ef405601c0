"""What a kind of metric cannot be combined with is refused with the reason, and so is a mistaken definition."""

import pytest

from tests.semantic.bookshop import CALLER, TODAY
from tieout.errors import Refusal, SetupError
from tieout.semantic import MetricQuery

MARCH = {"start": "2024-03-01", "end": "2024-03-31"}
WEEK = {"start": "2024-03-04", "end": "2024-03-10"}
MORE = (
    "month_start_income: {formula: \"prior(income, 'start of month')\"}",
    "lagged_goal: {formula: \"prior(goal, '1 week')\"}",
)
REFUSED = [
    ("goal", {"period": WEEK}, "too_fine.month"),
    ("goal", {"period": {"start": "2024-04-01", "end": "2024-04-10"}}, "too_fine.month"),
    ("goal", {"period": MARCH, "grain": "week"}, "too_fine.month"),
    ("goal", {"period": MARCH, "compare": WEEK}, "too_fine.month"),
    ("lagged_goal", {"period": MARCH}, "too_fine.month"),
    ("income", {"period": WEEK, "against_target": True}, "too_fine.month"),
    ("income", {"period": MARCH, "grain": "day", "against_target": True}, "too_fine.month"),
    ("income", {"period": MARCH, "group_by": ["members.tier"], "against_target": True}, "cannot_cut.no_join"),
    ("income", {"against_target": True}, "period_required.target"),
    ("owed", {"period": MARCH, "against_target": True}, "invalid_query.no_target"),
    ("owed", {"grain": "month", "running_total": True}, "not_additive.time"),
    ("owed", {"grain": "month", "share": True}, "not_additive.time"),
    ("weekly_visitors", {"grain": "month", "running_total": True}, "not_additive.time"),
    ("signed_up", {"group_by": ["sites"], "share": True}, "not_additive.rows"),
    ("owed", {"group_by": ["debts.month_end"]}, "cannot_cut.own_date"),
    ("weekly_visitors", {"filters": [{"column": "visits.seen_at", "values": ["2024-03-01"]}]}, "cannot_cut.own_date"),
    ("new_debt", {}, "period_required.prior"),
    ("month_start_income", {"period": MARCH}, "invalid_query.by_day"),
    ("income", {"age": 1}, "invalid_query.no_cohort"),
    ("retention income", {"grain": "month"}, "invalid_query.needs_age"),
    ("retention", {"group_by": ["sites"], "limit": 1}, "invalid_query.needs_age"),
]
MISTAKES = [
    ("{sql: SUM(dues.amount), window: 7 fortnights}", "is not a window"),
    ("{formula: income, over_time: last}", "belong on a metric that has `sql`"),
    ("{sql: COUNT(sites.id), over_time: last}", "no date"),
    ("{sql: MAX(stock.units), over_time: average}", "Only a sum or a count"),
    ("{sql: SUM(dues.amount), target: gaol}", "no metric gaol"),
    ("{sql: SUM(dues.amount), target: wrong}", "cannot be its target"),
    ("{formula: \"prior(income, 'soon')\"}", "may take a length of time"),
    ("{formula: prior(retention)}", "does not apply to a cohort"),
    ("{formula: prior(1)}", "names no metric"),
    ("{formula: no_such_function(income)}", "no_such_function"),
    ("{conversion: {from: trials, to: stock, by: members}}", "no join leads from stock"),
    ("{conversion: {from: trials, to: dues, by: members, where: dues.stat = 1}}", "stat"),
    ("{conversion: {from: trials, to: dues, by: members, where: no_such_function(state)}}", "no_such_function"),
    ("{cohort: {of: sites, active: visits}}", "sites has no date"),
]


@pytest.mark.parametrize(("metrics", "query", "key"), REFUSED)
def test_a_query_is_refused_before_any_data_is_read(open_gym, metrics, query, key):
    with pytest.raises(Refusal) as refused:
        open_gym(*MORE).metrics.check(MetricQuery(metrics=metrics.split(), **query), CALLER, TODAY)
    assert refused.value.key == key
    assert refused.value.explain("zh") != refused.value.explain("en")


@pytest.mark.parametrize(("definition", "message"), MISTAKES)
def test_a_mistaken_definition_is_found(open_gym, definition, message):
    with pytest.raises(SetupError, match=f"(?i){message}"):
        open_gym(f"wrong: {definition}").metrics.validate()


def test_every_kind_is_valid(open_gym):
    assert open_gym(*MORE).metrics.validate() is None
