"""The view that clients with MCP Apps show under a tool call: its report, with the chart and the traced figures.

The view reads the report as a resource, so a client with no Apps pays for neither its bytes nor its drawing.
"""

from importlib.resources import files
from io import BytesIO
from urllib.parse import urlsplit

from mcp import types

from tieout.app import Service
from tieout.errors import Refusal
from tieout.language.scripts import script_of
from tieout.project import Caller
from tieout.report import Report
from tieout.report.export import ExportTable, write_report
from tieout.tools import Output

EXTENSION = "io.modelcontextprotocol/ui"
MEDIA_TYPE = "text/html;profile=mcp-app"
VIEW_URI = "ui://tieout/report"
TOOLS_WITH_VIEW = ("ask", "query_metrics", "execute_sql")
REPORT_KEY = "tieout/report"
"""In a result's `_meta`: the resource that holds its report."""

VIEW = types.Resource(uri=VIEW_URI, name="report", title="tieout's report", mime_type=MEDIA_TYPE)


def report_uri(output: Output, words: str) -> str | None:
    if output.get("report", {}).get("sections"):
        return f"tieout://reports/{output['trace_id']}"
    if "query_id" in output:
        return f"tieout://results/{output['query_id']}?language={script_of(words)}"
    return None


def read_resource(service: Service, uri: str, caller: Caller) -> types.TextResourceContents:
    if uri == VIEW_URI:
        page = (files(__package__) / "view.html").read_text(encoding="utf-8")
        return types.TextResourceContents(
            uri=uri, mime_type=MEDIA_TYPE, text=page, _meta={"ui": {"prefersBorder": True}}
        )
    report, file = _report_at(service, uri, caller), BytesIO()
    write_report(report, [ExportTable(section) for section in report.sections], "html", file)
    return types.TextResourceContents(uri=uri, mime_type="text/html", text=file.getvalue().decode())


def _report_at(service: Service, uri: str, caller: Caller) -> Report:
    caller.require("ask")
    parts = urlsplit(uri)
    kind, id_ = (parts.scheme, parts.netloc), parts.path.removeprefix("/")
    if kind == ("tieout", "results"):
        return service.reports.of_results([id_], caller, "zh" if parts.query == "language=zh" else "en")
    if kind == ("tieout", "reports") and (report := service.reports.get(id_, caller).answer.queried):
        return report
    raise Refusal("not_found", "There is no such resource.")
