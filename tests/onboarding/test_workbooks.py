import re
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Alignment
from ruamel.yaml import YAML

from tieout.app import Service
from tieout.app.workspace import sync_data_files
from tieout.engines.files.cells import FileRow
from tieout.engines.files.reports.periods import read_heading
from tieout.engines.files.reports.sums import find_totals
from tieout.errors import SetupError
from tieout.onboarding.init import InitOptions, init_project

CASES = YAML(typ="safe").load(Path(__file__).parent / "cases/workbooks.yaml")
SALES = "2025年销售额\n单位：万元\n区域|1月|2月\n华东|11|13\n华南|5|7\n华北|21|9\n大中华|37|29\n"


def save(folder, sheets, merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for row, line in enumerate(text.splitlines(), 1):
            for column, written in enumerate(line.split("|"), 1):
                value, _, form = written.lstrip(">").partition("@")
                cell = sheet.cell(row, column, float(value) if re.fullmatch(r"-?[\d.]+\d|\d", value) else value or None)
                cell.alignment, cell.number_format = Alignment(indent=written.count(">")), form or "General"
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(folder / "book.xlsx")
    return str(folder / "book.xlsx")


def numbers(service, question):
    answer = service.ask(question, service.project.operator())
    if not answer.report:
        return None
    found = []
    for row in answer.shown()["report"]["rows"]:
        with suppress(InvalidOperation):
            found.append(float(Decimal(str(list(row.values())[-1]))))
    return sorted(found)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_workbooks_as_they_are_published(tmp_path, case):
    outcome = init_project(InitOptions([save(tmp_path, case["sheets"], case.get("merged", ()))], tmp_path))
    assert [words for words in case.get("notes", ()) if words not in " ".join(outcome.notes)] == []
    with Service.open(tmp_path) as service:
        project = service.project
        assert {name: project.metrics[name].unit for name in case.get("units", ())} == case.get("units", {})
        assert case.get("totals", {}).items() <= next(iter(project.data_files.values())).totals.items()
        answers = {question: numbers(service, question) for question in case["answers"]}
    assert answers == {question: wanted and sorted(wanted) for question, wanted in case["answers"].items()}


def test_a_saved_workbook_gains_a_month_and_keeps_its_total_out(tmp_path):
    init_project(InitOptions([save(tmp_path, {"销售": SALES})], tmp_path))
    rows = "区域|1月|2月|3月\n华东|11|13|1\n华南|5|7|2\n华北|21|9|4\n西南|8|8|8\n大中华|37|29|7\n"
    save(tmp_path, {"销售": f"说明\n2025年销售额\n单位：万元\n{rows}"})
    with Service.open(tmp_path) as service:
        assert numbers(service, "2025年每月销售额") == [15, 37, 45]


@pytest.mark.parametrize(
    ("later", "said"),
    [
        (SALES.replace("万元", "元"), "now in CNY"),
        (SALES.replace("1月|2月", "一季度|二季度"), "no longer months"),
        (SALES.replace("1月|2月", "甲|乙"), "not laid out"),
        (SALES + "\n2025年成本\n区域|1月|2月\n华东|1|2\n", "2 tables"),
        (SALES.replace("大中华|37|29", "全国|38|30"), "no longer add up"),
    ],
    ids=["unit", "grain", "layout", "second table", "sum"],
)
def test_a_saved_workbook_that_means_something_else_is_refused(tmp_path, later, said):
    init_project(InitOptions([save(tmp_path, {"销售": SALES})], tmp_path))
    save(tmp_path, {"销售": later})
    with pytest.raises(SetupError, match=said):
        sync_data_files(tmp_path)


def test_an_entry_with_no_layout_keeps_the_sheets_own_columns(tmp_path):
    save(tmp_path, {"销售": SALES})
    metric = "metrics: {january: {sql: 'SUM(sales.\"1月\")'}}"
    (tmp_path / "tieout.yaml").write_text(f"data_files: {{sales: book.xlsx}}\n{metric}\n", "utf-8")
    with Service.open(tmp_path) as service:
        assert numbers(service, "january") == [37]


@pytest.mark.parametrize(("is_total", "amount"), [(True, 60), (False, 120)])
def test_a_person_settles_a_sum_that_may_be_chance(tmp_path, is_total, amount):
    book = save(tmp_path, {"Sales": "Team|Amount\nA|10\nB|20\nC|30\nD|60"})
    with pytest.raises(SetupError, match="row 5: D equals the sum of the other rows"):
        init_project(InitOptions([book], tmp_path))
    init_project(InitOptions([book], tmp_path, file_options={"totals": {"D": is_total}}))
    with Service.open(tmp_path) as service:
        assert numbers(service, "total amount") == [amount]


@pytest.mark.parametrize(
    ("heading", "label", "rest"),
    [
        ("Jan-26", "2026 M01", ""),
        ("2026M03", "2026 M03", ""),
        ("十一月份", "M11", ""),
        ("2025年第三季度", "2025 Q3", ""),
        ("3Q25", "2025 Q3", ""),
        ("Sept 2025 Actual", "2025 M09", "actual"),
        ("December 31, 2025", "2025 M12 D31", ""),
        ("2024 [YR2024]", "2024", ""),
        ("Market share", "", "market share"),
    ],
)
def test_headings(heading, label, rest):
    assert (read_heading(heading).label, read_heading(heading).rest) == (label, rest)


@settings(max_examples=60, derandomize=True)
@given(
    st.lists(st.integers(2, 5), min_size=2, max_size=5), st.booleans(), st.booleans(), st.randoms(use_true_random=True)
)
def test_totals_are_found_above_or_below_their_parts(sizes, is_above, has_grand, random):
    def summed(parts):
        return [sum(column) for column in zip(*parts, strict=True)]

    groups = [[[random.randint(101, 9999) for _ in range(2)] for _ in range(size)] for size in sizes]
    figures = [row for parts in groups for row in ([summed(parts), *parts] if is_above else [*parts, summed(parts)])]
    records = [row for parts in groups for row in parts]
    rows = [FileRow(n, [f"r{n}", *map(str, row)]) for n, row in enumerate(figures + [summed(records)] * has_grand, 1)]
    assert [[int(cell) for cell in line.row.cells[1:]] for line in find_totals(rows, [1, 2], {}).records] == records


def test_a_formula_shows_a_total_that_its_figures_do_not(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet("sales")
        for row, cells in enumerate([("city", "revenue"), ("Oslo", 100), ("Bergen", 200), ("Norway",), ("Rome", 50)]):
            sheet.write_row(row, 0, cells)
        sheet.write_formula("B4", "=SUM(B2:B3)", None, 300)
    init_project(InitOptions([str(tmp_path / "book.xlsx")], tmp_path))
    with Service.open(tmp_path) as service:
        assert numbers(service, "total revenue") == [350]
