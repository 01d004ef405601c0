"""The tools that a project's files provide."""

from typing import Any

from tieout.app.approvals import Approvals
from tieout.app.approvals.tools import approval_tools
from tieout.app.workspace import Workspace
from tieout.project import Settings
from tieout.tools import Tool
from tieout.tools.analysis import analysis_tools
from tieout.tools.code import code_tools
from tieout.tools.reading import ReadingTools
from tieout.tools.skills import skill_tools


def tools_of(workspace: Workspace, settings: Settings, approvals: Approvals) -> tuple[Tool[Any], ...]:
    project, knowledge = workspace.project, lambda: workspace.knowledge
    reading = ReadingTools(
        project,
        workspace.metrics,
        workspace.reporter,
        knowledge,
        settings.context_tokens,
    )
    return (
        *reading.tools(),
        *analysis_tools(workspace.analyst, workspace.reporter),
        *code_tools(project),
        *skill_tools(project, knowledge),
        *approval_tools(project, approvals),
    )
