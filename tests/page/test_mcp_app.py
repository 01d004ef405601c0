"""The MCP App, in a sandboxed frame under the content policy that the specification gives hosts."""

import httpx2
import pytest
from playwright.sync_api import expect

POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
HOST = """([html, result]) => {
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", srcdoc: html, width: 700 });
  const send = (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");
  addEventListener("message", async ({ data: { id, method, params } }) => {
    if (method === "ui/initialize") send({ id, result: { protocolVersion: params.protocolVersion, hostContext: {} } });
    if (method === "ui/notifications/initialized") send({ method: "ui/notifications/tool-result", params: result });
    if (method === "ui/notifications/size-changed") frame.height = params.height;
    if (method === "resources/read") send({ id, ...(await rpc(method, params)) });
  });
  document.body.append(frame);
}"""


def rpc_as(server, user):
    headers = {"Authorization": f"Bearer {server.token(user)}", "Accept": "application/json, text/event-stream"}

    def rpc(method, params):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        reply = httpx2.post(f"{server.url}/mcp", json=body, headers=headers, timeout=60, trust_env=False).json()
        return {key: reply[key] for key in ("result", "error") if key in reply}

    return rpc


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("ask", {"question": "product sales by category"}),
        ("query_metrics", {"metrics": ["gmv"], "group_by": ["regions"]}),
    ],
)
def test_the_view_shows_the_chart_and_leads_from_a_figure_to_its_cell(browser, plain_server, tool, arguments):
    rpc = rpc_as(plain_server, "ann")
    [listed] = [each for each in rpc("tools/list", {})["result"]["tools"] if each["name"] == tool]
    [view] = rpc("resources/read", {"uri": listed["_meta"]["ui"]["resourceUri"]})["result"]["contents"]
    result = rpc("tools/call", {"name": tool, "arguments": arguments})["result"]
    assert view["mimeType"] == "text/html;profile=mcp-app"
    assert "error" in rpc_as(plain_server, "bob")("resources/read", {"uri": result["_meta"]["tieout/report"]})
    with browser.new_context() as context:
        page = context.new_page()
        page.expose_function("rpc", rpc)
        html = view["text"].replace("<head>", f'<head><meta http-equiv="Content-Security-Policy" content="{POLICY}">')
        page.evaluate(HOST, [html, result])
        frame = page.frame_locator("iframe")
        expect(frame.locator("svg")).to_be_visible()
        (figure := frame.locator(".answer a").last).click()
        expect(frame.locator("td.marked")).to_have_text(figure.inner_text().removeprefix("¥"))
        expect(frame.locator("img")).to_have_count(0)
        assert int(page.locator("iframe").get_attribute("height")) > 300
