"""DuckDB's types, and reading their values without loss."""

from collections.abc import Callable, Iterator
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from duckdb.sqltypes import VARCHAR, DuckDBPyType

from tieout.engines.failures import OVERSIZED
from tieout.engines.values import BATCH_ROWS, iso_duration, iso_moment
from tieout.project.kinds import Kind
from tieout.project.specs import Limits

_INTEGERS = ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT")
_KINDS: dict[str, Kind] = {
    **{sign + name: "integer" for name in _INTEGERS for sign in ("", "U")},
    **{f"TIMESTAMP{unit}": "datetime" for unit in ("", "_S", "_MS", "_NS")},
    "TIMESTAMP WITH TIME ZONE": "zoned_datetime",
    "DATE": "date",
    "BIGNUM": "integer",
    "DECIMAL": "decimal",
    "FLOAT": "float",
    "DOUBLE": "float",
    "BOOLEAN": "boolean",
    "VARCHAR": "text",
    "ENUM": "text",
}
_BOUNDED: frozenset[Kind] = frozenset(_KINDS.values()) - {"text"}

Reader = Callable[[Any], Any]


def kind_of(type_name: str) -> Kind:
    return "other" if type_name.endswith("]") else _KINDS.get(type_name.partition("(")[0], "other")


def read_values(
    connection: DuckDBPyConnection, relation: DuckDBPyRelation, limits: Limits, *, streamed: bool
) -> Iterator[list[Any]]:
    """The rows up to one past the cap. DuckDB counts their bytes as it goes, since it computes ahead of the reader."""
    outputs, readers, sizes = [], [], []
    for position, type_ in enumerate(relation.types, 1):
        carrier, reader = _carried(type_)
        outputs.append(f"#{position}" if carrier == type_ else f"CAST(#{position} AS {carrier})")
        readers.append(reader)
        if kind_of(str(type_)) not in _BOUNDED:
            # A blob is measured apart, since its text can take four characters for a byte.
            size = f"octet_length(#{position})" if type_.id == "blob" else f"strlen(CAST(#{position} AS VARCHAR))"
            sizes.append(f"COALESCE({size}, 0)")
    if sizes:
        row_size = f"list_sum([{', '.join(sizes)}])"
        so_far = row_size if streamed else f"SUM({row_size}) OVER (ROWS UNBOUNDED PRECEDING)"
        outputs.append(f"CASE WHEN {so_far} > {limits.max_result_bytes} THEN error('{OVERSIZED}') END")
    capped = relation.limit(limits.max_rows + 1).select(", ".join(outputs))
    for row in _in_batches(connection, capped) if streamed else capped.fetchall():
        yield [read(value) for read, value in zip(readers, row, strict=False)]


def _in_batches(connection: DuckDBPyConnection, relation: DuckDBPyRelation) -> Iterator[tuple[Any, ...]]:
    connection.execute(relation.sql_query())  # a relation can only be fetched whole
    while batch := connection.fetchmany(BATCH_ROWS):
        yield from batch


def _carried(type_: DuckDBPyType) -> tuple[DuckDBPyType, Reader]:
    """The type in which to fetch a value, and how to read it from that.

    Times come as text, because the driver turns a month into 30 days and `infinity` into the year 9999.
    """
    if type_.id == "interval":
        return VARCHAR, _nullable(iso_duration)
    if type_.id.startswith(("date", "time")):
        return VARCHAR, _nullable(iso_moment)
    if type_.id == "float":  # widened as it is, 0.1 would come out as 0.10000000149
        return VARCHAR, _nullable(float)
    if type_.id in ("list", "array"):
        item, read_item = _carried(_parts(type_)[0])
        return duckdb.list_type(item), _nullable(lambda items: [read_item(item) for item in items])
    if type_.id == "map":
        (key, read_key), (item, read_item) = map(_carried, _parts(type_))
        if str(key).endswith((")", "]")):  # the driver gives a map with nested keys as two lists
            return VARCHAR, _unchanged
        return duckdb.map_type(key, item), _nullable(lambda map_: {read_key(k): read_item(v) for k, v in map_.items()})
    if type_.id == "struct" and all(name for name, _ in type_.children):
        fields = {name: _carried(part) for (name, _), part in zip(type_.children, _parts(type_), strict=True)}
        carrier = duckdb.struct_type({name: part for name, (part, _) in fields.items()})
        return carrier, _nullable(lambda struct: {name: read(struct[name]) for name, (_, read) in fields.items()})
    return type_, _unchanged


def _parts(type_: DuckDBPyType) -> list[DuckDBPyType]:
    return [child for _, child in type_.children if isinstance(child, DuckDBPyType)]


def _nullable(read: Reader) -> Reader:
    return lambda value: None if value is None else read(value)


def _unchanged(value: Any) -> Any:
    return value
