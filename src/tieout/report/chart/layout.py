"""Where a result's rows go in a chart: which labels run along the axis, which give colours, and which rows fit."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

from tieout.report.table import ReportColumn, ReportTable, joined_labels
from tieout.semantic.query import MetricQuery

BARS = 30
SERIES = 8
_ISO_DAY = re.compile(r"\d{4}-\d\d(-\d\d([T ]00:00:00)?)?")


@dataclass(frozen=True)
class ChartLayout:
    table: ReportTable
    cited: Collection[int]
    axis: list[ReportColumn]
    colour: list[ReportColumn]
    over_time: bool = False

    @cached_property
    def categories(self) -> list[str]:
        return joined_labels(self.axis) or [""] * self.table.size

    @cached_property
    def series(self) -> list[str]:
        return joined_labels(self.colour) or [""] * self.table.size

    @cached_property
    def times(self) -> list[tuple[Any, ...]]:
        return _times(self.axis)

    @cached_property
    def dated(self) -> bool:
        """Real dates get a scale of time, so that a gap between them shows."""
        return self.over_time and _holds_days(self.axis[0])

    @cached_property
    def figures(self) -> list[ReportColumn]:
        """The columns that answer the question: what it ranks or picks rows by, or else each metric's main figure."""
        table, query = self.table, self.table.query
        asked = _deciding_columns(table, query) if query else []
        main = [each for each in table.measures if not query or each.metadata.role == query.main_figure()]
        rest = [each for each in main if each.metric is None or each.metric not in {own.metric for own in asked}]
        return [each for each in (*asked, *rest) if any(value is not None for value in each.numbers)]

    @cached_property
    def rows(self) -> list[int]:
        """As many as can be read."""
        return [row for row in self._on_axis if self.series[row] in self._drawn_series]

    @cached_property
    def other_rows(self) -> list[int]:
        """Those that are drawn added up, as one more series."""
        rows = [row for row in self._on_axis if self.series[row] not in self._drawn_series]
        return rows if self._can_add else []

    @property
    def is_cohorts(self) -> bool:
        return bool(self.colour) and self.axis[0].metadata.role == "age"

    def adds_up(self, column: ReportColumn) -> bool:
        """Whether its series are parts of a whole. Rows of free SQL may overlap, or have their own total among them."""
        by_period = self.over_time and column.metadata.additive_by_group and column.metadata.role == "value"
        return self.table.query is not None and self.table.complete and (column.adds_up or by_period)

    @cached_property
    def _can_add(self) -> bool:
        """A comparison is drawn as growth and a target as attainment, which do not add up."""
        compared = self.table.query and self.table.query.compare
        targeted = self.table.query and self.table.query.against_target
        return not (compared or targeted) and all(map(self.adds_up, self.figures))

    @cached_property
    def _drawn_series(self) -> set[str]:
        if self.is_cohorts:
            return set(self.series)
        too_many = len(set(self.series)) > SERIES
        return self._largest(self.series, SERIES - (too_many and self._can_add))

    @cached_property
    def _on_axis(self) -> list[int]:
        if self.over_time:
            return [row for row, time in enumerate(self.times) if None not in time]
        room = max(BARS // len(self._drawn_series), SERIES)
        in_order = self.table.sorted_by or not self.table.query
        kept = set(list(dict.fromkeys(self.categories))[:room]) if in_order else self._largest(self.categories, room)
        return [row for row, category in enumerate(self.categories) if category in kept]

    def _largest(self, labels: list[str], count: int) -> set[str]:
        """Those that the answer names, and then the largest over all their rows."""
        sizes: defaultdict[str, Decimal] = defaultdict(Decimal)
        for label, value in zip(labels, self.figures[0].numbers, strict=True):
            sizes[label] += abs(value or Decimal(0))
        named = {labels[row] for row in self.cited}
        return set(sorted(sizes, key=lambda label: (label not in named, -sizes[label]))[:count])


def layout_of(table: ReportTable, cited: Collection[int]) -> ChartLayout | None:
    """None for one row with no target, for records, and for rows that their labels cannot tell apart."""
    labels, layout = table.labels, partial(ChartLayout, table, cited)
    if table.size == 1 and table.query and table.query.against_target:
        return layout(labels, [])
    if table.size < 2 or (table.metadata.query and not table.query) or len(set(joined_labels(labels))) < table.size:
        return None
    if (age := table.column("age")) and not table.sorted_by:
        return layout([age], [column for column in labels if column is not age], over_time=True)
    times = [column for column in labels if column.is_calendar or _holds_days(column)]
    # A year and a month may stand in two columns.
    times = times if all(column.kind == "integer" for column in times) else times[:1]
    if times and _runs_in_time(table, times):
        return layout(times, [column for column in labels if column not in times], over_time=True)
    if groupings := table.two_groupings:
        first, last = groupings
        return layout(first, last) if len(set(joined_labels(last))) <= SERIES else layout(last, first)
    return layout(labels, [])


def _deciding_columns(table: ReportTable, query: MetricQuery) -> list[ReportColumn]:
    deciding = [query.order] if query.order else [each for each in query.having if each.of != "value"]
    return list(dict.fromkeys(filter(None, (table.column(each.of, each.metric) for each in deciding))))


def _times(columns: Sequence[ReportColumn]) -> list[tuple[Any, ...]]:
    return list(zip(*(column.values for column in columns), strict=True))


def _holds_days(column: ReportColumn) -> bool:
    return all(value is None or (isinstance(value, str) and _ISO_DAY.fullmatch(value)) for value in column.values)


def _runs_in_time(table: ReportTable, columns: list[ReportColumn]) -> bool:
    """The best five days are a ranking, and a line through them would mean nothing."""
    times = [time for time in _times(columns) if None not in time]
    if len(set(map(str, times))) < 2:
        return False
    if table.query:
        return table.query.order is None and not table.query.having
    if len({tuple(map(type, time)) for time in times}) > 1:
        return False
    if len(table.labels) > len(columns):
        return len(set(times)) < len(times)
    return times in (sorted(times), sorted(times, reverse=True))
