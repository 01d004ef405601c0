"""How charts look on paper. The page swaps these colours for its theme's."""

from decimal import Decimal
from typing import Any

from tieout.report.numbers import NumberFormat

Spec = dict[str, Any]

WIDTH = 620
PALETTE = ["#2f6fde", "#f29b38", "#2aa889", "#e2596b", "#8a6fd6", "#45b5d9", "#b08a5a", "#7d8b99"]
MUTED = "#b4c0d0"
"""For the compared period, and for "others"."""
INK = "#1c2430"
PAPER = "#ffffff"
CONFIG = {
    "font": "Inter, Helvetica Neue, Arial, PingFang SC, Microsoft YaHei, Noto Sans CJK SC, sans-serif",
    "background": PAPER,
    "padding": 16,
    "view": {"stroke": None},
    "mark": {"color": PALETTE[0]},
    "range": {"category": PALETTE},
    "title": {"anchor": "start", "fontSize": 15, "color": INK, "subtitleColor": "#66707f", "offset": 16},
    "axis": {
        "labelColor": "#46505e", "labelFontSize": 12, "labelPadding": 8, "labelLimit": 200,
        "titleColor": "#66707f", "titleFontSize": 12, "titleFontWeight": "normal", "titlePadding": 10,
        "gridColor": "#e9edf2", "domain": False, "ticks": False,
    },
    "legend": {"orient": "top", "labelColor": "#46505e", "labelFontSize": 12, "symbolType": "circle"},
}  # fmt: skip


def number_axis(number_format: NumberFormat, largest: Decimal) -> Spec:
    """All its ticks are in one scale: that of the largest value drawn."""
    if number_format.fractional:
        return {"tickCount": 5, "format": "~%"}
    power, word = number_format.short_scale(largest)
    label = f"format(datum.value / 1e{power or number_format.scale}, ',.12~f')"
    return {
        "tickCount": 5,
        "labelExpr": f"{label} + (datum.value ? '{word}' : '')" if word else label,
        **({"tickMinStep": 1} if number_format.whole else {}),
    }
