"""Results as pandas and Polars data frames, whose columns have their real types instead of JSON's."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from tieout.errors import SetupError
from tieout.project.kinds import Kind

if TYPE_CHECKING:
    import pandas
    import polars

MAX_EXACT_FLOAT = 2**53
FROM_JSON: dict[Kind, Callable[[Any], object]] = {
    "integer": lambda value: int(value) if isinstance(value, str) else value,
    "decimal": lambda value: Decimal(str(value)),
    "float": float,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "zoned_datetime": lambda value: datetime.fromisoformat(value).astimezone(UTC),
}


class FrameColumn(NamedTuple):
    name: str
    kind: Kind
    values: list[Any]


def typed_columns(names: Sequence[str], kinds: Sequence[Kind], rows: Sequence[Sequence[Any]]) -> list[FrameColumn]:
    """A repeated name gets a number. A column with a value that does not fit its kind, as a mask, stays as it is."""
    columns, seen = [], Counter[str]()
    for position, (name, kind) in enumerate(zip(names, kinds, strict=True)):
        label = name
        while seen[label] or (label != name and label in names):
            seen[name] += 1
            label = f"{name}_{seen[name]}"
        seen[label] += 1
        column = FrameColumn(label, "other", [row[position] for row in rows])
        if parse := FROM_JSON.get(kind):
            with suppress(ValueError, TypeError, ArithmeticError):
                column = FrameColumn(label, kind, [None if value is None else parse(value) for value in column.values])
        columns.append(column)
    return columns


def to_pandas(columns: list[FrameColumn]) -> "pandas.DataFrame":
    with _needing("pandas"):
        import pandas

    def series(column: FrameColumn) -> Any:
        match column.kind:
            case "integer" if None in column.values:
                return pandas.array(column.values)  # a plain series would turn them into floats
            case "decimal" | "float" if all(abs(value or 0) <= MAX_EXACT_FLOAT for value in column.values):
                return pandas.Series(column.values, dtype="float64")
            case "date":
                return pandas.Series(column.values, dtype="datetime64[s]")
        return pandas.Series(column.values)

    return pandas.DataFrame({column.name: series(column) for column in columns})


def to_polars(columns: list[FrameColumn]) -> "polars.DataFrame":
    with _needing("polars"):
        import polars
    return polars.DataFrame({column.name: column.values for column in columns}, strict=False)


@contextmanager
def _needing(name: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError:
        raise SetupError("missing_extra", f"to_{name}() needs {name}.", f"Run: pip install {name}") from None
