"""A checked query, to one SQL statement and the meaning of its result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlglot import exp

from tieout.catalog import Catalog, Table
from tieout.errors import Refusal
from tieout.language.periods import Period
from tieout.project import Evidence, Source
from tieout.project.kinds import TEMPORAL
from tieout.semantic.clock import Clock
from tieout.semantic.conflicts import segment_filters
from tieout.semantic.empties import trims_ends
from tieout.semantic.figures import add_figures
from tieout.semantic.filters import read_filter
from tieout.semantic.metadata import CompiledMetadata
from tieout.semantic.metric import Segment
from tieout.semantic.model.binding import quoted
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.plan import Plan
from tieout.semantic.query import Filter, RowQuery
from tieout.semantic.ranking import Ranking
from tieout.semantic.result import ResultColumn, ResultMetadata
from tieout.semantic.scan import Scan
from tieout.semantic.statement import Statement, named, union_all
from tieout.semantic.timeline import Timeline
from tieout.semantic.totals import Totals


@dataclass(frozen=True)
class Compiled:
    tree: exp.Expr
    legend: CompiledMetadata
    tables: frozenset[Table] = frozenset()


def compile_plan(plan: Plan, timeline: Timeline, library: SemanticModel) -> Compiled:
    statement = Statement(library.catalog.all_tables)
    totals = Totals(plan, timeline, library, statement)
    ends = trims_ends(plan, timeline)
    ranking = Ranking(plan, statement, ends=ends)
    tree = statement.finish(ranking.finish(add_figures(plan, totals, statement, library.engine)))
    evidence = [
        *(item for metric in plan.metrics.values() for item in metric.evidence),
        *(segment.evidence for segment in (*plan.segments, *plan.without_segments)),
        *(segment.evidence for segment in _spelt_out(plan.query.share_of, library)),
        *(join.evidence for scan in totals.scans for join in scan.joins),
    ]
    meaning = ResultMetadata(
        columns=plan.headings,
        evidence=tuple(dict.fromkeys(evidence)),
        query=plan.query.model_copy(update={"period": plan.query.period and timeline.period}),
        dated_by=_dated_by(plan, library.catalog),
        compared=timeline.compared,
        unfinished=timeline.unfinished,
    )
    tables = frozenset(table for scan in totals.scans for table in scan.tables)
    return Compiled(tree, CompiledMetadata(metadata=meaning, notes=tuple(ranking.notes), ends=ends), tables)


def _dated_by(plan: Plan, catalog: Catalog) -> tuple[str, ...]:
    """A table that keeps its time as text may have other dates in any of its text."""
    aggregates = (each for metric in plan.metrics.values() for each in metric.aggregates.values())
    times = dict.fromkeys(each.source.time for each in aggregates if each.source.time)
    others = (other for time in times for other in catalog.tables[time.table].columns.values() if other is not time)
    kinds = {*TEMPORAL, *(time.kind for time in times)}
    is_unclear = (plan.query.period or plan.query.grain) and any(other.kind in kinds for other in others)
    return tuple(time.ref for time in times) if is_unclear else ()


def _spelt_out(part: Sequence[Filter], library: SemanticModel) -> Iterator[Segment]:
    """The segments whose conditions a share is taken of."""
    for segment in map(library.segment, library.catalog.project.segments if part else ()):
        if (filters := segment_filters(segment, library.catalog)) and set(filters) <= set(part):
            yield segment


def compile_extent(plan: Plan, period: Period, library: SemanticModel) -> exp.Query:
    """For each scan of the query, the first and the last day on which it has rows."""
    aggregates = [aggregate for metric in plan.metrics.values() for aggregate in metric.aggregates.values()]
    selects = []
    for source in dict.fromkeys(aggregate.source for aggregate in aggregates):
        together = [aggregate for aggregate in aggregates if aggregate.source == source]
        scan = Scan(library, together[0])
        scan.keep_period(period)
        scan.keep_asked(plan)
        scan.measure([(aggregate, ()) for aggregate in together])
        day = scan.label("day", period)
        days = {"first_day": exp.Min(this=day), "last_day": exp.Max(this=day.copy())}
        selects.append(scan.select().select(*named(days), copy=False))
    return union_all(selects)


def compile_record(query: RowQuery, library: SemanticModel) -> Compiled:
    table = library.catalog.table(query.table)
    if len(table.primary_key) != 1:
        raise Refusal(
            "invalid_query",
            f"A record of {table.name} is not found by a single key.",
            "Select it with SQL, or give the table a `primary_key` of one column in tieout.yaml.",
        )
    key = table.columns[table.primary_key[0]]
    condition = read_filter(Filter(column=key.ref, values=(query.key,)), key)
    where = condition.sql(quoted(key.name), Clock(library.catalog.project, library.engine))
    source: Source = "db_constraint" if table.info.primary_key else "naming_semantic"
    meaning = ResultMetadata(
        columns=tuple(
            ResultColumn(name=column.name, role="plain", column=column.ref) for column in table.columns.values()
        ),
        evidence=(Evidence(kind="table", name=table.name, source=source),),
        query=RowQuery(table=table.name, key=query.key),
    )
    return Compiled(
        exp.select(*map(quoted, table.columns)).from_(table.node()).where(where), CompiledMetadata(metadata=meaning)
    )
