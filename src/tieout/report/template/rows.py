"""Answers from a record, or from free SQL. Nothing is known of how its rows relate, so nothing is added up."""

from tieout.report.references import escape
from tieout.report.references.formula import path
from tieout.report.table import ReportTable
from tieout.report.template.phrases import TablePhrases, reference
from tieout.semantic.query import RowQuery

_COLUMNS = 8
_ROWS = 5
_FIRST_ROWS = 3
_COLUMNS_PER_ROW = 3


def describe_rows(table: ReportTable) -> list[str]:
    phrases, is_record = TablePhrases(table), isinstance(table.metadata.query, RowQuery)
    if not table.size:
        return [phrases.phrase("no_record", record=escape(table.title)) if is_record else phrases.phrase("no_rows")]
    if table.size > 1:
        return [_many(phrases)]
    columns = table.columns
    if is_record:  # its title gives its key, and the keys of other tables tell a reader nothing
        columns = [column for column in columns if column.values[0] is not None and not column.is_identifier] or columns
    text = table.names.say("semicolon").join(phrases.titled("field", column, 0) for column in columns[:_COLUMNS])
    first = phrases.sentence("record" if is_record else "sentence", record=escape(table.title), text=text)
    return [first, phrases.phrase("rest")] if len(columns) > _COLUMNS else [first]


def _many(phrases: TablePhrases) -> str:
    """The first rows, in the order that the query's author chose."""
    table = phrases.table
    shown = table.size if table.size <= _ROWS else _FIRST_ROWS
    items = phrases.items([_row(phrases, row) for row in range(shown)])
    if table.complete:
        count = reference(f"count({path(table.columns[0])})")
        return phrases.phrase("rows" if shown == table.size else "rows_first", count=count, items=items)
    return phrases.phrase(
        "rows_limited" if shown == table.size and not table.result.truncated else "rows_cut", items=items
    )


def _row(phrases: TablePhrases, row: int) -> str:
    labels, measures = phrases.table.labels[:_COLUMNS_PER_ROW], phrases.table.measures[:_COLUMNS_PER_ROW]
    figures = [phrases.titled("named", column, row) for column in measures]
    named = [
        phrases.titled("named", column, row) if column.is_identifier else phrases.cell(column, row) for column in labels
    ]
    if not labels:
        return " / ".join(figures)
    return phrases.item(" / ".join(named), phrases.clauses(figures) if figures else "")
