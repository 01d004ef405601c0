"""One SELECT of a report, with its columns traced to the tables that store them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sqlglot import exp
from sqlglot.errors import OptimizeError
from sqlglot.optimizer.scope import Scope, traverse_scope

from tieout.catalog import Column, Table
from tieout.errors import Refusal
from tieout.onboarding.learn.statements import Statement
from tieout.onboarding.learn.templates import PARAMETER
from tieout.onboarding.trial import Trial
from tieout.project.kinds import TEMPORAL
from tieout.semantic.model.aggregates import TYPED_CALLS
from tieout.semantic.model.binding import conjuncts, has_column

RESHAPING = ("group", "distinct", "limit", "having", "qualify")
NO_REAL_DATE = re.compile(r"(0000|0001|1000|1900|1970|2099|2999|9999)-")
NAMED_AS_TIME = re.compile(r"(_at|_on|date|time|day|month|year|(\b|_)(dt|ds|ts)|日期|时间|月份)$", re.IGNORECASE)
WRITTEN_TIME = re.compile(r"(19|20)\d\d(\d\d|\d{4}|[-/%].*)?|1\d{9}(\d{3})?|now")
COMPARISONS = (exp.EQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between, exp.In, exp.Like)


class Traced(NamedTuple):
    column: Column
    scan: int
    """Tells two readings of one table apart."""


class Expression(NamedTuple):
    sql: str
    """With each column as `table.column`, so that it is the same however a report names its tables."""
    columns: tuple[Column, ...]

    @property
    def tables(self) -> set[str]:
        return {column.table for column in self.columns}


@dataclass(frozen=True, eq=False)
class Select:
    statement: Statement
    scope: Scope
    trial: Trial
    family: "Mapping[int, Select]"
    """The statement's SELECTs, by the identity of their nodes."""
    _traced: dict[tuple[str, str], Traced | None] = field(default_factory=dict)

    @cached_property
    def conditions(self) -> list[exp.Expr]:
        """Those that every row meets."""
        node = self.scope.expression
        inner = (join.args.get("on") for join in node.args.get("joins") or () if not join.side)
        where = node.args["where"].this if node.args.get("where") else None
        return [part for condition in (*inner, where) if condition for part in conjuncts(condition)]

    @cached_property
    def sources(self) -> dict[str, "tuple[Table, int] | Select | None"]:
        """By folded alias. None stands for what is not understood, such as a table that the database lacks."""
        return {name.casefold(): self._source(source) for name, (_, source) in self.scope.selected_sources.items()}

    def layers(self) -> "list[Select] | None":
        """It and the subqueries that it reads from, if those only pass stored rows on, each table's once."""
        found = [self]
        for source in self.sources.values():
            if isinstance(source, Select) and not source.reshapes and (below := source.layers()):
                found += below
            elif not isinstance(source, tuple):
                return None
        tables = [table for layer in found for table in layer.tables]
        return found if len(tables) == len(set(tables)) else None

    @property
    def tables(self) -> list[str]:
        return [source[0].name for source in self.sources.values() if isinstance(source, tuple)]

    @property
    def reshapes(self) -> bool:
        node = self.scope.expression
        return any(map(node.args.get, RESHAPING)) or any(map(self.aggregates, node.expressions))

    def aggregates(self, node: exp.Expr) -> list[exp.Expr]:
        return [part for part in node.walk() if self.trial.syntax.is_aggregate(part)]

    def first_output(self, subquery: exp.Expr) -> Traced | None:
        inner = self.family.get(id(subquery))
        return inner.trace(subquery.expressions[0].unalias()) if inner and subquery.expressions else None

    def trace(self, node: exp.Expr) -> Traced | None:
        node = node.unnest() if isinstance(node, exp.Paren) else node
        return self.column(node.table, node.name) if isinstance(node, exp.Column) else None

    def column(self, alias: str, name: str) -> Traced | None:
        if (alias, name) not in self._traced:
            self._traced[alias, name] = self._find(alias, name)
        return self._traced[alias, name]

    def _find(self, alias: str, name: str) -> Traced | None:
        sources = [source for key, source in self.sources.items() if not alias or key == alias.casefold()]
        if found := [traced for source in sources if (traced := _offered(source, name))]:
            return found[0]  # a bare name that two sources have is one that USING has merged
        outer = self.scope.parent if self.scope.is_subquery and not (alias and sources) else None
        return select.column(alias, name) if outer and (select := self.family.get(id(outer.expression))) else None

    def expression(self, node: exp.Expr) -> Expression | None:
        """None unless it is made of stored columns and constants alone."""
        if node.find(exp.Query, exp.Window) or self.has_parameter(node):
            return None
        holder, columns, syntax = exp.Paren(this=node.copy()), [], self.trial.syntax
        for part in list(holder.find_all(exp.Column)):
            if traced := self.trace(part):
                columns.append(traced.column)
                part.replace(syntax.parse(self.trial.ref(traced.column.table, traced.column.name)))
            elif syntax.may_be_text(part.this) and not part.table and None not in self.sources.values():
                part.replace(exp.Literal.string(part.name))
            else:
                return None
        for call in holder.find_all(exp.Anonymous):
            if call.name.casefold() in TYPED_CALLS or syntax.is_aggregate(call):
                call.set("this", call.name.upper())
        return Expression(syntax.render(holder.this), tuple(dict.fromkeys(columns)))

    def condition(self, node: exp.Expr) -> Expression | None:
        """Fit to stand beside others after AND."""
        return self.expression(exp.paren(node) if isinstance(node, exp.Or) else node)

    def is_link(self, condition: exp.Expr) -> bool:
        """Whether it is a part of one of the known joins."""
        ends = [self.trace(side) for side in (condition.left, condition.right)] if isinstance(condition, exp.EQ) else []
        refs = {end.column.ref for end in ends if end}
        return any(
            refs == {f"{join.many}.{many}", f"{join.one}.{one}"}
            for join in self.trial.catalog.joins
            for many, one in zip(join.many_columns, join.one_columns, strict=True)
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

    def _source(self, source: exp.Expr | Scope) -> "tuple[Table, int] | Select | None":
        if isinstance(source, Scope):
            return self.family.get(id(source.expression))
        try:
            name = ".".join(filter(None, (source.text("db"), source.name)))
            return self.trial.workspace.catalog.table(name), id(source)
        except Refusal:
            return None


def _offered(source: tuple[Table, int] | Select | None, name: str) -> Traced | None:
    if isinstance(source, Select):
        outputs = source.scope.expression.expressions
        if named := [output for output in outputs if output.alias_or_name.casefold() == name.casefold()]:
            return source.trace(named[0].unalias())
        starred = (source.column(output.text("table"), name) for output in outputs if output.is_star)
        return next(filter(None, starred), None)
    return Traced(source[0].column(name), source[1]) if source and has_column(source[0], name) else None


def selects_in(statement: Statement, trial: Trial) -> Iterator[Select]:
    family: dict[int, Select] = {}
    try:
        for scope in traverse_scope(statement.query):
            if isinstance(scope.expression, exp.Select):
                family[id(scope.expression)] = Select(statement, scope, trial, family)
        for select in family.values():
            for alias, (node, source) in select.scope.selected_sources.items():
                if isinstance(source, exp.Table) and source.name and not select.sources[alias.casefold()]:
                    trial.leave_out(statement.place(node).name, f"There is no readable table {source.name}.")
    except OptimizeError as error:
        return trial.leave_out(statement.place().name, f"{error}.")
    yield from family.values()
