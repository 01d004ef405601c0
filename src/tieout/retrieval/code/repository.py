"""What a place that holds code must offer. It deals in paths from its own root, with forward slashes."""

from typing import NamedTuple, Protocol

TIMEOUT_S = 10
MAX_FILE_BYTES = 1_000_000
MAX_HITS = 500


class Hit(NamedTuple):
    path: str
    line: int


class Repository(Protocol):
    def find(self, pattern: str, under: str) -> list[Hit]:
        """The first lines that match a regular expression in any case, in a file or folder. "" is the whole."""

    def read(self, path: str) -> str | None:
        """None if it has no such file."""
