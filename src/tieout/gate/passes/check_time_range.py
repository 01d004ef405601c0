"""Each read of a table with `require_time_range` needs a real lower bound on its time column."""

from sqlglot import exp

from tieout.errors import Refusal
from tieout.gate.context import QueryContext
from tieout.gate.time_expressions import StartTimeCheck, elapsed, is_short_interval, without_rounding
from tieout.sql.scopes import QueryScope, ResolvedQuery, SelectScope, SourceField, terms


def check_time_range(context: QueryContext) -> None:
    if context.request.is_sample:
        return
    bounds = None
    for source, table in context.resolved.scans:
        if table.spec.require_time_range and table.time:
            bounds = bounds or _LowerBounds(context.resolved)
            time = next(field for field in source.fields if field.column is table.time)
            if not bounds.holds(time):
                name = f"{source.name.name if source.name else table.name}.{time.name}"
                raise Refusal(
                    "time_range_required",
                    f"{table.name} can only be read from a start time, and this query has none on {name}.",
                    f"Add `{name} >= 'YYYY-MM-DD'`, with a date after 1970, to WHERE with AND, wherever the table is "
                    "read. For the optional side of an outer join, put it in ON.",
                )


class _LowerBounds:
    def __init__(self, resolved: ResolvedQuery) -> None:
        self._resolved = resolved
        self._query_of = {branch: query for query in resolved.queries.values() for branch in query.branches}
        self._known: dict[SourceField, bool] = {}

    def holds(self, field: SourceField) -> bool:
        """Whether the field's own SELECT bounds it, or else every query that reads that SELECT."""
        if field not in self._known:
            self._known[field] = False  # so that two columns cannot bound each other
            source = field.source
            conditions = (condition.node for condition in source.scope.conditions if source in condition.restricts)
            self._known[field] = any(self._bounds(node, field) for node in conditions) or self._holds_outside(field)
        return self._known[field]

    def _holds_outside(self, field: SourceField) -> bool:
        scope = field.source.scope
        query = self._query_of[scope]
        if not query.readers or not _lets_filters_in(query, scope):
            return False
        values = (without_rounding(output.value, self._resolved) for output in scope.outputs)
        positions = [n for n, value in enumerate(values) if self._resolved.field_of(value) is field]
        if self._resolved.is_grouped(scope) and field not in self._resolved.fields_in(
            *self._resolved.group_keys(scope)
        ):
            return False
        return all(any(self.holds(reader.fields[n]) for n in positions) for reader in query.readers)

    def _bounds(self, node: exp.Expr, field: SourceField, negated: bool = False) -> bool:
        def is_bound(high: exp.Expr, low: exp.Expr) -> bool:
            if is_short_interval(high) and (span := elapsed(low, self._resolved)):  # `now() - time < INTERVAL '7 days'`
                high, low = span
            allows_numbers = self._resolved.field_of(high) is None or bool(field.column and field.column.format)
            start_time = StartTimeCheck(self._resolved, self.holds, allows_numbers)
            return self._resolved.field_of(without_rounding(high, self._resolved)) is field and start_time.holds(low)

        while isinstance(node, exp.Not | exp.Paren):
            node, negated = node.this, negated != isinstance(node, exp.Not)
        if isinstance(node, exp.And | exp.Or):
            combine = any if isinstance(node, exp.And) != negated else all
            return combine(self._bounds(term, field, negated) for term in terms(node, type(node)))
        return any(is_bound(high, low) for high, low in _orderings(node, negated))


def _orderings(node: exp.Expr, negated: bool) -> list[tuple[exp.Expr, exp.Expr]]:
    """The pairs of which a comparison says that the first is not below the second."""
    left, right = node.this, node.expression
    if isinstance(node, exp.GT | exp.GTE | exp.LT | exp.LTE):
        if isinstance(left, exp.Tuple) and isinstance(right, exp.Tuple) and left.expressions and right.expressions:
            left, right = left.expressions[0], right.expressions[0]
        return [(left, right) if isinstance(node, exp.GT | exp.GTE) != negated else (right, left)]
    if negated or node.args.get("negate") or node.args.get("symmetric"):
        return []
    if isinstance(node, exp.Between):
        return [(left, node.args["low"]), (node.args["high"], left)]
    if isinstance(node, exp.In):
        return [(left, node.args.get("query") or node)]
    if isinstance(node, exp.Like):
        return [(left, right)]
    return [(left, right), (right, left)] if isinstance(node, exp.EQ) else []


def _lets_filters_in(query: QueryScope, scope: SelectScope) -> bool:
    """A LIMIT, a window or DISTINCT ON needs all the rows before a filter outside can apply."""
    distinct = scope.node.args.get("distinct")
    return not (query.limits or scope.node.find(exp.Window) or (distinct and distinct.args.get("on")))
