"""`serve`, `mcp`, `feishu`, `worker` and `state`."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.interfaces.cli.options import AsJson, ProjectFolder, Role, opened, print_json

if TYPE_CHECKING:
    from tieout.app import Service
    from tieout.interfaces.http.context import ServerContext
    from tieout.project import Caller

LOOPBACK = "127.0.0.1"

Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="The default is 8000, or a free one if that is taken.")
]

app = typer.Typer()
state = typer.Typer(help="Look after tieout's own state.", no_args_is_help=True)
app.add_typer(state, name="state", epilog="Example: tieout state move postgresql://tieout@db.internal/tieout")


@app.command(epilog="Example: tieout mcp --project ~/shop --role east_sales")
def mcp(role: Role = None, project: ProjectFolder = None) -> None:
    """Serve your own AI client, on standard input and output."""
    from tieout.interfaces.mcp import serve_stdio

    with opened(project) as (service, operator):
        serve_stdio(service, service.project.caller(operator.user, role))


@app.command(epilog="Example: tieout serve --port 8080")
def serve(
    port: Port = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = LOOPBACK,
    project: ProjectFolder = None,
) -> None:
    """Serve the web page, the API and MCP over HTTP."""
    serve_project(project, port, host, always_link=sys.stdout.isatty())


def serve_project(
    folder: Path | None, port: int | None = None, host: str = LOOPBACK, *, always_link: bool, role: str | None = None
) -> None:
    """Serves until it is interrupted. Output that may be a log gets a sign-in link at the first start alone."""
    from tieout.interfaces.http import server

    def announce(context: "ServerContext") -> None:
        first_start = context.signin.address.get() is None
        context.signin.address.set(context.url)
        typer.echo(f"Serving at {context.url}, and MCP at {context.url}/mcp. Press Ctrl-C to stop.")
        if first_start or always_link:
            typer.echo(f"Sign in with this link, which works once: {context.signin.create_operator_link(role)}")
        else:
            typer.echo("`tieout token link` prints a sign-in link.")

    with _until_stopped(folder) as (service, _):
        server.serve(service, host, port, announce)


@app.command(epilog="Example: tieout feishu")
def feishu(project: ProjectFolder = None) -> None:
    """Answer in Feishu or Lark. It needs no public address."""
    from tieout.interfaces import feishu

    with _until_stopped(project) as (service, _):
        feishu.serve(service, lambda name: typer.echo(f"Answering in Feishu as {name}. Press Ctrl-C to stop."))


@app.command(epilog="Example: tieout worker")
def worker(project: ProjectFolder = None) -> None:
    """Run jobs, and serve nothing. Any number of workers and servers can share one state."""
    with _until_stopped(project) as (service, _), service.working():
        typer.echo("Working. Press Ctrl-C to stop.")
        threading.Event().wait()


@contextmanager
def _until_stopped(folder: Path | None) -> Iterator[tuple["Service", "Caller"]]:
    """The open project, in a process that shuts down cleanly at SIGINT or SIGTERM."""
    from tieout.tracing.logs import start_log

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), opened(folder) as (service, operator):
        start_log(None, debug=service.settings.debug)
        yield service, operator
    os._exit(0)  # Python would wait for any thread that is still in a model call, whose job the next start resumes


@state.command(epilog="Example: tieout state move postgresql://tieout@db.internal/tieout")
def move(
    url: Annotated[str, typer.Argument(metavar="URL", help="An empty PostgreSQL database.")],
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Copy the whole state from SQLite to PostgreSQL. The SQLite files are left as they are."""
    from tieout.store.move import move_project_state

    counts = move_project_state(project, url)
    if as_json:
        print_json(counts)
    else:
        typer.echo(f"Copied {sum(counts.values()):,} rows of {len(counts)} tables. Set TIEOUT_STATE_URL to that URL.")
