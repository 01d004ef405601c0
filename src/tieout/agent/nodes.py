"""The nodes of the workflow's graph. Each takes the state, and says what changes and which node comes next."""

from typing import Literal

from langgraph.runtime import Runtime
from langgraph.types import Command

from tieout.agent import briefing
from tieout.agent.grounds import checked_citations
from tieout.agent.model import Completion, Message
from tieout.agent.plan import Plan, read_plan
from tieout.agent.run import PausedError, Run, State, last_plan
from tieout.agent.steps import run_step, unknown_values
from tieout.agent.task import OnHold
from tieout.errors import INTERRUPTIONS, Refusal, Unavailable
from tieout.gate import Held
from tieout.semantic import AnnotatedResult

MAX_LOOKS = 4
MAX_REPAIRS = 2
MAX_REWRITES = 1
FINAL_FOR_A_FIX = frozenset({"not_permitted", "irreversible", "too_many_rows"})
"""To get round one of these, the model would have to propose something else than was asked for."""


def plan(state: State, runtime: Runtime[Run]) -> Command[Literal["plan", "look", "propose", "cite", "__end__"]]:
    run = runtime.context
    if run.task.plan and not state["plans"]:  # it has been approved
        return Command(goto="cite", update=_adopt(state, read_plan(run.task.plan)))
    run.progress("planning")
    reply = run.model.complete("plan", state["messages"])
    try:
        chosen = _sound_plan(reply, state, run)
    except Refusal as refusal:
        if state["repairs"] == MAX_REPAIRS:  # its own hint is for the model
            hint = "Ask in other words, or set TIEOUT_MODEL to a more capable model."
            raise Refusal("bad_plan", "The model sent no plan that can be run.", hint) from None
        said = _with(state["messages"], "assistant", reply.text[:500] or "(nothing)")
        return Command(goto="plan", update=_repair(state | {"messages": said}, "That reply", refusal))
    return Command(
        goto="look" if chosen.look else "propose" if chosen.fix else "cite" if chosen.steps else "__end__",
        update=_adopt(state, chosen),
    )


def look(state: State, runtime: Runtime[Run]) -> State:
    run, looks = runtime.context, state["looks"] + 1
    if _repeated(state) or looks > MAX_LOOKS:
        hint = "Ask more precisely, or define the terms in tieout.yaml."
        raise Refusal("no_plan", "The model kept looking at the data, and made no plan.", hint)
    seen, tools = [], run.tools.exploring()
    for wanted in last_plan(state).look:
        try:
            seen.append(briefing.looked(wanted.tool, tools.call(wanted.tool, wanted.arguments, run.call)))
        except Refusal as refusal:
            seen.append(briefing.refused(wanted.tool, refusal))
    if looks == MAX_LOOKS:
        seen.append("That was the last look. Now give steps, or decline.")
    return {"messages": _with(state["messages"], "user", "\n".join(seen)), "looks": looks}


def propose(state: State, runtime: Runtime[Run]) -> Command[Literal["plan", "__end__"]]:
    """The approver is shown the asker's words, never the model's."""
    run = runtime.context
    if run.project.writes is None:
        raise Refusal("not_read_only", "This project only reads its data.", "Fixes need `writes` in tieout.yaml.")
    run.progress("querying")
    try:
        proposal = run.tools.call("propose_fix", {"sql": last_plan(state).fix, "purpose": run.task.said}, run.call)
    except Refusal as refusal:
        if _repeated(state) or refusal.code in FINAL_FOR_A_FIX:
            raise
        return Command(goto="plan", update=_repair(state, "That fix", refusal))
    return Command(goto="__end__", update={"approval_id": proposal["approval"]["id"]})


def cite(state: State, runtime: Runtime[Run]) -> Command[Literal["plan", "query"]]:
    """A wrong citation goes back. If it is not mended, the report says that the meaning is a guess."""
    run = runtime.context
    faults = dict(checked_citations(last_plan(state), run.project, run.call.caller))
    fault = next(filter(None, faults.values()), None)
    if fault and not _repeated(state) and state["repairs"] < MAX_REPAIRS:
        return Command(goto="plan", update=_repair(state, "A citation", fault))
    return Command(goto="query", update={"citations": {place: not fault for place, fault in faults.items()}})


def query(state: State, runtime: Runtime[Run]) -> Command[Literal["plan", "query", "write", "__end__"]]:
    """Runs the plan's next step, so that each has a checkpoint of its own."""
    run, chosen, done = runtime.context, last_plan(state), state["query_ids"]
    run.progress("querying")
    step = chosen.steps[len(done)]
    try:
        finding = run_step(step, run.metrics, run.call, run.task.question)
        if not (_repeated(state) or run.task.plan) and (
            doubt := unknown_values(step, run.catalog, run.syntax, run.values, run.call.caller)
        ):
            raise doubt
    except Held as held:
        raise PausedError(OnHold(held, chosen.compact())) from None
    except Refusal as refusal:
        if _repeated(state):
            raise
        return Command(goto="plan", update=_repair(state, f"Step {len(done) + 1}", refusal))
    update: State = {"query_ids": [*done, finding.result.query_id]}
    if len(update["query_ids"]) < len(chosen.steps):
        return Command(goto="query", update=update)
    if len(chosen.steps) == 1 and step.query and not (chosen.explain or chosen.cite):
        return Command(goto="__end__", update=update)  # the template says all there is to say
    if chosen.say and len(chosen.steps) == 1 and _holds(chosen.say, finding, state | update, run):
        return Command(goto="__end__", update=update | {"draft": chosen.say})
    digest = run.reporter.for_prompt(run.findings(update), run.task.language)
    return Command(goto="write", update=update | {"messages": briefing.to_writer(run.task, chosen, digest)})


def write(state: State, runtime: Runtime[Run]) -> State:
    runtime.context.progress("writing")
    try:
        reply = runtime.context.model.complete("write", state["messages"])
    except Unavailable as error:
        if error.code in INTERRUPTIONS:
            raise
        return {"draft": None}
    return {"draft": None if reply.cut_off else reply.text or None}


def tie_out(state: State, runtime: Runtime[Run]) -> Command[Literal["write", "__end__"]]:
    """A draft that cannot be tied out goes back once. With no draft, the template writes the report."""
    draft = state["draft"]
    try:
        if draft is not None:
            runtime.context.report(state)
    except Refusal as refusal:
        if state["rewrites"] == MAX_REWRITES:
            return Command(goto="__end__", update={"draft": None})
        messages = _with(_with(state["messages"], "assistant", draft or ""), "user", briefing.refused("That", refusal))
        return Command(goto="write", update={"messages": messages, "rewrites": state["rewrites"] + 1})
    return Command(goto="__end__")


def _sound_plan(reply: Completion, state: State, run: Run) -> Plan:
    if reply.cut_off:
        hint = "Reply with the JSON object alone, and keep it short."
        raise Refusal("bad_plan", "The model's reply was cut off.", hint)
    chosen = read_plan(reply.text)
    shown = (text for asked in chosen.ask for text in (asked.question, *asked.options))
    figures = {figure for text in shown for figure in run.figures_in(text)}
    if figures and (untied := figures - run.figures_in(run.task.question)):
        hint = "Ask with no figures but the asker's own. They can give a threshold in their reply."
        raise Refusal("not_tied_out", f"No result stands behind {', '.join(sorted(untied))}.", hint)
    if chosen.decline and state.get("unmatched") and not (state["looks"] or state["repairs"]):
        hint = "First call get_context with `keywords` in the schema's language."
        raise Refusal("not_looked", "You have seen only a few of the tables.", hint)
    return chosen


def _holds(draft: str, finding: AnnotatedResult, state: State, run: Run) -> bool:
    """Words that were written blind are used only for one full row, and only if they cite it and tie out."""
    rows = finding.result.rows
    if len(rows) != 1 or None in rows[0] or "{" not in draft:
        return False
    try:
        run.report(state | {"draft": draft})
    except Refusal:
        return False
    return True


def _adopt(state: State, chosen: Plan) -> State:
    messages = _with(state["messages"], "assistant", chosen.compact())
    return {"messages": messages, "plans": [*state["plans"], chosen.compact()], "query_ids": []}


def _repair(state: State, what: str, refusal: Refusal) -> State:
    if state["repairs"] == MAX_REPAIRS:
        raise refusal
    told = f"{briefing.refused(what, refusal)}\nSend the whole plan again, mended, or decline."
    return {"messages": _with(state["messages"], "user", told), "repairs": state["repairs"] + 1}


def _repeated(state: State) -> bool:
    return state["plans"][-1] in state["plans"][:-1]


def _with(messages: list[Message], role: Literal["user", "assistant"], content: str) -> list[Message]:
    return [*messages, {"role": role, "content": content}]
