"""The results, indexed by what a text can name: rows by their labels and periods, and columns by their terms."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import permutations, takewhile
from typing import Any

from tieout.catalog import Column
from tieout.language.periods import STANDARD, Period
from tieout.language.scripts import HAN
from tieout.report.dates import period_name
from tieout.report.numbers import number
from tieout.report.table import ReportColumn, ReportTable
from tieout.report.verify.dates import may_be_called, span_of, stored_period, weekdays, widened
from tieout.report.verify.words import fold, is_of_kind, terms_of

TIME = "time"
MAX_PAIRED_COLUMNS = 8
MAX_LABEL_LENGTH = 80
MAX_EQUAL_CELLS = 20
_TOTAL_ROW = re.compile(r"(?:grand )?total|all|overall|合计|总计|全部")
_NUMBERED = {"(?i)quarter|季": "季度", "(?i)month|月": "月"}
_AGO = {"(?i)year|年": "last year", "(?i)day|week|month|quarter|[日周月季]": "last period"}
_CUES = {"previous": "previous", "change": "pace", "growth": "pace", "share": "share", "running_total": "running"}


@dataclass(frozen=True)
class RowLabel:
    """Picks the rows that have one of these values: folded text, or a `Period` in the dimension of time."""

    dimension: str
    values: frozenset[Any]

    def covers(self, other: "RowLabel | None") -> bool:
        if other and self.dimension == other.dimension == TIME:
            return all(any(own.covers(each) for own in self.values) for each in other.values)
        return other is not None and self.values >= other.values

    @property
    def span(self) -> Period:
        return span_of(self.values)

    def __str__(self) -> str:
        names = sorted(period_name(each, "en") if self.dimension == TIME else each for each in self.values)
        return " + ".join(names[:5] + ["…"] * (len(names) > 5))


def label_of(dimension: str, *values: object) -> RowLabel:
    return RowLabel(dimension, frozenset(values))


class Scope(frozenset[RowLabel]):
    """The rows that have all of these labels, which are of different dimensions. With none, every row."""

    @property
    def dimensions(self) -> set[str]:
        return {label.dimension for label in self}

    def get(self, dimension: str) -> RowLabel | None:
        return next(iter(self.only(dimension)), None)

    def only(self, *dimensions: str) -> "Scope":
        return Scope(label for label in self if label.dimension in dimensions)

    def without(self, *dimensions: str) -> "Scope":
        return Scope(label for label in self if label.dimension not in dimensions)

    def replaced(self, *labels: RowLabel) -> "Scope":
        return Scope((*self.without(*(label.dimension for label in labels)), *labels))

    def __str__(self) -> str:
        return ", ".join(sorted(map(str, self)))


class Series:
    """A column of quantities, and what its name and metadata say about it."""

    def __init__(self, column: ReportColumn, grid: "Grid") -> None:
        self.column, self.grid, self.numbers = column, grid, column.numbers
        names, metadata, aggregate = column.table.names, column.metadata, column.metadata.derivation.aggregate
        source = names.find(metadata.column)
        spec = names.catalog.project.metrics.get(column.metric or "") or (source and source.spec)
        words = {word: stored_period(fold(word), grid.year) for word in re.findall(r"\d+月|[^\W_]+", column.name)}
        self._named_period = next(filter(None, words.values()), None)
        own_name = " ".join(word for word, period in words.items() if not period)
        parsed = [terms_of(name) for name in (own_name, *(spec.words() if spec else ()))]
        self.names = [] if column.lookalike else [terms for terms, _ in parsed]
        self.terms = frozenset(term for terms in self.names for term in terms)
        self.cues = parsed[0][1] | {_CUES.get(metadata.role), "average" if aggregate == "avg" else None}
        self.is_change = bool(self.cues & {"rise", "fall", "pace", "change"}) and "net" not in self.cues
        self.is_earlier = bool(self.cues & {"previous", "year_ago", "former"}) and not self.is_change
        self.ago = next((cue for name, cue in _AGO.items() if self.is_earlier and re.search(name, column.name)), "")
        """The cue for the period that its name gives, as that of `sales_last_year` does."""
        self.is_whole = all(value == value.to_integral_value() for value in filter(None, self.numbers))
        self.is_money = column.format.currency or is_of_kind(self.terms, "money")
        is_count = aggregate == "count" or is_of_kind(self.terms, "counts")
        self.is_count = is_count and self.is_whole and not self.is_money
        is_fraction = column.format.fractional or (column.largest <= 1 and not self.is_whole)
        self.is_rate = is_fraction or (bool(self.cues & {"rate", "share", "pace"}) and metadata.role != "change")
        may_be_percent = self.is_rate or not (column.largest > 100 or is_count or self.is_money or aggregate == "sum")
        self.percent_scales = () if not may_be_percent else (1, 100) if column.largest <= 5 else (100,)
        """A column may hold a percentage as 0.35 or as 35."""
        self.adds_up = column.adds_up and not self.cues & {"average", "median", "running", "per"}
        self.adds_up &= "share" in self.cues or not (self.is_rate or "price" in self.terms)
        is_lookalike = column.lookalike and not self.is_count
        self.is_identified = column.metric or is_lookalike or is_of_kind(self.terms, "exclusive")
        """Its measure is known, so that the name of another cannot mean it."""
        self.polarity = -1 if is_of_kind(self.terms, "unwelcome") else int(is_of_kind(self.terms, "welcome"))
        self.siblings = [self]
        """The columns that hold the same measure, for another period or in another result."""

    @cached_property
    def period(self) -> Period | None:
        """The days that its values are of, unless its rows have periods of their own."""
        metadata, whole = self.column.metadata, self.grid.period
        if metadata.role == "previous":
            return self.column.table.metadata.compared
        if (own := metadata.derivation.selection.period) and (whole or own.is_closed):
            return own.overlap(whole or own)
        is_unknown = self.is_earlier or metadata.derivation.selection.has_other_dates
        return self._named_period or (None if is_unknown else whole)

    @cached_property
    def ratio_of(self) -> tuple["Series", "Series"] | None:
        """The two columns of which it is the quotient in every row, as a failure rate is of failures and attempts."""
        for top, bottom in permutations([each for each in self.grid.series if each.adds_up][:MAX_PAIRED_COLUMNS], 2):
            rows = zip(self.numbers, top.numbers, bottom.numbers, strict=True)
            factors = [float(own * b / a) for own, a, b in rows if own and a and b]
            if factors and all(0.98 < each < 1.02 or 98 < each < 102 for each in factors):
                return top, bottom
        return None

    @cached_property
    def actual(self) -> "Series | None":
        """If it is a target, the column that it is set for: the nearest to it in name, and then in size."""
        size = self.column.largest
        others = (each for each in self.grid.series if not ("target" in each.terms or each.is_earlier))
        alike = [each for each in others if size / 3 < each.column.largest < size * 3 and not each.is_change]
        ranked = sorted(alike, key=lambda each: (-len(each.terms & self.terms), abs(each.column.largest - size)))
        return ranked[0] if ranked and "target" in self.terms else None

    def is_unlike(self, other: "Series") -> bool:
        """Money and a count have no sum, difference or percentage."""
        return (self.is_money and other.is_count) or (self.is_count and other.is_money)

    def may_be_part_of(self, *wholes: "Series") -> bool:
        """Whether it is a count, and no larger than one of these."""
        is_smaller = any(self.column.largest <= whole.column.largest for whole in wholes)
        return self.is_whole and not self.is_money and is_smaller

    @cached_property
    def _sorted(self) -> list[tuple[Decimal, int]]:
        return sorted((value, row) for row, value in enumerate(self.numbers) if value is not None)

    def between(self, low: Decimal, high: Decimal) -> list[tuple[Decimal, int]]:
        """Values in this range, with their rows."""
        first = bisect_left(self._sorted, (low, 0))
        return [cell for cell in self._sorted[first : first + MAX_EQUAL_CELLS] if cell[0] <= high]


class Grid:
    """One result. Each axis gives every row its value in one dimension."""

    def __init__(self, table: ReportTable, results: "ResultIndex") -> None:
        self.table, self._today = table, results.today
        query, outline = table.query, table.metadata.outline
        self.period = (query.period or Period()) if query else outline.selection.period if outline else None
        self.year = min((self.period or Period()).last, self._today).year
        self.axes: dict[str, list[Any]] = {}
        labels = [each for each in table.columns if not each.is_measure or each.metadata.derivation.is_group_key]
        self.dimensions = dict.fromkeys(self._add_time_axis(labels), TIME)
        for column in (each for each in labels if each not in self.dimensions):
            self.dimensions[column] = results.add_dimension(column, self.axes)
            self.axes[self.dimensions[column]] = list(map(_label_text, column.values))
        kept = [(each.column, each.values) for each in query.filters if each.op == "in"] if query else []
        self._filters: dict[str, list[frozenset[str]]] = defaultdict(list)
        for ref, values in [*kept, *(outline.selection.values if outline else ())]:
            self._filters[ref].append(results.add_values(ref, values, table.names.find(ref)))
        texts = [axis for dimension, axis in self.axes.items() if dimension != TIME]
        totals = [row for row in range(table.size) if any(_TOTAL_ROW.fullmatch(axis[row]) for axis in texts)]
        self.total_row = totals[0] if len(totals) == 1 < table.size else None
        self.rows = tuple(row for row in range(table.size) if row != self.total_row)
        self.keys, self.select = self._keys(), lru_cache(maxsize=256)(self._select)
        self.index: dict[str, dict[Any, list[int]]] = {dimension: {} for dimension in self.axes}
        for dimension, row in ((dimension, row) for dimension in self.axes for row in self.rows):
            self.index[dimension].setdefault(self.axes[dimension][row], []).append(row)
        self.series = [Series(column, self) for column in table.measures]
        ordered = [each for each in self.series if table.sorted_by and each.column is table.sorted_by[0]]
        self.main = [*ordered, *self.series, Series(table.columns[0], self)][0]

    def _add_time_axis(self, labels: list[ReportColumn]) -> list[ReportColumn]:
        """Returns the columns that it is made of. A month's or a quarter's number may have its year beside it."""
        table = self.table
        if table.query and (grain := table.query.grain) and (own := table.column("period")) and any(own.values):
            self._has_years = True
            self.axes[TIME] = [each and Period.from_label(each, grain, table.metadata.calendar) for each in own.values]
            return [own]
        years = [each for each in labels if each.is_calendar and re.search("(?i)year|^yr?$|年", each.name)][:1]
        in_years = [int(each or 1) % 9999 or 1 for each in years[0].numbers] if years else [self.year] * self.table.size
        for column in sorted(labels, key=years.count):
            unit = next((unit for name, unit in _NUMBERED.items() if re.search(name, column.name)), "")
            texts = [text + unit * (text.isdigit() and len(text) < 3) for text in map(_label_text, column.values)]
            is_code = column.is_identifier or (column.kind == "integer" and not column.is_calendar)
            read = zip(texts, map(stored_period, texts, in_years), strict=True)
            periods = [period for _, period in takewhile(lambda each: each[1] or not each[0], read)]
            if len(periods) == len(texts) and any(periods) and not is_code:
                self._has_years = bool(years or self.period or re.search(r"\d{4}", max(texts)))
                self.axes[TIME] = widened(periods)
                return [column, *years]
        return []

    def _keys(self) -> list[str]:
        """The fewest dimensions, from the left, that tell the rows apart."""
        self.axes["row"] = [f"row {row + 1}" for row in range(self.table.size)]
        keys, distinct = list[str](), 1
        for dimension in self.axes:
            if (more := len(set(zip(*(self.axes[key] for key in (*keys, dimension)), strict=True)))) > distinct:
                keys, distinct = [*keys, dimension], more
        return keys

    @cached_property
    def sequence(self) -> tuple[str, list[Any]] | None:
        """The dimension along which values rise and fall, with its values in order: time, or else numbered labels."""
        if TIME in self.axes:
            return TIME, sorted(filter(None, self.index[TIME]), key=lambda period: period.first)
        numbered = (key for key in self.keys if all(re.search(r"\d|day$|^周", each) for each in self.index[key]))
        return next(((key, list(self.index[key])) for key in numbered if key != "row"), None)

    def scope_of(self, row: int) -> Scope:
        return Scope(label_of(key, self.axes[key][row]) for key in self.keys if self.axes[key][row] is not None)

    def _select(self, scope: Scope, series: Series | None = None) -> tuple[int, ...]:
        """The rows of a scope. There are none if the result is about something else."""
        picks, is_foreign = [], False
        for label in scope.without(TIME):
            if index := self.index.get(label.dimension):
                picks.append([row for value in label.values for row in index.get(value, ())])
            elif label.dimension not in self._filters:
                is_foreign = True
            elif not any(kept <= label.values for kept in self._filters[label.dimension]):
                return ()
        # Another result's label may describe the rows that are picked here, or stand for an id in a filter.
        by_id = any(value.isdigit() for lists in self._filters.values() for kept in lists for value in kept)
        if is_foreign and not (picks or by_id):
            return ()
        if time := scope.get(TIME):
            period = series.period if series else self.period
            is_earlier = series and series.is_earlier and period and time.covers(label_of(TIME, period))
            is_all = is_earlier and TIME not in self.axes
            picks.append(list(self.rows) if is_all else self._rows_in(time.values, period))
        return tuple(sorted(set(picks[0]).intersection(*picks))) if picks else self.rows

    def _rows_in(self, said: frozenset[Period], period: Period | None) -> list[int]:
        if (index := self.index.get(TIME)) is None:
            return list(self.rows) if said and (not period or may_be_called(period, span_of(said), self._today)) else []
        if said <= index.keys():
            return [row for each in said for row in index[each]]
        said = said if self._has_years else frozenset(each.in_year(self.year) for each in said if each.is_closed)
        # A week belongs to the month that it starts in, and any period goes by its first day.
        starts = (own for own in index if own for each in said if own.first in each and 7 in (own.days, each.days + 6))
        inside = (own for own in index if own for each in said if each.covers(own) or each.covers(period or Period()))
        return [row for own in {*starts, *inside} for row in index[own]]


class ResultIndex:
    def __init__(self, tables: Sequence[ReportTable], today: date) -> None:
        self.today = today
        self.calendar = next((table.metadata.calendar for table in tables if table.query), STANDARD)
        self.fiscal_calendar = tables[0].names.catalog.project.calendar(fiscal=True) if tables else STANDARD
        self.values: dict[str, set[Any]] = defaultdict(set)
        """For each dimension, the values that the rows have."""
        self.spellings: dict[str, dict[RowLabel, str]] = defaultdict(dict)
        """For each folded phrase, the labels that it may name, and how each is spelled."""
        self.dimension_terms: dict[str, str] = {}
        self.grids = [Grid(table, self) for table in tables]
        self.series = [series for grid in self.grids for series in grid.series]
        self.terms = frozenset(term for series in self.series for term in series.terms)
        self.values[TIME] = {period for grid in self.grids for period in grid.axes.get(TIME, ()) if period}
        for name, days in weekdays(self.values[TIME]):
            self.spellings.setdefault(name, {label_of(TIME, *days): name})
        self.periods = [*self.values[TIME], *{each.period or Period() for each in self.series} - {Period()}]
        self.compared_numbers = {value for table in tables for value in _compared_numbers(table)}
        amounts = [each for each in self.series if not (each.is_change or each.cues & {"share", "running"})]
        for series, other in permutations(amounts[:100], 2):
            is_alike = other.terms == series.terms or (other.is_earlier and other.terms <= series.terms)
            is_apart = other.grid is not series.grid or other.is_earlier or series.is_earlier
            is_apart |= other.period != series.period
            if is_alike and is_apart and (other.is_rate, other.adds_up) == (series.is_rate, series.adds_up):
                series.siblings.append(other)

    def add_dimension(self, column: ReportColumn, taken: Iterable[str]) -> str:
        """Columns of different results are one dimension if they share a value."""
        values, source = set(map(_label_text, column.values)), column.table.names.find(column.metadata.column)
        words = {value for value in values if value and not value.isdigit()}
        shared = (name for name, known in self.values.items() if name not in taken and known & words)
        dimension = next(shared, column.metadata.column or column.name)
        dimension += f" {column.position}" * (dimension in (*taken, TIME, "row"))
        self.values[dimension] |= self.add_values(dimension, column.values, source)
        names = (column.name, column.title, *(source.spec.words() if source else ()))
        self.dimension_terms |= {term: dimension for name in names for term in terms_of(name)[0]}
        return dimension

    def add_values(self, dimension: str, values: Iterable[Any], source: Column | None) -> frozenset[str]:
        """With the project's synonyms and groups, and without an ending that they all share: 华东 for 华东区."""
        stored = {_label_text(value): str(value) for value in values}
        spelled = [(spelling, {value}) for value, spelling in stored.items() if not _TOTAL_ROW.fullmatch(value)]
        spelled += [(each[: -len(ending)], named) for ending in _shared_endings(stored) for each, named in spelled]
        for value, synonyms in source.spec.values.items() if source else ():
            spelled += [(word, {fold(value)}) for word in (value, *synonyms)]
        for name, group in source.spec.groups.items() if source else ():
            spelled += [(word, {*map(fold, (name, *group.values))}) for word in (name, *group.words())]
        for spelling, named in spelled:
            if len(spelling) <= MAX_LABEL_LENGTH and "" not in named:
                for phrase in (fold(spelling), fold(spelling).replace("_", " ")):
                    self.spellings[phrase][label_of(dimension, *named)] = spelling
        return frozenset(stored)


def _compared_numbers(table: ReportTable) -> Iterable[Decimal]:
    if not (query := table.query):
        return table.metadata.outline.compared_numbers if table.metadata.outline else ()
    values = [*(each.value for each in query.having), *(value for each in query.filters for value in each.values)]
    return [exact for value in values if (exact := number(value)) is not None]


def _shared_endings(labels: Collection[str]) -> list[str]:
    """The last words, or Chinese characters, that every label has after two characters of its own."""
    first = min(labels) if len(labels) > 1 else ""
    endings = (first[at:] for at, char in enumerate(first) if char == " " or HAN.match(char))
    return [ending for ending in endings if all(label[2:].endswith(ending) for label in labels)]


def _label_text(value: Any) -> str:
    is_whole = isinstance(value, float) and value.is_integer()
    return "" if value is None else fold(str(int(value) if is_whole else value)).strip()
