"""Finding the table among the rows: titles above it, a header of one or two rows, and notes below."""

import re
import unicodedata
from bisect import insort
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, zip_longest

from tieout.engines.files.cells import STORED_NUMBER, FileRow, bad_file
from tieout.engines.files.reports import words
from tieout.engines.files.totals import is_labelled_total

HEAD_ROWS = 50
FOOT_ROWS = 20
MAX_COLUMNS = 2000

_VALUE = re.compile(rf"\W{{0,3}}\d[\d\W年月日T]*[万亿]?元?{STORED_NUMBER}?")
_NUMBER = re.compile(rf"\W{{0,3}}\d[\d.,]*\W?{STORED_NUMBER}?")
_YEAR = re.compile(rf"(19|20)\d\d年?{STORED_NUMBER}?")
_PROSE = re.compile(r"\s\S+\s|[\u3400-\u9fff]{6}")
_PAGE = re.compile(r"page \d+( ?(of|/) ?\d+)?|([第共] ?\d+ ?页\W*){1,2}", re.IGNORECASE)
_SENTENCE = re.compile(r"[。.!！]$|[\u3400-\u9fff]{8}|(\S+\s+){5}")
_REMARK = re.compile(r"^(#|\*|\W+$|sep=|\(?\d+ rows?\b|(备?注|说明|notes?|source)\b)|\D[:：]", re.IGNORECASE)


class TableLayout:
    def __init__(self, title: str, rows: Iterable[FileRow], header_row: int | None) -> None:
        self._title = title
        self._rest = (row for row in rows if any(row.cells) and row.number >= (header_row or 1))
        head = list(islice(self._rest, HEAD_ROWS))
        if not head:
            raise bad_file(f"{title} is empty.", "Give it a header row and the rows below it.")
        start = 0 if header_row else self._header_at(head)
        height = 2 if _is_two_row_header(head[start:]) else 1
        self._headers = [row.cells for row in head[start : start + height]]
        self._first_rows = head[start + height :]
        self.header = joined_header(self._headers)
        self.titles = [cell for row in head[:start] for cell in _filled(row)]
        self.remarks: list[int] = []
        """The rows under the header that were left out, once `body` has been read."""
        if _is_units(self._first_rows):
            self.remarks.append(self._first_rows.pop(0).number)
        if len(self.header) > MAX_COLUMNS:
            raise bad_file(f"{title} has over {MAX_COLUMNS:,} columns.", "Put one record in each row.")

    def body(self) -> Iterator[FileRow]:
        """The rows under the header, each as wide as it. The header may be repeated, as on printed pages."""
        foot: deque[FileRow] = deque()
        for row in chain(self._first_rows, self._rest):
            if row.cells not in self._headers and not self._is_page_break(row):
                foot.append(row)
            if len(foot) > FOOT_ROWS:
                yield self._fitted(foot.popleft())
        if not (rows := list(foot)):
            raise bad_file(f"{self._title} has no rows under its header.", "Export it again, or leave it out.")
        while len(rows) > 1 and self._is_remark(rows):
            insort(self.remarks, rows.pop().number)
        yield from map(self._fitted, rows)

    def _is_page_break(self, row: FileRow) -> bool:
        """The title again, or a page's number."""
        text = row.cells[0]
        return (text in self.titles or is_page_number(text)) and not any(row.cells[1:]) and len(self.header) > 1

    def _header_at(self, head: Sequence[FileRow]) -> int:
        width = max(len(_filled(row)) for row in head)
        start = next(
            (at for at in range(len(head)) if _is_two_row_header(head[at:]) or not _is_title(head[at:], width)), 0
        )
        pairs = zip(head[start].cells, head[start + 1].cells, strict=False) if start + 1 < len(head) else ()
        if any(all(map(_NUMBER.fullmatch, pair)) and not _YEAR.fullmatch(pair[0]) for pair in pairs):
            raise bad_file(
                f"{self._title}, row {head[start].number}: this should be the header, but it holds numbers.",
                "Add a header row, or name the row that is one with --header-row.",
            )
        return start

    def _is_remark(self, rows: Sequence[FileRow]) -> bool:
        filled, width = _filled(rows[-1]), sum(map(bool, self.header))
        is_statistic = any(name.fullmatch(filled[0].rstrip(":：. ")) for name in words.STATISTICS.values())
        if is_statistic and any(map(is_labelled_total, rows[-5:])):
            return True
        if len(filled) >= width or any(map(_VALUE.fullmatch, filled[:1])):
            return False
        if _REMARK.search(filled[0]) and not any(map(_NUMBER.fullmatch, filled)):
            return True
        if len(filled) == 1 and self._ends_records(rows):
            return True
        # Lines of prose, set apart from the table by an empty row.
        for row, above in zip(rows[::-1], rows[-2::-1], strict=False):
            if len(_filled(row)) > 1:
                break
            if row.number > above.number + 1:
                return bool(_PROSE.search(filled[0]))
        return False

    def _ends_records(self, rows: Sequence[FileRow]) -> bool:
        """Whether a last row of one cell is a note: it is under a total, or is words where the others have figures."""
        records = [row for row in rows if len(_filled(row)) > 1]
        if not records or not any(map(_VALUE.fullmatch, records[-1].cells)):
            return False
        at, text = next((at, cell) for at, cell in enumerate(rows[-1].cells) if cell)
        above = [cell for row in records for cell in row.cells[at : at + 1] if cell]
        is_misplaced = bool(above) and all(map(_VALUE.fullmatch, above))
        return is_misplaced or is_labelled_total(records[-1]) or bool(_PROSE.search(text) and _SENTENCE.search(text))

    def _fitted(self, row: FileRow) -> FileRow:
        width = len(self.header)
        if len(row.cells) == width:
            return row
        if any(row.cells[width:]):
            raise bad_file(
                f"{self._title}, row {row.number}: it has {len(row.cells)} cells, and the header has {width}.",
                "Put quotes around a cell that holds the delimiter, or name the header's row with --header-row.",
            )
        return row._replace(cells=(row.cells + [""] * width)[:width])


def joined_header(rows: Sequence[Sequence[str]]) -> list[str]:
    """An upper heading holds for the columns to its right, until there is another in its row or above it."""
    names, carried = [], [""] * len(rows)
    for column in zip_longest(*rows, fillvalue=""):
        first = next((level for level, cell in enumerate(column) if cell), 0)
        carried[first:] = column[first:]
        names.append(" ".join(dict.fromkeys(cell.rstrip(STORED_NUMBER) for cell in carried if cell)))
    return names


def column_names(header: Iterable[str]) -> list[str]:
    """The header's own words, made distinct. A dot would be taken for the one in `table.column`."""
    names: dict[str, str] = {}
    for position, cell in enumerate(header, 1):
        printable = "".join(c for c in " ".join(cell.split()) if not unicodedata.category(c).startswith("C"))
        name = stem = printable.rstrip(".").replace(". ", " ").replace(".", "_") or f"column_{position}"
        repeat = 1
        while name.casefold() in names:
            repeat += 1
            name = f"{stem}_{repeat}"
        names[name.casefold()] = name
    return list(names.values())


def repeated_width(header: Sequence[str]) -> int:
    """After how many cells the same two or more headings begin again, or 0."""
    width = next((at for at, cell in enumerate(header) if at and cell == header[0]), 0)
    is_repeated = width and all(cell == header[at % width] for at, cell in enumerate(header))
    return width if is_repeated and sum(map(bool, header[:width])) > 1 and len(header) >= 2 * width - 1 else 0


def is_page_number(cell: str) -> bool:
    return bool(_PAGE.fullmatch(cell))


def _filled(row: FileRow) -> list[str]:
    return [cell for cell in row.cells if cell]


def _is_labels(row: FileRow) -> bool:
    return not any(_VALUE.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in row.cells)


def _is_title(rows: Sequence[FileRow], width: int) -> bool:
    filled = _filled(rows[0])
    if len(rows) == 1:
        return False
    if filled[0].startswith(("# ", "sep=")) or (len(filled) == 1 < width):
        return True
    if len(filled) == width:
        return False
    is_apart = rows[1].number > rows[0].number + 1 and _is_labels(rows[1])
    tops_a_header = len(_filled(rows[1])) > len(filled) and _is_labels(rows[1]) and not all(map(_is_labels, rows[2:]))
    remarks = any(map(_REMARK.search, filled)) or not _is_labels(rows[0])
    return is_apart or tops_a_header or (remarks and any(map(_is_labels, rows[1:]))) or len(filled) * 2 < width


def _is_units(rows: Sequence[FileRow]) -> bool:
    """Whether the first row holds nothing but a short word over some columns of numbers."""
    if len(rows) < 2 or rows[0].cells[0]:
        return False
    pairs = (pair for pair in zip(rows[0].cells, rows[1].cells, strict=False) if pair[0])
    return all(re.fullmatch(r"\D{1,8}", unit) and _NUMBER.fullmatch(below) for unit, below in pairs)


def _is_two_row_header(rows: Sequence[FileRow]) -> bool:
    """Whether the first row holds headings that each span columns of the second, which would not do without them."""
    if len(rows) < 3 or rows[1].number != rows[0].number + 1 or len(_filled(rows[0])) < 2:
        return False
    if (
        not (_is_labels(rows[0]) and _is_labels(rows[1]))
        or _is_labels(rows[2])
        or _REMARK.search(_filled(rows[0])[0])
        or _is_units(rows[1:])
    ):
        return False
    pairs = list(zip(rows[0].cells, rows[1].cells, strict=False))
    wide = any(
        top and below and next_below and next_top in ("", top)
        for (top, below), (next_top, next_below) in pairwise(pairs)
    )
    lower = _filled(rows[1])
    return wide and (len(set(lower)) < len(lower) or any(top and below in ("", top) for top, below in pairs))
