"""What the program says, from one TOML file per language."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from tieout.language.scripts import HAN, Language

_OPENS_LATIN = re.compile(r"[-+]?[0-9A-Za-z$¥€£]")
_CLOSES_LATIN = re.compile(r"[0-9A-Za-z%)]")


class Messages:
    """The files `zh.toml` and `en.toml` of one folder.

    A key may be dotted. A message that is a table of `one` and `other` is chosen by the value `count`.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def entry(self, key: str, language: Language) -> Any:
        found = _read(self._folder, language)
        for part in key.split("."):
            found = found[part]
        return found

    def say(self, key: str, language: Language, /, **values: object) -> str:
        message = self.entry(key, language)
        if isinstance(message, Mapping):
            message = message["one" if values["count"] == 1 else "other"]
        pieces = []
        for text, name, spec, _ in _parts(message):
            pieces += [text, format(values[name], spec or "") if name else ""]
        return glue(pieces)


@cache
def _read(folder: Path, language: Language) -> Any:
    return tomllib.loads((folder / f"{language}.toml").read_text(encoding="utf-8"))


@cache
def _parts(message: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(message))


def gap(before: str, after: str) -> str:
    """The space that Chinese typesetting puts between its characters and digits or Latin letters."""
    last = before[-1:]
    apart = (HAN.match(last) and _OPENS_LATIN.match(after)) or (_CLOSES_LATIN.match(last) and HAN.match(after))
    return " " if apart else ""


def glue(pieces: Iterable[str]) -> str:
    text = ""
    for piece in pieces:
        text += gap(text, piece) + piece
    return text


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
