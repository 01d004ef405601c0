"""The semantic layer's entry point: it compiles metric queries and free SQL, and sends them through the gate."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache, partial

from tieout.catalog import Catalog, Column
from tieout.engines.base import Engine
from tieout.errors import Refusal
from tieout.gate import CheckedQuery, Gate, Request
from tieout.gate.gate import MAX_REMEMBERED_LENGTH
from tieout.language.periods import Period
from tieout.project import Caller
from tieout.semantic.data_dates import DataDates
from tieout.semantic.duplicate_labels import DuplicateLabels, find_duplicate_labels
from tieout.semantic.free_sql.counted_rows import check_counted_rows
from tieout.semantic.free_sql.measure import Expansion, expand_measures
from tieout.semantic.free_sql.splits import check_splits
from tieout.semantic.freshness import Freshness
from tieout.semantic.kinds.balances import summed_balances, sums_over_time
from tieout.semantic.kinds.nodes import CreditedNode
from tieout.semantic.kinds.snapshots import snapshot_checks
from tieout.semantic.kinds.spans import QuerySpans
from tieout.semantic.lone_values import run_with_lone_values
from tieout.semantic.metadata import CompiledMetadata, SqlMetadata, metric_words, stored_metadata
from tieout.semantic.model.conflicts import segment_filters
from tieout.semantic.model.definition import MetricDefinition, base_tables, define
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.open_questions import require_answers
from tieout.semantic.plan.planner import QueryPlan, QueryPlanner
from tieout.semantic.plan.records import ListPlanner, plan_record
from tieout.semantic.plan.resolve import resolve
from tieout.semantic.plan.resolved import ResolvedMetricQuery
from tieout.semantic.plan.timeline import Timeline, read_timeline
from tieout.semantic.query import Filter, ListQuery, MetricQuery, Query, RowQuery
from tieout.semantic.query_dates import QueryDates
from tieout.semantic.refusals import MetricRefusal, Titled, titled
from tieout.semantic.render import to_sql
from tieout.semantic.result import AnnotatedResult, MissingLookup
from tieout.semantic.splits import check_list_order, require_answers_to_compare, with_split_notes, with_splits
from tieout.semantic.text_times import TextTimes
from tieout.semantic.validation import validate
from tieout.store.tables.snapshots import Snapshots

CACHED_QUERIES = 128
MAX_COMPILED_LENGTH = 400_000
"""Over all time, each conversion between time zones lists ninety years of changes of the clocks."""

_tied_credit = partial(MetricRefusal, "cannot_cut.tied_credit", "Leave out the grouping, or filter to one group.")


def _several_times(metric: Titled, hour: Column | None) -> MetricRefusal:
    if hour:
        hint = "Keep one with the metric's `where`, or give it `snapshot: day` if a day's rows are one snapshot."
        return MetricRefusal("not_additive.hours", hint, metric=metric, column=hour)
    hint = "Give the metric `snapshot: moment` if each time is a snapshot, or `snapshot: day` if a day's rows are one."
    return MetricRefusal("not_additive.times", hint, metric=metric)


@dataclass(frozen=True)
class CompiledQuery:
    sql: str
    metadata: CompiledMetadata
    probes: tuple[tuple[str, Callable[[], Refusal]], ...] = ()
    """Each SQL gives a row if the data leaves the answer in doubt. The query is then refused."""


class SemanticLayer:
    def __init__(
        self,
        catalog: Catalog,
        engine: Engine,
        gate: Gate,
        snapshots: Snapshots | None = None,
        version: str = "",
        model: SemanticModel | None = None,
    ) -> None:
        """`snapshots` keeps where each table's data ends, for this `version` of the project."""
        model = model or SemanticModel(catalog, engine)
        self._model, self._gate, self._text_times = model, gate, TextTimes(model, gate)
        self._freshness = Freshness(model, gate, snapshots, version)
        self._dates = QueryDates(model, gate, self._freshness, self._text_times)
        # None of these depends on the caller or the data, so a query that is checked and then run is compiled once.
        self._definitions = cache(partial(define, model=model))
        self._expansions = lru_cache(CACHED_QUERIES)(partial(_expand_checked, model=model))
        self._resolved = lru_cache(CACHED_QUERIES)(self._resolve_text)
        self._compiled = lru_cache(CACHED_QUERIES)(self._compile)

    def definition(self, name: str) -> MetricDefinition:
        return self._definitions(self._model.metric(name).name)

    def reachable_tables(self) -> tuple[str, ...]:
        """The tables that some metric can be grouped by, whose stored values a question may therefore name."""
        graph = self._model.join_graph
        return tuple(dict.fromkeys(table for base in base_tables(self._model) for table in graph.reachable(base)))

    def validate(self) -> None:
        """Raises the first mistake in the project's metrics and segments."""
        validate(self._model, self._gate)

    def sums_over_time(self) -> list[tuple[str, Column, Column]]:
        """Each metric that adds up a column over time, with that column and its time."""
        return list(sums_over_time(self._model))

    def segment_filters(self, name: str) -> tuple[Filter, ...]:
        """The segment's conditions as filters. Empty if filters cannot express them."""
        return segment_filters(self._model.segment(name), self._model.catalog)

    def duplicate_labels(self, named: Filter, caller: Caller, waive: Collection[str] = ()) -> DuplicateLabels | None:
        """The records that share a name which the filter gives, among those that the caller sees."""
        request = Request("", caller, "look for records of one name", waive=waive, keep_rows=False)
        return find_duplicate_labels(named, request, self._model, self._gate)

    def data_dates(self, query: MetricQuery, caller: Caller, today: date, *, fresh: bool = False) -> DataDates:
        """Where the data of the query's metrics ends. `fresh` looks again, however recent the last look was."""
        resolved, request = self._resolve(query, caller), Request("", caller, "")
        dates = self._freshness.dates(resolved.aggregates, request, today, fresh=fresh)
        return self._freshness.narrowed(dates, resolved, request, today)

    def timeline(self, query: MetricQuery, caller: Caller, today: date) -> Timeline:
        """The days that `run` would read and compare."""
        return self._dates.timeline(self._resolve(query, caller), Request("", caller, "find a query's dates"), today)

    def check(self, query: Query, caller: Caller, today: date) -> None:
        """Raises what `run` would for the query's own faults, and for a missing period that a table requires."""
        if isinstance(query, RowQuery):
            plan_record(query, self._model)
            return
        if isinstance(query, ListQuery):
            self._gate.check(Request(self._compile_list(query, caller)[0].sql, caller, "check"))
            return
        resolved = self._resolve(query, caller)
        data = DataDates(as_of=today)
        if any(isinstance(each, Period) and each.first > today for each in (query.period, query.compare)):
            data = self.data_dates(query, caller, today)
        timeline = read_timeline(resolved.query, today, resolved.calendar, data)
        spans = self._dates.checked_spans(resolved, timeline, caller, today)
        # The metric's own conditions may bound the time already, which only the gate can tell.
        if not timeline.period.start and resolved.may_need_period:
            self._gate.check(Request(self._compiled(resolved, timeline, spans).sql, caller, "check"))

    def run(
        self,
        query: Query,
        caller: Caller,
        today: date,
        purpose: str,
        waive: Collection[str] = (),
        scratch_rows: int | None = None,
    ) -> AnnotatedResult:
        """With `scratch_rows`, the result is for tieout's own analysis: it has up to so many rows, and is not kept."""
        request = Request("", caller, purpose, waive=waive, max_length=MAX_COMPILED_LENGTH)
        times: list[Column] = []
        if isinstance(query, RowQuery):
            compiled = self._render(plan_record(query, self._model))
        elif isinstance(query, ListQuery):
            compiled, times = self._compile_list(query, caller)
        else:
            resolved = self._resolve(query, caller)
            self._require_answers(resolved)
            timeline = self._dates.timeline(resolved, request, today)
            compiled = self._compiled(resolved, timeline, self._dates.spans(resolved, timeline, request, today))
            times = resolved.time_columns
        request = replace(request, sql=compiled.sql, metadata=compiled.metadata.model_dump_json())
        self._text_times.check(times, request, today)
        for sql, refusal in compiled.probes:
            if self._gate.run(replace(request, sql=sql, metadata=None, keep_rows=False)).rows:
                raise refusal()
        request = replace(request, keep_rows=not scratch_rows, max_rows=scratch_rows)
        return compiled.metadata.read(self._gate.run(request))

    def run_for_report(
        self, query: Query, caller: Caller, today: date, purpose: str, waive: Collection[str] = ()
    ) -> AnnotatedResult:
        """As `run`, but with no split by a column that has one value. Its columns therefore depend on the data."""

        def run(narrowed: Query, scratch_rows: int | None) -> AnnotatedResult:
            return self.run(narrowed, caller, today, purpose, waive, scratch_rows)

        return run_with_lone_values(query, self._model, run) if isinstance(query, MetricQuery) else run(query, None)

    def check_sql(self, sql: str, caller: Caller) -> CheckedQuery:
        expansion = self._expand(sql)
        balances = expansion.balances | summed_balances(self._model)
        return self._gate.check(Request(expansion.sql, caller, "check", parsed=expansion.parsed, balances=balances))

    def check_counted_rows(self, sql: str) -> None:
        """For SQL that stands as the answer to a question."""
        expansion = self._expand(sql)
        check_counted_rows(expansion.sql, self._model, expansion.tree)

    def limits_time(self, sql: str) -> bool:
        """Whether it has any condition on a date or a time, or may have."""
        metadata = self._expand(sql).metadata
        selections = (each.derivation.selection for each in metadata.columns)
        return not metadata.outline or any(
            each.period or each.has_other_dates for each in (metadata.outline.selection, *selections)
        )

    def run_sql(
        self,
        sql: str,
        caller: Caller,
        purpose: str,
        accept: Collection[str] = (),
        waive: Collection[str] = (),
        *,
        describe: bool = True,
    ) -> AnnotatedResult:
        """Without `describe`, what the columns mean may be left for `load` to work out, which is quicker."""
        expansion = self._expand(sql, describe)
        check = Request("", caller, "look for missing lookups", waive=waive, keep_rows=False)
        words, lookups = metric_words(self._model.catalog).within(sql), self._missing_lookups(expansion, check)
        metadata = expansion.metadata.model_copy(update={"words": words, "lookups": lookups})
        stored = metadata.model_dump_json(exclude_defaults=True)
        request = Request(
            expansion.sql, caller, purpose, accept, waive, stored, parsed=expansion.parsed, is_free_sql=True
        )
        balances = expansion.balances | summed_balances(self._model)
        return metadata.read(self._gate.run(replace(request, balances=balances)))

    def load(self, query_id: str, caller: Caller) -> AnnotatedResult:
        """A stored result, with its metadata."""
        result, stored = self._gate.queries.get(query_id, caller)
        metadata = stored_metadata().validate_json(stored or "{}")
        if isinstance(metadata, SqlMetadata) and metadata.undescribed_sql:
            described = expand_measures(metadata.undescribed_sql, self._model).metadata
            metadata = described.model_copy(update={"words": metadata.words})
        return metadata.read(result)

    def _missing_lookups(self, expansion: Expansion, check: Request) -> tuple[MissingLookup, ...]:
        """One that cannot be checked stays as a possibility."""
        found = []
        for lookup, sql in expansion.lookup_queries:
            try:
                if sql is None or self._gate.run(replace(check, sql=sql)).rows[0][0]:
                    found.append(lookup.model_copy(update={"is_certain": sql is not None}))
            except Refusal:
                found.append(lookup)
        return tuple(dict.fromkeys(found))

    def _expand(self, sql: str, describe: bool = True) -> Expansion:
        expand = self._expansions if len(sql) <= MAX_REMEMBERED_LENGTH else self._expansions.__wrapped__
        return expand(sql, describe)

    def _resolve_text(self, text: str) -> ResolvedMetricQuery:
        return resolve(with_splits(MetricQuery.model_validate_json(text), self._model), self._model)

    def _require_answers(self, resolved: ResolvedMetricQuery) -> None:
        """`check` leaves this out, so that the question is understood and the asker can be asked."""
        project = self._model.catalog.project
        require_answers(resolved.evidence, project, "figures")
        if resolved.is_dated:
            require_answers(resolved.evidence, project, "periods")
        require_answers_to_compare(resolved.query, self._model)

    def _resolve(self, query: MetricQuery, caller: Caller) -> ResolvedMetricQuery:
        _check_length(query)
        resolved = self._resolved(query.model_dump_json())  # as keys, the filter values 1 and true would be equal
        self._check_masks(resolved, caller)
        return resolved

    def _check_masks(self, resolved: ResolvedMetricQuery, caller: Caller) -> None:
        for each in (*resolved.filters, *resolved.share_of):
            if each.values and self._gate.is_masked(each.column, caller):
                hint = f"Filter on another column of {each.column.table}."
                raise MetricRefusal("masked_column", hint, column=each.column)

    def _compile_list(self, query: ListQuery, caller: Caller) -> tuple[CompiledQuery, list[Column]]:
        """With the columns that its period applies to."""
        _check_length(query)
        planner = ListPlanner(query, self._model)
        check_list_order(query, self._model.catalog)
        self._check_masks(planner.resolved, caller)
        if query.order and self._gate.is_masked(column := self._model.catalog.column(query.order.column), caller):
            raise MetricRefusal("masked_column", "Order by another column.", column=column)
        return self._render(planner.plan()), planner.time_columns

    def _compile(self, resolved: ResolvedMetricQuery, timeline: Timeline, spans: QuerySpans) -> CompiledQuery:
        compiled, project = self._render(QueryPlanner(resolved, timeline, spans).plan()), self._model.catalog.project
        probes = (
            (to_sql(node, (), self._model), partial(_several_times, titled(metric, project), hour))
            for metric, hour, node in snapshot_checks(resolved, spans)
        )
        return replace(compiled, probes=(*compiled.probes, *dict(probes).items()))

    def _render(self, plan: QueryPlan) -> CompiledQuery:
        metadata = plan.metadata.model_copy(update={"metadata": with_split_notes(plan.metadata.metadata, self._model)})
        credited = (node for node in plan.root.walk() if isinstance(node, CreditedNode) and node.has_groups)
        probes = tuple((to_sql(replace(node, finds_ties=True), (), self._model), _tied_credit) for node in credited)
        return CompiledQuery(to_sql(plan.root, plan.columns, self._model), metadata, probes)


def _expand_checked(sql: str, describe: bool, model: SemanticModel) -> Expansion:
    expansion = expand_measures(sql, model, describe=describe)
    check_splits(expansion.sql, expansion.metadata.evidence, model, expansion.tree)
    return expansion


def _check_length(query: MetricQuery | ListQuery) -> None:
    """Before the seconds that it would take to write SQL which the gate must refuse."""
    if sum(len(f"'{value}', ") for each in query.filters for value in each.values) > MAX_COMPILED_LENGTH:
        message = f"The filters' values take more than {MAX_COMPILED_LENGTH:,} characters of SQL."
        raise Refusal("too_costly", message, "Put a range or a segment in place of a long list.")
