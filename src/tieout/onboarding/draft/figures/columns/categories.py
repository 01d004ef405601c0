"""The columns that sort a table's rows into a few kinds, with what each value means."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tieout.catalog import Column
from tieout.language.nouns import singular
from tieout.onboarding.draft.doubts import Doubt, Option, option
from tieout.onboarding.draft.figures.thresholds import MAX_KINDS, MAX_VALUES
from tieout.onboarding.draft.model import ProjectDraft, TableDraft
from tieout.onboarding.draft.words import word_list

BLANK = "“”"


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
        """The values in the first rows, each with its meaning."""
        return self.with_meanings([*dict.fromkeys(self.table.values(self.column.name))])

    @cached_property
    def stored(self) -> dict[Any, str] | None:
        """The same for the whole column, with NULL as no meaning. None if it could not be read."""
        values = self.draft.tests.values(self.table.source, self.column.name, MAX_VALUES)
        return None if values is None else self.with_meanings(values)

    @property
    def known(self) -> dict[Any, str]:
        return self.stored or self.sampled

    @property
    def unusual_share(self) -> float:
        """Of the first rows, those that lack its commonest value."""
        cells = self.table.cells[self.column.name]
        return 1 - max(Counter(map(str, cells)).values()) / len(cells) if cells else 0

    def shown(self, base: TableDraft) -> Column:
        """What to split the base table's figures by: the name of a value, where one join leads to it."""
        if self.lookup and self._label and self.lookup in self.draft.ancestors(base, depth=3):
            return self.lookup.source.columns[self._label]
        return self.column

    def literal(self, value: Any) -> str:
        if isinstance(value, bool):
            return str(value).upper()
        return str(value) if isinstance(value, int) else self.draft.spelling.value(self.column, str(value))

    def with_meanings(self, values: list[Any]) -> dict[Any, str]:
        meanings = self.table.codes(self.column)
        if self.lookup and self._label:
            labels = self.lookup.rows(self.lookup_key, self._label)
            meanings = {str(key): str(label) for key, label in labels} | meanings
        return {value: "" if value is None else meanings.get(str(value), str(value)) for value in values}

    def only(self, value: Any) -> Option:
        where = f"{self.draft.spelling.column(self.table.source, self.column.name)} = {self.literal(value)}"
        meaning = self.with_meanings([value])[value]
        return replace(option("only", {"where": where}, values=meaning or BLANK), combines=True)

    def all_but(self, values: list[Any]) -> Option:
        name = self.draft.spelling.column(self.table.source, self.column.name)
        where = f"{name} NOT IN ({', '.join(map(self.literal, values))})" + f" OR {name} IS NULL" * (None in self.known)
        return option("all_but", {"where": where}, values=", ".join(self.known[value] or BLANK for value in values))

    def which_count(self, base: TableDraft, options: list[Option]) -> Doubt:
        """Until it is answered, the base table's figures are shown for each value."""
        options = [*options, option("all")]
        doubt = self.table.doubt("status", [self.column.name], options, column=self.table.title(self.column))
        return replace(doubt, withholds="totals", column=self.shown(base).ref)

    def any_may_count(self, base: TableDraft, unknown: list[Any] | None = None) -> Doubt:
        """Each value can be chosen, and each of the `unknown` left out."""
        values = sorted((value for value in self.known if value is not None), key=str)
        unknown = unknown or values
        singles = [] if len(values) == len(self.known) == 2 else [[value] for value in unknown[:MAX_KINDS]]
        left_out = [*[unknown] * (1 < len(unknown) < len(values)), *singles]
        return self.which_count(base, [*map(self.only, values[:MAX_KINDS]), *map(self.all_but, left_out)])

    @cached_property
    def _label(self) -> str | None:
        if not self.lookup:
            return None
        texts = (each.name for each in self.lookup.open_columns() if each.kind == "text")
        return self.lookup.label or next(texts, None)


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
