"""Computed columns: each is an expression over the other columns of its row."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlglot import exp

from tieout.catalog.expression_kinds import kind_of
from tieout.catalog.names import NameIndex
from tieout.engines import Engine
from tieout.engines.schema import ColumnInfo, TableInfo
from tieout.errors import Refusal, suggest
from tieout.project import Project
from tieout.project.document import KeyPath
from tieout.project.specs import ColumnSpec

MAX_NESTING = 20
MAX_NODES = 5000

_NOT_OF_ONE_ROW = (exp.Query, exp.Window, exp.Star, exp.Columns, exp.Placeholder)


@dataclass(frozen=True)
class ComputedColumn:
    info: ColumnInfo
    sql: exp.Expr
    """Over stored columns alone, which are not qualified."""
    reads: frozenset[str]
    """The columns that its definition names, stored or computed."""

    @property
    def stored(self) -> set[str]:
        """The stored columns that it reads, at any depth."""
        return {column.name for column in self.sql.find_all(exp.Column)}

    @property
    def renames(self) -> str | None:
        """The column that it is just another name for."""
        return next(iter(self.reads)) if isinstance(self.sql, exp.Column) else None

    def value(self, table: exp.Identifier | None = None) -> exp.Expr:
        value = self.sql.copy() if isinstance(self.sql, exp.Column) else exp.paren(self.sql)
        for column in value.find_all(exp.Column) if table else ():
            column.set("table", table and table.copy())
        return value


def read_computed(
    project: Project, table: TableInfo, specs: Mapping[str, ColumnSpec], at: KeyPath, engine: Engine
) -> dict[str, ComputedColumn]:
    """`specs` are the table's columns in the project file, which are written `at` that place."""
    if not (written := {name: spec for name, spec in specs.items() if spec.sql}):
        return {}
    reader = _Reader(project, table, written, at, engine)
    return {name: reader.read(name, ()) for name in written}


class _Reader:
    def __init__(
        self, project: Project, table: TableInfo, specs: Mapping[str, ColumnSpec], at: KeyPath, engine: Engine
    ) -> None:
        self._project, self._table, self._specs, self._at = project, table, specs, at
        self._engine, self._syntax = engine, engine.syntax
        self._stored = {column.name: column for column in table.columns}
        self._names = NameIndex((name, name) for name in (*self._stored, *specs))
        self._done: dict[str, ComputedColumn] = {}

    def read(self, name: str, within: tuple[str, ...]) -> ComputedColumn:
        """`within` holds the columns that are being read, and that led to this one."""
        if name not in self._done:
            try:
                self._done[name] = self._compile(name, within)
            except Refusal as refusal:
                raise self._project.mistake((*self._at, name, "sql"), refusal.message, refusal.hint) from None
        return self._done[name]

    def _compile(self, name: str, within: tuple[str, ...]) -> ComputedColumn:
        spec, syntax = self._specs[name], self._syntax
        if sum(name.casefold() == other.casefold() for other in (*self._stored, *self._specs)) > 1:
            raise _invalid(f"{self._table.name} already has a column {name}.", "Give the computed one another name.")
        if name in within:
            raise _invalid(f"It is computed from itself: {' -> '.join((*within, name))}.", "Remove one reference.")
        holder = exp.Paren(this=syntax.parse(spec.sql or ""))
        is_expression = isinstance(holder.this, exp.Condition | exp.AtTimeZone | exp.Interval)
        if not is_expression or any(isinstance(n, _NOT_OF_ONE_ROW) or self._changes_rows(n) for n in holder.walk()):
            hint = "Leave out aggregates, windows and subqueries: those belong in a metric or a view."
            raise _invalid("A computed column is an expression over one row of its table.", hint)

        reads = set()
        for node in list(holder.find_all(exp.Column)):
            source, fields = self._source(node)
            reads.add(source)
            if len(within) > MAX_NESTING:
                raise _invalid(f"Computed columns are nested more than {MAX_NESTING} deep.", "Write some of them out.")
            is_stored = source in self._stored
            value = exp.column(source, quoted=True) if is_stored else self.read(source, (*within, name)).value()
            node.replace(exp.Dot.build([value, *fields]) if fields else value)
        sql = holder.unnest().pop()
        if sum(1 for _ in sql.walk()) > MAX_NODES:
            raise _invalid(f"Written out, it has over {MAX_NODES} parts.", "Simplify it.")

        if isinstance(sql, exp.Column) and not spec.type:
            same = self._stored[sql.name]
            return ComputedColumn(ColumnInfo(name, same.type, same.kind, same.nullable), sql, frozenset(reads))
        kind = spec.type or kind_of(sql, self._table, self._engine, self._project)
        return ComputedColumn(ColumnInfo(name, kind, kind), sql, frozenset(reads))

    def _changes_rows(self, node: exp.Expr) -> bool:
        return self._syntax.is_aggregate(node) or self._syntax.call_name(node) in self._syntax.table_functions

    def _source(self, node: exp.Column) -> tuple[str, list[exp.Expr]]:
        """The column that a name starts with, and the fields of it that follow."""
        parts: list[exp.Expr] = list(node.parts)
        own = (self._table.schema.casefold(), self._table.name.casefold())
        while len(parts) > 1 and parts[0].name.casefold() in own:
            parts.pop(0)
        source = self._names.find(parts[0].name)
        if source and (len(parts) == 1 or self._syntax.has_struct_fields):
            return source, parts[1:]
        hint = suggest(node.name, [*self._stored, *self._specs]) if len(parts) == 1 else "It reads its own table alone."
        raise _invalid(f"{self._table.name} has no column {'.'.join(part.name for part in parts)}.", hint)


def _invalid(message: str, hint: str) -> Refusal:
    return Refusal("invalid_definition", message, hint)
