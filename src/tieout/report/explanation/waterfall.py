"""A waterfall: each contribution starts where the last one ended, and together they reach the whole change."""

from decimal import Decimal
from itertools import accumulate

from tieout.analysis.explanation import Explanation
from tieout.language.messages import capitalized
from tieout.report.chart.style import CONFIG, INK, MUTED, PALETTE, WIDTH, Spec, number_axis
from tieout.report.explanation.figures import Wording

DRIVER = "#driver"
"""In place of a column's name, in a bar whose `row` is the number of a driver."""
_COLOURS = {"up": PALETTE[2], "down": PALETTE[3], "rest": MUTED, "whole": PALETTE[0]}


def waterfall_of(explanation: Explanation, wording: Wording) -> Spec | None:
    """By driver or, where there are none, by factor. It starts at zero, since the levels would dwarf the change."""
    drivers, factors, names = explanation.drivers, explanation.factors, wording.names
    if not (parts := drivers or factors):
        return None
    labels = [wording.slice(each.slice) for each in drivers] or [wording.factor(each) for each in factors]
    labels += [wording.say("chart.rest" if drivers else "chart.interaction"), wording.say("chart.change")]
    steps = [*(each.contribution.value for each in parts), explanation.remainder(parts).value]
    kinds = [*("up" if step > 0 else "down" for step in steps[:-1]), "rest", "whole"]
    ends, zero, number_format = list(accumulate(steps)), Decimal(0), wording.change_format
    spans = zip([zero, *ends[:-1], zero], [*ends, explanation.change.value], strict=True)
    bars = [
        {"label": capitalized(label), "kind": kind, "start": float(start), "end": float(end)}
        | {"right": float(max(start, end)), "text": number_format.full(end - start)}
        | ({"row": number, "column": DRIVER} if number < len(drivers) else {})
        for number, (label, kind, (start, end)) in enumerate(zip(labels, kinds, spans, strict=True))
    ]
    title = wording.say("chart.drivers" if drivers else "chart.factors", metric=names.metric(explanation.metric))
    low, high = float(min(zero, *ends)), float(max(zero, *ends))
    scale = {"domain": [low, high + (high - low) * 0.3], "nice": False}  # with room for the labels
    amount = {"type": "quantitative", "title": None, "scale": scale}
    colour = {"field": "kind", "legend": None, "scale": {"domain": [*_COLOURS], "range": [*_COLOURS.values()]}}
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
        "title": {"text": title, "subtitle": title},
        "data": {"values": bars},
        "width": WIDTH,
        "height": {"step": 36},
        "encoding": {
            "y": {"field": "label", "type": "nominal", "sort": None, "title": None, "scale": {"paddingInner": 0.3}},
            "x": {"field": "start", "axis": number_axis(number_format, max(map(abs, ends))), **amount},
        },
        "layer": [
            {"mark": {"type": "bar", "cornerRadius": 2}, "encoding": {"x2": {"field": "end"}, "color": colour}},
            {
                "mark": {"type": "text", "align": "left", "dx": 6, "color": INK},
                "encoding": {"x": {"field": "right", **amount}, "text": {"field": "text"}},
            },
        ],
        "config": CONFIG,
    }
