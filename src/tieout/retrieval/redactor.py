"""Removing what one role must not be told from the project file's text and the database's comments."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from sqlglot import exp

from tieout.catalog.model import Catalog, Column
from tieout.catalog.reach import reach
from tieout.catalog.sensitive import redact
from tieout.errors import Refusal
from tieout.project import Caller
from tieout.retrieval.code.secrets import REDACTED
from tieout.retrieval.search.mentions import Mentions
from tieout.retrieval.values import KnownValues
from tieout.semantic.model.definition import MetricDefinition

_SENTENCE_END = re.compile(r"(?<=[。；！？\n])|(?<=[.;!?])(?=\s)")
_CAPTION = re.compile(r"(?:[^\W\d]+(?:\s+|$|(?=[,;:(，。；：（]|\.(?:\s|$))))*")
_ABOUT_TIME = re.compile(
    r"\d{4}(-\d\d){0,2}([ T][\d:]{5,8})?|(%\w|YYYY|MM|DD|[-/: ])*|now"
    r"|(start of |[-+]?\d+ )?(day|week|month|quarter|year)s?"
)


class Redactor:
    def __init__(self, catalog: Catalog, values: KnownValues, caller: Caller) -> None:
        self._catalog, self._values, self._caller = catalog, values, caller
        self.narrowed = cascaded(catalog, catalog.project.role_of(caller).rows)
        """The tables of which the role sees only some rows."""
        self._unseen = cache(self._find_unseen)

        tables = catalog.tables.values()
        self._hidden = {
            table.name: {name.casefold() for name in table.all_columns if name not in table.columns} for table in tables
        }
        self._has_masks = any(self.is_masked(column) for table in tables for column in table.columns.values())
        in_use = {name.casefold() for table in tables for name in (table.info.name, *table.columns)}
        kept = {table.info.name.casefold() for table in catalog.all_tables.values()} - in_use
        self._secrets = _any_name(
            [
                *(name for names in self._hidden.values() for name in names - in_use),
                *(f"{table.info.name}.{name}" for table in tables for name in self._hidden[table.name]),
                *(name for name in kept if "_" in name),  # any other may be no more than a word
            ],
            qualifiers=kept,
        )

    def is_masked(self, column: Column) -> bool:
        return self._values.gate.is_masked(column, self._caller)

    def prose(self, text: str | None, about: Collection[str] = ()) -> str:
        """The text on one line, without the sentences that name a secret, or a value from rows that the role lacks.

        Masked values are never read, so for a role that has masks, whatever looks personal is taken for one.
        """
        if not text:
            return ""
        hidden = _any_name([name for table in about for name in self._hidden.get(table, ())])
        unseen = [self._unseen(table) for table in (self.narrowed.intersection(about) if about else self.narrowed)]

        def is_safe(part: str) -> bool:
            tells = self._secrets.search(part) or hidden.search(part) or any(each.find(part) for each in unseen)
            return not (tells or self._catalog.project.withholds(part))

        safe = " ".join("".join(filter(is_safe, _SENTENCE_END.split(text))).split())
        return redact(safe, REDACTED) if self._has_masks else safe

    def document(self, text: str) -> str:
        """Like `prose`, but the lines stay apart, and keep their indents."""
        return "\n".join(line[: len(line) - len(line.lstrip())] + self.prose(line) for line in text.splitlines())

    def comment(self, column: Column) -> str:
        """Of a masked column's comment, only the words that it opens with: the rest may give a real value."""
        text = self.prose(column.description, [column.table])
        return caption[0].strip() if self.is_masked(column) and (caption := _CAPTION.match(text)) else text

    def allowed(self, column: Column, stored: Iterable[str]) -> list[str]:
        """Those of the values that the project file gives for a column which the role may know of."""
        if self.is_masked(column):
            return []
        if column.table not in self.narrowed:
            return list(stored)
        seen = set(self._values.column(column, self._caller).values)
        return [value for value in stored if value in seen]

    def sql(self, written: str, about: Iterable[str]) -> str | None:
        """The SQL without its comments, unless it names a secret, or picks rows by a value that the role cannot see."""
        syntax = self._values.engine.syntax
        try:
            tree = syntax.parse(written)
            defined = {cte.alias.casefold() for cte in tree.find_all(exp.CTE)}
            read = (node for node in tree.find_all(exp.Table) if node.name and node.name.casefold() not in defined)
            names = (*about, *(".".join(filter(None, (node.catalog, node.db, node.name))) for node in read))
            tables = [self._catalog.table(name) for name in names]
            text = syntax.render(tree)
        except Refusal:
            return None
        named = {node.name.casefold() for node in tree.find_all(exp.Identifier)}
        if self._secrets.search(text) or any(named & self._hidden[table.name] for table in tables):
            return None
        columns = [column for table in tables for column in table.columns.values() if column.name.casefold() in named]
        guarded = any(column.table in self.narrowed or self.is_masked(column) for column in columns)
        return None if guarded and self._quotes_unseen(tree, columns) else text

    def metric(self, metric: MetricDefinition) -> MetricDefinition:
        """With its SQL whole, or not at all: half a definition would mislead."""
        tables = (*metric.tables, *metric.cut_by)
        written = {key: sql for key in ("formula", "sql", "where") if (sql := getattr(metric, key))}
        shown: dict[str, object] = {key: self.sql(sql, tables) for key, sql in written.items()}
        if not all(shown.values()):
            shown = {**dict.fromkeys(written), "pinned": {}}
        return metric.model_copy(update=shown | {"description": self.prose(metric.description, tables) or None})

    def _quotes_unseen(self, tree: exp.Expr, columns: Collection[Column]) -> bool:
        names = {node.alias.casefold() for node in tree.find_all(exp.Alias)} | {c.name.casefold() for c in columns}
        quoted_names = (node for node in tree.find_all(exp.Column) if self._values.engine.syntax.may_be_text(node.this))
        quoted = {node.name for node in tree.find_all(exp.Literal) if _may_be_stored(node)}
        quoted.update(node.name for node in quoted_names if node.name.casefold() not in names)
        return bool(quoted.difference(*(self._values.column(column, self._caller).values for column in columns)))

    def _find_unseen(self, table: str) -> Mentions[str]:
        def stored(caller: Caller) -> set[str]:
            return {value for values in self._values.of([table], caller).values() for value in values}

        unseen = Mentions[str]()
        unseen.add((value, value) for value in stored(Caller("tieout")) - stored(self._caller))
        return unseen


def cascaded(catalog: Catalog, written: Iterable[str]) -> set[str]:
    """The tables, and each whose rows point at theirs through any number of joins, with their roles."""

    def pointing_at(table: str) -> list[str]:
        roles = (role.name for role in catalog.tables.values() if role.base and role.base.name == table)
        return [*roles, *(join.many for join in catalog.all_joins if join.one == table)]

    return {table for name in written for table in reach(catalog.any_table(name).name, pointing_at)}


def _may_be_stored(literal: exp.Literal) -> bool:
    """Whether it could say what a row holds, unlike a date, a format, a flag or a threshold."""
    if literal.is_string:
        return not _ABOUT_TIME.fullmatch(literal.name)
    return literal.name not in ("0", "1") and isinstance(literal.parent, exp.EQ | exp.NEQ | exp.In | exp.If)


def _any_name(names: Iterable[str], qualifiers: Iterable[str] = ()) -> re.Pattern[str]:
    """Chinese has no spaces, so only a Latin letter or a digit next to a name makes it part of another."""
    choices = [*map(re.escape, sorted(names)), *(rf"{re.escape(name)}\.\w+" for name in sorted(qualifiers))]
    return re.compile(rf"(?<![a-z\d_])(?:{'|'.join(choices) or '(?!)'})(?![a-z\d_])", re.IGNORECASE)
