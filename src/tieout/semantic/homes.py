"""The tables that metrics are measured on. Every first question needs them, and parsing 500 definitions is slow."""

import re

from tieout.errors import SetupError
from tieout.semantic.model.semantic_model import SemanticModel

_QUALIFIED = re.compile(r"\b(\w+)\.\w+")
_NO_COLUMN = re.compile(r"'[^']*'|\w+\(|\b(?:\d+|and|case|distinct|else|end|is|not|null|or|then|when)\b|\W", re.I)


def home_tables(library: SemanticModel) -> list[str]:
    """Those tables, and perhaps some that they lead to."""
    specs = library.catalog.project.metrics
    found = (_as_written(spec.sql, library) or _parsed(name, library) for name, spec in specs.items() if spec.sql)
    return list(dict.fromkeys(table for tables in found for table in tables))


def _as_written(sql: str, library: SemanticModel) -> list[str]:
    """The tables that it names, if it gives one for every column."""
    tables = _QUALIFIED.findall(sql)
    has_bare_names = _NO_COLUMN.sub("", _QUALIFIED.sub(" ", sql))
    return tables if not has_bare_names and all(map(library.catalog.tables.__contains__, tables)) else []


def _parsed(name: str, library: SemanticModel) -> list[str]:
    try:
        return [aggregate.source.home for aggregate in library.metric(name).aggregates.values()]
    except SetupError:  # it is reported when it is used, and stops no other question
        return []
