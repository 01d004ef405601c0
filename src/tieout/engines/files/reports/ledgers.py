"""Account books and stock cards: the column that holds a running balance, and the rows that only carry it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from tieout.engines.files.cells import FileRow
from tieout.engines.files.reports import words
from tieout.engines.files.reports.figures import has_decimal_commas, is_date, read_figure
from tieout.engines.files.reports.titles import plain_label

JUDGED_ROWS = 200
MAX_FIGURES = 12


class Ledger(NamedTuple):
    balance: int
    movements: set[int]
    is_newest_first: bool


def find_ledgers(rows: Sequence[FileRow], figures: Sequence[int]) -> Iterator[Ledger]:
    """Each column that, from most rows to the next, changes by another figure of the later entry."""
    dated = [row for row in rows[:JUDGED_ROWS] if any(map(is_date, row.cells))]
    comma, figures = has_decimal_commas(dated), figures[-MAX_FIGURES:]
    read = ({at: read_figure(row.cells[at], decimal_comma=comma) for at in figures} for row in dated)
    entries = [{at: figure.value for at, figure in row.items() if figure} for row in read]
    for balance, is_newest_first in product(figures, (False, True)):
        filled = [entry for entry in entries[:: -1 if is_newest_first else 1] if balance in entry]
        steps = [
            {at for at, moved in after.items() if at != balance and moved and _is_step(before, after, balance, moved)}
            for before, after in pairwise(filled)
        ]
        if sum(map(bool, steps)) > max(len(steps) * 0.6, 1):
            yield Ledger(balance, set().union(*steps), is_newest_first)


def _is_step(before: dict[int, float], after: dict[int, float], balance: int, moved: float) -> bool:
    return abs(abs(after[balance] - before[balance]) - abs(moved)) < 0.005


def carrying_rows(rows: Sequence[FileRow], figures: Collection[int]) -> list[int]:
    """The numbers of those that bring a balance forward among dated entries.

    A lone column of signed amounts needs them, since its sum is the balance.
    """
    carrying = [row.number for row in rows if any(map(_is_carried, row.cells))]
    is_dated = sum(any(map(is_date, row.cells)) for row in rows) * 2 > len(rows)
    is_signed = len(figures) == 1 and any(row.cells[at].startswith(("-", "(")) for row in rows for at in figures)
    return carrying if is_dated and not is_signed and len(carrying) * 2 <= len(rows) else []


def without_carried(rows: Iterable[FileRow], carrying: Collection[int], moved: Collection[int]) -> Iterator[FileRow]:
    """Where there are several, each may hold the only balance of its account, and just its movement is cleared."""
    for row in rows:
        if row.number not in carrying:
            yield row
        elif len(carrying) > 1 and moved:
            yield row._replace(cells=["" if at in moved else cell for at, cell in enumerate(row.cells)])


def _is_carried(cell: str) -> bool:
    return bool(words.BROUGHT_FORWARD.search(cell) and words.BROUGHT_FORWARD.fullmatch(plain_label(cell)))
