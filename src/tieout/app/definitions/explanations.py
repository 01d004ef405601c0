"""Answers to questions about meaning, written from the glossary. No query is run, and no model is asked."""

from collections.abc import Iterable, Iterator, Sequence

from tieout.app.definitions.glossary import GlossaryMetric, ProjectGlossary, RowsTerm, Term
from tieout.app.messages import say
from tieout.app.workspace import Workspace
from tieout.catalog import Column, Table
from tieout.catalog.reach import reach
from tieout.language.messages import capitalized
from tieout.language.scripts import Language
from tieout.project import Caller, Evidence
from tieout.project.specs import MetricSpec
from tieout.questions.outcome import Subject
from tieout.report import Report
from tieout.report.in_words import report_in_words
from tieout.report.names import DisplayNames
from tieout.retrieval.redactor import Redactor

MAX_LISTED = 40


class Explanations:
    """Like the glossary, they hold nothing that the caller's role may not know."""

    def __init__(self, workspace: Workspace, caller: Caller, language: Language) -> None:
        self._glossary, self._language = ProjectGlossary(workspace, caller, language), language
        self._catalog, self._project = workspace.catalog, workspace.catalog.project
        self._names = DisplayNames(self._catalog, language)
        self._redactor = Redactor(self._catalog, workspace.values, caller)

    def report(self, question: str, subjects: Sequence[Subject]) -> Report:
        """With no subject, an overview of the project."""
        paragraphs = [*map(self._lines, subjects)] or [self._overview()]
        text = "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs)
        return report_in_words(question, text, self._names, list(self._evidence(subjects)))

    def _evidence(self, subjects: Sequence[Subject]) -> Iterator[Evidence]:
        project = self._project
        for kind, name in subjects:
            if kind == "metric":
                yield project.metrics[name].as_evidence(kind, name)
            elif kind in ("segment", "rule"):
                yield (project.segments if kind == "segment" else project.rules)[name].as_evidence(kind, name)

    def _lines(self, subject: Subject) -> Iterator[str]:
        kind, name = subject
        match kind:
            case "metric":
                return self._metric(self._glossary.metric(name))
            case "segment" | "rule":
                specs = self._project.segments if kind == "segment" else self._project.rules
                return self._rows(self._glossary.rows(name, specs[name]), kind)
            case "table":
                return self._table(self._catalog.tables[name])
            case "column":
                return self._column(self._catalog.column(name))

    def _overview(self) -> Iterator[str]:
        project, names = self._project, self._names
        yield self._listing("metrics", map(self._with_name, project.metrics))
        yield self._listing("dimensions", (each.title for each in self._glossary.dimensions()))
        yield self._listing("tables", map(names.column, self._catalog.tables))
        yield self._say("how_to_ask")

    def _metric(self, metric: GlossaryMetric) -> Iterator[str]:
        names, spec = self._names, self._project.metrics[metric.name]
        yield self._heading(metric)
        yield self._calculation(metric)
        for part in map(self._glossary.metric, metric.parts):
            text = (part.description, self._calculation(part), *self._kind(self._project.metrics[part.name]))
            yield self._say("part", name=part.name, text=self._sentences(*text))
        yield self._sentences(*self._kind(spec))
        time = names.find(metric.time)
        dated = (
            self._say("dated_by", column=time.display(self._language), table=names.column(time.table)) if time else ""
        )
        yield self._sentences(
            dated, self._say("unit", unit=metric.unit) if metric.unit not in (None, "percent") else ""
        )
        yield self._listing("split_by", (each.title for each in self._glossary.dimensions(metric.cut_by)))
        yield self._listing("rules", map(names.rule, self._rules_over(metric)))

    def _calculation(self, metric: GlossaryMetric) -> str:
        if not metric.sql:
            return ""
        return self._say("sql_where" if metric.where else "sql", sql=metric.sql, where=metric.where)

    def _kind(self, spec: MetricSpec) -> Iterator[str]:
        column, tables = self._names.column, self._catalog.tables
        if spec.window:
            yield self._say("window", window=spec.window)
        elif spec.over_time:
            yield self._say(f"over_time.{spec.over_time}")
        if (steps := spec.conversion) and {steps.start, steps.to, steps.by} <= tables.keys():
            parts = {"start": column(steps.start), "to": column(steps.to), "by": column(steps.by)}
            key = "conversion_count" if steps.count else "conversion_within" if steps.within else "conversion"
            yield self._say(key, within=steps.within, **parts)
            yield self._only(steps.to, steps.where)
        if (cohort := spec.cohort) and {cohort.of, cohort.active} <= tables.keys():
            yield self._say("cohort", of=column(cohort.of), active=column(cohort.active))
            yield self._only(cohort.active, cohort.where)
        if spec.finest_grain:
            yield self._say("finest_grain", grain=self._names.say(f"grain.{spec.finest_grain}"))
        if spec.target:
            yield self._say("target", target=self._with_name(spec.target))

    def _only(self, table: str, where: str | None) -> str:
        shown = where and self._redactor.sql(where, [table])
        return self._say("only", table=self._names.column(table), where=shown) if shown else ""

    def _rules_over(self, metric: GlossaryMetric) -> Iterator[str]:
        """Those on its own tables, and those that cascade to them."""
        joins = self._catalog.all_joins
        for name, rule in self._project.rules.items():
            ruled = self._catalog.any_table(rule.table).name
            below = reach(ruled, lambda one: [join.many for join in joins if join.one == one]) if rule.cascade else ()
            if not {ruled, *below}.isdisjoint(metric.tables):
                yield name

    def _rows(self, term: RowsTerm, kind: str) -> Iterator[str]:
        yield self._heading(term)
        if term.table and term.where:
            yield self._say(kind, table=self._names.column(term.table), where=term.where)

    def _table(self, table: Table) -> Iterator[str]:
        description = self._redactor.prose(table.description, [table.name])
        yield self._heading(Term(name=table.name, title=table.display(self._language), description=description))
        yield self._listing("columns", (column.display(self._language) for column in table.columns.values()))
        metrics = (name for name in self._project.metrics if table.name in self._glossary.metric(name).tables)
        yield self._listing("metrics", map(self._names.metric, metrics))

    def _column(self, column: Column) -> Iterator[str]:
        title = column.display(self._language)
        yield self._heading(Term(name=column.ref, title=title, description=self._redactor.comment(column)))
        yield self._listing("values", (value.title for value in self._glossary.values(column.ref, "")))

    def _with_name(self, metric: str) -> str:
        """In English its own name is a word for it too."""
        title, spoken = self._names.metric(metric), metric.replace("_", " ")
        is_plain = self._language != "en" or spoken.casefold() == title.casefold()
        return title if is_plain else self._names.say("aside", text=title, aside=spoken)

    def _heading(self, term: Term) -> str:
        is_plain = term.title.casefold() == term.name.replace("_", " ").casefold()
        title = capitalized(term.title) if is_plain else self._names.say("aside", text=term.title, aside=term.name)
        return self._names.say("colon", label=title, text=term.description) if term.description else title

    def _listing(self, key: str, titles: Iterable[str]) -> str:
        listed, names = list(dict.fromkeys(titles)), self._names
        text = names.say("comma").join(listed[:MAX_LISTED])
        items = names.say("and_others", first=text) if len(listed) > MAX_LISTED else text
        return self._say(key, items=items) if listed else ""

    def _sentences(self, *sentences: str) -> str:
        return self._names.say("space").join(filter(None, sentences))

    def _say(self, key: str, **parts: object) -> str:
        return say(f"meaning.{key}", self._language, **parts)
