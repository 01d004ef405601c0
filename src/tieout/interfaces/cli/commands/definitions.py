"""`learn`, `confirm`, `answer`, `import` and `export`."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.interfaces.cli.options import AsJson, ProjectFolder, Yes, opened, print_json
from tieout.interfaces.cli.terminal import err, out, show, show_diff, show_line, table, text

if TYPE_CHECKING:
    from tieout.app.definitions.confirmations import UnconfirmedItem
    from tieout.onboarding.learn.metrics import Conflict
    from tieout.onboarding.trial import LeftOut, Trial


class DefinitionKind(StrEnum):
    joins = "joins"
    filters = "filters"
    metrics = "metrics"
    examples = "examples"


app = typer.Typer()
imports = typer.Typer(help="Import definitions from another tool.", no_args_is_help=True)
exports = typer.Typer(help="Export the definitions to another tool.", no_args_is_help=True)
app.add_typer(imports, name="import", epilog="Example: tieout import ossie model.yaml")
app.add_typer(exports, name="export", epilog="Example: tieout export ossie -o model.yaml")


@app.command(epilog="Example: tieout learn reports/ --only joins")
def learn(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files of SQL, or folders of them.")],
    only: Annotated[
        list[DefinitionKind] | None, typer.Option(help="Propose only this kind. It may be repeated.")
    ] = None,
    yes: Yes = False,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Propose definitions from production SQL. Its joins, filters, metrics and examples come as a diff."""
    from tieout.onboarding.learn import learn as learn_from
    from tieout.onboarding.trial import Trial

    with opened(project) as (service, caller):
        with err.status("Reading the SQL"):
            trial = Trial(service.workspaces.current(), caller)
            conflicts = learn_from(paths, trial, only or tuple(DefinitionKind))
        _offer("tieout learn", trial, conflicts, yes, as_json)


@imports.command("ossie", epilog="Example: tieout import ossie target/osi_document.json")
def import_ossie(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An Apache Ossie model, in YAML or JSON.")],
    yes: Yes = False,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Propose an Apache Ossie model's definitions, as a diff."""
    from tieout.onboarding import ossie
    from tieout.onboarding.trial import Trial

    with opened(project) as (service, caller):
        trial = Trial(service.workspaces.current(), caller)
        ossie.import_ossie(file, trial)
        _offer("tieout import ossie", trial, (), yes, as_json)


@imports.command("dbt", epilog="Example: tieout import dbt ../analytics/target")
def import_dbt(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A dbt project, its target folder, or a manifest.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the diff, and change nothing.")] = False,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Import a dbt project's models and metrics. Run it again to update them; your own edits stay."""
    from tieout.onboarding import dbt

    with err.status("Trying dbt's definitions on the database"):
        done = dbt.import_dbt(path, project)
    if not dry_run:
        done.save()
    if as_json:
        shown = {"imported": done.counts, "diff": done.revision.diff(), "applied": not dry_run}
        return print_json(shown | {"kept": done.kept, "left_out": done.left_out})
    if dry_run:
        show_diff(done.revision.diff())
    _list("Left out:", done.left_out, "yellow")
    if done.kept:
        show_line(f"\nKept as you edited them, and so unlike dbt's: {', '.join(done.kept)}.", console=err)
    counts = ", ".join(f"{section}: {count}" for section, count in done.counts.items())
    changed = ", ".join(file.name for file in done.revision.texts) if not dry_run else ""
    return show_line(
        f"\nFrom dbt, {counts}. {f'Changed {changed}' if changed else 'Nothing was changed'}.", console=err
    )


@exports.command("ossie", epilog="Example: tieout export ossie -o osi/shop.json")
def export_ossie(
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .yaml or .json file to write.")] = None,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Write the definitions as an Apache Ossie model. Rules, masks and roles do not go with them."""
    from tieout.app.history.exports import refuse_project_file
    from tieout.onboarding import ossie

    if output and output.suffix.lower() not in (".yaml", ".yml", ".json"):
        raise typer.BadParameter("end the name with .yaml or .json", param_hint="--output")
    with opened(project) as (service, caller):
        if output:
            refuse_project_file(output, service.project)
        export = ossie.export_ossie(service.workspaces.current(), caller)
    document = export.text(as_json=as_json or (output is not None and output.suffix.lower() == ".json"))
    if output:
        output.write_text(document, encoding="utf-8")
    else:
        typer.echo(document, nl=False)
    _list("Not carried over:", export.left_out, "yellow")
    _list("WARNING: Ossie cannot carry these protections. No other tool will apply them:", export.unprotected, "red")


@app.command(epilog="Example: tieout confirm refund_rate")
def confirm(
    item: Annotated[str | None, typer.Argument(metavar="[ITEM]", help="With none, list the unconfirmed.")] = None,
    question: Annotated[str | None, typer.Option(help="A question, to keep with --sql or --answer.")] = None,
    sql: Annotated[str | None, typer.Option(help="The query that answers it.")] = None,
    answer: Annotated[str | None, typer.Option(metavar="TRACE_ID", help="One of your answers, to keep.")] = None,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Confirm a definition, or a question's query. The project's files record who and when."""
    if sum(map(bool, (item, sql, answer))) > 1 or (sql and not question) or (question and not (sql or answer)):
        raise typer.BadParameter("give an ITEM, or --question with --sql, or --answer")
    with opened(project) as (service, caller):
        if item:
            done = service.confirmations.item(item, caller)
        elif answer:
            done = service.confirmations.answer(answer, caller, question)
        elif question and sql:
            done = service.confirmations.query(question, sql, caller)
        else:
            _show_unconfirmed(service.confirmations.waiting(caller), as_json)
            return
    if as_json:
        print_json(done)
    else:
        show_diff(done.diff)
        out.print(text(f"{done.item} is confirmed by {done.confirmed_by}."))


@app.command("answer", epilog="Example: tieout answer orders_status A")
def answer_question(
    name: Annotated[str | None, typer.Argument(metavar="[QUESTION]", help="With none, list the open ones.")] = None,
    letter: Annotated[str | None, typer.Argument(metavar="[LETTER]", help="An option, or several: A,C.")] = None,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Answer a question that the data could not settle. The answer becomes the definition."""
    from tieout.interfaces.cli.views.open_questions import show_questions

    if name and not letter:
        raise typer.BadParameter("give the LETTER of an option too")
    with opened(project) as (service, caller):
        if not (name and letter):
            waiting = service.open_questions.waiting(caller)
            return print_json(waiting) if as_json else show_questions(waiting)
        diff = service.open_questions.answer(name, letter, caller)
    return print_json({"question": name, "answer": letter.upper(), "diff": diff}) if as_json else show_diff(diff)


def _show_unconfirmed(items: Sequence["UnconfirmedItem"], as_json: bool) -> None:
    if as_json:
        print_json(items)
    else:
        rows = ((each.name, each.source, each.owner or "", each.about) for each in items)
        show(table(("item", "source", "owner", "definition"), rows) if items else "All are confirmed.")


def _offer(command: str, trial: "Trial", conflicts: Sequence["Conflict"], yes: bool, as_json: bool) -> None:
    """The diff alone goes to standard output, so that it can be edited and given to `git apply`."""
    revision = trial.revision()
    if as_json:
        if yes:
            trial.save(revision, command)
        shown = {"proposed": [each.what for each in trial.passed], "diff": revision.diff(), "applied": yes}
        return print_json(shown | {"conflicts": conflicts, "left_out": trial.left_out})
    show_diff(revision.diff())
    _list("Left out:", trial.left_out, "yellow")
    for conflict in conflicts:
        err.print(text(f"\n{conflict.name} is defined in {len(conflict.variants)} ways. Choose one:", "bold red"))
        for variant in conflict.variants:
            show_line(f"  {variant.definition}\n    {', '.join(variant.places)}", console=err)
    if not trial.passed:
        return err.print("\nThere is nothing to add.")
    asking = sys.stdin.isatty() and sys.stdout.isatty()
    if not (yes or (asking and typer.confirm("\nApply this diff?", err=True))):
        return err.print("\nNothing was changed. --yes applies the diff.")
    trial.save(revision, command)
    return err.print(text(f"\nChanged {', '.join(file.name for file in revision.texts)}."))


def _list(heading: str, items: Sequence["LeftOut"], colour: str) -> None:
    if items:
        show_line(f"\n{heading}", f"bold {colour}", console=err)
    for item in items:
        show_line(f"  {item.what}: {item.why}", console=err)
