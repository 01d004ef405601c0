"""One run of the workflow: its state, which is checkpointed and holds no rows, and its dependencies."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import zip_longest
from typing import TypedDict

from pydantic import TypeAdapter

from tieout.agent.budget import BudgetedModel
from tieout.agent.messages import say
from tieout.agent.model import ChatMessage
from tieout.agent.plan import AgentPlan, PlanStep
from tieout.agent.provenance import citation_caveats, with_provenance
from tieout.agent.task import NeedsApproval, Preview, Progress, Task
from tieout.analysis import Analyst, Explanation
from tieout.catalog import Catalog
from tieout.catalog.model import Column
from tieout.engines.syntax.base import Syntax
from tieout.errors import Refusal
from tieout.project import Project
from tieout.report import Report, Reporter, StepResult
from tieout.retrieval import KnownValues, MissingValue
from tieout.retrieval.filters import compared_values
from tieout.semantic import ListQuery, MetricQuery, SemanticLayer
from tieout.tools import Registry, ToolCall

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class EarlierStep(TypedDict):
    """A step of an earlier round."""

    step: str
    query_id: str
    is_peek: bool
    """It was a tool call, which the report leaves out unless the answer cites it."""


class StoredExplanation(TypedDict):
    query_ids: list[str]
    content: str


class RunState(TypedDict, total=False):
    messages: list[ChatMessage]
    """The conversation with the planner, and later the one with the writer."""
    unmatched: bool
    """The context's tables are a guess, since the schema has none of the question's words."""
    plans: list[str]
    """Each plan so far; the last one is being executed."""
    looks: int
    """The rounds so far whose results went back to the planner."""
    earlier: list[EarlierStep]
    explanations: dict[str, StoredExplanation]
    """By the query id of their step."""
    written: list[str]
    """The parts of the answer that the planner has written along the way."""
    stopped: bool
    """The loop ended before the planner did."""
    repairs: int
    rewrites: int
    query_ids: list[str]
    """One for each step of the last plan that has run."""
    citations: dict[str, bool]
    draft: str | None
    approval_id: str


def last_plan(state: RunState) -> AgentPlan:
    return AgentPlan.model_validate_json(state["plans"][-1])


def steps_done(state: RunState) -> list[tuple[PlanStep, str]]:
    """Each step that has run, in any round, with its query id."""
    earlier = [(PlanStep.model_validate_json(each["step"]), each["query_id"]) for each in state.get("earlier", [])]
    return [*earlier, *zip(last_plan(state).steps, state["query_ids"], strict=False)]


def whole_plan(state: RunState) -> str:
    """The steps of all rounds as one plan, for a follow-up to build on, or to be run again after approval."""
    last, earlier = last_plan(state), state.get("earlier", [])
    steps = [PlanStep.model_validate_json(each["step"]) for each in earlier if not each["is_peek"] or last.is_answer]
    if not (steps or last.answer):
        return last.compact()
    distinct = {step.compact(): step for step in (*steps, *last.steps)}
    whole = {"steps": list(distinct.values()), "continue": last.continues, "cite": last.cite, "explain": True}
    return AgentPlan.model_validate(whole).compact()


def with_explanations(state: RunState, found: Iterable[StepResult]) -> dict[str, StoredExplanation]:
    """An explanation is kept without its results, which are stored already."""
    return state.get("explanations", {}) | {
        each.results[0].result.query_id: StoredExplanation(
            query_ids=[annotated.result.query_id for annotated in each.results],
            content=_explanations().dump_json(replace(each.explanation, results=())).decode(),
        )
        for each in found
        if each.explanation
    }


@cache
def _explanations() -> TypeAdapter[Explanation]:
    return TypeAdapter(Explanation)


class NeedsApprovalError(Exception):
    """Ends the run with no checkpoint to resume from. After approval, its plan is executed from the start."""

    def __init__(self, outcome: NeedsApproval) -> None:
        self.outcome = outcome


@dataclass(frozen=True)
class AgentRun:
    task: Task
    call: ToolCall
    progress: Progress
    preview: Preview | None
    max_steps: int
    model: BudgetedModel
    tools: Registry
    project: Project
    catalog: Catalog
    syntax: Syntax
    metrics: SemanticLayer
    analyst: Analyst
    values: KnownValues
    reporter: Reporter
    _reports: dict[str, Report] = field(default_factory=dict)
    """A draft is checked by writing its report, which is needed again when the run ends."""
    _executed: dict[str, StepResult] = field(default_factory=dict)
    """By step. A plan that is sent again with one step fixed does not run the others again."""

    def execute(self, step: PlanStep) -> StepResult:
        if (key := step.compact()) not in self._executed:
            self._executed[key] = self._execute(step)
        return self._executed[key]

    def _execute(self, step: PlanStep) -> StepResult:
        caller, today, question = self.call.caller, self.call.today, self.task.question
        if step.explain_change:
            found = self.analyst.explain(step.explain_change.as_query(), caller, today, question)
            return StepResult(found.results, explanation=found)
        if step.typed is not None:
            return StepResult((self.metrics.run_for_report(step.typed, caller, today, question),))
        self.metrics.check_counted_rows(step.sql or "")
        return StepResult((self.metrics.run_sql(step.sql or "", caller, question),))

    def check_filter_values(self, step: PlanStep) -> None:
        """A misspelt value matches no rows, or excludes none, and the result still looks right. So it is refused."""
        if step.typed is not None:
            named = list(_filter_values(step.typed, self.catalog))
        else:
            named = compared_values(self.syntax.parse(step.sql or ""), self.catalog, self.syntax, negated_too=True)
        if missing := self.values.missing(named, self.call.caller):
            hint = "If no stored value is meant, send the same plan again."
            raise Refusal("unknown_value", " ".join(map(_describe, missing)), hint)

    def steps(self, state: RunState) -> list[StepResult]:
        """The results of every round, in the order in which they are numbered."""
        return [self._load(state, step, query_id) for step, query_id in steps_done(state)]

    def only_query(self, state: RunState) -> MetricQuery | ListQuery | None:
        """As it ran, but with the period and filters as planned: a month cut at today no longer compares as a month."""
        shown = {section.query_id for section in self.report(state).sections}
        match [(step, self._load(state, step, id_)) for step, id_ in steps_done(state) if id_ in shown]:
            case [(_, StepResult(explanation=Explanation(query=explained)))]:
                return explained
            case [(PlanStep(typed=MetricQuery() | ListQuery() as planned), StepResult(results=[annotated]))]:
                executed = annotated.metadata.query
                if isinstance(executed, MetricQuery | ListQuery):
                    return executed.model_copy(update={"period": planned.period, "filters": planned.filters})
        return None

    def report(self, state: RunState) -> Report:
        """With no draft, the template completes it. Raises a refusal if a draft fails the figure check."""
        key = repr([state.get(part) for part in ("draft", "written", "stopped", "earlier", "query_ids")])
        if key not in self._reports:
            self._reports[key] = self._write_report(state)
        return self._reports[key]

    def show_so_far(self, state: RunState) -> None:
        if self.preview and has_findings(state):
            self.preview(self.report(state))

    def figures_in(self, text: str) -> set[str]:
        """The numbers that would need a result to support them. A date or a rank does not."""
        return {figure.text for figure in self.reporter.verify(text, ()).figures if not figure.supported}

    def unsupported_figures(self, reply: str) -> set[str]:
        """A reply in words may repeat the numbers in the question and in the project's definitions, and no others."""
        project = self.project
        specs = (*project.metrics.values(), *project.segments.values(), *project.rules.values())
        known = set(NUMBER.findall(" ".join((self.task.question, *(each.model_dump_json() for each in specs)))))
        return {figure for figure in self.figures_in(reply) if not set(NUMBER.findall(figure) or [figure]) <= known}

    def _load(self, state: RunState, step: PlanStep, query_id: str) -> StepResult:
        stored = state.get("explanations", {}).get(query_id)
        loaded = (self.metrics.load(id_, self.call.caller) for id_ in (stored["query_ids"] if stored else [query_id]))
        citations = state.get("citations", {})
        results = tuple(with_provenance(each, step, citations, self.project, self.syntax) for each in loaded)
        explanation = replace(_explanations().validate_json(stored["content"]), results=results) if stored else None
        return StepResult(results, step.title, explanation)

    def _write_report(self, state: RunState) -> Report:
        task, draft, steps = self.task, state.get("draft"), self.steps(state)
        results = [annotated for step in steps for annotated in step.results]
        # A written answer chooses among the earlier rounds' results. The last plan's are always shown.
        optional = [each["is_peek"] or draft is not None for each in state.get("earlier", [])]
        steps = [
            # The model writes the titles too, so one with an unsupported figure is dropped.
            replace(
                step,
                title=step.title if step.title and self.reporter.verify(step.title, results).ok else "",
                always_shown=not is_optional,
            )
            for step, is_optional in zip_longest(steps, optional)
        ]
        notes = [*task.notes, *citation_caveats(state.get("citations", {}), task.language)]
        notes += [say("stopped", task.language)] if state.get("stopped") else []
        drafts = [*state.get("written", []), *([] if draft is None else [draft])]
        return self.reporter.compose(
            task.question,
            task.language,
            steps,
            drafts,
            is_complete=draft is not None,
            notes=notes,
            display=task.display,
        )


def has_findings(state: RunState) -> bool:
    """Whether there is anything to report, if the planner were to stop here."""
    return bool(state.get("query_ids") or any(not each["is_peek"] for each in state.get("earlier", [])))


def _describe(missing: MissingValue) -> str:
    nearest = f" The nearest stored values are {', '.join(map(repr, missing.nearest))}." if missing.nearest else ""
    return f"{missing.column.ref} holds no value {missing.value!r}.{nearest}"


def _filter_values(query: MetricQuery | ListQuery, catalog: Catalog) -> Iterator[tuple[Column, str]]:
    for condition in (*query.filters, *(query.share_of if isinstance(query, MetricQuery) else ())):
        column = catalog.column(condition.column)
        if column.kind == "text" and condition.op in ("in", "not_in"):
            yield from ((column, str(value)) for value in condition.values)
