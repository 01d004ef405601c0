"""The examples in load-spreadsheets.md."""

import csv
import shlex

import openpyxl
import typer.main

from tests.docs.pages import bare, blocks, rows
from tests.onboarding.test_files import loaded
from tests.onboarding.test_workbooks import save
from tests.support.shop import run_tieout
from tieout.app import Service
from tieout.app.workspace import sync_data_files
from tieout.interfaces.cli import app
from tieout.onboarding.init import InitOptions, init_project
from tieout.project import load_project
from tieout.project.specs import FileSpec

PAGE = "docs/load-spreadsheets.md"


def test_init_takes_the_files_and_their_entries_load(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "2025"
    for row in (["customer_id", "amount"], [1, 5], [1, 7]):
        book.active.append(row)
    book.save(tmp_path / "orders.xlsx")
    (tmp_path / "customers.csv").write_text("id,postcode\n1,200001\n")
    made = run_tieout(*shlex.split(blocks(PAGE, "sh")[0])[1:], cwd=tmp_path)
    assert "tieout ask" in made.stdout
    assert set(load_project(tmp_path / "shop").tables) == {"orders", "customers"}

    include, data_files = "include: [tables/*.yaml, finance.yaml]\n", blocks(PAGE, "yaml")[0]
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/01.yaml").write_text("tables: {orders: , customers: }")
    (tmp_path / "finance.yaml").write_text("metrics: {takings: {sql: SUM(orders.amount)}}")
    (tmp_path / "tieout.yaml").write_text(include + data_files)
    assert (sync_data_files(tmp_path), list(load_project(tmp_path).metrics)) == ([], ["takings"])


def test_how_each_cell_is_read(tmp_path):
    """Each in a file of its own, since a table is written in one convention."""
    for cell, header, expected in bare(rows(PAGE, "cell", "under the header")):
        with (tmp_path / "t.csv").open("w", encoding="utf-8", newline="") as out:
            csv.writer(out).writerows([["item", header], ["a", cell]])
        [_, [_, value]], _ = loaded(tmp_path / "t.csv")
        assert ("text" if value == cell else str(value)) == expected, cell


def test_the_workbook_on_its_page(tmp_path):
    title = "2026年各区域销售收入表"
    sheet = "\n".join([title, *map("|".join, rows(PAGE, title))])
    init_project(InitOptions([save(tmp_path, {"销售收入": sheet})], tmp_path))
    with Service.open(tmp_path) as service:
        assert service.project.data_files["销售收入"].layout == "crosstab"
        assert "22 万元" in service.ask("2026年2月销售收入", service.project.operator()).text


def test_each_option_for_files_has_its_key():
    options = {name for each in typer.main.get_command(app).commands["init"].params for name in each.opts}
    table = bare(rows(PAGE, "option", "key"))
    without_option = {"path", "more", "label", "label_column", "text", "block", "layout"}
    assert {option.split()[0] for option, *_ in table} <= options
    assert {key for _, key, _ in table} == FileSpec.model_fields.keys() - without_option
