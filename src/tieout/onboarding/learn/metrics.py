"""The named aggregates in reports, each with the conditions that it is always taken under."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel
from sqlglot import exp

from tieout.onboarding.learn.filters import normalized, rule_conditions
from tieout.onboarding.learn.selects import ReportSelect, StoredExpression
from tieout.onboarding.learn.statements import SourceLine, are_public, evidence
from tieout.onboarding.trial import ProposedEdit, Trial, invalid_definition
from tieout.project.specs import MetricSpec
from tieout.semantic.model.binding import conjuncts
from tieout.semantic.model.join_graph import JoinGraph

COUNT_ROWS = re.compile(r"COUNT\([*1]\)")
NAMES_A_PERIOD = re.compile(
    r"(?<![a-z])(q[1-4]|h[12]|[ymqw]td|last|this|prev(ious)?|today|yesterday|\d+_?d(ays)?)(?![a-z])"
    r"|20\d\d|[本上当去今昨][年季月周日天]|近\d"
)
MEANINGLESS = re.compile(
    r"([a-z_]{0,2}|cnt|count|num|number|total|sum|avg|average|min|max|val|value|amt|result|rows|数量|总数|合计|总计)_?\d*"
)

NormalizedSql = tuple[str, frozenset[str]]
"""A measure's SQL and conditions, however they were typed."""


class Variant(BaseModel, frozen=True):
    definition: str
    places: tuple[str, ...]


class Conflict(BaseModel, frozen=True):
    name: str
    variants: tuple[Variant, ...]


class MetricSql(NamedTuple):
    sql: str
    where: tuple[str, ...]
    time: str | None = None

    def normalized_form(self, implied: set[str]) -> NormalizedSql:
        return normalized(self.sql), frozenset(map(normalized, self.where)) - implied

    def __str__(self) -> str:
        return " WHERE ".join(filter(None, (self.sql, " AND ".join(self.where))))


def propose_metrics(selects: Sequence[ReportSelect], trial: Trial) -> list[Conflict]:
    """A name with more than one definition is not proposed: a person has to choose."""
    project, implied = trial.catalog.project, rule_conditions(trial)
    uses: dict[str, dict[NormalizedSql, list[tuple[MetricSql, SourceLine]]]] = defaultdict(lambda: defaultdict(list))
    for select in selects:
        for name, measure, place in _measures(select, implied):
            uses[name][measure.normalized_form(implied)].append((measure, place))
    defined = {name: _defined(spec, trial) for name, spec in project.metrics.items()}
    words = {_plain(word): name for name, spec in project.metrics.items() for word in (*spec.words(), name)}
    known = {measure.normalized_form(implied): name for name, measure in defined.items()}

    conflicts, proposals = [], []
    for name, ways in uses.items():
        variants = [
            Variant(definition=str(same[0][0]), places=tuple(dict.fromkeys(place.name for _, place in same)))
            for same in ways.values()
        ]
        own = words.get(_plain(name))
        if own and defined[own].normalized_form(implied) not in ways:
            entry = f"{project.file_of(('metrics', own)).name}: metrics.{own}"
            variants.append(Variant(definition=str(defined[own]), places=(entry,)))
        [(normalized_form, same), *_] = ways.items()
        if len(variants) > 1:
            conflicts.append(Conflict(name=name, variants=tuple(variants)))
        elif existing := own or known.get(normalized_form):
            if added := _additions(project.metrics[existing], None if own else name, same):
                proposals.append(ProposedEdit(f"metric {name}", {"metrics": {existing: added}}))
        elif are_public([str(same[0][0])], f"metric {name} ({same[0][1].name})", trial):
            proposals.append(ProposedEdit(f"metric {name}", {"metrics": {name: _entry(same)}}))
    trial.offer(proposals)
    return conflicts


def _entry(uses: Sequence[tuple[MetricSql, SourceLine]]) -> dict[str, object]:
    measure, times = uses[0][0], {measure.time for measure, _ in uses} - {None}
    written = {"sql": measure.sql, "where": " AND ".join(measure.where), "time": times.pop() if len(times) == 1 else ""}
    return {key: value for key, value in written.items() if value} | evidence(place for _, place in uses)


def _additions(spec: MetricSpec, name: str | None, uses: Sequence[tuple[MetricSql, SourceLine]]) -> dict[str, object]:
    """What reports add to a metric that the project has: their name for it, and better evidence than its own name."""
    words: dict[str, object] = {"synonyms": [_plain(name)]} if name else {}
    return words | (evidence(place for _, place in uses) if spec.source in ("naming_semantic", "guess") else {})


def _measures(select: ReportSelect, implied: set[str]) -> Iterator[tuple[str, MetricSql, SourceLine]]:
    for output in select.scope.node.expressions:
        name = output.alias.lower()
        if (
            select.resolved.aggregates(output)
            and not MEANINGLESS.fullmatch(name)
            and not output.find(exp.Window, exp.Query)
        ):
            place = select.statement.place(output)
            with select.trial.attempt(f"metric {name} ({place.name})"):
                if NAMES_A_PERIOD.search(name) and any(map(select.period_column, select.conditions)):
                    raise invalid_definition("Its name holds a period, which a metric leaves to each question.")
                yield name, _measure(output.this, select, implied), place


def _measure(node: exp.Expr, select: ReportSelect, implied: set[str]) -> MetricSql:
    layers, catalog = select.layers(), select.trial.catalog
    if not layers or not (value := select.expression(node)):
        raise invalid_definition("It is not taken straight from stored rows.")
    tables = {table for layer in layers for table in layer.tables}
    base_table = next((table for table in sorted(tables) if JoinGraph(catalog).reachable(table).keys() >= tables), None)
    outer = any(source.join and source.join.side for layer in layers for source in layer.scope.sources)
    counts_rows = COUNT_ROWS.search(value.sql)
    first = next(iter(layers[0].tables), None)
    if (
        not base_table
        or (value.columns and base_table not in value.tables)
        or (counts_rows and outer and first != base_table)
    ):
        raise invalid_definition("Its query joins tables in a way that repeats or drops the rows measured.")
    sql = COUNT_ROWS.sub(lambda _: _row_count(base_table, select.trial), value.sql)
    conditions, times = _conditions(layers)
    where = tuple(dict.fromkeys(part.sql for part in conditions if normalized(part.sql) not in implied))
    usual = catalog.tables[base_table].time
    return MetricSql(sql, where, times.pop() if times - {usual and usual.ref} else None)


def _row_count(name: str, trial: Trial) -> str:
    table = trial.catalog.tables[name]
    counted = trial.ref(name, table.primary_key[0]) if table.primary_key else f"{trial.spelling.table(table)}.*"
    return f"COUNT({counted})"


def _conditions(layers: Sequence[ReportSelect]) -> tuple[list[StoredExpression], set[str]]:
    """The conditions that belong to the definition, and the columns that periods are applied to."""
    kept, times = [], set()
    for layer in layers:
        outer = (each.node for each in layer.scope.conditions if each.join and each.join.side)
        if not all(map(layer.is_join_condition, outer)):
            raise invalid_definition("An outer join filters its rows.")
        for condition in layer.conditions:
            if column := layer.period_column(condition):
                times.add(column.ref)
            elif not layer.has_parameter(condition) and not layer.is_join_condition(condition):
                if not (part := layer.expression(condition)):
                    raise invalid_definition("One of its conditions reads more than the rows measured.")
                kept += [part] if part.columns else []
    if len(times) > 1:
        raise invalid_definition("It bounds more than one column in time.")
    return kept, times


def _defined(spec: MetricSpec, trial: Trial) -> MetricSql:
    parts = conjuncts(trial.syntax.parse(spec.where)) if spec.where else ()
    sql = trial.syntax.render(
        trial.syntax.parse(spec.sql or spec.formula or ("cohort" if spec.cohort else "conversion"))
    )
    return MetricSql(sql, tuple(map(trial.syntax.render, parts)))


def _plain(word: str) -> str:
    return word.casefold().replace("_", " ")
