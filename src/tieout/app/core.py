"""The part of the service that answers a question or runs a tool. A command that needs no more starts sooner."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tieout.agent.task import Progress
from tieout.app.approvals import Approvals
from tieout.app.asking.preferences import Preferences
from tieout.app.asking.question import Question, Submission
from tieout.app.jobs.queues import Wakeup
from tieout.app.project_files import ProjectFiles
from tieout.app.tooling import Tooling
from tieout.app.traces import Traces
from tieout.app.workspace import Workspace, Workspaces
from tieout.gate import ApprovalRequired
from tieout.project import Caller, Project, Settings, load_project, load_settings
from tieout.store import Store
from tieout.tools import Arguments, Output, Registry, Tool, ToolCall

if TYPE_CHECKING:
    from tieout.app.asking.answer import Answer
    from tieout.app.asking.ask import Conversations
    from tieout.app.watches.watches import Watches


class AskArguments(Arguments):
    question: str
    thread_id: str | None = None


class Core:
    def __init__(self, project: Project, settings: Settings) -> None:
        self.settings, self.store = settings, Store.of(project, settings)
        self._files = ProjectFiles(project)
        self.workspaces = Workspaces(self._files, settings, self.store)
        self.traces = Traces(self._files, settings, self.store, self.workspaces.latest.engine.title)
        self.preferences = Preferences(self.store)
        self.wakeup = Wakeup()
        self.approvals = Approvals(settings, self.store, self.workspaces, self.wakeup)
        self._tooling = Tooling(settings, self.store, self.approvals)

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        project = load_project(folder)
        return cls(project, load_settings(project.folder))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.traces.close()
        self.approvals.close()
        self.workspaces.close()
        self.store.close()

    @property
    def project(self) -> Project:
        return self._files.last_valid()

    @cached_property
    def conversations(self) -> "Conversations":
        from tieout.app.asking.ask import Conversations

        return Conversations(
            self.settings,
            self.store,
            self.workspaces,
            self.preferences,
            self.approvals,
            self.traces,
            self._tooling,
            lambda: self.watches,
        )

    @cached_property
    def watches(self) -> "Watches":
        from tieout.app.auth import SignIn
        from tieout.app.boards.boards import Boards
        from tieout.app.watches.watches import Watches

        signin, boards = SignIn(self._files, self.settings, self.store), Boards(self.store, self.workspaces)
        return Watches(self.settings, self.store, self.workspaces, signin, boards)

    def call(
        self, tool: str, arguments: Mapping[str, Any], caller: Caller, progress: Callable[[str], None] = lambda _: None
    ) -> Output:
        def run(workspace: Workspace) -> Output:
            return self._registry(workspace).call(tool, arguments, replace(workspace.call(caller), progress=progress))

        with self.traces.call(caller):
            try:
                return self.workspaces.run(run)
            except ApprovalRequired as held:
                return self.approvals.hold(held, held.request.purpose).shown()

    def ask(
        self, message: str, caller: Caller, thread_id: str | None = None, progress: Progress = lambda _: None
    ) -> "Answer":
        """Raises only if the question is not accepted, or is cancelled. Any other error ends it as `failed`."""
        asked = Submission.new(Question(message=message, thread_id=thread_id), caller)
        return self.conversations.ask(replace(asked, progress=progress))

    def _ask_tool(self, call: ToolCall, given: AskArguments) -> Output:
        # The words come from a client's model. Only a person may waive a rule, have data sent out or define a figure.
        caller = replace(call.caller, can=call.caller.can - {"waive", "watch", "confirm"})
        return self.ask(given.question, caller, given.thread_id, call.progress).shown()

    def _registry(self, workspace: Workspace) -> Registry:
        about = "A checked answer on defined metrics. thread_id follows up."
        ask = Tool("ask", about, AskArguments, self._ask_tool, read_only=workspace.project.writes is None)
        return Registry((ask, *self._tooling.tools(workspace)))
