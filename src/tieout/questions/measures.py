"""What kind of quantity each metric is, so that words such as "how many", "best" and "5%" are held to it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tieout.catalog import Catalog, Table
from tieout.questions.lexicon import grammar
from tieout.questions.phrases import Pick
from tieout.questions.text import key
from tieout.questions.words import forms
from tieout.semantic import SemanticLayer
from tieout.semantic.model.definition import MetricDefinition

_CURRENCY = re.compile(r"[A-Z]{3}")
_AND = re.compile(r"\band\b", re.IGNORECASE)
_WORD_START = re.compile(r"^|[_.-]|(?<=[a-z])(?=[A-Z])")
_COUNT = re.compile(r"\s*count\s*\([^()]*\)\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Measure:
    definition: MetricDefinition
    is_count: bool
    is_whole: bool
    """A count, or a sum of whole numbers."""
    mentioned: frozenset[str]
    """The names in its SQL."""

    @property
    def currency(self) -> str | None:
        unit = self.definition.unit
        return unit if unit and _CURRENCY.fullmatch(unit) else None

    @property
    def scale(self) -> str | None:
        word = grammar().get(key(self.definition.unit or ""))
        return word.tags.get("scale") if word else None

    @property
    def is_percent(self) -> bool:
        return self.definition.unit == "percent"

    @property
    def kinds(self) -> tuple[str, ...]:
        """The tags of the words that only repeat what it is."""
        if self.is_count:
            return ("distinct",) if "distinct" in self.mentioned else ()
        divides = "/" in (self.definition.formula or self.definition.sql or "") and not self.definition.additive
        return ("average",) if divides or "avg" in self.mentioned else ()

    def counts(self, table: Table) -> bool:
        """Whether it is the plain number of the table's rows."""
        by_key = "*" in (self.definition.sql or "") or any(
            name.casefold() in self.mentioned for name in table.primary_key
        )
        return self.is_count and by_key and self.definition.tables == (table.name,) and not self.definition.where

    def takes(self, unit: str | None) -> bool:
        """Whether a number in this unit can be one of its values."""
        if unit == "percent" or self.is_percent:
            return unit == "percent" and self.is_percent
        if unit == "pieces":
            return self.is_whole
        own = self.currency or self.scale
        return unit is None or (unit == own if own else unit.isupper() and not self.is_whole)


class Measures:
    def __init__(self, catalog: Catalog, metrics: SemanticLayer) -> None:
        self._catalog, self._metrics = catalog, metrics
        self._known: dict[str, Measure] = {}

    def __getitem__(self, name: str) -> Measure:
        if name not in self._known:
            self._known[name] = self._measure(self._metrics.definition(name))
        return self._known[name]

    def _is_named(self, name: str, kind: str) -> bool:
        return _has_stem((name, *self._catalog.project.metrics[name].words()), kind)

    def more_is_better(self, name: str) -> bool:
        return self._is_named(name, "wanted") and not self._is_named(name, "unwanted")

    def is_length(self, name: str) -> bool:
        return self._is_named(name, "length")

    def is_of_newcomers(self, name: str, *, dated: bool) -> bool:
        """Whether it counts those who are new: by its name, or as it counts records by the day that they came."""
        measure = self[name]
        rows = self._catalog.tables[measure.definition.tables[0]]
        by_arrival = measure.counts(rows) and _has_stem([measure.definition.time or ""], "arrival")
        return (measure.is_count and self._is_named(name, "newcomers")) or (dated and by_arrival)

    def is_counted_in(self, name: str, piece: object) -> bool:
        """Whether a word such as 件, 人 or 次 can be its unit."""
        if piece == "people":
            return self.counts_people(name) or self._is_named(name, "people")
        return piece is None or (not self.counts_people(name) and (piece == "goods" or self[name].is_count))

    def limited_to(self, pick: Pick) -> list[str]:
        """The metrics that count the rows with this value, and no others."""
        specs, values = self._catalog.project.metrics, tuple(map(str, pick.values))
        wheres = {name: spec.where or "" for name, spec in specs.items()}
        likely = (name for name, where in wheres.items() if values[0] in where and not _AND.search(where))
        return [name for name in likely if self[name].definition.pinned == {pick.column.ref: values}]

    def of_things_sold(self) -> list[str]:
        names = self._catalog.project.metrics
        return [name for name in names if self._is_named(name, "sold") and self.more_is_better(name)]

    def rates_of(self, name: str) -> list[str]:
        """The percentages that have this metric alone over the line."""
        specs = self._catalog.project.metrics
        percentages = {rate: spec.formula or "" for rate, spec in specs.items() if spec.unit == "percent"}
        return [rate for rate, formula in percentages.items() if formula.partition("/")[0].strip() == name]

    def units(self) -> set[str | None]:
        return {spec.unit for spec in self._catalog.project.metrics.values()}

    def counts(self) -> Iterator[str]:
        return (name for name, spec in self._catalog.project.metrics.items() if _COUNT.fullmatch(spec.sql or ""))

    def counting(self, table: str) -> Iterator[Measure]:
        return (self[name] for name in self.counts() if table in self.counted_by(name))

    def counted_by(self, name: str) -> set[str]:
        """The tables whose rows a metric counts: the one that its key points at, or else its own."""
        measure = self[name]
        home = measure.definition.tables[0]
        joins = (join for join in self._catalog.joins if join.many == home)
        targets = {join.one for join in joins if join.many_columns[0].casefold() in measure.mentioned}
        return (targets or {home}) if measure.is_count else set()

    def counts_people(self, name: str) -> bool:
        tables = (self._catalog.tables[table] for table in self.counted_by(name))
        return any(_has_stem((table.name, *table.spec.words()), "people") for table in tables)

    def _measure(self, definition: MetricDefinition) -> Measure:
        sql = definition.sql or ""
        mentioned = frozenset(re.findall(r"\w+", sql.casefold()))
        columns = self._catalog.tables[definition.tables[0]].columns.values()
        kinds = {column.kind for column in columns if column.name.casefold() in mentioned}
        is_count = bool(_COUNT.fullmatch(sql))
        sums_integers = definition.additive and kinds == {"integer"} and not _CURRENCY.fullmatch(definition.unit or "")
        return Measure(definition, is_count, is_count or sums_integers, mentioned)


def _has_stem(words: Iterable[str], kind: str) -> bool:
    """An English stem begins a word: "new" is not in "renewals"."""
    text = _WORD_START.sub(" ", " ".join(words)).casefold()
    return any((f" {stem}" if stem.isascii() else stem) in text for stem in forms(kind))
