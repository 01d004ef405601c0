"""The `tieout` command itself: how it lists its commands, and how any of them fails."""

import logging
from typing import Any, NoReturn

import typer
from typer.core import TyperGroup

from tieout.errors import SetupError, TieoutError, internal_error
from tieout.interfaces.cli.options import print_json, wants_json
from tieout.interfaces.cli.terminal import show_error

SECTIONS = {
    "Start": ("demo", "init", "check", "sync"),
    "Ask": ("ask", "chat", "sql", "watch", "reports", "preferences"),
    "Serve": ("serve", "mcp", "feishu", "worker", "token", "state"),
    "Define": ("learn", "define", "confirm", "answer", "import", "export"),
    "Fix data": ("fix", "approvals", "audit"),
    "Inspect": ("trace", "usage", "review", "eval"),
}


class CommandGroup(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading, names in SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), self.commands[name].get_short_help_str(200)) for name in names])

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (typer.Exit, typer.Abort, typer.TyperException, BrokenPipeError):
            raise  # typer has its own way to end each of these
        except TieoutError as error:
            _fail(error, ctx)
        except OSError as error:
            message = f"{error.filename or 'A file'} cannot be used: {error.strerror or type(error).__name__}."
            _fail(
                SetupError("bad_file", message, "Check the path, the free space on the disk, and who may write there."),
                ctx,
            )
        except Exception:  # the log gets the stack, and the terminal a sentence
            from tieout.tracing.logs import start_log

            if not logging.root.handlers:  # or Python would print the exception's own text, which may hold a password
                start_log(None)
            logging.getLogger(__name__).exception("A command failed because of a bug in tieout.")
            _fail(internal_error(), ctx)


def _fail(error: TieoutError, context: typer.Context) -> NoReturn:
    try:
        print_json(error.body()) if wants_json(context) else show_error(error)
    except OSError:  # standard output is what failed
        show_error(error)
    raise typer.Exit(1) from None
