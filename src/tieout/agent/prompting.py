"""The messages that are sent to the model. The fixed text is in prompts/."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from tieout.agent.model import ChatMessage
from tieout.agent.plan import AgentPlan
from tieout.agent.provenance import reads_code
from tieout.agent.task import Task
from tieout.errors import TieoutError
from tieout.gate import FANOUT_OVERRIDE
from tieout.project import Caller, Project
from tieout.retrieval.knowledge import Knowledge, QuestionContext
from tieout.semantic import MetricQuery
from tieout.tools import Output, Registry, ToolCall, signature

LANGUAGES = {"zh": "Chinese", "en": "English"}
METRIC_TOOLS = ("get_metric", "query_metrics")
RESULT_ROWS = 20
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
        metric_queries=_prompt("metric_queries") if project.metrics else "",
        code=_prompt("code").format(repositories=", ".join(project.code)) if reads_code(project, call.caller) else "",
    )
    messages: list[ChatMessage] = [{"role": "system", "content": system}]
    for exchange in task.history:
        messages += [{"role": "user", "content": exchange.question}, {"role": "assistant", "content": exchange.plan}]
    today = f"Today is {call.today:%A} {call.today} in {project.timezone}. {project.calendar_in_words()}"
    parts = _as_data("context", context), today, *_preferences(task), f"Question: {task.question}"
    return [*messages, {"role": "user", "content": "\n".join(parts)}]


def _signatures(tools: Registry, project: Project, caller: Caller) -> Iterator[str]:
    """The prompt spells out a metric query once, and only if the project has metrics."""
    for tool in tools.exploring().offered_to(caller):
        if tool.name in METRIC_TOOLS and not project.metrics:
            continue
        is_query = issubclass(tool.arguments, MetricQuery)
        yield f'{tool.name}(the keys of a "query")' if is_query else signature(tool.name, tool.arguments)


def to_writer(task: Task, plan: AgentPlan, results: str) -> list[ChatMessage]:
    earlier = [f"Earlier question: {exchange.question}" for exchange in task.history[-1:]]
    queries = [f"q{number} is: {step.sql[:SQL_CHARACTERS]}" for number, step in enumerate(plan.steps, 1) if step.sql]
    parts = (
        *queries,
        results,
        *_preferences(task),
        *earlier,
        f"Question: {task.question}",
        f"Answer in {LANGUAGES[task.language]}.",
    )
    return [{"role": "system", "content": _prompt("write")}, {"role": "user", "content": "\n".join(parts)}]


def _preferences(task: Task) -> list[str]:
    return [f"The user's standing preference: {preference}" for preference in task.preferences]


def tool_result(tool: str, output: Output) -> str:
    """A tool's output, cut to a bounded size."""
    shown = {key: value for key, value in output.items() if key not in ("sql", "query_id", "kinds") and value}
    if len(rows := output.get("rows", ())) > RESULT_ROWS:
        shown |= {"excerpt": f"the first {RESULT_ROWS} of {len(rows)} rows fetched", "rows": rows[:RESULT_ROWS]}
    text = output.get("text") or json.dumps(shown, ensure_ascii=False, separators=(",", ":"))
    if len(text) > RESULT_CHARACTERS and "text" not in output:
        text = f"{text[:RESULT_CHARACTERS]}… (the rest is cut)"
    return f"{tool}:\n{_as_data('result', text)}"


def refused(what: str, error: TieoutError) -> str:
    return f"{what} was refused ({error.code}):\n{_as_data('result', str(error).removesuffix(FANOUT_OVERRIDE))}"
