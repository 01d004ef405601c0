"""Refusing free SQL that adds a column up across one that its `split_by` names, or that ignores an open question."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from sqlglot import exp

from tieout.catalog import Catalog, Column
from tieout.errors import Refusal
from tieout.project import Evidence
from tieout.semantic.kinds.balances import summed_columns
from tieout.semantic.model.binding import bound_columns, column_of
from tieout.semantic.model.conflicts import check_dimensions
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.open_questions import Unanswered, questions_on, require_answers
from tieout.semantic.refusals import MetricRefusal
from tieout.semantic.splits import is_converted, split_columns
from tieout.sql import FromSource, QueryLineage, QueryScope, ResolvedQuery, SelectScope, analyze
from tieout.sql.equalities import equalities_of
from tieout.sql.lineage import SUMS
from tieout.sql.scopes import RowCondition

ADDING = SUMS | {"avg", "mean"}
_Fixed = tuple[Column, frozenset[exp.Literal]]
"""A column that a condition gives one value, with the literals of that condition."""


def check_splits(sql: str, evidence: Sequence[Evidence], model: SemanticModel, tree: exp.Expr | None) -> None:
    """`sql` has its MEASURE calls expanded, and `evidence` holds their metrics. `tree` is its own, if it has one."""
    catalog = model.catalog
    require_answers(evidence, catalog.project, "figures")
    asked = questions_on(evidence, catalog.project, "totals")
    if not asked and _guarded_tables(model).isdisjoint(re.findall(r"\w+", sql.casefold())):
        return
    if not (resolved := resolved_if_valid(sql, tree, model)):
        return
    sums = _Sums(resolved, catalog)
    for name, question in asked.items():
        if catalog.column(question.column or "") not in sums.columns_named():
            metric = next(item.name for item in evidence if item.name in question.metrics)
            raise Unanswered(name, metric, catalog.project)
    for amount, column in sums.mixed():
        hint = f"Add {column.ref} to GROUP BY, filter it to one value, or convert {amount.name} in the sum."
        raise MetricRefusal("split_required.added", hint, amount=amount, column=column)
    for column, known in sums.of_every_row():
        for metric in _guarded_sums(model).get(column, ()):
            _check_plain_sum(metric, column, known, sums.columns_named(), catalog)
    for metric in (item.name for item in evidence if item.kind == "metric"):
        for aggregate in model.metric(metric).aggregates.values():
            read = {column_of(node, catalog) for node in bound_columns([aggregate.call, *aggregate.where])}
            own = (each for each in sums.columns_named() - read if each.table == aggregate.source.table)
            check_dimensions(aggregate, own, lambda _: (), catalog)


def resolved_if_valid(sql: str, tree: exp.Expr | None, model: SemanticModel) -> ResolvedQuery | None:
    """SQL that is not valid is for the gate to refuse, and to record."""
    syntax = model.engine.syntax
    try:
        return analyze(tree or syntax.parse(sql), model.catalog, syntax)
    except (Refusal, RecursionError):
        return None


def _check_plain_sum(metric: str, column: Column, known: set[Column], named: set[Column], catalog: Catalog) -> None:
    """SQL of one's own gives no figure that the metric would withhold, unless it deals with the reason itself."""
    project, spec = catalog.project, catalog.project.metrics[metric]
    for name, question in project.open_questions.items():
        if question.is_in_force and metric in question.metrics:
            may_be_balance = any("over_time" in each.keys_for(metric) for each in question.options)
            is_at_one_time = may_be_balance and catalog.tables[column.table].time in known
            if (question.withholds == "figures" and not is_at_one_time) or (
                question.column and catalog.column(question.column) not in named
            ):
                raise Unanswered(name, metric, project)
    if spec.dimensions is not None:
        raise MetricRefusal("split_required.repeated", f"Use MEASURE({metric}).", amount=column)


@lru_cache(maxsize=4)
def _guarded_sums(model: SemanticModel) -> dict[Column, list[str]]:
    """For each column, the metrics that add it up alone, and that wait for an answer or skip its repeats."""
    project = model.catalog.project
    waiting = {
        name for question in project.open_questions.values() if question.is_in_force for name in question.metrics
    }
    guarded = defaultdict(list)
    for name, spec in project.metrics.items():
        if spec.sql and (name in waiting or spec.dimensions is not None):
            columns = {column for column, _ in summed_columns(name, model)}
            if len(columns) == 1:
                guarded[columns.pop()].append(name)
    return dict(guarded)


@lru_cache(maxsize=4)
def _guarded_tables(model: SemanticModel) -> frozenset[str]:
    """The words of their names. SQL with none of these is not parsed again."""
    catalog = model.catalog
    tables = [table for table in catalog.tables.values() if any(each.split_by for each in table.spec.columns.values())]
    tables += (catalog.tables[column.table] for column in _guarded_sums(model))
    return frozenset(word for table in tables for word in re.findall(r"\w+", table.info.name.casefold()))


def _is_product(node: exp.Expr) -> bool:
    return isinstance(node, exp.Mul | exp.Div) and all(side.find(exp.Column) for side in (node.left, node.right))


def _lets_several_through(total: exp.Expr) -> bool:
    """Whether the tests inside a sum neither pick one value, nor choose a rate or a sign for each."""
    branches = [each.args.get("true") for each in total.find_all(exp.If)]
    branches += [each.args.get("default") or each.args.get("false") for each in total.find_all(exp.Case, exp.If)]
    amounts = [each for each in branches if each and each.find(exp.Column)]
    is_loose = total.find(exp.Or, exp.Not, exp.NEQ) or any(each.expressions[1:] for each in total.find_all(exp.In))
    return bool(amounts[1:] or is_loose) and not total.find(exp.Mul, exp.Div, exp.Neg, exp.Sub)


def _kept_whole(condition: RowCondition, scope: SelectScope) -> set[FromSource]:
    """The sources of which an outer join keeps every row, whatever its ON says."""
    joined = (n for n, source in enumerate(scope.sources, 1) if condition.join and source.join is condition.join)
    return set(scope.sources[: next(joined, 0)]) - condition.restricts


class _Sums:
    def __init__(self, resolved: ResolvedQuery, catalog: Catalog) -> None:
        self._resolved, self._catalog, self._lineage = resolved, catalog, QueryLineage(resolved)
        self._fixed_by_query: dict[QueryScope, set[_Fixed]] = {}

    def columns_named(self) -> set[Column]:
        return {field.column for source, _ in self._resolved.scans for field in source.used if field.column}

    def mixed(self) -> Iterator[tuple[Column, Column]]:
        """Each amount that is added up, with a column that can differ among its rows and must not."""
        for scope in self._resolved.scopes:
            for call in (each for each in scope.aggregates if self._resolved.syntax.call_name(each) in ADDING):
                whole = call.parent if isinstance(call.parent, exp.Filter) else call
                known = self._single_valued(call, scope)
                if not _lets_several_through(whole):
                    origins = self._lineage.of(whole).origins
                    known |= {origin.column for origin in origins if origin.column and origin.use == "tested"}
                for amount in self._amounts(call):
                    for column in split_columns(amount, self._catalog):
                        if not self._is_settled(column, known) or self._is_of_another_copy(column, call, scope):
                            yield amount, column

    def of_every_row(self) -> Iterator[tuple[Column, set[Column]]]:
        """Each column that is summed with nothing to pick among its rows, and the columns with one value in a sum."""
        resolved = self._resolved
        for scope in resolved.scopes:
            for call in (each for each in scope.aggregates if resolved.syntax.call_name(each) in SUMS):
                known = self._single_valued(call, scope)
                yield from ((column, known) for column in self._unpicked(call, scope, 0))

    def _unpicked(self, value: exp.Expr, scope: SelectScope, depth: int) -> Iterator[Column]:
        """DISTINCT, a group, a rank or a subquery in a condition may keep one row of each order or account."""
        resolved, tests = self._resolved, (each.node for each in scope.conditions)
        if value.find(exp.Query) or any(test.find(exp.Query) for test in tests) or depth > len(resolved.scopes):
            return
        if depth and (scope.is_distinct or scope.aggregates or scope.node.find(exp.Window)):
            return
        for node in value.walk(prune=lambda part: isinstance(part, exp.Predicate) or _is_product(part)):
            if isinstance(node, exp.Column) and (field := resolved.field_of(node)):
                yield from filter(None, [field.column])
                for output in () if field.column else field.outputs:
                    yield from self._unpicked(output.value, output.scope, depth + 1)

    def _amounts(self, value: exp.Expr, depth: int = 0) -> Iterator[Column]:
        """The stored columns that reach the value with no conversion on the way."""
        for node in value.walk(prune=lambda part: isinstance(part, exp.Predicate) or self._is_count(part)):
            if isinstance(node, exp.Column) and not is_converted(node, value) and depth <= len(self._resolved.scopes):
                for source in self._resolved.definitions(node):
                    if (field := self._resolved.field_of(source)) and field.column:
                        yield field.column
                    elif source is not node:
                        yield from self._amounts(source, depth + 1)

    def _is_count(self, node: exp.Expr) -> bool:
        return self._resolved.syntax.call_name(node) == "count"

    def _copied(self, values: Iterable[exp.Expr]) -> Iterator[Column]:
        return (column for value in values if (column := self._lineage.of(value).column))

    def _single_valued(self, call: exp.Expr, scope: SelectScope) -> set[Column]:
        """The columns that have one value in each of the call's totals."""
        read = {field.source for field in self._resolved.fields_in(call)}
        fixed = {column for column, _ in self._fixed(scope, read)}
        return fixed.union(self._copied(self._resolved.keys_of_total(call, scope)))

    def _fixed(self, scope: SelectScope, read: set[FromSource]) -> set[_Fixed]:
        """By this SELECT's conditions on the sources that are `read`, or by those of its subqueries."""
        fixed: set[_Fixed] = set()
        for condition in (each for each in scope.conditions if read.isdisjoint(_kept_whole(each, scope))):
            constants = (each.node for each in equalities_of(condition.node, scope, self._resolved) if not each.needs)
            literals = frozenset(condition.node.find_all(exp.Literal))
            fixed.update((column, literals) for column in self._copied(constants))
        return fixed.union(*(self._fixed_in(source.query) for source in scope.sources if source.query))

    def _fixed_in(self, query: QueryScope) -> set[_Fixed]:
        """The branches of a UNION must agree on the value."""
        if query not in self._fixed_by_query:
            self._fixed_by_query[query] = set()  # what a recursive CTE reads of itself
            first, *rest = (self._fixed(branch, self._giving_amounts(branch)) for branch in query.row_branches)
            self._fixed_by_query[query] = first.intersection(*rest)
        return self._fixed_by_query[query]

    def _giving_amounts(self, scope: SelectScope) -> set[FromSource]:
        shown = self._resolved.fields_in(*(output.value for output in scope.outputs))
        return {field.source for field in shown if not field.column or field.column.spec.split_by}

    def _is_of_another_copy(self, column: Column, call: exp.Expr, scope: SelectScope) -> bool:
        """Where a table is read twice, the currency of one copy says nothing of the other's amounts."""
        copies = {source for source in scope.sources if source.table and source.table.name == column.table}
        summed = copies & {field.source for field in self._resolved.fields_in(call)} or copies
        return len(copies) > 1 and any(column not in {field.column for field in each.used} for each in summed)

    def _is_settled(self, column: Column, known: set[Column]) -> bool:
        """It has one value for the rows if it is known, or if the row that holds it or points at it is."""
        tables = {each.table for each in known}
        pointed = (join for join in self._catalog.joins if join.many in tables)
        own = {(each.table, each.name) for each in known}
        own |= {(join.one, one) for join in pointed for many, one in join.pairs if (join.many, many) in own}
        holder = self._catalog.tables[column.table]
        return column in known or holder.is_unique_on({name for table, name in own if table == column.table})
