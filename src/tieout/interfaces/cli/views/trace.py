"""A trace, as it is shown in the terminal."""

import json
from collections.abc import Iterator

from rich.text import Text

from tieout.app.traces import StepView, TraceView
from tieout.interfaces.cli.terminal import out, show, text

INDENT = 2


def show_trace(trace: TraceView, *, brief: bool) -> None:
    usage, who = trace.usage, f"{trace.user} ({trace.role})" if trace.role else trace.user
    spent = f"{usage.model_calls:,} model calls, {usage.tokens:,} tokens, cost {usage.cost:,.4f}"
    out.print(text(f"{trace.trace_id}  {trace.at:%Y-%m-%d %H:%M:%S}  {who}", "bold"))
    out.print(text(f"{trace.elapsed_ms:,.0f} ms, {spent if usage.model_calls else 'no model call'}", "dim"))
    if trace.withheld:
        out.print("The content is left out, since it may hold data that you may not see. Try --role.")
    sent: list[object] = []
    for step in trace.steps:
        show(_heading(step), INDENT * step.depth)
        for label, body in () if brief else _parts(step, sent):
            show(text(f"{label}: ", "dim") + text(body), INDENT * (step.depth + 1))
    out.print()


def _heading(step: StepView) -> Text:
    title = step.kind if step.kind in ("question", "query") else f"{step.kind} {step.name}"
    facts = () if step.kind == "node" else step.facts.items()
    details = "  ".join(f"{name}={_plain(value)}" for name, value in facts if value is not None)
    heading = Text.assemble(text(title, "bold green"), text(f"  {step.elapsed_ms:,.1f} ms  {details}".rstrip(), "dim"))
    return heading + text(f"  {step.error}", "bold red") if step.error else heading


def _parts(step: StepView, sent: list[object]) -> Iterator[tuple[str, str]]:
    """Each call to the model repeats the conversation so far, and a message is shown the first time only."""
    for name, value in step.content.items():
        if name != "messages":
            yield name, _plain(value)
            continue
        for message in value:
            if isinstance(message, dict):
                yield message["role"], "(as above)" if message in sent else message["content"]
        sent += value


def _plain(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4f}"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
