"""Choosing the tables for a question, by their words, values and meaning, and by those of the tables they join."""

import math
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from tieout.catalog.model import Catalog, Column, Table
from tieout.language.identifiers import words
from tieout.language.scripts import HAN
from tieout.retrieval.links import Links
from tieout.retrieval.search import Scores, Search
from tieout.retrieval.words import subject, terms

MAX_TABLES = 15
BRIDGED = 4

NAME_WEIGHT = 0.7
CLUE_WEIGHT = 0.5
SHARED_WEIGHT = 0.6
MEANING_WEIGHT = 1.0
NEIGHBOUR_WEIGHT = 0.4
NAMESAKE_WEIGHT = 0.3
ALONE_WEIGHT = 0.8
"""A table counts this much as its own neighbour, so that one with no joins is not outranked for that alone."""
FIRM_EVIDENCE = 6.0
"""About the score of one rare word. Less than this, such as an `ID` in a Chinese question, is not scaled up."""


class Ranking:
    def __init__(self, catalog: Catalog) -> None:
        self._tables = list(catalog.tables.values())
        self._position = {name: at for at, name in enumerate(catalog.tables)}
        self._names = Search({table.name: " ; ".join([table.name, *table.spec.words()]) for table in self._tables})
        self._contents = Search({table.name: _contents(table) for table in self._tables})
        self._links = Links(catalog)

    def summaries(self) -> list[str]:
        """Each table in a sentence, for an embedding model."""
        return [_summary(table) for table in self._tables]

    def best(
        self, text: str, clues: Sequence[Collection[str]], meaning: Scores | None, named: Sequence[str] = ()
    ) -> list[str]:
        """The best tables first, with those that join them up. A clue is the tables that hold a mentioned value."""
        order = np.lexsort((-self._links.degrees, -self._scores(text, clues, meaning)))
        ranked = list(dict.fromkeys([*(self._position[name] for name in named), *map(int, order[:MAX_TABLES])]))
        chosen = ranked[:BRIDGED]
        for count, table in enumerate(ranked[1:BRIDGED], 1):
            chosen += self._links.bridge(table, ranked[:count])
        for table in ranked[BRIDGED:]:
            if any(len(clue) == 1 and self._tables[table].name in clue for clue in clues):
                chosen += [table, *self._links.bridge(table, chosen)]
        return [self._tables[at].name for at in dict.fromkeys([*chosen, *ranked])][:MAX_TABLES]

    def knows(self, text: str) -> bool:
        """Whether the schema has any of its words. In Chinese, single characters and Latin names do not count."""
        if HAN.search(text):
            return any(len(term) > 1 and HAN.match(term) and term in self._contents for term in terms(text))
        return bool(self._contents.by_term(subject(text)).size)

    def matching(self, text: str) -> list[str]:
        """The tables with the text in their name, then those that share a word with it."""
        spelt = [table.name for table in self._tables if text.casefold() in table.name.casefold()]
        return list(dict.fromkeys([*sorted(spelt, key=len), *self._names.best(text), *self._contents.best(text)]))

    def _scores(self, text: str, clues: Iterable[Collection[str]], meaning: Scores | None) -> Scores:
        text = subject(text)
        evidence = np.vstack(
            [self._contents.by_term(text), NAME_WEIGHT * self._names.by_term(text), *map(self._weigh, clues)]
        )
        # A question's words are spread over the tables it joins, so a table gets some credit for its neighbours'.
        shared = np.maximum(self._links.best_neighbour(evidence) - evidence, 0)
        scores: Scores = (evidence + SHARED_WEIGHT * shared).sum(axis=0)
        scores /= scores.max(initial=FIRM_EVIDENCE)
        if meaning is not None:
            scores += MEANING_WEIGHT * _scaled(np.maximum(meaning - np.median(meaning), 0))
        if not scores.any():
            return scores
        # Tables of one subject are named alike (`order`, `order_line`), whether or not their keys are declared.
        namesakes = self._names.by_term(self._names.keys[int(scores.argmax())]).sum(axis=0)
        scores = _scaled(scores)
        company = np.maximum(self._links.best_neighbour(scores), ALONE_WEIGHT * scores)
        scores += NEIGHBOUR_WEIGHT * company + NAMESAKE_WEIGHT * _scaled(namesakes)
        return scores

    def _weigh(self, tables: Collection[str]) -> Scores:
        """Like a term's inverse document frequency: the fewer tables a clue points to, the more it says."""
        row = np.zeros(len(self._tables), dtype=np.float32)
        row[[self._position[name] for name in tables]] = CLUE_WEIGHT * math.log(1 + len(row) / len(tables))
        return row


def column_words(column: Column) -> str:
    return " ; ".join([column.name, *column.spec.words(), column.description or "", *column.spec.groups])


def _contents(table: Table) -> str:
    columns = map(column_words, table.columns.values())
    return " ; ".join([table.name, *table.spec.words(), table.description or "", *columns])


def _summary(table: Table) -> str:
    heading = ", ".join(filter(None, [" ".join(words(table.name)), *table.spec.words(), table.description]))
    columns = (" ".join([*words(column.name), *column.spec.words()[:1]]) for column in table.columns.values())
    return f"{heading}: {', '.join(columns)}"


def _scaled(scores: Scores) -> Scores:
    return scores / (scores.max() or np.float32(1))
