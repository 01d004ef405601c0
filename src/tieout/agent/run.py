"""One run of the workflow: its state, which is checkpointed and holds no rows, and its dependencies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypedDict

from tieout.agent.budget import BudgetedModel
from tieout.agent.model import ChatMessage
from tieout.agent.plan import AgentPlan, PlanStep
from tieout.agent.provenance import citation_caveats, with_provenance
from tieout.agent.task import NeedsApproval, Progress, Task
from tieout.catalog import Catalog
from tieout.catalog.model import Column
from tieout.engines.syntax.base import Syntax
from tieout.errors import Refusal
from tieout.project import Project
from tieout.report import Report, Reporter
from tieout.retrieval import KnownValues, MissingValue
from tieout.retrieval.filters import compared_values
from tieout.semantic import AnnotatedResult, ListQuery, MetricQuery, SemanticLayer, load_result
from tieout.store import Queries
from tieout.tools import Registry, ToolCall

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class RunState(TypedDict, total=False):
    messages: list[ChatMessage]
    """The conversation with the planner, and later the one with the writer."""
    unmatched: bool
    """The context's tables are a guess, since the schema has none of the question's words."""
    plans: list[str]
    """Each plan so far; the last one is being executed."""
    looks: int
    """The rounds of tool calls so far."""
    repairs: int
    rewrites: int
    query_ids: list[str]
    citations: dict[str, bool]
    draft: str | None
    approval_id: str


def last_plan(state: RunState) -> AgentPlan:
    return AgentPlan.model_validate_json(state["plans"][-1])


class NeedsApprovalError(Exception):
    """Ends the run with no checkpoint to resume from. After approval, its plan is executed from the start."""

    def __init__(self, outcome: NeedsApproval) -> None:
        self.outcome = outcome


@dataclass(frozen=True)
class AgentRun:
    task: Task
    call: ToolCall
    progress: Progress
    model: BudgetedModel
    tools: Registry
    project: Project
    catalog: Catalog
    syntax: Syntax
    metrics: SemanticLayer
    values: KnownValues
    reporter: Reporter
    queries: Queries
    _reports: dict[tuple[str | None, ...], Report] = field(default_factory=dict)
    """By draft and query ids. A draft is checked by writing its report, which is needed again when the run ends."""

    def execute(self, step: PlanStep) -> AnnotatedResult:
        if step.typed is not None:
            return self.metrics.run(step.typed, self.call.caller, self.call.today, self.task.question)
        return self.metrics.run_sql(step.sql or "", self.call.caller, self.task.question)

    def check_filter_values(self, step: PlanStep) -> None:
        """A misspelt value matches no rows, or excludes none, and the result still looks right. So it is refused."""
        if step.typed is not None:
            named = list(_filter_values(step.typed, self.catalog))
        else:
            named = compared_values(self.syntax.parse(step.sql or ""), self.catalog, self.syntax, negated_too=True)
        if missing := self.values.missing(named, self.call.caller):
            hint = "If no stored value is meant, send the same plan again."
            raise Refusal("unknown_value", " ".join(map(_describe, missing)), hint)

    def results(self, state: RunState) -> tuple[AnnotatedResult, ...]:
        return tuple(load_result(self.queries, id_, self.call.caller) for id_ in state["query_ids"])

    def only_query(self, state: RunState) -> MetricQuery | ListQuery | None:
        """As it ran, but with the period as planned: a month cut at today would no longer compare as a month."""
        match last_plan(state).steps, self.results(state)[0].metadata.query:
            case [PlanStep(typed=MetricQuery() | ListQuery() as planned)], MetricQuery() | ListQuery() as executed:
                return executed.model_copy(update={"period": planned.period})
        return None

    def report(self, state: RunState) -> Report:
        """Raises a refusal if the draft fails the figure check."""
        if (key := (state.get("draft"), *state["query_ids"])) not in self._reports:
            self._reports[key] = self._write_report(state)
        return self._reports[key]

    def figures_in(self, text: str) -> set[str]:
        """The numbers that would need a result to support them. A date or a rank does not."""
        return {figure.text for figure in self.reporter.verify(text, ()).figures if not figure.supported}

    def figures_from_nowhere(self, reply: str) -> set[str]:
        """A reply in words may repeat the numbers in the question and in the project's definitions, and no others."""
        project = self.project
        specs = (*project.metrics.values(), *project.segments.values(), *project.rules.values())
        known = set(NUMBER.findall(" ".join((self.task.question, *(each.model_dump_json() for each in specs)))))
        return {figure for figure in self.figures_in(reply) if not set(NUMBER.findall(figure) or [figure]) <= known}

    def _write_report(self, state: RunState) -> Report:
        reporter, task, citations = self.reporter, self.task, state["citations"]
        steps = last_plan(state).steps
        results = [
            with_provenance(*done, citations, self.project, self.syntax)
            for done in zip(self.results(state), steps, strict=True)
        ]
        # The model writes the titles too, so one with an unsupported figure is dropped.
        titles = [step.title if step.title and reporter.verify(step.title, results).ok else "" for step in steps]
        draft, notes = state.get("draft"), (*task.notes, *citation_caveats(citations, task.language))
        return reporter.write(
            task.question, task.language, results, draft=draft, titles=titles, notes=notes, display=task.display
        )


def _describe(missing: MissingValue) -> str:
    nearest = f" The nearest stored values are {', '.join(map(repr, missing.nearest))}." if missing.nearest else ""
    return f"{missing.column.ref} holds no value {missing.value!r}.{nearest}"


def _filter_values(query: MetricQuery | ListQuery, catalog: Catalog) -> Iterator[tuple[Column, str]]:
    for condition in (*query.filters, *(query.share_of if isinstance(query, MetricQuery) else ())):
        column = catalog.column(condition.column)
        if column.kind == "text" and condition.op in ("in", "not_in"):
            yield from ((column, str(value)) for value in condition.values)
