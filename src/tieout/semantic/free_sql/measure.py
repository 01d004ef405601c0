"""`MEASURE(gmv)` in free SQL, expanded to the metric's definition over the query's own tables."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass

from sqlglot import exp

from tieout.catalog import Column, Table
from tieout.errors import Refusal
from tieout.gate import Balance, ParsedSql
from tieout.language.periods import Period
from tieout.project import Evidence
from tieout.semantic.free_sql.describe import SqlDescriber
from tieout.semantic.free_sql.values import read_values
from tieout.semantic.kinds.balances import measured_balances
from tieout.semantic.metadata import FREE_SQL, SqlMetadata
from tieout.semantic.model.aggregates import Aggregate, lookup_checks, restricted, without_placeholders
from tieout.semantic.model.arithmetic import operand
from tieout.semantic.model.binding import bound, conjuncts, has_column, place, source_names
from tieout.semantic.model.conflicts import check_filters
from tieout.semantic.model.metric import Metric
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.names import UniqueNames
from tieout.semantic.render.rows import aliased, left_join, readable
from tieout.semantic.result import MissingLookup, SqlOutline
from tieout.sql import ResolvedQuery, SelectScope, SourceField, analyze

ROW_CLAUSES = ("from_", "joins", "where")
MEASURED = "(metric)"
"""Stands in for a metric's name while names are resolved, so that it is not taken for a column or an alias."""
MAX_MEASURES = 1000
UNMEASURABLE_KINDS = {
    "window": "reads the days before each date",
    "prior": "reads an earlier period too",
    "conversion": "follows its rows into another table",
    "cohort": "follows its rows into another table",
}


@dataclass(frozen=True)
class Expansion:
    sql: str
    metadata: SqlMetadata
    parsed: ParsedSql | None = None
    lookup_queries: tuple[tuple[MissingLookup, str | None], ...] = ()
    """For a number that a metric looks up, SQL that gives 1 if one of the query's rows lacks it. None if none can."""
    balances: frozenset[Balance] = frozenset()
    """Those that it measures."""

    @property
    def tree(self) -> exp.Expr | None:
        """That of `sql`, to be read and not changed, until the gate takes it."""
        return self.parsed.peek(self.sql) if self.parsed else None


def expand_measures(sql: str, model: SemanticModel, *, describe: bool = True) -> Expansion:
    """SQL with no MEASURE in it comes back as it is, unless it would misread a value."""
    syntax = model.engine.syntax
    try:
        tree = syntax.parse(sql)
        if not isinstance(tree, exp.Query):
            return Expansion(sql, SqlMetadata())
        if not (calls := [call for call in tree.find_all(exp.Anonymous) if _is_measure(call)]):
            resolved = analyze(tree, model.catalog, syntax)
            describer = SqlDescriber(resolved, model, {})
            described = describer.metadata() if describe else describer.brief(sql)
            written = syntax.render(tree) if read_values(resolved) else sql
            return Expansion(written, described, ParsedSql(written, tree))
    except (Refusal, RecursionError):  # it is for the gate to refuse, and to record
        return Expansion(sql, SqlMetadata())
    if len(calls) > MAX_MEASURES:
        raise Refusal("too_costly", f"The SQL has more than {MAX_MEASURES:,} calls of MEASURE.", "Name those you need.")
    metrics = {id(call): _metric(call, model) for call in calls}
    for call in calls:
        call.set("expressions", [exp.column(MEASURED)])
        if call.arg_key == "expressions" and isinstance(call.parent, exp.Select):
            alias = exp.Alias(alias=exp.to_identifier(metrics[id(call)].name, quoted=True))
            call.replace(alias).set("this", call)
    resolved = analyze(tree, model.catalog, syntax)
    described = SqlDescriber(resolved, model, {key: metric.name for key, metric in metrics.items()}).metadata()
    for metric in metrics.values():
        _check_measurable(metric, described.outline, model)
    aggregates_itself = any(
        syntax.is_aggregate(node) and not isinstance(node.parent, exp.Window) for node in tree.walk()
    )
    evidence = [item for metric in metrics.values() for item in metric.evidence]
    lookup_queries: list[tuple[MissingLookup, str | None]] = []
    for scope in resolved.scopes:
        if here := [call for call in calls if call.parent_select is scope.node]:
            tables = _SelectTables(scope, resolved, model)
            for call in here:
                value = tables.measure(metrics[id(call)])
                call.replace(value if isinstance(call.parent, exp.Alias) else operand(value))
            evidence += tables.evidence
            measured = (each for call in here for each in metrics[id(call)].aggregates.values())
            lookup_queries += tables.lookup_queries(dict.fromkeys(measured))
    read_values(resolved)
    evidence += [FREE_SQL] if aggregates_itself else []
    described = described.model_copy(update={"evidence": tuple(dict.fromkeys(evidence))})
    balances = frozenset(balance for metric in metrics.values() for balance in measured_balances(metric, model))
    return Expansion(syntax.render(tree, copy=False), described, None, tuple(lookup_queries), balances)


def _is_measure(node: exp.Expr) -> bool:
    return isinstance(node, exp.Anonymous) and node.name.casefold() == "measure"


def _metric(call: exp.Anonymous, model: SemanticModel) -> Metric:
    if len(call.expressions) != 1 or not isinstance(call.expressions[0], exp.Column | exp.Literal):
        raise _refused("MEASURE takes one metric's name.", "Write MEASURE(name).")
    metric = model.metric(call.expressions[0].name)
    node: exp.Expr = call
    while node.parent and not isinstance(node.parent, exp.Select):
        node = node.parent
        if model.engine.syntax.is_aggregate(node) and not isinstance(node.parent, exp.Window):
            raise _refused("MEASURE is an aggregate, and is inside another.", "Aggregate it in an outer query.")
    modified = isinstance(call.parent, exp.Window | exp.Filter) and call.arg_key == "this"
    if modified or not node.parent or node.arg_key not in ("expressions", "having", "qualify", "order"):
        raise _refused(
            "MEASURE cannot be used here.", "Use it in SELECT, HAVING or ORDER BY, with no OVER or FILTER of its own."
        )
    return metric


def _check_measurable(metric: Metric, outline: SqlOutline | None, model: SemanticModel) -> None:
    hint = "Use a metric query."
    if reason := next((UNMEASURABLE_KINDS[kind] for kind in metric.kinds if kind in UNMEASURABLE_KINDS), None):
        raise Refusal("invalid_measure", f"{metric.name} {reason}, which MEASURE in one SELECT cannot do.", hint)
    period, calendar = outline.selection.period if outline else None, model.catalog.project.calendar()
    for finest in filter(None, (timing.finest_grain for timing in metric.timings)):
        # Its rows may be dated on the first day of their period or on the last, so either may bound them.
        bounds = filter(None, (period.start, period.end) if period else ())
        units = ((day, Period.containing(day, finest, calendar=calendar)) for day in bounds)
        if any(unit.first < day < unit.last for day, unit in units):
            raise Refusal("too_fine", f"{metric.name} has a value only for whole {finest}s.", hint)


class _SelectTables:
    """The tables of one SELECT, to which those that a metric lacks are joined."""

    def __init__(self, scope: SelectScope, resolved: ResolvedQuery, model: SemanticModel) -> None:
        assert isinstance(scope.node, exp.Select)
        self._select, self._scope, self._resolved, self._model = scope.node, scope, resolved, model
        self._aliases: dict[str, list[exp.Identifier]] = {}
        self.evidence: list[Evidence] = []
        self._written_joins = list(self._select.args.get("joins") or ())
        for source in scope.sources:
            if source.table and source.name:
                self._aliases.setdefault(source.table.name, []).append(source.name)

    def measure(self, metric: Metric) -> exp.Expr:
        bases = list(dict.fromkeys(aggregate.source.table for aggregate in metric.aggregates.values()))
        if len(bases) > 1:
            raise _refused(
                f"{metric.name} is measured on {' and '.join(bases)}, which one SELECT cannot aggregate separately.",
                "Use a metric query, or MEASURE each of its parts in a subquery of its own.",
            )
        base = self._model.catalog.tables[bases[0]]
        if not self._select.args.get("from_"):
            self._select.from_(base.node(), copy=False)
            self._aliases[base.name] = [base.node().this]
        if base.name not in self._aliases:
            raise _refused(
                f"{metric.name} is measured on {base.name}, which this SELECT does not read.",
                f"Put {base.name} itself in its FROM or JOIN.",
            )
        check_filters(metric, (), self._conditions(), self._model.catalog)
        return metric.sql(lambda aggregate: self._aggregate(aggregate, base))

    def lookup_queries(self, aggregates: Iterable[Aggregate]) -> Iterator[tuple[MissingLookup, str | None]]:
        """Each reads the rows that this SELECT does. An inner join that the author wrote has dropped the lost ones."""
        catalog, rows = self._model.catalog, self._select.args
        for aggregate in aggregates:
            for column, check in lookup_checks(aggregate, catalog).items():
                flag = self._aggregate(check, catalog.tables[aggregate.source.table])
                query = exp.Select(expressions=[flag], **{key: deepcopy(rows.get(key)) for key in ROW_CLAUSES})
                query.set("with_", deepcopy(self._select.root().args.get("with_")))
                optional = (join.this.alias_or_name for join in rows.get("joins") or () if join.side == "LEFT")
                joined = () if column.table == aggregate.source.table else self._aliases.get(column.table, ())
                can_tell = {alias.name for alias in joined}.issubset(optional)
                sql = self._model.engine.syntax.render(query, copy=False) if can_tell else None
                yield MissingLookup.of(aggregate, column, is_certain=False), sql

    def _aggregate(self, aggregate: Aggregate, base: Table) -> exp.Expr:
        call = readable(aggregate.call, self._model)
        if aggregate.counts and not call.find(exp.Column):
            if aggregate.source.timing.is_balance and aggregate.source.time:  # so that the gate sees what is counted
                call.set("this", bound(aggregate.source.time))
            elif self._written_joins:
                call.set("this", self._not_null_column(base))
        inner = {
            name for part in (call, *aggregate.where) for s in part.find_all(exp.Select) for name in source_names(s)
        }

        def alias_of(table: str) -> exp.Identifier:
            alias = self._alias(table, aggregate)
            if alias.name.casefold() in inner - {table.casefold()}:
                raise _refused(f"{aggregate.metric} uses the name {alias.name} itself.", f"Give {table} another alias.")
            return alias

        where = (*aggregate.where, *without_placeholders(aggregate.call, self._model.catalog, self._model.engine))
        return restricted(place(call, alias_of), [place(condition, alias_of) for condition in where])

    def _not_null_column(self, base: Table) -> exp.Expr:
        """COUNT(*) would count the rows of the join. A column says whose rows are meant, also to the gate."""
        names = (*base.primary_key, *(column.name for column in base.columns.values() if not column.nullable))
        if not names:
            raise _refused(f"{base.name} has no key to count its rows by.", "Measure it in a SELECT with no joins.")
        return bound(base.columns[names[0]])

    def _alias(self, table: str, aggregate: Aggregate) -> exp.Identifier:
        if table not in self._aliases:
            source = aggregate.source
            join = self._model.join_graph.path(source.table, table, source.via, aggregate.metric)[-1]
            if any(
                not (written.side or written.kind or written.method or _has_on(written))
                for written in self._written_joins
            ):
                raise _refused(f"{aggregate.metric} also needs {table}.", f"Join it, on {join.evidence.name}.")
            many, one = self._alias(join.many, aggregate), self._model.catalog.tables[table]
            self._qualify_against(one)
            alias = UniqueNames(source_names(self._select)).take(one.info.name)
            self._select.append("joins", left_join(join, many, aliased(one, alias), self._model))
            self._aliases[table] = [exp.to_identifier(alias, quoted=True)]
            self.evidence.append(join.evidence)
        if len(self._aliases[table]) > 1:
            raise _refused(
                f"{table} is read twice, so {aggregate.metric} could mean either.", "Measure it in a subquery."
            )
        return self._aliases[table][0]

    def _qualify_against(self, added: Table) -> None:
        """Qualifies the bare columns that the added table would make ambiguous."""
        for node in self._select.find_all(exp.Column):
            field = None if node.table else self._resolved.target(node)
            if isinstance(field, SourceField) and field.source.scope is self._scope and has_column(added, node.name):
                node.set("table", field.source.name and field.source.name.copy())

    def _conditions(self) -> list[exp.Expr]:
        """The SELECT's own WHERE, bound as a definition's is."""
        where = self._select.args.get("where")
        if where is None:
            return []
        columns = (node for node in where.find_all(exp.Column) if node.parent_select is self._select)
        known = {node: bound(column) for node in columns if (column := self._stored(node))}
        return [
            part.transform(lambda node: known[node].copy() if node in known else node) for part in conjuncts(where.this)
        ]

    def _stored(self, node: exp.Column) -> Column | None:
        """The stored column that a name in this SELECT refers to, unless its table is read twice."""
        field = self._resolved.field_of(node)
        column = field.column if field and field.source.scope is self._scope else None
        return column if column and len(self._aliases[column.table]) == 1 else None


def _has_on(join: exp.Join) -> bool:
    return bool(join.args.get("on") or join.args.get("using"))


def _refused(message: str, hint: str) -> Refusal:
    return Refusal("invalid_measure", message, hint)
