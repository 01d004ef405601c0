"""Splits a question into atoms: the smallest pieces that a word can be made of."""

import re
from dataclasses import dataclass

from tieout.language.spelling import HYPHEN, LETTER, NEEDLESS_SPACE, fold, keys

DATE = r"(?:19|20)\d\d(?:[-/]\d\d?(?:[-/]\d\d?)?|\.\d\d?\.\d\d?|\.[01]\d)(?!\d)"
NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?"

_ATOM = re.compile(rf"{DATE}|{NUMBER}|{LETTER}+|\S")


@dataclass(frozen=True, slots=True)
class Atom:
    """A Chinese character, a run of letters, a number, a date or a symbol, with its place in the question."""

    text: str
    start: int
    end: int
    separator: str
    """What stands between it and the atom before it in a key."""


def key(name: str) -> str:
    return keys([name])[0]


def atoms(question: str) -> list[Atom]:
    """Atoms whose separators and texts, put end to end, spell the key of the words that they cover."""
    pieces = [fold(character) for character in question]
    places = [place for place, piece in enumerate(pieces) for _ in piece]
    folded = HYPHEN.sub(" ", "".join(pieces))
    found, last = [], None
    for match in _ATOM.finditer(folded):
        apart = last is not None and last.end() < match.start()
        separator = " " if last and apart and not NEEDLESS_SPACE.search(f"{last[0][-1]} {match[0][0]}") else ""
        found.append(Atom(match[0], places[match.start()], places[match.end() - 1] + 1, separator))
        last = match
    return found
