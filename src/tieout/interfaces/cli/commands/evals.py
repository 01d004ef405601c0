"""`eval run`, `eval extract` and `eval compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tieout.interfaces.cli.options import AsJson, ProjectFolder, opened, print_json
from tieout.interfaces.cli.terminal import err, out, printable, show, show_line, table, text

if TYPE_CHECKING:
    from tieout.evals.compare import ChangedCase, RunComparison
    from tieout.evals.records import Graded

app = typer.Typer()
commands = typer.Typer(
    help="Find out whether a change made the answers better.", epilog="Example: tieout eval run", no_args_is_help=True
)
app.add_typer(commands, name="eval")

Runs = Annotated[Path | None, typer.Option(metavar="DIR", help="Where runs are kept, if not in evals/runs.")]
MAX_MISSES_SHOWN = 20


@commands.command(epilog="Example: tieout eval run spider/questions.jsonl --sample 40 --seed 1 --jobs 8")
def run(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Cases, or folders of them. The default is evals/cases and labels."),
    ] = None,
    labels: Annotated[Path | None, typer.Option(metavar="PATH", help="Labels kept outside the project.")] = None,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="Exit 1 below this accuracy: 1 by default, 0 for a benchmark.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Cases that run at once.")] = 4,
    sample: Annotated[int | None, typer.Option(min=1, metavar="N", help="Run N cases, drawn at random.")] = None,
    seed: Annotated[int, typer.Option(help="Fixes the sample.")] = 0,
    language: Annotated[Literal["en", "zh"] | None, typer.Option(help="With zh, ask each `question_zh`.")] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="A benchmark's databases on a server, with {db} for the name.")
    ] = None,
    load: Annotated[
        bool, typer.Option("--load", help="With --database, first make those that are missing, from their scripts.")
    ] = False,
    judge: Annotated[str | None, typer.Option(metavar="MODEL", help="Also get this model's opinion.")] = None,
    mcp: Annotated[bool, typer.Option("--mcp", help="Have the model work through the MCP tools, as a client.")] = False,
    name: Annotated[str | None, typer.Option(metavar="ID", help="The run's name. The default is its time.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="ID", help="Finish this run; give the same options.")] = None,
    runs: Runs = None,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Ask each case afresh, and score the answers."""
    from tieout.app.history.cases import EVALS
    from tieout.evals.records import RunFolder
    from tieout.evals.run import run_suite
    from tieout.evals.suite import SuiteOptions, load_suite
    from tieout.interfaces.mcp.model_client import ask_through_mcp

    suite = load_suite(project, SuiteOptions(sources or (), labels, database, language, sample, seed, load))
    runs = runs or suite.home / EVALS / "runs"
    folder = RunFolder.find(runs, resume) if resume else RunFolder.new(runs, name)

    def progress(count: int, graded: "Graded") -> None:
        line = printable(f"[{count}/{len(suite.cases)}] {graded.outcome:<10} {' '.join(graded.question.split())}")
        err.print(line, style="dim" if graded.outcome == "right" else "", no_wrap=True, overflow="ellipsis")

    err.print(printable(f"Run {folder.path.name}: {len(suite.cases):,} cases."))
    summary = run_suite(
        suite, folder, progress, jobs=jobs, resume=bool(resume), judge=judge, mcp=ask_through_mcp if mcp else None
    )
    threshold = suite.threshold if threshold is None else threshold
    passed = summary.reaches(threshold)
    if as_json:
        print_json({"passed": passed, "folder": str(folder.path), **summary.model_dump(mode="json")})
    else:
        for graded in [*summary.wrong, *summary.bad_gold][:MAX_MISSES_SHOWN]:
            _show_case(graded.outcome, graded)
        for label, value in (*summary.lines(), ("Report", folder.path / "report.txt")):
            out.print(printable(f"{label:<18}{value}"), soft_wrap=True)
        if not passed:
            err.print(f"The run is below the threshold of {threshold * 100:g}%.", style="bold red")
    raise typer.Exit(0 if passed else 1)


@commands.command(epilog="Example: tieout eval extract --limit 50")
def extract(
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Add at most N new cases.")] = 200,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Make cases of the questions that people asked, with those marked wrong first."""
    from tieout.evals.extract import extract as extracted

    with opened(project) as (service, caller):
        made = extracted(service, caller, limit)
    wrong = sum(case.marked_wrong for case in made.cases)
    if as_json:
        print_json({"file": str(made.file), "cases": len(made.cases), "new": made.new, "marked_wrong": wrong})
    else:
        counts = f"{len(made.cases):,} cases: {made.new:,} new, {wrong:,} marked wrong"
        show_line(f"{made.file} has {counts}.")
        out.print("Next: give each `id` its `gold_sql` in evals/labels/, and run `tieout eval run`.", soft_wrap=True)


@commands.command(epilog="Example: tieout eval compare before after")
def compare(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[RUN]...", help="Two runs or more. The default is the last two.")
    ] = None,
    runs: Runs = None,
    as_json: AsJson = False,
    project: ProjectFolder = None,
) -> None:
    """Show what the last run fixed and broke since the first, and where models disagree."""
    from tieout.app.history.cases import EVALS
    from tieout.evals.compare import compare as compared
    from tieout.evals.records import RunFolder
    from tieout.evals.suite import home_of

    runs = runs or home_of(project) / EVALS / "runs"
    comparison = compared([RunFolder.find(runs, name) for name in names] if names else RunFolder.all_in(runs)[-2:])
    if as_json:
        print_json(comparison)
    else:
        _show(comparison)


def _show_case(title: str, case: "Graded | ChangedCase") -> None:
    heading = text(f"{title} {case.id}: {case.question}", "bold")
    out.print(heading, text(f"  {case.reason}"), sep="\n", end="\n\n", soft_wrap=True)


def _show(comparison: "RunComparison") -> None:
    standings = ((run.id, run.model or "none", run.accuracy or "not scored") for run in comparison.runs)
    show(table(("run", "model", "accuracy"), standings))
    out.print(text(f"\nChanged: {', '.join(comparison.changed) or 'nothing in the manifest'}"))
    counts = f"Fixed {len(comparison.fixed):,}, broke {len(comparison.broke):,} (p = {comparison.p_value:.2g})."
    apart = f" {comparison.not_compared:,} cases were not scored in every run." if comparison.not_compared else ""
    out.print(counts + apart, end="\n\n", soft_wrap=True)
    for title, changes in (("fixed", comparison.fixed), ("broke", comparison.broke)):
        for change in changes:
            _show_case(title, change)
    if comparison.disagreements:
        out.print("The models disagree on these, which often means that a term has no definition.", style="bold")
    for case in comparison.disagreements:
        groups = ((", ".join(group.runs), group.answer, "\n".join(group.sql)) for group in case.camps)
        out.print(text(f"\n{case.id}: {case.question}"))
        show(table(("runs", "answer", "sql"), groups))
