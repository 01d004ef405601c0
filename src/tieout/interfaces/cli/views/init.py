"""`init` at the terminal: its progress, its one question, and what it drafted."""

import shlex
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import typer

from tieout.app.definitions.open_questions import AskedQuestion
from tieout.errors import SetupError
from tieout.interfaces.cli.terminal import err, out, printable, show_error, show_line, text
from tieout.interfaces.cli.views.open_questions import show_questions
from tieout.onboarding.init import InitResult, known_zone

LOG_EVERY_S = 2
MAX_LISTED = 8
MAX_ASSUMPTIONS = 12
MAX_QUESTIONS = 4


class InitProgress:
    """A spinner at a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self.can_ask = bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()
        self._status, self._logged = err.status(""), float("-inf")

    def __enter__(self) -> Self:
        self._status.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._status.stop()

    def show(self, step: str) -> None:
        if err.is_terminal:
            self._status.update(text(step))
        elif time.monotonic() - self._logged > LOG_EVERY_S:
            self._logged = time.monotonic()
            err.print(text(step))

    def ask_zone(self, column: str, default: str) -> str:
        self._status.stop()
        while True:
            try:
                zone = known_zone(typer.prompt(f"Which time zone is {printable(column)} stored in?", default, err=True))
            except SetupError as error:
                show_error(error)
            else:
                self._status.start()
                return zone


def ask_questions(questions: Sequence[AskedQuestion]) -> Iterator[tuple[str, str]]:
    """Of those that were shown, each that the person answers now, with its letter."""
    for question in questions[:MAX_QUESTIONS]:
        prompt = f"Answer {printable(question.name)} now ({', '.join(question.options)}), or press Enter to leave it"
        while (letter := typer.prompt(prompt, "", show_default=False, err=True).upper()) not in ("", *question.options):
            err.print("Type one of the letters.")
        if letter:
            yield question.name, letter


def _show_findings(outcome: InitResult) -> None:
    if outcome.assumptions:
        show_line("\nAssumed, after testing the data:", "bold")
        for sentence in outcome.assumptions[:MAX_ASSUMPTIONS]:
            show_line(f"  {sentence}")
        if rest := outcome.assumptions[MAX_ASSUMPTIONS:]:
            show_line(f"  And {len(rest)} more, which are in the project file.")
    if outcome.open_questions:
        show_line("\nThe data could not settle these, and some figures wait for the answers:", "bold")
        show_questions(outcome.open_questions[:MAX_QUESTIONS])
        if later := outcome.open_questions[MAX_QUESTIONS:]:
            show_line(f"And {len(later)} more. Each is asked at the first question that needs it.")


def show_outcome(outcome: InitResult, folder: Path | None) -> None:
    if outcome.file is None:
        out.print("The project exists already, and lists every table. Nothing was changed.")
        return
    counts = f"tables: {len(outcome.tables):,}, joins: {outcome.joins:,}, starter metrics: {len(outcome.metrics)}"
    show_line(f"Wrote {outcome.file} ({counts}).")
    for title, names in (
        ("Masked or hidden", outcome.protected),
        ("Names of people at work, left open", outcome.suggested_masks),
    ):
        if names:
            more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
            show_line(f"{title}: {', '.join(names[:MAX_LISTED])}{more}.")
    for note in outcome.notes:
        show_line(note, "yellow")
    _show_findings(outcome)
    if outcome.is_offer:
        show_line("The project exists already, and was not changed. To take up these tables, review that file,")
        show_line(f"add {outcome.file.name} to `include:` in tieout.yaml, and run `tieout sync`.")
        return
    show_line(
        "\nThese questions are answered already:"
        if outcome.questions
        else "\nNext: add a metric, and run `tieout check`."
    )
    elsewhere = f" --project {shlex.quote(str(folder))}" if folder else ""
    for question in outcome.questions:
        show_line(f"  tieout ask {shlex.quote(question)}{elsewhere}", "green")
