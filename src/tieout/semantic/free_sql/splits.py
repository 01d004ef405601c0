"""Refusing free SQL that adds a column up across one that its `split_by` names, or that passes over a question."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from sqlglot import exp

from tieout.catalog import Catalog, Column
from tieout.errors import Refusal
from tieout.project import Evidence
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.open_questions import Unanswered, questions_on, require_answers
from tieout.semantic.refusals import MetricRefusal
from tieout.semantic.splits import is_converted, split_columns
from tieout.sql import QueryLineage, ResolvedQuery, SelectScope, analyze
from tieout.sql.lineage import SUMS
from tieout.sql.scopes import has_window

_ADDING = SUMS | {"avg", "mean"}


def check_splits(sql: str, evidence: Sequence[Evidence], model: SemanticModel) -> None:
    """`sql` has its MEASURE calls expanded, and `evidence` holds their metrics."""
    catalog, syntax = model.catalog, model.engine.syntax
    require_answers(evidence, catalog.project, "figures")
    asked = questions_on(evidence, catalog.project, "totals")
    if not asked and _tables_with_splits(catalog).isdisjoint(re.findall(r"\w+", sql.casefold())):
        return
    try:
        resolved = analyze(syntax.parse(sql), catalog, syntax)
    except (Refusal, RecursionError):  # it is for the gate to refuse, and to record
        return
    sums = _Sums(resolved, catalog)
    for name, question in asked.items():
        if catalog.column(question.column or "") not in sums.columns_named():
            raise Unanswered(name, question.metrics[0], catalog.project)
    for amount, column in sums.mixed():
        hint = f"Add {column.ref} to GROUP BY, filter it to one value, or convert {amount.name} in the sum."
        raise MetricRefusal("split_required.added", hint, amount=amount, column=column)


@lru_cache(maxsize=4)
def _tables_with_splits(catalog: Catalog) -> frozenset[str]:
    """The words of their names. SQL with none of these is not parsed again."""
    tables = (table for table in catalog.tables.values() if any(each.split_by for each in table.spec.columns.values()))
    return frozenset(word for table in tables for word in re.findall(r"\w+", table.info.name.casefold()))


class _Sums:
    def __init__(self, resolved: ResolvedQuery, catalog: Catalog) -> None:
        self._resolved, self._catalog, self._lineage = resolved, catalog, QueryLineage(resolved)

    def columns_named(self) -> set[Column]:
        return {field.column for source, _ in self._resolved.scans for field in source.used if field.column}

    def mixed(self) -> Iterator[tuple[Column, Column]]:
        """Each amount that is added up, with a column that can differ among its rows and must not."""
        for scope in self._resolved.scopes:
            for call in (each for each in scope.aggregates if self._resolved.syntax.call_name(each) in _ADDING):
                whole = call.parent if isinstance(call.parent, exp.Filter) else call
                known = {*self._fixed(scope), *self._copied(self._keys(call, scope))}
                known |= {origin.column for origin in self._lineage.of(whole).origins if origin.use == "tested"}  # type: ignore[misc]
                for amount in self._amounts(call):
                    columns = split_columns(amount, self._catalog)
                    yield from ((amount, column) for column in columns if not self._is_settled(column, known))

    def _amounts(self, value: exp.Expr, depth: int = 0) -> Iterator[Column]:
        """The stored columns that reach the value with no conversion on the way."""
        for node in value.walk(prune=lambda part: isinstance(part, exp.Predicate) or self._is_count(part)):
            if isinstance(node, exp.Column) and not is_converted(node) and depth <= len(self._resolved.scopes):
                for source in self._resolved.definitions(node):
                    if (field := self._resolved.field_of(source)) and field.column:
                        yield field.column
                    elif source is not node:
                        yield from self._amounts(source, depth + 1)

    def _is_count(self, node: exp.Expr) -> bool:
        return self._resolved.syntax.call_name(node) == "count"

    def _keys(self, call: exp.Expr, scope: SelectScope) -> list[exp.Expr]:
        window = call.find_ancestor(exp.Window) if has_window(call) else None
        return list(window.args.get("partition_by") or ()) if window else self._resolved.group_keys(scope)

    def _copied(self, values: Iterable[exp.Expr]) -> Iterator[Column]:
        return (column for value in values if (column := self._lineage.of(value).column))

    def _fixed(self, scope: SelectScope) -> set[Column]:
        """The columns that equal one value in this SELECT, or in the subqueries that it reads."""
        fixed: set[Column] = set()
        pending, seen = [scope], {scope}
        while pending:
            here = pending.pop()
            listed = (each.node for each in here.conditions if isinstance(each.node, exp.In))
            fixed.update(self._copied(each.this for each in listed if len(each.expressions) == 1))
            fixed.update(self._copied(each.node for each in here.equalities if not each.needs))
            inner = {branch for source in here.sources if source.query for branch in source.query.branches} - seen
            pending, seen = [*pending, *inner], seen | inner
        return fixed

    def _is_settled(self, column: Column, known: set[Column]) -> bool:
        """It has one value for the rows if it is known, or if the row that holds it or points at it is."""
        tables = {each.table for each in known}
        pointed = (join for join in self._catalog.joins if join.many in tables)
        own = {(each.table, each.name) for each in known}
        own |= {(join.one, one) for join in pointed for many, one in join.pairs if (join.many, many) in own}
        holder = self._catalog.tables[column.table]
        return column in known or holder.is_unique_on({name for table, name in own if table == column.table})
