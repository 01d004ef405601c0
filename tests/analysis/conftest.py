"""A small shop with six weeks of orders, and a change of the test's choosing in the last."""

import random
from contextlib import ExitStack
from datetime import date, timedelta

import pytest

from tieout.app import Service
from tieout.project import FILE_NAME, Settings, load_project

MONDAY = date(2026, 10, 5)
PROJECT = """
tables:
  customers: {label: name, columns: {name: {mask: full}, tier: {mask: full}}}
  orders: {time: day}
metrics:
  sales: {sql: SUM(orders.amount), unit: USD}
  order_count: {sql: COUNT(orders.id)}
  order_value: {formula: sales / order_count, unit: USD}
  mean_amount: {sql: AVG(orders.amount)}
  largest: {sql: MAX(orders.amount)}
  buyers: {sql: COUNT(DISTINCT orders.customer_id)}
  refunds: {sql: SUM(orders.amount), where: orders.refunded = 1, unit: USD}
  kept_sales: {formula: sales - refunds, unit: USD}
  kept_rate: {sql: 100 * (1 - SUM(orders.refunded) / COUNT(orders.id))}
  margin: {sql: SUM(orders.amount - 90)}
  daily_sales: {sql: SUM(orders.amount), over_time: last}
rules:
  no_tests: {table: orders, where: "COALESCE(channel, '') <> 'test'", waivable: true, synonyms: [test orders]}
roles:
  north: {rows: {orders: "customer_id % 3 = 0"}}
"""
REGIONS, CHANNELS = ("north", "south", "west"), ("web", "app", "store", None)
PRICES = {"tea": 20, "pots": 100, "cups": 120, "trays": 140}


def orders(change, seed, days, daily):
    """`change` gives what becomes of an order: itself, another, or None. `day` counts from the last Monday."""
    chance = random.Random(seed)
    for day in range(7 - days, 7):
        mean = daily * (1.4 if day % 7 > 4 else 1)
        for _ in range(round(chance.gauss(mean, mean**0.5))):
            customer, product = chance.randrange(900), chance.choice(list(PRICES))
            order = {"day": day, "customer": customer, "channel": chance.choice(CHANNELS), "product": product}
            order |= {"refunded": int(chance.random() < 0.05), "amount": PRICES[product] * chance.choice((1, 1, 2))}
            if order := change(order | {"region": REGIONS[customer % 3], "luck": chance.random()}):
                yield MONDAY + timedelta(day), *list(order.values())[1:6]


@pytest.fixture
def open_shop(servers, tmp_path):
    with ExitStack() as stack:

        def build(change, engine="sqlite", seed=0, days=42, daily=150):
            database = servers.create(engine)
            database.run(
                "CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(9), region VARCHAR(9), tier VARCHAR(9))"
            )
            database.run(
                "CREATE TABLE orders (id INTEGER PRIMARY KEY, day DATE, customer_id INTEGER, channel VARCHAR(9),"
                " product VARCHAR(9), refunded INTEGER, amount DECIMAL(9, 2),"
                " FOREIGN KEY (customer_id) REFERENCES customers (id))"
            )
            database.insert("customers", [(n, f"name{n}", REGIONS[n % 3], f"tier{n % 2}") for n in range(900)])
            database.insert("orders", [(n, *row) for n, row in enumerate(orders(change, seed, days, daily))])
            database.close()
            (tmp_path / FILE_NAME).write_text(f"database: {database.url}\n{PROJECT}", encoding="utf-8")
            return stack.enter_context(Service(load_project(tmp_path), Settings(now="2026-10-15T10:00:00")))

        yield build
