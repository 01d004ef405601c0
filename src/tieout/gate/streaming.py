"""A result of any length, kept in a temporary file so that it takes no more memory than a batch."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from pydantic_core import from_json, to_json

from tieout.errors import Refusal, Unavailable
from tieout.store import Result

MAX_EXPORT_BYTES = 2_000_000_000


class RowSpool:
    """Rows wait here until their query has ended, since it may yet fail, or have to run again."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.row_count = 0

    def extend(self, rows: list[list[Any]]) -> None:
        try:
            self._file.write(to_json(rows) + b"\n")
            self._file.flush()
        except OSError as error:
            hint = "Free some space in the temporary folder, or set TMPDIR to another."
            raise Unavailable("export_failed", f"The export cannot be written: {error.strerror}.", hint) from None
        self.row_count += len(rows)
        if self._file.tell() > MAX_EXPORT_BYTES:
            raise export_too_large(f"{MAX_EXPORT_BYTES:,} bytes")

    def clear(self) -> None:
        self._file.seek(0)
        self._file.truncate()
        self.row_count = 0

    def __iter__(self) -> Iterator[list[Any]]:
        self._file.seek(0)
        for batch in self._file:
            yield from from_json(batch)


@dataclass(frozen=True)
class StreamedResult:
    result: Result
    """Everything but the rows."""
    rows: RowSpool

    @property
    def row_count(self) -> int:
        return self.rows.row_count

    def __iter__(self) -> Iterator[list[Any]]:
        return iter(self.rows)


def export_too_large(limit: str) -> Refusal:
    hint = "Export a shorter period or fewer columns. The project sets `limits.max_export_rows` in tieout.yaml."
    return Refusal("result_too_large", f"The export is larger than the limit of {limit}.", hint)
