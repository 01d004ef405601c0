"""The project's vocabulary as people browse it, for one role and in one language."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any

from pydantic import BaseModel

from tieout.app.workspace import Workspace
from tieout.catalog.model import Column, Table
from tieout.language.scripts import Language
from tieout.project import Caller, Source
from tieout.project.evidence import SCORES
from tieout.project.specs import MetricSpec, Named, RuleSpec, SegmentSpec
from tieout.report.confidence import source_in_words
from tieout.report.names import DisplayNames
from tieout.retrieval.redactor import Redactor
from tieout.semantic.query import CALCULATIONS, Calculation

MAX_VALUES = 50


class Attestation(BaseModel, frozen=True):
    score: float
    source: Source
    owner: str | None
    text: str


class Term(BaseModel, frozen=True):
    name: str
    title: str
    description: str = ""
    synonyms: tuple[str, ...] = ()


class GlossaryMetric(Term, frozen=True):
    attestation: Attestation
    sql: str | None
    """Its aggregate or formula. None, like `where`, if either would tell the role what it may not know."""
    where: str | None
    parts: tuple[str, ...]
    tables: tuple[str, ...]
    time: str | None
    unit: str | None
    cut_by: tuple[str, ...]


class RowsTerm(Term, frozen=True):
    """A rule or a segment: something that picks rows."""

    attestation: Attestation | None = None
    table: str | None = None
    where: str | None = None
    cascade: bool = False
    waivable: bool = False


class PeriodTerm(Term, frozen=True):
    start: str
    end: str


class GlossaryDimension(BaseModel, frozen=True):
    """Something to group by, as `ref`, and to filter by, as `column`."""

    ref: str
    column: str
    title: str
    table: str
    table_title: str


class GlossaryValue(BaseModel, frozen=True):
    value: str
    title: str


class CalculationTerm(BaseModel, frozen=True):
    """A field of a metric query that adds figures. It has a title if it is only on or off."""

    option: str
    title: str | None
    figures: tuple[str, ...]
    needs: tuple[str, ...]
    excludes: tuple[str, ...]


class Terms(BaseModel, frozen=True):
    today: date
    metrics: tuple[GlossaryMetric, ...]
    rules: tuple[RowsTerm, ...]
    segments: tuple[RowsTerm, ...]
    periods: tuple[PeriodTerm, ...]
    cuts: tuple[GlossaryDimension, ...]
    calculations: tuple[CalculationTerm, ...]


class ProjectGlossary:
    def __init__(self, workspace: Workspace, caller: Caller, language: Language) -> None:
        caller.require("ask")
        self._caller, self._today, self._language = caller, workspace.today(), language
        self._metrics, self._values = workspace.metrics, workspace.values
        self._catalog, self._project = workspace.catalog, workspace.catalog.project
        self._redactor = Redactor(self._catalog, workspace.values, caller)
        self._names = DisplayNames(self._catalog, language)

    def terms(self) -> Terms:
        project = self._project
        segments = (self.rows(name, spec) for name, spec in project.segments.items())
        return Terms(
            today=self._today,
            metrics=tuple(map(self.metric, project.metrics)),
            rules=(*(self.rows(name, spec) for name, spec in project.rules.items()), *self._role_rule()),
            segments=tuple(segment for segment in segments if segment.table),
            periods=tuple(
                PeriodTerm(**self._term(name, spec), start=spec.start, end=spec.end)
                for name, spec in project.periods.items()
            ),
            cuts=tuple(self.dimensions()),
            calculations=tuple(map(self._calculation, CALCULATIONS)),
        )

    def dimensions(self, tables: Sequence[str] = ()) -> Iterator[GlossaryDimension]:
        """Of these tables, or of all that some metric reaches."""
        for table in (self._catalog.tables[name] for name in tables or self._metrics.reachable_tables()):
            yield from (self._dimension(table, column) for column in table.columns.values() if self._stored(column))

    def values(self, ref: str, containing: str) -> list[GlossaryValue]:
        """The commonest of a column's values whose spelling, or any synonym, holds the text."""
        column, wanted = self._catalog.column(ref), containing.casefold()
        found = (
            GlossaryValue(value=value, title=self._names.value(column, value))
            for value in self._stored(column)
            if any(wanted in word.casefold() for word in (value, *column.spec.values.get(value, ())))
        )
        return list(islice(found, MAX_VALUES))

    def _stored(self, column: Column) -> tuple[str, ...]:
        """Read through the gate, and so the role's own. Numbers count only if the project has words for them."""
        if self._redactor.is_masked(column) or not (column.kind == "text" or column.spec.values):
            return ()
        seen = self._values.column(column, self._caller).values
        return seen or tuple(self._redactor.allowed(column, column.spec.values))

    def _dimension(self, table: Table, column: Column) -> GlossaryDimension:
        return GlossaryDimension(
            ref=table.name if column is table.label else column.ref,
            column=column.ref,
            title=self._names.column(column.ref),
            table=table.name,
            table_title=table.display(self._language),
        )

    def _calculation(self, each: Calculation) -> CalculationTerm:
        title = self._names.say(f"reading.{each.option}") if each.is_flag else None
        return CalculationTerm(title=title, **vars(each))

    def metric(self, name: str) -> GlossaryMetric:
        spec = self._project.metrics[name]
        metric = self._redactor.metric(self._metrics.definition(name))
        return GlossaryMetric(
            **self._term(name, spec, *metric.tables, *metric.cut_by),
            **metric.model_dump(include={"where", "parts", "tables", "time", "unit", "cut_by"}),
            attestation=self._attestation(spec),
            sql=metric.formula or metric.sql,
        )

    def rows(self, name: str, spec: RuleSpec | SegmentSpec) -> RowsTerm:
        table = self._catalog.any_table(spec.table).name
        return RowsTerm(
            **self._term(name, spec, table),
            **spec.model_dump(include={"cascade", "waivable"}),
            attestation=self._attestation(spec),
            table=table if table in self._catalog.tables else None,
            where=self._redactor.sql(spec.where, [table]),
        )

    def _role_rule(self) -> Iterator[RowsTerm]:
        if self._project.role_of(self._caller).rows:
            name = f"role:{self._caller.role}"
            yield RowsTerm(name=name, title=self._names.rule(name))

    def _term(self, name: str, spec: Named, *tables: str) -> dict[str, Any]:
        title = spec.display(name, self._language)
        return {
            "name": name,
            "title": title,
            "description": self._redactor.prose(spec.description, tables),
            "synonyms": tuple(word for word in spec.synonyms if word != title),
        }

    def _attestation(self, spec: MetricSpec | RuleSpec | SegmentSpec) -> Attestation:
        score, text = SCORES[spec.source], source_in_words(spec.source, spec.confirmed_by, self._names.language)
        return Attestation(score=score, source=spec.source, owner=spec.owner, text=text)
