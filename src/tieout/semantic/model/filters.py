"""Filters, with their values read as the type of their column."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal, InvalidOperation

from sqlglot import exp

from tieout.catalog.model import Column
from tieout.errors import Refusal
from tieout.project.kinds import NUMERIC, TEMPORAL
from tieout.semantic.query import EARLIEST, Filter
from tieout.semantic.refusals import MetricRefusal, titled_value

Written = str | int | float | bool
Value = str | bool | Decimal | date

COMPARISONS: dict[str, type[exp.Binary]] = {"<": exp.LT, "<=": exp.LTE, "=": exp.EQ, ">=": exp.GTE, ">": exp.GT}
TRUTHS = {"true": True, "1": True, "false": False, "0": False}
MAX_DIGITS = 65
"""MySQL's widest decimal."""
MAX_VALUES = 1000


@dataclass(frozen=True)
class ColumnFilter:
    """A filter on a known column, whose values are of that column's kind."""

    column: Column
    op: str
    values: tuple[Value, ...] = ()
    exact: bool = False

    def written(self) -> Filter:
        return Filter.model_validate({"column": self.column.ref, "op": self.op, "values": map(_written, self.values)})


def _written(value: Value) -> Written:
    if isinstance(value, Decimal) and value == value.to_integral_value():
        return int(value)
    return value if isinstance(value, bool) else str(value)


def with_stored_values(written: Filter, column: Column) -> Filter:
    """The filter with stored values in place of group names and synonyms."""
    count = len(written.values)
    fewest, most = (1, MAX_VALUES) if written.op in ("in", "not_in") else (int(written.op in COMPARISONS),) * 2
    if not fewest <= count <= most:
        wanted = f"{fewest} to {most} values" if most > 1 else "one value" if most else "no values"
        raise Refusal(
            "invalid_filter", f"The filter on {column.ref} has {count} values.", f"`{written.op}` takes {wanted}."
        )
    values = written.values
    if written.exact and not any(value in column.spec.groups for value in values):
        return written.model_copy(update={"column": column.ref})
    if most > 1:
        values = tuple(dict.fromkeys(stored for value in values for stored in _stored(value, column)))
    return Filter(column=column.ref, op=written.op, values=values)


def listed_groups(filters: Sequence[Filter], column: Column) -> dict[str, tuple[str, ...]]:
    """The named groups that a filter on the column lists beside other values, with the members of each."""
    listed = next((item.values for item in filters if item.op == "in" and len(item.values) > 1), ())
    groups = {name: column.spec.groups[name].values for value in listed for name in _groups_named(value, column)}
    members = Counter(stored for value in dict.fromkeys(listed) for stored in _stored(value, column))
    if groups and (shared := [value for value, count in members.items() if count > 1]):
        hint = f"Ask for each group of {column.ref} separately."
        raise MetricRefusal("conflicting_filter.overlap", hint, value=titled_value(shared[0], column))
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


def read_filter(written: Filter, column: Column) -> ColumnFilter:
    return ColumnFilter(column, written.op, tuple(read_value(value, column) for value in written.values), written.exact)


def read_value(value: Written, column: Column) -> Value:
    read, wanted = _reader(column)
    try:
        return read(value)
    except (ValueError, KeyError, InvalidOperation):
        raise MetricRefusal("invalid_filter", f"Give {wanted}.", value=repr(str(value)[:80]), column=column) from None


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
    # MySQL and SQLite keep booleans in integer columns.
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
    return str(value).encode().decode()  # a lone surrogate is not text
