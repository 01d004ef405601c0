"""A model as an MCP client, for `eval run --mcp`. It sees the instructions, tools and replies that any would."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import anyio
from mcp import Client, types
from pydantic import BaseModel

from tieout.agent.model import ChatMessage, ChatModel
from tieout.agent.plan import json_objects
from tieout.app import Answer, Service
from tieout.app.asking.answer import Status
from tieout.errors import Refusal, TieoutError
from tieout.evals.sandbox import ClientAnswer
from tieout.interfaces.mcp.server import INSTRUCTIONS, build_server
from tieout.language.scripts import script_of
from tieout.project import Caller
from tieout.store import Usage
from tieout.tools import validated

MAX_MODEL_CALLS = 12
PROMPT = """\
You answer a user's questions with the tools of an MCP server. Today is {today}. Reply with one JSON object:
{{"tool":"name","arguments":{{…}}}} calls a tool, whose reply you then get.
{{"answer":"…","query_ids":["…"]}} answers the user. List the results that hold the answer's rows, the main one first.
{{"clarify":"…"}} asks the user a question, and {{"decline":"why"}} says that the data cannot answer.

The server's instructions:
{instructions}

Its tools:
{tools}"""


class ModelReply(BaseModel, frozen=True):
    tool: str | None = None
    arguments: dict[str, Any] = {}
    answer: str | None = None
    query_ids: tuple[str, ...] = ()
    clarify: str | None = None
    decline: str | None = None


def ask_through_mcp(model: ChatModel, service: Service, caller: Caller, messages: Sequence[str]) -> list[ClientAnswer]:
    """The messages are one conversation."""

    async def converse() -> list[ClientAnswer]:
        async with Client(build_server(service, lambda _: caller)) as client:
            listed = (await client.list_tools()).tools
            tools = (
                tool.model_dump_json(by_alias=True, include={"name", "description", "input_schema"}) for tool in listed
            )
            prompt = PROMPT.format(today=today, instructions=INSTRUCTIONS, tools="\n".join(tools))
            conversation = _Conversation(model, service, caller, client, [{"role": "system", "content": prompt}])
            return [await conversation.ask(message) for message in messages]

    today = service.workspaces.current().today()
    return anyio.run(converse)


@dataclass
class _Conversation:
    model: ChatModel
    service: Service
    caller: Caller
    client: Client
    messages: list[ChatMessage]
    usage: Usage = field(default_factory=Usage)
    replies: list[str] = field(default_factory=list)
    """The tools' replies. Like `usage`, they are those of the latest question."""

    async def ask(self, question: str) -> ClientAnswer:
        self.usage, self.replies = Usage(), []
        try:
            answer = await self._work_on(question)
        except TieoutError as error:
            answer = self._ended(question, "failed", message=error.message, error=error.detail())
        return ClientAnswer(answer, len(self.replies), sum(len(reply.encode()) for reply in self.replies))

    async def _work_on(self, question: str) -> Answer:
        told = question
        for _ in range(MAX_MODEL_CALLS):
            text = await self._complete(told)
            try:
                reply = validated(ModelReply, next(json_objects(text), {}))
                if not reply.tool:
                    return self._answer(question, reply)
            except Refusal as refusal:
                told = json.dumps(refusal.body(), ensure_ascii=False)
                continue
            result = await self.client.call_tool(reply.tool, reply.arguments)
            told = "".join(part.text for part in result.content if isinstance(part, types.TextContent))
            self.replies.append(told)
        raise Refusal("no_answer", f"The model gave no answer in {MAX_MODEL_CALLS} calls.")

    async def _complete(self, told: str) -> str:
        self.messages.append({"role": "user", "content": told})
        reply = await anyio.to_thread.run_sync(partial(self.model.complete, self.messages, as_json=True))
        self.usage += Usage(model_calls=1, **vars(reply))
        self.messages.append({"role": "assistant", "content": reply.text or "(nothing)"})
        return reply.text

    def _answer(self, question: str, reply: ModelReply) -> Answer:
        """What is scored is the rows of the results that the model names."""
        if reply.clarify:
            return self._ended(question, "needs_clarification", message=reply.clarify)
        if reply.decline:
            return self._ended(question, "declined", message=reply.decline)
        if not reply.answer:
            raise Refusal("bad_reply", "Reply with one JSON object: `tool`, `answer`, `clarify` or `decline`.")
        if not reply.query_ids:
            return self._ended(question, "done", message=reply.answer)
        report = self.service.reports.of_results(reply.query_ids, self.caller, script_of(question))
        return self._ended(question, "done", report=report.model_copy(update={"answer": reply.answer, "figures": ()}))

    def _ended(self, question: str, status: Status, **parts: Any) -> Answer:
        return Answer(status=status, thread_id="", trace_id="", language=script_of(question), usage=self.usage, **parts)
