"""All the rows of a report's section: those that it holds, or, if they were cut off, those of its query run again."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from tieout.errors import Refusal
from tieout.report.model import Section
from tieout.report.numbers import number
from tieout.report.table import ReportTable

Row = Sequence[Any]

_BATCH = 1000
_FLOAT_DIGITS = 9


class ExportTable:
    def __init__(self, section: Section) -> None:
        self.section, self.size = section, len(section.rows)

    def rows(self) -> Iterator[Row]:
        return (list(row.values()) for row in self.section.rows)

    def printed_rows(self) -> Iterator[tuple[Row, Sequence[str]]]:
        """Each row as it is stored, and as people read it."""
        return zip(self.rows(), self.section.printed, strict=True)

    def position(self, row: int) -> int:
        """Where a row that the answer cites is now."""
        return row


class RereadTable(ExportTable):
    """`table` holds the rows that the answer was written from. `rows` are all of them, and can be iterated again.

    Raises if a `cited` row is no longer among them, since the file would then contradict the answer.
    """

    def __init__(
        self, section: Section, table: ReportTable, rows: Iterable[Row], size: int, cited: Collection[int]
    ) -> None:
        super().__init__(section.model_copy(update={"columns": table.section_columns()}))
        self._table, self._rows, self.size = table, rows, size
        self._positions = self._locate(cited)

    def rows(self) -> Iterator[Row]:
        width = len(self._table.columns)  # a metric query may end in columns of flags
        return (row[:width] for row in self._rows)

    def printed_rows(self) -> Iterator[tuple[Row, Sequence[str]]]:
        formats = {
            column: column.format.fitted(filter(None, (number(row[column.position]) for row in self._rows)))
            for column in self._table.measures
        }
        rows = self.rows()
        while batch := list(islice(rows, _BATCH)):
            columns = zip(self._table.columns, zip(*batch, strict=True), strict=True)
            printed = (column.print_cells(values, formats.get(column)) for column, values in columns)
            yield from zip(batch, zip(*printed, strict=True), strict=True)

    def position(self, row: int) -> int:
        return self._positions[row]

    def _locate(self, cited: Collection[int]) -> dict[int, int]:
        """By their values, since a query with no ORDER BY may give its rows in another order."""
        wanted = {row: _comparable(self._table.result.rows[row]) for row in cited}
        missing, found = set(wanted.values()), {}
        for position, values in enumerate(map(_comparable, self.rows())):
            if values in missing:
                missing.remove(values)
                found[values] = position
            if not missing:
                break
        if missing:
            raise outdated("The data has changed since this answer, so a file with all its rows would not match it.")
        return {row: found[values] for row, values in wanted.items()}


def outdated(message: str) -> Refusal:
    return Refusal("answer_outdated", message, "Ask the question again, and export the new answer.")


def _comparable(row: Row) -> str:
    """A sum of floats can differ in its last digits from one run to the next."""
    return repr([f"{value:.{_FLOAT_DIGITS}g}" if isinstance(value, float) else value for value in row])
