"""Finding the rows that add up other rows, whatever they are called.

A row may equal a sum by chance, as 300 does under 100 and 200. So a sum counts if something else marks the row, if
it agrees in too many digits for chance, or if the whole table falls into such groups.
"""

import math
import re
import statistics
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple

from tieout.engines.files.cells import STORED_NUMBER, FileRow
from tieout.engines.files.reports import words
from tieout.engines.files.reports.figures import Figure, has_decimal_commas, is_date, read_figure
from tieout.engines.files.totals import names_a_total

CONVINCING_DIGITS = 4
NEAR = 0.1
"""A row that is called a whole, and is within this share of the others' sum, is not taken for one of them."""
FAR = 1.5
MAX_STARTS = 30
MAX_LABELS = 4
"""A row with more reads as a record, even if it leaves a cell empty."""

_SECTION_NUMBER = re.compile(r"[(（]?([一二三四五六七八九十]+|[IVX]+|[A-H])[)）、.]?")
_STATISTICS: dict[str, Callable[[list[float]], float]] = {
    "mean": statistics.fmean,
    "median": statistics.median,
    "max": max,
    "min": min,
    "count": len,
}


@dataclass(eq=False)
class Line:
    row: FileRow
    labels: list[str]
    figures: list[Figure | None]
    depth: int
    is_dated: bool
    follows_gap: bool = False
    heads_section: bool = False
    stands_out: bool = False
    """It is bold, or lacks a label that the rows around it have."""

    @cached_property
    def label(self) -> str:
        return " ".join(self.labels)

    @cached_property
    def is_named_total(self) -> bool:
        return any(map(words.TOTAL.search, self.labels))


class _Sum(NamedTuple):
    total: Line
    parts: Sequence[Line]
    digits: int
    """How many significant digits agree."""


@dataclass
class Totals:
    lines: list[Line]
    """The rows that have figures."""
    parts: dict[Line, Sequence[Line]] = field(default_factory=dict)
    """Each total, with the rows that it was found to add up. A total that is out of date has none."""
    details: list[Line] = field(default_factory=list)
    """The rows that repeat a part of the row above them, or stand under the grand total."""
    doubts: dict[Line, str] = field(default_factory=dict)
    """The rows that may or may not be totals. Each reason completes "It …"."""

    @property
    def records(self) -> list[Line]:
        details = set(self.details)
        return [line for line in self.lines if line not in self.parts and line not in details]

    def groups(self) -> dict[int, str]:
        """By row, the label of the subtotal that it is under, where no column names that already."""
        subtotals = {total: parts for total, parts in self.parts.items() if 0 < len(parts) < len(self.records)}
        named = sorted((total for total in subtotals if not total.is_named_total), key=lambda x: -len(subtotals[x]))
        pairs = ((part, total) for total in named for part in subtotals[total] if total.labels)
        return {part.row.number: total.labels[-1] for part, total in pairs if total.labels[-1] not in part.labels}

    def unnamed(self) -> list[str]:
        """The labels of the totals that are not called so, and that no record shares."""
        labels = [line.label for line in self.parts if line.label and not names_a_total(line.row, is_last=True)]
        taken = {line.label for line in self.records}
        return [label for label in labels if label not in taken]

    @property
    def is_proven(self) -> bool:
        """Whether some total is the sum of all the records."""
        return any(map(self.sums_all, self.outermost()))

    @property
    def may_overlap(self) -> bool:
        """Whether some records are outside every total, or the first of them add up to what the others do."""
        records, summed = self.records, {part for parts in self.parts.values() for part in parts}
        halves = ((_added(records[:at]), _added(records[at:])) for at in range(2, min(len(records) - 1, MAX_STARTS)))
        return (bool(summed) and not summed.issuperset(records)) or any(all(map(math.isclose, *x)) for x in halves)

    def sums_all(self, total: Line) -> bool:
        records = self.records
        return len(records) > 1 and _agreement(total, _added(records), len(records)) is not None

    def summed_columns(self) -> Iterator[int]:
        """The places of the figures in which some total is the sum of several of its parts."""
        for total, parts in self.parts.items():
            parts = parts or self.records
            for at, (figure, added) in enumerate(zip(total.figures, _added(parts), strict=False)):
                if figure and figure.value and abs(figure.value - added) <= figure.step and parts[1:]:
                    yield at

    def outermost(self) -> list[Line]:
        """The totals at the table's two ends, where a grand total stands."""
        totals = [line for line in self.lines if line in self.parts]
        return [*totals[:2], *totals[2:][-3:]]


def find_totals(rows: Sequence[FileRow], columns: Sequence[int], decided: Mapping[str, bool]) -> Totals:
    """`columns` hold the figures, and `decided` says for some labels whether they are totals."""
    lines = _lines(rows, columns)
    described = [line for line in _statistics(lines) if decided.get(line.label, True)]
    totals = _find_sums(Totals([line for line in lines if line not in described]), decided)
    totals.parts |= dict.fromkeys(described, ())  # only now, so that a maximum is not taken for a sum
    return totals


def _find_sums(totals: Totals, decided: Mapping[str, bool]) -> Totals:
    for line in totals.lines:
        is_named = names_a_total(line.row, is_last=line is totals.lines[-1])
        is_set_apart = line.stands_out or (line.follows_gap and line is totals.lines[-1])
        is_named |= line.row.is_sum and not line.is_dated
        says_total = "total" in line.label.lower().replace(":", " ").split()
        if decided.get(line.label, is_named or (is_set_apart and says_total and not line.is_dated)):
            totals.parts[line] = ()
    kept = {line for line in totals.lines if decided.get(line.label) is False}
    totals.parts |= {line: () for line in _beside_entries(totals.records) if line not in kept}
    totals.details = list(_details(totals.lines))
    if all(line.is_dated for line in totals.lines):
        return totals
    _add_sums(totals, totals.lines, kept)
    below = len(totals.parts)
    _add_sums(totals, totals.lines[::-1], kept)
    if len(totals.parts) > below:  # a grand total at the foot may add up rows that have their subtotals above them
        _add_sums(totals, totals.lines, kept)
    if not totals.is_proven:
        totals.details += [line for line in _under_grand_total(totals) if line not in kept]
    if not totals.is_proven:
        totals.doubts = {line: reason for line, reason in _doubts(totals) if line.label not in decided}
    return totals


def _under_grand_total(totals: Totals) -> list[Line]:
    """The rows such as "Last year" or "Growth", which follow a total of everything above it and go into no other."""
    last = next((line for line in totals.lines[::-1] if totals.parts.get(line)), None)
    if not last or not words.TOTAL.fullmatch(last.label) or words.SUBTOTAL.search(last.label):
        return []
    below = [line for line in totals.records if line.row.number > last.row.number]
    is_whole = replace(totals, details=[*totals.details, *below]).sums_all(last)
    return below if is_whole and not any(line.is_dated for line in below) else []


def summed_across(rows: Sequence[FileRow], columns: Sequence[int]) -> Iterator[Sequence[int]]:
    """Each run of columns of which, in every row, the first or the last is the sum of the others."""
    table = [[figure.value if figure else 0 for figure in line.figures] for line in _lines(rows[:50], columns)]
    for first, last in combinations(range(min(len(columns), MAX_STARTS)), 2) if len(table) > 2 else ():
        runs = [row[first : last + 1] for row in table]
        is_sum = any(all(math.isclose(sum(run), 2 * run[end], abs_tol=0.011) for run in runs) for end in (0, -1))
        if is_sum and last - first > 1 and all(len(set(column)) > 1 for column in zip(*runs, strict=True)):
            yield columns[first : last + 1]


def numbers_of(lines: Iterable[Line]) -> list[int]:
    return [line.row.number for line in lines]


def terms_of(total: Line, above: Sequence[Line]) -> Sequence[Line]:
    """The last of the lines above that add up to it, or of which the first less the others equals it."""
    sums = [0.0] * len(total.figures)
    for count, line in enumerate(above[: -MAX_STARTS - 1 : -1], 1):
        own = _added([line])
        results = ([first + sign * rest for first, rest in zip(own, sums, strict=True)] for sign in (1, -1))
        if count > 1 and any((_agreement(total, result, count) or 0) > 1 for result in results):
            return above[-count:]
        sums = [first + rest for first, rest in zip(own, sums, strict=True)]
    return ()


def _statistics(lines: Sequence[Line]) -> Iterator[Line]:
    """The rows at the foot that are called the average or an extreme of the others, and are."""
    end = len(lines)
    while end > 2 and any(name.fullmatch(lines[end - 1].label) for name in words.STATISTICS.values()):
        end -= 1
    records = [line for line in lines[:end] if not line.is_named_total]
    for line in lines[end:]:
        function = next(_STATISTICS[key] for key, name in words.STATISTICS.items() if name.fullmatch(line.label))
        for at, figure in enumerate(line.figures):
            others = [each.value for other in records if (each := other.figures[at])]
            if figure and others and abs(function(others) - figure.value) <= figure.step * 0.51:
                yield line
                break


def _beside_entries(lines: Sequence[Line]) -> Iterator[Line]:
    """Around dated entries, a total that need not agree with them, or a balance that is carried."""
    entries = [line for line in lines if line.is_dated]
    if len(entries) < 2 or len(entries) * 2 <= len(lines):
        return
    first, last = entries[0], entries[-1]
    dated_at = next(at for at, cell in enumerate(last.row.cells) if is_date(cell))
    for line in lines[: lines.index(first)]:
        has_balance_alone = sum(map(bool, line.figures)) == 1 < min(sum(map(bool, each.figures)) for each in entries)
        if has_balance_alone and words.CARRIED.search(line.label):
            yield line
    for line in lines[lines.index(last) + 1 :]:
        is_largest = all(max(map(abs, _added([each]))) < max(map(abs, _added([line]))) for each in entries)
        is_alone = len(line.labels) == 1 and line.row.cells[dated_at] == line.label and len(last.labels) > 1
        is_named = len(line.labels) == 1 and (line.is_named_total or words.CARRIED.search(line.label))
        if is_named or (is_largest and (is_alone or not line.labels)):
            yield line
    if last.is_named_total and entries[2:] and _agreement(last, _added(entries[:-1]), len(entries) - 1) is not None:
        yield last


def _lines(rows: Sequence[FileRow], columns: Sequence[int]) -> list[Line]:
    decimal_comma, numeric = has_decimal_commas(rows), set(columns)
    lines: list[Line] = []
    for row in rows:
        figures = [read_figure(row.cells[at], decimal_comma=decimal_comma) for at in columns]
        labels = [cell for at, cell in enumerate(row.cells) if cell and at not in numeric]
        if any(figures):
            depth = row.indent + bool(labels and words.PART.match(labels[0]))
            follows_gap = bool(lines) and row.number > lines[-1].row.number + 1
            lines.append(Line(row, labels, figures, depth, any(map(is_date, row.cells)), follows_gap))
    filled = [sum(bool(line.row.cells[at]) for line in lines) for at in range(len(rows[0].cells) if rows else 0)]
    usual = [at for at, count in enumerate(filled) if count * 3 >= len(lines) * 2 and (at not in numeric or at == 0)]
    few_are_bold = sum(line.row.is_bold for line in lines) * 2 <= len(lines)
    for line in lines:
        line.stands_out = (line.row.is_bold and few_are_bold) or not all(line.row.cells[at] for at in usual)
    for line, below in pairwise(lines):
        line.heads_section = _numbers_a_section(line.row.cells[0].rstrip(STORED_NUMBER), below.row.cells[0])
        line.stands_out |= line.heads_section
    return lines


def _numbers_a_section(number: str, below: str) -> bool:
    """As 二 does over 1, 2 over 2.1, and the account 1002 over 100201."""
    if _SECTION_NUMBER.fullmatch(number):
        return below[:1].isdecimal()
    return number[:1].isdecimal() and bool(re.match(rf"{re.escape(number)}([.-]\d|\d\d)", below))


def _details(lines: Sequence[Line]) -> Iterator[Line]:
    """A row such as "of which online", and those that are indented under the same row after it."""
    whole = None
    for above, line in pairwise(lines):
        if whole is None and words.PART.match(line.label) and not above.is_named_total and not line.is_dated:
            whole = above
        if (whole and line.depth > whole.depth) or (whole and words.PART.match(line.label)):
            yield line
        else:
            whole = None


def _add_sums(totals: Totals, lines: Sequence[Line], kept: set[Line]) -> None:
    """Adds the totals that follow their parts in `lines`."""
    kept = set(totals.records) if totals.is_proven else kept
    every = {found.total: found for found in _sums(totals, lines, kept, accept_any=True)}
    if not every:
        return
    trial = Totals(totals.lines, totals.parts | {line: found.parts for line, found in every.items()}, totals.details)
    groups = [found for line, found in every.items() if len(found.parts) > 1 and line not in totals.parts]
    covered = {part for found in every.values() for part in found.parts}
    is_outline = len(groups) > 1 and sum(found.digits for found in groups) >= CONVINCING_DIGITS
    is_confirmed = bool(groups) and any(line in totals.parts and trial.sums_all(line) for line in trial.outermost())
    if (is_outline or is_confirmed) and covered >= set(trial.records):
        totals.parts = trial.parts
    else:
        totals.parts |= {found.total: found.parts for found in list(_sums(totals, lines, kept, accept_any=False))}


def _sums(totals: Totals, lines: Sequence[Line], kept: set[Line], *, accept_any: bool) -> Iterator[_Sum]:
    """The parts of a sum begin at an end of the table, or where a total, a gap or an indent divides it."""
    details, count = set(totals.details), len(totals.records)
    parts: list[Line] = []
    running = [0.0] * len(lines[0].figures) if lines else []
    starts = {0: running}
    for before, line in zip((None, *lines), lines, strict=False):
        if line in details:
            continue
        found = None
        if not totals.parts.get(line) and line not in kept and not line.is_dated:
            for start in dict.fromkeys((*list(starts)[: -MAX_STARTS - 1 : -1], 0)):
                sums = [now - then for now, then in zip(running, starts[start], strict=True)]
                if start < len(parts) and (digits := _agreement(line, sums, len(parts) - start)) is not None:
                    found = _Sum(line, parts[start:], digits)
                    if accept_any or line in totals.parts or _is_convincing(found, count):
                        break
                    found = None
        if found:
            yield found
        is_total = found or line in totals.parts
        later = before and max(before, line, key=lambda one: one.row.number)
        if is_total or (before and later and (later.follows_gap or _is_divided(before, line) or before is lines[0])):
            starts[len(parts)] = running
        if not is_total:
            parts.append(line)
            running = [
                so_far + (figure.value if figure else 0) for so_far, figure in zip(running, line.figures, strict=True)
            ]


def _is_divided(one: Line, other: Line) -> bool:
    return one.depth != other.depth or one.stands_out > other.stands_out


def _is_convincing(found: _Sum, records: int) -> bool:
    total, parts, digits = found
    is_outdented = total.heads_section or all(part.depth > total.depth for part in parts)
    if len(parts) == 1:
        return is_outdented or (total.is_named_total and digits > 1)
    if is_outdented or total.is_named_total or not total.labels:
        return True
    if (total.stands_out or total.follows_gap) and digits + len(parts) > 3:
        return len(total.labels) <= MAX_LABELS or total.row.is_bold or digits >= CONVINCING_DIGITS
    is_grand = len(parts) == records - 1 > 2
    return len(total.labels) <= 2 and digits >= (2 if is_grand else CONVINCING_DIGITS + int(math.log10(records) / 2))


def _added(lines: Sequence[Line]) -> list[float]:
    return [
        sum(figure.value for figure in column if figure) for column in zip(*(x.figures for x in lines), strict=True)
    ]


def _agreement(line: Line, sums: Sequence[float], parts: int) -> int | None:
    """In how many digits a row equals the sums, if it does. Some of its columns may hold an average or a ratio."""
    digits, equal, unequal = 0, set(), 0
    for figure, total in zip(line.figures, sums, strict=True):
        if not figure or not (figure.value or total):
            continue
        gap = abs(figure.value - total)
        own = len(f"{abs(figure.value) / figure.step:.0f}".strip("0")) if gap <= figure.step * parts else 0
        is_exact = gap <= max(abs(total) * 1e-12, figure.step * 1e-3)
        if is_exact or (own >= CONVINCING_DIGITS and parts > 1 and gap <= figure.step * (parts**0.5 + 0.01)):
            digits += 0 if figure.value in equal else own - (not is_exact)
            equal.add(figure.value)
        elif parts > 1 and (abs(figure.value) < abs(total) or figure.step < 1):
            unequal += 1
        else:
            return None
    return digits - unequal if equal and len(equal) * 2 >= unequal and digits > unequal else None


def _doubts(totals: Totals) -> Iterator[tuple[Line, str]]:
    records = totals.records
    if len(records) < 3:
        return
    whole = _added(records)
    for line in (*totals.parts, *records):
        own = [figure.value if figure and line not in totals.parts else 0 for figure in line.figures]
        is_end = line in (records[0], records[-1])
        if line.is_dated or not (is_end or line in totals.parts or line.is_named_total):
            continue
        others = [total - value for total, value in zip(whole, own, strict=True)]
        ratios = [total / f.value for total, f in zip(others, line.figures, strict=True) if f and abs(f.value) >= 10]
        if reason := ratios and _doubt(line, ratios, totals, len(records) - 1):
            yield line, reason
    for line, below in pairwise(records):
        if below.depth > line.depth and not line.is_dated and abs(_added([line])[0]) >= abs(_added([below])[0]):
            yield line, "has rows indented under it, and is not their sum"


def _doubt(line: Line, ratios: Sequence[float], totals: Totals, others: int) -> str | None:
    """`ratios` compare the sum of the other records with the row."""
    is_total = line in totals.parts
    is_grand = not is_total or (len(totals.parts) == 1 and not totals.parts[line])
    times = round(ratios[0])
    if is_grand and (is_total or line.is_named_total) and times > 1 and all(abs(r - times) < 1e-3 for r in ratios):
        return f"is a total that the other rows add up to {times} times over" if others >= 2 * times else None
    if is_total and is_grand and min(ratios) > FAR and any(x.stands_out and not x.is_dated for x in totals.records):
        return "is a total far below the sum of the rows, some of which may be subtotals"
    if is_total:
        return "is a total that the rows do not add up to, and some are parts of others" if totals.details else None
    if line.is_named_total and all(abs(ratio - 1) < NEAR for ratio in ratios):
        return "is named like a total, and is near the sum of the other rows but not equal to it"
    if others > 2 and len(line.labels) == 1 and all(math.isclose(ratio, 1) for ratio in ratios):
        return "equals the sum of the other rows, which may be chance"
    return None
