"""The pages on databases, Trino and data fixes."""

import json
import re
import shlex
from contextlib import closing
from datetime import datetime
from typing import get_args

import pytest
from ruamel.yaml import YAML

from tests.docs.pages import blocks, rows
from tieout.engines import open_engine
from tieout.engines.trino.cluster import cluster_of
from tieout.engines.trino.connectors import LIST_VIEWS_AS_VIEWS, TABLE_LISTS
from tieout.errors import SetupError
from tieout.interfaces.http.routes.approvals import router
from tieout.project import Project, load_project
from tieout.store.tables.approvals import Status

DATABASES, TRINO, FIXES = "docs/databases.md", "docs/trino.md", "docs/fixes.md"


def quoted(*cells):
    return [word for cell in cells for word in re.findall(r"`([^`]+)`", cell)]


def options_offered(url):
    with pytest.raises(SetupError) as refused:
        open_engine(Project(database=f"{url}?unknown=1"))
    return set(re.findall(r"\w+", refused.value.hint.removeprefix("Choose from")))


def test_each_url_opens_its_engine(tmp_path):
    for title, url, _ in rows(DATABASES, "database", "URL"):
        [url] = quoted(url)
        (tmp_path / url.rpartition("/")[2]).touch()
        (tmp_path / "tieout.yaml").write_text(f"database: {url}")
        assert title.startswith(open_engine(load_project(tmp_path)).title)


def test_the_options_are_those_that_are_taken():
    [(url, options)] = (cells for title, *cells in rows(DATABASES, "database", "URL") if "MySQL" in title)
    assert set(quoted(options)) == options_offered(*quoted(url)) - {"charset"}  # which is taken, and ignored
    listed = {option.partition("=")[0] for cell, _ in rows(TRINO, "option after `?`") for option in quoted(cell)}
    assert listed == options_offered("trino://me@127.0.0.1/hive")


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_values_come_as_shown(database):
    sqls, shown = zip(*(quoted(*cells[2:]) for cells in rows(DATABASES, "value", "in JSON")), strict=True)
    project = Project(database=database.url, timezone="UTC")
    with closing(open_engine(project)) as engine:
        assert engine.fetch(f"SELECT {', '.join(sqls)}", project.limits).rows == [list(map(json.loads, shown))]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_sqlites_times_come_as_shown(database):
    sqls, shown = zip(*(quoted(*cells[:2]) for cells in rows(DATABASES, "SQLite's", "gives")), strict=True)
    project = Project(database=database.url, timezone="Asia/Shanghai")
    with closing(open_engine(project, lambda zone: datetime(2026, 1, 1, 7, 30, tzinfo=zone))) as engine:
        assert [engine.fetch(f"SELECT {sql}", project.limits).rows for sql in sqls] == [[[each]] for each in shown]


def test_a_view_that_was_checked_is_offered(shop):
    shop.sql("CREATE VIEW monthly_sales AS SELECT SUM(amount) AS total FROM orders")
    shop.edit("\ntables:\n", "\n" + blocks(DATABASES, "yaml")[0])
    assert "monthly_sales" in shop.service().workspaces.current().catalog.tables


def test_the_trino_examples_name_the_same_schemas(tmp_path):
    (tmp_path / "tieout.yaml").write_text(blocks(TRINO, "yaml")[0])
    from_the_command = cluster_of(Project(database=shlex.split(blocks(TRINO, "sh")[0])[-1]))
    assert cluster_of(load_project(tmp_path)) == from_the_command
    assert from_the_command.others == {("crm", "public")}


def test_the_connectors_are_those_that_are_known():
    assert [set(quoted(names)) for names, _ in rows(TRINO, "connector")] == [LIST_VIEWS_AS_VIEWS, set(TABLE_LISTS)]


def test_the_example_turns_fixes_on_and_the_transcript_is_real(shop):
    shop.sql("CREATE TABLE salaries (id INTEGER PRIMARY KEY)")
    project, example = map(YAML(typ="safe").load, (shop.folder / "tieout.yaml", blocks(FIXES, "yaml")[0]))
    example["approvals"]["webhook"]["url"] = "http://127.0.0.1:1/"
    for key, entries in example.items():
        project.setdefault(key, {}).update(entries)
    YAML().dump(project, shop.folder / "tieout.yaml")

    command, _, shown = blocks(FIXES, "console")[0].partition("\n")
    done = shop.run(*shlex.split(command)[2:], WRITE_URL=project["database"], WEBHOOK_SECRET="x" * 24)
    printed = "".join(done.stdout.split())
    assert [part for part in shown.split("…") if "".join(part.split()) not in printed] == [], done.stderr


def test_the_statuses_and_routes_are_all_there_are():
    assert {word for names, _ in rows(FIXES, "status") for word in quoted(names)} == set(get_args(Status))
    listed = {route.partition(" {")[0] for _, _, http, _ in rows(FIXES, "step") for route in quoted(http)}
    served = {f"{method} {route.path}" for route in router.routes for method in route.methods}
    assert listed == {route.replace("{approval_id}", "{id}") for route in served}
