"""The tools, and the model's workflow that calls them. A direct answer loads neither."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from tieout.app.approvals import Approvals
from tieout.app.workspace import Workspace
from tieout.project import Settings
from tieout.store import Store
from tieout.tools import Registry, Tool

if TYPE_CHECKING:
    from tieout.agent.model import ChatModel
    from tieout.agent.workflow import Workflow


class Tooling:
    """Both are cached for the latest workspace."""

    def __init__(self, settings: Settings, store: Store, approvals: Approvals) -> None:
        self._settings, self._store, self._approvals = settings, store, approvals
        self.tools, self.workflow = lru_cache(1)(self._tools), lru_cache(1)(self._workflow)

    def _tools(self, workspace: Workspace) -> tuple[Tool[Any], ...]:
        from tieout.app.toolset import tools_of

        return tools_of(workspace, self._settings, self._approvals)

    def _workflow(self, workspace: Workspace) -> "Workflow":
        from tieout.agent.workflow import Workflow
        from tieout.app.history.search import ReportSearch

        return Workflow(
            model=self._model,
            tools=Registry((*self.tools(workspace), ReportSearch(workspace, self._store, self._settings).tool())),
            settings=self._settings,
            catalog=workspace.catalog,
            engine=workspace.engine,
            metrics=workspace.metrics,
            analyst=workspace.analyst,
            values=workspace.values,
            knowledge=workspace.knowledge,
            reporter=workspace.reporter,
            ledger=self._store.ledger,
            checkpoints=lambda: self._store.checkpoints,
        )

    @cached_property
    def _model(self) -> "ChatModel":
        from tieout.agent.model import ChatModel

        return ChatModel(self._settings.model or "", self._settings)
