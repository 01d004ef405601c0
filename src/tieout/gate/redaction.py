"""Personal values that turn up in open columns: in rows that `init` did not read, or that came later.

They are masked in results, by their format. A piece of one has no format, so free SQL that takes a column apart is
refused if a scan finds one there, or cannot read all of it.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any

from sqlglot import exp

from tieout.catalog import Catalog, Column, Table
from tieout.catalog.sensitive import formats_in, is_identifier, redact
from tieout.engines.syntax import Syntax
from tieout.errors import Refusal
from tieout.gate.masks import STARS
from tieout.project.kinds import NUMERIC
from tieout.sql import QueryLineage
from tieout.sql.lineage import ValueLineage, enclosing_choice
from tieout.sql.scopes import ResolvedQuery

SAMPLE_ROWS = 2_000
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


def scan_column(
    table: Table, column: Column, read: Callable[[exp.Select], list[list[Any]] | None]
) -> tuple[list[Any], bool]:
    """Values from the whole column, and whether they show every format in it. `read` gives None if it is refused.

    Of too many values to read, those that differ only in their digits are represented by the least and the greatest.
    """
    value = exp.column(column.name, quoted=True)
    may_be_personal = value >= SMALLEST_CARD_NUMBER if column.kind in NUMERIC else value.is_(exp.null()).not_()
    rows = exp.select().from_(table.node()).where(may_be_personal)
    found = read(rows.select(value).distinct(distinct=column.kind != "other").limit(MAX_VALUES))
    if found is not None and len(found) < MAX_VALUES:
        return [cell for (cell,) in found], True
    text = value if column.kind == "text" else exp.cast(value, "text")
    texts = rows.select(text.as_("cell"), _zeroed(text, "123456789").as_("shape")).subquery("cells")
    shapes = exp.select("MIN(cell)", "MAX(cell)").from_(texts).where("shape LIKE '%0%' OR shape LIKE '%@%'")
    ends = read(shapes.group_by(_zeroed(exp.column("shape"), "abcdef")).limit(MAX_VALUES))
    cells = [cell for row in (*(found or ()), *(ends or ())) for cell in row]
    return cells, ends is not None and len(ends) < MAX_VALUES


def _zeroed(text: exp.Expr, digits: str) -> exp.Expr:
    return reduce(lambda done, digit: exp.func("REPLACE", done, f"'{digit}'", "'0'"), digits, text)


def why_kept_whole(column: Column, cells: Iterable[Any], is_whole: bool) -> str:
    """From its scan; empty if it may be taken apart. Numbers need no proof, or no large table could be summed."""
    if formats_in(map(_searched_text, cells), ambiguous=counts_chance_formats(column)):
        return "holds some personal values"
    return "" if is_whole or column.kind in NUMERIC else "is too large to search for personal values"


def cannot_take_apart(column: Column, reason: str) -> Refusal:
    return Refusal(
        "masked_column",
        f"{column.ref} {reason}, so nothing can be computed from it, and no part of it matched.",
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
