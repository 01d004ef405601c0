"""Times that are stored as text. Periods compare them character by character, which works only for ISO 8601."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo

from sqlglot import exp

from tieout.catalog import Catalog, Column
from tieout.gate import Gate, Request
from tieout.semantic.model.binding import is_null, quoted
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.refusals import MetricRefusal
from tieout.semantic.render.times import LocalTimes

MAX_ROWS = 200_000
RECENT = timedelta(days=31)
BEFORE_ISO = "1971-01-01"
"""Unix times and most dates that begin with their day sort before it."""

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_FORMS = """
SELECT COUNT(*), MIN(written), MAX(written)
FROM (
  SELECT written, CASE
    WHEN written LIKE '____-__-__ __:__:__' THEN ''
    WHEN written NOT LIKE '____-__-__%' THEN SUBSTRING(written, 1, 1)
    WHEN written LIKE '__________%Z' THEN SUBSTRING(written, 5, 3) || 'Z'
    WHEN written LIKE '__________%+%' OR written LIKE '__________%-%' THEN SUBSTRING(written, 5, 3) || CASE
      WHEN written LIKE '%+__' OR written LIKE '%-__' THEN SUBSTRING(written, LENGTH(written) - 2, 3)
      ELSE SUBSTRING(written, LENGTH(written) - 4, 5)
    END
    ELSE ''
  END AS form
  FROM times
) AS forms
GROUP BY form
"""
"""The first and the last value of each form: plain ISO, another beginning, or an offset in a month of the year."""


class TextTimes:
    """Checks each such column once for each role, before a period is first applied to it."""

    def __init__(self, model: SemanticModel, gate: Gate) -> None:
        self._model, self._gate = model, gate
        self._checked: set[tuple[Column, str | None]] = set()

    def check(self, columns: Iterable[Column], about: Request, today: date) -> None:
        for column in columns:
            is_text = column.kind == "text" or self._model.engine.stores_as_text("datetime")
            if is_text and (column, about.caller.role) not in self._checked:
                count = self._check_rows(column, about)
                if count == MAX_ROWS:  # a newer way of writing them sorts at one end
                    self._check_rows(column, about, quoted(column.name) >= (today - RECENT).isoformat())
                    self._check_rows(column, about, quoted(column.name) < BEFORE_ISO)
                if count:
                    self._checked.add((column, about.caller.role))

    def _check_rows(self, column: Column, about: Request, *conditions: exp.Expr) -> int:
        """Returns how many rows were read."""
        catalog, engine = self._model.catalog, self._model.engine
        forms = written_forms(column, catalog, *conditions, limit=MAX_ROWS)
        result = self._gate.sample_for(about, engine.syntax.render(forms), MAX_ROWS)
        zone = LocalTimes(catalog.project, engine).stored_zone(column)
        for _, *values in result.rows:
            for value in values:
                _check_value(str(value), column, zone)
        return sum(int(row[0]) for row in result.rows)


def written_forms(column: Column, catalog: Catalog, *conditions: exp.Expr, limit: int | None = None) -> exp.Select:
    """A query with a row for each form that the column's times are written in: its count, then two examples."""
    time = quoted(column.name)
    rows = exp.select(exp.cast(time, exp.DType.TEXT).as_("written")).from_(catalog.tables[column.table].node())
    rows = rows.where(is_null(time).not_(), *conditions)
    forms = exp.maybe_parse(_FORMS, into=exp.Select)
    next(forms.find_all(exp.Table)).replace((rows.limit(limit) if limit else rows).subquery("times"))
    return forms


def is_readable_time(text: str) -> bool:
    """ISO 8601, or text with no digit, such as "n/a", which falls in no period."""
    return bool(_ISO_DAY.match(text)) or not any(map(str.isdigit, text))


def _check_value(text: str, column: Column, zone: tzinfo) -> None:
    """A time is compared as it is written, so its offset must be that of the stored zone."""
    if not is_readable_time(text):
        hint = "Give the table another `time` in tieout.yaml, or use a view that converts this one."
        raise MetricRefusal("unreadable_time.format", hint, column=column)
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return
    if moment.tzinfo and column.kind != "date" and moment.utcoffset() != moment.astimezone(zone).utcoffset():
        hint = "Give the column its `stored_timezone` in tieout.yaml, or use a view that converts it to one zone."
        raise MetricRefusal("unreadable_time.zone", hint, column=column, found=str(moment.tzname()), expected=str(zone))
