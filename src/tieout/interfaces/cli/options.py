"""What all commands share: their flags, the open project, and their ways of putting out data."""

import gc
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tieout.errors import Refusal

if TYPE_CHECKING:
    from tieout.app import Service
    from tieout.project import Caller, Project

PROJECT_VARIABLE = "TIEOUT_PROJECT"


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


def given_or_piped(argument: str) -> str:
    return sys.stdin.read() if argument == "-" else argument


@contextmanager
def opened(folder: Path | None, role: str | None = None) -> Iterator[tuple["Service", "Caller"]]:
    """The project, and the operator at its terminal, who may take a role to see what that role sees."""
    gc.disable()  # what imports make lives for good, so the collector need not search it, now or later
    from tieout.app import Service
    from tieout.tracing.logs import start_log

    gc.freeze()
    gc.enable()
    with Service.open(folder) as service:
        start_log(service.store.backend.make_folder() / "tieout.log", debug=service.settings.debug)
        operator = service.project.operator()
        yield service, service.project.caller(operator.user, role) if role else operator


def print_json(value: Any) -> None:
    """In UTF-8, as JSON always is, whatever the terminal's encoding."""
    typer.echo(json.dumps(value, ensure_ascii=False, indent=2).encode(errors="replace"))


def spare_sources(file: Path, project: "Project") -> None:
    """An export may replace an earlier one, but never a file that the project is made from."""
    sources = (*project.files, *(project.folder / spec.path for spec in project.data_files.values()))
    if file.exists() and any(source.exists() and source.samefile(file) for source in sources):
        raise Refusal("bad_file", f"{file} is one of the project's own files.", "Name another file.")
