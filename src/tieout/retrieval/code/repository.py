"""The interface of a code repository. Paths are relative to its root, with forward slashes."""

from typing import NamedTuple, Protocol

TIMEOUT_S = 10
MAX_FILE_BYTES = 1_000_000
MAX_HITS = 500


class CodeMatch(NamedTuple):
    path: str
    line: int


class Repository(Protocol):
    def find(self, pattern: str, under: str) -> list[CodeMatch]:
        """The first lines that match a regular expression ignoring case, under a file or folder ("" is the root)."""

    def read(self, path: str) -> str | None:
        """None if it has no such file."""
