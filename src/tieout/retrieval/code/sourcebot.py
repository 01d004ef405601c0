"""One repository on a Sourcebot server, through its REST API."""

import re
import time
from typing import Any, TypeVar

import httpx2
from pydantic import AliasPath, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from tieout.errors import Refusal, SetupError, Unavailable
from tieout.project.specs import CodeSpec
from tieout.retrieval.code.repository import MAX_FILE_BYTES, MAX_HITS, TIMEOUT_S, CodeMatch

MAX_REPLY_BYTES = 10 * MAX_FILE_BYTES


class _Reply(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Range(_Reply):
    line: int = Field(validation_alias=AliasPath("start", "lineNumber"))


class _Chunk(_Reply):
    match_ranges: list[_Range]


class _File(_Reply):
    path: str = Field(validation_alias=AliasPath("fileName", "text"))
    repository: str
    chunks: list[_Chunk]


class _Matches(_Reply):
    files: list[_File]


class _Source(_Reply):
    source: str


R = TypeVar("R", bound=_Reply)


class Sourcebot:
    def __init__(self, spec: CodeSpec) -> None:
        self._url, self._repo = str(spec.sourcebot).rstrip("/"), str(spec.repo)
        self._headers = {"X-Sourcebot-Api-Key": spec.api_key.get_secret_value()} if spec.api_key else {}
        self._deadline = time.monotonic() + 2 * TIMEOUT_S

    def find(self, pattern: str, under: str) -> list[CodeMatch]:
        terms = [_quoted(pattern), "repo:" + _quoted(f"^{_literal(self._repo)}$")]
        terms += ["file:" + _quoted(f"^{_literal(under)}(/|$)")] if under else []
        body = {"query": " ".join(terms), "matches": MAX_HITS, "contextLines": 0, "isRegexEnabled": True}
        if (found := self._request(_Matches, "POST", "search", json=body)) is None:
            raise Refusal("bad_arguments", "Sourcebot did not accept the pattern.", "It is an RE2 regular expression.")
        return [
            CodeMatch(file.path, match.line)
            for file in found.files
            if file.repository == self._repo
            for chunk in file.chunks
            for match in chunk.match_ranges
        ][:MAX_HITS]

    def read(self, path: str) -> str | None:
        found = self._request(_Source, "GET", "source", params={"repo": self._repo, "path": path})
        return found.source if found and len(found.source) <= MAX_FILE_BYTES else None

    def _request(self, shape: type[R], method: str, endpoint: str, **given: Any) -> R | None:
        """None if the server turns the request down, or its reply is too large to be of use."""
        url, body = f"{self._url}/api/{endpoint}", bytearray()
        hint = "Check the server, and `sourcebot` under `code` in tieout.yaml."
        try:
            with httpx2.stream(method, url, headers=self._headers, timeout=TIMEOUT_S, **given) as reply:
                if reply.status_code in (401, 403):
                    raise SetupError("bad_project", "Sourcebot refused the API key.", "Check `api_key` under `code`.")
                if reply.status_code == 400 or (reply.status_code, shape) == (404, _Source):
                    return None
                if not reply.is_success:
                    raise Unavailable("code_unavailable", f"Sourcebot answered with status {reply.status_code}.", hint)
                for piece in reply.iter_bytes():
                    body += piece
                    if time.monotonic() > self._deadline:
                        raise Unavailable("code_unavailable", f"Sourcebot took over {2 * TIMEOUT_S} seconds.", hint)
                    if len(body) > MAX_REPLY_BYTES:
                        return None
            return shape.model_validate_json(body)
        except (httpx2.HTTPError, httpx2.InvalidURL, ValidationError) as error:
            message = f"Sourcebot gave no usable reply ({type(error).__name__})."
            raise Unavailable("code_unavailable", message, hint) from None


def _literal(text: str) -> str:
    """RE2 refuses some of the escapes that `re.escape` writes."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)


def _quoted(pattern: str) -> str:
    """One term of a query, which the pattern cannot end. Sourcebot strips the quotes, and undoes no escape."""
    escapes = {'"': r"\x22", '\\"': r"\x22", "\\": r"\\"}
    return '"' + re.sub(r'\\.?|"', lambda match: escapes.get(match[0], match[0]), pattern) + '"'
