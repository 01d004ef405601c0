"""Steps as OpenTelemetry spans, under the GenAI and database conventions. It needs the extra `otel`."""

import hashlib
import json
from importlib.metadata import version
from typing import Any
from urllib.parse import unquote

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import SpanContext, SpanKind, Status, StatusCode, TraceFlags

from tieout.project import Settings
from tieout.tracing.privacy import scrubbed
from tieout.tracing.steps import Kind, Step, Trace

PATH = "/v1/traces"
TIMEOUT_S = 3
"""Also the longest that a command waits, as it ends, for an endpoint that is down."""

OPERATIONS: dict[Kind, str] = {"question": "invoke_agent", "tool": "execute_tool", "model": "chat"}
SPAN_KINDS: dict[Kind, SpanKind] = {"request": SpanKind.SERVER, "model": SpanKind.CLIENT, "query": SpanKind.CLIENT}
LANGSMITH_KINDS: dict[Kind, str] = {"tool": "tool", "model": "llm"}


class Exporter:
    """It has no part in the global provider, so the spans that libraries make of their own go nowhere."""

    def __init__(self, settings: Settings, database_system: str) -> None:
        endpoint = str(settings.otlp_endpoint).rstrip("/").removesuffix(PATH) + PATH
        # The library's own parser would log a header that it cannot read, and so the key in it.
        pairs = settings.otlp_headers.get_secret_value().split(",") if settings.otlp_headers else ()
        headers = {name.strip(): unquote(value.strip()) for name, value in (pair.split("=", 1) for pair in pairs)}
        self._processor = BatchSpanProcessor(OTLPSpanExporter(endpoint, headers=headers, timeout=TIMEOUT_S))
        self._database_system = database_system
        self._resource = Resource.create({"service.name": "tieout", "service.version": version("tieout")})
        self._scope = InstrumentationScope("tieout", version("tieout"))

    def send(self, trace: Trace, *, joins_client: bool, with_content: bool) -> None:
        """A client's id that is not joined still gathers its calls, in a trace that is this caller's alone."""
        trace_id = trace.client_id or trace.id
        if trace.client_id and not joins_client:
            trace_id = hashlib.sha256(repr((trace.caller.user, trace.caller.role, trace_id)).encode()).hexdigest()[:32]

        def context(step_id: str) -> SpanContext:
            return SpanContext(int(trace_id, 16), int(step_id, 16), False, TraceFlags(TraceFlags.SAMPLED))

        for step in trace.steps:
            attributes = _common(trace, step) | self._particular(step) | (_content(step) if with_content else {})
            started = int(step.started * 1e9)
            span = ReadableSpan(
                f"{OPERATIONS[step.kind]} {step.name}" if step.kind in OPERATIONS else step.name,
                context(step.id),
                context(step.parent_id) if step.parent_id else None,
                self._resource,
                {name: value for name, value in attributes.items() if value is not None},
                kind=SPAN_KINDS.get(step.kind, SpanKind.INTERNAL),
                status=Status(StatusCode.ERROR, step.error) if step.error else Status(),
                start_time=started,
                end_time=started + int(step.elapsed_ms * 1e6),
                instrumentation_scope=self._scope,
            )
            self._processor.on_end(span)

    def close(self) -> None:
        self._processor.shutdown()  # type: ignore[no-untyped-call]

    def _particular(self, step: Step) -> dict[str, Any]:
        facts = step.facts
        match step.kind:
            case "question":
                return {"gen_ai.agent.name": step.name, "gen_ai.provider.name": "tieout"}
            case "tool":
                return {"gen_ai.tool.name": step.name, "gen_ai.tool.type": "datastore"}
            case "query":
                return {"db.system.name": self._database_system, "db.response.returned_rows": facts.get("rows")}
            case "model":
                return {
                    "gen_ai.provider.name": "openai",  # the protocol, which is all that tieout knows of an endpoint
                    "gen_ai.request.model": step.name,
                    "gen_ai.response.model": facts.get("model"),
                    "gen_ai.response.finish_reasons": facts.get("finish_reason") and (facts["finish_reason"],),
                    **{f"gen_ai.usage.{name}": facts.get(name) for name in ("input_tokens", "output_tokens")},
                    # With no price set, a cost of 0 would override the one that the backend works out.
                    "gen_ai.usage.cost": facts.get("cost") or None,
                }
        return {}


def _common(trace: Trace, step: Step) -> dict[str, Any]:
    return {
        **{f"tieout.{name}": value for name, value in (trace.labels() | step.facts).items()},
        "gen_ai.operation.name": OPERATIONS.get(step.kind),
        "gen_ai.conversation.id": trace.thread_id,
        "error.type": step.error,
        "user.id": trace.caller.user,
        "session.id": trace.thread_id,
        "langsmith.span.kind": LANGSMITH_KINDS.get(step.kind, "chain"),
        "langsmith.metadata.thread_id": trace.thread_id,
    }


def _content(step: Step) -> dict[str, str | None]:
    content = scrubbed(step.content)
    said = content.get("messages") or [{"role": "user", "content": content.get("question")}]
    replied = [{"role": "assistant", "content": content.get("reply") or content.get("answer")}]
    return {
        "gen_ai.input.messages": _messages(said),
        "gen_ai.output.messages": _messages(replied, finish_reason=step.facts.get("finish_reason", "stop")),
        "gen_ai.tool.call.arguments": _json(content.get("arguments")),
        "gen_ai.tool.call.result": _json(content.get("result")),
        "db.query.text": content.get("sql"),
    }


def _messages(messages: list[Any], **more: str) -> str | None:
    whole = (message for message in messages if isinstance(message, dict) and message["content"])
    return _json([{"role": m["role"], "parts": [{"type": "text", "content": m["content"]}], **more} for m in whole])


def _json(value: object) -> str | None:
    return json.dumps(value, ensure_ascii=False).encode(errors="replace").decode() if value else None
