"""Dividing a sheet into the tables that stand under or beside one another, each with its titles and its header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from tieout.engines.files.cells import STORED_NUMBER, FileRow
from tieout.engines.files.layout import is_page_number, repeated_width
from tieout.engines.files.reports import words
from tieout.engines.files.reports.figures import bare_figure, cell_at, figure_columns, is_date, is_figure
from tieout.engines.files.reports.periods import is_period, read_heading
from tieout.engines.files.reports.titles import plain_label, unit_in

MAX_HEADER_ROWS = 3

_YEAR = re.compile(r"(19|20)\d\d")
_FOOTNOTE = re.compile(
    r"\*|\[?\(?\d[.)\]]\s|(备?注|说明|notes?|source|(数据|资料)来源)\b|[^:：]{1,12}[:：]\s*\S", re.IGNORECASE
)


@dataclass
class Block:
    rows: list[FileRow] = field(default_factory=list)
    """None of them is empty."""
    header_row: int | None = None

    @cached_property
    def first_record(self) -> int:
        """The place in `rows` of the first with figures."""
        return next((at for at in range(len(self.rows)) if _has_figures(self.rows, at)), len(self.rows))

    @cached_property
    def header_span(self) -> range:
        """The rows that have headings over the first figures."""
        if self.first_record == len(self.rows):
            return range(0)
        if self.header_row:
            start = sum(row.number < self.header_row for row in self.rows)
            return range(start, start + 1)
        end = self.first_record
        while end and not _is_header(self.rows[end - 1], self.rows[self.first_record]):
            end -= 1
        start = max(end - 1, 0)
        while start and end - start < MAX_HEADER_ROWS and _is_upper_header(self.rows[start - 1], self.rows[start]):
            start -= 1
        return range(start, end)

    @property
    def titles(self) -> list[str]:
        return [cell.rstrip(STORED_NUMBER) for row in self.rows[: self.header_span.start] for cell in row.cells if cell]

    @property
    def header(self) -> list[list[str]]:
        return [self.rows[at].cells for at in self.header_span]

    @property
    def name(self) -> str:
        """What finds it again in a later version of the sheet: its last title, or else its first headings."""
        titles = [title for title in self.titles if not _FOOTNOTE.match(title) and not is_period(title)]
        named = [title for title in titles if plain_label(title) != title or not unit_in(title)]
        bare = [plain_label(read_heading(title).rest) for title in named if not re.fullmatch(r"[(（].*", title)]
        headings = [cell for row in self.header for cell in row if cell and not read_heading(cell).grain]
        return next(filter(None, bare[::-1]), "") or " ".join(headings[:2]).lower()


def split_blocks(rows: Sequence[FileRow]) -> list[Block]:
    """A header that is only repeated, as on printed pages, starts no block."""
    rows = _with_header([row for row in rows if not is_page_number(text := "".join(row.cells)) and text])
    records = [at for at in range(len(rows)) if _has_figures(rows, at)]
    blocks, start = [], 0
    for last, following in pairwise(records):
        if following == last + 1:
            continue
        first = last + 1
        while first < following and _is_footnote(rows[first], rows[first - 1]):
            first += 1
        current, candidate = Block(rows[start:first]), Block(rows[first : following + 1])
        if _is_new_table(candidate, current):
            blocks.append(current)
            start = first
    return [part for block in (*blocks, Block(rows[start:])) for part in _side_by_side(block)]


def _with_header(rows: list[FileRow]) -> list[FileRow]:
    """A summary may have nothing under its title but pairs of a name and a figure."""
    pairs = [row for row in rows if any(row.cells[1:])]
    if not pairs[1:] or rows[0] is pairs[0] or not all(is_figure(x.cells[1]) and not any(x.cells[2:]) for x in pairs):
        return rows
    first = rows.index(pairs[0])
    header = [] if is_period(pairs[0].cells[1]) else [FileRow(rows[first - 1].number, ["", "value"])]
    return [*rows[:first], *header, *rows[first:]]


def _side_by_side(block: Block) -> list[Block]:
    """An empty column divides two tables, if each has labels and figures, and their headings or lengths disagree."""
    if not block.header_span or any(map(words.BALANCE_STATEMENT.search, block.titles)):
        return [block]
    body, header = block.rows[block.header_span.start :], block.header[-1]
    figures = figure_columns(block.rows[block.first_record :])
    for gap in range(min(figures, default=0) + 1, max(figures, default=0) - 1):
        if gap + 1 in figures or any(cell_at(row, gap) for row in body):
            continue
        left, right = (_sliced(block, part) for part in (slice(gap), slice(gap + 1, None)))
        if repeated_width(header) and not right.titles and block.header == [header]:  # one list, which is folded
            break
        repeats = set(filter(None, header[:gap])) & set(header[gap:])
        if left.header_span and right.header_span and (repeats or left.rows[-1].number != right.rows[-1].number):
            return [left, *_side_by_side(right)]
    return [block]


def _sliced(block: Block, columns: slice) -> Block:
    rows = (FileRow(row.number, row.cells[columns]) for row in block.rows)
    return Block([row for row in rows if any(row.cells)])


def _is_new_table(block: Block, above: Block) -> bool:
    if not block.header_span or not above.header_span or block.rows[0] is block.rows[-1]:
        return False
    if block.header == above.header:
        return bool(block.titles) and not set(block.titles) <= set(above.titles)
    header, record = block.rows[block.header_span[-1]], block.rows[-1]
    is_divided = bool(block.titles) or block.rows[0].number > above.rows[-1].number + 1
    figures = [at for at, cell in enumerate(record.cells) if is_figure(cell)]
    is_headed = all(any(bare_figure(cells[at]) for cells in block.header if at < len(cells)) for at in figures)
    is_record = any(map(is_date, header.cells[:1]))
    return is_headed and not is_record and (is_divided or sum(map(is_period, header.cells)) > 1)


def _is_footnote(row: FileRow, above: FileRow) -> bool:
    filled = [cell for cell in row.cells if cell]
    is_title = unit_in(filled[0]) or filled[0].lower().startswith(("table", "表"))
    return len(filled) == 1 and row.number == above.number + 1 and bool(_FOOTNOTE.match(filled[0])) and not is_title


def _has_figures(rows: Sequence[FileRow], at: int) -> bool:
    """Years in a row are headings, unless the row above has a heading for each of them already."""
    cells = rows[at].cells
    first = next(place for place, cell in enumerate(cells) if cell)
    figures = []
    for place in range(len(cells) - 1, first, -1):
        if is_figure(cells[place]):
            if not _YEAR.match(cells[place]) or not is_period(cells[place]):
                return True
            figures.append(place)
    if not figures:
        return False
    is_headed = at > 0 and rows[at - 1].number + 1 == rows[at].number
    return is_headed and all(cell_at(rows[at - 1], place) for place in figures) and cells[first] != ""


def _is_header(row: FileRow, record: FileRow) -> bool:
    first = next(at for at, cell in enumerate(record.cells) if cell)
    return any(bare_figure(cell_at(row, at)) for at, cell in enumerate(record.cells) if at > first and is_figure(cell))


def _is_upper_header(row: FileRow, header: FileRow) -> bool:
    filled = [at for at, cell in enumerate(row.cells) if cell]
    first = next(at for at, cell in enumerate(header.cells) if cell)
    is_remark = any(_FOOTNOTE.match(row.cells[at]) and not is_date(row.cells[at]) for at in filled)
    is_unit = unit_in(last := row.cells[filled[-1]]) and (len(filled) == 1 or words.UNIT_NOTE.match(last))
    spans = filled[-1] > first or 0 < first == filled[-1]
    is_title = is_remark or is_unit or words.PIVOT.match(row.cells[filled[0]])
    return row.number + 1 == header.number and spans and not is_title
