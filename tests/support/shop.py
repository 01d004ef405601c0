"""The demo's shop on a fixed day, for tests of whole questions. Expected values come from plain SQL on its file."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.support.scripted import ScriptedModel
from tieout.app import Service
from tieout.onboarding.demo import DATABASE, make_demo
from tieout.project import Settings, load_project

NOW = "2026-03-18T15:00:00"
TIEOUT = str(Path(sys.executable).parent / "tieout")
REAL_ORDERS = "(SELECT o.* FROM orders o JOIN customers c ON c.id = o.customer_id WHERE NOT c.is_test)"
BOOKINGS = """
open_questions:
  booked:
    text: Which orders count as bookings?
    metrics: bookings
    withholds: totals
    column: orders.status
    options: [{text: The paid ones, metric: {where: orders.status = 'paid'}}, {text: All of them}]
metrics:
  bookings: {sql: SUM(orders.amount)}
"""
"""Put in place of the line `metrics:`, it adds a metric that waits for an answer."""


class Shop:
    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack

    def sql(self, statement):
        with closing(sqlite3.connect(self.folder / DATABASE, isolation_level=None)) as database:
            return database.execute(statement).fetchall()

    def edit(self, old, new):
        file = self.folder / "tieout.yaml"
        assert old in file.read_text("utf-8")
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")

    def service(self, scripted=None, /, **settings):
        if scripted:
            settings = {"model": "scripted", "base_url": scripted.url} | settings
        return self._stack.enter_context(Service(load_project(self.folder), Settings(now=NOW, **settings)))

    def run(self, *arguments, stdin=None, **variables):
        return run_tieout(*arguments, cwd=self.folder, stdin=stdin, **variables)


def environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("TIEOUT_", "OPENAI_"))}
    return inherited | {"TIEOUT_NOW": NOW, "COLUMNS": "100"} | variables


def run_tieout(*arguments, cwd, stdin=None, **variables):
    command = [TIEOUT, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=environment(**variables), input=stdin, capture_output=True, encoding="utf-8"
    )


@pytest.fixture(scope="session")
def shop_template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TIEOUT_NOW", NOW)
        make_demo(folder)
    return folder


@pytest.fixture
def shop(shop_template, tmp_path):
    with ExitStack() as stack:
        yield Shop(shutil.copytree(shop_template, tmp_path / "shop"), stack)


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted
