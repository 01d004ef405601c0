"""One SELECT of a report, with its columns traced to the tables that store them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sqlglot import exp

from tieout.catalog import Column
from tieout.errors import Refusal
from tieout.onboarding.learn.statements import ReportStatement
from tieout.onboarding.learn.templates import PARAMETER
from tieout.onboarding.trial import Trial
from tieout.project.kinds import TEMPORAL
from tieout.semantic.model.aggregates import TYPED_CALLS
from tieout.sql import ResolvedQuery, SelectScope, analyze
from tieout.sql.resolver import MAX_SOURCES

RESHAPING = ("group", "distinct", "limit", "having", "qualify")
NO_REAL_DATE = re.compile(r"(0000|0001|1000|1900|1970|2099|2999|9999)-")
NAMED_AS_TIME = re.compile(r"(_at|_on|date|time|day|month|year|(\b|_)(dt|ds|ts)|日期|时间|月份)$", re.IGNORECASE)
WRITTEN_TIME = re.compile(r"(19|20)\d\d(\d\d|\d{4}|[-/%].*)?|1\d{9}(\d{3})?|now")
COMPARISONS = (exp.EQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between, exp.In, exp.Like)


class ScannedColumn(NamedTuple):
    column: Column
    scan: int
    """Tells two reads of one table apart."""


class StoredExpression(NamedTuple):
    sql: str
    """With each column as `table.column`, so that it is the same however a report names its tables."""
    columns: tuple[Column, ...]

    @property
    def tables(self) -> set[str]:
        return {column.table for column in self.columns}


@dataclass(frozen=True, eq=False)
class ReportSelect:
    statement: ReportStatement
    scope: SelectScope
    resolved: ResolvedQuery
    trial: Trial

    @cached_property
    def conditions(self) -> list[exp.Expr]:
        """The conditions that every row meets, which leaves out those of outer joins."""
        return [each.node for each in self.scope.conditions if not (each.join and each.join.side)]

    @property
    def tables(self) -> list[str]:
        return [source.table.name for source in self.scope.sources if source.table]

    def layers(self) -> "list[ReportSelect] | None":
        """This SELECT and its subqueries in FROM. None if one reshapes its rows, or a table is read twice."""
        found = [self]
        for layer in found:
            for source in (source for source in layer.scope.sources if not source.table):
                if not source.query or len(source.query.branches) > 1 or len(found) > MAX_SOURCES:
                    return None
                [inner] = source.query.branches
                if not inner.sources or inner.aggregates or any(map(inner.node.args.get, RESHAPING)):
                    return None
                found.append(replace(self, scope=inner))
        tables = [table for layer in found for table in layer.tables]
        return found if len(tables) == len(set(tables)) else None

    def trace(self, node: exp.Expr) -> ScannedColumn | None:
        """The stored column that an expression is, or that a subquery selects."""
        if (query := self.resolved.queries.get(id(node))) and query.outputs:
            node = query.outputs[0].value
        field = self.resolved.base_field(self.resolved.field_of(node))
        return ScannedColumn(field.column, id(field.source)) if field and field.column else None

    def expression(self, node: exp.Expr) -> StoredExpression | None:
        """The expression, safe to combine with AND. None unless it has only stored columns and constants."""
        if node.find(exp.Query, exp.Window) or self.has_parameter(node):
            return None
        holder, columns, syntax = exp.paren(node), [], self.trial.syntax
        knows_all_names = not any(source.is_unknown for source in self.scope.sources)
        for written, part in zip(node.find_all(exp.Column), list(holder.find_all(exp.Column)), strict=True):
            if traced := self.trace(written):
                columns.append(traced.column)
                part.replace(syntax.parse(self.trial.ref(traced.column.table, traced.column.name)))
            elif (
                syntax.may_be_text(part.this)
                and not part.table
                and knows_all_names
                and not self.resolved.target(written)
            ):
                part.replace(exp.Literal.string(part.name))
            else:
                return None
        for call in holder.find_all(exp.Anonymous):
            if call.name.casefold() in TYPED_CALLS or syntax.is_aggregate(call):
                call.set("this", call.name.upper())
        sql = syntax.render(holder if isinstance(node, exp.Or) else holder.this)
        return StoredExpression(sql, tuple(dict.fromkeys(columns)))

    def is_join_condition(self, condition: exp.Expr) -> bool:
        """Whether it is a part of one of the known joins."""
        ends = [self.trace(side) for side in (condition.left, condition.right)] if isinstance(condition, exp.EQ) else []
        refs = {end.column.ref for end in ends if end}
        return any(
            refs == {f"{join.many}.{many}", f"{join.one}.{one}"}
            for join in self.trial.catalog.joins
            for many, one in join.pairs
        )

    def has_parameter(self, node: exp.Expr) -> bool:
        return any(PARAMETER in part.name for part in node.walk())

    def period_column(self, condition: exp.Expr) -> Column | None:
        """The column that the condition bounds in time, which is up to each question."""
        columns = {traced.column for node in condition.find_all(exp.Column) if (traced := self.trace(node))}
        if len(columns) != 1 or not isinstance(condition, COMPARISONS) or self._is_a_state(condition):
            return None
        [column] = columns
        is_known = column.kind in TEMPORAL or column is self.trial.workspace.catalog.tables[column.table].time
        # Times are also kept as text, as seconds since 1970, and as numbers such as 20240131.
        has_time = any(WRITTEN_TIME.fullmatch(literal.name) for literal in condition.find_all(exp.Literal))
        return column if is_known or (has_time and NAMED_AS_TIME.search(column.name)) else None

    def _is_a_state(self, condition: exp.Expr) -> bool:
        """Such as `valid_to = '9999-12-31'`, or `expires_at > NOW()`."""
        constants = [literal.name for literal in condition.find_all(exp.Literal) if literal.name != "now"]
        against_clock = not constants and not isinstance(condition, exp.EQ) and not self.has_parameter(condition)
        return any(map(NO_REAL_DATE.match, constants)) or (
            against_clock and not condition.find(exp.Query, exp.Interval)
        )


def selects_in(statement: ReportStatement, trial: Trial) -> list[ReportSelect]:
    try:
        resolved = analyze(statement.query, trial.catalog, trial.syntax)
    except Refusal as refusal:
        trial.leave_out(statement.place().name, refusal.message)
        return []
    for source in (source for scope in resolved.scopes for source in scope.sources):
        if source.is_unknown and not source.query:
            trial.leave_out(statement.place(source.node).name, f"There is no readable table {source.node.name}.")
    return [ReportSelect(statement, scope, resolved, trial) for scope in resolved.scopes]
