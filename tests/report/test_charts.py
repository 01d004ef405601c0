"""Charts: which one is chosen, and that Vega-Lite draws it."""

import re
from collections import Counter

import pytest
import vl_convert

from tieout.report import Display


def panels(chart):
    return chart.get("vconcat", [chart])


def labels_drawn(chart):
    return re.findall(r"<text[^>]*>([^<]*)</text>", vl_convert.vegalite_to_svg(chart, allowed_base_urls=[]))


@pytest.mark.parametrize(
    ("name", "marks", "labels"),
    [
        ("shares", ["bar"], ["杭州", "销售额（元）", "10万"]),
        ("compared", ["bar"], ["本期", "对比期"]),
        ("city_channels", ["bar"], ["厦门", "外卖"]),
        ("city_parts", ["bar"], ["40%"]),
        ("rates", ["bar", "bar"], ["退款率", "客单价（元）"]),
        ("months", ["line", "line"], ["2026 年 4 月"]),
        ("city_months", ["line"], ["2026 年 4 月", "宁波"]),
        ("by_quarter", ["line"], ["2026 年第 2 季度"]),
        ("march_weeks", ["line"], ["2026-03-09"]),
        ("by_year", ["line"], ["2025 年"]),
        ("running", ["line"], ["累计销售额（元）"]),
        ("best_each_month", ["bar"], ["2026 年 5 月 / 杭州"]),
        ("year_month", ["line"], ["2026 / 5"]),
        ("review_stars", ["bar"], ["A.b[0]"]),
    ],
)
def test_the_chart_fits_the_shape_and_is_drawn_with_its_labels(cafe, name, marks, labels):
    chart = cafe.write(name, language="zh").chart
    assert [chart["usermeta"]["type"]] * len(panels(chart)) == marks
    assert set(labels) <= set(labels_drawn(chart))


@pytest.mark.parametrize("name", ["may_total", "record", "nothing"])
def test_one_row_or_none_has_no_chart(cafe, name):
    assert cafe.write(name).chart is None


def test_the_chart_draws_the_stored_values(cafe):
    report = cafe.write("shares")
    assert [each["value"] for each in report.chart["data"]["values"]] == [row["takings"] for row in report.rows]


def test_the_axis_is_counted_in_the_readers_scale(cafe):
    chart = cafe.write("shares", language="zh", display=Display(money_scale="wan")).chart
    assert {"销售额（万元）", "10", "30"} <= set(labels_drawn(chart))


@pytest.mark.parametrize(
    ("largest", "language", "ticks"),
    [
        (1_900_000, "en", {"0", "0.5M", "1M", "1.5M"}),
        (990_000, "en", {"200K", "800K", "1,000K"}),
        (190_000_000, "zh", {"0.5亿", "1亿"}),
    ],
)
def test_all_ticks_of_an_axis_are_in_one_scale(cafe, largest, language, ticks):
    result = cafe.run(f"SELECT 'a' AS name, {largest} AS amount UNION ALL SELECT 'b', 300000")
    assert ticks <= set(labels_drawn(cafe.reporter.write("A question", language, [result]).chart))


LAST_YEAR = {"start": "2025-01-01", "end": "2025-12-31"}
THIS_YEAR = {"start": "2026-01-01", "end": "2026-12-31"}
FEBRUARY = {"start": "2026-02-01", "end": "2026-02-28"}


def drawn(chart):
    """The columns of each panel."""
    return [list(dict.fromkeys(point.get("column") for point in each["data"]["values"])) for each in panels(chart)]


def types(chart):
    return [chart["usermeta"]["type"], *chart["usermeta"]["others"]]


def as_type(chart, kind):
    return chart | chart["usermeta"]["others"][kind][0]


@pytest.mark.parametrize(
    ("query", "columns"),
    [
        ({"metrics": ["gmv", "aov"], "grain": "month"}, [["gmv"], ["aov"]]),
        ({"metrics": ["gmv", "product_sales"], "grain": "month"}, [["gmv", "product_sales"]]),
        (
            {"metrics": ["gmv", "order_count", "buyers", "refund_rate"], "grain": "month"},
            [["gmv"], ["order_count"], ["buyers"], ["refund_rate"]],
        ),
        (
            {"metrics": ["gmv"], "group_by": ["customers.city"], "compare": "previous", "limit": 5}
            | {"order": {"metric": "gmv", "of": "growth"}},
            [["gmv_growth"]],
        ),
        (
            {"metrics": ["gmv"], "group_by": ["orders.channel"], "grain": "month", "compare": "year_ago"},
            [["gmv"], ["gmv_growth"]],
        ),
        (
            {"metrics": ["gmv"], "grain": "month", "compare": "previous", "also_year_ago": True},
            [["gmv", "gmv_previous", "gmv_year_ago"]],
        ),
    ],
)
def test_each_figure_that_was_asked_for_is_drawn_on_an_axis_that_shows_it(demo, query, columns):
    assert drawn(demo.write(period=LAST_YEAR, **query).chart) == columns


def test_a_figure_that_has_no_room_is_named(demo):
    metrics = ["gmv", "order_count", "buyers", "units_sold", "aov", "refund_rate", "new_customers"]
    chart = demo.write(metrics=metrics, grain="month", period=LAST_YEAR).chart
    assert chart["title"]["subtitle"].endswith("Not drawn: new customers")


def test_the_largest_series_and_those_that_the_answer_names_are_drawn_and_the_rest_added_up(demo):
    report = demo.write(metrics=["gmv"], group_by=["customers.city"], grain="month", period=LAST_YEAR)
    totals, points = Counter(), report.chart["data"]["values"]
    for row in report.rows:
        totals[row["city"]] += row["gmv"] or 0
    series = {point["series"] for point in points}
    named = {city for city in totals if city in report.answer}
    assert len(series) == 8
    assert named | {city for city, _ in totals.most_common(3)} | {f"{len(totals) - 7} others"} <= series
    assert sum(point["value"] or 0 for point in points) == pytest.approx(totals.total())


@pytest.mark.parametrize("metric", ["buyers", "aov"])
def test_what_does_not_add_up_has_no_others_and_is_never_stacked(demo, metric):
    chart = demo.write(metrics=[metric], group_by=["customers.city"], grain="month", period=LAST_YEAR).chart
    assert all("row" in point for point in chart["data"]["values"])
    assert "Only 96 of the rows are drawn" in chart["title"]["subtitle"]
    assert "stacked" not in types(chart)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"metrics": ["gmv"], "group_by": ["orders.channel"]}, ["bar", "column", "pie"]),
        ({"metrics": ["buyers"], "group_by": ["orders.channel"]}, ["bar", "column"]),
        ({"metrics": ["gmv"], "group_by": ["regions"], "limit": 3}, ["bar", "column"]),
        ({"metrics": ["gmv"], "group_by": ["regions", "orders.channel"]}, ["bar", "column", "stacked"]),
        (
            {"metrics": ["inventory"], "group_by": ["products.category"], "grain": "month"},
            ["line", "column", "stacked"],
        ),
        ({"metrics": ["gmv"], "grain": "month", "against_target": True}, ["line", "column"]),
        ({"metrics": ["retention"], "grain": "month"}, ["heatmap", "line"]),
    ],
)
def test_each_type_that_suits_a_result_is_offered_and_can_be_drawn(demo, query, expected):
    chart = demo.write(period=LAST_YEAR, **query).chart
    assert types(chart) == expected
    for each in (chart, *(as_type(chart, kind) for kind in expected[1:])):
        assert chart["data"]["values"][0]["label"] in labels_drawn(each)


def test_a_coded_column_is_a_label(demo):
    report = demo.write("SELECT tender, COUNT(*) AS placed FROM orders GROUP BY tender")
    assert [point["label"] for point in report.chart["data"]["values"]] == ["1", "2", "3", "4", "5"]
    assert drawn(report.chart) == [["placed"]]


def test_a_quantity_that_only_describes_its_group_stays_one(demo):
    report = demo.write("SELECT name, price FROM products GROUP BY name, price")
    assert drawn(report.chart) == [["price"]]


def test_an_unfinished_period_is_marked(demo):
    chart = demo.write(metrics=["gmv"], grain="month", period=THIS_YEAR).chart
    assert [point["label"] for point in chart["data"]["values"] if point.get("incomplete")] == ["Mar 2026"]
    assert "Incomplete: Mar 2026" in chart["title"]["subtitle"]
    assert 'stroke-dasharray="2,3"' in vl_convert.vegalite_to_svg(chart, allowed_base_urls=[])


def test_a_target_is_a_line_on_the_chart(demo):
    chart = demo.write(metrics=["gmv"], grain="month", period=LAST_YEAR, against_target=True).chart
    goals = demo.sql("SELECT SUM(goal) FROM targets WHERE month_start LIKE '2025%' GROUP BY month_start")
    assert [(point["value"],) for point in chart["data"]["values"] if point.get("target")] == goals
    assert 'stroke-dasharray="7,4"' in vl_convert.vegalite_to_svg(chart, allowed_base_urls=[])


def test_one_figure_against_its_target_has_a_chart(demo):
    chart = demo.write(metrics=["gmv"], period=FEBRUARY, against_target=True).chart
    assert {"Actual", "Target"} <= set(labels_drawn(chart))
