"""A report's chart in block characters: bars, or a strip of columns for a long run of time."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rich.bar import Bar
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tieout.interfaces.cli.terminal import text
from tieout.report.chart.panels import Point
from tieout.report.model import PivotCell

MAX_BARS = 24
BAR_WIDTH = 40
HEIGHTS = "▁▂▃▄▅▆▇█"
COLOURS = ("cyan", "yellow", "green", "magenta", "blue", "red")
HEAT = ("#e8f0fc", "#c9dbf7", "#a9c5f2", "#8aafed", "#6b99e8")
INCOMPLETE = " *"


def draw_chart(chart: dict[str, Any]) -> Group | None:
    """Only lines and bars can be drawn here."""
    described = chart.get("usermeta", {})
    types = {described.get("type"), *described.get("others", ())}
    parts = list(_panels(chart, over_time="line" in types)) if types & {"line", "bar"} else []
    return Group(*parts) if parts else None


def shaded(cell: PivotCell) -> Text:
    return text(cell.text, "" if cell.heat is None else f"black on {HEAT[round(cell.heat * (len(HEAT) - 1))]}")


def _panels(chart: dict[str, Any], *, over_time: bool) -> Iterator[RenderableType]:
    panels = chart.get("vconcat", [chart])
    for panel in panels:
        points: list[Point] = panel["data"]["values"]
        values = [0, *(point["value"] or 0 for point in points)]
        if min(values) == max(values):
            continue
        if len(panels) > 1:
            yield text(panel["encoding"]["y" if over_time else "x"]["title"] or "", "dim")
        yield (_strips if over_time and len(points) > MAX_BARS else _bars)(points, min(values), max(values))
    if notes := chart["usermeta"].get("notes"):
        yield text(" · ".join(notes), "dim")


def _bars(points: list[Point], low: float, high: float) -> Table:
    colours = {name: COLOURS[n % len(COLOURS)] for n, name in enumerate(dict.fromkeys(p["series"] for p in points))}
    categories: defaultdict[str, list[Point]] = defaultdict(list)
    for point in points:
        categories[point["label"]].append(point)
    grid = Table.grid(padding=(0, 1))
    for category, group in categories.items():
        label = category + INCOMPLETE * any(point.get("incomplete") for point in group)
        for point in group:
            ends = sorted((-low, (point["value"] or 0) - low))
            bar = Bar(high - low, *ends, width=BAR_WIDTH, color=colours[point["series"]])
            grid.add_row(text(label if point is group[0] else ""), text(point["series"], "dim"), bar)
    return grid


def _strips(points: list[Point], low: float, high: float) -> Table:
    categories = list(dict.fromkeys(point["label"] for point in points))
    steps = (len(HEIGHTS) - 1) / (high - low)
    lines: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for point in points:
        value = point["value"]
        lines[point["series"]][point["label"]] = " " if value is None else HEIGHTS[round((value - low) * steps)]
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(overflow="fold")
    for series, heights in lines.items():
        grid.add_row(text(series), text("".join(heights.get(category, "\u00a0") for category in categories), "cyan"))
    grid.add_row("", text(f"{categories[0]} → {categories[-1]}", "dim"))
    return grid
