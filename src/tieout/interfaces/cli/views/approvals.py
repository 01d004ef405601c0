"""Requests for approval and the audit trail, for the terminal."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from tieout.app.approvals import Approval
from tieout.app.definitions.proposals.preview import DefinitionPreview
from tieout.fixes import Preview
from tieout.interfaces.cli.terminal import out, show, show_diff, show_line, table, text
from tieout.store.tables.approvals import Status
from tieout.store.tables.audit import AuditEvent

STATES: dict[Status, str] = {
    "pending": "waits for approval ({votes} of {needed}) until {expires:%Y-%m-%d %H:%M}: tieout approvals approve {id}",
    "stale": "was not written, because its rows have changed.",
    "approved": "is approved.",
    "applying": "is being written.",
    "applied": "was applied. Rows: {affected_rows:,}.",
    "patch_ready": "is approved. The files are read-only or in git, so apply the patch with `patch -p1`.",
    "undone": "was applied, and then undone.",
    "rejected": "was rejected by {decided_by}: {reason}",
    "ended": "was approved, and then ended by {decided_by}: {reason}",
    "expired": "has expired.",
    "failed": "was not written. {reason}",
    "uncertain": "may have been written. {reason}",
}
DEFINITION_STATES: dict[Status, str] = {
    "stale": "was not written, because the definitions have changed since. Propose it again.",
    "applied": "was written to the project's files, and holds now.",
}


def show_request(approval: Approval, console: Console = out) -> None:
    role = f" ({approval.role})" if approval.role else ""
    is_definition = approval.kind == "definition"
    facts = {
        "asked by": f"{approval.asked_by}{role}, {approval.at:%Y-%m-%d %H:%M}",
        "in the words": approval.words,
        "undoes": approval.undoes,
        {"read": "reads", "undo": "takes back"}.get(approval.kind, "SQL"): not is_definition and approval.sql,
        "rewritten by": ", ".join(approval.editors),
        "takes": is_definition and f"the permission `{approval.needs}`",
        "changes" if is_definition else "tables": ", ".join(approval.tables),
        "rows": approval.affected_rows and f"{approval.affected_rows:,}",
        "rows to examine": approval.scan_rows and f"about {approval.scan_rows:,}",
        "approved by": ", ".join(approval.approved_by),
        "revision": approval.revision > 1 and approval.revision,
    }
    for name, fact in facts.items():
        if fact:  # on one line, so that nobody's words can pose as the next fact
            console.print(text(f"{name}:", "dim"), text(str(fact).replace("\n", "↵")), soft_wrap=True)
    if isinstance(preview := approval.preview, DefinitionPreview):
        _show_definition(approval, preview, console)
    elif preview:
        titles = (*preview.key, "column", "before", "after")
        console.print()
        show(table(titles, _changes(preview)), console=console)
        console.print()
        more = [f"For all the rows: tieout approvals show {approval.id}"] if preview.truncated else []
        show_line("\n".join([*more, *preview.notes]), "yellow", console=console)
    show_status(approval, console)


def show_status(approval: Approval, console: Console = out) -> None:
    states = STATES | DEFINITION_STATES if approval.kind == "definition" else STATES
    state = states[approval.status].format(votes=len(approval.approved_by), **dict(approval))
    if approval.status == "stale" and "edit" in approval.may:
        state += f" For a new preview: tieout approvals edit {approval.id}"
    show_line(f"{approval.id} {state}", "bold", console=console)


def show_requests(approvals: Sequence[Approval]) -> None:
    rows = ((a.id, a.kind, a.status, a.asked_by, a.affected_rows or "", a.words or a.sql) for a in approvals)
    show(table(("id", "kind", "status", "asked by", "rows", "request"), rows) if approvals else "None.")


def show_events(events: Sequence[AuditEvent]) -> None:
    for event in events:
        rows = f", rows: {event.affected_rows:,}" if event.affected_rows else ""
        rows = ", nothing written" if event.action == "stale" else rows
        sql = f"takes back: {event.sql}" if event.kind == "undo" else event.sql
        action = f"{event.kind} {event.action}{f' by {event.user}' if event.user else ''}{rows}"
        out.print(text(f"{event.at:%Y-%m-%d %H:%M:%S}  {event.approval_id} ", "dim"), text(action), soft_wrap=True)
        details = (event.words, sql) if event.action in ("requested", "edited") else (event.reason,)
        for line in filter(None, details):
            show_line("    " + line.replace("\n", "↵"))
    if not events:
        out.print("None.")


def _show_definition(approval: Approval, preview: DefinitionPreview, console: Console) -> None:
    console.print()
    show_diff(preview.diff or f"{approval.sql}\n", console)
    for warning in preview.warnings:
        show_line(warning, "yellow", console=console)
    if impact := preview.impact:
        for each in impact.changed:
            show_line(f"\n{each.question}{' (a regression case)' * (each.origin == 'case')}", "green", console=console)
            for name, answer in (("before", each.before), ("after", each.after)):
                show_line(f"  {name}: {' '.join((answer or 'no direct answer').split())}", console=console)
        counts = f"{len(impact.changed) + impact.withheld:,}, unchanged: {impact.unchanged:,}"
        show_line(f"\nAnswers that change: {counts}, not checked: {impact.unchecked:,}.", console=console)


def _changes(preview: Preview) -> Iterator[list[Any]]:
    """A line for each column that an UPDATE sets. A row that goes or comes back is one line, with all that it holds."""
    for change in preview.rows:
        row = change.before or change.after or {}
        key = [row[name] for name in preview.key]
        if change.before and change.after:
            yield from (
                [*key, name, _value(change.before[name]), _value(change.after[name])] for name in preview.changed
            )
        else:
            whole = ", ".join(f"{name} = {_value(value)}" for name, value in row.items() if name not in preview.key)
            gone = text("no row", "dim")
            yield [*key, "all", *((whole, gone) if change.before else (gone, whole))]


def _value(value: Any) -> Text:
    """Text is in quotes, so that NULL, an empty value and trailing spaces can be told apart."""
    return text("NULL", "dim") if value is None else text(json.dumps(value, ensure_ascii=False))
