"""A small database that takes fixes, on any engine."""

from contextlib import ExitStack

import pytest
from ruamel.yaml import YAML

from tests.support.shop import run_tieout
from tieout.app import Service
from tieout.errors import Refusal
from tieout.project import Settings, load_project

SCHEMA = (
    "CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(20), phone VARCHAR(20), note VARCHAR(40),"
    " token VARCHAR(20), region VARCHAR(1), is_test INTEGER)",
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, channel VARCHAR(8) NOT NULL,"
    " amount DECIMAL(10, 2) CHECK (amount >= 0), FOREIGN KEY (customer_id) REFERENCES customers (id))",
    "CREATE TABLE salaries (id INTEGER PRIMARY KEY, grade VARCHAR(20), pay INTEGER)",
)
ROWS = {
    "customers": [
        (1, "Ann", "13800001111", None, "s3cret-1", "E", 0),
        (2, "Bo", "13900002222", "", "s3cret-2", "W", 0),
        (3, "Tester", "13700003333", None, "s3cret-3", "E", 1),
        (4, "Di", "13600004444", "vip", "s3cret-4", "E", 0),
    ],
    "orders": [(10, 1, "shop", 100), (11, 1, "online", 50), (12, 2, "shop", 70), (13, 3, "shop", 1)],
    "salaries": [(1, "apprentice", 4321), (2, "master", 8765)],
}
PROJECT = """
timezone: Asia/Shanghai
tables:
  customers: {columns: {phone: {mask: partial}, token: {hidden: true}}}
  orders: {}
  salaries: {approval: true}
metrics:
  payroll: {sql: SUM(salaries.pay)}
rules:
  no_tests: {table: customers, where: is_test = 0, cascade: true}
roles:
  clerk: {can: [ask, propose]}
  boss: {can: [ask, propose, approve, admin]}
  east: {rows: {customers: "region = 'E'"}, unmask: [customers.phone], can: [ask, propose, approve]}
"""
TO_ONLINE = "UPDATE orders SET channel = 'online' WHERE id = 10"


def refusal(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value


class Depot(ExitStack):
    def __init__(self, database, folder):
        super().__init__()
        self.database, self.folder, self.sql = database, folder, database.run
        for statement in SCHEMA:
            database.run(statement)
        for table, rows in ROWS.items():
            database.insert(table, rows)
        self.open()

    def open(self, *tables, settings=None, approvals=None, **writes):
        """Writes the project file, with more tables or other terms, and opens it."""
        project = YAML().load(PROJECT)
        project["tables"].update({table: {} for table in tables})
        project["database"], project["approvals"] = self.database.url, approvals or {}
        project["writes"] = {"database": self.database.url, "tables": ["orders", "customers", *tables]}
        project["writes"].update({key.replace("quorum", "approvals"): value for key, value in writes.items()})
        YAML().dump(project, self.folder / "tieout.yaml")
        return self.reopen(**settings or {})

    def reopen(self, **settings):
        self.service = self.enter_context(Service(load_project(self.folder), Settings(**settings)))
        self.approvals, caller = self.service.approvals, self.service.project.caller
        self.clerk, self.east = caller("cleo", "clerk"), caller("eve", "east")
        self.boss, self.other_boss = caller("bob", "boss"), caller("bea", "boss")
        return self

    def edit(self, old, new):
        file = self.folder / "tieout.yaml"
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))
        return self.reopen()

    def propose(self, sql=TO_ONLINE, caller=None):
        return self.approvals.propose(sql, "please", caller or self.clerk)

    def approve(self, request, caller=None):
        return self.approvals.approve(request.id, caller or self.boss, request.revision)

    def apply(self, sql=TO_ONLINE):
        return self.approve(self.propose(sql))

    def undo(self, request):
        return self.approve(self.approvals.undo(request.id, self.clerk))

    def status(self, request):
        return self.service.store.approvals.get(request.id).status

    def trail(self, request):
        return [event.action for event in reversed(self.service.store.audit.latest(None, request.id))]

    def table(self, name="orders"):
        return self.sql(f"SELECT * FROM {name} ORDER BY 1")

    def run(self, *arguments, **more):
        return run_tieout(*arguments, cwd=self.folder, **more)
