"""What a model is told about the data: the context for a question, one table, or the list of them."""

import math
from collections.abc import Sequence
from functools import cached_property

from pydantic import BaseModel, Field

from tieout.catalog.model import Catalog
from tieout.project import Caller
from tieout.retrieval.context import lay_out
from tieout.retrieval.embeddings import Embeddings
from tieout.retrieval.ranking import MAX_TABLES, Ranking
from tieout.retrieval.redactor import Redactor
from tieout.retrieval.spelling import Spelling
from tieout.retrieval.values import KnownValues
from tieout.retrieval.view import View
from tieout.semantic import SemanticLayer
from tieout.store.tables.snapshots import Snapshots

DESCRIPTION_TOKENS = 7500
LISTED_TABLES = 50
NAMED_OTHERS = 30
LEGEND = "(-> is a many-to-one join)"
UNMATCHED = (
    "The schema has none of the question's words, so these tables are a guess. Unless they plainly fit, call "
    "get_context with `keywords`, the question's nouns in the schema's language, before you answer or decline."
)


class Context(BaseModel, frozen=True):
    tables: tuple[str, ...]
    text: str
    unmatched: bool = Field(exclude=True)
    """The tables are a guess among many, since the schema has none of the question's words."""


class Description(BaseModel, frozen=True):
    table: str
    text: str


class Listed(BaseModel, frozen=True):
    name: str
    about: str | None


class Listing(BaseModel, frozen=True):
    left_out: str | None
    tables: tuple[Listed, ...]


class Knowledge:
    def __init__(
        self,
        catalog: Catalog,
        metrics: SemanticLayer,
        values: KnownValues,
        snapshots: Snapshots,
        version: str,
        embeddings: str | None,
    ) -> None:
        self._catalog, self._metrics, self._values = catalog, metrics, values
        self._snapshots, self._version, self._setting = snapshots, version, embeddings
        self._spelling = Spelling(values.engine.syntax)
        self._views: dict[str | None, View] = {}

    def context(self, question: str, caller: Caller, keywords: Sequence[str], budget_tokens: int) -> Context:
        view, text = self._view(caller), " ; ".join([question, *keywords])
        self._embeddings.start(text)
        view.survey()
        named = view.named(text)
        clues = [{stored.column.table for stored in found} for found in view.mentions(text)]
        needed = [table for entry in named for table in entry.tables]
        meaning = self._embeddings.similarity(text)
        tables = self._ranking.best(text, clues, meaning, needed)
        outlines = view.outlines(tables, text)
        entries = view.definitions.concerning(tables, text)
        is_large = len(self._catalog.tables) > MAX_TABLES + NAMED_OTHERS
        unmatched = is_large and not named and not any(map(self._ranking.knows, (question, *keywords)))
        title = self._title(tables, unmatched)
        page = lay_out(title, outlines, view.value_lines(text, tables), entries, named, budget_tokens)
        return Context(tables=tuple(tables), text=page, unmatched=unmatched)

    def describe(self, table: str, caller: Caller) -> Description:
        view, found = self._view(caller), self._catalog.table(table)
        entries = [entry for entry in view.definitions.entries if found.name in entry.tables]
        text = lay_out(f"Table {LEGEND}:", [view.in_full(found)], (), entries, (), DESCRIPTION_TOKENS)
        return Description(table=found.name, text=text)

    def redactor(self, caller: Caller) -> Redactor:
        return self._view(caller).redactor

    def tables(self, caller: Caller, search: str | None) -> Listing:
        writer, tables = self._view(caller).writer, self._catalog.tables
        names = self._ranking.matching(search) if search else list(tables)
        listed = [Listed(name=name, about=writer.about(tables[name]) or None) for name in names[:LISTED_TABLES]]
        left_out = None
        if len(listed) < len(tables):
            shown = f"the best {len(listed)} of {len(names)} that match" if search else f"the first {len(listed)}"
            left_out = (
                f"{len(tables) - len(listed)} of {len(tables)} tables; these are {shown}. Use `search` for others."
            )
        return Listing(left_out=left_out, tables=tuple(listed))

    def prepare(self, caller: Caller) -> None:
        """Do all the reading and embedding that a question would wait only so long for."""
        index, _ = self._embeddings.start("")
        self._values.profiles(self._catalog.tables, caller, math.inf)
        index.result()

    def _title(self, shown: Sequence[str], unmatched: bool) -> str:
        tables = self._catalog.tables
        others = [table for name, table in tables.items() if name not in shown]
        if not others:
            return f"All tables {LEGEND}:"
        if unmatched:
            return f"{UNMATCHED}\n{len(shown)} of {len(tables)} tables {LEGEND}:"
        if len(others) <= NAMED_OTHERS:
            rest = f"Not shown here: {', '.join(map(self._spelling.table, others))}."
        else:
            rest = "To find others, call get_context with `keywords` in the schema's language."
        return f"{rest}\nThe likeliest {len(shown)} of {len(tables)} tables {LEGEND}:"

    def _view(self, caller: Caller) -> View:
        if caller.role not in self._views:
            view = View(self._catalog, self._metrics, self._values, self._spelling, caller)
            self._views.setdefault(caller.role, view)
        return self._views[caller.role]

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self._catalog)

    @cached_property
    def _embeddings(self) -> Embeddings:
        """A schema that goes whole needs no model."""
        setting = self._setting if len(self._catalog.tables) > MAX_TABLES else "off"
        return Embeddings(
            self._ranking.summaries(), setting, self._catalog.project.folder, self._snapshots, self._version
        )
