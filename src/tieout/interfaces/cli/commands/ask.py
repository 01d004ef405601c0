"""`ask`, `chat` and `sql`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tieout.errors import TieoutError
from tieout.interfaces.cli.options import (
    AsCsv,
    AsJson,
    ProjectFolder,
    Role,
    argument_or_stdin,
    opened,
    opened_briefly,
    print_json,
)
from tieout.interfaces.cli.terminal import err, out, show_error

if TYPE_CHECKING:
    from tieout.app import Answer
    from tieout.app.core import Core
    from tieout.project import Caller

app = typer.Typer()

Thread = Annotated[str | None, typer.Option(metavar="ID", help="Follow on from a thread, or start one with this name.")]
Export = Annotated[Path | None, typer.Option(metavar="FILE", help="Also save the report: .html, .xlsx, .csv or .md.")]


@app.command(epilog='Example: tieout ask "各渠道上月销售额合计" --export sales.xlsx')
def ask(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", help="In Chinese or English.")],
    thread: Thread = None,
    export: Export = None,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """Answer one question."""
    from tieout.app.messages import say
    from tieout.interfaces.cli.views.report import show_answer

    if export or as_csv:
        answer = _ask_and_export(" ".join(question), thread, project, role, export, as_csv=as_csv)
        if as_csv and answer.queried:
            return
    else:
        with opened_briefly(project, role) as (core, caller):
            answer = ask_with_progress(core, caller, " ".join(question), thread)
    if as_json:
        print_json(answer.shown())
    else:
        show_answer(answer)
        if answer.succeeded:
            err.print("\n" + say("follow_up", answer.language, thread=answer.thread_id), style="dim", soft_wrap=True)
    if (export or as_csv) and not answer.queried:
        err.print("There is no report yet, so nothing was exported.", style="yellow")
    raise typer.Exit(0 if answer.succeeded else 1)


@app.command(epilog="Example: tieout chat --role east_sales")
def chat(thread: Thread = None, role: Role = None, project: ProjectFolder = None) -> None:
    """Hold a conversation. /new starts afresh, and /exit or Ctrl-D ends it."""
    from tieout.interfaces.cli.views.report import show_answer, show_list

    with suppress(ImportError):
        import readline  # noqa: F401  Gives input() line editing and history.

    with opened(project, role) as (service, caller), suppress(EOFError, KeyboardInterrupt):
        out.print("Ask in Chinese or English. /new starts afresh; /exit or Ctrl-D ends.", style="dim")
        if examples := service.suggestions(caller, "en"):
            show_list("For example", examples)
        while (line := input("\n> ").strip()) not in ("/exit", "/quit", "exit", "quit"):
            if line == "/new":
                thread = None
            elif line:
                try:
                    answer = ask_with_progress(service, caller, line, thread)
                except TieoutError as error:
                    show_error(error)
                except KeyboardInterrupt:
                    err.print("Stopped.", style="dim")
                else:
                    thread = answer.thread_id
                    show_answer(answer)


@app.command(epilog='Example: tieout sql "SELECT channel, MEASURE(gmv) FROM orders GROUP BY channel"')
def sql(
    statement: Annotated[str, typer.Argument(metavar="SQL", help="One SELECT, or - to read it from standard input.")],
    accept: Annotated[Literal["fanout"] | None, typer.Option(help="Run it despite this refusal.")] = None,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
    role: Role = None,
    project: ProjectFolder = None,
) -> None:
    """Run one query through the gate."""
    from tieout.interfaces.cli.views.result import show_remarks, show_result

    arguments = {"sql": argument_or_stdin(statement), "purpose": "tieout sql", "accept": accept and [accept]}
    if as_csv:
        with opened(project, role) as (service, caller):
            if "approval" not in (result := service.call("execute_sql", arguments, caller)):
                file, count = service.reports.export_result(result["query_id"], caller)
                sys.stdout.buffer.writelines(file.chunks())
                show_remarks(result, f"{count:,}")
                return
    else:
        with opened_briefly(project, role) as (core, caller):
            result = core.call("execute_sql", arguments, caller)
    if as_json:
        print_json(result)
    elif "approval" in result:
        from tieout.app.approvals import Approval
        from tieout.interfaces.cli.views.approvals import show_request

        show_request(Approval.model_validate(result["approval"]))
    else:
        show_result(result)


def _ask_and_export(
    question: str, thread: str | None, project: Path | None, role: str | None, file: Path | None, *, as_csv: bool
) -> "Answer":
    from tieout.app.history.exports import refuse_project_file
    from tieout.report.export import format_of

    file_format = file and format_of(file)
    with opened(project, role) as (service, caller):
        if file:
            refuse_project_file(file, service.project)
        answer = ask_with_progress(service, caller, question, thread)
        if file and file_format and answer.queried:
            service.reports.export(answer.trace_id, caller, file_format).save(file)
        if as_csv and answer.queried:
            sys.stdout.buffer.writelines(service.reports.export(answer.trace_id, caller, "csv").chunks())
    return answer


def ask_with_progress(service: "Core", caller: "Caller", question: str, thread: str | None) -> "Answer":
    from tieout.app.messages import say
    from tieout.language.scripts import script_of

    language = script_of(question)
    with err.status(say("reading", language)) as status:
        return service.ask(question, caller, thread, lambda stage: status.update(say(stage, language)))
