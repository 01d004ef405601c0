"""What the planner may reply, and reading that out of a model's text."""

import json
from typing import Any, Self

from pydantic import AliasChoices, BaseModel, Field, model_validator
from pydantic_core import from_json

from tieout.agent.task import Clarification, DisplayPreferences
from tieout.errors import Refusal
from tieout.semantic import ListQuery, MetricQuery
from tieout.tools import validated, without_nulls

MAX_STEPS = 5
MAX_OPENING_BRACES = 20


class PlanStep(BaseModel, frozen=True):
    title: str = ""
    query: MetricQuery | None = None
    records: ListQuery | None = None
    sql: str | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if [self.query, self.records, self.sql].count(None) != 2:
            raise ValueError("a step needs either `query`, `records` or `sql`")
        return self

    @property
    def typed(self) -> MetricQuery | ListQuery | None:
        return self.query or self.records


class PlannedToolCall(BaseModel, frozen=True):
    tool: str
    arguments: dict[str, Any] = {}


class AgentPlan(BaseModel, frozen=True, str_strip_whitespace=True):
    """Keys that are not listed are dropped, so that a plan has no way to waive a rule or accept a refusal."""

    steps: tuple[PlanStep, ...] = Field((), max_length=MAX_STEPS)
    explain: bool = False
    say: str | None = Field(None, max_length=1000)
    """The answer's text, written before its one row is known. It saves the call to the writer."""
    cite: dict[str, str] = Field({}, max_length=10)
    """Each `path:line` of code that the steps rely on, with the line's text."""
    tools: tuple[PlannedToolCall, ...] = Field((), max_length=MAX_STEPS, validation_alias=AliasChoices("tools", "look"))
    """Stored plans may have them under `look`."""
    ask: tuple[Clarification, ...] = Field((), max_length=3)
    fix: str | None = None
    """An UPDATE or a DELETE, to submit for approval."""
    reply: str | None = Field(None, max_length=2000)
    """An answer in words, to a question about what the data or a definition means."""
    decline: str | None = Field(None, max_length=1000)
    remember: DisplayPreferences | None = None

    @model_validator(mode="after")
    def _one_action(self) -> Self:
        if sum(map(bool, (self.steps, self.tools, self.ask, self.fix, self.reply, self.decline, self.remember))) != 1:
            raise ValueError("give exactly one of `steps`, `tools`, `ask`, `reply`, `decline` and `remember`")
        return self

    def compact(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def read_plan(text: str) -> AgentPlan:
    """The first JSON object in the text that looks like a plan, even inside a code fence or after a remark."""
    decoder = json.JSONDecoder(strict=False, object_hook=without_nulls)  # models break lines inside SQL strings
    starts = [index for index, character in enumerate(text) if character == "{"]
    for start in starts[:MAX_OPENING_BRACES]:
        try:
            found, _ = decoder.raw_decode(text, start)
            from_json(json.dumps(found))  # refuses what cannot be stored: half a surrogate pair, or deep nesting
        except (ValueError, RecursionError):
            continue
        if found.keys() & {*AgentPlan.model_fields, "look"}:
            return validated(AgentPlan, found)
    hint = "Reply with one JSON object that has `steps`, `tools`, `ask` or `decline`."
    raise Refusal("bad_plan", "The model's reply held no plan.", hint)
