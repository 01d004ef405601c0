"""`tieout mcp`, through the official client."""

import json
import socket
import sqlite3
import subprocess
from contextlib import closing

import anyio
import pytest
from mcp import Client, StdioServerParameters

from tests.support.shop import REAL_ORDERS, TIEOUT, environment
from tests.tracing.helpers import log_lines

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


def connect(shop, *flags, **how):
    return Client(
        StdioServerParameters(command=TIEOUT, args=["mcp", *flags], cwd=shop.folder, env=environment()), **how
    )


async def call(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert reply.is_error or reply.structured_content == json.loads(reply.content[0].text)
    return json.loads(reply.content[0].text) | {"failed": reply.is_error}


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_a_client_goes_from_context_to_a_verified_answer(shop, mode):
    [(refunded,)] = shop.sql(f"SELECT COUNT(*) FROM {REAL_ORDERS} WHERE status = 'refunded'")
    async with connect(shop, mode=mode) as client:
        assert "orders" in (await call(client, "get_context", question="refunded orders"))["tables"]
        sql = "SELECT COUNT(*) AS orders FROM orders WHERE status = 'refunded'"
        result = await call(client, "execute_sql", sql=sql, purpose="test")
        assert (result["rows"], result["rules_applied"]) == ([[refunded]], ["no_test_accounts"])
        for count, ok in ((refunded, True), (refunded + 7, False)):
            verdict = await call(
                client, "verify_answer", text=f"There are {count} orders.", query_ids=[result["query_id"]]
            )
            assert verdict["ok"] is ok
        verdict = await call(client, "verify_answer", text="There are {orders} orders.", query_ids=[result["query_id"]])
        assert verdict["rendered"] == f"There are {refunded:,} orders."


async def test_every_tool_answers_and_the_list_is_small(shop):
    async with connect(shop) as client:
        tools = (await client.list_tools()).tools
        listing = [tool.model_dump(by_alias=True, exclude_none=True) for tool in tools]
        assert len(json.dumps(listing, separators=(",", ":"))) < 8000
        assert all(tool.annotations.read_only_hint for tool in tools)
        assert "order_lines" in str(await call(client, "list_tables"))
        described = str(await call(client, "describe_table", table="customers"))
        assert "phone" in described
        assert "password_hash" not in described
        assert (await call(client, "get_metric", name="aov"))["formula"] == "gmv / order_count"
        assert "is_test" in (await call(client, "check_sql", sql="SELECT COUNT(*) FROM orders"))["sql"]
        by_year = await call(client, "query_metrics", metrics=["gmv"], grain="year")
        assert [row[0] for row in by_year["rows"]] == ["2024", "2025", "2026"]
        first = await call(client, "ask", question="上月销售额")
        then = await call(client, "ask", question="再按渠道拆一下", thread_id=first["thread_id"])
        assert sum(row["gmv"] for row in then["report"]["rows"]) == pytest.approx(first["report"]["rows"][0]["gmv"])


async def test_errors_have_one_shape(shop):
    async with connect(shop) as client:
        for tool, arguments, code in (
            ("execute_sql", {"sql": "DROP TABLE orders"}, "not_read_only"),
            ("execute_sql", {"sql": "SELECT 1", "role": "steward"}, "bad_arguments"),
            ("execute_sql", {"sql": "SELECT 1", "accept": ["masked_column"]}, "bad_arguments"),
            ("verify_answer", {"text": "1", "query_ids": ["q_0"]}, "unknown_query"),
            ("approve", {}, "unknown_tool"),
        ):
            reply = await call(client, tool, **arguments)
            assert (reply["failed"], reply["error"]["code"], set(reply["error"])) == (
                True,
                code,
                {"code", "message", "hint"},
            )


@pytest.mark.parametrize(("flags", "masked"), [((), True), (("--role", "east_sales"), False)])
async def test_the_role_comes_from_the_command_line(shop, flags, masked):
    async with connect(shop, *flags) as client:
        [[phone]] = (await call(client, "execute_sql", sql="SELECT phone FROM customers WHERE id = 9"))["rows"]
    assert ("*" in phone) is masked


async def test_a_cancelled_call_stops_its_query(shop):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT COUNT(*) FROM n"
    async with connect(shop) as client:
        await call(client, "list_tables")
        with anyio.move_on_after(1):
            await call(client, "execute_sql", sql=endless)
        with closing(sqlite3.connect(shop.folder / ".tieout/state.sqlite")) as state, anyio.fail_after(30):
            while not (
                ended := state.execute("SELECT error_code FROM queries WHERE sql_asked = ?", [endless]).fetchall()
            ):
                await anyio.sleep(0.05)
    assert ended == [("cancelled",)]


async def test_calls_are_recorded_in_order_by_the_time_the_server_ends(shop):
    async with connect(shop) as client:
        first = await client.call_tool("get_context", {"question": "refunded orders"})
        await call(client, "execute_sql", sql="SELECT COUNT(*) FROM orders")
    service = shop.service()
    traces = service.traces.get(first.meta["tieout/trace_id"], service.project.operator())
    assert [trace.steps[1].name for trace in traces] == ["get_context", "execute_sql"]
    [(_, turn)] = service.store.question_log.latest(5)
    assert (turn.question, turn.status) == ("refunded orders", "done")
    assert [line["event"] for line in log_lines(shop)] == ["tool", "request", "query", "tool", "request"]


def greeting(**more):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"} | more}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}).encode() + b"\n"


@pytest.mark.parametrize("shared", [False, True], ids=["a socket each", "one socket"])
def test_it_serves_on_sockets_and_ends_with_its_input(shop, shared):
    requests, stdin = socket.socketpair()
    replies, stdout = (requests, stdin) if shared else socket.socketpair()
    server = subprocess.Popen([TIEOUT, "mcp"], cwd=shop.folder, env=environment(), stdin=stdin, stdout=stdout)
    with server, requests, stdin, replies, stdout, replies.makefile() as lines:
        requests.sendall(greeting(title="long " * 200_000))
        assert json.loads(lines.readline())["result"]["serverInfo"]["name"] == "tieout"
        requests.shutdown(socket.SHUT_WR)
        assert server.wait(30) == 0
