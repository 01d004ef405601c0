"""The examples in docs/gate.md get the outcomes that the page gives them."""

import re

import pytest

from scripts.reference import ROOT
from tests.gate.rentals import Rentals
from tests.support.parts import assemble
from tieout.engines.syntax.base import MAX_LENGTH, MAX_NESTING
from tieout.sql.binder import MAX_COLUMNS
from tieout.sql.resolver import MAX_SOURCES

PAGE = (ROOT / "docs/gate.md").read_text("utf-8")
SCHEMA = """
    CREATE TABLE customers (id INTEGER PRIMARY KEY, is_test INTEGER);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customers, region_code TEXT, amount INT);
    CREATE TABLE order_items (order_id INT REFERENCES orders, line INT, product_id INT, qty INT, total DECIMAL);
    CREATE TABLE events (created_at TIMESTAMP, kind TEXT);
    CREATE TABLE loads (day DATE);
    INSERT INTO customers VALUES (1, 0), (2, 1);
    INSERT INTO orders VALUES (1, 1, 'E', 10), (2, 1, 'W', 20), (3, 2, 'E', 40);
    INSERT INTO order_items VALUES (1, 1, 7, 1, 4), (1, 2, 8, 2, 6), (2, 1, 7, 5, 20)
"""
TABLES = "tables: {customers: , orders: , order_items: , loads: , events: {time: created_at, require_time_range: true}}"


def blocks(language):
    return re.findall(rf"```{language}\n(.+?)```", PAGE, re.DOTALL)


def table(heading):
    """The cells of the table whose heading starts so."""
    lines = re.search(rf"^\| {heading}.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)[1].splitlines()
    return [line.strip("| ").split(" | ") for line in lines]


@pytest.fixture(scope="module")
def documented(servers, tmp_path_factory):
    """A project that holds the page's own YAML."""
    database = servers.create("duckdb")
    database.run(SCHEMA)
    database.close()
    project = "\n".join([f"database: {database.url}", TABLES, *blocks("yaml")])
    with assemble(tmp_path_factory.mktemp("gate_page"), project) as parts:
        yield Rentals(parts)


def test_the_rule_the_role_and_the_added_functions(documented):
    assert documented.run("SELECT SUM(amount) FROM orders").rows == [[30]]
    assert documented.run("SELECT SUM(amount) FROM orders", "east_sales").rows == [[10]]
    assert documented.outcome("SELECT fiscal_quarter(1), geo.distance(1)")["code"] == "database_error"
    assert documented.outcome("SELECT fiscal_year(1)")["code"] == "function_not_allowed"


def test_the_fanout_example_is_refused(documented):
    [sql] = blocks("sql")
    assert documented.outcome(sql)["code"] == "fanout"


@pytest.mark.parametrize(("total", "outcome"), table("over `orders o"))
def test_the_table_of_totals(documented, total, outcome):
    output, _, grouping = total.strip("`").partition("…")
    rows = re.search(r"\| over `(.+?)`", PAGE)[1]
    got = documented.outcome(f"SELECT {output} FROM {rows} {grouping}")
    assert got.get("code", "passes") == re.search(r"\w+", outcome)[0]


@pytest.mark.parametrize(("bound", "loose"), table("a bound"))
def test_the_table_of_bounds(documented, bound, loose):
    def is_refused(cell):
        condition = cell.strip("`")
        clause = condition if condition.startswith("HAVING") else f"WHERE {condition}"
        return documented.outcome(f"SELECT COUNT(*) FROM events {clause}").get("code") == "time_range_required"

    assert (is_refused(bound), is_refused(loose)) == (False, True)


def test_the_table_of_limits():
    stated = [int(limit.replace(",", "")) for _, limit in table("of one query")]
    assert stated == [MAX_LENGTH, MAX_NESTING, MAX_SOURCES, MAX_COLUMNS]
