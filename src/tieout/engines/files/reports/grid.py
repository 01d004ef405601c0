"""A block as labelled rows of figures under headings, before anything is decided about what they mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from tieout.engines.files.cells import STORED_NUMBER, FileRow
from tieout.engines.files.layout import joined_header
from tieout.engines.files.reports import words
from tieout.engines.files.reports.blocks import Block
from tieout.engines.files.reports.figures import cell_at, figure_columns, is_date, is_figure, width_of
from tieout.engines.files.reports.periods import Heading, is_period, read_heading
from tieout.engines.files.reports.titles import plain_label
from tieout.engines.files.totals import names_a_total


@dataclass(frozen=True)
class Grid:
    titles: list[str]
    header: list[str]
    rows: list[FileRow]
    """Each is as wide as the header. Some have no figures, and head those below."""
    labels: list[int]
    """The columns that say what a row is."""
    figures: list[int]
    is_transposed: bool = False
    """Its periods were down the side."""

    @classmethod
    def of(cls, block: Block) -> Self | None:
        """None where the rows are dated, or have no labels: they are then records."""
        if not block.header_span:
            return None
        width, header = width_of(block.rows), block.header
        body = (row for row in block.rows[block.header_span.stop :] if row.cells not in header)
        rows = [row._replace(cells=[cell_at(row, at) for at in range(width)]) for row in body]
        padded = [(cells + [""] * width)[:width] for cells in header]  # the corner's heading spans no other column
        headings = [name for part in (slice(1), slice(1, None)) for name in joined_header([x[part] for x in padded])]
        rows = _outlined(headings, rows)
        grid = cls._classified(block.titles, headings, rows)._folded()._transposed()
        if joined := _with_years_joined(headings, rows):
            transposed = cls._classified(block.titles, headings, joined)._transposed(may_be_dates=False)
            grid = transposed if transposed.is_transposed else grid
        is_dated = any(
            is_date(row.cells[at]) and not is_figure(row.cells[at]) for row in grid.rows[:50] for at in grid.labels
        )
        return grid if grid.labels and grid.figures and not is_dated else None

    def has_figures(self, row: FileRow) -> bool:
        return any(is_figure(row.cells[at]) for at in self.figures)

    @classmethod
    def _classified(cls, titles: list[str], header: list[str], rows: list[FileRow]) -> Self:
        used = [at for at in range(len(header)) if any(row.cells[at] for row in rows)]
        numeric = [at for at in figure_columns(rows) if not words.CODE.fullmatch(plain_label(header[at]))]
        periods = [at for at in used if read_heading(header[at]).grain and any(is_figure(r.cells[at]) for r in rows)]
        figures = sorted({*numeric, *periods})
        is_first = bool(figures) and figures[0] == used[0] and figures[0] not in periods
        if is_first and (figures == used or all(is_period(row.cells[used[0]]) for row in rows[:3])):
            figures = figures[1:]  # codes or years down the side
        filled = [row for row in rows if any(row.cells[at] for at in figures)]
        labels = [
            at
            for at in used
            if figures
            and at not in figures
            and (at < figures[0] or sum(bool(r.cells[at]) for r in filled) * 3 > len(filled) * 2)
        ]
        return cls(titles, header, rows, labels, figures)

    def _folded(self) -> Self:
        """A balance sheet has its claims beside its assets, under the same headings. They are put below them."""
        half = len(self.figures) // 2
        left, right = self.figures[:half], self.figures[half:]
        if not left or not self.labels or [self.header[at] for at in left] != [self.header[at] for at in right]:
            return self
        shift = right[0] - left[0]
        if self.labels[0] + shift <= left[-1]:
            return self
        own, below = slice(self.labels[0], left[-1] + 1), self.rows[-1].number
        rows = [
            FileRow(row.number + below * side, row.cells[shift * side :][own]) for side in (0, 1) for row in self.rows
        ]
        return self._classified(self.titles, self.header[own], [row for row in rows if any(row.cells)])

    def _transposed(self, *, may_be_dates: bool = True) -> Self:
        """Periods down the side, which no date column could hold as they are written, are put across."""
        if len(self.labels) != 1 or not self.figures:
            return self
        rows = [row for row in self.rows if self.has_figures(row)]
        written = [row.cells[self.labels[0]] for row in self.rows]
        side = [cell for row, cell in zip(self.rows, _with_years(written), strict=True) if self.has_figures(row)]
        periods = [read_heading(cell) for cell in side if is_period(cell)]
        others = [(row, cell) for row, cell in zip(rows, side, strict=True) if not is_period(cell)]
        are_dates = may_be_dates and all(each.year and each.month for each in periods) and set(side) <= set(written)
        if len(set(periods)) < max(len(periods), 2) or are_dates or len(others) > 1 + len(periods) // 3:
            return self
        derived = (words.RATE.search, words.RUNNING.search, lambda label: read_heading(label).is_span)
        unexplained = (row for row, label in others if not any(test(label) for test in derived))
        if not all(names_a_total(row, is_last=True) for row in unexplained):
            return self
        if series := self._as_one_series(rows, side):
            return series
        transposed = [
            FileRow(number, [self.header[at], *(row.cells[at] for row in rows)], percents=_percents(rows, at))
            for number, at in enumerate(self.figures, 1)
        ]
        figures = list(range(1, len(side) + 1))
        return replace(self, header=["", *side], rows=transposed, labels=[0], figures=figures, is_transposed=True)

    def _as_one_series(self, rows: Sequence[FileRow], side: Sequence[str]) -> Self | None:
        """With years one way and months or quarters the other, each cell is one period of the title's figure."""
        across = {at: self.header[at] for at in self.figures if is_period(self.header[at])}
        down = {row.number: cell for row, cell in zip(rows, side, strict=True) if is_period(cell)}
        are_years = {frozenset(bool(read_heading(cell).year) for cell in each.values()) for each in (across, down)}
        if len(across) < 2 or are_years != {frozenset([True]), frozenset([False])}:
            return None
        places = [(row, at) for row in rows if row.number in down for at in across]
        pairs = (
            sorted((down[row.number], across[at]), key=lambda cell: not read_heading(cell).year) for row, at in places
        )
        percents = frozenset(place for place, (row, at) in enumerate(places, 1) if at in row.percents)
        series = FileRow(1, ["Total", *(row.cells[at] for row, at in places)], percents=percents)
        header, figures = ["", *map(" ".join, pairs)], list(range(1, len(places) + 1))
        return replace(self, header=header, rows=[series], labels=[0], figures=figures, is_transposed=True)


def _outlined(header: Sequence[str], rows: list[FileRow]) -> list[FileRow]:
    """Labels that are indented by standing in a later column are put in one."""
    side = range(min(figure_columns(rows), default=0))
    places = [[at for at in side if row.cells[at]] for row in rows]
    headed = [at for at in side if header[at]]
    if len({at for own in places for at in own}) < 2 or headed[1:] or any(own[1:] for own in places):
        return rows
    outlined = []
    for row, own in zip(rows, places, strict=True):
        cells = ["".join(row.cells[: side.stop]) if at == max(headed, default=0) else "" for at in side]
        outlined.append(row._replace(cells=[*cells, *row.cells[side.stop :]], indent=row.indent + sum(own)))
    return outlined


def _with_years(side: Sequence[str]) -> Iterator[str]:
    """A year that is written once, beside or over its first month or quarter, holds for the others."""
    year, seen = "", set[int]()
    for cell in side:
        period = read_heading(cell) if is_period(cell) else Heading("")
        is_bare = bool(period.grain) and not (period.year or period.fiscal)
        if period.year or period.fiscal:
            year, seen = Heading("", year=period.year, until=period.until, fiscal=period.fiscal).label, set()
        if is_bare and any(period.first_month < month for month in seen):  # January may be that of the next year
            year = ""
        seen |= {period.first_month} if period.month or period.quarter else set()
        yield f"{year} {cell}" if is_bare and year else cell


def _with_years_joined(header: Sequence[str], rows: Sequence[FileRow]) -> list[FileRow] | None:
    """With a column of years and one of months or quarters made one, if the rows begin with those."""
    used = [at for at in range(len(header)) if any(row.cells[at] for row in rows)]
    if len(used) < 3:
        return None
    years, parts = ([row.cells[at].rstrip(STORED_NUMBER).removesuffix(".0") for row in rows] for at in used[:2])
    form = next((form for form, heading in words.NUMBERED.items() if heading.fullmatch(header[used[1]])), "{}")
    parts = [form.format(cell) if cell.isdecimal() else cell for cell in parts]
    grains = [[read_heading(cell).grain for cell in cells if is_period(cell)] for cells in (years, parts)]
    if set(grains[0]) != {"year"} or "year" in grains[1] or len(grains[1]) * 2 < len(rows):
        return None
    joined = [list(row.cells) for row in rows]
    for cells, year, part in zip(joined, years, parts, strict=True):
        cells[used[0]], cells[used[1]] = f"{year} {part}".strip(), ""
    return [row._replace(cells=cells) for row, cells in zip(rows, joined, strict=True)]


def _percents(rows: Sequence[FileRow], at: int) -> frozenset[int]:
    return frozenset(place for place, row in enumerate(rows, 1) if at in row.percents)
