"""A small café chain, and the results that the cases speak of."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from datetime import datetime
from functools import cache
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.support.parts import assemble
from tests.support.shop import Shop
from tieout.report import Reporter
from tieout.report.model import DEFAULT_DISPLAY
from tieout.semantic.layer import SemanticLayer
from tieout.semantic.query import MetricQuery, RowQuery

HERE = Path(__file__).parent
RESULTS = YAML(typ="safe").load(HERE / "results.yaml")
NOW = datetime(2026, 6, 15, 10)
TODAY = NOW.date()


class Cafe:
    def __init__(self, parts):
        self.reporter, self.caller = Reporter(parts.catalog, lambda _: NOW), parts.project.operator()
        self.metrics = SemanticLayer(parts.catalog, parts.engine, parts.gate)
        self.result_of = cache(lambda name: self.run(RESULTS[name]))

    def run(self, asked):
        """Free SQL, a record by its key, or a metric query."""
        if isinstance(asked, str):
            return self.metrics.run_sql(asked, self.caller, "test")
        query = RowQuery(**asked) if "key" in asked else MetricQuery(**asked)
        return self.metrics.run(query, self.caller, TODAY, "test")

    def write(self, *names, language="en", **options):
        return self.reporter.write("A question", language, list(map(self.result_of, names)), **options)

    def verify(self, text, *names):
        return self.reporter.verify(text, list(map(self.result_of, names)))


@pytest.fixture(scope="session")
def cafe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cafe")
    with closing(sqlite3.connect(folder / "cafe.db")) as database:
        database.executescript((HERE / "cafe.sql").read_text("utf-8"))
    with assemble(folder, (HERE / "cafe.yaml").read_text("utf-8")) as parts:
        yield Cafe(parts)


class DemoShop:
    """The demo, for what the café lacks: many groups, a balance, a target and cohorts."""

    def __init__(self, workspace, sql):
        self._workspace, self.sql = workspace, sql

    def write(self, asked=None, /, *, language="en", display=DEFAULT_DISPLAY, **query):
        """From free SQL, or from the fields of a metric query."""
        workspace = self._workspace
        metrics, caller = workspace.metrics, workspace.project.operator()
        if asked:
            result = metrics.run_sql(asked, caller, "test")
        else:
            result = metrics.run(MetricQuery(**query), caller, workspace.today(), "test")
        return workspace.reporter.write("A question", language, [result], display=display)


@pytest.fixture(scope="session")
def demo(shop_template, tmp_path_factory):
    with ExitStack() as stack:
        shop = Shop(shutil.copytree(shop_template, tmp_path_factory.mktemp("reports") / "shop"), stack)
        yield DemoShop(shop.service().workspaces.current(), shop.sql)
