"""Masking personal values that turn up in open columns: in rows that `init` did not read, or that came later.

This guards against accidents. Unlike a column's mask, it does not stop a query that takes such a value apart.
"""

import json
from collections.abc import Mapping
from typing import Any

from tieout.catalog import Catalog
from tieout.catalog.sensitive import formats_in, is_identifier, redact
from tieout.gate.masks import STARS
from tieout.sql import QueryLineage
from tieout.sql.scopes import ResolvedQuery

_FIGURES = ("count", "sum", "avg")

Watched = Mapping[int, bool]
"""The positions of the result's columns to look at, each with whether formats that occur by chance count in it."""


def watched_outputs(resolved: ResolvedQuery, catalog: Catalog) -> Watched:
    """Those that are computed from a column in which the catalog wants personal values masked."""
    read = (field.column for source, _ in resolved.scans for field in (source.fields if source.whole else source.used))
    if not (columns := {column for column in read if column and catalog.redacts(column)}):
        return {}
    watched = {}
    for position, lineage in enumerate(QueryLineage(resolved).outputs()):
        shown = (each for each in lineage.origins if each.use != "tested" and each.aggregates.isdisjoint(_FIGURES))
        if sources := columns.intersection(origin.column for origin in shown):
            watched[position] = not all(is_identifier(column.name) for column in sources)
    return watched


def redact_rows(rows: list[list[Any]], watched: Watched) -> set[int]:
    """Changes the rows in place, and gives the positions that it changed. An array or object is masked whole."""
    changed = set()
    for position, ambiguous in watched.items():
        texts = [cell if isinstance(cell := row[position], str) else _document(cell) for row in rows]
        if not (formats := formats_in(set(texts), ambiguous=ambiguous)):
            continue
        for row, text in zip(rows, texts, strict=True):
            if (redacted := redact(text, STARS, formats)) != text:
                row[position] = redacted if isinstance(row[position], str) else STARS
                changed.add(position)
    return changed


def _document(cell: Any) -> str:
    return json.dumps(cell, ensure_ascii=False) if isinstance(cell, list | dict) else ""
