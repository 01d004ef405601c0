"""Merging the database's schema with the project file, and checking every name in the file on the way."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from tieout.catalog.joins import read_joins
from tieout.catalog.model import Catalog, Column, Join, NewColumns, Table
from tieout.catalog.names import ProjectNames
from tieout.catalog.protections import find_withheld, with_derived_protections
from tieout.catalog.sensitive import Sensitivity
from tieout.engines.schema import Schema, TableInfo
from tieout.engines.syntax.base import Syntax
from tieout.project import Project
from tieout.project.document import KeyPath
from tieout.project.kinds import NUMERIC
from tieout.project.specs import ColumnSpec, TableSpec

T = TypeVar("T")

_PLAIN_TABLE, _PLAIN_COLUMN = TableSpec(), ColumnSpec()


def build_catalog(project: Project, schema: Schema, syntax: Syntax, new_columns: NewColumns | None = None) -> Catalog:
    infos, new_columns = named_tables(schema), new_columns or {}
    names = ProjectNames(project, infos)
    listed = _entries(project, project.tables or {}, ("tables",), names.table)
    tables = {
        name: _table(names, name, info, new_columns.get(name, {}), *listed.get(name, ((), _PLAIN_TABLE)))
        for name, info in infos.items()
    }
    _check_references(names)
    unmasked = frozenset(
        (name, *column)
        for name, role in project.roles.items()
        for column in _columns(names, role.unmask, ("roles", name, "unmask"))
    )
    public = frozenset(_columns(names, project.public_columns, ("public_columns",)))

    joins = read_joins(names, tables, syntax)
    tables = _with_visible_keys(tables, joins)
    offered = list(tables if project.tables is None else listed)
    withheld = find_withheld(names, tables, joins, offered)
    readable = {name: tables[name] for name in offered if name not in withheld}
    return Catalog(
        project, schema.search_path, schema.database, readable, tables, joins, withheld, unmasked, public, new_columns
    )


def named_tables(schema: Schema) -> dict[str, TableInfo]:
    """By their names in the catalog: bare where the search path finds them, and otherwise `schema.name`."""
    tables = schema.tables
    found_in = {
        table.name: place for place in reversed(schema.search_path) for table in tables if table.schema == place
    }
    return {
        table.name if found_in.get(table.name) == table.schema else ".".join(table.relation): table for table in tables
    }


def _entries(
    project: Project, written: Mapping[str, T], at: KeyPath, resolve: Callable[[str, KeyPath], str]
) -> dict[str, tuple[KeyPath, T]]:
    """The entries, keyed as the database spells them. A duplicate is refused: one would lose its protections."""
    entries: dict[str, tuple[KeyPath, T]] = {}
    for key, entry in written.items():
        name = resolve(key, (*at, key))
        if name in entries:
            raise project.mistake((*at, key), f"{name} is listed twice.", "Merge the two entries into one.")
        entries[name] = (*at, key), entry
    return entries


def _table(
    names: ProjectNames, name: str, info: TableInfo, new: Mapping[str, Sensitivity | None], at: KeyPath, spec: TableSpec
) -> Table:
    project = names.project
    entries = _entries(project, spec.columns, (*at, "columns"), lambda key, place: names.column(name, key, place))
    specs = with_derived_protections(info, {key: own for key, (_, own) in entries.items()}, new)
    columns = {}
    for column in info.columns:
        own = specs.get(column.name, _PLAIN_COLUMN)
        if not own.hidden:
            description = own.description or column.comment
            columns[column.name] = Column(
                name, column.name, column.type, column.kind, column.nullable, description, own
            )

    def visible(key: str, written: str | None) -> Column | None:
        if written is None:
            return None
        if column := columns.get(names.column(name, written, (*at, key))):
            return column
        raise project.mistake((*at, key), f"{written} is hidden.", "Name a column that callers can see.")

    time = visible("time", spec.time)
    if time and (time.kind in NUMERIC or time.kind == "boolean"):
        hint = "Name a date, a timestamp or ISO 8601 text. A view can convert a number to one."
        raise project.mistake((*at, "time"), f"{time.name} is {time.type}, which holds no dates.", hint)
    if spec.require_time_range and not time:
        raise project.mistake((*at, "require_time_range"), f"{name} has no time column.", "Name one with `time:`.")

    stated = tuple(names.column(name, key, (*at, "primary_key", n)) for n, key in enumerate(spec.primary_key))
    keys = tuple(key for key in (stated, info.primary_key, *info.unique_keys) if key)
    label, description = visible("label", spec.label), spec.description or info.comment
    return Table(name, info, spec, columns, stated or info.primary_key, keys, label, time, description)


def _with_visible_keys(tables: Mapping[str, Table], joins: tuple[Join, ...]) -> dict[str, Table]:
    """Adds the one side of each join to its table's keys, and drops the keys that would name a hidden column."""
    keys = {name: list(table.unique_keys) for name, table in tables.items()}
    for join in joins:
        keys[join.one].append(join.one_columns)

    def keyed(table: Table) -> Table:
        distinct: dict[frozenset[str], tuple[str, ...]] = {}
        for key in keys[table.name]:
            if all(column in table.columns for column in key):
                distinct.setdefault(frozenset(key), key)
        primary_key = table.primary_key if frozenset(table.primary_key) in distinct else ()
        return replace(table, primary_key=primary_key, unique_keys=tuple(distinct.values()))

    return {name: keyed(table) for name, table in tables.items()}


def _check_references(names: ProjectNames) -> None:
    """The tables of segments and notes. Those of rules and role filters are resolved with the withheld views."""
    project = names.project
    for name, segment in project.segments.items():
        names.table(segment.table, ("segments", name, "table"))
    for number, note in enumerate(project.notes):
        for place, table in enumerate(note.tables):
            names.table(table, ("notes", number, "tables", place))


def _columns(names: ProjectNames, refs: tuple[str, ...], key: KeyPath) -> Iterator[tuple[str, str]]:
    """The table and column of each `table.column` in a list."""
    for place, ref in enumerate(refs):
        at = (*key, place)
        written, _, column = ref.rpartition(".")
        if not written:
            raise names.project.mistake(at, f"{ref} names no table.", "Write it as table.column.")
        table = names.table(written, at)
        yield table, names.column(table, column, at)
