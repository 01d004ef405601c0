"""Answering a question with the model: build its context, run the graph, and return the outcome."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, cast

from tieout.agent import prompting
from tieout.agent.budget import BudgetedModel
from tieout.agent.messages import say
from tieout.agent.model import ChatModel
from tieout.agent.run import AgentRun, NeedsApprovalError, RunState, last_plan, whole_plan
from tieout.agent.task import (
    Declined,
    NeedsClarification,
    Outcome,
    PreferenceStated,
    Preview,
    Progress,
    Proposed,
    Reported,
    Task,
)
from tieout.analysis import Analyst
from tieout.catalog import Catalog
from tieout.engines import Engine
from tieout.errors import Refusal
from tieout.project import Settings
from tieout.report import Reporter
from tieout.report.in_words import report_in_words
from tieout.report.names import DisplayNames
from tieout.retrieval import KnownValues
from tieout.retrieval.knowledge import Knowledge
from tieout.semantic import SemanticLayer
from tieout.store import UsageLedger
from tieout.tools import Registry, ToolCall
from tieout.tracing import step

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig
    from langgraph.checkpoint.base import BaseCheckpointSaver

    from tieout.agent.graph import Graph


@dataclass(frozen=True)
class Workflow:
    model: ChatModel
    tools: Registry
    settings: Settings
    catalog: Catalog
    engine: Engine
    metrics: SemanticLayer
    analyst: Analyst
    values: KnownValues
    knowledge: Knowledge
    reporter: Reporter
    ledger: UsageLedger
    checkpoints: Callable[[], "BaseCheckpointSaver[str]"]
    """Opened on first use, because only a job needs them."""
    _graph: Callable[["BaseCheckpointSaver[str] | None"], "Graph"] = field(default_factory=lambda: cache(_load_graph))

    def run(self, task: Task, call: ToolCall, progress: Progress, preview: Preview | None = None) -> Outcome:
        project = self.catalog.project
        run = AgentRun(
            task=task,
            call=replace(call, by_planner=True),
            progress=progress,
            preview=preview,
            max_steps=self.settings.question_steps,
            model=BudgetedModel(self.model, self.settings, self.ledger, project.zone, task, call.caller.user),
            tools=self.tools,
            project=project,
            catalog=self.catalog,
            syntax=self.engine.syntax,
            metrics=self.metrics,
            analyst=self.analyst,
            values=self.values,
            reporter=self.reporter,
        )
        try:
            state = self._with_checkpoints(run) if task.resumable else self._without_checkpoints(run)
        except NeedsApprovalError as pause:
            return pause.outcome
        plan = last_plan(state)
        if state.get("stopped") or plan.steps or plan.is_answer:
            return Reported(run.report(state), run.only_query(state), whole_plan(state))
        if plan.is_proposal:
            return Proposed(state["approval_id"], plan.compact())
        if plan.ask:
            return NeedsClarification(plan.ask, plan.compact())
        if plan.decline:
            reason = "" if run.figures_in(plan.decline) else plan.decline
            advice = say("unmatched", task.language) if state.get("unmatched") else ""
            return Declined(f"{reason}\n{advice}".strip() or None)
        if plan.reply:
            report = report_in_words(task.question, plan.reply, DisplayNames(self.catalog, task.language))
            caveats = (*task.notes, say("no_query", task.language))
            return Reported(report.model_copy(update={"caveats": caveats}), None, plan.compact())
        assert plan.remember
        return PreferenceStated(plan.remember)

    def _without_checkpoints(self, run: AgentRun) -> RunState:
        start = self._begin(run)
        return cast(RunState, self._graph(None).invoke(start, context=run))

    def _with_checkpoints(self, run: AgentRun) -> RunState:
        """Resumes after the last finished node. A refusal deletes the checkpoints, since it would only recur."""
        checkpoints = self.checkpoints()
        config: RunnableConfig = {"configurable": {"thread_id": run.task.trace_id}}
        start = None if checkpoints.get_tuple(config) else self._begin(run)
        try:
            return cast(RunState, self._graph(checkpoints).invoke(start, config, context=run, durability="sync"))
        except Refusal:
            checkpoints.delete_thread(run.task.trace_id)
            raise

    def _begin(self, run: AgentRun) -> RunState:
        """The first request goes out before the graph is needed, so LangGraph is imported while the model works."""
        run.progress("planning")
        with step("node", "context"):
            context = prompting.context_for(run.task, self.knowledge, run.call.caller, self.settings.context_tokens)
            messages = prompting.to_planner(run.task, context.text, run.call, run.tools, run.project, self.engine.title)
        if not run.task.plan:
            run.model.send_ahead("plan", messages)
        return RunState(messages=messages, unmatched=context.unmatched, plans=[], looks=0, repairs=0, rewrites=0)


def _load_graph(checkpoints: "BaseCheckpointSaver[str] | None") -> "Graph":
    from tieout.agent.graph import compile_graph

    return compile_graph(checkpoints)
