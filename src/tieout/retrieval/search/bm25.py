"""BM25 over short documents, lenient about the ways that schemas shorten and run together their words."""

import logging
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import Generic, TypeVar

import bm25s  # type: ignore[import-untyped]
import numpy as np
from numpy.typing import NDArray

from tieout.language.identifiers import words
from tieout.retrieval.search.terms import stem, terms

Key = TypeVar("Key")
Scores = NDArray[np.float32]

SHORTEST_PART = 4
LONGEST_COMPOUND = 40
PARTIAL_MATCH = 0.5
MAX_PARTIAL_MATCHES = 20
K1, B = 1.2, 0.5

logging.getLogger("bm25s").setLevel(logging.WARNING)  # it sets its own level to DEBUG


class Bm25Index(Generic[Key]):
    def __init__(self, documents: Mapping[Key, str]) -> None:
        self.keys = list(documents)
        written = [terms(text) for text in documents.values()]
        self._vocabulary = frozenset(term for document in written for term in document)
        self._sorted = sorted(self._vocabulary)
        self._sorted_backwards = sorted(term[::-1] for term in self._vocabulary)
        parts = {term: self._parts(term) for term in self._vocabulary}
        self._bm25 = bm25s.BM25(k1=K1, b=B)
        if self._vocabulary:
            corpus = [[part for term in document for part in (term, *parts[term])] for document in written]
            self._bm25.index(corpus, show_progress=False)

    def __contains__(self, term: str) -> bool:
        return term in self._vocabulary

    def by_term(self, text: str) -> Scores:
        """A row for each of the text's terms that matches anything, and a column for each document."""
        run_together = (stem(first + second) for first, second in pairwise(words(text)))
        asked = dict.fromkeys([*terms(text), *filter(self._vocabulary.__contains__, run_together)])
        rows = [np.max(matches, axis=0) for term in asked if (matches := list(self._matches(term)))]
        return np.array(rows, dtype=np.float32).reshape(len(rows), len(self.keys))

    def best(self, text: str) -> list[Key]:
        """The documents that match, the best first."""
        scores = self.by_term(text).sum(axis=0)
        return [self.keys[at] for at in np.argsort(-scores, kind="stable") if scores[at] > 0]

    def _matches(self, term: str) -> Iterable[Scores]:
        """Scores for the term, and lower ones for its prefixes (`addr`) and for terms that begin or end with it."""
        if term in self._vocabulary:
            yield self._bm25.get_scores([term])
        if SHORTEST_PART <= len(term) <= LONGEST_COMPOUND and term.isalpha():
            shorter = (term[:end] for end in range(SHORTEST_PART, len(term)))
            endings = {term[::-1], term.removesuffix("e")[::-1]}  # the stem of a long word loses its last e
            prefixed = (other[::-1] for ending in endings for other in _beginning(self._sorted_backwards, ending))
            for other in self._vocabulary.intersection([*shorter, *_beginning(self._sorted, term), *prefixed]) - {term}:
                yield PARTIAL_MATCH * self._bm25.get_scores([other])

    def _parts(self, term: str) -> tuple[str, ...]:
        """The two words of a compound such as `orderdate`, where both are also used alone."""
        if len(term) <= LONGEST_COMPOUND and term.isalpha():
            for at in range(SHORTEST_PART, len(term) - SHORTEST_PART + 1):
                parts = (stem(term[:at]), term[at:])
                if self._vocabulary.issuperset(parts):
                    return parts
        return ()


def _beginning(ordered: Sequence[str], prefix: str) -> Iterator[str]:
    start = bisect_left(ordered, prefix)
    return takewhile(lambda other: other.startswith(prefix), ordered[start : start + MAX_PARTIAL_MATCHES])
