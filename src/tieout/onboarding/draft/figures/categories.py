"""The columns that sort a table's rows into a few kinds, here or up a join, with what each value means."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tieout.catalog import Column
from tieout.language.nouns import singular
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.words import word_list

MAX_VALUES = 200


@dataclass(eq=False)
class Category:
    draft: ProjectDraft
    table: TableDraft
    column: Column
    lookup: TableDraft | None = None
    """The table that names its values, if it is a foreign key."""
    lookup_key: str = ""

    @cached_property
    def names(self) -> list[str]:
        names = self.table.names(self.column)
        return [*names, *(word_list("splits.qualifiers").without(name) for name in names)]

    @cached_property
    def sampled(self) -> dict[Any, str]:
        """The values in the first rows, and those that the comment lists, each with its meaning."""
        return self.with_meanings([*dict.fromkeys(self.table.values(self.column.name))])

    @cached_property
    def stored(self) -> dict[Any, str] | None:
        """The same for the whole column, with NULL as no meaning. None if it could not be read."""
        values = self.draft.tests.values(self.table.source, self.column.name, MAX_VALUES)
        return None if values is None else self.with_meanings(values)

    def shown(self, base: TableDraft) -> Column:
        """What to split the base table's figures by: the name of a value, where one join leads to it."""
        if self.lookup and self._label and self.lookup in self.draft.ancestors(base, depth=3):
            return self.lookup.source.columns[self._label]
        return self.column

    def literal(self, value: Any) -> str:
        if isinstance(value, bool):
            return str(value).upper()
        return str(value) if isinstance(value, int) else self.draft.spelling.value(self.column, str(value))

    @cached_property
    def _label(self) -> str | None:
        if not self.lookup:
            return None
        return self.lookup.label or next(
            (each.name for each in self.lookup.open_columns() if each.kind == "text"), None
        )

    def with_meanings(self, values: list[Any]) -> dict[Any, str]:
        meanings = self.table.codes(self.column)
        if self.lookup and self._label:
            cells = self.lookup.cells
            pairs = zip(cells.get(self.lookup_key, ()), cells.get(self._label, ()), strict=False)
            meanings = {str(key): str(label) for key, label in pairs} | meanings
        return {value: "" if value is None else meanings.get(str(value), str(value)) for value in values}


def bare_meaning(meaning: str) -> str:
    endings = word_list("splits.endings")
    return meaning[:-1] if meaning[2:] and endings.ends(meaning) else singular(meaning.lower())


def categories_of(draft: ProjectDraft, table: TableDraft, max_values: int = MAX_VALUES) -> Iterator[Category]:
    joins = {join.many_columns: join for join in draft.joins_from(table)}
    for column in table.open_columns():
        is_plain = column.kind in ("text", "integer", "boolean", "other") and column not in table.dates
        if is_plain and column.name in table.cells and column.name not in table.flags and table.key != (column.name,):
            join = joins.get((column.name,))
            category = Category(draft, table, column, *((join.one, join.one_columns[0]) if join else ()))
            if len(category.sampled) <= max_values:
                yield category
