"""A model's draft: references are printed by the program, and the words around them must be true."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.errors import Refusal
from tieout.report import StepResult


def read_cases(mark):
    for number, line in enumerate((Path(__file__).parent / "drafts.txt").read_text("utf-8").splitlines()[1:], 2):
        if line.startswith("=="):
            results = line.split()[1:]
        elif mark in line:
            yield pytest.param(results, *line.split(mark), id=f"line {number}")


@pytest.mark.parametrize(("results", "draft", "printed"), list(read_cases(" => ")))
def test_a_true_draft_is_printed(cafe, results, draft, printed):
    assert cafe.write(*results, draft=draft).answer == printed


@pytest.mark.parametrize(("results", "draft", "reason"), list(read_cases(" !! ")))
def test_a_false_draft_is_refused_with_the_repair(cafe, results, draft, reason):
    with pytest.raises(Refusal) as refused:
        cafe.write(*results, draft=draft)
    assert reason in refused.value.hint


@pytest.mark.parametrize(
    ("question", "result", "draft"),
    [
        ("Which cities had at least 2000 orders?", "cities", "Hangzhou and Ningbo have at least 2000 orders."),
        ("哪些城市的销售额超过 50 万？", "cities", "{city[1]}和{city[2]}超过 50 万。"),
    ],
)
def test_a_draft_may_repeat_the_bounds_of_its_question(cafe, question, result, draft):
    results = [cafe.result_of(result)]
    assert cafe.reporter.write(question, "en", results, draft=draft).answer
    with pytest.raises(Refusal, match="is a typed number"):
        cafe.write(result, draft=draft)


def test_directions_and_ranks_are_printed_in_chinese(cafe):
    draft = "{city[2]}销售额{rank(takings[2])}，环比{direction(takings_growth[2])}{abs(takings_growth[2])}。"
    assert cafe.write("compared", language="zh", draft=draft).answer == "苏州销售额第 2 高，环比下降 15.51%。"


def test_a_draft_that_is_verified_comes_back_printed(cafe):
    verdict = cafe.verify("{channel[2]}的销售额为{takings[2]}。", "channels")
    (figure,) = verdict.figures
    assert (verdict.ok, verdict.rendered) == (True, "外卖的销售额为 1,207,648.30 元。")
    assert (verdict.rendered[slice(*figure.span)], figure.cell.row) == ("1,207,648.30 元", 1)


@pytest.mark.parametrize(
    ("draft", "fault"),
    [("Delivery sold {takings[1]}.", "{takings[1]}"), ("{takings[2]}, or 39%.", "39%"), ("{taking[2]}", "{taking[2]}")],
)
def test_a_faulty_draft_gets_a_verdict_that_points_at_the_fault(cafe, draft, fault):
    verdict = cafe.verify(draft, "channels")
    assert (verdict.ok, verdict.rendered) == (False, None)
    assert [(draft[slice(*each.span)], each.supported) for each in verdict.figures] == [(fault, False)]


def test_chinese_is_spaced_and_its_units_are_not_doubled(cafe):
    report = cafe.write("channels", language="zh", draft="{channel[2]}销售额为{takings[2]}元，约{takings[2]:short}。")
    assert report.answer == "外卖销售额为 1,207,648.30 元，约 120.76 万元。"


def test_a_formula_keeps_its_cells_and_its_exact_value(cafe):
    (figure,) = cafe.write("carriers", draft="Northline had {parcels[2] - parcels[3]} more than SwiftPost.").figures
    assert (figure.value, figure.formula) == (2800, "parcels[2] - parcels[3]")
    assert [(cell.row, cell.column) for cell in figure.cells] == [(1, "parcels"), (2, "parcels")]


@pytest.mark.parametrize("draft", ["  ", "Fine. " * 2000])
def test_an_empty_or_endless_draft_is_refused(cafe, draft):
    with pytest.raises(Refusal, match="The draft is"):
        cafe.write("channels", draft=draft)


PIECES = [
    *["{", "}", "takings", "takings_growth", "city", "q1.", "[1]", "[-1]", "[1:2]", "[9]", '["杭州"]', "[b'1',]"],
    *[
        "sum(",
        "rank(",
        "direction(",
        "share(",
        "growth(",
        "abs(",
        ")",
        "-",
        "/",
        "*",
        "+",
        ",",
        ":short",
        ":percent",
        " ",
        "1",
        "\0",
    ],
]


@given(st.lists(st.sampled_from(PIECES), max_size=9))
def test_any_reference_is_printed_or_refused(cafe, pieces):
    try:
        report = cafe.write("compared", draft="{" + "".join(pieces) + "}")
    except Refusal as refusal:
        assert refusal.code == "not_tied_out"  # noqa: PT017 (either outcome is right)
    else:
        assert all(report.answer[slice(*figure.span)] == figure.text for figure in report.figures)


def test_stored_text_cannot_close_the_digests_data_block(cafe):
    digest = cafe.reporter.for_prompt([StepResult((cafe.result_of("reviews"),))], "en")
    assert digest.count("</data>") == 1
    assert digest.endswith("</data>")
    assert "13800001111" not in digest


def test_the_digest_says_what_cannot_be_added_up(cafe):
    digest = cafe.reporter.for_prompt([StepResult((cafe.result_of(name),)) for name in ("rates", "truncated")], "en")
    assert "percent, rows do not add up" in digest
    assert "only some of the rows" in digest.partition("## q2")[2]


@pytest.mark.parametrize(
    ("results", "language", "reference", "origin"),
    [
        (["channels"], "zh", "takings[2]", "销售额（外卖）"),
        (["channels"], "zh", "sum(takings)", "销售额之和"),
        (["may_total"], "en", "takings", "Sales"),
        (["channels"], "en", "takings[1] - takings[2]", "Sales (dine_in) − sales (delivery)"),
        (["months"], "en", "avg(takings[1:2])", "Average of sales (rows 1 to 2)"),
        (["channels"], "zh", "growth(takings[1], takings[2])", "销售额（堂食）相对销售额（外卖）的增长率"),
        (["may_total", "channels"], "en", "share(q2.takings[2])", "Sales (delivery; table 2) as a share of the total"),
    ],
)
def test_a_figure_says_where_it_is_from_in_the_readers_words(cafe, results, language, reference, origin):
    (figure,) = cafe.write(*results, language=language, draft=f"{{{reference}}}").figures
    assert figure.origin == origin
