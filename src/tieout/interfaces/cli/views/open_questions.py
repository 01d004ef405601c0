"""The questions that a project's figures wait for."""

from collections.abc import Sequence

from tieout.app.definitions.open_questions import AskedQuestion
from tieout.interfaces.cli.terminal import show_line


def show_questions(questions: Sequence[AskedQuestion]) -> None:
    for question in questions:
        show_line(f"  {question.name}: {question.text}")
        for letter, option in question.options.items():
            show_line(f"    {letter}. {option}")
    show_line("To answer one: tieout answer QUESTION LETTER" if questions else "No question is open.")
