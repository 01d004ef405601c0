"""A report's Vega-Lite chart in block characters: bars, or a strip of columns for a long run of time."""

from collections import defaultdict
from typing import Any, NamedTuple

from rich.bar import Bar
from rich.table import Table

from tieout.interfaces.cli.terminal import text

MAX_BARS = 24
BAR_WIDTH = 40
HEIGHTS = "▁▂▃▄▅▆▇█"
COLOURS = ("cyan", "yellow", "green", "magenta", "blue", "red")


class ChartPoint(NamedTuple):
    category: str
    series: str
    value: float | None


def draw_chart(chart: dict[str, Any]) -> Table | None:
    panel = chart.get("vconcat", [chart])[0]
    fields = {channel: encoded["field"] for channel, encoded in panel["encoding"].items()}
    over_time = panel["mark"]["type"] == "line"
    category, amount = (fields["x"], fields["y"]) if over_time else (fields["y"], fields["x"])
    points = [
        ChartPoint(row[category], row.get(fields.get("color"), ""), row[amount]) for row in panel["data"]["values"]
    ]
    values = [0, *(point.value or 0 for point in points)]
    if min(values) == max(values):
        return None
    draw = _strips if over_time and len(points) > MAX_BARS else _bars
    return draw(points, min(values), max(values))


def _bars(points: list[ChartPoint], low: float, high: float) -> Table:
    colours = {series: COLOURS[n % len(COLOURS)] for n, series in enumerate(dict.fromkeys(p.series for p in points))}
    categories: defaultdict[str, list[ChartPoint]] = defaultdict(list)
    for point in points:
        categories[point.category].append(point)
    grid = Table.grid(padding=(0, 1))
    for category, group in categories.items():
        for point in group:
            bar = Bar(
                high - low, *sorted((-low, (point.value or 0) - low)), width=BAR_WIDTH, color=colours[point.series]
            )
            grid.add_row(text(category if point is group[0] else ""), text(point.series, "dim"), bar)
    return grid


def _strips(points: list[ChartPoint], low: float, high: float) -> Table:
    categories = list(dict.fromkeys(point.category for point in points))
    steps = (len(HEIGHTS) - 1) / (high - low)
    lines: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for category, series, value in points:
        lines[series][category] = " " if value is None else HEIGHTS[round((value - low) * steps)]
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(overflow="fold")
    for series, heights in lines.items():
        grid.add_row(text(series), text("".join(heights.get(category, "\u00a0") for category in categories), "cyan"))
    grid.add_row("", text(f"{categories[0]} → {categories[-1]}", "dim"))
    return grid
