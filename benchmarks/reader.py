"""How a direct answer's cost grows from a small project to one with 500 metrics and 100,000 known values.

Times are CPU times, so that other work on the machine disturbs them little. A cold `tieout ask` is a new process, in a
project whose values have been read once before.
"""

import random
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measuring import children_time, show, typical_ms
from tests.support.shop import NOW, run_tieout
from tieout.app import Service
from tieout.project import FILE_NAME, Caller
from tieout.questions import Reader, Understood

SIZES = {"small": (5, 100), "large": (500, 100_000)}
TODAY, CALLER = datetime.fromisoformat(NOW).date(), Caller("benchmark")
QUESTIONS = (
    "takings by kind last month",
    "which kind grew fastest last quarter",
    "今年每月营业额和同比",
    "share of takings 3 by kind in May, excluding kind b",
)
PROJECT = """
database: sqlite:///sales.sqlite
default_metric: takings
tables:
  buyers: {label: name}
  sales: {time: sold_at}
metrics:
  takings: {sql: SUM(sales.total), synonyms: [营业额]}
"""
METRIC = "  takings_{0}: {{sql: SUM(sales.total), where: sales.total > {0}, synonyms: [指标{0}金额, figure {0}]}}\n"


def make_project(folder: Path, metrics: int, values: int) -> None:
    chance = random.Random(0)
    names = (f"{chance.choice(('Buyer ', '客户'))}{chance.getrandbits(40):x}" for _ in range(values))
    sales = (
        (chance.randrange(values), chance.choice("abc"), chance.randrange(999), str(TODAY - timedelta(n % 450)))
        for n in range(2000)
    )
    with closing(sqlite3.connect(folder / "sales.sqlite")) as database, database:
        database.execute("CREATE TABLE buyers (id INTEGER PRIMARY KEY, name TEXT)")
        database.execute("CREATE TABLE sales (buyer INTEGER REFERENCES buyers, kind TEXT, total REAL, sold_at DATE)")
        database.executemany("INSERT INTO buyers VALUES (?, ?)", enumerate(names))
        database.executemany("INSERT INTO sales VALUES (?, ?, ?, ?)", sales)
    (folder / FILE_NAME).write_text(PROJECT + "".join(map(METRIC.format, range(1, metrics))), encoding="utf-8")


def measure(folder: Path) -> dict[str, float]:
    cpu_ms = partial(typical_ms, clock=time.process_time)

    def ask():
        run_tieout("ask", QUESTIONS[0], cwd=folder).check_returncode()

    ask()
    with Service.open(folder) as service:
        workspace = service.workspaces.current()
        reader = workspace.reader(CALLER)
        values = workspace.values.of(workspace.metrics.reachable_tables(), CALLER)
        assert all(isinstance(reader.read(question, TODAY), Understood) for question in QUESTIONS)
        return {
            "cold `tieout ask`": typical_ms(ask, 5, children_time),
            "warm answer": median(cpu_ms(partial(service.ask, q, CALLER), 9) for q in QUESTIONS),
            "read and compile": median(cpu_ms(partial(reader.read, q, TODAY), 21) for q in QUESTIONS),
            "decline, with suggestions": cpu_ms(partial(reader.read, "takings on rainy days", TODAY), 9),
            "complete": cpu_ms(partial(reader.complete, "takings for Buyer a"), 21),
            "build a reader": cpu_ms(partial(Reader, workspace.catalog, workspace.metrics, CALLER, values), 5),
        }


def run(folder, options):
    rows = defaultdict(dict)
    for title, size in SIZES.items():
        (folder / title).mkdir()
        make_project(folder / title, *size)
        for name, figure in measure(folder / title).items():
            rows[name][title] = figure
    show("CPU ms", rows)
