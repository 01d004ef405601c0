"""The client for OpenAI-compatible endpoints: retries, a second model, and the ways in which providers differ.

It makes one kind of request, so it uses HTTP itself. A provider's SDK takes half a second to import, and sends what it
finds in OPENAI_* variables to whichever endpoint it is given.
"""

import json
import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

import httpx2
from pydantic import BaseModel, Field, SecretStr, ValidationError
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception,
    stop_after_attempt,
    stop_before_delay,
    wait_exponential_jitter,
)

from tieout.engines.cancellation import current_cancellation
from tieout.errors import Unavailable
from tieout.project import Settings
from tieout.retrieval.tokens import estimate_tokens

RETRIES = 2
BACKOFF = wait_exponential_jitter(multiplier=0.4, jitter=0.1)
LONGEST_PAUSE_S = 60
MAX_OUTPUT_TOKENS = 4000
THINKING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)


class Message(TypedDict):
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
class Patience:
    """The moments are on the monotonic clock."""

    timeout_s: float
    deadline: float
    retry_until: float

    def left_s(self) -> float:
        return max(min(self.timeout_s, self.deadline - time.monotonic()), 0.001)


class _Part(BaseModel):
    text: str = ""


class _Said(BaseModel):
    content: str | list[_Part] | None = None

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.content) if isinstance(self.content, list) else self.content or ""


class _Choice(BaseModel):
    message: _Said
    finish_reason: str | None = None


class _Counts(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, lt=2**31)
    completion_tokens: int | None = Field(None, ge=0, lt=2**31)


class _Reply(BaseModel):
    """The part of a chat completion that is used."""

    choices: tuple[_Choice]
    usage: _Counts | None = None


class Endpoint:
    def __init__(self, model: str, base_url: str, key: SecretStr | None, prices: tuple[float, float]) -> None:
        self.model, self._prices = model, prices
        self._key = key.get_secret_value() if key else None
        base = httpx2.URL(base_url)
        self._url = base.copy_with(path=f"{base.path.rstrip('/')}/chat/completions")
        self._client = httpx2.Client(
            headers={"Authorization": f"Bearer {self._key}"} if key else None,
            limits=httpx2.Limits(max_connections=None),  # the number of jobs bounds them
            follow_redirects=True,
        )
        self._rejected: set[str] = set()

    def complete(self, messages: Sequence[Message], as_json: bool, patience: Patience) -> Completion:
        started = time.perf_counter()
        retrying = Retrying(
            retry=retry_if_exception(_may_pass),
            wait=_pause_s,
            stop=stop_after_attempt(1 + RETRIES) | stop_before_delay(patience.retry_until - time.monotonic()),
            reraise=True,
        )
        try:
            reply = _Reply.model_validate_json(retrying(self._post, messages, as_json, patience))
        except (httpx2.HTTPError, ValidationError) as error:
            raise self._explain(error) from None
        (choice,), counts = reply.choices, reply.usage or _Counts()
        text = choice.message.text
        read = counts.prompt_tokens or estimate_tokens("".join(message["content"] for message in messages))
        written = counts.completion_tokens or estimate_tokens(text)
        return Completion(
            text=THINKING.sub("", text).strip(),
            cut_off=choice.finish_reason == "length",
            model=self.model,
            input_tokens=read,
            output_tokens=written,
            bytes_sent=len(json.dumps(messages, ensure_ascii=False).encode()),
            cost=(read * self._prices[0] + written * self._prices[1]) / 1e6,
            elapsed_ms=(time.perf_counter() - started) * 1000,
        )

    def _post(self, messages: Sequence[Message], as_json: bool, patience: Patience) -> bytes:
        """Each option is one that some provider rejects. It is then left out, now and later."""
        current_cancellation().check()
        limit = "max_completion_tokens" if "max_tokens" in self._rejected else "max_tokens"
        wanted: dict[str, Any] = {"temperature": 0, limit: MAX_OUTPUT_TOKENS}
        if as_json:
            wanted["response_format"] = {"type": "json_object"}
        options = {name: value for name, value in wanted.items() if name not in self._rejected}
        body = {"model": self.model, "messages": messages, **options}
        response = self._client.post(self._url, json=body, timeout=patience.left_s())
        if response.status_code in (400, 422):
            complaint = response.text.lower().replace("json", "response_format")
            if blamed := {name for name in options if name in complaint}:
                self._rejected |= blamed
                return self._post(messages, as_json, patience)
        return response.raise_for_status().content

    def _explain(self, error: httpx2.HTTPError | ValidationError) -> Unavailable:
        match error:
            case httpx2.HTTPStatusError():
                cause, hint = self._explain_status(error.response)
            case httpx2.TimeoutException():
                cause, hint = "did not reply in time", "Try again, or raise TIEOUT_MODEL_TIMEOUT_S."
            case httpx2.HTTPError():
                cause, hint = "could not be reached", "Check TIEOUT_BASE_URL, and that the server is running."
            case _:
                cause, hint = "did not send a chat completion", "Check that TIEOUT_BASE_URL is OpenAI-compatible."
        return Unavailable("model_error", f"The model {self.model} {cause}.", hint)

    def _explain_status(self, response: httpx2.Response) -> tuple[str, str]:
        match status := response.status_code:
            case 401 | 403:
                return "refused the key" if self._key else "needs a key", "Check TIEOUT_API_KEY."
            case 404 | 405:
                return "was not found", "Check TIEOUT_MODEL, and TIEOUT_BASE_URL, which usually ends in /v1."
            case 429:
                return "is over its rate limit or quota", "Try again later, or set TIEOUT_FALLBACK_MODEL."
        said = response.text.replace(self._key, "…") if self._key else response.text
        cause = f"failed ({status}: {' '.join(said[:300].split())})"
        if response.is_server_error:
            return cause, "Try again later."
        return cause, "Check TIEOUT_MODEL and its account. If the request is too long, lower TIEOUT_CONTEXT_TOKENS."


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx2.HTTPStatusError):
        is_passing = error.response.is_server_error or error.response.status_code in (408, 409, 429)
        return is_passing and (_asked_pause_s(error) or 0) <= LONGEST_PAUSE_S
    return isinstance(error, httpx2.TransportError)


def _pause_s(attempt: RetryCallState) -> float:
    asked = _asked_pause_s(attempt.outcome.exception() if attempt.outcome else None)
    return BACKOFF(attempt) if asked is None else asked


def _asked_pause_s(error: BaseException | None) -> float | None:
    if isinstance(error, httpx2.HTTPStatusError):
        for header, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
            if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked := error.response.headers.get(header, "")):
                return float(asked) / per_second
    return None


class ChatModel:
    def __init__(self, model: str, settings: Settings) -> None:
        prices = settings.input_price, settings.output_price
        self._first = Endpoint(model, settings.base_url, settings.api_key, prices)
        self._second = _fallback(settings.fallback_model, settings) if settings.fallback_model else None

    def complete(
        self, messages: Sequence[Message], as_json: bool, timeout_s: float, deadline: float = math.inf
    ) -> Completion:
        """The first model is retried for half of the time at most, if there is a second to leave the rest to."""
        retry_until = (time.monotonic() + deadline) / 2 if self._second else deadline
        try:
            return self._first.complete(messages, as_json, Patience(timeout_s, deadline, retry_until))
        except Unavailable:
            if self._second is None or time.monotonic() >= deadline:
                raise
        return self._second.complete(messages, as_json, Patience(timeout_s, deadline, deadline))


def _fallback(model: str, settings: Settings) -> Endpoint:
    base_url = settings.fallback_base_url or settings.base_url
    key = settings.fallback_api_key or (settings.api_key if base_url == settings.base_url else None)
    prices = (
        settings.input_price if settings.fallback_input_price is None else settings.fallback_input_price,
        settings.output_price if settings.fallback_output_price is None else settings.fallback_output_price,
    )
    return Endpoint(model, base_url, key, prices)
