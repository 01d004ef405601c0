"""Guesses about a table's rows, each with the SQL that tests it. The SQL goes through the gate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import sub
from typing import Any, NamedTuple, Protocol

from sqlglot import exp

from tieout.app.definitions.probes import Probes
from tieout.catalog import Table

FIRST_ROWS = 50_000
"""A larger table is tested on this many rows first, since one counterexample settles most guesses."""

STEP_SIZE = "CASE WHEN later > earlier THEN later - earlier ELSE earlier - later END"
"""Not ABS of the difference, which would overflow in an unsigned column."""

Row = Sequence[Any]


class Hypothesis(Protocol):
    @property
    def columns(self) -> tuple[str, ...]:
        """Those that its test reads."""

    def query(self, rows: exp.Select) -> exp.Select:
        """Given a SELECT with nothing but its FROM, a query of one row."""

    def holds(self, row: Row) -> bool: ...


@dataclass(frozen=True)
class ConstantWithin:
    """The column has one value for each value of the key, though that is on several rows: an order's total."""

    column: str
    key: str
    repeated_keys: int = 1
    """How many keys must have several rows, for this to be more than chance."""
    counts_nulls: bool = False
    """Whether NULL is a value like any other."""

    @property
    def columns(self) -> tuple[str, ...]:
        return self.column, self.key

    def query(self, rows: exp.Select) -> exp.Select:
        value, key = map(_column, self.columns)
        ends = exp.Min(this=value).as_("low"), exp.Max(this=value.copy()).as_("high")
        groups = rows.select("COUNT(*) AS n", exp.Count(this=value.copy()).as_("filled"), *ends).group_by(key)
        groups = groups.where(*map(_is_filled, [self.key] if self.counts_nulls else self.columns))
        varying = _count_where("low <> high OR (filled > 0 AND filled < n)")
        return exp.select(_count_where("n > 1"), varying).from_(groups.subquery("by_key"))

    def holds(self, row: Row) -> bool:
        repeated, varying = map(_number, row)
        return repeated >= self.repeated_keys and not varying


@dataclass(frozen=True)
class RowPerDate:
    """No entity has two rows on one date, and most have one on each: the shape of a table of snapshots."""

    time: str
    entity: tuple[str, ...]
    coverage: float = 0.8
    """The least share of all pairs of an entity and a date that have a row."""

    @property
    def columns(self) -> tuple[str, ...]:
        return self.time, *self.entity

    def query(self, rows: exp.Select) -> exp.Select:
        dates = exp.Count(this=exp.Distinct(expressions=[_column(self.time)]))
        groups = rows.select("COUNT(*) AS n", dates.as_("dates"))
        groups = groups.group_by(*map(_column, self.entity)) if self.entity else groups
        totals = exp.select("COUNT(*)", "SUM(n)", "SUM(dates)", rows.select(dates.copy()).subquery())
        return totals.from_(groups.subquery("by_entity"))

    def holds(self, row: Row) -> bool:
        entities, rows, pairs, dates = map(_number, row)
        return rows == pairs > entities and pairs >= self.coverage * entities * dates


@dataclass(frozen=True)
class CarriesOver:
    """An entity's value stays near the one before, as a stock's does and a day's sales do not."""

    column: str
    time: str
    entity: tuple[str, ...]
    max_step: float = 0.25
    """The mean change from one date to the next, as a share of the mean value."""

    @property
    def columns(self) -> tuple[str, ...]:
        return self.column, self.time, *self.entity

    def query(self, rows: exp.Select) -> exp.Select:
        before = _before(self.column, self.time, self.entity)
        steps = rows.select(_column(self.column).as_("later"), before.as_("earlier")).subquery("steps")
        return exp.select(f"AVG({STEP_SIZE})", "AVG(ABS(later))").from_(steps).where("earlier IS NOT NULL")

    def holds(self, row: Row) -> bool:
        step, level = map(_number, row)
        return step < self.max_step * level


@dataclass(frozen=True)
class RunsOn:
    """An entity's value is the one before, plus or minus another column: the balance on a bank statement."""

    column: str
    changes: tuple[str, ...]
    """One column, or two that move it opposite ways."""
    time: str
    entity: tuple[str, ...]
    then_by: tuple[str, ...] = ()
    """What puts the rows of one time in order."""

    @property
    def columns(self) -> tuple[str, ...]:
        return self.column, *self.changes, self.time, *self.entity, *self.then_by

    def query(self, rows: exp.Select) -> exp.Select:
        before = _before(self.column, self.time, self.entity, self.then_by).as_("earlier")
        sizes: list[exp.Expr] = [exp.Abs(this=exp.func("COALESCE", _column(name), "0")) for name in self.changes]
        steps = rows.select(_column(self.column).as_("later"), before, reduce(sub, sizes).as_("moved"))
        fits = _count_where(f"moved <> 0 AND {STEP_SIZE} + 0.005 > ABS(moved) AND {STEP_SIZE} < ABS(moved) + 0.005")
        return exp.select(_count_where("moved <> 0 AND earlier IS NOT NULL"), fits).from_(steps.subquery("steps"))

    def holds(self, row: Row) -> bool:
        steps, fitting = map(_number, row)
        return fitting >= max(2, 0.95 * steps)


@dataclass(frozen=True)
class CancelsOut:
    """The rows with one value of the key add up to nothing, as the two sides of a journal entry do."""

    column: str
    key: str

    @property
    def columns(self) -> tuple[str, ...]:
        return self.column, self.key

    def query(self, rows: exp.Select) -> exp.Select:
        value, key = map(_column, self.columns)
        groups = rows.select(exp.Sum(this=value).as_("total"), exp.Max(this=value.copy()).as_("high")).group_by(key)
        counts = _count_where("high <> 0"), _count_where("high <> 0 AND ABS(total) < 0.005")
        return exp.select(*counts).from_(groups.subquery("by_key"))

    def holds(self, row: Row) -> bool:
        keys, balanced = map(_number, row)
        return balanced >= max(2, 0.9 * keys)


@dataclass(frozen=True)
class RollsUp:
    """A row that others point at holds their total, as a heading in a chart of accounts does."""

    column: str
    key: str
    parent: str

    @property
    def columns(self) -> tuple[str, ...]:
        return self.column, self.key, self.parent

    def query(self, rows: exp.Select) -> exp.Select:
        value, key, parent = map(_column, self.columns)
        children = rows.select(parent.as_("id"), exp.Sum(this=value).as_("total")).group_by(parent.copy())
        parents = rows.select(key.as_("id"), value.copy().as_("own"))
        counts = exp.select(_count_where("total <> 0"), _count_where("total <> 0 AND ABS(total - own) < 0.01"))
        return counts.from_(children.subquery("below")).join(parents.subquery("above"), on="below.id = above.id")

    def holds(self, row: Row) -> bool:
        parents, totals = map(_number, row)
        return totals * 2 > parents


class Extent(NamedTuple):
    """Of one column."""

    filled: float
    """The share of the rows that have a value."""
    least: Any
    greatest: Any


class Group(NamedTuple):
    """The rows that have one value in some column."""

    rows: int
    sums: tuple[float, ...]


class DataTests:
    """Whole columns are read where the project's limits allow. `partly_read` names the tables where they did not."""

    def __init__(self, probes: Probes) -> None:
        self._probes = probes
        self._rows: dict[tuple[str, exp.Select], list[list[Any]] | None] = {}
        self.partly_read: set[str] = set()

    def holds(self, table: Table, guess: Hypothesis) -> bool | None:
        """None if it could not be tested."""
        first = self._run(table, guess.query(_first_rows(table, guess.columns))) if _may_be_large(table) else None
        if first and not guess.holds(first[0]):
            return False
        rows = self._of_whole(table, guess.query(_all_rows(table))) or first
        return guess.holds(rows[0]) if rows else None

    def extents(self, table: Table, columns: Sequence[str]) -> dict[str, Extent]:
        """Empty if they could not be read."""
        parts = [kind(this=_column(name)) for name in columns for kind in (exp.Count, exp.Min, exp.Max)]
        whole, first = (rows.select("COUNT(*)", *parts) for rows in (_all_rows(table), _first_rows(table, columns)))
        if not columns or not (rows := self._of_whole(table, whole) or self._run(table, first)):
            return {}
        size, *cells = rows[0]
        shares = (_number(filled) / (_number(size) or 1) for filled in cells[::3])
        return dict(zip(columns, map(Extent, shares, cells[1::3], cells[2::3]), strict=True))

    def values(self, table: Table, column: str, limit: int) -> list[Any] | None:
        """Up to `limit` of the values in the whole column, NULL among them. None if it could not be read."""
        rows = self._of_whole(table, _all_rows(table).select(_column(column)).distinct().limit(limit), limit)
        return None if rows is None else [value for (value,) in rows]

    def groups(self, table: Table, column: str, summed: Sequence[str], limit: int) -> dict[Any, Group]:
        """By each value of the whole column. Empty if it could not be read, or has too many."""
        sums = (exp.Sum(this=_column(name)) for name in summed)
        query = _all_rows(table).select(_column(column), "COUNT(*)", *sums).group_by(_column(column)).limit(limit)
        rows = self._of_whole(table, query, limit) or []
        return {value: Group(int(n), tuple(map(_number, own))) for value, n, *own in rows if len(rows) < limit}

    def share(self, table: Table, condition: exp.Expr) -> float | None:
        """The share of the rows that meet a condition."""
        rows = self._of_whole(table, _all_rows(table).select("COUNT(*)", _count_where(condition)))
        return _number(rows[0][1]) / _number(rows[0][0]) if rows and _number(rows[0][0]) else None

    def distinct_share(self, table: Table, column: str) -> float | None:
        """How many different values a column has for each row."""
        distinct = exp.Count(this=exp.Distinct(expressions=[_column(column)]))
        rows = self._run(table, _all_rows(table).select("COUNT(*)", distinct))
        return _number(rows[0][1]) / _number(rows[0][0]) if rows and _number(rows[0][0]) else None

    def _of_whole(self, table: Table, query: exp.Select, limit: int = 1) -> list[list[Any]] | None:
        if (rows := self._run(table, query, limit)) is None:
            self.partly_read.add(table.name)
        return rows

    def _run(self, table: Table, query: exp.Select, limit: int = 1) -> list[list[Any]] | None:
        if (table.name, query) not in self._rows:
            self._rows[table.name, query] = self._probes.rows(query, limit, is_sample=True)
        return self._rows[table.name, query]


def _may_be_large(table: Table) -> bool:
    return table.info.rows is None or table.info.rows > FIRST_ROWS


def _all_rows(table: Table) -> exp.Select:
    return exp.select().from_(table.node())


def _first_rows(table: Table, columns: Sequence[str]) -> exp.Select:
    first = _all_rows(table).select(*map(_column, dict.fromkeys(columns))).limit(FIRST_ROWS)
    return exp.select().from_(first.subquery("first_rows"))


def _before(column: str, time: str, entity: Sequence[str], then_by: Sequence[str] = ()) -> exp.Expr:
    return exp.Window(
        this=exp.Anonymous(this="LAG", expressions=[_column(column)]),
        partition_by=list(map(_column, entity)),
        order=exp.Order(expressions=list(map(_column, (time, *then_by)))),
    )


def _count_where(condition: str | exp.Expr) -> exp.Expr:
    return exp.Count(this=exp.case().when(condition, "1"))


def _is_filled(name: str) -> exp.Expr:
    return _column(name).is_(exp.null()).not_()


def _column(name: str) -> exp.Column:
    return exp.column(name, quoted=True)


def _number(cell: Any) -> float:
    return float(cell or 0)
