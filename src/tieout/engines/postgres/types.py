"""PostgreSQL's types, and reading their values without loss."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Loader
from psycopg.types.string import TextLoader

from tieout.engines.values import ColumnReader, iso_duration, iso_moment, json_values, value_too_deep
from tieout.project.kinds import Kind

Connection = psycopg.Connection[tuple[Any, ...]]

_ESCAPES = re.compile(rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)
"""A `json` column takes half of a surrogate pair, which UTF-8 cannot hold. Such a half is shown as its escape."""

_MONEY = psycopg.adapters.types["money"].oid
_ALREADY_JSON = [psycopg.adapters.types[name].oid for name in ("int2", "int4", "bool", "date", "text", "varchar")]
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("int2", "int4", "int8"), "integer"),
    **dict.fromkeys(("float4", "float8"), "float"),
    **dict.fromkeys(("text", "varchar", "bpchar", "name", "citext"), "text"),
    **dict.fromkeys(("numeric", "money"), "decimal"),
    "bool": "boolean",
    "date": "date",
    "timestamp": "datetime",
    "timestamptz": "zoned_datetime",
}


def kind_of(type_name: str) -> Kind:
    return _KINDS.get(type_name, "other")


def kind_of_oid(oid: int) -> Kind:
    known = psycopg.adapters.types.get(oid)
    if known is None:  # an enum or an extension's type, which comes as text
        return "text"
    return kind_of(known.name) if known.oid == oid else "other"  # an array has its element's entry


def column_readers(cursor: psycopg.Cursor[Any], oids: Sequence[int]) -> list[ColumnReader]:
    """For the cursor's columns of these types. Call it before fetching."""
    readers: dict[int, ColumnReader] = dict.fromkeys(_ALREADY_JSON, list)
    if "other" not in map(kind_of_oid, oids):  # an array or a range would use the same loaders for its parts
        for oid in _FROM_TEXT.keys() & oids:
            cursor.adapters.register_loader(oid, TextLoader)
            readers[oid] = _FROM_TEXT[oid]
    if _MONEY in oids:
        [[decimals]] = cursor.connection.execute("SELECT scale(CAST(CAST(0 AS money) AS numeric))")
        readers[_MONEY] = lambda texts: json_values(text and _money(text, decimals) for text in texts)
    return [readers.get(oid, json_values) for oid in oids]


def _money(text: str, decimals: int) -> Decimal:
    """It is printed as the server's locale has it, so only its digits and sign are read."""
    return Decimal(("-" if re.search(r"[-(]", text) else "") + re.sub(r"\D", "", text)).scaleb(-decimals)


def _decimals(texts: Sequence[str | None]) -> list[str | None]:
    return [None if text in {"NaN", "Infinity", "-Infinity"} else text for text in texts]


def _moments(texts: Sequence[str | None]) -> list[str | None]:
    return [text and iso_moment(text) for text in texts]


_FROM_TEXT = {
    psycopg.adapters.types[name].oid: reader
    for name, reader in (("numeric", _decimals), ("timestamp", _moments), ("timestamptz", _moments))
}
"""The common types that are much quicker to read as text than through a loader."""


class _MomentLoader(Loader):
    """The driver's own fails on `infinity`, on years before 1 or after 9999, and on 24:00."""

    def load(self, data: Buffer) -> str:
        return iso_moment(str(data, "ascii"))


class _IntervalLoader(Loader):
    """The driver's own turns a month into 30 days."""

    def load(self, data: Buffer) -> str:
        return iso_duration(bytes(data).decode())


class _JsonLoader(Loader):
    """The driver's own rounds numbers that a float cannot hold."""

    def load(self, data: Buffer) -> Any:
        text = _ESCAPES.sub(lambda found: found[0] if found[1] else b"\\" + found[0], bytes(data))
        try:
            return json.loads(text, parse_float=_fraction, parse_int=_integer)
        except RecursionError:
            raise value_too_deep() from None


def _fraction(text: str) -> float | str:
    return float(text) if Decimal(repr(float(text))) == Decimal(text) else text


def _integer(text: str) -> int | str:
    return int(text) if len(text) < 20 else text


ADAPTERS = AdaptersMap(psycopg.adapters)
ADAPTERS.register_loader("date", TextLoader)  # which is ISO 8601 already
for _name in ("time", "timetz", "timestamp", "timestamptz"):
    ADAPTERS.register_loader(_name, _MomentLoader)
for _name in ("json", "jsonb"):
    ADAPTERS.register_loader(_name, _JsonLoader)
ADAPTERS.register_loader("interval", _IntervalLoader)
