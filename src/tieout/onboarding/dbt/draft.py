"""The entries that an import proposes, and the database's names for what dbt names."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from tieout.catalog import named_tables
from tieout.catalog.names import NameIndex, table_names
from tieout.engines.schema import ColumnInfo, Schema, TableInfo
from tieout.engines.syntax import Syntax
from tieout.errors import Refusal
from tieout.language.scripts import script_of
from tieout.onboarding.dbt.manifest import Described, Dimension, Element, SemanticModel
from tieout.onboarding.trial import LeftOut, invalid_definition
from tieout.retrieval.spelling import Spelling

Entry = dict[str, Any]

SOURCE = "bi_sql"


class Draft:
    def __init__(self, schema: Schema, syntax: Syntax) -> None:
        self.syntax, self.spelling = syntax, Spelling(syntax)
        self.tables: dict[str, Entry] = {}
        self.joins: dict[str, Entry] = {}
        """By their `on`."""
        self.metrics: dict[str, Entry] = {}
        self.left_out: list[LeftOut] = []
        self._infos = named_tables(schema)
        self._names = table_names(self._infos)

    def leave_out(self, what: str, why: str) -> None:
        if all(item.what != what for item in self.left_out):
            self.left_out.append(LeftOut(what=what, why=why))

    @contextmanager
    def attempt(self, what: str) -> Iterator[None]:
        """A refusal in the block leaves that item out, with the refusal as its reason."""
        try:
            yield
        except Refusal as refusal:
            self.leave_out(what, refusal.message)

    def find(self, written: str) -> str | None:
        """The catalog's name for a table."""
        return self._names.find(written)

    def table(self, schema: str, name: str) -> "DraftTable":
        if not (found := self.find(f"{schema}.{name}")):
            raise invalid_definition(f"The database has no table {schema}.{name}.")
        return DraftTable(self, found, self._infos[found], self.tables.setdefault(found, {}))


@dataclass(frozen=True, eq=False)
class DraftTable:
    draft: Draft
    name: str
    info: TableInfo
    entry: Entry

    @property
    def sql(self) -> str:
        parts = [self.name] if self.name == self.info.name else self.name.split(".")
        return ".".join(map(self.draft.spelling.name, parts))

    def ref(self, column: str) -> str:
        return f"{self.sql}.{self.draft.spelling.name(column)}"

    def stored(self, name: str) -> ColumnInfo | None:
        return NameIndex((column.name, column) for column in self.info.columns).find(name.strip('"`'))

    def require(self, name: str) -> str:
        if column := self.stored(name):
            return column.name
        if name in self.entry.get("columns", ()):
            return name
        raise invalid_definition(f"{self.name} has no column {name}.")

    def plain(self, sql: str) -> ColumnInfo | None:
        """The stored column, if the expression is nothing else."""
        tree = None if self.stored(sql) else self.draft.syntax.parse(sql).unnest()
        return self.stored(tree.name if isinstance(tree, exp.Column) else sql)

    def qualified(self, sql: str, alias: str | None = None) -> str:
        """dbt's expression over this table, with each column under the table's name or an alias."""
        syntax, owner = self.draft.syntax, alias or self.sql
        if column := self.stored(sql):
            return f"{owner}.{self.draft.spelling.name(column.name)}"
        holder = exp.Paren(this=syntax.parse(sql))
        for node in [node for node in holder.find_all(exp.Column) if not node.parent_select]:
            node.replace(exp.Var(this=f"{owner}.{self.draft.spelling.name(self.require(node.name))}"))
        return syntax.render(holder.this)

    def describe(self, column: str, part: Described) -> None:
        if words := described(part):
            self._columns.setdefault(column, {}).update(words | self._columns.get(column, {}))

    def compute(self, sql: str, *names: str) -> str:
        """The column that holds the expression. It gets the first of the names that is free."""
        for name in names:
            if (stored := self.stored(name)) and stored == self.plain(sql):
                return stored.name
            if not stored and self._columns.setdefault(name, {"sql": sql.strip()})["sql"] == sql.strip():
                return name
        raise invalid_definition(f"{self.name} has another column named {names[0]}.")

    @property
    def _columns(self) -> dict[str, Entry]:
        columns: dict[str, Entry] = self.entry.setdefault("columns", {})
        return columns


@dataclass(frozen=True, eq=False)
class ModelTable:
    """A semantic model, on its table."""

    model: SemanticModel
    table: DraftTable

    def column(self, element: Element) -> str:
        """A dimension keeps its name, since queries use it. An entity that is a stored column needs none."""
        self.table.qualified(element.sql)
        if not isinstance(element, Dimension) and (stored := self.table.plain(element.sql)):
            return stored.name
        return self.table.compute(element.sql, element.name, f"{self.model.name}_{element.name}")

    def dimension(self, name: str) -> Dimension:
        if found := self.model.dimension(name):
            return found
        raise invalid_definition(f"The semantic model {self.model.name} has no dimension {name}.")

    def entity(self, name: str) -> Element:
        if found := self.model.entity(name):
            return found
        raise invalid_definition(f"The semantic model {self.model.name} has no entity {name}.")

    def truncated(self, dimension: Dimension, grain: str = "") -> str:
        """The column for a time dimension as MetricFlow compares it: cut to its grain."""
        grain, stored = (grain or dimension.type_params.time_granularity).lower(), self.table.plain(dimension.sql)
        if grain == "day" and stored and stored.kind == "date":
            return self.column(dimension)
        if grain not in ("second", "minute", "hour", "day", "week", "month", "quarter", "year"):
            raise invalid_definition(f"tieout has no grain {grain}.")
        time = exp.Var(this=dimension.sql)
        cut = exp.Date(this=time) if grain == "day" else exp.TimestampTrunc(this=time, unit=exp.var(grain))
        return self.table.compute(cut.sql(self.table.draft.syntax.dialect), f"{dimension.name}__{grain}")


def described(part: Described) -> Entry:
    """A label that only spells out the name adds nothing."""
    is_new = part.label and part.label.casefold().replace("_", " ") != part.name.casefold().replace("_", " ")
    title = {"title": {script_of(part.label): part.label}} if is_new else {}
    return ({"description": part.description.strip()} if part.description.strip() else {}) | title
