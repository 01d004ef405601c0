"""One list of tools, which serves tieout's own planner and MCP clients alike."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from tieout.errors import Refusal, suggest
from tieout.project import Caller, Permission
from tieout.tracing import step

A = TypeVar("A", bound=BaseModel)
Output = dict[str, Any]


class Arguments(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


@dataclass(frozen=True)
class ToolCall:
    """Who calls a tool, and when. It comes from the interface, so no argument can change it."""

    caller: Caller
    today: date
    by_planner: bool = False
    progress: Callable[[str], None] = lambda _: None
    """Is told each stage that a long call reaches."""


@dataclass(frozen=True)
class Tool(Generic[A]):
    name: str
    description: str
    arguments: type[A]
    handler: Callable[[ToolCall, A], Output]
    permission: Permission = "ask"
    explores: bool = False
    """The planner may call it before it gives its steps. One that queries is run as a step instead."""
    read_only: bool = True
    """False if it can propose a fix. No tool writes one."""


class Registry:
    def __init__(self, tools: Iterable[Tool[Any]]) -> None:
        self._tools = {tool.name: tool for tool in tools}

    def offered_to(self, caller: Caller) -> list[Tool[Any]]:
        return [tool for tool in self._tools.values() if tool.permission in caller.can]

    def exploring(self) -> "Registry":
        return Registry(tool for tool in self._tools.values() if tool.explores)

    def known(self, name: str) -> str:
        """The name for a log. An unknown one is text that a model wrote, which could hold data."""
        return name if name in self._tools else "unknown"

    def call(self, name: str, arguments: Mapping[str, Any], call: ToolCall) -> Output:
        with step("tool", self.known(name)) as span:
            span.keep(arguments=arguments)
            span.keep(result=(output := self._run(name, arguments, call)))
        return output

    def _run(self, name: str, arguments: Mapping[str, Any], call: ToolCall) -> Output:
        if name not in self._tools:
            raise Refusal("unknown_tool", f"There is no tool {name[:60]}.", suggest(name, self._tools))
        tool = self._tools[name]
        call.caller.require(tool.permission)
        return tool.handler(call, validated(tool.arguments, without_nulls(arguments)))


def without_nulls(given: Mapping[str, Any]) -> dict[str, Any]:
    """Models write null for what they mean to leave out."""
    return {key: value for key, value in given.items() if value is not None}


def validated(shape: type[A], given: object) -> A:
    """Checks what a model wrote, and describes each mistake so that the model can fix it."""
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        mistakes = (f"{'.'.join(map(str, mistake['loc']))[:80]}: {mistake['msg']}" for mistake in error.errors()[:4])
        hint = f"The keys are {', '.join(shape.model_fields)}."
        raise Refusal("bad_arguments", "; ".join(mistakes) + ".", hint) from None
