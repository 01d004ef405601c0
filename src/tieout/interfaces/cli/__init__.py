"""The command line, which also starts the other interfaces."""

import atexit
import gc
import sys
from io import TextIOWrapper

import typer

from tieout.interfaces.cli.commands import approvals, ask, definitions, evals, records, servers, setup, tokens, watches
from tieout.interfaces.cli.group import CommandGroup
from tieout.interfaces.cli.options import STARTING_GC_THRESHOLD, choose_project

app = typer.Typer(
    cls=CommandGroup,
    callback=choose_project,
    help="Ask your database a business question, and get a report whose every figure is traced to a result cell.",
    epilog="Example: tieout demo",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they would print local variables, and a password is one
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (ask, watches, setup, definitions, approvals, servers, tokens, records, evals):
    app.add_typer(commands.app)


def main() -> None:
    gc.set_threshold(STARTING_GC_THRESHOLD)
    atexit.register(gc.freeze)  # the garbage collection at exit would take a seventh of a command's time
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # its encoding may lack Chinese, or the chart's bars
    app(prog_name="tieout")
