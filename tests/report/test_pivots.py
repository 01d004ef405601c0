"""Pivot tables: which results get one, and that every place which shows a report draws it."""

import io

import openpyxl
import pytest

from tests.report.test_charts import FEBRUARY, LAST_YEAR, THIS_YEAR
from tests.report.test_exports import export
from tieout.app import Answer
from tieout.interfaces.cli.terminal import out
from tieout.interfaces.cli.views.report import show_answer
from tieout.interfaces.feishu.cards.report import ReportCard
from tieout.interfaces.python.results import ProjectReport

COHORTS = {"metrics": ["retention"], "grain": "month", "period": {"start": "2025-10-01", "end": "2026-01-31"}}
CROSSED = {"metrics": ["gmv"], "group_by": ["regions", "orders.channel"], "period": FEBRUARY}


def titles(pivot):
    return [column.title for column in pivot.columns]


@pytest.mark.parametrize(
    ("query", "headings", "first_cells"),
    [
        (CROSSED, ["Region", "online", "store", "livestream"], ["East China", "South China"]),
        (
            {"metrics": ["gmv", "aov"], "grain": "month", "period": THIS_YEAR},
            ["Metric", "Jan 2026", "Feb 2026", "Mar 2026 (partial)"],
            ["Sales (CNY)", "Average order value (CNY)"],
        ),
        (
            {"metrics": ["gmv", "buyers"], "group_by": ["orders.channel"], "grain": "quarter", "period": LAST_YEAR},
            ["Channel", "Metric", "Q1 2025", "Q2 2025", "Q3 2025", "Q4 2025"],
            ["online", ""],
        ),
        (
            {"metrics": ["gmv"], "group_by": ["orders.channel"], "grain": "day", "period": FEBRUARY},
            ["Day", "online", "store", "livestream"],
            ["2026-02-01", "2026-02-02"],
        ),
        (
            {"metrics": ["gmv", "buyers"], "period": FEBRUARY, "compare": "previous"},
            ["Metric", "Value", "Compared period", "Change", "Growth"],
            ["Sales (CNY)", "Buyers"],
        ),
        (COHORTS, ["Month", "Cohort size", *(f"month {age}" for age in range(5))], ["October 2025", "November 2025"]),
    ],
)
def test_a_pivot_rearranges_the_cells_and_adds_none(demo, query, headings, first_cells):
    [section] = demo.write(**query).sections
    assert titles(section.pivot) == headings
    assert [row[0].text for row in section.pivot.rows[:2]] == first_cells
    names = [column.name for column in section.columns]
    shown = {(cell.row, cell.column): cell.text for row in section.pivot.rows for cell in row if cell.column}
    assert all(section.printed[row][names.index(column)] == text for (row, column), text in shown.items())
    figures = [column.name for column in section.columns if column.numeric and column.title != "Cohort size"]
    assert {(row, name) for row in range(len(section.rows)) for name in figures} <= shown.keys()


@pytest.mark.parametrize(
    "query",
    [
        {"group_by": ["regions"]},
        {"group_by": ["regions", "customers.city"]},
        {"group_by": ["regions", "orders.channel"], "order": {"metric": "gmv"}},
        {"group_by": ["customers.city"], "grain": "day"},
    ],
    ids=["one grouping", "nested", "ranked", "cut short"],
)
def test_other_results_stay_a_list(demo, query):
    assert demo.write(metrics=["gmv"], period=LAST_YEAR, **query).sections[0].pivot is None


def test_cohorts_are_a_triangle_whose_highest_later_rate_is_the_hottest(demo):
    report = demo.write(**COHORTS)
    shaded = [[cell for cell in row if cell.heat is not None] for row in report.sections[0].pivot.rows]
    assert [len(row) for row in shaded] == [5, 4, 3, 2]
    later = sorted((cell for row in shaded for cell in row[1:]), key=lambda cell: report.rows[cell.row]["retention"])
    assert [cell.heat for cell in later] == sorted(cell.heat for cell in later)
    assert later[-1].heat == 1


def test_the_terminal_splits_a_wide_pivot_and_repeats_its_labels(demo, monkeypatch):
    report = demo.write(metrics=["gmv"], group_by=["regions"], grain="month", period=LAST_YEAR)
    monkeypatch.setattr(out, "width", 80)
    with out.capture() as screen:
        show_answer(Answer(status="done", thread_id="t", trace_id="t", language="en", report=report))
    lines = [line.split() for line in screen.get().splitlines()]
    parts = [line[2:] for line in lines if line[:2] == ["East", "China"] and line[2][0].isdigit()]
    assert [len(part) for part in parts] == [4, 4, 4]
    assert [text for part in parts for text in part] == [cell.text for cell in report.sections[0].pivot.rows[0][1:]]


def test_feishu_shows_the_pivot(demo):
    report = demo.write(**CROSSED)
    undrawn = report.model_copy(update={"sections": (report.sections[0].model_copy(update={"chart": None}),)})
    elements = next(ReportCard(undrawn, "job", None, None).versions())["body"]["elements"]
    [table] = (element for element in elements if element["tag"] == "table")
    assert [column["display_name"] for column in table["columns"]] == titles(report.sections[0].pivot)


def test_a_notebook_and_a_file_shade_the_triangle_and_do_not_draw_it_again(demo):
    report = demo.write(**COHORTS)
    notebook, page = ProjectReport(**dict(report))._repr_html_(), export(report, "html").decode()
    assert notebook.count("background: rgba") == page.count('style="--heat') == len(report.rows)
    assert "<svg" not in notebook + page
    assert "| Month | Cohort size | month 0 |" in export(report, "md").decode()


def test_each_link_of_a_file_leads_to_a_cell_of_its_pivot(demo):
    page = export(demo.write(**CROSSED), "html").decode()
    links = {part.partition('"')[0] for part in page.split('href="#')[1:]}
    assert links
    assert all(f'id="{link}"' in page for link in links)


def test_a_workbook_has_the_rows_and_the_pivot_as_numbers_with_a_colour_scale(demo):
    report = demo.write(**COHORTS)
    rows, pivot, _ = openpyxl.load_workbook(io.BytesIO(export(report, "xlsx"))).worksheets
    assert rows.max_row == len(report.rows) + 1
    assert [cell.value for cell in pivot[2]] == titles(report.sections[0].pivot)
    assert [cell.value for cell in pivot[3][2:]] == pytest.approx([row["retention"] for row in report.rows[:5]])
    assert [str(each.sqref) for each in pivot.conditional_formatting] == ["C3:G6"]
