import json
from dataclasses import dataclass

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.support.scripted import sql_plan
from tests.support.standin import StandIn

OPEN = "How many orders were squeezed into weekends?"
LOOK = {"tools": [{"tool": "execute_sql", "arguments": {"sql": "SELECT MIN(placed_at) AS first FROM orders"}}]}
PLAN = sql_plan("SELECT COUNT(*) AS orders FROM orders WHERE strftime('%w', placed_at) IN ('0', '6')")
DRAFT = "Weekends had {orders} orders."


@dataclass
class Span:
    name: str
    trace_id: str
    id: str
    parent_id: str
    start: int
    end: int
    failed: bool
    attributes: dict


class Collector(StandIn):
    """An OTLP/HTTP endpoint. It keeps whatever else it is sent, too."""

    def __init__(self):
        super().__init__()
        self.requests = []

    def reply(self, request):
        self.requests.append((request.target, request.headers, request.body))
        return 200, "", {}

    @property
    def received(self):
        return b"".join(body for _, _, body in self.requests).decode(errors="ignore")

    def spans(self):
        batches = (ExportTraceServiceRequest.FromString(body) for _, _, body in self.requests)
        scopes = (scope for batch in batches for each in batch.resource_spans for scope in each.scope_spans)
        return sorted((_span(span) for scope in scopes for span in scope.spans), key=lambda span: span.start)


def _span(span):
    ids = (span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex())
    attributes = {pair.key: getattr(pair.value, pair.value.WhichOneof("value")) for pair in span.attributes}
    return Span(span.name, *ids, span.start_time_unix_nano, span.end_time_unix_nano, span.status.code == 2, attributes)


def tree(spans, parent_id="", depth=0):
    lines = []
    for span in spans:
        if span.parent_id == parent_id:
            lines += ["  " * depth + span.name, *tree(spans, span.id, depth + 1)]
    return lines


def outline(trace):
    return ["  " * step.depth + f"{step.kind} {step.name}" for step in trace.steps]


def log_lines(shop):
    return [json.loads(line) for line in (shop.folder / ".tieout/tieout.log").read_text("utf-8").splitlines()]
