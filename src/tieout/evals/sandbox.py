"""Where cases are asked: a copy of the project that holds no answers and cannot write, on a throwaway state."""

import glob
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tieout.app import Answer, Service
from tieout.app.history.cases import Case
from tieout.evals.gold import GoldRunner
from tieout.evals.leakage import LeakageCheck
from tieout.evals.match import Gold, ResultRows
from tieout.project import Caller, Permission, Project, Settings
from tieout.project.specs import CodeSpec
from tieout.store.backends import url_of

PERMISSIONS: frozenset[Permission] = frozenset({"ask", "waive", "read_code"})
GOLD_HEADROOM = 10


def without_answers(
    project: Project, cases: Sequence[Case], files: Sequence[Path], results: Iterable[tuple[Case, ResultRows]] = ()
) -> Project:
    """The project that a run sees. Each key that could write, or hand over an answer, has a line here.

    `files` are those of the cases and the runs, wherever they are kept.
    """
    leakage = LeakageCheck(cases, results)
    return project.withholding(leakage.found_in).model_copy(
        update={
            "writes": None,
            "approvals": project.approvals.model_copy(update={"webhook": None}),
            "code": {name: _excluding(spec, project.folder, files) for name, spec in project.code.items()},
            "examples": tuple(each for each in project.examples if not leakage.is_case(each.question, each.sql)),
            "notes": tuple(note for note in project.notes if not leakage.stated_in(note.text)),
        }
    )


def _excluding(spec: CodeSpec, home: Path, files: Sequence[Path]) -> CodeSpec:
    root = spec.folder(home)
    inside = (file.relative_to(root) for file in map(Path.resolve, files) if root and file.is_relative_to(root))
    patterns = (glob.escape(file.as_posix()) if file.parts else "*" for file in inside)
    return spec.model_copy(update={"exclude": (*spec.exclude, *patterns)})


class ClientAnswer(NamedTuple):
    answer: Answer
    tool_calls: int
    tool_bytes: int
    """The size of the tools' replies."""


McpClient = Callable[[Service, Caller, Sequence[str]], list[ClientAnswer]]
"""A model that answers a conversation through a service's MCP tools."""


@dataclass
class CaseThread:
    """One case's thread."""

    now: datetime
    answers: list[Answer] = field(default_factory=list)
    elapsed_ms: float = 0
    tool_calls: int = 0
    tool_bytes: int = 0


_case_thread: ContextVar[CaseThread] = ContextVar("thread")


class _CaseClock(Settings):
    def clock(self, zone: ZoneInfo) -> datetime:
        return thread.now if (thread := _case_thread.get(None)) else super().clock(zone)


@dataclass(frozen=True)
class Sandbox:
    """A service on a throwaway state, in which each case is a user of its own, with a clock of its own."""

    service: Service

    def golds(self, case: Case) -> list[Gold]:
        workspace = self.service.workspaces.current()
        reference = GoldRunner(workspace.gate, workspace.engine.syntax, self._caller(case))
        today = self._now(case).date().isoformat()
        return [reference.gold(sql.replace("{today}", today), case.ordered) for sql in case.golds]

    def ask(self, case: Case, client: McpClient | None = None) -> CaseThread:
        caller, thread = self._caller(case), CaseThread(self._now(case))
        self.service.workspaces.current().reader(caller)  # built once, and no part of a question's time
        token, started = _case_thread.set(thread), time.perf_counter()
        try:
            messages = (*case.before, case.message)
            if client:
                for answer, calls, size in client(self.service, caller, messages):
                    thread.answers.append(answer)
                    thread.tool_calls, thread.tool_bytes = thread.tool_calls + calls, thread.tool_bytes + size
            else:
                thread.answers += (self.service.ask(message, caller, "case") for message in messages)
        finally:
            _case_thread.reset(token)
        thread.elapsed_ms = (time.perf_counter() - started) * 1000
        return thread

    def _caller(self, case: Case) -> Caller:
        can = self.service.project.caller("", case.role).can if case.role else PERMISSIONS
        return Caller(f"case-{case.id}", case.role, can & PERMISSIONS)

    def _now(self, case: Case) -> datetime:
        return Settings(now=case.now or self.service.settings.now).clock(self.service.project.zone)


@contextmanager
def sandbox(project: Project, settings: Settings, state: Path) -> Iterator[Sandbox]:
    with Service(project, _CaseClock(**dict(settings) | {"state_url": url_of(state)})) as service:
        yield Sandbox(service)


def with_headroom(project: Project) -> Project:
    """For gold SQL, which may be heavier than a question."""
    limits = project.limits.model_copy(update={name: value * GOLD_HEADROOM for name, value in project.limits})
    return without_answers(project, (), ()).model_copy(update={"limits": limits})
