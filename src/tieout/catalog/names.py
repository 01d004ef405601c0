"""Finding what a written name means: by its exact spelling, or in any case where that leaves no doubt."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from tieout.engines.schema import TableInfo
from tieout.errors import suggest
from tieout.project import Project
from tieout.project.document import KeyPath

T = TypeVar("T")


class NameIndex(Generic[T]):
    def __init__(self, spellings: Iterable[tuple[str, T]]) -> None:
        self._exact: dict[str, T] = {}
        self._folded: dict[str, list[T]] = {}
        for name, item in spellings:
            self._exact.setdefault(name, item)
            self._folded.setdefault(name.casefold(), []).append(item)

    def find(self, name: str) -> T | None:
        alike = self._folded.get(name.casefold(), [])
        return self._exact.get(name, alike[0] if len(alike) == 1 else None)


def table_names(tables: Mapping[str, TableInfo]) -> NameIndex[str]:
    """Each table's name in the catalog, by that name, by `schema.name` and by `catalog.schema.name`."""
    places = ((place, name) for name, info in tables.items() for place in {(info.schema,), info.place} if place)
    qualified = ((full, name) for place, name in places if (full := ".".join((*place, tables[name].name))) != name)
    return NameIndex([*((name, name) for name in tables), *qualified])


class ProjectNames:
    """Gives the database's spelling of a name in the project file, or the mistake at that place in the file."""

    def __init__(
        self, project: Project, tables: Mapping[str, TableInfo], computed: Mapping[str, Iterable[str]] | None = None
    ) -> None:
        self.project, self._tables, self._names, self._computed = project, tables, table_names(tables), computed or {}

    def table(self, written: str, at: KeyPath) -> str:
        if name := self._names.find(written):
            return name
        raise self.project.mistake(at, f"the database has no table {written}.", suggest(written, self._tables))

    def column(self, table: str, written: str, at: KeyPath) -> str:
        columns = [*(column.name for column in self._tables[table].columns), *self._computed.get(table, ())]
        if written in columns:
            return written
        if name := NameIndex((name, name) for name in columns).find(written):
            return name
        raise self.project.mistake(at, f"{table} has no column {written}.", suggest(written, columns))
