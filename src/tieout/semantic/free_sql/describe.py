"""What the columns and rows of free SQL mean. It is worked out from the SQL alone."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from sqlglot import exp

from tieout.catalog import Column
from tieout.gate.fanout.keys import KeyInference
from tieout.semantic.free_sql.currency import currency_of
from tieout.semantic.free_sql.literals import compared_numbers, selection_of, typed_values
from tieout.semantic.kinds.balances import summed_balances
from tieout.semantic.metadata import SqlColumn, SqlMetadata, metric_words
from tieout.semantic.model.aggregates import Aggregate, restricted, with_typed_calls
from tieout.semantic.model.binding import BOUND, bound, conjuncts
from tieout.semantic.model.metric import Metric
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.open_questions import unsettled_statuses
from tieout.semantic.result import ColumnDerivation, RowSelection, SqlOutline
from tieout.semantic.splits import split_columns
from tieout.sql import QueryLineage, ResolvedQuery, SelectScope, ValueLineage
from tieout.sql.lineage import COUNTS, SUMS
from tieout.sql.scopes import has_window, terms

RESHAPING = ("group", "distinct", "limit", "offset", "qualify")
NEUTRAL_VALUES = frozenset({0, 1, -1, -100})
"""Flags, fillers, and what a growth formula gives for a value of zero. Real results often equal these."""


class SqlDescriber:
    def __init__(self, resolved: ResolvedQuery, model: SemanticModel, measures: Mapping[int, str]) -> None:
        """`measures` holds the metric of each MEASURE call, by the `id` of its node."""
        self._resolved, self._model, self._measures = resolved, model, measures
        self._tree, self._syntax = resolved.root.node, resolved.syntax

    def metadata(self) -> SqlMetadata:
        columns = tuple(self._column(position, lineage) for position, lineage in enumerate(self._lineage.outputs()))
        return SqlMetadata(columns=columns, outline=self._outline())

    def brief(self, sql: str) -> SqlMetadata:
        """Only which columns are not the metric that they are named like, which a result's reader is told at once."""
        words, outputs = metric_words(self._model.catalog), enumerate(self._resolved.root.outputs)
        genuine = (bool(words.meant(each.name)) and self._is_genuine(position) for position, each in outputs)
        return SqlMetadata(columns=tuple(SqlColumn(genuine=each) for each in genuine), undescribed_sql=sql)

    @cached_property
    def _lineage(self) -> QueryLineage:
        return QueryLineage(self._resolved)

    def _outline(self) -> SqlOutline:
        resolved = self._resolved
        listed = [query for query in resolved.queries.values() if query is resolved.root or query.readers]
        selections = {selection_of([each.node for each in scope.conditions], resolved) for scope in resolved.scopes}
        is_outer = any(source.join and source.join.side for scope in resolved.scopes for source in scope.sources)
        return SqlOutline(
            selection=RowSelection.agreed(selections),
            compared_numbers=tuple(sorted(compared_numbers(self._tree))),
            order=self._order(),
            limits=tuple(query.row_limit for query in listed if query.row_limit),
            skips_rows=len(resolved.root.limits) > bool(resolved.root.row_limit),
            outer_joined=tuple(dict.fromkeys(table.name for _, table in resolved.scans if is_outer)),
        )

    def _column(self, position: int, lineage: ValueLineage) -> SqlColumn:
        definitions = self._definitions(position)
        metrics = {self._measures.get(id(definition)) for definition in definitions}
        metric = metrics.pop() if len(metrics) == 1 else None
        column = self._stored(definitions)
        adds_up = self._model.metric(metric).additive if metric else all(map(self._adds_up, definitions))
        return SqlColumn(
            metric=metric,
            additive=adds_up and not self._is_kept_apart(lineage),
            column=column.ref if column else None,
            genuine=self._is_genuine(position),
            derivation=self._derivation(self._resolved.root.outputs[position].value, definitions, lineage),
        )

    def _is_genuine(self, position: int) -> bool:
        name, definitions = self._resolved.root.outputs[position].name, self._definitions(position)
        if (column := self._stored(definitions)) and column.name.casefold() == name.casefold():
            return True
        meant = map(self._model.metric, metric_words(self._model.catalog).meant(name))
        return any(all(self._is_metric(node, each) for node in definitions) for each in meant)

    def _definitions(self, position: int) -> list[exp.Expr]:
        values = (branch.outputs[position].value for branch in self._resolved.root.branches)
        return [definition for value in values for definition in self._unrounded(value)]

    def _stored(self, definitions: list[exp.Expr]) -> Column | None:
        stored = {field.column if field else None for field in map(self._resolved.field_of, definitions)}
        return stored.pop() if len(stored) == 1 else None

    def _derivation(self, value: exp.Expr, definitions: list[exp.Expr], lineage: ValueLineage) -> ColumnDerivation:
        resolved = self._resolved
        computed = [each for each in definitions if not isinstance(each, exp.Column)]
        typed = typed_values(computed, resolved, self._lineage)
        cases = [test.this for definition in computed for test in definition.find_all(exp.If, exp.Where)]
        calls = {"count" if name in COUNTS else "sum" if name in SUMS else name for name in lineage.aggregates}
        return ColumnDerivation(
            aggregate=calls.pop() if len(calls) == 1 else None,
            sources=tuple(sorted(column.ref for column in lineage.columns)),
            currency=currency_of(definitions, resolved, self._model, self._measures),
            is_group_key=resolved.unalias(value) in self._group_keys,
            selection=RowSelection.agreed({selection_of(list(terms(case, exp.And)), resolved) for case in cases}),
            is_constant=lineage.is_constant or any(value.is_nan() for value in typed),
            typed_values=tuple(sorted(value for value in typed - NEUTRAL_VALUES if not value.is_nan())),
        )

    @cached_property
    def _group_keys(self) -> list[exp.Expr]:
        return [self._resolved.unalias(key) for key in self._resolved.group_keys(self._resolved.root.branches[0])]

    def _unrounded(self, value: exp.Expr) -> Iterator[exp.Expr]:
        """The expressions that compute a value, without ROUND around them."""
        pending, seen = self._resolved.definitions(value), set()
        while pending:
            node = pending.pop(0)
            if self._syntax.call_name(node) != "round" or not node.expressions:
                yield node
            elif id(node) not in seen:
                seen.add(id(node))
                pending += self._resolved.definitions(node.expressions[0])

    def _adds_up(self, node: exp.Expr) -> bool:
        """Not an average, an extreme, a ratio, a distinct count or a running total. A stored column adds up."""
        for part in node.walk(prune=lambda part: isinstance(part, exp.Query | exp.Predicate)):
            if isinstance(part, exp.Div) and not self._lineage.of(part.expression).is_constant:
                return False
            if self._syntax.is_aggregate(part) and (
                has_window(part) or self._syntax.call_name(part) not in SUMS | COUNTS
            ):
                return False
            if isinstance(part, exp.Distinct) and not self._is_in_one_group(part):
                return False
        return True

    def _is_in_one_group(self, distinct: exp.Distinct) -> bool:
        """Whether each counted value can be in only one of its SELECT's groups, as an order is in only one month."""
        resolved = self._resolved
        if not (counted := resolved.plain_fields(distinct.expressions)):
            return False
        scope = next(iter(counted)).source.scope
        determined = KeyInference(resolved, lambda *_: True).determine(scope, counted, ())
        return resolved.fields_in(*resolved.group_keys(scope)) <= determined.fields

    def _is_kept_apart(self, lineage: ValueLineage) -> bool:
        """Whether the result shows what it has no total across: a balance's dates, a currency, an unsettled status."""
        catalog = self._model.catalog
        apart = {balance.time for balance in summed_balances(self._model) if balance.column in lineage.columns}
        apart.update(other for column in lineage.columns for other in split_columns(column, catalog))
        apart.update(map(catalog.column, unsettled_statuses(catalog.project)))
        return bool(apart) and any(apart & each.columns for each in self._lineage.outputs() if not each.aggregates)

    def _order(self) -> tuple[int, bool] | None:
        keys = (self._tree.args.get("order") or exp.Order()).expressions
        if not keys:
            return None
        key = self._resolved.unalias(keys[0].this)
        values = [self._resolved.unalias(output.value) for output in self._resolved.root.outputs]
        return (values.index(key), bool(keys[0].args.get("desc"))) if key in values else None

    def _is_metric(self, node: exp.Expr, metric: Metric) -> bool:
        """Whether it is the metric's MEASURE, or its own aggregate over its own rows or some of them."""
        if id(node) in self._measures:
            return self._measures[id(node)] == metric.name
        scope = next((scope for scope in self._resolved.scopes if scope.node is node.parent_select), None)
        if not scope or not isinstance(metric.term.tree, exp.Placeholder):
            return False
        aggregate, call = metric.aggregates[metric.term.tree.name], self._bound(node)
        if isinstance(call, exp.Coalesce) and call.expressions == [exp.Literal.number(0)]:
            call = call.this
        scopes = _with_passed_through(scope)
        tables = [source.table.name for source in scopes[-1].sources if source.table]
        # In a self-join, a condition may be on the other copy of the table.
        if aggregate.source.table not in tables or len(set(tables)) < len(tables):
            return False
        if call == aggregate.call or self._counts_alike(call, aggregate, tables):
            written = [each.node for scope in scopes for each in scope.conditions if not _is_outer_join(each.node)]
            if all(self._is_among(condition, written) for condition in aggregate.where):
                return True
        return call == _restricted(aggregate)

    def _is_among(self, condition: exp.Expr, written: list[exp.Expr]) -> bool:
        """Binding takes a copy, so only the written conditions that have each of its literals are bound."""
        literals = set(condition.find_all(exp.Literal))
        alike = (each for each in written if literals.issubset(each.find_all(exp.Literal)))
        return any(condition in conjuncts(self._bound(each)) for each in alike)

    def _bound(self, tree: exp.Expr) -> exp.Expr:
        """A copy with its columns bound as those of a metric's definition are."""
        holder = exp.Paren(this=tree.copy())
        for node, copy in zip(tree.find_all(exp.Column), list(holder.this.find_all(exp.Column)), strict=True):
            if (field := self._resolved.base_field(self._resolved.field_of(node))) and field.column:
                copy.replace(bound(field.column))
        return with_typed_calls(holder.this.pop(), self._syntax)

    def _counts_alike(self, call: exp.Expr, aggregate: Aggregate, tables: list[str]) -> bool:
        """COUNT(*) and the count of a key are the same, where no join repeats the table's rows."""
        base = self._model.catalog.tables[aggregate.source.table]

        def counts_rows(node: exp.Expr) -> bool:
            counted = node.this if isinstance(node, exp.Count) else exp.null()
            keyed = counted.meta.get(BOUND) == base.name and counted.name in base.primary_key
            return keyed or counted.is_star or counted.is_number

        alone = set(tables).issubset(self._model.join_graph.reachable(base.name))
        return alone and counts_rows(call) and counts_rows(aggregate.call)


@lru_cache(maxsize=256)
def _restricted(aggregate: Aggregate) -> exp.Expr:
    return restricted(aggregate.call, aggregate.where)


def _is_outer_join(condition: exp.Expr) -> bool:
    clause = condition.find_ancestor(exp.Join, exp.Select)
    return isinstance(clause, exp.Join) and bool(clause.side)


def _with_passed_through(scope: SelectScope) -> list[SelectScope]:
    """The SELECT, then each subquery that is the only source of the one before and leaves its rows as they are."""
    scopes = [scope]
    while len(sources := scopes[-1].sources) == 1 and (query := sources[0].query) and len(query.branches) == 1:
        if any(map(query.branches[0].node.args.get, RESHAPING)):
            break
        scopes.append(query.branches[0])
    return scopes
