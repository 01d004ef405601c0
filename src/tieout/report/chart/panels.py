"""Which figures share an axis, and the points that draw them."""

import math
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NotRequired, TypedDict

from tieout.language.messages import capitalized
from tieout.report.chart.layout import ChartLayout
from tieout.report.chart.style import INK, MUTED, PALETTE
from tieout.report.table import ReportColumn

_AGAINST = {"previous": MUTED, "year_ago": PALETTE[1], "target": INK}
"""What a value can be measured against, with its colour."""
_COMPARABLE = 5
"""A figure that is this many times smaller than another would lie flat on their shared axis."""


class Point(TypedDict):
    """One datum of a chart."""

    label: str
    series: str
    value: float | None
    text: str
    """The value as the table prints it."""
    date: NotRequired[str]
    row: NotRequired[int]
    column: NotRequired[str]
    """With `row`, its cell. A sum of other rows has none."""
    incomplete: NotRequired[bool]
    target: NotRequired[bool]


@dataclass(frozen=True)
class Panel:
    layout: ChartLayout
    columns: list[ReportColumn]

    @property
    def title(self) -> str | None:
        first = self.columns[0]
        one_metric = all(column.metadata.role in _AGAINST for column in self.columns[1:])
        return first.header if one_metric else first.format.unit_heading or None

    @property
    def adds_up(self) -> bool:
        """Whether its points are parts of a whole."""
        is_whole = len(self.columns) == 1 and self.layout.adds_up(self.columns[0])
        return is_whole and all((point["value"] or 0) >= 0 for point in self.points)

    @cached_property
    def points(self) -> list[Point]:
        return [*(self._point(column, row) for column in self.columns for row in self.layout.rows), *self._others()]

    @cached_property
    def colours(self) -> dict[str, str]:
        """Of each series, in the legend's order. Groups go from the largest to the smallest."""
        layout, sizes = self.layout, defaultdict[str, Decimal](Decimal)
        if not layout.colour:
            return {
                self._series(column): _AGAINST.get(column.metadata.role, colour)
                for column, colour in zip(self.columns, PALETTE, strict=False)
            }
        if layout.is_cohorts and len(cohorts := dict.fromkeys(layout.series)) > len(PALETTE):
            return dict.fromkeys(cohorts, PALETTE[0])
        for row in layout.rows:
            sizes[layout.series[row]] += abs(layout.figures[0].numbers[row] or Decimal(0))
        order = list(sizes) if layout.colour[0].is_calendar else sorted(sizes, key=lambda name: -sizes[name])
        colours = dict(zip(order, PALETTE, strict=False))
        return colours | ({self._others_name: MUTED} if layout.other_rows else {})

    def _series(self, column: ReportColumn) -> str:
        names, roles = self.layout.table.names, [each.metadata.role for each in self.columns]
        if column.metadata.role in _AGAINST:
            return names.say(f"drawn.{column.metadata.role}")
        if "previous" in roles or "target" in roles:
            return names.say("drawn.current" if "previous" in roles else "drawn.actual")
        return capitalized(column.title) if len(roles) > 1 else ""

    def _point(self, column: ReportColumn, row: int) -> Point:
        series = self.layout.series[row] or self._series(column)
        point = self._placed(row, series, column.numbers[row], column.printed[row])
        point.update({"row": row, "column": column.name})
        if column.metadata.role == "target":  # it is for the whole period, finished or not
            point.pop("incomplete", None)
            point["target"] = True
        return point

    def _others(self) -> list[Point]:
        layout, column, by_category = self.layout, self.columns[0], defaultdict[str, list[int]](list)
        for row in layout.other_rows:
            if column.numbers[row] is not None:
                by_category[layout.categories[row]].append(row)
        totals = {
            rows[0]: sum(filter(None, (column.numbers[row] for row in rows)), Decimal(0))
            for rows in by_category.values()
        }
        return [self._placed(row, self._others_name, total, column.format.bare(total)) for row, total in totals.items()]

    @cached_property
    def _others_name(self) -> str:
        layout = self.layout
        return layout.table.names.say("drawn.others", count=len({layout.series[row] for row in layout.other_rows}))

    def _placed(self, row: int, series: str, exact: Decimal | None, text: str) -> Point:
        layout = self.layout
        value = float(exact) if exact is not None and math.isfinite(exact) else None
        point = Point(label=layout.categories[row], series=series, value=value, text=text)
        if layout.dated:
            point["date"] = f"{layout.times[row][0]}-01"[:10]
        if row in layout.table.incomplete_rows:
            point["incomplete"] = True
        return point


def panels_of(layout: ChartLayout) -> list[Panel]:
    """A figure is drawn with what it is measured against. Where colour is taken by groups, that gets its own panel."""
    table, panels = layout.table, list[list[ReportColumn]]()
    shared: list[list[ReportColumn]] = []
    for column in layout.figures:
        beside = {
            "previous": "change" if column.format.fractional else "growth",
            "year_ago": "year_ago_change" if column.format.fractional else "year_ago_growth",
            "target": "attainment",
        }
        roles = [role for role in beside if column.metadata.role == "value" and table.column(role, column.metric)]
        if layout.colour:
            panels += [[each] for each in (column, *(table.column(beside[r], column.metric) for r in roles)) if each]
        elif roles:
            panels.append([column, *filter(None, (table.column(role, column.metric) for role in roles))])
        elif alike := next((each for each in shared if _fits(column, each)), None):
            alike.append(column)
        else:
            shared.append([column])
            panels.append(shared[-1])
    return [Panel(layout, columns) for columns in panels]


def _fits(column: ReportColumn, others: list[ReportColumn]) -> bool:
    sizes = [each.largest for each in (column, *others)]
    same_unit = column.format.unit is not None and column.format.unit == others[0].format.unit
    return same_unit and len(others) < len(PALETTE) and max(sizes) <= _COMPARABLE * min(sizes)
