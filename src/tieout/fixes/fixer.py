"""The way of a fix: read the statement, pass the gate, take the images, find the effects. Later, write or undo."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from typing import Any

from tieout.catalog import Catalog, Table
from tieout.engines import QueryFailed
from tieout.engines.writing import Transaction, Writer
from tieout.errors import Refusal, TieoutError
from tieout.fixes.effects import find_effects, in_words, irreversible, remedy
from tieout.fixes.fix import Effect, Fix
from tieout.fixes.guards import check_keys_stay, check_reads
from tieout.fixes.images import find_shape, take_images
from tieout.fixes.preview import Preview, preview
from tieout.fixes.roles import RoleRows
from tieout.fixes.statement import key_of, read_statement
from tieout.fixes.write import Outcome, undo_of, write
from tieout.gate import Gate
from tieout.gate.run_query import without_values
from tieout.project import Caller
from tieout.project.writes import WritesSpec


@dataclass(frozen=True)
class Fixer:
    catalog: Catalog
    gate: Gate
    writer: Writer[Any]
    writes: WritesSpec

    def check(self) -> Iterator[TieoutError]:
        """Why each of the listed tables could take no fix, or only some."""
        for number, written in enumerate(self.writes.tables):
            try:
                table = self.catalog.table(written)
                key_of(table)
                with self._reading() as transaction:
                    spots = find_shape(table, transaction).blind_spots
            except Refusal as refusal:
                yield self.catalog.project.mistake(("writes", "tables", number), refusal.message, refusal.hint)
                continue
            for unseen in (Effect(kind="unchecked", name=spot.grant) for spot in spots):
                yield TieoutError("not_checked", f"Some fixes are refused: {in_words(unseen)}.", remedy((unseen,)))

    def plan(self, sql: str, caller: Caller) -> tuple[str, Fix]:
        """The statement as it was understood, and what it would do."""
        statement = read_statement(sql, self.catalog, self.writer.syntax)
        self._require_writable(statement.table.name)
        check_keys_stay(statement, self.catalog)
        draft = self.gate.without_rules(statement.query, caller)
        sources = check_reads(statement, draft)
        try:
            with self._reading() as transaction:
                query = self.writer.timed(draft.sql(fenced=True))
                fix = take_images(statement, draft, query, transaction, self.writes.max_rows)
        except QueryFailed as failure:
            raise without_values(failure, draft) from None
        if self._moves_rows(fix, caller):
            message = f"The fix sets a column on which it depends which rows the role {caller.role} sees."
            raise Refusal("not_permitted", message, "Ask someone whose role has no such filter to propose it.")
        effects = self._effects(fix)
        if self._cascades_unseen(effects, caller):
            message = f"The fix would cascade, perhaps to rows that the role {caller.role} does not see."
            raise Refusal("not_permitted", message, "Change the rows that point at these first, in a fix of their own.")
        if effects and not self.writes.allow_irreversible:
            raise irreversible(effects, remedy(effects))
        return statement.sql, fix.model_copy(update={"effects": effects, "sources": tuple(sorted(sources))})

    def undoing(self, fix: Fix) -> Fix:
        self._require_writable(fix.table)
        if fix.effects:
            raise irreversible(fix.effects, "Restore the rows with a new fix, or from a backup.")
        with self._reading() as transaction:
            if (undo := undo_of(fix, transaction, self.catalog)) is None:
                message = "The rows, or their table, have changed since the fix, so it cannot be undone."
                raise Refusal("conflict", message, "Propose a new fix, from the rows as they are now.")
        return undo

    def apply(self, fix: Fix, claim: Callable[[], bool]) -> Outcome:
        """The project file may have changed since the preview, so it is asked again at the last moment."""

        def checked_claim() -> bool:
            self._require_writable(fix.table)
            if fix.effects and not self.writes.allow_irreversible:
                raise irreversible(fix.effects, "`writes.allow_irreversible` is no longer set.")
            return claim()

        return write(fix, self.writer, self.catalog, checked_claim)

    def is_within(self, fix: Fix, caller: Caller) -> bool:
        """Whether the caller's role sees all of the fix's rows, before and after, and where their values come from."""
        role = self._role(caller)
        if fix.table not in self.catalog.tables or self.catalog.tables[fix.table].spec.approval:
            return False
        if self._cascades_unseen(fix.effects, caller):
            return False
        if caller.role == fix.role or not role.limits(fix.table, *fix.sources):
            return True
        if role.limits(*fix.sources) or self._moves_rows(fix, caller):
            return False
        with suppress(QueryFailed), self._reading() as transaction:  # its message could quote another role's row
            return role.has_all(fix, transaction)
        return False

    def preview(self, fix: Fix, caller: Caller, limit: int | None) -> Preview:
        return preview(fix, self.catalog, self.writer, lambda column: self.gate.is_masked(column, caller), limit)

    def masked_values(self, fix: Fix, caller: Caller) -> set[str]:
        """What the caller's masks keep from them in the fix's rows."""
        table = self.catalog.tables.get(fix.table)
        names = [name for name in fix.shape.names if table and self._is_masked(table, name, caller)]
        columns, rows = fix.shape.only(names), fix.shape.pick(names, (*fix.before, *fix.after))
        cells = {pair for row in rows for pair in zip(columns, row, strict=True)}
        return {str(self.writer.shown(column, cell)) for column, cell in cells if cell is not None}

    def _is_masked(self, table: Table, name: str, caller: Caller) -> bool:
        return name in table.columns and self.gate.is_masked(table.columns[name], caller)

    def _effects(self, fix: Fix) -> tuple[Effect, ...]:
        try:
            with self._reading() as transaction:
                return find_effects(fix, transaction, self.catalog)
        except QueryFailed:
            hint = f"Grant it SELECT on all rows of each table that has a foreign key to {fix.table}."
            raise Refusal("database_error", "The write account cannot tell what points at these rows.", hint) from None

    def _moves_rows(self, fix: Fix, caller: Caller) -> bool:
        return not fix.touched.isdisjoint(self._role(caller).deciding_columns(fix.table))

    def _cascades_unseen(self, effects: tuple[Effect, ...], caller: Caller) -> bool:
        """A cascade's rows have no images, so they cannot be held against a role's filters."""
        return any(effect.kind == "cascade" for effect in effects) and bool(self.catalog.project.role_of(caller).rows)

    def _role(self, caller: Caller) -> RoleRows:
        return RoleRows(self.catalog, self.gate, self.writer, caller)

    def _reading(self) -> AbstractContextManager[Transaction[Any]]:
        return self.writer.transaction(self.catalog.project.limits)

    def _require_writable(self, table: str) -> None:
        key_of(self.catalog.table(table))
        if table not in (tables := [self.catalog.any_table(written).name for written in self.writes.tables]):
            raise Refusal("table_not_allowed", f"{table} cannot be changed.", f"Fixes may change {', '.join(tables)}.")
