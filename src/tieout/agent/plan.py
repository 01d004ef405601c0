"""What the planner may reply, and reading that out of a model's text."""

import json
from collections.abc import Iterator
from typing import Any, Self

from pydantic import AliasChoices, BaseModel, Field, model_validator
from pydantic_core import from_json

from tieout.agent.task import Clarification, DisplayPreferences
from tieout.errors import Refusal
from tieout.semantic import ListQuery, MetricQuery
from tieout.tools import validated, without_nulls
from tieout.tools.analysis import ExplainChange

MAX_TOOL_CALLS = 8
MAX_OPENING_BRACES = 20


class PlanStep(BaseModel, frozen=True):
    title: str = ""
    query: MetricQuery | None = None
    records: ListQuery | None = None
    sql: str | None = None
    explain_change: ExplainChange | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if [self.query, self.records, self.sql, self.explain_change].count(None) != 3:
            raise ValueError("a step needs one of `query`, `records`, `sql` and `explain_change`")
        return self

    @property
    def typed(self) -> MetricQuery | ListQuery | None:
        return self.explain_change.as_query() if self.explain_change else self.query or self.records

    def compact(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class PlannedToolCall(BaseModel, frozen=True):
    tool: str
    arguments: dict[str, Any] = {}

    def as_step(self) -> PlanStep | None:
        """None for a tool that runs no query."""
        given = {name: value for name, value in self.arguments.items() if name != "purpose"}
        steps = {
            "execute_sql": {"sql": given.get("sql")},
            "query_metrics": {"query": given},
            "list_records": {"records": given},
            "explain_change": {"explain_change": given},
        }
        return validated(PlanStep, steps[self.tool]) if self.tool in steps else None


class AgentPlan(BaseModel, frozen=True, str_strip_whitespace=True):
    """Keys that are not listed are dropped, so that a plan has no way to waive a rule or accept a refusal."""

    steps: tuple[PlanStep, ...] = ()
    continues: bool = Field(False, alias="continue")
    """The steps' results go back to the planner."""
    answer: str | None = Field(None, max_length=20_000)
    """A draft about results that the planner has seen. Beside steps or tools, it is a part of the answer."""
    explain: bool = False
    say: str | None = Field(None, max_length=1000)
    """The answer's text, written before its one row is known. It saves the call to the writer."""
    cite: dict[str, str] = Field({}, max_length=10)
    """Each `path:line` of code that the steps rely on, with the line's text."""
    tools: tuple[PlannedToolCall, ...] = Field(
        (), max_length=MAX_TOOL_CALLS, validation_alias=AliasChoices("tools", "look")
    )
    """Stored plans may have them under `look`."""
    ask: tuple[Clarification, ...] = Field((), max_length=3)
    fix: str | None = None
    """An UPDATE or a DELETE, to submit for approval."""
    define: dict[str, Any] | None = None
    """A fragment of tieout.yaml, to submit for approval."""
    reply: str | None = Field(None, max_length=2000)
    """An answer in words, to a question about what the data or a definition means."""
    decline: str | None = Field(None, max_length=1000)
    remember: DisplayPreferences | None = None

    @model_validator(mode="after")
    def _one_action(self) -> Self:
        actions = (self.steps, self.tools, self.ask, self.fix, self.define, self.reply, self.decline, self.remember)
        if sum(map(bool, (*actions, self.is_answer))) != 1:
            raise ValueError("give exactly one of `steps`, `tools`, `answer`, `ask`, `reply`, `decline` and `remember`")
        return self

    @property
    def is_proposal(self) -> bool:
        return bool(self.fix or self.define)

    @property
    def is_answer(self) -> bool:
        return bool(self.answer and not (self.steps or self.tools))

    @property
    def is_round(self) -> bool:
        """Whether the planner is to see what comes of it."""
        return bool(self.tools or (self.steps and self.continues))

    def compact(self) -> str:
        return self.model_dump_json(exclude_defaults=True, by_alias=True)


def json_objects(text: str) -> Iterator[dict[str, Any]]:
    """The JSON objects in a model's text, even inside a code fence or after a remark."""
    decoder = json.JSONDecoder(strict=False, object_hook=without_nulls)  # models break lines inside SQL strings
    starts = [index for index, character in enumerate(text) if character == "{"]
    for start in starts[:MAX_OPENING_BRACES]:
        try:
            found, _ = decoder.raw_decode(text, start)
            from_json(json.dumps(found))  # refuses what cannot be stored: half a surrogate pair, or deep nesting
        except (ValueError, RecursionError):
            continue
        yield found


def read_plan(text: str) -> AgentPlan:
    """The first JSON object in the text that looks like a plan."""
    for found in json_objects(text):
        if found.keys() & {*AgentPlan.model_fields, "look"}:
            return validated(AgentPlan, found)
    hint = "Reply with one JSON object that has `steps`, `tools`, `ask` or `decline`."
    raise Refusal("bad_plan", "The model's reply held no plan.", hint)
