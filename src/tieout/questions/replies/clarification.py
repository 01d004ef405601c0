"""Clarifying questions: which reading or which record is meant, and which option a reply picks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from tieout.catalog import Catalog, Column
from tieout.language.numerals import numeral_value, read_ordinal
from tieout.language.periods import Period
from tieout.language.scripts import Language, script_of
from tieout.language.spelling import keys
from tieout.questions.context import ProjectView, changed
from tieout.questions.messages import say
from tieout.questions.outcome import Ambiguous, Option, Understood
from tieout.questions.text import key
from tieout.questions.words import forms
from tieout.semantic.duplicate_labels import DuplicateLabels
from tieout.semantic.query import Filter, ListQuery, MetricQuery, Query, RowQuery

MAX_REPLY_LENGTH = 40
SIGNS = {"in": "=", "not_in": "≠"}

Duplicates = dict[Filter, DuplicateLabels]


@dataclass(frozen=True)
class Clarifier:
    project: ProjectView
    previous: Query | None
    language: Language

    def which_reading(self, readings: Sequence[Understood]) -> Ambiguous:
        return self.among(readings, "which_reading" if len(readings) > 1 else "this_reading")

    def among(self, readings: Sequence[Understood], prompt: str, **parts: str) -> Ambiguous:
        labels = _labels([reading.query for reading in readings], self.project.catalog, self.language)
        return self.ask(prompt, map(Option, labels, readings), **parts)

    def ask(self, prompt: str, options: Iterable[Option], **parts: str) -> Ambiguous:
        """An option that adds up records of one name says so, since nothing more is asked once it is chosen."""
        plain = tuple(options)
        noted = tuple(
            replace(option, label=option.label + self._say("label.comma") + self._together(duplicates))
            if (duplicates := self._duplicates(option.reading))
            else option
            for option in plain
        )
        is_among_drafts = noted == plain and all(self._is_drafted(option.reading.query) for option in plain)
        return Ambiguous(self._say(f"ask.{prompt}", **parts), noted, is_among_drafts)

    def _is_drafted(self, query: Query) -> bool:
        drafts = {name for name, spec in self.project.catalog.project.metrics.items() if spec.source == "data_evidence"}
        return isinstance(query, MetricQuery) and drafts.issuperset(query.metrics)

    def which_record(self, reading: Understood) -> Ambiguous | None:
        """The options are each record, a row for each, and all of them as one. None if no name is shared."""
        query, duplicates = reading.query, self._duplicates(reading)
        if not (isinstance(query, MetricQuery) and duplicates):
            return None
        (named, first), *more = duplicates.items()
        prompt = self._say("ask.shared_name", name=first.name, table=first.table.display(self.language))
        options = [] if more else list(self._each_record(query, named, first))
        if options:
            columns = self._say("label.list").join(column.display(self.language) for column in first.columns)
            prompt += self._say("ask.identified_by", columns=columns)
        selects = query.order or query.having or query.share
        if not selects and all(each.op == "in" and each in query.filters for each in duplicates):
            group_by = (*query.group_by, *(each.table.name for each in duplicates.values()))
            options.append((self._say("ask.duplicates_apart"), changed(query, group_by=group_by)))
        options.append((self._together(duplicates), query))
        return Ambiguous(prompt, tuple(Option(label, replace(reading, query=meant)) for label, meant in options))

    def _duplicates(self, reading: Understood) -> Duplicates:
        """The filters that would take several records for one. Those of the previous question were settled there."""
        project, query, settled, duplicates = self.project, reading.query, _filters(self.previous), {}
        for named in (each for each in _filters(query) if each not in settled):
            groups = {named.column, project.catalog.column(named.column).table}
            has_own_rows = named.op == "in" and isinstance(query, MetricQuery) and groups & set(query.group_by)
            if not has_own_rows and (found := project.layer.duplicate_labels(named, project.caller, reading.waive)):
                duplicates[named] = found
        return duplicates

    def _each_record(
        self, query: MetricQuery, named: Filter, found: DuplicateLabels
    ) -> Iterator[tuple[str, MetricQuery]]:
        for record in found.records:
            keyed = Filter(column=found.columns[0].ref, op=named.op, values=(record[0], *found.others))
            filters = {
                field: tuple(keyed if each == named else each for each in getattr(query, field))
                for field in ("filters", "share_of")
            }
            label = self._say("label.comma").join(str(value) for value in record if value is not None)
            yield label, changed(query, **filters)

    def _together(self, duplicates: Duplicates) -> str:
        names = self._say("label.list").join(each.name for each in duplicates.values())
        return self._say("ask.duplicates_together", name=names)

    def _say(self, message: str, **parts: object) -> str:
        return say(message, self.language, **parts)


def choose(reply: str, count: int) -> int | None:
    """The index that "B", 选B, "2", 第二个 or "the first one" picks among `count` options."""
    if len(reply) > MAX_REPLY_LENGTH:
        return None
    padding = "|".join(map(re.escape, sorted(keys(forms("reply")), key=len, reverse=True)))
    places = {letter: n for n, letter in enumerate(ascii_lowercase, 1)} | dict.fromkeys(forms("last_place"), count)
    for word in re.findall("|".join([*forms("last_place"), r"[a-z0-9]+|\w"]), text := key(reply)):
        ordinal = read_ordinal(word)
        place = places.get(word) or (ordinal.value if ordinal and ordinal.end == len(word) else numeral_value(word))
        if place and place <= count and re.fullmatch(rf"(?:{padding}|\W)*{word}(?:{padding}|\W)*", text):
            return int(place) - 1
    return None


def _filters(query: Query | None) -> tuple[Filter, ...]:
    return (*query.filters, *query.share_of) if isinstance(query, MetricQuery) else ()


def _labels(queries: Sequence[Query], catalog: Catalog, language: Language) -> list[str]:
    """Each query in a few words. If two come out the same, as with two columns called city, identifiers are used."""
    spoken = [_QueryLabel(catalog, language, exact=False).of(query) for query in queries]
    if len(set(spoken)) == len(spoken):
        return spoken
    return [_QueryLabel(catalog, language, exact=True).of(query) for query in queries]


class _QueryLabel:
    def __init__(self, catalog: Catalog, language: Language, *, exact: bool) -> None:
        self._catalog, self._language, self._exact = catalog, language, exact

    def of(self, query: Query) -> str:
        if isinstance(query, RowQuery):
            return self._say("record", name=self._dimension(query.table), key=query.key)
        if isinstance(query, ListQuery):
            return self._say("comma").join(self._records(query))
        return self._say("comma").join((*self._rows(query), *self._figures(query)))

    def _records(self, query: ListQuery) -> Iterator[str]:
        yield self._say("records", name=self._metric(query.metric) if query.metric else self._dimension(query.table))
        yield from self._selection(query)
        if order := query.order:
            yield self._say("descending" if order.descending else "ascending", name=self._dimension(order.column))
        if query.limit:
            yield self._say("limit", count=query.limit)

    def _selection(self, query: MetricQuery | ListQuery) -> Iterator[str]:
        yield self._period(query.period)
        yield from map(self._filter, query.filters)
        yield from map(self._segment, query.segments)
        yield from (self._say("without", name=self._segment(name)) for name in query.without_segments)
        yield from (self._say("via", name=self._dimension(self._catalog.column(ref).table)) for ref in query.via[:1])

    def _rows(self, query: MetricQuery) -> Iterator[str]:
        yield self._list([self._metric(name) for name in query.metrics])
        if query.average_per:
            yield self._say("average_per", unit=self._say(query.average_per))
        if query.age is not None:
            yield self._say("age", count=query.age, unit=self._say(query.age_unit or query.grain or "month"))
        yield from self._selection(query)
        groups = [*map(self._dimension, query.group_by), *([self._say(query.grain)] if query.grain else [])]
        yield self._say("by", name=self._list(groups)) if groups else self._say("in_total")

    def _figures(self, query: MetricQuery) -> Iterator[str]:
        if isinstance(query.compare, Period):
            yield self._say("against", name=self._period(query.compare))
        elif query.compare:
            yield self._say(query.compare)
        if query.share_of:
            yield self._say("share_of", name=self._list([self._filter(part) for part in query.share_of]))
        for each in query.calculations():
            if each.is_flag:
                yield self._say(each.option, name=self._metric(query.metrics[0]))
        for kept in query.having:
            yield f"{self._say(kept.of, name=self._metric(kept.metric))} {kept.op} {kept.value:,.15g}"
        if order := query.order:
            figure = self._say(order.of, name=self._metric(order.metric))
            yield self._say("descending" if order.descending else "ascending", name=figure)
        if query.order and query.order.place:
            yield self._say("place", place=query.order.place)
        elif query.limit:
            yield self._say("limit", count=query.limit)
        if query.within:
            groups = [self._say(ref) if ref == query.grain else self._dimension(ref) for ref in query.within]
            yield self._say("within", name=self._list(groups))

    def _period(self, period: Period | None) -> str:
        if period is None:
            return self._say("all_time")
        return self._say("range", start=period.start or "…", end=period.end or "…")

    def _filter(self, written: Filter) -> str:
        column = self._catalog.column(written.column)
        if written.op in ("is_null", "not_null"):
            return self._say("empty" if written.op == "is_null" else "filled", name=self._dimension(written.column))
        values = self._list([self._value(column, str(value)) for value in written.values])
        return f"{self._dimension(written.column)} {SIGNS.get(written.op, written.op)} {values}"

    def _value(self, column: Column, value: str) -> str:
        """A stored value or a group of them, by a word in the language if the project has one."""
        group = column.spec.groups.get(value)
        words = (value, *(group.words() if group else column.spec.values.get(value, ())))
        return next((word for word in words if script_of(word) == self._language), value)

    def _metric(self, name: str) -> str:
        spec = self._catalog.project.metrics[name]
        spoken = spec.display(name, self._language)
        return f"{spoken} ({spec.description or name})" if self._exact else spoken

    def _segment(self, name: str) -> str:
        return name if self._exact else self._catalog.project.segments[name].display(name, self._language)

    def _dimension(self, ref: str) -> str:
        if self._exact:
            return ref
        if ref in self._catalog.tables:
            return self._catalog.tables[ref].display(self._language)
        column = self._catalog.column(ref)
        table = self._catalog.tables[column.table]
        if table.base and table.label is not column:  # the origin's city, or the destination's
            return f"{table.display(self._language)} {column.display(self._language)}"
        return (table if table.label is column else column).display(self._language)

    def _list(self, names: list[str]) -> str:
        return self._say("list").join(names)

    def _say(self, message: str, **parts: object) -> str:
        return say(f"label.{message}", self._language, **parts)
