"""The project's own words and definitions, prepared once for every text."""

import re
from collections.abc import Iterator
from contextlib import closing

from sqlglot import exp

from tieout.catalog import Catalog, Column
from tieout.engines import open_engine
from tieout.project.kinds import NUMERIC
from tieout.project.specs import MetricSpec
from tieout.report.verify.scope import Label
from tieout.report.verify.words.lexicon import (
    Lexicon,
    Sense,
    Strength,
    fold,
    general_lexicon,
    plurals,
    spellings,
    spoken,
)


class Glossary:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.metrics = {name: _metric_sense(name, spec) for name, spec in catalog.project.metrics.items()}
        self.lexicon = Lexicon(_entries(catalog, self.metrics), general_lexicon())
        with closing(open_engine(catalog.project)) as engine:  # it never connects
            self.syntax = engine.syntax

    def formula(self, metric: str) -> exp.Expr | None:
        formula = self.catalog.project.metrics[metric].formula
        return self.syntax.parse(formula) if formula else None


def _metric_sense(name: str, spec: MetricSpec) -> Sense:
    senses = (general_lexicon().get(fold(word)) for word in (spoken(name), *spec.words()))
    concepts = {concept for sense in senses if sense for concept in sense.concepts}
    if not concepts and spec.sql and (head := general_lexicon().get(fold(spoken(name)).rpartition(" ")[2])):
        concepts = set(head.concepts)
    if spec.unit and re.fullmatch("[A-Z]{3}", spec.unit):
        concepts.add("money")
    return Sense(things=frozenset({f"metric:{name}"}), concepts=frozenset(concepts), strength=Strength.NAME)


def _entries(catalog: Catalog, metrics: dict[str, Sense]) -> Iterator[tuple[str, Sense]]:
    for name, spec in catalog.project.metrics.items():
        yield from ((word, metrics[name]) for word in {name, *spec.words(), *plurals(spoken(name), *spec.words())})
    for table in catalog.tables.values():
        sense = Sense(things=frozenset({f"table:{table.name}"}))
        yield from ((word, sense) for word in spellings(table.info.name, *table.spec.words()))
        for column in table.columns.values():
            yield from _column_entries(column)


def _column_entries(column: Column) -> Iterator[tuple[str, Sense]]:
    strength = Strength.NAME if column.kind in NUMERIC else Strength.NONE
    sense = Sense(things=frozenset({f"column:{column.ref}"}), strength=strength)
    yield from ((word, sense) for word in spellings(*column.spec.words()))
    for value, synonyms in column.spec.values.items():
        sense = Sense(label=Label(frozenset({fold(value)}), column.ref))
        yield from ((word, sense) for word in (value, *synonyms) if not word.isdigit())
    for name, group in column.spec.groups.items():
        sense = Sense(label=Label(frozenset(map(fold, (name, *group.values))), column.ref))
        yield from ((word, sense) for word in (name, *group.words()))
