"""Finding the table that a query names."""

from collections import defaultdict

from sqlglot import exp

from tieout.catalog import Catalog, Table
from tieout.engines.syntax import Syntax
from tieout.errors import Refusal, suggest


class TableLookup:
    """What a query may read. The project's own rules are `trusted`, and also read what is kept from callers."""

    def __init__(self, catalog: Catalog, syntax: Syntax, *, trusted: bool = False) -> None:
        self._catalog, self._syntax, self._trusted = catalog, syntax, trusted
        self._readable = catalog.all_tables if trusted else catalog.tables
        self._by_name: dict[str, list[Table]] = defaultdict(list)
        for table in self._readable.values():
            self._by_name[table.info.name.casefold()].append(table)
        self.taken = frozenset(table.info.name.casefold() for table in catalog.all_tables.values())

    def find(self, node: exp.Table) -> Table:
        *place, name = (self._syntax.spelling(part) for part in node.parts)
        alike = [table for table in self._by_name.get(name.casefold(), ()) if self._is_at(table, place)]
        exact = [table for table in alike if table.info.name == name and place[-1:] in ([], [table.info.schema])]
        if len(found := exact or alike) == 1:
            return found[0].base or found[0]
        written = ".".join(part.name for part in node.parts)
        raise Refusal("table_not_allowed", f"There is no table {written}.", suggest(node.name, self._readable))

    def columns(self, table: Table) -> list[str]:
        return list(table.all_columns if self._trusted else table.columns)

    def implicit_columns(self, table: Table) -> tuple[str, ...]:
        """A row id may be another name for the primary key, so a table whose key is a secret has none."""
        secret_key = any(is_secret(table, name) for name in table.info.primary_key)
        if table.info.is_view or (secret_key and not self._trusted):
            return ()
        stored = {name.casefold() for name in table.all_columns}
        return tuple(name for name in self._syntax.implicit_columns if name not in stored)

    def _is_at(self, table: Table, place: list[str]) -> bool:
        schema, database = table.info.schema.casefold(), (self._catalog.database or "").casefold()
        written = ".".join(place).casefold()
        on_path = table.name == table.info.name
        return written in (schema, f"{database}.{schema}") or (on_path and written in ("", database))


def is_secret(table: Table, name: str) -> bool:
    """Whether a column is hidden or has a mask."""
    return name not in table.columns or table.columns[name].spec.mask is not None
