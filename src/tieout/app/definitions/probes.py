"""Queries that test keys and joins against the data, through the gate. Each gives None if it could not run."""

from collections.abc import Sequence
from typing import Any

from sqlglot import exp

from tieout.catalog import Catalog, Column, Table
from tieout.engines.syntax.base import Syntax
from tieout.errors import Refusal
from tieout.gate import Gate, Request, profiling
from tieout.gate.redaction import MAX_VALUES
from tieout.project import Caller
from tieout.semantic.text_times import is_readable_time, written_forms

MATCHED_ROWS = 10_000


class Probes:
    def __init__(self, catalog: Catalog, gate: Gate, syntax: Syntax, caller: Caller) -> None:
        self._catalog, self._gate, self._syntax, self._caller = catalog, gate, syntax, caller

    def first_rows(self, table: Table, columns: Sequence[str], limit: int) -> list[list[Any]] | None:
        return self.rows(exp.select(*map(_column, columns)).from_(table.node()).limit(limit), limit, is_sample=True)

    def first_values(self, table: Table, name: str, limit: int) -> list[Any] | None:
        rows = self.rows(_present(table, [name]).select(_column(name)).limit(limit), limit, is_sample=True)
        return rows and [value for (value,) in rows]

    def repeats(self, table: Table, columns: Sequence[str]) -> bool | None:
        """Whether any two rows agree in all of these columns."""
        groups = _present(table, columns).group_by(*map(_column, columns)).having("COUNT(*) > 1")
        rows = self.rows(groups.select("1 AS repeated").limit(1), 1)
        return None if rows is None else bool(rows)

    def has_other_than_iso(self, column: Column) -> bool | None:
        """Whether a column that is stored as text has a value that a period would misread."""
        forms = self.rows(written_forms(column, self._catalog), MAX_VALUES)
        return None if forms is None else not all(is_readable_time(str(text)) for _, *ends in forms for text in ends)

    def hit_rate(self, column: Column, key: Column) -> float | None:
        """The share of the column's first values that the key has."""
        many, one = (self._catalog.tables[side.table] for side in (column, key))
        first = _present(many, [column.name]).select(_column(column.name).as_("pointer")).limit(MATCHED_ROWS)
        target = exp.column(key.name, "target", quoted=True)
        pairs = exp.select("COUNT(*)", exp.Count(this=target)).from_(first.subquery("pointing"))
        matched = exp.column("pointer", "pointing").eq(target)
        rows = self.rows(pairs.join(one.node().as_("target", quoted=True), on=matched, join_type="left"), 1)
        return int(rows[0][1]) / int(rows[0][0]) if rows and int(rows[0][0]) else None

    def failure(self, table: Table) -> Refusal | None:
        """The database's own error when the table is read, if there is one."""
        try:
            self._run(exp.select("1 AS one").from_(table.node()).limit(1), 1)
        except Refusal as refusal:
            return refusal if refusal.code == "database_error" else None
        return None

    def rows(self, query: exp.Select, limit: int, *, is_sample: bool = False) -> list[list[Any]] | None:
        try:
            return self._run(query, limit, is_sample=is_sample)
        except Refusal:
            return None

    def _run(self, query: exp.Select, limit: int, *, is_sample: bool = False) -> list[list[Any]]:
        sql = self._syntax.render(query)
        request = Request(
            sql, self._caller, "look at keys", accept=["fanout"], keep_rows=False, max_rows=limit, is_sample=is_sample
        )
        with profiling():
            return self._gate.run(request).rows


def _present(table: Table, columns: Sequence[str]) -> exp.Select:
    return exp.select().from_(table.node()).where(*(_column(name).is_(exp.null()).not_() for name in columns))


def _column(name: str) -> exp.Column:
    return exp.column(name, quoted=True)
