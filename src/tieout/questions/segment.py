"""Cut a question into words: as few unknown atoms as can be, and then as few words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from tieout.questions.lexicon import Lexicon, grammar
from tieout.questions.numbers import is_numeral, number
from tieout.questions.text import DATE, Atom, atoms, key

MAX_ATOMS = 30
"""In one word."""

IS_DATE = re.compile(DATE).fullmatch

Cost = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class Word:
    key: str
    start: int
    end: int
    number: Decimal | None = None
    known: bool = True


def segment(question: str, lexicon: Lexicon) -> list[Word]:
    parts = atoms(question)
    best: dict[int, tuple[Cost, int, Word]] = {}
    for first in reversed(range(len(parts))):
        for after, word in _words_at(parts, first, lexicon):
            cost = _cost(word, after - first, lexicon, best[after][0] if after in best else (0, 0, 0, 0))
            if first not in best or cost <= best[first][0]:
                best[first] = cost, after, word
    words: list[Word] = []
    at = 0
    while at in best:
        _, at, word = best[at]
        if words and _is_range(question, words[-1], word):
            words.append(Word("-", words[-1].end, word.start))
        words.append(word)
    return words


def _is_range(question: str, first: Word, last: Word) -> bool:
    """A hyphen between letters is folded to a space, but that of "Jan-Mar" means something."""
    dated = all(word.key in grammar() and "month_name" in grammar()[word.key].tags for word in (first, last))
    return dated and key(question[first.end : last.start]) == "-"


def _words_at(parts: list[Atom], first: int, lexicon: Lexicon) -> Iterator[tuple[int, Word]]:
    spelt, numerals = "", True
    for after, part in enumerate(parts[first : first + MAX_ATOMS], first + 1):
        spelt += part.joint + part.text if spelt else part.text
        numerals = numerals and is_numeral(part.text)
        value = number([atom.text for atom in parts[first:after]]) if numerals else None
        if value is not None or lexicon.knows(spelt):
            yield after, Word(spelt, parts[first].start, part.end, value)
        elif after == first + 1:
            yield after, Word(spelt, part.start, part.end, known=bool(IS_DATE(spelt)))


def _cost(word: Word, length: int, lexicon: Lexicon, rest: Cost) -> Cost:
    """Among cuts with equally few words, the one with more of the project's words and less filler wins."""
    unknown, words, plain, idle = rest
    is_filler = word.key in grammar() and "filler" in grammar()[word.key].tags
    return (
        unknown + (not word.known),
        words + 1,
        plain - length * (word.key in lexicon.business),
        idle + length * is_filler,
    )
