"""Describing a table and its columns, for one role."""

import re
from collections import defaultdict
from collections.abc import Iterable

from tieout.catalog.model import Catalog, Column, Join, Table
from tieout.engines import Engine
from tieout.retrieval.context.text import ContextLine, clipped, in_brackets, sentence
from tieout.retrieval.profile import EXAMPLES, ColumnProfile, TableProfile
from tieout.retrieval.redactor import Redactor
from tieout.retrieval.search.terms import synonyms
from tieout.retrieval.spelling import Spelling

MAX_NAMED_VALUES = 30


class TableWriter:
    def __init__(self, catalog: Catalog, engine: Engine, spelling: Spelling, redactor: Redactor) -> None:
        self._catalog, self._engine, self._spelling, self._redactor = catalog, engine, spelling, redactor
        self._joins: dict[str, list[Join]] = defaultdict(list)
        for join in catalog.joins:
            self._joins[join.many].append(join)

    def about(self, table: Table) -> str:
        called = ", ".join(synonyms(table.name, table.spec.words()))
        return sentence(called, clipped(self._redactor.prose(table.description, [table.name])))

    def heading(self, table: Table, profile: TableProfile) -> ContextLine:
        name, time = self._spelling.table(table), table.time
        needs = sentence(
            f"key ({self._names(table.primary_key)})" if len(table.primary_key) > 1 else "",
            *(self._long_join(join) for join in self._joins[table.name] if not _is_short(join)),
            f"the table {self._spelling.table(table.base)} in another role" if table.base else "",
            f"queries need a lower bound on {self._names([time.name])}"
            if time and table.spec.require_time_range
            else "",
            "the user sees only some rows" if table.name in self._redactor.narrowed else "",
        )
        facts = sentence(self.about(table), self._size(table, profile), needs)
        return ContextLine(f"{name}: {needs}".rstrip(), f"{name}: {facts}".rstrip())

    def column(self, column: Column, profile: ColumnProfile, room: int) -> ContextLine:
        """The brief form has only what a correct query needs. `room` limits its values, in characters."""
        masked = self._redactor.is_masked(column)
        marks = [self._spelling.name(column.name), _type(column, masked), *self._roles(column)]
        if masked:
            marks.append("masked")
        if column.spec.split_by:
            marks.append(f"never added up across {', '.join(column.spec.split_by)}")
        if column.format:
            marks.append(f"holds {column.format.name}")
        elif profile.dates and self._engine.stores_as_text(column.kind):
            marks.append(f"written like {self.values(column, profile.examples[:1])}")
        if profile.padded and self._is_joined(column):
            marks.append("padded with spaces: TRIM it in a join")
        if zone := self._stored_zone(column, profile):
            marks.append(f"stored in {zone}")
        brief = f"  {' '.join(filter(None, marks))}"
        about = in_brackets(*synonyms(column.name, (*column.spec.words(), clipped(self._redactor.comment(column)))))
        return ContextLine(
            brief, f"{brief}{about} {sentence(self._contents(column, profile, room), *self._groups(column))}".rstrip()
        )

    def values(self, column: Column, values: Iterable[str]) -> str:
        return ", ".join(self._spelling.value(column, v) + in_brackets(*column.spec.values.get(v, ())) for v in values)

    def ref(self, column: Column) -> str:
        return self._spelling.column(self._catalog.tables[column.table], column.name)

    def joins_to(self, table: Table) -> list[str]:
        return [
            f"{self._spelling.table(self._catalog.tables[join.many])}{self._long_join(join)}"
            for join in self._catalog.joins
            if join.one == table.name
        ]

    def is_key_column(self, column: Column) -> bool:
        """Whether queries on its table are likely to need the column, whatever they ask."""
        table = self._catalog.tables[column.table]
        keys = (*table.unique_keys, *(join.many_columns for join in self._joins[table.name]))
        return column in (table.label, table.time) or any(column.name in key for key in keys)

    def _is_joined(self, column: Column) -> bool:
        return any(
            (join.many == column.table and column.name in join.many_columns)
            or (join.one == column.table and column.name in join.one_columns)
            for join in self._catalog.joins
        )

    def _roles(self, column: Column) -> list[str]:
        table, alone = self._catalog.tables[column.table], (column.name,)
        joins = (join for join in self._joins[table.name] if join.many_columns == alone and _is_short(join))
        return [
            "key" if table.primary_key == alone else "unique" if alone in table.unique_keys else "",
            *(f"-> {self.ref(self._catalog.tables[join.one].columns[join.one_columns[0]])}" for join in joins),
            "[row name]" if column is table.label else "",
            "[row time]" if column is table.time else "",
        ]

    def _long_join(self, join: Join) -> str:
        one = self._spelling.table(self._catalog.tables[join.one])
        pairs = f"({self._names(join.many_columns)}) -> {one}({self._names(join.one_columns)})"
        if not (valid := join.valid):
            return pairs
        start, at, end = map(self.ref, (valid.start, valid.at, valid.end))
        return f"{pairs} only where {start} <= {at} {'<=' if valid.includes_end else '<'} {end} (NULL is open)"

    def _names(self, names: Iterable[str]) -> str:
        return ", ".join(map(self._spelling.name, names))

    def _size(self, table: Table, profile: TableProfile) -> str:
        if profile.rows is not None:
            return f"{profile.rows} rows"
        if not table.info.rows or table.name in self._redactor.narrowed:
            return ""
        return f"about {float(f'{table.info.rows:.1g}'):.0f} rows"  # rounded, since it includes rows that rules remove

    def _stored_zone(self, column: Column, profile: ColumnProfile) -> str | None:
        project = self._catalog.project
        zone = column.spec.stored_timezone or project.stored_timezone
        timed = profile.dates or column.spec.stored_timezone or column is self._catalog.tables[column.table].time
        has_clock = column.kind == "datetime" or (column.kind == "text" and timed)
        return zone if has_clock and not (column.format and column.format.tick) and zone != project.timezone else None

    def _contents(self, column: Column, profile: ColumnProfile, room: int) -> str:
        """`in` is followed by all of its values, and `e.g.` by some."""
        if profile.dates:
            days = [moment[: len("YYYY-MM-DD")] for moment in profile.span or ()]
            return "from {} to {}".format(*days) if days else ""
        if column.kind == "integer" and self.is_key_column(column) and not column.spec.values:
            return ""
        named = self._redactor.allowed(column, column.spec.values)
        known = list(dict.fromkeys([*named, *profile.values]))
        if known and sum(map(len, known)) + len(known) <= room:
            return f"{'in' if profile.complete else 'e.g.'} {self.values(column, known)}"
        some = named[:MAX_NAMED_VALUES] or known[:EXAMPLES] or (profile.examples if column.kind == "text" else ())
        return f"e.g. {self.values(column, some)}" if some else ""

    def _groups(self, column: Column) -> list[str]:
        return [
            f"{name}{in_brackets(*group.words())} means {', '.join(self._spelling.value(column, v) for v in members)}"
            for name, group in column.spec.groups.items()
            if (members := self._redactor.allowed(column, group.values))
        ]


def _is_short(join: Join) -> bool:
    """Whether an arrow beside one column says all of it."""
    return len(join.many_columns) == 1 and not join.valid


def _type(column: Column, masked: bool) -> str:
    """An enum's type spells out its values, and a length helps no query."""
    if masked or (column.kind == "text" and re.search("char|'", column.type, re.IGNORECASE)):
        return "text"
    return clipped(re.sub(r"\([\d, ]+\)| without time zone", "", column.type.lower()))
