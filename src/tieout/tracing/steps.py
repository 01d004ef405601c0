"""A trace and its steps. A step's facts go everywhere; its content may be data, and is never logged."""

import logging
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from tieout.errors import TieoutError
from tieout.project import Caller
from tieout.tracing.deferred import defer

Kind = Literal["request", "question", "node", "tool", "model", "query"]

SUMMED = ("model_calls", "input_tokens", "output_tokens", "bytes_sent", "cost")
"""The facts that a step adds to those of the step around it."""
MAX_CHARACTERS, MAX_ITEMS, MAX_DEPTH = 50_000, 50, 12
_SCALARS = (int, float, type(None))
"""Tested first, since the test for a Mapping is slow."""

log = logging.getLogger("tieout.steps")


@dataclass
class Step:
    kind: Kind
    name: str
    parent_id: str | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    started: float = field(default_factory=time.time)
    elapsed_ms: float = 0
    error: str | None = None
    """A code, or an exception's class."""
    facts: dict[str, Any] = field(default_factory=dict)
    content: dict[str, Any] = field(default_factory=dict)
    purpose: str | None = None
    """Why a client called, where that is fit for the log. It goes nowhere else."""
    discarded: bool = False
    """The work will be begun again elsewhere, so this step leaves no record."""

    def note(self, **facts: object) -> None:
        """Ids, counts and names from the project: nothing that a person, a model or the database said."""
        self.facts |= facts

    def keep(self, **content: object) -> None:
        """Questions, prompts, replies, SQL and rows."""
        self.content |= {name: _excerpt(value) for name, value in content.items() if value}


@dataclass
class Trace:
    id: str
    caller: Caller
    thread_id: str | None = None
    client_id: str | None = None
    """What an MCP client passed, to tie its calls together."""
    parent_id: str | None = None
    """The step, in the client or in another thread, that this work is done for."""
    private: bool = False
    steps: list[Step] = field(default_factory=list)

    @contextmanager
    def scope(self) -> Iterator[None]:
        token = _current.set((self, ()))
        try:
            yield
        finally:
            _current.reset(token)

    def labels(self) -> dict[str, str | None]:
        who = {"user": self.caller.user, "role": self.caller.role}
        return {"trace_id": self.id, "client_trace_id": self.client_id, "thread_id": self.thread_id, **who}


_current: ContextVar[tuple[Trace | None, tuple[Step, ...]]] = ContextVar("trace", default=(None, ()))
"""The trace, and its open steps from the outside in."""


def current_trace() -> Trace | None:
    return _current.get()[0]


def keep_private() -> None:
    """The work handles data that is granted to its asker and not to a role, so nobody else gets its content."""
    if trace := current_trace():
        trace.private = True


def labelled(sql: str) -> str:
    """For the database's own log. The id is always tieout's own hex digits, and never a client's."""
    trace = current_trace()
    return f"/* tieout trace_id={trace.id} */ {sql}" if trace else sql


@contextmanager
def step(kind: Kind, name: str, *, since_ms: float = 0) -> Iterator[Step]:
    """Marks the block, or the function that it decorates. Outside a trace, nothing is recorded."""
    trace, parents = _current.get()
    marked = Step(kind, name, started=time.time() - since_ms / 1000)
    if trace is None:
        yield marked
        return
    marked.parent_id = parents[-1].id if parents else trace.parent_id
    trace.steps.append(marked)
    token = _current.set((trace, (*parents, marked)))
    try:
        yield marked
    except BaseException as error:
        marked.error = error.code if isinstance(error, TieoutError) else type(error).__name__
        marked.keep(error=isinstance(error, TieoutError) and str(error))
        raise
    finally:
        marked.elapsed_ms = round(max(time.time() - marked.started, 0) * 1000, 2)  # by one clock, so that steps nest
        if marked.discarded:
            trace.steps.remove(marked)
        else:
            for fact in marked.facts.keys() & SUMMED if parents else ():
                parents[-1].facts[fact] = parents[-1].facts.get(fact, 0) + marked.facts[fact]
            defer(lambda: _log(marked, parents))
        _current.reset(token)


def _log(marked: Step, parents: tuple[Step, ...]) -> None:
    where: dict[str, str] = {
        each.kind: each.name for each in (*parents, marked) if each.kind in ("node", "tool", "model")
    }
    fields = {
        **where,
        "latency_ms": marked.elapsed_ms,
        **marked.facts,
        "purpose": marked.purpose,
        "error": marked.error,
    }
    log.info(marked.kind, extra={"fields": fields, "ended": marked.started + marked.elapsed_ms / 1000})


def _excerpt(value: Any, depth: int = MAX_DEPTH) -> Any:
    """A copy that is small enough to keep. It says where it is cut."""
    if isinstance(value, str):
        return value if len(value) <= MAX_CHARACTERS else f"{value[:MAX_CHARACTERS]}…"
    if isinstance(value, _SCALARS) or not isinstance(value, (list, tuple, Mapping)):
        return value
    if not depth:
        return "…"
    cut = len(value) - MAX_ITEMS
    if not isinstance(value, (list, tuple)):
        kept = {key: _excerpt(item, depth - 1) for key, item in islice(value.items(), MAX_ITEMS)}
        return kept | {"…": f"{cut:,} more"} if cut > 0 else kept
    return [_excerpt(item, depth - 1) for item in value[:MAX_ITEMS]] + ([f"… {cut:,} more"] if cut > 0 else [])
