"""A waterfall: each contribution starts where the last one ended, and together they reach the whole change."""

from decimal import Decimal
from itertools import accumulate

from tieout.analysis.explanation import Explanation
from tieout.language.messages import capitalized
from tieout.report.chart.style import CONFIG, INK, MUTED, PALETTE, WIDTH, Spec, number_axis
from tieout.report.explanation.figures import Wording

DRIVER = "#driver"
"""In place of a column's name, in a bar whose `row` is the number of a driver."""
_COLOURS = {"up": PALETTE[0], "down": PALETTE[3], "rest": MUTED, "whole": INK}
_ROWS = {"paddingInner": 0.62, "paddingOuter": 0.35, "align": 0.85}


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
        {"label": capitalized(label), "text": number_format.full(end - start), "kind": kind}
        | {"start": float(start), "end": float(end)}
        | ({"row": number, "column": DRIVER} if number < len(drivers) else {})
        for number, (label, kind, (start, end)) in enumerate(zip(labels, kinds, spans, strict=True))
    ]
    for bar in bars:
        bar["caption"] = names.say("colon", label=bar["label"], text=bar["text"])
    title = wording.say("chart.drivers" if drivers else "chart.factors", metric=names.metric(explanation.metric))
    amount = {"type": "quantitative", "title": None, "axis": number_axis(number_format, max(map(abs, ends)))}
    colour = {"field": "kind", "legend": None, "scale": {"domain": [*_COLOURS], "range": [*_COLOURS.values()]}}
    # A slice's name is too long for an axis, so it stands above its bar.
    caption = {"type": "text", "align": "left", "dy": -17, "fontSize": 12, "limit": {"expr": "width"}, "color": INK}
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
        "title": {"text": title, "subtitle": title},
        "data": {"values": bars},
        "width": WIDTH,
        "height": {"step": 44},
        "encoding": {
            "y": {"field": "label", "type": "nominal", "sort": None, "axis": None, "scale": _ROWS},
            "x": {"field": "start", **amount},
        },
        "layer": [
            {"mark": {"type": "bar", "cornerRadius": 2}, "encoding": {"x2": {"field": "end"}, "color": colour}},
            {"mark": caption, "encoding": {"x": {"value": 0}, "text": {"field": "caption"}}},
        ],
        "config": CONFIG,
    }
