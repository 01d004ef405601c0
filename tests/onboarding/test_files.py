import csv
import datetime
import json
import os
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import duckdb
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from tests.support.shop import run_tieout
from tieout.app import Service
from tieout.app.workspace import sync_data_files
from tieout.engines import open_engine
from tieout.engines.files.load import load_files
from tieout.engines.files.reports.titles import unit_in
from tieout.errors import SetupError, Unavailable
from tieout.onboarding.init import InitOptions, init_project
from tieout.project import Project, load_project

CASES = YAML(typ="safe").load(Path(__file__).parent / "cases/files.yaml")
SALES = "day,region,amount\n2025-01-15,East,10.5\n2025-02-15,West,4\n"


def loaded(file, **options):
    project = Project(data_files={"t": {"path": file.name, **options}}).read_from(file.parent / "tieout.yaml")
    with load_files(project) as load, closing(open_engine(load.project)) as engine:
        result = engine.fetch("SELECT * FROM t", project.limits)
    return [list(result.columns), *result.rows], load.notes


def rows(service, sql):
    return service.call("execute_sql", {"sql": sql, "purpose": "test"}, service.project.operator())["rows"]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_files_as_people_save_them(tmp_path, case):
    file = tmp_path / "t.csv"
    file.write_text(case["csv"], "utf-8")
    if "refusal" in case:
        with pytest.raises(SetupError) as refused:
            loaded(file)
        assert [words for words in case["refusal"] if words not in str(refused.value)] == []
    else:
        table, notes = loaded(file, **case.get("options", {}))
        assert table == case["table"]
        assert all(words in note for words, note in zip(case.get("notes", []), notes, strict=True))


@settings(max_examples=12)
@given(
    st.lists(
        st.tuples(st.text("ab,;\"'\n 名", max_size=6), st.decimals(-(10**9), 10**9, places=2)), min_size=1, max_size=6
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from([",.", ".,", " ,"]),
)
def test_any_convention_gives_the_same_table(tmp_path_factory, records, delimiter, marks):
    file = tmp_path_factory.mktemp("csv") / "t.csv"
    with file.open("w", encoding="utf-8", newline="") as out:
        written = ((f"x{name}x", f"{amount:,.2f}".translate(str.maketrans(",.", marks))) for name, amount in records)
        csv.writer(out, delimiter=delimiter).writerows([("name", "amount"), *written])
    assert [(name[1:-1], Decimal(amount)) for name, amount in loaded(file)[0][1:]] == records


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-16-le"])
def test_other_encodings_must_be_named(tmp_path, encoding):
    file = tmp_path / "t.csv"
    file.write_text("region,额\n华东,1\n", encoding)
    with pytest.raises(SetupError, match=r"--encoding.*gb18030"):
        loaded(file)
    assert loaded(file, encoding=encoding)[0] == [["region", "额"], ["华东", 1]]


@pytest.mark.parametrize(
    ("encoding", "line"), [("cp1252", "Zürich,5 €"), ("gb18030", "华东,5"), ("utf-16", "city,sum")]
)
def test_the_hint_shows_a_line_as_each_encoding_reads_it(tmp_path, encoding, line):
    (tmp_path / "t.csv").write_text(f"city,sum\n{line}\n", encoding)
    with pytest.raises(SetupError) as refused:
        loaded(tmp_path / "t.csv")
    shown = {choice.split()[0]: choice.partition(": ")[2] for choice in refused.value.hint.splitlines()[1:]}
    assert shown[encoding].rstrip("\ufffd") == line
    assert {"gb18030", "cp1252"} <= shown.keys()


def test_a_long_cell_is_loaded_whole(tmp_path):
    body = "a, b\n" * 40_000 + "c"
    (tmp_path / "t.csv").write_text(f'id,body\n1,"{body}"\n2,{"x" * 200_000}\n')
    assert loaded(tmp_path / "t.csv")[0][1:] == [[1, body], [2, "x" * 200_000]]


@pytest.mark.parametrize(
    ("content", "said"), [("a\tb\n1\t2\n", "rename it to t.csv"), ("<html><table>", "HTML or XML.*save it as .xlsx")]
)
def test_text_that_is_named_as_a_workbook_says_what_to_do(tmp_path, content, said):
    (tmp_path / "t.xls").write_text(content)
    with pytest.raises(SetupError, match=said):
        init_project(InitOptions([str(tmp_path / "t.xls")], tmp_path))


def test_a_chinese_workbook_answers_its_own_questions(tmp_path):
    book = openpyxl.Workbook()
    sales, customers = book.active, book.create_sheet("客户信息")
    sales.title = "销售明细"
    sales.append(["2025年销售"])
    sales.append(["区域", "日期", "客户编号", "单价", "销售额（元）"])
    for day, region in enumerate(["华东", None, None, "华南", None, None], 1):
        sales.append([region, datetime.date(2025, day, 1), f"00{day % 2}", 1.234, 1.1 * day])
    sales.append(["合计", None, None, None, "=SUM(E3:E8)"])
    for cells in ("A1:E1", "A3:A5", "A6:A8"):
        sales.merge_cells(cells)
    for row in (["客户编号", "客户名称", "手机号"], ["000", "甲", 13800001230], ["001", "乙", 13800001231]):
        customers.append(row)
    book.create_sheet("空白")
    book.save(tmp_path / "销售.xlsx")

    outcome = init_project(InitOptions([str(tmp_path / "销售.xlsx")], tmp_path))
    assert (outcome.tables, outcome.joins) == (["客户信息", "销售明细"], 1)
    assert {"各区域销售额", "2025年每月销售额"} <= set(outcome.questions)
    with Service.open(tmp_path) as service:
        report = service.ask("各区域销售额", service.project.operator()).shown()["report"]
        assert sorted(tuple(row.values()) for row in report["rows"]) == [("华东", "6.6"), ("华南", "16.5")]
        assert rows(service, "SELECT 客户编号, 手机号 FROM 客户信息 ORDER BY 1")[0] == ["000", "138****1230"]
        assert {s.sql[:3] for s in service.project.metrics.values() if "单价" in s.sql} == {"AVG", "MAX", "MIN"}


def test_zeros_that_only_a_format_shows_survive(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["store", "zip", "amount"])
    for row in ([7, 10007, 7], [1200, 1000007, 8]):
        book.active.append(row)
        for cell, form in zip(book.active[book.active.max_row], ("000", "000\\-0000", "0.00"), strict=True):
            cell.number_format = form
    book.save(tmp_path / "t.xlsx")
    assert loaded(tmp_path / "t.xlsx")[0][1:] == [["007", "001-0007", 7], ["1200", "100-0007", 8]]


def test_a_formula_that_was_never_worked_out_is_not_taken_for_a_blank(tmp_path):
    book = openpyxl.Workbook()
    for row in (["item", "price", "amount"], ["a", 5, 5], ["b", 6, "=B3*2"]):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(SetupError, match="row 3: the formula in amount"):
        loaded(tmp_path / "t.xlsx")


@pytest.mark.parametrize("span", [1, 2])
def test_an_ods_file_is_refused_if_its_merged_rows_would_lose_their_name(tmp_path, span):
    def cell(text, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'

    east = cell("East", f'table:number-rows-spanned="{span}"')
    lines = (cell("region") + cell("amount"), east + cell(1), "<table:covered-table-cell/>" + cell(2))
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    with ZipFile(tmp_path / "t.ods", "w") as parts:
        parts.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        parts.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        parts.writestr("content.xml", f'<table:table table:name="a">{body}</table:table>')
    if span == 1:
        assert loaded(tmp_path / "t.ods")[0][1:] == [["East", 1], [None, 2]]
    else:
        with pytest.raises(SetupError, match=r"merged down a column.*\.xlsx"):
            loaded(tmp_path / "t.ods")


def test_paths_and_headers_stay_text(tmp_path, monkeypatch):
    monkeypatch.setenv("PRIVATE", "hunter2")
    folder = tmp_path / "it's [a] ${PRIVATE}"
    folder.mkdir()
    header = ['x"); DROP TABLE t; -- ${PRIVATE} date', "#a: [b] amount"]
    with (folder / "${PRIVATE} *.csv").open("w", newline="") as out:
        csv.writer(out).writerows([header, ["2025-01-02", 5]])
    duckdb.sql("SELECT 1.50::DECIMAL(9, 2) AS amount").write_parquet(str(tmp_path / "a.parquet"))
    (tmp_path / "a.parquet").rename(folder / "[a].parquet")
    outcome = init_project(InitOptions([str(folder)], folder))
    assert sync_data_files(folder) == []
    with Service.open(folder) as service:
        assert service.project.tables["PRIVATE"].time == header[0]
        assert rows(service, "SELECT * FROM PRIVATE, a") == [["2025-01-02", 5, "1.50"]]
    assert outcome.questions


def test_a_replaced_file_is_loaded_with_no_sync(tmp_path):
    file = tmp_path / "sales.csv"
    file.write_text(SALES)
    init_project(InitOptions([str(file)], tmp_path))
    with Service.open(tmp_path) as service:
        assert rows(service, "SELECT SUM(amount) FROM sales") == [["14.5"]]
        before = file.stat()
        file.write_text(SALES.replace("10.5", "20.5"))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))  # as a copy that keeps times does
        assert rows(service, "SELECT SUM(amount) FROM sales") == [["24.5"]]
    file.write_text(SALES.replace("10.5", "30.5"))
    assert "34.5" in run_tieout("sql", "SELECT SUM(amount) FROM sales", cwd=tmp_path).stdout


def test_a_load_with_no_record_of_its_files_is_made_again(tmp_path):
    file = tmp_path / "sales.csv"
    file.write_text(SALES)
    init_project(InitOptions([str(file)], tmp_path))
    next(tmp_path.glob(".tieout/files/*/sources.json")).unlink()
    file.write_text(SALES.replace("10.5", "20.5"))
    with Service.open(tmp_path) as service:
        assert rows(service, "SELECT SUM(amount) FROM sales") == [["24.5"]]


def test_sync_replaces_the_data_under_an_open_project(tmp_path):
    (tmp_path / "sales.csv").write_text(SALES)
    init_project(InitOptions([str(tmp_path / "sales.csv")], tmp_path))
    with Service.open(tmp_path) as service:
        assert rows(service, "SELECT SUM(amount) FROM sales") == [["14.5"]]
        (tmp_path / "sales.csv").write_text(SALES + "2025-03-01,North,1\n")
        assert json.loads(run_tieout("sync", "--json", cwd=tmp_path).stdout)["tables"] == 1
        assert rows(service, "SELECT SUM(amount) FROM sales") == [["15.5"]]
        service.workspaces.checked()
        assert service.ask("amount for North", service.project.operator()).succeeded


@pytest.mark.parametrize(
    ("replacement", "said"),
    [
        (SALES.replace("amount", "sum"), "amount"),
        (SALES + "2025-03-01,North,ask Ann\n", "row 4"),
        (SALES + '2025-03-01,"North', "not valid CSV"),
        (SALES.partition("\n")[0], "no rows"),
    ],
)
def test_a_file_that_cannot_be_loaded_is_not_answered_from_the_old_load(tmp_path, replacement, said):
    file = tmp_path / "sales.csv"
    file.write_text(SALES)
    init_project(InitOptions([str(file)], tmp_path))
    with Service.open(tmp_path) as service:
        file.write_text(replacement)
        with pytest.raises(Unavailable, match="tieout sync"):
            rows(service, "SELECT SUM(amount) FROM sales")
        for start in (sync_data_files, Service.open):
            with pytest.raises(SetupError, match=said):
                start(tmp_path)
        file.unlink()  # the old load is still whole
        assert rows(service, "SELECT SUM(amount) FROM sales") == [["14.5"]]
    file.touch()
    assert sorted(path.name for path in tmp_path.iterdir()) == [".tieout", "sales.csv", "tieout.yaml"]


def test_another_file_is_offered_and_then_taken_up(tmp_path):
    (tmp_path / "sales.csv").write_text(SALES)
    (tmp_path / "costs.csv").write_text(SALES.replace("10.5", "1"))
    init_project(InitOptions([str(tmp_path / "sales.csv")], tmp_path))
    offer = init_project(InitOptions([str(tmp_path)], tmp_path))
    assert offer.tables == ["costs"]
    with (tmp_path / "tieout.yaml").open("a") as file:
        file.write(f"include: {offer.file.name}\n")
    sync_data_files(tmp_path)
    with Service.open(tmp_path) as service:
        assert rows(service, "SELECT SUM(amount) FROM costs") == [[5]]


def test_a_project_of_files_can_learn(tmp_path):
    (tmp_path / "sales.csv").write_text(SALES)
    (tmp_path / "east.sql").write_text("SELECT SUM(amount) AS takings FROM sales WHERE region = 'East'")
    init_project(InitOptions([str(tmp_path / "sales.csv")], tmp_path))
    learnt = json.loads(run_tieout("learn", "east.sql", "--yes", "--json", cwd=tmp_path).stdout)
    assert (learnt["proposed"], learnt["left_out"]) == (["metric takings"], [])


@pytest.mark.parametrize(
    ("title", "unit"),
    [
        ("Spend over £25,000", "GBP"),
        ("Orders above $1,000", "USD"),
        ("Top 10,000 firms", None),
        ("Sales in $1,000", "thousand USD"),
        ("Sales (€1,000,000)", "million EUR"),
        ("Sales 2025, £'000", "thousand GBP"),
    ],
)
def test_an_amount_in_a_title_is_no_scale(title, unit):
    assert unit_in(title) == unit


def test_the_folder_may_be_relative(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sales.csv").write_text(SALES)
    Path("shop").mkdir()
    assert init_project(InitOptions(["sales.csv"], Path("shop"))).tables == ["sales"]


def tables_from(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    init_project(InitOptions([str(folder)], folder))
    return load_project(folder).data_files


def test_files_for_each_month_are_one_table_that_follows_them_all(tmp_path):
    files = {
        "sales_2025_01.csv": "day,amount\n01/02/2025,10\n01/03/2025,5\nTotal,15\n",
        "sales_2025_02.csv": "day,amount\n02/01/2025,20\n02/25/2025,7.5\n",
    }
    assert list(tables_from(tmp_path, files)) == ["sales"]
    with Service.open(tmp_path) as service:
        assert rows(service, "SELECT MIN(day), SUM(amount) FROM sales") == [["2025-01-02", "42.5"]]
    (tmp_path / "sales_2025_02.csv").write_text("day,amount\n02/25/2025,100\n")
    with Service.open(tmp_path) as service:
        assert rows(service, "SELECT COUNT(*) FROM sales") == [[3]]
    (tmp_path / "sales_2025_02.csv").write_text("day,cost\n02/25/2025,100\n")
    with pytest.raises(SetupError, match=r"sales_2025_02\.csv has other columns"):
        sync_data_files(tmp_path)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("day,amount\n2025-01-05,10\n", "day,amount\n2025-01-05,10\n2025-02-05,12\n"),
        ("day,amount\n2025-01-05,$10\n", "day,amount\n2025-02-05,€12\n"),
    ],
    ids=["all the rows so far", "another currency"],
)
def test_files_that_do_not_follow_on_stay_apart(tmp_path, first, second):
    assert len(tables_from(tmp_path, {"export 2025-01.csv": first, "export 2025-02.csv": second})) == 2
