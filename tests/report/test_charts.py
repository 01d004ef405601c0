"""Charts: which one is chosen, and that Vega-Lite draws it."""

import re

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
