"""What holds for any number, and for any text."""

import tracemalloc
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.errors import Refusal
from tieout.report import Display
from tieout.report.verify.verifier import MAX_CHARACTERS, MAX_FIGURES
from tieout.report.verify.words import section

AMOUNTS = st.decimals(min_value=-(10**13), max_value=10**13, places=4).filter(bool)
LANGUAGES = st.sampled_from(["en", "zh"])
DISPLAYS = st.builds(
    Display,
    money_scale=st.sampled_from([None, "plain", "thousand", "wan", "million", "yi"]),
    decimals=st.none() | st.integers(0, 4),
)
PIECES = [
    *(phrases[end].rstrip("*") for phrases in section("cues").values() for end in (0, -1)),
    *["杭州", "Suzhou", "sales", "orders", "cities", "May", "2026", "Q5", "13月", "2月30日", "top 0", "第〇名"],
    *["0", "12.5", "3", "1e99", "9" * 90, "0%", "5%", "万", "两", "成", "倍", "分之", "¥"],
    *["-", "~", "|", "\n", "|---|\n", "(", ")", "，", "。", ":"],
]


def holding(cafe, amount):
    annotated = cafe.result_of("may_total")
    return replace(annotated, result=annotated.result.model_copy(update={"rows": [[f"{amount:f}"]]}))


@given(AMOUNTS, LANGUAGES, DISPLAYS)
def test_whatever_is_printed_is_verified_and_is_never_zero(cafe, amount, language, display):
    results = [holding(cafe, amount)]
    report = cafe.reporter.write("Sales", language, results, display=display)
    verdict = cafe.reporter.verify(report.answer, results)
    assert verdict.ok, report.answer
    assert len(verdict.figures) == len(report.figures)
    assert all(Decimal(str(figure.value)) for figure in verdict.figures)


@given(AMOUNTS, LANGUAGES, DISPLAYS, st.data())
def test_a_changed_digit_is_stopped_and_the_right_value_is_given(cafe, amount, language, display, data):
    results = [holding(cafe, amount)]
    report = cafe.reporter.write("Sales", language, results, display=display)
    start, end = report.figures[0].span
    mantissa = report.answer[start:end].partition("e")[0]
    at = start + data.draw(st.sampled_from([at for at, character in enumerate(mantissa) if character.isdigit()]))
    # By two or more, because a value that ends in 5 may be rounded either way.
    digit = (int(report.answer[at]) + data.draw(st.integers(2, 8))) % 10
    verdict = cafe.reporter.verify(f"{report.answer[:at]}{digit}{report.answer[at + 1 :]}", results)
    assert not verdict.ok
    assert float(verdict.figures[0].expected) == pytest.approx(float(amount))


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25),
    st.sampled_from(["", " "]),
    st.lists(st.sampled_from(["cities", "compared", "city_months", "rates", "truncated", "nothing"]), max_size=2),
)
def test_any_text_gets_a_verdict_that_points_into_it(cafe, pieces, gap, results):
    text = gap.join(pieces)
    for figure in cafe.verify(text, *results).figures:
        assert text[slice(*figure.span)] == figure.text
        assert figure.supported == (figure.reason is None)


def test_text_past_the_limit_is_refused(cafe):
    with pytest.raises(Refusal, match="the limit is 20,000"):
        cafe.verify("1" * (MAX_CHARACTERS + 1), "cities")


def test_too_many_numbers_are_refused(cafe):
    with pytest.raises(Refusal, match="more than 1,000 numbers"):
        cafe.verify("7; " * (MAX_FIGURES + 1), "cities")


def test_many_wrong_figures_take_little_memory(cafe):
    text = " ".join(f"Suzhou sold {7_654_321 + 17 * n:,} in May." for n in range(500))
    cafe.verify("Suzhou", "city_months")
    tracemalloc.start()
    verdict = cafe.verify(text, "city_months")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [figure.supported for figure in verdict.figures] == [False] * 500
    assert peak < 30_000_000


def test_a_refusal_says_what_the_number_is_and_what_the_words_gave_it_to(cafe):
    (figure,) = cafe.verify("Suzhou sold 1.29M.", "cities").figures
    assert figure.reason.startswith("1.29M is sales (Hangzhou), but the text gives it as sales of 苏州.")
    assert float(figure.expected) == pytest.approx(1_009_314.3)


def test_the_verdict_lists_what_it_left_unchecked(cafe):
    verdict = cafe.verify("Size M sold 9,105 cups in May, a superb showing.", "sizes")
    assert (verdict.ok, verdict.unchecked) == (True, ("May", "superb showing"))


def test_a_value_typed_into_the_query_is_not_verified(cafe):
    (figure,) = cafe.verify("The total is 123,456.", "typed").figures
    assert not figure.supported
    assert "typed into the query" in figure.reason


def test_a_derivation_that_no_word_asks_for_passes_and_is_listed_as_unchecked(cafe):
    verdict = cafe.verify("A basket in Hangzhou comes to ¥194.92.", "cities")
    assert verdict.figures[0].formula == "sales (Hangzhou) ÷ orders (Hangzhou)"
    assert verdict.ok
    assert "¥194.92" in verdict.unchecked
    assert not cafe.verify("A basket in Suzhou comes to ¥194.92.", "cities").ok
