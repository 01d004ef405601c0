"""Averages over time, a second comparison, and rankings within groups, against sums made in Python."""

from collections import defaultdict
from datetime import date
from fractions import Fraction

import pytest

from tests.semantic.bookshop import CALLER, ROWS, TODAY, YAML, numbers
from tieout.language.periods import Period
from tieout.semantic import MetricQuery, MetricRefusal
from tieout.semantic.plan.averages import length_in

DONE = [
    (at.date(), member, till, float(total))
    for _, member, till, state, total, at in ROWS["sales"]
    if state == "done" and at
]
FIRST_QUARTER = {"start": "2023-01-01", "end": "2023-03-31"}
MARCH = {"start": "2024-03-01", "end": "2024-03-31"}


def sales(year, *months):
    return [sale for sale in DONE if sale[0].year == year and sale[0].month in months]


def takings(rows):
    return sum(total for *_, total in rows)


def run(books, metric="takings", **asked):
    annotated = books.metrics.run(MetricQuery(metrics=(metric,), **asked), CALLER, TODAY, "test")
    return [dict(zip(annotated.result.columns, row, strict=True)) for row in numbers(annotated.result)]


@pytest.mark.parametrize(("unit", "length"), [("day", 90), ("week", 90 / 7), ("month", 3)])
def test_an_average_divides_by_the_length_of_the_period(books, unit, length):
    expected = takings(sales(2023, 1, 2, 3)) / length
    assert run(books, period=FIRST_QUARTER, average_per=unit) == [{f"takings_per_{unit}": pytest.approx(expected)}]


def test_each_month_and_its_comparison_divide_by_their_own_days(books):
    rows = run(
        books, period={"start": "2024-02-01", "end": "2024-03-31"}, grain="month", compare="previous", average_per="day"
    )
    january, february, march = (takings(sales(2024, month)) / days for month, days in ((1, 31), (2, 29), (3, 31)))
    assert [row["takings_per_day"] for row in rows] == pytest.approx([february, march])
    assert [row["takings_per_day_growth"] for row in rows] == pytest.approx(
        [february / january - 1, march / february - 1]
    )


def test_a_distinct_count_is_taken_in_each_month_and_then_averaged(books):
    monthly = [len({member for _, member, *_ in sales(2023, month)} - {None}) for month in (1, 2, 3)]
    rows = run(books, "shoppers", period=FIRST_QUARTER, average_per="month")
    assert rows == [{"shoppers_per_month": pytest.approx(sum(monthly) / 3)}]


def test_a_monthly_average_leaves_out_the_month_that_is_running(books):
    rows = run(books, period={"start": "2024-01-01", "end": "2024-12-31"}, average_per="month")
    whole = range(1, TODAY.month)
    assert rows == [{"takings_per_month": pytest.approx(takings(sales(2024, *whole)) / len(whole))}]


def test_weekdays_are_averaged_over_their_own_number(books):
    weekend = {"column": "sales.weekday", "values": [6, 7]}
    year = {"start": "2023-01-01", "end": "2023-12-31"}
    on = {day: takings(sale for sale in sales(2023, *range(13)) if sale[0].isoweekday() == day) for day in (6, 7)}
    assert run(books, period=year, filters=[weekend], average_per="day") == [
        {"takings_per_day": pytest.approx((on[6] + on[7]) / 105)}
    ]
    rows = run(books, period=year, filters=[weekend], group_by=["sales.weekday"], average_per="day")
    assert {row["weekday"]: row["takings_per_day"] for row in rows} == pytest.approx({6: on[6] / 52, 7: on[7] / 53})


@pytest.mark.parametrize("grain", [None, "month"])
def test_both_comparisons_are_in_one_row(books, grain):
    [row] = run(books, period=MARCH, grain=grain, compare="previous", also_year_ago=True)
    now, before, year_ago = (takings(sales(*month)) for month in ((2024, 3), (2024, 2), (2023, 3)))
    figures = ("takings", "takings_growth", "takings_year_ago", "takings_year_ago_growth")
    assert [row[name] for name in figures] == pytest.approx([now, now / before - 1, year_ago, now / year_ago - 1])


def test_a_limit_and_a_share_may_be_within_each_group(books):
    totals = defaultdict(lambda: defaultdict(float))
    for day, _, till, total in sales(2023, *range(13)):
        totals[till][f"{day:%Y-%m}"] += total
    year = {"start": "2023-01-01", "end": "2023-12-31"}
    rows = run(books, period=year, grain="month", group_by=["sales.till"], within=["sales.till"], limit=2, share=True)
    expected = [
        (till, total, pytest.approx(total / sum(totals[till].values())))
        for till in ("desk", "fair", "web")
        for total in sorted(totals[till].values(), reverse=True)[:2]
    ]
    assert [(row["till"], row["takings"], row["takings_share"]) for row in rows] == expected


@pytest.mark.parametrize("books", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("metric", "asked", "key"),
    [
        ("typical", {"average_per": "day"}, "not_additive.average"),
        ("takings", {"average_per": "month", "grain": "week"}, "invalid_query.incompatible"),
        ("takings", {"average_per": "quarter", "period": MARCH}, "invalid_query.too_short"),
        ("shoppers", {"average_per": "week", "period": MARCH}, "invalid_query.average_of_parts"),
        ("takings", {"group_by": ["sales.till"], "within": ["sales.till"], "limit": 1}, "invalid_query.incompatible"),
        ("takings", {"also_year_ago": True, "period": MARCH}, "period_required.none"),
    ],
)
def test_what_is_refused(books, metric, asked, key):
    with pytest.raises(MetricRefusal) as refusal:
        run(books, metric, **asked)
    assert refusal.value.key == key


@pytest.mark.parametrize(
    ("start", "end", "unit", "length"),
    [
        (date(2024, 1, 15), date(2024, 4, 14), "month", 3),
        (date(2024, 1, 1), date(2024, 2, 10), "month", 1 + Fraction(10, 29)),
        (date(2024, 10, 1), date(2024, 10, 31), "week", Fraction(31, 7)),
        (date(2024, 1, 1), date(2024, 1, 1), "day", 1),
    ],
)
def test_lengths(start, end, unit, length):
    assert length_in(Period(start=start, end=end), unit) == length


def test_a_window_of_one_day_is_averaged_like_a_plain_count(open_shop):
    daily = "  daily: {sql: COUNT(DISTINCT sales.member_id), where: sales.state = 'done', window: 1 day}\n"
    shop = open_shop(YAML.replace("metrics:\n", f"metrics:\n{daily}"))
    seen = len({(day, member) for day, member, *_ in sales(2024, 3) if member})
    assert run(shop, "daily", period=MARCH, average_per="day") == [{"daily_per_day": pytest.approx(seen / 31)}]
