"""A Vega-Lite chart, chosen from the shape of a result and drawn from its rows."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tieout.language.messages import capitalized
from tieout.report.dates import period_name
from tieout.report.names import clipped
from tieout.report.sheet import Field, Sheet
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


def chart_of(sheet: Sheet, title: str) -> Spec | None:
    """Lines over time, bars over categories, and nothing for one row or for rows that its labels cannot tell apart."""
    if sheet.size < 2 or not sheet.labels or isinstance(sheet.metadata.query, RowQuery):
        return None
    layout = _lay_out(sheet)
    panels = [_panel(layout, fields) for fields in _panels(sheet, coloured=bool(layout.colour))] if layout else []
    if not layout or not panels:
        return None
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
        "title": {"text": title, "subtitle": _subtitle(layout)},
        **(panels[0] if len(panels) == 1 else {"vconcat": panels, "resolve": {"scale": {"color": "independent"}}}),
        "config": _CONFIG,
    }


@dataclass(frozen=True)
class _Layout:
    sheet: Sheet
    axis: list[Field]
    colour: list[Field]
    over_time: bool

    @cached_property
    def places(self) -> list[str]:
        return _joined(self.axis)

    @cached_property
    def series(self) -> list[str]:
        return _joined(self.colour) or [""] * self.sheet.size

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
        places = set(list(dict.fromkeys(self.places))[: max(_BARS // len(series), _SERIES)])
        return [row for row, place in enumerate(self.places) if place in places and self.series[row] in series]


def _joined(fields: Sequence[Field]) -> list[str]:
    return [" / ".join(labels) for labels in zip(*map(_labels, fields), strict=True)]


def _labels(field: Field) -> list[str]:
    """A week goes by its first day, since its name is too long for an axis."""
    query = field.sheet.query
    if query and query.grain == "week" and field.heading.role == "period":
        return [day or name for day, name in zip(field.values, field.printed, strict=True)]
    return field.printed


def _times(fields: Sequence[Field]) -> list[tuple[Any, ...]]:
    return list(zip(*(field.values for field in fields), strict=True))


def _holds_days(field: Field) -> bool:
    return all(value is None or (isinstance(value, str) and _ISO_DAY.fullmatch(value)) for value in field.values)


def _lay_out(sheet: Sheet) -> _Layout | None:
    labels = sheet.labels
    if len(set(_joined(labels))) < sheet.size:
        return None
    times = [field for field in labels if field.is_calendar or _holds_days(field)]
    # A year and a month may stand in two columns.
    times = times if all(field.kind == "integer" for field in times) else times[:1]
    if times and _runs_in_time(sheet, times):
        return _Layout(sheet, times, [field for field in labels if field not in times], over_time=True)
    # A second grouping has few values, which repeat. A second column that only describes the first does not.
    *first, last = labels
    ranked = sheet.query is not None and sheet.query.order is not None
    if first and not ranked and len(set(_joined(first))) < sheet.size and len(set(last.printed)) < sheet.size:
        few = len(set(last.printed)) <= _SERIES
        return _Layout(sheet, *((first, [last]) if few else ([last], first)), over_time=False)
    return _Layout(sheet, labels, [], over_time=False)


def _runs_in_time(sheet: Sheet, fields: list[Field]) -> bool:
    """The best five days are a ranking, and a line through them would mean nothing."""
    times = [time for time in _times(fields) if None not in time]
    if len(set(map(str, times))) < 2:
        return False
    if sheet.query:
        return sheet.query.order is None and not sheet.query.having
    if len({tuple(map(type, time)) for time in times}) > 1:
        return False
    if len(sheet.labels) > len(fields):
        return len(set(times)) < len(times)
    return times in (sorted(times), sorted(times, reverse=True))


def _panels(sheet: Sheet, *, coloured: bool) -> list[list[Field]]:
    """The columns to draw, grouped by the axis that they can share."""
    query = sheet.query
    if query is None:
        drawn = sheet.measures
    else:
        role = "running_total" if query.running_total else "share" if query.share_of else "value"
        drawn = [field for field in sheet.measures if field.heading.role == role]
    panels: dict[object, list[Field]] = {}
    for field in drawn:
        if not any(value is not None for value in field.numbers):
            continue
        previous = sheet.field("previous", field.metric) if field.heading.role == "value" else None
        if previous and not coloured:
            panels[field] = [field, previous]
        else:
            panels.setdefault(field if coloured else field.style.unit or field, []).append(field)
    return list(panels.values())[:_PANELS]


def _panel(layout: _Layout, fields: list[Field]) -> Spec:
    sheet, first = layout.sheet, fields[0]
    compared = fields[-1].heading.role == "previous"
    names = [sheet.names.say(f"drawn.{key}") for key in ("current", "previous")] if compared else []
    names = names or [capitalized(field.title) for field in fields]
    # Handles hold no dots or brackets, which Vega would read as paths. None of them starts with an underscore.
    place, amount = layout.axis[0].handle, first.handle if len(fields) == 1 else "_value"
    colour = layout.colour[0].handle if layout.colour else "_series" if len(fields) > 1 else None
    places = [str(value)[:10] for value in layout.axis[0].values] if layout.dated else layout.places
    values = [
        {place: places[row], amount: _drawable(field, row), **({colour: layout.series[row] or name} if colour else {})}
        for field, name in zip(fields, names, strict=True)
        for row in layout.rows
    ]
    title = first.header if compared or len(fields) == 1 else first.style.heading or None
    quantity = {"field": amount, "type": "quantitative", "title": title, "axis": _number_axis(first)}
    spec = _lines(layout, place, quantity) if layout.over_time else _bars(place, quantity, colour)
    if colour:
        scale = {"scale": {"range": [_PALETTE[0], _EARLIER]}} if compared else {}
        spec["encoding"]["color"] = {"field": colour, "type": "nominal", "sort": None, "title": None, **scale}
    return {"data": {"values": values}, "width": _WIDTH, **spec}


def _drawable(field: Field, row: int) -> float | None:
    exact = field.numbers[row]
    return value if exact is not None and math.isfinite(value := float(exact)) else None


def _bars(place: str, quantity: Spec, colour: str | None) -> Spec:
    encoding = {"y": {"field": place, "type": "nominal", "sort": None, "title": None}, "x": quantity}
    if colour:
        encoding["yOffset"] = {"field": colour, "sort": None}
    else:
        encoding["y"]["scale"] = {"paddingInner": 0.32}
    return {
        "height": {"step": 15 if colour else 32},
        "mark": {"type": "bar", "cornerRadiusEnd": 3},
        "encoding": encoding,
    }


def _lines(layout: _Layout, place: str, quantity: Spec) -> Spec:
    field = layout.axis[0]
    labels = {str(field.values[row])[:10]: layout.places[row] for row in layout.rows}
    axis: Spec = {"grid": False, "labelAngle": 0, "labelOverlap": "greedy", "labelSeparation": 12}
    if layout.dated:
        # JavaScript reads a bare ISO date as UTC, so a UTC scale shows the same day in every browser.
        ticks = sorted(labels)[:: math.ceil(len(labels) / _TICKS)]
        spoken = json.dumps({f"{tick}-01"[:10]: labels[tick].removesuffix(" 00:00:00") for tick in ticks})
        days = [{"year": int(day[:4]), "month": int(day[5:7]), "date": int(day[8:] or 1), "utc": True} for day in ticks]
        axis |= {"values": days, "labelExpr": f"{spoken}[utcFormat(datum.value, '%Y-%m-%d')]", "labelFlush": False}
        time = {"type": "temporal", "scale": {"type": "utc", "padding": 16}}
    else:
        order = sorted(layout.rows, key=_times(layout.axis).__getitem__)
        time = {"type": "ordinal", "sort": list(dict.fromkeys(layout.places[row] for row in order))}
    return {
        "height": 260,
        "mark": {"type": "line", "strokeWidth": 2.25, "strokeJoin": "round", "point": len(labels) <= _BARS + 1},
        "encoding": {"x": {"field": place, "title": None, "axis": axis, **time}, "y": quantity},
    }


def _number_axis(field: Field) -> Spec:
    axis: Spec = {"tickCount": 5, **({"tickMinStep": 1} if field.style.whole and not field.style.fractional else {})}
    if field.style.fractional:
        return axis | {"format": "~%"}
    scaled = "".join(
        f"abs(datum.value) >= 1e{power} ? format(datum.value / 1e{power}, ',~f') + '{word}' : "
        for power, word in field.style.scales
    )
    return axis | {"labelExpr": scaled + f"format(datum.value / 1e{field.style.scale}, ',.12~f')"}


def _subtitle(layout: _Layout) -> str:
    sheet = layout.sheet
    names, parts = sheet.names, []
    if sheet.query:
        parts.append(capitalized(period_name(sheet.query.period, names.language)))
        parts += [clipped(text, 40) for texts in names.conditions(sheet.query).values() for text in texts]
    if len(layout.rows) < sheet.size or sheet.result.truncated:
        parts.append(names.say("drawn.partial", count=len(layout.rows)))
    return " · ".join(parts)
