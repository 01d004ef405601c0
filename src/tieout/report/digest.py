"""The results as the writing model sees them: bounded, and with the data set apart from what the program says."""

import json
from collections.abc import Sequence

from tieout.report.caveats import caveats_of
from tieout.report.names import clipped
from tieout.report.reading import read_back
from tieout.report.sheet import Field, Sheet

MAX_CHARACTERS = 12_000
_ROWS = 40
_LAST_ROWS = 5
_COLUMNS = 24
_CELL_LENGTH = 60


def digest(sheets: Sequence[Sheet]) -> str:
    return "\n\n".join(_digest(sheet, MAX_CHARACTERS // len(sheets)) for sheet in sheets)


def _digest(sheet: Sheet, budget: int) -> str:
    fields = sheet.fields[:_COLUMNS]
    lines = [f"## {sheet.handle}: {sheet.size} rows"]
    lines += [f"{line.label}: {line.text}" for line in read_back(sheet, frozenset())]
    lines.append("Columns: " + "; ".join(map(_column, fields)))
    if len(fields) < len(sheet.fields):
        lines.append(f"Digest: {len(sheet.fields) - len(fields)} more columns are not shown.")
    if not sheet.complete:
        lines.append("These are only some of the rows: they have no total, count or share.")
    lines += [f"Caveat: {_inert(caveat)}" for caveat in caveats_of(sheet)]
    if not sheet.size:
        return "\n".join(lines)
    shown = _rows_within(sheet, fields, budget - sum(map(len, lines)))
    if len(shown) < sheet.size:
        lines.append(f"Digest: {len(shown)} of the {sheet.size} rows are shown; references can use all of them.")
    header = _json(["row", *(field.handle for field in fields)])
    return "\n".join([*lines, "<data>", header, *(shown[row] for row in sorted(shown)), "</data>"])


def _column(field: Field) -> str:
    if field.lookalike:
        return f"{field.handle} (NOT the metric of that name: say how it was computed)"
    notes = [_json(field.title)] if field.title.replace(" ", "_").lower() != field.handle else []
    if not field.is_measure:
        notes.append("label")
    elif field.style.unit:
        notes.append(field.style.unit)
    if field.is_measure and field.sheet.size > 1 and not field.adds_up:
        notes.append("rows do not add up")
    return f"{field.handle} ({', '.join(notes)})" if notes else field.handle


def _rows_within(sheet: Sheet, fields: list[Field], budget: int) -> dict[int, str]:
    """The first row, the last, each column's extremes, and then more from the top and the bottom."""
    wanted = [0, sheet.size - 1]
    for field in filter(lambda field: field.is_measure, fields):
        valued = {row: value for row, value in enumerate(field.numbers) if value is not None}
        wanted += [pick(valued, key=valued.__getitem__) for pick in (max, min) if valued]
    wanted += [*range(_ROWS - _LAST_ROWS), *range(sheet.size - _LAST_ROWS, sheet.size)]
    shown: dict[int, str] = {}
    for row in dict.fromkeys(row for row in wanted if 0 <= row < sheet.size):
        cells = [None if f.values[row] is None else clipped(f.printed[row], _CELL_LENGTH) for f in fields]
        line = _json([row + 1, *cells])
        budget -= len(line) + 1
        if budget < 0 and shown:
            break
        shown[row] = line
    return shown


def _json(value: object) -> str:
    return _inert(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def _inert(text: str) -> str:
    """No stored text can open or close the data block."""
    return text.replace("<", "\\u003c")
