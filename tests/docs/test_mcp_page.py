"""docs/mcp.md and docs/tracing.md, against a real client and a real log."""

import json
import re
import shlex

import anyio
from mcp import Client, StdioServerParameters

from tests.docs.pages import blocks, rows
from tests.support.scripted import sql_plan
from tests.support.shop import TIEOUT, environment

PAGE = "docs/mcp.md"


def test_the_clients_settings_start_a_server_with_the_tools_that_are_listed(shop, tmp_path):
    [settings] = blocks(PAGE, "json")
    server = json.loads(settings)["mcpServers"]["tieout"]
    assert shlex.split(blocks(PAGE, "sh")[0].partition(" -- ")[2]) == [server["command"], *server["args"]]

    async def tools(*flags):
        arguments = [word.replace("/path/to/project", str(shop.folder)) for word in (*server["args"], *flags)]
        async with Client(StdioServerParameters(command=TIEOUT, args=arguments, cwd=tmp_path, env=environment())) as it:
            return {tool.name: list(tool.input_schema["properties"]) for tool in (await it.list_tools()).tools}

    shop.edit("\nroles:\n", '\nwrites: {database: "sqlite:///demo-shop.sqlite", tables: [orders]}\nroles:\n')
    offered = anyio.run(tools, "--role", "steward")
    listed = dict(re.findall(r"`(\w+)\((.*?)\)`", " ".join(row[0] for row in rows(PAGE, "tool"))))
    assert offered.keys() == listed.keys()
    for name, signature in listed.items():
        named = re.findall(r"\w+", signature)
        assert named == offered[name][: len(named) if "…" in signature else None]


def test_the_example_of_a_log_line_has_the_keys_of_a_real_one(shop, model):
    model.will_say(sql_plan("SELECT MAX(amount) AS largest FROM orders"), "The largest was {largest}.")
    shop.run("ask", "what was the biggest basket ever?", TIEOUT_MODEL="m", TIEOUT_BASE_URL=model.url)
    lines = map(json.loads, (shop.folder / ".tieout/tieout.log").read_text("utf-8").splitlines())
    real = next(line for line in lines if line["event"] == "model")
    assert json.loads(blocks("docs/tracing.md", "json")[0]).keys() == real.keys()
