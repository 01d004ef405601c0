"""The tables in a file's rows: which there are, and each one as records."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from tieout.engines.files.cells import WORKBOOKS, FileRow, ambiguous_sheet, bad_file, sheet_rows, text_rows
from tieout.engines.files.layout import TableLayout
from tieout.engines.files.reports.blocks import Block, split_blocks
from tieout.engines.files.reports.crosstab import Crosstab
from tieout.engines.files.reports.grid import Grid
from tieout.engines.files.reports.lists import RecordList
from tieout.engines.files.reports.reshape import Records, Reshaper
from tieout.engines.files.reports.row_dates import with_periods_named
from tieout.errors import suggest
from tieout.project.specs import FileSpec

MAX_REPORT_ROWS = 5000
"""A longer file, unless it has periods across its columns, is an export of records and is streamed."""


def title_of(file: Path, spec: FileSpec) -> str:
    return ", ".join(filter(None, (file.name, spec.sheet and f"sheet {spec.sheet}", spec.block)))


class SourceTable:
    """A file or a sheet, read as its entry in the project file says."""

    def __init__(self, file: Path, spec: FileSpec) -> None:
        self._file, self._spec = file, spec
        self.title = title_of(file, spec)
        self._names = [*filter(None, [spec.sheet]), file.stem]
        is_workbook = file.suffix.lower() in WORKBOOKS
        self._rest = sheet_rows(file, spec.sheet) if is_workbook else text_rows(file, spec.encoding)
        self._head = list(islice(self._rest, None if spec.layout or spec.block else MAX_REPORT_ROWS + 1))
        self.is_streamed = len(self._head) > MAX_REPORT_ROWS and not (spec.layout or spec.block)

    def records(self) -> Records:
        """If it is streamed, its rows can be read only once."""
        if self.is_streamed:
            return self._list(chain(self._head, self._rest)).streamed()
        if self._spec.block is None:
            return self._records(self._blocks if self._spec.layout else [Block(self._head)], len(self._blocks))
        if not (named := [block for block in self._blocks if block.name == self._spec.block]):
            message = f"{self.title} has no table called {self._spec.block}."
            raise bad_file(message, suggest(self._spec.block, [block.name for block in self._blocks]))
        return self._records(named, 1)

    def survey(self) -> Iterator[FileSpec]:
        """An entry for each of its tables, which says how that is laid out."""
        blocks, whole = self._blocks[: 1 if self.is_streamed else None], self._spec
        for name in dict.fromkeys(block.name for block in blocks):
            spec = whole.model_copy(update={"block": name if len(blocks) > 1 else None})
            crosstab = self._crosstab(next(block for block in blocks if block.name == name), spec)
            layout = crosstab.layout if crosstab and (crosstab.periods or not self.is_streamed) else None
            yield spec.model_copy(update={"layout": layout})

    def settled(self, spec: FileSpec) -> tuple[FileSpec, Records | None]:
        """The entry, with the totals that only their figures gave away, and its records unless they are streamed.

        Those totals are then still known if they go out of date.
        """
        if self.is_streamed:
            return spec, None
        self._spec, self.title = spec, title_of(self._file, spec)
        records = self.records()
        return spec.model_copy(update={"totals": dict.fromkeys(records.totals, True) | spec.totals}), records

    @cached_property
    def _blocks(self) -> list[Block]:
        if self._spec.header_row:
            return [Block([row for row in self._head if any(row.cells)], self._spec.header_row)]
        return split_blocks(with_periods_named(self._head, self._names))

    def _crosstab(self, block: Block, spec: FileSpec) -> Crosstab | None:
        first = self._blocks[0].titles if spec.block else []
        shared = [title for title in first if title not in block.titles]
        grid = Grid.of(block)
        return Crosstab(grid, spec, self._names, shared) if grid else None

    def _records(self, blocks: Sequence[Block], count: int) -> Records:
        parts = [self._reshaped(block) if self._spec.layout else self._list(block.rows).records() for block in blocks]
        first, header = parts[0], parts[0].header
        periods = [{row.cells[x.header.index(x.facts.period)] for row in x.rows} for x in parts if x.facts.period]
        are_alike = all(part.header == header and first.facts.can_append(header, part.facts, header) for part in parts)
        if parts[1:] and not (are_alike and periods and len(set().union(*periods)) == sum(map(len, periods))):
            message = f"{self.title} holds {len(parts)} tables that their titles do not tell apart."
            raise ambiguous_sheet(message, "Give each a title or a sheet of its own, and run `tieout init` again.")
        notes = [note for part in parts for note in part.notes]
        if count > len(parts):
            notes.append(
                f"it holds {count} tables, which are loaded as one. Run `tieout init` in a new folder to part them."
            )
        facts = first.facts.model_copy(update={"blocks": count if count > len(parts) else 1})
        rows = [row for part in parts for row in part.rows]
        return Records(header, rows, facts, list(dict.fromkeys(notes)), [x for part in parts for x in part.totals])

    def _reshaped(self, block: Block) -> Records:
        crosstab = self._crosstab(block, spec := self._spec)
        if not crosstab or not (crosstab.periods or crosstab.layout or spec.layout == "statement"):
            message = f"{self.title} is not laid out as `layout: {spec.layout}` says."
            raise bad_file(message, "Restore its labels and headings, or run `tieout init` in a new folder.")
        return Reshaper(self.title, crosstab).records()

    def _list(self, rows: Iterable[FileRow]) -> RecordList:
        return RecordList(self.title, TableLayout(self.title, rows, self._spec.header_row), self._spec, self._names)
