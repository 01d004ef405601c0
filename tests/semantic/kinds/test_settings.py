"""Kinds of metric under the project's other settings: calendars, zones, stored formats, roles, masks and limits."""

from datetime import date, timedelta

import pytest

from tests.semantic.bookshop import TODAY, numbers
from tests.semantic.kinds import gym
from tieout.errors import Refusal
from tieout.semantic import MetricQuery

YEAR = {"start": "2023-02-01", "end": "2024-01-31"}
MARCH = {"start": "2024-03-01", "end": "2024-03-31"}
KINDS = ["owed", "new_debt", "mean_stock", "weekly_visitors", "recent_visits", "income_ever", "signed_up", "retention"]


def age_for(metric):
    return {"age": 1, "age_unit": "month"} if metric == "retention" else {}


@pytest.fixture
def open_with(open_shop, gym_file):
    def opened(settings="", **tables):
        yaml = gym.YAML
        for table, entries in tables.items():
            yaml = yaml.replace(f"  {table}: {{", f"  {table}: {{{entries}, ")
        return open_shop(f"{settings}\n{yaml}", gym_file)

    return opened


@pytest.mark.parametrize("metric", KINDS)
def test_a_fiscal_quarters_row_is_the_value_for_its_days(open_with, metric):
    shop = open_with("fiscal_year: {starts: 02-01}")
    rows = shop.rows(metric, period=YEAR, grain="quarter", fiscal=True, **age_for(metric))
    [alone] = shop.rows(metric, period={"start": "2023-05-01", "end": "2023-07-31"}, **age_for(metric))
    assert rows[1] == pytest.approx(["FY2024-Q2", *alone])


@pytest.mark.parametrize("metric", ["closing_stock", "weekly_visitors", "income_lagged"])
def test_a_week_may_start_on_sunday(open_with, metric):
    shop = open_with("week_starts: sunday")
    [[alone]] = shop.rows(metric, period={"start": "2023-05-07", "end": "2023-05-13"})
    assert dict(shop.rows(metric, period=YEAR, grain="week"))["2023-05-07"] == alone


def test_a_window_goes_by_the_projects_days(open_with):
    shop = open_with("timezone: Asia/Tokyo\nstored_timezone: UTC")
    days = ((at + timedelta(hours=9)).date() for _, _, at in gym.ROWS["visits"])
    wanted = sum(date(2024, 1, 11) <= day <= date(2024, 3, 10) for day in days)
    assert dict(shop.rows("recent_visits", period=MARCH, grain="day"))["2024-03-10"] == wanted


@pytest.mark.parametrize(("form", "pattern"), [("yyyymmdd", "%Y%m%d"), ("dd/mm/yyyy", "%d/%m/%Y")])
def test_a_balance_may_be_dated_in_a_stored_format(open_shop, open_gym, database, form, pattern):
    database.run("CREATE TABLE stock (counted VARCHAR(10), units INTEGER)")
    database.insert("stock", [(day.strftime(pattern), units) for day, _, _, units in gym.ROWS["stock"]])
    shop = open_shop(
        f"tables: {{stock: {{time: counted, columns: {{counted: {{format: {form}}}}}}}}}\nmetrics:\n"
        "  closing_stock: {sql: SUM(units), over_time: last}\n  mean_stock: {sql: SUM(units), over_time: average}\n",
        database,
    )
    for query in ({}, {"period": YEAR}, {"period": YEAR, "grain": "week"}):
        rows, wanted = (each.rows("closing_stock mean_stock", **query) for each in (shop, open_gym()))
        assert rows == [pytest.approx(row) for row in wanted]


@pytest.mark.parametrize("metric", [name for name in KINDS if name != "mean_stock"])  # a role sees fewer of its dates
def test_a_role_sees_only_its_own_rows(open_with, metric):
    shop = open_with('roles: {hill: {rows: {sites: "id = 2"}}}')
    query = {"period": YEAR, "grain": "quarter", **age_for(metric)}
    own = shop.metrics.run(
        MetricQuery(metrics=[metric], **query), shop.parts.project.caller("bo", "hill"), TODAY, "test"
    )
    filtered = shop.rows(metric, filters=[{"column": "sites.name", "values": ["Hill"]}], **query)
    assert numbers(own.result)[0] == pytest.approx(filtered[0])


@pytest.mark.parametrize("metric", KINDS)
def test_a_period_meets_a_required_time_range(open_with, open_gym, metric):
    shop = open_with(**dict.fromkeys(("debts", "stock", "visits", "dues"), "require_time_range: true"))
    query = {"period": MARCH, "grain": "week", **age_for(metric)}
    if metric == "income_ever":
        with pytest.raises(Refusal, match="start time"):
            shop.rows(metric, **query)
    else:
        assert shop.rows(metric, **query) == open_gym().rows(metric, **query)


def test_a_masked_column_can_be_counted_over_a_window(open_shop, open_gym, gym_file):
    yaml = gym.YAML.replace("members: {time", "members: {columns: {tier: {mask: full}}, time")
    metric = "tiers: {sql: COUNT(DISTINCT members.tier), time: visits.seen_at, window: 2 days}"
    query = {"period": MARCH, "grain": "day"}
    assert open_shop(f"{yaml}  {metric}\n", gym_file).rows("tiers", **query) == open_gym(metric).rows("tiers", **query)
