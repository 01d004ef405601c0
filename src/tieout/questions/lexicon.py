"""The project's words that a role's questions may use: names, synonyms, derived forms and stored values."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple, Self

from tieout.catalog import Catalog, Column, Table
from tieout.language.identifiers import headline, words
from tieout.language.nouns import plural, singular
from tieout.language.scripts import script_of
from tieout.language.spelling import keys
from tieout.project import Caller
from tieout.project.kinds import TEMPORAL
from tieout.project.specs import Named
from tieout.questions.glossary import names_counted_things
from tieout.questions.measures import Measure, names_of
from tieout.questions.phrases import MetricStem, NounPhrase, NumberPhrase, Phrase, SegmentPhrase, ValuePhrase, is_table
from tieout.questions.words import classes_of, common_words, forms

FEW_VALUES = 50
"""A column with more values than this may hold names, and any word can be somebody's name."""

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_REPORT_TITLE = re.compile(r"[ _]by[ _]|^(month|quarter|year)ly[ _]|^各", re.IGNORECASE)
"""A sheet called "Sales by region" must not hide the question that has the same words."""
_PHRASAL = re.compile(r"([a-z]{3,}) ?(up|in|out)s")


class Sense(NamedTuple):
    """One meaning of a project's word: a phrase, a word class with its grade, or both."""

    phrase: Phrase | None
    word_class: str | None = None
    grade: str | bool = True


Entries = Iterator[tuple[str, Sense]]
Index = dict[str, list[Sense]]


class Lexicon:
    def __init__(
        self, catalog: Catalog, measures: Mapping[str, Measure], caller: Caller, values: Mapping[str, Sequence[str]]
    ) -> None:
        self._catalog, self._measures = catalog, measures
        self._columns = {
            column.ref: column
            for table in catalog.tables.values()
            for column in table.columns.values()
            if column.spec.mask is None and column.kind not in TEMPORAL and column.kind != "other"
        }
        self._values = {ref: seen for ref, seen in values.items() if ref in self._columns}
        # There may be 100,000 values on every cold start, so the work for each is left to `dict` and `set`.
        self._spellings = {ref: _by_key(seen) for ref, seen in self._values.items()}
        self.declared = [*self._definitions(), *self._nouns(), *self._named_values()]
        declared = _index(self.declared)
        self._demote_common_values(declared)
        self._stored = set[str]().union(*self._spellings.values())
        parts = _index([*self._parts_of_names(), *_stems(declared)])
        derived = {word: parts[word] for word in parts if word not in self._stored} | _index(_inflected(declared))
        for word, sense in self.key_names():  # beside a column of that name, which may be another table's
            named = [each.phrase for each in declared.get(word, ())]
            if named and all(isinstance(each, NounPhrase) and not each.is_table for each in named):
                declared[word].append(sense)
        for word in declared.keys() & derived.keys():  # "payments" are a table's rows, though they name their amount
            if all(isinstance(each.phrase, Measure) and _is_drafted_sum(each.phrase) for each in declared[word]):
                declared[word] += [each for each in derived[word] if is_table(each.phrase)]
        own_words = catalog.project.role_of(caller).words.items()
        own = (
            (form, Sense(measures[name])) for word, name in own_words for form in (word, plural(word), singular(word))
        )
        self.senses = derived | declared | _index(own)

    def with_senses(self, more: Index) -> Self:
        wider = copy(self)
        wider.senses = self.senses | more
        return wider

    @property
    def columns(self) -> Iterable[Column]:
        """Those that a question may group or filter by."""
        return self._columns.values()

    def categories(self) -> Iterator[tuple[Column, Sequence[str]]]:
        """The columns that have few values, with those."""
        return ((self._columns[ref], seen) for ref, seen in self._values.items() if len(seen) <= FEW_VALUES)

    def key_names(self) -> Entries:
        """The "status" of issues.status_id, which points at issue_statuses, and the 负责人 of a key's comment."""
        paths = Counter((join.many, join.one) for join in self._catalog.joins)
        for join in (each for each in self._catalog.joins if not each.many_columns[1:] and each.many != each.one):
            column = self._catalog.tables[join.many].columns.get(join.many_columns[0])
            key = None if paths[join.many, join.one] == 1 else join.foreign_keys[0]
            for name in (join.many_columns[0], headline(column.description if column else None)):
                word = " ".join(each for each in words(name) if each not in forms("key"))
                word = word.removesuffix(f" {singular(join.one.casefold())}")  # salesRepEmployeeNumber
                if word and word not in common_words():
                    noun = NounPhrase(self._catalog.tables[join.one], key=key)
                    yield word, Sense(noun, "key_of", f"{join.many}.{word}")

    def knows(self, word: str) -> bool:
        return word in self.senses or word in self._stored or word in common_words()

    def has_word_for(self, word: str, phrase: Phrase) -> bool:
        """Whether the project itself calls something of that kind so. Numbers need no word."""
        if isinstance(phrase, ValuePhrase) and word in self._stored:
            return True
        return isinstance(phrase, NumberPhrase) or any(
            type(each.phrase) is type(phrase) for each in self.senses.get(word, ())
        )

    def stored_values(self, word: str) -> list[ValuePhrase]:
        """One for each column that has values with this key, but not a login beside the name."""
        columns = self._spellings.items() if word in self._stored else ()
        found = [ValuePhrase(self._columns[ref], spellings[word]) for ref, spellings in columns if word in spellings]
        labelled = {value.table for value in found if self.is_label(value.column)}
        return [value for value in found if value.table not in labelled or self._is_asked_by(value.column)]

    def values_holding(self, word: str) -> Iterator[tuple[Column, list[str]]]:
        """For each column, the keys of the values that have the word in them."""
        for ref, text in self._joined_keys.items():
            if word in text:
                yield self._columns[ref], [name for name in self._spellings[ref] if word in name]

    @cached_property
    def _joined_keys(self) -> dict[str, str]:
        return {ref: "\n".join(spellings) for ref, spellings in self._spellings.items()}

    def is_label(self, column: Column) -> bool:
        return NounPhrase(self._catalog.tables[column.table]).names(column)

    def has_few_values(self, column: Column) -> bool:
        return 1 < len(self._values.get(column.ref) or column.spec.values) <= FEW_VALUES

    def has_two_values(self, column: Column) -> bool:
        return len(self._values.get(column.ref) or column.spec.values) == 2

    def holds_names(self, column: Column) -> bool:
        """Whether it has many values, and the project gives no sign that people ask by them."""
        return len(self._values.get(column.ref, ())) > FEW_VALUES and not self._is_asked_by(column)

    def counts_of(self, ref: str) -> list[Measure]:
        """The metrics that the project calls the number of a table's rows, or of a column's values."""
        if table := self._catalog.tables.get(ref):
            return self.counts_called(words_for(table.info.name, table.spec))
        column = self._columns.get(ref)
        counts = self.counts_called(words_for(column.name, column.spec)) if column else []
        return [count for count in counts if column and count.is_distinct and count.rows.name == column.table]

    def counts_called(self, words: Iterable[str]) -> list[Measure]:
        names = keys([form.format(each) for word in words for each in (word, plural(word)) for form in forms("count")])
        phrases = (sense.phrase for name in names for sense in self.senses.get(name, ()))
        found = dict.fromkeys(phrase for phrase in phrases if isinstance(phrase, Measure))
        return [each for each in found if each.is_count] or list(found)  # "payments" may also name their amount

    def words_to_offer(self, tables: Collection[str]) -> Iterator[str]:
        """The project's words for its definitions, and for what these tables can be grouped by."""
        for word, sense in self.declared:
            match sense.phrase:
                case NounPhrase() as noun:
                    offered = noun.table in tables and noun.is_dimension
                case ValuePhrase() as value:
                    offered = not set(value.values).isdisjoint(self._values.get(value.column.ref, ()))
                case _:
                    offered = sense.word_class != "rule"
            if offered:
                yield word.replace("_", " ")

    def values_to_offer(self) -> Iterator[str]:
        return (value for seen in self._values.values() for value in seen)

    def _is_asked_by(self, column: Column) -> bool:
        return bool(column.spec.words()) or self.is_label(column)

    def _demote_common_values(self, declared: Index) -> None:
        """A value whose synonym is a word that questions need, such as 高 or IN, counts as merely stored."""
        for word in declared.keys() & common_words().keys():
            values = [sense.phrase for sense in declared[word] if isinstance(sense.phrase, ValuePhrase)]
            if len(values) == len(declared[word]) and not classes_of(word) <= {"buy", "sell"}:
                for value in values:
                    spellings = self._spellings.setdefault(value.column.ref, {})
                    spellings[word] = tuple(dict.fromkeys((*spellings.get(word, ()), *map(str, value.values))))
                del declared[word]

    def _definitions(self) -> Entries:
        project = self._catalog.project
        for name, metric in project.metrics.items():
            # A metric that somebody adds keeps its name, though `init` gave that word to another.
            is_drafted = metric.source == "data_evidence"
            for word in words_for(name, metric):
                if not is_drafted or word == name or word not in project.metrics:
                    yield word, Sense(self._measures[name])
        for name, segment in project.segments.items():
            phrase = SegmentPhrase(name, self._catalog.any_table(segment.table).name)
            yield from ((word, Sense(phrase)) for word in words_for(name, segment))
        for name, period in project.periods.items():
            yield from ((word, Sense(None, "named_period", name)) for word in words_for(name, period))
        for name, rule in project.rules.items():
            spoken = name.replace("_", " ")
            removed = (spoken.removeprefix(prefix) for prefix in forms("removal") if spoken.startswith(prefix))
            yield from ((word, Sense(None, "rule", name)) for word in (*rule.words(), *removed))

    def _nouns(self) -> Entries:
        foreign = {f"{join.many}.{column}" for join in self._catalog.joins for column in join.many_columns}
        for table in self._catalog.tables.values():
            twin = self._columns.get(f"{table.name}.{table.info.name}")
            subject: Table | Column = twin if twin and not table.label else table
            for word in words_for(table.info.name, table.spec):
                if not (self._catalog.project.data_files and _REPORT_TITLE.search(word)):
                    yield word, Sense(NounPhrase(subject, plural=singular(word) != word))
        for column in self._columns.values():
            # The words for a foreign key, and for the column city of the table city, belong to the table.
            unnamed = column.ref in foreign or column.name == column.table
            words = column.spec.words() if unnamed else words_for(column.name, column.spec)
            yield from ((word, Sense(NounPhrase(column))) for word in words)

    def _named_values(self) -> Entries:
        for column in self._columns.values():
            for value, synonyms in column.spec.values.items():
                words = (value, *synonyms) if any(map(str.isalpha, value)) else synonyms
                yield from ((word, Sense(ValuePhrase(column, (value,)))) for word in words)
            for name, group in column.spec.groups.items():
                phrase = ValuePhrase(column, group.values, as_listed=(name,))
                yield from ((word, Sense(phrase)) for word in words_for(name, group))

    def _parts_of_names(self) -> Entries:
        """The 会员 of 会员等级, and the 取消 of 已取消."""
        for column in self._columns.values():
            for value, synonyms in column.spec.values.items():
                short = (
                    word.removeprefix(mark) for word in synonyms for mark in forms("done") if word.startswith(mark)
                )
                yield from ((word, Sense(ValuePhrase(column, (value,), doubtful=True))) for word in short if word[1:])
            firsts = (word[:2] for word in names_of(column) if script_of(word) == "zh" and len(word) > 3)
            yield from ((word, Sense(None, "name_part", column.ref)) for word in firsts if word not in common_words())


def _is_drafted_sum(measure: Measure) -> bool:
    return measure.spec.source == "data_evidence" and (measure.spec.sql or "").startswith("SUM(")


def words_for(name: str, spec: Named) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*spec.words(), name, _CAMEL.sub(" ", name))))


def date_names(column: Column) -> tuple[str, ...]:
    """`init` lists no words for a date, so its comment gives one."""
    return (*words_for(column.name, column.spec), *filter(None, [headline(column.description)]))


def _inflected(declared: Index) -> Entries:
    for word, senses in declared.items():
        nouns = [sense.phrase.subject for sense in senses if isinstance(sense.phrase, NounPhrase)]
        others = [sense for sense in senses if not isinstance(sense.phrase, NounPhrase)]
        if word.endswith(("ion", "ment")):  # regional, departmental
            yield from ((f"{word}al", Sense(NounPhrase(subject, mark="by"))) for subject in nouns)
        for form, many in ((plural(word), True), (singular(word), False)):
            if form != word and form not in common_words():
                for sense in others:
                    is_short = isinstance(sense.phrase, Measure) and not many
                    yield form, Sense(sense.phrase, "short_name") if is_short else sense
                yield from ((form, Sense(NounPhrase(subject, many))) for subject in nouns)


def _stems(declared: Index) -> Entries:
    nouns = {word for word, senses in declared.items() if any(isinstance(each.phrase, NounPhrase) for each in senses)}
    for word, senses in declared.items():
        for measure in (sense.phrase for sense in senses if isinstance(sense.phrase, Measure)):
            for at in range(2, len(word)) if script_of(word) == "zh" else ():
                rest = word[at:]
                # 下单 stands for the count 下单客户, but 退款 not for the amount 退款运费.
                ends = (end for end in forms("plain_count") if measure.is_count or rest.endswith(end))
                things = (rest.removesuffix(end) for end in ends)
                if rest in forms("measure") or not nouns.isdisjoint(things):
                    is_plain, is_counted = rest in forms("plain_count"), names_counted_things(word[:at])
                    yield word[:at], Sense(MetricStem(measure, rest, is_plain=is_plain, is_counted=is_counted))
            if len(word) > 2 and word[2:] in forms("money") and word[0] not in common_words():  # 退了多少钱
                yield word[0], Sense(MetricStem(measure, word[1:], bare=True))
            if phrasal := _PHRASAL.fullmatch(word):
                verb, particle = phrasal.groups()
                pasts = (f"{verb}ed", f"{verb}{verb[-1]}ed")
                yield from ((f"{past} {particle}", Sense(MetricStem(measure, "", is_plain=True))) for past in pasts)
                yield f"{verb} {particle}s", Sense(measure)


def _index(entries: Iterable[tuple[str, Sense]]) -> Index:
    listed = list(entries)
    index: dict[str, dict[Sense, None]] = {}
    for word, (_, sense) in zip(keys([word for word, _ in listed]), listed, strict=True):
        index.setdefault(word, {})[sense] = None
    return {word: list(senses) for word, senses in index.items()}


def _by_key(values: Sequence[str]) -> dict[str, tuple[str, ...]]:
    folded = keys(values)
    found: dict[str, tuple[str, ...]] = dict(zip(folded, zip(values, strict=True), strict=True))
    if len(found) < len(values):  # Smith and SMITH
        for word, value in zip(folded, values, strict=True):
            if value not in found[word]:
                found[word] += (value,)
    return found
