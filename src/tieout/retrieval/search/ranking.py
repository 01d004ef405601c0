"""Choosing the tables for a question, by their words, values and similarity, and by those of the tables they join."""

import math
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from tieout.catalog.model import Catalog, Column, Table
from tieout.language.identifiers import words
from tieout.language.scripts import HAN
from tieout.retrieval.search.bm25 import Bm25Index, Scores
from tieout.retrieval.search.table_graph import TableGraph
from tieout.retrieval.search.terms import subject, terms

MAX_TABLES = 15
JOINED_UP = 4

NAME_WEIGHT = 0.7
VALUE_WEIGHT = 0.5
SHARED_WEIGHT = 0.6
SIMILARITY_WEIGHT = 1.0
NEIGHBOUR_WEIGHT = 0.4
SIMILAR_NAME_WEIGHT = 0.3
ALONE_WEIGHT = 0.8
"""A table counts this much as its own neighbour, so that one with no joins is not outranked for that alone."""
STRONG_MATCH = 6.0
"""About the score of one rare word. Less than this, such as an `ID` in a Chinese question, is not scaled up."""


class TableRanker:
    def __init__(self, catalog: Catalog) -> None:
        self._tables = list(catalog.tables.values())
        self._position = {name: at for at, name in enumerate(catalog.tables)}
        self._names = Bm25Index({table.name: " ; ".join([table.name, *table.spec.words()]) for table in self._tables})
        self._contents = Bm25Index({table.name: _contents(table) for table in self._tables})
        self._graph = TableGraph(catalog)

    def summaries(self) -> list[str]:
        """One sentence for each table, for an embedding model."""
        return [_summary(table) for table in self._tables]

    def best(
        self, text: str, value_matches: Sequence[Collection[str]], similarity: Scores | None, named: Sequence[str] = ()
    ) -> list[str]:
        """The best tables first, and those needed to join them. Each value match lists the tables with one value."""
        order = np.lexsort((-self._graph.degrees, -self._scores(text, value_matches, similarity)))
        ranked = list(dict.fromkeys([*(self._position[name] for name in named), *map(int, order[:MAX_TABLES])]))
        chosen = ranked[:JOINED_UP]
        for count, table in enumerate(ranked[1:JOINED_UP], 1):
            chosen += self._graph.join_path(table, ranked[:count])
        for table in ranked[JOINED_UP:]:
            if any(len(match) == 1 and self._tables[table].name in match for match in value_matches):
                chosen += [table, *self._graph.join_path(table, chosen)]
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

    def _scores(self, text: str, value_matches: Iterable[Collection[str]], similarity: Scores | None) -> Scores:
        text = subject(text)
        evidence = np.vstack(
            [self._contents.by_term(text), NAME_WEIGHT * self._names.by_term(text), *map(self._weigh, value_matches)]
        )
        # A question's words are spread over the tables it joins, so a table gets some credit for its neighbours'.
        shared = np.maximum(self._graph.best_neighbour(evidence) - evidence, 0)
        scores: Scores = (evidence + SHARED_WEIGHT * shared).sum(axis=0)
        scores /= scores.max(initial=STRONG_MATCH)
        if similarity is not None:
            scores += SIMILARITY_WEIGHT * _scaled(np.maximum(similarity - np.median(similarity), 0))
        if not scores.any():
            return scores
        # Tables of one subject are named alike (`order`, `order_line`), whether or not their keys are declared.
        similar_names = self._names.by_term(self._names.keys[int(scores.argmax())]).sum(axis=0)
        scores = _scaled(scores)
        neighbours = np.maximum(self._graph.best_neighbour(scores), ALONE_WEIGHT * scores)
        scores += NEIGHBOUR_WEIGHT * neighbours + SIMILAR_NAME_WEIGHT * _scaled(similar_names)
        return scores

    def _weigh(self, tables: Collection[str]) -> Scores:
        """Like a term's inverse document frequency: the fewer tables hold a value, the more it counts."""
        row = np.zeros(len(self._tables), dtype=np.float32)
        row[[self._position[name] for name in tables]] = VALUE_WEIGHT * math.log(1 + len(row) / len(tables))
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
