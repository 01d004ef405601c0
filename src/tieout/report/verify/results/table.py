"""One result, indexed by the words that name its rows and columns."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from tieout.report.model import Cell
from tieout.report.table import ReportTable
from tieout.report.verify.results.columns import BLANK, ColumnReader, Dimension, Measure, Rows
from tieout.report.verify.results.periods import ALWAYS, Dating, lies_back
from tieout.report.verify.results.statement import read_statement
from tieout.report.verify.scope import Label, Moment, Relative, Scope
from tieout.report.verify.words import words
from tieout.report.verify.words.glossary import Glossary
from tieout.report.verify.words.lexicon import Sense, Strength, fold, general_lexicon, plurals, spellings, spoken
from tieout.report.verify.words.numbers import currencies_of


@dataclass(frozen=True)
class Wording:
    """The words that say which measure a figure is of."""

    named: Sense | None = None
    favoured: tuple[Sense, ...] = ()
    recalled: tuple[Sense, ...] = ()
    """From earlier clauses. They choose for a percentage, which every column has."""
    money: bool = False


class Table:
    def __init__(self, sheet: ReportTable, glossary: Glossary, today: date) -> None:
        self.result, meaning, query = sheet.result, sheet.metadata, sheet.query
        self._today, self._glossary = today, glossary
        self.statement = read_statement(sheet.result.sql, sheet.result.columns, glossary.syntax)
        columns = ColumnReader(self.statement, glossary).read(sheet)
        self._fields = {field.name: field for field in sheet.columns}
        self.dimensions = [column for column in columns if isinstance(column, Dimension)]
        self.measures = _without_lone_aspects([column for column in columns if isinstance(column, Measure)])
        asked = query and query.period
        self.dating = Dating.of(Moment.between(asked.start, asked.end)) if asked else self.statement.dating
        self.period, self.order = self.dating.period, self.statement.order
        self.segments = [item.name for item in meaning.evidence if item.kind == "segment"]
        if query and query.order:
            sorted_by = (m for m in self.measures if (m.family, m.role) == (query.order.metric, query.order.of))
            self.order = next(((measure.name, query.order.descending) for measure in sorted_by), None)
        self.compared = Moment.between(meaning.compared.start, meaning.compared.end) if meaning.compared else None
        self.cut = not sheet.complete
        """Some rows of the whole are missing."""

    @cached_property
    def rows(self) -> Rows:
        """Without the totals that ROLLUP or UNION put among them."""
        labelled = (dimension.rows.items() for dimension in self.dimensions)
        totals = {row for items in labelled for value, rows in items if _is_total(value) for row in rows}
        return tuple(row for row in range(len(self.result.rows)) if row not in totals)

    @cached_property
    def moments(self) -> list[Moment | None] | None:
        """The period of each row. A year and a month may stand in two columns."""
        dated = [dimension.moments for dimension in self.dimensions if dimension.moments]
        if len(dated) < 2:
            return dated[0] if dated else None
        return [_joined(first, second) for first, second in zip(*dated[:2], strict=True)]

    def is_of(self, said: Sequence[Moment]) -> bool:
        """Whether the rows, taken together, are of these dates."""
        return self.dating.allows(said, self._today.timetuple()[:3])

    def may_be_called(self, span: Moment) -> bool:
        """Unlike a day that is written out, "yesterday" is never just the date of the text."""
        if span.is_day and (self.period or self.moments):
            held = (self.period, self.compared, *(self.moments or ()))
            return any(each and each.first == span.first and each.last in (span.last, ALWAYS.last) for each in held)
        return not (self.period and span.covers(self.period)) or self.is_of([span])

    def is_compared_with(self, scope: Scope) -> bool:
        """A comparison with the month before is none with last year."""
        said = (name for name in scope if isinstance(name, Relative) and name.looks_back)
        return not (self.compared and self.period) or all(lies_back(self.compared, self.period, each) for each in said)

    def currencies(self, column: str) -> frozenset[str]:
        """Those that its metric's unit may mean. A column that bears a metric's name by right is that metric."""
        field = self._fields[column]
        named = None if field.lookalike else self._glossary.lexicon.get(fold(spoken(column)))
        metric = field.metric or next(iter(named.metrics if named else ()), None)
        unit = field.table.names.unit(metric, field.metadata.role) or ""
        return currencies_of(fold(unit)) or frozenset(re.findall("^[A-Z]{3}$", unit))

    @property
    def has_namesakes(self) -> bool:
        """Some rows have all the same labels, so words cannot name just one of them."""
        return bool(self.dimensions) and len(set(zip(*(each.values for each in self.dimensions), strict=True))) < len(
            self.rows
        )

    def phrases(self) -> Iterator[tuple[str, Sense]]:
        for dimension in self.dimensions:
            sense = Sense(things=frozenset({f"output:{dimension.name}"}))
            yield from ((word, sense) for word in spellings(dimension.name))
            for value in () if dimension.moments else dimension.rows:
                sense = Sense(label=Label(frozenset({value}), dimension.key))
                if value == BLANK:
                    yield from ((word, sense) for word in words().cues["blank"])
                elif not (value.isdigit() or _is_total(value)):
                    yield from ((word, sense) for word in (plurals(value) if _is_noun(value) else [value]))
        for measure in self.measures:
            if len(measure.name) > 1 and not (measure.moment or measure.labels):
                yield from _names_of(measure, {each.name.lower() for each in self.measures})

    def find(self, label: Label) -> tuple[Dimension, set[int]] | None:
        holding = [dimension for dimension in self.dimensions if not label.values.isdisjoint(dimension.rows)]
        if not holding:
            return None
        dimension = next((each for each in holding if each.key == label.dimension), holding[0])
        return dimension, {row for value in label.values for row in dimension.rows.get(value, ())}

    def choose(self, wording: Wording, *, one: bool = False) -> list[Measure]:
        """The measures that the words may mean. With `one`, silence means the leading measure, and not any."""
        measures = [measure for measure in self.measures if not (wording.money and measure.money is False)]
        if wording.named:
            if not (named := _named(measures, wording.named)):
                return [measure for measure in measures if _could_be(measure, wording.named)]
            # "Customers" are not `active_customers` while a column has just that name, unless "active" is said too.
            said = {thing for sense in (wording.named, *wording.favoured) for thing in sense.things}
            return _families(named, [measure for measure in named if f"output:{measure.name}" in said]) or named
        for sense in wording.favoured:
            if favoured := _named(measures, sense):
                return favoured
        if not one:
            return measures
        recalled = {measure for sense in wording.recalled for measure in _named(measures, sense)}
        return [m for m in measures if m in recalled] or _families(measures, self.leading(measures))

    def leading(self, measures: Sequence[Measure]) -> list[Measure]:
        """The one that the rows are sorted by, or else the first, and the first in money."""
        values = [measure for measure in measures if measure.role == "value"]
        sorted_by = [measure for measure in values if self.order and measure.name == self.order[0]]
        return sorted_by or values[:1] + [measure for measure in values if measure.money][:1]

    def groups(self, rows: Iterable[int], dimension: Dimension) -> list[Rows]:
        grouped = defaultdict(list)
        for row in rows:
            if dimension.values[row] != BLANK:
                grouped[dimension.values[row]].append(row)
        return [tuple(group) for group in grouped.values()]

    def cells(self, column: str, rows: Rows) -> list[Cell]:
        return [self._fields[column].cells[row] for row in rows]

    def missing_ahead(self, measure: Measure, *, from_top: bool) -> int | None:
        """How many rows that the result lacks rank before all that it holds. None if some may rank anywhere."""
        if not self.cut:
            return 0
        return self.statement.offset if self.order == (measure.name, from_top) else None


def _names_of(measure: Measure, taken: set[str]) -> Iterator[tuple[str, Sense]]:
    """A column's name, and as hints the words in it that mean nothing else: the "late" of `late_pct`."""
    lexicon, name = general_lexicon(), spoken(measure.name).lower()
    known, things = lexicon.get(name), frozenset({f"output:{measure.name}"})
    sense = replace(measure.sense, things=things, strength=Strength.NAME)
    if known and known.cues:  # a column called `total` or `share` does not make that word the name of a measure
        sense = replace(sense, strength=Strength.NONE)
    elif not known and measure.whole and re.fullmatch("[a-z]+s", name):
        yield from ((word, replace(sense, strength=Strength.COUNTER)) for word in spellings(name))
    yield from ((word, sense) for word in {measure.name, name, re.sub(r"\bavg\b", "average", name)})
    counts = measure.whole and "count" in measure.sense.concepts  # `visit_count` is so many visits
    strength = Strength.COUNTER if counts else Strength.HINT
    for word in name.split() if " " in name else ():
        if (
            word in words().durations
            or word in words().measured_in
            or (len(word) > 2 and word.isalpha() and not (word in taken or lexicon.get(word)))
        ):
            yield from ((each, Sense(things=things, strength=strength)) for each in spellings(word))


def _named(measures: Sequence[Measure], sense: Sense) -> list[Measure]:
    exact = [measure for measure in measures if measure.sense.things & sense.things]
    kin = [measure for measure in measures if measure.sense.is_like(sense)]
    general = bool(sense.concepts) and not sense.is_specific
    return _families(measures, exact or kin or [m for m in measures if general and m.money == sense.money])


def _could_be(measure: Measure, sense: Sense) -> bool:
    """Nothing says what the column is, so the words cannot be held against it."""
    return not measure.sense.is_specific and (None in (measure.money, sense.money) or measure.money == sense.money)


def _families(measures: Sequence[Measure], chosen: Sequence[Measure]) -> list[Measure]:
    """With their other aspects. A bare `share` or `growth` column is taken to belong to them."""
    families = {measure.family for measure in chosen}
    return [m for m in measures if m.family in families or (chosen and not m.family and m.role != "value")]


def _without_lone_aspects(measures: list[Measure]) -> list[Measure]:
    """`last_month_sales` is the previous value only beside a current one, and `late_pct` is a rate, not a share."""
    current = {measure.family for measure in measures if measure.role == "value"}

    def settled(measure: Measure) -> Measure:
        if measure.family in current:
            return measure
        if measure.role == "previous" and (measure.family or not current):
            return replace(measure, role="value")
        shares = sum(filter(None, measure.values)) * (measure.percent_scale or 0)
        if measure.role == "share" and measure.family and not measure.sense.concepts and round(shares, 1) != 1:
            return replace(measure, role="value", additive=False)
        return measure

    return list(map(settled, measures))


def _is_noun(value: str) -> bool:
    return len(value) > 2 and value.replace(" ", "").isalpha()


def _is_total(value: str) -> bool:
    sense = general_lexicon().get(value)
    return bool(sense and ("total" in sense.cues or value == "grand total"))


def _joined(first: Moment | None, second: Moment | None) -> Moment | None:
    if first and second and first.dimension == "year":
        return second if second.year else second.in_year(first.year)
    return first.in_year(second.year) if first and second and not first.year else first
