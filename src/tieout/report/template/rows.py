"""Answers from a record, or from free SQL. Nothing is known of how its rows relate, so nothing is added up."""

from tieout.report.references import escape
from tieout.report.references.formula import path
from tieout.report.sheet import Sheet
from tieout.report.template.pen import Pen, reference
from tieout.semantic.query import RowQuery

_FIELDS = 8
_ROWS = 5
_FIRST_ROWS = 3
_COLUMNS_PER_ROW = 3


def describe_rows(sheet: Sheet) -> list[str]:
    pen, is_record = Pen(sheet), isinstance(sheet.metadata.query, RowQuery)
    if not sheet.size:
        return [pen.phrase("no_record", record=escape(sheet.title)) if is_record else pen.phrase("no_rows")]
    if sheet.size > 1:
        return [_many(pen)]
    fields = sheet.fields
    if is_record:  # its title gives its key, and the keys of other tables tell a reader nothing
        fields = [field for field in fields if field.values[0] is not None and not field.is_identifier] or fields
    text = sheet.names.say("semicolon").join(pen.titled("field", field, 0) for field in fields[:_FIELDS])
    first = pen.sentence("record" if is_record else "sentence", record=escape(sheet.title), text=text)
    return [first, pen.phrase("rest")] if len(fields) > _FIELDS else [first]


def _many(pen: Pen) -> str:
    """The first rows, in the order that the query's author chose."""
    sheet = pen.sheet
    shown = sheet.size if sheet.size <= _ROWS else _FIRST_ROWS
    items = pen.items([_row(pen, row) for row in range(shown)])
    if sheet.complete:
        count = reference(f"count({path(sheet.fields[0])})")
        return pen.phrase("rows" if shown == sheet.size else "rows_first", count=count, items=items)
    return pen.phrase("rows_limited" if shown == sheet.size and not sheet.result.truncated else "rows_cut", items=items)


def _row(pen: Pen, row: int) -> str:
    labels, measures = pen.sheet.labels[:_COLUMNS_PER_ROW], pen.sheet.measures[:_COLUMNS_PER_ROW]
    figures = [pen.titled("named", field, row) for field in measures]
    named = [pen.titled("named", f, row) if f.is_identifier else pen.cell(f, row) for f in labels]
    if not labels:
        return " / ".join(figures)
    return pen.item(" / ".join(named), pen.clauses(figures) if figures else "")
