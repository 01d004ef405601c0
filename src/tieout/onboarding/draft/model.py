"""What the stages of a draft have found so far."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tieout.app.definitions.probes import Probes
from tieout.app.workspace import Workspace
from tieout.catalog import Column, Table
from tieout.onboarding.draft.names import Words, in_words, prefix_of
from tieout.project import Source
from tieout.retrieval.spelling import Spelling

Progress = Callable[[str], None]
Entries = dict[str, Any]
"""Keys and values, as the project file has them."""


@dataclass(frozen=True)
class Commented:
    """A value with a comment beside it."""

    value: Any
    note: str


@dataclass(eq=False)
class TableDraft:
    source: Table
    """The table in the catalog."""
    noun: Words
    """What one row is, in the singular: ("order", "item") for tbl_order_items."""
    cells: dict[str, list[Any]] = field(default_factory=dict)
    """Each column's cells in the first rows."""
    has_all_rows: bool = False
    """`cells` holds all of its rows."""
    key: tuple[str, ...] = ()
    label: str | None = None
    time: str | None = None
    why_undated: str | None = None
    """For a table that has dates and no `time`."""
    entries: Entries = field(default_factory=dict)
    column_entries: defaultdict[str, Entries] = field(default_factory=lambda: defaultdict(dict))
    protected: set[str] = field(default_factory=set)
    people: list[str] = field(default_factory=list)
    """The open columns that name people at work."""
    unread: list[str] = field(default_factory=list)
    """The columns that are masked because their values could not be read."""
    foreign: set[str] = field(default_factory=set)
    """The columns that point at another table."""

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def size(self) -> int:
        sampled = max(map(len, self.cells.values()), default=0)
        return sampled if self.has_all_rows else max(sampled, self.source.info.rows or 0)

    def open_columns(self) -> Iterator[Column]:
        """The columns that definitions may use. A name with a dot in it cannot be written as `table.column`."""
        return (
            column for name, column in self.source.columns.items() if name not in self.protected and "." not in name
        )

    @cached_property
    def prefix(self) -> str:
        return prefix_of(self.source.columns)

    def short_name(self, column: str) -> str:
        """The column's name in words, without what all of the table's columns begin with."""
        return in_words(column).removeprefix(self.prefix)

    def values(self, column: str) -> list[Any]:
        return [cell for cell in self.cells.get(column, ()) if cell is not None and cell != ""]


@dataclass(frozen=True)
class JoinDraft:
    many: TableDraft
    many_columns: tuple[str, ...]
    one: TableDraft
    one_columns: tuple[str, ...]
    source: Source
    hit_rate: float | None = None


@dataclass
class ProjectDraft:
    workspace: Workspace
    listed: frozenset[str]
    progress: Progress
    tables: dict[str, TableDraft] = field(default_factory=dict)
    views: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)
    joins: list[JoinDraft] = field(default_factory=list)
    metrics: dict[str, Entries] = field(default_factory=dict)
    base_tables: dict[str, TableDraft] = field(default_factory=dict)
    """The table that each metric measures."""
    rules: dict[str, Entries] = field(default_factory=dict)

    @cached_property
    def probes(self) -> Probes:
        return self.workspace.probes(self.workspace.project.operator())

    @property
    def new(self) -> list[TableDraft]:
        return [table for name, table in self.tables.items() if name not in self.listed]

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.workspace.engine.syntax)
