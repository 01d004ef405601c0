"""Finding whole names and stored values in a question."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from tieout.catalog.model import Column
from tieout.retrieval.search.terms import STOPWORDS, atoms

T = TypeVar("T")

LONGEST_PHRASE = 24


class StoredValue(NamedTuple):
    column: Column
    value: str


class Mentions(Generic[T]):
    def __init__(self) -> None:
        self._by_phrase: dict[str, list[T]] = defaultdict(list)

    def add(self, spellings: Iterable[tuple[str, T]]) -> None:
        for spelling, meant in spellings:
            phrase = atoms(spelling)
            if not all(atom in STOPWORDS or atom.isdigit() for atom in phrase):
                self._by_phrase["".join(phrase)].append(meant)

    def find(self, text: str) -> list[list[T]]:
        """What each phrase of the text may mean, whatever its case, spacing or plural; the longest phrase first."""
        written = atoms(text)
        phrases = (
            "".join(written[start : start + length])
            for length in range(LONGEST_PHRASE, 0, -1)
            for start in range(len(written) - length + 1)
        )
        # "does" is not the plural of the name Doe.
        candidates = (phrase for phrase in phrases if phrase not in STOPWORDS)
        spellings = (spelling for phrase in candidates for spelling in (phrase, phrase.removesuffix("s")))
        known = dict.fromkeys(phrase for phrase in spellings if len(phrase) > 1 and phrase in self._by_phrase)
        return [self._by_phrase[phrase] for phrase in known]
