"""Dates for rows that have none which a date column could hold: the year, or the whole period, is in a title."""

from calendar import month_abbr
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from tieout.engines.files.cells import STORED_NUMBER, FileRow
from tieout.engines.files.facts import Grain
from tieout.engines.files.reports import words
from tieout.engines.files.reports.figures import is_date
from tieout.engines.files.reports.periods import Heading, is_period, read_heading
from tieout.engines.files.reports.titles import period_in

MIN_RUN = 3


class RowDates(NamedTuple):
    grain: Grain
    days: list[str]
    """For each row. One that names no period, as a total does, has an empty text."""
    columns: list[int]
    """Those that they were read from."""


def written_dates(header: Sequence[str], rows: Sequence[FileRow], titled: Heading) -> RowDates | None:
    """From a column of months and one of days, or from a column such as 3月, Q1 2026 or 10月3日."""
    for columns, cells in _period_columns(header, rows) if rows else ():
        periods = [read_heading(cell) if is_period(cell) else None for cell in cells]
        named = list(filter(None, periods))
        if len(named) * 3 < len(rows) * 2 or len({each.grain for each in named}) != 1 or not (grain := named[0].grain):
            continue
        year = read_heading(header[columns[0]]).year or (None if titled.until or titled.fiscal else titled.year)
        are_dates = not columns[1:] and all(each.year and each.month for each in named)
        if grain == "year" or are_dates or any(each.fiscal or each.until for each in named):
            continue
        if all(each.year for each in named) or (year and not _crosses_new_year(named)):
            return RowDates(grain, [_day(each, year) if each else "" for each in periods], columns)
    return None


def has_periods(header: Sequence[str], rows: Sequence[FileRow]) -> bool:
    """Whether anything but a title says when its figures are of."""
    columns = zip(*(row.cells for row in rows[:50]), strict=True)
    return any(read_heading(cell).grain or words.TIME.fullmatch(cell) for cell in header) or any(
        any(map(is_date, cells)) or sum(map(is_period, cells)) * 2 > len(cells) for cells in columns
    )


def titled_dates(rows: Sequence[FileRow], texts: Sequence[str], titled: Heading, sheet: str | None) -> RowDates | None:
    """A title's day, or the month up to which it runs, may say only when the list was made."""
    is_open = any(words.UP_TO.search(text) or words.RUNNING.search(text) for text in texts)
    is_stamp = titled.day and not (sheet and is_period(sheet))
    if is_open or is_stamp or not (titled.grain and titled.year) or titled.fiscal or titled.until:
        return None
    return RowDates(titled.grain, [_day(titled, None)] * len(rows), [])


def with_periods_named(rows: Sequence[FileRow], names: Sequence[str]) -> list[FileRow]:
    """The rows, with the headings written in full that only their neighbours or a title show to be periods."""
    named = list(rows)
    for place, row in enumerate(rows[:10]):
        titles = [*(cell for above in rows[:place] for cell in above.cells), *names]
        cells = list(row.cells)
        for at, name in (*_counted_periods(cells, titles), *_misread_months(cells)):
            cells[at] = name
        named[place] = row._replace(cells=cells)
    return named


def _counted_periods(headings: Sequence[str], titles: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Headings that count off the days of the title's month, or the twelve months."""
    cells = [cell.rstrip(STORED_NUMBER) for cell in headings]
    first = next((at for at, cell in enumerate(cells) if cell in ("1", "1日", "1号")), 0)
    mark = cells[first][1:] if first else ""
    count = next(n for n in range(len(cells) + 1) if cells[first + n : first + n + 1] != [f"{n + 1}{mark}"])
    titled = period_in(titles) if first and count >= MIN_RUN else Heading("")
    if titled.grain == "month" and (mark or count >= 28):
        yield from ((first + n, _day(replace(titled, day=n + 1), None)) for n in range(count))
    elif titled.grain == "year" and count == 12 and not mark:
        yield from ((first + n, _day(replace(titled, month=n + 1), None)[:7]) for n in range(count))


def _misread_months(cells: Sequence[str]) -> Iterator[tuple[int, str]]:
    """A word in the place of a missing month is that month. And a sheet stores 2026.10 as the number 2026.1."""
    months = [read_heading(cell).month if is_period(cell) else None for cell in cells]
    for at, (cell, before, after) in enumerate(zip(cells, [None, *months], [*months[1:], None], strict=False)):
        if cell.isalpha() and not months[at] and before and after == before + 2:
            yield at, month_abbr[before + 1]
        elif months[at] and cell.endswith(f".1{STORED_NUMBER}") and (before == 9 or after == 11):
            yield at, cell.replace(STORED_NUMBER, "0")


def _period_columns(header: Sequence[str], rows: Sequence[FileRow]) -> Iterator[tuple[list[int], list[str]]]:
    columns = [[row.cells[at].rstrip(STORED_NUMBER) for row in rows] for at in range(len(header))]
    names = [read_heading(cell).rest for cell in header]
    for at, cells in enumerate(columns):
        if words.NUMBERED["{}月"].fullmatch(names[at]) and any(map(str.isdecimal, cells)):
            months = list(accumulate(cells, _or_above))
            if any(map(words.DAY.fullmatch, names[at + 1 : at + 2])):
                yield [at, at + 1], [day and f"{m}月{day}日" for m, day in zip(months, columns[at + 1], strict=True)]
            else:
                yield [at], [cell and f"{cell}月" for cell in cells]
        elif any(map(is_period, cells[:3])):
            yield [at], cells


def _or_above(above: str, cell: str) -> str:
    return cell or above


def _crosses_new_year(periods: Sequence[Heading]) -> bool:
    """January after a list that began in November may be that of the next year."""
    months = [period.first_month for period in periods]
    return months[0] != min(months) and months != sorted(months, reverse=True) and {1, 12} <= set(months)


def _day(period: Heading, year: int | None) -> str:
    with suppress(ValueError):
        return date(period.year or year or 0, period.first_month, period.day or 1).isoformat()
    return ""
