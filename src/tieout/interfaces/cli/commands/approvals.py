"""`fix`, `approvals` and `audit`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from tieout.errors import Refusal
from tieout.interfaces.cli.options import AsJson, ProjectFolder, Role, Yes, argument_or_stdin, opened, print_json
from tieout.interfaces.cli.terminal import err, out

if TYPE_CHECKING:
    from tieout.app.approvals import Approval, Approvals
    from tieout.project import Caller

app = typer.Typer()
decisions = typer.Typer(help="See and decide data fixes, definitions and reads.", no_args_is_help=True)
app.add_typer(decisions, name="approvals", epilog="Example: tieout approvals list")

Id = Annotated[str, typer.Argument(metavar="ID", help="From `tieout approvals list`.")]
Why = Annotated[str, typer.Option("--reason", metavar="TEXT", help="In your own words, for the approver.")]
Limit = Annotated[int, typer.Option(min=1, max=100_000, help="How many to list.")]


@app.command(epilog="Example: tieout fix \"UPDATE orders SET channel = 'online' WHERE id = 1001\"")
def fix(
    statement: Annotated[str, typer.Argument(metavar="SQL", help="One UPDATE or DELETE, or - for standard input.")],
    reason: Why = "",
    as_json: AsJson = False,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """Propose a data fix, and preview it. Nothing is written until it is approved."""
    with _approvals(project, role) as (approvals, caller):
        proposed = approvals.propose(argument_or_stdin(statement), reason, caller)
    _show(proposed, as_json)


@app.command(epilog="Example: tieout define turnover.yaml")
def define(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A fragment of tieout.yaml.")],
    reason: Why = "",
    prompted_by: Annotated[
        list[str] | None, typer.Option("--for", metavar="TRACE_ID", help="A question that it should put right.")
    ] = None,
    as_json: AsJson = False,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """Propose definitions, and preview the answers that would change. Nothing is written until they are approved."""
    try:
        fragment = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("bad_definition", f"{file.name} is not UTF-8 text.", "Save it as UTF-8.") from None
    with _approvals(project, role) as (approvals, caller):
        proposed = approvals.define(fragment, reason, caller, prompted_by or ())
    _show(proposed, as_json)


@decisions.command("list", epilog="Example: tieout approvals list --all")
def list_requests(
    everything: Annotated[bool, typer.Option("--all", help="Also those that have been decided.")] = False,
    limit: Limit = 50,
    as_json: AsJson = False,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """List the requests that wait, latest first."""
    from tieout.interfaces.cli.views.approvals import show_requests
    from tieout.store.tables.approvals import UNDECIDED, Status

    with _approvals(project, role) as (approvals, caller):
        found = approvals.find(caller, get_args(Status) if everything else UNDECIDED, limit)
    if as_json:
        print_json(found)
    else:
        show_requests(found)


@decisions.command("show", epilog="Example: tieout approvals show a_1f2e3d4c5b")
def show_one(approval_id: Id, as_json: AsJson = False, role: Role = None, project: ProjectFolder = None) -> None:
    """Show a request, with each row before and after."""
    with _approvals(project, role) as (approvals, caller):
        approval = approvals.get(approval_id, caller)
    _show(approval, as_json)


@decisions.command(epilog="Example: tieout approvals approve a_1f2e3d4c5b")
def approve(
    approval_id: Id,
    revision: Annotated[int | None, typer.Option(help="Refuse unless this is the preview's revision.")] = None,
    yes: Yes = False,
    as_json: AsJson = False,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """Approve a request. With the last approval that it needs, a fix is written."""
    with _approvals(project, role) as (approvals, caller):
        seen = approvals.get(approval_id, caller)
        _confirm(seen, "Approve it?", yes)
        decided = approvals.approve(approval_id, caller, revision or seen.revision)
    _show(decided, as_json, briefly=True)


@decisions.command(epilog='Example: tieout approvals edit a_1f2e3d4c5b "DELETE FROM orders WHERE id = 7"')
def edit(
    approval_id: Id,
    statement: Annotated[str | None, typer.Argument(metavar="[SQL]", help="Left out, the same SQL again.")] = None,
    yes: Yes = False,
    as_json: AsJson = False,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """Give a fix a new preview, which voids earlier approvals."""
    with _approvals(project, role) as (approvals, caller):
        _confirm(approvals.get(approval_id, caller), "Replace this preview?", yes)
        edited = approvals.edit(approval_id, caller, statement)
    _show(edited, as_json)


@decisions.command(epilog='Example: tieout approvals reject a_1f2e3d4c5b --reason "Order 1001 is a shop sale"')
def reject(
    approval_id: Id,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="The asker is told this.")] = "No reason was given.",
    yes: Yes = False,
    as_json: AsJson = False,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """Reject a request."""
    with _approvals(project, role) as (approvals, caller):
        _confirm(approvals.get(approval_id, caller), "Reject it?", yes)
        decided = approvals.reject(approval_id, caller, reason)
    _show(decided, as_json, briefly=True)


@decisions.command(epilog="Example: tieout approvals undo a_1f2e3d4c5b")
def undo(
    approval_id: Id,
    reason: Why = "",
    yes: Yes = False,
    as_json: AsJson = False,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """Ask for a fix's rows to be put back, and give that request your own approval."""
    with _approvals(project, role) as (approvals, caller):
        request = approvals.undo(approval_id, caller, reason)
        if "approve" in request.may:
            _confirm(approvals.get(request.id, caller), "Approve this undo?", yes)
            request = approvals.approve(request.id, caller, request.revision)
    _show(request, as_json, briefly=True)


@app.command(epilog="Example: tieout audit --limit 100")
def audit(
    approval_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Only this request's entries.")] = None,
    limit: Limit = 50,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Show who asked, who decided and what was written."""
    from tieout.interfaces.cli.views.approvals import show_events

    with _approvals(project, None) as (approvals, caller):
        events = approvals.audit(caller, limit, approval_id)
    if as_json:
        print_json(events)
    else:
        show_events(events)


@contextmanager
def _approvals(project: Path | None, role: str | None) -> Iterator[tuple["Approvals", "Caller"]]:
    """There may be no server, so pending follow-up work is run before the command, and again after it."""
    with opened(project, role) as (service, caller):
        service.follow_ups.run_now()
        yield service.approvals, replace(caller, at_terminal=True)
        service.follow_ups.run_now()


def _confirm(approval: "Approval", question: str, yes: bool) -> None:
    from tieout.interfaces.cli.views.approvals import show_request

    if not yes:
        show_request(approval, err)
        err.print(f"{question} [y/N] ", end="")
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise Refusal("not_confirmed", f"{approval.id} was left as it is.", "Answer y, or pass --yes.")


def _show(approval: "Approval", as_json: bool, *, briefly: bool = False) -> None:
    from tieout.interfaces.cli.views.approvals import show_request, show_status

    if as_json:
        print_json(approval.shown())
    else:
        (show_status if briefly and approval.status != "patch_ready" else show_request)(approval, out)
