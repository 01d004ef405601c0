"""What a model is told about the data: the context for a question, one table, or the list of them."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pydantic import BaseModel, Field

from tieout.catalog.model import Catalog
from tieout.project import Caller
from tieout.retrieval.context.layout import lay_out
from tieout.retrieval.context.role_view import RoleView
from tieout.retrieval.redactor import Redactor
from tieout.retrieval.search.embeddings import Embeddings
from tieout.retrieval.search.mentions import Mentions
from tieout.retrieval.search.ranking import MAX_TABLES, TableRanker
from tieout.retrieval.search.terms import stemmed
from tieout.retrieval.spelling import Spelling
from tieout.retrieval.values import KnownValues
from tieout.semantic import SemanticLayer
from tieout.store.tables.snapshots import Snapshots

DESCRIPTION_TOKENS = 7500
LISTED_TABLES = 50
NAMED_OTHERS = 30
JOIN_NOTATION = "(-> is a many-to-one join)"
UNMATCHED = (
    "The schema has none of the question's words, so these tables are a guess. Unless they plainly fit, call "
    "get_context with `keywords`, the question's nouns in the schema's language, before you answer or decline."
)


class QuestionContext(BaseModel, frozen=True):
    tables: tuple[str, ...]
    text: str
    unmatched: bool = Field(exclude=True)
    """The tables are a guess among many, since the schema has none of the question's words."""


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
        self._views: dict[str | None, RoleView] = {}

    def context(self, question: str, caller: Caller, keywords: Sequence[str], budget_tokens: int) -> QuestionContext:
        view, text = self._view(caller), " ; ".join([question, *keywords])
        self._embeddings.start(text)
        view.profile_tables()
        named = view.named(text)
        value_matches = [{stored.column.table for stored in found} for found in view.mentions(text)]
        needed = [table for entry in named for table in entry.tables]
        similarity = self._embeddings.similarity(text)
        tables = self._ranker.best(text, value_matches, similarity, needed)
        said = {*needed, *self._tables_named(text)}  # a lookup that joins them all may have outranked them
        outlines = view.outlines(sorted(tables, key=lambda name: name not in said), text)
        entries = view.definitions.concerning(tables, text)
        is_large = len(self._catalog.tables) > MAX_TABLES + NAMED_OTHERS
        unmatched = is_large and not named and not any(map(self._ranker.knows, (question, *keywords)))
        title = f"{self._catalog.project.calendar_in_words()} {self._title(tables, unmatched)}"
        page = lay_out(title, outlines, view.value_lines(text, tables), entries, named, budget_tokens)
        return QuestionContext(tables=tuple(tables), text=page, unmatched=unmatched)

    def describe(self, table: str, caller: Caller) -> dict[str, str]:
        view, found = self._view(caller), self._catalog.table(table)
        entries = [entry for entry in view.definitions.entries if found.name in entry.tables]
        text = lay_out(f"Table {JOIN_NOTATION}:", [view.in_full(found)], (), entries, (), DESCRIPTION_TOKENS)
        return {"table": found.name, "text": text}

    def meanings(self, text: str, caller: Caller) -> list[str]:
        """The names of the definitions and the stored values that the text mentions, by any of their synonyms."""
        view = self._view(caller)
        view.profile_tables()
        values = (stored.value for same in view.mentions(text) for stored in same)
        definitions = (entry.words[0] for entry in view.named(text))
        return list(dict.fromkeys([*definitions, *self._tables_named(text), *values]))

    def redactor(self, caller: Caller) -> Redactor:
        return self._view(caller).redactor

    def tables(self, caller: Caller, search: str | None) -> dict[str, Any]:
        writer, tables = self._view(caller).writer, self._catalog.tables
        names = self._ranker.matching(search) if search else list(tables)
        about = {name: writer.about(tables[name]) for name in names[:LISTED_TABLES]}
        listed = [{"name": name, "about": text} if text else {"name": name} for name, text in about.items()]
        if not (left_out := len(tables) - len(listed)):
            return {"tables": listed}
        shown = f"the best {len(listed)} of {len(names)} that match" if search else f"the first {len(listed)}"
        note = f"{left_out} of {len(tables)} tables; these are {shown}. Use `search` for others."
        return {"left_out": note, "tables": listed}

    def prepare(self, caller: Caller) -> None:
        """Reads all values and computes all embeddings, with no time limit."""
        index, _ = self._embeddings.start("")
        self._values.profiles(self._catalog.tables, caller, math.inf)
        index.result()

    def _title(self, shown: Sequence[str], unmatched: bool) -> str:
        tables = self._catalog.tables
        others = [table for name, table in tables.items() if name not in shown]
        if not others:
            return f"All tables {JOIN_NOTATION}:"
        if unmatched:
            return f"{UNMATCHED}\n{len(shown)} of {len(tables)} tables {JOIN_NOTATION}:"
        if len(others) <= NAMED_OTHERS:
            rest = f"Not shown here: {', '.join(map(self._spelling.table, others))}."
        else:
            rest = "To find others, call get_context with `keywords` in the schema's language."
        return f"{rest}\nThe likeliest {len(shown)} of {len(tables)} tables {JOIN_NOTATION}:"

    def _view(self, caller: Caller) -> RoleView:
        if caller.role not in self._views:
            view = RoleView(self._catalog, self._metrics, self._values, self._spelling, caller)
            self._views.setdefault(caller.role, view)
        return self._views[caller.role]

    def _tables_named(self, text: str) -> list[str]:
        """In any inflection."""
        return [name for form in (text, stemmed(text)) for found in self._table_names.find(form) for name in found]

    @cached_property
    def _table_names(self) -> Mentions[str]:
        names = Mentions[str]()
        for name, table in self._catalog.tables.items():
            names.add((form, name) for word in (name, *table.spec.words()) for form in (word, stemmed(word)))
        return names

    @cached_property
    def _ranker(self) -> TableRanker:
        return TableRanker(self._catalog)

    @cached_property
    def _embeddings(self) -> Embeddings:
        """A schema that is sent whole needs no embeddings."""
        setting = self._setting if len(self._catalog.tables) > MAX_TABLES else "off"
        return Embeddings(
            self._ranker.summaries(), setting, self._catalog.project.folder, self._snapshots, self._version
        )
