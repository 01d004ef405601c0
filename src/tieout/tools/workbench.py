"""What a tool works with."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from tieout.catalog import Catalog
from tieout.engines import Engine
from tieout.gate import Gate
from tieout.project import Caller, Settings
from tieout.report import Reporter
from tieout.retrieval import KnownValues
from tieout.semantic import Metrics
from tieout.store import Store

if TYPE_CHECKING:
    from tieout.retrieval.knowledge import Knowledge


@dataclass(frozen=True)
class Workbench:
    """The stages, all built on one reading of the database's schema."""

    settings: Settings
    store: Store
    engine: Engine
    catalog: Catalog
    gate: Gate
    metrics: Metrics
    values: KnownValues
    reporter: Reporter
    version: str
    """Changes with the schema and with the project file."""

    @cached_property
    def knowledge(self) -> "Knowledge":
        """Its search libraries are slow to import, and a direct answer does not need them."""
        from tieout.retrieval.knowledge import Knowledge

        snapshots, embeddings = self.store.snapshots, self.settings.embeddings
        return Knowledge(self.catalog, self.metrics, self.values, snapshots, self.version, embeddings)


@dataclass(frozen=True)
class Call:
    """The circumstances of a tool call. They come from the door, so no argument can change them."""

    bench: Workbench
    caller: Caller
    today: date
    by_planner: bool = False
