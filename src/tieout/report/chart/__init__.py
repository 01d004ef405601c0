"""A Vega-Lite chart, chosen from the shape of a result and drawn from its rows.

`layout` places the rows, `panels` picks the figures and turns them into points, and `marks` draws those.
"""

from collections.abc import Collection, Iterator

from tieout.language.messages import capitalized
from tieout.report.chart.layout import ChartLayout, layout_of
from tieout.report.chart.marks import encode, types_of
from tieout.report.chart.panels import Panel, panels_of
from tieout.report.chart.style import CONFIG, WIDTH, Spec
from tieout.report.names import clipped
from tieout.report.table import ReportTable

_PANELS = 6


def chart_of(table: ReportTable, title: str, cited: Collection[int] = ()) -> Spec | None:
    """`cited` are the rows that the answer names. They are drawn even where others must be left out.

    `usermeta` has the chart's type, and for each other type that suits it, what replaces a part of each panel.
    """
    if not (layout := layout_of(table, cited)) or not (panels := panels_of(layout)):
        return None
    panels, left_out = panels[:_PANELS], panels[_PANELS:]
    first, *others = types_of(layout, panels)
    drawn = [{"data": {"values": panel.points}, "width": WIDTH, **encode(panel, first)} for panel in panels]
    notes = list(_notes(layout, left_out))
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
        "title": {"text": title, "subtitle": " · ".join([*_scope(table), *notes])},
        **(drawn[0] if len(drawn) == 1 else {"vconcat": drawn, "resolve": {"scale": {"color": "independent"}}}),
        "config": CONFIG,
        "usermeta": {
            "type": first,
            "others": {kind: [encode(panel, kind) for panel in panels] for kind in others},
            "notes": notes,
        },
    }


def _scope(table: ReportTable) -> Iterator[str]:
    names = table.names
    if table.query:
        yield capitalized(names.period(table.measured or table.query.period))
        yield from (clipped(text, 40) for texts in names.conditions(table.query).values() for text in texts)


def _notes(layout: ChartLayout, left_out: list[Panel]) -> Iterator[str]:
    """What is incomplete, and what is not drawn."""
    table, names = layout.table, layout.table.names
    if (partial := table.incomplete_rows.intersection(layout.rows)) and (period := table.column("period")):
        periods = dict.fromkeys(period.short_labels[row] for row in sorted(partial))
        yield names.say("drawn.incomplete", periods=names.listed(list(periods)))
    if len(layout.rows) + len(layout.other_rows) < table.size or table.result.truncated:
        yield names.say("drawn.partial", count=len(layout.rows))
    if left_out:
        titles = [column.title for panel in left_out for column in panel.columns]
        yield names.say("drawn.left_out", figures=names.some(titles))
