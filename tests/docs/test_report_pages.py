"""The examples of docs/verify.md and docs/reports.md, run on the café."""

import re
import shlex
from dataclasses import replace
from typing import get_args

import pytest

from tests.docs.pages import blocks, rows
from tests.report import conftest
from tieout.project import Evidence, Source
from tieout.report import Display, Format, Report
from tieout.report.model import Figure, Passage, Section
from tieout.report.verify import CheckedFigure

VERIFY, REPORTS = "docs/verify.md", "docs/reports.md"
cafe = conftest.cafe


def quoted(*cells):
    return re.findall(r"`([^`]+)`", " ".join(cells))


def test_the_result_that_is_shown_is_real(cafe):
    shown = [[city.split()[0], *figures] for city, *figures in rows(VERIFY, "city", "sales")]
    assert shown == cafe.write("cities", language="zh").sections[0].printed


@pytest.mark.parametrize(
    ("result", "text", "verdict"),
    [
        *(("cities", *row) for row in rows(VERIFY, "text", "verdict")),
        *(("cities", text, "passes") for *_, text in rows(VERIFY, "kind", "covers")),
    ],
)
def test_a_text_gets_its_verdict(cafe, result, text, verdict):
    assert cafe.verify(text, result).ok == verdict.startswith("passes")


@pytest.mark.parametrize(
    ("result", "row"),
    list(zip(("march", "since_march"), rows(VERIFY, "the query is of"), strict=True)),
)
def test_a_date_must_be_the_querys_own(cafe, result, row):
    ((sales,),) = cafe.result_of(result).result.rows
    for dates, passes in zip(row[1:], (True, False), strict=True):
        for said in dates.split("; "):
            assert cafe.verify(f"Sales {said} were {sales:,.0f}.", result).ok == passes, said


def test_the_draft_is_printed_as_shown(cafe):
    draft, rendered = (block.strip() for block in blocks(VERIFY, "text"))
    assert cafe.verify(draft, "cities").rendered == rendered


@pytest.mark.parametrize(("written", "_", "value"), rows(VERIFY, "written"))
def test_a_way_of_writing_fits_its_value_and_not_one_far_off(cafe, written, _, value):
    annotated, amount = cafe.result_of("may_total"), int(value.replace(",", ""))
    for held in (amount, amount * 2):
        results = [replace(annotated, result=annotated.result.model_copy(update={"rows": [[held]]}))]
        for figure in written.split(", "):
            assert cafe.reporter.verify(f"It was {figure}.", results).ok == (held == amount), figure


def test_the_fields_that_are_named_exist():
    assert {name for field, _ in rows(VERIFY, "field") for name in quoted(field)} == set(CheckedFigure.model_fields)
    named = {name for row in rows(REPORTS, "field") for name in quoted(*row)}
    assert named <= {*Report.model_fields, *Figure.model_fields, *Section.model_fields, *Passage.model_fields}


def test_the_first_answer_is_real(cafe):
    (shown,) = blocks(REPORTS, "text")
    assert cafe.write("compared").answer.startswith(shown.rstrip(" …\n"))


def test_each_reference_is_printed(cafe):
    first, second = (
        cafe.run(f"SELECT {label} AS region, cups AS sales, price / 100 AS rate FROM drinks")
        for label in ("REPLACE(name, 'Oat Latte', 'East')", "name")
    )
    for reference in re.findall(r"\{.+?\}", " ".join(row[0] for row in rows(REPORTS, "reference"))):
        results = [first, second] if "q2." in reference else [first]
        report = cafe.reporter.write("A question", "en", results, draft=reference)
        assert len(report.figures) == (not reference.startswith(("{direction", "{rank")))
        assert "{" not in report.answer


def test_a_preference_prints_as_shown(cafe):
    for name, _, example in rows(REPORTS, "preference"):
        value, printed = re.fullmatch(r"with `?(\w+)`?: (.+)", example).groups()
        display = Display(**{name.strip("`"): value})
        assert cafe.write("channels", language="zh", draft="{takings[1]}", display=display).answer == printed


def test_the_scores_are_those_of_the_sources():
    shown = {source: float(score) for sources, score in rows(REPORTS, "`source`") for source in quoted(sources)}
    assert shown == {source: Evidence(kind="sql", name="sql", source=source).score for source in get_args(Source)}


def test_the_export_command_writes_its_file(shop):
    (command,) = blocks(REPORTS, "sh")
    _, *arguments = shlex.split(command)
    shop.run(*arguments)
    assert (shop.folder / arguments[-1]).read_bytes().startswith(b"PK")
    assert [ending for ending, *_ in rows(REPORTS, "ending")] == [f"`.{each}`" for each in get_args(Format)]
