"""Personal values that turn up in open columns: in rows that `init` did not read, or that came later.

They are masked in results, by their format. A piece of one has no format, so free SQL that takes a column apart is
refused if a scan finds one there.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from sqlglot import exp

from tieout.catalog import Catalog, Column, Table
from tieout.catalog.sensitive import formats_in, is_identifier, redact
from tieout.engines.syntax import Syntax
from tieout.errors import Refusal
from tieout.gate.masks import STARS
from tieout.sql import QueryLineage
from tieout.sql.lineage import ValueLineage, enclosing_choice
from tieout.sql.scopes import ResolvedQuery

SAMPLE_ROWS = 2_000
SCAN_ROWS = 1_000_000
MAX_VALUES = 100_000
SMALLEST_CARD_NUMBER = 10**14
"""A smaller number that looks like a personal one is more likely an amount or a time."""

_FIGURES = ("count", "sum", "avg")
_WHOLE_TESTS = (exp.EQ, exp.NEQ, exp.In, exp.Is, exp.NullSafeEQ, exp.NullSafeNEQ)
_WHOLE_USES = (exp.Select, exp.Alias, exp.Group, exp.Ordered, exp.Distinct, exp.Window)

Watched = Mapping[int, bool]
"""The positions of the result's columns to look at, each with whether formats that occur by chance count in it."""


def watched_outputs(resolved: ResolvedQuery, catalog: Catalog, lineage: Callable[[], QueryLineage]) -> Watched:
    """Those that are computed from a column in which the catalog wants personal values masked."""
    if not (columns := _open_columns(resolved, catalog)):
        return {}
    outputs = (columns & _shown_columns(output) for output in lineage().outputs())
    return {position: any(map(counts_chance_formats, sources)) for position, sources in enumerate(outputs) if sources}


def counts_chance_formats(column: Column) -> bool:
    """Not in a code, which can have the format of a personal number by chance."""
    return not is_identifier(column.name)


def redact_rows(rows: list[list[Any]], watched: Watched) -> set[int]:
    """Changes the rows in place, and gives the positions that it changed. What is not text is masked whole."""
    changed = set()
    for position, ambiguous in watched.items():
        texts = [cell if type(cell := row[position]) is str else _searched_text(cell) for row in rows]
        if not (formats := formats_in(set(texts), ambiguous=ambiguous)):
            continue
        for row, text in zip(rows, texts, strict=True):
            if (redacted := redact(text, STARS, formats)) != text:
                row[position] = redacted if isinstance(row[position], str) else STARS
                changed.add(position)
    return changed


def columns_taken_apart(resolved: ResolvedQuery, catalog: Catalog, lineage: Callable[[], QueryLineage]) -> set[Column]:
    """The open columns that are used in any way but to show, group, count or match whole values."""
    columns = {each for each in _open_columns(resolved, catalog) if each is not catalog.all_tables[each.table].time}
    uses = [use for use in resolved.references.values() if columns and not _is_used_whole(use.node, resolved.syntax)]
    return columns & set().union(*(_shown_columns(lineage().of_target(use.target)) for use in uses))


def values_query(table: Table, column: Column, rows: int | None, at_least: int | None = None) -> exp.Select:
    """What the column holds in so many rows, or in all. Text is made distinct; not every other type can be."""
    value = exp.column(column.name, quoted=True)
    first = exp.select(value).from_(table.node()).where(value.is_(exp.null()).not_())
    first = first if rows is None else first.limit(rows)
    query = exp.select(value.copy()).from_(first.subquery("scanned")).distinct(distinct=column.kind == "text")
    return (query if at_least is None else query.where(value >= at_least)).limit(MAX_VALUES)


def has_personal_values(column: Column, cells: Iterable[Any]) -> bool:
    return bool(formats_in(map(_searched_text, cells), ambiguous=counts_chance_formats(column)))


def cannot_take_apart(column: Column) -> Refusal:
    return Refusal(
        "masked_column",
        f"{column.ref} holds some personal values, so nothing can be computed from it, and no part of it matched.",
        "Select it as it is, group by it, or compare it with = or IN. To open it, list it in `public_columns`.",
    )


def cell_text(cell: Any) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    return json.dumps(int(cell) if isinstance(cell, float) and cell.is_integer() else cell, ensure_ascii=False)


def _searched_text(cell: Any) -> str:
    is_small_number = isinstance(cell, float) or (isinstance(cell, int) and cell < SMALLEST_CARD_NUMBER)
    return "" if is_small_number else cell_text(cell)


def _open_columns(resolved: ResolvedQuery, catalog: Catalog) -> set[Column]:
    read = (field.column for source, _ in resolved.scans for field in (source.fields if source.whole else source.used))
    searched = (column for column in read if column and (column.kind != "integer" or counts_chance_formats(column)))
    return set(filter(catalog.redacts, searched))


def _shown_columns(lineage: ValueLineage) -> set[Column]:
    shown = (each for each in lineage.origins if each.use != "tested" and each.aggregates.isdisjoint(_FIGURES))
    return {origin.column for origin in shown if origin.column}


def _is_used_whole(node: exp.Expr, syntax: Syntax) -> bool:
    user = node.parent
    if user is None or isinstance(user, _WHOLE_TESTS + _WHOLE_USES):
        return True
    if choice := enclosing_choice(node, syntax):
        return _is_used_whole(choice, syntax)
    match syntax.call_name(user):
        case "lower" | "upper":  # which would hide a key's format, if it were shown
            return isinstance(user.parent, _WHOLE_TESTS)
        case "min" | "max":
            return _is_used_whole(user, syntax)
        case name:
            return name == "count" or isinstance(user, exp.Case)
