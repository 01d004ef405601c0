"""The words that the results account for: those of their SQL, their labels, their definitions and the question."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from tieout.language.scripts import Language, script_of
from tieout.report.verify.results.table import Table
from tieout.report.verify.scope import Label
from tieout.report.verify.words.glossary import Glossary
from tieout.report.verify.words.lexicon import fold, spoken, stem
from tieout.report.verify.words.tokens import tokens_of


class Vocabulary:
    def __init__(self, tables: Sequence[Table], glossary: Glossary, text: str, question: str) -> None:
        self._tables, self._glossary, self._text, self._question = tables, glossary, text, question

    def explains(self, word: str) -> bool:
        """Whether a query, a definition that it uses or the question has this word."""
        return stem(word) in self._stems if word.isascii() else word in self._wording

    def labels_with(self, word: str) -> set[Label]:
        """The labels that this word is a part or a form of: "Karl" of KARL SEAL, and "failed" of fail."""
        if word.isascii():
            return self._labels_by_stem.get(stem(word), set())
        return {label for value, label in self._labels if word in value}

    def may_be_filter(self, word: str, *, is_name: bool) -> bool:
        """Whether it may stand for a filter that the text leaves out, as California and 加州 do for 'CA'."""
        return any(
            _shortens(fold(value), word) or (script_of(value) != script_of(word) and not (is_name and value.islower()))
            for value in self._unspoken_filters
        )

    def speaks(self, language: Language) -> bool:
        """Whether every measure has a known name in the language. If not, an unknown word may be a translation."""
        names = (measure.name for table in self._tables for measure in table.measures)
        return all(script_of(name) == language or self._is_known(name) for name in names)

    def _is_known(self, column: str) -> bool:
        tokens = tokens_of(spoken(column), self._glossary.lexicon)
        return all(token.sense.cues or token.sense.concepts or token.sense.metrics or token.name for token in tokens)

    @cached_property
    def _wording(self) -> str:
        texts = (text for table in self._tables for text in self._texts(table))
        return fold(spoken("\n".join([self._question, *texts])))

    def _texts(self, table: Table) -> Iterator[str]:
        yield from (table.result.sql, *table.result.columns)
        catalog, project = self._glossary.catalog, self._glossary.catalog.project
        read = [each for each in catalog.tables.values() if each.info.name in table.statement.tables]
        specs = [
            *(project.metrics.get(metric) for measure in table.measures for metric in measure.sense.metrics),
            *(project.segments.get(name) for name in table.segments),
            *(project.rules.get(name) for name in table.result.rules_applied),
        ]
        yield from (text for spec in specs if spec for text in (*spec.words(), spec.description or ""))
        yield from (word for each in read for word in each.spec.words())
        columns = (column for each in read for column in each.columns.values() if column.name in table.result.sql)
        yield from (word for column in columns for word in column.spec.words())

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(stem, re.findall("[a-z]+", self._wording)))

    @cached_property
    def _labels(self) -> list[tuple[str, Label]]:
        dimensions = (dimension for table in self._tables for dimension in table.dimensions if not dimension.moments)
        return [(value, Label(frozenset({value}), each.key)) for each in dimensions for value in each.rows]

    @cached_property
    def _labels_by_stem(self) -> dict[str, set[Label]]:
        found = defaultdict(set)
        for value, label in self._labels:
            for word in re.findall("[a-z]+", value):
                found[stem(word)].add(label)
        return found

    @cached_property
    def _unspoken_filters(self) -> list[str]:
        """Those that the project has no words for, either."""
        values, text = (value for table in self._tables for value in table.statement.filters), fold(self._text)
        unknown = (
            value for value in values if not ((sense := self._glossary.lexicon.get(fold(value))) and sense.label)
        )
        return [value for value in unknown if not re.search(rf"(?<![a-z]){re.escape(fold(value))}(?![a-z])", text)]


def _shortens(short: str, name: str) -> bool:
    letters = iter(name)
    return short[0] == name[0] and all(letter in letters for letter in short)
