"""A report that needs no query, such as the definition of a metric."""

from collections.abc import Sequence

from tieout.project import FILE_NAME, Evidence
from tieout.report.confidence import confidence_of
from tieout.report.model import Report
from tieout.report.names import DisplayNames

SCHEMA = Evidence(kind="note", name=FILE_NAME, source="naming_semantic")


def report_in_words(question: str, text: str, names: DisplayNames, evidence: Sequence[Evidence] = ()) -> Report:
    """It has no sections and no figures. With no `evidence`, it rests on the names in the schema."""
    return Report(
        question=question,
        language=names.language,
        answer=text,
        figures=(),
        rows=[],
        chart=None,
        sections=(),
        sql_used=(),
        rules_applied=(),
        caveats=(),
        confidence=confidence_of(evidence or [SCHEMA], names),
    )
