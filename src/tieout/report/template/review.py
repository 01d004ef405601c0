"""Answers from several metrics over time. The table has every figure, so the words give the totals and the latest."""

from collections.abc import Sequence

from tieout.report.table import ReportColumn
from tieout.report.template.phrases import MetricPhrases

REVIEWED = 3
"""With fewer metrics, each is described in full."""


def describe_review(measures: Sequence[MetricPhrases], period: ReportColumn, scope: str) -> list[str]:
    """The last complete period is set against the one before. Empty if there are not two such periods."""
    phrases = measures[0].phrases
    table, semicolon = phrases.table, phrases.names.say("semicolon")
    dated = (row for row in range(table.size) if period.values[row] and row not in table.incomplete_rows)
    whole = [row for row in sorted(dated, key=period.values.__getitem__) if any(m.has("value", row) for m in measures)]
    if len(whole) < 2:
        return []
    totals = [(measure.name, total) for measure in measures if (total := measure.total())]
    clauses = [
        phrases.phrase("total_again" if place else "total", metric=name, value=total, scope=scope)
        for place, (name, total) in enumerate(totals)
    ]
    before, latest = whole[-2:]
    items = semicolon.join(measure.since(latest, before) for measure in measures)
    review = phrases.sentence(
        "review", latest=phrases.cell(period, latest), before=phrases.cell(period, before), items=items
    )
    return [phrases.sentence("sentence", text=semicolon.join(clauses)), review] if clauses else [review]
