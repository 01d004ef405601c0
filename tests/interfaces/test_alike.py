"""The terminal, HTTP and MCP give one role the same answers, and the same errors."""

import json
import re

import anyio
import pytest
from mcp import Client, StdioServerParameters

from tests.support.server import serve
from tests.support.shop import TIEOUT, environment

ROLE = "east_sales"
CONVERSATION = ("各渠道上月销售额", "only online", "why is the sky blue", " ", "sales " * 5000)
STATEMENTS = (
    "SELECT id, phone, joined_at FROM customers ORDER BY id LIMIT 3",
    "SELECT channel, MEASURE(gmv) FROM orders GROUP BY 1 ORDER BY 1",
    "SELECT password_hash FROM customers",
    "DELETE FROM orders",
)


def without_ids(reply):
    return json.loads(re.sub(r"\b(?:[qt]_[0-9a-f]+|[0-9a-f]{32}|by-\w+)\b", "ID", json.dumps(reply)))


def at_the_terminal(shop, *arguments):
    return without_ids(json.loads(shop.run(*arguments, "--role", ROLE, "--json").stdout))


def over_mcp(shop, tool, calls):
    async def make():
        started = StdioServerParameters(
            command=TIEOUT, args=["mcp", "--role", ROLE], cwd=shop.folder, env=environment()
        )
        async with Client(started) as client:
            return [
                json.loads((await client.call_tool(tool, each | {"detail": True})).content[0].text) for each in calls
            ]

    return without_ids(anyio.run(make))


@pytest.fixture
def over_http(shop):
    with serve(shop) as server:
        client = server.client("ann", ROLE)
        yield lambda message: without_ids(
            client.post("/chat", json={"message": message, "thread_id": "by-http"}).json()
        )


def test_a_conversation(shop, over_http):
    typed = [at_the_terminal(shop, "ask", question, "--thread", "by-hand") for question in CONVERSATION]
    assert [reply.get("status", "error") for reply in typed] == ["done", "done", "needs_model", "error", "error"]
    assert [over_http(question) for question in CONVERSATION] == typed
    assert over_mcp(shop, "ask", [{"question": each, "thread_id": "by-client"} for each in CONVERSATION]) == typed


def test_sql(shop):
    typed = [at_the_terminal(shop, "sql", statement) for statement in STATEMENTS]
    assert ["error" in reply for reply in typed] == [False, False, True, True]
    assert over_mcp(shop, "execute_sql", [{"sql": statement} for statement in STATEMENTS]) == typed
