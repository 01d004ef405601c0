"""What each column of free SQL is, also after it has passed through subqueries: a MEASURE, or a stored column."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from sqlglot import exp
from sqlglot.optimizer.scope import Scope

from tieout.catalog import Catalog, Column, Table
from tieout.semantic.metric import Metric
from tieout.semantic.model.aggregates import Aggregate, restricted, with_typed_calls
from tieout.semantic.model.binding import BOUND, bound, conjuncts
from tieout.semantic.model.semantic_model import SemanticModel

MAX_COLUMNS = 2000  # `SELECT *, *` doubles them at each level
RESHAPING = ("group", "distinct", "limit", "offset", "qualify")


@dataclass(frozen=True, eq=False)
class Output:
    name: str
    metric: str | None = None
    column: Column | None = None
    computed: tuple[exp.Expr, Scope] | None = None
    """Any other expression, and where it stands."""


def stored_table(source: exp.Table | Scope, catalog: Catalog) -> Table | None:
    if isinstance(source, exp.Table) and isinstance(source.this, exp.Identifier):
        return catalog.table(".".join(part.name for part in source.parts[-2:]))
    return None


class Lineage:
    def __init__(self, library: SemanticModel, measures: Mapping[int, str]) -> None:
        """`measures` holds the metric of each MEASURE call, by the `id` of its node."""
        self._library, self._measures = library, measures
        self._known: dict[int, list[Output]] = {}

    def outputs(self, scope: Scope) -> list[Output]:
        if id(scope) not in self._known:
            self._known[id(scope)] = []  # what a recursive query sees of itself
            outputs = self._read(scope)[:MAX_COLUMNS]
            renamed = [replace(output, name=name) for name, output in zip(scope.outer_columns, outputs, strict=False)]
            self._known[id(scope)] = renamed + outputs[len(renamed) :]
        return self._known[id(scope)]

    def spells_out(self, output: Output, metric: Metric) -> bool:
        """Whether it is the metric's own aggregate, over the metric's own rows or some of them."""
        if output.metric or not output.computed:
            return output.metric == metric.name
        if not isinstance(metric.term.tree, exp.Placeholder):
            return False
        (node, scope), aggregate = output.computed, metric.aggregates[metric.term.tree.name]
        call = with_typed_calls(self._bound(node, scope), self._library.engine.syntax)
        if isinstance(call, exp.Coalesce) and call.expressions == [exp.Literal.number(0)]:
            call = call.this
        tables = self._tables(scope)
        # In a self-join, a condition may be on the other copy of the table.
        if aggregate.source.home not in tables or len(set(tables)) < len(tables):
            return False
        same = call == aggregate.call or self._counts_alike(call, aggregate, tables)
        if same and (not aggregate.where or self._conditions(scope).issuperset(aggregate.where)):
            return True
        return call == restricted(aggregate.call, aggregate.where)

    def _read(self, scope: Scope) -> list[Output]:
        if scope.set_operation_scopes:
            lefts, rights = map(self.outputs, scope.set_operation_scopes)
            if not isinstance(scope.expression, exp.Union):
                return lefts
            return [
                Output(a.name, a.metric if a.metric == b.metric else None, a.column if a.column is b.column else None)
                for a, b in zip(lefts, rights, strict=False)
            ]
        outputs: list[Output] = []
        for node in scope.expression.selects if isinstance(scope.expression, exp.Select) else ():
            if len(outputs) < MAX_COLUMNS:
                outputs += self._inputs(scope, node) if node.is_star else [self._output(node, scope)]
        return outputs

    def _inputs(self, scope: Scope, reference: exp.Expr) -> list[Output]:
        """The columns of the sources that a column or a star may refer to."""
        qualifier = reference.text("table").casefold()
        inputs: list[Output] = []
        for alias, (_, source) in scope.selected_sources.items():
            if qualifier not in ("", alias.casefold()):
                continue
            if isinstance(source, Scope):
                inputs += self.outputs(source)
            elif (table := stored_table(source, self._library.catalog)) and not source.alias_column_names:
                inputs += _stored_outputs(table)
        return inputs

    def _input(self, node: exp.Column, scope: Scope) -> Output:
        name = node.name.casefold()
        found = [item for item in self._inputs(scope, node) if item.name.casefold() == name]
        return found[0] if len(found) == 1 else Output(node.name)

    def _output(self, selected: exp.Expr, scope: Scope) -> Output:
        name, node = selected.alias_or_name, selected.unalias()
        while isinstance(node, exp.Paren) or (isinstance(node, exp.Anonymous) and node.name.casefold() == "round"):
            node = node.this if isinstance(node, exp.Paren) else next(iter(node.expressions), exp.null())
        if isinstance(node, exp.Column):
            return replace(self._input(node, scope), name=name)
        return Output(name, self._measures.get(id(node)), computed=(node, scope))

    def _bound(self, tree: exp.Expr, scope: Scope) -> exp.Expr:
        """A copy with its columns bound as a definition's are."""

        def bind(node: exp.Expr) -> exp.Expr:
            column = self._input(node, scope).column if isinstance(node, exp.Column) else None
            return bound(column) if column else node

        return tree.transform(bind)

    def _tables(self, scope: Scope) -> list[str]:
        """The tables whose rows a SELECT reads as they are."""
        if inner := _passed_through(scope):
            return self._tables(inner)
        tables = (stored_table(source, self._library.catalog) for _, source in scope.selected_sources.values())
        return [table.name for table in tables if table]

    def _conditions(self, scope: Scope) -> set[exp.Expr]:
        """The conditions that all of those rows meet."""
        select, syntax = scope.expression, self._library.engine.syntax
        inner_joins = (join.args.get("on") for join in select.args.get("joins") or () if not join.side)
        written = filter(None, (select.args.get("where") and select.args["where"].this, *inner_joins))
        own = {part for each in written for part in conjuncts(with_typed_calls(self._bound(each, scope), syntax))}
        return own | self._conditions(inner) if (inner := _passed_through(scope)) else own

    def _counts_alike(self, call: exp.Expr, aggregate: Aggregate, tables: list[str]) -> bool:
        """COUNT(*) and the count of a key are one, where no join repeats the table's rows."""
        home = self._library.catalog.tables[aggregate.source.home]

        def counts_rows(node: exp.Expr) -> bool:
            counted = node.this if isinstance(node, exp.Count) else exp.null()
            keyed = counted.meta.get(BOUND) == home.name and counted.name in home.primary_key
            return keyed or counted.is_star or counted.is_number

        alone = set(tables).issubset(self._library.routes.reachable(home.name))
        return alone and counts_rows(call) and counts_rows(aggregate.call)


@lru_cache(maxsize=256)
def _stored_outputs(table: Table) -> tuple[Output, ...]:
    return tuple(Output(name, column=column) for name, column in table.columns.items())


def _passed_through(scope: Scope) -> Scope | None:
    """The one subquery that a SELECT reads, if that leaves its own rows as they are."""
    match [source for _, source in scope.selected_sources.values()]:
        case [Scope(expression=exp.Select() as select) as inner] if not any(map(select.args.get, RESHAPING)):
            return inner
    return None
