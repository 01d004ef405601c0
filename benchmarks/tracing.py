"""What tracing adds to a direct answer and to a tool call, on the demo."""

import logging
import time
from contextlib import nullcontext
from functools import partial

from benchmarks.measuring import race, show
from tieout.app import Service
from tieout.onboarding.demo import make_demo
from tieout.project import Caller
from tieout.tracing.logs import start_log

CALLS = 500
ANN = Caller("ann")
WORK = {
    "a direct answer": lambda service, _: service.ask("sales last month by channel", ANN),
    "execute_sql, 1 row": lambda service, _: service.call("execute_sql", {"sql": "SELECT MAX(id) FROM regions"}, ANN),
    "execute_sql, 1,000 rows": lambda service, _: service.call("execute_sql", {"sql": "SELECT * FROM orders"}, ANN),
}


def run(folder, options):
    make_demo(folder)
    start_log(folder / "tieout.log")
    rows = {}
    with Service.open(folder) as traced, Service.open(folder) as bare:
        bare.traces._recording = lambda _: nullcontext()  # outside a trace, a step logs and stores nothing
        for title, work in WORK.items():
            ms = race({"bare": partial(work, bare), "traced": partial(work, traced)}, range(CALLS), time.process_time)
            rows[title] = {"untraced": ms["bare"], "tracing adds": ms["traced"] - ms["bare"]}
    logging.basicConfig(handlers=[logging.NullHandler()], force=True)  # the log's folder is about to go
    show("CPU ms", rows)
