"""An open project, as one user sees it."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self

from tieout.analysis.drill import Drill
from tieout.app import Service
from tieout.errors import Refusal, SetupError
from tieout.interfaces.python.results import ExplainedChange, ProjectAnswer, QueryResult
from tieout.project import Caller
from tieout.store import Result
from tieout.tools import Output, validated


class OpenProject:
    """It can be shared between threads."""

    def __init__(self, service: Service, caller: Caller, closed: threading.Event) -> None:
        self._opened, self._caller, self._closed = service, caller, closed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<tieout project {self._opened.project.folder}, user={self._caller.user!r}, role={self._caller.role!r}>"

    def close(self) -> None:
        """Closes the connections, which those made by `as_user` share."""
        self._closed.set()
        self._opened.close()

    def as_user(self, user: str, role: str | None = None) -> "OpenProject":
        """The same project for someone whom your program has signed in. With no role, they can only ask."""
        self._caller.require("admin")
        return OpenProject(self._opened, self._service.project.caller(user, role), self._closed)

    def ask(self, question: str, thread_id: str | None = None) -> ProjectAnswer:
        """A question that cannot be answered raises nothing: its `status` and `message` say why."""
        return ProjectAnswer.of(self._service.ask(question, self._caller, thread_id), self._all_rows)

    def sql(self, sql: str, *, purpose: str = "", accept: Sequence[Literal["fanout"]] = ()) -> QueryResult:
        """Runs one SELECT through the gate."""
        return self._run("execute_sql", sql=sql, purpose=purpose, accept=accept)

    def query_metrics(
        self, metrics: str | Sequence[str], *, group_by: str | Sequence[str] = (), **query: Any
    ) -> QueryResult:
        """Takes the other keys of a metric query too, such as `grain`, `period` and `filters`."""
        return self._run("query_metrics", metrics=_names(metrics), group_by=_names(group_by), **query)

    def list_records(self, table: str, **query: Any) -> QueryResult:
        """Takes the other keys of a list too, such as `filters`, `period`, `order` and `limit`."""
        return self._run("list_records", table=table, **query)

    def explain_change(self, metric: str, period: Any, compare: Any = "previous", **options: Any) -> ExplainedChange:
        """Why the metric changed. Takes `filters`, `segments`, and the `dimensions` to search."""
        return ExplainedChange(**self._call("explain_change", metric=metric, period=period, compare=compare, **options))

    def drill(self, query_id: str, row: int, column: str | None = None, **choice: str) -> ProjectAnswer:
        """Goes behind a cell of a result: `by` a column or a grain, `to="records"`, or `to="why"`."""
        drill = validated(Drill, {"query_id": query_id, "row": row, "column": column, **choice})
        return ProjectAnswer.of(self._service.drill(drill, self._caller), self._all_rows)

    @property
    def _service(self) -> Service:
        if self._closed.is_set():
            hint = "Do this inside the `with` block, or open the project again."
            raise SetupError("closed", "The project has been closed.", hint)
        return self._opened

    def _run(self, tool: str, /, **arguments: Any) -> QueryResult:
        return QueryResult.of(self._call(tool, **arguments), self._all_rows)

    def _call(self, tool: str, /, **arguments: Any) -> Output:
        output = self._service.call(tool, arguments, self._caller)
        if approval := output.get("approval"):
            message = f"The query needs approval, which has been requested as {approval['id']}."
            raise Refusal("pending_approval", message, "Run it again once that is approved.")
        return output

    def _all_rows(self, query_id: str) -> Result:
        return self._service.reports.whole_result(query_id, self._caller)


def _names(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def open_project(folder: str | os.PathLike[str] | None, role: str | None) -> OpenProject:
    service = Service.open(None if folder is None else Path(folder))
    project = OpenProject(service, operator := service.project.operator(), threading.Event())
    try:
        return project if role is None else project.as_user(operator.user, role)
    except SetupError:
        project.close()
        raise
