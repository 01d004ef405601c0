"""The database's tables, as the project file describes and restricts them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from sqlglot import exp

from tieout.catalog.computed import ComputedColumn
from tieout.catalog.names import NameIndex, table_names
from tieout.catalog.sensitive import Sensitivity, by_name, needs_values
from tieout.catalog.weekday import WEEKDAY, weekday_spec
from tieout.engines.schema import TableInfo
from tieout.errors import Refusal, suggest
from tieout.language.scripts import Language
from tieout.project import Evidence, Project
from tieout.project.kinds import Kind
from tieout.project.specs import ColumnSpec, JoinRoleSpec, TableSpec
from tieout.project.time_formats import TimeFormat

NewColumns = Mapping[str, Mapping[str, Sensitivity | None]]
"""By table, the columns that the project has never seen, each with what it was found to hold."""


@dataclass(frozen=True, eq=False)
class Column:
    table: str
    name: str
    type: str
    kind: Kind
    """What it means. With a `format`, that is a date or a time, though queries read a number or text."""
    nullable: bool
    description: str | None
    spec: ColumnSpec
    stored_kind: Kind
    computed: ComputedColumn | None = None
    is_weekday: bool = False
    """It is not in the table, and stands for the day of the week of each metric's own time."""

    @property
    def format(self) -> TimeFormat | None:
        return TimeFormat.parse(self.spec.format) if self.spec.format else None

    def value(self) -> exp.Expr:
        """The column over its table as the database has it. Queries name it, and the gate writes this."""
        return self.computed.value() if self.computed else exp.column(self.name, quoted=True)

    @property
    def ref(self) -> str:
        """`table.column`: how metric queries and the project file name it."""
        return f"{self.table}.{self.name}"

    def display(self, language: Language) -> str:
        return self.spec.display(self.name, language)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    """Bare where the search path finds it, and otherwise `schema.name`; spelt as the database spells it."""
    info: TableInfo
    """As the database has it, with any hidden columns."""
    spec: TableSpec
    columns: Mapping[str, Column]
    """In the database's order, then the computed ones; without the hidden ones."""
    primary_key: tuple[str, ...]
    unique_keys: tuple[tuple[str, ...], ...]
    """Each set of columns that the database or the project file says is unique, the primary key among them.
    A key that holds a hidden column is left out, here and in `primary_key`."""
    label: Column | None
    time: Column | None
    description: str | None
    computed: Mapping[str, ComputedColumn] = field(default_factory=dict)
    """With any hidden ones."""
    base: "Table | None" = None
    """If this is a role in a join: the table that it is another name for."""

    @cached_property
    def all_columns(self) -> tuple[str, ...]:
        """The names of its stored and computed columns, with the hidden ones."""
        return (*(column.name for column in self.info.columns), *self.computed)

    def value(self, name: str, table: exp.Identifier | None = None) -> exp.Expr:
        """A stored or computed column, even a hidden one, over the table as the database has it."""
        if computed := self.computed.get(name):
            return computed.value(table)
        return exp.Column(this=exp.to_identifier(name, quoted=True), table=table and table.copy())

    @cached_property
    def weekday(self) -> Column:
        return Column(self.name, WEEKDAY, "INTEGER", "integer", True, None, weekday_spec(), "integer", is_weekday=True)

    def dimension(self, name: str) -> Column:
        """A column that a metric query can filter or group by."""
        return self.weekday if name == WEEKDAY and not NameIndex(self.columns.items()).find(name) else self.column(name)

    @cached_property
    def indexed(self) -> frozenset[str]:
        """The columns that lead an index."""
        info = self.info
        return frozenset(index[0] for index in (info.primary_key, *info.unique_keys, *info.indexes) if index)

    @cached_property
    def quick_filters(self) -> str:
        """The columns on which a filter saves reading the whole table, in words. Hidden ones are left out."""
        info = self.info
        kinds = {
            "indexed on": [name for name in self.columns if name in self.indexed],
            "sorted by": list(takewhile(self.columns.__contains__, info.sorted_by)),
            "partitioned by": [name for name in info.partitioned_by if name in self.columns],
        }
        return "; ".join(f"{kind} {', '.join(names)}" for kind, names in kinds.items() if names)

    def is_unique_on(self, columns: Collection[str]) -> bool:
        """Whether the columns include a key that the database or the project file declares."""
        return any(set(key).issubset(columns) for key in self.unique_keys)

    def enforces(self, key: Collection[str]) -> bool:
        """Whether a constraint keeps the columns unique, and not only the project file."""
        return any(set(kept).issubset(key) for kept in (self.info.primary_key, *self.info.unique_keys) if kept)

    def display(self, language: Language) -> str:
        return self.spec.display(self.info.name, language)

    def node(self) -> exp.Table:
        """The table in a query, where its columns are qualified with `info.name`."""
        if self.base:
            node = self.base.node()
            node.set("alias", exp.TableAlias(this=exp.to_identifier(self.name, quoted=True)))
            return node
        catalog, schema = (None, None) if self.name == self.info.name else self.info.place or (None, self.info.schema)
        return exp.table_(self.info.name, db=schema, catalog=catalog, quoted=True)

    def column(self, name: str) -> Column:
        if column := self.columns.get(name) or NameIndex(self.columns.items()).find(name):
            return column
        raise Refusal("unknown_column", f"{self.name} has no column {name}.", suggest(name, self.columns))


@dataclass(frozen=True)
class Validity:
    """The columns that say when a row of a join's one side is in force, and the many side's date."""

    at: Column
    start: Column
    end: Column
    includes_end: bool


@dataclass(frozen=True)
class Join:
    """Each row of `many` points at no more than one row of `one`."""

    many: str
    many_columns: tuple[str, ...]
    one: str
    one_columns: tuple[str, ...]
    evidence: Evidence
    """Named by the join's condition, as the project file would write it."""
    valid: Validity | None = None
    """With it, `one_columns` are unique only on any one date."""
    role: JoinRoleSpec | None = field(default=None, compare=False)
    """With it, `Catalog.joins` also has this join to the role's table."""

    @property
    def foreign_keys(self) -> list[str]:
        """`many_columns` as `table.column`. In `via`, any of them names the join."""
        return [f"{self.many}.{column}" for column in self.many_columns]

    @property
    def one_key(self) -> tuple[str, ...]:
        """The columns that tell the rows of `one` apart."""
        return (*self.one_columns, self.valid.start.name) if self.valid else self.one_columns

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Each column of `many`, with the column of `one` that it equals."""
        return list(zip(self.many_columns, self.one_columns, strict=True))


@dataclass(frozen=True)
class ViewRule:
    """A rule that does not cascade, on a view that reads the rule's table."""

    rule: str
    path: tuple[Join, ...]
    """From the view to that table."""


@dataclass(frozen=True, eq=False)
class Catalog:
    project: Project
    search_path: tuple[str, ...]
    database: str | None
    tables: Mapping[str, Table]
    """What callers may read, with the roles that joins name."""
    all_tables: Mapping[str, Table]
    """Also those that are kept from callers, which rules may read and cascade through. Without roles."""
    all_joins: tuple[Join, ...]
    withheld: Mapping[str, str]
    """The views that are not readable because a protection could be bypassed through them, with the reason."""
    unmasked: frozenset[tuple[str | None, str, str]]
    """Each role, table and column for which a mask is lifted."""
    public: frozenset[tuple[str, str]]
    """Each table and column that the project file says holds nothing private."""
    new_columns: NewColumns
    view_rules: tuple[ViewRule, ...]

    @cached_property
    def joins(self) -> tuple[Join, ...]:
        """The joins whose tables and columns callers may read, with those to and from each role."""

        def readable(table: str, columns: tuple[str, ...]) -> bool:
            return table in self.tables and all(column in self.tables[table].columns for column in columns)

        joins = [j for j in self.all_joins if readable(j.many, j.many_columns) and readable(j.one, j.one_columns)]
        joins += [replace(join, one=join.role.name, role=None) for join in joins if join.role]
        roles = [(table.name, table.base.name) for table in self.tables.values() if table.base]
        onward = [replace(j, many=role) for role, base in roles for j in joins if j.many == base and j.one != role]
        return (*joins, *onward)

    @property
    def table_count(self) -> int:
        """A role is only another name for its table."""
        return sum(table.base is None for table in self.tables.values())

    def is_decided(self, column: Column) -> bool:
        """Whether it has a protection, or the project file says that it needs none."""
        return column.spec.decides_protection or (column.table, column.name) in self.public

    def redacts(self, column: Column) -> bool:
        """Whether personal values that turn up in this open column are masked in results.

        A project with no `tables` shows the columns that it began with as they are. A column that is named for
        personal values, and has no mask, was opened on purpose.
        """
        if column not in self._redacted:
            self._redacted[column] = self._redacts(column)
        return self._redacted[column]

    @cached_property
    def _redacted(self) -> dict[Column, bool]:
        return {}

    def _redacts(self, column: Column) -> bool:
        if (owner := self.tables.get(column.table)) and owner.base:
            column = owner.base.columns[column.name]
        if column.computed:
            read = (self.all_tables[column.table].columns.get(name) for name in column.computed.reads)
            is_text = column.kind in ("text", "other") and not self.is_decided(column)
            return is_text and any(map(self.redacts, filter(None, read)))
        is_new = column.name in self.new_columns.get(column.table, ())
        can_hold_one = column.kind in ("text", "other", "integer")
        if not can_hold_one or self.is_decided(column) or not (is_new or self.project.tables):
            return False
        table = self.all_tables[column.table].info
        stored = next(own for own in table.columns if own.name == column.name)
        return not by_name(table, stored) and (column.kind != "integer" or needs_values(table, stored))

    def table(self, name: str) -> Table:
        """A readable table. One that is kept from callers gets the same error as one that does not exist."""
        return _find_table(name, self.tables, self._readable_names)

    def has_table(self, name: str) -> bool:
        return bool(self._readable_names.find(name))

    def any_table(self, name: str) -> Table:
        """The table that a rule or a role in the project file names, even if it is kept from callers."""
        return _find_table(name, self.all_tables, self._all_names)

    def column(self, ref: str) -> Column:
        table, _, name = ref.rpartition(".")
        if not table:
            refs = (column.ref for table in self.tables.values() for column in table.columns.values())
            raise Refusal("unknown_column", f"{ref} is not written as table.column.", suggest(ref, refs))
        return self.table(table).dimension(name)

    def record_key(self, table: Table) -> list[Column]:
        """The columns that tell the table's records apart, if any do."""
        referenced = (join.one_key for join in self.joins if join.one == table.name)
        key = next(filter(None, (table.primary_key, *table.unique_keys, *referenced)), ())
        return [table.columns[name] for name in key]

    @cached_property
    def _readable_names(self) -> NameIndex[str]:
        return table_names({name: table.info for name, table in self.tables.items()})

    @cached_property
    def _all_names(self) -> NameIndex[str]:
        return table_names({name: table.info for name, table in self.all_tables.items()})


def _find_table(written: str, tables: Mapping[str, Table], names: NameIndex[str]) -> Table:
    if name := names.find(written):
        return tables[name]
    raise Refusal("table_not_allowed", f"There is no table {written}.", suggest(written, tables))
