"""The report on why a metric changed: its text, its drivers and its waterfall."""

from collections.abc import Sequence

from tieout.analysis.explanation import Explanation, within
from tieout.report.explanation.figures import Wording
from tieout.report.explanation.text import ExplanationText
from tieout.report.explanation.waterfall import waterfall_of
from tieout.report.model import Report, ReportDriver
from tieout.report.numbers import stored
from tieout.report.references import PrintedDraft
from tieout.report.table import ReportTable


def print_explanation(explanation: Explanation, tables: Sequence[ReportTable]) -> PrintedDraft:
    return ExplanationText(explanation, Wording(explanation.metric, tables)).printed()


def with_drivers(report: Report, explanation: Explanation, tables: Sequence[ReportTable]) -> Report:
    """The waterfall is the chart of the section that holds the totals."""
    wording = Wording(explanation.metric, tables)
    drivers = tuple(
        ReportDriver(
            slice=dict(each.slice),
            label=wording.slice(each.slice),
            contribution=stored(each.contribution.value),
            query=within(explanation.query, each.slice),
        )
        for each in explanation.drivers
    )
    caveats = [wording.say("caveat.cause")] if drivers else []
    if explanation.searched and explanation.skipped:
        caveats.append(wording.say("caveat.skipped", columns=wording.columns(explanation.skipped)))
    waterfall = {"chart": waterfall_of(explanation, wording)}
    sections = tuple(
        each.model_copy(update=waterfall) if each.query_id == tables[0].result.query_id else each
        for each in report.sections
    )
    return report.model_copy(
        update={
            "drivers": (*(report.drivers or ()), *drivers),
            "chart": sections[0].chart,
            "sections": sections,
            "caveats": tuple(dict.fromkeys((*caveats, *report.caveats))),
        }
    )
