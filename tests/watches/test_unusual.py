"""How often an alert on unusual values is right, on generated stores whose sales have a weekly pattern."""

import random
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta

from tests.analysis.test_unusual import daily
from tieout.app import Service
from tieout.project import FILE_NAME, Settings, load_project

STORES, DAYS, FIRST = 300, 90, date(2026, 1, 5)
PROJECT = "database: sqlite:///sales.db\ntables: {sales: {time: day}}\nmetrics: {takings: {sql: SUM(sales.amount)}}\n"


def test_drops_of_a_fifth_are_caught_and_ordinary_days_are_not(tmp_path, add):
    rng = random.Random(1)
    rows = [
        (str(FIRST + timedelta(day)), f"s{store}", amount * (0.8 if day == DAYS - 1 else 1))
        for store in range(STORES)
        for day, amount in enumerate(daily(rng, DAYS + store % 7)[store % 7 :])
    ]
    with closing(sqlite3.connect(tmp_path / "sales.db")) as database, database:
        database.execute("CREATE TABLE sales (day DATE, store TEXT, amount REAL)")
        database.executemany("INSERT INTO sales VALUES (?, ?, ?)", rows)
    (tmp_path / FILE_NAME).write_text(PROJECT, encoding="utf-8")
    with Service(load_project(tmp_path), Settings(now="2026-03-30T09:00:00")) as service:
        watch, firing = add(service, "takings by store yesterday", when="unusual", to=()), []
        for day in range(DAYS - 4, DAYS + 1):
            service.settings.__dict__["now"] = datetime.fromisoformat(f"{FIRST + timedelta(day)}T09:00")
            assert service.watch_runs.run_now(watch.id, service.project.operator()).status != "failed"
            firing.append(len(service.store.watches.get(watch.id).firing))
    *ordinary, dropped = firing
    assert sum(ordinary) < 0.01 * STORES * len(ordinary)
    assert dropped >= 0.9 * STORES
