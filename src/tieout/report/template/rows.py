"""Answers from a record, or from free SQL. Nothing is known of how its rows relate, so nothing is added up."""

from tieout.report.references import escape
from tieout.report.references.formula import path
from tieout.report.table import ReportTable
from tieout.report.template.pen import Pen, reference
from tieout.semantic.query import RowQuery

_FIELDS = 8
_ROWS = 5
_FIRST_ROWS = 3
_COLUMNS_PER_ROW = 3


def describe_rows(table: ReportTable) -> list[str]:
    pen, is_record = Pen(table), isinstance(table.metadata.query, RowQuery)
    if not table.size:
        return [pen.phrase("no_record", record=escape(table.title)) if is_record else pen.phrase("no_rows")]
    if table.size > 1:
        return [_many(pen)]
    columns = table.columns
    if is_record:  # its title gives its key, and the keys of other tables tell a reader nothing
        columns = [column for column in columns if column.values[0] is not None and not column.is_identifier] or columns
    text = table.names.say("semicolon").join(pen.titled("field", column, 0) for column in columns[:_FIELDS])
    first = pen.sentence("record" if is_record else "sentence", record=escape(table.title), text=text)
    return [first, pen.phrase("rest")] if len(columns) > _FIELDS else [first]


def _many(pen: Pen) -> str:
    """The first rows, in the order that the query's author chose."""
    table = pen.table
    shown = table.size if table.size <= _ROWS else _FIRST_ROWS
    items = pen.items([_row(pen, row) for row in range(shown)])
    if table.complete:
        count = reference(f"count({path(table.columns[0])})")
        return pen.phrase("rows" if shown == table.size else "rows_first", count=count, items=items)
    return pen.phrase("rows_limited" if shown == table.size and not table.result.truncated else "rows_cut", items=items)


def _row(pen: Pen, row: int) -> str:
    labels, measures = pen.table.labels[:_COLUMNS_PER_ROW], pen.table.measures[:_COLUMNS_PER_ROW]
    figures = [pen.titled("named", column, row) for column in measures]
    named = [pen.titled("named", f, row) if f.is_identifier else pen.cell(f, row) for f in labels]
    if not labels:
        return " / ".join(figures)
    return pen.item(" / ".join(named), pen.clauses(figures) if figures else "")
