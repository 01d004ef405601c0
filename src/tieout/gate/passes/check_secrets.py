"""A masked column may be shown, counted, grouped and tested for NULL.

It is the mask in `apply_rules` that keeps the secret. This pass keeps results right: it refuses what would be computed
from the mask in place of the value, and finds which values must be told apart and which outputs are masked.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from sqlglot import exp

from tieout.catalog import Column
from tieout.errors import Refusal
from tieout.gate.context import QueryContext
from tieout.gate.redaction import columns_taken_apart, watched_outputs
from tieout.gate.rules.row_order import ignores_order
from tieout.sql.lineage import QueryLineage, ValueLineage, enclosing_choice
from tieout.sql.scopes import FromSource, OutputColumn, QueryScope, SelectScope, SourceField

Origins = set[Column | None]
"""The masked columns that a value can come from, and None if it can be anything else."""

_NULL_TESTS = (exp.Is, exp.NullSafeEQ, exp.NullSafeNEQ)
_GROUPINGS = (exp.Group, exp.Rollup, exp.Cube, exp.GroupingSets)


def check_secrets(context: QueryContext) -> None:
    resolved, catalog = context.resolved, context.policy.catalog
    lineage = cache(lambda: QueryLineage(resolved))
    if not (context.request.is_sample or context.request.is_probe):
        context.watched = watched_outputs(resolved, catalog, lineage)
    if context.request.is_free_sql:
        context.taken_apart = columns_taken_apart(resolved, catalog, lineage)
    if any(context.is_masked(field) for source, _ in resolved.scans for field in source.used):
        _MaskCheck(context, lineage()).check()


class _MaskCheck:
    def __init__(self, context: QueryContext, lineage: QueryLineage) -> None:
        self._context, self._resolved, self._syntax = context, context.resolved, context.resolved.syntax
        self._lineage = lineage
        self._output_values = {id(output.value) for scope in self._resolved.scopes for output in scope.outputs}
        self._counts: dict[SourceField, list[exp.Expr]] = defaultdict(list)

    def check(self) -> None:
        resolved = self._resolved
        for reference in resolved.references.values():
            if origins := self._masked(self._lineage.of_target(reference.target)):
                is_counted = self._syntax.call_name(reference.node.parent or reference.node) == "count"
                if isinstance(reference.target, FromSource) and any(origins) and not is_counted:
                    raise _refusal(origins, "a whole row that holds it cannot be used as a value")
                self._check_use(reference.node, origins, reference.scope)
        for scope in resolved.scopes:
            self._check_scope(scope)
        for query in resolved.queries.values():
            self._check_query(query)
        self._check_distinct_counts()
        self._context.masked = [n for n, lineage in enumerate(self._lineage.outputs()) if any(self._masked(lineage))]

    def _of_value(self, value: exp.Expr) -> Origins:
        return self._masked(self._lineage.of(value))

    def _masked(self, lineage: ValueLineage) -> Origins:
        copied = (origin.field for origin in lineage.origins if origin.field and origin.use == "copied")
        origins = {field.column if self._context.is_masked(field) else None for field in copied}
        return origins | {None} if lineage.is_computed else origins

    def _check_use(self, start: exp.Expr, origins: Origins, scope: SelectScope | None) -> None:
        if not any(origins):
            return
        node = start
        while id(node) not in self._output_values and (choice := enclosing_choice(node, self._syntax)):
            node = choice
        parent = node.parent
        if id(node) in self._output_values or parent is None:
            return
        origins = self._of_value(node)
        is_null_test = isinstance(parent, _NULL_TESTS) and isinstance(parent.expression, exp.Null)
        if is_null_test or self._syntax.call_name(parent) in ("count", "grouping", "isnull"):
            return
        if self._is_distinct_count(parent):
            target = self._resolved.target(start)
            if (
                isinstance(target, SourceField)
                and target.column
                and origins == {target.column}
                and target.source.scope is scope
            ):
                self._counts[target].append(start)
            else:
                self._compare(origins)
        elif isinstance(parent, exp.Group) and not parent.args.get("rollup"):
            self._compare_among(parent.expressions, node)
        elif _is_group_key(node):
            self._compare(origins)
        elif not (scope and self._sorts_by_an_output(node, scope)):
            raise _refusal(origins, _misuse(node))

    def _is_distinct_count(self, node: exp.Expr) -> bool:
        holder = node.parent if isinstance(node, exp.Tuple) else node
        return isinstance(holder, exp.Distinct) and self._syntax.call_name(holder.parent or holder) == "count"

    def _sorts_by_an_output(self, node: exp.Expr, scope: SelectScope) -> bool:
        """Rows may be sorted by a mask that they show: the order is that of the mask."""
        order = node.parent.parent if isinstance(node.parent, exp.Ordered) else None
        if not order or not isinstance(order.parent, exp.Query):
            return False
        field = self._resolved.field_of(node)
        shown = field and any(self._resolved.field_of(output.value) is field for output in scope.outputs)
        return bool(shown) or isinstance(self._resolved.target(node), OutputColumn)

    def _check_scope(self, scope: SelectScope) -> None:
        group = scope.node.args.get("group")
        if scope.is_distinct:
            values = [output.value for output in scope.outputs]
            self._compare_among(values, *values)
        if group and group.args.get("all"):
            keys = self._resolved.group_keys(scope)
            self._compare_among(keys, *keys)

    def _check_query(self, query: QueryScope) -> None:
        columns = [self._masked(self._lineage.of_column(query, n)) for n in range(len(query.outputs))]
        if query.compares_rows:
            self._compare(*columns)
        node = query.node
        is_a_value = not query.readers and node.parent and not isinstance(node.parent, exp.CTE | exp.Exists)
        if is_a_value and any(origins := set().union(*columns)):
            if len(columns) > 1:
                raise _refusal(origins, _misuse(node))
            self._check_use(node, origins, None)

    def _compare_among(self, keys: list[exp.Expr], *values: exp.Expr) -> None:
        """Beside its table's primary key, a value tells no more rows apart, and that saves tagging the whole table."""
        fields = [
            field for key in keys if (field := self._resolved.field_of(key)) and not self._context.is_masked(field)
        ]
        for value in values:
            field = self._resolved.field_of(value)
            key = field.source.table.info.primary_key if field and field.source.table else ()
            beside = {other.stored_name for other in fields if field and other.source is field.source}
            if not key or not beside.issuperset(key):
                self._compare(self._of_value(value))

    def _compare(self, *values: Origins) -> None:
        for origins in filter(any, values):
            if len(origins) > 1:
                raise _refusal(origins, "it cannot be grouped or matched together with other values")
            self._context.compared.update(filter(None, origins))

    def _check_distinct_counts(self) -> None:
        """COUNT(DISTINCT …) can read the true values, which is cheaper, if nothing else in the SQL has that name."""
        written = Counter(self._syntax.key(name) for name in self._context.tree.find_all(exp.Identifier))
        for field, uses in self._counts.items():
            is_alone = written[self._syntax.fold(field.name)] == len(uses) and not field.source.whole
            if is_alone and ignores_order(field.source.scope, self._resolved):
                self._context.only_counted.add(field)
            else:
                self._compare({field.column})


def _is_group_key(node: exp.Expr) -> bool:
    if isinstance(node.parent, exp.Tuple):
        node = node.parent
    is_distinct_on = isinstance(node.parent, exp.Distinct) and node.arg_key == "on"
    return is_distinct_on or node.arg_key == "partition_by" or isinstance(node.parent, _GROUPINGS)


def _misuse(node: exp.Expr) -> str:
    if isinstance(node.parent, exp.Ordered):
        return "rows cannot be sorted by it"
    if isinstance(node.parent, exp.Predicate):
        return "it cannot be compared or joined on"
    return "nothing can be computed from it"


def _refusal(origins: Iterable[Column | None], reason: str) -> Refusal:
    name = min(column.ref for column in origins if column)
    hint = (
        "Select it as it is, or use it in COUNT, GROUP BY, DISTINCT or IS NULL. Filter, join and sort by other columns."
    )
    return Refusal("masked_column", f"{name} is masked, so {reason}.", hint)
