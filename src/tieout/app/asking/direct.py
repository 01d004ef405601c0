"""From a query that needs no model to its report."""

from tieout.agent.task import Task
from tieout.app.asking.memory import DirectQuery
from tieout.app.workspace import Workspace
from tieout.report import Report
from tieout.semantic import MetricQuery, Query
from tieout.tools import ToolCall


def run_direct(direct: DirectQuery, task: Task, call: ToolCall, workspace: Workspace) -> tuple[Report, Query]:
    """With the query that the report is on: for an explanation, that is the comparison."""
    metrics, query, asker = workspace.metrics, direct.query, (call.caller, call.today, task.question)
    found = None
    if direct.explain and isinstance(query, MetricQuery):
        found = workspace.analyst.explain(query, *asker, direct.waive)
        query = found.query
    report = workspace.reporter.write(
        task.question,
        task.language,
        found.results if found else [metrics.run_for_report(query, *asker, direct.waive)],
        explanation=found,
        carried=direct.carried,
        governed=metrics.run_for_report(query, *asker) if direct.waive else None,
        notes=task.notes,
        display=task.display,
    )
    return report, query
