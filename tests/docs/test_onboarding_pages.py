"""The examples in onboarding.md, project.md, ossie.md and feishu.md."""

import csv
import json
import re
import shlex
import sqlite3
from contextlib import closing
from typing import get_args

import openpyxl
import typer.main
from ruamel.yaml import YAML

from tests.docs.pages import blocks, rows
from tests.onboarding.test_files import loaded
from tests.onboarding.test_workbooks import save
from tests.support.shop import run_tieout
from tieout.app import Service
from tieout.app.auth import feishu
from tieout.app.workspace import sync_data_files
from tieout.interfaces.cli import app
from tieout.onboarding.init import InitOptions, init_project
from tieout.project import Permission, load_project
from tieout.project.specs import FileSpec

ONBOARDING, FEISHU = "docs/onboarding.md", "docs/feishu.md"


def bare(table):
    return [[cell.strip("`") for cell in row] for row in table]


def commands(block):
    return [shlex.split(line, comments=True)[1:] for line in block.replace("$ ", "").splitlines()]


def test_init_takes_the_files_and_their_entries_load(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "2025"
    for row in (["customer_id", "amount"], [1, 5], [1, 7]):
        book.active.append(row)
    book.save(tmp_path / "orders.xlsx")
    (tmp_path / "customers.csv").write_text("id,postcode\n1,200001\n")
    made = run_tieout(*commands(blocks(ONBOARDING, "console")[0])[1], cwd=tmp_path)
    assert "tieout ask" in made.stdout
    assert set(load_project(tmp_path / "shop").tables) == {"orders", "customers"}

    include, data_files = blocks(ONBOARDING, "yaml")
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/01.yaml").write_text("tables: {orders: , customers: }")
    (tmp_path / "finance.yaml").write_text("metrics: {takings: {sql: SUM(orders.amount)}}")
    (tmp_path / "tieout.yaml").write_text(include + data_files)
    assert (sync_data_files(tmp_path), list(load_project(tmp_path).metrics)) == ([], ["takings"])


def test_the_columns_that_are_masked(tmp_path):
    cases = bare(rows(ONBOARDING, "table", "column", "holding"))
    with closing(sqlite3.connect(tmp_path / "shop.db", isolation_level=None)) as database:
        for table in {table for table, *_ in cases}:
            cells = (f"CAST('{value}' AS TEXT) AS {column}" for own, column, value, _ in cases if own == table)
            database.execute(f"CREATE TABLE {table} AS SELECT {', '.join(cells)}")
    outcome = init_project(InitOptions([f"sqlite:///{tmp_path}/shop.db"], tmp_path))
    tables = load_project(tmp_path).tables

    def state(table, column):
        spec = tables[table].columns.get(column)
        return "hidden" if spec and spec.hidden else "masked" if spec and spec.mask else "open"

    assert [[table, column, value, state(table, column)] for table, column, value, _ in cases] == cases
    assert outcome.suggested_masks == ["staff.last_name"]


def test_how_each_cell_is_read(tmp_path):
    """Each in a file of its own, since a table is written in one convention."""
    for cell, header, expected, note in bare(rows(ONBOARDING, "cell", "under the header")):
        with (tmp_path / "t.csv").open("w", encoding="utf-8", newline="") as out:
            csv.writer(out).writerows([["item", header], ["a", cell]])
        [_, [_, value]], notes = loaded(tmp_path / "t.csv")
        assert ("text" if value == cell else str(value), bool(notes)) == (expected, bool(note)), cell


def test_the_workbook_on_its_page(tmp_path):
    page = "docs/workbooks.md"
    title = "2026年各区域销售收入表"
    sheet = "\n".join([title, *map("|".join, rows(page, title))])
    init_project(InitOptions([save(tmp_path, {"销售收入": sheet})], tmp_path))
    [entry] = blocks(page, "yaml")
    with Service.open(tmp_path) as service:
        assert service.project.data_files == {"销售收入": FileSpec(**YAML().load(entry)["data_files"]["销售收入"])}
        assert "22 万元" in service.ask("2026年2月销售收入", service.project.operator()).text


def test_each_option_for_files_has_its_key():
    options = {name for each in typer.main.get_command(app).commands["init"].params for name in each.opts}
    table = bare(rows(ONBOARDING, "option", "key"))
    assert {option.split()[0] for option, *_ in table} <= options
    assert {key for _, key, _ in table} == FileSpec.model_fields.keys() - {"path", "text", "block", "layout"}


def test_every_permission_is_explained():
    assert tuple(name for name, _ in bare(rows("docs/project.md", "permission"))) == get_args(Permission)


def test_a_model_goes_out_and_comes_in(shop, tmp_path):
    _, take_in, hand_out = commands(blocks("docs/ossie.md", "sh")[0])
    assert shop.run(*hand_out).returncode == 0
    document = (shop.folder / hand_out[-1]).read_text("utf-8")
    gmv = json.loads(document)["semantic_model"][0]["metrics"][0]
    assert gmv["expression"]["dialects"][0]["expression"] == blocks("docs/ossie.md", "sql")[0].strip()
    (shop.folder / take_in[-1]).write_text(document, "utf-8")
    (shop.folder / "tieout.yaml").write_text("database: sqlite:///demo-shop.sqlite\n")
    assert re.search(r"^\+  gmv:", shop.run(*take_in).stdout, re.MULTILINE)


def test_the_feishu_app_is_a_sound_provider(shop, monkeypatch):
    monkeypatch.setenv("FEISHU_APP_SECRET", "secret")
    shop.edit("\nroles:\n", f"\n{blocks(FEISHU, 'yaml')[0]}roles:\n")
    assert feishu.FeishuProvider(load_project(shop.folder).signin["feishu"]).api.secret == "secret"


def test_feishus_claims_and_the_permissions_for_them_are_listed():
    assert tuple(name for names, _ in rows(FEISHU, "claim") for name in re.findall(r"\w+", names)) == feishu.CLAIMS
    assert {name for name, _ in bare(rows(FEISHU, "permission"))} >= set(feishu.PERMISSIONS.values())
