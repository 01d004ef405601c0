"""Spelling that makes no difference to meaning is folded away, and a question is cut into atoms."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from tieout.questions.words import simplified

LETTER = r"[^\W\d_\u3400-\u9fff]"
DATE = r"(?:19|20)\d\d(?:[-/]\d\d?(?:[-/]\d\d?)?|\.\d\d?\.\d\d?|\.[01]\d)(?!\d)"
NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?"

_ATOM = re.compile(rf"{DATE}|{NUMBER}|{LETTER}+|\S")
_HYPHEN = re.compile(rf"-(?<={LETTER}-)(?={LETTER})")
_IDLE_SPACE = re.compile(rf" (?!(?<={LETTER} ){LETTER}|(?<=\d )\d)")
_SAME = {"_": " ", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "\u200b": " ", "\ufeff": " "}


@dataclass(frozen=True, slots=True)
class Atom:
    """A Chinese character, a run of letters, a number, a date or a symbol, with its place in the question."""

    text: str
    start: int
    end: int
    joint: str
    """What stands between it and the atom before it in a key."""


def keys(names: Sequence[str]) -> list[str]:
    """What each name is looked up by. They are folded as one text, which is many times faster than one by one."""
    if not names:
        return []
    folded = _fold("\0".join(name.replace("\0", " ") for name in names))
    return _IDLE_SPACE.sub("", " ".join(_HYPHEN.sub(" ", folded).split())).split("\0")


def key(name: str) -> str:
    return keys([name])[0]


def atoms(question: str) -> list[Atom]:
    """Atoms whose joints and texts, put end to end, spell the key of the words that they cover."""
    pieces = [_fold(character) for character in question]
    places = [place for place, piece in enumerate(pieces) for _ in piece]
    folded = _HYPHEN.sub(" ", "".join(pieces))
    found, last = [], None
    for match in _ATOM.finditer(folded):
        apart = last is not None and last.end() < match.start()
        joint = " " if last and apart and not _IDLE_SPACE.search(f"{last[0][-1]} {match[0][0]}") else ""
        found.append(Atom(match[0], places[match.start()], places[match.end() - 1] + 1, joint))
        last = match
    return found


def _fold(text: str) -> str:
    pattern, replacements = _variants()
    return pattern.sub(lambda match: replacements[match[0]], unicodedata.normalize("NFKC", text).casefold())


@cache
def _variants() -> tuple[re.Pattern[str], dict[str, str]]:
    replacements = _SAME | simplified()
    return re.compile(f"[{''.join(replacements)}]"), replacements
