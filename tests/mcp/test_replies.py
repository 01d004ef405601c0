"""What a client's model is sent, and how much of it."""

import json
import sqlite3
from contextlib import closing

import anyio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mcp import Client

from tests.http.helpers import DRAFT, OPEN, PLAN, Held
from tests.support.scripted import sql_plan
from tests.support.shop import REAL_ORDERS
from tieout.interfaces.mcp import build_server
from tieout.interfaces.mcp.replies import reply_for
from tieout.project import Caller

ORDERS = "SELECT * FROM orders ORDER BY id"


def calls(service, user="ann"):
    """A function that calls a tool, and gives the text of the reply and its structured content."""

    def call(tool, **arguments):
        async def send():
            async with Client(build_server(service, lambda _: Caller(user))) as client:
                return await client.call_tool(tool, arguments)

        reply = anyio.run(send)
        assert len(reply.content[0].text.encode()) <= 25_000
        return reply.content[0].text, reply.structured_content

    return call


@pytest.fixture
def call(shop):
    return calls(shop.service())


@pytest.mark.parametrize("question", ["sales last month", "上月华东线上销售额", "average order value this year"])
def test_an_answer_of_one_figure_is_short_and_starts_with_its_caveats(call, question):
    text, answer = call("ask", question=question)
    assert len(text) < 800
    assert text.index("caveats") < text.index("answer") < text.index("rows")
    assert [figure["value"] for figure in answer["report"]["figures"]] == list(answer["report"]["rows"][0].values())


def test_the_sql_and_the_chart_come_only_when_asked_for(call):
    for tool, arguments, marks in (
        ("ask", {"question": "sales by channel"}, ("is_test", "vega-lite")),
        ("execute_sql", {"sql": "SELECT COUNT(*) FROM orders"}, ("is_test",)),
        ("query_metrics", {"metrics": ["gmv"]}, ("is_test",)),
    ):
        brief, detailed = (call(tool, **arguments, detail=detail)[0] for detail in (False, True))
        assert [(mark in brief, mark in detailed) for mark in marks] == [(False, True)] * len(marks)


def test_the_pages_of_a_result_hold_each_row_once(shop, call):
    _, page = call("execute_sql", sql=f"{ORDERS} LIMIT 900")
    ids = [row[0] for row in page["rows"]]
    assert page["caveats"][0].startswith("Only rows 1 to 100 of 900 are here")
    while "next_offset" in page:
        assert page["truncated"]
        _, page = call("get_result", query_id=page["query_id"], offset=page["next_offset"])
        ids += [row[0] for row in page["rows"]]
    assert [(each,) for each in ids] == shop.sql(f"SELECT id FROM {REAL_ORDERS} ORDER BY id LIMIT 900")
    assert not page["truncated"]


def test_nobody_else_can_page_through_a_result(shop, call):
    _, result = call("execute_sql", sql=ORDERS)
    text, _ = calls(shop.service(), "bob")("get_result", query_id=result["query_id"])
    assert json.loads(text)["error"]["code"] == "unknown_query"


@pytest.mark.parametrize("detail", [False, True])
def test_each_long_section_of_an_answer_says_how_to_go_on(shop, model, detail):
    model.will_say(sql_plan(ORDERS, "SELECT id, name FROM customers ORDER BY id"), "Here they are.")
    _, answer = calls(shop.service(model))("ask", question=OPEN["message"], detail=detail)
    report = answer["report"]
    assert len(report["rows"]) == len(report["sections"][1]["rows"]) == report["next_offset"] == 100
    assert "rows" not in report["sections"][0]
    for section, caveat in zip(report["sections"], report["caveats"], strict=False):
        assert f"get_result with {section['query_id']} and offset 100" in caveat


def test_a_raised_row_limit_gives_programs_every_row_and_models_a_page(shop):
    shop.edit("\nroles:\n", "\nlimits: {max_rows: 2000}\nroles:\n")
    text, result = calls(shop.service())("execute_sql", sql=f"{ORDERS} LIMIT 1500")
    assert (len(json.loads(text)["rows"]), len(result["rows"]), result["truncated"]) == (100, 1500, False)


def test_a_cell_that_is_too_long_for_any_page_is_cut(shop):
    with closing(sqlite3.connect(shop.folder / "demo-shop.sqlite")) as database, database:
        database.execute("UPDATE products SET name = ? WHERE id = 1", ["长" * 40_000])
    _, result = calls(shop.service())("execute_sql", sql="SELECT name FROM products WHERE id = 1")
    assert (next(iter(result)), result["truncated"]) == ("shortened", True)
    assert result["rows"][0][0].endswith("长…")


def test_a_long_skill_is_read_in_pages(shop):
    body = "口径说明。" * 3000
    (folder := shop.folder / "skills/long").mkdir(parents=True)
    (folder / "SKILL.md").write_text(f"---\nname: long\ndescription: Long.\n---\n{body}", encoding="utf-8")
    call, text, page = calls(shop.service()), "", {"next_offset": 0}
    while "next_offset" in page:
        _, page = call("load_skill", name="long", offset=page["next_offset"])
        text += page["text"]
    assert text == body


LONG_TEXTS = st.builds(lambda text, times: text * times, st.sampled_from(["a", "销", '"\n']), st.integers(0, 30_000))
LONG_LISTS = st.builds(lambda item, times: [item] * times, st.sampled_from([7, {"text": "12"}]), st.integers(0, 9000))


@settings(max_examples=30, deadline=None)
@given(st.dictionaries(st.sampled_from(["text", "figures", "error", "preview"]), LONG_TEXTS | LONG_LISTS))
def test_any_output_fits_and_says_if_it_was_cut(output):
    reply = reply_for(output)
    assert len(json.dumps(reply, ensure_ascii=False, separators=(",", ":")).encode()) <= 25_000
    assert reply == output or reply.keys() == {"shortened", *output}


def test_a_long_ask_reports_its_progress(shop, model):
    held, stages = Held(PLAN), []
    model.will_say(held, DRAFT)

    async def on_progress(_, __, stage):
        stages.append(stage)
        if stage == "planning":
            held.release()

    async def ask():
        async with Client(build_server(shop.service(model), lambda _: Caller("ann"))) as client:
            return await client.call_tool("ask", {"question": OPEN["message"]}, progress_callback=on_progress)

    assert anyio.run(ask).structured_content["status"] == "done"
    assert "planning" in stages
