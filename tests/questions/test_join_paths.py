"""A country is reached through the customer, unless the question names the supplier."""

import sqlite3
from contextlib import closing

import pytest

from tests.questions.cafe import TODAY, converse
from tests.support.parts import assemble
from tieout.project import Caller
from tieout.questions import NotUnderstood, Reader
from tieout.semantic import SemanticLayer

SCHEMA = """
CREATE TABLE areas (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE countries (id INTEGER PRIMARY KEY, name TEXT, area_id INTEGER REFERENCES areas);
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, country_id INTEGER REFERENCES countries);
CREATE TABLE suppliers (id INTEGER PRIMARY KEY, name TEXT, country_id INTEGER REFERENCES countries);
CREATE TABLE parts (id INTEGER PRIMARY KEY, name TEXT, supplier_id INTEGER REFERENCES suppliers);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, part_id INTEGER REFERENCES parts, paid REAL
);
INSERT INTO areas VALUES (1, 'Europe'), (2, 'Asia');
INSERT INTO countries VALUES (1, 'Japan', 2), (2, 'Germany', 1);
INSERT INTO customers VALUES (1, 'Aoki', 1), (2, 'Braun', 2);
INSERT INTO suppliers VALUES (1, 'Conrad', 2), (2, 'Daiwa', 1);
INSERT INTO parts VALUES (1, 'Bolt', 1), (2, 'Nut', 2);
INSERT INTO orders VALUES (1, 1, 1, 10), (2, 2, 2, 300);
"""
PROJECT = """
database: sqlite:///trade.sqlite
tables:
  areas: {label: name}
  countries: {label: name, synonyms: [国家], columns: {name: {values: {Germany: [德国]}}}}
  customers: {label: name, synonyms: [客户]}
  suppliers: {label: name, synonyms: [供应商]}
  parts: {label: name}
  orders: {}
metrics:
  revenue: {sql: SUM(orders.paid), synonyms: [营收]}
  supplied: {sql: SUM(orders.paid), via: suppliers}
"""
ANN = Caller("ann")


@pytest.fixture(scope="module")
def trade(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trade")
    with closing(sqlite3.connect(folder / "trade.sqlite")) as database:
        database.executescript(SCHEMA)
    with assemble(folder, PROJECT) as parts:
        layer = SemanticLayer(parts.catalog, parts.engine, parts.gate)
        values = {"countries.name": ["Japan", "Germany"], "areas.name": ["Europe", "Asia"]}
        yield Reader(parts.catalog, layer, ANN, values), layer


def rows_of(layer, reading):
    return [
        (row[0], row[-1]) if len(row) > 1 else row[0]
        for row in layer.run(reading.query, ANN, TODAY, "test").result.rows
    ]


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("revenue in Germany", [300]),
        ("revenue from customers in Germany", [300]),
        ("revenue from suppliers in Germany", [10]),
        ("revenue from suppliers in Europe", [10]),
        ("revenue from suppliers outside Germany", [300]),
        ("revenue where supplier country is Germany", [10]),
        ("德国供应商的营收", [10]),
        ("来自德国的供应商的营收", [10]),
        ("top suppliers in Germany by revenue", [("Conrad", 10)]),
        ("revenue from suppliers in Germany by customer", [("Aoki", 10)]),
        ("revenue by supplier country", [("Japan", 300), ("Germany", 10)]),
        ("revenue by customer country", [("Germany", 300), ("Japan", 10)]),
        ("supplied in Germany", [10]),
        ("supplied for customers in Germany", [300]),
        ("revenue from suppliers in Germany // what about Japan", [300]),
        ("revenue from suppliers in Germany // what about customers in Germany", [300]),
    ],
)
def test_the_path_that_the_question_names_is_followed(trade, question, rows):
    reader, layer = trade
    assert rows_of(layer, converse(reader, question)) == rows


def test_a_path_that_may_be_meant_is_asked_about(trade):
    reader, layer = trade
    options = reader.read("revenue by supplier in Germany", TODAY).options
    assert {"through suppliers" in option.label: rows_of(layer, option.reading) for option in options} == {
        True: [("Conrad", 10)],
        False: [("Daiwa", 300)],
    }


@pytest.mark.parametrize(
    "question",
    [
        "revenue from suppliers in Germany for customers in Asia",
        "revenue from suppliers in Germany by customer country",
        "revenue by supplier country and customer country",
        "revenue from suppliers and customers in Germany",
        "revenue by customer country // only suppliers in Europe",
        "revenue from suppliers in Germany // only customers in Germany",
    ],
)
def test_two_paths_to_one_table_are_declined(trade, question):
    assert isinstance(converse(trade[0], question), NotUnderstood)
