"""Giving a draft's tables, metrics and columns the words that a model proposed, where each then means one thing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tieout.language.identifiers import words
from tieout.onboarding.assist.proposals import PROPOSED, Naming, TableProposal
from tieout.onboarding.draft.model import Aggregate, Commented, Entries, ProjectDraft, TableDraft
from tieout.questions.lexicon import words_for
from tieout.questions.text import key
from tieout.questions.words import common_words

MAX_VALUES = 200


@dataclass(eq=False)
class _Thing:
    name: str
    entries: Entries
    column_of: TableDraft | None = None
    is_metric: bool = False

    @property
    def words(self) -> set[str]:
        return {key(word) for word in (" ".join(words(self.name)), *self.entries.get("synonyms", ()))}

    def clashes_with(self, other: "_Thing") -> bool:
        """Many tables have a status, and a question's metric tells whose is meant. A table goes before any column."""
        if other.column_of and not self.is_metric:
            return other is not self and other.column_of is self.column_of
        return other is not self


def add_proposed_words(draft: ProjectDraft, proposals: Mapping[TableDraft, TableProposal]) -> None:
    things = _things(draft)
    namings = {things[place]: naming for place, naming in _namings(draft, proposals) if place in things}
    holders, claimants = defaultdict[str, list[_Thing]](list), defaultdict[str, list[_Thing]](list)
    for thing in things.values():
        for word in thing.words:
            holders[word].append(thing)
    for thing, naming in namings.items():
        for word in set(map(key, naming.words)):
            claimants[word].append(thing)
    reserved = _reserved(draft)

    def is_free(word: str, thing: _Thing) -> bool:
        if any(map(thing.clashes_with, claimants[word])):
            return False
        return thing in holders[word] or not (word in reserved or any(map(thing.clashes_with, holders[word])))

    for thing, naming in namings.items():
        free = [word for word in naming.words if is_free(key(word), thing)]
        titles = {language: word for language, word in naming.titles.items() if word in free}
        if titles and "title" not in thing.entries:
            thing.entries["title"] = Commented(titles, PROPOSED)
            free = [word for word in free if word not in titles.values()]
        for word in free if thing.is_metric else ():  # of an order's total and its subtotal, one is its "sales"
            for other in (each for each in holders[key(word)] if each.is_metric and each is not thing):
                other.entries["synonyms"] = [
                    each for each in other.entries.get("synonyms", ()) if key(each) != key(word)
                ]
        if new := [word for word in free if key(word) not in thing.words]:
            thing.entries["synonyms"] = [*thing.entries.get("synonyms", ()), *new]


_Place = tuple[TableDraft | None, str | None]
"""A table, one of its columns, or with no table a metric."""


def _things(draft: ProjectDraft) -> dict[_Place, _Thing]:
    things: dict[_Place, _Thing] = {
        (None, name): _Thing(name, entries, is_metric=True) for name, entries in draft.metrics.items()
    }
    for table in draft.tables.values():
        things[table, None] = _Thing(table.name, table.entries)
        for column in table.open_columns():
            things[table, column.name] = _Thing(column.name, table.column_entries[column.name], table)
    return things


def _namings(draft: ProjectDraft, proposals: Mapping[TableDraft, TableProposal]) -> Iterator[tuple[_Place, Naming]]:
    """The words for a column go to its sum, if it has one. Those for a table also name its count."""
    for table, own in proposals.items():
        yield (table, None), own
        if count := draft.metric_for.get(Aggregate("count", table)):
            yield (None, count), own.titled("{} count", "{}数")
        for name, proposal in (each for each in (own.columns or {}).items() if each[0] in table.source.columns):
            if total := draft.metric_for.get(Aggregate("sum", table, name)):
                yield (None, total), proposal
            elif name not in (*table.key, *table.foreign):
                yield (table, name), proposal
                if average := draft.metric_for.get(Aggregate("average", table, name)):
                    yield (None, average), proposal.titled("average {}", "平均{}")


def _reserved(draft: ProjectDraft) -> set[str]:
    """The grammar's words, stored values, and the words of what the project has already."""
    used = [word for name, spec in draft.project.metrics.items() for word in words_for(name, spec)]
    for table in draft.tables.values():
        used += words_for(table.name, table.source.spec) if table.name in draft.listed else ()
        for column in table.open_columns():
            used += {value for value in table.values(column.name)[:MAX_VALUES] if isinstance(value, str)}
    return {*map(key, used), *common_words()}
