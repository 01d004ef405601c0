"""Every word that one role's questions may use: the languages' own, the project's, and the stored values."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from tieout.catalog import Catalog, Column, Table
from tieout.language.scripts import Language, script_of
from tieout.project import Caller
from tieout.project.kinds import TEMPORAL
from tieout.project.nouns import plural, singular
from tieout.project.specs import Named
from tieout.questions.phrases import Noun, Pick, Stem, Tags
from tieout.questions.stored import StoredValues
from tieout.questions.text import keys
from tieout.questions.words import forms, grammar_words

FEW_VALUES = 50
"""A column with more values than this may hold names, and any word can be somebody's name."""

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_EVENT = re.compile(r"([a-z]{3,}?)(?:e|ed)?_(?:at|on|date|dt|time)$")
_DEED = re.compile(r"([a-z]{3,}?)(?:e|al|ment|ing)?")
_DOER = re.compile(r"([a-z]{3,})(?:er|ing)")
_PHRASAL = re.compile(r"([a-z]{3,}) ?(up|in|out)s")


@dataclass
class GrammarWord:
    language: Language | None
    tags: dict[str, Any] = field(default_factory=dict)


@cache
def grammar() -> dict[str, GrammarWord]:
    listed = list(grammar_words())
    words: dict[str, GrammarWord] = {}
    for spelt, (_, language, tag, value) in zip(keys([entry[0] for entry in listed]), listed, strict=True):
        words.setdefault(spelt, GrammarWord(language)).tags[tag] = value
    return words


class Lexicon:
    def __init__(self, catalog: Catalog, caller: Caller, values: Mapping[str, Sequence[str]]) -> None:
        self._catalog = catalog
        role = catalog.project.role_of(caller)
        self._columns = {
            column.ref: column
            for table in catalog.tables.values()
            for column in table.columns.values()
            if column.spec.mask is None and column.kind not in TEMPORAL and column.kind != "other"
        }
        self._declared = [*self._definitions(), *self._nouns(), *self._values()]
        self._stored = StoredValues({ref: values[ref] for ref in values if ref in self._columns})
        declared = _index(self._declared)
        self._doubt_common_values(declared)
        parts = _index([*self._parts_of_names(), *self._events(), *self._deeds(), *_stems(declared)])
        derived = {word: parts[word] for word in parts if word not in self._stored} | _index(_inflected(declared))
        self.business = derived | declared | _index(self._own_words(role.words))

    def knows(self, spelt: str) -> bool:
        return spelt in self.business or spelt in self._stored or spelt in grammar()

    def stored(self, spelt: str) -> list[Pick]:
        """The stored values that are spelt so: one pick for each column, but not a login beside the name."""
        picks = [Pick(self._columns[ref], values) for ref, values in self._stored.spelt(spelt)]
        labelled = {pick.column.table for pick in picks if self.is_label(pick.column)}
        return [pick for pick in picks if pick.column.table not in labelled or self._is_asked_by(pick.column)]

    def is_label(self, column: Column) -> bool:
        return Noun(self._catalog.tables[column.table]).names(column)

    def has_few_values(self, column: Column) -> bool:
        return 1 < len(self._stored.by_column.get(column.ref, ())) <= FEW_VALUES

    def holds_names(self, column: Column) -> bool:
        """Whether it has many values, and the project gives no sign that people ask by them."""
        return len(self._stored.by_column.get(column.ref, ())) > FEW_VALUES and not self._is_asked_by(column)

    def count_of(self, words: Iterable[str]) -> list[str]:
        """The metrics that the project calls the number of these things."""
        spellings = [spelling for word in words for spelling in (word, plural(word))]
        names = keys([form.format(word) for word in spellings for form in forms("count")])
        senses = (sense for name in names for sense in self.business.get(name, ()))
        return list(dict.fromkeys(sense["metric"] for sense in senses if "metric" in sense))

    def words_to_offer(self, tables: Collection[str]) -> Iterator[str]:
        """The project's words for its definitions, and for what these tables can be cut by."""
        for word, sense in self._declared:
            if noun := sense.get("noun"):
                offered = noun.table in tables and (isinstance(noun.subject, Table) or noun.subject.kind == "text")
            elif pick := sense.get("pick"):
                offered = not set(pick.values).isdisjoint(self._stored.by_column.get(pick.column.ref, ()))
            else:
                offered = "rule" not in sense
            if offered:
                yield word.replace("_", " ")

    def values_to_offer(self) -> Iterator[str]:
        return (value for seen in self._stored.by_column.values() for value in seen)

    def _is_asked_by(self, column: Column) -> bool:
        return bool(column.spec.words()) or self.is_label(column)

    def _doubt_common_values(self, declared: dict[str, list[Tags]]) -> None:
        """A value that is called by a word which questions need, such as 高 or IN, counts as merely stored."""
        for word in declared.keys() & grammar().keys():
            picks = [sense["pick"] for sense in declared[word] if "pick" in sense]
            if len(picks) == len(declared[word]) and not grammar()[word].tags.keys() <= {"buy", "sell"}:
                for pick in picks:
                    self._stored.add(pick.column.ref, word, pick.values)
                del declared[word]

    def _events(self) -> Iterator[tuple[str, Tags]]:
        """The "opened" of opened_at and of open_date."""
        for table in self._catalog.tables.values():
            for column in table.columns.values():
                verb = f"{event[1]}ed" if column.kind in TEMPORAL and (event := _EVENT.match(column.name)) else None
                if verb and (verb not in grammar() or "arrived" in grammar()[verb].tags):
                    yield verb, {"event": column.ref}

    def _deeds(self) -> Iterator[tuple[str, Tags]]:
        """The "rented" of a table of rentals."""
        for table in self._catalog.tables.values():
            for word in words_for(table.info.name, table.spec) if table.time else ():
                if (deed := _DEED.fullmatch(singular(word.casefold()))) and f"{deed[1]}ed" not in grammar():
                    yield f"{deed[1]}ed", {"deed": table}

    def _definitions(self) -> Iterator[tuple[str, Tags]]:
        project = self._catalog.project
        for name, metric in project.metrics.items():
            yield from ((word, {"metric": name}) for word in words_for(name, metric))
        for name, segment in project.segments.items():
            yield from ((word, {"segment": name}) for word in words_for(name, segment))
        for name, period in project.periods.items():
            yield from ((word, {"named_period": period}) for word in words_for(name, period))
        for name, rule in project.rules.items():
            spoken = name.replace("_", " ")
            removed = (spoken.removeprefix(prefix) for prefix in forms("removal") if spoken.startswith(prefix))
            yield from ((word, {"rule": name}) for word in (*rule.words(), *removed))

    def _nouns(self) -> Iterator[tuple[str, Tags]]:
        foreign = {f"{join.many}.{column}" for join in self._catalog.joins for column in join.many_columns}
        for table in self._catalog.tables.values():
            twin = self._columns.get(f"{table.name}.{table.info.name}")
            subject: Table | Column = twin if twin and not table.label else table
            for word in words_for(table.info.name, table.spec):
                yield word, {"noun": Noun(subject, plural=singular(word) != word)}
        for column in self._columns.values():
            # The words for a foreign key, and for the column city of the table city, belong to the table.
            unnamed = column.ref in foreign or column.name == column.table
            words = column.spec.words() if unnamed else words_for(column.name, column.spec)
            yield from ((word, {"noun": Noun(column)}) for word in words)

    def _parts_of_names(self) -> Iterator[tuple[str, Tags]]:
        """The 会员 of 会员等级, and the "managed" of manager."""
        for column in self._columns.values():
            for word in (column.name, *column.spec.words()):
                parts = [word[:2], word[-2:]] if script_of(word) == "zh" and len(word) > 3 else []
                parts += [f"{doer[1]}ed"] if (doer := _DOER.fullmatch(word)) else []
                yield from ((part, {"name_part": column}) for part in parts if part not in grammar())

    def _values(self) -> Iterator[tuple[str, Tags]]:
        for column in self._columns.values():
            for value, synonyms in column.spec.values.items():
                spelt = (value,) if any(map(str.isalpha, value)) else ()
                yield from ((word, {"pick": Pick(column, (value,))}) for word in (*spelt, *synonyms))
            for name, group in column.spec.groups.items():
                yield from (
                    (word, {"pick": Pick(column, group.values, pooled=(name,))}) for word in words_for(name, group)
                )

    @staticmethod
    def _own_words(words: Mapping[str, str]) -> Iterator[tuple[str, Tags]]:
        for word, metric in words.items():
            yield from ((form, {"metric": metric}) for form in (word, plural(word), singular(word)))


def words_for(name: str, spec: Named) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*spec.words(), name, _CAMEL.sub(" ", name))))


def _inflected(declared: Mapping[str, list[Tags]]) -> Iterator[tuple[str, Tags]]:
    for word, senses in declared.items():
        if word.endswith(("ion", "ment")):  # regional, departmental
            yield from ((f"{word}al", {"noun": Noun(s["noun"].subject, mark="by")}) for s in senses if "noun" in s)
        if word.startswith(("average ", "avg ")):
            rest = word.partition(" ")[2]
            yield from ((f"{prefix} {rest}", sense) for prefix in ("average", "avg") for sense in senses)
        for form, many in ((plural(word), True), (singular(word), False)):
            for sense in senses if form != word and form not in grammar() else ():
                if "noun" in sense:
                    yield form, {"noun": Noun(sense["noun"].subject, many)}
                else:
                    yield form, {**sense, "short_name": True} if "metric" in sense and not many else sense


def _stems(declared: Mapping[str, list[Tags]]) -> Iterator[tuple[str, Tags]]:
    for word, senses in declared.items():
        for metric in (sense["metric"] for sense in senses if "metric" in sense):
            for cut in range(2, len(word)) if script_of(word) == "zh" else ():
                things = (word[cut:].removesuffix(ending) for ending in forms("plain_count"))
                if word[cut:] in forms("measure") or any("noun" in s for t in things for s in declared.get(t, ())):
                    yield word[:cut], {"stem": Stem(metric, word[cut:])}
            if len(word) > 2 and word[2:] in forms("money") and word[0] not in grammar():  # 退了多少钱
                yield word[0], {"stem": Stem(metric, word[1:], bare=True)}
            if phrasal := _PHRASAL.fullmatch(word):
                verb, particle = phrasal.groups()
                pasts = (f"{verb}ed", f"{verb}{verb[-1]}ed")
                yield from ((f"{past} {particle}", {"stem": Stem(metric, "")}) for past in pasts)
                yield f"{verb} {particle}s", {"metric": metric}


def _index(entries: Iterable[tuple[str, Tags]]) -> dict[str, list[Tags]]:
    listed = list(entries)
    senses: dict[str, list[Tags]] = {}
    for spelt, (_, sense) in zip(keys([word for word, _ in listed]), listed, strict=True):
        if sense not in senses.setdefault(spelt, []):
            senses[spelt].append(sense)
    return senses
