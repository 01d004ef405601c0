"""The ways in which a request to a model fails: what to tell the user, and whether to try again."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

ATTEMPTS = 3
LONGEST_PAUSE_S = 60


@dataclass
class RequestError(Exception):
    cause: str
    """Completes the sentence "The model …"."""
    hint: str
    attempts: int = 1
    """How many times the request is worth sending in all."""
    body: str = ""
    """The provider's own words."""
    status: int | None = None
    pause_s: float | None = None
    """How long the provider asked us to wait."""


def unreachable() -> RequestError:
    return RequestError("could not be reached", "Check TIEOUT_BASE_URL, and that the server is running.", ATTEMPTS)


def silent() -> RequestError:
    """It is tried only once more, since the model may be thinking in silence, and each attempt is paid for."""
    return RequestError("did not reply in time", "Try again, or raise TIEOUT_MODEL_TIMEOUT_S.", attempts=2)


def broken_off() -> RequestError:
    return RequestError("broke off its reply", "Try again later.", ATTEMPTS)


def stopped_early(finish_reason: str) -> RequestError:
    if finish_reason == "content_filter":
        return RequestError("was stopped by its provider's content filter", "Ask in other words.")
    return RequestError("stopped before the end of its reply", "Try again later.", ATTEMPTS, finish_reason)


def not_a_completion(body: str) -> RequestError:
    hint = "Check that TIEOUT_BASE_URL is OpenAI-compatible."
    return RequestError("did not send a chat completion", hint, body=_readable(body))


def rejected(status: int, body: str, headers: Mapping[str, str]) -> RequestError:
    """An error status, or the same error inside a reply that began with status 200."""
    match status:
        case 401:  # Its body quotes a part of the key.
            return RequestError("needs a valid key", "Check TIEOUT_API_KEY.")
        case 403:
            cause, hint = "refused the request", "Check that TIEOUT_API_KEY may use this model, from this region."
        case 404 | 405:
            cause, hint = "was not found", "Check TIEOUT_MODEL, and TIEOUT_BASE_URL, which usually ends in /v1."
        case 429:
            cause, hint = "is over its rate limit or quota", "Try again later, or set TIEOUT_FALLBACK_MODEL."
        case _ if status >= 500:
            cause, hint = f"failed with status {status}", "Try again later."
        case _:
            cause = f"rejected the request with status {status}"
            hint = "Check TIEOUT_MODEL and its account. If the request is too long, lower TIEOUT_CONTEXT_TOKENS."
    pause_s = _retry_after_s(headers)
    is_transient = (status >= 500 or status in (408, 409, 429)) and (pause_s or 0) <= LONGEST_PAUSE_S
    return RequestError(cause, hint, ATTEMPTS if is_transient else 1, _readable(body), status, pause_s)


def _retry_after_s(headers: Mapping[str, str]) -> float | None:
    for header, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked := headers.get(header, "")):
            return float(asked) / per_second
    return None


def _readable(body: str) -> str:
    """On one line, and with JSON's escapes turned back into the Chinese that they often are."""
    with suppress(ValueError, RecursionError):
        body = json.dumps(json.loads(body), ensure_ascii=False).encode(errors="replace").decode()
    return " ".join(body.split())
