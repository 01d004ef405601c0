"""Putting the stages together, and again whenever the project or the schema changes, or what was read grows old."""

import hashlib
import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import date, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from pydantic import TypeAdapter

from tieout.app.project_files import ProjectFiles, unusable_project
from tieout.catalog import Catalog, build_catalog
from tieout.engines import Engine, open_engine
from tieout.engines.schema import Schema
from tieout.errors import Refusal, SetupError
from tieout.gate import Gate
from tieout.project import Caller, Project, Settings
from tieout.report import Reporter
from tieout.retrieval import KnownValues
from tieout.semantic import SemanticLayer
from tieout.store import Store
from tieout.tools import ToolCall

if TYPE_CHECKING:
    from tieout.questions import Reader
    from tieout.retrieval.knowledge import Knowledge

T = TypeVar("T")

SCHEMA_CHECK_S = 2.0
SIGNS_OF_CHANGE = frozenset({"unknown_column", "table_not_allowed", "database_error"})

log = logging.getLogger(__name__)


class Workspace:
    """The stages, built on one version of the project and one reading of the database's schema."""

    def __init__(self, project: Project, settings: Settings, engine: Engine, store: Store) -> None:
        self.project, self.engine, self.schema_version = project, engine, engine.schema_version()
        self._settings, self._store = settings, store
        self._max_age = timedelta(minutes=settings.refresh_minutes)
        self._built, self._sync = time.monotonic(), _last_sync(store)
        source = _digest(project.database.get_secret_value(), self.schema_version)
        self._version = _digest(source, project.model_dump_json(exclude={"roles": {"__all__": {"can"}}}))
        self.catalog = build_catalog(project, self._schema(engine, store, source), engine.syntax)
        self.gate = Gate(self.catalog, engine, store.queries, store.approvals.allows_read)
        self.metrics = SemanticLayer(self.catalog, engine, self.gate)
        self.values = KnownValues(self.catalog, engine, self.gate, store.snapshots, self._version, self._max_age)
        self.reporter = Reporter(self.catalog, settings.clock)
        self._readers: dict[str | None, Reader] = {}
        self._lock = threading.Lock()

    @property
    def expired(self) -> bool:
        old = time.monotonic() - self._built > self._max_age.total_seconds()
        return old or self._sync != _last_sync(self._store)

    def call(self, caller: Caller, today: date | None = None) -> ToolCall:
        """A caller who came in before an edit, as at the start of `tieout mcp`, has only the rights that are left."""
        return ToolCall(self.project.as_of_now(caller), today or self.today())

    def metrics_for(self, catalog: Catalog) -> SemanticLayer:
        """For trying out definitions that are not in the project yet."""
        return SemanticLayer(catalog, self.engine, Gate(catalog, self.engine, self._store.queries))

    def today(self) -> date:
        return self._settings.clock(self.project.zone).date()

    @cached_property
    def knowledge(self) -> "Knowledge":
        """Its search libraries are slow to import, and a direct answer does not need them."""
        from tieout.retrieval.knowledge import Knowledge

        snapshots, embeddings = self._store.snapshots, self._settings.embeddings
        return Knowledge(self.catalog, self.metrics, self.values, snapshots, self._version, embeddings)

    def reader(self, caller: Caller) -> "Reader":
        """One for each role, since the values that a role may see are part of its vocabulary."""
        from tieout.questions import Reader

        if caller.role not in self._readers:
            with self._lock:
                if caller.role not in self._readers:
                    values = self.values.of(self.metrics.reachable_tables(), caller)
                    self._readers[caller.role] = Reader(self.catalog, self.metrics, caller, values)
        return self._readers[caller.role]

    def _schema(self, engine: Engine, store: Store, version: str) -> Schema:
        shape = TypeAdapter(Schema)
        if (kept := store.snapshots.get("schema", version)) and kept.age < self._max_age:
            return shape.validate_json(kept.content)
        schema = engine.read_schema()
        store.snapshots.put("schema", version, shape.dump_json(schema).decode())
        return schema


class Workspaces:
    """Holds the current workspace, and its connections. A request keeps the workspace that it began with."""

    def __init__(self, files: ProjectFiles, settings: Settings, store: Store) -> None:
        self._files, self._settings, self._store = files, settings, store
        self.latest = self._connect(files.current())
        """Unchecked, and so not for reading data."""
        self._checked, self._lock = time.monotonic(), threading.Lock()

    @property
    def project(self) -> Project:
        return self._files.last_sound()

    def current(self) -> Workspace:
        is_edited = self._files.current() is not self.latest.project
        return self.checked() if is_edited or time.monotonic() - self._checked > SCHEMA_CHECK_S else self.latest

    def checked(self) -> Workspace:
        with self._lock:
            self._files.look_now()
            project, engine = self._files.current(), self.latest.engine
            if project is not self.latest.project:
                self._take_up(project)
            elif self.latest.expired or self.latest.schema_version != engine.schema_version():
                self.latest = Workspace(project, self._settings, engine, self._store)
            self._checked = time.monotonic()
            return self.latest

    def synced(self) -> Workspace:
        """Forgets all that was read, here and in every process that shares the state."""
        self._store.snapshots.clear()
        self._store.snapshots.put("sync", "", secrets.token_hex(8))
        return self.checked()

    def close(self) -> None:
        self.latest.engine.close()

    def run(self, work: Callable[[Workspace], T]) -> T:
        """If the work is refused because the schema has changed under it, it is done again on the new one."""
        workspace = self.current()
        try:
            return work(workspace)
        except Refusal as refusal:
            if refusal.code not in SIGNS_OF_CHANGE or (changed := self.checked()) is workspace:
                raise
        return work(changed)

    def _take_up(self, edited: Project) -> None:
        """With new connections, since an edit can name another database, time zone or schema."""
        try:
            workspace = self._connect(edited)
        except SetupError as error:
            log.error("A request is refused, because the edited project does not fit the database. %s", error)
            raise unusable_project() from None
        self.close()  # a query that is under way keeps its connection
        self.latest = workspace

    def _connect(self, project: Project) -> Workspace:
        with ExitStack() as unless_built:
            engine = unless_built.enter_context(closing(open_engine(project, self._settings.clock)))
            workspace = Workspace(project, self._settings, engine, self._store)
            unless_built.pop_all()
        return workspace


def _last_sync(store: Store) -> str | None:
    mark = store.snapshots.get("sync", "")
    return mark.content if mark else None


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()
