"""Model calls and bytes sent for the same questions, by tieout and by LangChain's SQL agent.

A script plays the shortest right path of each. It measures the protocols, and says nothing of any model's accuracy.
"""

import json
import sys
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.environments import confined, if_it_runs, install_python, tool
from benchmarks.measuring import show
from tests.http.helpers import using
from tests.support.scripted import Raw, ScriptedModel, sql_plan
from tests.support.shop import Shop
from tieout.onboarding.demo import DATABASE, make_demo

LANGCHAIN = ("langchain==1.7.1", "langchain-community==0.4.2", "langchain-openai==1.8.11")


class Case(NamedTuple):
    question: str
    tables: str
    sql: str
    script: tuple
    """What the model says to tieout. With nothing, the question must be answered directly."""


def planned(question, tables, sql, *, say=None, write=None):
    return Case(question, tables, sql, (sql_plan(sql, say=say),) if say else (sql_plan(sql), write))


BY_CHANNEL = (
    "SELECT channel, SUM(amount) AS sales FROM orders WHERE status = 'paid' "
    "AND placed_at >= '2026-02-01' AND placed_at < '2026-03-01' GROUP BY channel"
)
FEBRUARY = {"metrics": ["gmv"], "group_by": ["orders.channel"], "period": {"start": "2026-02-01", "end": "2026-02-28"}}
CASES = {
    "a defined metric, plainly asked": Case("sales by channel last month", "orders", BY_CHANNEL, ()),
    "the same, loosely asked": Case(
        "How much did we rake in through each way of selling in February?",
        "orders",
        BY_CHANNEL,
        ({"steps": [{"query": FEBRUARY}]},),
    ),
    "one table, one figure": planned(
        "How many orders were squeezed into weekends?",
        "orders",
        "SELECT COUNT(*) AS n FROM orders WHERE strftime('%w', placed_at) IN ('0', '6')",
        say="Weekends had {n} orders.",
    ),
    "two tables": planned(
        "Which five cities order most often late at night?",
        "customers, orders",
        "SELECT c.city, COUNT(*) AS n FROM orders o JOIN customers c ON c.id = o.customer_id "
        "WHERE strftime('%H', o.placed_at) >= '22' GROUP BY c.city ORDER BY n DESC LIMIT 5",
        write="{city[1]} leads, with {n[1]}.",
    ),
    "three tables, in Chinese": planned(
        "周末下的单里，哪些品类的平均购买件数最多？",
        "orders, order_lines, products",
        "SELECT p.category, AVG(l.quantity) AS n FROM order_lines l JOIN orders o ON o.id = l.order_id "
        "JOIN products p ON p.id = l.product_id WHERE strftime('%w', o.placed_at) IN ('0', '6') "
        "GROUP BY p.category ORDER BY n DESC",
        write="{category[1]}最多，为 {n[1]}。",
    ),
}


def tool_call(name, **arguments):
    call = {"id": name, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    choice = {"message": {"role": "assistant", "content": None, "tool_calls": [call]}, "finish_reason": "tool_calls"}
    return Raw(200, json.dumps({"choices": [choice]}))


def langchain_script(case, *, checked):
    """Its prompt demands the check, which is a tool that calls the model itself."""
    check = [tool_call("sql_db_query_checker", query=case.sql), case.sql] if checked else []
    look = [tool_call("sql_db_list_tables"), tool_call("sql_db_schema", table_names=case.tables)]
    return [*look, *check, tool_call("sql_db_query", query=case.sql), "The answer."]


def through_tieout(shop):
    for case in CASES.values():
        with ScriptedModel() as model:
            model.will_say(*case.script)
            shop.run("ask", case.question, **using(model)).check_returncode()
        assert len(model.requests) == len(case.script), case.question
        yield model.requests


def through_langchain(shop, python, *, checked):
    scripts = [langchain_script(case, checked=checked) for case in CASES.values()]
    with ScriptedModel() as model:
        for script in scripts:
            model.will_say(*script)
        arguments = [f"sqlite:///{DATABASE}", model.url, *(case.question for case in CASES.values())]
        agent = Path(__file__).with_name("langchain_agent.py")
        tool(python, "-P", agent, *arguments, cwd=shop.folder, env=confined(shop.folder))
    assert not model.replies
    requests = iter(model.requests)
    return [list(islice(requests, len(script))) for script in scripts]


def traffic(requests):
    sent = sum(len(json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()) for body in requests)
    return f"{len(requests)}, {sent / 1000:.1f} KB"


def run(folder, options):
    make_demo(folder)
    shop = Shop(folder, None)
    columns = {"tieout": list(through_tieout(shop))}
    with if_it_runs("LangChain"):
        python = install_python(options.keep / "langchain", *LANGCHAIN, python=sys.executable) / "python"
        columns["LangChain"] = through_langchain(shop, python, checked=True)
        columns["LangChain, skipping its check"] = through_langchain(shop, python, checked=False)
    rows = {title: {name: traffic(asked[n]) for name, asked in columns.items()} for n, title in enumerate(CASES)}
    rows["all"] = {name: traffic([body for each in asked for body in each]) for name, asked in columns.items()}
    show("calls, and bytes sent", rows)
