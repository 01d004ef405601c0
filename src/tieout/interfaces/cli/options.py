"""What all commands share: their flags, the open project, and JSON output."""

import gc
import json
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

if TYPE_CHECKING:
    from tieout.app import Service
    from tieout.app.core import Core
    from tieout.project import Caller

Opened = TypeVar("Opened", bound="Core")

PROJECT_VARIABLE = "TIEOUT_PROJECT"
STARTING_GC_THRESHOLD, RUNNING_GC_THRESHOLD = 1_000_000, 20_000
"""At Python's own 700, a query's trees and rows would be scanned many times while it still needs them."""
"""New objects between garbage collections. Imports make many, and no garbage."""


def _note_format(context: typer.Context, flag: typer.CallbackParam, wanted: bool) -> bool:
    if wanted and context.meta.setdefault("format", flag.name) != flag.name:
        raise typer.BadParameter("choose --json or --csv, and not both")
    return wanted


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"tieout {version('tieout')}")
        raise typer.Exit


ProjectFolder = Annotated[
    Path | None,
    typer.Option("--project", "-p", envvar=PROJECT_VARIABLE, help="The project's folder, if it is not this one."),
]
AsJson = Annotated[bool, typer.Option("--json", callback=_note_format, help="Print JSON, errors too.")]
AsCsv = Annotated[bool, typer.Option("--csv", callback=_note_format, help="Print every row as CSV.")]
Role = Annotated[str | None, typer.Option(help="Act with this role from tieout.yaml.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask for confirmation.")]
Version = Annotated[bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")]


def choose_project(project: ProjectFolder = None, version: Version = False) -> None:
    if project:
        os.environ[PROJECT_VARIABLE] = str(project)  # where each command's own --project looks


def wants_json(context: typer.Context) -> bool:
    return context.meta.get("format") == "as_json"


def argument_or_stdin(argument: str) -> str:
    return sys.stdin.read() if argument == "-" else argument


def opened(folder: Path | None, role: str | None = None) -> AbstractContextManager[tuple["Service", "Caller"]]:
    """The project, and the operator at its terminal, who may take a role to see what that role sees."""
    from tieout.app import Service

    return _opened(Service, folder, role, RUNNING_GC_THRESHOLD)


def opened_briefly(folder: Path | None, role: str | None) -> AbstractContextManager[tuple["Core", "Caller"]]:
    """For one question or query, which loads most of what it needs after the project is open."""
    from tieout.app.core import Core

    return _opened(Core, folder, role, STARTING_GC_THRESHOLD)


@contextmanager
def _opened(
    kind: type[Opened], folder: Path | None, role: str | None, gc_threshold: int
) -> Iterator[tuple[Opened, "Caller"]]:
    from tieout.tracing.logs import start_log

    with kind.open(folder) as service:
        gc.freeze()  # what was made so far is never freed, so the collector need not scan it again
        gc.set_threshold(gc_threshold)
        start_log(service.store.backend.make_folder() / "tieout.log", debug=service.settings.debug)
        operator = service.project.operator()
        yield service, service.project.caller(operator.user, role) if role else operator


def print_json(value: Any) -> None:
    """In UTF-8, as JSON always is, whatever the terminal's encoding. The value may hold pydantic models."""
    text = json.dumps(value, ensure_ascii=False, indent=2, default=lambda model: model.model_dump(mode="json"))
    typer.echo(text.encode(errors="replace"))
