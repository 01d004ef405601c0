"""A result laid out in two directions, where that is easier to read than its list of rows."""

from collections.abc import Sequence
from decimal import Decimal

from tieout.language.messages import capitalized
from tieout.report.model import Pivot, PivotCell, PivotColumn
from tieout.report.table import ReportColumn, ReportTable, joined_labels

_COLUMNS = 13
_FILLED = 0.4
"""The least share of a pivot's cells that must have a row. Cities by region, for one, are better listed."""
_REVIEWED = 3
"""So many metrics in one row are better read downward."""
_EMPTY = PivotCell(text="")


def pivot_of(table: ReportTable) -> Pivot | None:
    """Two groupings are crossed. Several metrics are a row each, with periods or comparisons across."""
    query, period = table.query, table.column("period")
    is_picked = table.sorted_by and table.sorted_by[0].is_measure
    if is_picked or not (table.size and table.measures and table.complete) or (table.metadata.query and not query):
        return None
    if (age := table.column("age")) and len(table.labels) > 1:
        return _triangle(table, age)
    if table.two_groupings:
        return _crossed(table, *table.two_groupings)
    if query and period and table.labels == [period] and len(query.metrics) > 1 and 1 < table.size <= _COLUMNS:
        return _spread(table, [], [period])
    if query and not table.labels and len(query.metrics) > 1 and len(table.measures) >= _REVIEWED:
        return _by_metric(table)
    return None


def hottest(rates: ReportColumn) -> Decimal:
    """The rate with a heat map's deepest colour. A cohort's first period is left out: it would make the rest pale."""
    age = rates.table.column("age")
    later = (rate for row, rate in enumerate(rates.numbers) if rate and age and age.values[row])
    return max(later, default=rates.largest) or Decimal(1)


def _triangle(table: ReportTable, age: ReportColumn) -> Pivot | None:
    """A line for each cohort, with its size and then its rate at each age that it has reached."""
    rates, *others = (column for column in table.measures if column.metadata.role != "size")
    down = [column for column in table.labels if column is not age]
    if others:
        return _spread(table, down, [age])
    leading = [*down, *(column for column in table.measures if column is not rates)]
    ages, top, lines = _grouped(table, [age]), hottest(rates), []

    def shaded(row: int | None) -> PivotCell:
        if row is None or (rate := rates.numbers[row]) is None:
            return _EMPTY if row is None else _cell(rates, row)
        return _cell(rates, row).model_copy(update={"heat": round(float(min(rate / top, Decimal(1))), 3)})

    for rows in _grouped(table, down).values():
        by_age = {age.short_labels[row]: row for row in rows}
        lines.append((*(_cell(column, rows[0]) for column in leading), *(shaded(by_age.get(each)) for each in ages)))
    columns = [PivotColumn(title=column.header, numeric=column.is_measure) for column in leading]
    return Pivot(
        caption=rates.header, columns=(*columns, *(PivotColumn(title=each) for each in ages)), rows=tuple(lines)
    )


def _crossed(table: ReportTable, first: list[ReportColumn], last: list[ReportColumn]) -> Pivot | None:
    """Time runs across if it fits. Otherwise the grouping with fewer values does."""
    counts = {side[0]: len(set(joined_labels(side))) for side in (first, last)}
    fitting = [side for side in (last, first) if counts[side[0]] <= _COLUMNS]
    if not fitting or table.size < _FILLED * counts[first[0]] * counts[last[0]]:
        return None
    across = min(fitting, key=lambda side: (not side[0].is_calendar, counts[side[0]]))
    return _spread(table, last if across is first else first, across)


def _spread(table: ReportTable, down: list[ReportColumn], across: list[ReportColumn]) -> Pivot:
    """With several measures, each has a line of its own under each label."""
    headings, lines = _grouped(table, across), _grouped(table, down)
    measures, is_split = table.measures, len(table.measures) > 1
    labels_across, cells = joined_labels(across), []
    for rows in lines.values():
        by_heading = {labels_across[row]: row for row in rows}
        crossing = [by_heading.get(heading) for heading in headings]
        for measure in measures:
            labels = [_cell(column, rows[0]) if measure is measures[0] else _EMPTY for column in down]
            figures = [_EMPTY if row is None else _cell(measure, row) for row in crossing]
            cells.append((*labels, *[PivotCell(text=measure.header)] * is_split, *figures))
    titles = [*(column.header for column in down), *[table.names.say("reading.metric")] * is_split]
    return Pivot(
        caption="" if is_split else measures[0].header,
        columns=(
            *(PivotColumn(title=title, numeric=False) for title in titles),
            *(PivotColumn(title=_heading(table, across, label, rows[0])) for label, rows in headings.items()),
        ),
        rows=tuple(cells),
    )


def _by_metric(table: ReportTable) -> Pivot:
    names, roles = table.names, list(dict.fromkeys(column.metadata.role for column in table.measures))
    values = [column for column in table.measures if column.metadata.role == roles[0]]
    lines = [(value, [table.column(role, value.metric) for role in roles]) for value in values]
    titles = (capitalized(names.say(f"figure.{role}")) for role in roles)
    return Pivot(
        columns=(
            PivotColumn(title=names.say("reading.metric"), numeric=False),
            *(PivotColumn(title=t) for t in titles),
        ),
        rows=tuple(
            (PivotCell(text=value.header), *(_cell(column, 0) if column else _EMPTY for column in columns))
            for value, columns in lines
        ),
    )


def _grouped(table: ReportTable, columns: Sequence[ReportColumn]) -> dict[str, list[int]]:
    """The rows under each label: periods and numbers in their order, and other groups from the largest."""
    groups: dict[str, list[int]] = {}
    for row, label in enumerate(joined_labels(columns) or [""] * table.size):
        groups.setdefault(label, []).append(row)
    if not (columns and table.query):
        return groups
    if columns[0].is_calendar or columns[0].kind == "integer":
        return dict(sorted(groups.items(), key=lambda group: _sort_key(columns[0], group[1][0])))
    sizes = table.measures[0].numbers
    return dict(sorted(groups.items(), key=lambda group: -sum(sizes[row] or 0 for row in group[1])))


def _sort_key(column: ReportColumn, row: int) -> tuple[bool, object, str]:
    return column.values[row] is None, column.numbers[row] or 0, str(column.values[row])


def _heading(table: ReportTable, across: list[ReportColumn], label: str, row: int) -> str:
    is_incomplete = across[0].metadata.role == "period" and row in table.incomplete_rows
    return table.names.say("heading.incomplete", period=label) if is_incomplete else label


def _cell(column: ReportColumn, row: int) -> PivotCell:
    return PivotCell(text=column.printed[row], row=row, column=column.name)
