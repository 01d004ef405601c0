"""The word lists. A name that is in one suggests a guess, which the data then tests.

Commas separate the entries of a list. English words are in the singular, and `*` stands for any letters.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from tieout.language.identifiers import words
from tieout.project.nouns import singular


class WordList:
    """Each method is given the names that something has, and says whether any of them fits."""

    def __init__(self, written: str) -> None:
        entries = "|".join(_pattern(entry.strip()) for entry in written.split(","))
        self._anywhere, self._at_end = re.compile(entries), re.compile(f"(?:{entries})$")

    def within(self, *names: str) -> bool:
        return any(self._anywhere.search(_plain(name)) for name in names)

    def ends(self, *names: str) -> bool:
        return any(self._at_end.search(_plain(name)) for name in names)

    def has(self, *names: str) -> bool:
        return any(self._anywhere.fullmatch(_plain(name)) for name in names)

    def without(self, name: str) -> str:
        return " ".join(self._anywhere.sub("", _plain(name)).split())


@cache
def word_list(name: str) -> WordList:
    """`amounts.level` is the list `level` in amounts.toml."""
    file, key = name.split(".")
    return WordList(_read(file)[key])


@cache
def word_lists(name: str) -> dict[str, WordList]:
    """A table of lists, by their keys."""
    file, key = name.split(".")
    return {meaning: WordList(written) for meaning, written in _read(file)[key].items()}


@cache
def _read(file: str) -> dict:  # type: ignore[type-arg]
    return tomllib.loads((Path(__file__).parent / f"{file}.toml").read_text(encoding="utf-8"))


def _pattern(entry: str) -> str:
    pattern = re.escape(" ".join(map(singular, entry.split()))).replace(r"\*", "[a-z]*")
    return rf"(?<![a-z]){pattern}(?![a-z])" if entry.isascii() else pattern


@lru_cache(maxsize=50_000)
def _plain(name: str) -> str:
    return " ".join(singular(word) for word in words(name) if not word.isdigit())
