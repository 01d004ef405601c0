"""A column has one precision, and enough of it."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.report import Display
from tieout.report.numbers import NumberFormat

MILLIONS = Display(money_scale="million", decimals=0)


def printed(values, unit, display, whole=False):
    numbers = [Decimal(str(value)) for value in values]
    return list(map(NumberFormat("en", display, unit, whole).fitted(numbers).bare, numbers))


@pytest.mark.parametrize(
    ("values", "unit", "display", "cells"),
    [
        ([593_120, 289_400], "CNY", MILLIONS, ["0.593", "0.289"]),
        ([1_490_000, 593_120], "CNY", MILLIONS, ["1.49", "0.59"]),
        ([59_312_000, 1_490_000], "CNY", MILLIONS, ["59.3", "1.5"]),
        ([59_312_000, 28_940_000], "CNY", MILLIONS, ["59", "29"]),
        ([2_000_000, 1_000_000, 0], "CNY", MILLIONS, ["2", "1", "0"]),
        ([1234.5, 7.4], "CNY", Display(decimals=0), ["1,235", "7"]),
        ([0.006, 0.00289, 0.123], "percent", Display(decimals=0), ["0.6%", "0.3%", "12.3%"]),
        ([12.3456, 0.04567], None, Display(), ["12.346", "0.046"]),
        ([1000.25, 0.05, -0.0], "CNY", Display(), ["1,000.25", "0.05", "0.00"]),
        ([1000.25, 2.9e-11], "CNY", Display(), ["1,000.25", "2.90e-11"]),
    ],
)
def test_a_column_gets_the_readers_decimals_or_as_many_more_as_it_needs(values, unit, display, cells):
    assert printed(values, unit, display) == cells


@settings(max_examples=200, derandomize=True)
@given(
    st.lists(st.decimals(-(10**12), 10**12, places=2), min_size=1, max_size=6),
    st.sampled_from([("thousand", 3), ("wan", 4), ("million", 6), ("yi", 8)]),
    st.none() | st.integers(0, 4),
)
def test_scaled_amounts_share_their_decimals_and_are_within_five_percent(values, scale, decimals):
    cells = printed(values, "CNY", Display(money_scale=scale[0], decimals=decimals))
    assert len({len(cell.partition(".")[2]) for cell in cells}) == 1
    for value, cell in zip(values, cells, strict=True):
        assert abs(Decimal(cell.replace(",", "")).scaleb(scale[1]) - value) <= abs(value) / 20


def test_the_answer_prints_a_cell_as_its_table_does(cafe):
    report = cafe.write("shares", display=MILLIONS)
    cells = ["0.388", "0.243", "0.118", "0.101"]
    assert [row[1] for row in report.sections[0].printed] == cells
    amounts = [figure.text for figure in report.figures if figure.text[0] == "¥"]
    assert amounts == [f"¥{amount}M" for amount in ("0.850", *cells)]


def test_an_average_of_counts_keeps_its_decimals():
    counts = NumberFormat("en", Display(), None, whole=True).fitted([Decimal(12), Decimal(13)])
    assert [counts.bare(Decimal(text)) for text in ("12", "12.5")] == ["12", "12.50"]
