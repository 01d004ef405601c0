"""The results as the writing model sees them: bounded, and with the data set apart from what the program says."""

import json
from collections.abc import Iterator, Sequence

from tieout.report.caveats import caveats_of
from tieout.report.interpretation import interpretation_of
from tieout.report.names import clipped
from tieout.report.passages import StepTables
from tieout.report.table import ReportColumn, ReportTable

MAX_CHARACTERS = 12_000
_LEAST_CHARACTERS = 1_500
_ROWS = 40
_LAST_ROWS = 5
_COLUMNS = 24
_CELL_LENGTH = 60


def results_for_prompt(steps: Sequence[StepTables]) -> str:
    budget = max(MAX_CHARACTERS // sum(len(step.tables) for step in steps), _LEAST_CHARACTERS)
    return "\n\n".join(part for step in steps for part in _describe_step(step, budget))


def _describe_step(step: StepTables, budget: int) -> Iterator[str]:
    yield from (_describe(table, budget) for table in step.tables)
    if explanation := step.step.explanation:
        lines = [f"{{{step.tables[0].alias}}} prints this explanation:", "<data>", _escaped(step.summary().text)]
        if explanation.drivers:
            lines.append(f"Drivers, as stored: {_json([dict(each.slice) for each in explanation.drivers])}")
        yield "\n".join([*lines, "</data>"])


def _describe(table: ReportTable, budget: int) -> str:
    columns = table.columns[:_COLUMNS]
    lines = [f"## {table.alias}: {table.size} rows"]
    lines += [f"{line.label}: {line.text}" for line in interpretation_of(table, frozenset())]
    lines.append("Columns: " + "; ".join(map(_column, columns)))
    if len(columns) < len(table.columns):
        lines.append(f"Note: {len(table.columns) - len(columns)} more columns are not shown.")
    if not table.complete:
        lines.append("These are only some of the rows: they have no total, count or share.")
    lines += [f"Caveat: {_escaped(caveat)}" for caveat in caveats_of(table)]
    if not table.size:
        return "\n".join(lines)
    shown = _rows_within(table, columns, budget - sum(map(len, lines)))
    if len(shown) < table.size:
        lines.append(f"Note: {len(shown)} of the {table.size} rows are shown; references can use all of them.")
    header = _json(["row", *(column.alias for column in columns)])
    return "\n".join([*lines, "<data>", header, *(shown[row] for row in sorted(shown)), "</data>"])


def _column(column: ReportColumn) -> str:
    if column.lookalike:
        return f"{column.alias} (NOT the metric of that name: say how it was computed)"
    notes = [_json(column.title)] if column.title.replace(" ", "_").lower() != column.alias else []
    if not column.is_measure:
        notes.append("label")
    elif column.format.unit:
        notes.append(column.format.unit)
    if column.is_measure and column.table.size > 1 and not column.adds_up:
        notes.append("rows do not add up")
    return f"{column.alias} ({', '.join(notes)})" if notes else column.alias


def _rows_within(table: ReportTable, columns: list[ReportColumn], budget: int) -> dict[int, str]:
    """The first row, the last, each column's extremes, and then more from the top and the bottom."""
    wanted = [0, table.size - 1]
    for column in filter(lambda column: column.is_measure, columns):
        valued = {row: value for row, value in enumerate(column.numbers) if value is not None}
        wanted += [pick(valued, key=valued.__getitem__) for pick in (max, min) if valued]
    wanted += [*range(_ROWS - _LAST_ROWS), *range(table.size - _LAST_ROWS, table.size)]
    shown: dict[int, str] = {}
    for row in dict.fromkeys(row for row in wanted if 0 <= row < table.size):
        cells = [None if f.values[row] is None else clipped(f.printed[row], _CELL_LENGTH) for f in columns]
        line = _json([row + 1, *cells])
        budget -= len(line) + 1
        if budget < 0 and shown:
            break
        shown[row] = line
    return shown


def _json(value: object) -> str:
    return _escaped(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def _escaped(text: str) -> str:
    """No stored text can open or close the data block."""
    return text.replace("<", "\\u003c")
