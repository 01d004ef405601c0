"""The passes, in order, and the record that each query leaves."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from tempfile import TemporaryFile
from typing import Any

from sqlglot import exp

from tieout.catalog import Catalog, Column, Table
from tieout.engines import Engine
from tieout.engines.syntax.base import MAX_LENGTH, too_deep
from tieout.errors import Refusal, TieoutError
from tieout.gate.context import QueryContext
from tieout.gate.passes.apply_rules import apply_rules
from tieout.gate.passes.check_approval import check_approval, require_approval
from tieout.gate.passes.check_capabilities import check_capabilities
from tieout.gate.passes.check_cost import check_cost
from tieout.gate.passes.check_fanout import check_fanout, refuse_unchecked_fanout
from tieout.gate.passes.check_formats import check_formats
from tieout.gate.passes.check_secrets import check_secrets
from tieout.gate.passes.check_statement import check_functions, check_read_only, parse_sql
from tieout.gate.passes.check_time_range import check_time_range
from tieout.gate.passes.resolve_names import resolve_names
from tieout.gate.passes.run_query import run_query
from tieout.gate.policy import Policy
from tieout.gate.redaction import MAX_VALUES, cannot_take_apart, scan_column, why_kept_whole
from tieout.gate.request import CheckedQuery, Request
from tieout.gate.streaming import RowSpool, StreamedResult
from tieout.project import Caller
from tieout.sql.equalities import joins_made
from tieout.store import Queries, QueryRecord, Result, new_query_id
from tieout.tracing import keep_private

PASSES: tuple[Callable[[QueryContext], None], ...] = (
    parse_sql,
    check_read_only,
    check_functions,
    resolve_names,
    check_secrets,
    check_formats,
    check_time_range,
    check_fanout,
    apply_rules,
    check_capabilities,
    check_approval,
    check_cost,
    refuse_unchecked_fanout,
)

MAX_REMEMBERED_LENGTH = 8000
CACHE_S = 300
MAX_CACHED_QUERIES = 128


@dataclass
class _GateCache:
    """What the gate relies on for `CACHE_S` seconds, and then works out again."""

    created: float = field(default_factory=time.monotonic)
    passed: dict[Request, QueryContext] = field(default_factory=dict)
    stated_keys: dict[Hashable, bool] = field(default_factory=dict)
    kept_whole: dict[Hashable, str] = field(default_factory=dict)


class Gate:
    def __init__(
        self, catalog: Catalog, engine: Engine, queries: Queries, is_approved: Callable[[str], bool] = lambda _: False
    ) -> None:
        """Raises SetupError if a rule or a role's filter does not fit the database."""
        self._policy = Policy(catalog, engine)
        self._engine, self.queries, self._is_approved = engine, queries, is_approved
        self._cache = _GateCache()

    def run(self, request: Request) -> Result:
        return self._run(request, self._is_approved)

    @contextmanager
    def stream(self, request: Request) -> Iterator[StreamedResult]:
        """Every row, for an export. The query has ended by the time the block starts, so no failure comes midway."""
        with TemporaryFile() as file:
            spool = RowSpool(file)
            yield StreamedResult(self._run(request, self._is_approved, spool), spool)

    def sample_for(self, about: Request, sql: str, max_rows: int) -> Result:
        """tieout's own sample of the rows that `about` will read. It shares that approval, and needs no start time."""
        require_approval(self._checked(about), about, self._is_approved)
        purpose = "see how times are written"
        sample = Request(sql, about.caller, purpose, keep_rows=False, max_rows=max_rows, is_sample=True)
        return self._run(sample, lambda _: True)

    def check(self, request: Request) -> CheckedQuery:
        """Makes every check that `run` does, without running the query."""
        context = self._checked(request)
        return CheckedQuery(
            sql=context.sql(shown=True),
            rules_applied=_rules_applied(context, frozenset(request.waive)),
            masked=tuple(context.resolved.root.outputs[position].name for position in context.masked),
            waived=_waived(context),
            accepted=context.accepted,
            tables=context.tables,
            sensitive=context.sensitive,
            joins=joins_made(context.resolved, self._policy.catalog),
        )

    def without_rules(self, sql: str, caller: Caller) -> QueryContext:
        """A fix's query, checked like any other but with the rules waived. It runs on the write connection."""
        request = Request(sql, caller, "preview a fix", is_free_sql=True)
        context = self._run_passes(replace(request, waive=frozenset(self._policy.catalog.project.rules)))
        if not context.sensitive:
            self._keep_personal_values_whole(context.taken_apart, request)
        return context

    def role_filter(self, table: str, caller: Caller) -> exp.Expr | None:
        rows = self._policy.role_filter(table, caller)
        return rows.condition if rows else None

    def is_masked(self, column: Column, caller: Caller) -> bool:
        return self._policy.is_masked(column, caller)

    def tables_read(self) -> list[Table]:
        """All that the database account must be able to read: callers' tables, and those that rules need."""
        catalog, needed = self._policy.catalog, self._policy.rules.tables_read()
        return [table for name, table in catalog.all_tables.items() if name in catalog.tables or name in needed]

    def _run(self, request: Request, is_approved: Callable[[str], bool], spool: RowSpool | None = None) -> Result:
        started = time.perf_counter()
        try:
            context = self._checked(request)
            require_approval(context, request, is_approved)
            if context.sensitive:
                keep_private()
                # Again, now with the checks that reveal something of its data.
                context = self._run_passes(request, is_approved=True)
            self._keep_personal_values_whole(context.taken_apart, request)
            sql, rows, masked = run_query(context, spool)
            if masked.difference(context.masked):  # one turned up, perhaps since its column was scanned
                self._cache.kept_whole.clear()
        except TieoutError as error:
            self._record(request, started, error_code=error.code)
            raise
        result = Result.model_construct(  # validation would copy every row
            query_id=new_query_id(),
            sql=sql,
            columns=rows.columns,
            kinds=rows.kinds,
            rows=rows.rows,
            truncated=rows.truncated,
            rules_applied=_rules_applied(context, frozenset(request.waive)),
            masked=tuple(name for position, name in enumerate(rows.columns) if position in masked),
            waived=_waived(context),
            accepted=context.accepted,
        )
        self._record(request, started, result=result, spool=spool)
        return result

    def _checked(self, request: Request) -> QueryContext:
        """A query that has passed is cached for its caller, unless a check probed the data, which may change."""
        self._policy.authorize(request)
        accept, waive = frozenset(request.accept), frozenset(request.waive)
        key = replace(request, purpose="", accept=accept, waive=waive, metadata=None)
        cache = self._current_cache()
        if context := cache.passed.get(key):
            return context
        context = self._run_passes(key)
        if not context.probe_results and len(request.sql) <= MAX_REMEMBERED_LENGTH:
            if len(cache.passed) >= MAX_CACHED_QUERIES:
                cache.passed.clear()
            cache.passed[key] = context
        return context

    def _run_passes(self, request: Request, *, is_approved: bool = False) -> QueryContext:
        probe = partial(self._probe, request, is_approved)
        context = QueryContext(
            request, self._policy, self._engine, self._current_cache().stated_keys, probe, is_approved
        )
        try:
            for step in PASSES:
                step(context)
        except RecursionError:
            raise too_deep() from None
        return context

    def _probe(self, about: Request, is_approved: bool, sql: str) -> list[Any]:
        probe = Request(sql, about.caller, "look for repeated keys", waive=about.waive, keep_rows=False, is_probe=True)
        return self._run(probe, lambda _: is_approved).rows[0]

    def _keep_personal_values_whole(self, taken_apart: set[Column], about: Request) -> None:
        for column in taken_apart:
            known, key = self._current_cache().kept_whole, (column, about.caller, frozenset(about.waive))
            if (reason := known.get(key)) is None:
                table = self._policy.catalog.tables[column.table]
                reason = known[key] = why_kept_whole(column, *scan_column(table, column, partial(self._scan, about)))
            if reason:
                raise cannot_take_apart(column, reason)

    def _scan(self, about: Request, query: exp.Select) -> list[list[Any]] | None:
        """It shares the approval that `about` has."""
        sql, purpose = self._engine.syntax.render(query), "look for personal values"
        scan = Request(sql, about.caller, purpose, waive=about.waive, keep_rows=False, is_sample=True)
        try:
            return self._run(replace(scan, max_rows=MAX_VALUES), lambda _: True).rows
        except Refusal:
            return None

    def _current_cache(self) -> _GateCache:
        if time.monotonic() - self._cache.created >= CACHE_S:
            self._cache = _GateCache()
        return self._cache

    def _record(
        self,
        request: Request,
        started: float,
        result: Result | None = None,
        error_code: str | None = None,
        spool: RowSpool | None = None,
    ) -> None:
        asked = request.sql[:MAX_LENGTH].encode(errors="replace").decode()
        elapsed_ms = (time.perf_counter() - started) * 1000
        self.queries.add(
            QueryRecord(
                request.caller,
                request.purpose,
                asked,
                elapsed_ms,
                result,
                error_code,
                request.metadata,
                keep_rows=request.keep_rows and spool is None,
                streamed_rows=spool.row_count if spool else 0,
            )
        )


def _rules_applied(context: QueryContext, waived: frozenset[str]) -> tuple[str, ...]:
    rules, role = context.policy.rules, context.request.caller.role
    filters = (rules.filter(table.name, role, waived) for _, table in context.resolved.scans)
    return tuple(sorted({name for found in filters if found for name in found.rules}))


def _waived(context: QueryContext) -> tuple[str, ...]:
    """The rules that were set aside and would have applied."""
    waive = context.request.waive
    return tuple(name for name in _rules_applied(context, frozenset()) if name in waive) if waive else ()
