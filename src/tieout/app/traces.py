"""Recording traces, and showing one to its asker or an admin."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from tieout.app.project_files import ProjectFiles
from tieout.errors import Refusal, missing_extra
from tieout.project import Caller, Settings
from tieout.store import Store, Usage
from tieout.store.tables.traces import StoredTrace
from tieout.tracing import Kind, Step, Trace, current_trace, step
from tieout.tracing.deferred import defer
from tieout.tracing.privacy import DataAccess, forget_ambient_telemetry, may_hold_secrets, scrubbed

if TYPE_CHECKING:
    from tieout.tracing.spans import Exporter

MAX_SHOWN = 200
PURPOSE_CHARACTERS = 200
W3C_TRACE_ID = re.compile(r"(?!0+$)[0-9a-f]{32}")


class StepView(BaseModel, frozen=True, defer_build=True):
    kind: Kind
    name: str
    depth: int
    offset_ms: float
    elapsed_ms: float
    error: str | None
    facts: dict[str, Any]
    content: dict[str, Any]


class TraceView(BaseModel, frozen=True, defer_build=True):
    trace_id: str
    client_trace_id: str | None
    user: str
    role: str | None
    thread_id: str | None
    at: datetime
    elapsed_ms: float
    usage: Usage
    withheld: bool
    """The steps have no content, because it may hold data that the viewer may not see."""
    steps: list[StepView]


class Traces:
    def __init__(self, files: ProjectFiles, settings: Settings, store: Store, engine_title: str) -> None:
        forget_ambient_telemetry()
        self._files, self._settings, self._store = files, settings, store
        self._exporter = _exporter(settings, engine_title.lower()) if settings.otlp_endpoint else None
        self._calls: dict[str, Trace] = {}
        """The tool calls in progress. One may be waiting for a job, whose steps then belong under it."""

    def close(self) -> None:
        if self._exporter:
            self._exporter.close()

    @contextmanager
    def call(self, caller: Caller, client_id: str | None = None, parent_id: str | None = None) -> Iterator[None]:
        """Traces a tool call, unless its interface has already started a trace."""
        if current_trace():
            yield
            return
        trace = Trace(new_trace_id(), caller, client_id=client_id, parent_id=parent_id)
        self._calls[trace.id] = trace
        try:
            with self._recording(trace):
                yield
        finally:
            del self._calls[trace.id]

    @contextmanager
    def question(self, trace: Trace, message: str) -> Iterator[Step]:
        if (call := self._calls.get(trace.id)) and call.steps:
            call.thread_id = trace.thread_id
            trace = replace(trace, client_id=call.client_id, parent_id=call.steps[-1].id)
        recording = nullcontext() if call is not None and call is current_trace() else self._recording(trace)
        with recording, step("question", "tieout") as asked:
            asked.keep(question=message)
            yield asked

    def loggable(self, words: str) -> str | None:
        """A client's words about the current call, unless they could hold a masked value."""
        trace = current_trace()
        if not words or trace is None or may_hold_secrets(trace, DataAccess.of(trace.caller, self._files.last_valid())):
            return None
        return str(scrubbed(words[: 2 * PURPOSE_CHARACTERS]))[:PURPOSE_CHARACTERS] or None

    def get(self, name: str | None, viewer: Caller) -> list[TraceView]:
        """The trace with that id, with any that a client grouped under it, the earliest first."""
        name = name or self._store.traces.latest_id(viewer.user) or ""
        owner: Caller | None = viewer
        if "admin" in viewer.can:
            owner = None if _is_label(name) else self._store.traces.owner(name)
        if not (found := self._store.traces.find(name, owner, MAX_SHOWN)):
            hint = f"Pass an answer's trace_id, or a client's. Traces are kept {self._settings.retention_days:g} days."
            raise Refusal("not_found", "You have no such trace.", hint)
        parts: dict[str, list[StoredTrace]] = {}
        for part in found:
            parts.setdefault(part.trace.id, []).append(part)
        return sorted((self._shown(same, viewer) for same in parts.values()), key=lambda shown: shown.at)

    @contextmanager
    def _recording(self, trace: Trace) -> Iterator[None]:
        project = self._files.last_valid()  # a role that is narrowed meanwhile has still seen what it saw
        try:
            with trace.scope():
                yield
        finally:
            if trace.steps:
                defer(lambda: self._save(trace, DataAccess.of(trace.caller, project, private=trace.private)))

    def _save(self, trace: Trace, access: DataAccess) -> None:
        self._store.traces.add(trace, access)
        if self._exporter:
            self._exporter.send(trace, joins_client=self._may_join(trace), with_content=self._may_quote(trace))

    def _may_quote(self, trace: Trace) -> bool:
        """A resumed job may repeat what an earlier attempt saw."""
        return self._settings.otlp_content and not may_hold_secrets(trace, *self._store.traces.access_of(trace.id))

    def _may_join(self, trace: Trace) -> bool:
        """Spans go into the client's own trace, but never into one that another user began."""
        name = trace.client_id
        return bool(name and not _is_label(name) and _same(self._store.traces.owner(name), trace.caller))

    def _shown(self, parts: list[StoredTrace], viewer: Caller) -> TraceView:
        project = self._files.current()
        trace, access = parts[-1].trace, DataAccess.of(viewer, project)
        withheld = not _same(trace.caller, viewer) and not all(access.covers(part.access) for part in parts)
        steps = sorted((each for part in parts for each in part.trace.steps), key=lambda each: each.started)
        began, depths, shown = steps[0].started, dict[str | None, int](), []
        for each in steps:
            depths[each.id] = depths.get(each.parent_id, -1) + 1
            place = {"depth": depths[each.id], "offset_ms": round((each.started - began) * 1000, 2)}
            shown.append(StepView(**vars(each) | place | ({"content": {}} if withheld else {})))
        calls = [each.facts for each in steps if each.kind == "model"]
        return TraceView(
            **trace.labels(),
            at=datetime.fromtimestamp(began, UTC).astimezone(project.zone),
            elapsed_ms=round(max(each.offset_ms + each.elapsed_ms for each in shown), 2),
            usage=Usage(**{name: sum(call.get(name, 0) for call in calls) for name in Usage.model_fields}),
            withheld=withheld,
            steps=shown,
        )


def new_trace_id() -> str:
    """A question that arrives in a tool call shares that call's id."""
    trace = current_trace()
    return trace.id if trace else secrets.token_hex(16)


def _is_label(name: str) -> bool:
    """A name that a client made up, which others may have chosen too."""
    return not W3C_TRACE_ID.fullmatch(name)


def _same(one: Caller | None, other: Caller) -> bool:
    return one is not None and (one.user, one.role) == (other.user, other.role)


def _exporter(settings: Settings, database_system: str) -> "Exporter":
    try:
        from tieout.tracing.spans import Exporter
    except ModuleNotFoundError:
        raise missing_extra("otel", "TIEOUT_OTLP_ENDPOINT") from None
    return Exporter(settings, database_system)
