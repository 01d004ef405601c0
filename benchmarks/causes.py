"""How long `explain_change` takes on a million rows and ten dimensions, beside one breakdown of the same comparison.

The rows cover a year or, at the worst, only the two weeks that are compared. The first call also samples the columns.
"""

import sqlite3
import time
from contextlib import closing
from functools import partial

import duckdb

from benchmarks.measuring import milliseconds, show
from tieout.app import Service
from tieout.project import FILE_NAME, Settings, load_project

ROWS = 1_000_000
SIZES = (2, 3, 3, 4, 5, 5, 8, 10, 12, 30)
COLUMNS = [f"d{number}" for number in range(len(SIZES))]
WEEK = {"start": "2026-10-05", "end": "2026-10-11"}
PLANTED = {"sales.d3": "v1", "sales.d4": "v2"}
PROJECT = "tables: {sales: {time: day}}\nmetrics: {takings: {sql: SUM(sales.amount)}}\n"
CASES = (("duckdb", 364), ("duckdb", 14), ("sqlite", 364), ("sqlite", 14))

cpu_ms = partial(milliseconds, clock=time.process_time)


def make_project(folder, engine, days):
    labels = ", ".join(f"'v' || hash(i * 16 + {n}) % {size} AS d{n}" for n, size in enumerate(SIZES))
    rows = f"""SELECT * FROM (SELECT DATE '{WEEK["end"]}' - (i * {days} // {ROWS})::INT AS day, {labels},
        (20 + hash(i * 16 + 14) % 400)::DOUBLE AS amount FROM range({ROWS}) t(i))
        WHERE NOT (day >= DATE '{WEEK["start"]}' AND d3 = 'v1' AND d4 = 'v2' AND hash(amount) % 10 < 8)"""
    with closing(duckdb.connect(str(folder / "sales.duckdb"))) as source:
        source.execute(f"CREATE TABLE sales AS {rows}")
        if engine == "sqlite":
            with closing(sqlite3.connect(folder / "sales.sqlite")) as copy, copy:
                copy.execute(f"CREATE TABLE sales (day DATE, {' TEXT, '.join(COLUMNS)} TEXT, amount REAL)")
                source.execute("SELECT * REPLACE (day::TEXT AS day) FROM sales")
                copy.executemany(f"INSERT INTO sales VALUES (?{', ?' * (len(COLUMNS) + 1)})", source.fetchall())
    (folder / FILE_NAME).write_text(f"database: {engine}:///sales.{engine}\n{PROJECT}", encoding="utf-8")


def measure(folder, engine, days):
    folder.mkdir()
    make_project(folder, engine, days)
    with Service(load_project(folder), Settings(now="2026-10-15T10:00:00")) as service:
        call = partial(service.call, caller=service.project.operator())
        explain = partial(call, "explain_change", {"metric": "takings", "period": WEEK})
        breakdown = {"metrics": ["takings"], "period": WEEK, "compare": "previous", "group_by": ["sales.d3"]}
        found = []
        first, later = (cpu_ms(lambda: found.append(explain())) for _ in range(2))
        assert [each["slice"] for each in found[-1]["drivers"]] == [PLANTED]
        one = cpu_ms(partial(call, "query_metrics", breakdown))
    return {"first call": first, "next call": later, "one breakdown": one, "ratio": later / one}


def run(folder, options):
    rows = {f"{engine}, {days} days": measure(folder / f"{engine}{days}", engine, days) for engine, days in CASES}
    show("CPU ms", rows)
