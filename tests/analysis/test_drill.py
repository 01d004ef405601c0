"""What is behind a cell must add up to that cell."""

import pytest

from tests.support.shop import NOW
from tieout import open as open_project
from tieout.errors import Refusal

QUARTER = {"start": "2026-01-10", "end": "2026-03-31"}


@pytest.fixture
def project(shop, monkeypatch):
    monkeypatch.setenv("TIEOUT_NOW", NOW)
    with open_project(shop.folder) as opened:
        yield opened


CELLS = {
    "a group": ({"group_by": "regions"}, 1, "gmv"),
    "a record with a key": ({"group_by": "customers", "limit": 3}, 2, "gmv"),
    "a first month that is cut": ({"grain": "month"}, 0, "gmv"),
    "a group in a week": ({"grain": "week", "group_by": "orders.channel"}, 7, "gmv"),
    "the compared period": ({"group_by": "regions", "compare": "year_ago"}, 0, "gmv_previous"),
    "the week that is compared": ({"grain": "week", "compare": "year_ago"}, 3, "gmv_previous"),
    "an unfinished month's counterpart": ({"grain": "month", "compare": "previous"}, 2, "gmv_previous"),
    "a second comparison": ({"grain": "month", "compare": "previous", "also_year_ago": True}, 1, "gmv_year_ago"),
    "a running total": ({"grain": "month", "running_total": True}, 1, "gmv_running_total"),
    "the part of a share": ({"share_of": [{"column": "orders.channel", "values": ["store"]}]}, 0, "gmv"),
    "its whole": ({"share_of": [{"column": "orders.channel", "values": ["store"]}]}, 0, "gmv_whole"),
    "a named group": (
        {"group_by": "regions.name", "filters": [{"column": "regions.name", "values": ["南方", "北方"]}]},
        0,
        "gmv",
    ),
}


@pytest.mark.parametrize(("query", "row", "column"), CELLS.values(), ids=CELLS)
def test_a_breakdown_and_the_records_add_up_to_the_cell(project, query, row, column):
    result = project.query_metrics("gmv", period=QUARTER, **query)
    cell = pytest.approx(result.rows[row][result.columns.index(column)])
    parts = project.drill(result.query_id, row, column, by="customers.level").report.rows
    assert sum(part["gmv_previous" if column.endswith(("previous", "ago")) else "gmv"] or 0 for part in parts) == cell
    assert project.drill(result.query_id, row, column, to="records").to_pandas()["amount"].sum() == cell


def test_why_is_asked_of_the_cell(project):
    result = project.query_metrics("gmv", period=QUARTER, grain="month", group_by="orders.channel")
    month, channel, value = result.rows[3]
    report = project.drill(result.query_id, 3, to="why").report
    assert (month, report.rows[0]["gmv"], report.drivers) == ("2026-02", value, ())
    filters = [{"column": "orders.channel", "values": [channel]}]
    found = project.explain_change("gmv", {"start": "2026-02-01", "end": "2026-02-28"}, filters=filters)
    assert float(found.change) == pytest.approx(report.rows[0]["gmv_change"])


def test_a_drill_keeps_to_the_askers_rows_and_results(project):
    east = project.as_user("ann", "east_sales")
    mine, theirs = (each.query_metrics("gmv", period=QUARTER, group_by="orders.channel") for each in (east, project))
    assert len(east.drill(mine.query_id, 0, by="regions").report.rows) == 1
    assert east.drill(theirs.query_id, 0, by="regions").error["code"] == "unknown_query"


def test_what_cannot_be_drilled_says_why(project):
    by_phone = project.query_metrics("gmv", period=QUARTER, group_by="customers.phone", limit=2)
    free = project.sql("SELECT channel, COUNT(*) FROM orders GROUP BY 1")
    assert "masked" in project.drill(by_phone.query_id, 0, to="records").message
    assert "defined metric" in project.drill(free.query_id, 0, by="regions").message
    assert "no row 9" in project.drill(by_phone.query_id, 9, by="regions").error["message"]
    with pytest.raises(Refusal, match="`by`"):
        project.drill(by_phone.query_id, 0)


@pytest.mark.parametrize("filters", [[], [{"column": "orders.channel", "values": ["store"]}]])
def test_spellings_that_are_rows_of_their_own_stay_apart(shop, project, filters):
    shop.sql("UPDATE orders SET channel = 'Store ' WHERE channel = 'store' AND id % 3 = 0")
    result = project.query_metrics("gmv", period=QUARTER, group_by="orders.channel", filters=filters)
    assert {"store", "Store "} <= {channel for channel, _ in result.rows}
    for row, (_, cell) in enumerate(result.rows):
        parts = project.drill(result.query_id, row, by="regions").report.rows
        assert sum(part["gmv"] for part in parts) == pytest.approx(cell)
