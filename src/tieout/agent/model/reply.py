"""Reading a chat completion as it arrives, whether it is streamed or sent as one JSON object."""

import json
import time
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import chain
from typing import Any

import httpx2
from pydantic import AliasChoices, BaseModel, Field, ValidationError

from tieout.agent.model import errors
from tieout.engines.cancellation import current_cancellation

FINISHED = frozenset({"stop", "length", "eos", "eos_token", "end_turn", "stop_sequence"})
"""OpenAI's two finish reasons for a reply that was not interrupted, and other servers' words for `stop`."""


class _ContentPart(BaseModel):
    text: str = ""


class _Delta(BaseModel, extra="allow"):
    """Providers send the model's thinking under keys of their own, such as `reasoning_content`."""

    role: str | None = None
    content: str | list[_ContentPart] | None = None


class TokenCounts(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, lt=2**31)
    completion_tokens: int | None = Field(None, ge=0, lt=2**31)
    total_tokens: int | None = Field(None, ge=0, lt=2**31)

    @property
    def output_tokens(self) -> int:
        """Some providers count thinking only in the total."""
        beyond_prompt = self.total_tokens - self.prompt_tokens if self.total_tokens and self.prompt_tokens else 0
        return max(self.completion_tokens or 0, beyond_prompt)


class _ChunkChoice(BaseModel):
    delta: _Delta | None = Field(None, validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None
    usage: TokenCounts | None = None  # Kimi puts it here.
    error: Any = None


class _CompletionChunk(BaseModel):
    """One event of a stream. A whole completion is read as a stream of one."""

    choices: list[_ChunkChoice] | None = Field(None, max_length=1)
    usage: TokenCounts | None = None
    error: Any = None
    message: Any = None
    """With no choices, it is an error that was sent without the `error` around it."""


class ReplyReader:
    """What has arrived stays here if reading fails, since it has been paid for."""

    def __init__(self, timeout_s: float, deadline: float) -> None:
        self.text = self.thinking = self.finish_reason = ""
        self.usage = TokenCounts()
        self._timeout_s, self._deadline = timeout_s, deadline
        self._last_output = time.monotonic()

    def read(self, response: httpx2.Response) -> None:
        """The body's first character tells its form, since proxies mislabel it and some endpoints never stream."""
        blocks = self._blocks(response)
        first = next(filter(None, map(bytes.lstrip, blocks)), b"").removeprefix(BOM_UTF8)
        if first.startswith((b"{", b"[", b"<")):
            body = b"".join((first, *blocks)).decode(errors="replace")
            if not self._add(body).choices:
                raise errors.not_a_completion(body)
        else:
            self._read_events(chain([first], blocks), response.request)
        if self.finish_reason and self.finish_reason not in FINISHED:
            raise errors.stopped_early(self.finish_reason)

    def _read_events(self, blocks: Iterator[bytes], request: httpx2.Request) -> None:
        stream = httpx2.Response(200, headers={"content-type": "text/event-stream"}, content=blocks, request=request)
        for event in httpx2.EventSource(stream):
            if event.data.strip() == "[DONE]":
                return
            if event.event == "error":
                raise errors.rejected(502, event.data, {})
            if event.data.strip() and event.event != "ping":
                self._add(event.data)
        if not self.finish_reason:
            raise errors.broken_off()

    def _blocks(self, response: httpx2.Response) -> Iterator[bytes]:
        """Keep-alive lines reset the socket's timeout, so silence is timed from the model's last output."""
        for block in response.iter_bytes():
            yield block
            current_cancellation().check()
            if time.monotonic() > min(self._last_output + self._timeout_s, self._deadline):
                if self.finish_reason:  # The reply is whole, and only the end of the stream is missing.
                    return
                raise errors.silent()

    def _add(self, data: str) -> _CompletionChunk:
        try:
            chunk = _CompletionChunk.model_validate_json(data)
        except ValidationError:
            raise errors.not_a_completion(data) from None
        choice = chunk.choices[0] if chunk.choices else _ChunkChoice()
        self.usage = chunk.usage or choice.usage or self.usage
        bare_error = json.loads(data) if chunk.message and not chunk.choices else None
        if error := chunk.error or choice.error or bare_error:
            raise errors.rejected(_status_of(error), json.dumps(error), {})
        if choice.delta:
            self._add_output(choice.delta)
        self.finish_reason = (choice.finish_reason or self.finish_reason).lower()
        return chunk

    def _add_output(self, delta: _Delta) -> None:
        others = (delta.model_extra or {}).values()
        if delta.content or any(others):
            self._last_output = time.monotonic()
        content = delta.content or ""
        self.text += content if isinstance(content, str) else "".join(part.text for part in content)
        self.thinking += "".join(value for value in others if isinstance(value, str))


def _status_of(error: Any) -> int:
    """The HTTP status that an error inside a reply stands for. With none given, it is the provider's fault."""
    match error:
        case {"code": int(status)} if 400 <= status < 600:
            return status
        case {"type": "invalid_request_error"}:
            return 400
    return 502
