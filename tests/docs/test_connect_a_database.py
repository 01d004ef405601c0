"""The examples in connect-a-database.md."""

import re
import shlex
from typing import get_args

import pytest

from tests.docs.pages import blocks, quoted, rows, unprinted
from tieout.engines import open_engine
from tieout.engines.capabilities import Capability
from tieout.engines.trino.cluster import cluster_of
from tieout.errors import SetupError
from tieout.project import Project, load_project

PAGE = "docs/connect-a-database.md"


def options_offered(url):
    with pytest.raises(SetupError) as refused:
        open_engine(Project(database=f"{url}?unknown=1"))
    return set(re.findall(r"[\w-]+", refused.value.hint.removeprefix("Choose from")))


def test_each_url_opens_its_engine(tmp_path):
    for title, url, _ in rows(PAGE, "database", "URL"):
        [url] = quoted(url)
        (tmp_path / url.rpartition("/")[2]).touch()
        (tmp_path / "tieout.yaml").write_text(f"database: {url}")
        assert title.startswith(open_engine(load_project(tmp_path)).title)


def test_the_options_are_those_that_are_taken():
    [(url, options)] = (cells for title, *cells in rows(PAGE, "database", "URL") if "MySQL" in title)
    assert set(quoted(options)) == options_offered(*quoted(url)) - {"charset", "ssl-mode"}  # ignored; a spelling
    for engine in ("trino", "clickhouse"):
        cells = (cell for cell, _ in rows(f"{PAGE}#{engine}", "option after `?`"))
        listed = {option.partition("=")[0] for option in quoted(*cells)}
        assert listed == options_offered(f"{engine}://me@127.0.0.1/shop")


def test_a_view_that_was_checked_is_offered(shop):
    shop.sql("CREATE VIEW monthly_sales AS SELECT SUM(amount) AS total FROM orders")
    shop.edit("\ntables:\n", "\n" + blocks(f"{PAGE}#use-views", "yaml")[0])
    assert "monthly_sales" in shop.service().workspaces.current().catalog.tables


def test_the_trino_example_names_a_second_catalog():
    url = shlex.split(blocks(f"{PAGE}#trino", "sh")[0])[-1]
    assert cluster_of(Project(database=url)).others == {("crm", "public")}


def test_the_test_of_a_server_prints_what_is_shown(shop):
    command, shown = blocks(f"{PAGE}#test-your-server", "console")[0].split("\n", 1)
    assert unprinted(shown, shop.run(*command.split()[2:]).stdout) == []


def test_every_capability_is_explained():
    assert tuple(quoted(*(name for name, _ in rows(PAGE, "an engine without")))) == get_args(Capability)
