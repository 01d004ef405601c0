"""Opening the demo's board of 12 tiles through a real `tieout serve`, against asking for the same tiles one by one.

The server's CPU time is read from /proc, so this needs Linux.
"""

from functools import partial

from benchmarks.measuring import milliseconds, race, show
from benchmarks.serve import cpu_seconds
from tests.support.server import serve
from tests.support.shop import Shop
from tieout.onboarding.demo import make_demo
from tieout.project import load_project

ROUNDS = 12
CONTROLS = {"period": "last month", "filters": [{"column": "orders.channel", "values": ["store"]}]}


def run(folder, options):
    make_demo(folder)
    questions = [tile.ask for tile in load_project(folder).boards["morning"].tiles]
    with serve(Shop(folder, None)) as server:
        client = server.client("ann")

        def view(controls, _=None):
            tiles = client.post("/boards/morning/view", json={"controls": controls}).json()["tiles"]
            assert [tile["problem"] for tile in tiles] == [None] * 12

        def ask_each(_):
            assert all(client.post("/chat", json={"message": each}).json()["status"] == "done" for each in questions)

        ways = {
            "the board": partial(view, None),
            "with a period and a filter": partial(view, CONTROLS),
            "12 questions": ask_each,
        }
        first = {name: milliseconds(way, None) for name, way in ways.items()}
        warm, cpu = race(ways, range(ROUNDS)), race(ways, range(ROUNDS), clock=partial(cpu_seconds, server))
    rows = {
        name: {
            "first, ms": first[name],
            "warm, ms": warm[name],
            "server CPU, ms": cpu[name],
            "÷ questions": warm[name] / warm["12 questions"],
        }
        for name in ways
    }
    show("", rows)
