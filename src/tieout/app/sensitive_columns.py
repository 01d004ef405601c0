"""Classifying columns from their data: all of them for `init`, and later those that the project has never seen."""

import json
import re
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlglot import exp

from tieout.app.definitions.probes import Probes
from tieout.catalog import Catalog, NewColumns, Table, named_tables
from tieout.catalog.sensitive import PROTECTIONS, Sensitivity, by_name, classify, needs_values
from tieout.engines.schema import Schema
from tieout.gate.redaction import MAX_VALUES, SAMPLE_ROWS, cell_text, scan_column
from tieout.project import Project
from tieout.store.tables.snapshots import FIRST_SEEN, Snapshots

NEW_COLUMN_SCAN_S = 5
"""A request waits while new columns are classified."""

SeenColumns = Mapping[str, Collection[str]]


class ColumnScanner:
    """Reads whole columns until its time is spent, and from then on only their first rows."""

    def __init__(self, probes: Probes, seconds: float) -> None:
        self._probes, self._seconds_left = probes, seconds

    def classify(
        self, table: Table, names: Iterable[str], sample: Mapping[str, Sequence[Any]]
    ) -> dict[str, Sensitivity | None]:
        """`sample` holds the first SAMPLE_ROWS cells of some columns."""
        names = list(names)
        values = {
            column.name: self._values(table, column.name, sample.get(column.name))
            for column in table.info.columns
            if column.name in names and needs_values(table.info, column)
        }
        return {name: classify(table.info, name, values) for name in names}

    def _values(self, table: Table, name: str, first: Sequence[Any] | None) -> list[str] | None:
        cells = self._probes.first_values(table, name, SAMPLE_ROWS) if first is None else first
        if cells is None:
            return None
        if len(cells) >= SAMPLE_ROWS:
            cells = [*cells, *scan_column(table, table.columns[name], self._read)[0]]
        return [text for text in dict.fromkeys(map(cell_text, cells)) if text]

    def _read(self, query: exp.Select) -> list[list[Any]] | None:
        started = time.monotonic()
        rows = self._probes.rows(query, MAX_VALUES, is_sample=True) if self._seconds_left > 0 else None
        self._seconds_left -= time.monotonic() - started
        return rows


def first_seen_columns(project: Project, snapshots: Snapshots, read_schema: Callable[[], Schema]) -> SeenColumns:
    """The columns that each table had when the project was first opened. They are as its author meant them to be."""
    if kept := snapshots.latest(FIRST_SEEN):
        return TypeAdapter(dict[str, list[str]]).validate_json(kept.content)
    earlier = snapshots.latest("schema")  # a state from before this record was kept
    schema = TypeAdapter(Schema).validate_json(earlier.content) if earlier else read_schema()
    overlooked = _overlooked(project, schema)
    seen = {
        name: [column.name for column in table.columns if (name, column.name) not in overlooked]
        for name, table in named_tables(schema).items()
    }
    snapshots.put(FIRST_SEEN, "", json.dumps(seen))
    return seen


def _overlooked(project: Project, schema: Schema) -> set[tuple[str, str]]:
    """Credentials and identity numbers that no definition or join uses. They may be newer than the file."""
    specs = project.tables or {}
    definitions = project.model_dump_json(include={"joins", "metrics", "segments", "rules", "roles", "examples"})
    keys = (key for spec in specs.values() for key in (*spec.primary_key, spec.label or ""))
    joined = (name for t in schema.tables for key in t.foreign_keys for name in (*key.columns, *key.target_columns))
    used = {word.casefold() for word in (*re.findall(r"\w+", definitions), *keys, *joined)}
    reviewed = {name for name, spec in specs.items() if spec.reviewed is not None}
    return {
        (name, column.name)
        for name, table in named_tables(schema).items()
        if name not in reviewed
        for column in table.columns
        if column.name.casefold() not in used and by_name(table, column) in ("credential", "identity")
    }


def find_new_columns(catalog: Catalog, first_seen: SeenColumns) -> dict[str, list[str]]:
    """For each readable table, the columns that the project has neither seen nor decided about.

    Computed columns and the roles of joins take their protections from what they read.
    """

    def new_in(table: Table) -> list[str]:
        listed = table.spec.reviewed
        seen = {name.casefold() for name in (first_seen.get(table.name, ()) if listed is None else listed)}
        unseen = (column for name, column in table.columns.items() if name.casefold() not in seen)
        return [column.name for column in unseen if not (column.computed or catalog.is_decided(column))]

    return {name: new for name, table in catalog.tables.items() if not table.base and (new := new_in(table))}


def classify_new_columns(
    catalog: Catalog,
    new: Mapping[str, list[str]],
    probes: Probes,
    snapshots: Snapshots,
    version: str,
    max_age: timedelta,
) -> NewColumns:
    """`probes` must be able to read them. What is found is kept for `max_age`, since their values change."""
    shape = TypeAdapter(dict[str, dict[str, Sensitivity | None]])
    if (kept := snapshots.get("new_columns", version)) and kept.age < max_age:
        return shape.validate_json(kept.content)
    scanner = ColumnScanner(probes, NEW_COLUMN_SCAN_S)
    found = {name: scanner.classify(catalog.tables[name], columns, {}) for name, columns in new.items()}
    snapshots.put("new_columns", version, shape.dump_json(found).decode())
    return found


def describe_new_columns(catalog: Catalog) -> list[str]:
    """One sentence for each table that has any."""

    def described(name: str, kind: Sensitivity | None) -> str:
        protection, holds = PROTECTIONS[kind] if kind else (None, "")
        return (
            f"{name} ({'hidden' if protection == 'hidden' else 'masked'}: {holds})" if protection else f"{name} (open)"
        )

    return [
        f"{table} has columns that the project has not reviewed: {', '.join(map(described, found, found.values()))}."
        for table, found in catalog.new_columns.items()
    ]
