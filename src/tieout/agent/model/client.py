"""Sending a request: its options, its retries, and a second model for when the first keeps failing."""

import json
import math
import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

import httpx2
from pydantic import SecretStr
from tenacity import RetryCallState, Retrying, stop_before_delay, wait_exponential_jitter

from tieout.agent.model import errors
from tieout.agent.model.errors import RequestError
from tieout.agent.model.reply import ReplyReader
from tieout.engines.cancellation import current_cancellation
from tieout.errors import Unavailable
from tieout.project import Settings
from tieout.retrieval.tokens import estimate_tokens

BACKOFF = wait_exponential_jitter(multiplier=0.4, jitter=0.1)
THINKING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
QUOTED_CHARACTERS = 300
BAD_REQUEST = (400, 413, 422)
COMPLAINTS = {
    "stream_options": "stream_options|include_usage",
    "response_format": "response_format|json",
    "max_tokens": "token",
    "max_completion_tokens": "token",
    "stream": r"\bstream(ing)?\b",
}
"""Each option that some provider rejects, and the words by which its complaint is recognised."""


class ChatMessage(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Completion:
    text: str
    cut_off: bool
    model: str
    input_tokens: int
    output_tokens: int
    bytes_sent: int
    cost: float
    elapsed_ms: float


@dataclass(frozen=True)
class _ChatRequest:
    messages: Sequence[ChatMessage]
    as_json: bool
    deadline: float
    record: Callable[[Completion], None]


class ChatModel:
    def __init__(self, model: str, settings: Settings) -> None:
        prices = settings.input_price, settings.output_price
        self._first = _Endpoint(model, settings.base_url, settings.api_key, prices, settings.extra_body, settings)
        self._second = _fallback(settings.fallback_model, settings) if settings.fallback_model else None

    def complete(
        self,
        messages: Sequence[ChatMessage],
        *,
        as_json: bool = False,
        deadline: float = math.inf,
        record: Callable[[Completion], None] = lambda _: None,
    ) -> Completion:
        """`deadline` is on the monotonic clock. `record` gets each reply that costs money, even an unfinished one.

        If there is a second model, the first is retried for half of the remaining time at most.
        """
        request = _ChatRequest(messages, as_json, deadline, record)
        if self._second is None:
            return self._first.complete(request, retry_until=deadline)
        try:
            return self._first.complete(request, retry_until=(time.monotonic() + deadline) / 2)
        except Unavailable:
            if time.monotonic() >= deadline:
                raise
        return self._second.complete(request, retry_until=deadline)


class _Endpoint:
    def __init__(
        self,
        model: str,
        base_url: str,
        key: SecretStr | None,
        prices: tuple[float, float],
        extra_body: Mapping[str, Any] | None,
        settings: Settings,
    ) -> None:
        self._model, self._prices, self._extra_body, self._settings = model, prices, extra_body or {}, settings
        self._key = key.get_secret_value() if key else None
        base = httpx2.URL(base_url)
        self._url = base.copy_with(path=f"{base.path.rstrip('/')}/chat/completions")
        self._client = httpx2.Client(
            headers={"Authorization": f"Bearer {self._key}"} if key else None,
            limits=httpx2.Limits(max_connections=None),  # the number of jobs bounds them
            follow_redirects=True,
        )
        self._unsupported = frozenset[str]()

    def complete(self, request: _ChatRequest, retry_until: float) -> Completion:
        stop = stop_before_delay(retry_until - time.monotonic())
        try:
            return Retrying(retry=_should_retry, wait=_pause_s, stop=stop, reraise=True)(self._negotiate, request)
        except RequestError as error:
            body = error.body.replace(self._key, "…") if self._key else error.body
            quoted = f" ({body[:QUOTED_CHARACTERS]})" if body else ""
            raise Unavailable("model_error", f"The model {self._model} {error.cause}{quoted}.", error.hint) from None

    def _negotiate(self, request: _ChatRequest) -> Completion:
        """Leaves out each option that the endpoint complains of. If that helps, later requests leave it out too."""
        left_out = self._unsupported
        while True:
            options = self._options(request.as_json, left_out)
            try:
                completion = self._send(request, options)
            except RequestError as error:
                ours = (name for name in COMPLAINTS if name in options and name not in self._extra_body)
                blamed = next((name for name in ours if re.search(COMPLAINTS[name], error.body, re.IGNORECASE)), None)
                if error.status not in BAD_REQUEST or not blamed:
                    raise
                left_out |= {blamed}
            else:
                self._unsupported |= left_out
                return completion

    def _options(self, as_json: bool, left_out: frozenset[str]) -> dict[str, Any]:
        """There is no temperature: thinking models reject one, or repeat themselves at 0."""
        options: dict[str, Any] = {"stream": True}
        if "stream" not in left_out and self._extra_body.get("stream", True):
            options["stream_options"] = {"include_usage": True}
        if not self._extra_body.keys() & {"max_tokens", "max_completion_tokens"}:
            limit = "max_completion_tokens" if "max_tokens" in left_out else "max_tokens"
            options[limit] = self._settings.max_output_tokens
        if as_json:
            options["response_format"] = {"type": "json_object"}
        options.update(self._extra_body)
        return {name: value for name, value in options.items() if name not in left_out and value is not None}

    def _send(self, request: _ChatRequest, options: dict[str, Any]) -> Completion:
        current_cancellation().check()
        started, reply = time.monotonic(), ReplyReader(self._settings.model_timeout_s, request.deadline)
        body = {**options, "model": self._model, "messages": request.messages}
        timeout_s = max(min(self._settings.model_timeout_s, request.deadline - started), 0.001)
        try:
            self._receive(body, timeout_s, reply)
        except (RequestError, Unavailable):
            if reply.text or reply.thinking or reply.usage.output_tokens:
                request.record(self._completion(request, reply, started))
            raise
        request.record(completion := self._completion(request, reply, started))
        return completion

    def _receive(self, body: dict[str, Any], timeout_s: float, reply: ReplyReader) -> None:
        try:
            with self._client.stream("POST", self._url, json=body, timeout=timeout_s) as response:
                if not response.is_success:
                    response.read()
                    raise errors.rejected(response.status_code, response.text, response.headers)
                reply.read(response)
        except httpx2.ReadTimeout:
            raise errors.silent() from None
        except httpx2.HTTPError:
            raise errors.broken_off() if reply.text or reply.thinking else errors.unreachable() from None

    def _completion(self, request: _ChatRequest, reply: ReplyReader, started: float) -> Completion:
        prompt = "".join(message["content"] for message in request.messages)
        input_tokens = reply.usage.prompt_tokens or estimate_tokens(prompt)
        output_tokens = reply.usage.output_tokens or estimate_tokens(reply.thinking + reply.text)
        return Completion(
            text=THINKING.sub("", reply.text).strip(),
            cut_off=reply.finish_reason == "length",
            model=self._model,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            bytes_sent=len(json.dumps(request.messages, ensure_ascii=False).encode()),
            cost=(input_tokens * self._prices[0] + output_tokens * self._prices[1]) / 1e6,
            elapsed_ms=(time.monotonic() - started) * 1000,
        )


def _fallback(model: str, settings: Settings) -> _Endpoint:
    base_url = settings.fallback_base_url or settings.base_url
    key = settings.fallback_api_key or (settings.api_key if base_url == settings.base_url else None)
    prices = (
        settings.input_price if settings.fallback_input_price is None else settings.fallback_input_price,
        settings.output_price if settings.fallback_output_price is None else settings.fallback_output_price,
    )
    return _Endpoint(model, base_url, key, prices, settings.fallback_extra_body, settings)


def _should_retry(attempt: RetryCallState) -> bool:
    error = attempt.outcome and attempt.outcome.exception()
    return isinstance(error, RequestError) and attempt.attempt_number < error.attempts


def _pause_s(attempt: RetryCallState) -> float:
    error = attempt.outcome and attempt.outcome.exception()
    return error.pause_s if isinstance(error, RequestError) and error.pause_s is not None else BACKOFF(attempt)
