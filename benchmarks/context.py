"""How fast `get_context` is on a large schema, and how often it holds every table that a question needs.

With no --database, it makes a schema of its own, which measures speed alone. It runs by words alone, and then with the
embeddings that TIEOUT_EMBEDDINGS names, which need their extra.
"""

import json
import random
import sqlite3
import time
from contextlib import closing
from itertools import product
from pathlib import Path
from statistics import median, quantiles

from benchmarks.measuring import show
from tieout.app.workspace import Workspace
from tieout.engines import open_engine
from tieout.language.identifiers import words
from tieout.project import FILE_NAME, Project, Settings, load_project, load_settings
from tieout.store import Store

TABLES, ROWS, QUESTIONS = 841, 200, 200
THINGS = words("""
    account asset batch branch budget campaign carrier claim contract coupon customer depot device employee invoice
    lead lease licence meter parcel payment permit policy product project refund route shift ticket
""")


def make_schema(file: Path) -> list[dict]:
    chance, names = random.Random(0), ["_".join(pair) for pair in product(THINGS, repeat=2)][:TABLES]
    with closing(sqlite3.connect(file)) as database, database:
        for name in names:
            columns = f"name TEXT, status TEXT, amount REAL, made TEXT, parent REFERENCES {chance.choice(names)}"
            database.execute(f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, {columns})")
            rows = ((n, f"{name} {n}", chance.choice(THINGS), n / 4, "2025-01-31", n) for n in range(ROWS))
            database.executemany(f"INSERT INTO {name} VALUES (?, ?, ?, ?, ?, ?)", rows)
    return [{"question": f"Total amount of each {name} by status"} for name in chance.sample(names, QUESTIONS)]


def measure(project: Project, settings: Settings, cases: list[dict]) -> dict:
    with closing(open_engine(project)) as engine, closing(Store(project.folder)) as store:
        workspace = Workspace(project, settings, engine, store)
        seconds, sizes, found = [], [], []
        for case in cases:
            started = time.perf_counter()
            context = workspace.knowledge.context(
                case["question"], project.operator(), case.get("keywords", ()), settings.context_tokens
            )
            seconds.append(time.perf_counter() - started)
            sizes.append(len(context.text.encode()))
            if "tables" in case:
                found.append(set(map(str.casefold, case["tables"])) <= set(map(str.casefold, context.tables)))
    first, *warm = seconds
    return {
        "tables": len(workspace.catalog.tables),
        "median bytes": median(sizes),
        "first call, s": first,
        "median ms": median(warm) * 1000,
        "p95 ms": quantiles(warm, n=20)[-1] * 1000,
    } | ({"has every table": f"{sum(found) / len(found):.1%}"} if found else {})


def run(folder, options):
    if url := options.database:
        cases = [json.loads(line) for line in options.cases.read_text(encoding="utf-8").splitlines()]
    else:
        url, cases = "sqlite:///large.sqlite", make_schema(folder / "large.sqlite")
    (folder / FILE_NAME).write_text(f"database: {url}\n", encoding="utf-8")
    project, settings = load_project(folder), load_settings(folder)
    ways = {"words alone": settings.model_copy(update={"embeddings": "off"}), "with embeddings": settings}
    show(f"{len(cases)} questions", {name: measure(project, way, cases) for name, way in ways.items()})
