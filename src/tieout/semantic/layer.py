"""Metric queries and free SQL, compiled and sent through the gate."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import lru_cache, partial

from sqlglot import exp

from tieout.catalog import Catalog
from tieout.engines.base import Engine
from tieout.errors import Refusal
from tieout.gate import Checked, Gate, Request
from tieout.gate.gate import MAX_REMEMBERED_LENGTH
from tieout.language.periods import Period
from tieout.project import Caller
from tieout.semantic.compiler import Compiled, compile_extent, compile_plan, compile_record
from tieout.semantic.conflicts import segment_filters
from tieout.semantic.duplicate_labels import DuplicateLabels, find_duplicate_labels
from tieout.semantic.homes import home_tables
from tieout.semantic.measure import Expansion, expand_measures
from tieout.semantic.metadata import metric_words
from tieout.semantic.model.definition import MetricDefinition, define
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.periods import EARLIEST
from tieout.semantic.plan import Plan, make_plan
from tieout.semantic.query import Filter, MetricQuery, RowQuery
from tieout.semantic.result import AnnotatedResult
from tieout.semantic.text_times import TextTimes
from tieout.semantic.timeline import needs_extent, read_timeline
from tieout.semantic.validation import validate
from tieout.store import Result


class SemanticLayer:
    def __init__(self, catalog: Catalog, engine: Engine, gate: Gate) -> None:
        self._library, self._gate = SemanticModel(catalog, engine), gate
        self._text_times = TextTimes(self._library, gate)
        self._definitions: dict[str, MetricDefinition] = {}
        self._expansions = lru_cache(maxsize=128)(partial(expand_measures, library=self._library))

    def definition(self, name: str) -> MetricDefinition:
        name = self._library.metric(name).name
        if name not in self._definitions:
            self._definitions[name] = define(name, self._library)
        return self._definitions[name]

    def reachable_tables(self) -> tuple[str, ...]:
        """The tables that some metric can be cut by, whose stored values a question may therefore name."""
        routes = self._library.routes
        return tuple(dict.fromkeys(table for home in home_tables(self._library) for table in routes.reachable(home)))

    def validate(self) -> None:
        """Raises the first mistake in the project's metrics and segments."""
        validate(self._library, self._gate)

    def check(self, query: MetricQuery | RowQuery, caller: Caller, today: date) -> None:
        """Raises the refusal that compiling the query would, or that the want of a period would bring on."""
        if isinstance(query, RowQuery):
            compile_record(query, self._library)
            return
        plan = self._plan(query, caller)
        timeline = read_timeline(plan.query, today, None)
        compiled = compile_plan(plan, timeline, self._library)
        # The metric's own conditions may bound the time already, which only the gate can tell.
        if not timeline.period.start and any(table.spec.require_time_range for table in compiled.tables):
            self._gate.check(Request(self._render(compiled.tree), caller, "check"))

    def segment_filters(self, name: str) -> tuple[Filter, ...]:
        """The segment's conditions as filters; none, if filters cannot say them."""
        return segment_filters(self._library.segment(name), self._library.catalog)

    def duplicate_labels(self, named: Filter, caller: Caller, waive: Collection[str] = ()) -> DuplicateLabels | None:
        """The records that share a name which the filter gives, among those that the caller sees."""
        request = Request("", caller, "look for records of one name", waive=waive, keep_rows=False)
        return find_duplicate_labels(named, request, self._library, self._gate)

    def run(
        self, query: MetricQuery | RowQuery, caller: Caller, today: date, purpose: str, waive: Collection[str] = ()
    ) -> AnnotatedResult:
        request = Request("", caller, purpose, waive=waive)
        if isinstance(query, RowQuery):
            compiled = compile_record(query, self._library)
            return compiled.legend.read(self._gate.run(self._request(compiled, request)))
        plan = self._plan(query, caller)
        extent = self._extent(plan, today, request) if needs_extent(plan.query) else None
        compiled = compile_plan(plan, read_timeline(plan.query, today, extent), self._library)
        return compiled.legend.read(self._run(plan, self._request(compiled, request), today))

    def check_sql(self, sql: str, caller: Caller) -> Checked:
        expansion = self._expand(sql)
        return self._gate.check(Request(expansion.sql, caller, "check", parsed=expansion.parsed))

    def run_sql(
        self, sql: str, caller: Caller, purpose: str, accept: Collection[str] = (), waive: Collection[str] = ()
    ) -> AnnotatedResult:
        expansion = self._expand(sql)
        legend = expansion.legend.model_copy(update={"words": metric_words(self._library.catalog).within(sql)})
        meaning = legend.model_dump_json(exclude_defaults=True)
        request = Request(expansion.sql, caller, purpose, accept, waive, meaning, parsed=expansion.parsed)
        return legend.read(self._gate.run(request))

    def _expand(self, sql: str) -> Expansion:
        return self._expansions(sql) if len(sql) <= MAX_REMEMBERED_LENGTH else expand_measures(sql, self._library)

    def _plan(self, query: MetricQuery, caller: Caller) -> Plan:
        plan = make_plan(query, self._library)
        for item in (*plan.filters, *plan.part):
            if item.values and self._gate.is_masked(item.column, caller):
                message = f"{item.column.ref} is masked, so rows cannot be picked by its value."
                raise Refusal("masked_column", message, f"Filter on another column of {item.column.table}.")
        return plan

    def _extent(self, plan: Plan, today: date, request: Request) -> Period | None:
        lookup = compile_extent(plan, read_timeline(plan.query, today, None).period, self._library)
        result = self._run(plan, replace(request, sql=self._render(lookup), keep_rows=False), today)
        # A placeholder such as MySQL's 0000-00-00 is no date to Python.
        days = [date.fromisoformat(max(day, EARLIEST.isoformat())) for row in result.rows for day in row if day]
        return Period(start=min(days), end=max(days)) if days else None

    def _request(self, compiled: Compiled, request: Request) -> Request:
        return replace(request, sql=self._render(compiled.tree), meaning=compiled.legend.model_dump_json())

    def _run(self, plan: Plan, request: Request, today: date) -> Result:
        self._text_times.check(plan, request, today)
        return self._gate.run(request)

    def _render(self, tree: exp.Expr) -> str:
        return self._library.engine.syntax.render(tree, copy=False)
