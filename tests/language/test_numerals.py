from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.language.numerals import find_numerals, numeral_value, read_numeral, read_ordinal


@pytest.mark.parametrize(
    ("text", "value", "step"),
    [
        ("1,285,680.70", "1285680.7", "0.01"),
        ("1.285.680,70", "1285680.7", "0.01"),
        ("12,85,680", "1285680", "1"),
        (".5", "0.5", "0.1"),
        ("1.2e6", "1200000", "100000"),
        ("2.4M", "2400000", "100000"),
        ("2 million", "2000000", "1000000"),
        ("a thousand", "1000", "1000"),
        ("Twenty-five", "25", "1"),
        ("two hundred and five", "205", "1"),
        ("one million two hundred thousand", "1200000", "1000"),
        ("1.2万", "12000", "1000"),
        ("128.57 万", "1285700", "100"),
        ("3万5", "35000", "1000"),
        ("3万5000", "35000", "1"),
        ("1亿2000万", "120000000", "10000"),
        ("1.5万亿", "1500000000000", "100000000000"),
        ("一万五", "15000", "1000"),
        ("一万零五", "10005", "1"),
        ("一百二", "120", "10"),
        ("十二", "12", "1"),
        ("三点五万", "35000", "1000"),
        ("十点五", "10.5", "0.1"),
        ("二零二五", "2025", "1"),
        ("万", "10000", "10000"),
    ],
)
def test_a_numeral_has_a_value_and_a_precision(text, value, step):
    numeral = read_numeral(text)
    assert (numeral.value, numeral.step, numeral.end) == (Decimal(value), Decimal(step), len(text))


@pytest.mark.parametrize("text", ["三五", "five six", "50k 2025", "a", "m", "5 months", "30多万", "二十十", "点五", ""])
def test_these_are_not_one_exact_numeral(text):
    assert numeral_value(text) is None


def test_numerals_are_found_among_words():
    found = list(find_numerals("Someone sold 30多万 in 2025, a rise of two points on 5 months."))
    assert [numeral.value for numeral in found] == [300_000, 2025, 2, 5]
    assert [numeral.is_lower_bound for numeral in found] == [True, False, False, False]
    assert [numeral.spelled for numeral in found] == [False, False, True, False]


@pytest.mark.parametrize(("text", "place"), [("third", 3), ("22nd", 22), ("第十二", 12), ("第 3", 3)])
def test_ordinals(text, place):
    ordinal = read_ordinal(text)
    assert (ordinal.value, ordinal.end) == (place, len(text))


@settings(derandomize=True)
@given(st.integers(1, 99_999_999))
def test_every_chinese_integer_is_read(n):
    def four_digits(n):
        digits = zip(f"{n:04}", ("千", "百", "十", ""), strict=True)
        return "".join("零" if digit == "0" else "零一二三四五六七八九"[int(digit)] + unit for digit, unit in digits)

    high, low = divmod(n, 10_000)
    spelled = (four_digits(high).strip("零") + "万" if high else "") + four_digits(low)
    assert numeral_value(spelled.replace("零零", "零").replace("零零", "零").strip("零")) == n


@settings(derandomize=True)
@given(st.lists(st.sampled_from([*"019.,' -e十万亿零点两多ka", "one", "twenty", "hundred", " and "])).map("".join))
def test_numerals_in_any_text_are_in_order_and_do_not_overlap(text):
    ends = [0, *(end for numeral in find_numerals(text) for end in (numeral.start, numeral.end)), len(text)]
    assert ends == sorted(ends)
