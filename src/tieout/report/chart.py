"""A Vega-Lite chart, chosen from the shape of a result and drawn from its rows."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from tieout.language.messages import capitalized
from tieout.report.dates import period_name
from tieout.report.names import clipped
from tieout.report.table import ReportColumn, ReportTable
from tieout.semantic.query import RowQuery

Spec = dict[str, Any]

_BARS = 30
_SERIES = 8
_PANELS = 3
_TICKS = 8
_WIDTH = 620
_ISO_DAY = re.compile(r"\d{4}-\d\d(-\d\d([T ]00:00:00)?)?")
_PALETTE = ["#2f6fde", "#f29b38", "#2aa889", "#e2596b", "#8a6fd6", "#45b5d9", "#b08a5a", "#7d8b99"]
_EARLIER = "#b4c0d0"
_CONFIG = {
    "font": "Inter, Helvetica Neue, Arial, PingFang SC, Microsoft YaHei, Noto Sans CJK SC, sans-serif",
    "background": "white",
    "padding": 16,
    "view": {"stroke": None},
    "mark": {"color": _PALETTE[0], "tooltip": True},
    "range": {"category": _PALETTE},
    "title": {"anchor": "start", "fontSize": 15, "color": "#1c2430", "subtitleColor": "#66707f", "offset": 16},
    "axis": {
        "labelColor": "#46505e", "labelFontSize": 12, "labelPadding": 8, "labelLimit": 200,
        "titleColor": "#66707f", "titleFontSize": 12, "titleFontWeight": "normal", "titlePadding": 10,
        "gridColor": "#e9edf2", "domain": False, "ticks": False,
    },
    "legend": {"orient": "top", "labelColor": "#46505e", "labelFontSize": 12, "symbolType": "circle"},
}  # fmt: skip


def chart_of(table: ReportTable, title: str) -> Spec | None:
    """Lines over time, bars over categories, and nothing for one row or for rows that its labels cannot tell apart."""
    if table.size < 2 or not table.labels or isinstance(table.metadata.query, RowQuery):
        return None
    layout = _layout_of(table)
    panels = [_panel(layout, columns) for columns in _panels(table, coloured=bool(layout.colour))] if layout else []
    if not layout or not panels:
        return None
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
        "title": {"text": title, "subtitle": _subtitle(layout)},
        **(panels[0] if len(panels) == 1 else {"vconcat": panels, "resolve": {"scale": {"color": "independent"}}}),
        "config": _CONFIG,
    }


@dataclass(frozen=True)
class _ChartLayout:
    table: ReportTable
    axis: list[ReportColumn]
    colour: list[ReportColumn]
    over_time: bool

    @cached_property
    def categories(self) -> list[str]:
        return _joined(self.axis)

    @cached_property
    def series(self) -> list[str]:
        return _joined(self.colour) or [""] * self.table.size

    @cached_property
    def dated(self) -> bool:
        """Real dates get a scale of time, so that a gap between them shows."""
        return self.over_time and _holds_days(self.axis[0])

    @cached_property
    def rows(self) -> list[int]:
        """As many as can be read."""
        series = set(list(dict.fromkeys(self.series))[:_SERIES])
        if self.over_time:
            return [
                row for row, time in enumerate(_times(self.axis)) if None not in time and self.series[row] in series
            ]
        categories = set(list(dict.fromkeys(self.categories))[: max(_BARS // len(series), _SERIES)])
        return [
            row for row, category in enumerate(self.categories) if category in categories and self.series[row] in series
        ]


def _joined(columns: Sequence[ReportColumn]) -> list[str]:
    return [" / ".join(labels) for labels in zip(*map(_labels, columns), strict=True)]


def _labels(column: ReportColumn) -> list[str]:
    """A week goes by its first day, since its name is too long for an axis."""
    query = column.table.query
    if query and query.grain == "week" and column.metadata.role == "period":
        return [day or name for day, name in zip(column.values, column.printed, strict=True)]
    return column.printed


def _times(columns: Sequence[ReportColumn]) -> list[tuple[Any, ...]]:
    return list(zip(*(column.values for column in columns), strict=True))


def _holds_days(column: ReportColumn) -> bool:
    return all(value is None or (isinstance(value, str) and _ISO_DAY.fullmatch(value)) for value in column.values)


def _layout_of(table: ReportTable) -> _ChartLayout | None:
    labels = table.labels
    if len(set(_joined(labels))) < table.size:
        return None
    times = [column for column in labels if column.is_calendar or _holds_days(column)]
    # A year and a month may stand in two columns.
    times = times if all(column.kind == "integer" for column in times) else times[:1]
    if times and _runs_in_time(table, times):
        return _ChartLayout(table, times, [column for column in labels if column not in times], over_time=True)
    # A second grouping has few values, which repeat. A second column that only describes the first does not.
    *first, last = labels
    ranked = table.query is not None and table.query.order is not None
    if first and not ranked and len(set(_joined(first))) < table.size and len(set(last.printed)) < table.size:
        few = len(set(last.printed)) <= _SERIES
        return _ChartLayout(table, *((first, [last]) if few else ([last], first)), over_time=False)
    return _ChartLayout(table, labels, [], over_time=False)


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


def _panels(table: ReportTable, *, coloured: bool) -> list[list[ReportColumn]]:
    """The columns to draw, grouped by the axis that they can share."""
    main = table.query and table.query.main_figure()
    drawn = [column for column in table.measures if main in (None, column.metadata.role)]
    panels: dict[object, list[ReportColumn]] = {}
    for column in drawn:
        if not any(value is not None for value in column.numbers):
            continue
        previous = table.column("previous", column.metric) if column.metadata.role == "value" else None
        if previous and not coloured:
            panels[column] = [column, previous]
        else:
            panels.setdefault(column if coloured else column.format.unit or column, []).append(column)
    return list(panels.values())[:_PANELS]


def _panel(layout: _ChartLayout, columns: list[ReportColumn]) -> Spec:
    table, first = layout.table, columns[0]
    compared = columns[-1].metadata.role == "previous"
    names = [table.names.say(f"drawn.{key}") for key in ("current", "previous")] if compared else []
    names = names or [capitalized(column.title) for column in columns]
    # Aliases hold no dots or brackets, which Vega would read as paths. None of them starts with an underscore.
    category, amount = layout.axis[0].alias, first.alias if len(columns) == 1 else "_value"
    colour = layout.colour[0].alias if layout.colour else "_series" if len(columns) > 1 else None
    categories = [str(value)[:10] for value in layout.axis[0].values] if layout.dated else layout.categories
    values = [
        {
            category: categories[row],
            amount: _drawable(column, row),
            **({colour: layout.series[row] or name} if colour else {}),
        }
        for column, name in zip(columns, names, strict=True)
        for row in layout.rows
    ]
    title = first.header if compared or len(columns) == 1 else first.format.unit_heading or None
    drawn = filter(None, (column.numbers[row] for column in columns for row in layout.rows))
    largest = max((value.copy_abs() for value in drawn), default=Decimal(0))
    quantity = {"field": amount, "type": "quantitative", "title": title, "axis": _number_axis(first, largest)}
    spec = _lines(layout, category, quantity) if layout.over_time else _bars(category, quantity, colour)
    if colour:
        scale = {"scale": {"range": [_PALETTE[0], _EARLIER]}} if compared else {}
        spec["encoding"]["color"] = {"field": colour, "type": "nominal", "sort": None, "title": None, **scale}
    return {"data": {"values": values}, "width": _WIDTH, **spec}


def _drawable(column: ReportColumn, row: int) -> float | None:
    exact = column.numbers[row]
    return value if exact is not None and math.isfinite(value := float(exact)) else None


def _bars(category: str, quantity: Spec, colour: str | None) -> Spec:
    encoding = {"y": {"field": category, "type": "nominal", "sort": None, "title": None}, "x": quantity}
    if colour:
        encoding["yOffset"] = {"field": colour, "sort": None}
    else:
        encoding["y"]["scale"] = {"paddingInner": 0.32}
    return {
        "height": {"step": 15 if colour else 32},
        "mark": {"type": "bar", "cornerRadiusEnd": 3},
        "encoding": encoding,
    }


def _lines(layout: _ChartLayout, category: str, quantity: Spec) -> Spec:
    column = layout.axis[0]
    labels = {str(column.values[row])[:10]: layout.categories[row] for row in layout.rows}
    axis: Spec = {"grid": False, "labelAngle": 0, "labelOverlap": "greedy", "labelSeparation": 12}
    if layout.dated:
        # JavaScript reads a bare ISO date as UTC, so a UTC scale shows the same day in every browser.
        ticks = sorted(labels)[:: math.ceil(len(labels) / _TICKS)]
        tick_labels = json.dumps({f"{tick}-01"[:10]: labels[tick].removesuffix(" 00:00:00") for tick in ticks})
        days = [{"year": int(day[:4]), "month": int(day[5:7]), "date": int(day[8:] or 1), "utc": True} for day in ticks]
        axis |= {"values": days, "labelExpr": f"{tick_labels}[utcFormat(datum.value, '%Y-%m-%d')]", "labelFlush": False}
        time = {"type": "temporal", "scale": {"type": "utc", "padding": 16}}
    else:
        order = sorted(layout.rows, key=_times(layout.axis).__getitem__)
        time = {"type": "ordinal", "sort": list(dict.fromkeys(layout.categories[row] for row in order))}
    return {
        "height": 260,
        "mark": {"type": "line", "strokeWidth": 2.25, "strokeJoin": "round", "point": len(labels) <= _BARS + 1},
        "encoding": {"x": {"field": category, "title": None, "axis": axis, **time}, "y": quantity},
    }


def _number_axis(column: ReportColumn, largest: Decimal) -> Spec:
    """All its ticks are in one scale: that of the largest value drawn."""
    axis: Spec = {
        "tickCount": 5,
        **({"tickMinStep": 1} if column.format.whole and not column.format.fractional else {}),
    }
    if column.format.fractional:
        return axis | {"format": "~%"}
    power, word = column.format.short_scale(largest)
    label = f"format(datum.value / 1e{power or column.format.scale}, ',.12~f')"
    return axis | {"labelExpr": f"{label} + (datum.value ? '{word}' : '')" if word else label}


def _subtitle(layout: _ChartLayout) -> str:
    table = layout.table
    names, parts = table.names, []
    if table.query:
        parts.append(capitalized(period_name(table.query.period, names.language)))
        parts += [clipped(text, 40) for texts in names.conditions(table.query).values() for text in texts]
    if len(layout.rows) < table.size or table.result.truncated:
        parts.append(names.say("drawn.partial", count=len(layout.rows)))
    return " · ".join(parts)
