"""The messages that are sent to the model. The fixed text is in prompts/."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate

from tieout.agent.model import ChatMessage
from tieout.agent.provenance import reads_code
from tieout.agent.run import AgentRun, RunState, steps_done
from tieout.agent.task import Task
from tieout.errors import TieoutError
from tieout.gate import FANOUT_OVERRIDE
from tieout.project import Caller, Project
from tieout.retrieval.knowledge import Knowledge, QuestionContext
from tieout.tools import Output, Registry, ToolCall, signature

LANGUAGES = {"zh": "Chinese", "en": "English"}
RESULT_CHARACTERS = 4000
SQL_CHARACTERS = 800
OUR_TAGS = re.compile(r"<(?=\s*/?\s*(context|result)\b)", re.IGNORECASE)


@cache
def _prompt(name: str) -> str:
    return (files("tieout.agent") / "prompts" / f"{name}.md").read_text(encoding="utf-8")


def _as_data(tag: str, text: str) -> str:
    return f"<{tag}>\n{OUR_TAGS.sub('‹', text)}\n</{tag}>"


def context_for(task: Task, knowledge: Knowledge, caller: Caller, tokens: int) -> QuestionContext:
    """A follow-up may name no table, so the turn before it counts too."""
    earlier = [text for exchange in task.history[-1:] for text in (exchange.question, exchange.plan)]
    return knowledge.context(task.question, caller, earlier, tokens)


def to_planner(
    task: Task, context: str, call: ToolCall, tools: Registry, project: Project, engine_title: str
) -> list[ChatMessage]:
    writes = project.writes if "propose" in call.caller.can else None
    system = _prompt("plan").format(
        engine=engine_title,
        tools=", ".join(_signatures(tools, project, call.caller)),
        declined="" if writes else "to change data or ",
        fix=_prompt("fix").format(tables=", ".join(writes.tables)) if writes else "",
        define=_prompt("define") if project.has_confirmers and "propose" in call.caller.can else "",
        metric_queries=_prompt("metric_queries") if project.metrics else "",
        code=_prompt("code").format(repositories=", ".join(project.code)) if reads_code(project, call.caller) else "",
    )
    messages: list[ChatMessage] = [{"role": "system", "content": system}]
    for exchange in task.history:
        messages += [{"role": "user", "content": exchange.question}, {"role": "assistant", "content": exchange.plan}]
    parts = _as_data("context", context), _today(call, project), *_preferences(task), f"Question: {task.question}"
    return [*messages, {"role": "user", "content": "\n".join(parts)}]


def _today(call: ToolCall, project: Project) -> str:
    return f"Today is {call.today:%A} {call.today} in {project.timezone}."


def _signatures(tools: Registry, project: Project, caller: Caller) -> Iterator[str]:
    for tool in tools.exploring().offered_to(caller):
        if project.metrics or tool.name != "get_metric":
            yield signature(tool.name, tool.arguments)


def how_to_continue(task: Task) -> str:
    """It goes with the first results, so that a question that needs one plan does not pay for it."""
    return f"\n{_prompt('continue')}{_prompt('references')}Answer in {LANGUAGES[task.language]}."


def to_writer(run: AgentRun, state: RunState) -> list[ChatMessage]:
    task, steps = run.task, run.steps(state)
    numbers = accumulate((len(step.results) for step in steps), initial=1)
    planned = zip(numbers, (step for step, _ in steps_done(state)), strict=False)
    parts = (
        *(f"q{number} is: {step.sql[:SQL_CHARACTERS]}" for number, step in planned if step.sql),
        run.reporter.for_prompt(steps, task.language),
        *(f"Written already, and not to be repeated:\n{text}" for text in state.get("written", [])),
        f"{_today(run.call, run.project)} {run.project.calendar_in_words()}",
        *_preferences(task),
        *(f"Earlier question: {exchange.question}" for exchange in task.history[-1:]),
        f"Question: {task.question}",
        f"Answer in {LANGUAGES[task.language]}.",
    )
    system = _prompt("write") + _prompt("references")
    return [{"role": "system", "content": system}, {"role": "user", "content": "\n".join(parts)}]


def _preferences(task: Task) -> list[str]:
    return [f"The user's standing preference: {preference}" for preference in task.preferences]


def tool_result(tool: str, output: Output) -> str:
    """A tool's output, cut to a bounded size."""
    shown = {key: value for key, value in output.items() if key != "sql" and value}
    text = output.get("text") or json.dumps(shown, ensure_ascii=False, separators=(",", ":"))
    if len(text) > RESULT_CHARACTERS and "text" not in output:
        text = f"{text[:RESULT_CHARACTERS]}… (the rest is cut)"
    return f"{tool}:\n{_as_data('result', text)}"


def refused(what: str, error: TieoutError) -> str:
    return f"{what} was refused ({error.code}):\n{_as_data('result', str(error).removesuffix(FANOUT_OVERRIDE))}"
