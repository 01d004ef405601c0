"""Free SQL may not add up a balance over dates, and MEASURE() is refused for what one SELECT cannot compute."""

import pytest

from tests.semantic.bookshop import CALLER, numbers
from tieout.errors import Refusal

MONTHLY = "SELECT month_end, SUM(owed) AS owed FROM debts GROUP BY month_end"
NUMBERED = "SELECT owed, ROW_NUMBER() OVER (PARTITION BY {} ORDER BY month_end DESC) AS n FROM debts"
ADDED_OVER_DATES = [
    "SELECT SUM(owed) FROM debts",
    "SELECT member_id, SUM(owed) FROM debts GROUP BY member_id",
    "SELECT SUM(owed * 1.2) FROM debts WHERE month_end >= '2024-01-01'",
    "SELECT SUM(CASE WHEN month_end >= '2024-01-01' THEN owed END) FROM debts",
    "SELECT SUM(d.owed) FROM debts d JOIN members m ON m.id = d.member_id WHERE m.tier = 'gold'",
    "SELECT SUM(owed) FROM debts WHERE month_end <= (SELECT MAX(month_end) FROM debts)",
    "SELECT SUM(owed) FROM debts WHERE month_end IN (SELECT MAX(month_end) FROM debts GROUP BY month_end)",
    f"SELECT SUM(owed) FROM ({MONTHLY}) AS monthly",
    f"WITH monthly AS ({MONTHLY}) SELECT month_end, SUM(owed) OVER (ORDER BY month_end) FROM monthly",
    "SELECT month_end, SUM(SUM(owed)) OVER (ORDER BY month_end) FROM debts GROUP BY month_end",
    "SELECT SUM(owed) FROM (SELECT owed FROM debts) AS bare",
    "SELECT SUM(total) FROM (SELECT SUM(owed) AS total FROM debts GROUP BY month_end) AS monthly",
    f"SELECT SUM(owed) FROM ({NUMBERED.format('month_end')}) AS numbered WHERE n = 1",
    "SELECT MEASURE(owed) FROM debts",
    "SELECT MEASURE(debtors) FROM debts WHERE month_end >= '2024-01-01'",
    "SELECT site_id, MEASURE(mean_stock) FROM stock GROUP BY site_id",
]
ONE_DATE_EACH = [
    MONTHLY,
    "SELECT SUM(owed) FROM debts WHERE month_end = '2024-03-31'",
    "SELECT SUM(owed) FROM debts WHERE month_end BETWEEN '2024-03-01' AND '2024-03-31'",
    "SELECT SUM(owed) FROM debts WHERE month_end = (SELECT MAX(month_end) FROM debts)",
    "SELECT SUM(CASE WHEN month_end = '2024-03-31' THEN owed END) FROM debts",
    "SELECT SUBSTR(CAST(month_end AS CHAR(10)), 1, 7) AS m, SUM(owed) FROM debts GROUP BY 1",
    "SELECT SUM(owed) FROM debts d WHERE month_end = (SELECT MAX(month_end) FROM debts WHERE member_id = d.member_id)",
    f"SELECT SUM(owed) FROM ({NUMBERED.format('member_id')}) AS numbered WHERE n = 1",
    f"SELECT AVG(owed) FROM ({MONTHLY}) AS monthly",
    f"SELECT SUM(owed) FROM ({MONTHLY}) AS monthly WHERE month_end > '2024-03-01'",
    f"SELECT SUM(up) FROM (SELECT owed - LAG(owed) OVER (ORDER BY month_end) AS up FROM ({MONTHLY}) AS m) AS changes",
    "SELECT SUM(units) * 1.0 / COUNT(DISTINCT counted_on) FROM stock",
    "SELECT COUNT(DISTINCT member_id), MAX(owed) FROM debts",
    "SELECT SUM(amount) FROM dues",
]


@pytest.mark.parametrize("sql", ADDED_OVER_DATES)
def test_a_balance_is_not_added_up_over_dates(gyms, sql):
    with pytest.raises(Refusal, match=r"would add up .* over several dates") as refused:
        gyms.sql(sql)
    assert refused.value.code == "fanout"
    assert gyms.metrics.run_sql(sql, CALLER, "test", accept=["fanout"]).result.accepted == ("fanout",)


@pytest.mark.parametrize("sql", ONE_DATE_EACH)
def test_other_uses_of_a_balance_pass(gyms, sql):
    assert gyms.sql(sql).result.rows


def test_measure_of_a_balance_on_one_date_is_the_metric(gyms):
    sql = "SELECT MEASURE(owed), MEASURE(debtors), MEASURE(owed_each) FROM debts WHERE month_end = '2024-03-31'"
    assert numbers(gyms.sql(sql).result) == gyms.rows("owed debtors owed_each")


@pytest.mark.parametrize(
    ("sql", "code"),
    [
        ("SELECT MEASURE(weekly_visitors) FROM visits", "invalid_measure"),
        ("SELECT MEASURE(new_debt) FROM debts", "invalid_measure"),
        ("SELECT MEASURE(signed_up) FROM trials", "invalid_measure"),
        ("SELECT MEASURE(churn) FROM members", "invalid_measure"),
        ("SELECT MEASURE(goal) FROM goals WHERE month_start BETWEEN '2024-03-01' AND '2024-03-07'", "too_fine"),
    ],
)
def test_measure_is_refused_for_what_one_select_cannot_compute(open_gym, sql, code):
    with pytest.raises(Refusal) as refused:
        open_gym().sql(sql)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("sql", "adds_up"),
    [
        (MONTHLY, False),
        ("SELECT member_id, SUM(owed) FROM debts WHERE month_end = '2024-03-31' GROUP BY member_id", True),
        ("SELECT state, COUNT(DISTINCT member_id) FROM dues GROUP BY state", False),
        ("SELECT state, COUNT(DISTINCT id) FROM dues GROUP BY state", True),
    ],
)
def test_a_result_says_whether_its_rows_add_up(open_gym, sql, adds_up):
    assert open_gym().sql(sql).metadata.columns[-1].additive is adds_up
