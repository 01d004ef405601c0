"""A question that the reader cannot take: write its context, run the graph, and say what came of it."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, cast

from tieout.agent import briefing
from tieout.agent.messages import say
from tieout.agent.meter import Meter
from tieout.agent.model import ChatModel
from tieout.agent.run import PausedError, Run, State, last_plan
from tieout.agent.task import AskedBack, Declined, Outcome, Preferred, Progress, Proposed, Reported, Task
from tieout.errors import Refusal
from tieout.tools import Call, Registry
from tieout.tracing import step

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig
    from langgraph.checkpoint.base import BaseCheckpointSaver

    from tieout.agent.graph import Graph


class Workflow:
    def __init__(self, model: ChatModel, tools: Registry) -> None:
        self._model, self._tools, self._graph = model, tools, cache(_load_graph)

    def run(self, task: Task, call: Call, progress: Progress) -> Outcome:
        run = Run(task, replace(call, by_planner=True), self._tools, Meter(self._model, task, call), progress)
        try:
            state = self._with_checkpoints(run) if task.resumable else self._once(run)
        except PausedError as pause:
            return pause.outcome
        plan = last_plan(state)
        if plan.fix:
            return Proposed(state["approval_id"], plan.compact())
        if plan.ask:
            return AskedBack(plan.ask, plan.compact())
        if plan.decline:
            reason = "" if run.figures_in(plan.decline) else plan.decline
            advice = say("unmatched", task.language) if state.get("unmatched") else ""
            return Declined(f"{reason}\n{advice}".strip() or None)
        if plan.remember:
            return Preferred(plan.remember)
        return Reported(run.report(state), run.findings(state), plan.compact())

    def _once(self, run: Run) -> State:
        start = _begin(run)
        return cast(State, self._graph(None).invoke(start, context=run))

    def _with_checkpoints(self, run: Run) -> State:
        """Goes on after the last finished node. A refusal would only come again there, so it leaves nothing."""
        checkpoints = run.call.bench.store.checkpoints
        config: RunnableConfig = {"configurable": {"thread_id": run.task.trace_id}}
        start = None if checkpoints.get_tuple(config) else _begin(run)
        try:
            return cast(State, self._graph(checkpoints).invoke(start, config, context=run, durability="sync"))
        except Refusal:
            checkpoints.delete_thread(run.task.trace_id)
            raise


def _begin(run: Run) -> State:
    """The first request goes out before the graph is needed, so LangGraph is imported while the model works."""
    run.progress("planning")
    with step("node", "context"):
        context = briefing.context_for(run.task, run.call)
        messages = briefing.to_planner(run.task, context.text, run.call, run.tools)
    if not run.task.plan:
        run.model.send_ahead("plan", messages)
    return State(messages=messages, unmatched=context.unmatched, plans=[], looks=0, repairs=0, rewrites=0)


def _load_graph(checkpoints: "BaseCheckpointSaver[str] | None") -> "Graph":
    from tieout.agent.graph import compile_graph

    return compile_graph(checkpoints)
