"""How many rows a query handles, from the sizes of its tables: they multiply, except across a unique key."""

import math

from sqlglot import exp

from tieout.catalog import Table
from tieout.gate.context import QueryContext
from tieout.gate.cost.constants import series_length
from tieout.gate.fanout.keys import KeyInference
from tieout.gate.fanout.probes import chance_of_a_match
from tieout.gate.fanout.query_parts import columns, computed_key
from tieout.sql.equalities import COMPARISONS, plain_filters
from tieout.sql.scopes import Equality, FromSource, QueryScope, SelectScope, SourceField

UNKNOWN_ROWS = 100
"""A guess for a function's rows, or a recursion's."""
EQUALITY_KEEPS, RANGE_KEEPS = 0.1, 0.25
"""The shares of its rows that a filter is taken to keep."""


class RowEstimates:
    """The `worst_case` is a bound, and is infinite where a size is not known. Otherwise it is a likely figure."""

    def __init__(self, context: QueryContext, *, worst_case: bool) -> None:
        self._resolved, self._catalog, self._worst_case = context.resolved, context.policy.catalog, worst_case
        self._context, self._unique = context, KeyInference(context.resolved, lambda _table, _key: True).is_unique
        self._unknown = math.inf if worst_case else UNKNOWN_ROWS
        self._sizes: dict[QueryScope, tuple[float, float]] = {}
        self._values: dict[int, list[QueryScope]] = {}
        for query in context.resolved.queries.values():
            if not query.readers and not isinstance(query.node.parent, exp.CTE):
                self._values.setdefault(id(query.node.find_ancestor(exp.Select)), []).append(query)

    def peak(self) -> float:
        return max(self._query(query)[1] for query in self._values[id(None)])

    def floor(self) -> float:
        """The product of the tables and series that nothing narrows. Planners trust a LIMIT to end one early."""
        loose = (
            [source for source in scope.sources if self._is_unconstrained(source)] for scope in self._resolved.scopes
        )
        products = (sources for sources in loose if len(sources) > 1)
        return max((math.prod(self._source(source)[0] for source in sources) for sources in products), default=0)

    def _is_unconstrained(self, source: FromSource) -> bool:
        if source.query or self._source(source)[0] == math.inf or (source.join and source.join.method):
            return False
        if not source.table:
            return True
        if any(equality.field.source is source for equality in source.scope.equalities):
            return False
        for node in (condition.node for condition in source.scope.conditions):
            read = self._resolved.fields_in(node)
            own = {field.stored_name for field in read if field.source is source}
            is_range = isinstance(node, (*COMPARISONS, exp.Between)) and not isinstance(node, exp.NEQ)
            is_filter = len({field.source for field in read}) == 1
            if own and (is_filter or isinstance(node, exp.EQ) or (is_range and own & source.table.indexed)):
                return False
        return True

    def _query(self, query: QueryScope) -> tuple[float, float]:
        """The rows that it gives, and the most that it handles."""
        if query not in self._sizes:
            self._sizes[query] = self._unknown, self._unknown  # what a recursive CTE reads of itself
            branches = [self._scope(branch, query) for branch in query.branches]
            rows = min(sum(rows for rows, _ in branches), query.row_limit or math.inf)
            self._sizes[query] = rows, max(peak for _, peak in branches)
        return self._sizes[query]

    def _scope(self, scope: SelectScope, query: QueryScope) -> tuple[float, float]:
        rows, peak = self._joined(scope)
        if self._stops_early(scope, query):
            peak = rows = min(rows, query.row_limit or 1)
        for subquery in self._values.get(id(scope.node), ()):
            runs = rows if self._reads_from(subquery, scope) else 1
            peak = max(peak, runs * self._query(subquery)[1])
        if self._worst_case and self._resolved.unnested_outputs(scope):
            return math.inf, math.inf
        if isinstance(scope.node, exp.Values):
            return len(scope.node.expressions), peak
        if self._resolved.is_grouped(scope) or scope.node.args.get("distinct"):
            rows = self._groups(scope, rows)
        return rows, peak

    def _stops_early(self, scope: SelectScope, query: QueryScope) -> bool:
        """A LIMIT over one table with nothing to filter, sort or group reads only its own rows."""
        is_plain = not any(scope.node.args.get(key) for key in ("where", "order", "distinct", "group", "offset"))
        is_one_table = len(query.branches) == len(scope.sources) == 1 and scope.sources[0].table is not None
        return (
            bool(query.row_limit)
            and is_plain
            and is_one_table
            and not scope.node.find(exp.Window)
            and not scope.aggregates
        )

    def _groups(self, scope: SelectScope, rows: float) -> float:
        is_grouped = self._resolved.is_grouped(scope)
        keys = self._resolved.group_keys(scope) if is_grouped else [output.value for output in scope.outputs]
        if not keys:
            return 1
        if self._worst_case:
            return rows
        # A foreign key has no more values than its table has rows. Other columns are taken to repeat a good deal.
        counts = (self._referenced_rows(self._resolved.field_of(key)) or math.sqrt(rows) for key in keys)
        return min(rows, math.prod(counts))

    def _joined(self, scope: SelectScope) -> tuple[float, float]:
        """Joins the sources one at a time, next always the one that gives the fewest rows."""
        sizes = {source: self._source(source) for source in scope.sources}
        placed: dict[FromSource, float] = {}
        rows = peak = 1.0
        while left := [source for source in sizes if source not in placed]:
            matches = {source: self._matches(source, sizes[source][0], placed) for source in left}
            # Starting from the largest table, each join on a key keeps the count, whatever the data is like.
            from_largest = self._worst_case and not placed
            joined = [source for source in left if self._known_equalities(source, placed, joined_only=True)] or left
            source = (max if from_largest else min)(joined, key=matches.__getitem__)
            runs = rows if source.query and self._reads_from(source.query, scope) else 1
            rows *= (
                matches[source]
                if source.join and not source.join.side and not self._worst_case
                else max(matches[source], 1)
            )
            peak = max(peak, rows, runs * sizes[source][1], self._scanned(source, sizes[source][0], placed))
            placed[source] = sizes[source][0]
        return rows, peak

    def _source(self, source: FromSource) -> tuple[float, float]:
        if source.query:
            return self._query(source.query)
        if source.table:
            return self._table_rows(source.table), 1
        length = series_length(source.node.this)
        return self._unknown if length is None else max(length, 1), 1

    def _table_rows(self, table: Table) -> float:
        if table.info.rows and not table.info.is_view:
            return table.info.rows
        if self._worst_case:  # a table that was only just filled can still be on record as empty
            return math.inf
        read = [
            other.info for other in self._catalog.all_tables.values() if other.info.relation in (table.info.reads or ())
        ]
        return max((info.rows or 1 for info in read), default=1 if table.info.rows == 0 else UNKNOWN_ROWS)

    def _known_equalities(
        self, source: FromSource, placed: dict[FromSource, float], *, joined_only: bool = False
    ) -> list[Equality]:
        equalities = (equality for equality in source.scope.equalities if equality.field.source is source)
        return [
            equality
            for equality in equalities
            if all(f.source in placed for f in equality.needs) and (equality.needs or not joined_only)
        ]

    def _matches(self, source: FromSource, size: float, placed: dict[FromSource, float]) -> float:
        """The rows of a source that go with each row so far."""
        known = self._known_equalities(source, placed)
        if self._is_unique(source, {equality.field for equality in known}):
            return 1
        if self._worst_case:
            return size
        shares = [1.0]
        for equality in known:
            if other := equality.other:
                partners = {each.other for each in known if each.other and each.other.source is other.source}
                if self._is_unique(other.source, partners):
                    shares.append(1 / self._source(other.source)[0])
                elif parents := self._referenced_rows(equality.field):
                    shares.append(1 / parents)
        if len(shares) == 1:
            shares.append(self._sampled_share(source, [equality.field for equality in known if equality.needs], placed))
        kept = math.prod(_share_kept(node) for node in plain_filters(source, self._resolved)) if source.table else 1
        return size * min(shares) * max(kept, EQUALITY_KEEPS**2)

    def _sampled_share(self, source: FromSource, joined: list[SourceField], placed: dict[FromSource, float]) -> float:
        """The share of its rows that a join on no known key matches, as the data shows it."""
        stored = [found for field in joined if (found := self._resolved.base_field(field))]
        table = stored[0].source if stored else source
        key = columns(field for field in stored if field.source is table)
        if source.table and placed:
            key += computed_key(source, [field for other in placed for field in other.used], self._resolved)
        chance = chance_of_a_match(self._context, table, key) if key else None
        if chance is None and joined and not stored:  # a computed key is taken to have as many values as in `_groups`
            return min(EQUALITY_KEEPS, 1 / math.sqrt(max(self._source(source)[0], 1)))
        if chance is None:
            return EQUALITY_KEEPS if joined or key else 1
        return min(chance + 1 / self._source(table)[0], 1)

    def _scanned(self, source: FromSource, size: float, placed: dict[FromSource, float]) -> float:
        """A table is read in full unless an index serves one of its conditions."""
        if not source.table:
            return size
        named = {equality.field.stored_name for equality in self._known_equalities(source, placed)}
        if not self._worst_case:
            named |= {
                column.name for node in plain_filters(source, self._resolved) for column in node.find_all(exp.Column)
            }
        return 1 if source.table.indexed & named else size

    def _is_unique(self, source: FromSource, join_key: set[SourceField]) -> bool:
        if self._unique(source, frozenset(join_key)):
            return True
        if self._worst_case or not source.query or len(source.query.branches) > 1:
            return False
        # Where the subquery joins other tables to one whose key this is, the key is likely to be unique still.
        inner = self._resolved.plain_fields(field.outputs[0].value for field in join_key)
        parts = {field.source for field in inner}
        return any(self._is_unique(part, {field for field in inner if field.source is part}) for part in parts)

    def _referenced_rows(self, field: SourceField | None) -> float | None:
        """The size of the table that a column is the key of, or points at."""
        stored = self._resolved.base_field(field)
        if not stored or not (table := stored.source.table):
            return None
        key = (stored.stored_name,)
        if key in table.unique_keys:
            return self._table_rows(table)
        parents = (join.one for join in self._catalog.joins if (join.many, join.many_columns) == (table.name, key))
        return next((self._table_rows(self._catalog.tables[name]) for name in parents), None)

    def _reads_from(self, query: QueryScope, scope: SelectScope) -> bool:
        if isinstance(query.node.parent, exp.CTE):
            return False
        return any(field.source.scope is scope for field in self._resolved.fields_in(query.node))


def _share_kept(condition: exp.Expr) -> float:
    if isinstance(condition, exp.NEQ):
        return 1
    return EQUALITY_KEEPS if isinstance(condition, exp.EQ | exp.In) else RANGE_KEEPS
