"""Describing the project's metrics, segments, periods, rules, notes, skills and examples, for one role."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from tieout.catalog.model import Catalog
from tieout.errors import Refusal
from tieout.project import Caller
from tieout.project.specs import Named
from tieout.retrieval.context.text import ContextLine, clipped, in_brackets, sentence
from tieout.retrieval.redactor import Redactor, cascaded
from tieout.retrieval.search.bm25 import Bm25Index
from tieout.retrieval.search.terms import synonyms
from tieout.retrieval.skills import read_skills
from tieout.semantic import MetricDefinition, SemanticLayer
from tieout.semantic.open_questions import unsettled_statuses

DefinitionKind = Literal["metrics", "segments", "periods", "rules", "undecided", "notes", "skills", "examples"]

NOTE_LENGTH = 1000


@dataclass(frozen=True, eq=False)
class DefinitionEntry:
    section: DefinitionKind
    line: ContextLine
    words: tuple[str, ...]
    """What people call it."""
    tables: Collection[str] = ()
    """The tables that it concerns; with none, it concerns every question."""
    position: int | None = None
    """A note's place in the project file, which it keeps, since it may build on the one before."""


class Definitions:
    def __init__(self, catalog: Catalog, metrics: SemanticLayer, redactor: Redactor, caller: Caller) -> None:
        self._catalog, self._project, self._redactor = catalog, catalog.project, redactor
        self.entries = [
            *self._metrics(metrics, caller),
            *self._segments(),
            *self._periods(),
            *self._rules(),
            *self._undecided(metrics),
            *self._notes(),
            *self._skills(),
            *self._examples(metrics, caller),
        ]
        self._search = Bm25Index({entry: " ; ".join([*entry.words, entry.line.full]) for entry in self.entries})

    def concerning(self, tables: Collection[str], text: str) -> list[DefinitionEntry]:
        """Entries that share words with the text come first. An example is included only if it does."""
        others = (entry for entry in self.entries if entry.section != "examples")
        ranked = dict.fromkeys([*self._search.best(text), *others])
        return [entry for entry in ranked if not entry.tables or any(name in tables for name in entry.tables)]

    def _metrics(self, metrics: SemanticLayer, caller: Caller) -> Iterator[DefinitionEntry]:
        meanings = self._project.role_of(caller).words
        for name, spec in self._project.metrics.items():
            metric = self._redactor.metric(metrics.definition(name))
            words = (*spec.words(), *(word for word, meant in meanings.items() if meant == name))
            written = filter(None, (metric.formula, metric.sql, metric.where))
            own_time = self._catalog.tables[metric.tables[0]].time
            facts = (
                " where ".join(written) or f"over {', '.join(metric.tables)}",
                f"by {metric.time}" if metric.time and not (own_time and own_time.ref == metric.time) else "",
                "takes no period" if spec.undated else "",
                *_kind_facts(metric),
                spec.unit,
                "meant when no metric is named" if name == self._project.default_metric else "",
            )
            tables = (*metric.tables, *([metric.time.rpartition(".")[0]] if metric.time else ()))
            yield self._entry("metrics", name, spec, words, facts, tables)

    def _segments(self) -> Iterator[DefinitionEntry]:
        for name, spec in self._project.segments.items():
            if (table := self._catalog.any_table(spec.table).name) in self._catalog.tables:
                fact = self._rows(table, spec.where) or f"some of {table}"
                yield self._entry("segments", name, spec, spec.words(), [fact], [table])

    def _periods(self) -> Iterator[DefinitionEntry]:
        for name, spec in self._project.periods.items():
            yield self._entry("periods", name, spec, spec.words(), [f"{spec.start} to {spec.end}, both included"])

    def _rules(self) -> Iterator[DefinitionEntry]:
        for name, spec in self._project.rules.items():
            table = self._catalog.any_table(spec.table).name
            kept = self._rows(table, spec.where)
            facts = [f"keeps {kept}" if kept else "", "cascades along joins" if spec.cascade else ""]
            yield self._entry(
                "rules", name, spec, (), facts, cascaded(self._catalog, [table]) if spec.cascade else [table]
            )

    def _undecided(self, metrics: SemanticLayer) -> Iterator[DefinitionEntry]:
        for column, waiting in unsettled_statuses(self._project).items():
            tables = {table for name in waiting for table in metrics.definition(name).tables}
            line = f"  {column}, for figures of {', '.join(sorted(tables))}"
            yield DefinitionEntry("undecided", ContextLine(line, line), (), tables)

    def _notes(self) -> Iterator[DefinitionEntry]:
        for position, note in enumerate(self._project.notes):
            tables = [self._catalog.any_table(name).name for name in note.tables]
            if text := self._redactor.prose(note.text, tables):
                line = ContextLine(f"  {clipped(text, NOTE_LENGTH)}", f"  {text}")
                yield DefinitionEntry("notes", line, (), tables, position)

    def _skills(self) -> Iterator[DefinitionEntry]:
        for name, skill in read_skills(self._project).items():
            about = self._redactor.prose(skill.description)
            yield DefinitionEntry("skills", ContextLine(f"  {name}: {clipped(about)}", f"  {name}: {about}"), (name,))

    def _examples(self, metrics: SemanticLayer, caller: Caller) -> Iterator[DefinitionEntry]:
        for example in self._project.examples:
            try:
                tables = metrics.check_sql(example.sql, caller).tables
            except Refusal:
                continue
            if (sql := self._redactor.sql(example.sql, ())) and (
                question := self._redactor.prose(example.question, tables)
            ):
                dated = f" (as of {example.confirmed_at:%Y-%m-%d})" if example.confirmed_at else ""
                text = f"  {question}{dated}\n    {sql}"
                yield DefinitionEntry("examples", ContextLine(text, text), (question,), tables)

    def _rows(self, table: str, where: str) -> str | None:
        condition = self._redactor.sql(where, [table])
        return condition and f"{table} where {condition}"

    def _entry(
        self,
        section: DefinitionKind,
        name: str,
        spec: Named,
        words: tuple[str, ...],
        facts: Collection[str | None],
        tables: Collection[str] = (),
    ) -> DefinitionEntry:
        brief = f"  {name}{in_brackets(*synonyms(name, words))}"
        full = sentence(*facts, clipped(self._redactor.prose(spec.description, tables)))
        return DefinitionEntry(
            section, ContextLine(brief, f"{brief}: {full}" if full else brief), (name, *words), tables
        )


def _kind_facts(metric: MetricDefinition) -> Iterator[str]:
    """What its SQL does not show."""
    if metric.window:
        yield f"rolling window: {metric.window}"
    elif metric.over_time:
        yield f"balance (over time: {metric.over_time}), never summed over dates"
    if set(metric.kinds) - {"balance"}:
        yield f"{' and '.join(metric.kinds)}: metric query only"
    if metric.finest_grain:
        yield f"whole {metric.finest_grain}s only"
    if metric.target:
        yield f"target: {metric.target}"
