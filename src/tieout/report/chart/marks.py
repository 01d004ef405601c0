"""A panel's points as Vega-Lite marks, in each type of chart that suits them."""

import json
import math
from collections import defaultdict
from decimal import Decimal
from typing import Literal

from tieout.report.chart.layout import BARS, SERIES, ChartLayout
from tieout.report.chart.panels import Panel
from tieout.report.chart.style import INK, PALETTE, PAPER, Spec, number_axis
from tieout.report.pivot import hottest

ChartType = Literal["line", "column", "bar", "stacked", "pie", "heatmap"]

_HEIGHT = 260
_TICKS = 8
_COLUMNS = 100
_FIGURES_ACROSS = 13
_TOOLTIP = {"field": "text"}


def types_of(layout: ChartLayout, panels: list[Panel]) -> list[ChartType]:
    """The best first. Only parts of a whole are stacked or made a pie of, and only time gets a line."""
    if layout.is_cohorts:
        return ["heatmap", "line"]
    points, categories = max(len(panel.points) for panel in panels), len({layout.categories[r] for r in layout.rows})
    parts = all(panel.adds_up for panel in panels)
    suits: dict[ChartType, bool] = {
        "line": layout.over_time,
        "bar": not layout.over_time,
        "column": bool(layout.axis) and points <= _COLUMNS and (layout.over_time or categories <= SERIES),
        "stacked": parts and bool(layout.colour) and categories <= _COLUMNS,
        "pie": parts and not (layout.colour or layout.over_time) and layout.table.size <= SERIES,
    }
    types = [kind for kind, fits in suits.items() if fits]
    # Beside a line for all the others, each single series would lie flat.
    return sorted(types, key=lambda kind: kind != "stacked") if layout.other_rows else types


def encode(panel: Panel, kind: ChartType) -> Spec:
    if kind == "pie":
        return _pie(panel)
    if kind == "heatmap":
        return _heat_map(panel)
    spec = _lines(panel) if kind == "line" else _bars(panel, kind)
    spec["encoding"]["tooltip"] = _TOOLTIP
    if len(panel.colours) > len(PALETTE):  # cohorts, which are too many to name: the later, the darker
        scale = {"domain": list(panel.colours), "range": [0.2, 1]}
        spec["encoding"]["strokeOpacity"] = {"field": "series", "type": "ordinal", "scale": scale, "legend": None}
    elif len(panel.colours) > 1:
        spec["encoding"]["color"] = _colour("series", panel.colours)
    return spec


def _colour(field: str, colours: dict[str, str]) -> Spec:
    scale = {"domain": list(colours), "range": list(colours.values())}
    return {"field": field, "type": "nominal", "title": None, "scale": scale}


def _quantity(panel: Panel, *, stacked: bool = False) -> Spec:
    heights = defaultdict[object, float](float)
    for place, point in enumerate(panel.points):
        heights[point["label"] if stacked else place] += abs(point["value"] or 0)
    axis = number_axis(panel.columns[0].format, Decimal(max(heights.values())))
    return {"field": "value", "type": "quantitative", "title": panel.title, "axis": axis, "stack": stacked}


def _category(layout: ChartLayout, *, across: bool) -> Spec:
    rows = sorted(layout.rows, key=layout.times.__getitem__) if layout.over_time else layout.rows
    order = list(dict.fromkeys(layout.categories[row] for row in rows))
    axis = {"grid": False, "labelAngle": 0, "labelOverlap": "greedy", "labelSeparation": 12} if across else {}
    if across and not layout.over_time:  # no name may be skipped
        axis = {"labelAngle": 0 if len(order) <= SERIES // 2 else -30}
    return {"field": "label", "type": "ordinal", "title": None, "scale": {"domain": order}, "axis": axis}


def _bars(panel: Panel, kind: ChartType) -> Spec:
    """A target is a line across its bar, and the bar of an incomplete period is paler."""
    layout, stacked = panel.layout, kind == "stacked"
    upright = kind == "column" or layout.over_time
    along, amount = ("x", "y") if upright else ("y", "x")
    targets = {point["series"] for point in panel.points if point.get("target")}
    series = [name for name in panel.colours if name not in targets]
    encoding = {along: _category(layout, across=upright), amount: _quantity(panel, stacked=stacked)}
    encoding[along]["scale"]["paddingInner"] = 0.32
    bars: Spec = {
        "transform": [{"filter": "!datum.target"}],
        "mark": {"type": "bar", **({} if stacked else {"cornerRadiusEnd": 3})},
        "encoding": {"fillOpacity": {"condition": {"test": "datum.incomplete", "value": 0.45}, "value": 1}},
    }
    side_by_side = len(series) > 1 and not stacked
    if side_by_side:
        bars["encoding"][f"{along}Offset"] = {"field": "series", "scale": {"domain": series}}
    if stacked:
        bars["transform"].append({"calculate": f"indexof({json.dumps(series)}, datum.series)", "as": "place"})
        bars["encoding"]["order"] = {"field": "place"}
    tick = {"type": "tick", "thickness": 2.5, "opacity": 1, "width" if upright else "height": {"band": 1}}
    target = {"transform": [{"filter": "datum.target"}], "mark": tick}
    step = len(series) * 15 + 12 if side_by_side else 32 if layout.axis else 56
    height = _HEIGHT if upright else step * len(encoding[along]["scale"]["domain"])
    return {"height": height, "encoding": encoding, "layer": [bars, target] if targets else [bars]}


def _lines(panel: Panel) -> Spec:
    """A target is dashed. So is the way to an incomplete period, whose point is hollow."""
    layout = panel.layout
    few = len({point["label"] for point in panel.points}) <= BARS + 1 and len(panel.colours) <= len(PALETTE)
    line = {"type": "line", "strokeWidth": 2 if few else 1.25, "strokeJoin": "round"}
    marks: list[tuple[str, Spec]] = [("!datum.incomplete && !datum.target", line | {"point": few})]
    if any(point.get("incomplete") for point in panel.points):
        marks.insert(0, ("!datum.target", line | {"strokeDash": [2, 3]}))
        marks.append(("datum.incomplete", {"type": "point", "fill": PAPER, "size": 45, "opacity": 1}))
    if any(point.get("target") for point in panel.points):
        marks.insert(0, ("datum.target", line | {"strokeDash": [7, 4], "strokeWidth": 1.5}))
    return {
        "height": _HEIGHT,
        "encoding": {"x": _dates(panel) if layout.dated else _category(layout, across=True), "y": _quantity(panel)},
        "layer": [{"transform": [{"filter": kept}], "mark": mark} for kept, mark in marks],
    }


def _dates(panel: Panel) -> Spec:
    """JavaScript reads a bare ISO date as UTC, so a UTC scale shows the same day in every browser."""
    labels = {point["date"]: point["label"].removesuffix(" 00:00:00") for point in panel.points}
    ticks = sorted(labels)[:: math.ceil(len(labels) / _TICKS)]
    axis = {
        "grid": False,
        "labelAngle": 0,
        "labelOverlap": "greedy",
        "labelSeparation": 12,
        "labelFlush": False,
        "values": [{"year": int(day[:4]), "month": int(day[5:7]), "date": int(day[8:]), "utc": True} for day in ticks],
        "labelExpr": f"{json.dumps({tick: labels[tick] for tick in ticks})}[utcFormat(datum.value, '%Y-%m-%d')]",
    }
    return {"field": "date", "type": "temporal", "title": None, "scale": {"type": "utc", "padding": 16}, "axis": axis}


def _heat_map(panel: Panel) -> Spec:
    layout, rates = panel.layout, panel.columns[0]
    cohorts, ages = list(dict.fromkeys(layout.series)), _category(layout, across=True)
    ages["axis"]["orient"] = "top"
    scale = {
        "domain": [0, float(hottest(rates))],
        "range": ["#e8f0fc", PALETTE[0]],
        "clamp": True,
        "interpolate": "rgb",
    }
    cells = {
        "mark": {"type": "rect", "stroke": PAPER, "opacity": 0.65},
        "encoding": {"color": {"field": "value", "type": "quantitative", "scale": scale, "legend": None}},
    }
    figures = {"mark": {"type": "text", "color": INK, "fontSize": 11}, "encoding": {"text": {"field": "text"}}}
    return {
        "height": 26 * len(cohorts),
        "encoding": {
            "x": ages,
            "y": {"field": "series", "type": "ordinal", "title": None, "scale": {"domain": cohorts}},
            "tooltip": _TOOLTIP,
        },
        "layer": [cells, figures] if len(ages["scale"]["domain"]) <= _FIGURES_ACROSS else [cells],
    }


def _pie(panel: Panel) -> Spec:
    colour = _colour("label", dict(zip((point["label"] for point in panel.points), PALETTE, strict=False)))
    return {
        "height": _HEIGHT,
        "title": {"text": panel.title, "fontSize": 12, "fontWeight": "normal", "orient": "bottom", "anchor": "middle"},
        "encoding": {
            "theta": {"field": "value", "type": "quantitative"},
            "order": {"field": "row"},
            "color": colour,
            "tooltip": _TOOLTIP,
        },
        "layer": [{"mark": {"type": "arc", "innerRadius": 55, "stroke": PAPER, "strokeWidth": 1.5}}],
    }
