"""Labels that are written only on the first row of their group, as in a pivot table or a cash book."""

from collections.abc import Collection, Iterator, Sequence
from itertools import compress, groupby, pairwise, takewhile

from tieout.engines.files.cells import STORED_NUMBER, FileRow
from tieout.engines.files.reports import words
from tieout.engines.files.reports.figures import is_date, is_figure
from tieout.engines.files.totals import names_a_total

MIN_LATER_LINES = 3

_DITTOS = frozenset({"同上", "〃", "ditto", '"', "”"})


def fill_down(rows: Sequence[FileRow], labels: Sequence[int], figures: Collection[int]) -> list[FileRow]:
    """The rows, with the blanks before their first label taken from above, as if those cells were merged."""
    filled: list[FileRow] = []
    for row in rows:
        first = next((depth for depth, at in enumerate(labels) if row.cells[at]), 0)
        blank = labels[:first] if filled and any(is_figure(row.cells[at]) for at in figures) else ()
        cells = [filled[-1].cells[at] if at in blank else cell for at, cell in enumerate(row.cells)]
        filled.append(row._replace(cells=cells))
    return filled


def nested_labels(rows: Sequence[FileRow], figures: Collection[int]) -> list[int]:
    """In a list of records, the columns that name groups, and then the one that names each row. Often none."""
    labelled = (row for row in rows if any(row.cells[: min(figures, default=0)]))  # a subtotal may have no label
    records = [row for row in labelled if any(row.cells[at] for at in figures) and not ends_a_group(row)]
    columns = {at: [row.cells[at] for row in records] for at in range(min(figures, default=0))}
    labels = {at: cells for at, cells in columns.items() if any(cells) and not all(map(_is_serial, cells))}
    own = next((at for at, cells in labels.items() if all(cells)), None)
    if own is None or not _heads_groups(outer := labels[min(labels)]):
        return []
    return [*takewhile(lambda at: at < own and all(compress(labels[at], outer)), labels), own]


def without_dittos(rows: Sequence[FileRow]) -> Iterator[FileRow]:
    above: list[str] = []
    for row in rows:
        pairs = zip(row.cells, above or row.cells, strict=True)
        above = [other if cell.lower() in _DITTOS else cell for cell, other in pairs]
        yield row._replace(cells=above)


def is_dated_once_a_day(rows: Sequence[FileRow]) -> bool:
    """Whether they begin with a date that is never written twice running, and is left out between some."""
    days = [row.cells[0] for row in rows if row.cells[0]]
    has_gap = any(row.cells[0] and not above.cells[0] for above, row in pairwise(rows))  # the last may be yet to come
    is_dated = has_gap and is_date(rows[0].cells[0]) and all(map(is_date, days))
    return is_dated and all(one != other for one, other in pairwise(days))


def first_line_labels(rows: Sequence[FileRow], figures: Collection[int]) -> list[int]:
    """Where the rows of one order begin with its number, the text that only its first row has, like its total."""
    later = [row for above, row in pairwise(rows) if row.cells[0] and row.cells[0] == above.cells[0]]
    firsts = [next(lines) for _, lines in groupby(rows, lambda row: row.cells[0])]
    if len(later) < MIN_LATER_LINES or len({row.cells[0] for row in firsts}) < max(len(firsts), MIN_LATER_LINES):
        return []
    columns = [at for at in range(len(rows[0].cells)) if not any(row.cells[at] for row in later)]
    always = {at for at in columns if all(row.cells[at] for row in firsts)}
    is_order = always & set(figures) and always - set(figures)
    return [at for at in columns if is_order and at not in figures and any(row.cells[at] for row in firsts)]


def under_headings(
    rows: Sequence[FileRow], figures: Collection[int], *, has_subtotals: bool
) -> tuple[list[FileRow], dict[int, str]]:
    """The records without the rows that head their groups, and by row the heading that it is under.

    A heading in a column that the records leave empty is written into that column instead.
    """
    filled = {row.number: [at for at, cell in enumerate(row.cells) if cell] for row in rows}
    heads = {number: own[0] for number, own in filled.items() if len(own) == 1 and own[0] < min(figures, default=0)}
    records = [row for row in rows if row.number not in heads]
    if len(heads) < 2 or not records or rows[0].number not in heads or rows[-1].number in heads:
        return list(rows), {}
    free = {at for at in heads.values() if not any(row.cells[at] for row in records)}
    is_marked = has_subtotals or rows[0].is_bold > records[0].is_bold or rows[0].indent < records[0].indent
    if not (free or is_marked or all(filled[row.number][2:] for row in records)):
        return list(rows), {}
    above: dict[int, str] = {}
    kept, groups = [], {}
    for row in rows:
        if (place := heads.get(row.number)) is not None:
            above = {at: text for at, text in above.items() if at < place} | {place: row.cells[place]}
            continue
        kept.append(row._replace(cells=[above.get(at, "") if at in free else x for at, x in enumerate(row.cells)]))
        if shared := [text for at, text in above.items() if at not in free]:
            groups[row.number] = shared[-1]
    return kept, groups


def ends_a_group(row: FileRow) -> bool:
    """As "East Total" does, with no label beside it."""
    labels = [cell for cell in row.cells if cell and not is_figure(cell)]
    return names_a_total(row, is_last=True) or (
        len(labels) == 1 and bool(row.cells[0] and words.TOTAL.search(labels[0]))
    )


def _is_serial(cell: str) -> bool:
    return cell.rstrip(STORED_NUMBER).isdecimal()


def _heads_groups(cells: Sequence[str]) -> bool:
    """A column that merely lacks some values has few blanks, or says again what the row above it says."""
    blank_runs = sum(not is_filled for is_filled, _ in groupby(cells, bool))
    repeats = any(one == other for one, other in pairwise(filter(None, cells)))
    return bool(cells[0]) and not repeats and blank_runs > 1 and cells.count("") * 3 >= len(cells)
