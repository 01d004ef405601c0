"""Holding a fix against a role's row filters."""

from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from tieout.catalog import Catalog
from tieout.engines.writing import Transaction, Writer
from tieout.fixes.fix import Fix
from tieout.gate import Gate
from tieout.gate.resolver import resolve
from tieout.gate.tables import Tables
from tieout.project import Caller


@dataclass(frozen=True)
class RoleRows:
    catalog: Catalog
    gate: Gate
    writer: Writer[Any]
    caller: Caller

    def limits(self, *tables: str) -> bool:
        return any(self.gate.role_filter(table, self.caller) for table in tables)

    def deciding_columns(self, table: str) -> set[str]:
        """The table's columns on which it depends which rows the role sees, there or in any other table."""
        filtered = (self.catalog.any_table(name).name for name in self.catalog.project.role_of(self.caller).rows)
        tables, found = Tables(self.catalog, self.writer.syntax, trusted=True), set()
        for name in filter(self.limits, {table, *filtered}):
            resolved = resolve(self.writer.syntax.parse(self._select(name, "1")), tables, self.writer.syntax)
            sources = (source for source, read in resolved.scans if read.name == table)
            found |= {field.stored_name or "" for source in sources for field in source.used}
        return found

    def has_all(self, fix: Fix, transaction: Transaction[Any]) -> bool:
        """Whether each of the fix's rows exists, and is one of the role's."""
        columns, keys = fix.shape.only(fix.key), fix.keys
        query = self._select(fix.table, *(exp.column(name, quoted=True) for name in fix.key))
        found = {
            key
            for among in transaction.among(columns, keys)
            for key in transaction.evaluate(f"{self.writer.timed(query)} AND ({among})", columns, len(keys))
        }
        return found == set(keys)

    def _select(self, table: str, *outputs: exp.Expr | str) -> str:
        query = exp.select(*outputs).from_(self.catalog.all_tables[table].node())
        return self.writer.syntax.render(query.where(self.gate.role_filter(table, self.caller)))
