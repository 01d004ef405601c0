"""Filters: their values read by the column's kind, and the conditions that they become."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal, InvalidOperation

from sqlglot import exp

from tieout.catalog.model import Column
from tieout.errors import Refusal
from tieout.language.periods import DAY
from tieout.project.kinds import NUMERIC, TEMPORAL
from tieout.semantic.clock import Clock
from tieout.semantic.periods import EARLIEST
from tieout.semantic.query import Filter

Written = str | int | float | bool
Value = str | bool | Decimal | date

COMPARISONS: dict[str, type[exp.Binary]] = {"<": exp.LT, "<=": exp.LTE, "=": exp.EQ, ">=": exp.GTE, ">": exp.GT}
TRUTHS = {"true": True, "1": True, "false": False, "0": False}
MAX_DIGITS = 65
"""MySQL's widest decimal."""
MAX_VALUES = 1000


@dataclass(frozen=True)
class Condition:
    """A filter on a known column, whose values are of that column's kind."""

    column: Column
    op: str
    values: tuple[Value, ...] = ()

    def written(self) -> Filter:
        return Filter.model_validate({"column": self.column.ref, "op": self.op, "values": map(_written, self.values)})

    def sql(self, node: exp.Expr, clock: Clock, *, joined: bool = False) -> exp.Expr:
        """A `joined` column is NULL for a row that points at no record, even if it is declared NOT NULL."""
        is_null = exp.Is(this=node.copy(), expression=exp.null())
        if self.op in ("is_null", "not_null"):
            return is_null if self.op == "is_null" else exp.Not(this=is_null)
        if self.op in COMPARISONS:
            return self._compare(node, self.op, self.values[0], clock)
        listed = self._listed(node, clock)
        if self.op == "in":
            return listed
        others = exp.NEQ(**listed.args) if isinstance(listed, exp.EQ) else exp.Not(this=listed)
        return exp.paren(exp.or_(others, is_null)) if joined or self.column.nullable else others

    def _listed(self, node: exp.Expr, clock: Clock) -> exp.Expr:
        if self.column.kind in TEMPORAL:
            ranges = (
                exp.and_(*(self._compare(node, op, value, clock) for op in (">=", "<="))) for value in self.values
            )
            return exp.paren(exp.or_(*ranges))
        if len(self.values) == 1:
            return self._compare(node, "=", self.values[0], clock)
        return exp.In(this=node.copy(), expressions=[literal(value) for value in self.values])

    def _compare(self, node: exp.Expr, op: str, value: Value, clock: Clock) -> exp.Expr:
        if not isinstance(value, date):
            return COMPARISONS[op](this=node.copy(), expression=literal(value))
        if op in ("<=", ">"):  # a day lasts until the next one, and so does a second
            value += timedelta(seconds=1) if isinstance(value, datetime) else DAY
        start, end = (value, None) if op.startswith(">") else (None, value)
        return exp.and_(*clock.between(node, self.column, start, end))


def _written(value: Value) -> Written:
    if isinstance(value, Decimal) and value == value.to_integral_value():
        return int(value)
    return value if isinstance(value, bool) else str(value)


def literal(value: Value) -> exp.Expr:
    return exp.Literal.number(f"{value:f}") if isinstance(value, Decimal) else exp.convert(value)


def spell_out(written: Filter, column: Column) -> Filter:
    """The filter in the column's own terms: stored values in place of the names of groups, and of synonyms."""
    count = len(written.values)
    fewest, most = (1, MAX_VALUES) if written.op in ("in", "not_in") else (int(written.op in COMPARISONS),) * 2
    if not fewest <= count <= most:
        wanted = f"{fewest} to {most} values" if most > 1 else "one value" if most else "no values"
        raise Refusal(
            "invalid_filter", f"The filter on {column.ref} has {count} values.", f"`{written.op}` takes {wanted}."
        )
    values = written.values
    if most > 1:
        values = tuple(dict.fromkeys(stored for value in values for stored in _stored(value, column)))
    return Filter(column=column.ref, op=written.op, values=values)


def pools(filters: Sequence[Filter], column: Column) -> dict[str, tuple[str, ...]]:
    """The named groups that a filter on the column lists side by side, with the values of each."""
    listed = next((item.values for item in filters if item.op == "in" and len(item.values) > 1), ())
    groups = {name: column.spec.groups[name].values for value in listed for name in _groups_named(value, column)}
    members = Counter(stored for value in dict.fromkeys(listed) for stored in _stored(value, column))
    if groups and (shared := [value for value, count in members.items() if count > 1]):
        message = f"{shared[0]} would belong in more than one row."
        raise Refusal("conflicting_filter", message, f"Ask for each group of {column.ref} by itself.")
    return groups


def _groups_named(value: Written, column: Column) -> list[str]:
    groups = {} if value in column.spec.values else column.spec.groups
    return [name for name, group in groups.items() if _among(value, name, *group.words())]


def _among(value: Written, *words: str) -> bool:
    return isinstance(value, str) and value.casefold() in map(str.casefold, words)


def _stored(value: Written, column: Column) -> tuple[Written, ...]:
    spec = column.spec
    if value in spec.values:
        return (value,)
    grouped = (stored for name in _groups_named(value, column) for stored in spec.groups[name].values)
    named = (stored for stored, words in spec.values.items() if _among(value, stored, *words))
    return tuple(grouped) or tuple(named) or (value,)


def read_filter(written: Filter, column: Column) -> Condition:
    return Condition(column, written.op, tuple(read_value(value, column) for value in written.values))


def read_value(value: Written, column: Column) -> Value:
    read, wanted = _reader(column)
    try:
        return read(value)
    except (ValueError, KeyError, InvalidOperation):
        message = f"{str(value)[:80]!r} cannot be a value of {column.ref}."
        raise Refusal("invalid_filter", message, f"Give {wanted}.") from None


def _reader(column: Column) -> tuple[Callable[[Written], Value], str]:
    if column.kind in NUMERIC:
        return _number, "a number"
    if column.kind == "boolean":
        return lambda value: TRUTHS[str(value).lower()], "true or false"
    if column.kind == "date":
        return _day, "a date, as YYYY-MM-DD"
    if column.kind in TEMPORAL:
        return _moment, "a date or a time, as YYYY-MM-DD or YYYY-MM-DD HH:MM:SS"
    return _text, "text"


def _number(value: Written) -> Decimal:
    # MySQL and SQLite keep truth values in integer columns.
    number = Decimal(TRUTHS.get(str(value).lower(), str(value)))
    if not number.is_finite() or abs(number.adjusted()) > MAX_DIGITS:
        raise ValueError(value)
    return number


def _day(value: Written) -> date:
    day = date.fromisoformat(str(value))
    if not EARLIEST <= day < date(9999, 12, 30):
        raise ValueError(value)
    return day


def _moment(value: Written) -> date:
    text = str(value)
    day = _day(text[: len("YYYY-MM-DD")])
    return day if len(text) <= len("YYYY-MM-DD") else datetime.fromisoformat(text)


def _text(value: Written) -> str:
    if isinstance(value, bool) or "\0" in str(value):
        raise ValueError(value)
    return str(value).encode().decode()  # a lone surrogate is no text
