"""Single cases of each kind, beside the generated ones."""

from datetime import date

import pytest

from tests.semantic.kinds.gym import ROWS
from tieout.errors import Refusal
from tieout.language.periods import Period

MARCH = {"start": "2024-03-01", "end": "2024-03-31"}
APRIL = {"start": "2024-04-01", "end": "2024-04-30"}
SUMMER = {"start": "2023-07-01", "end": "2023-09-30"}


def owed_on(day):
    return sum(owed for month_end, _, owed in ROWS["debts"] if month_end == day)


def test_a_month_with_no_snapshot_has_no_value_and_is_not_zero(gyms):
    july, august, september = gyms.rows("owed debtors new_debt", period=SUMMER, grain="month")
    assert july[1:] == [owed_on(date(2023, 7, 31)), 6, owed_on(date(2023, 7, 31)) - owed_on(date(2023, 6, 30))]
    assert august[1:] == [None, None, None]
    assert september[1:] == [owed_on(date(2023, 9, 30)), 6, None]


def test_a_month_with_no_snapshot_is_not_under_a_threshold(gyms):
    low = [{"metric": "owed", "op": "<", "value": 10**6}]
    assert [month for month, _ in gyms.rows("owed", period=SUMMER, grain="month", having=low)] == ["2023-07", "2023-09"]


def test_a_filter_on_the_date_chooses_the_date(gyms):
    before = [{"column": "debts.month_end", "op": "<", "values": ["2023-09-01"]}]
    assert gyms.rows("owed", filters=before) == [[owed_on(date(2023, 7, 31))]]


def test_a_balance_with_no_period_has_a_row_for_each_of_its_months(gyms):
    rows = gyms.rows("owed", grain="month")
    assert (rows[0], rows[-1]) == (["2023-01", owed_on(date(2023, 1, 31))], ["2024-03", owed_on(date(2024, 3, 31))])


@pytest.mark.parametrize(
    ("metric", "query", "additive", "by_group", "measured"),
    [
        ("owed", {"group_by": ["sites"]}, True, False, ("2024-03-31", "2024-03-31")),
        ("owed", {"grain": "month", "period": SUMMER}, False, True, ("2023-09-30", "2023-09-30")),
        ("debtors", {"group_by": ["sites"]}, False, False, ("2024-03-31", "2024-03-31")),
        ("weekly_visitors", {}, False, False, ("2024-04-03", "2024-04-09")),
        ("new_debt", {"grain": "month"}, False, True, None),
        ("goal", {"grain": "month"}, True, False, None),
        ("signed_up", {"grain": "month"}, False, False, None),
    ],
)
def test_a_result_says_what_adds_up_and_which_days_were_read(open_gym, metric, query, additive, by_group, measured):
    column = open_gym().ask(metric, **query).metadata.columns[-1]
    assert (column.additive, column.additive_by_group) == (additive, by_group)
    assert column.measured == (measured and Period(start=measured[0], end=measured[1]))


def test_groups_are_ranked_by_each_kind(gyms):
    for metric, more in (("owed", {}), ("weekly_visitors", {}), ("signed_up", {}), ("retention", {"age": 1})):
        every = [row for row in gyms.rows(metric, group_by=["sites.name"], **more) if row[0]]
        [top] = gyms.rows(metric, group_by=["sites.name"], limit=1, **more)
        assert top[1] == max(row[1] for row in every)


def test_sites_are_ranked_by_attainment(gyms):
    query = {"period": MARCH, "group_by": ["sites.name"], "against_target": True}
    rows = gyms.rows("income", **query, order={"metric": "income", "of": "attainment", "descending": False})
    assert [row[-1] for row in rows] == pytest.approx(sorted(actual / target for _, actual, target, _ in rows))


def test_the_month_to_date_is_set_against_the_months_target(gyms):
    to_date = gyms.rows("income", period=APRIL | {"end": "2024-04-10"}, against_target=True)
    assert to_date == gyms.rows("income", period=APRIL, against_target=True)
    [[actual, target, _, pace]] = to_date
    assert pace == pytest.approx(actual / (target * 9 / 30))


def test_a_part_of_a_window_is_a_share_of_the_whole(gyms):
    gold, query = [{"column": "members.tier", "values": ["gold"]}], {"period": MARCH, "grain": "week"}
    parts, wholes = gyms.rows("recent_visits", filters=gold, **query), gyms.rows("recent_visits", **query)
    wanted = [[week, part, whole] for (week, part), (_, whole) in zip(parts, wholes, strict=True)]
    assert [row[:3] for row in gyms.rows("recent_visits", share_of=gold, **query)] == wanted


def test_a_cohort_is_compared_with_the_one_before(gyms):
    query = {"grain": "quarter", "age": 1, "age_unit": "month"}
    rows = gyms.rows("retention", period={"start": "2023-01-01", "end": "2023-12-31"}, compare="previous", **query)
    assert [row[2] for row in rows[1:]] == [row[1] for row in rows[:-1]]
    assert any(row[2] for row in rows)


@pytest.mark.parametrize(("period", "may_rise"), [(MARCH, False), (APRIL, True)])
def test_a_conversion_says_whether_it_may_still_rise(open_gym, period, may_rise):
    assert open_gym().ask("signed_up", period=period).metadata.still_converting is may_rise


def test_prior_can_go_to_the_start_of_the_month(open_gym):
    gym = open_gym("since_the_first: {formula: \"income_ever - prior(income_ever, 'start of month')\"}")
    ever = dict(gym.rows("income_ever", period=MARCH, grain="day"))
    wanted = [[day, total - ever["2024-03-01"]] for day, total in ever.items()]
    assert gym.rows("since_the_first", period=MARCH, grain="day") == wanted


def test_a_stored_rate_is_given_for_one_date_at_a_time(open_gym):
    gym = open_gym("rate: {sql: MAX(debts.owed), over_time: none}")
    assert gym.rows("rate") == gym.rows("rate", period=MARCH) == [gym.rows("rate", grain="month")[-1][1:]]
    with pytest.raises(Refusal, match="this period holds several"):
        gym.rows("rate", period=SUMMER)


@pytest.mark.parametrize(("keys", "start"), [("", "2024-01-01"), (", over_time: last", "2023-12-30")])
def test_a_window_of_months_at_a_months_end(open_gym, keys, start):
    gym = open_gym(f"two: {{sql: SUM(dues.amount), window: 2 months{keys}}}", "plain: {sql: SUM(dues.amount)}")
    february = {"start": "2024-02-01", "end": "2024-02-29"}
    assert gym.rows("two", period=february) == gym.rows("plain", period=february | {"start": start})
