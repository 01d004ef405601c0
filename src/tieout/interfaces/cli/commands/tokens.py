"""`token`: credentials for the server."""

from contextlib import AbstractContextManager
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.interfaces.cli.options import AsJson, ProjectFolder, Role, print_json
from tieout.interfaces.cli.terminal import show, table

if TYPE_CHECKING:
    from tieout.app.auth import SignIn

app = typer.Typer()
tokens = typer.Typer(help="Give people and programs access to the server.", no_args_is_help=True)
app.add_typer(tokens, name="token", epilog="Example: tieout token create ann --role east_sales")


@tokens.command(epilog="Example: tieout token create ann --role east_sales --days 30")
def create(
    user: str,
    role: Role = None,
    days: Annotated[float, typer.Option(min=0, max=3650, help="How long it lasts.")] = 90,
    project: ProjectFolder = None,
) -> None:
    """Print a new bearer token. It cannot be shown again."""
    with _signin(project) as signin:
        typer.echo(signin.create_token(user, role, timedelta(days)))


@tokens.command(epilog="Example: tieout token link ann --role east_sales")
def link(
    user: Annotated[str | None, typer.Argument(help="The default is you, as the operator.")] = None,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """Print a link that signs a browser in, once, within an hour."""
    with _signin(project) as signin:
        typer.echo(signin.create_link(user, role) if user else signin.create_operator_link(role))


@tokens.command("list", epilog="Example: tieout token list --json")
def list_(as_json: AsJson = False, project: ProjectFolder = None) -> None:
    """List the tokens, links, sessions and MCP clients that are still valid."""
    with _signin(project) as signin:
        issued = signin.issued()
    if as_json:
        print_json(issued)
    else:
        rows = ((each.id, each.kind, each.user, each.role or "", f"{each.expires:%Y-%m-%d %H:%M}") for each in issued)
        show(table(("id", "kind", "user", "role", "expires"), rows) if issued else "None.")


@tokens.command(epilog="Example: tieout token revoke ann")
def revoke(
    target: Annotated[str, typer.Argument(help="An id from the list, a token, or a user, for all of theirs.")],
    project: ProjectFolder = None,
) -> None:
    """Revoke a credential at once, with the sessions and MCP clients that came from it."""
    with _signin(project) as signin:
        signin.revoke(target)
    typer.echo("Revoked.")


def _signin(folder: Path | None) -> AbstractContextManager["SignIn"]:
    from tieout.app.auth import SignIn

    return SignIn.open(folder)
