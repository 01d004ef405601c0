"""The demo's shop on PostgreSQL, with its rule and its mask, at any multiple of its size."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from itertools import product

from ruamel.yaml import YAML

from tests.support.shop import Shop
from tieout.onboarding.demo import DATABASE, make_demo
from tieout.project import FILE_NAME

TABLES = ("regions", "products", "customers", "orders", "order_lines")
STRIDE = 1_000_000
COPIES = {
    "customers": "id + n, name || n, phone, password_hash, city, level, is_test, joined_at",
    "orders": "id + n, customer_id + n, region_id, channel, status, amount, placed_at, tender",
    "order_lines": "id + n, order_id + n, product_id, quantity, amount",
}
SUBJECTS = ("carrier", "coupon", "depot", "invoice", "lease", "parcel", "permit", "shift", "ticket")
OTHER_TABLES = [
    f"{subject}_{kind}" for subject, kind in product(SUBJECTS, ("events", "fees", "notes", "plans", "tags"))
]


def make_shop(folder, database, times=1):
    """Has `times` the customers, orders, lines, tables and metrics."""
    make_demo(folder)
    _copy(folder / DATABASE, database)
    for table, columns in COPIES.items():
        shifts = f"generate_series({STRIDE}, {STRIDE * (times - 1)}, {STRIDE}) AS n"
        database.run(f"INSERT INTO {table} SELECT {columns} FROM {table}, {shifts}")

    project = YAML().load(folder / FILE_NAME)
    project.update(database=database.url, writes={"database": database.url, "tables": ["orders"]})
    project["limits"] = {"max_rows": 2000}  # above 1,000, MCP sends every row in one reply, as the peers do
    for table in OTHER_TABLES[: len(TABLES) * (times - 1)]:
        rows = "SELECT n AS id, 'kind ' || n % 7 AS kind, n % 97 AS cost FROM generate_series(1, 1000) AS n"
        database.run(f"CREATE TABLE {table} AS {rows}; ALTER TABLE {table} ADD PRIMARY KEY (id)")
        project["tables"][table] = {}
    for floor in range(len(project["metrics"]) * (times - 1)):
        project["metrics"][f"takings_{floor}"] = {"sql": "SUM(orders.amount)", "where": f"orders.amount > {floor}"}
    YAML().dump(project, folder / FILE_NAME)
    database.run("VACUUM ANALYZE")
    return Shop(folder, None)


def _copy(file, database):
    schema = (files("tieout.onboarding.demo") / "schema.sql").read_text("utf-8")
    database.run(schema.replace("DATETIME", "TIMESTAMP"))
    with closing(sqlite3.connect(file)) as source:
        for table in TABLES:
            database.insert(table, source.execute(f"SELECT * FROM {table}"))
