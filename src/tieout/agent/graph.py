"""The workflow's graph. Each node says what changes in the state, and which node comes next.

plan ⇄ call_tools
 ⇅ repair ⇄ propose
cite → query → write ⇄ tie_out

The model chooses the path only in `plan`.
"""

from typing import Literal

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from tieout.agent import prompting
from tieout.agent.model import ChatMessage, Completion
from tieout.agent.plan import AgentPlan, read_plan
from tieout.agent.provenance import checked_citations
from tieout.agent.run import AgentRun, NeedsApprovalError, RunState, last_plan
from tieout.agent.task import NeedsApproval
from tieout.errors import INTERRUPTIONS, Refusal, Unavailable
from tieout.gate import ApprovalRequired
from tieout.semantic import AnnotatedResult
from tieout.tracing import step as traced

MAX_TOOL_ROUNDS = 4
MAX_REPAIRS = 2
MAX_REWRITES = 1
UNREPAIRABLE_FIX_ERRORS = frozenset({"not_permitted", "irreversible", "too_many_rows"})
"""To avoid one of these, the model would have to propose something other than what was asked for."""

Graph = CompiledStateGraph[RunState, AgentRun, RunState, RunState]


def compile_graph(checkpoints: BaseCheckpointSaver[str] | None) -> Graph:
    """Checkpoints and traces store the nodes' names, in which `call_tools` is `look`."""
    graph = StateGraph(RunState, context_schema=AgentRun)
    nodes = {node.__name__: node for node in (plan, propose, cite, query, write, tie_out)} | {"look": call_tools}
    for name, node in nodes.items():
        graph.add_node(name, traced("node", name)(node))
    for edge in ((START, "plan"), ("look", "plan"), ("write", "tie_out")):
        graph.add_edge(*edge)
    return graph.compile(checkpoints)


def plan(state: RunState, runtime: Runtime[AgentRun]) -> Command[Literal["plan", "look", "propose", "cite", "__end__"]]:
    run = runtime.context
    if run.task.plan and not state["plans"]:  # it has been approved
        return Command(goto="cite", update=_with_plan(state, read_plan(run.task.plan)))
    run.progress("planning")
    reply = run.model.complete("plan", state["messages"])
    try:
        proposed = _checked_plan(reply, state, run)
    except Refusal as refusal:
        if state["repairs"] == MAX_REPAIRS:  # the refusal's own hint is meant for the model
            fix = "raise TIEOUT_MAX_OUTPUT_TOKENS" if reply.cut_off else "set TIEOUT_MODEL to a more capable model"
            hint = f"Ask in other words, or {fix}."
            raise Refusal("bad_plan", "The model sent no plan that can be run.", hint) from None
        messages = _with_message(state["messages"], "assistant", reply.text[:500] or "(nothing)")
        return Command(goto="plan", update=_repair(state | {"messages": messages}, "That reply", refusal))
    return Command(
        goto="look" if proposed.tools else "propose" if proposed.fix else "cite" if proposed.steps else "__end__",
        update=_with_plan(state, proposed),
    )


def call_tools(state: RunState, runtime: Runtime[AgentRun]) -> RunState:
    run, rounds = runtime.context, state["looks"] + 1
    if _repeated(state) or rounds > MAX_TOOL_ROUNDS:
        hint = "Ask more precisely, or define the terms in tieout.yaml."
        raise Refusal("no_plan", "The model kept calling tools, and made no plan.", hint)
    outputs, tools = [], run.tools.exploring()
    for wanted in last_plan(state).tools:
        try:
            outputs.append(prompting.tool_result(wanted.tool, tools.call(wanted.tool, wanted.arguments, run.call)))
        except Refusal as refusal:
            outputs.append(prompting.refused(wanted.tool, refusal))
    if rounds == MAX_TOOL_ROUNDS:
        outputs.append("That was the last round of tool calls. Now give steps, or decline.")
    return {"messages": _with_message(state["messages"], "user", "\n".join(outputs)), "looks": rounds}


def propose(state: RunState, runtime: Runtime[AgentRun]) -> Command[Literal["plan", "__end__"]]:
    """The approver sees the user's words, never the model's."""
    run = runtime.context
    if run.project.writes is None:
        raise Refusal("not_read_only", "This project only reads its data.", "Fixes need `writes` in tieout.yaml.")
    run.progress("querying")
    try:
        proposal = run.tools.call("propose_fix", {"sql": last_plan(state).fix, "purpose": run.task.said}, run.call)
    except Refusal as refusal:
        if _repeated(state) or refusal.code in UNREPAIRABLE_FIX_ERRORS:
            raise
        return Command(goto="plan", update=_repair(state, "That fix", refusal))
    return Command(goto="__end__", update={"approval_id": proposal["approval"]["id"]})


def cite(state: RunState, runtime: Runtime[AgentRun]) -> Command[Literal["plan", "query"]]:
    """A wrong citation goes back to the model. If it is not fixed, the report says that the meaning is a guess."""
    run = runtime.context
    errors = dict(checked_citations(last_plan(state), run.project, run.call.caller))
    error = next(filter(None, errors.values()), None)
    if error and not _repeated(state) and state["repairs"] < MAX_REPAIRS:
        return Command(goto="plan", update=_repair(state, "A citation", error))
    return Command(goto="query", update={"citations": {place: not error for place, error in errors.items()}})


def query(state: RunState, runtime: Runtime[AgentRun]) -> Command[Literal["plan", "query", "write", "__end__"]]:
    """Runs the plan's next step, so that each has a checkpoint of its own."""
    run, proposed, done = runtime.context, last_plan(state), state["query_ids"]
    run.progress("querying")
    step = proposed.steps[len(done)]
    try:
        annotated = run.execute(step)
        if not (_repeated(state) or run.task.plan):
            run.check_filter_values(step)
    except ApprovalRequired as held:
        raise NeedsApprovalError(NeedsApproval(held, proposed.compact())) from None
    except Refusal as refusal:
        if _repeated(state) or refusal.code == "open_question":  # a repair would only be a guess at the answer
            raise
        return Command(goto="plan", update=_repair(state, f"Step {len(done) + 1}", refusal))
    update: RunState = {"query_ids": [*done, annotated.result.query_id]}
    if len(update["query_ids"]) < len(proposed.steps):
        return Command(goto="query", update=update)
    if len(proposed.steps) == 1 and step.typed and not (proposed.explain or proposed.cite):
        return Command(goto="__end__", update=update)  # the template says all there is to say
    if proposed.say and len(proposed.steps) == 1 and _early_draft_fits(proposed.say, annotated, state | update, run):
        return Command(goto="__end__", update=update | {"draft": proposed.say})
    results = run.reporter.for_prompt(run.results(update), run.task.language)
    return Command(goto="write", update=update | {"messages": prompting.to_writer(run.task, proposed, results)})


def write(state: RunState, runtime: Runtime[AgentRun]) -> RunState:
    runtime.context.progress("writing")
    try:
        reply = runtime.context.model.complete("write", state["messages"])
    except Unavailable as error:
        if error.code in INTERRUPTIONS:
            raise
        return {"draft": None}
    return {"draft": None if reply.cut_off else reply.text or None}


def tie_out(state: RunState, runtime: Runtime[AgentRun]) -> Command[Literal["write", "__end__"]]:
    """A draft that fails the figure check goes back once. With no draft, the template writes the report."""
    draft = state["draft"]
    try:
        if draft is not None:
            runtime.context.report(state)
    except Refusal as refusal:
        if state["rewrites"] == MAX_REWRITES:
            return Command(goto="__end__", update={"draft": None})
        messages = _with_message(
            _with_message(state["messages"], "assistant", draft or ""), "user", prompting.refused("That", refusal)
        )
        return Command(goto="write", update={"messages": messages, "rewrites": state["rewrites"] + 1})
    return Command(goto="__end__")


def _checked_plan(reply: Completion, state: RunState, run: AgentRun) -> AgentPlan:
    if reply.cut_off:
        hint = "Reply with the JSON object alone, and keep it short."
        raise Refusal("bad_plan", "The model's reply was cut off.", hint)
    proposed = read_plan(reply.text)
    shown = (text for asked in proposed.ask for text in (asked.question, *asked.options))
    figures = {figure for text in shown for figure in run.figures_in(text)}
    if figures and (unsupported := figures - run.figures_in(run.task.question)):
        hint = "Use only figures from the user's question. They can give a threshold in their reply."
        raise Refusal("not_tied_out", f"No result supports {', '.join(sorted(unsupported))}.", hint)
    if proposed.reply and (unsupported := run.figures_from_nowhere(proposed.reply)):
        hint = "A reply states no figure from the data. Give steps to get one."
        raise Refusal("not_tied_out", f"No result supports {', '.join(sorted(unsupported))}.", hint)
    if proposed.decline and state.get("unmatched") and not (state["looks"] or state["repairs"]):
        hint = "First call get_context with `keywords` in the schema's language."
        raise Refusal("not_looked", "You have seen only a few of the tables.", hint)
    return proposed


def _early_draft_fits(draft: str, annotated: AnnotatedResult, state: RunState, run: AgentRun) -> bool:
    """A draft written before the query ran is used only for one row with no NULL, if it cites it and passes."""
    rows = annotated.result.rows
    if len(rows) != 1 or None in rows[0] or "{" not in draft:
        return False
    try:
        run.report(state | {"draft": draft})
    except Refusal:
        return False
    return True


def _with_plan(state: RunState, proposed: AgentPlan) -> RunState:
    messages = _with_message(state["messages"], "assistant", proposed.compact())
    return {"messages": messages, "plans": [*state["plans"], proposed.compact()], "query_ids": []}


def _repair(state: RunState, what: str, refusal: Refusal) -> RunState:
    if state["repairs"] == MAX_REPAIRS:
        raise refusal
    feedback = f"{prompting.refused(what, refusal)}\nSend the whole plan again, corrected, or decline."
    return {"messages": _with_message(state["messages"], "user", feedback), "repairs": state["repairs"] + 1}


def _repeated(state: RunState) -> bool:
    return state["plans"][-1] in state["plans"][:-1]


def _with_message(messages: list[ChatMessage], role: Literal["user", "assistant"], content: str) -> list[ChatMessage]:
    return [*messages, {"role": role, "content": content}]
