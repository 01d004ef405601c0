"""One run of the workflow: its state, which is plain data and holds no rows, and the parts that it works with."""

from dataclasses import dataclass, field
from typing import TypedDict

from tieout.agent.grounds import citation_caveats, grounded
from tieout.agent.meter import Meter
from tieout.agent.model import Message
from tieout.agent.plan import Plan
from tieout.agent.task import OnHold, Progress, Task
from tieout.catalog import Catalog
from tieout.engines.syntax.base import Syntax
from tieout.project import Project
from tieout.report import Report, Reporter
from tieout.retrieval import KnownValues
from tieout.semantic import AnnotatedResult, SemanticLayer, load_result
from tieout.store import Queries
from tieout.tools import Registry, ToolCall


class State(TypedDict, total=False):
    messages: list[Message]
    """The conversation with the planner, and later the one with the writer."""
    unmatched: bool
    """The context's tables are a guess, since the schema has none of the question's words."""
    plans: list[str]
    """Each plan so far; the last one is being carried out."""
    looks: int
    repairs: int
    rewrites: int
    query_ids: list[str]
    citations: dict[str, bool]
    draft: str | None
    approval_id: str


def last_plan(state: State) -> Plan:
    return Plan.model_validate_json(state["plans"][-1])


class PausedError(Exception):
    """Ends the run with no checkpoint to go on from: its plan is carried out afresh, once it is approved."""

    def __init__(self, outcome: OnHold) -> None:
        self.outcome = outcome


@dataclass(frozen=True)
class Run:
    task: Task
    call: ToolCall
    progress: Progress
    model: Meter
    tools: Registry
    project: Project
    catalog: Catalog
    syntax: Syntax
    metrics: SemanticLayer
    values: KnownValues
    reporter: Reporter
    queries: Queries
    _reports: dict[tuple[str | None, ...], Report] = field(default_factory=dict)
    """By draft and query ids. A draft is tied out by writing its report, which the end of the run then needs."""

    def findings(self, state: State) -> tuple[AnnotatedResult, ...]:
        return tuple(load_result(self.queries, id_, self.call.caller) for id_ in state["query_ids"])

    def report(self, state: State) -> Report:
        """Raises a refusal if the draft does not tie out."""
        if (key := (state.get("draft"), *state["query_ids"])) not in self._reports:
            self._reports[key] = self._write_report(state)
        return self._reports[key]

    def figures_in(self, text: str) -> set[str]:
        """Those that would need a result behind them, unlike a date or a rank."""
        return {figure.text for figure in self.reporter.verify(text, ()).figures if not figure.supported}

    def _write_report(self, state: State) -> Report:
        reporter, task, citations = self.reporter, self.task, state["citations"]
        steps = last_plan(state).steps
        findings = [
            grounded(*done, citations, self.project, self.syntax)
            for done in zip(self.findings(state), steps, strict=True)
        ]
        # A title is the model's words too, so it may not carry a figure that nothing supports.
        titles = [step.title if step.title and reporter.verify(step.title, findings).ok else "" for step in steps]
        draft, notes = state.get("draft"), (*task.notes, *citation_caveats(citations, task.language))
        return reporter.write(
            task.question, task.language, findings, draft=draft, titles=titles, notes=notes, display=task.display
        )
