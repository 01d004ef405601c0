"""The answer that is written with no model: a draft with references, like the one that a model writes."""

from tieout.report.freshness import data_as_of, has_no_data_yet
from tieout.report.table import ReportTable
from tieout.report.template.lists import ListAnswer
from tieout.report.template.metrics import MetricAnswer
from tieout.report.template.rows import describe_rows
from tieout.semantic.query import ListQuery


def draft_answer(table: ReportTable) -> str:
    if isinstance(query := table.metadata.query, ListQuery):
        sentences = ListAnswer(table, query).sentences()
    else:
        sentences = MetricAnswer(table, table.query).sentences() if table.query else describe_rows(table)
    if has_no_data_yet(table):
        sentences = [data_as_of(table), *sentences]
    return table.names.say("space").join(sentences)
