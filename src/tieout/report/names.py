"""What metrics, columns, values and conditions are called, in one language."""

import re
from dataclasses import dataclass, replace
from typing import Any

from tieout.catalog.model import Catalog, Column
from tieout.language.periods import STANDARD, Calendar, Grain, Period
from tieout.language.scripts import Language, script_of
from tieout.project.kinds import TEMPORAL
from tieout.project.open_questions import in_language
from tieout.project.specs import Named
from tieout.report.dates import period_name
from tieout.report.messages import listed, say
from tieout.report.model import DEFAULT_DISPLAY, Display
from tieout.report.numbers import PERCENT, POINTS, NumberFormat, number
from tieout.semantic import row_count_title
from tieout.semantic.messages import MESSAGES
from tieout.semantic.model.parts import read_part_name
from tieout.semantic.query import DIFFERENCES, FRACTIONS, Aspect, Filter, ListQuery, MetricQuery, Threshold

# Control characters drive terminals, and the bidirectional ones reorder the text around them.
_UNPRINTABLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_LISTED_VALUES = 8


def one_line(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text).strip()


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def ranks_within(query: MetricQuery) -> bool:
    """Whether each period or group has a ranking of its own."""
    return bool(query.partition() and query.limit)


def _synonyms(column: Column, value: str) -> tuple[str, ...]:
    """Of a stored value, or of a named group of them."""
    group = column.spec.groups.get(value)
    return group.words() if group else column.spec.values.get(value, ())


@dataclass(frozen=True)
class DisplayNames:
    catalog: Catalog
    language: Language
    display: Display = DEFAULT_DISPLAY
    row_counts: tuple[tuple[str, str], ...] = ()
    calendar: Calendar = STANDARD
    average_per: Grain | None = None
    age: str = ""
    """The one age at which cohorts are measured, in words."""

    def for_query(self, query: MetricQuery | None, calendar: Calendar = STANDARD) -> "DisplayNames":
        row_counts, average_per = (query.row_counts, query.average_per) if query else ((), None)
        age = self.cohort_age(query, query.age) if query and query.age is not None else ""
        return replace(self, row_counts=row_counts, average_per=average_per, calendar=calendar, age=age)

    def cohort_age(self, query: MetricQuery, age: int) -> str:
        return self.say(f"age.{query.age_unit or query.grain or 'month'}", count=age)

    def period(self, period: Period | None, *, adverb: bool = False) -> str:
        return period_name(period, self.language, self.calendar, adverb=adverb)

    def grain(self, grain: Grain) -> str:
        return self.say(f"grain.fiscal_{grain}" if self.calendar.is_fiscal(grain) else f"grain.{grain}")

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.language, **values)

    def listed(self, items: list[str], last: str = "and") -> str:
        return listed(items, self.language, last)

    def some(self, items: list[str], last: str = "and") -> str:
        """A list that may be too long to give in full."""
        if len(items) <= _LISTED_VALUES:
            return self.listed(items, last)
        return self.say("and_others", first=self.say("comma").join(items[:_LISTED_VALUES]))

    def ordinal(self, place: int) -> str:
        last = 0 if place % 100 in (11, 12, 13) else place % 10
        return self.say("ordinal", place=place, suffix={1: "st", 2: "nd", 3: "rd"}.get(last, "th"))

    def metric(self, name: str) -> str:
        title, spec = self._metric(name), self.catalog.project.metrics.get(name)
        if self.age and spec and spec.cohort:
            return self.say("age.metric", age=self.age, metric=title)
        return self.say(f"average.{self.average_per}", metric=title) if self.average_per else title

    def _metric(self, name: str) -> str:
        if table := self.catalog.tables.get(dict(self.row_counts).get(name, "")):
            return row_count_title(table, self.language)
        if name not in self.catalog.project.metrics and (named := read_part_name(name)):
            return MESSAGES.say(f"part.{named[1]}", self.language, metric=self.metric(named[0]))
        return self._display(self.catalog.project.metrics.get(name), name)

    def segment(self, name: str) -> str:
        return self._display(self.catalog.project.segments.get(name), name)

    def rule(self, name: str) -> str:
        """With its description, and never its SQL, which may name what the caller is not to see."""
        if name.startswith("role:"):
            return self.say("role_rule", role=name.removeprefix("role:"))
        spec = self.catalog.project.rules.get(name)
        title = self._display(spec, name) if spec and spec.words() else name
        if spec and spec.description:
            return self.say("aside", text=title, aside=one_line(spec.description).rstrip(".。"))
        return title

    def answer(self, name: str) -> str:
        """What a person chose for an open question about a status. The choice may have been undone since."""
        question = self.catalog.project.open_questions.get(name)
        if not (question and question.column and question.chosen):
            return name
        chosen = in_language(question.chosen.text, self.language)
        return self.say("filter.in", column=self.column(question.column), values=chosen)

    def _display(self, spec: Named | None, name: str) -> str:
        return spec.display(name, self.language) if spec else name

    def measure(self, metric: str, aspect: Aspect) -> str:
        return self.say(f"aspect.{aspect}", metric=self.metric(metric))

    def unit(self, metric: str | None, aspect: str) -> str | None:
        spec = self.catalog.project.metrics.get(metric or "")
        unit = spec.unit if spec else None
        return PERCENT if aspect in FRACTIONS else POINTS if aspect in DIFFERENCES and unit == PERCENT else unit

    def find(self, ref: str | None) -> Column | None:
        """None, too, for a column that has left the catalog since the result was stored."""
        table, _, name = (ref or "").rpartition(".")
        if not (found := self.catalog.tables.get(table)):
            return None
        return found.columns.get(name) or (found.weekday if name == found.weekday.name else None)

    def column(self, ref: str) -> str:
        """A table, or a `table.column`. The column that names a table's rows goes by the table's name."""
        if ref in self.catalog.tables:
            return self.catalog.tables[ref].display(self.language)
        if not (column := self.find(ref)):
            return ref
        table = self.catalog.tables[column.table]
        if column is table.label and not column.spec.words():
            return table.display(self.language)
        return column.display(self.language)

    def value(self, column: Column | None, value: Any) -> str:
        """A stored value, or its first synonym in the language if it is not in that language itself."""
        if value is None:
            return self.say("null")
        spellings = [str(value).lower(), str(int(value))] if isinstance(value, bool) else [str(value)]
        text = self.say(spellings[0]) if isinstance(value, bool) else one_line(spellings[0])
        synonyms = [word for key in spellings for word in _synonyms(column, key)] if column else []
        if not synonyms:
            return text if text.strip() else self.say("blank")
        if isinstance(value, str) and any(map(str.isalpha, text)) and script_of(text) == self.language:
            return text
        return next((word for word in synonyms if script_of(word) == self.language), text)

    def values(self, condition: Filter) -> str:
        column = self.find(condition.column)
        return self.some([self.value(column, value) for value in condition.values], "together")

    def filter(self, condition: Filter) -> str:
        key = condition.op if condition.op.isidentifier() else "compared"
        relation = self.say(f"relation.{condition.op}") if key == "compared" else ""
        column = self.column(condition.column)
        return self.say(f"filter.{key}", column=column, relation=relation, values=self.values(condition))

    def conditions(self, query: MetricQuery | ListQuery) -> dict[str, list[str]]:
        """What narrows the rows, by the field of the query that holds it."""
        return {
            "filters": [self.filter(condition) for condition in query.filters],
            "segments": [self.say("filter.segment", segment=self.segment(name)) for name in query.segments],
            "without_segments": [self.say("filter.without", segment=self.segment(n)) for n in query.without_segments],
        }

    def list_order(self, query: ListQuery) -> str | None:
        if not (query.order and (column := self.find(query.order.column))):
            return None
        keys = ("latest", "earliest") if column.kind in TEMPORAL else ("descending", "ascending")
        key = (
            "alphabetical" if column.kind == "text" and not query.order.descending else keys[not query.order.descending]
        )
        return self.say(f"reading.{key}", measure=column.display(self.language))

    def part(self, query: MetricQuery) -> str:
        """The rows whose share is asked for."""
        return self.say("comma").join(
            self.values(condition)
            if condition.op == "in" and self._has_only_words(condition)
            else self.filter(condition)
            for condition in query.share_of
        )

    @staticmethod
    def _has_only_words(condition: Filter) -> bool:
        return all(isinstance(value, str) and number(value) is None for value in condition.values)

    def threshold(self, threshold: Threshold) -> str:
        number_format = NumberFormat(self.language, self.display, self.unit(threshold.metric, threshold.of))
        return self.say(
            "threshold",
            measure=self.measure(threshold.metric, threshold.of),
            relation=self.say(f"relation.{threshold.op}"),
            bound=number_format.unrounded(threshold.value),
        )

    def split_grouping(self, query: MetricQuery) -> tuple[list[str], list[str]]:
        """The groupings that a ranking is within, and those that are ranked."""
        titles, within = dict(zip(query.groupings(), self.grouping(query), strict=True)), query.partition()
        return [titles[each] for each in within], [title for each, title in titles.items() if each not in within]

    def grouping(self, query: MetricQuery) -> list[str]:
        return [*([self.grain(query.grain)] if query.grain else []), *map(self.column, query.group_by)]
