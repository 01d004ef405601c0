"""Whether an answer's rows are the gold's: whatever the columns are called, and in whatever order they stand."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal, Self

from tieout.evals.cells import Alignment, Cell, Column, Leniency, alignments, cell
from tieout.project.kinds import Kind

Miss = Literal["row_count", "columns", "values", "duplicates", "order", "sql", "status"]

_TIMES_100 = re.compile(r"\*\s*100(\.0*)?(?![\d.])|(?<![\w.])100(\.0*)?\s*\*")
_RATIO = re.compile(r"/|\bavg\b|_rank\b|\bcume_dist\b", re.IGNORECASE)


@dataclass(frozen=True)
class ResultRows:
    rows: list[tuple[Cell, ...]]
    sql: str = ""

    @classmethod
    def of(cls, rows: Sequence[Sequence[Any]], kinds: Sequence[Kind], sql: str = "") -> Self:
        return cls([tuple(map(cell, row, kinds)) for row in rows], sql)

    @property
    def columns(self) -> list[Column]:
        return list(zip(*self.rows, strict=True))

    def distinct(self) -> Self:
        return replace(self, rows=list(dict.fromkeys(self.rows)))


@dataclass(frozen=True)
class Gold:
    table: ResultRows
    ranks: Sequence[int]
    """Each row's rank. Rows of one rank may come in any order, so where order does not count, all have the same."""
    spare: int = 0
    """How many rows a LIMIT cut from the last rank. Any of them is as right as those that it kept."""

    @classmethod
    def of(cls, table: ResultRows, *, ordered: bool) -> Self:
        return cls(table, range(len(table.rows)) if ordered else [0] * len(table.rows))

    @property
    def size(self) -> int:
        return len(self.table.rows) - self.spare

    def unordered(self) -> Self:
        return self.of(replace(self.table, rows=self.table.rows[: self.size]), ordered=False)


@dataclass(frozen=True)
class Match:
    miss: Miss | None = None
    reason: str = ""
    leniencies: frozenset[Leniency] = frozenset()


def match(gold: Gold, answer: ResultRows, tolerance: float | None = None) -> Match:
    allowed = None if tolerance is None else Decimal(str(tolerance))
    if (leniencies := _same(gold, answer, allowed)) is not None:
        return Match(leniencies=leniencies)
    if _same(gold.unordered(), answer, allowed) is not None:
        return Match("order", "The rows are right, but in another order.")
    counts = f"{len(answer.rows):,} rows against the gold's {gold.size:,}"
    if _same(Gold.of(gold.unordered().table.distinct(), ordered=False), answer.distinct(), allowed) is not None:
        return Match("duplicates", f"The rows are right, but repeated differently: {counts}.")
    shown = f"The answer has {_sample(answer)}; the gold has {_sample(gold.table)}."
    if len(answer.rows) != gold.size:
        return Match("row_count", f"There are {counts}. {shown}")
    if len(answer.rows[0]) < len(gold.table.rows[0]):
        return Match("columns", f"A column is missing. {shown}")
    return Match("values", f"The values differ. {shown}")


def _same(gold: Gold, answer: ResultRows, tolerance: Decimal | None) -> frozenset[Leniency] | None:
    """None if they differ, and otherwise what had to be overlooked."""
    if len(answer.rows) not in (gold.size, len(gold.table.rows)):
        return None
    if not answer.rows:
        return frozenset({"empty"})
    wanted, given, scale = gold.table.columns, answer.columns, _scale(gold.table.sql, answer.sql)
    if len(given) < len(wanted):
        return None
    offered = Counter(given)  # equal columns are tried once
    options = [
        [(other, found) for other in offered for found in _fitting(column, other, tolerance, scale)]
        for column in wanted
    ]
    found = _assign(sorted(options, key=len), offered, gold.ranks, gold.ranks[: len(answer.rows)])
    if found is None:
        return None
    further: dict[Leniency, bool] = {"extra_columns": len(given) > len(wanted), "ties": len(answer.rows) > gold.size}
    return found.union(name for name, needed in further.items() if needed)


def _fitting(gold: Column, answer: Column, tolerance: Decimal | None, scale: Decimal | None) -> list[Alignment]:
    fits = (way for way in alignments(gold, answer, tolerance, scale) if Counter(way.answer) <= Counter(way.gold))
    return [strictest] if (strictest := next(fits, None)) else []


def _assign(
    options: list[list[tuple[Column, Alignment]]], free: Counter[Column], gold: Sequence[int], answer: Sequence[int]
) -> frozenset[Leniency] | None:
    """Gives each gold column one of the answer's. Rows have the same number while they agree in those given so far."""
    if not options:
        return frozenset()
    for column, way in options[0]:
        if not free[column]:
            continue
        numbers: dict[tuple[int, Cell], int] = {}
        wanted = [numbers.setdefault(row, len(numbers)) for row in zip(gold, way.gold, strict=True)]
        given = [numbers.get(row, -1) for row in zip(answer, way.answer, strict=True)]
        if Counter(given) <= Counter(wanted):
            rest = _assign(options[1:], free - Counter([column]), wanted, given)
            if rest is not None:
                return rest | way.leniencies
    return None


def _scale(gold_sql: str, answer_sql: str) -> Decimal | None:
    """A factor of 100 is a unit only where each query takes a ratio, and just one of them multiplies by 100."""
    if not all(_RATIO.search(sql) for sql in (gold_sql, answer_sql) if sql):
        return None
    power = 2 * (bool(_TIMES_100.search(gold_sql)) - bool(_TIMES_100.search(answer_sql)))
    return Decimal(10) ** power if power else None


def _sample(table: ResultRows) -> str:
    rows = ", ".join(f"({', '.join(str(value)[:40] for value in row[:8])})" for row in table.rows[:3])
    return f"{rows}, …" if len(table.rows) > 3 else rows or "no rows"
