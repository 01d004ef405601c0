"""Each feature through each interface, on PostgreSQL, at the demo's size and at ten times that.

A command is a new process each time. Where HTTP has no route of its own for a tool, the call goes to /mcp.
"""

import json
from contextlib import ExitStack
from functools import partial
from statistics import median
from tempfile import mkdtemp

from benchmarks import stdio
from benchmarks.inputs import Inputs
from benchmarks.measuring import megabytes, milliseconds, show
from benchmarks.shop import make_shop
from tests.http.helpers import steps, submit, using
from tests.support.scripted import ScriptedModel, sql_plan
from tests.support.server import serve
from tests.support.servers import Servers
from tests.support.shop import TIEOUT, environment

SIZES = (1, 10)
CALLS = {"CLI": 5, "HTTP": 40, "MCP": 40}
ROLE = "steward"
OPEN_QUESTION = "Where do the regular members who spend the most live?"


class Interfaces:
    def __init__(self, shop, url, model, stack):
        self.shop, self.url, self._model = shop, url, model
        self._variables = using(model) | {"TIEOUT_EMBEDDINGS": "off"}
        self.cli("sync")
        self.server = stack.enter_context(serve(shop, **self._variables))
        self.http = self.server.client("ann", ROLE)
        command = [TIEOUT, "mcp", "--role", ROLE]
        self._stdio = stack.enter_context(stdio.connect(command, shop.folder, environment(**self._variables)))

    def cli(self, *arguments):
        done = self.shop.run(*arguments, **self._variables)
        assert done.returncode == 0, done

    def get(self, path, **parameters):
        return self.http.get(path, params=parameters).raise_for_status()

    def post(self, path, **body):
        headers = {"Accept": "application/json, text/event-stream"}
        return self.http.post(path, json=body, headers=headers).raise_for_status().json()

    def mcp(self, tool, **arguments):
        return json.loads(self._stdio.call(tool, **arguments))

    def remote_mcp(self, tool, **arguments):
        reply = self.post(
            "/mcp", jsonrpc="2.0", id=1, method="tools/call", params={"name": tool, "arguments": arguments}
        )
        return json.loads(stdio.text_of(reply))

    def ask(self, draw):
        return {
            "CLI": lambda: partial(self.cli, "ask", draw()),
            "HTTP": lambda: partial(_answered, self.post, "/chat", message=draw()),
            "MCP": lambda: partial(_answered, self.mcp, "ask", question=draw()),
        }

    def tool(self, name, draw):
        """`draw` is given the interface's way to call a tool, for arguments that come from an earlier call."""
        return {
            "HTTP": lambda: partial(self.remote_mcp, name, **draw(self.remote_mcp)),
            "MCP": lambda: partial(self.mcp, name, **draw(self.mcp)),
        }

    def query(self, draw):
        return {"CLI": lambda: partial(self.cli, "sql", draw())} | self.tool("execute_sql", lambda _: {"sql": draw()})

    def export(self, draw, kind):
        def download():
            answer = self.post("/chat", message=draw())
            return partial(self.get, f"/reports/{answer['trace_id']}/export", format=kind)

        return {"CLI": lambda: partial(self.cli, "ask", draw(), "--export", f"report.{kind}"), "HTTP": download}

    def planned(self, sql):
        self._model.will_say(sql_plan(sql), "{name[1]} leads, with {sales[1]}.")
        return OPEN_QUESTION


def features(interfaces, inputs):
    """For each feature and interface, a function that draws an input and gives the work to time."""

    def draft(call):
        result = call("execute_sql", sql=inputs.join())
        text = " ".join(f"{name} had {orders} orders and sales of {sales}." for name, orders, sales in result["rows"])
        return {"text": text, "query_ids": [result["query_id"]]}

    def job(question):
        assert steps(interfaces.http, submit(interfaces.http, {"message": question}))[-1]["status"] == "done"

    def command(*arguments):
        return {"CLI": lambda: partial(interfaces.cli, *arguments)}

    return {
        "`--help`": command("--help"),
        "a direct answer": interfaces.ask(inputs.question),
        "the same as a job": {"HTTP": lambda: partial(job, inputs.question())},
        "a planned answer, less the model's time": interfaces.ask(lambda: interfaces.planned(inputs.join())),
        "SQL, one row": interfaces.query(inputs.point),
        "SQL, a join": interfaces.query(inputs.join),
        "SQL, 1,000 rows": interfaces.query(inputs.many_rows),
        "`query_metrics`": interfaces.tool("query_metrics", lambda _: inputs.metric_query()),
        "`get_context`": interfaces.tool("get_context", lambda _: {"question": inputs.question()}),
        "`describe_table`": interfaces.tool("describe_table", lambda _: {"table": "orders"}),
        "`verify_answer`, 12 figures": interfaces.tool("verify_answer", draft),
        "a completion": {"HTTP": lambda: partial(interfaces.get, "/completions", text=inputs.question()[:-4])},
        "an export to Excel": interfaces.export(inputs.question, "xlsx"),
        "an export to HTML": interfaces.export(inputs.question, "html"),
        "a search of reports": command("reports", "sales")
        | {"HTTP": lambda: partial(interfaces.get, "/reports", q="sales")},
        "a fix of 20 rows, proposed": {
            "CLI": lambda: partial(interfaces.cli, "fix", inputs.fix()),
            "HTTP": lambda: partial(interfaces.post, "/approvals", sql=inputs.fix(), reason="a benchmark"),
            "MCP": lambda: partial(interfaces.mcp, "propose_fix", sql=inputs.fix(), purpose="a benchmark"),
        },
        "`init`": {
            "CLI": lambda: partial(
                interfaces.cli, "init", interfaces.url, "-p", mkdtemp(dir=interfaces.shop.folder.parent)
            )
        },
        "`check`": command("check"),
        "`sync`": command("sync"),
    }


def _answered(send, *arguments, **body):
    answer = send(*arguments, **body)
    assert answer["status"] == "done", (body, answer)


def measure(interfaces, inputs):
    def typical_ms(interface, draw):
        return median(milliseconds(draw()) for _ in range(CALLS[interface]))

    rows = {"the idle server, at its start": {"HTTP": megabytes(interfaces.server)}}
    for name, ways in features(interfaces, inputs).items():
        rows[name] = {interface: typical_ms(interface, draw) for interface, draw in ways.items()}
    rows["the idle server, after all this"] = {"HTTP": megabytes(interfaces.server)}
    return {name: dict.fromkeys(CALLS, "") | row for name, row in rows.items()}


def run(folder, options):
    with Servers() as servers, ScriptedModel() as model:
        for times in SIZES:
            shop = make_shop(folder / str(times), database := servers.create("postgres"), times)
            [(orders,)] = database.run("SELECT COUNT(*) FROM orders")
            with ExitStack() as stack:
                interfaces = Interfaces(shop, database.url, model, stack)
                show(f"ms, with {orders:,} orders", measure(interfaces, Inputs(options.seed)))
